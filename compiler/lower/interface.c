/* interface.c: an entry point's parameters and result, stage by stage. */
#include "compiler/lower/stage_variables.h"

enum {
    PRIMITIVE_MODIFIERS = MODIFIER_POINT | MODIFIER_LINE | MODIFIER_TRIANGLE |
                          MODIFIER_LINE_ADJACENT | MODIFIER_TRIANGLE_ADJACENT,
    MESH_MODIFIERS = MODIFIER_VERTICES | MODIFIER_INDICES | MODIFIER_PRIMITIVES | MODIFIER_PAYLOAD,
};

static bool takes_primitive(struct lowering *l, const struct decl *parameter)
{
    static const struct {
        uint32_t modifier, vertices;
    } primitives[] = {
        {MODIFIER_POINT, 1},
        {MODIFIER_LINE, 2},
        {MODIFIER_TRIANGLE, 3},
        {MODIFIER_LINE_ADJACENT, 4},
        {MODIFIER_TRIANGLE_ADJACENT, 6},
    };
    struct ir_entry_point *entry = l->entry;
    for (size_t i = 0; i < COUNT_OF(primitives) && entry->stage == STAGE_GEOMETRY; i++) {
        if (!has_modifier(parameter, primitives[i].modifier))
            continue;
        if (parameter->type->kind != TYPE_ARRAY ||
            parameter->type->length != primitives[i].vertices) {
            lower_error(l, parameter->loc, "this primitive needs an array of %u vertices",
                        primitives[i].vertices);
            return false;
        }
        if (entry->input_primitive != 0 && entry->input_primitive != primitives[i].modifier)
            lower_error(l, parameter->loc, "an earlier parameter takes another kind of primitive");
        entry->input_primitive = primitives[i].modifier;
        entry->input_vertices = primitives[i].vertices;
        return true;
    }
    return entry->stage == STAGE_GEOMETRY && parameter->type->kind == TYPE_ARRAY &&
           !has_modifier(parameter, PRIMITIVE_MODIFIERS);
}

static enum ir_space patch_space(struct interface *interface, const struct decl *parameter)
{
    struct lowering *l = interface->l;
    struct ir_entry_point *entry = l->entry;
    bool is_output = parameter->type->variety == 1;
    if (is_output && interface->is_patch_function)
        return SPACE_OUTPUT_PATCH;

    bool fits = is_output ? entry->stage == STAGE_DOMAIN
                          : entry->stage == STAGE_HULL || entry->stage == STAGE_GEOMETRY;
    if (!fits)
        lower_error(l, parameter->loc, "a %s shader cannot take an %s", stage_name(entry->stage),
                    is_output ? "OutputPatch" : "InputPatch");
    else if (entry->input_vertices != 0 && entry->input_vertices != parameter->type->length)
        lower_error(l, parameter->loc, "this patch has %u control points, but the shader takes %u",
                    parameter->type->length, entry->input_vertices);
    entry->input_vertices = parameter->type->length;
    return SPACE_INPUT;
}

static struct place declare_input(struct interface *interface, const struct decl *parameter)
{
    struct lowering *l = interface->l;
    bool is_patch = parameter->type->kind == TYPE_PATCH;
    enum ir_space space = is_patch ? patch_space(interface, parameter) : SPACE_INPUT;
    struct ir_stage_variable stage = {.per_vertex = is_patch || takes_primitive(l, parameter)};
    stage.per_patch = l->entry->stage == STAGE_DOMAIN && !is_patch;
    struct place inputs = declare_variables(interface, parameter, parameter->type, space, stage);

    /* Vertices stay where they are, so that indexing them by a variable copies nothing. */
    if (stage.per_vertex && !(parameter->marks & MARK_WRITTEN))
        return inputs;
    return bind_variable(l, parameter, read_place(l, &inputs));
}

static struct place declare_stream(struct interface *interface, const struct decl *parameter)
{
    struct lowering *l = interface->l;
    struct ir_entry_point *entry = l->entry;
    uint32_t stream = MIN(interface->stream_count, (uint32_t)IR_MAX_STREAMS - 1);
    if (entry->stage != STAGE_GEOMETRY)
        lower_error(l, parameter->loc, "only a geometry shader can take a stream");
    else if (interface->stream_count++ == IR_MAX_STREAMS)
        lower_error(l, parameter->loc, "a geometry shader has at most %d streams", IR_MAX_STREAMS);
    entry->streams[stream] = (enum ir_topology)parameter->type->variety;

