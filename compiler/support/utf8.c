/* utf8.c: decoding and encoding. */
#include "compiler/support/utf8.h"

static unsigned encoded_length(uint32_t code)
{
    return 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

static bool is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code < 0xe000;
}

uint32_t utf8_decode(const char **text, const char *end)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    unsigned length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || (size_t)(end - (const char *)bytes) < length)
        return UTF8_REPLACEMENT;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return UTF8_REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    if (encoded_length(code) != length || is_surrogate(code) || code > 0x10ffff)
        return UTF8_REPLACEMENT;
    *text += length - 1;
    return code;
}

void utf8_put(struct buffer *out, uint32_t code)
{
    unsigned length = encoded_length(code);
    uint8_t *bytes = buffer_extend(out, length);
    for (unsigned i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = 0x80 | (code & 0x3f);
    bytes[0] = (uint8_t)(length == 1 ? code : 0xff00U >> length | code);
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian)
{
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

void utf8_put_utf16(struct buffer *out, const uint8_t *bytes, size_t size, bool big_endian)
{
    for (size_t i = 0; i + 2 <= size; i += 2) {
        uint32_t code = unit_at(bytes + i, big_endian);
        uint32_t next = i + 4 <= size ? unit_at(bytes + i + 2, big_endian) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            i += 2;
        }
        utf8_put(out, is_surrogate(code) ? UTF8_REPLACEMENT : code);
    }
}
