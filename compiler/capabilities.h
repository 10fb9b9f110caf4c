/* capabilities.h: all that the front end and the passes know of a target. */
#ifndef HLSL_COMPILER_CAPABILITIES_H
#define HLSL_COMPILER_CAPABILITIES_H

#include "compiler/support/files.h"

struct capabilities {
    /* Arithmetic takes vectors, and matrices can be multiplied. Otherwise the passes split them. */
    bool native_vectors;
    /* A jump may leave any enclosing construct. Otherwise the passes turn far ones into flags. */
    bool far_jumps;
    /* [unroll] must be carried out. Otherwise a loop that resists it stays, with a hint. */
    bool must_unroll;
    /* Short loops are unrolled without being asked. */
    bool unroll_short_loops;
    /* A wave operation stays when its result is unused, since the object says that it has one. */
    bool keeps_wave_operations;
    /* Even [noinline] functions are inlined. */
    bool inlines_everything;
    /* A call's arguments are evaluated last to first. */
    bool arguments_right_to_left;
    /* Minimum-precision types compute in 16 bits, not in 32. */
    bool narrow_min_precision;
    /* The attribute namespace that the target reads, such as "vk", or NULL. */
    const char *attribute_namespace;
    /* Predefined beside the language's own, as NAME=VALUE. */
    text_list macros;
};

#endif
