/* bits.c: operations on the bits and bytes of numbers. Vulkan has most only for 32-bit words. */
#include "targets/spirv/emitter.h"

enum {
    BYTES_PER_WORD = 4
};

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

/* The bytes of a word, as four 32-bit integers. */
static spirv_id unpack_bytes(struct emitter *e, spirv_id word, bool is_signed)
{
    const struct ir_type *type = ir_vector_type(e->types, IR_U32, BYTES_PER_WORD);
    spirv_id shifts = writer_constant(&e->writer, WORDS(SpvOpConstantComposite, spirv_type(e, type),
                                                        spirv_u32(e, 24), spirv_u32(e, 16),
                                                        spirv_u32(e, 8), spirv_u32(e, 0)));
    spirv_id at_top =
        OP(e, SpvOpShiftLeftLogical, spirv_type(e, type), spirv_splat(e, word, type), shifts);
    return OP(e, is_signed ? SpvOpShiftRightArithmetic : SpvOpShiftRightLogical,
              spirv_vector_type(e, is_signed ? IR_I32 : IR_U32, BYTES_PER_WORD), at_top,
              filled(e, type, 24));
}

static spirv_id emit_unpack(struct emitter *e, const struct ir_inst *inst)
{
    bool is_signed = ir_is_signed(inst->type);
    spirv_id bytes = unpack_bytes(e, spirv_value_as(e, inst->operands[0], IR_U32), is_signed);
    return spirv_convert(e, bytes,
                         ir_with_scalar(e->types, inst->type, is_signed ? IR_I32 : IR_U32),
                         inst->type->scalar);
}

static spirv_id emit_pack(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = ir_vector_type(e->types, IR_I32, BYTES_PER_WORD);
    spirv_id bytes = spirv_value_as(e, inst->operands[0], IR_I32);
    if (inst->immediate != PACK_TRUNCATE) {
        uint32_t least = inst->immediate == PACK_CLAMP_SIGNED ? (uint32_t)INT8_MIN : 0;
        bytes = GLSL(e, GLSLstd450SClamp, spirv_type(e, type), bytes, filled(e, type, least),
                     filled(e, type, (uint32_t)(least + UINT8_MAX)));
    }
    spirv_id word = spirv_extract(e, bytes, type, 0);
    for (uint32_t i = 1; i < BYTES_PER_WORD; i++)
        word = OP(e, SpvOpBitFieldInsert, spirv_type(e, type->element), word,
                  spirv_extract(e, bytes, type, i), spirv_u32(e, 8 * i), spirv_u32(e, 8));
    return spirv_bitcast(e, word, type->element, inst->type->scalar);
}

static spirv_id add_components(struct emitter *e, spirv_id sum, spirv_id vector,
                               const struct ir_type *type)
{
    for (uint32_t i = 0; i < type->length; i++)
        sum =
            OP(e, SpvOpIAdd, spirv_type(e, type->element), sum, spirv_extract(e, vector, type, i));
    return sum;
}

static spirv_id emit_dot4_add(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = ir_vector_type(e->types, inst->type->scalar, BYTES_PER_WORD);
    spirv_id left =
        unpack_bytes(e, spirv_value_as(e, inst->operands[0], IR_U32), ir_is_signed(type));
    spirv_id right =
        unpack_bytes(e, spirv_value_as(e, inst->operands[1], IR_U32), ir_is_signed(type));
    spirv_id products = OP(e, SpvOpIMul, spirv_type(e, type), left, right);
    return add_components(e, spirv_operand(e, inst, 2), products, type);
}

static spirv_id masked_sad(struct emitter *e, const spirv_id *operands)
{
    const struct ir_type *type = ir_vector_type(e->types, IR_U32, BYTES_PER_WORD);
    spirv_id type_id = spirv_type(e, type);
    spirv_id reference = unpack_bytes(e, operands[0], false);
    spirv_id source = unpack_bytes(e, operands[1], false);
    spirv_id difference = OP(e, SpvOpISub, type_id, reference, source);
    spirv_id distance = GLSL(e, GLSLstd450SAbs, type_id, difference);
    spirv_id counted = OP(e, SpvOpSelect, type_id, spirv_convert(e, reference, type, IR_BOOL),
                          distance, filled(e, type, 0));
    return add_components(e, operands[2], counted, type);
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
    case IR_MAKE_DOUBLE: {
        spirv_id pair = spirv_construct(e, ir_vector_type(e->types, IR_U32, 2), operands);
        return OP(e, SpvOpBitcast, spirv_scalar_type(e, IR_F64), pair);
    }
    default:
        return masked_sad(e, operands);
    }
}

static spirv_id emit_by_component(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id results[MAX_COMPONENTS];
    spirv_type(e, inst->type); /* refuses a long vector */
    for (uint32_t i = 0; i < ir_component_count(inst->type); i++) {
        spirv_id operands[3] = {0};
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
    case IR_PACK_BYTES:
        return emit_pack(e, inst);
    case IR_UNPACK_BYTES:
        return emit_unpack(e, inst);
    case IR_DOT4_ADD:
        return emit_dot4_add(e, inst);
    case IR_F32_TO_F16:
    case IR_F16_TO_F32:
    case IR_MAKE_DOUBLE:
    case IR_MASKED_SAD:
        return emit_by_component(e, inst);
    default:
        return spirv_error(e, "SPIR-V has no '%s' for these operands",
                           ir_op_info[inst->op].spelling);
    }
}