    struct place outputs =
        declare_variables(interface, parameter, parameter->type->element, SPACE_OUTPUT,
                          (struct ir_stage_variable){.stream = stream});
    return (struct place){.kind = PLACE_STREAM,
                          .type = lower_type(l, parameter->type),
                          .whole = arena_copy(l->scratch, &outputs, sizeof outputs),
                          .stream = stream};
}

/* A parameter that is one global, and that the function works on in place. */
static struct place declare_whole(struct interface *interface, const struct decl *parameter,
                                  enum ir_space space)
{
    struct lowering *l = interface->l;
    const struct ir_type *type = lower_type(l, parameter->type);
    if (space != SPACE_NODE && (type->kind != IR_TYPE_STRUCT || type->holds_resource))
        lower_error(l, parameter->loc, "'%s' must be a struct that holds only numbers",
                    decl_name(l, parameter));
    struct ir_global *global =
        ir_global_new(l->module, decl_name(l, parameter), parameter->loc, space, type);
    global->annotations = *parameter->annotations;
    global->stage.entry = interface->index;
    if (space == SPACE_NODE)
        note_tracked_sharing(l, global, parameter->type);

    struct place place = memory_place(global->address);
    place.precise = has_modifier(parameter, MODIFIER_PRECISE);
    place.is_local = true;
    if (is_read_only(&place) && (parameter->marks & MARK_WRITTEN))
        return bind_variable(l, parameter, read_place(l, &place));
    return place;
}

/* Meshes */

static void check_indices(struct interface *interface, const struct decl *parameter)
{
    struct lowering *l = interface->l;
    const struct attribute *topology =
        attribute_find(l->b.function->attributes, ATTRIBUTE_OUTPUT_TOPOLOGY);
    const char *name = topology != NULL ? topology->arguments[0].text : "triangle";
    const struct ir_type *type = lower_type(l, parameter->type->element);
    uint32_t corners = text_equal(name, "line") ? 2 : 3;
    bool fits =
        type == ir_vector_type(l->types, IR_U32, corners) ||
        (text_equal(name, "point") && type->kind <= IR_TYPE_VECTOR && type->scalar == IR_U32);
    if (!fits)
        lower_error(l, parameter->loc, "the indices of a mesh of %ss must be an array of uint%u",
                    name, corners);
}

static struct place declare_mesh_parameter(struct interface *interface,
                                           const struct decl *parameter)
{
    struct lowering *l = interface->l;
    uint32_t role = parameter->annotations->modifiers & MESH_MODIFIERS;
    const char *fault = NULL;
    if (l->entry->stage != STAGE_MESH)
        fault = "is of a kind that only a mesh shader takes";
    else if (interface->mesh_roles & role)
        fault = "repeats the role of an earlier parameter";
    else if (role == MODIFIER_PAYLOAD && has_modifier(parameter, MODIFIER_OUT))
        fault = "is a payload, which must be an input";
    else if (role != MODIFIER_PAYLOAD &&
             (parameter->type->kind != TYPE_ARRAY || parameter->type->length == 0 ||
              !has_modifier(parameter, MODIFIER_OUT) || has_modifier(parameter, MODIFIER_IN)))
        fault = "must be an 'out' array";
    interface->mesh_roles |= role;
    if (fault != NULL) {
        lower_error(l, parameter->loc, "'%s' %s", decl_name(l, parameter), fault);
        return bind_variable(l, parameter, NULL);
    }
    if (role == MODIFIER_PAYLOAD)
        return declare_whole(interface, parameter, SPACE_MESH_PAYLOAD);

    bool per_vertex = role == MODIFIER_VERTICES;
    uint32_t *count = per_vertex ? &l->entry->mesh_vertices : &l->entry->mesh_primitives;
    if (*count != 0 && *count != parameter->type->length)
        lower_error(l, parameter->loc, "a mesh's indices and primitives must be equally many");
    *count = parameter->type->length;
    if (role == MODIFIER_INDICES)
        check_indices(interface, parameter);
    return declare_variables(
        interface, parameter, parameter->type, SPACE_OUTPUT,
        (struct ir_stage_variable){.per_vertex = per_vertex, .per_primitive = !per_vertex});
}

