/* scan.h: looking at sixteen bytes at once. A result has bit n set if byte n fits. Texts are
 * followed by FILE_PADDING zeros, so a block may begin anywhere in one. Defining PORTABLE_SCAN
 * selects the plain C twin on any machine. */
#ifndef HLSL_PREPROCESS_SCAN_H
#define HLSL_PREPROCESS_SCAN_H

#include "compiler/support/base.h"

enum {
    BLOCK_SIZE = 16,
    WHOLE_BLOCK = 0xffff,
};

#if defined(__SSE2__) && !defined(PORTABLE_SCAN)
#include <emmintrin.h>

static inline __m128i block_load(const char *text)
{
    return _mm_loadu_si128((const __m128i *)text);
}

static inline __m128i block_equal(__m128i block, char byte)
{
    return _mm_cmpeq_epi8(block, _mm_set1_epi8(byte));
}

/* Shifts the range down to the least signed byte, so that one comparison tests it. */
static inline __m128i block_within(__m128i block, char first, char last)
{
    __m128i shifted = _mm_add_epi8(block, _mm_set1_epi8((char)(0x80 - first)));
    return _mm_cmplt_epi8(shifted, _mm_set1_epi8((char)(0x80 + last - first + 1)));
}

static inline unsigned scan_for(const char *text, char a, char b)
{
    __m128i block = block_load(text);
    return (unsigned)_mm_movemask_epi8(_mm_or_si128(block_equal(block, a), block_equal(block, b)));
}

static inline unsigned scan_name_bytes(const char *text)
{
    __m128i block = block_load(text);
    __m128i letters = block_within(_mm_or_si128(block, _mm_set1_epi8(0x20)), 'a', 'z');
    __m128i others = _mm_or_si128(block_within(block, '0', '9'), block_equal(block, '_'));
    return (unsigned)_mm_movemask_epi8(_mm_or_si128(letters, others));
}

#else

static inline unsigned scan_for(const char *text, char a, char b)
{
    unsigned found = 0;
    for (unsigned i = 0; i < BLOCK_SIZE; i++)
        found |= (unsigned)(text[i] == a || text[i] == b) << i;
    return found;
}

static inline unsigned scan_name_bytes(const char *text)
{
    unsigned found = 0;
    for (unsigned i = 0; i < BLOCK_SIZE; i++) {
        bool is_letter = (uint8_t)((text[i] | 0x20) - 'a') < 26;
        found |= (unsigned)(is_letter || (uint8_t)(text[i] - '0') < 10 || text[i] == '_') << i;
    }
    return found;
}

#endif

/* `found` is not zero. */
static inline unsigned first_found(unsigned found)
{
    return (unsigned)__builtin_ctz(found);
}

#endif
