/* utf8.h: the encoding of all text inside the compiler. */
#ifndef HLSL_SUPPORT_UTF8_H
#define HLSL_SUPPORT_UTF8_H

#include "compiler/support/buffer.h"

enum {
    UTF8_REPLACEMENT = 0xfffd
};

/* Reads one character and advances. A byte that begins none reads as UTF8_REPLACEMENT. */
uint32_t utf8_decode(const char **text, const char *end);

void utf8_put(struct buffer *out, uint32_t code);

/* Appends UTF-16 text, given as bytes, as UTF-8. */
void utf8_put_utf16(struct buffer *out, const uint8_t *bytes, size_t size, bool big_endian);

/* Passes over the byte-order mark of a file's content. If that is UTF-16, with a mark or without,
 * appends it as UTF-8 and returns true. */
bool utf8_put_if_utf16(struct buffer *out, const char **bytes, size_t *size);

/* A character that word processors put in the place of a plain one. */
struct look_alike {
    const char *name; /* such as "a smart quote"; NULL for any other character */
    uint32_t code;
};

/* Reads one character and advances. It also knows those bytes of Windows-1252. */
struct look_alike utf8_look_alike(const char **text, const char *end);

#endif
