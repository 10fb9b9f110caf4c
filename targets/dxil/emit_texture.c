/* emit_texture.c: textures and typed buffers, and questions about any resource. */
#include "compiler/ir/evaluate.h"
#include "targets/dxil/emit.h"

enum {
    LEAST_OFFSET = -8,
    GREATEST_OFFSET = 7,
    COUNT_FIELD = 3, /* of levels or samples, among the dimensions */
};

#define LEAST_BIAS -16.0
#define GREATEST_BIAS 15.99

static const struct ir_type *texture_type(const struct ir_inst *inst)
{
    return inst->operands[TEXTURE_HANDLE]->type;
}

static bool has(const struct ir_inst *inst, enum ir_texture_operand which)
{
    return !ir_is_absent(inst->operands[which]);
}

static bool is_multisampled(const struct ir_type *texture)
{
    return texture->shape == SHAPE_TEXTURE_2D_MS || texture->shape == SHAPE_TEXTURE_2D_MS_ARRAY;
}

void dx_spread(struct emitter *e, struct ll_value **arguments, uint32_t count,
               const struct ir_inst *vector, enum ll_type_kind kind)
{
    uint32_t length = ir_is_absent(vector) ? 0 : ir_component_count(vector->type);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = i < length ? to_stored(e, defined_part(e, vector, i), vector->type, kind)
                                  : undef(e, kind);
}

static void add_vector(struct emitter *e, struct arguments *arguments, uint32_t count,
                       const struct ir_inst *vector, enum ll_type_kind kind)
{
    dx_spread(e, arguments->items + arguments->count, count, vector, kind);
    arguments->count += count;
}

static void check_offsets(struct emitter *e, struct ll_value *const *offsets)
{
    for (uint32_t i = 0; i < 3 && offsets[i]->kind != LL_UNDEF; i++)
        if (offsets[i]->kind != LL_NUMBER)
            emit_error(e, "before shader model 6.7, a texture offset must be a constant");
        else if (ll_signed_value(offsets[i]) < LEAST_OFFSET ||
                 ll_signed_value(offsets[i]) > GREATEST_OFFSET)
            emit_error(e, "a texture offset must be from %d to %d", LEAST_OFFSET, GREATEST_OFFSET);
}

/* A gather has two, which may be anything. */
static void add_offsets(struct emitter *e, struct arguments *arguments, const struct ir_inst *inst,
                        uint32_t count)
{
    struct ll_value **offsets = arguments->items + arguments->count;
    add_vector(e, arguments, count, inst->operands[TEXTURE_OFFSET], LL_I32);
    if (count == 3 && e->program->options.model < 7)
        check_offsets(e, offsets);
    if (!has(inst, TEXTURE_OFFSET) && inst->op != IR_FETCH)
        for (uint32_t i = 0; i < resource_shape_info[texture_type(inst)->shape].offsets; i++)
            offsets[i] = i32(e, 0);
}

static struct arguments start_sampling(struct emitter *e, const struct ir_inst *inst,
                                       uint32_t offset_count)
{
    const struct ir_inst *sampler = inst->operands[TEXTURE_SAMPLER];
    if (((sampler->type->resource_flags & RESOURCE_COMPARISON) != 0) != has(inst, TEXTURE_COMPARE))
        emit_error(e, "this needs a %s",
                   has(inst, TEXTURE_COMPARE) ? "SamplerComparisonState" : "SamplerState");
    struct arguments arguments = {{dx_operand(e, inst, TEXTURE_HANDLE), value_of(e, sampler)}, 2};
    add_vector(e, &arguments, 4, inst->operands[TEXTURE_COORDINATE], LL_F32);
    add_offsets(e, &arguments, inst, offset_count);
    return arguments;
}

/* 64-bit components travel as two words each, and bools as one. */
static enum ll_type_kind texel_kind(const struct ir_type *type)
{
    return ir_bits(type) == 64 ? LL_I32 : memory_kind(type);
}

