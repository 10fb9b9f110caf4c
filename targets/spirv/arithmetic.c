/* arithmetic.c: operations on numbers. Most are one instruction, chosen by the operands' class. */
#include "targets/spirv/emitter.h"

/* An entry of the table is an opcode, or an instruction of GLSL.std.450 with these marks. */
enum {
    EXTENDED = 1 << 14,
    NO_DOUBLES = 1 << 15,
    NUMBER_MASK = EXTENDED - 1,
};

#define EXT(name) (EXTENDED | GLSLstd450##name)
#define FLOAT(op)               \
    {                           \
        [IR_CLASS_FLOAT] = (op) \
    }
#define TRANSCENDENTAL(name) FLOAT(NO_DOUBLES | EXT(name))

static const uint16_t instructions[IR_OP_COUNT][4] = {
    /* bool, signed, unsigned, float */
    [IR_ADD] = {0, SpvOpIAdd, SpvOpIAdd, SpvOpFAdd},
    [IR_SUB] = {0, SpvOpISub, SpvOpISub, SpvOpFSub},
    [IR_MUL] = {0, SpvOpIMul, SpvOpIMul, SpvOpFMul},
    [IR_DIV] = {0, SpvOpSDiv, SpvOpUDiv, SpvOpFDiv},
    [IR_REM] = {0, SpvOpSRem, SpvOpUMod, SpvOpFRem},
    [IR_NEG] = {0, SpvOpSNegate, SpvOpSNegate, SpvOpFNegate},
    [IR_AND] = {SpvOpLogicalAnd, SpvOpBitwiseAnd, SpvOpBitwiseAnd},
    [IR_OR] = {SpvOpLogicalOr, SpvOpBitwiseOr, SpvOpBitwiseOr},
    [IR_XOR] = {SpvOpLogicalNotEqual, SpvOpBitwiseXor, SpvOpBitwiseXor},
    [IR_NOT] = {SpvOpLogicalNot, SpvOpNot, SpvOpNot},
    [IR_SHL] = {0, SpvOpShiftLeftLogical, SpvOpShiftLeftLogical},
    [IR_SHR] = {0, SpvOpShiftRightArithmetic, SpvOpShiftRightLogical},
    [IR_EQ] = {SpvOpLogicalEqual, SpvOpIEqual, SpvOpIEqual, SpvOpFOrdEqual},
    [IR_NE] = {SpvOpLogicalNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpFUnordNotEqual},
    [IR_LT] = {0, SpvOpSLessThan, SpvOpULessThan, SpvOpFOrdLessThan},
    [IR_LE] = {0, SpvOpSLessThanEqual, SpvOpULessThanEqual, SpvOpFOrdLessThanEqual},
    [IR_GT] = {0, SpvOpSGreaterThan, SpvOpUGreaterThan, SpvOpFOrdGreaterThan},
    [IR_GE] = {0, SpvOpSGreaterThanEqual, SpvOpUGreaterThanEqual, SpvOpFOrdGreaterThanEqual},
    [IR_MIN] = {SpvOpLogicalAnd, EXT(SMin), EXT(UMin), EXT(NMin)},
    [IR_MAX] = {SpvOpLogicalOr, EXT(SMax), EXT(UMax), EXT(NMax)},
    [IR_CLAMP] = {0, EXT(SClamp), EXT(UClamp), EXT(NClamp)},
    [IR_ABS] = {0, EXT(SAbs), SpvOpCopyObject, EXT(FAbs)},
    [IR_SIGN] = {0, EXT(SSign), 0, EXT(FSign)},
    [IR_ANY] = {SpvOpAny},
    [IR_ALL] = {SpvOpAll},
    [IR_IS_NAN] = FLOAT(SpvOpIsNan),
    [IR_IS_INF] = FLOAT(SpvOpIsInf),
    [IR_DOT] = FLOAT(SpvOpDot),
    [IR_TRANSPOSE] = FLOAT(SpvOpTranspose),
    [IR_MAD] = FLOAT(EXT(Fma)),
    [IR_FMA] = FLOAT(EXT(Fma)),
    [IR_FLOOR] = FLOAT(EXT(Floor)),
    [IR_CEIL] = FLOAT(EXT(Ceil)),
    [IR_TRUNC] = FLOAT(EXT(Trunc)),
    [IR_ROUND] = FLOAT(EXT(RoundEven)),
    [IR_FRAC] = FLOAT(EXT(Fract)),
    [IR_SQRT] = FLOAT(EXT(Sqrt)),
    [IR_RSQRT] = FLOAT(EXT(InverseSqrt)),
    [IR_LERP] = FLOAT(EXT(FMix)),
    [IR_STEP] = FLOAT(EXT(Step)),
    [IR_SMOOTHSTEP] = FLOAT(EXT(SmoothStep)),
    [IR_LENGTH] = FLOAT(EXT(Length)),
    [IR_DISTANCE] = FLOAT(EXT(Distance)),
    [IR_NORMALIZE] = FLOAT(EXT(Normalize)),
    [IR_CROSS] = FLOAT(EXT(Cross)),
    [IR_REFLECT] = FLOAT(EXT(Reflect)),
    [IR_REFRACT] = FLOAT(EXT(Refract)),
    [IR_DETERMINANT] = FLOAT(EXT(Determinant)),
    [IR_EXP] = TRANSCENDENTAL(Exp),
    [IR_LOG] = TRANSCENDENTAL(Log),
    [IR_EXP2] = TRANSCENDENTAL(Exp2),
    [IR_LOG2] = TRANSCENDENTAL(Log2),
    [IR_POW] = TRANSCENDENTAL(Pow),
    [IR_SIN] = TRANSCENDENTAL(Sin),
    [IR_COS] = TRANSCENDENTAL(Cos),
    [IR_TAN] = TRANSCENDENTAL(Tan),
    [IR_ASIN] = TRANSCENDENTAL(Asin),
    [IR_ACOS] = TRANSCENDENTAL(Acos),
    [IR_ATAN] = TRANSCENDENTAL(Atan),
    [IR_ATAN2] = TRANSCENDENTAL(Atan2),
    [IR_SINH] = TRANSCENDENTAL(Sinh),
    [IR_COSH] = TRANSCENDENTAL(Cosh),
    [IR_TANH] = TRANSCENDENTAL(Tanh),
};

