/* stage.c: the inputs and outputs of an entry point: their built-ins and variables. */
#include "targets/spirv/stage.h"

enum {
    VERTICES_PER_TRIANGLE = 3,
};

static SpvStorageClass storage_of(const struct ir_global *global)
{
    return global->space == SPACE_INPUT ? SpvStorageClassInput : SpvStorageClassOutput;
}

static enum pipeline_point point_of(const struct emitter *e, const struct ir_global *global)
{
    bool is_input = global->space == SPACE_INPUT;
    bool per_vertex = global->stage.per_vertex;
    switch (e->stage) {
    case STAGE_VERTEX:
        return is_input ? VS_IN : VS_OUT;
    case STAGE_HULL:
        if (is_input)
            return per_vertex ? HS_VERTEX_IN : global->stage.per_patch ? HS_PATCH_IN : HS_IN;
        return global->stage.per_patch && !per_vertex ? HS_PATCH_OUT : HS_VERTEX_OUT;
    case STAGE_DOMAIN:
        return !is_input ? DS_OUT : per_vertex ? DS_VERTEX_IN : DS_PATCH_IN;
    case STAGE_GEOMETRY:
        return !is_input ? GS_OUT : per_vertex ? GS_VERTEX_IN : GS_IN;
    case STAGE_PIXEL:
        return is_input ? PS_IN : PS_OUT;
    case STAGE_MESH:
        return is_input ? MS_IN : per_vertex ? MS_VERTEX_OUT : MS_PRIMITIVE_OUT;
    case STAGE_AMPLIFICATION:
        return is_input ? AS_IN : 0;
    default:
        return is_input ? CS_IN : 0;
    }
}

static bool is_distance(const struct system_value *value)
{
    return value != NULL && value->is_array && value->length == 0;
}

static bool fits(const struct system_value *value, const struct ir_type *type,
                 SpvStorageClass storage)
{
    const struct ir_type *leaf = ir_innermost(type);
    if (!ir_is_numeric(leaf) || leaf->kind == IR_TYPE_MATRIX ||
        ir_is_float(leaf) != (value->scalar == IR_F32))
        return false;
    if (is_distance(value))
        return true;
    if (value->is_array)
        return type->kind == IR_TYPE_SCALAR ||
               (type->element->kind == IR_TYPE_SCALAR && type->length <= value->length);
    uint32_t count = ir_component_count(type);
    return type == leaf &&
           (storage == SpvStorageClassInput ? count <= value->length : count == value->length);
}

static void classify(struct emitter *e, struct stage_variable *variable)
{
    const struct ir_global *global = variable->global;
    const struct attribute *attribute = attribute_of(variable, ATTRIBUTE_VK_BUILTIN);
    const char *name = attribute != NULL ? attribute->arguments[0].text : global->stage.semantic;
    if (name == NULL) {
        spirv_error(e, "'%s' needs a semantic", global->name);
        return;
    }
    bool is_system = attribute != NULL ||
                     (ascii_lower(name[0]) == 's' && ascii_lower(name[1]) == 'v' && name[2] == '_');
    const struct system_value *value = is_system ? spirv_system_value(name, variable->point) : NULL;
    if (is_system ? value == NULL : !(variable->point & USER_DATA))
        spirv_error(e, "'%s' cannot be an %s of a %s shader here", name,
                    global->space == SPACE_INPUT ? "input" : "output", stage_name(e->stage));
    if (attribute != NULL && attribute_of(variable, ATTRIBUTE_VK_LOCATION) != NULL)
        spirv_error(e, "'%s' cannot have both vk::builtin and vk::location", global->name);
    if (value == NULL || !(value->points & variable->point))
        return;
    if (fits(value, variable->type, storage_of(global)))
        variable->value = value;
    else
        spirv_error(e, "'%s' has the wrong type for %s", global->name, value->name);
}

static const char *full_semantic(struct emitter *e, const struct ir_global *global)
{
    const char *name = global->stage.semantic;
    const char *written = global->annotations.semantic;
    if (name == NULL)
        return global->name;
    if (global->stage.semantic_index != 0)
        return arena_printf(e->arena, "%s%u", name, global->stage.semantic_index);
    return written != NULL && text_starts_with(written, name) ? written : name;
}

/* The shader's own control-point variable that a patch function's stands for, if there is one. */
static struct stage_variable *find_original(const variable_list *list,
                                            const struct stage_variable *variable)
{
    const struct ir_stage_variable *stage = &variable->global->stage;
    VEC_FOR_EACH (item, list) {
        const struct ir_stage_variable *other = &(*item)->global->stage;
        if ((*item)->point == variable->point && !other->per_patch && other->semantic != NULL &&
            stage->semantic != NULL && other->semantic_index == stage->semantic_index &&
            text_equal_ignoring_case(other->semantic, stage->semantic))
            return *item;
    }
    return NULL;
}

