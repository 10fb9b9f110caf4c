/* os_clock.c: the clock, apart from the rest so that libhlsl can do without arenas. */
#include "compiler/support/os.h"

#include <time.h>

uint64_t os_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
