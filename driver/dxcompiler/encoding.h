/* encoding.h: between the caller's text and UTF-8. What is ill-formed becomes U+FFFD. */
#ifndef HLSL_DRIVER_DXCOMPILER_ENCODING_H
#define HLSL_DRIVER_DXCOMPILER_ENCODING_H

#include "compiler/support/buffer.h"

enum code_page {
    CODE_PAGE_UNKNOWN = 0, /* a byte order mark decides; without one it is UTF-8 */
    CODE_PAGE_UTF16 = 1200,
    CODE_PAGE_UTF16_BIG = 1201,
    CODE_PAGE_UTF32 = 12000,
    CODE_PAGE_UTF32_BIG = 12001,
    CODE_PAGE_UTF8 = 65001,
    CODE_PAGE_WIDE = sizeof(wchar_t) == 2 ? CODE_PAGE_UTF16 : CODE_PAGE_UTF32,
};

/* DxcBuffer */
struct dxc_buffer {
    const void *bytes;
    size_t size;
    uint32_t code_page;
};

struct dxc_buffer without_order_mark(struct dxc_buffer text);

/* Leaves it in UTF-8, without a mark or final NULs, and perhaps where it was. False if it ends
 * within a unit, or is of another code page than those above and not ASCII. */
bool convert_to_utf8(struct arena *arena, struct dxc_buffer *text);

/* Likewise, but text of no code page above is read as a file would be. Its bytes beyond ASCII stay
 * as they are, since they can only be in comments and strings. */
bool convert_source(struct arena *arena, struct dxc_buffer *text);

/* NULL for NULL. */
const char *narrow(struct arena *arena, const wchar_t *text);

/* UTF-8 as wchar_t, with a final NUL that the size counts. */
struct dxc_buffer widen(struct arena *arena, const char *text, size_t size);

#endif