static void share_with_shader(struct emitter *e, const variable_list *list,
                              struct stage_variable *variable)
{
    struct stage_variable *original = variable->original = find_original(list, variable);
    if (original != NULL) {
        original->is_needed |= variable->is_needed;
        if (original->type != variable->type || original->vertex_count != variable->vertex_count)
            spirv_error(e,
                        "the patch function and the hull shader disagree on the type or the "
                        "number of control points of '%s'",
                        variable->semantic);
    } else if (variable->global->space == SPACE_OUTPUT_PATCH) {
        spirv_error(e, "the hull shader has no output '%s'", variable->semantic);
    }
}

/* A mesh's indices, or a built-in that inline SPIR-V names by its number. */
static bool declare_without_semantic(struct emitter *e, const struct ir_global *global)
{
    const struct attribute *attributes = global->annotations.attributes;
    const struct attribute *number =
        attribute_find(attributes, global->space == SPACE_INPUT ? ATTRIBUTE_VK_EXT_BUILTIN_INPUT
                                                                : ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT);
    struct place *place = &e->places[global->index];
    if (number != NULL) {
        *place = spirv_built_in_place(e, (SpvBuiltIn)number->arguments[0].integer,
                                      storage_of(global), global->type, 0);
        spirv_apply_attributes(e, place->variable, NULL, attributes);
    } else if (global->annotations.modifiers & MODIFIER_INDICES) {
        *place = spirv_declare_indices(e, global->type);
    }
    return place->variable != 0;
}

static variable_list collect(struct emitter *e, SpvStorageClass storage)
{
    variable_list list = {0};
    const struct attribute *control_points =
        attribute_find(e->entry->function->attributes, ATTRIBUTE_OUTPUT_CONTROL_POINTS);
    VEC_FOR_EACH (item, &e->module->globals) {
        const struct ir_global *global = *item;
        if (global->space < SPACE_INPUT || global->space > SPACE_OUTPUT_PATCH ||
            storage_of(global) != storage ||
            &e->module->entries.items[global->stage.entry] != e->entry)
            continue;
        e->loc = global->loc;
        if (declare_without_semantic(e, global))
            continue;
        bool is_arrayed = global->stage.per_vertex || global->stage.per_primitive;
        struct stage_variable *variable = ARENA_NEW(e->arena, struct stage_variable);
        *variable = (struct stage_variable){
            .global = global,
            .semantic = full_semantic(e, global),
            .point = point_of(e, global),
            .type = is_arrayed ? global->type->element : global->type,
            .vertex_count = is_arrayed ? global->type->length : 0,
            .is_needed = global->is_used || global->space == SPACE_OUTPUT ||
                         e->options.preserve_interface || e->module->settings.optimization == 0,
        };
        if (variable->point == HS_VERTEX_OUT && !global->stage.per_vertex && control_points != NULL)
            variable->vertex_count = (uint32_t)control_points->arguments[0].integer;
        classify(e, variable);
        VEC_PUSH(e->arena, &list, variable);
    }
    VEC_FOR_EACH (item, &list) {
        e->loc = (*item)->global->loc;
        if (e->stage == STAGE_HULL && (*item)->global->stage.per_patch && (*item)->vertex_count > 0)
            share_with_shader(e, &list, *item);
    }
    return list;
}

static const struct ir_type *for_all_vertices(struct emitter *e, const struct ir_type *type,
                                              uint32_t vertex_count)
{
    return vertex_count > 0 ? ir_array_type(e->types, type, vertex_count) : type;
}

static bool reads_at_vertex(const struct ir_inst *inst, const void *address)
{
    return inst->op == IR_AT_VERTEX && ir_address_root(inst->operands[0]) == address;
}

void spirv_check_interface_type(struct emitter *e, const struct layout *layout)
{
    if (!layout->has_16bit)
        return;
    spirv_extension(e, EXTENSION_KHR_16bit_storage, "a 16-bit input or output");
    spirv_capability(e, SpvCapabilityStorageInputOutput16);
}

static uint32_t interpolation_of(struct emitter *e, const struct stage_variable *variable)
{
    const uint32_t smooth =
        MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE;
    const struct ir_type *leaf = ir_innermost(variable->type);
    uint32_t modifiers = variable->global->annotations.modifiers;
    if (!(variable->point & (PS_IN | VS_OUT | MS_VERTEX_OUT | MS_PRIMITIVE_OUT)))
        return 0;
    if (!ir_is_float(leaf) && (modifiers & smooth) && variable->point == PS_IN)
        spirv_error(e, "'%s' is not a float, so it cannot be interpolated", variable->global->name);
    return !ir_is_float(leaf) || ir_bits(leaf) == 64 ? MODIFIER_NO_INTERPOLATION : modifiers;
}

