/* nodes.c: the nodes of work graphs, by SPV_AMDX_shader_enqueue. Each input and output is a type of
 * its own, an array of payloads, whose decorations say where they go and how many there may be. */
#include "targets/spirv/emitter.h"

/* Newer than Debian 12's headers. */
enum {
    CAPABILITY_SHADER_ENQUEUE = 5067,
    BUILT_IN_LEVELS_LEFT = 5021,

    OP_ALLOCATE_PAYLOADS = 5074,
    OP_ENQUEUE_PAYLOADS = 5075,
    OP_TYPE_PAYLOAD_ARRAY = 5076,
    OP_FINISH_WRITING = 5078,
    OP_PAYLOAD_COUNT = 5090,
    OP_IS_PAYLOAD_VALID = 5101,
    OP_CONSTANT_STRING = 5103,

    MODE_COALESCING = 5069,
    MODE_MAX_RECURSION = 5071,
    MODE_GRID = 5072,
    MODE_SHADER_INDEX = 5073,
    MODE_MAX_GRID = 5077,
    MODE_SHARES_INPUT = 5102,

    DECORATION_SHARES_LIMITS = 5019,
    DECORATION_MAX_PAYLOADS = 5020,
    DECORATION_TRACKS_WRITING = 5078,
    DECORATION_NODE_NAME = 5091,
    DECORATION_BASE_INDEX = 5098,
    DECORATION_SPARSE = 5099,
    DECORATION_ARRAY_SIZE = 5100,
    DECORATION_DISPATCH_GRID = 5105,
};

#define MODE_BY_ID(e, ...) \
    PUT(e, SECTION_MODES, SpvOpExecutionModeId, (e)->entry_point, __VA_ARGS__)

struct node_port {
    spirv_id type; /* none while it is being declared */
    spirv_id variable;
};

static spirv_id text_constant(struct emitter *e, const char *text)
{
    spirv_id id = writer_new_id(&e->writer);
    writer_put_text(&e->writer, SECTION_DECLARATIONS, WORDS(OP_CONSTANT_STRING, id), text);
    return id;
}

static spirv_id integer_argument(struct emitter *e, const struct attribute *attribute,
                                 uint32_t index, uint32_t otherwise)
{
    if (attribute == NULL || index >= attribute->count)
        return spirv_u32(e, otherwise);
    int64_t value = attribute->arguments[index].integer;
    if (value < 0 || value > UINT32_MAX)
        diag_error(&e->context->diag, attribute->loc, "argument %u of '%s' must be from 0 to %u",
                   index + 1, attribute_info[attribute->kind].spelling, UINT32_MAX);
    return spirv_u32(e, (uint32_t)value);
}

static struct layout *record_layout(struct emitter *e, const struct ir_type *record)
{
    return layout_of(&e->layouts, record, LAYOUT_SCALAR, false);
}

static void mark_dispatch_grid(struct emitter *e, struct layout *layout)
{
    for (uint32_t i = 0; layout->form == FORM_STRUCT && i < layout->type->length; i++) {
        const char *semantic = layout->type->fields[i].annotations.semantic;
        if (semantic != NULL && text_equal_ignoring_case(semantic, "SV_DispatchGrid"))
            writer_put_once(&e->writer, SECTION_DECORATIONS,
                            WORDS(SpvOpMemberDecorate, layout->id, i, DECORATION_DISPATCH_GRID));
        else
            mark_dispatch_grid(e, layout->fields[i].layout);
    }
}

static spirv_id record_type(struct emitter *e, const struct ir_global *port)
{
    if (port->type->element == NULL)
        return TYPE(e, SpvOpTypeStruct);
    struct layout *layout = record_layout(e, port->type->element);
    spirv_id type = spirv_layout_type(e, layout);
    mark_dispatch_grid(e, layout);
    if (attribute_find(port->annotations.attributes, ATTRIBUTE_NODE_TRACK_SHARING) != NULL)
        writer_put_once(&e->writer, SECTION_DECORATIONS,
                        WORDS(SpvOpDecorate, type, DECORATION_TRACKS_WRITING));
    return type;
}

static bool is_own_port(const struct emitter *e, const struct ir_global *global)
{
    return global->space == SPACE_NODE &&
           &e->module->entries.items[global->stage.entry] == e->entry;
}

static struct node_port *port_of(struct emitter *e, const struct ir_global *global);