/* Keeps a driver from fusing or reordering what is precise. */
static spirv_id guarded(struct emitter *e, const struct ir_type *type, spirv_id result)
{
    if (e->precise && ir_is_float(type))
        DECORATE(e, result, SpvDecorationNoContraction);
    return result;
}

static spirv_id emit_from_table(struct emitter *e, const struct ir_inst *inst, uint32_t entry)
{
    bool narrows = (entry & NO_DOUBLES) && inst->type->scalar == IR_F64;
    const struct ir_type *type =
        narrows ? ir_with_scalar(e->types, inst->type, IR_F32) : inst->type;
    uint32_t words[8] = {entry & EXTENDED ? SpvOpExtInst : entry, spirv_type(e, type)};
    uint32_t count = 2;
    if (entry & EXTENDED) {
        words[count++] = writer_import(&e->writer, IMPORT_GLSL);
        words[count++] = entry & NUMBER_MASK;
    }
    for (uint32_t i = 0; i < inst->count; i++)
        words[count++] =
            narrows ? spirv_value_as(e, inst->operands[i], IR_F32) : spirv_operand(e, inst, i);
    spirv_id result = writer_define(&e->writer, SECTION_CODE, words, count);
    if ((!(entry & EXTENDED) && entry != SpvOpTranspose) || inst->op == IR_FMA)
        guarded(e, type, result);
    return narrows ? spirv_convert(e, result, type, IR_F64) : result;
}

/* The one scalar that fills a vector, or NULL. */
static const struct ir_inst *splatted(const struct ir_inst *vector)
{
    if (vector->op != IR_CONSTRUCT)
        return NULL;
    for (uint32_t i = 1; i < vector->count; i++)
        if (vector->operands[i] != vector->operands[0])
            return NULL;
    return vector->operands[0];
}