/* Ray tracing */

static bool traces_rays(enum stage stage)
{
    return stage >= STAGE_RAY_GENERATION && stage <= STAGE_CALLABLE;
}

static void check_ray_signature(struct lowering *l, const struct decl *source)
{
    static const char expected[][48] = {"no parameters", "one 'inout' struct",
                                        "an 'inout' payload and 'in' attributes"};
    enum stage stage = l->entry->stage;
    uint32_t count = stage == STAGE_ANY_HIT || stage == STAGE_CLOSEST_HIT ? 2
                     : stage == STAGE_MISS || stage == STAGE_CALLABLE     ? 1
                                                                          : 0;
    const struct decl *culprit = source->members.count != count ? source : NULL;
    for (uint32_t i = 0; i < source->members.count && culprit == NULL; i++) {
        const struct decl *parameter = source->members.items[i];
        bool is_output = has_modifier(parameter, MODIFIER_OUT);
        if (i == 0 ? !is_output || !has_modifier(parameter, MODIFIER_IN) : is_output)
            culprit = parameter;
    }
    const struct attribute *signature =
        attribute_find(source->annotations->attributes, ATTRIBUTE_ROOT_SIGNATURE);
    if (signature != NULL)
        lower_error(l, signature->loc,
                    "a ray tracing shader takes its root signature from a subobject");
    if (culprit != NULL)
        lower_error(l, culprit->loc, "a %s shader takes %s", stage_name(stage), expected[count]);
}

/* Clip planes */

/* Each plane of [clipplanes] gives one more output: the position's distance from it. */
static void write_clip_distances(struct interface *interface, const struct attribute *attribute)
{
    struct lowering *l = interface->l;
    if (interface->position == NULL) {
        lower_error(l, attribute->loc, "'clipplanes' needs a float4 output that is SV_Position");
        return;
    }
    const struct expr *planes = attribute->arguments[0].expression;
    for (uint32_t i = 0; i < planes->count; i++) {
        struct ir_inst *operands[] = {lower_value(l, planes->operands[i]), interface->position};
        const struct ir_type *type = ir_scalar_type(l->types, IR_F32);
        struct ir_global *output =
            ir_global_new(l->module, "clip_distance", attribute->loc, SPACE_OUTPUT, type);
        output->stage = (struct ir_stage_variable){
            .entry = interface->index, .semantic = "SV_ClipDistance", .semantic_index = i};
        output->annotations.semantic = arena_printf(l->module->arena, "SV_ClipDistance%u", i);
        ir_store(&l->b, output->address, ir_build(&l->b, IR_DOT, type, operands, 2, 0));
    }
}

static void find_position(struct interface *interface, const struct place *outputs,
                          struct ir_inst *value)
{
    struct lowering *l = interface->l;
    if (outputs->kind == PLACE_SCATTERED) {
        for (uint32_t i = 0; i < outputs->scattered->count && outputs->scattered->spread == 0; i++)
            find_position(interface, &outputs->scattered->parts[i], ir_extract(&l->b, value, i));
        return;
    }
    const char *semantic = outputs->value->global->stage.semantic;
    if (semantic != NULL && text_equal_ignoring_case(semantic, "SV_Position") &&
        value->type == ir_vector_type(l->types, IR_F32, 4))
        interface->position = value;
}

/* The function */

static bool is_node_object(const struct type *type)
{
    return type->kind == TYPE_RESOURCE && type->shape >= SHAPE_NODE_INPUT &&
           type->shape <= SHAPE_NODE_OUTPUT_ARRAY;
}

static bool has_outputs(enum stage stage)
{
    return stage < STAGE_COMPUTE;
}