static void finish_read(struct emitter *e, struct ir_inst *inst, enum operation operation,
                        const struct arguments *arguments)
{
    const struct ir_type *type = inst->type;
    bool is_raw = operation == DX_GATHER_RAW;
    struct ll_value *texel = dx_call(e, operation, is_raw ? value_kind(type) : texel_kind(type),
                                     arguments->items, arguments->count);
    note_status(e, inst, texel);
    if (ir_bits(type) != 64 || is_raw) {
        take_fields(e, inst, texel);
        return;
    }
    if (inst->op != IR_FETCH)
        emit_error(e, "a texture of 64-bit values can only be loaded from");
    struct ll_value **parts = result_parts(e, inst);
    for (uint32_t i = 0; i < part_count(type); i++) {
        struct ll_value *low = dx_extract(e, texel, 2 * i % 4);
        parts[i] = join_words(e, low, dx_extract(e, texel, (2 * i + 1) % 4), value_kind(type));
    }
}

static struct ll_value *clamped_bias(struct emitter *e, struct ll_value *bias)
{
    if (bias->kind != LL_NUMBER)
        return bias;
    double value = ll_real_value(bias);
    value = MAX(MIN(value, GREATEST_BIAS), LEAST_BIAS);
    return ll_number(e->module, LL_F32, ir_from_real(IR_F32, value));
}

static enum operation sample_operation(const struct ir_inst *inst)
{
    bool compares = has(inst, TEXTURE_COMPARE);
    const struct ir_inst *level = inst->operands[TEXTURE_LEVEL];
    if (inst->op == IR_SAMPLE_GRAD)
        return compares ? DX_COMPARE_GRAD : DX_SAMPLE_GRAD;
    if (inst->op == IR_SAMPLE && has(inst, TEXTURE_LEVEL))
        return compares ? DX_COMPARE_BIAS : DX_SAMPLE_BIAS;
    if (inst->op == IR_SAMPLE)
        return compares ? DX_COMPARE : DX_SAMPLE;
    if (!compares)
        return DX_SAMPLE_LEVEL;
    return ir_is_absent(level) || (level->op == IR_CONSTANT && level->bits == 0)
               ? DX_COMPARE_LEVEL_ZERO
               : DX_COMPARE_LEVEL;
}

static void emit_sample(struct emitter *e, struct ir_inst *inst)
{
    const struct ir_type *element = texture_type(inst)->element;
    enum operation operation = sample_operation(inst);
    if (ir_bits(element) == 64 || (!ir_is_float(element) && has(inst, TEXTURE_COMPARE)))
        emit_error(e, "a texture of this type cannot be sampled");
    else if (!ir_is_float(element) && e->program->options.model < 7)
        emit_error(e, "sampling a texture of integers needs shader model 6.7");

    struct arguments arguments = start_sampling(e, inst, 3);
    if (has(inst, TEXTURE_COMPARE))
        add_vector(e, &arguments, 1, inst->operands[TEXTURE_COMPARE], LL_F32);
    if (inst->op == IR_SAMPLE_GRAD) {
        add_vector(e, &arguments, 3, inst->operands[TEXTURE_DDX], LL_F32);
        add_vector(e, &arguments, 3, inst->operands[TEXTURE_DDY], LL_F32);
    } else if (has(inst, TEXTURE_LEVEL) && operation != DX_COMPARE_LEVEL_ZERO) {
        add_vector(e, &arguments, 1, inst->operands[TEXTURE_LEVEL], LL_F32);
        if (inst->op == IR_SAMPLE)
            VEC_LAST(&arguments) = clamped_bias(e, VEC_LAST(&arguments));
    }
    if (operation_info[operation].traits & DX_CLAMPS)
        add_vector(e, &arguments, 1, inst->operands[TEXTURE_CLAMP], LL_F32);
    finish_read(e, inst, operation, &arguments);
}

static void emit_gather(struct emitter *e, struct ir_inst *inst)
{
    struct arguments arguments = start_sampling(e, inst, 2);
    enum operation operation = DX_GATHER_RAW;
    if (inst->op == IR_GATHER) {
        operation = has(inst, TEXTURE_COMPARE) ? DX_GATHER_COMPARE : DX_GATHER;
        add_argument(&arguments, i32(e, (uint32_t)inst->immediate));
    }
    if (operation == DX_GATHER_COMPARE)
        add_vector(e, &arguments, 1, inst->operands[TEXTURE_COMPARE], LL_F32);
    finish_read(e, inst, operation, &arguments);
}

