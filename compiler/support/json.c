/* json.c: escaping for JSON. */
#include "compiler/support/json.h"

#include "compiler/support/utf8.h"

void json_put_string(struct buffer *out, const char *text)
{
    static const char escaped[] = "\"\\\n\r\t";
    static const char escape_letters[] = "\"\\nrt";
    buffer_put_u8(out, '"');
    for (const char *end = text + strlen(text); text != end;) {
        const char *escape = strchr(escaped, *text);
        uint32_t code = utf8_decode(&text, end);
        if (escape != NULL)
            buffer_printf(out, "\\%c", escape_letters[escape - escaped]);
        else if (code < ' ' || code == UTF8_REPLACEMENT)
            buffer_printf(out, "\\u%04x", code);
        else
            utf8_put(out, code);
    }
    buffer_put_u8(out, '"');
}
