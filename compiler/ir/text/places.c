/* places.c: printing and reading the sources, the scopes and places in them. */
#include "compiler/ir/text/places.h"

#include <inttypes.h>

void ir_print_string(struct buffer *out, const char *text, size_t size)
{
    buffer_puts(out, "\"");
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            buffer_printf(out, "\\%02x", byte);
        else
            buffer_put_u8(out, byte);
    }
    buffer_puts(out, "\"");
}

void print_place(struct place_printer *p, source_loc loc)
{
    const struct sources *sources = p->module->context->sources;
    if (!p->module->settings.debug_info || source_file_loc(sources, loc) == NO_LOC)
        return;
    uint32_t scope = source_scope(sources, loc);
    loc = source_file_loc(sources, loc);
    source_loc start = source_start(sources, loc);
    buffer_printf(p->out, "<%" PRIu64 "+%u", map_get_number(&p->numbers, start), loc - start);
    if (scope != 0)
        buffer_printf(p->out, " in %u", scope);
    buffer_puts(p->out, "> ");
}

static void print_source(struct place_printer *p, const struct source_text *source)
{
    const struct sources *sources = p->module->context->sources;
    buffer_puts(p->out, "\nsource ");
    print_place(p, source_included_from(sources, source->start));
    ir_print_string(p->out, source->path, strlen(source->path));
    buffer_puts(p->out, " {\n");
    for (size_t at = 0, length; at < source->size; at += length) {
        const char *newline = memchr(source->text + at, '\n', source->size - at);
        length = newline != NULL ? (size_t)(newline - source->text) + 1 - at : source->size - at;
        buffer_puts(p->out, "  ");
        ir_print_string(p->out, source->text + at, length);
        buffer_puts(p->out, "\n");
    }
    buffer_puts(p->out, "}\n");
    struct line_directive directive;
    for (uint32_t i = 0; source_line_directive(sources, source->start, i, &directive); i++) {
        buffer_printf(p->out, "line %u %u ", directive.offset, directive.line);
        ir_print_string(p->out, directive.path, strlen(directive.path));
        buffer_puts(p->out, "\n");
    }
}

void print_sources(struct place_printer *p)
{
    const struct ir_module *module = p->module;
    struct source_text source;
    if (!module->settings.debug_info)
        return;
    for (uint32_t i = 0; source_text_number(module->context->sources, i, &source); i++) {
        map_put_number(module->arena, &p->numbers, source.start, i + 1);
        print_source(p, &source);
    }
    VEC_FOR_EACH (scope, &module->scopes) {
        buffer_puts(p->out, "scope ");
        print_place(p, scope->loc);
        ir_print_string(p->out, scope->name, strlen(scope->name));
        buffer_puts(p->out, scope->call != NO_LOC ? " called " : "");
        print_place(p, scope->call);
        p->out->size -= scope->call != NO_LOC; /* the place's blank */
        buffer_puts(p->out, "\n");
    }
}

/* A scope may refer to itself, and to those above it. */
static source_loc read_scoped_place(struct reader *r, uint32_t scope_count)
{
    struct sources *sources = r->context->sources;
    if (!r->module->settings.debug_info)
        return reader_loc(r);
    if (!reader_accept(r, "<"))
        return NO_LOC;
    struct source_text source;
    if (!source_text_number(sources, (uint32_t)read_number(r, UINT32_MAX) - 1, &source))
        reader_fail(r, "no source above has this number");
    reader_expect(r, "+");
    source_loc loc = source.start + (uint32_t)read_number(r, source.size);
    if (reader_accept(r, "in"))
        loc = source_add_scoped(sources, loc, (uint32_t)read_number(r, scope_count));
    reader_expect(r, ">");
    return loc;
}

source_loc read_source_place(struct reader *r)
{
    return read_scoped_place(r, r->module->scopes.count);
}

static void read_source(struct reader *r)
{
    source_loc included_from = read_source_place(r);
    const char *path = read_string(r);
    struct buffer text = {.arena = r->arena};
    reader_expect(r, "{");
    for (reader_expect_line_end(r); !reader_accept(r, "}"); reader_expect_line_end(r))
        read_string_into(r, &text);
    reader_expect_line_end(r);
    source_loc start =
        source_add(r->context->sources, path, buffer_text(&text), text.size, included_from);
    for (; reader_accept(r, "line"); reader_expect_line_end(r)) {
        uint32_t offset = (uint32_t)read_number(r, text.size);
        uint32_t line = (uint32_t)read_number(r, UINT32_MAX);
        source_set_line(r->context->sources, start + offset, line, read_string(r));
    }
}

void read_sources(struct reader *r)
{
    struct ir_module *module = r->module;
    if (!module->settings.debug_info)
        return;
    source_restart_numbers(r->context->sources);
    while (reader_accept(r, "source"))
        read_source(r);
    for (; reader_accept(r, "scope"); reader_expect_line_end(r)) {
        struct ir_scope scope = {.loc = read_scoped_place(r, module->scopes.count + 1)};
        scope.name = read_string(r);
        if (reader_accept(r, "called"))
            scope.call = read_source_place(r);
        VEC_PUSH(r->arena, &module->scopes, scope);
    }
}
