/* arena.c: the chunks behind an arena. Fresh pages are much of what a small compilation costs, so
 * they are asked for in batches, and scratch arenas share their parent's. */
#include "compiler/support/arena.h"

#include "compiler/support/os.h"

#include <stdio.h>
#include <stdlib.h>

#if HAS_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#define EXCUSE_LEAK(block) __lsan_ignore_object(block)
#define FORBID(bytes, size) ASAN_POISON_MEMORY_REGION(bytes, size)
#else
#define FORBID(bytes, size) (void)0
#define EXCUSE_LEAK(block) (void)(block)
#endif

enum {
    PAGE_SIZE_GUESS = 4 << 10,
    SMALLEST_GAP = 4 << 10,
    MAX_GAPS_TRIED = 16,
    FIRST_BORROWED_CHUNK = 8 << 10,
    LARGEST_BORROWED_CHUNK = 128 << 10,
    FIRST_MAPPED_CHUNK = 32 << 10,
    /* Beyond this, clearing a huge page costs less than mapping small ones. */
    LARGEST_SMALL_PAGED_CHUNK = 256 << 10,
};

struct arena_chunk {
    struct arena_chunk *next;
    size_t size; /* with this header */
};

struct arena_gap {
    struct arena_gap *next;
    char *end;
};

void arena_init(struct arena *arena, jmp_buf *on_failure)
{
    *arena = (struct arena){.chunk_size = FIRST_MAPPED_CHUNK, .on_failure = on_failure};
}

void arena_init_within(struct arena *arena, struct arena *parent)
{
    *arena = (struct arena){
        .parent = parent,
        .chunk_size = FIRST_BORROWED_CHUNK,
        .on_failure = parent->on_failure,
    };
}

void arena_expect_heavy_use(struct arena *arena)
{
    if (arena->parent == NULL)
        arena->chunk_size = OS_HUGE_PAGE_SIZE;
}

void arena_expect_reuse(struct arena *arena, size_t size)
{
    arena->chunk_size = MAX(size, arena->chunk_size);
}

void arena_take_spare(struct arena *arena, struct arena *lender)
{
    if (lender->end - lender->next < LARGEST_SMALL_PAGED_CHUNK)
        return;
    arena->end = lender->end;
    arena->next = lender->end = lender->next + FIRST_MAPPED_CHUNK;
}

void arena_fail(struct arena *arena)
{
    assert(arena->on_failure != NULL);
    longjmp(*arena->on_failure, UNWIND_OUT_OF_MEMORY);
}

static void release_chunks(const struct arena *arena, struct arena_chunk *chunk)
{
    while (chunk != NULL) {
        struct arena_chunk *next = chunk->next;
        if (HAS_ADDRESS_SANITIZER)
            free(chunk);
        else if (arena->parent == NULL)
            os_unmap_pages(chunk, chunk->size);
        chunk = next;
    }
}

void arena_reset(struct arena *arena)
{
    while (arena->chunks != NULL) {
        struct arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        chunk->next = arena->spares;
        arena->spares = chunk;
    }
    arena->next = arena->end = NULL;
    arena->gaps = NULL;
    if (HAS_ADDRESS_SANITIZER) {
        release_chunks(arena, arena->spares);
        arena->spares = NULL;
    }
}

void arena_free(struct arena *arena)
{
    arena_reset(arena);
    release_chunks(arena, arena->spares);
    arena->spares = NULL;
}

static struct arena_chunk *take_spare(struct arena *arena, size_t size)
{
    for (struct arena_chunk **link = &arena->spares; *link != NULL; link = &(*link)->next) {
        struct arena_chunk *chunk = *link;
        if (chunk->size >= size) {
            *link = chunk->next;
            return chunk;
        }
    }
    return NULL;
}

static struct arena_chunk *new_chunk(struct arena *arena, size_t size)
{
    struct arena_chunk *chunk;
    if (HAS_ADDRESS_SANITIZER) {
        chunk = malloc(size);
    } else if (arena->parent != NULL) {
        size = align_up(MAX(size, arena->chunk_size), ARENA_ALIGN);
        chunk = arena_alloc(arena->parent, size);
        arena->chunk_size = MIN(arena->chunk_size * 2, LARGEST_BORROWED_CHUNK);
    } else {
        size = MAX(size, arena->chunk_size);
        size =
            align_up(size, size > LARGEST_SMALL_PAGED_CHUNK ? OS_HUGE_PAGE_SIZE : PAGE_SIZE_GUESS);
        chunk = os_map_pages(size);
        arena->chunk_size = MIN(arena->chunk_size * 2, OS_HUGE_PAGE_SIZE);
    }
    if (chunk == NULL)
        arena_fail(arena);
    chunk->size = size;
    if (arena->parent != NULL) /* a borrower need not be freed */
        EXCUSE_LEAK(chunk);
    return chunk;
}

