/* resources.c: the variables of resources, heaps, push constants and specialization constants. */
#include "compiler/ir/evaluate.h"
#include "targets/spirv/emitter.h"

enum {
    MAX_DESCRIPTORS = 1 << 30
};

static bool has_attribute(const struct ir_global *global, enum attribute_kind kind)
{
    return attribute_find(global->annotations.attributes, kind) != NULL;
}

static bool is_image(const struct ir_type *type)
{
    return !ir_is_buffer(type) && type->shape != SHAPE_SAMPLER &&
           type->shape != SHAPE_ACCELERATION_STRUCTURE;
}

static struct layout *word_array(struct emitter *e, enum ir_scalar word)
{
    return layout_of(&e->layouts, ir_array_type(e->types, ir_scalar_type(e->types, word), 0),
                     LAYOUT_SCALAR, false);
}

static struct layout *contents_of(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_type *type = descriptor->type;
    const struct ir_type *contents = type->element;
    enum layout_rule rule = e->options.storage_rule;
    if (type->shape == SHAPE_RAW_BUFFER)
        return word_array(e, IR_U32);
    if (type->shape == SHAPE_STRUCTURED_BUFFER)
        contents = ir_array_type(e->types, contents, 0);
    else if (type->shape == SHAPE_TEXTURE_BUFFER)
        rule = e->options.texture_buffer_rule;
    else if (!descriptor->is_unbound)
        rule = e->options.constant_rule;
    return layout_of(&e->layouts, contents, rule, type->resource_flags & RESOURCE_ROW_MAJOR);
}

static SpvStorageClass storage_of(const struct emitter *e, const struct descriptor *descriptor)
{
    if (descriptor->is_unbound)
        return has_attribute(descriptor->global, ATTRIBUTE_VK_PUSH_CONSTANT)
                   ? SpvStorageClassPushConstant
                   : SpvStorageClassShaderRecordBufferKHR;
    if (!ir_is_buffer(descriptor->type))
        return SpvStorageClassUniformConstant;
    return descriptor->type->shape != SHAPE_CONSTANT_BUFFER && spirv_at_least(e, 4)
               ? SpvStorageClassStorageBuffer
               : SpvStorageClassUniform;
}

static void add_descriptor(struct emitter *e, struct descriptor *descriptor)
{
    enum resource_shape shape = descriptor->type->shape;
    if (shape == SHAPE_FEEDBACK_2D || shape == SHAPE_FEEDBACK_2D_ARRAY)
        context_fatal(e->context, e->loc, "Vulkan has no sampler feedback");
    descriptor->storage = storage_of(e, descriptor);
    descriptor->is_coherent |=
        (descriptor->type->resource_flags & RESOURCE_RASTERIZER_ORDERED) != 0;
    if (ir_is_buffer(descriptor->type))
        descriptor->contents = contents_of(e, descriptor);
    VEC_PUSH(e->arena, &e->descriptors, descriptor);
}

static void check_resource(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_global *global = descriptor->global;
    enum resource_shape shape = descriptor->type->shape;
    if (is_image(descriptor->type))
        spirv_check_image(e, descriptor);
    if (descriptor->is_combined && shape != SHAPE_SAMPLER &&
        (shape >= SHAPE_TYPED_BUFFER || (descriptor->type->resource_flags & RESOURCE_WRITABLE)))
        spirv_error(e, "vk::combinedImageSampler applies only to read-only textures and samplers");
    if (descriptor->is_unbound && (descriptor->is_array || shape != SHAPE_CONSTANT_BUFFER ||
                                   descriptor->contents->form != FORM_STRUCT))
        spirv_error(e, "a push constant or a shader record must be one struct, unlike '%s'",
                    global->name);
    if (descriptor->is_unbound && has_attribute(global, ATTRIBUTE_VK_BINDING))
        spirv_error(e, "'%s' is no descriptor, so it cannot have a vk::binding", global->name);
}

