/* interpret.h: runs a compute shader's IR, before the passes or after them, as a reference for
 * tests. Buffers have Direct3D's layouts on every target. It has no textures or typed buffers. */
#ifndef HLSL_IR_INTERPRET_H
#define HLSL_IR_INTERPRET_H

#include "compiler/ir/ir.h"

struct host_memory {
    uint8_t *bytes;
    size_t size;
};

struct dispatch {
    uint32_t groups[3];
    uint32_t wave_size; /* a power of two from 4 to 128 */
    /* Gives the same memory each time for one name: `name`, `name[1]` or `name.counter`. */
    struct host_memory (*find_buffer)(void *host, const char *name);
    void *host;
};

struct interpretation {
    const char *problem; /* NULL if the shader ran to its end */
    bool is_unsupported; /* the problem is not the shader's, but the interpreter's */
};

/* The module must have passed the verifier. */
struct interpretation ir_interpret(const struct ir_module *module, const struct dispatch *dispatch);

#endif
