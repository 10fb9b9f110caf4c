/* preprocess.c: the loop that reads a translation unit. */
#include "compiler/preprocess/internal.h"

enum {
    FEW_TOKENS = 1 << 10,
    MANY_TOKENS = 1 << 16, /* as an engine's shader has; room that is not used is given back */
    MAX_UNIT_TOKENS = 1 << 22,
};

static void make_room(struct preprocessor *pp)
{
    token_list *tokens = &pp->out->tokens;
    if (tokens->count >= MAX_UNIT_TOKENS)
        context_fatal(pp->context, VEC_LAST(tokens).loc, "the source has more than %d tokens",
                      MAX_UNIT_TOKENS);
    VEC_MOVE(pp->arena, tokens, tokens->count < FEW_TOKENS ? FEW_TOKENS : MANY_TOKENS);
}

/* Takes from the innermost expansion the tokens that name no macro. */
static void copy_plain_tokens(struct preprocessor *pp)
{
    token_list *tokens = &pp->out->tokens;
    struct expansion *expansion = &VEC_LAST(&pp->expansions);
    const struct token *next = expansion->next;
    const struct token *end =
        next + MIN(expansion->end - next, tokens->capacity - tokens->count - 1);
    struct token *copy = tokens->items + tokens->count;
    for (; next < end && find_macro(pp, next->name) == NULL; next++, copy++) {
        *copy = *next;
        copy->loc += expansion->loc_shift;
    }
    tokens->count += (uint32_t)(next - expansion->next);
    expansion->next = next;
}

static void read_unit(struct preprocessor *pp)
{
    token_list *tokens = &pp->out->tokens;
    for (;;) {
        if (UNLIKELY(tokens->count == tokens->capacity))
            make_room(pp);
        struct token token;
        if (pp->expansions.count > 0 || pp->pending_flags != 0) {
            if (pp->pending_flags == 0)
                copy_plain_tokens(pp);
            next_unexpanded(pp, &token);
        } else {
            const struct token *stop =
                lexer_run(&pp->lexer, tokens->items + tokens->count,
                          tokens->items + tokens->capacity - 1, pp->macros.items, pp->macros.count);
            tokens->count = (uint32_t)(stop - tokens->items);
            token = *stop;
            if (token.kind == TOKEN_HASH && (token.flags & TOKEN_STARTS_LINE)) {
                run_directive(pp, token.loc);
                continue;
            }
        }
        struct macro *macro = find_macro(pp, token.name);
        if (macro != NULL && expand_macro(pp, macro, &token))
            continue;
        if (UNLIKELY(token.kind == TOKEN_END) && leave_file(pp))
            continue;
        VEC_PUSH(pp->arena, tokens, token);
        if (token.kind == TOKEN_END)
            return;
    }
}

static void mark_matrix_packing(struct preprocessor *pp)
{
    token_list *tokens = &pp->out->tokens;
    uint32_t end = tokens->count;
    for (uint32_t i = pp->pack_changes.count; i-- > 0;) {
        const struct pack_change *change = &pp->pack_changes.items[i];
        for (; end > change->first_token; end--)
            tokens->items[end - 1].flags |= change->flag;
    }
}

/* The macro's strings lose their quotes, and any other tokens stay as they are. */
static void expand_root_signature(struct preprocessor *pp, const char *name)
{
    struct token token = {.kind = TOKEN_NAME, .name = name_of(&pp->context->names, name)};
    struct macro *macro = find_macro(pp, token.name);
    if (macro == NULL || macro->is_builtin || macro->is_function) {
        diag_error(pp->diag, NO_LOC, "the root signature macro '%s' is not defined", name);
        return;
    }
    token.loc = pp->out->root_signature_loc = macro->loc;
    expand_macro(pp, macro, &token);
    struct buffer text = {.arena = pp->arena};
    bool after_string = true;
    for (next_expanded(pp, &token); token.kind != TOKEN_END; next_expanded(pp, &token)) {
        const char *spelling = spelling_of(pp, &token);
        if (!after_string && (token.flags & TOKEN_AFTER_SPACE))
            buffer_puts(&text, " ");
        after_string = token.kind == TOKEN_STRING_LITERAL;
        buffer_append(&text, spelling + after_string, strlen(spelling) - (after_string ? 2 : 0));
    }
    pp->out->root_signature = buffer_text(&text);
}

void preprocess(struct context *context, const struct compile_request *request,
                const struct capabilities *capabilities, const struct file_provider *files,
                struct preprocessed *out)
{
    struct preprocessor pp = {.context = context,
                              .arena = context->arena,
                              .diag = &context->diag,
                              .request = request,
                              .provider = files,
                              .out = out,
                              .replay = {.store = request->token_store},
                              .paste_text = {.arena = context->arena}};
    *out = (struct preprocessed){0};
    context->diag.names = &context->names;
    token_intern_words(&context->names);
    define_builtin_macros(&pp);

    enter_main_file(&pp);
    size_t size;
    const char *predefined = predefined_text(&pp, capabilities, &size);
    enter_text(&pp, "<command line>", predefined, size);
    if (request->watcher.goes_on != NULL)
        pp.watched_text = pp.lexer.start;
    read_unit(&pp);

    token_list *tokens = &out->tokens;
    arena_give_back(pp.arena, tokens->items + tokens->count,
                    (tokens->capacity - tokens->count) * sizeof(struct token));
    tokens->capacity = tokens->count;

    mark_matrix_packing(&pp);
    if (request->root_signature_macro != NULL && request->goal != GOAL_PREPROCESSED_TEXT)
        expand_root_signature(&pp, request->root_signature_macro);
    VEC_FOR_EACH (macro, &pp.watched_macros)
        if ((*macro)->is_consulted)
            VEC_PUSH(pp.arena, &out->macros_consulted, name_text(&context->names, (*macro)->name));
    arena_give_back(pp.arena, pp.macros.items, pp.macros.capacity * sizeof(struct macro *));
}
