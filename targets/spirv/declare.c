/* declare.c: capabilities, types, constants and global variables, each declared on first use. */
#include "compiler/ir/evaluate.h"
#include "targets/spirv/emitter.h"

enum {
    MAX_STRUCT_MEMBERS = 16383
};

spirv_id spirv_error(struct emitter *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(&e->context->diag, e->loc, format, arguments);
    va_end(arguments);
    return writer_new_id(&e->writer);
}

spirv_id spirv_unsupported(struct emitter *e, const struct ir_inst *inst)
{
    return spirv_error(e, "SPIR-V cannot express this use of '%s'", ir_op_info[inst->op].spelling);
}

void spirv_capability(struct emitter *e, SpvCapability capability)
{
    writer_put_once(&e->writer, SECTION_CAPABILITIES, WORDS(SpvOpCapability, capability));
}

void spirv_extension(struct emitter *e, enum spirv_extension extension, const char *purpose)
{
    const struct spirv_extension_info *info = &spirv_extension_info[extension];
    if (extension == EXTENSION_NONE || e->declared_extensions[extension] ||
        (info->core_minor != 0 && spirv_at_least(e, info->core_minor)))
        return;
    e->declared_extensions[extension] = true;
    if (!e->options.allows[extension])
        spirv_error(e, "%s needs the extension %s, which no -fspv-extension option allows", purpose,
                    info->name);
    writer_put_text(&e->writer, SECTION_EXTENSIONS, WORDS(SpvOpExtension), info->name);
}

void spirv_name(struct emitter *e, spirv_id id, const char *name)
{
    if (name != NULL)
        writer_put_text(&e->writer, SECTION_NAMES, WORDS(SpvOpName, id), name);
}

void spirv_mark_non_uniform(struct emitter *e, spirv_id id)
{
    spirv_extension(e, EXTENSION_EXT_descriptor_indexing, "NonUniformResourceIndex");
    spirv_capability(e, SpvCapabilityShaderNonUniform);
    writer_put_once(&e->writer, SECTION_DECORATIONS,
                    WORDS(SpvOpDecorate, id, SpvDecorationNonUniform));
}

static spirv_id declare_scalar_type(struct emitter *e, enum ir_scalar scalar)
{
    const struct ir_scalar_info *info = &ir_scalar_info[scalar];
    if (info->class == IR_CLASS_BOOL)
        return TYPE(e, SpvOpTypeBool);
    if (info->class == IR_CLASS_FLOAT) {
        if (info->bits != 32)
            spirv_capability(e, info->bits == 16 ? SpvCapabilityFloat16 : SpvCapabilityFloat64);
        return TYPE(e, SpvOpTypeFloat, info->bits);
    }
    if (info->bits != 32)
        spirv_capability(e, info->bits == 16 ? SpvCapabilityInt16 : SpvCapabilityInt64);
    return TYPE(e, SpvOpTypeInt, info->bits, info->class == IR_CLASS_SIGNED);
}

spirv_id spirv_vector_type(struct emitter *e, enum ir_scalar scalar, uint32_t length)
{
    if (length > MAX_COMPONENTS)
        context_fatal(e->context, e->loc, "SPIR-V has no vector of %u components", length);
    spirv_id *id = &e->vector_types[scalar][length - 1];
    if (*id == 0 && length == 1)
        *id = declare_scalar_type(e, scalar);
    else if (*id == 0)
        *id = TYPE(e, SpvOpTypeVector, spirv_scalar_type(e, scalar), length);
    return *id;
}

spirv_id spirv_scalar_type(struct emitter *e, enum ir_scalar scalar)
{
    return spirv_vector_type(e, scalar, 1);
}

spirv_id spirv_type(struct emitter *e, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR)
        return spirv_vector_type(e, type->scalar, ir_component_count(type));
    if (type->kind == IR_TYPE_VOID)
        return TYPE(e, SpvOpTypeVoid);

    return spirv_layout_type(e, layout_of(&e->layouts, type, LAYOUT_VALUE, false));
}

spirv_id spirv_device_pointer_type(struct emitter *e, spirv_id pointee)
{
    spirv_extension(e, EXTENSION_KHR_physical_storage_buffer, "a buffer's device address");
    spirv_capability(e, SpvCapabilityPhysicalStorageBufferAddresses);
    e->has_device_addresses = true;
    return TYPE(e, SpvOpTypePointer, SpvStorageClassPhysicalStorageBuffer, pointee);
}

