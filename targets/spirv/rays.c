/* rays.c: ray tracing shaders and ray queries. Naming SPV_NV_ray_tracing selects that extension's
 * instructions, as in DXC. */
#include "targets/spirv/built_ins.h"

#define IN(stage) (1U << STAGE_##stage)

enum {
    HIT_STAGES = IN(INTERSECTION) | IN(ANY_HIT) | IN(CLOSEST_HIT),
    RAY_STAGES = HIT_STAGES | IN(MISS),
    PIPELINE_STAGES = RAY_STAGES | IN(RAY_GENERATION) | IN(CALLABLE),
    TRACING_STAGES = IN(RAY_GENERATION) | IN(CLOSEST_HIT) | IN(MISS),

    CULLING_FLAGS = SpvRayFlagsSkipTrianglesKHRMask | SpvRayFlagsSkipAABBsKHRMask,
    TEMPLATE_RAY_FLAGS = 0xffff, /* of a query type's `length` */
};

#define QUERY(name) SpvOpRayQueryGet##name##KHR
#define HIT(name) SpvOpRayQueryGetIntersection##name##KHR, true

static const struct {
    uint16_t built_in, stages; /* in a shader */
    uint16_t query;
    bool is_of_hit; /* the query says which of its two hits it asks about */
} ray_values[RAY_VALUE_COUNT] = {
    [RAY_DISPATCH_INDEX] = {SpvBuiltInLaunchIdKHR, PIPELINE_STAGES, 0, false},
    [RAY_DISPATCH_SIZE] = {SpvBuiltInLaunchSizeKHR, PIPELINE_STAGES, 0, false},
    [RAY_WORLD_ORIGIN] = {SpvBuiltInWorldRayOriginKHR, RAY_STAGES, QUERY(WorldRayOrigin), false},
    [RAY_WORLD_DIRECTION] = {SpvBuiltInWorldRayDirectionKHR, RAY_STAGES, QUERY(WorldRayDirection),
                             false},
    [RAY_OBJECT_ORIGIN] = {SpvBuiltInObjectRayOriginKHR, HIT_STAGES, HIT(ObjectRayOrigin)},
    [RAY_OBJECT_DIRECTION] = {SpvBuiltInObjectRayDirectionKHR, HIT_STAGES, HIT(ObjectRayDirection)},
    [RAY_OBJECT_TO_WORLD] = {SpvBuiltInObjectToWorldKHR, HIT_STAGES, HIT(ObjectToWorld)},
    [RAY_WORLD_TO_OBJECT] = {SpvBuiltInWorldToObjectKHR, HIT_STAGES, HIT(WorldToObject)},
    [RAY_T_MIN] = {SpvBuiltInRayTminKHR, RAY_STAGES, QUERY(RayTMin), false},
    [RAY_T] = {SpvBuiltInRayTmaxKHR, RAY_STAGES, HIT(T)},
    [RAY_FLAGS] = {SpvBuiltInIncomingRayFlagsKHR, RAY_STAGES, QUERY(RayFlags), false},
    [RAY_HIT_KIND] = {SpvBuiltInHitKindKHR, IN(ANY_HIT) | IN(CLOSEST_HIT), 0, false},
    [RAY_PRIMITIVE_INDEX] = {SpvBuiltInPrimitiveId, HIT_STAGES, HIT(PrimitiveIndex)},
    [RAY_GEOMETRY_INDEX] = {SpvBuiltInRayGeometryIndexKHR, HIT_STAGES, HIT(GeometryIndex)},
    [RAY_INSTANCE_INDEX] = {SpvBuiltInInstanceId, HIT_STAGES, HIT(InstanceId)},
    [RAY_INSTANCE_ID] = {SpvBuiltInInstanceCustomIndexKHR, HIT_STAGES, HIT(InstanceCustomIndex)},
    [RAY_STATUS] = {0, 0, HIT(Type)},
    [RAY_GROUP_OFFSET] = {0, 0, HIT(InstanceShaderBindingTableRecordOffset)},
    [RAY_BARYCENTRICS] = {0, 0, HIT(Barycentrics)},
    [RAY_IS_FRONT_FACE] = {0, 0, HIT(FrontFace)},
    [RAY_IS_NON_OPAQUE] = {0, 0, QUERY(IntersectionCandidateAABBOpaque), false},
};

static bool uses_nvidia(const struct emitter *e)
{
    return e->options.allows[EXTENSION_NV_ray_tracing];
}

bool spirv_in_ray_pipeline(const struct emitter *e)
{
    return (1U << e->stage & PIPELINE_STAGES) != 0;
}