/* Sets `output` if the parameter has one to write at the end. */
static struct place declare_parameter(struct interface *interface, struct decl *parameter,
                                      struct place *output)
{
    struct lowering *l = interface->l;
    enum stage stage = l->entry->stage;
    bool is_output = has_modifier(parameter, MODIFIER_OUT);
    l->b.loc = parameter->loc;
    if (traces_rays(stage))
        return declare_whole(interface, parameter,
                             is_output ? SPACE_PAYLOAD : SPACE_HIT_ATTRIBUTES);
    if (parameter->type->kind == TYPE_STREAM)
        return declare_stream(interface, parameter);
    if (has_modifier(parameter, MESH_MODIFIERS))
        return declare_mesh_parameter(interface, parameter);
    if (is_node_object(parameter->type)) {
        if (stage != STAGE_NODE)
            lower_error(l, parameter->loc, "only a node can take records and outputs");
        return declare_whole(interface, parameter, SPACE_NODE);
    }
    if (!is_output && without_resources(l, lower_type(l, parameter->type)) == NULL)
        return declare_resource_parameter(l, parameter);

    struct place place = !is_output || has_modifier(parameter, MODIFIER_IN)
                             ? declare_input(interface, parameter)
                             : bind_variable(l, parameter, NULL);
    if (is_output && !has_outputs(stage))
        lower_error(l, parameter->loc, "a %s shader cannot have this output", stage_name(stage));
    else if (is_output)
        *output = declare_variables(interface, parameter, parameter->type, SPACE_OUTPUT,
                                    (struct ir_stage_variable){0});
    return place;
}

static struct place declare_result(struct interface *interface, const struct decl *source)
{
    struct lowering *l = interface->l;
    if (source->type->kind != TYPE_VOID && has_outputs(l->entry->stage))
        return declare_variables(interface, source, source->type, SPACE_OUTPUT,
                                 (struct ir_stage_variable){.is_result = true});
    if (source->type->kind != TYPE_VOID)
        lower_error(l, source->loc, "a %s shader must return void", stage_name(l->entry->stage));
    return (struct place){0};
}

/* `outputs` has a place for the result and for each parameter, without a type if it is no output.
 */
static void write_outputs(struct interface *interface, const struct activation *call,
                          const struct place *outputs, struct ir_inst *result)
{
    struct lowering *l = interface->l;
    const struct attribute *planes =
        attribute_find(l->b.function->attributes, ATTRIBUTE_CLIP_PLANES);
    for (uint32_t i = 0; i <= call->function->members.count; i++) {
        if (outputs[i].type == NULL)
            continue;
        struct ir_inst *value =
            i == 0 ? result : read_place(l, &l->locals.items[call->first_local + i - 1]);
        write_place(l, &outputs[i], value);
        if (planes != NULL)
            find_position(interface, &outputs[i], value);
    }
    if (planes != NULL && l->entry->stage == STAGE_VERTEX)
        write_clip_distances(interface, planes);
}

struct ir_function *lower_entry_point(struct lowering *l, const struct program *program,
                                      const struct program_entry *entry, struct decl *source)
{
    struct interface interface = {.l = l,
                                  .index = l->module->entries.count - 1,
                                  .is_patch_function = source != entry->function};
    const char *name =
        entry->name != NULL && !interface.is_patch_function ? entry->name : decl_name(l, source);
    struct ir_function *function =
        ir_function_new(l->module, name, source->loc, ir_void_type(l->types));
    function->attributes = source->annotations->attributes;
    if (l->module->settings.stage == STAGE_LIBRARY)
        function->link_name = link_name(l, source, name);
    function->arena = context_new_arena(l->sema->context);
    ir_builder_start(&l->b, l->module, function, l->scratch);
    bind_globals(l, program);
    if (traces_rays(entry->stage))
        check_ray_signature(l, source);

    struct place *outputs = ARENA_ARRAY(l->scratch, struct place, source->members.count + 1);
    outputs[0] = declare_result(&interface, source);
    struct activation call = {source, reserve_locals(l, source), .is_outermost = true,
                              .returns_directly = outputs[0].type == NULL};
    for (uint32_t i = 0; i < source->members.count; i++) {
        struct place place =
            declare_parameter(&interface, source->members.items[i], &outputs[i + 1]);
        l->locals.items[call.first_local + i] = place;
        call.returns_directly &= outputs[i + 1].type == NULL;
    }
    if (entry->stage == STAGE_NODE)
        check_node_parameters(l, source);
    if (l->failed)
        return function;

    l->b.loc = source->loc;
    struct ir_inst *value = inline_body(l, &call);
    write_outputs(&interface, &call, outputs, value);
    check_interpolated(l);
    l->locals.count = call.first_local;
    ir_builder_finish(&l->b);
    return function;
}
