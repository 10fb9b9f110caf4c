/* unknown.c: reports a name that means nothing, with the nearest one that does. */
#include "compiler/parse/internal.h"
#include "compiler/support/suggest.h"

enum {
    MAX_ERRORS_WITH_SUGGESTIONS = 50
};

static void offer(const struct parser *parser, struct suggestion *suggestion,
                  const struct decl *decl, bool want_type)
{
    if (decl != NULL && (!want_type || is_type_decl(decl) || decl->kind == DECL_TEMPLATE))
        suggestion_offer(suggestion, spelled(parser, decl->name));
}

static void offer_scope(const struct parser *parser, struct suggestion *suggestion,
                        const struct scope *scope, bool want_type)
{
    VEC_FOR_EACH (decl, &scope->declared)
        offer(parser, suggestion, *decl, want_type);
    if (scope->decl != NULL) {
        VEC_FOR_EACH (field, &scope->decl->members)
            offer(parser, suggestion, *field, want_type);
    } else if (scope == parser->global_scope) {
        VEC_FOR_EACH (slot, &parser->slots)
            offer(parser, suggestion, slot->global, want_type);
    }
}

/* `flaot3` is offered `float3`. */
static void offer_builtin_types(struct parser *parser, struct suggestion *suggestion)
{
    const char *shape = suggestion->wanted + strcspn(suggestion->wanted, "1234");
    for (enum scalar_kind scalar = 0; scalar < SCALAR_KIND_COUNT; scalar++) {
        const char *text = arena_printf(parser->arena, "%s%s", scalar_info[scalar].spelling, shape);
        if (is_builtin_type_name(parser, name_of(parser->names, text)))
            suggestion_offer(suggestion, text);
    }
}

const char *suggest_name(struct parser *parser, struct scope *within, name_id name, bool want_type)
{
    struct suggestion suggestion = {.wanted = spelled(parser, name)};
    if (parser->diag->muted > 0 || parser->diag->error_count > MAX_ERRORS_WITH_SUGGESTIONS)
        return "";
    if (within != NULL) {
        offer_scope(parser, &suggestion, within, want_type);
    } else {
        for (uint32_t i = parser->locals.count; i-- > parser->at.first_local;)
            offer(parser, &suggestion, parser->locals.items[i].decl, want_type);
        for (const struct scope *scope = parser->at.scope; scope != NULL; scope = scope->parent)
            offer_scope(parser, &suggestion, scope, want_type);
        offer_builtin_types(parser, &suggestion);
        library_offer_names(parser->sema, &suggestion, want_type);
    }
    if (suggestion.best == NULL)
        return "";
    return arena_printf(parser->arena, "; did you mean '%s'?", suggestion.best);
}

void report_unknown_name(struct parser *parser, const struct name *name, bool want_type)
{
    const char *text = spelled(parser, name->id);
    const struct decl *owner = name->within != NULL ? name->within->decl : NULL;
    if (owner == NULL && name->qualifier != NO_NAME) {
        diag_error(parser->diag, name->loc, "'%s::%s' is not declared",
                   spelled(parser, name->qualifier), text);
        return;
    }
    const char *advice = suggest_name(parser, name->within, name->id, want_type);
    if (owner != NULL)
        diag_error(parser->diag, name->loc, "no member named '%s' in '%s'%s", text,
                   spelled(parser, owner->name), advice);
    else if (want_type)
        diag_error(parser->diag, name->loc, "unknown type name '%s'%s", text, advice);
    else
        diag_error(parser->diag, name->loc, "use of undeclared identifier '%s'%s", text, advice);
}