static struct descriptor *collect_resource(struct emitter *e, const struct ir_global *global)
{
    struct descriptor *descriptor = ARENA_NEW(e->arena, struct descriptor);
    *descriptor = (struct descriptor){
        .global = global,
        .type = global->type,
        .count = 1,
        .is_array = global->type->kind == IR_TYPE_ARRAY,
        .is_coherent = global->annotations.modifiers & MODIFIER_GLOBALLY_COHERENT,
        .is_combined = has_attribute(global, ATTRIBUTE_VK_COMBINED_IMAGE_SAMPLER),
        .is_unbound = has_attribute(global, ATTRIBUTE_VK_PUSH_CONSTANT) ||
                      has_attribute(global, ATTRIBUTE_VK_SHADER_RECORD) ||
                      has_attribute(global, ATTRIBUTE_VK_SHADER_RECORD_NV),
    };
    /* Vulkan has no arrays of arrays of descriptors. */
    for (; descriptor->type->kind == IR_TYPE_ARRAY; descriptor->type = descriptor->type->element) {
        uint64_t count = (uint64_t)descriptor->count * descriptor->type->length;
        if (count > MAX_DESCRIPTORS)
            spirv_error(e, "'%s' has too many elements", global->name);
        descriptor->count = (uint32_t)count;
    }
    descriptor->is_combined |= (descriptor->type->resource_flags & RESOURCE_COMBINED) != 0;
    add_descriptor(e, descriptor);
    check_resource(e, descriptor);

    return descriptor;
}

static void declare_specialization_constant(struct emitter *e, const struct ir_global *global)
{
    const struct ir_type *type = global->type;
    uint64_t bits = global->initializer != NULL ? global->initializer->bits : 0;
    if (type->scalar == IR_I16)
        bits = (uint64_t)ir_to_integer(type->scalar, bits);
    uint32_t words[] = {SpvOpSpecConstant, spirv_type(e, type), (uint32_t)bits,
                        (uint32_t)(bits >> 32)};
    uint32_t count = ir_bits(type) == 64 ? 4 : 3;
    if (type->scalar == IR_BOOL) {
        words[0] = bits != 0 ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
        count = 2;
    }
    spirv_id id = writer_define(&e->writer, SECTION_DECLARATIONS, words, count);
    spirv_name(e, id, global->name);
    const struct attribute *attribute =
        attribute_find(global->annotations.attributes, ATTRIBUTE_VK_CONSTANT_ID);
    if (attribute != NULL)
        DECORATE(e, id, SpvDecorationSpecId, (uint32_t)attribute->arguments[0].integer);
    e->places[global->index].variable = id;
}

void spirv_collect_resources(struct emitter *e)
{
    const struct ir_global *push_constant = NULL;
    VEC_FOR_EACH (item, &e->module->globals) {
        const struct ir_global *global = *item;
        e->loc = global->loc;
        if (global->space == SPACE_SPECIALIZED)
            declare_specialization_constant(e, global);
        if (global->space != SPACE_RESOURCE)
            continue;
        struct descriptor *descriptor = e->bound[global->index] = collect_resource(e, global);
        if (descriptor->storage != SpvStorageClassPushConstant)
            continue;
        if (push_constant != NULL)
            spirv_error(e, "'%s' is a second push constant, after '%s'", global->name,
                        push_constant->name);
        push_constant = global;
    }
}

/* Under -fspv-flatten-resource-arrays, each element has a variable and a binding of its own. */
static struct descriptor *declared_descriptor(struct emitter *e, const struct ir_inst *handle)
{
    struct descriptor *whole = e->bound[ir_handle_global(handle)->index];
    if (!e->options.flatten_arrays || !whole->is_array || whole->count == 0)
        return whole;
    uint32_t element = 0;
    uint32_t step = 1;
    for (const struct ir_inst *at = handle->operands[0]; at->op == IR_ACCESS;
         at = at->operands[0]) {
        if (at->operands[1]->op != IR_CONSTANT)
            spirv_error(e, "-fspv-flatten-resource-arrays needs constant indices into '%s'",
                        whole->global->name);
        else
            element += (uint32_t)at->operands[1]->bits * step;
        step *= at->operands[0]->type->length;
    }
    uint64_t key = (uint64_t)whole->global->index << 32 | element;
    struct descriptor *descriptor = map_get(&e->array_elements, key);
    if (descriptor == NULL) {
        descriptor = ARENA_NEW(e->arena, struct descriptor);
        *descriptor = (struct descriptor){.global = whole->global,
                                          .whole = whole,
                                          .element = element,
                                          .type = whole->type,
                                          .count = 1,
                                          .is_coherent = whole->is_coherent,
                                          .is_combined = whole->is_combined};
        add_descriptor(e, descriptor);
        map_put(e->arena, &e->array_elements, key, descriptor);
    }
    return descriptor;
}

