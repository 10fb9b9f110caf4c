/* values.h: the numbers of `given` and `expect` lines. */
#ifndef HLSL_TESTS_VALUES_H
#define HLSL_TESTS_VALUES_H

#include "tests/runner/harness.h"

enum value_kind {
    VALUE_SIGNED,
    VALUE_UNSIGNED,
    VALUE_FLOAT,
    VALUE_ANY,
};

struct value {
    enum value_kind kind;
    uint32_t size; /* in bytes */
    uint64_t bits;
};

typedef VEC(struct value) value_list;

/* Appends to `values`. */
void parse_values(const char *text, value_list *values);

size_t values_size(const value_list *values);
void store_values(const value_list *values, uint8_t *memory);

/* Fails the test unless `memory` starts with the values. */
void compare_values(const char *name, const value_list *expected, const uint8_t *memory,
                    double tolerance);

#endif
