/* operator.c: the unary, binary and assignment operators. */
#include "compiler/sema/internal.h"

#define AS_OPERATOR_INFO(name, spelling, op) {spelling, op},
static const struct {
    char spelling[3];
    uint8_t op;
} operator_info[OPERATOR_COUNT] = {OPERATORS(AS_OPERATOR_INFO)};

name_id operator_name(struct sema *sema, enum operator_kind kind)
{
    name_id *name = &sema->types->operator_names[kind];
    if (*name == NO_NAME)
        *name = name_of(&sema->context->names, arena_printf(sema->context->arena, "operator%s",
                                                            operator_info[kind].spelling));
    return *name;
}

static bool is_shift(enum ir_op op)
{
    return op == IR_SHL || op == IR_SHR;
}

static bool is_bitwise(enum ir_op op)
{
    return op == IR_AND || op == IR_OR || op == IR_XOR;
}

static bool needs_integers(enum operator_kind kind)
{
    return (kind >= OPERATOR_SHIFT_LEFT && kind <= OPERATOR_BIT_XOR) || kind == OPERATOR_BIT_NOT;
}

/* Reports unless the operator can take this operand. */
static inline bool check_operand(struct sema *sema, source_loc loc, enum operator_kind kind,
                                 const struct type *type)
{
    if (is_arithmetic(type) && !(needs_integers(kind) && scalar_is_float(type->scalar)))
        return true;
    refuse(sema, loc, "'%s' needs %s, not '%s'", operator_info[kind].spelling,
           is_arithmetic(type) ? "an integer" : "a scalar, a vector or a matrix",
           type_name(sema, type));
    return false;
}

/* Folds scalars. `right` is NULL for a unary operation. */
static struct expr *new_operation(struct sema *sema, source_loc loc, enum ir_op op,
                                  const struct type *type, struct expr *left, struct expr *right)
{
    if (left->kind == EXPR_CONSTANT && (right == NULL || right->kind == EXPR_CONSTANT)) {
        struct expr *folded = fold_operation(sema, loc, op, type, left, right ? right : left);
        if (folded != NULL) {
            folded->op = op; /* for warn_of_precedence() */
            return folded;
        }
    }
    struct expr *operation = right != NULL ? new_binary(sema, EXPR_BINARY, loc, type, left, right)
                                           : new_unary(sema, EXPR_UNARY, type, left);
    operation->loc = loc;
    operation->op = op;
    return operation;
}

const struct type *common_shape(const struct type *left, const struct type *right)
{
    if (right->kind == TYPE_SCALAR)
        return left;
    const struct type *larger = component_count(left) >= component_count(right) ? left : right;
    const struct type *smaller = larger == left ? right : left;
    if (shape_converts(smaller, larger))
        return larger;
    return shape_converts(larger, smaller) ? smaller : NULL;
}

static enum scalar_kind shift_scalar(struct sema *sema, source_loc loc, enum scalar_kind value,
                                     enum scalar_kind count)
{
    if (value == SCALAR_LITERAL_INT && count != SCALAR_LITERAL_INT) {
        if (!sema->in_library)
            diag_warning(sema->diag, loc, "ambig-lit-shift",
                         "the type of this shift is ambiguous; give the literal a suffix such as "
                         "'u', or a cast");
        return count == SCALAR_UINT ? SCALAR_UINT : SCALAR_INT;
    }
    return value == SCALAR_BOOL ? SCALAR_INT : value;
}

/* The kind in which a binary operation is carried out. */
static enum scalar_kind operation_scalar(struct sema *sema, source_loc loc, enum ir_op op,
                                         const struct expr *left, const struct expr *right)
{
    if (is_shift(op))
        return shift_scalar(sema, loc, left->type->scalar, right->type->scalar);
    enum scalar_kind scalar = combine_scalars(left->type->scalar, right->type->scalar);
    if (scalar == SCALAR_BOOL && !is_bitwise(op) && op != IR_EQ && op != IR_NE)
        return SCALAR_INT;
    if (scalar_is_literal(scalar) &&
        (left->kind != EXPR_CONSTANT || right->kind != EXPR_CONSTANT) &&
        (is_comparison(op) || is_long_literal_chain(left)))
        return settled_pair(left, right);
    return scalar;
}

