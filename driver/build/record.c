/* record.c: fields in and out. */
#include "driver/build/record.h"

#define RECORD_MARK 0x31434552U /* "REC1" */

void field_put_digest(struct buffer *fields, struct digest digest)
{
    for (unsigned i = 0; i < 4; i++)
        buffer_put_u32(fields, (uint32_t)((i < 2 ? digest.low : digest.high) >> i % 2 * 32));
}

void field_put_bytes(struct buffer *fields, const void *bytes, size_t size)
{
    buffer_put_u32(fields, (uint32_t)size);
    buffer_append(fields, bytes, size);
    buffer_put_u8(fields, 0);
}

void record_put(struct buffer *out, const struct buffer *fields)
{
    buffer_put_u32(out, RECORD_MARK);
    field_put_digest(out, digest_of(fields->bytes, fields->size));
    field_put_bytes(out, fields->bytes, fields->size);
}

uint32_t field_take_number(struct cursor *fields)
{
    fields->is_broken |= fields->end - fields->next < 4;
    uint32_t number = 0;
    for (unsigned i = 0; i < 4 && !fields->is_broken; i++)
        number |= (uint32_t)(uint8_t)*fields->next++ << 8 * i;
    return number;
}

struct digest field_take_digest(struct cursor *fields)
{
    uint64_t words[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = field_take_number(fields);
    return (struct digest){words[0] | words[1] << 32, words[2] | words[3] << 32};
}

const char *field_take_bytes(struct cursor *fields, size_t *size)
{
    *size = field_take_number(fields);
    const char *bytes = fields->next;
    if (fields->is_broken || *size >= (size_t)(fields->end - bytes) || bytes[*size] != '\0') {
        fields->is_broken = true;
        *size = 0;
        return "";
    }
    fields->next += *size + 1;
    return bytes;
}

bool record_take(struct cursor *file, struct cursor *fields)
{
    for (; file->next < file->end; file->next++) {
        struct cursor record = *file;
        if (field_take_number(&record) != RECORD_MARK)
            continue;
        struct digest digest = field_take_digest(&record);
        size_t size;
        const char *bytes = field_take_bytes(&record, &size);
        if (!record.is_broken && digest_equal(digest, digest_of(bytes, size))) {
            *fields = (struct cursor){bytes, bytes + size, false};
            *file = record;
            return true;
        }
    }
    return false;
}
