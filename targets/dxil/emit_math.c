/* emit_math.c: arithmetic, comparisons and conversions. */
#include "targets/dxil/emit.h"

/* How an operation is done on each class of operand. Bools count as unsigned. */
struct recipe {
    uint8_t kind; /* LL_BINARY, LL_COMPARE or LL_CALL; zero if it takes more than that */
    uint16_t for_unsigned, for_signed, for_float;
};

#define SAME_CALL(name) [IR_##name] = {LL_CALL, DX_##name, DX_##name, DX_##name}

static const struct recipe recipes[IR_OP_COUNT] = {
    [IR_ADD] = {LL_BINARY, LL_ADD, LL_ADD, LL_ADD},
    [IR_SUB] = {LL_BINARY, LL_SUB, LL_SUB, LL_SUB},
    [IR_MUL] = {LL_BINARY, LL_MUL, LL_MUL, LL_MUL},
    [IR_DIV] = {LL_BINARY, LL_UDIV, LL_SDIV, LL_SDIV},
    [IR_REM] = {LL_BINARY, LL_UREM, LL_SREM, LL_SREM},
    [IR_AND] = {LL_BINARY, LL_AND, LL_AND, 0},
    [IR_OR] = {LL_BINARY, LL_OR, LL_OR, 0},
    [IR_XOR] = {LL_BINARY, LL_XOR, LL_XOR, 0},
    [IR_SHL] = {LL_BINARY, LL_SHL, LL_SHL, 0},
    [IR_SHR] = {LL_BINARY, LL_LSHR, LL_ASHR, 0},
    [IR_EQ] = {LL_COMPARE, LL_EQ, LL_EQ, LL_OEQ},
    [IR_NE] = {LL_COMPARE, LL_NE, LL_NE, LL_UNE},
    [IR_LT] = {LL_COMPARE, LL_ULT, LL_SLT, LL_OLT},
    [IR_LE] = {LL_COMPARE, LL_ULE, LL_SLE, LL_OLE},
    [IR_GT] = {LL_COMPARE, LL_UGT, LL_SGT, LL_OGT},
    [IR_GE] = {LL_COMPARE, LL_UGE, LL_SGE, LL_OGE},
    [IR_MIN] = {LL_CALL, DX_UMIN, DX_IMIN, DX_FMIN},
    [IR_MAX] = {LL_CALL, DX_UMAX, DX_IMAX, DX_FMAX},
    [IR_MAD] = {LL_CALL, DX_UMAD, DX_IMAD, DX_FMAD},
    SAME_CALL(FMA),
    SAME_CALL(SATURATE),
    SAME_CALL(FLOOR),
    SAME_CALL(CEIL),
    SAME_CALL(TRUNC),
    SAME_CALL(ROUND),
    SAME_CALL(FRAC),
    SAME_CALL(SQRT),
    SAME_CALL(RSQRT),
    SAME_CALL(EXP2),
    SAME_CALL(LOG2),
    SAME_CALL(SIN),
    SAME_CALL(COS),
    SAME_CALL(TAN),
    SAME_CALL(ASIN),
    SAME_CALL(ACOS),
    SAME_CALL(ATAN),
    SAME_CALL(SINH),
    SAME_CALL(COSH),
    SAME_CALL(TANH),

    SAME_CALL(REVERSE_BITS),
    SAME_CALL(COUNT_BITS),
    SAME_CALL(FIRST_BIT_LOW),
    SAME_CALL(MASKED_SAD),
};

#undef SAME_CALL

static struct ll_value *follow_recipe(struct emitter *e, const struct ir_inst *inst)
{
    const struct recipe *recipe = &recipes[inst->op];
    const struct ir_type *type = inst->operands[0]->type;
    uint32_t code = ir_is_float(type)    ? recipe->for_float
                    : ir_is_signed(type) ? recipe->for_signed
                                         : recipe->for_unsigned;
    struct ll_value *operands[3];
    for (uint32_t i = 0; i < inst->count; i++)
        operands[i] = dx_operand(e, inst, i);
    if (recipe->kind == LL_COMPARE)
        return dx_compare(e, code, operands[0], operands[1]);
    if (recipe->kind == LL_CALL)
        return (inst->op == IR_MASKED_SAD ? call_for_each_part : dx_call)(e, code, value_kind(type),
                                                                          operands, inst->count);
    /* A divisor of minimum precision can become zero as it is narrowed. */
    if ((inst->op == IR_DIV || inst->op == IR_REM) && !ir_is_float(type) &&
        operands[1]->kind <= LL_ZERO && operands[1]->bits == 0)
        return filled_with(e, operands[1]->type, UINT64_MAX);
    return dx_binary(e, code, operands[0], operands[1]);
}

