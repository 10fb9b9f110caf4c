/* json.h: text as a JSON string. */
#ifndef HLSL_SUPPORT_JSON_H
#define HLSL_SUPPORT_JSON_H

#include "compiler/support/buffer.h"

/* Appends `text` in quotes. A byte that is not part of valid UTF-8 becomes U+FFFD. */
void json_put_string(struct buffer *out, const char *text);

#endif
