/* place.c: what can be written, and the nodes that write it. */
#include "compiler/sema/internal.h"

/* What a place is a part of, or NULL if it is no part. */
static const struct expr *enclosing_place(const struct expr *place)
{
    bool is_part = place->kind == EXPR_FIELD || place->kind == EXPR_SWIZZLE ||
                   place->kind == EXPR_INDEX || place->kind == EXPR_TRUNCATE ||
                   place->kind == EXPR_ASSIGN || place->kind == EXPR_COPY_BACK;
    return is_part ? place->operands[0] : NULL;
}

struct decl *place_variable(const struct expr *place)
{
    while (enclosing_place(place) != NULL)
        place = enclosing_place(place);
    return place->kind == EXPR_VARIABLE ? place->decl : NULL;
}

void note_assignment(const struct expr *place)
{
    struct decl *variable = place_variable(place);
    if (variable != NULL)
        variable->flags |= DECL_IS_ASSIGNED;
}

static void explain_value(struct sema *sema, const struct expr *value)
{
    for (const struct expr *part = value; part != NULL; part = enclosing_place(part))
        if (part->kind == EXPR_SWIZZLE && !(part->flags & EXPR_IS_PLACE) &&
            part->operands[0]->flags & EXPR_IS_PLACE) {
            refuse(sema, part->loc, "cannot assign to a swizzle that repeats a component");
            return;
        }
    refuse(sema, value->loc, "cannot assign to this expression: it is a value, not a place");
}

static void explain_read_only(struct sema *sema, const struct expr *place)
{
    const struct expr *cause = place;
    while (enclosing_place(cause) != NULL && enclosing_place(cause)->flags & EXPR_IS_READ_ONLY)
        cause = enclosing_place(cause);
    if (cause->kind != EXPR_VARIABLE && cause->kind != EXPR_FIELD) {
        if (cause->count > 0 && cause->operands[0] != NULL)
            refuse(sema, place->loc, "cannot assign to the contents of a read-only '%s'",
                   type_name(sema, cause->operands[0]->type));
        else
            refuse(sema, place->loc, "cannot assign to a read-only place");
        return;
    }
    const struct decl *decl = cause->decl;
    bool is_uniform = decl->kind == DECL_VARIABLE && decl->storage == STORAGE_UNIFORM;
    refuse(sema, place->loc, "cannot assign to '%s', which is %s", sema_name(sema, decl->name),
           is_uniform ? "supplied by the application; only a 'static' global can change" : "const");
    diag_note(sema->diag, decl->loc, "'%s' is declared here", sema_name(sema, decl->name));
}

bool check_writable(struct sema *sema, struct expr *place)
{
    if (is_writable(place)) {
        note_assignment(place);
        return true;
    }
    if (is_poison(place))
        return false;
    if (place->flags & EXPR_IS_PLACE)
        explain_read_only(sema, place);
    else
        explain_value(sema, place);
    return false;
}

struct expr *new_assignment(struct sema *sema, source_loc loc, struct expr *place,
                            struct expr *value)
{
    value = convert_quietly(sema, value, place->type);
    if (is_poison(value))
        return value;
    note_assignment(place);
    struct expr *assignment = new_binary(sema, EXPR_ASSIGN, loc, place->type, place, value);
    assignment->flags = EXPR_IS_PLACE;
    return assignment;
}

struct expr *pass_by_copy(struct sema *sema, struct expr *place, const struct type *type,
                          bool is_inout)
{
    if (!check_writable(sema, place))
        return sema->poison;
    if (is_numeric(type) && is_numeric(place->type) && type->scalar == place->type->scalar &&
        component_count(type) < component_count(place->type))
        return refuse(sema, place->loc,
                      "cannot truncate '%s' to an output of type '%s'; name a component",
                      type_name(sema, place->type), type_name(sema, type));
    struct expr *copy = new_expr(sema, EXPR_COPY_BACK, place->loc, type, 3);
    copy->operands[0] = place;
    if (is_inout) {
        copy->operands[1] =
            convert(sema, new_expr(sema, EXPR_OLD_VALUE, place->loc, place->type, 0), type);
        if (is_poison(copy->operands[1]))
            return sema->poison;
    }
    struct expr *result = new_expr(sema, EXPR_OLD_VALUE, place->loc, type, 0);
    copy->operands[2] = can_convert(sema, result, place->type)
                            ? convert_quietly(sema, result, place->type)
                            : convert(sema, result, place->type);
    return is_poison(copy->operands[2]) ? sema->poison : copy;
}
