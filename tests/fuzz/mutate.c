/* mutate.c: changes that often leave a program well-formed, so that it gets as far as a back end.
 * libFuzzer's own changes to bytes seldom do. */
#include "driver/text.h"
#include "tests/fuzz/fuzz.h"

enum {
    MAX_PIECE_SIZE = 200
};

static const char spare_words[][16] = {
    "bool",     "bool3",   "bool2x2",   "int",     "int1",      "int4",        "int3x2",
    "uint",     "uint2",   "uint1x1",   "int64_t", "uint64_t2", "half",        "half3",
    "min16int", "float",   "float1",    "float3",  "float4",    "float1x3",    "float2x1",
    "float3x4", "double",  "double2",   "0",       "1",         "2",           "5",
    "33",       "-1",      "0.5",       "1e39",    "true",      "0xffffffff",  "static",
    "const",    "precise", "row_major", "inout",   "out",       "groupshared", "return",
};

struct piece {
    size_t start, size;
};

static uint32_t pick(uint32_t *state, size_t count)
{
    *state = *state * 1664525 + 1013904223;
    return (uint32_t)((*state >> 8) % count);
}

static bool is_in_word(char letter)
{
    return is_ascii_letter(letter) || is_ascii_digit(letter) || letter == '_';
}

static bool is_in_line(char letter)
{
    return letter != '\n';
}

static struct piece pick_piece(uint32_t *state, const char *text, size_t size, bool (*is_in)(char))
{
    size_t start = pick(state, size);
    while (start < size && !is_in(text[start]))
        start++;
    size_t end = start;
    while (start > 0 && is_in(text[start - 1]))
        start--;
    while (end < size && is_in(text[end]))
        end++;
    return (struct piece){start, MIN(end - start, (size_t)MAX_PIECE_SIZE)};
}

size_t mutate_program(char *text, size_t size, size_t capacity, uint32_t seed)
{
    enum {
        OWN_WORD,
        SPARE_WORD,
        REPLACED_LINE,
        ADDED_LINE,
        KIND_COUNT
    };
    uint32_t kind = pick(&seed, KIND_COUNT);
    bool (*is_in)(char) = kind <= SPARE_WORD ? is_in_word : is_in_line;
    struct piece old = pick_piece(&seed, text, size, is_in);
    struct piece other = pick_piece(&seed, text, size, is_in);
    const char *spare = spare_words[pick(&seed, COUNT_OF(spare_words))];
    char replacement[MAX_PIECE_SIZE];
    size_t length = kind == SPARE_WORD ? strlen(spare) : other.size;
    memcpy(replacement, kind == SPARE_WORD ? spare : text + other.start, length);
    if (kind == ADDED_LINE)
        old.size = 0;
    if (size - old.size + length > capacity)
        return size;
    memmove(text + old.start + length, text + old.start + old.size, size - old.start - old.size);
    memcpy(text + old.start, replacement, length);
    return size - old.size + length;
}
