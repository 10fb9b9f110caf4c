/* bitstream.c: bits fill bytes from the low end. */
#include "targets/dxil/bitstream.h"

#include "targets/dxil/container.h"

/* What starts each entry of a block. */
enum {
    ENTRY_END_BLOCK = 0,
    ENTRY_BEGIN_BLOCK = 1,
    ENTRY_ABBREVIATION = 2,
    ENTRY_RECORD = 3,
    ENTRY_TEXT = 4,
    ENTRY_WIDTH = 2,     /* one more where there are texts */
    MAX_FIELD_SIZE = 10, /* in bytes */
};

/* What starts each operand of an abbreviation. */
enum {
    OPERAND_LITERAL = 1, /* in one bit; the others take four */
    OPERAND_FIXED = 1 << 1,
    OPERAND_ARRAY = 3 << 1,
};

/* The state of a stream while it writes something for which there is room. */
struct cursor {
    uint8_t *next;
    uint64_t pending;
    uint32_t pending_count;
};

/* Up to 56 bits may be added between two flushes. */
static inline void add_bits(struct cursor *cursor, uint64_t bits, uint32_t width)
{
    cursor->pending |= bits << cursor->pending_count;
    cursor->pending_count += width;
}

/* Stores eight bytes whatever is pending, since a branch here could not be predicted. */
static inline void flush(struct cursor *cursor)
{
    uint64_t bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(cursor->pending)
                                                            : cursor->pending;
    memcpy(cursor->next, &bytes, sizeof bytes);
    cursor->next += cursor->pending_count / 8;
    cursor->pending >>= cursor->pending_count & ~7U;
    cursor->pending_count %= 8;
}

static inline void put_bits(struct cursor *cursor, uint32_t bits, uint32_t width)
{
    add_bits(cursor, bits, width);
    flush(cursor);
}

/* In chunks of six bits, whose top bit says that another follows. Adds 12 bits at most. */
static ALWAYS_INLINE void add_field(struct cursor *cursor, uint64_t value)
{
    for (; UNLIKELY(value >= 1 << 10); value >>= 10)
        put_bits(cursor, (uint32_t)((value & 0x3ff) + (value & 0x3e0)) | 0x820, 12);
    uint64_t high = value & 0x3e0;
    add_bits(cursor, value + high + (high != 0 ? 0x20 : 0), high != 0 ? 12 : 6);
}

static inline struct cursor open_cursor(struct bitstream *stream, size_t field_count)
{
    return (struct cursor){buffer_extend(stream->out, (field_count + 2) * MAX_FIELD_SIZE),
                           stream->pending, stream->pending_count};
}

static inline void close_cursor(struct bitstream *stream, const struct cursor *cursor)
{
    stream->out->size = (size_t)(cursor->next - stream->out->bytes);
    stream->pending = cursor->pending;
    stream->pending_count = cursor->pending_count;
}

static inline uint32_t entry_width(const struct bitstream *stream)
{
    return ENTRY_WIDTH + stream->takes_texts;
}

/* Fills the rest of the word with zeros. */
static void put_and_align(struct bitstream *stream, uint32_t bits, uint32_t width)
{
    struct cursor cursor = open_cursor(stream, 1);
    put_bits(&cursor, bits, width);
    size_t position = 8 * (size_t)(cursor.next - stream->out->bytes) + cursor.pending_count;
    put_bits(&cursor, 0, (uint32_t)((0 - position) % 32));
    close_cursor(stream, &cursor);
}

size_t bitstream_begin_block(struct bitstream *stream, uint32_t id)
{
    /* The id takes one chunk of eight bits, and the width of the block's entries one of four. */
    put_and_align(stream, ENTRY_BEGIN_BLOCK | (id | entry_width(stream) << 8) << ENTRY_WIDTH,
                  ENTRY_WIDTH + 12);
    buffer_put_u32(stream->out, 0);
    return stream->out->size;
}

void bitstream_end_block(struct bitstream *stream, size_t start)
{
    put_and_align(stream, ENTRY_END_BLOCK, entry_width(stream));
    stream->takes_texts = false;
    buffer_patch_u32(stream->out, start - 4, (uint32_t)((stream->out->size - start) / 4));
}

size_t bitstream_begin_text_block(struct bitstream *stream, uint32_t id, uint32_t text_code)
{
    stream->takes_texts = true;
    size_t start = bitstream_begin_block(stream, id);
    struct cursor cursor = open_cursor(stream, 1);
    put_bits(&cursor, ENTRY_ABBREVIATION, entry_width(stream));
    put_bits(&cursor, 3 /* operands */, 5);
    put_bits(&cursor, OPERAND_LITERAL, 1);
    put_bits(&cursor, text_code, 8);
    put_bits(&cursor, OPERAND_ARRAY, 4);
    put_bits(&cursor, OPERAND_FIXED, 4);
    put_bits(&cursor, 8, 5);
    close_cursor(stream, &cursor);
    return start;
}

void bitstream_text_record(struct bitstream *stream, const char *text)
{
    const uint8_t *next = (const uint8_t *)text, *end = next + strlen(text);
    struct cursor cursor = open_cursor(stream, 2 + (size_t)(end - next) / MAX_FIELD_SIZE);
    put_bits(&cursor, ENTRY_TEXT, entry_width(stream));
    add_field(&cursor, (uint64_t)(end - next));
    flush(&cursor);
    for (; end - next >= 4; next += 4)
        put_bits(&cursor, load_u32(next), 32);
    for (; next < end; next++)
        put_bits(&cursor, *next, 8);
    close_cursor(stream, &cursor);
}

void bitstream_signed_field(struct bitstream *stream, int64_t value)
{
    bitstream_field(stream, value >= 0 ? (uint64_t)value << 1 : (0 - (uint64_t)value) << 1 | 1);
}

void bitstream_text(struct bitstream *stream, const char *text)
{
    size_t length = strlen(text);
    uint64_t *fields = bitstream_fields(stream, length);
    for (size_t i = 0; i < length; i++)
        fields[i] = (uint8_t)text[i];
}

void bitstream_record(struct bitstream *stream, uint32_t code)
{
    const uint64_t *fields = stream->fields.items;
    uint32_t count = stream->fields.count;
    struct cursor cursor = open_cursor(stream, (size_t)count + 2);
    add_bits(&cursor, ENTRY_RECORD, entry_width(stream));
    add_field(&cursor, code);
    add_field(&cursor, count);
    if (count % 2 != 0)
        add_field(&cursor, fields[0]);
    flush(&cursor);
    for (size_t i = count % 2; i < count; i += 2) {
        add_field(&cursor, fields[i]);
        add_field(&cursor, fields[i + 1]);
        flush(&cursor);
    }
    close_cursor(stream, &cursor);
    stream->fields.count = 0;
}
