/* scan.h: looking at a block or a window of bytes at once. A result has bit n set if byte n fits.
 * Texts are followed by FILE_PADDING zeros, so either may begin anywhere in one. Defining
 * PORTABLE_SCAN selects the plain C twin on any machine. */
#ifndef HLSL_PREPROCESS_SCAN_H
#define HLSL_PREPROCESS_SCAN_H

#include "compiler/support/base.h"

enum {
    BLOCK_SIZE = 16,
    WINDOW_SIZE = 4 * BLOCK_SIZE,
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

static inline unsigned scan_white_space(const char *text)
{
    __m128i block = block_load(text);
    return (unsigned)_mm_movemask_epi8(
        _mm_or_si128(block_equal(block, ' '), block_within(block, '\t', '\r')));
}

static inline unsigned scan_odd_line_ends(const char *text)
{
    __m128i block = block_load(text);
    __m128i lone =
        _mm_andnot_si128(block_equal(block_load(text + 1), '\n'), block_equal(block, '\r'));
    return (unsigned)_mm_movemask_epi8(_mm_or_si128(lone, block_equal(block, '\\')));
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

static inline unsigned scan_white_space(const char *text)
{
    return scan_for(text, ' ', '\t') | scan_for(text, '\n', '\v') | scan_for(text, '\f', '\r');
}

/* Backslashes, and each CR that no LF follows. */
static inline unsigned scan_odd_line_ends(const char *text)
{
    return scan_for(text, '\\', '\r') &
           (scan_for(text, '\\', '\\') | ~scan_for(text + 1, '\n', '\n'));
}

#endif

static inline unsigned scan_newlines(const char *text)
{
    return scan_for(text, '\n', '\n');
}

static ALWAYS_INLINE uint64_t scan_window(const char *text, unsigned scan(const char *))
{
    uint64_t low = scan(text) | scan(text + BLOCK_SIZE) << BLOCK_SIZE;
    text += WINDOW_SIZE / 2;
    uint64_t high = scan(text) | scan(text + BLOCK_SIZE) << BLOCK_SIZE;
    return low | high << WINDOW_SIZE / 2;
}

/* `found` is not zero. */
static inline unsigned first_found(uint64_t found)
{
    return (unsigned)__builtin_ctzll(found);
}

#endif
