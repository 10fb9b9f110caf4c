/* record.h: how logs and shards are stored. A record is a mark, a size, the digest of its fields,
 * and the fields. Numbers are little-endian; bytes have their size before them and a NUL after. */
#ifndef HLSL_DRIVER_BUILD_RECORD_H
#define HLSL_DRIVER_BUILD_RECORD_H

#include "compiler/support/buffer.h"
#include "driver/digest.h"

void field_put_digest(struct buffer *fields, struct digest digest);
void field_put_bytes(struct buffer *fields, const void *bytes, size_t size);
void record_put(struct buffer *out, const struct buffer *fields);

/* Once a field is not there, it is broken, and all that is taken is empty. */
struct cursor {
    const char *next, *end;
    bool is_broken;
};

/* The next whole record, passing over any damage. False at the end. */
bool record_take(struct cursor *file, struct cursor *fields);

uint32_t field_take_number(struct cursor *fields);
struct digest field_take_digest(struct cursor *fields);
const char *field_take_bytes(struct cursor *fields, size_t *size);

#endif