static struct place declare_user_variable(struct emitter *e, const struct stage_variable *variable,
                                          uint32_t interpolation)
{
    const struct ir_global *global = variable->global;
    bool by_vertex =
        variable->point == PS_IN && (global->annotations.modifiers & MODIFIER_NO_INTERPOLATION) &&
        spirv_find_inst(e->entry->function->body, reads_at_vertex, global->address) != NULL;
    const struct ir_type *type = for_all_vertices(
        e, variable->type, by_vertex ? VERTICES_PER_TRIANGLE : variable->vertex_count);
    struct place place = {.storage = storage_of(global),
                          .layout = layout_of(&e->layouts, type, LAYOUT_STAGE, false)};
    const char *name = arena_printf(
        e->arena, "%s.var.%s", global->space == SPACE_INPUT ? "in" : "out", variable->semantic);
    spirv_id id = place.variable =
        spirv_variable(e, place.storage, spirv_layout_type(e, place.layout), name, 0);

    if (!is_placed_inline(variable))
        DECORATE(e, id, SpvDecorationLocation, variable->location);
    if (variable->component != 0)
        DECORATE(e, id, SpvDecorationComponent, variable->component);
    if (attribute_of(variable, ATTRIBUTE_VK_INDEX) != NULL)
        DECORATE(e, id, SpvDecorationIndex, spirv_blend_index(e, variable));
    if (variable->point & PATCH_DATA)
        DECORATE(e, id, SpvDecorationPatch);
    if (ir_scalar_info[ir_innermost(type)->scalar].min_precision)
        DECORATE(e, id, SpvDecorationRelaxedPrecision);
    spirv_check_interface_type(e, place.layout);
    if (by_vertex) {
        spirv_extension(e, EXTENSION_KHR_fragment_shader_barycentric, "GetAttributeAtVertex");
        spirv_capability(e, SpvCapabilityFragmentBarycentricKHR);
        DECORATE(e, id, SpvDecorationPerVertexKHR);
        spirv_enter(e, &place, 0);
    }
    spirv_decorate_interpolation(e, id, interpolation);
    return place;
}

static struct layout *distance_layout(struct emitter *e, const struct ir_type *type)
{
    if (ir_bits(ir_innermost(type)) != 32)
        spirv_error(e, "a clip or cull distance must be made of 32-bit floats");
    return layout_of(&e->layouts, type, LAYOUT_SCALAR, false);
}

/* All the clip distances are one array, in the order of their semantics; so are those that cull. */
static struct place declare_distance(struct emitter *e, const variable_list *list,
                                     const struct stage_variable *variable)
{
    const struct ir_global *global = variable->global;
    uint32_t size = 0;
    uint32_t offset = 0;
    VEC_FOR_EACH (item, list) {
        const struct stage_variable *other = *item;
        if (other->value != variable->value || other->original != NULL)
            continue;
        uint32_t other_size = distance_layout(e, other->type)->size;
        size += other_size;
        if (other->global->stage.semantic_index < global->stage.semantic_index)
            offset += other_size;
    }
    const struct ir_type *word = ir_scalar_type(e->types, IR_F32);
    const struct ir_type *type = ir_array_type(e->types, word, size / sizeof(float));
    struct place place =
        spirv_built_in_place(e, (SpvBuiltIn)variable->value->built_in, storage_of(global),
                             for_all_vertices(e, type, variable->vertex_count), 0);
    place.layout = distance_layout(e, variable->type);
    place.word = word;
    place.offset = offset;
    place.base_is_aligned = true;
    place.awaits_vertex = variable->vertex_count > 0;
    return place;
}

static enum adjustment adjustment_of(const struct emitter *e, const struct stage_variable *variable)
{
    switch (variable->value->built_in) {
    case SpvBuiltInPosition:
        return e->options.invert_y && (variable->point & (RASTERIZER_OUT | MS_VERTEX_OUT))
                   ? ADJUST_INVERT_Y
                   : ADJUST_NOTHING;
    case SpvBuiltInFragCoord:
        return e->options.invert_w ? ADJUST_INVERT_W : ADJUST_NOTHING;
    case SpvBuiltInVertexIndex:
        return e->options.subtract_base_vertex ? ADJUST_BASE_VERTEX : ADJUST_NOTHING;
    case SpvBuiltInInstanceIndex:
        return e->options.subtract_base_instance ? ADJUST_BASE_INSTANCE : ADJUST_NOTHING;
    default:
        return ADJUST_NOTHING;
    }
}

