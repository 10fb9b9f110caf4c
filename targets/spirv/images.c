/* images.c: reads, writes and queries of textures, typed buffers and subpass inputs. */
#include "targets/spirv/emitter.h"

enum {
    TEXEL_COMPONENTS = 4,
    SPARSE_DISTANCE = SpvOpImageSparseSampleImplicitLod - SpvOpImageSampleImplicitLod,
};

/* An instruction that ends in image operands, which must be added in the order of their bits. */
struct image_instruction {
    uint32_t words[12];
    uint32_t count;
    uint32_t mask_index; /* zero until there is an image operand */
};

static void add_word(struct image_instruction *instruction, uint32_t word)
{
    instruction->words[instruction->count++] = word;
}

static void add_operand(struct image_instruction *instruction, SpvImageOperandsMask bit,
                        spirv_id id)
{
    if (instruction->mask_index == 0)
        instruction->mask_index = instruction->count++;
    instruction->words[instruction->mask_index] |= bit;
    add_word(instruction, id);
}

static bool has(const struct ir_inst *inst, enum ir_texture_operand operand)
{
    return !ir_is_absent(inst->operands[operand]);
}

static spirv_id as_float(struct emitter *e, const struct ir_inst *inst, uint32_t operand)
{
    return spirv_value_as(e, inst->operands[operand], IR_F32);
}

/* Either signedness will do. */
static spirv_id as_integer(struct emitter *e, const struct ir_inst *value)
{
    if (ir_is_absent(value))
        return spirv_u32(e, 0);
    return spirv_value_as(e, value, ir_class(value->type) == IR_CLASS_UNSIGNED ? IR_U32 : IR_I32);
}

static bool is_subpass_input(const struct ir_type *type)
{
    return type->shape == SHAPE_SUBPASS_INPUT || type->shape == SHAPE_SUBPASS_INPUT_MS;
}

static bool has_levels(const struct ir_type *type)
{
    return !(type->resource_flags & RESOURCE_WRITABLE) && !spirv_is_multisampled(type) &&
           type->shape != SHAPE_TYPED_BUFFER && !is_subpass_input(type);
}

static spirv_id follow_handle(struct emitter *e, const struct ir_inst *handle, spirv_id id)
{
    if (spirv_is_non_uniform(handle))
        spirv_mark_non_uniform(e, id);
    return id;
}

spirv_id spirv_load_descriptor(struct emitter *e, const struct ir_inst *handle)
{
    struct place place = spirv_handle_place(e, handle, VIEW_RESOURCE);
    const struct descriptor *descriptor = spirv_descriptor(e, handle);
    spirv_id type = descriptor->element_type;
    spirv_id pointer = spirv_pointer(e, &place, type);
    return follow_handle(e, handle, PURE(e, SpvOpLoad, type, pointer));
}

static spirv_id image(struct emitter *e, const struct ir_inst *handle)
{
    spirv_id id = spirv_load_descriptor(e, handle);
    const struct descriptor *descriptor = spirv_descriptor(e, handle);
    if (!descriptor->is_combined)
        return id;
    return follow_handle(e, handle, PURE(e, SpvOpImage, descriptor->image_type, id));
}

static spirv_id sampled_image(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *texture = inst->operands[TEXTURE_HANDLE];
    const struct ir_inst *sampler = inst->operands[TEXTURE_SAMPLER];
    if (ir_is_absent(sampler))
        return spirv_load_descriptor(e, texture);
    const struct descriptor *descriptor = spirv_descriptor(e, texture);
    const struct descriptor *state = spirv_descriptor(e, sampler);
    if (state->is_combined) {
        if (!spirv_are_combined(e, descriptor, state))
            spirv_error(e, "the combined sampler '%s' can sample only the texture with its binding",
                        state->global->name);
        return spirv_load_descriptor(e, texture);
    }
    spirv_id image_id = image(e, texture);
    spirv_id sampler_id = spirv_load_descriptor(e, sampler);
    spirv_id id = OP(e, SpvOpSampledImage, TYPE(e, SpvOpTypeSampledImage, descriptor->image_type),
                     image_id, sampler_id);
    return follow_handle(e, sampler, follow_handle(e, texture, id));
}

