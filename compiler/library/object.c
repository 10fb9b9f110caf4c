/* object.c: object types, their subscripts, and the descriptor heaps. */
#include "compiler/library/internal.h"

enum {
    MAX_TEXEL_BYTES = 16,
    MAX_PATCH_POINTS = 32,
    MAX_SAMPLES = 128,
    RAY_FORCES_TWO_STATES = 0x400,
};

static const char resource_heap_name[] = "ResourceDescriptorHeap";
static const char sampler_heap_name[] = "SamplerDescriptorHeap";

const struct type *opaque_type(struct sema *sema, enum opaque_variety variety, const char *name)
{
    return intern_type(
        sema, &(struct type){.kind = TYPE_OPAQUE, .variety = variety, .object_name = name});
}

bool is_plain_data(const struct type *type)
{
    for (; type->kind == TYPE_ARRAY; type = type->element)
        if (type->length == 0)
            return false;
    if (type->kind == TYPE_STRUCT)
        return (type->decl->flags & DECL_IS_DEFINED) && !type_holds_object(type);
    return is_numeric(type) || type->kind == TYPE_ENUM || type->kind == TYPE_FOREIGN;
}

/* What the object needs in place of `element`, or NULL if that will do. */
static const char *element_problem(const struct object *object, const struct type *element)
{
    if (object->holds == HOLDS_TEXEL) {
        if (element->kind != TYPE_SCALAR && element->kind != TYPE_VECTOR &&
            element->kind != TYPE_ENUM)
            return "scalars or vectors";
        bool fits = element->columns <= 4 && type_size(element) <= MAX_TEXEL_BYTES;
        return fits ? NULL : "no larger than four 32-bit components";
    }
    if (object->holds == HOLDS_STRUCT)
        return element->kind == TYPE_STRUCT && (element->decl->flags & DECL_IS_DEFINED)
                   ? NULL
                   : "complete structs";
    return is_plain_data(element) ? NULL : "of a complete type that holds no object";
}

static uint32_t element_flags(struct sema *sema, struct qualified_type element)
{
    const struct type *innermost = element.type;
    while (innermost->kind == TYPE_ARRAY)
        innermost = innermost->element;
    bool packs_rows = (element.modifiers & MODIFIER_ROW_MAJOR) ||
                      (sema->request->row_major && !(element.modifiers & MODIFIER_COLUMN_MAJOR));
    return (element.modifiers & MODIFIER_UNORM ? RESOURCE_UNORM : 0) |
           (element.modifiers & MODIFIER_SNORM ? RESOURCE_SNORM : 0) |
           (is_numeric(innermost) && innermost->scalar == SCALAR_HALF ? RESOURCE_HALF : 0) |
           (innermost->kind == TYPE_MATRIX && packs_rows ? RESOURCE_ROW_MAJOR : 0);
}

static bool set_element(struct sema *sema, const struct object *object,
                        const struct template_argument *argument, struct type *model)
{
    if (argument->value != NULL) {
        if (!is_poison(argument->value))
            diag_error(sema->diag, argument->loc, "the first argument of '%s' must be a type",
                       model->object_name);
        return false;
    }
    model->element = argument->type.type;
    if (model->element->kind == TYPE_POISON)
        return false;
    const char *problem = element_problem(object, model->element);
    if (problem != NULL)
        diag_error(sema->diag, argument->loc, "elements of '%s' must be %s, which '%s' is not",
                   model->object_name, problem, type_name(sema, model->element));
    if (model->kind == TYPE_RESOURCE)
        model->resource_flags |= element_flags(sema, argument->type);
    bool is_interface = object->holds == HOLDS_STRUCT || model->kind != TYPE_RESOURCE;
    return problem == NULL &&
           (!is_interface ||
            check_short_vectors(sema, argument->loc, model->element, model->object_name));
}

static bool set_number(struct sema *sema, const struct template_argument *argument,
                       const char *what, int least, int most, struct type *model)
{
    int64_t number = -1;
    if (argument->value != NULL && !check_integer_constant(sema, argument->value, what, &number))
        return false;
    if (number < least || number > most) {
        diag_error(sema->diag, argument->loc, "%s must be from %d to %d", what, least, most);
        return false;
    }
    model->length = (uint32_t)number;
    return true;
}

static bool set_count(struct sema *sema, const struct template_argument *argument,
                      struct type *model)
{
    if (model->kind == TYPE_PATCH)
        return set_number(sema, argument, "the number of control points", 1, MAX_PATCH_POINTS,
                          model);
    return set_number(sema, argument, "the number of samples", 0, MAX_SAMPLES, model);
}

