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

#endif
