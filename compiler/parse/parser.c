/* parser.c: the way through the tokens: syntax errors, recovery, and passages read out of turn. */
#include "compiler/parse/internal.h"
#include "compiler/preprocess/lexer.h"
#include "compiler/preprocess/preprocess.h"
#include "compiler/support/utf8.h"

enum {
    MAX_RECOVERIES = 1000 /* each may scan the rest of the source */
};

static const struct token end_of_input = {.kind = TOKEN_END};

void syntax_error(struct parser *parser, source_loc loc, const char *format, ...)
{
    if (has_stopped(parser))
        return;
    va_list arguments;
    va_start(arguments, format);
    diag_verror(parser->diag, loc, format, arguments);
    va_end(arguments);
    parser->diag->muted++;
    parser->at.stopped_at = parser->at.token;
    parser->at.token = &end_of_input;
    parser->at.half_shift = false;
}

void refuse_construct(struct parser *parser, source_loc loc, const char *subject)
{
    syntax_error(parser, loc, "%s not supported in HLSL", subject);
}

void require_language(struct parser *parser, source_loc loc, uint32_t year, const char *subject)
{
    if (parser->sema->language < year)
        diag_error(parser->diag, loc, "%s not supported before HLSL %u; use -HV %u", subject, year,
                   year);
}

/* Of a reserved word or an operator that C++ has and HLSL lacks; or NULL. */
static const char *foreign_construct(enum token_kind kind)
{
    switch (kind) {
    case TOKEN_TRY:
    case TOKEN_CATCH:
    case TOKEN_THROW:
        return "exceptions are";
    case TOKEN_CONST_CAST:
    case TOKEN_DYNAMIC_CAST:
    case TOKEN_REINTERPRET_CAST:
    case TOKEN_STATIC_CAST:
        return "C++ casts are";
    case TOKEN_PRIVATE:
    case TOKEN_PROTECTED:
    case TOKEN_PUBLIC:
        return "access specifiers are";
    case TOKEN_NEW:
    case TOKEN_DELETE:
        return "dynamic allocation is";
    case TOKEN_TYPEID:
        return "run-time type information is";
    case TOKEN_UNION:
        return "unions are";
    case TOKEN_VIRTUAL:
        return "virtual functions and bases are";
    case TOKEN_COMPLEX:
        return "complex numbers are";
    case TOKEN_ARROW:
        return "pointers are";
    case TOKEN_ELLIPSIS:
        return "variadic functions and templates are";
    default:
        return NULL;
    }
}

static void report_stray_character(struct parser *parser, source_loc loc, const char *text)
{
    struct look_alike stray = utf8_look_alike(&text, text + strlen(text));
    if (stray.name != NULL)
        syntax_error(parser, loc, "%s (U+%04X) stands here; use a plain one", stray.name,
                     stray.code);
    else if (stray.code == UTF8_REPLACEMENT)
        syntax_error(parser, loc, "outside comments and strings, the source must be UTF-8");
    else
        syntax_error(parser, loc, "the character U+%04X has no meaning in HLSL", stray.code);
}

void report_expected(struct parser *parser, const char *what)
{
    const struct token *token = parser->at.token;
    const char *text = token_text(parser->names, token);
    const char *construct = foreign_construct(token->kind);
    if (construct != NULL)
        syntax_error(parser, token->loc, "%s not supported in HLSL ('%s')", construct, text);
    else if (token->kind >= FIRST_RESERVED_TOKEN)
        syntax_error(parser, token->loc, "'%s' is a reserved word, not supported in HLSL", text);
    else if (token->kind == TOKEN_END)
        syntax_error(parser, token->loc, "expected %s at the end of the input", what);
    else if (token->kind == TOKEN_INVALID && (text[0] == '"' || text[0] == '\''))
        syntax_error(parser, token->loc, "missing the closing %c", text[0]);
    else if (token->kind == TOKEN_INVALID)
        report_stray_character(parser, token->loc, text);
    else
        syntax_error(parser, token->loc, "expected %s before '%s'", what, text);
}

