/* os_memory.c: pages, where the system is POSIX. */
#include "compiler/support/os.h"

#include <sys/mman.h>
#include <sys/resource.h>

#ifndef MAP_POPULATE
#define MAP_POPULATE 0
#endif

static char *map_anonymous(size_t size, int flags)
{
    void *pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* Only an aligned range can get huge pages, so a larger one is mapped and trimmed. */
static void *map_huge_pages(size_t size)
{
    char *range = map_anonymous(size + OS_HUGE_PAGE_SIZE, 0);
    if (range == NULL)
        return NULL;
    size_t lead = align_up((uintptr_t)range, OS_HUGE_PAGE_SIZE) - (uintptr_t)range;
    if (lead != 0)
        munmap(range, lead);
    munmap(range + lead + size, OS_HUGE_PAGE_SIZE - lead);
#ifdef MADV_HUGEPAGE
    madvise(range + lead, size, MADV_HUGEPAGE);
#endif
    return range + lead;
}

void *os_map_pages(size_t size)
{
    return size % OS_HUGE_PAGE_SIZE == 0 ? map_huge_pages(size) : map_anonymous(size, MAP_POPULATE);
}

void os_unmap_pages(void *pages, size_t size)
{
    munmap(pages, size);
}

void os_reserve_stack(void)
{
    const rlim_t wanted = (HAS_ADDRESS_SANITIZER ? 64 : 8) << 20;
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= wanted)
        return;
    limit.rlim_cur = MIN(wanted, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
}
