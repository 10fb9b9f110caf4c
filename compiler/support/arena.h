/* arena.h: memory that is freed all at once. Allocation never returns failure: out of memory
 * unwinds to the arena's `on_failure`. An arena belongs to one thread. */
#ifndef HLSL_SUPPORT_ARENA_H
#define HLSL_SUPPORT_ARENA_H

#include "compiler/support/base.h"

#include <setjmp.h>
#include <stdarg.h>

enum {
    ARENA_ALIGN = 8
};

/* Why control came back to an arena's `on_failure`. */
enum unwind {
    UNWIND_OUT_OF_MEMORY = 1,
    UNWIND_FATAL_ERROR,
};

struct arena {
    char *next, *end;
    struct arena_chunk *chunks; /* in use, newest first */
    struct arena_chunk *spares; /* left by arena_reset() */
    struct arena_gap *gaps;     /* unused parts of the chunks in use */
    struct arena *parent;       /* where chunks come from; NULL for the operating system */
    size_t chunk_size;          /* of the next chunk */
    jmp_buf *on_failure;
};

/* Takes no memory until the first allocation. */
void arena_init(struct arena *arena, jmp_buf *on_failure);

/* Borrows its memory from `parent`, which may not be reset or freed before it. */
void arena_init_within(struct arena *arena, struct arena *parent);

void arena_free(struct arena *arena);

/* Says that half a megabyte or more is about to be used, which is cheaper to take at once. */
void arena_expect_heavy_use(struct arena *arena);

/* Takes `size` bytes at once when memory is next needed. An arena that is reset between jobs then
 * does each in pages that the last has already paid for. */
void arena_expect_reuse(struct arena *arena, size_t size);

/* Gives an empty arena what `lender` has to spare of such memory, if anything. That part is gone
 * for the lender, which may not be reset or freed before the arena is. */
void arena_take_spare(struct arena *arena, struct arena *lender);

/* Unwinds as if memory had run out. */
_Noreturn void arena_fail(struct arena *arena);

/* Forgets every allocation, and keeps the memory for the next ones. */
void arena_reset(struct arena *arena);

/* The slow half of arena_alloc(). */
COLD void *arena_grow(struct arena *arena, size_t size);

/* The bytes are not cleared. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    size_t room = (size_t)(arena->end - arena->next); /* always a multiple of ARENA_ALIGN */
    if (UNLIKELY(size >= room))
        return arena_grow(arena, size);
    void *block = arena->next;
    arena->next += align_up(size, ARENA_ALIGN);
    return block;
}

static inline void *arena_zalloc(struct arena *arena, size_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

/* For the rare type that needs more than ARENA_ALIGN, as one with a jmp_buf does on Windows. */
static inline void *arena_zalloc_aligned(struct arena *arena, size_t size, size_t alignment)
{
    char *block = arena_zalloc(arena, size + alignment - ARENA_ALIGN);
    return block + (-(uintptr_t)block & (alignment - 1));
}

#define ARENA_NEW(arena, type)                        \
    ((type *)(_Alignof(type) <= ARENA_ALIGN           \
                  ? arena_zalloc(arena, sizeof(type)) \
                  : arena_zalloc_aligned(arena, sizeof(type), _Alignof(type))))
#define ARENA_ARRAY(arena, type, count) \
    ((type *)arena_zalloc(arena, sizeof(type) * (size_t)(count)))

/* Enlarges a block, in place if it is the newest. The old bytes stay readable either way. */
void *arena_resize(struct arena *arena, void *block, size_t size, size_t new_size);

/* Lets later allocations use a block, or a part of one, that nothing needs any more. It pays only
 * for kilobytes. */
void arena_give_back(struct arena *arena, void *bytes, size_t size);

/* `bytes` may be NULL when `size` is zero. */
void *arena_copy(struct arena *arena, const void *bytes, size_t size);

/* These end their result in NUL. */
char *arena_text(struct arena *arena, const char *text, size_t length);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#endif
