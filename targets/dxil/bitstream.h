/* bitstream.h: writes LLVM's nested blocks of records. Only texts are abbreviated. */
#ifndef HLSL_DXIL_BITSTREAM_H
#define HLSL_DXIL_BITSTREAM_H

#include "compiler/support/buffer.h"
#include "compiler/support/vec.h"

/* Start one with `{.out = out}`, whose size is a multiple of four. */
struct bitstream {
    struct buffer *out;
    uint64_t pending; /* fewer than 8 bits */
    uint32_t pending_count;
    bool takes_texts;     /* the open block does */
    VEC(uint64_t) fields; /* of the record in the making */
};

/* Returns what bitstream_end_block() needs. */
size_t bitstream_begin_block(struct bitstream *stream, uint32_t id);
void bitstream_end_block(struct bitstream *stream, size_t start);

/* A block with no others in it, whose records of `text_code` take eight bits for each byte. */
size_t bitstream_begin_text_block(struct bitstream *stream, uint32_t id, uint32_t text_code);
void bitstream_text_record(struct bitstream *stream, const char *text);

static inline void bitstream_field(struct bitstream *stream, uint64_t value)
{
    VEC_PUSH(stream->out->arena, &stream->fields, value);
}

/* Adds so many fields for the caller to set. */
static inline uint64_t *bitstream_fields(struct bitstream *stream, size_t count)
{
    VEC_RESERVE(stream->out->arena, &stream->fields, stream->fields.count + count + 1);
    stream->fields.count += (uint32_t)count;
    return stream->fields.items + stream->fields.count - count;
}

void bitstream_signed_field(struct bitstream *stream, int64_t value);

/* A field for each byte. */
void bitstream_text(struct bitstream *stream, const char *text);

/* Writes the fields given since the last record. */
void bitstream_record(struct bitstream *stream, uint32_t code);

#endif
