/* emit_stage.c: inputs, outputs, and the operations that belong to a stage. */
#include "targets/dxil/emit.h"

/* A scalar of an input or an output. */
struct port {
    const struct stage_variable *variable;
    struct ll_value *vertex;
    struct sum row;
    uint32_t column;
    struct choice columns;
};

static struct port locate(struct emitter *e, struct ir_inst *address)
{
    const struct ir_global *global = ir_address_root(address)->global;
    struct port port = {&e->program->variable_of[global->index], undef(e, LL_I32),
                        .columns.count = 1};
    port.row.constant = port.variable->first_row;
    for (; address->op == IR_ACCESS; address = address->operands[0]) {
        struct ll_value *index = dx_operand(e, address, 1);
        uint32_t stride;
        enum stage_axis axis = stage_step(global, address, &stride);
        if (axis == AXIS_VERTEX)
            port.vertex = index;
        else if (axis == AXIS_ROW)
            sum_add(e, &port.row, index, stride);
        else if (index->kind == LL_NUMBER)
            port.column = (uint32_t)index->bits;
        else
            port.columns = (struct choice){index, address->operands[0]->type->length, 1};
    }
    return port;
}

static struct ll_value *system_value(struct emitter *e, enum semantic semantic, uint32_t component)
{
    enum operation operation = semantic_info[semantic].operation;
    if (semantic == SV_CULL_PRIMITIVE)
        return i1(e, false);
    if (semantic == SV_DOMAIN_LOCATION) {
        if (component == 2 && e->shader->properties.domain == DOMAIN_QUAD)
            emit_error(e, "a location in a quad has only two components");
        return shared_call(e, operation, LL_F32, VALUES(i8(e, component)));
    }
    bool is_vector = semantic_info[semantic].type == TAKES_INDICES;
    return shared_call(e, operation, LL_I32, &(struct ll_value *){i32(e, component)}, is_vector);
}

/* The three arguments that say which scalar. */
static void address_element(struct emitter *e, struct element *element, struct sum row,
                            uint32_t column, struct ll_value **arguments)
{
    element->used |= 1U << column;
    if (row.variable != NULL)
        element->indexed |= 1U << column;
    arguments[0] = i32(e, element->id);
    arguments[1] = sum_value(e, row);
    arguments[2] = i8(e, column);
}

static enum operation interpolating_operation(struct emitter *e, enum ir_op op,
                                              const struct element *element)
{
    bool is_constant = element->interpolation == INTERPOLATE_CONSTANT;
    if (op == IR_AT_VERTEX) {
        if (!is_constant)
            emit_error(e, "'%s' must be 'nointerpolation' to be read at a vertex", element->name);
        return DX_AT_VERTEX;
    }
    if (is_constant || element->semantic == SV_POSITION)
        emit_error(e, "'%s' cannot be evaluated at another place in the pixel", element->name);
    return op == IR_AT_CENTROID ? DX_AT_CENTROID : op == IR_AT_SAMPLE ? DX_AT_SAMPLE : DX_AT_OFFSET;
}

static struct ll_value *vertex_number(struct emitter *e, struct ll_value *vertex)
{
    if (vertex->kind != LL_NUMBER || vertex->bits > 2)
        emit_error(e, "the vertex of an attribute must be the constant 0, 1 or 2");
    return i8(e, vertex->kind == LL_NUMBER ? (uint32_t)vertex->bits : 0);
}

