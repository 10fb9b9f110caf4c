/* constant.c: the values that are known while checking. Operators fold scalars as they are built;
 * whatever else may be constant is left to lowering. */
#include "compiler/lower/lower.h"
#include "compiler/sema/internal.h"

enum {
    GLANCE_DEPTH = 6
};

int64_t constant_integer(const struct expr *constant)
{
    if (constant->type->scalar == SCALAR_BOOL)
        return (int64_t)constant->bits;
    return ir_to_integer(lowered_scalar(constant->type), constant->bits);
}

struct expr *convert_constant(struct sema *sema, const struct expr *value, const struct type *type)
{
    enum ir_scalar from = lowered_scalar(value->type), to = lowered_scalar(type);
    if (!scalar_is_float(value->type->scalar)) {
        if (from == IR_BOOL || !scalar_is_float(type->scalar))
            return new_integer(sema, value->loc, type, constant_integer(value));
    } else if (to == IR_BOOL) {
        return new_constant(sema, value->loc, type, ir_to_real(from, value->bits) != 0);
    } else if (scalar_is_float(type->scalar)) {
        uint64_t bits = from == to ? value->bits : ir_from_real(to, ir_to_real(from, value->bits));
        return new_constant(sema, value->loc, type, bits);
    }
    return new_constant(sema, value->loc, type, ir_evaluate(IR_CONVERT, to, from, &value->bits));
}

/* Its initializer is its value: the application cannot supply another. */
static bool is_fixed(const struct decl *variable)
{
    return variable->annotations->modifiers & MODIFIER_CONST && variable->initializer != NULL &&
           (variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_STATIC) &&
           attribute_find(variable->annotations->attributes, ATTRIBUTE_VK_CONSTANT_ID) == NULL;
}

static struct expr *glance(struct sema *sema, struct expr *value, unsigned depth)
{
    if (value->kind == EXPR_CONSTANT)
        return value;
    if (depth == 0 || (value->type->kind != TYPE_SCALAR && value->type->kind != TYPE_ENUM))
        return NULL;
    if (value->kind == EXPR_VARIABLE) {
        struct expr *known =
            is_fixed(value->decl) ? glance(sema, value->decl->initializer, depth - 1) : NULL;
        return known != NULL ? new_constant(sema, value->loc, value->type, known->bits) : NULL;
    }
    if (value->kind == EXPR_CONDITIONAL) {
        struct expr *condition = glance(sema, value->operands[0], depth - 1);
        return condition != NULL ? glance(sema, value->operands[condition->bits ? 1 : 2], depth - 1)
                                 : NULL;
    }
    if (value->kind != EXPR_CONVERT && value->kind != EXPR_UNARY && value->kind != EXPR_BINARY)
        return NULL;
    struct expr *left = glance(sema, value->operands[0], depth - 1);
    if (left == NULL)
        return NULL;
    if (value->kind == EXPR_CONVERT)
        return convert_constant(sema, left, value->type);
    struct expr *right = value->count == 2 ? glance(sema, value->operands[1], depth - 1) : left;
    if (right == NULL)
        return NULL;
    return fold_operation(sema, value->loc, value->op, value->type, left, right);
}

struct expr *glance_constant(struct sema *sema, struct expr *value)
{
    return glance(sema, value, GLANCE_DEPTH);
}

struct expr *fold_operation(struct sema *sema, source_loc loc, enum ir_op op,
                            const struct type *type, const struct expr *left,
                            const struct expr *right)
{
    enum ir_scalar from = lowered_scalar(left->type);
    uint64_t operands[] = {left->bits, right->bits};
    if ((op == IR_DIV || op == IR_REM) && !scalar_is_float(type->scalar) && right->bits == 0)
        return NULL;
    if (op == IR_SHL || op == IR_SHR) {
        if (ir_scalar_info[from].min_precision)
            return NULL; /* the target decides how wide it is */
        operands[1] &= ir_scalar_info[from].bits - 1U;
    }
    return new_constant(sema, loc, type, ir_evaluate(op, lowered_scalar(type), from, operands));
}

struct expr *fold_constant(struct sema *sema, struct expr *value)
{
    struct expr *known = glance_constant(sema, value);
    if (known != NULL)
        return known;
    if (!is_number_or_enum(value->type) || component_count(value->type) != 1)
        return NULL;
    value = settle(sema, value);
    if (value->type->kind != TYPE_ENUM)
        value = convert_quietly(sema, value, scalar_type(sema, value->type->scalar));
    uint64_t bits;
    if (!lower_constant(sema, value, &bits))
        return NULL;
    return new_constant(sema, value->loc, value->type, bits);
}

bool check_integer_constant(struct sema *sema, struct expr *value, const char *what,
                            int64_t *result)
{
    if (is_poison(value))
        return false;
    const struct type *type = value->type;
    if (!is_number_or_enum(type) || component_count(type) != 1 || scalar_is_float(type->scalar)) {
        refuse(sema, value->loc, "%s must be an integer constant, but its type is '%s'", what,
               type_name(sema, type));
        return false;
    }
    struct expr *constant = fold_constant(sema, value);
    if (constant == NULL) {
        refuse(sema, value->loc, "%s must be an integer constant", what);
        return false;
    }
    *result = constant_integer(constant);
    return true;
}
