/* meshes.c: mesh and amplification shaders. As in DXC, they use SPV_EXT_mesh_shader where it is
 * allowed, and otherwise SPV_NV_mesh_shader. */
#include "targets/spirv/built_ins.h"

bool spirv_has_nvidia_meshes(const struct emitter *e)
{
    return !e->options.allows[EXTENSION_EXT_mesh_shader];
}

void spirv_need_meshes(struct emitter *e)
{
    bool is_nvidia = spirv_has_nvidia_meshes(e);
    if (!is_nvidia && !spirv_at_least(e, 4))
        spirv_error(e, "SPV_EXT_mesh_shader needs -fspv-target-env=vulkan1.1spirv1.4 or later");
    spirv_extension(e, is_nvidia ? EXTENSION_NV_mesh_shader : EXTENSION_EXT_mesh_shader,
                    "a mesh or amplification shader");
    spirv_capability(e, is_nvidia ? SpvCapabilityMeshShadingNV : SpvCapabilityMeshShadingEXT);
}

struct place spirv_declare_indices(struct emitter *e, const struct ir_type *type)
{
    uint32_t corners = ir_component_count(type->element);
    if (!spirv_has_nvidia_meshes(e)) {
        SpvBuiltIn built_in = corners == 3   ? SpvBuiltInPrimitiveTriangleIndicesEXT
                              : corners == 2 ? SpvBuiltInPrimitiveLineIndicesEXT
                                             : SpvBuiltInPrimitivePointIndicesEXT;
        return spirv_built_in_place(e, built_in, SpvStorageClassOutput, type, 0);
    }
    const struct ir_type *word = ir_scalar_type(e->types, IR_U32);
    struct place place =
        spirv_built_in_place(e, SpvBuiltInPrimitiveIndicesNV, SpvStorageClassOutput,
                             ir_array_type(e->types, word, type->length * corners), 0);
    place.layout = layout_of(&e->layouts, type, LAYOUT_SCALAR, false);
    place.word = word;
    place.base_is_aligned = true;
    return place;
}

struct place spirv_declare_task_payload(struct emitter *e, const struct ir_type *type,
                                        const char *name)
{
    if (!spirv_has_nvidia_meshes(e))
        return spirv_declare_unshared(e, SpvStorageClassTaskPayloadWorkgroupEXT, type, name, 0);
    struct place place = {
        .storage = e->stage == STAGE_MESH ? SpvStorageClassInput : SpvStorageClassOutput,
        .layout = layout_of(&e->layouts, type, e->options.storage_rule, false),
    };
    bool is_struct = place.layout->form == FORM_STRUCT;
    spirv_id block = spirv_struct_type(e, place.layout, type->name);
    DECORATE(e, block, SpvDecorationBlock);
    for (uint32_t i = 0; i < (is_struct ? type->length : 1); i++)
        PUT(e, SECTION_DECORATIONS, SpvOpMemberDecorate, block, i, SpvDecorationPerTaskNV);
    spirv_check_interface_type(e, place.layout);
    place.variable = spirv_variable(e, place.storage, block, name, 0);
    if (!is_struct)
        spirv_push_index(e, &place, spirv_u32(e, 0));
    return place;
}

static bool is_dispatch(const struct ir_inst *inst, const void *unused)
{
    (void)unused;
    return inst->op == IR_DISPATCH_MESH;
}

/* The variable that is dispatched becomes the payload itself, and needs no copy. */
void spirv_prepare_dispatch(struct emitter *e)
{
    const struct ir_inst *dispatch = spirv_find_inst(e->entry->function->body, is_dispatch, NULL);
    if (dispatch == NULL || dispatch->operands[0]->op != IR_GLOBAL || spirv_has_nvidia_meshes(e))
        return;
    const struct ir_global *global = dispatch->operands[0]->global;
    e->places[global->index] = e->task_payload =
        spirv_declare_task_payload(e, global->type, global->name);
}

static void store_count(struct emitter *e, SpvBuiltIn built_in, spirv_id count)
{
    struct place place = spirv_built_in_place(e, built_in, SpvStorageClassOutput,
                                              ir_scalar_type(e->types, IR_U32), 0);
    STATEMENT(e, SpvOpStore, place.variable, count);
}

static void emit_dispatch(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = inst->operands[0]->type;
    STATEMENT(e, SpvOpControlBarrier, spirv_u32(e, SpvScopeWorkgroup),
              spirv_u32(e, SpvScopeWorkgroup),
              spirv_semantics(e, SpvMemorySemanticsWorkgroupMemoryMask));
    struct place given = spirv_place_of(e, inst->operands[0]);
    if (e->task_payload.variable == 0)
        e->task_payload = spirv_declare_task_payload(e, type, "out.var.payload");
    if (e->task_payload.layout->type != type) {
        spirv_error(e, "an amplification shader can dispatch only one type of payload");
        return;
    }
    if (given.variable != e->task_payload.variable)
        spirv_copy(e, &e->task_payload, &given, type);

    spirv_id counts[3];
    for (uint32_t i = 0; i < COUNT_OF(counts); i++)
        counts[i] = spirv_value_as(e, inst->operands[1 + i], IR_U32);
    if (!spirv_has_nvidia_meshes(e)) {
        spirv_end_invocation(e, inst,
                             WORDS(SpvOpEmitMeshTasksEXT, counts[0], counts[1], counts[2],
                                   e->task_payload.variable));
        return;
    }
    spirv_id u32 = spirv_scalar_type(e, IR_U32);
    store_count(e, SpvBuiltInTaskCountNV,
                OP(e, SpvOpIMul, u32, counts[0], OP(e, SpvOpIMul, u32, counts[1], counts[2])));
}

static void emit_counts(struct emitter *e, const struct ir_inst *inst)
{
    const uint32_t limits[] = {e->entry->mesh_vertices, e->entry->mesh_primitives};
    spirv_id counts[COUNT_OF(limits)];
    for (uint32_t i = 0; i < COUNT_OF(limits); i++) {
        const struct ir_inst *count = inst->operands[i];
        if (count->op == IR_CONSTANT && count->bits > limits[i] && !spirv_has_nvidia_meshes(e))
            spirv_error(e, "this mesh shader has room for only %u %s", limits[i],
                        i == 0 ? "vertices" : "primitives");
        counts[i] = spirv_value_as(e, count, IR_U32);
    }
    if (spirv_has_nvidia_meshes(e))
        store_count(e, SpvBuiltInPrimitiveCountNV, counts[1]);
    else
        STATEMENT(e, SpvOpSetMeshOutputsEXT, counts[0], counts[1]);
}

void spirv_emit_mesh(struct emitter *e, const struct ir_inst *inst)
{
    enum stage stage = inst->op == IR_DISPATCH_MESH ? STAGE_AMPLIFICATION : STAGE_MESH;
    if (e->stage != stage)
        spirv_error(e, "this intrinsic belongs in the %s stage", stage_name(stage));
    else if (inst->op == IR_DISPATCH_MESH)
        emit_dispatch(e, inst);
    else
        emit_counts(e, inst);
}