static struct ll_value *read_element(struct emitter *e, const struct ir_inst *inst,
                                     const struct port *port, uint32_t column)
{
    const struct stage_variable *variable = port->variable;
    struct ll_value *arguments[5];
    address_element(e, variable->element, port->row, column, arguments);
    uint32_t count = 3;
    enum operation operation = DX_LOAD_PATCH_CONSTANT;
    if (inst->op != IR_LOAD) {
        operation = interpolating_operation(e, inst->op, variable->element);
        for (uint32_t i = 1; i < inst->count; i++)
            arguments[count++] = dx_operand(e, inst, i);
        if (operation == DX_AT_VERTEX)
            arguments[3] = vertex_number(e, arguments[3]);
    } else if (variable->signature != SIGNATURE_PATCH) {
        operation = variable->signature == SIGNATURE_INPUT ? DX_LOAD_INPUT : DX_LOAD_OUTPUT_POINT;
        arguments[count++] = port->vertex;
    }
    return shared_call(e, operation, memory_kind(inst->type), arguments, count);
}

struct ll_value *load_input(struct emitter *e, const struct ir_inst *inst)
{
    if (inst->operands[0]->space == SPACE_OUTPUT)
        context_fatal(e->program->source->context, e->loc, "DXIL cannot read an output back");
    struct port port = locate(e, inst->operands[0]);
    enum role role = port.variable->role;
    bool is_operation = role == ROLE_OPERATION || role == ROLE_SHADOW;
    if (is_operation && inst->op != IR_LOAD)
        emit_error(e, "this system value is not interpolated");
    struct ll_value *candidates[4];
    for (uint32_t i = 0; i < port.columns.count; i++)
        candidates[i] = is_operation ? system_value(e, port.variable->semantic, port.column + i)
                                     : read_element(e, inst, &port, port.column + i);
    return from_stored(e, dx_choose(e, &port.columns, candidates), inst->type);
}

static void write_column(struct emitter *e, const struct port *port, struct ll_value **arguments)
{
    bool is_of_patch = port->variable->signature == SIGNATURE_PATCH;
    enum ll_type_kind kind = arguments[3]->type->kind;
    if (e->shader->stage == STAGE_MESH)
        dx_call(e, is_of_patch ? DX_STORE_PRIMITIVE : DX_STORE_VERTEX, kind, arguments, 5);
    else
        dx_call(e, is_of_patch ? DX_STORE_PATCH_CONSTANT : DX_STORE_OUTPUT, kind, arguments, 4);
}

/* A column must be a constant, so each has a branch. Nothing that is shared may be made in those.
 */
static void write_chosen_column(struct emitter *e, const struct port *port,
                                struct ll_value **arguments)
{
    for (uint32_t column = 0; column < port->columns.count; column++) {
        address_element(e, port->variable->element, port->row, column, arguments);
        struct ll_value *is_chosen = dx_compare(e, LL_EQ, port->columns.index, i32(e, column));
        struct ll_block *writing = ll_block_new(e->module), *next = ll_block_new(e->module);
        terminate(e, LL_BRANCH, VALUES(&writing->value, &next->value, is_chosen));
        e->block = writing;
        write_column(e, port, arguments);
        terminate(e, LL_BRANCH, VALUES(&next->value));
        e->block = next;
    }
}

void store_output(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = inst->operands[1]->type;
    struct ll_value *value = value_of(e, inst->operands[1]);
    if (ir_address_root(inst->operands[0])->global->annotations.modifiers & MODIFIER_INDICES) {
        store_index(e, inst);
        return;
    }
    if (value->kind == LL_UNDEF)
        return;
    struct port port = locate(e, inst->operands[0]);
    struct element *element = port.variable->element;
    if (element->role == ROLE_TARGET) {
        if (port.row.variable != NULL || port.columns.index != NULL) {
            emit_error(e, "'%s' cannot be indexed by a variable here", element->name);
            return;
        }
        element += port.row.constant;
        port.row.constant = 0;
    }
    struct ll_value *arguments[5] = {[4] = port.vertex};
    address_element(e, element, port.row, port.column, arguments);
    arguments[3] = to_stored(e, value, type, memory_kind(type));
    (port.columns.index != NULL ? write_chosen_column : write_column)(e, &port, arguments);
}

