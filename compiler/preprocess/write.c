/* write.c: tokens back to text, for -P. */
#include "compiler/preprocess/literal.h"
#include "compiler/preprocess/preprocess.h"

enum {
    MAX_BLANK_LINES = 8 /* a longer gap becomes a #line */
};

struct writer {
    struct buffer *out;
    const char *path;
    uint32_t line;
    const struct token *previous; /* on this line */
};

static void end_line(struct writer *writer)
{
    buffer_puts(writer->out, "\n");
    writer->line++;
    writer->previous = NULL;
}

static void move_to(struct writer *writer, const struct source_position *position)
{
    bool same_file = writer->path != NULL && text_equal(writer->path, position->path);
    /* A line that starts again belongs to another inclusion of the file. */
    if (same_file && position->line >= writer->line + (writer->previous != NULL) &&
        position->line - writer->line <= MAX_BLANK_LINES) {
        while (writer->line < position->line)
            end_line(writer);
        return;
    }
    if (writer->previous != NULL)
        end_line(writer);
    buffer_printf(writer->out, "#line %u \"", position->line);
    literal_escape(writer->out, position->path);
    buffer_puts(writer->out, "\"\n");
    writer->path = position->path;
    writer->line = position->line;
}

/* Whether two tokens that did not touch in the source might read as one if they did here. */
static bool might_join(const struct token *left, const struct token *right)
{
    if (left->kind <= TOKEN_TILDE || right->kind <= TOKEN_TILDE)
        return false;
    if (left->kind == TOKEN_NUMBER || right->kind == TOKEN_NUMBER)
        return left->kind >= TOKEN_NUMBER || left->kind == TOKEN_DOT;
    return (left->kind >= TOKEN_NUMBER) == (right->kind >= TOKEN_NUMBER);
}

static bool needs_space(const struct name_table *names, const struct token *left,
                        const struct token *right)
{
    if (right->flags & TOKEN_AFTER_SPACE)
        return true;
    return left->loc + strlen(token_text(names, left)) != right->loc && might_join(left, right);
}

void preprocessed_write(struct context *context, const struct preprocessed *unit,
                        struct buffer *out)
{
    struct writer writer = {.out = out};
    for (const struct token *token = unit->tokens.items; token->kind != TOKEN_END; token++) {
        bool is_pragma = token->kind == TOKEN_PRAGMA_TEXT;
        if (is_pragma && writer.previous != NULL)
            end_line(&writer);
        if (writer.previous == NULL || (token->flags & TOKEN_STARTS_LINE)) {
            struct source_position position = source_resolve(context->sources, token->loc);
            move_to(&writer, &position);
            if (writer.previous == NULL && !is_pragma)
                buffer_append(out, position.line_text,
                              MIN(strspn(position.line_text, " \t"), position.line_length));
        }
        if (writer.previous != NULL && needs_space(&context->names, writer.previous, token))
            buffer_puts(out, " ");
        buffer_puts(out, token_text(&context->names, token));
        writer.previous = token;
        if (is_pragma)
            end_line(&writer);
    }
    if (writer.previous != NULL)
        end_line(&writer);
}
