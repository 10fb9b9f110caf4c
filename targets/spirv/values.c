/* values.c: the ids of values, and the shortest way to put composites together. */
#include "targets/spirv/emitter.h"

enum {
    INLINE_PARTS = 16
};

static bool is_single(const struct ir_type *type)
{
    return type->kind == IR_TYPE_SCALAR || (type->kind == IR_TYPE_MATRIX && type->length == 1);
}

spirv_id spirv_extract(struct emitter *e, spirv_id whole, const struct ir_type *type, uint32_t part)
{
    if (is_single(type))
        return whole;
    return PURE(e, SpvOpCompositeExtract, spirv_type(e, ir_part_type(type, part)), whole, part);
}

static spirv_id construct_from(struct emitter *e, const struct ir_type *type, const spirv_id *parts,
                               uint32_t count)
{
    uint32_t few[2 + INLINE_PARTS];
    uint32_t *words = count <= INLINE_PARTS ? few : ARENA_ARRAY(e->arena, uint32_t, 2 + count);
    words[0] = SpvOpCompositeConstruct;
    words[1] = spirv_type(e, type);
    memcpy(words + 2, parts, count * sizeof *parts);
    return writer_pure(&e->writer, words, 2 + count);
}

spirv_id spirv_construct(struct emitter *e, const struct ir_type *type, const spirv_id *parts)
{
    return is_single(type) ? parts[0] : construct_from(e, type, parts, type->length);
}

spirv_id spirv_splat(struct emitter *e, spirv_id scalar, const struct ir_type *type)
{
    return spirv_construct(e, type, (spirv_id[MAX_COMPONENTS]){scalar, scalar, scalar, scalar});
}

static spirv_id shuffle(struct emitter *e, enum ir_scalar scalar, const spirv_id sources[2],
                        const uint32_t *components, uint32_t count)
{
    uint32_t words[4 + MAX_COMPONENTS] = {SpvOpVectorShuffle, spirv_vector_type(e, scalar, count),
                                          sources[0], sources[1]};
    memcpy(words + 4, components, count * sizeof *components);
    return writer_pure(&e->writer, words, 4 + count);
}

spirv_id spirv_resize(struct emitter *e, spirv_id vector, const struct ir_type *type,
                      uint32_t length)
{
    uint32_t present = ir_component_count(type);
    if (length == present)
        return vector;
    if (length == 1)
        return spirv_extract(e, vector, type, 0);
    if (length < present)
        return shuffle(e, type->scalar, (spirv_id[]){vector, vector},
                       (uint32_t[MAX_COMPONENTS]){0, 1, 2, 3}, length);
    spirv_id zeros = spirv_splat_bits(e, type->scalar, length - present, 0);
    return PURE(e, SpvOpCompositeConstruct, spirv_vector_type(e, type->scalar, length), vector,
                zeros);
}

spirv_id spirv_bitcast(struct emitter *e, spirv_id vector, const struct ir_type *type,
                       enum ir_scalar scalar)
{
    if (ir_class(type) == ir_scalar_info[scalar].class)
        return vector;
    return PURE(e, SpvOpBitcast, spirv_vector_type(e, scalar, ir_component_count(type)), vector);
}

static spirv_id convert_integer(struct emitter *e, spirv_id vector, const struct ir_type *type,
                                const struct ir_type *result)
{
    if (ir_bits(type) == ir_bits(result))
        return spirv_bitcast(e, vector, type, result->scalar);
    if (ir_is_signed(type) || (ir_is_signed(result) && ir_bits(result) < ir_bits(type)))
        return PURE(e, SpvOpSConvert, spirv_type(e, result), vector);
    /* OpUConvert must yield an unsigned type. */
    enum ir_scalar scalar = ir_bits(result) == 64   ? IR_U64
                            : ir_bits(result) == 32 ? IR_U32
                                                    : IR_U16;
    const struct ir_type *extended = ir_with_scalar(e->types, type, scalar);
    return spirv_bitcast(e, PURE(e, SpvOpUConvert, spirv_type(e, extended), vector), extended,
                         result->scalar);
}

spirv_id spirv_convert(struct emitter *e, spirv_id vector, const struct ir_type *type,
                       enum ir_scalar scalar)
{
    const struct ir_type *result = ir_with_scalar(e->types, type, scalar);
    uint32_t length = ir_component_count(type);
    if (ir_class(type) == ir_class(result) && ir_bits(type) == ir_bits(result))
        return vector;
    if (ir_is_integer(type) && ir_is_integer(result))
        return convert_integer(e, vector, type, result);

