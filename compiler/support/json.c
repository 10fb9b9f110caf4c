/* json.c: escaping for JSON. */
#include "compiler/support/json.h"

/* The length of the valid UTF-8 sequence that starts here, or zero. */
static size_t sequence_length(const uint8_t *bytes)
{
    static const uint32_t smallest_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    size_t length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest_code[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

void json_put_string(struct buffer *out, const char *text)
{
    static const char escaped[] = "\"\\\n\r\t";
    static const char escape_letters[] = "\"\\nrt";
    buffer_put_u8(out, '"');
    for (const uint8_t *next = (const uint8_t *)text; *next != '\0';) {
        size_t length = sequence_length(next);
        const char *escape = strchr(escaped, *next);
        if (escape != NULL)
            buffer_printf(out, "\\%c", escape_letters[escape - escaped]);
        else if (length == 0 || *next < ' ')
            buffer_printf(out, "\\u%04x", length == 0 ? 0xfffdU : *next);
        else
            buffer_append(out, next, length);
        next += MAX(length, 1);
    }
    buffer_put_u8(out, '"');
}
