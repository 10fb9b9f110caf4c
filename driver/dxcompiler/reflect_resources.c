/* reflect_resources.c: bindings, and the interfaces of buffers and their variables. */
#include "driver/dxcompiler/reflected.h"

/* clang-format off */
enum buffer_kind { BUFFER_CONSTANT, BUFFER_TEXTURE, BUFFER_STRUCTURED = 3 };

enum binding_kind {
    BINDS_CONSTANTS, BINDS_TEXTURE_BUFFER, BINDS_TEXELS, BINDS_SAMPLER, BINDS_WRITABLE_TEXELS,
    BINDS_STRUCTS, BINDS_WRITABLE_STRUCTS, BINDS_BYTES, BINDS_WRITABLE_BYTES,
    BINDS_COUNTED_STRUCTS = 11, BINDS_ACCELERATION_STRUCTURE, BINDS_FEEDBACK,
};

enum binding_flag { BINDING_PACKED = 1, BINDING_COMPARES = 2, BINDING_COMPONENTS_SHIFT = 2 };

enum texel_type { TEXEL_UNORM = 1, TEXEL_SNORM, TEXEL_INT, TEXEL_UINT, TEXEL_FLOAT, TEXEL_MIXED, TEXEL_DOUBLE };

static const uint8_t dimensions[] = {
    [KIND_TYPED_BUFFER] = 1,  [KIND_RAW_BUFFER] = 1,          [KIND_STRUCTURED_BUFFER] = 1,
    [KIND_TEXTURE_1D] = 2,    [KIND_TEXTURE_1D_ARRAY] = 3,
    [KIND_TEXTURE_2D] = 4,    [KIND_TEXTURE_2D_ARRAY] = 5,
    [KIND_FEEDBACK_2D] = 4,   [KIND_FEEDBACK_2D_ARRAY] = 5,
    [KIND_TEXTURE_2D_MS] = 6, [KIND_TEXTURE_2D_MS_ARRAY] = 7, [KIND_TEXTURE_3D] = 8,
    [KIND_TEXTURE_CUBE] = 9,  [KIND_TEXTURE_CUBE_ARRAY] = 10,
};

static const uint8_t texel_types[COMPONENT_COUNT] = {
    TEXEL_MIXED, [COMPONENT_I1] = TEXEL_MIXED,
    [COMPONENT_I16] = TEXEL_INT,   [COMPONENT_I32] = TEXEL_INT,   [COMPONENT_I64] = TEXEL_INT,
    [COMPONENT_U16] = TEXEL_UINT,  [COMPONENT_U32] = TEXEL_UINT,  [COMPONENT_U64] = TEXEL_UINT,
    [COMPONENT_F16] = TEXEL_FLOAT, [COMPONENT_F32] = TEXEL_FLOAT, [COMPONENT_F64] = TEXEL_DOUBLE,
    [COMPONENT_SNORM_F16] = TEXEL_SNORM, [COMPONENT_UNORM_F16] = TEXEL_UNORM,
    [COMPONENT_SNORM_F32] = TEXEL_SNORM, [COMPONENT_UNORM_F32] = TEXEL_UNORM,
    [COMPONENT_SNORM_F64] = TEXEL_SNORM, [COMPONENT_UNORM_F64] = TEXEL_UNORM,
};
/* clang-format on */

static const struct reflected_variable missing_variable;

static hresult COM_CALL describe_variable(void *self, struct variable_desc *desc)
{
    const struct reflected_variable *variable = self;
    return give_description(desc, &variable->desc, sizeof *desc, variable == &missing_variable);
}

static void *COM_CALL variable_type(void *self)
{
    struct reflected_variable *variable = self;
    return variable != &missing_variable ? &variable->type : (void *)&missing_type;
}

static void *COM_CALL variable_buffer(void *self)
{
    return (void *)((const struct reflected_variable *)self)->buffer;
}

static uint32_t COM_CALL interface_slot(void *self, uint32_t index)
{
    (void)self;
    (void)index;
    return UINT32_MAX;
}

static const struct variable_methods variable_methods = {describe_variable, variable_type,
                                                         variable_buffer, interface_slot};

static const struct reflected_variable missing_variable = {.methods = &variable_methods,
                                                           .buffer = &missing_buffer};

static hresult COM_CALL describe_buffer(void *self, struct buffer_desc *desc)
{
    const struct reflected_buffer *buffer = self;
    return give_description(desc, &buffer->desc, sizeof *desc, buffer == &missing_buffer);
}

static void *COM_CALL variable_at(void *self, uint32_t index)
{
    const struct reflected_buffer *buffer = self;
    return index < buffer->desc.variables ? &buffer->variables[index] : (void *)&missing_variable;
}

static void *COM_CALL variable_named(void *self, const char *name)
{
    const struct reflected_buffer *buffer = self;
    for (uint32_t i = 0; name != NULL && i < buffer->desc.variables; i++)
        if (text_equal(buffer->variables[i].desc.name, name))
            return &buffer->variables[i];
    return (void *)&missing_variable;
}