static void emit_fetch(struct emitter *e, struct ir_inst *inst)
{
    const struct ir_type *texture = texture_type(inst);
    struct arguments arguments = {{dx_operand(e, inst, TEXTURE_HANDLE)}, 1};
    if (texture->shape == SHAPE_TYPED_BUFFER) {
        add_vector(e, &arguments, 2, inst->operands[TEXTURE_COORDINATE], LL_I32);
        finish_read(e, inst, DX_BUFFER_LOAD, &arguments);
        return;
    }
    if (texture->resource_flags & RESOURCE_WRITABLE && !is_multisampled(texture))
        add_argument(&arguments, undef(e, LL_I32));
    else if (has(inst, TEXTURE_LEVEL))
        add_vector(e, &arguments, 1, inst->operands[TEXTURE_LEVEL], LL_I32);
    else
        add_argument(&arguments, i32(e, 0));
    add_vector(e, &arguments, 3, inst->operands[TEXTURE_COORDINATE], LL_I32);
    add_offsets(e, &arguments, inst, 3);
    finish_read(e, inst, DX_TEXTURE_LOAD, &arguments);
}

static void emit_write(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *sample = inst->operands[2], *value = inst->operands[3];
    bool is_buffer = texture_type(inst)->shape == SHAPE_TYPED_BUFFER;
    enum ll_type_kind kind = texel_kind(value->type);
    struct arguments arguments = {{dx_operand(e, inst, 0)}, 1};
    add_vector(e, &arguments, is_buffer ? 2 : 3, inst->operands[1], LL_I32);

    /* All four components must be given, so the first stands in for those that the type lacks. */
    struct ll_value **words = arguments.items + arguments.count;
    uint32_t words_each = ir_bits(value->type) == 64 ? 2 : 1;
    for (uint32_t i = 0; i < 4 / words_each; i++) {
        struct ll_value *part = stored_part(e, value, i < part_count(value->type) ? i : 0);
        if (words_each == 2)
            split_words(e, part, words + 2 * i);
        else
            words[i] = to_stored(e, part, value->type, kind);
    }
    arguments.count += 4;
    add_argument(&arguments, i8(e, 0xf));
    enum operation operation = is_buffer ? DX_BUFFER_STORE : DX_TEXTURE_STORE;
    if (is_multisampled(texture_type(inst))) {
        operation = DX_STORE_SAMPLE;
        add_argument(&arguments, ir_is_absent(sample) ? i32(e, 0) : dx_operand(e, inst, 2));
    }
    dx_call(e, operation, kind, arguments.items, arguments.count);
}

/* After the three handles and the coordinate, each operand that is there has its arguments. */
static void emit_feedback(struct emitter *e, const struct ir_inst *inst)
{
    struct arguments arguments = {
        {dx_operand(e, inst, 0), dx_operand(e, inst, 1), dx_operand(e, inst, 2)}, 3};
    add_vector(e, &arguments, 4, inst->operands[3], LL_F32);
    enum operation operation = inst->op == IR_WRITE_FEEDBACK_GRAD    ? DX_FEEDBACK_GRAD
                               : inst->op == IR_WRITE_FEEDBACK_LEVEL ? DX_FEEDBACK_LEVEL
                               : ir_is_absent(inst->operands[4])     ? DX_FEEDBACK
                                                                     : DX_FEEDBACK_BIAS;
    for (uint32_t i = operation == DX_FEEDBACK ? 5 : 4; i < inst->count; i++)
        add_vector(e, &arguments, operation == DX_FEEDBACK_GRAD && i < 6 ? 3 : 1, inst->operands[i],
                   LL_F32);
    dx_call(e, operation, LL_VOID, arguments.items, arguments.count);
}

