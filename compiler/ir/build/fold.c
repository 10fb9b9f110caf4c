/* fold.c: constants, conversions, comparisons and selections. Nothing here changes a result. */
#include "compiler/ir/build/internal.h"
#include "compiler/ir/evaluate.h"

const struct ir_inst *ir_uniform_constant(const struct ir_inst *value)
{
    if (value->op != IR_COMPOSITE)
        return value->op == IR_CONSTANT ? value : NULL;
    for (uint32_t i = 1; i < value->count; i++)
        if (value->operands[i] != value->operands[0])
            return NULL;
    return ir_uniform_constant(value->operands[0]);
}

bool ir_constant_equals(const struct ir_inst *value, int64_t number)
{
    const struct ir_inst *constant = ir_uniform_constant(value);
    if (constant == NULL)
        return false;
    enum ir_scalar scalar = constant->type->scalar;
    return ir_is_float(constant->type) ? ir_to_real(scalar, constant->bits) == (double)number
                                       : constant->bits == ir_from_integer(scalar, number);
}

static struct ir_inst *fold_constants(struct ir_builder *b, const struct ir_inst *model)
{
    if (model->type->kind != IR_TYPE_SCALAR)
        return ir_build_each_part(b, model);
    uint64_t bits[3] = {0};
    for (uint32_t i = 0; i < model->count; i++)
        bits[i] = model->operands[i]->bits;
    enum ir_scalar from = model->operands[0]->type->scalar;
    return ir_constant(b->module, model->type,
                       ir_evaluate(model->op, model->type->scalar, from, bits));
}

static bool differ_in_constant(const struct ir_inst *a, const struct ir_inst *b)
{
    return a->op == b->op && (a->op == IR_ADD || a->op == IR_MUL) &&
           a->operands[0] == b->operands[0] && ir_is_constant(a->operands[1]) &&
           ir_is_constant(b->operands[1]) && ((a->flags | b->flags) & IR_PRECISE) == 0;
}

static struct ir_inst *fold_select(struct ir_builder *b, struct ir_inst *model)
{
    struct ir_inst *condition = model->operands[0];
    struct ir_inst *if_true = model->operands[1], *if_false = model->operands[2];
    if (ir_equals(condition, 1) || if_true == if_false || if_false->op == IR_UNDEF)
        return if_true;
    if (ir_equals(condition, 0) || condition->op == IR_UNDEF || if_true->op == IR_UNDEF)
        return if_false;
    if (condition->op == IR_COMPOSITE)
        return ir_build_each_part(b, model);
    if (condition->op == IR_NOT)
        return ir_select(b, condition->operands[0], if_false, if_true);
    if (if_true->op == IR_SELECT && if_true->operands[0] == condition)
        return ir_select(b, condition, if_true->operands[1], if_false);
    if (if_false->op == IR_SELECT && if_false->operands[0] == condition)
        return ir_select(b, condition, if_true, if_false->operands[2]);
    if (differ_in_constant(if_true, if_false))
        return ir_binary(b, if_true->op, if_true->operands[0],
                         ir_select(b, condition, if_true->operands[1], if_false->operands[1]));
    if (condition->type != model->type)
        return NULL;

    if (ir_equals(if_false, 0) || if_false == condition)
        return ir_binary(b, IR_AND, condition, if_true);
    if (ir_equals(if_true, 1) || if_true == condition)
        return ir_binary(b, IR_OR, condition, if_false);
    if (ir_equals(if_true, 0))
        return ir_binary(b, IR_AND, ir_unary(b, IR_NOT, condition), if_false);
    if (ir_equals(if_false, 1))
        return ir_binary(b, IR_OR, ir_unary(b, IR_NOT, condition), if_true);
    return NULL;
}

/* Whether converting keeps every value. */
static bool widens(const struct ir_type *from, const struct ir_type *to)
{
    if (from->scalar == IR_BOOL)
        return true;
    return ir_class(from) == ir_class(to) && !ir_has_min_precision(to) &&
           ir_bits(from) <= ir_bits(to);
}

static struct ir_inst *fold_conversion(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *value = model->operands[0];
    const struct ir_type *from = value->type, *to = model->type;
    if (from == to)
        return value;
    if (to->scalar == IR_BOOL)
        return ir_binary(b, IR_NE, value, ir_zero(b->module, from));
    if (value->op == IR_CONVERT && widens(value->operands[0]->type, from))
        return ir_convert(b, value->operands[0], to->scalar);
    if (ir_is_integer(from) && ir_is_integer(to) && ir_bits(from) == ir_bits(to) &&
        ir_has_min_precision(from) == ir_has_min_precision(to))
        return ir_build(b, IR_BITCAST, to, &value, 1, 0);
    return NULL;
}

static struct ir_inst *fold_bitcast(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *value = model->operands[0];
    if (value->type == model->type)
        return value;
    if (value->op == IR_BITCAST)
        return ir_build(b, IR_BITCAST, model->type, value->operands, 1, 0);
    return NULL;
}