static struct ll_value *negate(struct emitter *e, struct ll_value *value)
{
    const struct ll_type *scalar = ll_scalar_of(value->type);
    uint64_t zero = ll_is_float(scalar) ? UINT64_C(1) << (ll_bits(scalar) - 1) : 0;
    return dx_binary(e, LL_SUB, filled_with(e, value->type, zero), value);
}

static struct ll_value *absolute(struct emitter *e, struct ll_value *value,
                                 const struct ir_type *type)
{
    if (ir_is_float(type))
        return dx_call(e, DX_FABS, value_kind(type), &value, 1);
    if (!ir_is_signed(type))
        return value;
    struct ll_value *negated = negate(e, value);
    return dx_call(e, DX_IMAX, value_kind(type), VALUES(value, negated));
}

/* DXIL counts from the top bit. */
static struct ll_value *first_bit_high(struct emitter *e, struct ll_value *value, bool is_signed)
{
    enum ll_type_kind kind = component_kind(value);
    struct ll_value *leading =
        dx_call(e, is_signed ? DX_LEADING_SIGNS : DX_LEADING_ZEROS, kind, &value, 1);
    struct ll_value *none = filled_with(e, leading->type, UINT32_MAX);
    struct ll_value *top = filled_with(e, leading->type, ll_scalar_info[kind].bits - 1U);
    struct ll_value *position = dx_binary(e, LL_SUB, top, leading);
    return select_value(e, dx_compare(e, LL_EQ, leading, none), none, position);
}

/* Minimum precision has no bits of its own, so it goes by way of 32. */
static struct ll_value *reinterpret(struct emitter *e, struct ll_value *value,
                                    const struct ir_type *from, const struct ir_type *to)
{
    if (value_kind(from) == value_kind(to))
        return value;
    value = to_stored(e, value, from, buffer_kind(from));
    return from_stored(e, dx_bitcast(e, value, buffer_kind(to)), to);
}

/* The components of both operands, from `arguments[first]` on. Returns how many there are in all.
 */
static uint32_t flatten_pair(struct emitter *e, const struct ir_inst *inst,
                             struct ll_value **arguments, uint32_t first)
{
    uint32_t length = ir_component_count(inst->operands[0]->type);
    for (uint32_t i = 0; i < 2 * length; i++)
        arguments[first + i] = defined_part(e, inst->operands[i / length], i % length);
    return first + 2 * length;
}

static struct ll_value *dot_product(struct emitter *e, const struct ir_inst *inst)
{
    enum ll_type_kind kind = value_kind(inst->type);
    if (e->has_vectors && ir_is_long_vector(inst->operands[0]->type))
        return dx_call(e, DX_VECTOR_DOT, kind,
                       VALUES(dx_operand(e, inst, 0), dx_operand(e, inst, 1)));
    struct ll_value **arguments =
        ARENA_ARRAY(e->arena, struct ll_value *, 1 + 2 * part_count(inst->operands[0]->type));
    if (inst->op != IR_DOT) {
        arguments[0] = dx_operand(e, inst, 2);
        enum operation operation = inst->op == IR_DOT2_ADD    ? DX_DOT2_ADD
                                   : ir_is_signed(inst->type) ? DX_DOT4_ADD_I8
                                                              : DX_DOT4_ADD_U8;
        uint32_t count = flatten_pair(e, inst, arguments, 1);
        for (uint32_t i = 1; operation == DX_DOT2_ADD && i < count; i++)
            arguments[i] = dx_convert(e, arguments[i], LL_F16, false);
        return dx_call(e, operation, kind, arguments, count);
    }
    uint32_t length = flatten_pair(e, inst, arguments, 0) / 2;
    if (kind != LL_F64 && length <= 4)
        return dx_call(e, DX_DOT2 + length - 2, kind, arguments, 2 * length);
    struct ll_value *sum = dx_binary(e, LL_MUL, arguments[0], arguments[length]);
    for (uint32_t i = 1; i < length; i++)
        sum = dx_call(e, DX_FMAD, kind, VALUES(arguments[i], arguments[length + i], sum));
    return sum;
}

