/* bits.c: operations on the bits and bytes of numbers. Vulkan has most only for 32-bit words. */
#include "targets/spirv/emitter.h"

/* A number as unsigned words of its shape. Only a 64-bit one has a high word. */
struct words {
    const struct ir_type *type;
    spirv_id type_id;
    spirv_id low, high;
};

static spirv_id filled(struct emitter *e, const struct ir_type *type, uint64_t bits)
{
    return spirv_splat_bits(e, type->scalar, ir_component_count(type), bits);
}

static enum ir_scalar unsigned_scalar(const struct ir_type *type)
{
    return ir_bits(type) == 64 ? IR_U64 : ir_bits(type) == 32 ? IR_U32 : IR_U16;
}

static struct words split(struct emitter *e, spirv_id value, const struct ir_type *type)
{
    struct words words = {.type = ir_with_scalar(e->types, type, IR_U32)};
    words.type_id = spirv_type(e, words.type);
    const struct ir_type *whole = ir_with_scalar(e->types, type, unsigned_scalar(type));
    value = spirv_bitcast(e, value, type, whole->scalar);
    words.low = spirv_convert(e, value, whole, IR_U32);
    if (ir_bits(type) == 64) {
        value = OP(e, SpvOpShiftRightLogical, spirv_type(e, whole), value, filled(e, whole, 32));
        words.high = spirv_convert(e, value, whole, IR_U32);
    }
    return words;
}

static spirv_id emit_count_bits(struct emitter *e, const struct ir_inst *operand)
{
    struct words words = split(e, spirv_value(e, operand), operand->type);
    spirv_id count = OP(e, SpvOpBitCount, words.type_id, words.low);
    if (words.high == 0)
        return count;
    return OP(e, SpvOpIAdd, words.type_id, count, OP(e, SpvOpBitCount, words.type_id, words.high));
}

static spirv_id emit_reverse_bits(struct emitter *e, const struct ir_inst *operand)
{
    const struct ir_type *type = operand->type;
    if (ir_bits(type) == 32)
        return OP(e, SpvOpBitReverse, spirv_type(e, type), spirv_value(e, operand));
    struct words words = split(e, spirv_value(e, operand), type);
    spirv_id low = OP(e, SpvOpBitReverse, words.type_id, words.low);
    if (words.high == 0) {
        low = OP(e, SpvOpShiftRightLogical, words.type_id, low, filled(e, words.type, 16));
        return spirv_convert(e, low, words.type, type->scalar);
    }
    spirv_id high = OP(e, SpvOpBitReverse, words.type_id, words.high);
    spirv_id shifted = OP(e, SpvOpShiftLeftLogical, spirv_type(e, type),
                          spirv_convert(e, low, words.type, IR_U64), filled(e, words.type, 32));
    return OP(e, SpvOpBitwiseOr, spirv_type(e, type), shifted,
              spirv_convert(e, high, words.type, IR_U64));
}

static spirv_id emit_first_bit(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = inst->operands[0]->type;
    bool from_top = inst->op == IR_FIRST_BIT_HIGH;
    bool skips_sign = from_top && ir_is_signed(type);
    uint32_t find = from_top ? GLSLstd450FindUMsb : GLSLstd450FindILsb;
    spirv_id value = spirv_operand(e, inst, 0);
    if (ir_bits(type) == 32)
        return GLSL(e, skips_sign ? GLSLstd450FindSMsb : find, spirv_type(e, inst->type), value);

    if (skips_sign) {
        spirv_id sign = OP(e, SpvOpShiftRightArithmetic, spirv_type(e, type), value,
                           filled(e, type, ir_bits(type) - 1));
        value = OP(e, SpvOpBitwiseXor, spirv_type(e, type), value, sign);
    }
    struct words words = split(e, value, type);
    spirv_id low = GLSL(e, find, words.type_id, words.low);
    if (words.high == 0)
        return low;
    /* "None" is all ones, so it survives the `or` and loses the comparison. */
    spirv_id high = GLSL(e, find, words.type_id, words.high);
    high = OP(e, SpvOpBitwiseOr, words.type_id, high, filled(e, words.type, 32));
    return GLSL(e, from_top ? GLSLstd450SMax : GLSLstd450UMin, words.type_id, low, high);
}

