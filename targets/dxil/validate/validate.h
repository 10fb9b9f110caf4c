/* validate.h: holds a module, or a whole container, against DXIL's rules. It stops at the first
 * that is broken. */
#ifndef HLSL_DXIL_VALIDATE_VALIDATE_H
#define HLSL_DXIL_VALIDATE_VALIDATE_H

#include "targets/dxil/read/bitcode_file.h"
#include "targets/dxil/validate/rules.h"

struct violation {
    enum rule rule;
    uint32_t loc;        /* that of the instruction, if it has one */
    const char *message; /* what is wrong, where, and the rule's name */
};

/* These return NULL if all is well. They change the `number` of blocks and instructions. */

/* A module that is yet to be written. It may declare what it does not use. */
const struct violation *validate_module(struct arena *arena, const struct ll_module *module);

/* One that was read, whose flags and declarations are checked too. */
const struct violation *validate_file(struct arena *arena, const struct bitcode_file *file);

const struct violation *validate_container(struct arena *arena, const uint8_t *bytes, size_t size);

#endif