/* None if the output shares no limit, or closes a circle of those that do. */
static spirv_id shared_limit(struct emitter *e, const struct attribute *attributes)
{
    const struct attribute *shares = attribute_find(attributes, ATTRIBUTE_MAX_RECORDS_SHARED_WITH);
    for (uint32_t i = 0; shares != NULL && i < e->module->globals.count; i++) {
        const struct ir_global *other = e->module->globals.items[i];
        if (is_own_port(e, other) && text_equal(other->name, shares->arguments[0].text))
            return port_of(e, other)->type;
    }
    return 0;
}

/* The ids that decorate a type must be declared before it. */
static spirv_id declare_array(struct emitter *e, const struct ir_global *global)
{
    const struct attribute *attributes = global->annotations.attributes;
    const struct attribute *node = attribute_find(attributes, ATTRIBUTE_NODE_ID);
    const struct attribute *size = attribute_find(attributes, ATTRIBUTE_NODE_ARRAY_SIZE);
    bool is_output = global->type->shape != SHAPE_NODE_INPUT;
    const char *name = node != NULL ? node->arguments[0].text : global->name;

    spirv_id id = writer_new_id(&e->writer);
#define DECORATE_BY_ID(...) PUT(e, SECTION_DECORATIONS, SpvOpDecorateId, id, __VA_ARGS__)
    DECORATE_BY_ID(DECORATION_MAX_PAYLOADS,
                   integer_argument(e, attribute_find(attributes, ATTRIBUTE_MAX_RECORDS), 0, 1));
    if (is_output)
        DECORATE_BY_ID(DECORATION_NODE_NAME, text_constant(e, name));
    if (node != NULL && node->count > 1)
        DECORATE_BY_ID(DECORATION_BASE_INDEX, integer_argument(e, node, 1, 0));
    if (size != NULL)
        DECORATE_BY_ID(DECORATION_ARRAY_SIZE, integer_argument(e, size, 0, 0));
    spirv_id shared = shared_limit(e, attributes);
    if (shared != 0)
        DECORATE_BY_ID(DECORATION_SHARES_LIMITS, shared);
#undef DECORATE_BY_ID
    if (attribute_find(attributes, ATTRIBUTE_ALLOW_SPARSE_NODES) != NULL ||
        attribute_find(attributes, ATTRIBUTE_UNBOUNDED_SPARSE_NODES) != NULL)
        DECORATE(e, id, DECORATION_SPARSE);
    PUT(e, SECTION_DECLARATIONS, OP_TYPE_PAYLOAD_ARRAY, id, record_type(e, global));
    return id;
}

static struct node_port *port_of(struct emitter *e, const struct ir_global *global)
{
    struct node_port *port = map_get(&e->node_ports, global->index);
    if (port == NULL) {
        port = ARENA_NEW(e->arena, struct node_port);
        map_put(e->arena, &e->node_ports, global->index, port);
        port->type = declare_array(e, global);
    }
    return port;
}

static void declare_ports(struct emitter *e)
{
    VEC_FOR_EACH (global, &e->module->globals) {
        if (!is_own_port(e, *global))
            continue;
        e->loc = (*global)->loc;
        struct node_port *port = port_of(e, *global);
        if ((*global)->type->shape != SHAPE_NODE_INPUT)
            continue;
        port->variable =
            spirv_variable(e, SPIRV_STORAGE_NODE_PAYLOAD, port->type, (*global)->name, 0);
        VEC_PUSH(e->arena, &e->interface, port->variable);
    }
}

static void declare_grid(struct emitter *e, const struct attribute *grid, uint32_t mode)
{
    spirv_id sides[3];
    for (uint32_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] = integer_argument(e, grid, i, 1);
    MODE_BY_ID(e, mode, sides[0], sides[1], sides[2]);
}

void spirv_declare_node(struct emitter *e)
{
    const struct attribute *attributes = e->entry->function->attributes;
    if (!spirv_at_least(e, 6))
        spirv_error(e, "a node of a work graph needs -fspv-target-env=vulkan1.3");
    spirv_extension(e, EXTENSION_AMDX_shader_enqueue, "a node of a work graph");
    spirv_capability(e, (SpvCapability)CAPABILITY_SHADER_ENQUEUE);

    /* Only a broadcasting node has a grid. One that is launched by thread coalesces one record. */
    const struct attribute *grid = attribute_find(attributes, ATTRIBUTE_NODE_DISPATCH_GRID);
    const struct attribute *limit = attribute_find(attributes, ATTRIBUTE_NODE_MAX_DISPATCH_GRID);
    if (grid != NULL)
        declare_grid(e, grid, MODE_GRID);
    else if (limit != NULL)
        declare_grid(e, limit, MODE_MAX_GRID);
    else
        MODE(e, MODE_COALESCING);
    MODE_BY_ID(e, MODE_SHADER_INDEX,
               integer_argument(e, attribute_find(attributes, ATTRIBUTE_NODE_ID), 1, 0));

    const struct attribute *depth = attribute_find(attributes, ATTRIBUTE_NODE_MAX_RECURSION_DEPTH);
    if (depth != NULL)
        MODE_BY_ID(e, MODE_MAX_RECURSION, integer_argument(e, depth, 0, 0));
    const struct attribute *shares = attribute_find(attributes, ATTRIBUTE_NODE_SHARE_INPUT_OF);
    if (shares != NULL) {
        spirv_id name = text_constant(e, shares->arguments[0].text);
        MODE_BY_ID(e, MODE_SHARES_INPUT, name, integer_argument(e, shares, 1, 0));
    }
    declare_ports(e);
}

