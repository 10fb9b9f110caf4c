/* verify.c: walks a function, with LLVM's own demands: operands of the right types, each defined
 * on every way to its use. */
#include "targets/dxil/validate/validator.h"

static bool is_integer(const struct ll_type *type)
{
    return ll_scalar_of(type)->kind <= LL_I64;
}

static bool is_real(const struct ll_type *type)
{
    return ll_is_float(ll_scalar_of(type));
}

static uint32_t length_of(const struct ll_type *type)
{
    return type->kind == LL_VECTOR ? type->size : 0;
}

static bool is_condition_for(const struct ll_type *condition, const struct ll_type *type)
{
    return ll_scalar_of(condition)->kind == LL_I1 && length_of(condition) == length_of(type);
}

static bool is_valid_cast(enum ll_cast cast, const struct ll_type *from, const struct ll_type *to)
{
    if (from->kind == LL_POINTER && to->kind == LL_POINTER)
        return cast == (from->size == to->size ? LL_BITCAST : LL_SPACE_CAST);
    if (ll_scalar_of(from)->kind >= LL_VOID || ll_scalar_of(to)->kind >= LL_VOID)
        return false;
    uint64_t from_bits = ll_bits(ll_scalar_of(from)), to_bits = ll_bits(ll_scalar_of(to));
    if (cast == LL_BITCAST)
        return from_bits * MAX(length_of(from), 1) == to_bits * MAX(length_of(to), 1);
    bool from_real = cast == LL_FPTOUI || cast == LL_FPTOSI || cast >= LL_FPTRUNC;
    bool narrows = cast == LL_TRUNC || cast == LL_FPTRUNC;
    if (cast > LL_FPEXT || length_of(from) != length_of(to) || is_real(from) != from_real ||
        is_real(to) != (cast >= LL_UITOFP))
        return false;
    return is_real(from) != is_real(to) || (narrows ? from_bits > to_bits : from_bits < to_bits);
}

static bool is_valid_arithmetic(const struct ll_value *inst)
{
    const struct ll_type *type = inst->operands[0]->type;
    if (inst->operands[1]->type != type || !(is_real(type) || is_integer(type)))
        return false;
    if (inst->kind == LL_COMPARE)
        return is_condition_for(inst->type, type) &&
               (is_real(type) ? inst->code <= LL_UNE + 1 : inst->code >= LL_EQ);
    return inst->type == type && (!is_real(type) || inst->code <= LL_MUL || inst->code == LL_SDIV ||
                                  inst->code == LL_SREM);
}

static bool points_at(const struct ll_value *pointer, const struct ll_type *type)
{
    return pointer->type->kind == LL_POINTER && pointer->type->parts[0] == type;
}

static bool is_valid_address(const struct ll_value *address)
{
    const struct ll_type *pointer = address->operands[0]->type;
    const struct ll_type *target = pointer->kind == LL_POINTER ? pointer->parts[0] : NULL;
    for (uint32_t i = 1; i < address->count && target != NULL; i++) {
        const struct ll_value *index = address->operands[i];
        if (index->type->kind > LL_I64)
            return false;
        if (i > 1)
            target = ll_part_type(target, index->kind == LL_NUMBER ? index->bits : UINT64_MAX);
    }
    return points_at(address, target) && address->type->size == pointer->size;
}

static bool is_valid_call(const struct ll_value *call)
{
    const struct ll_type *signature = call->operands[0]->type->parts[0];
    if (call->count != signature->count || call->type != signature->parts[0])
        return false;
    for (uint32_t i = 1; i < call->count; i++)
        if (call->operands[i]->type != signature->parts[i])
            return false;
    return true;
}

static bool is_valid_switch(struct validator *v, const struct ll_value *inst)
{
    struct map cases = {0};
    for (uint32_t i = 2; i < inst->count; i += 2) {
        const struct ll_value *constant = inst->operands[i];
        if (constant->kind != LL_NUMBER || constant->type != inst->operands[0]->type ||
            map_get(&cases, constant->bits) != NULL)
            return false;
        map_put(v->arena, &cases, constant->bits, constant);
    }
    return inst->operands[0]->type->kind <= LL_I64;
}

