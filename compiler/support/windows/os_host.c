/* os_host.c: the host program, on Windows. */
#include "compiler/support/os_host.h"

#include <objbase.h>

void *os_copy_for_host(const void *bytes, size_t size)
{
    void *copy = CoTaskMemAlloc(size);
    return copy != NULL ? memcpy(copy, bytes, size) : NULL;
}

void os_settle_in_host(void (*after_fork)(void))
{
    static const wchar_t here = 0;
    HMODULE module;
    (void)after_fork;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                       &here, &module);
}
