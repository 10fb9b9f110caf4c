/* disassemble.h: a container as text: comments on its interface, then its module. */
#ifndef HLSL_DXIL_DISASSEMBLE_DISASSEMBLE_H
#define HLSL_DXIL_DISASSEMBLE_DISASSEMBLE_H

#include "compiler/support/context.h"

/* Reports a container that is damaged, but not one that only breaks the validator's rules. */
void dxil_disassemble(struct context *context, const uint8_t *object, size_t size,
                      struct buffer *text);

#endif