void spirv_need_ray_pipeline(struct emitter *e)
{
    if (!uses_nvidia(e) && !spirv_at_least(e, 4))
        spirv_error(e, "ray tracing needs -fspv-target-env=vulkan1.1spirv1.4 or later");
    spirv_extension(e, uses_nvidia(e) ? EXTENSION_NV_ray_tracing : EXTENSION_KHR_ray_tracing,
                    "ray tracing");
    spirv_capability(e, uses_nvidia(e) ? SpvCapabilityRayTracingNV : SpvCapabilityRayTracingKHR);
}

static void need_queries(struct emitter *e)
{
    spirv_extension(e, EXTENSION_KHR_ray_query, "a ray query");
    spirv_capability(e, SpvCapabilityRayQueryKHR);
}

spirv_id spirv_scene_type(struct emitter *e)
{
    if (!spirv_in_ray_pipeline(e))
        need_queries(e);
    return TYPE(e, SpvOpTypeAccelerationStructureKHR);
}

static void need_stage(struct emitter *e, uint32_t stages)
{
    if ((1U << e->stage & stages) == 0)
        spirv_error(e, "this ray tracing intrinsic cannot be used in a %s shader",
                    stage_name(e->stage));
}

/* Vulkan gives a transform as four columns. */
static const struct ir_type *vulkan_type(struct emitter *e, const struct ir_type *type)
{
    return type->kind == IR_TYPE_MATRIX ? ir_matrix_type(e->types, IR_F32, 4, 3) : type;
}

static spirv_id to_hlsl(struct emitter *e, const struct ir_type *type, spirv_id value)
{
    return type->kind == IR_TYPE_MATRIX ? OP(e, SpvOpTranspose, spirv_type(e, type), value) : value;
}

static spirv_id emit_ray_value(struct emitter *e, const struct ir_inst *inst,
                               enum ir_ray_value which)
{
    need_stage(e, ray_values[which].stages);
    SpvBuiltIn built_in = (SpvBuiltIn)ray_values[which].built_in;
    if (uses_nvidia(e) && which == RAY_T && e->stage != STAGE_INTERSECTION &&
        e->stage != STAGE_MISS)
        built_in = SpvBuiltInHitTNV;
    if (uses_nvidia(e) && which == RAY_GEOMETRY_INDEX)
        spirv_error(e, "SPV_NV_ray_tracing has no geometry index");
    const struct ir_type *type = vulkan_type(e, inst->type);
    struct place place = spirv_built_in_place(e, built_in, SpvStorageClassInput, type, 0);
    return to_hlsl(e, inst->type, spirv_load(e, &place, type));
}

static spirv_id emit_query_value(struct emitter *e, const struct ir_inst *inst, spirv_id query)
{
    uint32_t op = ray_values[inst->immediate].query;
    if (op == 0)
        return spirv_unsupported(e, inst);
    spirv_id type = spirv_type(e, vulkan_type(e, inst->type));
    if (ray_values[inst->immediate].is_of_hit)
        return to_hlsl(e, inst->type,
                       OP(e, op, type, query, spirv_u32(e, inst->op == IR_QUERY_COMMITTED)));
    spirv_id value = OP(e, op, type, query);
    return inst->immediate == RAY_IS_NON_OPAQUE ? OP(e, SpvOpLogicalNot, type, value) : value;
}

