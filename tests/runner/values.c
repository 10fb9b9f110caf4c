/* values.c: reading, storing and comparing typed numbers. */
#include "tests/runner/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_SHOWN_DIFFERENCES = 8
};

/* "auto" has no size: the spelling of each number decides. */
static const struct value_type {
    char name[8];
    enum value_kind kind;
    uint32_t size;
} value_types[] = {
    {"auto", VALUE_ANY, 0},      {"int8", VALUE_SIGNED, 1},     {"uint8", VALUE_UNSIGNED, 1},
    {"int16", VALUE_SIGNED, 2},  {"uint16", VALUE_UNSIGNED, 2}, {"int", VALUE_SIGNED, 4},
    {"uint", VALUE_UNSIGNED, 4}, {"int64", VALUE_SIGNED, 8},    {"uint64", VALUE_UNSIGNED, 8},
    {"half", VALUE_FLOAT, 2},    {"float", VALUE_FLOAT, 4},     {"double", VALUE_FLOAT, 8},
};

static const struct value_type *value_type_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(value_types); i++)
        if (text_equal(word, value_types[i].name))
            return &value_types[i];
    return NULL;
}

/* The compiler's own conversions are under test, so these two do not use them. */
static double half_value(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31);
    double fraction = (double)(bits & 1023);
    double magnitude = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31)
        magnitude = fraction == 0 ? INFINITY : NAN;
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

static uint64_t half_bits(double number)
{
    uint64_t sign = signbit(number) ? 0x8000 : 0;
    double magnitude = fabs(number);
    if (isnan(number))
        return 0x7e00;
    if (magnitude >= 65520)
        return sign | 0x7c00;
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    return sign |
           (((uint64_t)(exponent + 14) << 10) + (uint64_t)rint(ldexp(magnitude, 10 - exponent)));
}

union float_pattern {
    float as_float;
    double as_double;
    uint32_t bits32;
    uint64_t bits64;
};

static uint64_t float_bits(double number, uint32_t size)
{
    if (size == 2)
        return half_bits(number);
    return size == 4 ? (union float_pattern){.as_float = (float)number}.bits32
                     : (union float_pattern){.as_double = number}.bits64;
}

static double float_value(uint64_t bits, uint32_t size)
{
    if (size == 2)
        return half_value(bits);
    return size == 4 ? (union float_pattern){.bits32 = (uint32_t)bits}.as_float
                     : (union float_pattern){.bits64 = bits}.as_double;
}

static uint64_t low_bytes(uint64_t bits, uint32_t size)
{
    return bits & low_bits(8 * size);
}

static struct value parse_number(const char *word, const struct value_type *type)
{
    struct value value = {type->kind, type->size == 0 ? 4 : type->size, 0};
    if (text_equal(word, "_"))
        return (struct value){VALUE_ANY, value.size, 0};
    bool is_hexadecimal = text_starts_with(word, "0x");
    if (type->size == 0 && !is_hexadecimal && strpbrk(word, ".en") != NULL)
        value.kind = VALUE_FLOAT;
    else if (type->size == 0 || is_hexadecimal)
        value.kind = word[0] == '-' ? VALUE_SIGNED : VALUE_UNSIGNED;

    char *end;
    if (value.kind == VALUE_FLOAT)
        value.bits = float_bits(strtod(word, &end), value.size);
    else
        value.bits = low_bytes(strtoull(word, &end, is_hexadecimal ? 16 : 10), value.size);
    if (end == word || *end != '\0')
        test_fail("'%s' is not a value of type %s", word, type->name);
    return value;
}

static void parse_word(const char *word, const struct value_type *type, value_list *values)
{
    const char *dots = strstr(word, "..");
    if (dots != NULL) {
        long long last = strtoll(dots + 2, NULL, 10);
        for (long long number = strtoll(word, NULL, 10); number <= last; number++)
            PUSH(values, parse_number(FORMAT("%lld", number), type));
        return;
    }
    size_t length = strcspn(word, "*");
    struct value value = parse_number(arena_text(test_arena(), word, length), type);
    for (uint64_t i = word[length] == '*' ? strtoull(word + length + 1, NULL, 10) : 1; i > 0; i--)
        PUSH(values, value);
}

void parse_values(const char *text, value_list *values)
{
    const struct value_type *type = value_type_named("auto");
    text_list words = split_words(text);
    VEC_FOR_EACH (word, &words) {
        if (value_type_named(*word) != NULL)
            type = value_type_named(*word);
        else
            parse_word(*word, type, values);
    }
}

size_t values_size(const value_list *values)
{
    size_t size = 0;
    VEC_FOR_EACH (value, values)
        size += value->size;
    return size;
}

void store_values(const value_list *values, uint8_t *memory)
{
    VEC_FOR_EACH (value, values)
        for (uint32_t i = 0; i < value->size; i++)
            *memory++ = (uint8_t)(value->bits >> 8 * i);
}

static bool value_matches(const struct value *expected, uint64_t bits, double tolerance)
{
    if (expected->kind == VALUE_ANY || expected->bits == bits)
        return true;
    if (expected->kind != VALUE_FLOAT)
        return false;
    double wanted = float_value(expected->bits, expected->size);
    double actual = float_value(bits, expected->size);
    if (!isfinite(wanted))
        return isnan(wanted) && isnan(actual);
    return fabs(actual - wanted) <= tolerance * fmax(1, fabs(wanted));
}

static const char *spell_value(const struct value *type, uint64_t bits)
{
    if (type->kind == VALUE_FLOAT)
        return FORMAT("%.*g", type->size == 8 ? 17 : 9, float_value(bits, type->size));
    if (type->kind == VALUE_SIGNED && bits >> (8 * type->size - 1) != 0)
        return FORMAT("-%" PRIu64, low_bytes(-bits, type->size));
    return FORMAT("%" PRIu64, bits);
}

void compare_values(const char *name, const value_list *expected, const uint8_t *memory,
                    double tolerance)
{
    struct buffer report = {.arena = test_arena()};
    unsigned differences = 0;
    VEC_FOR_EACH (value, expected) {
        uint64_t bits = 0;
        for (uint32_t i = 0; i < value->size; i++)
            bits |= (uint64_t)*memory++ << 8 * i;
        if (!value_matches(value, bits, tolerance) && ++differences <= MAX_SHOWN_DIFFERENCES)
            buffer_printf(&report, "\n  value %td is %s (0x%" PRIx64 "), not %s",
                          value - expected->items, spell_value(value, bits), bits,
                          spell_value(value, value->bits));
    }
    if (differences != 0)
        test_fail("%u of %u values of %s are wrong:%s", differences, expected->count, name,
                  buffer_text(&report));
}
