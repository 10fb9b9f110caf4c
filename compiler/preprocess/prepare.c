/* prepare.c: encodings, line ends and splices inside tokens, dealt with before lexing begins. */
#include "compiler/preprocess/prepare.h"

#include "compiler/preprocess/scan.h"
#include "compiler/support/files.h"
#include "compiler/support/utf8.h"

bool ends_shift_jis_character(const char *start, const char *backslash)
{
    if (backslash == start || (uint8_t)backslash[-1] < 0x80)
        return false;
    const char *line = backslash;
    while (line > start && line[-1] != '\n')
        line--;
    bool is_utf8 = true;
    for (const char *next = line; next < backslash && is_utf8;)
        is_utf8 = utf8_decode(&next, backslash) != UTF8_REPLACEMENT;
    while (line < backslash) {
        uint8_t byte = (uint8_t)*line;
        line += 1 + ((byte >= 0x81 && byte <= 0x9f) || (byte >= 0xe0 && byte <= 0xfc));
    }
    return !is_utf8 && line > backslash;
}

static bool can_join(char byte)
{
    return !is_blank(byte) && strchr("\n,;){}[]", byte) == NULL;
}

/* Whether the text after the splice at `offset` may belong to the token before it. */
static bool splits_token(const char *text, size_t offset)
{
    size_t after = offset;
    while (splice_length(text + after) > 0)
        after += splice_length(text + after);
    return after > offset && offset > 0 && can_join(text[offset - 1]) && can_join(text[after]) &&
           !ends_shift_jis_character(text, text + offset);
}

/* Moves the splices at `text` past the bytes that follow them, which keeps all other places as
 * they were. Returns the byte after them. */
static char *move_splices(char *text)
{
    char *next = text;
    size_t lines = 0;
    while (splice_length(next) > 0 || (can_join(*next) && *next != '\\')) {
        size_t splice = splice_length(next);
        if (splice == 0)
            *text++ = *next;
        lines += splice > 0;
        next += MAX(splice, 1);
    }
    for (; lines > 0; lines--) {
        *text++ = '\\';
        while (lines == 1 && text < next - 1)
            *text++ = ' ';
        *text++ = '\n';
    }
    return next;
}

static bool needs_repair(const char *text, size_t size)
{
    for (size_t window = 0; window < size; window += WINDOW_SIZE) {
        uint64_t found = scan_window(text + window, scan_odd_line_ends);
        for (; found != 0; found &= found - 1) {
            size_t offset = window + first_found(found);
            if (text[offset] == '\r' || splits_token(text, offset))
                return true;
        }
    }
    return false;
}

static void repair(char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\r' && text[i + 1] != '\n')
            text[i] = '\n';
    }
    for (size_t i = 0; i < size; i++) {
        if (splits_token(text, i))
            i = (size_t)(move_splices(text + i) - text) - 1;
    }
}

const char *prepare_text(struct arena *arena, const char *bytes, size_t *size)
{
    struct buffer copy = {.arena = arena};
    if (!utf8_put_if_utf16(&copy, &bytes, size)) {
        if (!needs_repair(bytes, *size))
            return bytes;
        buffer_append(&copy, bytes, *size);
    }
    *size = copy.size;
    memset(buffer_extend(&copy, FILE_PADDING), 0, FILE_PADDING);
    repair((char *)copy.bytes, *size);
    return (const char *)copy.bytes;
}
