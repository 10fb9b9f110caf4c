/* pool.h: the inside of libhlsl. One of the instance's threads takes a job, lends it a worker and
 * talks to that worker until the job ends. Threads and workers are made as they are needed. */
#ifndef HLSL_DRIVER_POOL_POOL_H
#define HLSL_DRIVER_POOL_POOL_H

#include "compiler/support/os.h"
#include "compiler/support/thread.h"
#include "driver/pool/wire.h"

enum {
    PROBLEM_SIZE = PROCESS_PATH_SIZE + 256,
    SPARE_THREADS = 64, /* for jobs that are in a handler or a callback */
};

struct worker {
    struct worker *next; /* among the idle */
    struct process process;
    uint32_t jobs_left;
};

struct result {
    struct message message; /* holds all the texts */
    struct {
        const char *bytes;
        size_t size;
    } outputs[OUTPUT_COUNT];
    const char **lists[LIST_COUNT];
    hlsl_diagnostic *diagnostics;
    uint32_t diagnostic_count;
};

/* Its lock is taken before its instance's, never after. */
struct hlsl_job {
    pthread_mutex_t lock;
    pthread_cond_t ended;
    uint32_t references;
    hlsl_status status;      /* `result` does not change once this is final */
    hlsl_instance *instance; /* NULL from then on */
    struct result result;

    struct message request;
    hlsl_include_handler *on_include;
    hlsl_unit_handler *on_unit;
    hlsl_callback *on_done;
    void *context;

    /* Under the instance's lock. */
    hlsl_job *next;
    struct worker *worker;
    uint64_t stalls_at; /* when its include handler will count as slow; zero outside it */
    bool is_queued, is_cancelled;

    /* A caller of hlsl_run() talks to the worker, while one of our threads holds it. */
    enum {
        NO_CALLER,
        CALLER_WAITS,
        CALLER_TALKS,
        CALLER_IS_DONE,
    } turn;
    pthread_cond_t turn_changed;
    hlsl_status heard_by_caller;
};

struct hlsl_instance {
    hlsl_settings settings;
    char worker_path[PROCESS_PATH_SIZE];

    pthread_mutex_t lock;
    pthread_cond_t has_work, has_room;
    hlsl_job *queue, **queue_end;
    hlsl_job *running;
    hlsl_job *dropped; /* cancelled while they were queued, and still to be ended */
    uint32_t queued_count;
    struct worker *idle_workers;
    uint32_t worker_count;
    pthread_t *threads;
    uint32_t thread_count, idle_thread_count;
    uint32_t caller_count; /* of the jobs that are unfinished in hlsl_run() */
    bool is_closing;

    /* How the first thread fared with the first worker. */
    hlsl_status first_status;
    char first_problem[PROBLEM_SIZE];
};

/* schedule.c */
bool add_thread(hlsl_instance *instance); /* with the instance locked */
void cancel_all(hlsl_instance *instance); /* likewise */
hlsl_status enqueue_job(hlsl_instance *instance, hlsl_job *job, bool may_block);
void take_turn(hlsl_instance *instance, hlsl_job *job);
void cancel_job(hlsl_instance *instance, hlsl_job *job);
void set_in_handler(hlsl_instance *instance, hlsl_job *job, bool is_in_handler);

/* conversation.c. Without a `given` path, the worker is sought near the library. */
bool find_worker(const char *given, char path[PROCESS_PATH_SIZE]);
hlsl_status start_worker(const hlsl_instance *instance, struct worker **worker,
                         char problem[PROBLEM_SIZE]);
void end_worker(struct worker *worker);

/* After any status but HLSL_OK and HLSL_FAILED, the worker is of no further use. */
hlsl_status converse(hlsl_instance *instance, struct worker *worker, hlsl_job *job);

/* job.c: makes the status final, calls back, and drops the instance's reference. A job that has
 * no result gets one that holds `problem`, or else the status's text. */
void end_job(hlsl_job *job, hlsl_status status, const char *problem);

/* result.c. Reading takes over the message; it gives HLSL_CRASHED if that is malformed. */
hlsl_status read_result(struct result *result, struct message *message);
void make_failed_result(struct result *result, const char *problem);
void free_result(struct result *result);

static inline uint64_t deadline_in(uint32_t milliseconds)
{
    return milliseconds == HLSL_NO_LIMIT ? NO_DEADLINE
                                         : os_nanoseconds() + milliseconds * UINT64_C(1000000);
}

/* sized.c: copies a caller's struct that starts with its size, and may be of another version. */
hlsl_status copy_sized(void *ours, size_t size, const void *theirs);

#endif