/* Allocation goes on at `next`, and comes back later for the room that it leaves. */
static void continue_at(struct arena *arena, char *next, char *end)
{
    if (arena->end - arena->next >= SMALLEST_GAP) {
        struct arena_gap *gap = (void *)arena->next;
        *gap = (struct arena_gap){arena->gaps, arena->end};
        arena->gaps = gap;
    }
    arena->next = next;
    arena->end = end;
}

void arena_give_back(struct arena *arena, void *bytes, size_t size)
{
    FORBID(bytes, size);
    if (HAS_ADDRESS_SANITIZER || size < SMALLEST_GAP)
        return;
    size_t skipped = -(uintptr_t)bytes % ARENA_ALIGN;
    char *first = (char *)bytes + skipped;
    continue_at(arena, first, first + (size - skipped) / ARENA_ALIGN * ARENA_ALIGN);
}

/* Looks only at the newest few, so that gaps which fit nothing cost nothing. */
static void *take_from_gap(struct arena *arena, size_t size)
{
    struct arena_gap **link = &arena->gaps;
    for (unsigned tried = 0; *link != NULL && tried < MAX_GAPS_TRIED; tried++) {
        struct arena_gap *gap = *link;
        if ((size_t)(gap->end - (char *)gap) >= size) {
            *link = gap->next;
            continue_at(arena, (char *)gap + align_up(size, ARENA_ALIGN), gap->end);
            return gap;
        }
        link = &gap->next;
    }
    return NULL;
}

/* Under AddressSanitizer no chunk has room left, so each block is a malloc() that it can watch. */
void *arena_grow(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 4)
        arena_fail(arena);
    void *block = take_from_gap(arena, size);
    if (block != NULL)
        return block;
    size_t needed = sizeof(struct arena_chunk) + size;
    struct arena_chunk *chunk = take_spare(arena, needed);
    if (chunk == NULL)
        chunk = new_chunk(arena, needed);
    chunk->next = arena->chunks;
    arena->chunks = chunk;

    size_t used = align_up(needed, ARENA_ALIGN);
    if (chunk->size > used + (size_t)(arena->end - arena->next))
        continue_at(arena, (char *)chunk + used, (char *)chunk + chunk->size);
    return chunk + 1;
}

void *arena_resize(struct arena *arena, void *block, size_t size, size_t new_size)
{
    assert(new_size >= size);
    if (block == NULL)
        return arena_alloc(arena, new_size);
    bool is_newest = (uintptr_t)block + align_up(size, ARENA_ALIGN) == (uintptr_t)arena->next;
    if (is_newest && new_size <= (size_t)(arena->end - (char *)block)) {
        arena->next = (char *)block + align_up(new_size, ARENA_ALIGN);
        return block;
    }
    return memcpy(arena_alloc(arena, new_size), block, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size == 0 ? copy : memcpy(copy, bytes, size);
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    copy[length] = '\0';
    return length == 0 ? copy : memcpy(copy, text, length);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

static char *put_decimal(char *out, unsigned number)
{
    if (number >= 10)
        out = put_decimal(out, number / 10);
    *out = (char)('0' + number % 10);
    return out + 1;
}

/* The length of the text; or -1 if it is long, or has more than %s and %u. The C library takes ten
 * times as long over such names. */
static int format_name(char *text, size_t room, const char *format, va_list arguments)
{
    char *out = text;
    const char *limit = text + room - 3 * sizeof(unsigned);
    for (; *format != '\0' && out < limit; format++) {
        if (*format != '%') {
            *out++ = *format;
        } else if (*++format == 'u') {
            out = put_decimal(out, va_arg(arguments, unsigned));
        } else if (*format == 's') {
            for (const char *part = va_arg(arguments, const char *); *part != '\0' && out < limit;
                 part++)
                *out++ = *part;
        } else {
            return -1;
        }
    }
    return out < limit ? (int)(out - text) : -1;
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    char first_try[256];
    va_list copy;
    va_copy(copy, arguments);
    int length = format_name(first_try, sizeof first_try, format, copy);
    va_end(copy);
    if (length < 0) {
        va_copy(copy, arguments);
        length = vsnprintf(first_try, sizeof first_try, format, copy);
        va_end(copy);
    }
    if (length < 0)
        arena_fail(arena);
    if ((size_t)length < sizeof first_try)
        return arena_text(arena, first_try, (size_t)length);
    char *text = arena_alloc(arena, (size_t)length + 1);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}
