/* node.c: reads a node's attributes, inputs and outputs, and states them in metadata. */
#include "targets/dxil/metadata.h"

enum {
    MAX_GRID_SIDE = 65535,
    MAX_RECURSION = 32,
};

uint32_t port_flags(const struct ir_type *type)
{
    uint32_t scope = (type->length + 1) << PORT_SCOPE_SHIFT;
    if (type->shape == SHAPE_NODE_RECORDS)
        return PORT_OUTPUT | PORT_WRITABLE | scope;
    if (type->shape != SHAPE_NODE_INPUT)
        return PORT_OUTPUT | (type->element == NULL ? PORT_EMPTY : PORT_WRITABLE) |
               (type->shape == SHAPE_NODE_OUTPUT_ARRAY ? PORT_ARRAY : 0);
    if (type->element == NULL)
        return PORT_INPUT | PORT_EMPTY;
    return PORT_INPUT | scope | (type->resource_flags & RESOURCE_WRITABLE ? PORT_WRITABLE : 0);
}

static struct node_id read_id(struct shader *shader, const struct attribute *attribute,
                              const char *default_name)
{
    if (attribute == NULL)
        return (struct node_id){default_name, 0};
    return (struct node_id){
        attribute->arguments[0].text,
        attribute->count > 1 ? attribute_integer(shader, attribute, 1, 0, UINT32_MAX) : 0};
}

/* Looks through bases and nested structs. */
static void find_grid(struct shader *shader, const struct ir_type *record, uint32_t offset,
                      struct node_port *port)
{
    for (uint32_t i = 0; i < record->length; i++) {
        const struct ir_field *field = &record->fields[i];
        struct layout_cursor cursor = {.type = record};
        uint32_t start =
            offset + layout_descend(&shader->program->layouts, RULE_PACKED, &cursor, i);
        const char *semantic = field->annotations.semantic;
        if (semantic == NULL || !text_equal_ignoring_case(semantic, "SV_DispatchGrid")) {
            if (field->type->kind == IR_TYPE_STRUCT)
                find_grid(shader, field->type, start, port);
            continue;
        }
        bool is_single = field->type->kind == IR_TYPE_SCALAR;
        const struct ir_type *scalar = is_single ? field->type : field->type->element;
        uint32_t length = is_single ? 1 : field->type->length;
        if (port->grid[2] != 0)
            diag_error(shader->diag, field->loc, "a record can have only one 'SV_DispatchGrid'");
        else if (scalar == NULL || scalar->kind != IR_TYPE_SCALAR || length > 3 ||
                 (scalar->scalar != IR_U32 && scalar->scalar != IR_U16))
            diag_error(shader->diag, field->loc,
                       "'SV_DispatchGrid' must be up to three unsigned integers of 16 or 32 bits");
        else
            memcpy(port->grid, (uint32_t[]){start, component_type(scalar->scalar), length},
                   sizeof port->grid);
    }
}

static struct node_port read_port(struct shader *shader, const struct ir_global *global)
{
    const struct attribute *attributes = global->annotations.attributes;
    const struct ir_type *record = global->type->element;
    struct node_port port = {
        .flags = port_flags(global->type),
        .max_records = attribute_integer(shader, attribute_find(attributes, ATTRIBUTE_MAX_RECORDS),
                                         0, 0, UINT32_MAX),
        .shares_with = NO_INDEX,
        .array_size = attribute_integer(
            shader, attribute_find(attributes, ATTRIBUTE_NODE_ARRAY_SIZE), 0, 0, UINT32_MAX),
        .is_sparse = attribute_find(attributes, ATTRIBUTE_ALLOW_SPARSE_NODES) != NULL,
        .id = read_id(shader, attribute_find(attributes, ATTRIBUTE_NODE_ID), global->name),
        .global = global,
    };
    if (attribute_find(attributes, ATTRIBUTE_UNBOUNDED_SPARSE_NODES) != NULL) {
        port.array_size = UNBOUNDED;
        port.is_sparse = true;
    }
    if (attribute_find(attributes, ATTRIBUTE_NODE_TRACK_SHARING) != NULL)
        port.flags |= PORT_TRACKS_SHARING;
    if (global->annotations.modifiers & MODIFIER_GLOBALLY_COHERENT)
        port.flags |= PORT_COHERENT;
    if (record == NULL)
        return port;
    port.size = layout_size(&shader->program->layouts, RULE_PACKED, record, false);
    port.alignment = packed_alignment(&shader->program->layouts, record);
    if (record->kind != IR_TYPE_STRUCT || record->holds_resource || port.size == 0)
        diag_error(shader->diag, global->loc,
                   "the record of '%s' must be a struct that holds numbers and nothing else",
                   global->name);
    else
        find_grid(shader, record, 0, &port);
    return port;
}

static void find_shared_limit(struct shader *shader, struct node_port *port)
{
    const port_list *outputs = &shader->node.outputs;
    const struct attribute *attribute =
        attribute_find(port->global->annotations.attributes, ATTRIBUTE_MAX_RECORDS_SHARED_WITH);
    if (attribute == NULL)
        return;
    for (uint32_t i = 0; i < outputs->count; i++)
        if (&outputs->items[i] != port &&
            text_equal(outputs->items[i].global->name, attribute->arguments[0].text))
            port->shares_with = i;
    if (port->shares_with == NO_INDEX)
        diag_error(shader->diag, attribute->loc, "'%s' is not another output of this node",
                   attribute->arguments[0].text);
}

