/* bitstream.c: bits fill 32-bit words from the low end. */
#include "targets/dxil/bitstream.h"

/* What starts each entry of a block. */
enum {
    ENTRY_END_BLOCK = 0,
    ENTRY_BEGIN_BLOCK = 1,
    ENTRY_RECORD = 3,
    ENTRY_WIDTH = 2,
};

static inline void put_bits(struct bitstream *stream, uint32_t bits, uint32_t width)
{
    stream->pending |= (uint64_t)bits << stream->pending_count;
    stream->pending_count += width;
    if (stream->pending_count >= 32) {
        buffer_put_u32(stream->out, (uint32_t)stream->pending);
        stream->pending >>= 32;
        stream->pending_count -= 32;
    }
}

/* The top bit of each chunk says that another follows. */
static inline void put_chunks(struct bitstream *stream, uint64_t value, uint32_t width)
{
    uint32_t more = 1U << (width - 1);
    for (; value >= more; value >>= width - 1)
        put_bits(stream, (uint32_t)(value & (more - 1)) | more, width);
    put_bits(stream, (uint32_t)value, width);
}

static void finish_word(struct bitstream *stream)
{
    if (stream->pending_count > 0)
        put_bits(stream, 0, 32 - stream->pending_count);
}

size_t bitstream_begin_block(struct bitstream *stream, uint32_t id)
{
    put_bits(stream, ENTRY_BEGIN_BLOCK, ENTRY_WIDTH);
    put_chunks(stream, id, 8);
    put_chunks(stream, ENTRY_WIDTH, 4);
    finish_word(stream);
    buffer_put_u32(stream->out, 0);
    return stream->out->size;
}

void bitstream_end_block(struct bitstream *stream, size_t start)
{
    put_bits(stream, ENTRY_END_BLOCK, ENTRY_WIDTH);
    finish_word(stream);
    buffer_patch_u32(stream->out, start - 4, (uint32_t)((stream->out->size - start) / 4));
}

void bitstream_signed_field(struct bitstream *stream, int64_t value)
{
    bitstream_field(stream, value >= 0 ? (uint64_t)value << 1 : (0 - (uint64_t)value) << 1 | 1);
}

void bitstream_text(struct bitstream *stream, const char *text)
{
    for (; *text != '\0'; text++)
        bitstream_field(stream, (uint8_t)*text);
}

void bitstream_record(struct bitstream *stream, uint32_t code)
{
    put_bits(stream, ENTRY_RECORD, ENTRY_WIDTH);
    put_chunks(stream, code, 6);
    put_chunks(stream, stream->fields.count, 6);
    for (uint32_t i = 0; i < stream->fields.count; i++)
        put_chunks(stream, stream->fields.items[i], 6);
    stream->fields.count = 0;
}
