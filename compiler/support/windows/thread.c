/* thread.c: threads, on Windows. */
#include "compiler/support/thread.h"

#include "compiler/support/os.h"

bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument)
{
    return pthread_create(thread, NULL, body, argument) == 0;
}

void init_condition(pthread_cond_t *condition)
{
    pthread_cond_init(condition, NULL);
}

/* A wait may end up to a tick of the system early, which counts as a spurious wake. */
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline)
{
    if (deadline == NO_DEADLINE)
        return pthread_cond_wait(condition, lock) == 0;
    uint64_t now = os_nanoseconds();
    uint64_t left = deadline > now ? deadline - now + 1000000 : 0;
    struct timespec time = {(time_t)(left / 1000000000), (int32_t)(left % 1000000000)};
    return pthread_cond_timedwait_relative_np(condition, lock, &time) == 0 ||
           os_nanoseconds() < deadline;
}
