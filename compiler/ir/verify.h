/* verify.h: checks a module against the rules of ir.h and ops.h. */
#ifndef HLSL_IR_VERIFY_H
#define HLSL_IR_VERIFY_H

#include "compiler/ir/ir.h"

/* Reports the first broken rule as an internal error that names `after`, the pass that ran last,
 * or as the input's mistake if that is NULL. Leaves the module's scratch fields alone. */
bool ir_verify(struct ir_module *module, const char *after);

#endif
