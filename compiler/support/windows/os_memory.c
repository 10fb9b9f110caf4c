/* os_memory.c: pages, on Windows, where huge ones would need a privilege. */
#include "compiler/support/os.h"
#include "compiler/support/windows/win32.h"

void *os_map_pages(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void os_unmap_pages(void *pages, size_t size)
{
    (void)size;
    VirtualFree(pages, 0, MEM_RELEASE);
}

/* The linker has set its size. */
void os_reserve_stack(void)
{
}
