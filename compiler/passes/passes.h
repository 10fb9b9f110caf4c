/* passes.h: from high-level IR to what a back end takes. At every optimization level they leave:
 *
 * - No unused instruction, variable or function. Each global's `is_used` is true to the code.
 * - No `precise` mark: the flag is on all that contributes.
 * - No value that is a struct or an array, but for a global's initializer and the operand of a
 *   `note` (a `construct` or a constant). No `index` but of a vector.
 * - No phi or select of an address, a handle or a matrix. Each handle that is used is a `heap`, or
 *   a `load` of a global through one `access` for each of its dimensions.
 * - No variable but arrays, whose elements may have any type without resources.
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
 * Without far jumps, a jump leaves only `if`s on its way to the innermost block or switch, and no
 * loop on its way to a loop. */
#ifndef HLSL_PASSES_PASSES_H
#define HLSL_PASSES_PASSES_H

#include "compiler/capabilities.h"
#include "compiler/ir/ir.h"

/* Reports what cannot be made legal, such as a resource chosen at run time. With `verify`, checks
 * the module after each pass. */
void run_passes(struct ir_module *module, const struct capabilities *capabilities, bool verify);

#endif