static bool set_ray_flags(struct sema *sema, const struct template_argument *arguments,
                          uint32_t count, struct type *model)
{
    if (count > 1 && !set_number(sema, &arguments[1], "the query flags", 0, 1, model))
        return false;
    uint32_t query_flags = model->length;
    if (!set_number(sema, &arguments[0], "the ray flags", 0, UINT16_MAX, model))
        return false;
    if ((model->length & RAY_FORCES_TWO_STATES) && query_flags == 0) {
        diag_error(sema->diag, arguments[0].loc,
                   "RAY_FLAG_FORCE_OMM_2_STATE needs RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS");
        return false;
    }
    model->length |= query_flags << 16;
    return true;
}

static bool set_arguments(struct sema *sema, const struct object *object,
                          const struct template_argument *arguments, uint32_t count,
                          struct type *model)
{
    if (count == 0)
        return true;
    if (object->holds == HOLDS_FEEDBACK)
        return set_number(sema, &arguments[0], "the kind of feedback", 0, 1, model);
    if (object->holds == HOLDS_RAY_FLAGS)
        return set_ray_flags(sema, arguments, count, model);
    return set_element(sema, object, &arguments[0], model) &&
           (count == 1 || set_count(sema, &arguments[1], model));
}

const struct type *library_object_type(struct sema *sema, source_loc loc, name_id name,
                                       const struct template_argument *arguments, uint32_t count)
{
    const char *text = spelling(sema, name);
    struct entry *entry = find_entry(sema, ENTRY_OBJECT, text, strlen(text));
    const struct object *object = entry != NULL ? entry_object(sema, entry) : NULL;
    if (object == NULL) {
        if (!report_unavailable(sema, loc, name))
            diag_error(sema->diag, loc, "the declaration of '%s' is not valid", text);
        return sema->poison_type;
    }
    if (object->model.kind == TYPE_FOREIGN)
        return foreign_type(sema, loc, object, arguments, count);
    uint32_t most = (object->holds != HOLDS_NOTHING) + object->has_count;
    uint32_t least = object->needs_count ? 2 : most != 0 && object->default_element == NULL;
    if (count < least || count > most) {
        diag_error(sema->diag, loc, "too %s template arguments for '%s'",
                   count < least ? "few" : "many", text);
        return sema->poison_type;
    }
    struct type model = object->model;
    model.element = object->default_element;
    if (!set_arguments(sema, object, arguments, count, &model))
        return sema->poison_type;
    return intern_type(sema, &model);
}

/* The modes of primitives, and what a layer may know of the entry point. */
static bool constant_named(struct sema *sema, const char *text, uint64_t *value)
{
    static const char partitionings[][2][30] = {
        {"PARTITIONING_IS_INTEGER", "integer"},
        {"PARTITIONING_IS_POW2", "pow2"},
        {"PARTITIONING_IS_ODD", "fractional_odd"},
        {"PARTITIONING_IS_EVEN", "fractional_even"},
    };
    for (size_t i = 0; i < COUNT_OF(partitionings); i++) {
        if (!text_equal(text, partitionings[i][0]))
            continue;
        const struct attribute *given =
            sema->entry_point == NULL ? NULL
                                      : attribute_find(sema->entry_point->annotations->attributes,
                                                       ATTRIBUTE_PARTITIONING);
        *value = given != NULL &&
                 text_equal_ignoring_case(given->arguments[0].text, partitionings[i][1]);
        return true;
    }
    return immediate_named(text, value);
}

bool is_library_object(struct sema *sema, name_id name)
{
    const char *text = spelling(sema, name);
    uint64_t unused = 0;
    if (sema->in_library && (text_equal(text, "_") || constant_named(sema, text, &unused)))
        return true;
    return text_equal(text, resource_heap_name) || text_equal(text, sampler_heap_name);
}

/* A step on the way to a texel or a heap's entry. It only holds its operands for the next one. */
static struct expr *new_step(struct sema *sema, source_loc loc, const struct type *type,
                             struct expr *first, struct expr *second)
{
    struct expr *step = new_refusal(sema, loc, type, "this expression has no value of its own", 2);
    step->operands[0] = first;
    step->operands[1] = second;
    return step;
}

struct expr *library_object(struct sema *sema, source_loc loc, name_id name)
{
    const char *text = spelling(sema, name);
    uint64_t value = 0;
    if (constant_named(sema, text, &value))
        return new_integer(sema, loc, scalar_type(sema, SCALAR_INT), (int64_t)value);
    if (text_equal(text, "_"))
        return absent_value(sema);
    const struct type *type = text_equal(text, resource_heap_name)
                                  ? opaque_type(sema, OPAQUE_RESOURCE_HEAP, resource_heap_name)
                                  : opaque_type(sema, OPAQUE_SAMPLER_HEAP, sampler_heap_name);
    return new_step(sema, loc, type, NULL, NULL);
}

static bool is_multisampled(const struct type *type)
{
    return type->shape == SHAPE_TEXTURE_2D_MS || type->shape == SHAPE_TEXTURE_2D_MS_ARRAY;
}