static const struct buffer_methods buffer_methods = {describe_buffer, variable_at, variable_named};

const struct reflected_buffer missing_buffer = {.methods = &buffer_methods};

/* A structured buffer can share its name with a block of constants, which then wins. */
void *COM_CALL reflection_buffer_named(void *self, const char *name)
{
    const struct reflection *reflection = self;
    const struct reflected_buffer *found = &missing_buffer;
    for (uint32_t i = 0; name != NULL && i < reflection->buffer_count; i++) {
        const struct reflected_buffer *buffer = &reflection->buffers[i];
        if (text_equal(buffer->desc.name, name) &&
            (found == &missing_buffer || buffer->desc.kind != BUFFER_STRUCTURED))
            found = buffer;
    }
    return (void *)found;
}

void *COM_CALL reflection_variable_named(void *self, const char *name)
{
    const struct reflection *reflection = self;
    void *found = (void *)&missing_variable;
    for (uint32_t i = 0; found == &missing_variable && i < reflection->buffer_count; i++)
        found = variable_named(&reflection->buffers[i], name);
    return found;
}

hresult COM_CALL reflection_binding_at(void *self, uint32_t index, struct binding_desc *desc)
{
    const struct reflection *reflection = self;
    if (desc == NULL || index >= reflection->binding_count)
        return COM_INVALID_ARGUMENT;
    memcpy(desc, &reflection->bindings[index].desc, reflection->binding_size);
    return COM_OK;
}

hresult COM_CALL reflection_binding_named(void *self, const char *name, struct binding_desc *desc)
{
    const struct reflection *reflection = self;
    if (name == NULL)
        return COM_INVALID_ARGUMENT;
    for (uint32_t i = 0; i < reflection->binding_count; i++)
        if (text_equal(reflection->bindings[i].desc.name, name))
            return reflection_binding_at(self, i, desc);
    return COM_NOT_FOUND;
}

static void add_variables(struct reflector *r, struct reflected_buffer *buffer, uint32_t count)
{
    buffer->desc.variables = count;
    buffer->variables = KEEP_ARRAY(r, struct reflected_variable, count);
    for (uint32_t i = 0; i < count; i++) {
        struct reflected_variable *variable = &buffer->variables[i];
        variable->methods = &variable_methods;
        variable->buffer = buffer;
        if (buffer->desc.kind != BUFFER_CONSTANT)
            variable->desc.first_texture = variable->desc.first_sampler = UINT32_MAX;
    }
}

static void reflect_constants(struct reflector *r, struct reflected_buffer *buffer,
                              const struct binding *binding)
{
    const struct ll_type *type = binding->type;
    const struct ll_metadata *annotation = map_get(&r->annotations, pointer_key(type));
    bool is_texture = binding->resource.kind == KIND_TEXTURE_BUFFER;
    uint32_t size = is_texture ? 0 : binding->resource.size;
    buffer->desc.kind = is_texture ? BUFFER_TEXTURE : BUFFER_CONSTANT;
    add_variables(r, buffer, annotation != NULL ? type->count : 0);
    /* A buffer is listed because it is used, and so is its only variable. */
    bool all_used = usage_is_in_metadata(r) ? type->count == 1 : is_texture;
    for (uint32_t i = 0; i < buffer->desc.variables; i++) {
        const struct ll_metadata *tags = field_at(annotation, i + 1);
        struct reflected_variable *variable = &buffer->variables[i];
        reflect_type(r, &variable->type, type->parts[i], tags, 0, false);
        if (binding->dimensions > 0 && !is_texture)
            variable->type.desc.elements = 1;
        variable->desc.name = field_name(r, tags);
        variable->desc.offset = (uint32_t)number_of(find_tag(tags, FIELD_OFFSET));
        variable->desc.size = variable->type.size;
        if (all_used || number_of(find_tag(tags, FIELD_USED)) != 0)
            variable->desc.flags = VARIABLE_USED;
        if (is_texture)
            size = MAX(size, variable->desc.offset + variable->desc.size);
    }
    buffer->desc.size = (uint32_t)align_up(size, ROW_SIZE);
}

/* A structured buffer's type is a struct around its element. */
static void reflect_element(struct reflector *r, struct reflected_buffer *buffer,
                            const struct binding *binding)
{
    const struct ll_metadata *annotation = map_get(&r->annotations, pointer_key(binding->type));
    buffer->desc.kind = BUFFER_STRUCTURED;
    buffer->desc.size = ll_size_of(&r->description.sizes, binding->type);
    add_variables(r, buffer, 1);
    struct reflected_variable *element = buffer->variables;
    element->desc.name = "$Element";
    element->desc.size = buffer->desc.size;
    element->desc.flags = VARIABLE_USED;
    if (annotation != NULL && binding->type->count > 0)
        reflect_type(r, &element->type, binding->type->parts[0], field_at(annotation, 1), 0, true);
    else
        reflect_empty_type(&element->type);
}

