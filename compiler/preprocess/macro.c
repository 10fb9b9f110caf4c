/* macro.c: defining macros and expanding them. A replacement without parameters is read straight
 * from its definition; the others are built in buffers that are used again and again. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/literal.h"

enum {
    MAX_NESTING = 256,
    MAX_PARAMETERS = 4096,
    MAX_TOKENS_OF_USE = 1 << 22,
    MAX_EXPANDED_TOKENS = 1 << 26, /* libraries built on Boost.Preprocessor need millions */
    MAX_MADE_TOKEN_LENGTH = 1 << 20,
    SPACING = TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE,
};

static token_list take_buffer(struct preprocessor *pp)
{
    return pp->buffer_pool.count > 0 ? pp->buffer_pool.items[--pp->buffer_pool.count]
                                     : (token_list){0};
}

static void return_buffer(struct preprocessor *pp, token_list buffer)
{
    buffer.count = 0;
    if (buffer.capacity > 0)
        VEC_PUSH(pp->arena, &pp->buffer_pool, buffer);
}

void enter_nesting(struct preprocessor *pp, source_loc loc)
{
    if (++pp->nesting > MAX_NESTING)
        context_fatal(pp->context, loc, "macro calls or parentheses nest more than %d deep",
                      MAX_NESTING);
}

static void count_expanded(struct preprocessor *pp, size_t count, source_loc loc)
{
    pp->tokens_expanded += count;
    bool is_one_use = pp->tokens_expanded - pp->tokens_before_use > MAX_TOKENS_OF_USE;
    if (is_one_use || pp->tokens_expanded > MAX_EXPANDED_TOKENS)
        context_fatal(pp->context, loc, "macros expand to more than %d tokens",
                      is_one_use ? MAX_TOKENS_OF_USE : MAX_EXPANDED_TOKENS);
}

void set_macro(struct preprocessor *pp, name_id name, struct macro *macro)
{
    if (name >= pp->macros.count) {
        if (name >= pp->macros.capacity)
            VEC_MOVE(pp->arena, &pp->macros, name + 1);
        while (pp->macros.count <= name)
            pp->macros.items[pp->macros.count++] = NULL;
    }
    pp->macros.items[name] = macro;
}

/* From 1; 0 if `name` is not among them. */
static uint16_t parameter_number(const token_list *parameters, name_id name)
{
    for (uint32_t i = 0; i < parameters->count; i++) {
        if (parameters->items[i].name == name)
            return (uint16_t)(i + 1);
    }
    return 0;
}

static bool fail_definition(struct preprocessor *pp, const struct token *token, const char *problem)
{
    diag_error(pp->diag, token->loc, "%s", problem);
    return false;
}

static bool read_parameters(struct preprocessor *pp, struct macro *macro, token_list *parameters)
{
    struct token token;
    lexer_next(&pp->lexer, &token);
    if (token.kind == TOKEN_RIGHT_PAREN)
        return true;
    for (;;) {
        macro->is_variadic = token.kind == TOKEN_ELLIPSIS;
        if (macro->is_variadic)
            token.name = WORD_VA_ARGS;
        else if (!token_is_word(&token))
            return fail_definition(pp, &token, "expected the name of a macro parameter");
        if (parameter_number(parameters, token.name) != 0)
            return fail_definition(pp, &token, "the macro already has a parameter of this name");
        if (parameters->count == MAX_PARAMETERS)
            return fail_definition(pp, &token, "the macro has too many parameters");
        VEC_PUSH(pp->arena, parameters, token);
        lexer_next(&pp->lexer, &token);
        if (token.kind == TOKEN_ELLIPSIS && !macro->is_variadic) {
            macro->is_variadic = true;
            lexer_next(&pp->lexer, &token);
        }
        if (token.kind == TOKEN_RIGHT_PAREN)
            return true;
        if (token.kind != TOKEN_COMMA || macro->is_variadic)
            return fail_definition(pp, &token, "expected ')' after the macro's parameters");
        lexer_next(&pp->lexer, &token);
    }
}

