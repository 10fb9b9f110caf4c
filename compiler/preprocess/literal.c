/* literal.c: reading literals, exactly and whatever the locale. */
#include "compiler/preprocess/literal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_DIGITS = 800, /* more than can affect the rounding of a double */
    MAX_EXPONENT = 100000,
    MAX_EXACT_DIGITS = 15,
};

static const double exact_powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                      1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                      1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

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
        if (lower(*text) == suffixes[i].spelling[0] &&
            text_equal(text + 1, suffixes[i].spelling + 1)) {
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
    uint64_t value; /* if there are few digits */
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
            digits->value = digits->value * radix + digit_value(*text);
        }
    }
    return text;
}

static bool is_halfway_between_floats(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits & 0x1fffffff) == 0x10000000;
}

static double convert(const struct significand *digits, unsigned radix, int64_t exponent,
                      bool to_float)
{
    exponent += digits->scale * (radix == 16 ? 4 : 1);
    if (radix == 10 && digits->length <= MAX_EXACT_DIGITS &&
        llabs(exponent) < (int64_t)COUNT_OF(exact_powers)) {
        double value = exponent < 0 ? (double)digits->value / exact_powers[-exponent]
                                    : (double)digits->value * exact_powers[exponent];
        if (!to_float || !is_halfway_between_floats(value))
            return to_float ? (float)value : value;
    }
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
    bool is_infinite = strncmp(text, "#INF", 4) == 0;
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
