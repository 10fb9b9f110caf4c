/* container.h: the DXBC file that holds a shader's parts. */
#ifndef HLSL_DXIL_CONTAINER_H
#define HLSL_DXIL_CONTAINER_H

#include "compiler/support/buffer.h"

enum {
    DIGEST_SIZE = 16,
    /* The minor numbers of shader model 6 and of validator 1. */
    NEWEST_MODEL = 9,
    NEWEST_VALIDATOR = 9,
};

struct container_part {
    char tag[5];
    struct buffer content; /* a multiple of four bytes, unless it is the last */
};

/* Appends the container, with the digest that the runtime demands. */
void container_write(struct buffer *out, const struct container_part *parts, uint32_t count);

/* What -Fre writes: a STAT part and a library's RDAT, or NULL, with no container around them. */
void write_reflection_parts(struct buffer *out, const struct buffer *statistics,
                            const struct buffer *runtime_data);

/* A container that was read. Its parts point into the file's bytes, and may not be changed. */
struct container {
    struct container_part *parts;
    uint32_t count;
};

/* Returns what is damaged, or NULL. It does not look at the digest. */
const char *container_read(struct arena *arena, const uint8_t *bytes, size_t size,
                           struct container *container);

/* The content of the first such part, or NULL. */
const struct buffer *container_find(const struct container *container, const char *tag);

/* These two are for a container that container_read() accepts. */
bool container_is_signed(const uint8_t *bytes, size_t size);
void container_sign(uint8_t *bytes, size_t size);

/* The size that a container's header states, if the bytes hold that many, and otherwise `size`. */
size_t container_extent(const uint8_t *bytes, size_t size);

static inline uint32_t load_u32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Plain MD5, as in a HASH part. */
void container_hash(const void *bytes, size_t size, uint8_t digest[DIGEST_SIZE]);

#endif
