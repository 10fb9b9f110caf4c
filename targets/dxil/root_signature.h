/* root_signature.h: the root signature language, and its binary form in a container. */
#ifndef HLSL_DXIL_ROOT_SIGNATURE_H
#define HLSL_DXIL_ROOT_SIGNATURE_H

#include "compiler/request.h"
#include "compiler/support/context.h"

struct root_signature;

/* Format 1.`minor_version`. Reports at `loc` what is malformed or inconsistent, and gives NULL. A
 * local one is for a shader table's records. */
struct root_signature *root_signature_parse(struct context *context, const char *text,
                                            source_loc loc, uint32_t minor_version, bool is_local);

/* Likewise, from the content of an RTS0 part. */
struct root_signature *root_signature_read(struct context *context, const struct buffer *part);

/* The content of an RTS0 part. */
void root_signature_write(const struct root_signature *signature, struct buffer *out);

/* A container with that part alone. */
void root_signature_write_object(const struct root_signature *signature, struct buffer *object);

/* Registers that a shader uses. */
struct register_use {
    const char *name;
    source_loc loc;
    char letter;                 /* b, s, t or u */
    uint32_t space, first, last; /* `last` is UINT32_MAX for an unbounded array */
    bool needs_table;            /* typed, or with a counter: a root descriptor will not do */
};

/* Reports each use that the signature does not give to that stage. */
void root_signature_check_uses(struct context *context, const struct root_signature *signature,
                               enum stage stage, const struct register_use *uses, uint32_t count);

#endif
