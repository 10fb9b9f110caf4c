/* literal.c: reading literals, exactly and whatever the locale. */
#include "compiler/preprocess/literal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_DIGITS = 800, /* more than can affect the rounding of a double */
    MAX_EXPONENT = 100000,
    WORD_DIGITS = 19,   /* that always fit in 64 bits */
    WORD_EXPONENT = 27, /* of the greatest power of five that does */
};

static char lower(char letter)
{
    return (char)(letter | 0x20);
}

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    return lower(digit) >= 'a' && lower(digit) <= 'f' ? (unsigned)(lower(digit) - 'a' + 10) : 16;
}

static const char *skip_digits(const char *text, unsigned radix)
{
    while (digit_value(*text) < radix)
        text++;
    return text;
}

static const char *read_integer(const char *text, unsigned radix, struct number *number)
{
    if (digit_value(*text) >= radix)
        return "it has no digits";
    for (; digit_value(*text) < radix; text++) {
        if (__builtin_mul_overflow(number->integer, radix, &number->integer) ||
            __builtin_add_overflow(number->integer, digit_value(*text), &number->integer))
            return "it does not fit in 64 bits";
    }
    if (digit_value(*text) < 10)
        return radix == 8 ? "an octal number has no such digit" : "it has a digit beyond its base";
    for (; *text != '\0'; text++) {
        if (lower(*text) == 'u' && !number->is_unsigned) {
            number->is_unsigned = true;
        } else if (lower(*text) == 'l' && number->suffix == SUFFIX_NONE) {
            number->suffix = text[1] == text[0] ? SUFFIX_LONG_LONG : SUFFIX_LONG;
            text += number->suffix == SUFFIX_LONG_LONG;
        } else {
            return "an integer has no such suffix";
        }
    }
    return NULL;
}

static bool read_float_suffix(const char *text, struct number *number)
{
    static const struct {
        char spelling[4];
        uint8_t suffix;
    } suffixes[] = {{"f", SUFFIX_FLOAT},  {"h", SUFFIX_HALF},    {"l", SUFFIX_LONG},
                    {"f16", SUFFIX_HALF}, {"f32", SUFFIX_FLOAT}, {"f64", SUFFIX_LONG}};
    for (size_t i = 0; *text != '\0' && i < COUNT_OF(suffixes); i++) {
        const char *spelling = suffixes[i].spelling;
        if (lower(*text) == spelling[0] && text[1] == spelling[1] &&
            (text[1] == '\0' || text_equal(text + 1, spelling + 1))) {
            number->suffix = suffixes[i].suffix;
            number->has_sized_suffix = text[1] != '\0';
            return true;
        }
    }
    return *text == '\0';
}

/* A float with its point taken out, which is all that a locale would change. */
struct significand {
    char text[MAX_DIGITS + 32];
    unsigned length;
    uint64_t value; /* of the first WORD_DIGITS */
    int64_t scale;  /* in digits */
};

static const char *read_significand(const char *text, unsigned radix, struct significand *digits)
{
    bool after_point = false;
    for (; digit_value(*text) < radix || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        digits->scale -= after_point;
        if (digits->length == MAX_DIGITS) {
            digits->scale++;
            if (*text != '0')
                digits->text[MAX_DIGITS - 1] = '1';
        } else if (digits->length > 0 || *text != '0') {
            digits->text[digits->length++] = *text;
            if (digits->length <= WORD_DIGITS)
                digits->value = digits->value * radix + digit_value(*text);
        }
    }
    return text;
}

#ifdef __SIZEOF_INT128__

/* Ten's powers are five's and two's, so integers can compute the value exactly enough to be
 * rounded once: the lowest bit of a quotient stands for any remainder. */
static double scale_exactly(uint64_t value, int exponent, bool to_float)
{
    uint64_t fives = 1;
    for (int i = abs(exponent); i > 0; i--)
        fives *= 5;
    unsigned __int128 wide = (unsigned __int128)value * fives;
    if (exponent < 0 && value != 0) {
        int shift = 64 + __builtin_clzll(value);
        unsigned __int128 dividend = (unsigned __int128)value << shift;
        wide = dividend / fives;
        wide |= wide * fives != dividend;
        exponent -= shift;
    }
    int excess = wide >> 63 == 0 ? 0 : 65 - __builtin_clzll((uint64_t)(wide >> 64) | 1);
    int64_t narrow = (int64_t)(wide >> excess) | (wide >> excess << excess != wide);
    double real = ldexp(to_float ? (float)narrow : (double)narrow, exponent + excess);
    return to_float ? (float)real : real;
}