    spirv_id result_type = spirv_type(e, result);
    if (scalar == IR_BOOL)
        return PURE(e, ir_is_float(type) ? SpvOpFUnordNotEqual : SpvOpINotEqual, result_type,
                    vector, spirv_splat_bits(e, type->scalar, length, 0));
    if (type->scalar == IR_BOOL) {
        spirv_id one = ir_is_float(result) ? spirv_splat_real(e, result, 1)
                                           : spirv_splat_bits(e, scalar, length, 1);
        return PURE(e, SpvOpSelect, result_type, vector, one,
                    spirv_splat_bits(e, scalar, length, 0));
    }
    SpvOp op = SpvOpFConvert;
    if (!ir_is_float(type))
        op = ir_is_signed(type) ? SpvOpConvertSToF : SpvOpConvertUToF;
    else if (!ir_is_float(result))
        op = ir_is_signed(result) ? SpvOpConvertFToS : SpvOpConvertFToU;
    return PURE(e, op, result_type, vector);
}

spirv_id spirv_adapt(struct emitter *e, spirv_id vector, const struct ir_type *type,
                     const struct ir_type *wanted)
{
    vector = spirv_resize(e, vector, type, ir_component_count(wanted));
    return spirv_convert(e, vector, ir_with_scalar(e->types, wanted, type->scalar), wanted->scalar);
}

static bool is_at_hand(const struct emitter *e, const struct ir_inst *inst)
{
    const struct value *value = &e->values[inst->id];
    return value->id != 0 && e->writer.scope_is_open.items[value->scope];
}

/* The vector that a scalar was taken from, or NULL. */
static const struct ir_inst *source_vector(const struct ir_inst *scalar)
{
    bool from_vector =
        scalar->op == IR_EXTRACT && scalar->operands[0]->type->kind == IR_TYPE_VECTOR;
    return from_vector ? scalar->operands[0] : NULL;
}

static bool is_constant_or_undefined(const struct ir_inst *scalar)
{
    return scalar->op == IR_CONSTANT || scalar->op == IR_UNDEF;
}

/* A vector that starts with the components of `inst`, and may have more. */
static spirv_id widest(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id wider = e->values[inst->id].wider;
    return wider != 0 ? wider : spirv_value(e, inst);
}

/* A vector with the constants among the operands in their places, and zeros elsewhere. */
static spirv_id constant_components(struct emitter *e, const struct ir_inst *inst)
{
    uint32_t words[2 + MAX_COMPONENTS] = {SpvOpConstantComposite, spirv_type(e, inst->type)};
    for (uint32_t i = 0; i < inst->count; i++)
        words[2 + i] =
            spirv_splat_bits(e, inst->type->scalar, 1,
                             inst->operands[i]->op == IR_CONSTANT ? inst->operands[i]->bits : 0);
    return writer_constant(&e->writer, words, 2 + inst->count);
}

/* One shuffle does it if the components come from two vectors, or from one and constants. */
static spirv_id construct_by_shuffle(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *first = NULL;
    for (uint32_t i = 0; i < inst->count && first == NULL; i++)
        first = source_vector(inst->operands[i]);
    if (first == NULL)
        return 0;

    const struct ir_inst *second = NULL; /* `inst` stands for the constants */
    uint32_t components[MAX_COMPONENTS];
    for (uint32_t i = 0; i < inst->count; i++) {
        const struct ir_inst *operand = inst->operands[i];
        const struct ir_inst *source =
            is_constant_or_undefined(operand) ? inst : source_vector(operand);
        components[i] = source == inst ? i : (uint32_t)operand->immediate;
        if (source == first)
            continue;
        if (source == NULL || (second != NULL && source != second))
            return 0;
        second = source;
        components[i] += e->values[first->id].wider != 0 ? MAX_COMPONENTS : first->type->length;
    }
    spirv_id sources[2];
    sources[0] = sources[1] = widest(e, first);
    if (second != NULL)
        sources[1] = second == inst ? constant_components(e, inst) : widest(e, second);
    return shuffle(e, inst->type->scalar, sources, components, inst->count);
}

