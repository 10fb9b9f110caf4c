/* type.c: making the IR's types. */
#include "compiler/ir/type.h"

#define AS_SCALAR(name, spelling, class, bits, minimum) {spelling, IR_CLASS_##class, bits, minimum},
const struct ir_scalar_info ir_scalar_info[IR_SCALAR_COUNT] = {IR_SCALARS(AS_SCALAR)};

#define AS_SHAPE(name, spelling, coordinates, offsets) {spelling, coordinates, offsets},
const struct resource_shape_info resource_shape_info[SHAPE_COUNT] = {RESOURCE_SHAPES(AS_SHAPE)};

static const struct ir_type *add_type(struct ir_types *types, struct ir_type model)
{
    model.id = types->all.count;
    const struct ir_type *type = arena_copy(types->arena, &model, sizeof model);
    VEC_PUSH(types->arena, &types->all, type);
    return type;
}

static bool same_type(const void *item, const void *wanted)
{
    const struct ir_type *a = item, *b = wanted;
    return a->kind == b->kind && a->length == b->length && a->element == b->element &&
           a->shape == b->shape && a->resource_flags == b->resource_flags;
}

static const struct ir_type *intern(struct ir_types *types, struct ir_type model)
{
    uint64_t hash = hash_mix(pointer_key(model.element), (uint64_t)model.length << 32 | model.kind);
    hash = hash_mix(hash, (uint64_t)model.shape << 32 | model.resource_flags);
    const struct ir_type *type = set_find(&types->others, hash, same_type, &model);
    if (type == NULL) {
        type = add_type(types, model);
        set_add(types->arena, &types->others, hash, type);
    }
    return type;
}

const struct ir_type *ir_void_type(struct ir_types *types)
{
    if (types->void_type == NULL)
        types->void_type = add_type(types, (struct ir_type){.kind = IR_TYPE_VOID});
    return types->void_type;
}

const struct ir_type *ir_make_vector_type(struct ir_types *types, enum ir_scalar scalar,
                                          uint32_t length)
{
    struct ir_type model = {.kind = IR_TYPE_SCALAR, .scalar = scalar, .length = length};
    if (length > 1) {
        model.kind = IR_TYPE_VECTOR;
        model.element = ir_scalar_type(types, scalar);
    }
    if (length > COUNT_OF(types->small[0]))
        return intern(types, model);
    return types->small[scalar][length - 1] = add_type(types, model);
}

const struct ir_type *ir_matrix_type(struct ir_types *types, enum ir_scalar scalar, uint32_t rows,
                                     uint32_t columns)
{
    return intern(types, (struct ir_type){.kind = IR_TYPE_MATRIX,
                                          .scalar = scalar,
                                          .length = rows,
                                          .element = ir_vector_type(types, scalar, columns)});
}

const struct ir_type *ir_array_type(struct ir_types *types, const struct ir_type *element,
                                    uint32_t length)
{
    return intern(types, (struct ir_type){.kind = IR_TYPE_ARRAY,
                                          .length = length,
                                          .element = element,
                                          .holds_resource = element->holds_resource});
}

const struct ir_type *ir_resource_type(struct ir_types *types, enum resource_shape shape,
                                       uint32_t flags, const struct ir_type *element,
                                       uint32_t sample_count)
{
    return intern(types, (struct ir_type){.kind = IR_TYPE_RESOURCE,
                                          .length = sample_count,
                                          .element = element,
                                          .shape = shape,
                                          .resource_flags = flags,
                                          .holds_resource = true});
}

const struct ir_type *ir_foreign_type(struct ir_types *types, const struct ir_type *description)
{
    return intern(types, (struct ir_type){.kind = IR_TYPE_FOREIGN, .element = description});
}

const struct ir_type *ir_struct_type(struct ir_types *types, const char *name,
                                     const struct ir_field *fields, uint32_t count)
{
    struct ir_type model = {
        .kind = IR_TYPE_STRUCT, .length = count, .name = name, .fields = fields};
    for (uint32_t i = 0; i < count; i++)
        model.holds_resource |= fields[i].type->holds_resource;
    return add_type(types, model);
}

const struct ir_type *ir_with_scalar(struct ir_types *types, const struct ir_type *type,
                                     enum ir_scalar scalar)
{
    if (type->scalar == scalar)
        return type;
    if (type->kind == IR_TYPE_MATRIX)
        return ir_matrix_type(types, scalar, type->length, ir_component_count(type->element));
    return ir_vector_type(types, scalar, ir_component_count(type));
}