static struct place declare_built_in(struct emitter *e, const struct stage_variable *variable)
{
    const struct system_value *value = variable->value;
    uint32_t modifiers = variable->global->annotations.modifiers;
    SpvBuiltIn built_in = (SpvBuiltIn)value->built_in;
    if (built_in == SpvBuiltInBaryCoordKHR && (modifiers & MODIFIER_NO_PERSPECTIVE))
        built_in = SpvBuiltInBaryCoordNoPerspKHR;
    if (built_in == SpvBuiltInFragDepth) {
        MODE(e, SpvExecutionModeDepthReplacing);
        if (text_ends_with(value->name, "Equal") &&
            attribute_find(e->entry->function->attributes, ATTRIBUTE_VK_DEPTH_UNCHANGED) != NULL)
            spirv_error(e, "%s contradicts 'vk::depth_unchanged'", value->name);
        if (text_ends_with(value->name, "GreaterEqual"))
            MODE(e, SpvExecutionModeDepthGreater);
        if (text_ends_with(value->name, "LessEqual"))
            MODE(e, SpvExecutionModeDepthLess);
    }
    bool is_signed = value->scalar == IR_U32 && ir_is_signed(ir_innermost(variable->type));
    enum ir_scalar scalar = is_signed ? IR_I32 : (enum ir_scalar)value->scalar;
    const struct ir_type *type =
        value->is_array ? ir_array_type(e->types, ir_scalar_type(e->types, scalar), value->length)
                        : ir_vector_type(e->types, scalar, value->length);
    struct place place =
        spirv_built_in_place(e, built_in, storage_of(variable->global),
                             for_all_vertices(e, type, variable->vertex_count), modifiers);
    if (built_in == SpvBuiltInFragStencilRefEXT)
        MODE(e, SpvExecutionModeStencilRefReplacingEXT);
    place.adjustment = adjustment_of(e, variable);
    return place;
}

static struct reflected_variable reflect_variable(const struct stage_variable *variable)
{
    struct reflected_variable reflected = {.global = variable->global,
                                           .is_system_value = variable->value != NULL};
    if (variable->value != NULL || is_placed_inline(variable))
        return reflected;
    reflected.place[0] = (struct reflected_number){"location", variable->location};
    if (variable->component != 0)
        reflected.place[1] = (struct reflected_number){"component", variable->component};
    return reflected;
}

static void declare(struct emitter *e, const variable_list *list,
                    const struct stage_variable *variable)
{
    const struct ir_global *global = variable->global;
    e->loc = global->loc;
    uint32_t interpolation = interpolation_of(e, variable);
    /* Reading the sample's index makes the shader run for each sample, even if nothing uses it. */
    bool runs_per_sample =
        variable->value != NULL && variable->value->built_in == SpvBuiltInSampleId;
    if (variable->original != NULL || !(variable->is_needed || runs_per_sample))
        return;
    spirv_id first_new = e->writer.bound;
    struct place place = variable->value == NULL ? declare_user_variable(e, variable, interpolation)
                         : is_distance(variable->value) ? declare_distance(e, list, variable)
                                                        : declare_built_in(e, variable);
    place.is_own_vertex = variable->point == HS_VERTEX_OUT;
    e->places[global->index] = place;
    VEC_PUSH(e->arena, &e->reflection.variables, reflect_variable(variable));
    if (place.variable < first_new) {
        if (global->space == SPACE_OUTPUT && !is_distance(variable->value))
            spirv_error(e, "Vulkan has only one output for %s", variable->value->name);
        return;
    }
    spirv_apply_attributes(e, place.variable, NULL, global->annotations.attributes);
    if (variable->point == MS_PRIMITIVE_OUT)
        DECORATE(e, place.variable, SpvDecorationPerPrimitiveEXT);
    if (global->stage.stream != 0) {
        spirv_capability(e, SpvCapabilityGeometryStreams);
        DECORATE(e, place.variable, SpvDecorationStream, global->stage.stream);
    }
    if (e->options.reflect)
        spirv_reflect_semantic(e, place.variable, variable->semantic);
}

static void declare_all(struct emitter *e, SpvStorageClass storage)
{
    uint32_t errors = e->context->diag.error_count;
    variable_list list = collect(e, storage);
    if (e->context->diag.error_count > errors)
        return;
    spirv_assign_locations(e, &list);
    VEC_FOR_EACH (item, &list)
        declare(e, &list, *item);
    VEC_FOR_EACH (item, &list) {
        if ((*item)->original == NULL)
            continue;
        struct place *place = &e->places[(*item)->global->index];
        *place = e->places[(*item)->original->global->index];
        place->is_own_vertex = false;
    }
}

void spirv_declare_stage_variables(struct emitter *e)
{
    declare_all(e, SpvStorageClassInput);
    declare_all(e, SpvStorageClassOutput);
}
