/* prepare.h: from a file as it was saved to the text that the lexer reads, and what both take for
 * a line splice. */
#ifndef HLSL_PREPROCESS_PREPARE_H
#define HLSL_PREPROCESS_PREPARE_H

#include "compiler/support/arena.h"

/* Makes a file's content fit for the lexer: UTF-8 without a byte-order mark, no lone CR, and no
 * line splice inside a token other than a string. Copies it only if it must change. */
const char *prepare_text(struct arena *arena, const char *bytes, size_t *size);

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\v' || byte == '\f';
}

/* The length of the backslash and line end at `text`, or 0. Blanks may stand between them. */
static inline size_t splice_length(const char *text)
{
    if (text[0] != '\\')
        return 0;
    size_t length = 1;
    while (is_blank(text[length]))
        length++;
    return text[length] == '\n' ? length + 1 : 0;
}

/* In Shift-JIS, a character's second byte may be the one that ASCII uses for a backslash. */
COLD bool ends_shift_jis_character(const char *start, const char *backslash);

#endif
