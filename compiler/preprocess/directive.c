/* directive.c: lines that begin with `#`. While one is read, its end reads as TOKEN_END. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/literal.h"

void skip_line(struct preprocessor *pp)
{
    struct token token;
    do
        next_unexpanded(pp, &token);
    while (token.kind != TOKEN_END);
}

static void expect_line_end(struct preprocessor *pp, const struct token *directive)
{
    struct token token;
    next_unexpanded(pp, &token);
    if (token.kind == TOKEN_END)
        return;
    diag_warning(pp->diag, token.loc, "extra-tokens", "the rest of this #%s line is ignored",
                 spelling_of(pp, directive));
    skip_line(pp);
}

static bool read_macro_name(struct preprocessor *pp, const struct token *directive,
                            struct token *name)
{
    lexer_next(&pp->lexer, name);
    bool changes_it = directive->name == WORD_DEFINE || directive->name == WORD_UNDEF;
    if (token_is_word(name) && (name->name != WORD_DEFINED || !changes_it))
        return true;
    diag_error(pp->diag, name->loc, "expected a macro's name after #%s",
               spelling_of(pp, directive));
    skip_line(pp);
    return false;
}

/* NULL, after an error, if the file has none open. */
static struct conditional *open_conditional(struct preprocessor *pp, const struct token *directive)
{
    if (pp->conditionals.count > VEC_LAST(&pp->inclusions).outer_conditionals)
        return &VEC_LAST(&pp->conditionals);
    diag_error(pp->diag, directive->loc, "#%s has no #if before it", spelling_of(pp, directive));
    return NULL;
}

static void run_endif(struct preprocessor *pp, const struct token *directive)
{
    const struct conditional *conditional = open_conditional(pp, directive);
    expect_line_end(pp, directive);
    if (conditional == NULL)
        return;
    pp->conditionals.count--;
    if (conditional->guard != NO_NAME) {
        struct lexer rest = pp->lexer;
        rest.in_directive = false;
        if (lexer_peek(&rest).kind == TOKEN_END)
            VEC_LAST(&pp->inclusions).file->guard = conditional->guard;
    }
}

/* Reads an #elif or #else, and says whether its group is compiled. */
static bool run_alternative(struct preprocessor *pp, const struct token *directive)
{
    struct conditional *conditional = open_conditional(pp, directive);
    if (conditional == NULL)
        return true;
    if (conditional->has_else)
        diag_error(pp->diag, directive->loc, "#%s comes after #else", spelling_of(pp, directive));
    conditional->has_else |= directive->name == WORD_ELSE;
    conditional->guard = NO_NAME;
    if (conditional->taken)
        return false;
    if (directive->name == WORD_ELSE)
        expect_line_end(pp, directive);
    conditional->taken = directive->name == WORD_ELSE || evaluate_condition(pp);
    return conditional->taken;
}

static void skip_groups(struct preprocessor *pp)
{
    uint32_t depth = 0;
    while (lexer_find_directive(&pp->lexer)) {
        struct token directive;
        lexer_next(&pp->lexer, &directive);
        name_id name = directive.name;
        if (name == WORD_IF || name == WORD_IFDEF || name == WORD_IFNDEF) {
            depth++;
        } else if (depth > 0) {
            depth -= name == WORD_ENDIF;
        } else if (name == WORD_ENDIF) {
            run_endif(pp, &directive);
            return;
        } else if ((name == WORD_ELSE || name == WORD_ELIF) && run_alternative(pp, &directive)) {
            return;
        }
    }
}

/* X, if the rest of the line is `!defined(X)` or `!defined X`. */
static name_id negated_macro(struct lexer line)
{
    struct token tokens[6];
    for (size_t i = 0; i < COUNT_OF(tokens); i++)
        lexer_next(&line, &tokens[i]);
    if (tokens[0].kind != TOKEN_NOT || tokens[1].name != WORD_DEFINED)
        return NO_NAME;
    if (tokens[2].kind == TOKEN_LEFT_PAREN)
        return tokens[5].kind == TOKEN_END ? tokens[3].name : NO_NAME;
    return tokens[3].kind == TOKEN_END ? tokens[2].name : NO_NAME;
}