static bool check_division(struct sema *sema, source_loc loc, enum ir_op op,
                           enum scalar_kind scalar)
{
    if (scalar == SCALAR_MIN12INT || scalar == SCALAR_MIN16INT) {
        refuse(sema, loc, "a signed integer of minimum precision cannot be divided; cast to 'int'");
        return false;
    }
    if (scalar == SCALAR_DOUBLE && op == IR_REM && sema->unreachable == 0) {
        refuse(sema, loc, "'%%' cannot be used on doubles; cast to 'float'");
        return false;
    }
    return true;
}

/* Converts both operands to the shape of `shape`, and applies an operator that takes them. */
static struct expr *apply_binary(struct sema *sema, source_loc loc, enum ir_op op,
                                 const struct type *shape, struct expr *left, struct expr *right)
{
    enum scalar_kind scalar = operation_scalar(sema, loc, op, left, right);
    if ((op == IR_DIV || op == IR_REM) && !check_division(sema, loc, op, scalar))
        return sema->poison;
    const struct type *type = with_scalar(sema, shape, scalar);
    left = left->kind == EXPR_OLD_VALUE ? convert_quietly(sema, left, type)
                                        : convert(sema, left, type);
    right = is_shift(op) && shape_converts(right->type, type) ? convert_quietly(sema, right, type)
                                                              : convert(sema, right, type);
    if (is_poison(left) || is_poison(right))
        return sema->poison;
    if (is_comparison(op))
        type = with_scalar(sema, type, SCALAR_BOOL);
    return new_operation(sema, loc, op, type, left, right);
}

static struct expr *check_logical(struct sema *sema, source_loc loc, enum operator_kind kind,
                                  const struct type *shape, struct expr *left, struct expr *right)
{
    bool is_and = kind == OPERATOR_LOGICAL_AND, short_circuits = sema->language >= 2021;
    const struct type *type = with_scalar(sema, shape, SCALAR_BOOL);
    if (short_circuits && (left->type->element != NULL || right->type->element != NULL))
        return refuse(sema, loc, "'%s' takes only scalars from HLSL 2021 on; use %s() for '%s'",
                      operator_info[kind].spelling, is_and ? "and" : "or",
                      type_name(sema, (left->type->element != NULL ? left : right)->type));
    left = convert(sema, left, type);
    right = convert(sema, right, type);
    if (!short_circuits)
        return new_operation(sema, loc, operator_info[kind].op, type, left, right);
    struct expr *decided = new_constant(sema, loc, type, !is_and);
    return new_choice(sema, loc, left, is_and ? right : decided, is_and ? decided : right);
}

static struct expr *check_comma(struct sema *sema, source_loc loc, struct expr *left,
                                struct expr *right)
{
    if (right->type->kind == TYPE_OPAQUE)
        return refuse(sema, loc, "',' cannot yield '%s'", type_name(sema, right->type));
    return new_binary(sema, EXPR_COMMA, loc, right->type, for_effects(sema, left), right);
}

/* The operation of an operand that is written without parentheses, or IR_ABSENT. */
static enum ir_op bare_operation(const struct expr *operand)
{
    bool is_operation = operand->kind == EXPR_BINARY || operand->kind == EXPR_CONSTANT;
    return is_operation && !(operand->flags & EXPR_IS_PARENTHESIZED) ? operand->op : IR_ABSENT;
}

