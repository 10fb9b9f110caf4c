/* algebra.c: identities of arithmetic. A constant operand of a commuting operation is the last. */
#include "compiler/ir/build/internal.h"
#include "compiler/ir/evaluate.h"

#include <math.h>

/* Whether `value` is that operation, and may be looked into. */
static bool is_open(const struct ir_inst *value, enum ir_op op)
{
    return value->op == op && (!ir_is_float(value->type) || (value->flags & IR_PRECISE) == 0);
}

static bool is_with_constant(const struct ir_inst *value, enum ir_op op)
{
    return is_open(value, op) && ir_is_constant(value->operands[1]);
}

/* Two steps may each stay in range where one constant for both does not. */
static bool is_in_range(struct ir_builder *b, struct ir_inst *constant)
{
    const struct ir_type *tests = ir_with_scalar(b->types, constant->type, IR_BOOL);
    return ir_equals(ir_build(b, IR_IS_NORMAL, tests, &constant, 1, 0), 1);
}

/* (x op c1) op c2 is x op (c1 op c2). */
static struct ir_inst *gather_constants(struct ir_builder *b, enum ir_op op, struct ir_inst *left,
                                        struct ir_inst *right)
{
    if (!ir_is_constant(right) || !is_with_constant(left, op))
        return NULL;
    struct ir_inst *gathered = ir_binary(b, op, left->operands[1], right);
    if (ir_is_float(gathered->type) && !is_in_range(b, gathered) &&
        !(op != IR_MUL && ir_equals(gathered, 0)))
        return NULL;
    return ir_binary(b, op, left->operands[0], gathered);
}

/* What holds for integers and, sign of zero and all, for floats. */
static struct ir_inst *simplify_signs(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[model->count - 1];
    switch (model->op) {
    case IR_NEG:
        return left->op == IR_NEG ? left->operands[0] : NULL;
    case IR_ABS:
        return left->op == IR_NEG || left->op == IR_ABS ? ir_unary(b, IR_ABS, left->operands[0])
                                                        : NULL;
    case IR_ADD:
        if (right->op == IR_NEG)
            return ir_binary(b, IR_SUB, left, right->operands[0]);
        return left->op == IR_NEG ? ir_binary(b, IR_SUB, right, left->operands[0]) : NULL;
    case IR_SUB:
        if (right->op == IR_NEG || ir_is_constant(right))
            return ir_binary(b, IR_ADD, left, ir_unary(b, IR_NEG, right));
        return NULL;
    case IR_MUL:
        if (left->op == IR_NEG && (right->op == IR_NEG || ir_is_constant(right)))
            return ir_binary(b, IR_MUL, left->operands[0], ir_unary(b, IR_NEG, right));
        return NULL;
    case IR_MIN:
    case IR_MAX:
        return left == right ? left : NULL;
    default:
        return NULL;
    }
}

static struct ir_inst *simplify_sum(struct ir_builder *b, struct ir_inst *left,
                                    struct ir_inst *right)
{
    if (ir_equals(right, 0))
        return left;
    if (is_open(left, IR_SUB) && left->operands[1] == right)
        return left->operands[0];
    if (ir_is_float(left->type) && is_open(right, IR_SUB) &&
        right->operands[1] == left) /* a lerp */
        return right->operands[0];
    if (ir_is_constant(right) && is_open(left, IR_SUB) && ir_is_constant(left->operands[0]))
        return ir_binary(b, IR_SUB, ir_binary(b, IR_ADD, left->operands[0], right),
                         left->operands[1]);
    return gather_constants(b, IR_ADD, left, right);
}

static struct ir_inst *simplify_difference(struct ir_builder *b, struct ir_inst *left,
                                           struct ir_inst *right)
{
    if (left == right)
        return ir_zero(b->module, left->type);
    if (ir_equals(left, 0))
        return ir_unary(b, IR_NEG, right);
    if (is_open(left, IR_ADD) && (left->operands[0] == right || left->operands[1] == right))
        return left->operands[left->operands[0] == right];
    if (is_open(right, IR_SUB) && right->operands[0] == left)
        return right->operands[1];
    if (ir_is_constant(left) && is_with_constant(right, IR_ADD))
        return ir_binary(b, IR_SUB, ir_binary(b, IR_SUB, left, right->operands[1]),
                         right->operands[0]);
    return NULL;
}