static bool has_valid_types(struct validator *v, const struct ll_value *inst)
{
    struct ll_value *const *operand = inst->operands;
    switch (inst->kind) {
    case LL_BINARY:
    case LL_COMPARE:
        return is_valid_arithmetic(inst);
    case LL_CAST:
    case LL_CONSTANT_CAST:
        return is_valid_cast(inst->code, operand[0]->type, inst->type);
    case LL_SELECT:
        return operand[0]->type == inst->type && operand[1]->type == inst->type &&
               (operand[2]->type->kind == LL_I1 || is_condition_for(operand[2]->type, inst->type));
    case LL_EXTRACT:
        return ll_part_type(operand[0]->type, inst->code) == inst->type;
    case LL_INSERT:
        return ll_part_type(inst->type, inst->code) == operand[1]->type;
    case LL_EXTRACT_ELEMENT:
    case LL_INSERT_ELEMENT:
        return operand[0]->type->kind == LL_VECTOR &&
               operand[inst->count - 1]->type->kind <= LL_I64;
    case LL_SHUFFLE:
        return operand[2]->kind <= LL_AGGREGATE && ll_scalar_of(operand[2]->type)->kind == LL_I32;
    case LL_ADDRESS:
    case LL_CONSTANT_ADDRESS:
        return is_valid_address(inst);
    case LL_LOAD:
        return points_at(operand[0], inst->type);
    case LL_STORE:
        return points_at(operand[0], operand[1]->type);
    case LL_ATOMIC:
    case LL_COMPARE_EXCHANGE:
        return points_at(operand[0], operand[1]->type) && operand[1]->type->kind <= LL_I64;
    case LL_CALL:
        return is_valid_call(inst);
    case LL_BRANCH:
        return inst->count == 1 || operand[2]->type->kind == LL_I1;
    case LL_SWITCH:
        return is_valid_switch(v, inst);
    case LL_RETURN: {
        const struct ll_type *result = v->demands->function->value.type->parts[0]->parts[0];
        return inst->count == 0 ? result->kind == LL_VOID : operand[0]->type == result;
    }
    default:
        return true;
    }
}

static void check_symbolic_operand(struct validator *v, const struct ll_value *operand)
{
    for (; operand->kind == LL_CONSTANT_ADDRESS || operand->kind == LL_CONSTANT_CAST;
         operand = operand->operands[0]) {
        REQUIRE_THAT(v, has_valid_types(v, operand), BitcodeValid,
                     "a constant's operands have the wrong types");
        for (uint32_t i = 0; i < operand->count && v->inst->kind != LL_CALL; i++)
            REQUIRE(v, !is_undefined(operand->operands[i]), InstrNoReadingUninitialized);
    }
    REQUIRE(v,
            operand->kind != LL_FUNCTION || ((const struct ll_function *)operand)->blocks.count > 0,
            DeclFnIsCalled);
    if (operand->kind == LL_GLOBAL)
        note_symbol(v, operand);
}

static inline void check_operand(struct validator *v, const struct ll_value *operand,
                                 uint32_t block)
{
    if (operand->kind >= LL_BINARY) {
        uint32_t home = operand->number - v->flow.first_stamp;
        REQUIRE_THAT(v, home < v->flow.blocks.count && dominates(&v->flow, home, block),
                     BitcodeValid, "a value is used where it may not have been computed");
    } else if (operand->kind > LL_AGGREGATE && operand->kind <= LL_FUNCTION) {
        check_symbolic_operand(v, operand);
    }
}

static void check_phis(struct validator *v, const struct flow_block *block)
{
    struct flow *flow = &v->flow;
    flow->mark++;
    for (uint32_t edge = 0; edge < block->source_count; edge++)
        flow->blocks.items[flow->sources.items[block->first_source + edge]].mark = flow->mark;
    for (const struct ll_value *phi = block->block->first; phi->kind == LL_PHI; phi = phi->next) {
        v->inst = phi;
        REQUIRE_THAT(v, phi->count > 0 && phi->count == 2 * block->source_count, BitcodeValid,
                     "a phi lacks a value for each way to it");
        for (uint32_t i = 0; i < phi->count; i += 2) {
            uint32_t source = phi->operands[i + 1]->number;
            REQUIRE_THAT(v,
                         source < flow->blocks.count &&
                             flow->blocks.items[source].mark == flow->mark &&
                             phi->operands[i]->type == phi->type,
                         BitcodeValid, "a phi has a value of another type, or from elsewhere");
            check_operand(v, phi->operands[i], source);
        }
    }
}

static void check_block(struct validator *v, const struct ll_block *block)
{
    bool is_past_phis = false;
    for (struct ll_value *inst = block->first; inst != NULL; inst = inst->next) {
        v->inst = inst;
        if (inst->kind == LL_PHI) {
            REQUIRE_THAT(v, !is_past_phis, BitcodeValid, "a phi follows another instruction");
        } else {
            is_past_phis = true;
            for (uint32_t i = inst->kind == LL_CALL; i < inst->count; i++)
                check_operand(v, inst->operands[i], v->block);
            REQUIRE_THAT(v, has_valid_types(v, inst), BitcodeValid,
                         "an instruction's operands have the wrong types");
        }
        if (inst->kind == LL_CALL)
            check_call_site(v);
        else
            check_instruction(v);
        if (inst->attachment != NULL || v->file != NULL)
            check_attachments(v);
        inst->number = v->flow.first_stamp + v->block;
    }
}

void check_blocks(struct validator *v, const struct ll_function *function)
{
    analyze_flow(v, function);
    for (v->block = 0; v->block < v->flow.blocks.count; v->block++)
        check_block(v, v->flow.blocks.items[v->block].block);
    VEC_FOR_EACH (block, &v->flow.blocks)
        if (block->block->first->kind == LL_PHI)
            check_phis(v, block);
    v->inst = NULL;
}