static bool is_port(const struct ir_inst *handle)
{
    return handle->op == IR_LOAD && handle->operands[0]->space == SPACE_NODE;
}

/* The pointer to an input's array, or to one that was allocated. */
static spirv_id records_of(struct emitter *e, const struct ir_inst *handle)
{
    if (is_port(handle))
        return port_of(e, handle->operands[0]->global)->variable;
    if (handle->op != IR_NODE_ALLOCATE)
        context_fatal(e->context, e->loc, "cannot tell which records are used here");
    return spirv_value(e, handle);
}

struct place spirv_record_place(struct emitter *e, const struct ir_inst *element)
{
    struct place place = {.variable = records_of(e, element->operands[0]),
                          .storage = SPIRV_STORAGE_NODE_PAYLOAD,
                          .layout = record_layout(e, element->type)};
    spirv_push_index(e, &place, spirv_operand(e, element, 1));
    return place;
}

/* The port of an output, and in `index` its place in the port's array of nodes. */
static struct node_port *output_of(struct emitter *e, const struct ir_inst *handle, spirv_id *index)
{
    bool is_indexed = handle->op == IR_NODE_AT;
    *index = is_indexed ? spirv_value_as(e, handle->operands[1], IR_U32) : spirv_u32(e, 0);
    if (is_indexed)
        handle = handle->operands[0];
    if (!is_port(handle))
        context_fatal(e->context, e->loc, "cannot tell which output is used here");
    return port_of(e, handle->operands[0]->global);
}

static spirv_id allocate(struct emitter *e, const struct ir_inst *inst, enum ir_node_scope scope)
{
    spirv_id index, array = output_of(e, inst->operands[0], &index)->type;
    spirv_id type = TYPE(e, SpvOpTypePointer, SPIRV_STORAGE_NODE_PAYLOAD, array);
    spirv_id visibility =
        spirv_u32(e, scope == NODE_THREAD ? SpvScopeInvocation : SpvScopeWorkgroup);
    return OP(e, OP_ALLOCATE_PAYLOADS, type, visibility,
              spirv_value_as(e, inst->operands[1], IR_U32), index);
}

/* The validator lets no type be an operand, so a variable stands for it. */
static spirv_id ask_validity(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id index;
    struct node_port *port = output_of(e, inst->operands[0], &index);
    if (port->variable == 0)
        port->variable = spirv_variable(e, SpvStorageClassPrivate, port->type, NULL, 0);
    return OP(e, OP_IS_PAYLOAD_VALID, spirv_type(e, inst->type), port->variable, index);
}

spirv_id spirv_emit_node(struct emitter *e, const struct ir_inst *inst)
{
    if (e->stage != STAGE_NODE)
        return spirv_error(e, "only a node of a work graph can use this");
    switch (inst->op) {
    case IR_NODE_ALLOCATE:
        return allocate(e, inst, (enum ir_node_scope)inst->type->length);
    case IR_NODE_INCREMENT:
        STATEMENT(e, OP_ENQUEUE_PAYLOADS, allocate(e, inst, (enum ir_node_scope)inst->immediate));
        return 0;
    case IR_NODE_COMPLETE:
        STATEMENT(e, OP_ENQUEUE_PAYLOADS, records_of(e, inst->operands[0]));
        return 0;
    case IR_NODE_COUNT:
    case IR_NODE_FINISH_SHARING:
        return OP(e, inst->op == IR_NODE_COUNT ? OP_PAYLOAD_COUNT : OP_FINISH_WRITING,
                  spirv_type(e, inst->type), records_of(e, inst->operands[0]));
    case IR_NODE_IS_VALID:
        return ask_validity(e, inst);
    default:
        return spirv_load_built_in(e, (SpvBuiltIn)BUILT_IN_LEVELS_LEFT, IR_U32);
    }
}
