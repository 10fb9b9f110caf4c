/* generate.h: random compute shaders whose results the language fully defines. */
#ifndef HLSL_TESTS_GENERATE_H
#define HLSL_TESTS_GENERATE_H

#include "tests/runner/harness.h"

#define GENERATED_OPTIONS "-T cs_6_2 -enable-16bit-types -no-warnings"

enum {
    GENERATED_RESULT_WORDS = 128
};

/* A shader test that gives its input and leaves its results in the buffer `output`, but expects
 * nothing. One seed gives the same text everywhere. */
const char *generate_program(uint64_t seed);

#endif
