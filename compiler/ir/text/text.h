/* text.h: the IR as text, which docs/ir.md describes. It holds all that a back end reads, with
 * places in the source only under debug information. */
#ifndef HLSL_IR_TEXT_H
#define HLSL_IR_TEXT_H

#include "compiler/ir/ir.h"

enum {
    IR_TEXT_VERSION = 1
};

/* Leaves the module's scratch fields alone, and copes with one that the verifier refuses. */
void ir_print(struct buffer *out, const struct ir_module *module);

/* Reads what ir_print() wrote. `text` ends in NUL and must outlive the context. Reports the first
 * mistake and gives NULL; the module has yet to be verified. */
struct ir_module *ir_read(struct context *context, const char *path, const char *text, size_t size);

/* The same, as far as the settings and the capabilities. The module is empty. */
struct ir_module *ir_read_head(struct context *context, const char *path, const char *text,
                               size_t size);

#endif
