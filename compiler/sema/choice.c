/* choice.c: the conditional operator, which evaluates one arm from HLSL 2021 on and both before. */
#include "compiler/sema/internal.h"

struct expr *new_choice(struct sema *sema, source_loc loc, struct expr *condition,
                        struct expr *if_true, struct expr *if_false)
{
    bool short_circuits = sema->language >= 2021;
    if (condition->kind == EXPR_CONSTANT) {
        struct expr *chosen = condition->bits ? if_true : if_false;
        struct expr *other = condition->bits ? if_false : if_true;
        if (chosen->kind == EXPR_CONSTANT && (short_circuits || other->kind == EXPR_CONSTANT))
            return new_constant(sema, loc, chosen->type, chosen->bits);
    }
    struct expr *choice =
        new_expr(sema, short_circuits ? EXPR_CONDITIONAL : EXPR_SELECT, loc, if_true->type, 3);
    choice->operands[0] = condition;
    choice->operands[1] = if_true;
    choice->operands[2] = if_false;
    return choice;
}

/* The type of both arms, or poison with the reason reported. */
static const struct type *arm_type(struct sema *sema, source_loc loc, const struct type *first,
                                   const struct type *second)
{
    const char *problem = "yields only scalars, vectors, matrices and resources, not";
    if (is_arithmetic(first) && is_arithmetic(second) && first != second) {
        const struct type *shape = common_shape(first, second);
        if (shape != NULL)
            return with_scalar(sema, shape, combine_scalars(first->scalar, second->scalar));
        problem = "cannot combine";
    } else if (!is_aggregate(first) && first->kind != TYPE_VOID) {
        if (first == second || is_same_resource(first, second))
            return first;
        problem = "cannot combine";
    }
    refuse(sema, loc, "'?:' %s '%s' and '%s'", problem, type_name(sema, first),
           type_name(sema, second));
    return sema->poison_type;
}

struct expr *check_conditional(struct sema *sema, source_loc loc, struct expr *condition,
                               struct expr *if_true, struct expr *if_false)
{
    if (is_poison(condition) || is_poison(if_true) || is_poison(if_false))
        return sema->poison;
    const struct type *mask = condition->type;
    if (!is_arithmetic(mask))
        return refuse(sema, loc, "'?:' needs a scalar, a vector or a matrix as condition, not '%s'",
                      type_name(sema, mask));
    if (sema->language >= 2021 && mask->element != NULL)
        return refuse(sema, loc,
                      "'?:' takes only a scalar condition from HLSL 2021 on; use select() for '%s'",
                      type_name(sema, mask));
    const struct type *type = arm_type(sema, loc, if_true->type, if_false->type);
    if (type->kind == TYPE_POISON)
        return sema->poison;

    if (component_count(mask) == 1) {
        mask = scalar_type(sema, SCALAR_BOOL);
        if (is_numeric(type) && component_count(type) == 1)
            type = scalar_type(sema, type->scalar);
    } else {
        if (is_arithmetic(type) && component_count(type) == 1)
            type = with_scalar(sema, mask, type->scalar);
        if (!is_numeric(type) || type->rows != mask->rows || type->columns != mask->columns)
            return refuse(sema, loc, "a condition of type '%s' cannot choose components of '%s'",
                          type_name(sema, mask), type_name(sema, type));
        mask = with_scalar(sema, type, SCALAR_BOOL);
    }
    return new_choice(sema, loc, convert(sema, condition, mask), convert(sema, if_true, type),
                      convert(sema, if_false, type));
}
