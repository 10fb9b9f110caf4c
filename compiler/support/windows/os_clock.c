/* os_clock.c: the clock, on Windows. */
#include "compiler/support/os.h"
#include "compiler/support/windows/win32.h"

uint64_t os_nanoseconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(ticks.QuadPart / rate.QuadPart) * 1000000000 +
           (uint64_t)(ticks.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart);
}
