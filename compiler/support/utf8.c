/* utf8.c: decoding and encoding. */
#include "compiler/support/utf8.h"

enum {
    NO_BREAK_SPACE = 0xa0,
    BYTE_ORDER_MARK = 0xfeff,
};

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

bool utf8_put_if_utf16(struct buffer *out, const char **bytes, size_t *size)
{
    if (*size >= 3 && memcmp(*bytes, "\xef\xbb\xbf", 3) == 0) {
        *bytes += 3;
        *size -= 3;
    }
    const uint8_t *units = (const uint8_t *)*bytes;
    for (int big_endian = 0; big_endian <= 1 && *size >= 2; big_endian++) {
        uint32_t first = unit_at(units, big_endian);
        uint32_t second = *size >= 4 ? unit_at(units + 2, big_endian) : 0;
        size_t mark = first == BYTE_ORDER_MARK ? 2 : 0;
        if (mark > 0 || (first > 0 && first < 0x80 && second > 0 && second < 0x80)) {
            utf8_put_utf16(out, units + mark, *size - mark, big_endian);
            return true;
        }
    }
    return false;
}

struct look_alike utf8_look_alike(const char **text, const char *end)
{
    /* From 0x91 on. */
    static const uint16_t windows_1252[] = {0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014};
    uint8_t byte = (uint8_t) * *text;
    uint32_t code = utf8_decode(text, end);
    if (code == UTF8_REPLACEMENT && byte == NO_BREAK_SPACE)
        code = byte;
    else if (code == UTF8_REPLACEMENT && byte - 0x91U < COUNT_OF(windows_1252))
        code = windows_1252[byte - 0x91];
    const char *name = NULL;
    if (code >= 0x2018 && code <= 0x201f)
        name = "a smart quote";
    else if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        name = "a typographic dash";
    else if (code == NO_BREAK_SPACE || code == 0x202f)
        name = "a no-break space";
    return (struct look_alike){name, code};
}
