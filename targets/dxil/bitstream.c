/* bitstream.c: bits fill 32-bit words from the low end. */
#include "targets/dxil/bitstream.h"

#include "targets/dxil/container.h"

/* What starts each entry of a block. */
enum {
    ENTRY_END_BLOCK = 0,
    ENTRY_BEGIN_BLOCK = 1,
    ENTRY_ABBREVIATION = 2,
    ENTRY_RECORD = 3,
    ENTRY_TEXT = 4,
    ENTRY_WIDTH = 2, /* one more where there are texts */
};

/* What starts each operand of an abbreviation. */
enum {
    OPERAND_LITERAL = 1, /* in one bit; the others take four */
    OPERAND_FIXED = 1 << 1,
    OPERAND_ARRAY = 3 << 1,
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
    put_chunks(stream, ENTRY_WIDTH + stream->takes_texts, 4);
    finish_word(stream);
    buffer_put_u32(stream->out, 0);
    return stream->out->size;
}

void bitstream_end_block(struct bitstream *stream, size_t start)
{
    put_bits(stream, ENTRY_END_BLOCK, ENTRY_WIDTH + stream->takes_texts);
    stream->takes_texts = false;
    finish_word(stream);
    buffer_patch_u32(stream->out, start - 4, (uint32_t)((stream->out->size - start) / 4));
}

size_t bitstream_begin_text_block(struct bitstream *stream, uint32_t id, uint32_t text_code)
{
    stream->takes_texts = true;
    size_t start = bitstream_begin_block(stream, id);
    put_bits(stream, ENTRY_ABBREVIATION, ENTRY_WIDTH + 1);
    put_chunks(stream, 3 /* operands */, 5);
    put_bits(stream, OPERAND_LITERAL, 1);
    put_chunks(stream, text_code, 8);
    put_bits(stream, OPERAND_ARRAY, 4);
    put_bits(stream, OPERAND_FIXED, 4);
    put_chunks(stream, 8, 5);
    return start;
}

void bitstream_text_record(struct bitstream *stream, const char *text)
{
    const uint8_t *next = (const uint8_t *)text, *end = next + strlen(text);
    put_bits(stream, ENTRY_TEXT, ENTRY_WIDTH + 1);
    put_chunks(stream, (uint64_t)(end - next), 6);
    for (; end - next >= 4; next += 4)
        put_bits(stream, load_u32(next), 32);
    for (; next < end; next++)
        put_bits(stream, *next, 8);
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
    put_bits(stream, ENTRY_RECORD, ENTRY_WIDTH + stream->takes_texts);
    put_chunks(stream, code, 6);
    put_chunks(stream, stream->fields.count, 6);
    for (uint32_t i = 0; i < stream->fields.count; i++)
        put_chunks(stream, stream->fields.items[i], 6);
    stream->fields.count = 0;
}
