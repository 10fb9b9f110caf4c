/* waves.c: wave and quad operations, as operations on a subgroup. */
#include "targets/spirv/emitter.h"

#define GROUP(e, name, type, ...) \
    OP(e, SpvOpGroupNonUniform##name, type, spirv_u32(e, SpvScopeSubgroup), __VA_ARGS__)

#define BY_CLASS(bools, signeds, unsigneds, floats)                       \
    {                                                                     \
        SpvOpGroupNonUniform##bools, SpvOpGroupNonUniform##signeds,       \
            SpvOpGroupNonUniform##unsigneds, SpvOpGroupNonUniform##floats \
    }

static const uint16_t combiners[][4] = {
    [COMBINE_ADD] = BY_CLASS(LogicalOr, IAdd, IAdd, FAdd),
    [COMBINE_MUL] = BY_CLASS(LogicalAnd, IMul, IMul, FMul),
    [COMBINE_MIN] = BY_CLASS(LogicalAnd, SMin, UMin, FMin),
    [COMBINE_MAX] = BY_CLASS(LogicalOr, SMax, UMax, FMax),
    [COMBINE_AND] = BY_CLASS(LogicalAnd, BitwiseAnd, BitwiseAnd, BitwiseAnd),
    [COMBINE_OR] = BY_CLASS(LogicalOr, BitwiseOr, BitwiseOr, BitwiseOr),
    [COMBINE_XOR] = BY_CLASS(LogicalXor, BitwiseXor, BitwiseXor, BitwiseXor),
};

static spirv_id ballot(struct emitter *e, const struct ir_inst *inst)
{
    spirv_capability(e, SpvCapabilityGroupNonUniformBallot);
    return GROUP(e, Ballot, spirv_vector_type(e, IR_U32, 4), spirv_operand(e, inst, 0));
}

static spirv_id shuffle(struct emitter *e, const struct ir_inst *inst, spirv_id lane)
{
    spirv_capability(e, SpvCapabilityGroupNonUniformShuffle);
    return GROUP(e, Shuffle, spirv_type(e, inst->type), spirv_operand(e, inst, 0), lane);
}

static spirv_id emit_quad_read(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *lane = inst->operands[1];
    if (lane->op == IR_CONSTANT) {
        spirv_capability(e, SpvCapabilityGroupNonUniformQuad);
        return GROUP(e, QuadBroadcast, spirv_type(e, inst->type), spirv_operand(e, inst, 0),
                     spirv_u32(e, lane->bits & 3));
    }
    /* A broadcast would need the lane to be uniform. */
    spirv_id own = spirv_load_built_in(e, SpvBuiltInSubgroupLocalInvocationId, IR_U32);
    return shuffle(e, inst,
                   OP(e, SpvOpBitFieldInsert, spirv_scalar_type(e, IR_U32), own,
                      spirv_value_as(e, lane, IR_U32), spirv_u32(e, 0), spirv_u32(e, 2)));
}

static spirv_id emit_all_equal(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *operand = inst->operands[0];
    spirv_capability(e, SpvCapabilityGroupNonUniformVote);
    spirv_id value = spirv_value(e, operand);
    spirv_id results[MAX_COMPONENTS];
    for (uint32_t i = 0; i < ir_component_count(inst->type); i++)
        results[i] = GROUP(e, AllEqual, spirv_scalar_type(e, IR_BOOL),
                           spirv_extract(e, value, operand->type, i));
    return spirv_construct(e, inst->type, results);
}

static spirv_id emit_is_helper_lane(struct emitter *e)
{
    if (e->stage != STAGE_PIXEL)
        return spirv_splat_bits(e, IR_BOOL, 1, false);
    if (!spirv_at_least(e, 6) && !e->options.allows[EXTENSION_EXT_demote_to_helper_invocation])
        return spirv_load_built_in(e, SpvBuiltInHelperInvocation, IR_BOOL);
    spirv_need_demotion(e);
    return OP(e, SpvOpIsHelperInvocationEXT, spirv_scalar_type(e, IR_BOOL));
}

spirv_id spirv_emit_wave(struct emitter *e, const struct ir_inst *inst)
{
    if (inst->op == IR_IS_HELPER_LANE)
        return emit_is_helper_lane(e);
    if (!spirv_at_least(e, 3))
        return spirv_error(e, "wave operations need -fspv-target-env=vulkan1.1 or later");
    spirv_capability(e, SpvCapabilityGroupNonUniform);
    spirv_id type = spirv_type(e, inst->type);
    bool is_prefix = inst->op == IR_WAVE_PREFIX || inst->op == IR_WAVE_PREFIX_COUNT;
    SpvGroupOperation span = is_prefix ? SpvGroupOperationExclusiveScan : SpvGroupOperationReduce;
    switch (inst->op) {
    case IR_LANE_INDEX:
        return spirv_load_built_in(e, SpvBuiltInSubgroupLocalInvocationId, IR_U32);
    case IR_LANE_COUNT:
        return spirv_load_built_in(e, SpvBuiltInSubgroupSize, IR_U32);
    case IR_QUAD_READ:
        return emit_quad_read(e, inst);
    case IR_QUAD_SWAP:
        spirv_capability(e, SpvCapabilityGroupNonUniformQuad);
        return GROUP(e, QuadSwap, type, spirv_operand(e, inst, 0),
                     spirv_u32(e, (uint32_t)inst->immediate));
    case IR_WAVE_IS_FIRST:
        return OP(e, SpvOpGroupNonUniformElect, type, spirv_u32(e, SpvScopeSubgroup));
    case IR_WAVE_ANY:
        spirv_capability(e, SpvCapabilityGroupNonUniformVote);
        return GROUP(e, Any, type, spirv_operand(e, inst, 0));
    case IR_WAVE_ALL:
        spirv_capability(e, SpvCapabilityGroupNonUniformVote);
        return GROUP(e, All, type, spirv_operand(e, inst, 0));
    case IR_WAVE_ALL_EQUAL:
        return emit_all_equal(e, inst);
    case IR_WAVE_BALLOT:
        return ballot(e, inst);
    case IR_WAVE_READ:
        return shuffle(e, inst, spirv_value_as(e, inst->operands[1], IR_U32));
    case IR_WAVE_READ_FIRST:
        spirv_capability(e, SpvCapabilityGroupNonUniformBallot);
        return GROUP(e, BroadcastFirst, type, spirv_operand(e, inst, 0));
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX:
        spirv_capability(e, SpvCapabilityGroupNonUniformArithmetic);
        return OP(e, combiners[inst->immediate][ir_class(inst->type)], type,
                  spirv_u32(e, SpvScopeSubgroup), span, spirv_operand(e, inst, 0));
    case IR_WAVE_COUNT:
    case IR_WAVE_PREFIX_COUNT:
        return GROUP(e, BallotBitCount, type, span, ballot(e, inst));
    default:
        return spirv_unsupported(e, inst);
    }
}
