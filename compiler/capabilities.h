/* capabilities.h: all that the front end and the passes know of a target. */
#ifndef HLSL_COMPILER_CAPABILITIES_H
#define HLSL_COMPILER_CAPABILITIES_H

#include "compiler/support/files.h"

/* Configurations and the IR's text spell these as they are named here. One that binds shapes the IR
 * so that only a back end that agrees can take it. */
/* clang-format off */
#define CAPABILITY_SWITCHES(X) /* name, binds */ \
    /* Arithmetic takes vectors, and matrices can be multiplied. Otherwise the passes split them. */ \
    X(native_vectors, true) \
    /* Without those, vectors still stay whole where each component is treated alike. */ \
    X(vector_arithmetic, true) \
    /* A jump may leave several constructs, as passes.h says. Otherwise far ones become flags. */ \
    X(far_jumps, true) \
    /* Even so, a jump out of a loop goes no further than the body of the next one. */ \
    X(single_loop_exits, false) \
    /* [unroll] must be carried out. Otherwise a loop that resists it stays, with a hint. */ \
    X(must_unroll, false) \
    /* Short loops are unrolled without being asked. */ \
    X(unroll_short_loops, false) \
    /* A wave operation stays when its result is unused, since the object says that it has one. */ \
    X(keeps_wave_operations, false) \
    /* Nothing is computed only for a debugger to see. */ \
    X(weak_notes, false) \
    /* Even unoptimized, a product with zero is zero unless it is precise. */ \
    X(drops_zero_products, false) \
    /* Even [noinline] functions are inlined. */ \
    X(inlines_everything, true) \
    /* A call's arguments are evaluated last to first. */ \
    X(arguments_right_to_left, false) \
    /* Minimum-precision types compute in 16 bits, not in 32. */ \
    X(narrow_min_precision, true) \
    /* Buffers hold the most significant byte first. */ \
    X(big_endian, true)
/* clang-format on */

enum {
    ALL_WIDTHS = 16 + 32 + 64
};

#define AS_SWITCH(name, binds) bool name;
struct capabilities {
    CAPABILITY_SWITCHES(AS_SWITCH)
    /* The sum of those of 16, 32 and 64 bits that the target lacks. */
    uint8_t missing_integer_widths, missing_float_widths;
    /* The attribute namespace that the target reads, such as "vk", or NULL. */
    const char *attribute_namespace;
    /* Predefined beside the language's own, as NAME=VALUE. */
    text_list macros;
};
#undef AS_SWITCH

#endif
