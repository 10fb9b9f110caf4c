/* diag_render.c: diagnostics as text, for people and for their tools. */
#include "compiler/support/diag.h"

#include "compiler/support/json.h"
#include "compiler/support/path.h"
#include "compiler/support/utf8.h"

enum {
    MAX_EXCERPT = 200 /* bytes of a long line that are shown */
};

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"

static const struct {
    char name[8], color[8];
} severities[] = {
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
};

static bool is_control(uint32_t code)
{
    return (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0);
}

/* A shader's text must not be able to steer the terminal that shows it. */
static void put_printable(struct buffer *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t code = utf8_decode(&text, end);
        utf8_put(out, is_control(code) ? UTF8_REPLACEMENT : code);
    }
}

static void put_color(struct buffer *out, bool color, const char *escape)
{
    if (color)
        buffer_puts(out, escape);
}

static void put_excerpt(struct buffer *out, const struct source_position *position, bool color)
{
    uint32_t caret = MIN(position->column - 1, position->line_length);
    uint32_t first = caret > MAX_EXCERPT * 3 / 4 ? caret - MAX_EXCERPT / 2 : 0;
    put_printable(out, position->line_text + first,
                  MIN(position->line_length - first, (uint32_t)MAX_EXCERPT));
    buffer_puts(out, "\n");
    const char *text = position->line_text + first, *end = position->line_text + caret;
    while (text < end)
        buffer_puts(out, utf8_decode(&text, end) == '\t' ? "\t" : " ");
    put_color(out, color, GREEN);
    buffer_puts(out, "^");
    put_color(out, color, PLAIN);
    buffer_puts(out, "\n");
}

static void put_text(struct buffer *out, const struct diagnostic *diagnostic, const char *program,
                     enum diag_format format, bool color)
{
    const struct source_position *position = &diagnostic->position;
    const char *origin = position->path != NULL ? position->path : program;
    put_color(out, color, BOLD);
    put_printable(out, origin, strlen(origin));
    if (position->path != NULL && position->line != 0)
        buffer_printf(out, format == DIAG_FORMAT_MSVC ? "(%u,%u)" : ":%u:%u", position->line,
                      position->column);
    buffer_puts(out, ": ");
    put_color(out, color, severities[diagnostic->severity].color);
    buffer_printf(out, "%s: ", severities[diagnostic->severity].name);
    put_color(out, color, diagnostic->severity == SEVERITY_NOTE ? PLAIN : PLAIN BOLD);
    put_printable(out, diagnostic->message, strlen(diagnostic->message));
    if (diagnostic->warning_name != NULL)
        buffer_printf(out, " [-W%s]", diagnostic->warning_name);
    put_color(out, color, PLAIN);
    buffer_puts(out, "\n");
    if (position->path != NULL && position->line_text != NULL)
        put_excerpt(out, position, color);
}

static void put_uri(struct buffer *out, const char *path)
{
    buffer_puts(out, path_is_absolute(path) ? "\"file://" : "\"");
    if (path_has_drive(path)) {
        buffer_printf(out, "/%c:", path[0]);
        path += 2;
    }
    for (; *path != '\0'; path++) {
        uint8_t byte = path_is_separator(*path) ? '/' : (uint8_t)*path;
        if (is_ascii_letter((char)byte) || strchr("0123456789/._-~", byte) != NULL)
            buffer_put_u8(out, byte);
        else
            buffer_printf(out, "%%%02X", byte);
    }
    buffer_puts(out, "\"");
}

static void put_sarif_place(struct buffer *out, const struct source_position *position)
{
    buffer_puts(out, "\"physicalLocation\": {\"artifactLocation\": {\"uri\": ");
    put_uri(out, position->path);
    buffer_printf(out, "}, \"region\": {\"startLine\": %u, \"startColumn\": %u}}",
                  MAX(position->line, 1U), MAX(position->column, 1U));
}

static void put_sarif_message(struct buffer *out, const char *message)
{
    buffer_puts(out, "\"message\": {\"text\": ");
    json_put_string(out, message);
    buffer_puts(out, "}");
}

/* Writes one diagnostic with the notes that follow it, and returns the next. */
static const struct diagnostic *put_sarif_result(struct buffer *out, const struct diagnostic *item,
                                                 const struct diagnostic *end)
{
    buffer_printf(out, "\n    {\"level\": \"%s\", ", severities[item->severity].name);
    if (item->warning_name != NULL) {
        buffer_puts(out, "\"ruleId\": ");
        json_put_string(out, item->warning_name);
        buffer_puts(out, ", ");
    }
    put_sarif_message(out, item->message);
    if (item->position.path != NULL) {
        buffer_puts(out, ", \"locations\": [{");
        put_sarif_place(out, &item->position);
        buffer_puts(out, "}]");
    }
    buffer_puts(out, ", \"relatedLocations\": [");
    item++;
    for (unsigned id = 0; item < end && item->severity == SEVERITY_NOTE; item++, id++) {
        buffer_printf(out, "%s{\"id\": %u, ", id > 0 ? ", " : "", id);
        put_sarif_message(out, item->message);
        if (item->position.path != NULL) {
            buffer_puts(out, ", ");
            put_sarif_place(out, &item->position);
        }
        buffer_puts(out, "}");
    }
    buffer_puts(out, "]}");
    return item;
}

static void put_sarif(struct buffer *out, const diagnostic_list *list, const char *program)
{
    buffer_puts(out, "{\"version\": \"2.1.0\", \"runs\": [{\n  \"tool\": {\"driver\": {\"name\": ");
    json_put_string(out, program);
    buffer_puts(out, "}},\n  \"results\": [");
    for (uint32_t i = 0; i < list->count;) {
        if (i > 0)
            buffer_puts(out, ",");
        const struct diagnostic *end = list->items + list->count;
        i = (uint32_t)(put_sarif_result(out, &list->items[i], end) - list->items);
    }
    buffer_puts(out, "\n  ]\n}]}\n");
}

void diag_render(struct buffer *out, const diagnostic_list *list, const char *program,
                 enum diag_format format, bool color)
{
    if (format == DIAG_FORMAT_SARIF) {
        put_sarif(out, list, program);
        return;
    }
    VEC_FOR_EACH (diagnostic, list)
        put_text(out, diagnostic, program, format, color);
}
