/* thread.h: POSIX threads, which MinGW-w64 has too, and the few uses of them that differ among
 * systems. Deadlines are in the time of os_nanoseconds(), which the wall clock does not disturb. */
#ifndef HLSL_SUPPORT_THREAD_H
#define HLSL_SUPPORT_THREAD_H

#include "compiler/support/process.h"

#include <pthread.h>

/* The thread takes none of the signals that are meant for the program. */
bool thread_start(pthread_t *thread, void *(*body)(void *), void *argument);

/* For a condition that wait_until() is used on. */
void init_condition(pthread_cond_t *condition);

/* False once the deadline has passed. */
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t deadline);

#endif