void report_missing(struct parser *parser, enum token_kind kind)
{
    const struct token *token = parser->at.token;
    if (has_stopped(parser))
        return;
    bool ends_line = (token->flags & TOKEN_STARTS_LINE) && token->kind < FIRST_RESERVED_TOKEN;
    if (kind == TOKEN_SEMICOLON && (ends_line || token->kind == TOKEN_RIGHT_BRACE)) {
        /* What follows is most likely sound, so it is read as if the `;` were there. */
        diag_error(parser->diag, token[-1].loc, "expected ';' after '%s'",
                   token_text(parser->names, &token[-1]));
        return;
    }
    report_expected(parser, arena_printf(parser->arena, "'%s'", token_kind_text(kind)));
}

name_id expect_name(struct parser *parser)
{
    if (next_is(parser, TOKEN_NAME))
        return take(parser)->name;
    report_expected(parser, "a name");
    return NO_NAME;
}

static const int8_t bracket_steps[TOKEN_KIND_COUNT] = {
    [TOKEN_LEFT_PAREN] = 1,   [TOKEN_LEFT_BRACKET] = 1,   [TOKEN_LEFT_BRACE] = 1,
    [TOKEN_RIGHT_PAREN] = -1, [TOKEN_RIGHT_BRACKET] = -1, [TOKEN_RIGHT_BRACE] = -1,
};

const struct token *skip_group(const struct token *token)
{
    if (bracket_steps[token->kind] <= 0)
        return token + (token->kind != TOKEN_END);
    /* Only brackets of one kind count, so that a mistake in another does not spread. */
    unsigned open = token->kind;
    unsigned close = open + 1;
    for (uint32_t depth = 0; token->kind != TOKEN_END; token++) {
        depth += token->kind == open;
        if (token->kind == close && --depth == 0)
            return token + 1;
    }
    return token;
}

/* Ends at or after `stop`, but never leaves the braces that surround `token`. */
static const struct token *skip_beyond(const struct token *token, const struct token *stop)
{
    while (token->kind != TOKEN_END && token->kind != TOKEN_RIGHT_BRACE) {
        enum token_kind kind = token->kind;
        if (kind == TOKEN_FOR && token[1].kind == TOKEN_LEFT_PAREN &&
            skip_group(token + 1)->kind != TOKEN_END)
            token = skip_group(token + 1);
        else
            token = kind == TOKEN_LEFT_BRACE ? skip_group(token) : token + 1;
        if (token <= stop || token->kind == TOKEN_ELSE || token->kind == TOKEN_CATCH)
            continue;
        if (kind == TOKEN_SEMICOLON)
            break;
        if (kind == TOKEN_LEFT_BRACE && token->kind != TOKEN_COMMA &&
            token->kind != TOKEN_SEMICOLON && bracket_steps[token->kind] >= 0)
            break;
    }
    return token;
}

const struct token *skip_declaration(const struct token *token)
{
    return skip_beyond(token, token);
}

void recover(struct parser *parser, const struct token *start)
{
    parser->at.token = skip_beyond(start, parser->at.stopped_at);
    parser->at.stopped_at = NULL;
    parser->at.in_angles = false;
    parser->at.peeked.start = NULL;
    parser->diag->muted--;
    if (++parser->recoveries > MAX_RECOVERIES)
        context_fatal(parser->sema->context, start->loc, "too many syntax errors");
}

void refuse_nesting(struct parser *parser)
{
    parser->diag->muted = 0;
    context_fatal(parser->sema->context, next_loc(parser),
                  "code or templates are nested too deeply; the limit is %d levels", MAX_NESTING);
}

struct passage passage_here(struct parser *parser)
{
    struct passage passage = {
        .tokens = parser->at.token,
        .scope = parser->at.scope,
        .horizon = MIN(parser->at.horizon, parser->order),
        .template_order = parser->at.template_order,
        .trail = parser->diag->trail,
        .in_library = parser->sema->in_library,
        .in_template = parser->at.in_template,
    };
    if (parser->sema->function == NULL) {
        for (uint32_t i = parser->at.first_local; i < parser->locals.count; i++)
            VEC_PUSH(parser->arena, &passage.bindings, parser->locals.items[i].decl);
    }
    return passage;
}

