/* reflect_types.c: ID3D12ShaderReflectionType, from a field's type and annotations. */
#include "driver/dxcompiler/reflected.h"

#include <stdio.h>

/* clang-format off */
enum type_class {
    TYPE_SCALAR, TYPE_VECTOR, TYPE_ROW_MAJOR, TYPE_COLUMN_MAJOR, TYPE_STRUCT = 5, TYPE_BIT_FIELD = 8,
};

static const struct component {
    char name[11];
    uint8_t code, size;
} components[COMPONENT_F64 + 1] = {
    {"", 0, 4},
    [COMPONENT_I1] = {"bool", 1, 4},
    [COMPONENT_I16] = {"int16_t", 58, 2},   [COMPONENT_U16] = {"uint16_t", 59, 2},
    [COMPONENT_I32] = {"int", 2, 4},        [COMPONENT_U32] = {"uint", 19, 4},
    [COMPONENT_I64] = {"int64_t", 61, 8},   [COMPONENT_U64] = {"uint64_t", 62, 8},
    [COMPONENT_F16] = {"float16_t", 60, 2}, [COMPONENT_F32] = {"float", 3, 4},
    [COMPONENT_F64] = {"double", 39, 8},
}, minimum_components[COUNT_OF(components)] = {
    [COMPONENT_I16] = {"min16int", 56, 4},  [COMPONENT_U16] = {"min16uint", 57, 4},
    [COMPONENT_F16] = {"min16float", 54, 4},
};
/* clang-format on */

static hresult COM_CALL describe(void *self, struct type_desc *desc)
{
    const struct reflected_type *type = self;
    return give_description(desc, &type->desc, sizeof *desc, type == &missing_type);
}

static void *COM_CALL member_at(void *self, uint32_t index)
{
    const struct reflected_type *type = self;
    return index < type->desc.members ? &type->members[index] : (void *)&missing_type;
}

/* DXIL has no classes or interfaces, so no type has a relative. */
static void *COM_CALL no_relative(void *self)
{
    return self == &missing_type ? self : NULL;
}

static void *COM_CALL member_named(void *self, const char *name)
{
    const struct reflected_type *type = self;
    for (uint32_t i = 0; name != NULL && i < type->desc.members; i++)
        if (text_equal(type->members[i].member_name, name))
            return &type->members[i];
    return no_relative(self);
}

static const char *COM_CALL member_name(void *self, uint32_t index)
{
    const struct reflected_type *type = self;
    return index < type->desc.members ? type->members[index].member_name
           : type == &missing_type    ? "$Invalid"
                                      : NULL;
}

static hresult COM_CALL is_related(void *self, void *other)
{
    (void)other;
    return self == &missing_type ? COM_FAIL : COM_FALSE;
}

static uint32_t COM_CALL interface_count(void *self)
{
    (void)self;
    return 0;
}

static void *COM_CALL interface_at(void *self, uint32_t index)
{
    (void)index;
    return no_relative(self);
}

static const struct type_methods methods = {
    describe,    member_at,       member_named, member_name, is_related, no_relative,
    no_relative, interface_count, interface_at, is_related,  is_related,
};

const struct reflected_type missing_type = {.methods = &methods};

void reflect_empty_type(struct reflected_type *made)
{
    *made = (struct reflected_type){.methods = &methods};
}

const char *field_name(struct reflector *r, const struct ll_metadata *tags)
{
    const struct ll_metadata *name = find_tag(tags, FIELD_NAME);
    return keep_text(r, name != NULL && name->text != NULL ? name->text : "");
}

static const struct component *component_of(const struct reflector *r,
                                            const struct ll_metadata *tags)
{
    uint64_t type = number_of(find_tag(tags, FIELD_COMPONENT));
    if (type >= COMPONENT_COUNT)
        return &components[0];
    if (type >= COMPONENT_SNORM_F16)
        type = COMPONENT_F16 + (type - COMPONENT_SNORM_F16) / 2;
    return !r->description.sizes.native_16bit && minimum_components[type].code != 0
               ? &minimum_components[type]
               : &components[type];
}

/* Whether it is `count` scalars, in at most `depth` levels of arrays and vectors. */
static bool spans(const struct ll_type *type, uint32_t count, uint32_t depth)
{
    if (type->kind == LL_VECTOR)
        return depth > 0 && type->size == count;
    if (type->kind != LL_ARRAY)
        return count == 1;
    return depth > 0 && type->size != 0 && count % type->size == 0 &&
           spans(type->parts[0], count / type->size, depth - 1);
}

/* Of the vectors in memory. */
static uint32_t vector_count(const struct type_desc *desc)
{
    return desc->class == TYPE_COLUMN_MAJOR ? desc->columns : desc->rows;
}

/* A vector or a matrix can be stored as arrays, which are no part of its `elements`. */
static const struct ll_type *count_elements(struct type_desc *desc, const struct ll_type *type)
{
    uint32_t depth = vector_count(desc) == 1 ? 1 : 2;
    for (; type->kind == LL_ARRAY; type = type->parts[0]) {
        if (desc->class != TYPE_SCALAR && spans(type, desc->rows * desc->columns, depth))
            break;
        desc->elements = MAX(desc->elements, 1) * type->size;
    }
    return type;
}