static spirv_id emit_multiplication(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id type = spirv_type(e, inst->type);
    for (uint32_t i = 0; i < 2 && ir_is_float(inst->type); i++) {
        const struct ir_inst *scalar = splatted(inst->operands[!i]);
        if (scalar != NULL)
            return guarded(e, inst->type,
                           OP(e, SpvOpVectorTimesScalar, type, spirv_operand(e, inst, i),
                              spirv_value(e, scalar)));
    }
    return guarded(e, inst->type,
                   OP(e, instructions[IR_MUL][ir_class(inst->type)], type,
                      spirv_operand(e, inst, 0), spirv_operand(e, inst, 1)));
}

static spirv_id emit_unfused_mad(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id product = emit_multiplication(e, inst);
    return guarded(e, inst->type,
                   OP(e, instructions[IR_ADD][ir_class(inst->type)], spirv_type(e, inst->type),
                      product, spirv_operand(e, inst, 2)));
}

/* Matrices are held transposed, so the operands change places. */
static spirv_id emit_product(struct emitter *e, const struct ir_inst *inst)
{
    SpvOp op = SpvOpMatrixTimesMatrix;
    if (inst->operands[0]->type->kind == IR_TYPE_VECTOR)
        op = SpvOpMatrixTimesVector;
    else if (inst->operands[1]->type->kind == IR_TYPE_VECTOR)
        op = SpvOpVectorTimesMatrix;
    return guarded(
        e, inst->type,
        OP(e, op, spirv_type(e, inst->type), spirv_operand(e, inst, 1), spirv_operand(e, inst, 0)));
}

static spirv_id emit_select(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *condition = inst->operands[0];
    if (spirv_at_least(e, 4) && splatted(condition) != NULL)
        condition = splatted(condition);
    spirv_id id = spirv_value(e, condition);
    if (!spirv_at_least(e, 4) && condition->type->kind == IR_TYPE_SCALAR)
        id = spirv_splat(e, id, ir_with_scalar(e->types, inst->type, IR_BOOL));
    return OP(e, SpvOpSelect, spirv_type(e, inst->type), id, spirv_operand(e, inst, 1),
              spirv_operand(e, inst, 2));
}

static spirv_id emit_is_finite(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id type = spirv_type(e, inst->type);
    spirv_id value = spirv_operand(e, inst, 0);
    spirv_id is_nan = OP(e, SpvOpIsNan, type, value);
    spirv_id is_infinite = OP(e, SpvOpIsInf, type, value);
    return OP(e, SpvOpLogicalNot, type, OP(e, SpvOpLogicalOr, type, is_nan, is_infinite));
}

spirv_id spirv_emit_arithmetic(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *first = inst->operands[0];
    const struct ir_type *type = inst->type;
    switch (inst->op) {
    case IR_MARK_PRECISE:
    case IR_MARK_NON_UNIFORM:
        return spirv_value(e, first);
    case IR_INDEX:
        return OP(e, SpvOpVectorExtractDynamic, spirv_type(e, type), spirv_value(e, first),
                  spirv_operand(e, inst, 1));
    case IR_CONVERT:
        return spirv_value_as(e, first, type->scalar);
    case IR_BITCAST:
        return spirv_bitcast(e, spirv_value(e, first), first->type, type->scalar);
    case IR_SELECT:
        return emit_select(e, inst);
    case IR_MUL:
        return emit_multiplication(e, inst);
    case IR_MAD:
        if (!ir_is_float(type) || e->precise)
            return emit_unfused_mad(e, inst);
        break;
    case IR_PRODUCT:
        return emit_product(e, inst);
    case IR_SATURATE:
        return GLSL(e, GLSLstd450NClamp, spirv_type(e, type), spirv_value(e, first),
                    spirv_splat_real(e, type, 0), spirv_splat_real(e, type, 1));
    case IR_SIGN:
        if (ir_class(type) == IR_CLASS_UNSIGNED)
            return GLSL(e, GLSLstd450UMin, spirv_type(e, type), spirv_value(e, first),
                        spirv_splat_bits(e, type->scalar, ir_component_count(type), 1));
        break;
    case IR_ANY:
    case IR_ALL:
        if (first->type->kind == IR_TYPE_SCALAR)
            return spirv_value(e, first);
        break;
    case IR_IS_FINITE:
        return emit_is_finite(e, inst);

    default:
        break;
    }
    uint32_t entry = instructions[inst->op][ir_class(first->type)];
    return entry != 0 ? emit_from_table(e, inst, entry) : spirv_emit_bits(e, inst);
}
