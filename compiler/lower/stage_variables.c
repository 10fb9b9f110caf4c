/* stage_variables.c: a parameter or a result, flattened into inputs or outputs. */
#include "compiler/lower/stage_variables.h"

enum {
    MAX_STAGE_VARIABLES = 4096,
    MAX_SEMANTIC_INDEX = 1 << 24,
    INTERPOLATION_MODIFIERS = MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NO_INTERPOLATION |
                              MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE,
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
    char *key = arena_printf(l->scratch, "%s %u %u %u %u", stage->semantic, stage->semantic_index,
                             stage->stream, (unsigned)variable->space,
                             (unsigned)(stage->per_vertex && variable->space != SPACE_OUTPUT));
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
    if (variable->annotations.modifiers & MODIFIER_INDICES)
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

/* Under -Gec, the semantics of Direct3D 9 stand for the system values that replaced them. */
static void modernize_semantic(struct lowering *l, struct ir_global *variable)
{
    static const struct {
        uint8_t stage, space;
        char old[9], new[12];
    } changes[] = {
        {STAGE_VERTEX, SPACE_OUTPUT, "POSITION", "SV_Position"},
        {STAGE_PIXEL, SPACE_INPUT, "VPOS", "SV_Position"},
        {STAGE_PIXEL, SPACE_OUTPUT, "COLOR", "SV_Target"},
        {STAGE_PIXEL, SPACE_OUTPUT, "DEPTH", "SV_Depth"},
    };
    const char **semantic = &variable->stage.semantic;
    for (size_t i = 0; i < COUNT_OF(changes) && *semantic != NULL; i++)
        if (changes[i].stage == l->entry->stage && changes[i].space == variable->space &&
            text_equal_ignoring_case(*semantic, changes[i].old))
            *semantic = changes[i].new;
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
    if (l->sema->request->backward_compatible)
        modernize_semantic(l, variable);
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
    } else if (field->annotations.semantic != NULL) {
        diag_warning(interface->l->sema->diag, field->loc, "inline-asm",
                     "the semantic '%s' of this field is overridden by the one around it",
                     field->annotations.semantic);
    }
    return declare_part(interface, &part, field->type);
}

/* The globals from `first` on are those of an array's `length` elements. */
static void mark_series(struct ir_module *module, uint32_t first, uint32_t length)
{
    struct ir_global **globals = module->globals.items + first;
    uint32_t count = module->globals.count - first;
    for (uint32_t i = 0; i < count; i++) {
        struct ir_global *earliest = globals[i % (count / length)];
        if (earliest->stage.series == 0)
            earliest->stage.series = earliest->index + 1;
        globals[i]->stage.series = earliest->stage.series;
    }
}

/* An array of structs becomes an array for each field. But under one semantic its elements take
 * their indices in turn, so each has variables of its own. */
static struct place declare_part(struct interface *interface, const struct stage_part *part,
                                 const struct ir_type *type)
{
    struct lowering *l = interface->l;
    const struct ir_type *innermost = ir_innermost(type);
    bool is_vertices =
        (part->stage->per_vertex || part->stage->per_primitive) && part->dimensions == NULL;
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
    uint32_t first = l->module->globals.count;
    for (uint32_t i = 0; i < type->length; i++)
        place.scattered->parts[i] = type == innermost
                                        ? declare_field(interface, part, &type->fields[i])
                                        : declare_part(interface, part, type->element);
    if (type != innermost)
        mark_series(l->module, first, type->length);
    return place;
}

struct place declare_variables(struct interface *interface, const struct decl *decl,
                               const struct type *type, enum ir_space space,
                               struct ir_stage_variable stage)
{
    struct lowering *l = interface->l;
    struct stage_part part = {
        decl_name(l, decl), decl->loc, space, *decl->annotations, &stage, NULL, 0};
    if (decl->annotations->semantic != NULL)
        set_semantic(l, &stage, decl->annotations->semantic);
    stage.entry = interface->index;
    stage.per_patch |= interface->is_patch_function;
    l->b.loc = decl->loc;
    check_size(l, lower_type(l, type));
    struct place place = declare_part(interface, &part, lower_type(l, type));
    place.precise = has_modifier(decl, MODIFIER_PRECISE);
    return place;
}