static enum ir_op mirrored(enum ir_op op)
{
    return op == IR_LT ? IR_GT : op == IR_GT ? IR_LT : op == IR_LE ? IR_GE : IR_LE;
}

static enum ir_op opposite(enum ir_op op)
{
    if (op == IR_EQ || op == IR_NE)
        return op == IR_EQ ? IR_NE : IR_EQ;
    return op == IR_LT ? IR_GE : op == IR_GE ? IR_LT : op == IR_LE ? IR_GT : IR_LE;
}

static struct ir_inst *fold_not(struct ir_builder *b, struct ir_inst *value)
{
    if (value->op == IR_NOT)
        return value->operands[0];
    /* A NaN fails an ordering and its opposite alike. */
    bool orders = ir_orders(value->op);
    if (value->op == IR_EQ || value->op == IR_NE ||
        (orders && !ir_is_float(value->operands[0]->type)))
        return ir_binary(b, opposite(value->op), value->operands[0], value->operands[1]);
    return NULL;
}

/* An operation with a constant, on a value that is one of two constants. */
static struct ir_inst *fold_choice(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *value = model->operands[0], *if_true, *if_false;
    if (value->op == IR_SELECT && ir_is_constant(value->operands[1]) &&
        ir_is_constant(value->operands[2])) {
        if_true = value->operands[1];
        if_false = value->operands[2];
    } else if (value->op == IR_CONVERT && value->operands[0]->type->scalar == IR_BOOL) {
        if_true = ir_integer(b->module, value->type, 1);
        if_false = ir_zero(b->module, value->type);
    } else {
        return NULL;
    }
    struct ir_inst *other = model->operands[model->count - 1];
    struct ir_inst *first[] = {if_true, other}, *second[] = {if_false, other};
    return ir_select(b, value->operands[0],
                     ir_build(b, model->op, model->type, first, model->count, 0),
                     ir_build(b, model->op, model->type, second, model->count, 0));
}

static struct ir_inst *fold_comparison(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[1];
    enum ir_op op = model->op;
    if (ir_is_float(left->type))
        return NULL;
    if (left == right)
        return ir_constant(b->module, model->type, op == IR_EQ || op == IR_LE || op == IR_GE);
    if (left->type->scalar == IR_BOOL && ir_uniform_constant(right) != NULL &&
        (op == IR_EQ || op == IR_NE))
        return ir_equals(right, op == IR_EQ) ? left : ir_unary(b, IR_NOT, left);
    return ir_compare_by_range(b, model);
}

/* Any value will do for an undefined one, and zero simplifies the most. */
static uint32_t define_operands(struct ir_builder *b, struct ir_inst *model)
{
    uint32_t constants = 0;
    for (uint32_t i = 0; i < model->count; i++) {
        if (model->operands[i]->op == IR_UNDEF)
            model->operands[i] = ir_zero(b->module, model->operands[i]->type);
        constants += ir_is_constant(model->operands[i]);
    }
    return constants;
}

static void put_constant_last(struct ir_inst *model)
{
    bool orders = ir_orders(model->op);
    if (!(orders || ir_has_trait(model, OP_COMMUTES)) || !ir_is_constant(model->operands[0]))
        return;
    struct ir_inst *constant = model->operands[0];
    model->operands[0] = model->operands[1];
    model->operands[1] = constant;
    if (orders)
        model->op = (uint8_t)mirrored(model->op);
}

struct ir_inst *ir_fold(struct ir_builder *b, struct ir_inst *model)
{
    enum ir_op op = model->op;
    if (op == IR_SELECT)
        return fold_select(b, model);
    if (op == IR_MARK_PRECISE || op == IR_MARK_NON_UNIFORM) {
        struct ir_inst *value = model->operands[0];
        bool is_moot = ir_is_constant(value) || value->op == IR_UNDEF || value->op == op ||
                       !ir_is_numeric(value->type);
        return is_moot ? value : NULL;
    }
    uint32_t constants = define_operands(b, model);
    if (constants == model->count)
        return fold_constants(b, model);
    put_constant_last(model);

    bool compares = ir_compares(op);
    bool converts = op == IR_CONVERT || op == IR_BITCAST;
    struct ir_inst *choice = NULL;
    if ((compares && constants == 1) || (converts && model->operands[0]->op == IR_SELECT))
        choice = fold_choice(b, model);
    if (choice != NULL)
        return choice;
    if (compares)
        return fold_comparison(b, model);
    if (converts)
        return op == IR_CONVERT ? fold_conversion(b, model) : fold_bitcast(b, model);
    if (op == IR_NOT)
        return fold_not(b, model->operands[0]);
    return ir_is_float(model->operands[0]->type) ? ir_simplify_float(b, model)
                                                 : ir_simplify_integer(b, model);
}