/* The digits beyond a word's matter only if its two neighbours round differently. */
static bool convert_quickly(const struct significand *digits, int64_t exponent, bool to_float,
                            double *real)
{
    bool is_cut = digits->length > WORD_DIGITS;
    exponent += is_cut ? digits->length - WORD_DIGITS : 0;
    if (llabs(exponent) > WORD_EXPONENT)
        return false;
    *real = scale_exactly(digits->value, (int)exponent, to_float);
    return !is_cut || *real == scale_exactly(digits->value + 1, (int)exponent, to_float);
}

#endif

static double convert(const struct significand *digits, unsigned radix, int64_t exponent,
                      bool to_float)
{
    exponent += digits->scale * (radix == 16 ? 4 : 1);
#ifdef __SIZEOF_INT128__
    double real;
    if (radix == 10 && convert_quickly(digits, exponent, to_float, &real))
        return real;
#endif
    char text[sizeof digits->text];
    snprintf(text, sizeof text, radix == 16 ? "0x0%.*sp%lld" : "0%.*se%lld",
             (int)MIN(digits->length, (unsigned)MAX_DIGITS), digits->text, (long long)exponent);
    return to_float ? strtof(text, NULL) : strtod(text, NULL);
}

static const char *read_float(const char *text, unsigned radix, struct number *number)
{
    struct significand digits;
    digits.length = 0;
    digits.value = 0;
    digits.scale = 0;
    text = read_significand(text, radix, &digits);

    int64_t exponent = 0;
    bool is_infinite = *text == '#' && text_starts_with(text, "#INF");
    if (is_infinite) {
        text += 4;
    } else if (lower(*text) == (radix == 16 ? 'p' : 'e')) {
        bool negative = *++text == '-';
        text += *text == '-' || *text == '+';
        if (digit_value(*text) >= 10)
            return "its exponent has no digits";
        for (; digit_value(*text) < 10; text++)
            exponent = MIN(exponent * 10 + digit_value(*text), MAX_EXPONENT);
        exponent = negative ? -exponent : exponent;
    } else if (radix == 16) {
        return "a hexadecimal float needs an exponent";
    }
    if (!read_float_suffix(text, number))
        return "a float has no such suffix";
    number->is_float = true;
    number->real =
        is_infinite ? INFINITY : convert(&digits, radix, exponent, number->suffix == SUFFIX_FLOAT);
    return NULL;
}

const char *literal_number(const char *spelling, struct number *number)
{
    *number = (struct number){0};
    if (spelling[0] == '0' && lower(spelling[1]) == 'b')
        return read_integer(spelling + 2, 2, number);
    bool is_hexadecimal = spelling[0] == '0' && lower(spelling[1]) == 'x';
    const char *digits = is_hexadecimal ? spelling + 2 : spelling;
    unsigned radix = is_hexadecimal ? 16 : 10;
    char after = *skip_digits(digits, radix);
    if (after == '.' || lower(after) == (is_hexadecimal ? 'p' : 'e'))
        return read_float(digits, radix, number);
    number->is_decimal = spelling[0] != '0';
    return read_integer(digits, is_hexadecimal || number->is_decimal ? radix : 8, number);
}

/* `*text` is after a backslash. */
static uint8_t read_escape(const char **text)
{
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    const char *letter = strchr(letters, **text);
    if (**text != 'x' && digit_value(**text) >= 8) {
        char itself = *(*text)++;
        return (uint8_t)(letter != NULL ? meanings[letter - letters] : itself);
    }
    unsigned radix = **text == 'x' ? 16 : 8, value = 0;
    *text += radix == 16;
    for (unsigned count = 0; digit_value(**text) < radix && (radix == 16 || count < 3); count++)
        value = value * radix + digit_value(*(*text)++);
    return (uint8_t)value;
}

void literal_unquote(struct buffer *out, const char *spelling)
{
    const char *text = spelling + 1, *end = spelling + strlen(spelling) - 1;
    while (text < end) {
        char byte = *text++;
        buffer_put_u8(out, byte == '\\' ? read_escape(&text) : (uint8_t)byte);
    }
}

int32_t literal_character(struct arena *arena, const char *spelling)
{
    struct buffer bytes = {.arena = arena};
    literal_unquote(&bytes, spelling);
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | bytes.bytes[i];
    return bytes.size == 1 ? (int8_t)value : (int32_t)value;
}

void literal_escape(struct buffer *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n')
            buffer_put_u8(out, '\\');
        buffer_put_u8(out, *text == '\n' ? 'n' : (uint8_t)*text);
    }
}
