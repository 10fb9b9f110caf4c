/* evaluate.h: the IR's arithmetic on scalars, for the folder and the interpreter alike.
 * A value is its bits, zero-extended. The results are the same on every host. */
#ifndef HLSL_IR_EVALUATE_H
#define HLSL_IR_EVALUATE_H

#include "compiler/ir/ops.h"
#include "compiler/ir/type.h"

/* One component of an OP_MATH operation whose first operand has type `from`. Always defined:
 * an integer division by zero gives all ones, and a conversion to an integer saturates. */
uint64_t ir_evaluate(enum ir_op op, enum ir_scalar result, enum ir_scalar from,
                     const uint64_t *operands);

/* The value of a float's bits; and the bits of the nearest float. */
double ir_to_real(enum ir_scalar scalar, uint64_t bits);
uint64_t ir_from_real(enum ir_scalar scalar, double value);

/* The value of an integer's bits; and the low bits of a value. */
int64_t ir_to_integer(enum ir_scalar scalar, uint64_t bits);
uint64_t ir_from_integer(enum ir_scalar scalar, int64_t value);

#endif
