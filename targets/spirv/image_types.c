/* image_types.c: the types and formats of textures, typed buffers and subpass inputs. */
#include "targets/spirv/emitter.h"

struct image_format {
    char name[13];
    uint8_t format, scalar;
    uint8_t implied_by; /* the number of components of the element that chooses it, or zero */
    bool is_extended;
};

#define BASIC(name, scalar, implied_by)                        \
    {                                                          \
#name, SpvImageFormat##name, scalar, implied_by, false \
    }
#define EXTENDED(name, scalar, implied_by)                    \
    {                                                         \
#name, SpvImageFormat##name, scalar, implied_by, true \
    }

static const struct image_format formats[] = {
    {"unknown", SpvImageFormatUnknown, IR_BOOL, 0, false},
    {"r11g11b10f", SpvImageFormatR11fG11fB10f, IR_F32, 0, true},
    BASIC(R32f, IR_F32, 1),
    EXTENDED(Rg32f, IR_F32, 2),
    BASIC(Rgba32f, IR_F32, 4),
    BASIC(R32i, IR_I32, 1),
    EXTENDED(Rg32i, IR_I32, 2),
    BASIC(Rgba32i, IR_I32, 4),
    BASIC(R32ui, IR_U32, 1),
    EXTENDED(Rg32ui, IR_U32, 2),
    BASIC(Rgba32ui, IR_U32, 4),
    EXTENDED(R16f, IR_MIN_F16, 1),
    EXTENDED(Rg16f, IR_MIN_F16, 2),
    BASIC(Rgba16f, IR_MIN_F16, 4),
    EXTENDED(R16i, IR_MIN_I16, 1),
    EXTENDED(Rg16i, IR_MIN_I16, 2),
    BASIC(Rgba16i, IR_MIN_I16, 4),
    EXTENDED(R16ui, IR_MIN_U16, 1),
    EXTENDED(Rg16ui, IR_MIN_U16, 2),
    BASIC(Rgba16ui, IR_MIN_U16, 4),
    EXTENDED(R16, IR_F32, 0),
    EXTENDED(Rg16, IR_F32, 0),
    EXTENDED(Rgba16, IR_F32, 0),
    EXTENDED(R16Snorm, IR_F32, 0),
    EXTENDED(Rg16Snorm, IR_F32, 0),
    EXTENDED(Rgba16Snorm, IR_F32, 0),
    EXTENDED(R8, IR_F32, 0),
    EXTENDED(Rg8, IR_F32, 0),
    BASIC(Rgba8, IR_F32, 0),
    EXTENDED(R8Snorm, IR_F32, 0),
    EXTENDED(Rg8Snorm, IR_F32, 0),
    BASIC(Rgba8Snorm, IR_F32, 0),
    EXTENDED(R8i, IR_I32, 0),
    EXTENDED(Rg8i, IR_I32, 0),
    BASIC(Rgba8i, IR_I32, 0),
    EXTENDED(R8ui, IR_U32, 0),
    EXTENDED(Rg8ui, IR_U32, 0),
    BASIC(Rgba8ui, IR_U32, 0),
    EXTENDED(Rgb10A2, IR_F32, 0),
    EXTENDED(Rgb10a2ui, IR_U32, 0),
    BASIC(R64i, IR_I64, 1),
    BASIC(R64ui, IR_U64, 1),
};

static const struct {
    uint8_t dimension;
    bool is_arrayed, is_multisampled;
} shapes[SHAPE_COUNT] = {
    [SHAPE_TEXTURE_1D] = {SpvDim1D, false, false},
    [SHAPE_TEXTURE_1D_ARRAY] = {SpvDim1D, true, false},
    [SHAPE_TEXTURE_2D] = {SpvDim2D, false, false},
    [SHAPE_TEXTURE_2D_ARRAY] = {SpvDim2D, true, false},
    [SHAPE_TEXTURE_2D_MS] = {SpvDim2D, false, true},
    [SHAPE_TEXTURE_2D_MS_ARRAY] = {SpvDim2D, true, true},
    [SHAPE_TEXTURE_3D] = {SpvDim3D, false, false},
    [SHAPE_TEXTURE_CUBE] = {SpvDimCube, false, false},
    [SHAPE_TEXTURE_CUBE_ARRAY] = {SpvDimCube, true, false},
    [SHAPE_TYPED_BUFFER] = {SpvDimBuffer, false, false},
    [SHAPE_SUBPASS_INPUT] = {SpvDimSubpassData, false, false},
    [SHAPE_SUBPASS_INPUT_MS] = {SpvDimSubpassData, false, true},
};

enum {
    DEPTH_UNKNOWN = 2,
    WITH_SAMPLER = 1,
    WITHOUT_SAMPLER = 2
};

bool spirv_is_multisampled(const struct ir_type *image)
{
    return shapes[image->shape].is_multisampled;
}

static const struct ir_type *first_scalar(const struct ir_type *type)
{
    while (ir_is_composite(type) && type->length > 0)
        type = ir_part_type(type, 0);
    return type;
}

static uint32_t scalar_count(const struct ir_type *type)
{
    if (type->kind != IR_TYPE_STRUCT)
        return ir_is_composite(type) ? type->length * scalar_count(type->element) : 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->length; i++)
        count += scalar_count(type->fields[i].type);
    return count;
}