static void read_grid(struct shader *shader, enum attribute_kind kind, uint32_t grid[3])
{
    const struct attribute *attribute = attribute_find(shader->source->attributes, kind);
    for (uint32_t i = 0; attribute != NULL && i < 3; i++)
        grid[i] = attribute_integer(shader, attribute, i, 1, MAX_GRID_SIDE);
}

void read_node(struct shader *shader)
{
    const struct attribute *attributes = shader->source->attributes;
    const struct attribute *launch = attribute_find(attributes, ATTRIBUTE_NODE_LAUNCH);
    const struct attribute *root = attribute_find(attributes, ATTRIBUTE_NODE_LOCAL_ROOT_INDEX);
    const char *mode = launch != NULL ? launch->arguments[0].text : "";
    struct node *node = &shader->node;
    *node = (struct node){
        .launch = text_equal_ignoring_case(mode, "thread")       ? LAUNCH_THREAD
                  : text_equal_ignoring_case(mode, "coalescing") ? LAUNCH_COALESCING
                                                                 : LAUNCH_BROADCASTING,
        .id = read_id(shader, attribute_find(attributes, ATTRIBUTE_NODE_ID), shader->source->name),
        .shares_input_of =
            read_id(shader, attribute_find(attributes, ATTRIBUTE_NODE_SHARE_INPUT_OF), NULL),
        .local_root_index =
            root != NULL ? attribute_integer(shader, root, 0, 0, INT32_MAX) : NO_INDEX,
        .max_recursion = attribute_integer(
            shader, attribute_find(attributes, ATTRIBUTE_NODE_MAX_RECURSION_DEPTH), 0, 0,
            MAX_RECURSION),
        .is_program_entry = attribute_find(attributes, ATTRIBUTE_NODE_IS_PROGRAM_ENTRY) != NULL,
    };
    read_grid(shader, ATTRIBUTE_NODE_DISPATCH_GRID, node->grid);
    read_grid(shader, ATTRIBUTE_NODE_MAX_DISPATCH_GRID, node->max_grid);
    VEC_FOR_EACH (item, &shader->variables) {
        const struct ir_global *global = *item;
        if (global->space != SPACE_NODE)
            continue;
        port_list *ports = global->type->shape == SHAPE_NODE_INPUT ? &node->inputs : &node->outputs;
        VEC_PUSH(shader->arena, ports, read_port(shader, global));
    }

    VEC_FOR_EACH (output, &node->outputs)
        find_shared_limit(shader, output);
}

static void add_id(struct fields *fields, uint32_t tag, const struct node_id *id)
{
    if (id->name == NULL)
        return;
    struct fields pair = {.module = fields->module};
    add(&pair, ll_string(fields->module, id->name));
    add_word(&pair, id->index);
    add_property(fields, tag, finish(&pair));
}

static void add_truth(struct fields *fields, uint32_t tag, bool truth)
{
    if (truth)
        add_property(fields, tag, ll_wrap(fields->module, ll_number(fields->module, LL_I1, true)));
}

static struct ll_metadata *describe_port(struct ll_module *module, const struct node_port *port)
{
    struct fields fields = {.module = module}, record = fields;
    add_words(&fields, WORDS(TAG_PORT_FLAGS, port->flags));
    if (port->size != 0) {
        add_words(&record, WORDS(TAG_RECORD_SIZE, port->size));
        if (port->grid[2] != 0)
            add_property(&record, TAG_RECORD_GRID, word_node(module, port->grid, 3));
        add_words(&record, WORDS(TAG_RECORD_ALIGNMENT, port->alignment));
        add_property(&fields, TAG_RECORD, finish(&record));
    }
    if (port->flags & PORT_OUTPUT || port->max_records != 0)
        add_words(&fields, WORDS(TAG_MAX_RECORDS, port->max_records));
    if (port->flags & PORT_INPUT)
        return finish(&fields);
    if (port->array_size != 0)
        add_words(&fields, WORDS(TAG_ARRAY_SIZE, port->array_size));
    if (port->shares_with != NO_INDEX)
        add_words(&fields, WORDS(TAG_SHARES_WITH, port->shares_with));
    add_truth(&fields, TAG_SPARSE, port->is_sparse);
    add_id(&fields, TAG_PORT_ID, &port->id);
    return finish(&fields);
}

static void add_ports(struct fields *fields, enum entry_tag tag, const port_list *ports)
{
    struct fields list = {.module = fields->module};
    VEC_FOR_EACH (port, ports)
        add(&list, describe_port(fields->module, port));
    if (ports->count > 0)
        add_property(fields, tag, finish(&list));
}

void add_node_properties(struct fields *fields, const struct node *node)
{
    add_words(fields, WORDS(TAG_LAUNCH, node->launch));
    add_truth(fields, TAG_PROGRAM_ENTRY, node->is_program_entry);
    add_id(fields, TAG_NODE_ID, &node->id);
    add_words(fields, WORDS(TAG_LOCAL_ROOT_INDEX, node->local_root_index));
    add_id(fields, TAG_SHARES_INPUT, &node->shares_input_of);
    if (node->grid[0] != 0)
        add_property(fields, TAG_GRID, word_node(fields->module, node->grid, 3));
    if (node->max_grid[0] != 0)
        add_property(fields, TAG_MAX_GRID, word_node(fields->module, node->max_grid, 3));
    if (node->max_recursion != 0)
        add_words(fields, WORDS(TAG_MAX_RECURSION, node->max_recursion));
    add_ports(fields, TAG_INPUTS, &node->inputs);
    add_ports(fields, TAG_OUTPUTS, &node->outputs);
}
