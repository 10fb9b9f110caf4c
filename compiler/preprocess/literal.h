/* literal.h: the values of number, character and string tokens. */
#ifndef HLSL_PREPROCESS_LITERAL_H
#define HLSL_PREPROCESS_LITERAL_H

#include "compiler/support/buffer.h"

enum number_suffix {
    SUFFIX_NONE,
    SUFFIX_LONG, /* on a float, this means double */
    SUFFIX_LONG_LONG,
    SUFFIX_HALF,
    SUFFIX_FLOAT,
};

struct number {
    uint64_t integer;
    double real; /* rounded to float under SUFFIX_FLOAT */
    enum number_suffix suffix;
    bool is_float, is_unsigned, is_decimal;
    bool has_sized_suffix; /* f16, f32 or f64 */
};

/* Returns what is wrong with the spelling, or NULL. */
const char *literal_number(const char *spelling, struct number *number);

/* Appends what a string or character token stands for, without its quotes. */
void literal_unquote(struct buffer *out, const char *spelling);

/* The value of a character token. */
int32_t literal_character(struct arena *arena, const char *spelling);

/* Appends `text` with a backslash before each quote and backslash. */
void literal_escape(struct buffer *out, const char *text);

#endif