static void run_if(struct preprocessor *pp, const struct token *directive, source_loc hash)
{
    struct conditional conditional = {.loc = directive->loc};
    bool opens_file = hash == VEC_LAST(&pp->inclusions).first_token;
    struct token name;
    if (directive->name == WORD_IF) {
        conditional.guard = opens_file ? negated_macro(pp->lexer) : NO_NAME;
        conditional.taken = evaluate_condition(pp);
    } else if (read_macro_name(pp, directive, &name)) {
        conditional.guard = opens_file && directive->name == WORD_IFNDEF ? name.name : NO_NAME;
        conditional.taken = (find_macro(pp, name.name) != NULL) == (directive->name == WORD_IFDEF);
        expect_line_end(pp, directive);
    }
    VEC_PUSH(pp->arena, &pp->conditionals, conditional);
    if (!conditional.taken)
        skip_groups(pp);
}

/* `#line 3 "name"`, or the `# 3 "name" flags` that other preprocessors write. */
static void run_line(struct preprocessor *pp, const struct token *line)
{
    const char *digits = spelling_of(pp, line);
    uint64_t number = 0;
    for (; *digits >= '0' && *digits <= '9' && number <= INT32_MAX; digits++)
        number = number * 10 + (uint64_t)(*digits - '0');
    if (line->kind != TOKEN_NUMBER || *digits != '\0' || number > INT32_MAX) {
        diag_error(pp->diag, line->loc, "expected a line number after #line");
        return;
    }
    struct token file;
    struct buffer path = {.arena = pp->arena};
    next_expanded(pp, &file);
    if (file.kind == TOKEN_STRING_LITERAL)
        literal_unquote(&path, spelling_of(pp, &file));
    else if (file.kind != TOKEN_END)
        diag_error(pp->diag, file.loc, "expected a file name in quotes after the line number");
    skip_line(pp);
    source_set_line(pp->context->sources, lexer_loc(&pp->lexer), (uint32_t)number,
                    file.kind == TOKEN_STRING_LITERAL ? buffer_text(&path) : NULL);
}

static void run_include(struct preprocessor *pp, const struct token *directive)
{
    struct header_name header;
    if (!read_header_name(pp, &header))
        return;
    expect_line_end(pp, directive);
    if (pp->nesting > 0)
        context_fatal(pp->context, directive->loc, "#include cannot stand in a macro's arguments");
    include_header(pp, &header);
}

static void dispatch(struct preprocessor *pp, const struct token *directive, source_loc hash)
{
    struct token operand;
    switch (directive->name) {
    case WORD_DEFINE:
        if (read_macro_name(pp, directive, &operand))
            read_definition(pp, &operand);
        break;
    case WORD_UNDEF:
        if (read_macro_name(pp, directive, &operand))
            set_macro(pp, operand.name, NULL);
        expect_line_end(pp, directive);
        break;
    case WORD_IF:
    case WORD_IFDEF:
    case WORD_IFNDEF:
        run_if(pp, directive, hash);
        break;
    case WORD_ELIF:
    case WORD_ELSE:
        if (!run_alternative(pp, directive))
            skip_groups(pp);
        break;
    case WORD_ENDIF:
        run_endif(pp, directive);
        break;
    case WORD_INCLUDE:
        run_include(pp, directive);
        break;
    case WORD_LINE:
        next_expanded(pp, &operand);
        run_line(pp, &operand);
        break;
    case WORD_PRAGMA:
        run_pragma(pp, hash);
        break;
    case WORD_ERROR:
        diag_error(pp->diag, directive->loc, "#error %s", lexer_take_line(&pp->lexer));
        break;
    case WORD_WARNING:
        diag_warning(pp->diag, directive->loc, "#warnings", "%s", lexer_take_line(&pp->lexer));
        break;
    default:
        if (directive->kind == TOKEN_NUMBER)
            run_line(pp, directive);
        else if (directive->kind != TOKEN_END)
            diag_error(pp->diag, directive->loc, "unknown directive '#%s'",
                       spelling_of(pp, directive));
        break;
    }
}

void run_directive(struct preprocessor *pp, source_loc hash)
{
    struct token directive;
    pp->lexer.in_directive = true;
    lexer_next(&pp->lexer, &directive);
    dispatch(pp, &directive, hash);
    if (pp->lexer.in_directive) /* and not at the start of an included file */
        skip_line(pp);
    pp->lexer.in_directive = false;
}