static bool read_body(struct preprocessor *pp, struct macro *macro, const token_list *parameters,
                      struct token token, token_list *body)
{
    for (token.flags = 0; token.kind != TOKEN_END; lexer_next(&pp->lexer, &token)) {
        if (token_is_word(&token))
            token.parameter = parameter_number(parameters, token.name);
        if (macro->is_function && token.parameter == 0 && body->count > 0 &&
            VEC_LAST(body).kind == TOKEN_HASH)
            break;
        macro->pastes |= token.kind == TOKEN_PASTE;
        VEC_PUSH(pp->arena, body, token);
    }
    if (body->count == 0)
        return true;
    if (macro->is_function && VEC_LAST(body).kind == TOKEN_HASH)
        return fail_definition(pp, &VEC_LAST(body), "'#' must be followed by a macro parameter");
    const struct token *edge = body->items[0].kind == TOKEN_PASTE ? body->items : &VEC_LAST(body);
    if (edge->kind == TOKEN_PASTE)
        return fail_definition(pp, edge, "'##' needs a token on each side");
    macro->body = arena_copy(pp->arena, body->items, body->count * sizeof(struct token));
    macro->body_count = body->count;
    return true;
}

static bool same_definition(const struct macro *a, const struct macro *b)
{
    if (a->is_function != b->is_function || a->is_variadic != b->is_variadic ||
        a->parameter_count != b->parameter_count || a->body_count != b->body_count)
        return false;
    for (uint32_t i = 0; i < a->body_count; i++) {
        const struct token *x = &a->body[i], *y = &b->body[i];
        if (x->kind != y->kind || x->name != y->name || x->parameter != y->parameter ||
            x->flags != y->flags)
            return false;
    }
    return true;
}

static void install(struct preprocessor *pp, const struct macro *macro)
{
    const struct macro *old = find_macro(pp, macro->name);
    const char *name = name_text(&pp->context->names, macro->name);
    if (old != NULL && old->is_builtin) {
        diag_warning(pp->diag, macro->loc, "builtin-macro-redefined",
                     "built-in macro '%s' is redefined", name);
    } else if (old != NULL && !same_definition(old, macro)) {
        diag_warning(pp->diag, macro->loc, "macro-redefined", "macro '%s' is redefined", name);
        diag_note(pp->diag, old->loc, "it was defined here");
    }
    struct macro *copy = arena_copy(pp->arena, macro, sizeof *macro);
    set_macro(pp, macro->name, copy);
    if (UNLIKELY(pp->lexer.start == pp->watched_text))
        VEC_PUSH(pp->arena, &pp->watched_macros, copy);
}

void read_definition(struct preprocessor *pp, const struct token *name)
{
    struct macro macro = {.name = name->name, .loc = name->loc};
    token_list parameters = take_buffer(pp), body = take_buffer(pp);
    struct token token;
    lexer_next(&pp->lexer, &token);
    macro.is_function = token.kind == TOKEN_LEFT_PAREN && !(token.flags & TOKEN_AFTER_SPACE);
    if (!macro.is_function || read_parameters(pp, &macro, &parameters)) {
        if (macro.is_function)
            lexer_next(&pp->lexer, &token);
        macro.parameter_count = (uint16_t)parameters.count;
        if (read_body(pp, &macro, &parameters, token, &body))
            install(pp, &macro);
    }
    return_buffer(pp, body);
    return_buffer(pp, parameters);
}

static void pop_expansion(struct preprocessor *pp)
{
    struct expansion *expansion = &pp->expansions.items[--pp->expansions.count];
    if (expansion->macro != NULL)
        expansion->macro->is_active = false;
    return_buffer(pp, expansion->buffer);
}

/* The expansion that has the next token, or an argument that has ended, or NULL for the file. */
static inline struct expansion *current_expansion(struct preprocessor *pp)
{
    for (; pp->expansions.count > 0; pop_expansion(pp)) {
        struct expansion *expansion = &VEC_LAST(&pp->expansions);
        if (expansion->next < expansion->end || expansion->macro == NULL)
            return expansion;
    }
    return NULL;
}

void next_unexpanded(struct preprocessor *pp, struct token *token)
{
    struct expansion *expansion = current_expansion(pp);
    if (expansion == NULL) {
        lexer_next(&pp->lexer, token);
        while (token->kind == TOKEN_HASH && (token->flags & TOKEN_STARTS_LINE)) {
            run_directive(pp, token->loc);
            lexer_next(&pp->lexer, token);
        }
    } else if (expansion->next < expansion->end) {
        *token = *expansion->next++;
        token->loc += expansion->loc_shift;
    } else {
        *token = (struct token){.loc = expansion->end[-1].loc};
    }
    token->flags |= pp->pending_flags;
    pp->pending_flags = 0;
}

void next_expanded(struct preprocessor *pp, struct token *token)
{
    struct macro *macro;
    do {
        next_unexpanded(pp, token);
        macro = find_macro(pp, token->name);
    } while (macro != NULL && expand_macro(pp, macro, token));
}

