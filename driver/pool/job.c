/* job.c: the life of a job, as its owner sees it. */
#include "driver/pool/pool.h"

#include <stdlib.h>

const char *hlsl_version(void)
{
    return PACKAGE_VERSION;
}

const char *hlsl_status_text(hlsl_status status)
{
    static const char texts[][48] = {
        [HLSL_OK] = "done",
        [HLSL_PENDING] = "the job has not ended",
        [HLSL_FAILED] = "the shader or its arguments have errors",
        [HLSL_CANCELLED] = "the job was cancelled",
        [HLSL_CRASHED] = "the worker died during the job",
        [HLSL_TIMED_OUT] = "the job passed its time limit",
        [HLSL_OUT_OF_MEMORY] = "out of memory",
        [HLSL_QUEUE_FULL] = "the queue is full",
        [HLSL_INVALID_ARGUMENT] = "an argument is null or malformed",
        [HLSL_NO_WORKER] = "no worker can be started",
        [HLSL_WRONG_VERSION] = "the versions do not agree",
    };
    return (size_t)status < COUNT_OF(texts) ? texts[status] : "unknown status";
}

static hlsl_status check_request(const hlsl_request *request)
{
    if ((request->arguments == NULL && request->argument_count != 0) ||
        (request->source == NULL && request->source_size != 0))
        return HLSL_INVALID_ARGUMENT;
    for (size_t i = 0; i < request->argument_count; i++)
        if (request->arguments[i] == NULL)
            return HLSL_INVALID_ARGUMENT;
    bool is_newer = (request->flags & ~(uint32_t)PUBLIC_FLAGS) != 0 ||
                    request->wants >= HLSL_WANT(OUTPUT_COUNT);
    return is_newer ? HLSL_WRONG_VERSION : HLSL_OK;
}

static void write_request(struct message *message, const hlsl_request *request)
{
    char current[PROCESS_PATH_SIZE];
    message_begin(message, MESSAGE_REQUEST);
    put_number(message, request->flags | (request->source != NULL ? REQUEST_HAS_SOURCE : 0) |
                            (request->on_include != NULL ? REQUEST_HAS_HANDLER : 0) |
                            (request->on_unit != NULL ? REQUEST_IS_WATCHED : 0));
    put_number(message, request->wants);
    put_text(message, process_current_folder(current) ? current : "/");
    put_text(message, request->folder);
    put_texts(message, request->arguments, request->argument_count);
    put_bytes(message, request->source, request->source_size);
}

static void free_job(hlsl_job *job)
{
    pthread_mutex_destroy(&job->lock);
    pthread_cond_destroy(&job->ended);
    pthread_cond_destroy(&job->turn_changed);
    message_free(&job->request);
    free_result(&job->result);
    free(job);
}

static hlsl_status submit(hlsl_instance *instance, const hlsl_request *given, bool caller_talks,
                          hlsl_job **handle)
{
    if (handle != NULL)
        *handle = NULL;
    if (instance == NULL || given == NULL)
        return HLSL_INVALID_ARGUMENT;
    hlsl_request request;
    hlsl_status status = copy_sized(&request, sizeof request, given);
    if (status == HLSL_OK)
        status = check_request(&request);
    hlsl_job *job = status == HLSL_OK ? malloc(sizeof *job) : NULL;
    if (job == NULL)
        return status == HLSL_OK ? HLSL_OUT_OF_MEMORY : status;

    *job = (hlsl_job){.references = handle != NULL ? 2 : 1,
                      .status = HLSL_PENDING,
                      .instance = instance,
                      .on_include = request.on_include,
                      .on_unit = request.on_unit,
                      .on_done = request.on_done,
                      .context = request.context,
                      .turn = caller_talks ? CALLER_WAITS : NO_CALLER};
    pthread_mutex_init(&job->lock, NULL);
    init_condition(&job->ended);
    init_condition(&job->turn_changed);
    write_request(&job->request, &request);
    status = job->request.is_broken
                 ? HLSL_OUT_OF_MEMORY
                 : enqueue_job(instance, job, (request.flags & HLSL_DO_NOT_BLOCK) == 0);
    if (status != HLSL_OK)
        free_job(job);
    else if (handle != NULL)
        *handle = job;
    return status;
}

hlsl_status hlsl_submit(hlsl_instance *instance, const hlsl_request *request, hlsl_job **handle)
{
    return submit(instance, request, false, handle);
}

hlsl_status hlsl_run(hlsl_instance *instance, const hlsl_request *request, hlsl_job **handle)
{
    hlsl_job *job;
    hlsl_status status = submit(instance, request, true, &job);
    if (status == HLSL_OK) {
        take_turn(instance, job);
        status = hlsl_wait(job, HLSL_NO_LIMIT);
    }
    if (handle != NULL)
        *handle = job;
    else
        hlsl_release(job);
    return status;
}

void end_job(hlsl_job *job, hlsl_status status, const char *problem)
{
    message_free(&job->request);
    if (job->result.message.bytes == NULL)
        make_failed_result(&job->result, problem != NULL ? problem : hlsl_status_text(status));
    pthread_mutex_lock(&job->lock);
    job->status = status;
    job->instance = NULL;
    pthread_cond_broadcast(&job->ended);
    pthread_mutex_unlock(&job->lock);
    if (job->on_done != NULL)
        job->on_done(job->context, job);
    hlsl_release(job);
}

hlsl_status hlsl_wait(hlsl_job *job, uint32_t milliseconds)
{
    if (job == NULL)
        return HLSL_INVALID_ARGUMENT;
    uint64_t deadline = deadline_in(milliseconds);
    pthread_mutex_lock(&job->lock);
    while (job->status == HLSL_PENDING && milliseconds != 0 &&
           wait_until(&job->ended, &job->lock, deadline))
        continue;
    hlsl_status status = job->status;
    pthread_mutex_unlock(&job->lock);
    return status;
}

hlsl_status hlsl_poll(hlsl_job *job)
{
    return hlsl_wait(job, 0);
}

void hlsl_cancel(hlsl_job *job)
{
    if (job == NULL)
        return;
    pthread_mutex_lock(&job->lock);
    if (job->instance != NULL)
        cancel_job(job->instance, job);
    pthread_mutex_unlock(&job->lock);
}

void hlsl_retain(hlsl_job *job)
{
    if (job == NULL)
        return;
    pthread_mutex_lock(&job->lock);
    job->references++;
    pthread_mutex_unlock(&job->lock);
}

void hlsl_release(hlsl_job *job)
{
    if (job == NULL)
        return;
    pthread_mutex_lock(&job->lock);
    bool was_last = --job->references == 0;
    pthread_mutex_unlock(&job->lock);
    if (was_last)
        free_job(job);
}