/* `flags & MASK == 0` and `a << b + c` rarely mean what they say. */
static void warn_of_precedence(struct sema *sema, source_loc loc, enum operator_kind kind,
                               const struct expr *left, const struct expr *right)
{
    enum ir_op first = bare_operation(left), second = bare_operation(right);
    const char *spelling = operator_info[kind].spelling;
    if (kind >= OPERATOR_BIT_AND && kind <= OPERATOR_BIT_XOR) {
        const struct expr *other = is_comparison(first) ? right : left;
        if (is_comparison(first) != is_comparison(second) && other->kind != EXPR_CONVERT &&
            other->type->scalar != SCALAR_BOOL && !is_bitwise(bare_operation(other)))
            diag_warning(sema->diag, loc, "parentheses",
                         "'%s' has lower precedence than the comparison, which is evaluated first",
                         spelling);
    } else if (is_shift(operator_info[kind].op) &&
               (first == IR_ADD || first == IR_SUB || second == IR_ADD || second == IR_SUB)) {
        diag_warning(sema->diag, loc, "shift-op-parentheses",
                     "'%s' has lower precedence than '+' and '-', which are evaluated first",
                     spelling);
    }
}

static NEVER_INLINE struct expr *check_any_binary(struct sema *sema, source_loc loc,
                                                  enum operator_kind kind, struct expr *left,
                                                  struct expr *right)
{
    enum ir_op op = operator_info[kind].op;
    const struct type *type = left->type;
    if (is_poison(left) || is_poison(right))
        return sema->poison;
    if (type->kind == TYPE_STRUCT) {
        struct expr *call = call_operator(sema, loc, kind, left, right);
        if (call != NULL)
            return call;
    }
    if (kind == OPERATOR_COMMA)
        return check_comma(sema, loc, left, right);
    bool of_one_enum = type == right->type && type->kind == TYPE_ENUM;
    if (of_one_enum && is_comparison(op)) {
        left = convert_scalars(sema, left, type->scalar);
        right = convert_scalars(sema, right, type->scalar);
    }
    if (!check_operand(sema, loc, kind, left->type) || !check_operand(sema, loc, kind, right->type))
        return sema->poison;
    const struct type *shape = common_shape(left->type, right->type);
    if (shape == NULL)
        return refuse(sema, loc, "'%s' cannot combine '%s' and '%s'%s",
                      operator_info[kind].spelling, type_name(sema, left->type),
                      type_name(sema, right->type),
                      op == IR_MUL ? "; use mul() for the product of matrices" : "");
    if (kind == OPERATOR_LOGICAL_AND || kind == OPERATOR_LOGICAL_OR)
        return check_logical(sema, loc, kind, shape, left, right);

    if (needs_integers(kind) && !sema->in_library)
        warn_of_precedence(sema, loc, kind, left, right);
    struct expr *result = apply_binary(sema, loc, op, shape, left, right);
    if (is_poison(result) || is_comparison(op))
        return result;
    if (of_one_enum)
        return convert_quietly(sema, result, type);
    return result->type->scalar == SCALAR_BOOL ? convert_scalars(sema, result, SCALAR_INT) : result;
}

/* Whether arithmetic with `other` is simply done in `type`. */
static bool absorbs(const struct type *type, const struct type *other)
{
    if (!is_numeric(type) || type->scalar == SCALAR_BOOL || scalar_is_literal(type->scalar))
        return false;
    return type == other || (other->kind == TYPE_SCALAR &&
                             (other->scalar == type->scalar ||
                              (scalar_is_literal(other->scalar) && scalar_is_float(type->scalar))));
}

struct expr *check_binary(struct sema *sema, source_loc loc, enum operator_kind kind,
                          struct expr *left, struct expr *right)
{
    const struct type *type = NULL;
    if (absorbs(left->type, right->type))
        type = left->type;
    else if (absorbs(right->type, left->type) &&
             (right->type->kind == TYPE_SCALAR || component_count(right->type) > 1))
        type = right->type;
    if (type == NULL ||
        kind > (scalar_is_float(type->scalar) ? OPERATOR_DIVIDE : OPERATOR_MULTIPLY))
        return check_any_binary(sema, loc, kind, left, right);
    left = convert(sema, left, type);
    return new_operation(sema, loc, operator_info[kind].op, type, left, convert(sema, right, type));
}