static spirv_id ray_flags(struct emitter *e, const struct ir_inst *flags, uint32_t always)
{
    uint32_t known = always | (flags->op == IR_CONSTANT ? (uint32_t)flags->bits : 0);
    if ((known & CULLING_FLAGS) && !uses_nvidia(e))
        spirv_capability(e, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    if (known & SpvRayFlagsForceOpacityMicromap2StateEXTMask) {
        spirv_extension(e, EXTENSION_EXT_opacity_micromap, "RAY_FLAG_FORCE_OMM_2_STATE");
        spirv_capability(e, SpvCapabilityRayTracingOpacityMicromapEXT);
    }
    if (flags->op == IR_CONSTANT)
        return spirv_u32(e, known);
    spirv_id id = spirv_value_as(e, flags, IR_U32);
    return always == 0
               ? id
               : OP(e, SpvOpBitwiseOr, spirv_scalar_type(e, IR_U32), id, spirv_u32(e, always));
}

/* The variable that an instruction hands on; NVIDIA's name it by a location. */
static spirv_id outgoing(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *address = inst->operands[0];
    struct place place = spirv_place_of(e, address);
    spirv_id variable = spirv_pointer(e, &place, 0);
    if (!uses_nvidia(e))
        return variable;
    writer_put_once(&e->writer, SECTION_DECORATIONS,
                    WORDS(SpvOpDecorate, variable, SpvDecorationLocation, address->global->index));
    return spirv_u32(e, address->global->index);
}

static void emit_trace(struct emitter *e, const struct ir_inst *inst)
{
    need_stage(e, TRACING_STAGES);
    word_list words = {0};
    words_append(e->arena, &words,
                 WORDS(uses_nvidia(e) ? SpvOpTraceNV : SpvOpTraceRayKHR,
                       spirv_load_descriptor(e, inst->operands[TRACE_SCENE]),
                       ray_flags(e, inst->operands[TRACE_FLAGS], 0)));
    for (uint32_t i = TRACE_MASK; i <= TRACE_T_MAX; i++)
        VEC_PUSH(e->arena, &words, spirv_operand(e, inst, i));
    VEC_PUSH(e->arena, &words, outgoing(e, inst));
    writer_put(&e->writer, SECTION_CODE, words.items, words.count);
}

static void emit_end_of_hit(struct emitter *e, const struct ir_inst *inst)
{
    bool ignores = inst->op == IR_IGNORE_HIT;
    need_stage(e, IN(ANY_HIT));
    if (uses_nvidia(e))
        STATEMENT(e, ignores ? SpvOpIgnoreIntersectionNV : SpvOpTerminateRayNV);
    else
        spirv_end_invocation(e, inst,
                             WORDS(ignores ? SpvOpIgnoreIntersectionKHR : SpvOpTerminateRayKHR));
}

static spirv_id emit_query_operation(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *handle = inst->operands[0];
    if (handle->op != IR_NEW_QUERY)
        return spirv_error(e, "cannot tell which ray query is used here");
    spirv_id query = spirv_value(e, handle);
    switch (inst->op) {
    case IR_QUERY_TRACE:
        STATEMENT(e, SpvOpRayQueryInitializeKHR, query, spirv_load_descriptor(e, inst->operands[1]),
                  ray_flags(e, inst->operands[2], handle->type->length & TEMPLATE_RAY_FLAGS),
                  spirv_operand(e, inst, 3), spirv_operand(e, inst, 4), spirv_operand(e, inst, 5),
                  spirv_operand(e, inst, 6), spirv_operand(e, inst, 7));
        return 0;
    case IR_QUERY_PROCEED:
        return OP(e, SpvOpRayQueryProceedKHR, spirv_scalar_type(e, IR_BOOL), query);
    case IR_QUERY_ABORT:
        STATEMENT(e, SpvOpRayQueryTerminateKHR, query);
        return 0;
    case IR_QUERY_COMMIT:
        if (ir_is_absent(inst->operands[1]))
            STATEMENT(e, SpvOpRayQueryConfirmIntersectionKHR, query);
        else
            STATEMENT(e, SpvOpRayQueryGenerateIntersectionKHR, query, spirv_operand(e, inst, 1));
        return 0;
    default:
        return emit_query_value(e, inst, query);
    }
}

spirv_id spirv_emit_ray(struct emitter *e, const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_TRACE_RAY:
        emit_trace(e, inst);
        return 0;
    case IR_CALL_SHADER:
        need_stage(e, TRACING_STAGES | IN(CALLABLE));
        STATEMENT(e, uses_nvidia(e) ? SpvOpExecuteCallableNV : SpvOpExecuteCallableKHR,
                  spirv_value_as(e, inst->operands[1], IR_U32), outgoing(e, inst));
        return 0;
    case IR_REPORT_HIT:
        need_stage(e, IN(INTERSECTION));
        return OP(e, SpvOpReportIntersectionKHR, spirv_scalar_type(e, IR_BOOL),
                  spirv_operand(e, inst, 1), spirv_value_as(e, inst->operands[2], IR_U32));
    case IR_IGNORE_HIT:
    case IR_ACCEPT_HIT:
        emit_end_of_hit(e, inst);
        return 0;
    case IR_RAY_VALUE:
        return emit_ray_value(e, inst, (enum ir_ray_value)inst->immediate);
    case IR_CURRENT_T:
        return emit_ray_value(e, inst, RAY_T);
    case IR_NEW_QUERY:
        need_queries(e);
        return spirv_variable(e, SpvStorageClassPrivate, TYPE(e, SpvOpTypeRayQueryKHR), NULL, 0);
    default:
        return emit_query_operation(e, inst);
    }
}
