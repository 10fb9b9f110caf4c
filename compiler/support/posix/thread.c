/* thread.c: threads, where the system is POSIX. */
#include "compiler/support/thread.h"

#include <signal.h>
#include <time.h>

bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, body, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline)
{
    if (deadline == NO_DEADLINE)
        return pthread_cond_wait(condition, lock) == 0;
    struct timespec time = {(time_t)(deadline / 1000000000), (int32_t)(deadline % 1000000000)};
    return pthread_cond_timedwait(condition, lock, &time) == 0;
}