void check_barrier(struct emitter *e, const struct ll_value *call)
{
    const struct shader *shader = e->shader;
    bool has_group = stage_is_in(shader->stage, IN_GROUPS) && shader->node.launch != LAUNCH_THREAD;
    if (shader->stage == STAGE_LIBRARY)
        return;
    if (barrier_needs_group(call) && !has_group)
        emit_error(e, "this barrier needs a thread group, which this shader lacks");
    else if (!stage_is_in(shader->stage, barrier_stages(call)))
        emit_error(e, "a %s shader cannot have a barrier with these flags",
                   stage_name(shader->stage));
}

/* The IR's flags are DXIL's. */
static void emit_barrier(struct emitter *e, uint32_t mode)
{
    if (mode & BARRIER_DEVICE_MEMORY)
        mode &= ~BARRIER_GROUP_DEVICE_MEMORY;
    if (mode == 0)
        return;
    /* A barrier must fence something. */
    if (mode == BARRIER_SYNC_GROUP)
        mode |= BARRIER_SHARED_MEMORY;
    check_barrier(e, dx_call(e, DX_BARRIER, LL_VOID, VALUES(i32(e, mode))));
}

static bool emulates_helper_lanes(const struct emitter *e)
{
    return e->asks_for_helpers && e->program->options.model < 6 && e->shader->stage == STAGE_PIXEL;
}

/* A lane is a helper if it covers nothing, or once it has discarded. */
static struct ll_value *helper_variable(struct emitter *e)
{
    if (e->is_helper == NULL) {
        e->is_helper = local_variable(e, ll_scalar(e->module, LL_I32));
        struct position position = enter_prologue(e);
        struct ll_value *coverage = dx_call(e, DX_COVERAGE, LL_I32, NULL, 0);
        dx_store(e, e->is_helper,
                 dx_convert(e, dx_compare(e, LL_EQ, coverage, i32(e, 0)), LL_I32, false));
        leave_prologue(e, position);
    }
    return e->is_helper;
}

static struct ll_value *is_helper_lane(struct emitter *e)
{
    if (emulates_helper_lanes(e))
        return dx_compare(e, LL_NE, dx_load(e, helper_variable(e)), i32(e, 0));
    return e->program->options.model < 6 ? i1(e, false)
                                         : dx_call(e, DX_IS_HELPER_LANE, LL_I1, NULL, 0);
}

static void emit_discard(struct emitter *e, struct ll_value *condition)
{
    if (emulates_helper_lanes(e)) {
        struct ll_value *before = dx_load(e, helper_variable(e));
        dx_store(e, e->is_helper,
                 dx_binary(e, LL_OR, before, dx_convert(e, condition, LL_I32, false)));
    }
    dx_call(e, DX_DISCARD, LL_VOID, &condition, 1);
}

bool emit_stage_operation(struct emitter *e, struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_AT_CENTROID:
    case IR_AT_SAMPLE:
    case IR_AT_OFFSET:
    case IR_AT_VERTEX:
        inst->data = load_input(e, inst);
        break;
    case IR_NOTE:
        emit_note(e, inst);
        break;
    case IR_BARRIER:
        emit_barrier(e, (uint32_t)inst->immediate);
        break;
    case IR_DISCARD:
        emit_discard(e, ir_is_absent(inst->operands[0]) ? i1(e, true) : dx_operand(e, inst, 0));
        break;
    case IR_IS_HELPER_LANE:
        inst->data = is_helper_lane(e);
        break;
    case IR_TARGET_SAMPLE_COUNT:
        inst->data = dx_call(e, DX_TARGET_SAMPLE_COUNT, LL_VOID, NULL, 0);
        break;
    case IR_EMIT_VERTEX:
    case IR_END_STRIP:
        dx_call(e, inst->op == IR_EMIT_VERTEX ? DX_EMIT_VERTEX : DX_END_STRIP, LL_VOID,
                VALUES(i8(e, (uint32_t)inst->immediate)));
        break;
    default:
        return false;
    }
    return true;
}