/* Completes a read that yields `texel`, notes any status, and gives the value the IR's type. */
static spirv_id finish_read(struct emitter *e, const struct ir_inst *inst,
                            struct image_instruction *read, const struct ir_type *texel)
{
    spirv_id texel_type = read->words[1] = spirv_type(e, texel);
    spirv_id value;
    if (inst->flags & IR_WITH_STATUS) {
        spirv_capability(e, SpvCapabilitySparseResidency);
        spirv_id status_type = spirv_scalar_type(e, IR_U32);
        read->words[0] = read->words[0] == SpvOpImageRead ? SpvOpImageSparseRead
                                                          : read->words[0] + SPARSE_DISTANCE;
        read->words[1] = TYPE(e, SpvOpTypeStruct, status_type, texel_type);
        spirv_id pair = writer_define(&e->writer, SECTION_CODE, read->words, read->count);
        map_put_number(e->arena, &e->statuses, inst->id,
                       OP(e, SpvOpCompositeExtract, status_type, pair, 0));
        value = OP(e, SpvOpCompositeExtract, texel_type, pair, 1);
    } else {
        value = writer_define(&e->writer, SECTION_CODE, read->words, read->count);
    }
    if (inst->type->kind > IR_TYPE_VECTOR)
        return spirv_error(e, "SPIR-V can read only a scalar or a vector from a texel");
    if (inst->type->kind != IR_TYPE_VECTOR || inst->type->length == TEXEL_COMPONENTS ||
        inst->type->scalar != texel->scalar)
        return spirv_adapt(e, value, texel, inst->type);
    e->values[inst->id].wider = value;
    return 0;
}

static const struct ir_type *texel_type(struct emitter *e, const struct ir_inst *handle)
{
    return ir_vector_type(e->types, spirv_texel_scalar(handle->type), TEXEL_COMPONENTS);
}

static bool is_zero(const struct ir_inst *value)
{
    for (uint32_t i = 0; value->op == IR_COMPOSITE && i < value->count; i++)
        if (!is_zero(value->operands[i]))
            return false;
    return value->op == IR_COMPOSITE || (value->op == IR_CONSTANT && value->bits == 0);
}

static void add_offset(struct emitter *e, struct image_instruction *read,
                       const struct ir_inst *inst)
{
    const struct ir_inst *offset = inst->operands[TEXTURE_OFFSET];
    if (ir_is_absent(offset) || is_zero(offset))
        return;
    if (ir_is_constant(offset)) {
        add_operand(read, SpvImageOperandsConstOffsetMask, spirv_value(e, offset));
    } else if (inst->op == IR_GATHER) {
        spirv_capability(e, SpvCapabilityImageGatherExtended);
        add_operand(read, SpvImageOperandsOffsetMask, spirv_value(e, offset));
    } else {
        spirv_error(e, "Vulkan needs a constant offset here; only a gather's or a load's may vary");
    }
}

static SpvOp sample_op(const struct ir_inst *inst)
{
    bool compares = has(inst, TEXTURE_COMPARE);
    if (inst->op == IR_GATHER)
        return compares ? SpvOpImageDrefGather : SpvOpImageGather;
    if (inst->op == IR_SAMPLE)
        return compares ? SpvOpImageSampleDrefImplicitLod : SpvOpImageSampleImplicitLod;
    return compares ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleExplicitLod;
}