static enum ir_scalar widened(enum ir_scalar scalar)
{
    const struct ir_scalar_info *info = &ir_scalar_info[scalar];
    if (info->bits == 64)
        return scalar;
    return info->class == IR_CLASS_FLOAT    ? IR_F32
           : info->class == IR_CLASS_SIGNED ? IR_I32
                                            : IR_U32;
}

enum ir_scalar spirv_texel_scalar(const struct ir_type *image)
{
    return widened(first_scalar(image->element)->scalar);
}

static const struct attribute *format_attribute(const struct descriptor *descriptor)
{
    if (descriptor->global == NULL)
        return NULL;
    return attribute_find(descriptor->global->annotations.attributes, ATTRIBUTE_VK_IMAGE_FORMAT);
}

static const struct image_format *format_named(const char *name)
{
    for (unsigned i = 0; i < COUNT_OF(formats); i++)
        if (text_equal_ignoring_case(formats[i].name, name))
            return &formats[i];
    return NULL;
}

static const struct image_format *format_of(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_type *type = descriptor->type;
    const struct attribute *attribute = format_attribute(descriptor);
    if (attribute != NULL && format_named(attribute->arguments[0].text) != NULL)
        return format_named(attribute->arguments[0].text);
    if (!e->options.unknown_image_format &&
        ((type->resource_flags & RESOURCE_WRITABLE) || type->shape == SHAPE_TYPED_BUFFER)) {
        enum ir_scalar scalar =
            type->resource_flags & RESOURCE_HALF ? IR_MIN_F16 : first_scalar(type->element)->scalar;
        uint32_t count = scalar_count(type->element);
        for (unsigned i = 1; i < COUNT_OF(formats); i++)
            if (formats[i].scalar == scalar && formats[i].implied_by == count)
                return &formats[i];
    }
    return &formats[0];
}

bool spirv_has_format(struct emitter *e, const struct descriptor *descriptor)
{
    return format_of(e, descriptor)->format != SpvImageFormatUnknown;
}

bool spirv_has_atomic_format(struct emitter *e, const struct descriptor *descriptor)
{
    const struct image_format *format = format_of(e, descriptor);
    return format->implied_by == 1 && !ir_scalar_info[format->scalar].min_precision;
}

void spirv_check_image(struct emitter *e, const struct descriptor *descriptor)
{
    const struct attribute *attribute = format_attribute(descriptor);
    if (attribute == NULL)
        return;
    const char *name = attribute->arguments[0].text;
    const struct image_format *format = format_named(name);
    if (format == NULL)
        spirv_error(e, "unknown image format '%s'", name);
    else if (format->format != SpvImageFormatUnknown &&
             (descriptor->global->is_used || !descriptor->is_array) &&
             widened(format->scalar) != spirv_texel_scalar(descriptor->type))
        spirv_error(e, "the image format '%s' does not fit the element type of '%s'", name,
                    descriptor->global->name);
}

static void declare_shape(struct emitter *e, const struct ir_type *type)
{
    bool is_storage = type->resource_flags & RESOURCE_WRITABLE;
    SpvDim dimension = (SpvDim)shapes[type->shape].dimension;
    if (dimension == SpvDim1D)
        spirv_capability(e, is_storage ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (dimension == SpvDimBuffer)
        spirv_capability(e, is_storage ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    if (dimension == SpvDimSubpassData)
        spirv_capability(e, SpvCapabilityInputAttachment);
    if (type->shape == SHAPE_TEXTURE_CUBE_ARRAY)
        spirv_capability(e, SpvCapabilitySampledCubeArray);
    if (is_storage && spirv_is_multisampled(type))
        spirv_capability(e, SpvCapabilityStorageImageMultisample);
    if (is_storage && type->shape == SHAPE_TEXTURE_2D_MS_ARRAY)
        spirv_capability(e, SpvCapabilityImageMSArray);
}

spirv_id spirv_image_type(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_type *type = descriptor->type;
    enum ir_scalar scalar = spirv_texel_scalar(type);
    if (scalar == IR_F64)
        spirv_error(e, "Vulkan has no texture or typed buffer of doubles");
    if (scalar == IR_I64 || scalar == IR_U64) {
        spirv_extension(e, EXTENSION_EXT_shader_image_int64, "an image of 64-bit integers");
        spirv_capability(e, SpvCapabilityInt64ImageEXT);
    }
    declare_shape(e, type);
    const struct image_format *format = format_of(e, descriptor);
    if (format->is_extended)
        spirv_capability(e, SpvCapabilityStorageImageExtendedFormats);
    bool is_sampled = !(type->resource_flags & RESOURCE_WRITABLE) &&
                      shapes[type->shape].dimension != SpvDimSubpassData;
    return TYPE(e, SpvOpTypeImage, spirv_scalar_type(e, scalar), shapes[type->shape].dimension,
                DEPTH_UNKNOWN, shapes[type->shape].is_arrayed, spirv_is_multisampled(type),
                is_sampled ? WITH_SAMPLER : WITHOUT_SAMPLER, format->format);
}
