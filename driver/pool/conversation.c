/* conversation.c: starting a worker, and the library's side of a job. A worker is not trusted to
 * answer in time, or to make sense. */
#include "compiler/support/files.h"
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/pool/pool.h"

#include <stdio.h>
#include <stdlib.h>

#define WORKER_NAME "hlsl-worker" PROGRAM_SUFFIX

enum {
    START_LIMIT_MS = 20000,
    START_ATTEMPTS = 3,
};

struct hlsl_include {
    struct message answer;
};

static bool join(char path[PROCESS_PATH_SIZE], const char *folder, const char *name)
{
    return snprintf(path, PROCESS_PATH_SIZE, "%s/%s", folder, name) < PROCESS_PATH_SIZE;
}

bool find_worker(const char *given, char path[PROCESS_PATH_SIZE])
{
    static const char places[][32] = {WORKER_NAME, "../libexec/" WORKER_NAME,
                                      "../../libexec/" WORKER_NAME};
    char folder[PROCESS_PATH_SIZE];
    if (given != NULL && path_is_absolute(given))
        return snprintf(path, PROCESS_PATH_SIZE, "%s", given) < PROCESS_PATH_SIZE;
    if (given != NULL)
        return process_current_folder(folder) && join(path, folder, given);
    bool has_folder = process_code_folder(folder);
    for (size_t i = 0; has_folder && i < COUNT_OF(places); i++)
        if (join(path, folder, places[i]) && process_can_run(path))
            return true;
    if (join(path, WORKER_FOLDER, WORKER_NAME) && (!has_folder || process_can_run(path)))
        return true;
    /* The failure then names the place that a copied folder has for it. */
    return has_folder && join(path, folder, WORKER_NAME);
}

static hlsl_status hear_hello(const struct worker *worker, const char *path, char *problem)
{
    struct message hello = {0};
    enum message_kind kind;
    hlsl_status status = HLSL_OK;
    if (message_receive(&worker->process.channel, &hello, &kind, deadline_in(START_LIMIT_MS)) !=
            TRANSFER_DONE ||
        kind != MESSAGE_HELLO) {
        snprintf(problem, PROBLEM_SIZE, "'%s' does not answer as a worker does", path);
        status = HLSL_CRASHED;
    } else {
        uint32_t protocol = take_number(&hello);
        const char *version = take_text(&hello);
        if (protocol != WIRE_VERSION || !text_equal(version, PACKAGE_VERSION)) {
            snprintf(problem, PROBLEM_SIZE,
                     "the worker '%s' is of version %.32s (protocol %u), and the library of "
                     "version %s (protocol %d)",
                     path, version, (unsigned)protocol, PACKAGE_VERSION, WIRE_VERSION);
            status = HLSL_WRONG_VERSION;
        }
    }
    message_free(&hello);
    return status;
}

static hlsl_status try_to_start(const hlsl_instance *instance, struct worker *worker, char *problem)
{
    char limit[32];
    snprintf(limit, sizeof limit, "--serve=%u", (unsigned)instance->settings.memory_limit_mb);
    const char *cause =
        process_start(&worker->process, (const char *[]){instance->worker_path, limit, NULL});
    if (cause != NULL) {
        snprintf(problem, PROBLEM_SIZE, "cannot start the worker '%s': %s", instance->worker_path,
                 cause);
        return HLSL_NO_WORKER;
    }
    hlsl_status status = hear_hello(worker, instance->worker_path, problem);
    if (status != HLSL_OK)
        process_finish(&worker->process);
    return status;
}

/* A worker that is killed before it has a job costs no job anything. */
hlsl_status start_worker(const hlsl_instance *instance, struct worker **worker,
                         char problem[PROBLEM_SIZE])
{
    struct worker started = {.jobs_left = instance->settings.jobs_per_worker};
    *worker = malloc(sizeof **worker);
    hlsl_status status = *worker != NULL ? HLSL_CRASHED : HLSL_OUT_OF_MEMORY;
    uint64_t deadline = deadline_in(START_LIMIT_MS);
    for (int i = 0; i < START_ATTEMPTS && status == HLSL_CRASHED && os_nanoseconds() < deadline;
         i++)
        status = try_to_start(instance, &started, problem);
    if (status != HLSL_OK) {
        free(*worker);
        return status == HLSL_CRASHED ? HLSL_NO_WORKER : status;
    }
    problem[0] = '\0';
    **worker = started;
    return HLSL_OK;
}