static spirv_id array_type(struct emitter *e, const struct layout *layout, struct layout *element,
                           uint32_t length)
{
    spirv_id element_type = spirv_layout_type(e, element);
    if (!layout_has_offsets(layout)) {
        if (length == 0)
            return spirv_error(e, "an array needs a length here");
        return TYPE(e, SpvOpTypeArray, element_type, spirv_u32(e, length));
    }
    /* The stride makes it a type of its own. */
    spirv_id id = writer_new_id(&e->writer);
    if (length == 0)
        PUT(e, SECTION_DECLARATIONS, SpvOpTypeRuntimeArray, id, element_type);
    else
        PUT(e, SECTION_DECLARATIONS, SpvOpTypeArray, id, element_type, spirv_u32(e, length));
    DECORATE(e, id, SpvDecorationArrayStride, layout->stride);
    return id;
}

static void decorate_member(struct emitter *e, spirv_id id, uint32_t index,
                            const struct layout_field *field)
{
#define DECORATE_MEMBER(...) \
    PUT(e, SECTION_DECORATIONS, SpvOpMemberDecorate, id, index, __VA_ARGS__)
    const struct layout *layout = field->layout;
    while (layout->type->kind == IR_TYPE_ARRAY)
        layout = layout->part;
    if (ir_is_numeric(layout->type) && ir_scalar_info[layout->scalar].min_precision)
        DECORATE_MEMBER(SpvDecorationRelaxedPrecision);
    if (!layout_has_offsets(layout))
        return;
    DECORATE_MEMBER(SpvDecorationOffset, field->offset);
    if (layout->form == FORM_MATRIX) {
        DECORATE_MEMBER(SpvDecorationMatrixStride, layout->stride);
        DECORATE_MEMBER(layout->row_major ? SpvDecorationColMajor : SpvDecorationRowMajor);
    }
#undef DECORATE_MEMBER
}

spirv_id spirv_struct_type(struct emitter *e, struct layout *layout, const char *name)
{
    bool is_struct = layout->form == FORM_STRUCT;
    struct layout_field only = {layout, 0};
    const struct layout_field *fields = is_struct ? layout->fields : &only;
    uint32_t count = is_struct ? layout->type->length : 1;
    if (count > MAX_STRUCT_MEMBERS)
        return spirv_error(e, "'%s' has more than SPIR-V's %d members", name, MAX_STRUCT_MEMBERS);

    spirv_id id = writer_new_id(&e->writer);
    spirv_name(e, id, name);
    uint32_t *words = ARENA_ARRAY(e->arena, uint32_t, count + 2);
    words[0] = SpvOpTypeStruct;
    words[1] = id;
    for (uint32_t i = 0; i < count; i++) {
        words[i + 2] = spirv_layout_type(e, fields[i].layout);
        decorate_member(e, id, i, &fields[i]);
        if (is_struct)
            spirv_apply_attributes(e, id, &i, layout->type->fields[i].annotations.attributes);
        if (is_struct && layout->type->fields[i].name != NULL)
            writer_put_text(&e->writer, SECTION_NAMES, WORDS(SpvOpMemberName, id, i),
                            layout->type->fields[i].name);
    }
    writer_put(&e->writer, SECTION_DECLARATIONS, words, count + 2);
    return id;
}

static spirv_id declare_layout_type(struct emitter *e, struct layout *layout)
{
    uint32_t length = layout->type->length;
    if (layout->type->kind == IR_TYPE_RESOURCE)
        return spirv_error(e, "SPIR-V cannot hold %s in a buffer or a variable",
                           layout->type->shape == SHAPE_RAY_QUERY ? "the choice of a ray query"
                                                                  : "a resource");
    switch (layout->form) {
    case FORM_SCALAR:
        return spirv_scalar_type(e, layout->scalar);
    case FORM_POINTER:
        return spirv_device_pointer_type(e, spirv_scalar_type(e, IR_U32));
    case FORM_VECTOR:
    case FORM_COLUMNS_ROW:
        return spirv_vector_type(e, layout->scalar, length);
    case FORM_MATRIX:
        return TYPE(e, SpvOpTypeMatrix, spirv_layout_type(e, layout->part), length);
    case FORM_ARRAY:
        return array_type(e, layout, layout->part, length);
    case FORM_COLUMNS:
        return array_type(e, layout, layout->column, layout->type->element->length);
    case FORM_ONLY_PART:
        return spirv_layout_type(e, layout->part);
    case FORM_FOREIGN:
        if (layout_has_offsets(layout) && layout->size == 0)
            spirv_error(e, "a vk::SpirvOpaqueType has no size, so it cannot be in a buffer");
        return spirv_foreign_type(e, layout->type);
    case FORM_STRUCT:
        break;
    }
    return spirv_struct_type(e, layout, layout->type->name);
}

spirv_id spirv_layout_type(struct emitter *e, struct layout *layout)
{
    if (layout->id == 0)
        layout->id = declare_layout_type(e, layout);
    return layout->id;
}

