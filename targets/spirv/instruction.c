/* instruction.c: sends each straight-line instruction to the file that writes its kind. */
#include "targets/spirv/emitter.h"

/* `semantics` names the kinds of memory that the flags cannot. */
static void emit_barrier(struct emitter *e, uint64_t flags, uint32_t semantics)
{
    if (flags & (BARRIER_DEVICE_MEMORY | BARRIER_GROUP_DEVICE_MEMORY))
        semantics |= SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask;
    if (flags & BARRIER_SHARED_MEMORY)
        semantics |= SpvMemorySemanticsWorkgroupMemoryMask;
    bool spans_device = flags & BARRIER_DEVICE_MEMORY;
    spirv_id scope = spans_device ? spirv_device_scope(e) : spirv_u32(e, SpvScopeWorkgroup);
    bool synchronizes = flags & BARRIER_SYNC_GROUP;
    if (!synchronizes && semantics == SpvMemorySemanticsMaskNone)
        return;
    if (!spirv_has_groups(e) && (synchronizes || !spans_device))
        spirv_error(e, "a %s shader has no thread group for this barrier", stage_name(e->stage));
    if (synchronizes)
        STATEMENT(e, SpvOpControlBarrier, spirv_u32(e, SpvScopeWorkgroup), scope,
                  spirv_semantics(e, semantics));
    else
        STATEMENT(e, SpvOpMemoryBarrier, scope, spirv_semantics(e, semantics));
}

static void emit_flagged_barrier(struct emitter *e, const struct ir_inst *inst)
{
    enum {
        UAV_MEMORY = 1,
        GROUP_SHARED_MEMORY = 2,
        INPUT_MEMORY = 4,
        OUTPUT_MEMORY = 8
    };
    enum {
        GROUP_SYNC = 1,
        DEVICE_SCOPE = 4
    };
    const struct ir_inst *subject = inst->operands[0];
    const struct ir_inst *semantics = inst->operands[1];
    bool is_object = subject->type->kind == IR_TYPE_RESOURCE;
    if ((!is_object && subject->op != IR_CONSTANT) || semantics->op != IR_CONSTANT) {
        spirv_error(e, "the flags of a barrier must be constant");
        return;
    }
    uint64_t memory = !is_object                                   ? subject->bits
                      : subject->type->shape == SHAPE_NODE_RECORDS ? OUTPUT_MEMORY
                                                                   : UAV_MEMORY;
    if (e->stage != STAGE_NODE)
        memory &= UAV_MEMORY | GROUP_SHARED_MEMORY;
    uint64_t flags = semantics->bits & GROUP_SYNC ? BARRIER_SYNC_GROUP : 0;
    if (memory & (UAV_MEMORY | INPUT_MEMORY | OUTPUT_MEMORY))
        flags |=
            semantics->bits & DEVICE_SCOPE ? BARRIER_DEVICE_MEMORY : BARRIER_GROUP_DEVICE_MEMORY;
    if (memory & GROUP_SHARED_MEMORY && spirv_has_groups(e))
        flags |= BARRIER_SHARED_MEMORY;
    emit_barrier(e, flags,
                 memory & OUTPUT_MEMORY ? SpvMemorySemanticsOutputMemoryMask
                                        : SpvMemorySemanticsMaskNone);
}

static spirv_id emit_derivative(struct emitter *e, const struct ir_inst *inst)
{
    static const uint16_t ops[2][3] = {{SpvOpDPdx, SpvOpDPdxCoarse, SpvOpDPdxFine},
                                       {SpvOpDPdy, SpvOpDPdyCoarse, SpvOpDPdyFine}};
    spirv_need_derivatives(e);
    if (inst->immediate != DERIVATIVE_DEFAULT)
        spirv_capability(e, SpvCapabilityDerivativeControl);
    const struct ir_type *type = ir_with_scalar(e->types, inst->type, IR_F32);
    spirv_id result = OP(e, ops[inst->op == IR_DDY][inst->immediate], spirv_type(e, type),
                         spirv_value_as(e, inst->operands[0], IR_F32));
    return spirv_convert(e, result, type, inst->type->scalar);
}

static void emit_stream_operation(struct emitter *e, const struct ir_inst *inst)
{
    bool emits = inst->op == IR_EMIT_VERTEX;
    if (e->stage != STAGE_GEOMETRY) {
        spirv_unsupported(e, inst);
        return;
    }
    if (e->entry->streams[1] == TOPOLOGY_NONE) {
        STATEMENT(e, emits ? SpvOpEmitVertex : SpvOpEndPrimitive);
        return;
    }
    spirv_capability(e, SpvCapabilityGeometryStreams);
    STATEMENT(e, emits ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive,
              spirv_u32(e, (uint32_t)inst->immediate));
}

static spirv_id emit_clock(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *scope = inst->operands[0];
    if (scope->op != IR_CONSTANT ||
        (scope->bits != SpvScopeDevice && scope->bits != SpvScopeSubgroup))
        return spirv_error(e, "a clock's scope must be vk::DeviceScope or vk::SubgroupScope");
    spirv_extension(e, EXTENSION_KHR_shader_clock, "vk::ReadClock");
    spirv_capability(e, SpvCapabilityShaderClockKHR);
    return OP(e, SpvOpReadClockKHR, spirv_type(e, inst->type), spirv_value(e, scope));
}