/* The heaps are emulated: each type that is read from one is an unbounded array at its binding. */
struct descriptor *spirv_descriptor(struct emitter *e, const struct ir_inst *handle)
{
    if (handle->op == IR_LOAD && handle->operands[0]->space == SPACE_RESOURCE)
        return declared_descriptor(e, handle);
    if (handle->op != IR_HEAP_HANDLE)
        context_fatal(e->context, e->loc, "cannot tell which resource is used here");
    uint64_t key = (uint64_t)handle->type->id * 2 + handle->immediate;
    struct descriptor *descriptor = map_get(&e->heap_views, key);
    if (descriptor == NULL) {
        descriptor = ARENA_NEW(e->arena, struct descriptor);
        *descriptor = (struct descriptor){
            .type = handle->type, .is_array = true, .is_coherent = handle->immediate != 0};
        add_descriptor(e, descriptor);
        map_put(e->arena, &e->heap_views, key, descriptor);
    }
    return descriptor;
}

const char *spirv_descriptor_name(struct emitter *e, const struct descriptor *descriptor)
{
    if (descriptor->whole != NULL)
        return arena_printf(e->arena, "%s[%u]", descriptor->global->name, descriptor->element);
    if (descriptor->global != NULL)
        return descriptor->global->name;
    return descriptor->type->shape == SHAPE_SAMPLER ? "SamplerDescriptorHeap"
                                                    : "ResourceDescriptorHeap";
}

/* As DXC names it, since tools that reflect on a module show this name. */
static const char *block_name(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_type *type = descriptor->type;
    if (descriptor->global != NULL && descriptor->global->is_block)
        return arena_printf(e->arena, "type.%s", descriptor->global->name);
    const char *access = type->resource_flags & RESOURCE_APPEND     ? "Append"
                         : type->resource_flags & RESOURCE_CONSUME  ? "Consume"
                         : type->resource_flags & RESOURCE_WRITABLE ? "RW"
                                                                    : "";
    if (type->shape == SHAPE_RAW_BUFFER)
        return arena_printf(e->arena, "type.%sByteAddressBuffer", access);
    const char *kind = descriptor->storage == SpvStorageClassPushConstant ? "PushConstant"
                       : descriptor->is_unbound                           ? "ShaderRecordBufferKHR"
                       : type->shape == SHAPE_CONSTANT_BUFFER             ? "ConstantBuffer"
                       : type->shape == SHAPE_TEXTURE_BUFFER              ? "TextureBuffer"
                                                                          : "StructuredBuffer";
    bool is_named = type->element->kind == IR_TYPE_STRUCT && type->element->name != NULL;
    return arena_printf(e->arena, "type.%s%s%s%s", access, kind, is_named ? "." : "",
                        is_named ? type->element->name : "");
}

static spirv_id block_type(struct emitter *e, const struct descriptor *descriptor,
                           struct layout *contents, const char *name)
{
    const struct ir_type *type = descriptor->type;
    bool is_storage = type->shape != SHAPE_CONSTANT_BUFFER;
    spirv_id id = spirv_struct_type(e, contents, name);
    DECORATE(e, id,
             is_storage && descriptor->storage == SpvStorageClassUniform ? SpvDecorationBufferBlock
                                                                         : SpvDecorationBlock);
    if (is_storage && !(type->resource_flags & RESOURCE_WRITABLE))
        for (uint32_t i = 0; i < (contents->form == FORM_STRUCT ? contents->type->length : 1); i++)
            PUT(e, SECTION_DECORATIONS, SpvOpMemberDecorate, id, i, SpvDecorationNonWritable);
    if (contents->has_16bit) {
        spirv_extension(e, EXTENSION_KHR_16bit_storage, "a 16-bit type in a buffer");
        spirv_capability(e, descriptor->storage == SpvStorageClassPushConstant
                                ? SpvCapabilityStoragePushConstant16
                            : is_storage || descriptor->is_unbound
                                ? SpvCapabilityStorageBuffer16BitAccess
                                : SpvCapabilityUniformAndStorageBuffer16BitAccess);
    }
    return id;
}

