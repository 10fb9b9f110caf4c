/* verify_types.h: the verifier's rules for single instructions. */
#ifndef HLSL_IR_VERIFY_TYPES_H
#define HLSL_IR_VERIFY_TYPES_H

#include "compiler/ir/ir.h"

/* The rule that the instruction breaks, or NULL. It has the operands that its operation needs. */
const char *ir_type_mistake(const struct ir_function *function, const struct ir_inst *inst);

/* verify_signatures.c. Likewise: the first for a part of the above, the second for a handle's type.
 */
const char *ir_signature_mistake(const struct ir_inst *inst);
const char *ir_resource_type_mistake(const struct ir_type *type);

#endif
