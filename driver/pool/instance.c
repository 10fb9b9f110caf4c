/* instance.c: the start and the end of a pool. */
#include "driver/pool/pool.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_WORKERS = 1024
};

static uint32_t or_else(uint32_t given, uint32_t otherwise)
{
    return given != 0 ? given : otherwise;
}

static hlsl_status apply_settings(hlsl_instance *instance, const hlsl_settings *given)
{
    hlsl_settings *settings = &instance->settings;
    hlsl_status status = given == NULL ? HLSL_OK : copy_sized(settings, sizeof *settings, given);
    if (status != HLSL_OK || settings->reserved != 0)
        return status != HLSL_OK ? status : HLSL_WRONG_VERSION;
    settings->worker_count =
        MIN(or_else(settings->worker_count, process_count_processors()), (uint32_t)MAX_WORKERS);
    settings->queue_limit = or_else(settings->queue_limit, 1024);
    settings->jobs_per_worker = or_else(settings->jobs_per_worker, 1000);
    settings->time_limit_ms = or_else(settings->time_limit_ms, 60000);
    settings->memory_limit_mb = or_else(settings->memory_limit_mb, 4096);
    return find_worker(settings->worker_path, instance->worker_path) ? HLSL_OK
                                                                     : HLSL_INVALID_ARGUMENT;
}

/* A worker ends with the thread that started it, so even the first comes from one of ours. */
static hlsl_status await_first_worker(hlsl_instance *instance)
{
    pthread_mutex_lock(&instance->lock);
    instance->first_status = add_thread(instance) ? HLSL_PENDING : HLSL_OUT_OF_MEMORY;
    while (instance->first_status == HLSL_PENDING)
        wait_until(&instance->has_room, &instance->lock, NO_DEADLINE);
    pthread_mutex_unlock(&instance->lock);
    return instance->first_status;
}

hlsl_status hlsl_create(const hlsl_settings *settings, hlsl_instance **handle, char *message,
                        size_t message_size)
{
    hlsl_instance *instance = handle != NULL ? calloc(1, sizeof *instance) : NULL;
    hlsl_status status = handle != NULL ? HLSL_OUT_OF_MEMORY : HLSL_INVALID_ARGUMENT;
    if (instance != NULL) {
        pthread_mutex_init(&instance->lock, NULL);
        init_condition(&instance->has_work);
        init_condition(&instance->has_room);
        instance->queue_end = &instance->queue;
        status = apply_settings(instance, settings);
    }
    if (status == HLSL_OK)
        status = await_first_worker(instance);
    bool is_explained = instance != NULL && instance->first_problem[0] != '\0';
    if (message != NULL && message_size != 0)
        snprintf(message, message_size, "%s",
                 is_explained ? instance->first_problem : hlsl_status_text(status));
    if (status != HLSL_OK)
        hlsl_destroy(instance);
    if (handle != NULL)
        *handle = status == HLSL_OK ? instance : NULL;
    return status;
}

void hlsl_destroy(hlsl_instance *instance)
{
    if (instance == NULL)
        return;
    pthread_mutex_lock(&instance->lock);
    instance->is_closing = true; /* so no thread is added */
    cancel_all(instance);
    pthread_mutex_unlock(&instance->lock);
    for (uint32_t i = 0; i < instance->thread_count; i++)
        pthread_join(instance->threads[i], NULL);
    while (instance->idle_workers != NULL) {
        struct worker *worker = instance->idle_workers;
        instance->idle_workers = worker->next;
        end_worker(worker);
    }
    pthread_mutex_destroy(&instance->lock);
    pthread_cond_destroy(&instance->has_work);
    pthread_cond_destroy(&instance->has_room);
    free(instance->threads);
    free(instance);
}
