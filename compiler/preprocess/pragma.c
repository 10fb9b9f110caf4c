/* pragma.c: #pragma and _Pragma. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/literal.h"

static void run_pack_matrix(struct preprocessor *pp, source_loc loc)
{
    struct token open, order, close;
    next_expanded(pp, &open);
    next_expanded(pp, &order);
    next_expanded(pp, &close);
    if (open.kind != TOKEN_LEFT_PAREN || close.kind != TOKEN_RIGHT_PAREN ||
        (order.kind != TOKEN_ROW_MAJOR && order.kind != TOKEN_COLUMN_MAJOR)) {
        diag_error(pp->diag, loc, "#pragma pack_matrix takes (row_major) or (column_major)");
        return;
    }
    uint8_t flag = order.kind == TOKEN_ROW_MAJOR ? TOKEN_PACKS_ROWS : TOKEN_PACKS_COLUMNS;
    VEC_PUSH(pp->arena, &pp->pack_changes, (struct pack_change){pp->out->tokens.count, flag});
}

/* The strings on the rest of the line, joined; NULL if there are none. */
static const char *read_strings(struct preprocessor *pp)
{
    struct buffer text = {.arena = pp->arena};
    struct token token;
    next_expanded(pp, &token);
    if (token.kind == TOKEN_LEFT_PAREN)
        next_expanded(pp, &token);
    if (token.kind != TOKEN_STRING_LITERAL)
        return NULL;
    for (; token.kind == TOKEN_STRING_LITERAL; next_expanded(pp, &token))
        literal_unquote(&text, spelling_of(pp, &token));
    return buffer_text(&text);
}

static void run_message(struct preprocessor *pp, source_loc loc)
{
    const char *message = read_strings(pp);
    if (message == NULL)
        diag_error(pp->diag, loc, "#pragma message takes a string");
    else
        diag_warning(pp->diag, loc, "#pragma-messages", "%s", message);
}

static bool set_severity(struct preprocessor *pp, source_loc loc, const char *verb)
{
    const char *option = read_strings(pp);
    if (option == NULL || strncmp(option, "-W", 2) != 0)
        return false;
    const char *name = option + 2;
    if (text_equal(verb, "ignored")) {
        diag_pragma(pp->diag, loc, arena_printf(pp->arena, "no-%s", name));
    } else if (text_equal(verb, "warning")) {
        diag_pragma(pp->diag, loc, arena_printf(pp->arena, "no-error=%s", name));
        diag_pragma(pp->diag, loc, name);
    } else if (text_equal(verb, "error") || text_equal(verb, "fatal")) {
        diag_pragma(pp->diag, loc, arena_printf(pp->arena, "error=%s", name));
    } else {
        return false;
    }
    return true;
}

static bool run_diagnostic(struct preprocessor *pp, source_loc loc)
{
    struct token token;
    lexer_next(&pp->lexer, &token);
    if (token.name != WORD_DIAGNOSTIC)
        return false;
    if (pp->watched_text != NO_LOC) {
        struct lexer line = pp->lexer;
        VEC_PUSH(pp->arena, &pp->out->diagnostic_pragmas,
                 arena_printf(pp->arena, "%u %s", pp->out->tokens.count, lexer_take_line(&line)));
    }
    lexer_next(&pp->lexer, &token);
    const char *verb = spelling_of(pp, &token);
    if (text_equal(verb, "push")) {
        diag_pragma_push(pp->diag);
    } else if (text_equal(verb, "pop")) {
        if (!diag_pragma_pop(pp->diag, loc))
            diag_warning(pp->diag, loc, "ignored-pragmas", "this 'pop' has no 'push' before it");
    } else if (!set_severity(pp, loc, verb)) {
        diag_warning(pp->diag, loc, "ignored-pragmas",
                     "expected push, pop, or one of ignored, warning and error with \"-Wname\"");
    }
    return true;
}

/* Preprocessed text keeps its pragmas, for whatever compiles it. */
static void pass_on(struct preprocessor *pp, const struct token *first, source_loc loc)
{
    struct buffer text = {.arena = pp->arena};
    buffer_puts(&text, "#pragma");
    for (struct token token = *first; token.kind != TOKEN_END;) {
        if (text.size == strlen("#pragma") || (token.flags & TOKEN_AFTER_SPACE))
            buffer_puts(&text, " ");
        buffer_puts(&text, spelling_of(pp, &token));
        if (first->name == WORD_PACK_MATRIX || first->name == WORD_MESSAGE)
            next_expanded(pp, &token);
        else
            lexer_next(&pp->lexer, &token);
    }
    VEC_PUSH(pp->arena, &pp->out->tokens,
             (struct token){.kind = TOKEN_PRAGMA_TEXT,
                            .name = name_of(&pp->context->names, buffer_text(&text)),
                            .loc = loc});
}

void run_pragma(struct preprocessor *pp, source_loc loc)
{
    struct token name;
    lexer_next(&pp->lexer, &name);
    const char *spelling = spelling_of(pp, &name);
    if (name.name == WORD_ONCE)
        VEC_LAST(&pp->inclusions).file->once = true;
    else if (pp->request->goal == GOAL_PREPROCESSED_TEXT)
        pass_on(pp, &name, loc);
    else if (name.name == WORD_PACK_MATRIX)
        run_pack_matrix(pp, loc);
    else if (name.name == WORD_MESSAGE)
        run_message(pp, loc);
    else if (text_equal(spelling, "region") || text_equal(spelling, "endregion"))
        lexer_take_line(&pp->lexer);
    else if (name.name != WORD_DXC || !run_diagnostic(pp, loc))
        diag_warning(pp->diag, loc, "unknown-pragmas", "this pragma is ignored");
}

void run_pragma_operator(struct preprocessor *pp, source_loc loc)
{
    struct token open, string, close;
    enter_nesting(pp, loc);
    next_expanded(pp, &open);
    next_expanded(pp, &string);
    next_expanded(pp, &close);
    pp->nesting--;
    if (open.kind != TOKEN_LEFT_PAREN || string.kind != TOKEN_STRING_LITERAL ||
        close.kind != TOKEN_RIGHT_PAREN) {
        diag_error(pp->diag, loc, "_Pragma takes one string in parentheses");
        return;
    }
    struct buffer text = {.arena = pp->arena};
    for (const char *byte = spelling_of(pp, &string) + 1; byte[1] != '\0'; byte++) {
        byte += byte[0] == '\\' && (byte[1] == '"' || byte[1] == '\\') && byte[2] != '\0';
        buffer_put_u8(&text, (uint8_t)*byte);
    }

    /* The pragma is read as a line of its own, with the macros around it set aside. */
    struct lexer outer_lexer = pp->lexer;
    expansion_list outer_expansions = pp->expansions;
    pp->lexer = open_scratch_text(pp, &text);
    pp->lexer.start = source_add(pp->context->sources, "<_Pragma>", pp->lexer.text,
                                 (size_t)(pp->lexer.end - pp->lexer.text),
                                 source_file_loc(pp->context->sources, loc));
    pp->expansions = (expansion_list){0};
    run_pragma(pp, loc);
    skip_line(pp);
    pp->expansions = outer_expansions;
    pp->lexer = outer_lexer;
}
