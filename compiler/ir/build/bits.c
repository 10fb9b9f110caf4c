/* bits.c: what an integer's last few operations tell about its bits. */
#include "compiler/ir/build/internal.h"
#include "compiler/ir/evaluate.h"

enum {
    DEPTH = 4
};

static uint64_t all_bits(const struct ir_type *type)
{
    return low_bits(ir_bits(type));
}

/* The bits of any number up to `bound`. */
static uint64_t bits_up_to(uint64_t bound)
{
    return bound == 0 ? 0 : UINT64_MAX >> __builtin_clzll(bound);
}

static uint64_t possible_bits(const struct ir_inst *value, uint32_t depth);

static uint64_t bits_of_pair(const struct ir_inst *value, uint64_t left, uint64_t right)
{
    uint64_t all = all_bits(value->type), bound;
    bool is_positive = !ir_is_signed(value->type) || (left | right) <= all >> 1;
    bool is_by_constant = ir_uniform_constant(value->operands[1]) != NULL;
    switch (value->op) {
    case IR_AND:
        return left & right;
    case IR_OR:
    case IR_XOR:
        return left | right;
    case IR_ADD:
        if ((left & right) == 0)
            return left | right;
        return __builtin_add_overflow(left, right, &bound) ? all : bits_up_to(bound) & all;
    case IR_MUL:
        if (__builtin_mul_overflow(left, right, &bound))
            return all;
        return (is_by_constant && (right & (right - 1)) == 0 ? bound : bits_up_to(bound)) & all;
    case IR_SHL:
        return is_by_constant ? left << (right & 63) & all : all;
    case IR_SHR:
        return !is_positive ? all : is_by_constant ? left >> (right & 63) : bits_up_to(left);
    case IR_REM:
        return is_positive && is_by_constant ? bits_up_to(right - 1) & all : all;
    default:
        return is_positive ? bits_up_to(MIN(left, right)) : all;
    }
}

static uint64_t possible_bits(const struct ir_inst *value, uint32_t depth)
{
    uint64_t all = all_bits(value->type);
    /* How many bits these have is up to the device. */
    if (ir_has_min_precision(value->type))
        return all;
    const struct ir_inst *constant = ir_uniform_constant(value);
    if (constant != NULL || depth == 0)
        return constant != NULL ? constant->bits : all;
    switch (value->op) {
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_ADD:
    case IR_MUL:
    case IR_SHL:
    case IR_SHR:
    case IR_REM:
    case IR_MIN:
        return bits_of_pair(value, possible_bits(value->operands[0], depth - 1),
                            possible_bits(value->operands[1], depth - 1));
    case IR_SELECT:
        return possible_bits(value->operands[1], depth - 1) |
               possible_bits(value->operands[2], depth - 1);
    case IR_BITCAST:
    case IR_CONVERT: {
        const struct ir_type *from = value->operands[0]->type;
        bool keeps_bits = !ir_is_float(from) && (value->op == IR_BITCAST || !ir_is_signed(from));
        return keeps_bits ? possible_bits(value->operands[0], depth) & all : all;
    }
    default:
        return all;
    }
}

uint64_t ir_possible_bits(const struct ir_inst *value)
{
    return possible_bits(value, DEPTH);
}

struct ir_inst *ir_compare_by_range(struct ir_builder *b, const struct ir_inst *model)
{
    const struct ir_inst *value = model->operands[0];
    const struct ir_inst *constant = ir_uniform_constant(model->operands[1]);
    if (constant == NULL || ir_has_min_precision(value->type))
        return NULL;
    uint64_t greatest = ir_possible_bits(value);
    if (model->op == IR_EQ || model->op == IR_NE)
        return (constant->bits & ~greatest) != 0
                   ? ir_constant(b->module, model->type, model->op == IR_NE)
                   : NULL;
    if (ir_is_signed(value->type) && greatest > all_bits(value->type) >> 1)
        return NULL;
    enum ir_scalar scalar = value->type->scalar;
    uint64_t at_least = ir_evaluate(model->op, IR_BOOL, scalar, (uint64_t[]){0, constant->bits});
    uint64_t at_most =
        ir_evaluate(model->op, IR_BOOL, scalar, (uint64_t[]){greatest, constant->bits});
    return at_least == at_most ? ir_constant(b->module, model->type, at_least) : NULL;
}