static spirv_id scalar_constant(struct emitter *e, enum ir_scalar scalar, uint64_t bits)
{
    spirv_id type = spirv_scalar_type(e, scalar);
    if (scalar == IR_BOOL)
        return writer_constant(&e->writer,
                               WORDS(bits != 0 ? SpvOpConstantTrue : SpvOpConstantFalse, type));
    if (scalar == IR_I16)
        bits = (uint64_t)ir_to_integer(scalar, bits);
    const uint32_t words[] = {SpvOpConstant, type, (uint32_t)bits, (uint32_t)(bits >> 32)};
    return writer_constant(&e->writer, words, ir_scalar_info[scalar].bits == 64 ? 4 : 3);
}

spirv_id spirv_u32(struct emitter *e, uint32_t value)
{
    return scalar_constant(e, IR_U32, value);
}

spirv_id spirv_splat_bits(struct emitter *e, enum ir_scalar scalar, uint32_t length, uint64_t bits)
{
    spirv_id part = scalar_constant(e, scalar, bits);
    if (length == 1)
        return part;
    spirv_id type = spirv_vector_type(e, scalar, length);
    const uint32_t words[] = {SpvOpConstantComposite, type, part, part, part, part};
    return writer_constant(&e->writer, words, 2 + length);
}

spirv_id spirv_splat_real(struct emitter *e, const struct ir_type *type, double value)
{
    return spirv_splat_bits(e, type->scalar, ir_component_count(type),
                            ir_from_real(type->scalar, value));
}

static bool is_all_zero(const struct ir_inst *constant)
{
    if (constant->op == IR_CONSTANT)
        return constant->bits == 0;
    for (uint32_t i = 0; i < constant->count; i++)
        if ((i == 0 || constant->operands[i] != constant->operands[i - 1]) &&
            !is_all_zero(constant->operands[i]))
            return false;
    return true;
}

/* What is undefined becomes zero, since drivers treat OpUndef too freely. */
spirv_id spirv_constant(struct emitter *e, const struct ir_inst *constant)
{
    const struct ir_type *type = constant->type;
    if (type->kind == IR_TYPE_SCALAR)
        return scalar_constant(e, type->scalar, constant->op == IR_UNDEF ? 0 : constant->bits);
    if (type->kind == IR_TYPE_FOREIGN)
        return writer_constant(&e->writer, WORDS(SpvOpUndef, spirv_type(e, type)));
    if (constant->op == IR_UNDEF || (ir_is_aggregate(type) && is_all_zero(constant)))
        return writer_constant(&e->writer, WORDS(SpvOpConstantNull, spirv_type(e, type)));
    if (type->kind == IR_TYPE_MATRIX && type->length == 1)
        return spirv_value(e, constant->operands[0]);

    uint32_t *words = ARENA_ARRAY(e->arena, uint32_t, constant->count + 2);
    words[0] = SpvOpConstantComposite;
    words[1] = spirv_type(e, type);
    for (uint32_t i = 0; i < constant->count; i++)
        words[i + 2] = spirv_value(e, constant->operands[i]);
    return writer_constant(&e->writer, words, constant->count + 2);
}

spirv_id spirv_semantics(struct emitter *e, uint32_t memories)
{
    if (memories != SpvMemorySemanticsMaskNone)
        memories |= SpvMemorySemanticsAcquireReleaseMask;
    if (memories != SpvMemorySemanticsMaskNone && e->options.vulkan_memory_model)
        memories |= SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask;
    return spirv_u32(e, memories);
}

spirv_id spirv_device_scope(struct emitter *e)
{
    return spirv_u32(e, e->options.vulkan_memory_model ? SpvScopeQueueFamily : SpvScopeDevice);
}

void spirv_use(struct emitter *e, spirv_id variable, SpvStorageClass storage)
{
    bool is_listed =
        storage == SpvStorageClassInput || storage == SpvStorageClassOutput ||
        (spirv_at_least(e, 4) && storage != SpvStorageClassFunction &&
         storage != SPIRV_STORAGE_NODE_PAYLOAD && storage != SpvStorageClassPhysicalStorageBuffer);
    if (!is_listed || map_get_number(&e->in_interface, variable) != 0)
        return;
    map_put_number(e->arena, &e->in_interface, variable, true);
    VEC_PUSH(e->arena, &e->interface, variable);
}

spirv_id spirv_variable(struct emitter *e, SpvStorageClass storage, spirv_id type, const char *name,
                        spirv_id initializer)
{
    const uint32_t words[] = {SpvOpVariable, TYPE(e, SpvOpTypePointer, storage, type), storage,
                              initializer};
    spirv_id id = writer_define(&e->writer, SECTION_DECLARATIONS, words, initializer != 0 ? 4 : 3);
    spirv_name(e, id, name);
    spirv_use(e, id, storage);
    return id;
}