/* Has coordinates that are whole numbers. */
static bool has_texels(const struct type *type)
{
    return type->kind == TYPE_RESOURCE &&
           (type->shape == SHAPE_TYPED_BUFFER || resource_shape_info[type->shape].offsets != 0);
}

static bool has_mips(const struct type *type)
{
    return has_texels(type) && type->shape != SHAPE_TYPED_BUFFER && !is_multisampled(type) &&
           !(type->resource_flags & RESOURCE_WRITABLE);
}

static struct expr *to_index(struct sema *sema, struct expr *index, uint32_t length)
{
    return convert(sema, index,
                   length == 1 ? scalar_type(sema, SCALAR_UINT)
                               : vector_type(sema, SCALAR_UINT, length));
}

static struct expr *new_texel(struct sema *sema, source_loc loc, struct expr *texture,
                              struct expr *position, struct expr *level)
{
    const struct type *type = texture->type;
    position = to_index(sema, position, resource_shape_info[type->shape].coordinates);
    if (is_poison(position))
        return position;
    if (level == NULL && (has_mips(type) || is_multisampled(type)))
        level = new_integer(sema, loc, scalar_type(sema, SCALAR_UINT), 0);
    struct expr *texel = new_expr(sema, EXPR_TEXEL, loc, type->element, 3);
    texel->flags =
        EXPR_IS_PLACE | (type->resource_flags & RESOURCE_WRITABLE ? 0 : EXPR_IS_READ_ONLY);
    texel->operands[0] = texture;
    texel->operands[1] = position;
    texel->operands[2] = level;
    return texel;
}

static bool is_step(const struct expr *expr)
{
    return expr->kind == EXPR_PRIMITIVE && expr->op == IR_ABSENT;
}

/* The type of a step once it has a subscript, or NULL. */
static const struct type *next_step(struct sema *sema, const struct expr *step)
{
    if (is_opaque(step->type, OPAQUE_LEVELS))
        return opaque_type(sema, OPAQUE_LEVEL, "a slice of a texture");
    if (is_opaque(step->type, OPAQUE_RESOURCE_HEAP))
        return opaque_type(sema, OPAQUE_RESOURCE_ENTRY, "an entry of ResourceDescriptorHeap");
    if (is_opaque(step->type, OPAQUE_SAMPLER_HEAP))
        return opaque_type(sema, OPAQUE_SAMPLER_ENTRY, "an entry of SamplerDescriptorHeap");
    return NULL;
}

struct expr *library_index(struct sema *sema, source_loc loc, struct expr *object,
                           struct expr *index)
{
    if (is_poison(object) || is_poison(index))
        return sema->poison;
    const struct type *type = object->type;
    if (has_texels(type))
        return new_texel(sema, loc, object, index, NULL);
    if (is_step(object) && is_opaque(type, OPAQUE_LEVEL))
        return new_texel(sema, loc, object->operands[0], index, object->operands[1]);
    const struct type *step = is_step(object) ? next_step(sema, object) : NULL;
    bool has_elements = type->kind == TYPE_RESOURCE && type->shape == SHAPE_STRUCTURED_BUFFER &&
                        !(type->resource_flags & (RESOURCE_APPEND | RESOURCE_CONSUME));
    if (step == NULL && !has_elements)
        return call_subscript(sema, loc, object, index);
    index = to_index(sema, index, 1);
    if (is_poison(index))
        return index;
    if (step != NULL)
        return new_step(sema, loc, step, object->operands[0], index);
    return new_primitive(sema, loc, IR_ELEMENT, 0, type->element, (struct expr *[]){object, index},
                         2);
}

struct expr *library_member(struct sema *sema, source_loc loc, struct expr *object, name_id name)
{
    if (is_poison(object))
        return object;
    const struct type *type = object->type;
    const char *text = spelling(sema, name);
    if ((has_mips(type) && text_equal(text, "mips")) ||
        (has_texels(type) && is_multisampled(type) && text_equal(text, "sample")))
        return new_step(sema, loc, opaque_type(sema, OPAQUE_LEVELS, "the slices of a texture"),
                        object, NULL);
    diag_error(sema->diag, loc, "no member named '%s' in '%s'", text, type_name(sema, type));
    return sema->poison;
}

struct expr *library_convert(struct sema *sema, struct expr *object, const struct type *type)
{
    enum opaque_variety source =
        type->shape == SHAPE_SAMPLER ? OPAQUE_SAMPLER_ENTRY : OPAQUE_RESOURCE_ENTRY;
    if (type->kind != TYPE_RESOURCE || !is_step(object) || !is_opaque(object->type, source))
        return NULL;
    return new_primitive(sema, object->loc, IR_HEAP_HANDLE, 0, type, &object->operands[1], 1);
}