static spirv_id declare_variable(struct emitter *e, const struct descriptor *descriptor,
                                 spirv_id type, const char *name)
{
    if (descriptor->count == 0) {
        spirv_extension(e, EXTENSION_EXT_descriptor_indexing, "an unbounded array of resources");
        spirv_capability(e, SpvCapabilityRuntimeDescriptorArray);
        type = TYPE(e, SpvOpTypeRuntimeArray, type);
    } else if (descriptor->is_array) {
        type = TYPE(e, SpvOpTypeArray, type, spirv_u32(e, descriptor->count));
    }
    spirv_id id = spirv_variable(e, descriptor->storage, type, name, 0);
    if (descriptor->global != NULL)
        spirv_apply_attributes(e, id, NULL, descriptor->global->annotations.attributes);
    if (descriptor->is_coherent && !e->options.vulkan_memory_model)
        DECORATE(e, id, SpvDecorationCoherent);
    return id;
}

spirv_id spirv_descriptor_type(struct emitter *e, struct descriptor *descriptor)
{
    if (descriptor->type->shape == SHAPE_SAMPLER)
        return TYPE(e, SpvOpTypeSampler);
    if (descriptor->type->shape == SHAPE_FEEDBACK_2D ||
        descriptor->type->shape == SHAPE_FEEDBACK_2D_ARRAY)
        return spirv_error(e, "Vulkan has no sampler feedback");
    if (descriptor->type->shape == SHAPE_ACCELERATION_STRUCTURE)
        return spirv_scene_type(e);
    if (ir_is_buffer(descriptor->type))
        return block_type(e, descriptor, descriptor->contents, block_name(e, descriptor));
    descriptor->image_type = spirv_image_type(e, descriptor);
    return descriptor->is_combined ? TYPE(e, SpvOpTypeSampledImage, descriptor->image_type)
                                   : descriptor->image_type;
}

void spirv_declare_descriptor(struct emitter *e, struct descriptor *descriptor)
{
    enum resource_shape shape = descriptor->type->shape;
    if (descriptor->variable != 0 || (descriptor->is_combined && shape == SHAPE_SAMPLER))
        return;
    descriptor->element_type = spirv_descriptor_type(e, descriptor);
    descriptor->variable = declare_variable(e, descriptor, descriptor->element_type,
                                            spirv_descriptor_name(e, descriptor));
    if (e->options.reflect && shape != SHAPE_SAMPLER && !descriptor->is_unbound)
        spirv_reflect_resource(e, descriptor);
    if (shape != SHAPE_SUBPASS_INPUT && shape != SHAPE_SUBPASS_INPUT_MS)
        return;
    if (e->stage != STAGE_PIXEL || descriptor->global == NULL) {
        spirv_error(e, "only a pixel shader can read a subpass input, and only a declared one");
        return;
    }
    const struct attribute *index = attribute_find(descriptor->global->annotations.attributes,
                                                   ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX);
    if (index != NULL)
        DECORATE(e, descriptor->variable, SpvDecorationInputAttachmentIndex,
                 (uint32_t)index->arguments[0].integer);
}

static void declare_counter(struct emitter *e, struct descriptor *descriptor)
{
    if (e->counter_type == 0) {
        struct layout *count =
            layout_of(&e->layouts, ir_scalar_type(e->types, IR_I32), LAYOUT_SCALAR, false);
        e->counter_type = block_type(e, descriptor, count, "type.ACSBuffer.counter");
        writer_put_text(&e->writer, SECTION_NAMES, WORDS(SpvOpMemberName, e->counter_type, 0),
                        "counter");
    }
    descriptor->counter = declare_variable(
        e, descriptor, e->counter_type,
        arena_printf(e->arena, "counter.var.%s", spirv_descriptor_name(e, descriptor)));
    VEC_PUSH(e->arena, &e->counted, descriptor);
    if (e->options.reflect) {
        spirv_declare_descriptor(e, descriptor);
        spirv_use(e, descriptor->variable, descriptor->storage);
        spirv_reflect_counter(e, descriptor);
    }
}

