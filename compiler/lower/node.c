/* node.c: what a work graph's node may take, given how it is launched. */
#include "compiler/lower/internal.h"

static const char launch_modes[][16] = {
    [NODE_THREAD] = "thread", [NODE_GROUP] = "coalescing", [NODE_DISPATCH] = "broadcasting"};

static const struct {
    char semantic[20];
    uint8_t least_scope;
} system_values[] = {
    {"SV_GroupIndex", NODE_GROUP},
    {"SV_GroupThreadID", NODE_GROUP},
    {"SV_GroupID", NODE_DISPATCH},
    {"SV_DispatchThreadID", NODE_DISPATCH},
};

static enum ir_node_scope launch_scope(const struct attribute *attributes)
{
    const struct attribute *launch = attribute_find(attributes, ATTRIBUTE_NODE_LAUNCH);
    enum ir_node_scope scope = NODE_THREAD;
    while (scope != NODE_DISPATCH &&
           (launch == NULL || !text_equal(launch->arguments[0].text, launch_modes[scope])))
        scope++;
    return scope;
}

static void check_system_value(struct lowering *l, const struct ir_global *input,
                               enum ir_node_scope scope)
{
    const char *semantic = input->stage.semantic;
    if (semantic == NULL)
        return;
    for (size_t i = 0; i < COUNT_OF(system_values); i++)
        if (text_equal_ignoring_case(semantic, system_values[i].semantic) &&
            scope >= system_values[i].least_scope)
            return;
    lower_error(l, input->loc, "a %s node cannot take '%s'", launch_modes[scope], semantic);
}

static bool has_dispatch_grid(const struct ir_type *record)
{
    for (uint32_t i = 0; record != NULL && record->kind == IR_TYPE_STRUCT && i < record->length;
         i++) {
        const char *semantic = record->fields[i].annotations.semantic;
        if ((semantic != NULL && text_equal_ignoring_case(semantic, "SV_DispatchGrid")) ||
            has_dispatch_grid(record->fields[i].type))
            return true;
    }
    return false;
}

static bool tracks_sharing(const struct type *record)
{
    return record != NULL && record->kind == TYPE_STRUCT &&
           attribute_find(record->decl->annotations->attributes, ATTRIBUTE_NODE_TRACK_SHARING) !=
               NULL;
}

/* Why the node cannot take this parameter, or NULL. */
static const char *find_fault(const struct type *type, enum ir_node_scope scope, bool has_input)
{
    if (type->kind != TYPE_RESOURCE)
        return type_holds_object(type) ? "holds objects, which a node takes one by one" : NULL;
    if (type->element != NULL && type_size(type->element) == 0)
        return "has an empty record";
    if (type->shape != SHAPE_NODE_INPUT)
        return NULL;
    if (has_input)
        return "is a second input";
    if (type->element != NULL ? type->length != scope : scope != NODE_GROUP)
        return "is an input for another launch mode";
    bool is_shared = scope == NODE_DISPATCH && (type->resource_flags & RESOURCE_WRITABLE);
    if (tracks_sharing(type->element) && !is_shared)
        return "tracks sharing, so it must be a RWDispatchNodeInputRecord";
    return NULL;
}

void note_tracked_sharing(struct lowering *l, struct ir_global *port, const struct type *type)
{
    if (!tracks_sharing(type->element))
        return;
    struct attribute tracks = {port->annotations.attributes, ATTRIBUTE_NODE_TRACK_SHARING,
                               .loc = port->loc};
    port->annotations.attributes = arena_copy(l->module->arena, &tracks, sizeof tracks);
}

void check_node_parameters(struct lowering *l, const struct decl *function)
{
    const struct attribute *attributes = function->annotations->attributes;
    enum ir_node_scope scope = launch_scope(attributes);
    const struct ir_type *input = NULL;
    VEC_FOR_EACH (parameter, &function->members) {
        const struct type *type = (*parameter)->type;
        const char *fault = find_fault(type, scope, input != NULL);
        if (fault != NULL)
            lower_error(l, (*parameter)->loc, "'%s' %s", decl_name(l, *parameter), fault);
        if (type->kind == TYPE_RESOURCE && type->shape == SHAPE_NODE_INPUT)
            input = lower_type(l, type);
    }
    const struct attribute *grid = attribute_find(attributes, ATTRIBUTE_NODE_MAX_DISPATCH_GRID);
    if (grid != NULL && (input == NULL || !has_dispatch_grid(input->element)))
        lower_error(l, grid->loc,
                    "this node needs an input record with a field that is SV_DispatchGrid");

    VEC_FOR_EACH (global, &l->module->globals)
        if ((*global)->space == SPACE_INPUT &&
            (*global)->stage.entry == l->module->entries.count - 1)
            check_system_value(l, *global, scope);
}