/* `place op= value`, for operands that the operator takes. */
static struct expr *update(struct sema *sema, source_loc loc, enum operator_kind kind,
                           struct expr *place, struct expr *value)
{
    enum ir_op op = operator_info[kind].op;
    const struct type *type = place->type;
    if (type->scalar == SCALAR_BOOL && !is_bitwise(op))
        return refuse(sema, loc, "'%s' cannot update '%s'", operator_info[kind].spelling,
                      type_name(sema, type));
    if (type->kind == TYPE_ENUM && value->type != type)
        return refuse(sema, loc, "'%s' cannot update the enum '%s' with '%s'",
                      operator_info[kind].spelling, type_name(sema, type),
                      type_name(sema, value->type));
    struct expr *old = new_expr(sema, EXPR_OLD_VALUE, place->loc, type, 0);
    struct expr *result = apply_binary(sema, loc, op, type, old, value);
    if (is_poison(result))
        return result;
    if (result->type != type && type->kind != TYPE_ENUM && glance_constant(sema, value) == NULL)
        warn_of_conversion(sema, result, type);
    struct expr *assignment = new_assignment(sema, loc, place, result);
    assignment->op = op;
    return assignment;
}

struct expr *check_assignment(struct sema *sema, source_loc loc, enum operator_kind kind,
                              struct expr *place, struct expr *value)
{
    if (!check_writable(sema, place) || is_poison(value))
        return sema->poison;
    if (kind == OPERATOR_ASSIGN)
        return new_assignment(sema, loc, place, convert(sema, value, place->type));
    if (!check_operand(sema, loc, kind, place->type) ||
        !check_operand(sema, loc, kind, value->type))
        return sema->poison;
    return update(sema, loc, kind, place, value);
}

static struct expr *check_step(struct sema *sema, source_loc loc, enum operator_kind kind,
                               struct expr *place)
{
    if (!check_writable(sema, place) || !check_operand(sema, loc, kind, place->type))
        return sema->poison;
    return update(sema, loc, kind, place,
                  new_integer(sema, loc, scalar_type(sema, place->type->scalar), 1));
}

struct expr *check_prefix(struct sema *sema, source_loc loc, enum operator_kind kind,
                          struct expr *operand)
{
    const struct type *type = operand->type;
    if (is_poison(operand))
        return operand;
    if (kind == OPERATOR_INCREMENT || kind == OPERATOR_DECREMENT)
        return check_step(sema, loc, kind, operand);
    if (type->kind == TYPE_STRUCT) {
        struct expr *call = call_operator(sema, loc, kind, operand, NULL);
        if (call != NULL)
            return call;
    }
    if (!check_operand(sema, loc, kind, type))
        return sema->poison;
    enum scalar_kind scalar = kind == OPERATOR_LOGICAL_NOT  ? SCALAR_BOOL
                              : type->scalar == SCALAR_BOOL ? SCALAR_INT
                                                            : type->scalar;
    struct expr *result = convert_scalars(sema, operand, scalar);
    if (kind != OPERATOR_ADD)
        result = new_operation(sema, loc, kind == OPERATOR_SUBTRACT ? IR_NEG : IR_NOT, result->type,
                               result, NULL);
    if (type->kind == TYPE_ENUM && kind != OPERATOR_LOGICAL_NOT)
        return convert_quietly(sema, result, type);
    return result;
}

struct expr *check_postfix(struct sema *sema, source_loc loc, enum operator_kind kind,
                           struct expr *operand)
{
    struct expr *step = check_step(sema, loc, kind, operand);
    if (!is_poison(step))
        step->flags = EXPR_YIELDS_OLD;
    return step;
}
