/* passes.h: from high-level IR to what a back end takes. At every optimization level they leave:
 *
 * - No unused instruction, variable or function. Each global's `is_used` is true to the code.
 * - No `precise` mark: the flag is on all that contributes.
 * - No value that is a struct or an array, but for a global's initializer and the operand of a
 *   `note` (a `construct`, a constant or undefined). No `index` but of a vector.
 * - No phi or select of an address, a handle or a matrix. Each handle that is used is a `heap`, or
 *   a `load` of a global through one `access` for each of its dimensions.
 * - No variable but huge vectors and arrays, whose elements may have any type without resources.
 *
 * Without native vectors, also:
 *
 * - Each OP_EACH operation, phi and select is of scalars. There is no `index`, `any`, `all`, `pow`,
 *   `transpose` or `product`.
 * - An operand that must be a vector or a matrix (a coordinate, an operand of `dot`, a value to
 *   store) is a `construct` or a constant. A result that is one is used only by `extract`s, through
 *   which a back end can see the parts that are needed, and by `status`.
 * - Loads and stores are of scalars, except in raw and structured buffers.
 *
 * Vector arithmetic relaxes those three for the values of ir_is_whole_vector(), which may be any
 * operand, also of `index`, `any` and `all`; and for the addresses of ir_holds_whole_vector().
 *
 * Without far jumps, a jump leaves only `if`s on its way to the innermost block or switch, and no
 * loop on its way to a loop. With `single_loop_exits`, a jump that leaves a loop goes no further
 * than the body of the next one out. */
#ifndef HLSL_PASSES_PASSES_H
#define HLSL_PASSES_PASSES_H

#include "compiler/ir/ir.h"

#define PASSES(X) /* name, spelling, function, what it does */                                     \
    X(SIMPLIFY, "simplify", simplify, "fold, number and split values")                             \
    X(PROMOTE, "promote", promote_variables, "take variables out of memory")                       \
    X(UNROLL_COUNTED, "unroll-counted", unroll_counted_loops, "unroll loops whose count is known") \
    X(UNROLL_ORDERED, "unroll-ordered", unroll_ordered_loops,                                      \
      "carry out the other [unroll] attributes")                                                   \
    X(SPLIT, "split", split_arrays, "drop the parts of a local array that need no memory")         \
    X(TABLES, "tables", find_tables, "turn local arrays of constants into tables")                 \
    X(HOIST, "hoist", hoist_common_code, "compute once what both arms of an if compute")           \
    X(SELECT, "select", form_selects, "turn a small if into a select")                             \
    X(FACTORS, "factors", share_factors, "regroup products so that they share a part")             \
    X(HANDLES, "handles", legalize_handles, "turn a choice of resources into a choice of indices") \
    X(JUMPS, "jumps", shorten_jumps, "turn far jumps into flags, for a target that needs it")

#define AS_PASS(name, spelling, function, summary) PASS_##name,
enum pass {
    PASSES(AS_PASS) PASS_COUNT
};
#undef AS_PASS

const char *pass_name(enum pass pass);

/* All may be zero. */
struct pass_plan {
    bool verify;         /* check the module after each pass */
    VEC(enum pass) only; /* in place of the standard order */
    /* Called each time that a pass has run, and the dead code that it left is gone; and with
     * PASS_COUNT before the first. */
    void (*observe)(void *observer, enum pass pass, const struct ir_module *module);
    void *observer;
};

/* Reports what cannot be made legal, such as a resource chosen at run time. */
void run_passes(struct ir_module *module, const struct pass_plan *plan);

/* Whether a valid module keeps to the rules above, on which back ends rely. */
bool looks_legal(const struct ir_module *module);

/* Reports a use of a type that such a target lacks. */
void check_widths(struct ir_module *module, const struct capabilities *capabilities);

#endif