/* What holds for integers, and for floats that need not be exact. */
static struct ir_inst *simplify_ring(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[model->count > 1];
    switch (model->op) {
    case IR_ADD:
        return simplify_sum(b, left, right);
    case IR_SUB:
        return simplify_difference(b, left, right);
    case IR_MUL:
        if (ir_equals(right, 0))
            return right;
        if (ir_equals(right, 1))
            return left;
        if (ir_equals(right, -1))
            return ir_unary(b, IR_NEG, left);
        return gather_constants(b, IR_MUL, left, right);
    case IR_MAD:
        if (ir_is_constant(left) || ir_equals(right, 0) || ir_equals(right, 1) ||
            ir_equals(right, -1) || ir_equals(model->operands[2], 0))
            return ir_binary(b, IR_ADD, ir_binary(b, IR_MUL, left, right), model->operands[2]);
        return NULL;
    case IR_DIV:
        return ir_equals(right, 1) ? left : NULL;
    case IR_MIN:
    case IR_MAX:
        return gather_constants(b, model->op, left, right);
    default:
        return NULL;
    }
}

static struct ir_inst *simplify_mask(struct ir_builder *b, struct ir_inst *value,
                                     struct ir_inst *mask)
{
    const struct ir_inst *constant = ir_uniform_constant(mask);
    if (constant == NULL)
        return gather_constants(b, IR_AND, value, mask);
    uint64_t possible = ir_possible_bits(value);
    if ((possible & constant->bits) == 0)
        return ir_zero(b->module, value->type);
    if ((possible & ~constant->bits) == 0)
        return value;
    return gather_constants(b, IR_AND, value, mask);
}

static struct ir_inst *simplify_shift(struct ir_builder *b, enum ir_op op, struct ir_inst *value,
                                      struct ir_inst *count)
{
    if (ir_equals(count, 0) || ir_equals(value, 0))
        return value;
    const struct ir_inst *outer = ir_uniform_constant(count);
    const struct ir_inst *inner = value->op == op ? ir_uniform_constant(value->operands[1]) : NULL;
    uint32_t width = ir_has_min_precision(value->type) ? 16 : ir_bits(value->type);
    if (outer == NULL || inner == NULL || outer->bits + inner->bits >= width)
        return NULL;
    return ir_binary(b, op, value->operands[0], ir_binary(b, IR_ADD, value->operands[1], count));
}

static bool has_zero_component(const struct ir_inst *value)
{
    if (value->op != IR_COMPOSITE && value->op != IR_CONSTRUCT)
        return value->op == IR_UNDEF || ir_equals(value, 0);
    for (uint32_t i = 0; i < value->count; i++)
        if (has_zero_component(value->operands[i]))
            return true;
    return false;
}

static struct ir_inst *simplify_division(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[1];
    const struct ir_type *type = model->type;
    if (has_zero_component(right))
        return type->kind == IR_TYPE_SCALAR ? ir_integer(b->module, type, -1)
                                            : ir_build_each_part(b, model);
    if (ir_equals(right, 1))
        return model->op == IR_DIV ? left : ir_zero(b->module, type);
    const struct ir_inst *divisor = ir_uniform_constant(right);
    if (divisor == NULL || ir_is_signed(type) || (divisor->bits & (divisor->bits - 1)) != 0)
        return NULL;
    if (model->op == IR_REM)
        return ir_binary(b, IR_AND, left, ir_constant(b->module, type, divisor->bits - 1));
    return ir_binary(b, IR_SHR, left, ir_integer(b->module, type, __builtin_ctzll(divisor->bits)));
}

/* Both compare (x & mask) with zero, with the same mask. */
static bool are_zero_tests(const struct ir_inst *left, const struct ir_inst *right, enum ir_op op)
{
    return left != right && left->op == op && right->op == op &&
           left->operands[1] == right->operands[1] && ir_equals(left->operands[1], 0) &&
           left->operands[0]->op == IR_AND && right->operands[0]->op == IR_AND &&
           left->operands[0]->operands[1] == right->operands[0]->operands[1];
}

