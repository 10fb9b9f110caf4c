/* waiting.c: waits that a change of the wall clock does not disturb. */
#include "compiler/support/os.h"
#include "driver/pool/pool.h"

void init_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

uint64_t deadline_in(uint32_t milliseconds)
{
    return milliseconds == HLSL_NO_LIMIT ? NO_DEADLINE
                                         : os_nanoseconds() + milliseconds * UINT64_C(1000000);
}

bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline)
{
    if (deadline == NO_DEADLINE)
        return pthread_cond_wait(condition, lock) == 0;
    struct timespec time = {(time_t)(deadline / 1000000000), (int32_t)(deadline % 1000000000)};
    return pthread_cond_timedwait(condition, lock, &time) == 0;
}
