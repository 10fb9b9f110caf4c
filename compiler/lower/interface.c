/* interface.c: an entry point's parameters and result, flattened into stage variables. */
#include "compiler/lower/internal.h"

enum {
    MAX_STAGE_VARIABLES = 4096,
    MAX_SEMANTIC_INDEX = 1 << 24,
    INTERPOLATION_MODIFIERS = MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NO_INTERPOLATION |
                              MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE,
    PRIMITIVE_MODIFIERS = MODIFIER_POINT | MODIFIER_LINE | MODIFIER_TRIANGLE |
                          MODIFIER_LINE_ADJACENT | MODIFIER_TRIANGLE_ADJACENT,
};

struct interface {
    struct lowering *l;
    bool is_patch_function;
    struct map semantics; /* from semantic_key() to the variable that has it */
    uint32_t variable_count, stream_count;
};

/* An array around the part at hand that each of its stage variables repeats. */
struct dimension {
    const struct dimension *outer;
    uint32_t length;
};

/* A parameter or a part of one, with what it inherits from those around it. */
struct stage_part {
    const char *name;
    source_loc loc;
    enum ir_space space;
    struct annotations annotations;
    struct ir_stage_variable *stage; /* its semantic's index goes up as rows are taken */
    const struct dimension *dimensions;
    uint32_t dimension_count;
};

static void set_semantic(struct lowering *l, struct ir_stage_variable *stage, const char *text)
{
    size_t length = strlen(text);
    while (length > 1 && text[length - 1] >= '0' && text[length - 1] <= '9')
        length--;
    stage->semantic = arena_text(l->module->arena, text, length);
    stage->semantic_index = 0;
    for (const char *digit = text + length; *digit != '\0'; digit++)
        stage->semantic_index = MIN(stage->semantic_index * 10 + (uint32_t)(*digit - '0'),
                                    (uint32_t)MAX_SEMANTIC_INDEX);
}

static uint32_t row_count(const struct ir_type *type, uint32_t modifiers)
{
    if (type->kind == IR_TYPE_ARRAY)
        return type->length * row_count(type->element, modifiers);
    if (type->kind != IR_TYPE_MATRIX)
        return 1;
    return modifiers & MODIFIER_ROW_MAJOR ? type->length : ir_component_count(type->element);
}

static uint64_t semantic_key(struct lowering *l, const struct ir_global *variable)
{
    const struct ir_stage_variable *stage = &variable->stage;
    char *key = arena_printf(l->scratch, "%s %u %u %d %d", stage->semantic, stage->semantic_index,
                             stage->stream, variable->space, stage->per_vertex);
    for (char *letter = key; *letter != '\0'; letter++)
        *letter = ascii_lower(*letter);
    return name_of(&l->sema->context->names, key);
}

static void check_semantic(struct interface *interface, const struct ir_global *variable)
{
    struct lowering *l = interface->l;
    const struct ir_stage_variable *stage = &variable->stage;
    const struct attribute *attributes = variable->annotations.attributes;
    const char *direction = variable->space == SPACE_OUTPUT ? "output" : "input";
    if (attribute_find(attributes, ATTRIBUTE_VK_BUILTIN) != NULL &&
        l->sema->capabilities->attribute_namespace != NULL)
        return;
    if (stage->semantic == NULL) {
        lower_error(l, variable->loc, "the %s '%s' needs a semantic", direction, variable->name);
        return;
    }
    uint64_t key = semantic_key(l, variable);
    const struct ir_global *earlier = map_get(&interface->semantics, key);
    if (earlier == NULL) {
        map_put(l->scratch, &interface->semantics, key, variable);
    } else if (attribute_find(attributes, ATTRIBUTE_VK_INDEX) == NULL) {
        lower_error(l, variable->loc, "the %s semantic '%s%u' is used more than once", direction,
                    stage->semantic, stage->semantic_index);
        diag_note(l->sema->diag, earlier->loc, "'%s' has it too", earlier->name);
    }
}

static const struct ir_type *with_dimensions(struct lowering *l, const struct ir_type *type,
                                             const struct dimension *dimension)
{
    for (; dimension != NULL; dimension = dimension->outer)
        type = ir_array_type(l->types, type, dimension->length);
    return type;
}

static struct place declare_leaf(struct interface *interface, const struct stage_part *part,
                                 const struct ir_type *type)
{
    struct lowering *l = interface->l;
    if (++interface->variable_count > MAX_STAGE_VARIABLES)
        context_fatal(l->sema->context, part->loc, "the shader has more than %d inputs and outputs",
                      MAX_STAGE_VARIABLES);
    if (type->holds_resource)
        lower_error(l, part->loc, "a resource cannot be passed between stages");

    struct ir_global *variable = ir_global_new(l->module, part->name, part->loc, part->space,
                                               with_dimensions(l, type, part->dimensions));
    variable->annotations = part->annotations;
    variable->stage = *part->stage;
    check_semantic(interface, variable);
    part->stage->semantic_index += row_count(type, part->annotations.modifiers);
    return memory_place(variable->address);
}

static struct place declare_part(struct interface *interface, const struct stage_part *part,
                                 const struct ir_type *type);

/* A semantic outside overrides those inside, and an interpolation inside overrides that outside. */
static struct place declare_field(struct interface *interface, const struct stage_part *outer,
                                  const struct ir_field *field)
{
    struct stage_part part = *outer;
    struct ir_stage_variable own = *outer->stage;
    part.name = field->name;
    part.loc = field->loc;
    part.annotations = field->annotations;
    part.annotations.modifiers |= outer->annotations.modifiers & MODIFIER_PRECISE;
    if (!(field->annotations.modifiers & INTERPOLATION_MODIFIERS))
        part.annotations.modifiers |= outer->annotations.modifiers & INTERPOLATION_MODIFIERS;
    if (own.semantic == NULL && field->annotations.semantic != NULL) {
        set_semantic(interface->l, &own, field->annotations.semantic);
        part.stage = &own;
    }
    return declare_part(interface, &part, field->type);
}