void enter_passage(struct parser *parser, const struct passage *passage, struct interruption *saved)
{
    struct sema *sema = parser->sema;
    nest_deeper(parser);
    *saved = (struct interruption){
        parser->at,     sema->nodes,       sema->function,   parser->diag->trail,
        sema->language, sema->unreachable, sema->in_library,
    };
    parser->at = (struct position){
        .token = passage->tokens,
        .scope = passage->scope,
        .horizon = passage->horizon,
        .template_order = passage->template_order,
        .first_local = parser->locals.count,
        .in_template = passage->in_template,
    };
    VEC_FOR_EACH (binding, &passage->bindings)
        bind_local(parser, *binding);
    parser->at.first_in_block = parser->locals.count;
    parser->diag->trail = passage->trail;
    sema->nodes = parser->arena;
    sema->function = NULL;
    sema->unreachable = 0;
    sema->in_library = passage->in_library;
    sema->language = passage->in_library ? 2021 : sema->request->language;
}

void leave_passage(struct parser *parser, const struct interruption *saved)
{
    struct sema *sema = parser->sema;
    parser->diag->muted -= has_stopped(parser);
    drop_locals(parser, parser->at.first_local);
    parser->at = saved->at;
    parser->diag->trail = saved->trail;
    sema->nodes = saved->nodes;
    sema->function = saved->function;
    sema->in_library = saved->in_library;
    sema->language = saved->language;
    sema->unreachable = saved->unreachable;
    parser->depth--;
}

static void parse_unit(struct parser *parser, const struct token *tokens, bool in_library)
{
    struct passage unit = {
        .tokens = tokens,
        .scope = in_library ? parser->library_scope : parser->global_scope,
        .horizon = NO_HORIZON,
        .in_library = in_library,
    };
    struct interruption saved;
    enter_passage(parser, &unit, &saved);
    for (parse_declarations(parser); !next_is(parser, TOKEN_END); parse_declarations(parser))
        diag_error(parser->diag, take(parser)->loc, "this '}' closes nothing");
    leave_passage(parser, &saved);
}

void parse_library_declarations(struct sema *sema, struct library_text declarations)
{
    parse_unit(sema->parser, lex_range(sema->context, declarations.loc, declarations.size), true);
}

struct program *parse_program(struct context *context, const struct compile_request *request,
                              const struct capabilities *capabilities,
                              const struct file_provider *files, const struct preprocessed *source)
{
    struct sema *sema = ARENA_NEW(context->arena, struct sema);
    struct parser *parser = ARENA_NEW(context->arena, struct parser);
    struct program *program = ARENA_NEW(context->arena, struct program);
    sema_init(sema, context, request, capabilities);
    sema->parser = parser;
    *program = (struct program){.sema = sema, .root_signature = source->root_signature};
    *parser = (struct parser){
        .at = {.token = &end_of_input, .horizon = NO_HORIZON},
        .sema = sema,
        .diag = &context->diag,
        .arena = context->arena,
        .names = &context->names,
        .program = program,
        .main_end = VEC_LAST(&source->tokens).loc,
    };
    parser->main_start = source_start(context->sources, parser->main_end);
    arena_init_within(&parser->scratch, parser->arena);
    parser->library_scope = new_scope(parser, NULL, NULL);
    parser->global_scope = new_scope(parser, parser->library_scope, NULL);
    parser->at.scope = parser->global_scope;
    sema->library = library_open(sema, files);

    if (request->check_layers)
        library_check(sema);
    parse_unit(parser, source->tokens.items, false);
    check_queued_bodies(parser);
    if (request->backward_compatible)
        copy_written_uniforms(parser);
    if (context->diag.error_count == 0)
        find_entry_point(parser);
    if (program->entries.count == 1)
        sema->entry_point = program->entries.items[0].function;
    return program;
}
