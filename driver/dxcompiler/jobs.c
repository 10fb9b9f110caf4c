/* jobs.c: starts the pool on first use, and hands it jobs. */
#include "driver/dxcompiler/jobs.h"

#include "compiler/support/os_host.h"
#include "compiler/support/thread.h"
#include "driver/dxcompiler/disk.h"

#include <stdio.h>

enum {
    PROBLEM_SIZE = PROCESS_PATH_SIZE + 256,
    TIME_LIMIT_MS = 600000, /* a caller has no way to raise it */
};

static pthread_mutex_t pool_lock = PTHREAD_MUTEX_INITIALIZER;
static hlsl_instance *pool;

/* The child of a fork has none of the pool's threads, so it starts a pool of its own. */
static void forget_pool(void)
{
    pthread_mutex_init(&pool_lock, NULL);
    pool = NULL;
}

static void settle_in(void)
{
    os_settle_in_host(forget_pool);
}

/* A failure is not remembered, since its cause may pass. */
static hlsl_instance *open_pool(char problem[PROBLEM_SIZE])
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, settle_in);
    hlsl_settings settings = {.size = sizeof settings, .time_limit_ms = TIME_LIMIT_MS};
    pthread_mutex_lock(&pool_lock);
    if (pool == NULL)
        hlsl_create(&settings, &pool, problem, PROBLEM_SIZE);
    hlsl_instance *instance = pool;
    pthread_mutex_unlock(&pool_lock);
    return instance;
}

static struct dxc_result *failure_to_start(const char *problem)
{
    char line[PROBLEM_SIZE + 32];
    snprintf(line, sizeof line, "error: %s\n", problem);
    return result_new(COM_FAIL, OUT_NONE, line);
}

struct dxc_result *run_job(hlsl_request request, struct includes includes, hresult failure,
                           hlsl_job **job)
{
    char problem[PROBLEM_SIZE];
    *job = NULL;
    hlsl_instance *instance = open_pool(problem);
    if (instance == NULL)
        return failure_to_start(problem);
    request.size = sizeof request;
    request.flags |= HLSL_NO_RESPONSE_FILES;
    if (includes.handler == NULL) {
        request.flags |= HLSL_NO_SEARCH_PATH;
    } else if (!is_disk_handler(includes.handler)) { /* a worker reads faster than it can ask */
        request.flags |= HLSL_ASK_FOR_PATHS;
        request.on_include = includes_answer;
        request.context = &includes;
    }
    hlsl_status status = hlsl_run(instance, &request, job);
    includes_free(&includes);
    if (*job == NULL)
        return failure_to_start(hlsl_status_text(status));
    return result_new(status == HLSL_OK       ? COM_OK
                      : status == HLSL_FAILED ? failure
                                              : COM_FAIL,
                      OUT_NONE, hlsl_get_output(*job, HLSL_OUTPUT_MESSAGES, NULL));
}

void *job_output(hlsl_job *job, hlsl_output output, enum output_kind kind)
{
    size_t size;
    const void *bytes = hlsl_get_output(job, output, &size);
    /* With its NUL, so that even an empty text has a pointer. */
    return output_is_text(kind) ? blob_of_text(bytes, size + 1) : blob_of_bytes(bytes, size);
}
