/* expand.c: operations on whole vectors and matrices, in terms of simpler ones. */
#include "compiler/ir/build/internal.h"

static uint32_t column_count(const struct ir_type *type)
{
    return ir_component_count(type->kind == IR_TYPE_MATRIX ? type->element : type);
}

static bool is_native_matrix(const struct ir_builder *b, const struct ir_type *type)
{
    return !b->split_vectors && type->kind == IR_TYPE_MATRIX && ir_is_float(type) &&
           type->length > 1 && column_count(type) > 1;
}

static struct ir_inst *row_of(struct ir_builder *b, struct ir_inst *value, uint32_t row)
{
    return value->type->kind == IR_TYPE_MATRIX ? ir_extract(b, value, row) : value;
}

/* Of a vector, the vector itself. */
static struct ir_inst *column_of(struct ir_builder *b, struct ir_inst *value, uint32_t column)
{
    const struct ir_type *type = value->type;
    if (type->kind != IR_TYPE_MATRIX)
        return value;
    struct ir_inst *parts[FEW_PARTS];
    for (uint32_t row = 0; row < type->length; row++)
        parts[row] = ir_extract(b, ir_extract(b, value, row), column);
    return ir_construct(b, ir_vector_type(b->types, type->scalar, type->length), parts);
}

static struct ir_inst *sum_of_products(struct ir_builder *b, struct ir_inst *left,
                                       struct ir_inst *right)
{
    struct ir_inst *sum = ir_binary(b, IR_MUL, ir_extract(b, left, 0), ir_extract(b, right, 0));
    for (uint32_t i = 1; i < ir_component_count(left->type); i++) {
        struct ir_inst *terms[] = {ir_extract(b, left, i), ir_extract(b, right, i), sum};
        sum = ir_build(b, IR_MAD, sum->type, terms, 3, 0);
    }
    return sum;
}

static struct ir_inst *expand_product(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *left = model->operands[0], *right = model->operands[1];
    bool left_is_matrix = left->type->kind == IR_TYPE_MATRIX;
    bool right_is_matrix = right->type->kind == IR_TYPE_MATRIX;
    if ((left_is_matrix || right_is_matrix) && !(ir_is_constant(left) && ir_is_constant(right)) &&
        (!left_is_matrix || is_native_matrix(b, left->type)) &&
        (!right_is_matrix || is_native_matrix(b, right->type)))
        return NULL;

    uint32_t rows = left_is_matrix ? left->type->length : 1;
    uint32_t columns = right_is_matrix ? column_count(right->type) : 1;
    struct ir_inst *cells[FEW_PARTS], *result_rows[FEW_PARTS];
    for (uint32_t i = 0; i < rows * columns; i++)
        cells[i] =
            sum_of_products(b, row_of(b, left, i / columns), column_of(b, right, i % columns));
    if (model->type->kind != IR_TYPE_MATRIX)
        return ir_construct(b, model->type, cells);
    for (uint32_t row = 0; row < rows; row++)
        result_rows[row] = ir_construct(b, model->type->element, &cells[row * columns]);
    return ir_construct(b, model->type, result_rows);
}

static struct ir_inst *expand_transpose(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *matrix = model->operands[0];
    if (matrix->op == IR_TRANSPOSE)
        return matrix->operands[0];
    if (is_native_matrix(b, matrix->type) && !ir_is_constant(matrix))
        return NULL;
    struct ir_inst *rows[FEW_PARTS];
    for (uint32_t i = 0; i < column_count(matrix->type); i++)
        rows[i] = column_of(b, matrix, i);
    return ir_construct(b, model->type, rows);
}

static struct ir_inst *expand_reduction(struct ir_builder *b, enum ir_op op, struct ir_inst *value)
{
    bool stays = !b->split_vectors || (b->vector_arithmetic && ir_is_worth_keeping_whole(value));
    if (value->type->kind == IR_TYPE_VECTOR && stays && !ir_is_constant(value))
        return NULL;
    if (!ir_is_composite(value->type))
        return value;
    struct ir_inst *result = NULL;
    for (uint32_t i = 0; i < value->type->length; i++) {
        struct ir_inst *part = ir_extract(b, value, i);
        part = ir_build(b, op, ir_scalar_type(b->types, IR_BOOL), &part, 1, 0);
        result = i == 0 ? part : ir_binary(b, op == IR_ANY ? IR_OR : IR_AND, result, part);
    }
    return result;
}

static struct ir_inst *expand_dot(struct ir_builder *b, struct ir_inst *left, struct ir_inst *right)
{
    uint32_t length = ir_component_count(left->type), terms = length;
    if (length == 1 || !ir_is_float(left->type) || (ir_is_constant(left) && ir_is_constant(right)))
        return sum_of_products(b, left, right);
    if (ir_is_long_vector(left->type) && b->split_aggregates &&
        (!b->vector_arithmetic || ir_bits(left->type) == 64))
        return sum_of_products(b, left, right);
    if (!ir_may_be_inexact(b) || !(ir_is_constant(left) || ir_is_constant(right)))
        return NULL;
    const struct ir_inst *weights = ir_is_constant(left) ? left : right;
    for (uint32_t i = 0; i < length; i++)
        terms -= ir_equals(weights->operands[i], 0);
    return terms <= 1 ? sum_of_products(b, left, right) : NULL;
}

static struct ir_inst *expand_power(struct ir_builder *b, struct ir_inst *base,
                                    struct ir_inst *exponent)
{
    if (!b->split_vectors)
        return NULL;
    if (ir_equals(exponent, 2))
        return ir_binary(b, IR_MUL, base, base);
    return ir_unary(b, IR_EXP2, ir_binary(b, IR_MUL, ir_unary(b, IR_LOG2, base), exponent));
}

struct ir_inst *ir_expand_operation(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *const *operands = model->operands;
    switch (model->op) {
    case IR_PRODUCT:
        return expand_product(b, model);
    case IR_TRANSPOSE:
        return expand_transpose(b, model);
    case IR_ANY:
    case IR_ALL:
        return expand_reduction(b, model->op, operands[0]);
    case IR_DOT:
        return expand_dot(b, operands[0], operands[1]);
    case IR_POW:
        return expand_power(b, operands[0], operands[1]);
    case IR_SPLIT_DOUBLE:
        if (operands[0]->op != IR_CONSTANT)
            return NULL;
        return ir_construct(b, model->type,
                            (struct ir_inst *[]){
                                ir_u32(b->module, (uint32_t)operands[0]->bits),
                                ir_u32(b->module, (uint32_t)(operands[0]->bits >> 32)),
                            });
    default:
        return NULL;
    }
}
