/* schedule.c: the queue, and the threads that serve it. At most `worker_count` jobs run at once,
 * not counting those that have been in their include handler for a while: the queue goes on past
 * them, with a worker that is ended again afterwards. */
#include "compiler/support/os.h"
#include "driver/pool/pool.h"

#include <stdlib.h>

enum {
    PATIENCE_MS = 20
};

/* When the first job in the queue may start, as things stand. */
static uint64_t next_start(const hlsl_instance *instance)
{
    if (instance->queue == NULL)
        return NO_DEADLINE;
    uint64_t now = os_nanoseconds(), soonest = NO_DEADLINE;
    uint32_t active = 0;
    for (const hlsl_job *job = instance->running; job != NULL; job = job->next) {
        if (job->stalls_at == 0 || job->stalls_at > now)
            active++;
        if (job->stalls_at > now)
            soonest = MIN(soonest, job->stalls_at);
    }
    return active < instance->settings.worker_count ? 0 : soonest;
}

/* Sees to it that a thread is watching, if there is or soon may be something for one to do. */
static void rouse(hlsl_instance *instance)
{
    if (instance->dropped == NULL && next_start(instance) == NO_DEADLINE)
        return;
    if (instance->idle_thread_count != 0)
        pthread_cond_signal(&instance->has_work);
    else if (!instance->is_closing)
        add_thread(instance);
}

static bool is_own_thread(const hlsl_instance *instance)
{
    for (uint32_t i = 0; i < instance->thread_count; i++)
        if (pthread_equal(instance->threads[i], pthread_self()))
            return true;
    return false;
}

static bool is_full(const hlsl_instance *instance)
{
    return instance->queued_count >= instance->settings.queue_limit;
}

/* Only our own threads can make room, so they go past the limit rather than wait. */
hlsl_status enqueue_job(hlsl_instance *instance, hlsl_job *job, bool may_block)
{
    pthread_mutex_lock(&instance->lock);
    while (may_block && !instance->is_closing && is_full(instance) && !is_own_thread(instance))
        wait_until(&instance->has_room, &instance->lock, NO_DEADLINE);
    hlsl_status status = is_full(instance) && !may_block ? HLSL_QUEUE_FULL : HLSL_OK;
    if (instance->is_closing)
        status = HLSL_CANCELLED;
    if (status == HLSL_OK) {
        job->is_queued = true;
        *instance->queue_end = job;
        instance->queue_end = &job->next;
        instance->queued_count++;
        instance->caller_count += job->turn != NO_CALLER;
        rouse(instance);
    }
    pthread_mutex_unlock(&instance->lock);
    return status;
}

static hlsl_job **link_to(hlsl_job **list, const hlsl_job *job)
{
    while (*list != job)
        list = &(*list)->next;
    return list;
}

static void move_from_queue(hlsl_instance *instance, hlsl_job *job, hlsl_job **list)
{
    hlsl_job **link = link_to(&instance->queue, job);
    *link = job->next;
    if (job->next == NULL)
        instance->queue_end = link;
    instance->queued_count--;
    job->is_queued = false;
    job->next = *list;
    *list = job;
    pthread_cond_signal(&instance->has_room);
}

static void cancel_locked(hlsl_instance *instance, hlsl_job *job)
{
    job->is_cancelled = true;
    if (job->is_queued)
        move_from_queue(instance, job, &instance->dropped);
    else if (job->worker != NULL)
        process_kill(&job->worker->process);
}

void cancel_job(hlsl_instance *instance, hlsl_job *job)
{
    pthread_mutex_lock(&instance->lock);
    cancel_locked(instance, job);
    rouse(instance);
    pthread_mutex_unlock(&instance->lock);
}

void cancel_all(hlsl_instance *instance)
{
    while (instance->queue != NULL)
        cancel_locked(instance, instance->queue);
    for (hlsl_job *job = instance->running; job != NULL; job = job->next)
        cancel_locked(instance, job);
    pthread_cond_broadcast(&instance->has_work);
    pthread_cond_broadcast(&instance->has_room);
}

void set_in_handler(hlsl_instance *instance, hlsl_job *job, bool is_in_handler)
{
    pthread_mutex_lock(&instance->lock);
    job->stalls_at = is_in_handler ? deadline_in(PATIENCE_MS) : 0;
    if (is_in_handler)
        rouse(instance);
    pthread_mutex_unlock(&instance->lock);
}

static void pass_turn(hlsl_job *job, int turn)
{
    job->turn = turn;
    pthread_cond_signal(&job->turn_changed);
}

void take_turn(hlsl_instance *instance, hlsl_job *job)
{
    pthread_mutex_lock(&instance->lock);
    while (job->turn == CALLER_WAITS)
        pthread_cond_wait(&job->turn_changed, &instance->lock);
    if (job->turn == CALLER_TALKS) {
        pthread_mutex_unlock(&instance->lock);
        job->heard_by_caller = converse(instance, job->worker, job);
        pthread_mutex_lock(&instance->lock);
        pass_turn(job, CALLER_IS_DONE);
    }
    pthread_mutex_unlock(&instance->lock);
}