static struct ir_inst *join_zero_tests(struct ir_builder *b, const struct ir_inst *left,
                                       const struct ir_inst *right)
{
    const struct ir_inst *first = left->operands[0], *second = right->operands[0];
    struct ir_inst *either = ir_binary(b, IR_OR, first->operands[0], second->operands[0]);
    return ir_binary(b, left->op, ir_binary(b, IR_AND, either, first->operands[1]),
                     left->operands[1]);
}

struct ir_inst *ir_simplify_integer(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[model->count > 1];
    switch (model->op) {
    case IR_AND:
        if (are_zero_tests(left, right, IR_EQ))
            return join_zero_tests(b, left, right);
        return left == right ? left : simplify_mask(b, left, right);
    case IR_OR:
        if (left == right || ir_equals(right, 0))
            return left;
        if (are_zero_tests(left, right, IR_NE))
            return join_zero_tests(b, left, right);
        return ir_equals(right, -1) ? right : gather_constants(b, IR_OR, left, right);
    case IR_XOR:
        if (left == right)
            return ir_zero(b->module, model->type);
        if (ir_equals(right, -1))
            return ir_unary(b, IR_NOT, left);
        return ir_equals(right, 0) ? left : gather_constants(b, IR_XOR, left, right);
    case IR_SHL:
    case IR_SHR:
        return simplify_shift(b, model->op, left, right);
    case IR_DIV:
    case IR_REM:
        return simplify_division(b, model);
    default:
        break;
    }
    struct ir_inst *simpler = simplify_signs(b, model);
    return simpler != NULL ? simpler : simplify_ring(b, model);
}

static bool rounds(enum ir_op op)
{
    return op == IR_FLOOR || op == IR_CEIL || op == IR_TRUNC || op == IR_ROUND;
}

/* Only by a power of two: another reciprocal is rounded, and 6 / 3 would no longer be 2. */
static struct ir_inst *divide_by_multiplying(struct ir_builder *b, struct ir_inst *left,
                                             struct ir_inst *right)
{
    const struct ir_inst *divisor = ir_uniform_constant(right);
    int exponent = 0;
    if (divisor == NULL ||
        fabs(frexp(ir_to_real(right->type->scalar, divisor->bits), &exponent)) != 0.5 ||
        exponent < -12 || exponent > 14)
        return NULL;
    struct ir_inst *one = ir_real(b->module, right->type, 1);
    return ir_binary(b, IR_MUL, left, ir_binary(b, IR_DIV, one, right));
}

/* (x * c1) / c2 and (x / c2) * c1 are x * (c1 / c2). */
static struct ir_inst *gather_ratio(struct ir_builder *b, enum ir_op op, struct ir_inst *left,
                                    struct ir_inst *right)
{
    if (!ir_is_constant(right) || !is_with_constant(left, op == IR_DIV ? IR_MUL : IR_DIV))
        return NULL;
    struct ir_inst *ratio = op == IR_DIV ? ir_binary(b, IR_DIV, left->operands[1], right)
                                         : ir_binary(b, IR_DIV, right, left->operands[1]);
    return is_in_range(b, ratio) ? ir_binary(b, IR_MUL, left->operands[0], ratio) : NULL;
}

static struct ir_inst *drop_zero_product(const struct ir_inst *model)
{
    if ((model->op != IR_MUL && model->op != IR_MAD) || !ir_equals(model->operands[1], 0))
        return NULL;
    return model->operands[model->count - 1];
}

struct ir_inst *ir_simplify_float(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0];
    if ((model->op == IR_SATURATE && left->op == IR_SATURATE) ||
        (rounds(model->op) && rounds(left->op)))
        return left;
    struct ir_inst *simpler = simplify_signs(b, model);
    if (simpler != NULL || (b->flags & IR_PRECISE))
        return simpler;
    if (!b->inexact)
        return b->drops_zero_products ? drop_zero_product(model) : NULL;
    if (model->op == IR_DIV)
        simpler = divide_by_multiplying(b, left, model->operands[1]);
    if (simpler == NULL && (model->op == IR_DIV || model->op == IR_MUL))
        simpler = gather_ratio(b, model->op, left, model->operands[1]);
    return simpler != NULL ? simpler : simplify_ring(b, model);
}
