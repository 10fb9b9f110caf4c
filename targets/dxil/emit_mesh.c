/* emit_mesh.c: the operations of mesh and amplification shaders, and the order that they keep. */
#include "targets/dxil/emit.h"

void finish_indices(struct emitter *e)
{
    if (e->indices.primitive != NULL)
        diag_error(e->program->diag, e->indices.loc,
                   "the indices of a primitive must be written together");
    e->indices = (struct pending_indices){0};
}

void store_index(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *corner = inst->operands[0], *primitive = corner->operands[0];
    struct pending_indices *indices = &e->indices;
    if (indices->primitive != dx_operand(e, primitive, 1))
        finish_indices(e);
    indices->primitive = dx_operand(e, primitive, 1);
    indices->loc = e->loc;
    indices->corners[constant_step(corner)] = dx_operand(e, inst, 1);
    if (primitive->type->length == 2)
        indices->corners[2] = i32(e, 0);
    struct ll_value **corners = indices->corners;
    if (corners[0] == NULL || corners[1] == NULL || corners[2] == NULL)
        return;
    dx_call(e, DX_EMIT_INDICES, LL_VOID,
            VALUES(indices->primitive, corners[0], corners[1], corners[2]));
    *indices = (struct pending_indices){0};
}

static struct ll_value *dispatch_mesh(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = inst->operands[0]->type;
    uint32_t size = layout_size(&e->program->layouts, RULE_PACKED, type, false);
    if (type->kind != IR_TYPE_STRUCT)
        context_fatal(e->program->source->context, e->loc, "a mesh's payload must be a struct");
    if (size > MAX_MESH_PAYLOAD_SIZE)
        emit_error(e, "this payload takes %u bytes; the limit is %d", size, MAX_MESH_PAYLOAD_SIZE);
    /* The validator wants room for a pointer at least. */
    e->shader->properties.payload_size = MAX(size, 4);
    struct ll_value *payload = whole_pointer(e, inst->operands[0]);
    return typed_call(
        e, DX_DISPATCH_MESH, payload->type,
        VALUES(dx_operand(e, inst, 1), dx_operand(e, inst, 2), dx_operand(e, inst, 3), payload));
}

bool emit_mesh_operation(struct emitter *e, struct ir_inst *inst)
{
    if (inst->op != IR_SET_MESH_COUNTS && inst->op != IR_DISPATCH_MESH)
        return false;
    struct ll_value *call = inst->op == IR_DISPATCH_MESH
                                ? dispatch_mesh(e, inst)
                                : dx_call(e, DX_SET_MESH_COUNTS, LL_VOID,
                                          VALUES(dx_operand(e, inst, 0), dx_operand(e, inst, 1)));
    if (e->mesh_block != NULL)
        emit_error(e, "a shader can have only one call of %s", operation_info[call->code].source);
    e->mesh_block = e->block;
    e->mesh_call_loc = e->loc;
    return true;
}

static bool must_follow(enum stage stage, const struct ll_value *inst)
{
    if (stage == STAGE_AMPLIFICATION)
        return inst->kind == LL_RETURN;
    return inst->kind == LL_CALL &&
           (inst->code == DX_EMIT_INDICES || inst->code == DX_STORE_VERTEX ||
            inst->code == DX_STORE_PRIMITIVE);
}

/* Whether some path reaches what must follow the mesh call, without passing that call's block. */
static bool can_skip_mesh_call(struct emitter *e)
{
    VEC(struct ll_block *) pending = {0};
    struct map seen = {0};
    VEC_PUSH(e->arena, &pending, e->function->blocks.items[0]);
    while (pending.count > 0) {
        const struct ll_block *block = pending.items[--pending.count];
        if (block == e->mesh_block)
            continue;
        for (const struct ll_value *inst = block->first; inst != NULL; inst = inst->next) {
            if (must_follow(e->shader->stage, inst))
                return true;
            for (uint32_t i = 0; inst->next == NULL && i < inst->count; i++) {
                struct ll_value *target = inst->operands[i];
                if (target->kind == LL_BLOCK && map_get(&seen, pointer_key(target)) == NULL) {
                    map_put(e->arena, &seen, pointer_key(target), target);
                    VEC_PUSH(e->arena, &pending, (struct ll_block *)target);
                }
            }
        }
    }
    return false;
}

void check_mesh_calls(struct emitter *e)
{
    const struct shader *shader = e->shader;
    if (!stage_is_in(shader->stage, IN_MESH | IN_AMPLIFICATION) || !can_skip_mesh_call(e))
        return;
    diag_error(e->program->diag, e->mesh_block != NULL ? e->mesh_call_loc : shader->source->loc,
               "%s",
               shader->stage == STAGE_MESH
                   ? "SetMeshOutputCounts must be called before any output is written"
                   : "an amplification shader must call DispatchMesh on every path");
}