static bool parenthesis_follows(struct preprocessor *pp)
{
    const struct expansion *expansion = current_expansion(pp);
    if (expansion != NULL)
        return expansion->next < expansion->end && expansion->next->kind == TOKEN_LEFT_PAREN;
    return *pp->lexer.next == '(' || lexer_peek(&pp->lexer).kind == TOKEN_LEFT_PAREN;
}

/* One use of a macro, while its replacement is built. */
struct call {
    struct macro *macro;
    source_loc loc;
    uint32_t loc_shift;
    uint32_t first_argument; /* in the preprocessor's `arguments` */
    token_list written, expanded, result;
};

static bool check_argument_count(struct preprocessor *pp, const struct call *call)
{
    const struct macro *macro = call->macro;
    uint32_t given = pp->arguments.count - call->first_argument;
    if (macro->is_variadic && given + 1 == macro->parameter_count) {
        VEC_PUSH(pp->arena, &pp->arguments, (struct argument){0});
        return true;
    }
    if (given == macro->parameter_count ||
        (macro->parameter_count == 0 && given == 1 && call->written.count == 0))
        return true;
    unsigned wanted = macro->parameter_count - macro->is_variadic;
    diag_error(pp->diag, call->loc, "macro '%s' takes %s%u argument%s, not %u",
               name_text(&pp->context->names, macro->name), macro->is_variadic ? "at least " : "",
               wanted, wanted == 1 ? "" : "s", given);
    diag_note(pp->diag, macro->loc, "it is defined here");
    return false;
}

static bool read_arguments(struct preprocessor *pp, struct call *call)
{
    const struct macro *macro = call->macro;
    struct token token;
    next_unexpanded(pp, &token);
    uint32_t depth = 0, first = 0, number = 1;
    for (;;) {
        next_unexpanded(pp, &token);
        if (token.kind == TOKEN_END) {
            diag_error(pp->diag, call->loc, "the arguments of macro '%s' have no closing ')'",
                       name_text(&pp->context->names, macro->name));
            return false;
        }
        bool takes_commas = macro->is_variadic && number == macro->parameter_count;
        if (depth == 0 &&
            (token.kind == TOKEN_RIGHT_PAREN || (token.kind == TOKEN_COMMA && !takes_commas))) {
            VEC_PUSH(pp->arena, &pp->arguments,
                     (struct argument){.first = first, .count = call->written.count - first});
            if (token.kind == TOKEN_RIGHT_PAREN)
                break;
            first = call->written.count;
            number++;
            continue;
        }
        depth += (token.kind == TOKEN_LEFT_PAREN) - (token.kind == TOKEN_RIGHT_PAREN);
        const struct macro *named = find_macro(pp, token.name);
        if (named != NULL && named->is_active)
            token.flags |= TOKEN_NEVER_EXPANDS;
        VEC_PUSH(pp->arena, &call->written, token);
    }
    count_expanded(pp, call->written.count, call->loc);
    return check_argument_count(pp, call);
}

struct token_span {
    const struct token *first;
    uint32_t count;
};

static struct argument *argument_for(struct preprocessor *pp, const struct call *call,
                                     const struct token *parameter)
{
    return &pp->arguments.items[call->first_argument + parameter->parameter - 1];
}

static struct token_span written_argument(struct preprocessor *pp, const struct call *call,
                                          const struct token *parameter)
{
    const struct argument *argument = argument_for(pp, call, parameter);
    if (argument->count == 0)
        return (struct token_span){NULL, 0};
    return (struct token_span){call->written.items + argument->first, argument->count};
}

static bool names_a_macro(const struct preprocessor *pp, struct token_span span)
{
    for (uint32_t i = 0; i < span.count; i++) {
        if (find_macro(pp, span.first[i].name) != NULL)
            return true;
    }
    return false;
}

static struct token_span expanded_argument(struct preprocessor *pp, struct call *call,
                                           const struct token *parameter)
{
    struct token_span written = written_argument(pp, call, parameter);
    if (!argument_for(pp, call, parameter)->is_expanded) {
        if (!names_a_macro(pp, written))
            return written;
        uint32_t first = call->expanded.count;
        VEC_PUSH(pp->arena, &pp->expansions,
                 (struct expansion){.next = written.first, .end = written.first + written.count});
        struct token token;
        for (next_expanded(pp, &token); token.kind != TOKEN_END; next_expanded(pp, &token))
            VEC_PUSH(pp->arena, &call->expanded, token);
        pop_expansion(pp);
        struct argument *argument = argument_for(pp, call, parameter);
        argument->is_expanded = true;
        argument->expanded_first = first;
        argument->expanded_count = call->expanded.count - first;
    }
    const struct argument *argument = argument_for(pp, call, parameter);
    if (argument->expanded_count == 0)
        return (struct token_span){NULL, 0};
    return (struct token_span){call->expanded.items + argument->expanded_first,
                               argument->expanded_count};
}

