/* reflect.c: the decorations from which tools recover HLSL's view of a module. */
#include "targets/spirv/emitter.h"

static void decorate_with_text(struct emitter *e, spirv_id id, SpvDecoration decoration,
                               const char *text)
{
    spirv_extension(e, EXTENSION_GOOGLE_hlsl_functionality1, "-fspv-reflect");
    writer_put_text(&e->writer, SECTION_DECORATIONS, WORDS(SpvOpDecorateString, id, decoration),
                    text);
}

void spirv_reflect_semantic(struct emitter *e, spirv_id variable, const char *semantic)
{
    decorate_with_text(e, variable, SpvDecorationUserSemantic, semantic);
}

void spirv_reflect_counter(struct emitter *e, const struct descriptor *descriptor)
{
    spirv_extension(e, EXTENSION_GOOGLE_hlsl_functionality1, "-fspv-reflect");
    /* The operand of such a decoration must be declared before its target. */
    writer_postpone_variable(&e->writer, descriptor->variable);
    PUT(e, SECTION_DECORATIONS, SpvOpDecorateId, descriptor->variable, SpvDecorationCounterBuffer,
        descriptor->counter);
}

static void write_type(struct buffer *out, const struct ir_type *type)
{
    static const char scalars[IR_SCALAR_COUNT][11] = {
        [IR_BOOL] = "bool",          [IR_I16] = "int16_t",
        [IR_U16] = "uint16_t",       [IR_I32] = "int",
        [IR_U32] = "uint",           [IR_I64] = "int64_t",
        [IR_U64] = "uint64_t",       [IR_F16] = "half",
        [IR_F32] = "float",          [IR_F64] = "double",
        [IR_MIN_I16] = "min16int",   [IR_MIN_U16] = "min16uint",
        [IR_MIN_F16] = "min16float",
    };
    if (type->kind == IR_TYPE_ARRAY) {
        write_type(out, type->element);
        buffer_printf(out, "[%u]", type->length);
    } else if (ir_is_numeric(type)) {
        buffer_puts(out, scalars[type->scalar]);
        if (type->kind != IR_TYPE_SCALAR)
            buffer_printf(out, "%u", type->length);
        if (type->kind == IR_TYPE_MATRIX)
            buffer_printf(out, "x%u", ir_component_count(type->element));
    } else if (type->name != NULL) {
        buffer_puts(out, type->name);
    }
}

static const char *shape_name(const struct descriptor *descriptor)
{
    bool is_block = descriptor->global != NULL && descriptor->global->is_block;
    switch (descriptor->type->shape) {
    case SHAPE_TYPED_BUFFER:
        return "buffer";
    case SHAPE_RAW_BUFFER:
        return "byteaddressbuffer";
    case SHAPE_CONSTANT_BUFFER:
        return is_block ? "cbuffer" : "constantbuffer";
    case SHAPE_TEXTURE_BUFFER:
        return is_block ? "tbuffer" : "texturebuffer";
    case SHAPE_ACCELERATION_STRUCTURE:
        return "raytracingaccelerationstructure";
    default:
        return resource_shape_info[descriptor->type->shape].spelling;
    }
}

/* As in "rwtexture2d:<float4>". */
void spirv_reflect_resource(struct emitter *e, const struct descriptor *descriptor)
{
    const struct ir_type *type = descriptor->type;
    struct buffer text = {.arena = e->arena};
    buffer_puts(&text, type->resource_flags & RESOURCE_APPEND               ? "append"
                       : type->resource_flags & RESOURCE_CONSUME            ? "consume"
                       : type->resource_flags & RESOURCE_RASTERIZER_ORDERED ? "rasterizerordered"
                       : type->resource_flags & RESOURCE_WRITABLE           ? "rw"
                                                                            : "");
    buffer_puts(&text, shape_name(descriptor));
    if (type->element != NULL && (descriptor->global == NULL || !descriptor->global->is_block)) {
        buffer_puts(&text, ":<");
        write_type(&text, type->element);
        if (type->length != 0)
            buffer_printf(&text, ",%u", type->length);
        buffer_puts(&text, ">");
    }
    spirv_extension(e, EXTENSION_GOOGLE_user_type, "-fspv-reflect");
    decorate_with_text(e, descriptor->variable, SpvDecorationUserTypeGOOGLE, buffer_text(&text));
}