static spirv_id emit_is_normal(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *operand = inst->operands[0];
    uint32_t bits = ir_bits(operand->type);
    uint64_t mask = bits == 64 ? 0x7ff0000000000000U : bits == 32 ? 0x7f800000U : 0x7c00U;
    const struct ir_type *type =
        ir_with_scalar(e->types, operand->type, unsigned_scalar(operand->type));
    spirv_id result_type = spirv_type(e, inst->type);
    spirv_id value = spirv_bitcast(e, spirv_value(e, operand), operand->type, type->scalar);
    spirv_id exponent = OP(e, SpvOpBitwiseAnd, spirv_type(e, type), value, filled(e, type, mask));
    spirv_id not_least = OP(e, SpvOpINotEqual, result_type, exponent, filled(e, type, 0));
    spirv_id not_greatest = OP(e, SpvOpINotEqual, result_type, exponent, filled(e, type, mask));
    return OP(e, SpvOpLogicalAnd, result_type, not_least, not_greatest);
}

static spirv_id emit_dot4_add(struct emitter *e, const struct ir_inst *inst)
{
    if (!spirv_at_least(e, 6))
        return spirv_unsupported(e, inst);
    spirv_capability(e, SpvCapabilityDotProduct);
    spirv_capability(e, SpvCapabilityDotProductInput4x8BitPacked);
    spirv_id type = spirv_type(e, inst->type);
    spirv_id dot =
        OP(e, ir_is_signed(inst->type) ? SpvOpSDot : SpvOpUDot, type, spirv_operand(e, inst, 0),
           spirv_operand(e, inst, 1), SpvPackedVectorFormatPackedVectorFormat4x8Bit);
    return OP(e, SpvOpIAdd, type, dot, spirv_operand(e, inst, 2));
}

static spirv_id emit_component(struct emitter *e, const struct ir_inst *inst,
                               const spirv_id *operands)
{
    switch (inst->op) {
    case IR_F32_TO_F16: {
        spirv_id pair = spirv_resize(e, operands[0], ir_scalar_type(e->types, IR_F32), 2);
        return GLSL(e, GLSLstd450PackHalf2x16, spirv_scalar_type(e, IR_U32), pair);
    }
    case IR_F16_TO_F32: {
        const struct ir_type *type = ir_vector_type(e->types, IR_F32, 2);
        spirv_id pair = GLSL(e, GLSLstd450UnpackHalf2x16, spirv_type(e, type), operands[0]);
        return spirv_extract(e, pair, type, 0);
    }
    default: {
        spirv_id pair = spirv_construct(e, ir_vector_type(e->types, IR_U32, 2), operands);
        return OP(e, SpvOpBitcast, spirv_scalar_type(e, IR_F64), pair);
    }
    }
}

static spirv_id emit_by_component(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id results[MAX_COMPONENTS];
    spirv_type(e, inst->type); /* refuses a long vector */
    for (uint32_t i = 0; i < ir_component_count(inst->type); i++) {
        spirv_id operands[2] = {0};
        for (uint32_t j = 0; j < inst->count; j++) {
            const struct ir_inst *operand = inst->operands[j];
            operands[j] = operand->op == IR_CONSTRUCT || operand->op == IR_COMPOSITE
                              ? spirv_operand(e, operand, i)
                              : spirv_extract(e, spirv_value(e, operand), operand->type, i);
        }
        results[i] = emit_component(e, inst, operands);
    }
    return spirv_construct(e, inst->type, results);
}

spirv_id spirv_emit_bits(struct emitter *e, const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_COUNT_BITS:
        return emit_count_bits(e, inst->operands[0]);
    case IR_REVERSE_BITS:
        return emit_reverse_bits(e, inst->operands[0]);
    case IR_FIRST_BIT_LOW:
    case IR_FIRST_BIT_HIGH:
        return emit_first_bit(e, inst);
    case IR_IS_NORMAL:
        return emit_is_normal(e, inst);
    case IR_SPLIT_DOUBLE:
        return OP(e, SpvOpBitcast, spirv_type(e, inst->type), spirv_operand(e, inst, 0));

    case IR_DOT4_ADD:
        return emit_dot4_add(e, inst);
    case IR_F32_TO_F16:
    case IR_F16_TO_F32:
    case IR_MAKE_DOUBLE:

        return emit_by_component(e, inst);
    default:
        return spirv_unsupported(e, inst);
    }
}