/* Long spellings count against the limit as the tokens that would fill them. */
static void check_made_token(struct preprocessor *pp, const struct buffer *text, source_loc loc)
{
    if (text->size > MAX_MADE_TOKEN_LENGTH)
        context_fatal(pp->context, loc, "a macro makes a token of more than %d bytes",
                      MAX_MADE_TOKEN_LENGTH);
    count_expanded(pp, text->size / sizeof(struct token), loc);
}

static struct token stringize(struct preprocessor *pp, struct token_span span, source_loc loc)
{
    struct buffer text = {.arena = pp->arena};
    buffer_puts(&text, "\"");
    for (uint32_t i = 0; i < span.count && text.size <= MAX_MADE_TOKEN_LENGTH; i++) {
        const struct token *token = &span.first[i];
        if (i > 0 && (token->flags & TOKEN_AFTER_SPACE))
            buffer_puts(&text, " ");
        if (token->kind == TOKEN_STRING_LITERAL || token->kind == TOKEN_CHARACTER ||
            (token->kind == TOKEN_INVALID && i + 1 == span.count))
            literal_escape(&text, spelling_of(pp, token));
        else
            buffer_puts(&text, spelling_of(pp, token));
    }
    buffer_puts(&text, "\"");
    check_made_token(pp, &text, loc);
    return (struct token){.kind = TOKEN_STRING_LITERAL,
                          .name = name_of(&pp->context->names, buffer_text(&text)),
                          .loc = loc};
}

struct lexer open_scratch_text(struct preprocessor *pp, struct buffer *text)
{
    size_t size = text->size;
    memset(buffer_extend(text, FILE_PADDING), 0, FILE_PADDING);
    struct lexer lexer = lexer_open(pp->context, (const char *)text->bytes, size, NO_LOC);
    lexer.flags = 0;
    lexer.in_directive = true;
    return lexer;
}

/* Joins `right` to `left`, unless that makes no single token. */
static bool paste(struct preprocessor *pp, struct token *left, const struct token *right,
                  source_loc loc)
{
    struct buffer *text = &pp->paste_text;
    text->size = 0;
    buffer_puts(text, spelling_of(pp, left));
    buffer_puts(text, spelling_of(pp, right));
    check_made_token(pp, text, loc);
    struct lexer lexer = open_scratch_text(pp, text);
    struct token joined = {0};
    if (left->kind != TOKEN_SLASH || right->kind == TOKEN_ASSIGN)
        lexer_next(&lexer, &joined);
    if (joined.kind == TOKEN_END || lexer.next != lexer.end) {
        diag_error(pp->diag, loc, "pasting '%s' and '%s' does not make one token",
                   spelling_of(pp, left), spelling_of(pp, right));
        return false;
    }
    joined.flags = left->flags & SPACING;
    joined.loc = loc;
    *left = joined;
    return true;
}

/* The first token is spaced as the parameter that it replaces. */
static void append_span(struct preprocessor *pp, struct call *call, struct token_span span,
                        uint8_t spacing)
{
    if (span.count == 0)
        return;
    count_expanded(pp, span.count, call->loc);
    VEC_RESERVE(pp->arena, &call->result, (size_t)call->result.count + span.count);
    struct token *first = call->result.items + call->result.count;
    memcpy(first, span.first, span.count * sizeof *first);
    first->flags = (uint8_t)((first->flags & ~SPACING) | spacing);
    call->result.count += span.count;
}

/* What the operand at `*item` stands for. `own` is room for a single token. */
static struct token_span read_operand(struct preprocessor *pp, struct call *call,
                                      const struct token **item, struct token *own)
{
    const struct macro *macro = call->macro;
    const struct token *token = (*item)++;
    if (token->parameter != 0) {
        bool is_pasted = (token > macro->body && token[-1].kind == TOKEN_PASTE) ||
                         (*item < macro->body + macro->body_count && token[1].kind == TOKEN_PASTE);
        return is_pasted && !pp->request->legacy_macro_expansion
                   ? written_argument(pp, call, token)
                   : expanded_argument(pp, call, token);
    }
    *own = *token;
    own->loc += call->loc_shift;
    if (token->kind == TOKEN_HASH && macro->is_function)
        *own = stringize(pp, written_argument(pp, call, (*item)++), own->loc);
    return (struct token_span){own, 1};
}