static spirv_id view_variable(struct emitter *e, struct descriptor *descriptor,
                              enum descriptor_view view)
{
    if (view == VIEW_COUNTER) {
        if (descriptor->counter == 0)
            declare_counter(e, descriptor);
        return descriptor->counter;
    }
    spirv_declare_descriptor(e, descriptor);
    if (view == VIEW_RESOURCE)
        return descriptor->variable;
    if (descriptor->wide_variable == 0) {
        spirv_id type = block_type(e, descriptor, word_array(e, IR_U64), block_name(e, descriptor));
        descriptor->wide_variable =
            declare_variable(e, descriptor, type, spirv_descriptor_name(e, descriptor));
        DECORATE(e, descriptor->variable, SpvDecorationAliased);
        DECORATE(e, descriptor->wide_variable, SpvDecorationAliased);
    }
    return descriptor->wide_variable;
}

bool spirv_is_non_uniform(const struct ir_inst *handle)
{
    return (handle->flags & IR_NON_UNIFORM) != 0 && handle->operands[0]->op != IR_GLOBAL;
}

static SpvCapability non_uniform_capability(const struct ir_type *type)
{
    bool is_storage = type->resource_flags & RESOURCE_WRITABLE;
    switch (type->shape) {
    case SHAPE_ACCELERATION_STRUCTURE:
        return SpvCapabilityShaderNonUniform;
    case SHAPE_CONSTANT_BUFFER:
        return SpvCapabilityUniformBufferArrayNonUniformIndexing;
    case SHAPE_RAW_BUFFER:
    case SHAPE_STRUCTURED_BUFFER:
    case SHAPE_TEXTURE_BUFFER:
        return SpvCapabilityStorageBufferArrayNonUniformIndexing;
    case SHAPE_TYPED_BUFFER:
        return is_storage ? SpvCapabilityStorageTexelBufferArrayNonUniformIndexing
                          : SpvCapabilityUniformTexelBufferArrayNonUniformIndexing;
    case SHAPE_SUBPASS_INPUT:
    case SHAPE_SUBPASS_INPUT_MS:
        return SpvCapabilityInputAttachmentArrayNonUniformIndexing;
    default:
        return is_storage ? SpvCapabilityStorageImageArrayNonUniformIndexing
                          : SpvCapabilitySampledImageArrayNonUniformIndexing;
    }
}

static spirv_id flattened_index(struct emitter *e, const struct ir_inst *access)
{
    const struct ir_inst *array = access->operands[0];
    spirv_id index = spirv_operand(e, access, 1);
    if (array->op != IR_ACCESS)
        return index;
    spirv_id type = spirv_scalar_type(e, IR_U32);
    spirv_id start =
        PURE(e, SpvOpIMul, type, flattened_index(e, array), spirv_u32(e, array->type->length));
    return PURE(e, SpvOpIAdd, type, start, index);
}

struct place spirv_handle_place(struct emitter *e, const struct ir_inst *handle,
                                enum descriptor_view view)
{
    struct descriptor *descriptor = spirv_descriptor(e, handle);
    if (descriptor->storage == SpvStorageClassShaderRecordBufferKHR && !spirv_in_ray_pipeline(e))
        spirv_error(e, "only a ray tracing shader has a shader record");
    struct place place = {
        .variable = view_variable(e, descriptor, view),
        .storage = descriptor->storage,
        .is_non_uniform = spirv_is_non_uniform(handle),
        .is_coherent = descriptor->is_coherent,
    };
    if (handle->op == IR_HEAP_HANDLE)
        spirv_push_index(e, &place, spirv_operand(e, handle, 0));
    else if (descriptor->is_array)
        spirv_push_index(e, &place, flattened_index(e, handle->operands[0]));
    if (place.is_non_uniform)
        spirv_capability(e, non_uniform_capability(handle->type));
    return place;
}
