/* c_header.h: an object as an array of C and C++, for -Fh. */
#ifndef HLSL_DRIVER_COMMANDS_C_HEADER_H
#define HLSL_DRIVER_COMMANDS_C_HEADER_H

#include "compiler/support/buffer.h"

/* The disassembly may be empty, or hold any text. False if `name` is no identifier. */
bool put_c_header(struct buffer *out, const char *name, const struct buffer *object,
                  const struct buffer *disassembly);

#endif