/* Whether a token of a definition stands for itself. */
static bool is_literal(const struct token *item)
{
    return item->parameter == 0 && item->kind != TOKEN_PASTE && item->kind != TOKEN_HASH;
}

/* Returns the first token that does not stand for itself. */
static const struct token *append_literals(struct preprocessor *pp, struct call *call,
                                           const struct token *item)
{
    const struct token *first = item, *end = call->macro->body + call->macro->body_count;
    VEC_RESERVE(pp->arena, &call->result, call->result.count + (size_t)(end - item));
    struct token *copy = call->result.items + call->result.count;
    for (; item < end && is_literal(item); item++, copy++) {
        *copy = *item;
        copy->loc += call->loc_shift;
    }
    call->result.count += (uint32_t)(item - first);
    count_expanded(pp, (size_t)(item - first), call->loc);
    return item;
}

static void substitute(struct preprocessor *pp, struct call *call)
{
    const struct macro *macro = call->macro;
    bool left_is_empty = true;
    for (const struct token *item = macro->body; item < macro->body + macro->body_count;) {
        if (is_literal(item)) {
            item = append_literals(pp, call, item);
            left_is_empty = false;
            continue;
        }
        const struct token *start = item;
        bool pastes = start->kind == TOKEN_PASTE;
        item += pastes;
        struct token own;
        struct token_span span = read_operand(pp, call, &item, &own);
        bool is_empty = span.count == 0;
        uint8_t spacing = start->flags;
        if (pastes && !left_is_empty) {
            struct token *left = &VEC_LAST(&call->result);
            if (left->kind == TOKEN_COMMA && macro->is_variadic &&
                start[1].parameter == macro->parameter_count) {
                call->result.count -= is_empty; /* GNU's `, ## __VA_ARGS__` */
                left_is_empty = is_empty;
            } else if (!is_empty && paste(pp, left, span.first, start->loc + call->loc_shift)) {
                span = (struct token_span){span.first + 1, span.count - 1};
                spacing = span.count > 0 ? span.first->flags & SPACING : 0;
            }
        } else {
            left_is_empty = is_empty;
        }
        append_span(pp, call, span, spacing);
    }
}

static uint32_t register_use(struct preprocessor *pp, const struct macro *macro, source_loc use)
{
    source_loc first = macro->body[0].loc, last = macro->body[macro->body_count - 1].loc;
    source_loc start =
        source_add_expansion(pp->context->sources, macro->name, use, first, last - first + 1);
    return start == NO_LOC ? 0 : start - first;
}

static void push_replacement(struct preprocessor *pp, struct macro *macro, source_loc loc)
{
    struct call call = {.macro = macro, .loc = loc, .first_argument = pp->arguments.count};
    call.written = take_buffer(pp);
    call.expanded = take_buffer(pp);
    call.result = take_buffer(pp);
    enter_nesting(pp, loc);
    if ((!macro->is_function || read_arguments(pp, &call)) && macro->body_count > 0) {
        call.loc_shift = register_use(pp, macro, loc);
        substitute(pp, &call);
    }
    pp->nesting--;
    pp->arguments.count = call.first_argument;
    return_buffer(pp, call.expanded);
    return_buffer(pp, call.written);
    if (call.result.count == 0) {
        return_buffer(pp, call.result);
        return;
    }
    macro->is_active = true;
    VEC_PUSH(pp->arena, &pp->expansions,
             (struct expansion){call.result.items, call.result.items + call.result.count, macro,
                                call.result, 0});
}

bool expand_macro(struct preprocessor *pp, struct macro *macro, struct token *token)
{
    if (macro->is_active)
        token->flags |= TOKEN_NEVER_EXPANDS;
    if (token->flags & TOKEN_NEVER_EXPANDS)
        return false;
    if (macro->is_builtin)
        return expand_builtin(pp, token);
    if (macro->is_function && !parenthesis_follows(pp))
        return false;

    if (pp->expansions.count == 0)
        pp->tokens_before_use = pp->tokens_expanded;
    count_expanded(pp, macro->body_count, token->loc);
    if (macro->is_function || macro->pastes) {
        push_replacement(pp, macro, token->loc);
    } else if (macro->body_count > 0) {
        macro->is_active = true;
        VEC_PUSH(pp->arena, &pp->expansions,
                 (struct expansion){.next = macro->body,
                                    .end = macro->body + macro->body_count,
                                    .macro = macro,
                                    .loc_shift = register_use(pp, macro, token->loc)});
    }
    pp->pending_flags = token->flags & SPACING;
    return true;
}
