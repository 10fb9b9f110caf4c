/* os_host.c: the host program, on POSIX. */
#include "compiler/support/os_host.h"

#include <pthread.h>
#include <stdlib.h>

void *os_copy_for_host(const void *bytes, size_t size)
{
    void *copy = malloc(size);
    return copy != NULL ? memcpy(copy, bytes, size) : NULL;
}

/* The linker's -z nodelete keeps the library loaded. */
void os_settle_in_host(void (*after_fork)(void))
{
    pthread_atfork(NULL, NULL, after_fork);
}
