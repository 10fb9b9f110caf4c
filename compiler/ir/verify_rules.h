/* verify_rules.h: the verifier's rules for single things. Each gives the one broken, or NULL. */
#ifndef HLSL_IR_VERIFY_RULES_H
#define HLSL_IR_VERIFY_RULES_H

#include "compiler/ir/ir.h"

#define REQUIRE(condition, mistake) \
    do {                            \
        if (!(condition))           \
            return mistake;         \
    } while (0)

/* verify_types.c. The instruction has the operands that its operation needs. */
const char *ir_type_mistake(const struct ir_function *function, const struct ir_inst *inst);

/* verify_signatures.c: a part of the above, and the type of a handle. */
const char *ir_signature_mistake(const struct ir_inst *inst);
const char *ir_resource_type_mistake(const struct ir_type *type);

/* verify_globals.c */
const char *ir_global_mistake(const struct ir_module *module, const struct ir_global *global);

#endif
