/* emit_node.c: work graphs, and the barrier that came with them. */
#include "targets/dxil/emit.h"

static struct ll_value *annotate_node(struct emitter *e, struct ll_value *handle, uint32_t flags,
                                      const struct ir_type *type)
{
    bool is_records = type->shape == SHAPE_NODE_INPUT || type->shape == SHAPE_NODE_RECORDS;
    uint32_t size = type->element == NULL
                        ? 0
                        : layout_size(&e->program->layouts, RULE_PACKED, type->element, false);
    struct ll_value *info =
        constant_struct(e, is_records ? "dx.types.NodeRecordInfo" : "dx.types.NodeInfo",
                        VALUES(i32(e, flags), i32(e, size)));
    return shared_call(e, is_records ? DX_ANNOTATE_RECORDS : DX_ANNOTATE_NODE, LL_VOID,
                       VALUES(handle, info));
}

struct ll_value *node_handle(struct emitter *e, const struct ir_global *global)
{
    bool is_input = global->type->shape == SHAPE_NODE_INPUT;
    const port_list *ports = is_input ? &e->shader->node.inputs : &e->shader->node.outputs;
    uint32_t index = 0;
    while (ports->items[index].global != global)
        index++;
    struct position position = enter_prologue(e);
    struct ll_value *handle =
        shared_call(e, is_input ? DX_NODE_INPUT : DX_NODE_OUTPUT, LL_VOID, VALUES(i32(e, index)));
    handle = annotate_node(e, handle, ports->items[index].flags, global->type);
    leave_prologue(e, position);
    return handle;
}

struct ll_value *node_operand(struct emitter *e, const struct ir_inst *inst, uint32_t index)
{
    struct ll_value *value = dx_operand(e, inst, index);
    uint64_t scope = map_get_number(&e->completed, pointer_key(value));
    if (scope != 0 && e->scope_is_open.items[scope - 1])
        emit_error(e, "these records are used after their OutputComplete");
    return value;
}

/* With the IR's operands, and then whether each thread acts for itself, if there is a scope. */
static struct ll_value *node_call(struct emitter *e, const struct ir_inst *inst,
                                  enum operation operation, const enum ir_node_scope *scope)
{
    struct arguments arguments = {0};
    for (uint32_t i = 0; i < inst->count; i++)
        add_argument(&arguments, node_operand(e, inst, i));
    if (scope != NULL)
        add_argument(&arguments, i1(e, *scope == NODE_THREAD));
    if (scope != NULL && *scope != NODE_THREAD && e->shader->node.launch == LAUNCH_THREAD)
        emit_error(e, "this needs a thread group, which a node that is launched by thread lacks");
    return dx_call(e, operation, LL_VOID, arguments.items, arguments.count);
}

static void emit_flagged_barrier(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *subject = inst->operands[0]->type;
    struct ll_value *first = node_operand(e, inst, 0), *scope = dx_operand(e, inst, 1);
    enum operation operation = subject->kind != IR_TYPE_RESOURCE ? DX_MEMORY_BARRIER
                               : ir_is_bound(subject)            ? DX_RESOURCE_BARRIER
                                                                 : DX_RECORD_BARRIER;
    uint32_t known_scopes =
        e->program->options.model >= 9 ? 2 * SCOPE_REORDER - 1 : SCOPE_REORDER - 1;
    if (scope->kind != LL_NUMBER || (operation == DX_MEMORY_BARRIER && first->kind != LL_NUMBER)) {
        emit_error(e, "the flags of a barrier must be constants");
        return;
    }
    if (scope->bits > known_scopes || (operation == DX_MEMORY_BARRIER && first->bits > MEMORY_ALL))
        emit_error(e, "this barrier has a flag that means nothing");
    check_barrier(e, dx_call(e, operation, LL_VOID, VALUES(first, scope)));
}

bool emit_node_operation(struct emitter *e, struct ir_inst *inst)
{
    enum ir_node_scope scope = inst->op == IR_NODE_ALLOCATE ? inst->type->length : inst->immediate;
    switch (inst->op) {
    case IR_NODE_AT:
        inst->data = annotate_node(e, node_call(e, inst, DX_NODE_AT, NULL),
                                   port_flags(inst->operands[0]->type), inst->type);
        break;
    case IR_NODE_ALLOCATE:
        inst->data = annotate_node(e, node_call(e, inst, DX_ALLOCATE_RECORDS, &scope),
                                   port_flags(inst->type), inst->type);
        break;
    case IR_NODE_INCREMENT:
        node_call(e, inst, DX_INCREMENT_OUTPUT, &scope);
        break;
    case IR_NODE_COMPLETE:
        node_call(e, inst, DX_OUTPUT_COMPLETE, NULL);
        map_put_number(e->arena, &e->completed, pointer_key(dx_operand(e, inst, 0)), e->scope + 1);
        break;
    case IR_NODE_COUNT:
        inst->data = node_call(e, inst, DX_RECORD_COUNT, NULL);
        break;
    case IR_NODE_IS_VALID:
        inst->data = node_call(e, inst, DX_NODE_IS_VALID, NULL);
        break;
    case IR_NODE_FINISH_SHARING:
        if (e->shader->node.inputs.count > 0 &&
            !(e->shader->node.inputs.items[0].flags & PORT_TRACKS_SHARING))
            emit_error(e, "the record needs the attribute 'NodeTrackRWInputSharing' for this");
        inst->data = node_call(e, inst, DX_FINISH_SHARING, NULL);
        break;
    case IR_NODE_LEVELS_LEFT:
        inst->data = node_call(e, inst, DX_LEVELS_LEFT, NULL);
        break;
    case IR_FLAGGED_BARRIER:
        emit_flagged_barrier(e, inst);
        break;
    default:
        return false;
    }
    return true;
}
