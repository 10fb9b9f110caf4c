/* body.c: when the bodies of functions are read, and what becomes of them.
 *
 * Most of an engine's headers is never called. A body from a header is therefore checked in an
 * arena that the next one reuses, and is read again if the entry point turns out to reach it. */
#include "compiler/parse/internal.h"
#include "compiler/preprocess/lexer.h"

enum {
    MAX_GENERATIONS = 1024
};

static void bind_parameters(struct parser *parser, struct decl *function)
{
    function->variable_count = function->members.count;
    VEC_FOR_EACH (item, &function->members) {
        struct decl *parameter = *item;
        parameter->type = require_complete(parser, parameter->loc, parameter->type, "a parameter");
        if (parameter->name != NO_NAME)
            bind_local(parser, parameter);
    }
    if (function->type->kind != TYPE_VOID)
        function->type = require_complete(parser, function->loc, function->type, "a result");
}

/* Returns what check_body() does. */
static const struct token *read_body(struct parser *parser, struct decl *function, bool may_discard)
{
    struct sema *sema = parser->sema;
    struct definition *definition = function->definition;
    if (definition->body.tokens == NULL)
        definition->body.tokens =
            lex_range(sema->context, definition->text.loc, definition->text.size);
    struct interruption saved;
    enter_passage(parser, &definition->body, &saved);
    uint32_t errors = parser->diag->error_count;
    uint32_t generation = parser->generation;
    parser->generation = definition->generation;

    definition->state = BODY_BEING_READ;

    sema->nodes = may_discard ? &parser->scratch : parser->arena;
    sema->function = function;
    bind_parameters(parser, function);
    function->body = parse_braced_statements(parser);

    const struct token *end = has_stopped(parser) ? NULL : parser->at.token;
    if (end != NULL && parser->diag->error_count == errors && function->type->kind > TYPE_VOID &&
        can_reach_end(sema, function->body))
        diag_warning(parser->diag, end[-1].loc, "return-type",
                     "control can reach the end of '%s', which must return a value",
                     spelled(parser, function->name));
    definition->state = BODY_KEPT;
    if (may_discard && parser->at.must_keep_body) {
        arena_init_within(&parser->scratch, parser->arena);
    } else if (may_discard) {
        definition->state = BODY_DISCARDED;
        function->body = NULL;
        arena_reset(&parser->scratch);
        VEC_PUSH(parser->arena, &parser->discarded_bodies, function);
    }
    parser->generation = generation;
    leave_passage(parser, &saved);
    return end;
}

static bool may_discard(const struct parser *parser, const struct decl *function)
{
    source_loc loc = function->definition->body.tokens->loc;
    return parser->sema->function == NULL && (loc < parser->main_start || loc > parser->main_end);
}

const struct token *check_body(struct parser *parser, struct decl *function)
{
    struct passage *body = &function->definition->body;
    body->horizon = parser->order;
    if (function->owner != NULL && parser->sema->function != NULL)
        body->horizon = MIN(body->horizon, parser->at.horizon);
    return read_body(parser, function, may_discard(parser, function));
}

/* The bodies of templates and of the library are read only when they are called. A local struct's
 * cannot wait, because they see locals. */
static bool can_wait(const struct parser *parser, const struct decl *function)
{
    const struct passage *body = &function->definition->body;
    return parser->sema->function == NULL &&
           (body->in_template || (body->in_library && !parser->sema->request->check_layers));
}

void take_body(struct parser *parser, struct decl *function)
{
    const struct token *end = NULL;
    if (can_wait(parser, function))
        end = skip_group(parser->at.token);
    else if (open_struct(parser) != NULL)
        VEC_PUSH(parser->arena, parser->at.unread_methods, function);
    else
        end = check_body(parser, function);
    parser->at.token = end != NULL ? end : skip_group(parser->at.token);
}

void keep_discarded_bodies(struct parser *parser)
{
    if (parser->sema->function != NULL || parser->at.in_template || parser->sema->in_library)
        return;
    VEC_FOR_EACH (function, &parser->discarded_bodies)
        function_body(parser->sema, *function);
    parser->discarded_bodies.count = 0;
}

struct stmt *function_body(struct sema *sema, struct decl *function)
{
    const struct definition *definition = function->definition;
    if (definition != NULL && definition->state < BODY_KEPT && definition->state != BODY_BEING_READ)
        read_body(sema->parser, function, false);
    return function->body;
}

void define_library_function(struct sema *sema, struct decl *function, struct library_text body,
                             const struct library_binding *bindings, uint32_t count)
{
    struct parser *parser = sema->parser;
    struct definition *definition = ARENA_NEW(parser->arena, struct definition);
    struct arena *nodes = sema->nodes;
    definition->text = body;
    definition->body = (struct passage){.scope = parser->library_scope, .in_library = true};
    sema->nodes = parser->arena;
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(parser->arena, &definition->body.bindings,
                 new_binding(parser, bindings[i].name, bindings[i].argument));
    sema->nodes = nodes;
    function->definition = definition;
    function->flags |= DECL_IS_DEFINED;
}

static void queue_body(struct parser *parser, struct decl *function, source_loc loc)
{
    struct definition *definition = function->definition;
    if (parser->generation >= MAX_GENERATIONS)
        context_fatal(parser->sema->context, loc,
                      "templates instantiate each other more than %d deep", MAX_GENERATIONS);
    definition->state = BODY_QUEUED;
    definition->generation = parser->generation + 1;
    definition->first_use = new_trail(parser, loc, function);
    definition->horizon_of_use = MIN(parser->at.horizon, parser->order);
    VEC_PUSH(parser->arena, &parser->queued_bodies, function);
}

void note_call(struct sema *sema, struct decl *function, source_loc loc)
{
    struct parser *parser = sema->parser;
    const struct definition *definition = function->definition;
    if (definition != NULL && definition->is_from_template && definition->state == BODY_UNREAD &&
        !parser->at.is_unevaluated && parser->diag->muted == 0)
        queue_body(parser, function, loc);
}

/* As in C++, this waits for the end of the unit, since a template may be defined after its use. */
void check_queued_bodies(struct parser *parser)
{
    for (uint32_t i = 0; i < parser->queued_bodies.count; i++) {
        struct decl *function = parser->queued_bodies.items[i];
        struct definition *definition = function->definition;
        if (definition->instance != NULL && !(function->flags & DECL_IS_DEFINED))
            find_instance_body(parser, function);
        if (definition->state != BODY_QUEUED || !(function->flags & DECL_IS_DEFINED))
            continue;
        definition->body.trail = definition->first_use;
        definition->body.horizon = MAX(definition->body.horizon, definition->horizon_of_use);
        read_body(parser, function, false);
    }
    parser->queued_bodies.count = 0;
}