static struct ll_value *pack_bytes(struct emitter *e, const struct ir_inst *inst)
{
    struct ll_value *arguments[5] = {i8(e, (uint32_t)inst->immediate)};
    for (uint32_t i = 0; i < 4; i++)
        arguments[1 + i] = defined_part(e, inst->operands[0], i);
    return dx_call(e, DX_PACK_BYTES, value_kind(inst->operands[0]->type), arguments, 5);
}

/* Before shader model 6.9, only 32-bit floats can be classified. */
static struct ll_value *classify(struct emitter *e, enum ir_op op, struct ll_value *value)
{
    enum operation operation = DX_IS_NAN + (op - IR_IS_NAN);
    if (value->type->kind != LL_F16 || e->program->options.model >= 9)
        return dx_call(e, operation, component_kind(value), &value, 1);
    value = dx_convert(e, value, LL_F32, false);
    if (op != IR_IS_NORMAL)
        return dx_call(e, operation, LL_F32, &value, 1);
    struct ll_value *least_normal = ll_number(e->module, LL_F32, 0x38800000);
    struct ll_value *is_finite = dx_call(e, DX_IS_FINITE, LL_F32, &value, 1);
    struct ll_value *size = dx_call(e, DX_FABS, LL_F32, &value, 1);
    return dx_binary(e, LL_AND, is_finite, dx_compare(e, LL_OGE, size, least_normal));
}

/* Of one operand; NULL for any other operation. */
static struct ll_value *unary(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *from = inst->operands[0]->type;
    struct ll_value *value = dx_operand(e, inst, 0);
    switch (inst->op) {
    case IR_MARK_PRECISE:
    case IR_MARK_NON_UNIFORM:
        return value;
    case IR_NEG:
        return negate(e, value);
    case IR_NOT:
        return dx_binary(e, LL_XOR, value, filled_with(e, value->type, UINT64_MAX));
    case IR_ABS:
        return absolute(e, value, from);
    case IR_CONVERT:
        return dx_convert(e, value, value_kind(inst->type),
                          ir_is_signed(ir_is_float(from) ? inst->type : from));
    case IR_BITCAST:
        return reinterpret(e, value, from, inst->type);
    case IR_FIRST_BIT_HIGH:
        return first_bit_high(e, value, ir_is_signed(from));
    case IR_IS_NAN:
    case IR_IS_INF:
    case IR_IS_FINITE:
    case IR_IS_NORMAL:
        return classify(e, inst->op, value);
    case IR_F32_TO_F16:
        return call_for_each_part(e, DX_F32_TO_F16, LL_VOID, &value, 1);
    case IR_F16_TO_F32:
        return call_for_each_part(e, DX_F16_TO_F32, LL_VOID, &value, 1);
    default:
        return NULL;
    }
}

bool emit_math(struct emitter *e, struct ir_inst *inst)
{
    if (recipes[inst->op].kind != 0) {
        inst->data = follow_recipe(e, inst);
        return true;
    }
    switch (inst->op) {
    case IR_SELECT:
        inst->data =
            select_value(e, dx_operand(e, inst, 0), dx_operand(e, inst, 1), dx_operand(e, inst, 2));
        return true;
    case IR_MAKE_DOUBLE:
        inst->data = call_for_each_part(e, DX_MAKE_DOUBLE, LL_F64,
                                        VALUES(dx_operand(e, inst, 0), dx_operand(e, inst, 1)));
        return true;
    case IR_INDEX:
        inst->data = dx_component(e, value_of(e, inst->operands[0]), dx_operand(e, inst, 1));
        return true;
    case IR_ANY:
    case IR_ALL:
        inst->data = dx_call(e, inst->op == IR_ANY ? DX_VECTOR_OR : DX_VECTOR_AND, LL_I1,
                             VALUES(dx_operand(e, inst, 0)));
        return true;
    case IR_SPLIT_DOUBLE:
        split_words(e, dx_operand(e, inst, 0), result_parts(e, inst));
        return true;
    case IR_DOT:
    case IR_DOT2_ADD:
    case IR_DOT4_ADD:
        inst->data = dot_product(e, inst);
        return true;
    case IR_PACK_BYTES:
        inst->data = pack_bytes(e, inst);
        return true;
    case IR_UNPACK_BYTES:
        take_fields(e, inst,
                    dx_call(e, DX_UNPACK_BYTES, value_kind(inst->type),
                            VALUES(i8(e, ir_is_signed(inst->type)), dx_operand(e, inst, 0))));
        return true;
    default:
        if (inst->count != 1 || (ir_op_info[inst->op].traits & OP_MATH) != OP_MATH)
            return false;
        inst->data = unary(e, inst);
        return inst->data != NULL;
    }
}
