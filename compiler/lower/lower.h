/* lower.h: from the checked tree to high-level IR, in one walk that inlines calls and builds SSA.
 */
#ifndef HLSL_LOWER_LOWER_H
#define HLSL_LOWER_LOWER_H

#include "compiler/ir/ir.h"
#include "compiler/sema/sema.h"

/* Lowers what the entry point reaches. The module is valid only if no error was reported. */
struct ir_module *lower_program(const struct program *program);

/* The bits of a scalar expression, if it folds to a constant. It may call intrinsics and read
 * constant variables of any type. Reports nothing. */
bool lower_constant(struct sema *sema, const struct expr *expr, uint64_t *bits);

#endif