static struct ll_value *level_of_detail(struct emitter *e, const struct ir_inst *inst)
{
    const struct resource_shape_info *shape = &resource_shape_info[texture_type(inst)->shape];
    if (inst->operands[TEXTURE_SAMPLER]->type->resource_flags & RESOURCE_COMPARISON &&
        e->program->options.model < 8)
        emit_error(e, "a level of detail with a comparison sampler needs shader model 6.8");
    struct arguments arguments = {{dx_operand(e, inst, 0), dx_operand(e, inst, 1)}, 2};
    add_vector(e, &arguments, 3, inst->operands[TEXTURE_COORDINATE], LL_F32);
    /* No layer. */
    for (uint32_t i = shape->offsets != 0 ? shape->offsets : 3; i < 3; i++)
        arguments.items[2 + i] = undef(e, LL_F32);
    add_argument(&arguments, i1(e, inst->immediate != 0));
    return dx_call(e, DX_LEVEL_OF_DETAIL, LL_F32, arguments.items, arguments.count);
}

static struct ll_value *dimensions(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *texture = texture_type(inst);
    struct ll_value *level = i32(e, 0);
    if ((texture->shape >= SHAPE_TYPED_BUFFER && texture->shape <= SHAPE_STRUCTURED_BUFFER) ||
        is_multisampled(texture))
        level = undef(e, LL_I32);
    else if (inst->op == IR_SIZE && !ir_is_absent(inst->operands[1]))
        level = dx_operand(e, inst, 1);
    return shared_call(e, DX_DIMENSIONS, LL_VOID, VALUES(dx_operand(e, inst, 0), level));
}

static struct ll_value *stride(struct emitter *e, const struct ir_type *buffer)
{
    return i32(e, layout_size(&e->program->layouts, RULE_PACKED, buffer->element, false));
}

static struct ll_value *sample_position(struct emitter *e, const struct ir_inst *inst)
{
    if (ir_is_absent(inst->operands[0]))
        return dx_call(e, DX_TARGET_SAMPLE_POSITION, LL_VOID, VALUES(dx_operand(e, inst, 1)));
    return dx_call(e, DX_SAMPLE_POSITION, LL_VOID,
                   VALUES(dx_operand(e, inst, 0), dx_operand(e, inst, 1)));
}

/* A status may go nowhere but straight to its test, so the test's answer stands for it. */
static struct ll_value *status(struct emitter *e, const struct ir_inst *read)
{
    struct ll_value *call = map_get(&e->statuses, read->id);
    struct ll_value *opaque = dx_extract(e, call, call->type->count - 1);
    return dx_convert(e, dx_call(e, DX_IS_MAPPED, LL_I32, &opaque, 1), LL_I32, false);
}

static struct ll_value *is_mapped(struct emitter *e, struct ll_value *status)
{
    if (status->kind == LL_CAST && status->code == LL_ZEXT &&
        status->operands[0]->type->kind == LL_I1)
        return status->operands[0];
    return dx_compare(e, LL_NE, status, i32(e, 0));
}

bool emit_texture(struct emitter *e, struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_SAMPLE:
    case IR_SAMPLE_LEVEL:
    case IR_SAMPLE_GRAD:
        emit_sample(e, inst);
        break;
    case IR_GATHER:
    case IR_GATHER_RAW:
        emit_gather(e, inst);
        break;
    case IR_FETCH:
        emit_fetch(e, inst);
        break;
    case IR_WRITE_TEXEL:
        emit_write(e, inst);
        break;
    case IR_WRITE_FEEDBACK:
    case IR_WRITE_FEEDBACK_LEVEL:
    case IR_WRITE_FEEDBACK_GRAD:
        emit_feedback(e, inst);
        break;
    case IR_LEVEL_OF_DETAIL:
        inst->data = level_of_detail(e, inst);
        break;
    case IR_SIZE:
        take_fields(e, inst, dimensions(e, inst));
        break;
    case IR_LEVEL_COUNT:
    case IR_SAMPLE_COUNT:
        inst->data = dx_extract(e, dimensions(e, inst), COUNT_FIELD);
        break;
    case IR_STRIDE:
        inst->data = stride(e, texture_type(inst));
        break;
    case IR_SAMPLE_POSITION:
        take_fields(e, inst, sample_position(e, inst));
        break;
    case IR_STATUS:
        inst->data = status(e, inst->operands[0]);
        break;
    case IR_IS_MAPPED:
        inst->data = is_mapped(e, dx_operand(e, inst, 0));
        break;
    default:
        return false;
    }
    return true;
}