/* One insertion does it if all parts but one stand where they stood in another value. */
static spirv_id construct_by_insertion(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *source = NULL;
    uint32_t changed = 0;
    uint32_t change_count = 0;
    for (uint32_t i = 0; i < inst->count; i++) {
        const struct ir_inst *operand = inst->operands[i];
        if (operand->op == IR_EXTRACT && operand->immediate == i &&
            operand->operands[0]->type == inst->type &&
            (source == NULL || source == operand->operands[0])) {
            source = operand->operands[0];
        } else {
            changed = i;
            change_count++;
        }
    }
    if (source == NULL || change_count != 1)
        return 0;
    return PURE(e, SpvOpCompositeInsert, spirv_type(e, inst->type), spirv_operand(e, inst, changed),
                spirv_value(e, source), changed);
}

/* Neighbours from the same vector go in as one piece. */
static spirv_id construct_from_runs(struct emitter *e, const struct ir_inst *inst)
{
    spirv_id pieces[MAX_COMPONENTS];
    uint32_t piece_count = 0;
    for (uint32_t start = 0, length; start < inst->count; start += length) {
        struct ir_inst *const *run = inst->operands + start;
        const struct ir_inst *source = source_vector(run[0]);
        uint32_t components[MAX_COMPONENTS];
        uint32_t missing = 0;
        bool in_order = true;
        for (length = 0;
             source != NULL && start + length < inst->count && source_vector(run[length]) == source;
             length++) {
            components[length] = (uint32_t)run[length]->immediate;
            in_order &= components[length] == length;
            missing += !is_at_hand(e, run[length]);
        }
        if (source != NULL && in_order && length == source->type->length) {
            pieces[piece_count++] = spirv_value(e, source);
        } else if (missing > 1) {
            spirv_id id = widest(e, source);
            pieces[piece_count++] =
                shuffle(e, inst->type->scalar, (spirv_id[]){id, id}, components, length);
        } else {
            pieces[piece_count++] = spirv_value(e, run[0]);
            length = 1;
        }
    }
    return piece_count == 1 ? pieces[0] : construct_from(e, inst->type, pieces, piece_count);
}

static spirv_id emit_construct(struct emitter *e, const struct ir_inst *inst)
{
    if (is_single(inst->type))
        return spirv_operand(e, inst, 0);
    bool is_vector = inst->type->kind == IR_TYPE_VECTOR && inst->count <= MAX_COMPONENTS;
    spirv_id id = is_vector ? construct_by_shuffle(e, inst) : 0;
    if (id == 0)
        id = construct_by_insertion(e, inst);
    if (id != 0)
        return id;
    if (is_vector)
        return construct_from_runs(e, inst);
    spirv_id *parts = ARENA_ARRAY(e->arena, spirv_id, inst->count);
    for (uint32_t i = 0; i < inst->count; i++)
        parts[i] = spirv_operand(e, inst, i);
    return construct_from(e, inst->type, parts, inst->count);
}

static spirv_id emit_extract(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *whole = inst->operands[0];
    uint32_t part = (uint32_t)inst->immediate;
    /* A component of a matrix needs no row. */
    if (whole->op == IR_EXTRACT && !is_at_hand(e, whole) && !is_single(whole->type) &&
        !is_single(whole->operands[0]->type))
        return PURE(e, SpvOpCompositeExtract, spirv_type(e, inst->type), spirv_operand(e, whole, 0),
                    (uint32_t)whole->immediate, part);
    return spirv_extract(e, widest(e, whole), whole->type, part);
}

spirv_id spirv_value(struct emitter *e, const struct ir_inst *inst)
{
    struct value *value = &e->values[inst->id];
    if (is_at_hand(e, inst))
        return value->id;
    if (value->wider != 0)
        return spirv_resize(e, value->wider,
                            ir_vector_type(e->types, inst->type->scalar, MAX_COMPONENTS),
                            inst->type->length);
    switch (inst->op) {
    case IR_CONSTRUCT:
    case IR_EXTRACT:
        value->id = inst->op == IR_CONSTRUCT ? emit_construct(e, inst) : emit_extract(e, inst);
        value->scope = e->writer.scope;
        break;
    case IR_UNDEF:
    case IR_CONSTANT:
    case IR_COMPOSITE:
        value->id = spirv_constant(e, inst);
        break;
    default:
        value->id = spirv_unsupported(e, inst);
    }
    return value->id;
}

spirv_id spirv_value_as(struct emitter *e, const struct ir_inst *inst, enum ir_scalar scalar)
{
    return spirv_convert(e, spirv_value(e, inst), inst->type, scalar);
}
