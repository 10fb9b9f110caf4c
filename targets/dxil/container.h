/* container.h: the DXBC file that holds a shader's parts. */
#ifndef HLSL_DXIL_CONTAINER_H
#define HLSL_DXIL_CONTAINER_H

#include "compiler/support/buffer.h"

enum {
    DIGEST_SIZE = 16
};

struct container_part {
    char tag[5];
    struct buffer content; /* a multiple of four bytes */
};

/* Appends the container, with the digest that the runtime demands. */
void container_write(struct buffer *out, const struct container_part *parts, uint32_t count);

/* Plain MD5, as in a HASH part. */
void container_hash(const void *bytes, size_t size, uint8_t digest[DIGEST_SIZE]);

#endif
