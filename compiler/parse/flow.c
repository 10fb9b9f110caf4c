/* flow.c: where control can go: off the end of a function, or past the cases of a `switch`. */
#include "compiler/parse/internal.h"

/* The ways in which statements can be left, other than by `return`. */
enum way_out {
    BY_END = 1 << 0,
    BY_BREAK = 1 << 1,
    BY_CONTINUE = 1 << 2,
};

static unsigned ways_out(struct sema *sema, const struct stmt *list, bool is_entered);

/* A missing condition is true. */
static bool can_be(struct sema *sema, struct expr *condition, bool outcome)
{
    if (condition == NULL)
        return outcome;
    const struct expr *constant = fold_constant(sema, condition);
    return constant == NULL || (constant->bits != 0) == outcome;
}

static bool has_label(const struct stmt *list, uint64_t bits)
{
    for (; list != NULL; list = list->next) {
        if (list->kind == STMT_CASE && list->value != NULL && list->value->bits == bits)
            return true;
    }
    return false;
}

static const struct decl *switched_enum(const struct stmt *stmt)
{
    const struct expr *selector = stmt->value;
    while (selector->kind == EXPR_CONVERT && selector->loc == selector->operands[0]->loc)
        selector = selector->operands[0];
    return selector->type->kind == TYPE_ENUM ? selector->type->decl : NULL;
}

static const struct decl *find_missing_case(struct sema *sema, const struct stmt *stmt)
{
    struct map labels = {0};
    for (const struct stmt *label = stmt->body; label != NULL; label = label->next) {
        if (label->kind == STMT_CASE && label->value != NULL)
            map_put(sema->nodes, &labels, label->value->bits, label);
    }
    VEC_FOR_EACH (enumerator, &switched_enum(stmt)->scope->declared) {
        if (map_get(&labels, (*enumerator)->initializer->bits) == NULL)
            return *enumerator;
    }
    return NULL;
}

void warn_of_missing_cases(struct parser *parser, const struct stmt *stmt)
{
    const struct decl *missing =
        switched_enum(stmt) != NULL ? find_missing_case(parser->sema, stmt) : NULL;
    if (missing != NULL)
        diag_warning(parser->diag, stmt->loc, "switch", "this 'switch' has no case for '%s'",
                     spelled(parser, missing->name));
}

/* As in DXC, a label for each enumerator counts as a `default`. */
static bool covers_every_value(struct sema *sema, const struct stmt *stmt)
{
    for (const struct stmt *label = stmt->body; label != NULL; label = label->next) {
        if (label->kind == STMT_CASE && label->value == NULL)
            return true;
    }
    const struct expr *selector = fold_constant(sema, stmt->value);
    if (selector != NULL)
        return has_label(stmt->body, selector->bits);
    return switched_enum(stmt) != NULL && find_missing_case(sema, stmt) == NULL;
}

static unsigned ways_out_of_one(struct sema *sema, const struct stmt *stmt)
{
    unsigned ways;
    switch (stmt->kind) {
    case STMT_RETURN:
        return 0;
    case STMT_BREAK:
        return BY_BREAK;
    case STMT_CONTINUE:
        return BY_CONTINUE;
    case STMT_BLOCK:
        return ways_out(sema, stmt->body, true);
    case STMT_IF:
        return ways_out(sema, stmt->body, can_be(sema, stmt->value, true)) |
               ways_out(sema, stmt->otherwise, can_be(sema, stmt->value, false));
    case STMT_LOOP:
    case STMT_DO:
        ways = ways_out(sema, stmt->body, true);
        bool is_tested = stmt->kind == STMT_LOOP || (ways & (BY_END | BY_CONTINUE));
        return (ways & BY_BREAK) || (is_tested && can_be(sema, stmt->value, false)) ? BY_END : 0;
    case STMT_SWITCH:
        ways = ways_out(sema, stmt->body, false);
        if ((ways & BY_BREAK) || !covers_every_value(sema, stmt))
            ways |= BY_END;
        return ways & ~BY_BREAK;
    default:
        return BY_END;
    }
}

static unsigned ways_out(struct sema *sema, const struct stmt *list, bool is_entered)
{
    unsigned ways = is_entered ? BY_END : 0;
    for (; list != NULL; list = list->next) {
        if (list->kind == STMT_CASE)
            ways |= BY_END;
        else if (ways & BY_END)
            ways = (ways & ~BY_END) | ways_out_of_one(sema, list);
    }
    return ways;
}

bool can_reach_end(struct sema *sema, const struct stmt *list)
{
    const struct stmt *last = list;
    while (last != NULL && last->next != NULL)
        last = last->next;
    if (last != NULL && last->kind == STMT_RETURN)
        return false;
    return ways_out(sema, list, true) & BY_END;
}