static spirv_id emit_sample(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *texel = texel_type(e, inst->operands[TEXTURE_HANDLE]);
    struct image_instruction read = {.words = {sample_op(inst)}, .count = 3};
    add_word(&read, as_float(e, inst, TEXTURE_COORDINATE));
    if (has(inst, TEXTURE_COMPARE)) {
        add_word(&read, as_float(e, inst, TEXTURE_COMPARE));
        if (inst->op != IR_GATHER)
            texel = texel->element;
        else if (inst->immediate != 0)
            spirv_error(e, "Vulkan can gather and compare only the red channel");
    } else if (inst->op == IR_GATHER) {
        add_word(&read, spirv_u32(e, (uint32_t)inst->immediate));
    }

    if (inst->op == IR_SAMPLE) {
        spirv_need_derivatives(e);
        if (has(inst, TEXTURE_LEVEL))
            add_operand(&read, SpvImageOperandsBiasMask, as_float(e, inst, TEXTURE_LEVEL));
    } else if (inst->op == IR_SAMPLE_LEVEL) {
        add_operand(&read, SpvImageOperandsLodMask,
                    has(inst, TEXTURE_LEVEL) ? as_float(e, inst, TEXTURE_LEVEL)
                                             : spirv_splat_bits(e, IR_F32, 1, 0));
    } else if (inst->op == IR_SAMPLE_GRAD) {
        add_operand(&read, SpvImageOperandsGradMask, as_float(e, inst, TEXTURE_DDX));
        add_word(&read, as_float(e, inst, TEXTURE_DDY));
    }
    add_offset(e, &read, inst);
    if (has(inst, TEXTURE_CLAMP) && (inst->op == IR_SAMPLE || inst->op == IR_SAMPLE_GRAD)) {
        spirv_capability(e, SpvCapabilityMinLod);
        add_operand(&read, SpvImageOperandsMinLodMask, as_float(e, inst, TEXTURE_CLAMP));
    }
    read.words[2] = sampled_image(e, inst);
    return finish_read(e, inst, &read, texel);
}

/* `direction` makes the texel visible or available. */
static void add_coherence(struct emitter *e, struct image_instruction *access,
                          const struct ir_inst *handle, SpvImageOperandsMask direction)
{
    if (e->options.vulkan_memory_model && spirv_descriptor(e, handle)->is_coherent)
        add_operand(access, direction | SpvImageOperandsNonPrivateTexelMask, spirv_device_scope(e));
}

static spirv_id emit_fetch(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *handle = inst->operands[TEXTURE_HANDLE];
    const struct ir_inst *coordinate = inst->operands[TEXTURE_COORDINATE];
    const struct ir_inst *offset = inst->operands[TEXTURE_OFFSET];
    bool is_storage = handle->type->resource_flags & RESOURCE_WRITABLE;
    struct image_instruction read = {.words = {is_storage ? SpvOpImageRead : SpvOpImageFetch},
                                     .count = 4};
    read.words[2] = image(e, handle);
    if (is_subpass_input(handle->type)) {
        read.words[0] = SpvOpImageRead;
        read.words[3] = spirv_splat_bits(e, IR_I32, 2, 0);
    } else {
        read.words[3] = as_integer(e, coordinate);
    }
    if (is_storage && !spirv_has_format(e, spirv_descriptor(e, handle)))
        spirv_capability(e, SpvCapabilityStorageImageReadWithoutFormat);

    if (has_levels(handle->type))
        add_operand(&read, SpvImageOperandsLodMask, as_integer(e, inst->operands[TEXTURE_LEVEL]));
    if (ir_is_absent(offset) || (ir_is_constant(offset) && !is_storage)) {
        add_offset(e, &read, inst);
    } else {
        const struct ir_type *type = ir_with_scalar(e->types, coordinate->type, IR_I32);
        read.words[3] = OP(e, SpvOpIAdd, spirv_type(e, type), read.words[3],
                           spirv_adapt(e, spirv_value(e, offset), offset->type, type));
    }
    if (spirv_is_multisampled(handle->type))
        add_operand(&read, SpvImageOperandsSampleMask,
                    as_integer(e, inst->operands[TEXTURE_LEVEL]));
    if (is_storage)
        add_coherence(e, &read, handle, SpvImageOperandsMakeTexelVisibleMask);
    return finish_read(e, inst, &read, texel_type(e, handle));
}

