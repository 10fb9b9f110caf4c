/* quick_string.c: the busiest functions of <string.h>, for the programs that are linked with
 * musl. Its own are made to be small: they go byte by byte, or start slowly on a few bytes. */
#include <emmintrin.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    BLOCK = sizeof(__m128i),
    PAGE = 4096,
    LONG_COPY = 2048, /* from here on, the processor's string instruction wins */
};

static __m128i load(const void *from)
{
    return _mm_loadu_si128(from);
}

/* A bit for each byte that is the same in both. */
static uint32_t equal_bytes(__m128i a, __m128i b)
{
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(a, b));
}

/* Reading past a string's end is harmless within its page. */
static bool blocks_are_readable(const void *a, const void *b)
{
    return (uintptr_t)a % PAGE <= PAGE - BLOCK && (uintptr_t)b % PAGE <= PAGE - BLOCK;
}

/* Copies from one to two pieces' worth, as two pieces that may overlap. */
#define COPY_ENDS(type, to, from, size)                                      \
    do {                                                                     \
        type first, last;                                                    \
        __builtin_memcpy(&first, from, sizeof first);                        \
        __builtin_memcpy(&last, (from) + (size) - sizeof last, sizeof last); \
        __builtin_memcpy(to, &first, sizeof first);                          \
        __builtin_memcpy((to) + (size) - sizeof last, &last, sizeof last);   \
    } while (false)

static void copy_blocks(char *to, const char *from, size_t size)
{
    __m128i first = load(from), last = load(from + size - BLOCK);
    if ((uintptr_t)to - (uintptr_t)from < size) {
        for (size_t end = size; end > BLOCK; end -= BLOCK)
            _mm_storeu_si128((void *)(to + end - BLOCK), load(from + end - BLOCK));
    } else if (size < LONG_COPY) {
        for (size_t start = 0; start < size - BLOCK; start += BLOCK)
            _mm_storeu_si128((void *)(to + start), load(from + start));
    } else {
        __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
        return;
    }
    _mm_storeu_si128((void *)to, first);
    _mm_storeu_si128((void *)(to + size - BLOCK), last);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *memmove(void *destination, const void *source, size_t size)
{
    char *to = destination;
    const char *from = source;
    if (size >= BLOCK)
        copy_blocks(to, from, size);
    else if (size >= 8)
        COPY_ENDS(uint64_t, to, from, size);
    else if (size >= 4)
        COPY_ENDS(uint32_t, to, from, size);
    else if (size >= 2)
        COPY_ENDS(uint16_t, to, from, size);
    else if (size == 1)
        *to = *from;
    return destination;
}

void *memcpy(void *destination, const void *source, size_t size)
{
    return memmove(destination, source, size);
}

void *memchr(const void *bytes, int wanted, size_t size)
{
    if (size == 0)
        return NULL;
    __m128i pattern = _mm_set1_epi8((char)wanted);
    size_t lead = (uintptr_t)bytes % BLOCK, offset = 0;
    uint32_t found = equal_bytes(load((const char *)bytes - lead), pattern) >> lead;
    for (size_t next = BLOCK - lead; found == 0 && next < size; offset = next, next += BLOCK)
        found = equal_bytes(load((const char *)bytes + next), pattern);
    if (found == 0)
        return NULL;
    offset += (size_t)__builtin_ctz(found);
    return offset < size ? (char *)bytes + offset : NULL;
}

size_t strlen(const char *text)
{
    return (size_t)((const char *)memchr(text, '\0', PTRDIFF_MAX) - text);
}

int memcmp(const void *first, const void *second, size_t size)
{
    const uint8_t *a = first, *b = second;
    for (size_t i = 0; i < size;) {
        if (blocks_are_readable(a + i, b + i)) {
            uint32_t same = (uint32_t)__builtin_ctz(~equal_bytes(load(a + i), load(b + i)));
            i += same;
            if (same == BLOCK || i >= size)
                continue;
        }
        if (a[i] != b[i])
            return a[i] - b[i];
        i++;
    }
    return 0;
}

int strcmp(const char *first, const char *second)
{
    const uint8_t *a = (const uint8_t *)first, *b = (const uint8_t *)second;
    for (size_t i = 0;;) {
        if (blocks_are_readable(a + i, b + i)) {
            __m128i block = load(a + i);
            uint32_t ends = equal_bytes(block, _mm_setzero_si128());
            uint32_t same = (uint32_t)__builtin_ctz(~equal_bytes(block, load(b + i)) | ends);
            i += same;
            if (same == BLOCK)
                continue;
        }
        if (a[i] != b[i] || a[i] == '\0')
            return a[i] - b[i];
        i++;
    }
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