/* NULL if the resource has no layout. */
static const struct reflected_buffer *reflect_buffer(struct reflector *r,
                                                     const struct binding *binding)
{
    const struct resource *resource = &binding->resource;
    bool is_structured = resource->kind == KIND_STRUCTURED_BUFFER;
    if (!is_structured && resource->class != CLASS_CBV && resource->kind != KIND_TEXTURE_BUFFER)
        return NULL;
    struct reflected_buffer *buffer = &r->made->buffers[r->made->buffer_count++];
    buffer->methods = &buffer_methods;
    struct buffer name = {.arena = r->scratch};
    buffer_puts(&name, resource->name);
    for (uint32_t i = 0; is_structured && i < binding->dimensions; i++)
        buffer_puts(&name, "[0]");
    buffer->desc.name = keep_text(r, buffer_text(&name));
    if (is_structured)
        reflect_element(r, buffer, binding);
    else
        reflect_constants(r, buffer, binding);
    return buffer;
}

static uint32_t binding_kind(const struct resource *resource)
{
    bool is_writable = resource->class == CLASS_UAV;
    switch (resource->kind) {
    case KIND_CONSTANT_BUFFER:
        return BINDS_CONSTANTS;
    case KIND_TEXTURE_BUFFER:
        return BINDS_TEXTURE_BUFFER;
    case KIND_SAMPLER:
        return BINDS_SAMPLER;
    case KIND_RAW_BUFFER:
        return is_writable ? BINDS_WRITABLE_BYTES : BINDS_BYTES;
    case KIND_STRUCTURED_BUFFER:
        return resource_has_counter(resource) ? BINDS_COUNTED_STRUCTS
               : is_writable                  ? BINDS_WRITABLE_STRUCTS
                                              : BINDS_STRUCTS;
    case KIND_ACCELERATION_STRUCTURE:
        return BINDS_ACCELERATION_STRUCTURE;
    case KIND_FEEDBACK_2D:
    case KIND_FEEDBACK_2D_ARRAY:
        return BINDS_FEEDBACK;
    default:
        return is_writable ? BINDS_WRITABLE_TEXELS : BINDS_TEXELS;
    }
}

static struct binding_desc describe_binding(struct reflector *r, const struct binding *binding)
{
    const struct resource *resource = &binding->resource;
    struct binding_desc desc = {
        .name = keep_text(r, resource->name),
        .kind = binding_kind(resource),
        .first = resource->first,
        .count = resource->count == UNBOUNDED && resource->class != CLASS_CBV ? 0 : resource->count,
        .dimension = resource->kind < COUNT_OF(dimensions) ? dimensions[resource->kind] : 0,
        .space = resource->space,
        .id = resource->id,
    };
    if (desc.kind == BINDS_CONSTANTS || desc.kind == BINDS_TEXTURE_BUFFER) {
        desc.flags = BINDING_PACKED;
    } else if (desc.kind == BINDS_SAMPLER) {
        desc.flags = resource->compares ? BINDING_COMPARES : 0;
    } else {
        if (kind_is_typed(resource->kind) && resource->component_count - 1 < 4)
            desc.flags = (resource->component_count - 1) << BINDING_COMPONENTS_SHIFT;
        desc.component =
            texel_types[resource->component < COMPONENT_COUNT ? resource->component : 0];
        if (resource->kind == KIND_STRUCTURED_BUFFER)
            desc.samples = ll_size_of(&r->description.sizes, binding->type);
        else if (kind_is_multisampled(resource->kind))
            desc.samples = resource->variety;
        else if (resource->kind != KIND_RAW_BUFFER)
            desc.samples = UINT32_MAX;
    }
    return desc;
}

void reflect_resources(struct reflector *r)
{
    static const uint8_t buffer_order[] = {CLASS_CBV, CLASS_UAV, CLASS_SRV};
    const resource_list *resources = r->description.program.resources;
    struct reflection *made = r->made;
    uint32_t starts[CLASS_COUNT];
    for (uint32_t i = 0; i < CLASS_COUNT; i++) {
        starts[runtime_class(i)] = made->binding_count;
        made->binding_count += resources[runtime_class(i)].count;
    }
    made->bindings = KEEP_ARRAY(r, struct reflected_binding, made->binding_count);
    made->buffers = KEEP_ARRAY(r, struct reflected_buffer, made->binding_count);
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++)
        for (uint32_t i = 0; i < resources[class].count; i++)
            made->bindings[starts[class] + i].desc =
                describe_binding(r, as_binding(resources[class].items[i]));
    for (size_t k = 0; k < COUNT_OF(buffer_order); k++) {
        enum resource_class class = buffer_order[k];
        for (uint32_t i = 0; i < resources[class].count; i++) {
            const struct binding *binding = as_binding(resources[class].items[i]);
            const struct reflected_buffer *buffer = reflect_buffer(r, binding);
            if (binding->dimensions == 0 || binding->resource.kind != KIND_STRUCTURED_BUFFER)
                made->bindings[starts[class] + i].buffer = buffer;
        }
    }
}
