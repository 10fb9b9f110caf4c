/* c_header.c: the disassembly under `#if 0`, then the bytes. */
#include "driver/commands/c_header.h"

#include "driver/text.h"

enum {
    BYTES_PER_LINE = 12
};

static bool is_identifier(const char *text)
{
    for (const char *next = text; *next != '\0'; next++)
        if (!is_ascii_letter(*next) && !is_ascii_digit(*next) && *next != '_')
            return false;
    return !is_ascii_digit(text[0]);
}

/* Even skipped text is split into tokens and searched for directives, and a disassembly may quote
 * whole source files. */
static bool is_safe_to_skip(const char *line)
{
    line += strspn(line, " \t\f\v");
    if (*line == '#' || text_starts_with(line, "%:") || strstr(line, "?\?") != NULL)
        return false;
    bool in_string = false;
    for (const char *next = line; *next != '\0'; next++) {
        if (*next == '"')
            in_string = !in_string;
        else if (in_string)
            next += *next == '\\' && next[1] != '\0';
        else if (*next == '\'' || *next == '\\' || text_starts_with(next, "/*") ||
                 text_starts_with(next, "R\""))
            return false;
    }
    return !in_string;
}

/* A line that is not safe becomes a comment, whose closing slashes keep it from being continued. */
static void put_skipped_text(struct buffer *out, const struct buffer *text)
{
    buffer_puts(out, "#if 0\n");
    char *line = arena_text(out->arena, (const char *)text->bytes, text->size);
    while (*line != '\0') {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        bool is_safe = is_safe_to_skip(line);
        buffer_puts(out, is_safe ? "" : "// ");
        buffer_puts(out, line);
        buffer_puts(out, is_safe ? "\n" : " //\n");
        line = next;
    }
    buffer_puts(out, "\n#endif\n\n");
}

bool put_c_header(struct buffer *out, const char *name, const struct buffer *object,
                  const struct buffer *disassembly)
{
    static const char digits[] = "0123456789abcdef";
    if (!is_identifier(name))
        return false;
    if (disassembly->size > 0)
        put_skipped_text(out, disassembly);
    buffer_printf(out, "const unsigned char %s[] = {", name);
    for (size_t i = 0; i < object->size; i++) {
        uint8_t byte = object->bytes[i];
        char item[] = {' ', '0', 'x', digits[byte >> 4], digits[byte & 15], ','};
        buffer_puts(out, i % BYTES_PER_LINE == 0 ? "\n " : "");
        buffer_append(out, item, sizeof item - (i + 1 == object->size));
    }
    buffer_puts(out, "\n};\n");
    return true;
}