/* An array of structs becomes an array for each field. But under one semantic its elements take
 * their indices in turn, so each has variables of its own. */
static struct place declare_part(struct interface *interface, const struct stage_part *part,
                                 const struct ir_type *type)
{
    struct lowering *l = interface->l;
    const struct ir_type *innermost = type;
    while (innermost->kind == IR_TYPE_ARRAY)
        innermost = innermost->element;

    bool is_vertices = part->stage->per_vertex && part->dimensions == NULL;
    if (!is_vertices && innermost->kind != IR_TYPE_STRUCT)
        return declare_leaf(interface, part, type);
    if (is_vertices || (type != innermost && part->stage->semantic == NULL)) {
        struct stage_part element = *part;
        element.dimensions = &(struct dimension){part->dimensions, type->length};
        element.dimension_count++;
        return declare_part(interface, &element, type->element);
    }

    struct place place = scattered_place(l, with_dimensions(l, type, part->dimensions),
                                         type->length, part->dimension_count);
    for (uint32_t i = 0; i < type->length; i++)
        place.scattered->parts[i] = type == innermost
                                        ? declare_field(interface, part, &type->fields[i])
                                        : declare_part(interface, part, type->element);
    return place;
}

/* `decl` is a parameter, or the function for its result. */
static struct place declare_variables(struct interface *interface, const struct decl *decl,
                                      const struct type *type, enum ir_space space,
                                      struct ir_stage_variable stage)
{
    struct lowering *l = interface->l;
    struct stage_part part = {
        decl_name(l, decl), decl->loc, space, *decl->annotations, &stage, NULL, 0};
    if (decl->annotations->semantic != NULL)
        set_semantic(l, &stage, decl->annotations->semantic);
    stage.per_patch |= interface->is_patch_function;
    l->b.loc = decl->loc;
    check_size(l, lower_type(l, type));
    struct place place = declare_part(interface, &part, lower_type(l, type));
    place.precise = has_modifier(decl, MODIFIER_PRECISE);
    return place;
}

/* Parameters */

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
    struct ir_entry_point *entry = &VEC_LAST(&l->module->entries);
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
    struct ir_entry_point *entry = &VEC_LAST(&l->module->entries);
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
    stage.per_patch = VEC_LAST(&l->module->entries).stage == STAGE_DOMAIN && !is_patch;
    struct place inputs = declare_variables(interface, parameter, parameter->type, space, stage);

    /* Vertices stay where they are, so that indexing them by a variable copies nothing. */
    if (stage.per_vertex && !(parameter->marks & MARK_WRITTEN))
        return inputs;
    return bind_variable(l, parameter, read_place(l, &inputs));
}

static struct place declare_stream(struct interface *interface, const struct decl *parameter)
{
    struct lowering *l = interface->l;
    struct ir_entry_point *entry = &VEC_LAST(&l->module->entries);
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

/* Sets `output` if the parameter has one. */
static struct place declare_parameter(struct interface *interface, struct decl *parameter,
                                      struct place *output)
{
    struct lowering *l = interface->l;
    l->b.loc = parameter->loc;
    if (parameter->type->kind == TYPE_STREAM)
        return declare_stream(interface, parameter);
    bool is_output = has_modifier(parameter, MODIFIER_OUT);
    if (!is_output && without_resources(l, lower_type(l, parameter->type)) == NULL)
        return declare_resource_parameter(l, parameter);

    struct place place = !is_output || has_modifier(parameter, MODIFIER_IN)
                             ? declare_input(interface, parameter)
                             : bind_variable(l, parameter, NULL);
    if (is_output)
        *output = declare_variables(interface, parameter, parameter->type, SPACE_OUTPUT,
                                    (struct ir_stage_variable){0});
    return place;
}

struct ir_function *lower_entry_point(struct lowering *l, const struct program *program,
                                      struct decl *source)
{
    struct interface interface = {l, .is_patch_function =
                                         source != program->entries.items[0].function};
    struct ir_function *function =
        ir_function_new(l->module, decl_name(l, source), source->loc, ir_void_type(l->types));
    function->attributes = source->annotations->attributes;
    ir_builder_start(&l->b, l->module, function, l->scratch);
    bind_globals(l, program);

    struct activation call = {source, reserve_locals(l, source), .returns_directly = true};
    struct place result = {0};
    if (source->type->kind != TYPE_VOID) {
        result = declare_variables(&interface, source, source->type, SPACE_OUTPUT,
                                   (struct ir_stage_variable){.is_result = true});
        call.returns_directly = false;
    }
    struct place *outputs = ARENA_ARRAY(l->scratch, struct place, source->members.count);
    for (uint32_t i = 0; i < source->members.count; i++) {
        struct place place = declare_parameter(&interface, source->members.items[i], &outputs[i]);
        l->locals.items[call.first_local + i] = place;
        call.returns_directly &= outputs[i].type == NULL;
    }
    if (l->failed)
        return function;

    l->b.loc = source->loc;
    struct ir_inst *value = inline_body(l, &call);
    if (result.type != NULL)
        write_place(l, &result, value);
    for (uint32_t i = 0; i < source->members.count; i++)
        if (outputs[i].type != NULL)
            write_place(l, &outputs[i], read_place(l, &l->locals.items[call.first_local + i]));
    l->locals.count = call.first_local;
    ir_builder_finish(&l->b);
    return function;
}
