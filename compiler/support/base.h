/* base.h: the few definitions that every file wants. */
#ifndef HLSL_SUPPORT_BASE_H
#define HLSL_SUPPORT_BASE_H

#include "compiler/support/system.h"

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define PRINTF_LIKE(string, first) __attribute__((format(PRINTF_DIALECT, string, first)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define COLD __attribute__((cold)) /* the paths that call it are moved out of the way */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#if defined(__SANITIZE_ADDRESS__)
#define HAS_ADDRESS_SANITIZER true
#elif defined(__has_feature)
#define HAS_ADDRESS_SANITIZER __has_feature(address_sanitizer)
#else
#define HAS_ADDRESS_SANITIZER false
#endif

/* `alignment` is a power of two. */
static inline size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

/* `count` is from 1 to 64. */
static inline uint64_t low_bits(uint32_t count)
{
    return UINT64_MAX >> (64 - count);
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

/* Starts a hash that serves as a key. Two raw words would cancel in hash_mix(), so that whether
 * keys collide would depend on the addresses in them. */
static inline uint64_t hash_start(uint64_t word)
{
    return hash_mix(0, word);
}

static inline bool text_equal(const char *a, const char *b)
{
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static inline bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    return length >= strlen(suffix) && text_equal(text + length - strlen(suffix), suffix);
}

/* Unlike tolower(), it ignores the locale. */
static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool is_ascii_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* Whether the text is decimal digits alone, of a number that fits. */
static inline bool text_to_u32(const char *text, uint32_t *number)
{
    uint64_t value = 0;
    const char *end = text;
    for (; is_ascii_digit(*end) && value <= UINT32_MAX; end++)
        value = value * 10 + (uint64_t)(*end - '0');
    *number = (uint32_t)value;
    return end != text && *end == '\0' && value <= UINT32_MAX;
}

static inline bool is_ascii_letter(char letter)
{
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

static inline bool text_equal_ignoring_case(const char *a, const char *b)
{
    for (; *a == *b || ascii_lower(*a) == ascii_lower(*b); a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

#endif
