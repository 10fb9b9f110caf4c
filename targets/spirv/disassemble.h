/* disassemble.h: a module as text, in the syntax of SPIRV-Tools. */
#ifndef HLSL_SPIRV_DISASSEMBLE_H
#define HLSL_SPIRV_DISASSEMBLE_H

#include "compiler/support/context.h"

/* The module may come from any compiler. Damage is reported through the context. */
void spirv_disassemble(struct context *context, const uint8_t *object, size_t size,
                       struct buffer *text);

#endif