void end_worker(struct worker *worker)
{
    process_finish(&worker->process);
    free(worker);
}

static void answer(hlsl_include *include, enum include_answer kind, const char *path,
                   const void *bytes, size_t size)
{
    if (include == NULL)
        return;
    message_begin(&include->answer, MESSAGE_ANSWER);
    put_number(&include->answer, kind);
    put_text(&include->answer, path);
    put_bytes(&include->answer, bytes, size);
}

void hlsl_include_refuse(hlsl_include *include, const char *reason)
{
    reason = reason != NULL ? reason : "the application refuses it";
    answer(include, INCLUDE_REFUSED, NULL, reason, strlen(reason));
}

void hlsl_include_serve(hlsl_include *include, const char *path, const void *bytes, size_t size)
{
    if (bytes == NULL && size != 0) {
        hlsl_include_refuse(include, "the application served a null pointer");
        return;
    }
    answer(include, INCLUDE_SERVED, path, bytes, size);
    if (include != NULL && include->answer.is_broken)
        hlsl_include_refuse(include, "it is too large");
}

/* These are false if the question is out of place. */

static bool answer_unit(hlsl_job *job, struct message *question, struct message *reply)
{
    hlsl_unit unit = {.size = sizeof unit};
    unit.tokens = take_text(question);
    unit.macros = take_text(question);
    unit.inputs = take_bytes(question, &unit.inputs_size);
    if (question->is_broken || job->on_unit == NULL)
        return false;
    message_begin(reply, MESSAGE_ANSWER);
    put_number(reply, job->on_unit(job->context, &unit) != 0);
    return true;
}

static bool answer_include(hlsl_instance *instance, hlsl_job *job, struct message *question,
                           hlsl_include *include)
{
    hlsl_include_query query = {.size = sizeof query};
    query.name = take_text(question);
    query.includer = take_text(question);
    query.is_angled = take_number(question) != 0;
    if (question->is_broken || job->on_include == NULL)
        return false;
    answer(include, INCLUDE_SEARCH, NULL, NULL, 0);
    set_in_handler(instance, job, true);
    job->on_include(job->context, &query, include);
    set_in_handler(instance, job, false);
    return true;
}

static bool is_question(enum message_kind kind)
{
    return kind == MESSAGE_INCLUDE || kind == MESSAGE_UNIT;
}

/* The handler's time is added to the deadline. */
static enum transfer ask_handler(hlsl_instance *instance, const struct channel *channel,
                                 hlsl_job *job, enum message_kind kind, struct message *question,
                                 uint64_t *deadline)
{
    hlsl_include include = {0};
    uint64_t start = os_nanoseconds();
    if (kind == MESSAGE_UNIT ? !answer_unit(job, question, &include.answer)
                             : !answer_include(instance, job, question, &include))
        return TRANSFER_CLOSED;
    if (*deadline != NO_DEADLINE)
        *deadline += os_nanoseconds() - start;
    enum transfer state = message_send(channel, &include.answer, *deadline);
    message_free(&include.answer);
    return state;
}

hlsl_status converse(hlsl_instance *instance, struct worker *worker, hlsl_job *job)
{
    const struct channel *channel = &worker->process.channel;
    uint64_t deadline = deadline_in(instance->settings.time_limit_ms);
    struct message heard = {0};
    enum message_kind kind = MESSAGE_INCLUDE;
    enum transfer state = message_send(channel, &job->request, deadline);
    while (state == TRANSFER_DONE && is_question(kind)) {
        state = message_receive(channel, &heard, &kind, deadline);
        if (state == TRANSFER_DONE && is_question(kind))
            state = ask_handler(instance, channel, job, kind, &heard, &deadline);
    }
    /* A worker that had no room for what it was sent has said so, and gone. */
    if (state == TRANSFER_CLOSED && is_question(kind))
        message_receive(channel, &heard, &kind, 0);
    if (state == TRANSFER_DONE && kind == MESSAGE_RESULT)
        return read_result(&job->result, &heard);
    message_free(&heard);
    if (kind == MESSAGE_EXHAUSTED)
        return HLSL_OUT_OF_MEMORY;
    return state == TRANSFER_LATE ? HLSL_TIMED_OUT : HLSL_CRASHED;
}