static void finish_numeric(struct reflector *r, struct reflected_type *made,
                           const struct component *component)
{
    struct type_desc *desc = &made->desc;
    char name[48];
    if (desc->class == TYPE_SCALAR)
        snprintf(name, sizeof name, "%s",
                 component == &components[COMPONENT_U32] ? "dword" : component->name);
    else if (desc->class == TYPE_VECTOR)
        snprintf(name, sizeof name, "%s%u", component->name, desc->columns);
    else
        snprintf(name, sizeof name, "%s%ux%u", component->name, desc->rows, desc->columns);
    desc->name = keep_text(r, name);
    desc->component = component->code;
    uint32_t length = desc->class == TYPE_COLUMN_MAJOR ? desc->rows : desc->columns;
    uint32_t stride = component->size == 8 && length > 2 ? 2 * ROW_SIZE : ROW_SIZE;
    made->size =
        stride * (vector_count(desc) * MAX(desc->elements, 1) - 1) + component->size * length;
}

/* They are members of the integer that stores them, with offsets and widths in bits. */
static void add_bit_fields(struct reflector *r, struct reflected_type *unit,
                           const struct ll_metadata *list)
{
    struct reflected_type *fields = KEEP_ARRAY(r, struct reflected_type, field_count(list));
    for (uint32_t i = 0, offset = 0; i < field_count(list); i++) {
        const struct ll_metadata *tags = field_at(list, i);
        spend(r, field_count(tags));
        fields[i] = *unit;
        fields[i].member_name = field_name(r, tags);
        fields[i].desc.class = TYPE_BIT_FIELD;
        fields[i].desc.columns = (uint32_t)number_of(find_tag(tags, FIELD_BIT_WIDTH));
        fields[i].desc.offset = offset;
        offset += fields[i].desc.columns;
    }
    unit->members = fields;
    unit->desc.members = field_count(list);
}

static const char *without(const char *name, const char *prefix)
{
    return text_starts_with(name, prefix) ? name + strlen(prefix) : name;
}

static const char *struct_name(const struct ll_type *type)
{
    const char *name = without(type->name != NULL ? type->name : "", "dx.alignment.legacy.");
    return without(without(without(name, HOST_PREFIX), "struct."), "class.");
}

/* DXC can leave resources among a struct's fields, and only their types' names tell. */
static bool is_resource(const struct ll_type *type)
{
    /* clang-format off */
    static const char names[][24] = {
        "Buffer", "ByteAddressBuffer", "StructuredBuffer", "AppendStructuredBuffer",
        "ConsumeStructuredBuffer", "ConstantBuffer", "SamplerState", "SamplerComparisonState",
        "Texture1D", "Texture1DArray", "Texture2D", "Texture2DArray", "Texture2DMS",
        "Texture2DMSArray", "Texture3D", "TextureCube", "TextureCubeArray",
    };
    /* clang-format on */
    while (type->kind == LL_ARRAY)
        type = type->parts[0];
    const char *name = without(without(struct_name(type), "RW"), "RasterizerOrdered");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_starts_with(name, names[i]) && strchr("<.", name[strlen(names[i])]) != NULL)
            return true;
    return false;
}

/* Its `columns` count all the scalars in it. */
static void finish_struct(struct reflector *r, struct reflected_type *made,
                          const struct ll_type *type, bool is_packed)
{
    const struct ll_metadata *annotation = map_get(&r->annotations, pointer_key(type));
    struct type_desc *desc = &made->desc;
    desc->class = TYPE_STRUCT;
    desc->name = keep_text(r, struct_name(type));
    desc->columns = 0;
    uint32_t count = field_count(annotation) > type->count ? type->count : 0;
    made->members = KEEP_ARRAY(r, struct reflected_type, count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_resource(type->parts[i]))
            continue;
        const struct ll_metadata *tags = field_at(annotation, i + 1);
        struct reflected_type *member = &made->members[desc->members++];
        uint32_t offset = is_packed ? ll_field_offset(&r->description.sizes, type, i)
                                    : (uint32_t)number_of(find_tag(tags, FIELD_OFFSET));
        reflect_type(r, member, type->parts[i], tags, offset, is_packed);
        member->member_name = field_name(r, tags);
        if (type->parts[i]->kind != LL_STRUCT || member->desc.columns != 0)
            desc->columns +=
                MAX(member->desc.columns, 1) * member->desc.rows * MAX(member->desc.elements, 1);
        if (find_tag(tags, FIELD_BIT_FIELDS) != NULL)
            add_bit_fields(r, member, find_tag(tags, FIELD_BIT_FIELDS));
        made->size = offset + member->size;
    }
    if (desc->elements > 1)
        made->size += (desc->elements - 1) * (uint32_t)align_up(made->size, ROW_SIZE);
}

void reflect_type(struct reflector *r, struct reflected_type *made, const struct ll_type *type,
                  const struct ll_metadata *tags, uint32_t offset, bool is_packed)
{
    spend(r, field_count(tags));
    const struct ll_metadata *matrix = find_tag(tags, FIELD_MATRIX);
    uint32_t length = (uint32_t)number_of(find_tag(tags, FIELD_VECTOR_SIZE));
    reflect_empty_type(made);
    struct type_desc *desc = &made->desc;
    desc->offset = offset;
    desc->class = length != 0 ? TYPE_VECTOR : TYPE_SCALAR;
    desc->rows = 1;
    desc->columns = MAX(length, 1);
    if (matrix != NULL) {
        desc->class = number_at(matrix, 2) == ROW_MAJOR ? TYPE_ROW_MAJOR : TYPE_COLUMN_MAJOR;
        desc->rows = (uint32_t)number_at(matrix, 0);
        desc->columns = (uint32_t)number_at(matrix, 1);
    }
    type = count_elements(desc, type);
    if (desc->class == TYPE_SCALAR && type->kind == LL_VECTOR) {
        desc->class = TYPE_VECTOR;
        desc->columns = type->size;
    }
    if (desc->class == TYPE_SCALAR && type->kind == LL_STRUCT)
        finish_struct(r, made, type, is_packed);
    else
        finish_numeric(r, made, component_of(r, tags));
}