static void emit_write(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *handle = inst->operands[0];
    const struct ir_inst *value = inst->operands[3];
    if (value->type->kind > IR_TYPE_VECTOR) {
        spirv_error(e, "SPIR-V can write only a scalar or a vector to a texel");
        return;
    }
    if (!spirv_has_format(e, spirv_descriptor(e, handle)))
        spirv_capability(e, SpvCapabilityStorageImageWriteWithoutFormat);
    struct image_instruction write = {.words = {SpvOpImageWrite, image(e, handle)}, .count = 2};
    add_word(&write, as_integer(e, inst->operands[1]));
    add_word(&write, spirv_value_as(e, value, spirv_texel_scalar(handle->type)));
    if (spirv_is_multisampled(handle->type))
        add_operand(&write, SpvImageOperandsSampleMask, as_integer(e, inst->operands[2]));
    add_coherence(e, &write, handle, SpvImageOperandsMakeTexelAvailableMask);
    writer_put(&e->writer, SECTION_CODE, write.words, write.count);
}

spirv_id spirv_texel_pointer(struct emitter *e, const struct ir_inst *texel)
{
    const struct ir_inst *handle = texel->operands[0];
    struct place place = spirv_handle_place(e, handle, VIEW_RESOURCE);
    const struct descriptor *descriptor = spirv_descriptor(e, handle);
    if (!spirv_has_atomic_format(e, descriptor))
        spirv_error(e, "an atomic operation needs an image format of one 32-bit or 64-bit channel");
    spirv_id type = TYPE(e, SpvOpTypePointer, SpvStorageClassImage, spirv_type(e, texel->type));
    return follow_handle(e, handle,
                         OP(e, SpvOpImageTexelPointer, type,
                            spirv_pointer(e, &place, descriptor->element_type),
                            as_integer(e, texel->operands[1]), as_integer(e, texel->operands[2])));
}

static spirv_id emit_query(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *handle = inst->operands[0];
    spirv_capability(e, SpvCapabilityImageQuery);
    spirv_id type = spirv_type(e, inst->type);
    switch (inst->op) {
    case IR_SIZE:
        if (!has_levels(handle->type))
            return OP(e, SpvOpImageQuerySize, type, image(e, handle));
        return OP(e, SpvOpImageQuerySizeLod, type, image(e, handle),
                  as_integer(e, inst->operands[1]));
    case IR_LEVEL_COUNT:
        if (!has_levels(handle->type))
            return spirv_u32(e, 1);
        return OP(e, SpvOpImageQueryLevels, type, image(e, handle));
    case IR_SAMPLE_COUNT:
        return OP(e, SpvOpImageQuerySamples, type, image(e, handle));
    default: {
        spirv_need_derivatives(e);
        const struct ir_type *pair = ir_vector_type(e->types, IR_F32, 2);
        spirv_id coordinate = as_float(e, inst, TEXTURE_COORDINATE);
        spirv_id levels =
            OP(e, SpvOpImageQueryLod, spirv_type(e, pair), sampled_image(e, inst), coordinate);
        return spirv_extract(e, levels, pair, inst->immediate == 0);
    }
    }
}

spirv_id spirv_emit_image(struct emitter *e, const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_SAMPLE:
    case IR_SAMPLE_LEVEL:
    case IR_SAMPLE_GRAD:
    case IR_GATHER:
        return emit_sample(e, inst);
    case IR_GATHER_RAW:
        return spirv_error(e, "Vulkan has no raw gather");
    case IR_FETCH:
        return emit_fetch(e, inst);
    case IR_WRITE_TEXEL:
        emit_write(e, inst);
        return 0;
    case IR_SAMPLE_POSITION:
        return spirv_error(e, "Vulkan cannot tell a shader where a sample lies");
    case IR_STATUS: {
        spirv_id status = (spirv_id)map_get_number(&e->statuses, inst->operands[0]->id);
        return status != 0 ? status
                           : spirv_error(e, "Vulkan has no status for a raw or structured buffer");
    }
    case IR_IS_MAPPED:
        spirv_capability(e, SpvCapabilitySparseResidency);
        return OP(e, SpvOpImageSparseTexelsResident, spirv_type(e, inst->type),
                  spirv_operand(e, inst, 0));
    default:
        return emit_query(e, inst);
    }
}