static spirv_id emit_print(struct emitter *e, const struct ir_inst *inst)
{
    spirv_extension(e, EXTENSION_KHR_non_semantic_info, "printf");
    spirv_id format = writer_new_id(&e->writer);
    word_list words = {0};
    words_append(e->arena, &words, WORDS(SpvOpString, format));
    for (uint32_t i = 0; i < inst->immediate; i++)
        VEC_PUSH(e->arena, &words, (uint32_t)inst->operands[i]->bits);
    writer_put(&e->writer, SECTION_STRINGS, words.items, words.count);

    words.count = 0;
    words_append(e->arena, &words,
                 WORDS(SpvOpExtInst, spirv_type(e, inst->type),
                       writer_import(&e->writer, IMPORT_PRINTF), NonSemanticDebugPrintfDebugPrintf,
                       format));
    for (uint32_t i = (uint32_t)inst->immediate; i < inst->count; i++)
        VEC_PUSH(e->arena, &words, spirv_operand(e, inst, i));
    return writer_define(&e->writer, SECTION_CODE, words.items, words.count);
}

static bool is_image_handle(const struct ir_inst *handle)
{
    return !ir_is_absent(handle) && handle->type->shape != SHAPE_RAW_BUFFER &&
           handle->type->shape != SHAPE_STRUCTURED_BUFFER;
}

bool spirv_is_deferred(const struct ir_inst *inst)
{
    return inst->op == IR_CONSTRUCT || inst->op == IR_EXTRACT || inst->op == IR_HEAP_HANDLE ||
           inst->op == IR_NODE_AT || inst->space != SPACE_NONE ||
           (inst->op == IR_LOAD &&
            (inst->operands[0]->space == SPACE_RESOURCE || inst->operands[0]->space == SPACE_NODE));
}

static spirv_id dispatch(struct emitter *e, const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_NOTE:
        spirv_debug_note(e, inst);
        return 0;
    case IR_CALL:
        return spirv_emit_call(e, inst);
    case IR_SET_MESH_COUNTS:
    case IR_DISPATCH_MESH:
        spirv_emit_mesh(e, inst);
        return 0;
    case IR_CLOCK:
        return emit_clock(e, inst);
    case IR_PRINT:
        return emit_print(e, inst);
    case IR_BARRIER:
        emit_barrier(e, inst->immediate, SpvMemorySemanticsMaskNone);
        return 0;
    case IR_FLAGGED_BARRIER:
        emit_flagged_barrier(e, inst);
        return 0;
    case IR_DDX:
    case IR_DDY:
        return emit_derivative(e, inst);
    case IR_EMIT_VERTEX:
    case IR_END_STRIP:
        emit_stream_operation(e, inst);
        return 0;
    case IR_TARGET_SAMPLE_COUNT:
        return spirv_error(e, "Vulkan cannot tell a shader the render target's sample count");
    case IR_SIZE:
        return is_image_handle(inst->operands[0]) ? spirv_emit_image(e, inst)
                                                  : spirv_emit_memory(e, inst);
    case IR_COUNTER:
    case IR_STRIDE:
        return spirv_emit_memory(e, inst);
    case IR_LEVEL_COUNT:
    case IR_SAMPLE_COUNT:
    case IR_SAMPLE_POSITION:
    case IR_STATUS:
    case IR_IS_MAPPED:
    case IR_WRITE_TEXEL:
        return spirv_emit_image(e, inst);
    case IR_LANE_INDEX:
    case IR_LANE_COUNT:
        return spirv_emit_wave(e, inst);
    default:
        break;
    }
    if (inst->op >= IR_TRACE_RAY && inst->op <= IR_QUERY_COMMITTED)
        return spirv_emit_ray(e, inst);
    if (inst->op >= IR_NODE_ALLOCATE && inst->op <= IR_NODE_LEVELS_LEFT)
        return spirv_emit_node(e, inst);
    if (inst->op > IR_QUERY_COMMITTED)
        return spirv_unsupported(e, inst);
    if (ir_has_trait(inst, OP_ADDRESS))
        return spirv_emit_memory(e, inst);
    if (ir_has_trait(inst, OP_READS))
        return spirv_emit_image(e, inst);
    if (ir_has_trait(inst, OP_WAVE))
        return spirv_emit_wave(e, inst);
    return spirv_emit_arithmetic(e, inst);
}

void spirv_emit_instruction(struct emitter *e, const struct ir_inst *inst)
{
    if (spirv_is_deferred(inst))
        return;
    e->precise = (inst->flags & IR_PRECISE) || e->module->settings.all_precise;
    spirv_id first_new = e->writer.bound;
    spirv_id id = dispatch(e, inst);
    e->values[inst->id].id = id;
    /* A conversion to minimum precision is its operand, which others may need in full. */
    if (id >= first_new && id == e->writer.last_result && ir_is_numeric(inst->type) &&
        ir_scalar_info[inst->type->scalar].min_precision && inst->op != IR_CONVERT &&
        inst->op != IR_BITCAST && inst->op != IR_MARK_NON_UNIFORM)
        DECORATE(e, id, SpvDecorationRelaxedPrecision);
}