/* These four are entered and left with the instance locked. */

static void retire(hlsl_instance *instance, struct worker *worker)
{
    instance->worker_count--;
    pthread_mutex_unlock(&instance->lock);
    end_worker(worker);
    pthread_mutex_lock(&instance->lock);
}

static hlsl_status hire(hlsl_instance *instance, struct worker **worker, char *problem)
{
    while ((*worker = instance->idle_workers) != NULL) {
        instance->idle_workers = (*worker)->next;
        if (process_is_alive(&(*worker)->process))
            return HLSL_OK;
        retire(instance, *worker);
    }
    pthread_mutex_unlock(&instance->lock);
    hlsl_status status = start_worker(instance, worker, problem);
    pthread_mutex_lock(&instance->lock);
    instance->worker_count += status == HLSL_OK;
    return status;
}

static void dismiss(hlsl_instance *instance, struct worker *worker, bool is_sound)
{
    if (!is_sound || worker->jobs_left == 0 ||
        instance->worker_count > instance->settings.worker_count) {
        retire(instance, worker);
        return;
    }
    worker->next = instance->idle_workers;
    instance->idle_workers = worker;
}

static hlsl_status talk(hlsl_instance *instance, hlsl_job *job)
{
    if (job->turn == CALLER_WAITS) {
        pass_turn(job, CALLER_TALKS);
        while (job->turn == CALLER_TALKS)
            pthread_cond_wait(&job->turn_changed, &instance->lock);
        return job->heard_by_caller;
    }
    pthread_mutex_unlock(&instance->lock);
    hlsl_status status = converse(instance, job->worker, job);
    pthread_mutex_lock(&instance->lock);
    return status;
}

static hlsl_status run_job(hlsl_instance *instance, hlsl_job *job, char *problem)
{
    struct worker *worker;
    hlsl_status status = hire(instance, &worker, problem);
    if (status != HLSL_OK)
        return status;
    if (!job->is_cancelled) {
        job->worker = worker;
        status = talk(instance, job);
        job->worker = NULL;
        worker->jobs_left -= worker->jobs_left != HLSL_NO_LIMIT;
    }
    bool is_cancelled = job->is_cancelled;
    dismiss(instance, worker, !is_cancelled && (status == HLSL_OK || status == HLSL_FAILED));
    if (!is_cancelled)
        return status;
    free_result(&job->result);
    return HLSL_CANCELLED;
}

/* NULL once the instance closes. */
static hlsl_job *await_job(hlsl_instance *instance, bool *is_dropped)
{
    for (;;) {
        *is_dropped = instance->dropped != NULL;
        hlsl_job *job = *is_dropped ? instance->dropped : instance->queue;
        uint64_t start = *is_dropped ? 0 : next_start(instance);
        if (*is_dropped)
            instance->dropped = job->next;
        else if (start == 0)
            move_from_queue(instance, job, &instance->running);
        if (start == 0 || instance->is_closing)
            return job;
        instance->idle_thread_count++;
        wait_until(&instance->has_work, &instance->lock, start);
        instance->idle_thread_count--;
    }
}

static void *serve(void *argument)
{
    hlsl_instance *instance = argument;
    pthread_mutex_lock(&instance->lock);
    instance->idle_thread_count--;
    if (instance->first_status == HLSL_PENDING) {
        struct worker *worker;
        instance->first_status = hire(instance, &worker, instance->first_problem);
        if (instance->first_status == HLSL_OK)
            dismiss(instance, worker, true);
        pthread_cond_broadcast(&instance->has_room);
    }
    bool is_dropped;
    for (hlsl_job *job; (job = await_job(instance, &is_dropped)) != NULL;) {
        char problem[PROBLEM_SIZE];
        problem[0] = '\0';
        hlsl_status status = HLSL_CANCELLED;
        if (!is_dropped) {
            rouse(instance);
            status = run_job(instance, job, problem);
            *link_to(&instance->running, job) = job->next;
        }
        if (job->turn == CALLER_WAITS) /* for a worker that did not come */
            pass_turn(job, CALLER_IS_DONE);
        instance->caller_count -= job->turn != NO_CALLER;
        if (job->on_done != NULL) /* which may take a while */
            rouse(instance);
        pthread_mutex_unlock(&instance->lock);
        end_job(job, status, problem[0] != '\0' ? problem : NULL);
        pthread_mutex_lock(&instance->lock);
    }
    pthread_mutex_unlock(&instance->lock);
    return NULL;
}

/* It counts as idle until it runs. Each caller of hlsl_run() may have one, since their handlers may
 * all be waiting for further jobs. */
bool add_thread(hlsl_instance *instance)
{
    uint32_t count = instance->thread_count;
    if (count >= instance->settings.worker_count + instance->caller_count + SPARE_THREADS)
        return false;
    pthread_t *threads = realloc(instance->threads, (count + 1) * sizeof *threads);
    if (threads == NULL)
        return false;
    instance->threads = threads;
    bool is_added = thread_start(&threads[count], serve, instance);
    instance->thread_count += is_added;
    instance->idle_thread_count += is_added;
    return is_added;
}
