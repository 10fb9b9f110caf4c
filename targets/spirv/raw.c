/* raw.c: values of any type at a byte offset into an array of words. */
#include "targets/spirv/emitter.h"

enum {
    WORD_SIZE = 4,
    HALF_SIZE = 2,
    HALF_BITS = 16,
    HALF_MASK = 0xffff,
    ALIGNMENT_SEARCH_DEPTH = 6,
};

/* One scalar of a value that is being stored. */
struct piece {
    struct place place;
    const struct ir_type *type;
    spirv_id value;
};

typedef VEC(struct piece) piece_list;

/* How many low bits of an integer are known to be zero. */
static uint32_t known_zeros(const struct ir_inst *inst, uint32_t depth)
{
    if (inst->op == IR_CONSTANT)
        return (uint32_t)__builtin_ctzll(inst->bits | (uint64_t)1 << 32);
    if (depth == 0 || inst->count == 0 || !ir_has_trait(inst, OP_PURE))
        return 0;
    uint32_t left = known_zeros(inst->operands[0], depth - 1);
    if (inst->count != 2)
        return inst->op == IR_BITCAST && ir_is_integer(inst->operands[0]->type) ? left : 0;
    const struct ir_inst *second = inst->operands[1];
    uint32_t right = known_zeros(second, depth - 1);
    switch (inst->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_OR:
        return MIN(left, right);
    case IR_AND:
        return MAX(left, right);
    case IR_MUL:
        return left + right;
    case IR_SHL:
        return left + (second->op == IR_CONSTANT ? (uint32_t)second->bits : 0);
    default:
        return 0;
    }
}

static spirv_id with_constant(struct emitter *e, SpvOp op, spirv_id value, uint32_t constant)
{
    return PURE(e, op, spirv_scalar_type(e, IR_U32), value, spirv_u32(e, constant));
}

void spirv_raw_advance(struct emitter *e, struct place *place, const struct ir_inst *index,
                       uint32_t step)
{
    if (index->op == IR_CONSTANT) {
        place->offset += (uint32_t)index->bits * step;
        return;
    }
    spirv_id bytes = spirv_value(e, index);
    if (step != 1)
        bytes = with_constant(e, SpvOpIMul, bytes, step);
    place->base = place->base == 0
                      ? bytes
                      : PURE(e, SpvOpIAdd, spirv_scalar_type(e, IR_U32), place->base, bytes);
    if (place->layout->has_16bit && step % WORD_SIZE != 0 &&
        known_zeros(index, ALIGNMENT_SEARCH_DEPTH) < 2)
        place->base_is_aligned = false;
}

static spirv_id byte_address(struct emitter *e, const struct place *place)
{
    return place->offset == 0 ? place->base
                              : with_constant(e, SpvOpIAdd, place->base, place->offset);
}

spirv_id spirv_raw_pointer(struct emitter *e, const struct place *place)
{
    uint32_t shift = ir_bits(place->word) == 64 ? 3 : 2;
    spirv_id index;
    if (place->base == 0) {
        index = spirv_u32(e, place->offset >> shift);
    } else if (!place->base_is_aligned) {
        index = with_constant(e, SpvOpShiftRightLogical, byte_address(e, place), shift);
    } else {
        index = with_constant(e, SpvOpShiftRightLogical, place->base, shift);
        if (place->offset >> shift != 0)
            index = with_constant(e, SpvOpIAdd, index, place->offset >> shift);
    }
    struct place word = *place;
    spirv_push_index(e, &word, index);
    return spirv_pointer(e, &word, spirv_type(e, place->word));
}

static spirv_id load_word(struct emitter *e, const struct place *place)
{
    return spirv_load_whole(e, place, place->word);
}

static struct place next_word(const struct place *place)
{
    struct place next = *place;
    next.offset += WORD_SIZE;
    return next;
}

/* Moves `value` between bit zero and the half of its word where the place is. */
static spirv_id shift_half(struct emitter *e, const struct place *place, SpvOp op, spirv_id value)
{
    if (place->base_is_aligned)
        return place->offset % WORD_SIZE == 0 ? value : with_constant(e, op, value, HALF_BITS);
    spirv_id bytes = with_constant(e, SpvOpBitwiseAnd, byte_address(e, place), HALF_SIZE);
    return OP(e, op, spirv_scalar_type(e, IR_U32), value, with_constant(e, SpvOpIMul, bytes, 8));
}

spirv_id spirv_raw_load(struct emitter *e, const struct place *place, const struct ir_type *type)
{
    spirv_id word = load_word(e, place);
    if (type->scalar == IR_BOOL || ir_is_float(place->word))
        return spirv_convert(e, word, place->word, type->scalar);
    if (ir_bits(type) == 64) {
        struct place next = next_word(place);
        spirv_id pair = spirv_construct(e, ir_vector_type(e->types, IR_U32, 2),
                                        (spirv_id[]){word, load_word(e, &next)});
        return OP(e, SpvOpBitcast, spirv_type(e, type), pair);
    }
    if (ir_bits(type) == 32)
        return spirv_bitcast(e, word, place->word, type->scalar);
    spirv_id half =
        spirv_convert(e, shift_half(e, place, SpvOpShiftRightLogical, word), place->word, IR_U16);
    return spirv_bitcast(e, half, ir_scalar_type(e->types, IR_U16), type->scalar);
}

static bool is_loaded_vector(const struct ir_inst *value)
{
    return value->op == IR_LOAD && value->type->kind == IR_TYPE_VECTOR;
}

/* A bitcast reads of a loaded vector only what is read of the bitcast. */
static void note_components_read(struct emitter *e, const struct ir_inst *first)
{
    for (const struct ir_inst *inst = first; inst != NULL; inst = inst->next) {
        for (uint32_t i = 0;
             i < inst->count && (inst->op != IR_BITCAST || !is_loaded_vector(inst->operands[0]));
             i++) {
            const struct ir_inst *value = inst->operands[i];
            if (value->op == IR_BITCAST)
                value = value->operands[0];
            if (!is_loaded_vector(value))
                continue;
            uint64_t read =
                inst->op == IR_EXTRACT ? UINT64_C(1) << inst->immediate % 64 : UINT64_MAX;
            map_put_number(e->arena, &e->components_read, value->id,
                           map_get_number(&e->components_read, value->id) | read);
        }
        if (!ir_is_construct(inst))
            continue;
        note_components_read(e, inst->construct->exit.phis);
        for (uint32_t i = 0; i < inst->construct->region_count; i++) {
            note_components_read(e, inst->construct->regions[i].entry.phis);
            note_components_read(e, inst->construct->regions[i].first);
        }
    }
}

spirv_id spirv_raw_load_vector(struct emitter *e, const struct place *place,
                               const struct ir_inst *load)
{
    if (map_get_number(&e->components_read, load->id) == 0)
        note_components_read(e, e->function->body->first);
    uint64_t read = map_get_number(&e->components_read, load->id);
    const struct ir_type *type = load->type;
    spirv_id *parts = ARENA_ARRAY(e->arena, spirv_id, type->length), filler = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        if (read != 0 && (read >> i % 64 & 1) == 0)
            continue;
        struct place part = *place;
        spirv_enter(e, &part, i);
        parts[i] = filler = spirv_raw_load(e, &part, type->element);
    }
    for (uint32_t i = 0; i < type->length; i++)
        parts[i] = parts[i] != 0 ? parts[i] : filler;
    return spirv_construct(e, type, parts);
}

/* The value is `inst`, or else `id`. */
static void collect_pieces(struct emitter *e, piece_list *pieces, struct piece whole,
                           const struct ir_inst *inst)
{
    bool has_parts = inst != NULL && (inst->op == IR_CONSTRUCT || inst->op == IR_COMPOSITE);
    if (inst != NULL && !has_parts)
        whole.value = spirv_value(e, inst);
    if (!ir_is_composite(whole.type)) {
        VEC_PUSH(e->arena, pieces, whole);
        return;
    }
    for (uint32_t i = 0; i < whole.type->length; i++) {
        struct piece part = {whole.place, ir_part_type(whole.type, i), 0};
        spirv_enter(e, &part.place, i);
        if (!has_parts)
            part.value = spirv_extract(e, whole.value, whole.type, i);
        collect_pieces(e, pieces, part, has_parts ? inst->operands[i] : NULL);
    }
}

static spirv_id half_as_word(struct emitter *e, const struct piece *piece)
{
    spirv_id half = spirv_bitcast(e, piece->value, piece->type, IR_U16);
    half = spirv_convert(e, half, ir_scalar_type(e->types, IR_U16), IR_U32);
    return shift_half(e, &piece->place, SpvOpShiftLeftLogical, half);
}

/* Atomically, since another thread may be writing the word's other half. */
static void store_half(struct emitter *e, const struct piece *piece)
{
    spirv_id type = spirv_scalar_type(e, IR_U32);
    spirv_id pointer = spirv_raw_pointer(e, &piece->place);
    spirv_id scope = spirv_device_scope(e);
    spirv_id relaxed = spirv_u32(e, SpvMemorySemanticsMaskNone);
    spirv_id mask = shift_half(e, &piece->place, SpvOpShiftLeftLogical, spirv_u32(e, HALF_MASK));
    OP(e, SpvOpAtomicAnd, type, pointer, scope, relaxed, OP(e, SpvOpNot, type, mask));
    OP(e, SpvOpAtomicOr, type, pointer, scope, relaxed, half_as_word(e, piece));
}

static bool fill_one_word(const struct piece *low, const struct piece *high)
{
    return ir_bits(high->type) == HALF_BITS && low->place.base_is_aligned &&
           low->place.offset % WORD_SIZE == 0 &&
           high->place.offset == low->place.offset + HALF_SIZE;
}

static void store_word(struct emitter *e, const struct place *place, spirv_id word)
{
    spirv_store_whole(e, place, word, place->word);
}

void spirv_raw_store(struct emitter *e, const struct place *place, const struct ir_inst *value)
{
    piece_list pieces = {0};
    collect_pieces(e, &pieces, (struct piece){*place, value->type, 0}, value);
    enum ir_scalar word = place->word->scalar;
    for (uint32_t i = 0; i < pieces.count; i++) {
        const struct piece *piece = &pieces.items[i];
        if (piece->type->kind == IR_TYPE_FOREIGN) {
            spirv_error(e, "a raw buffer cannot hold a vk::SpirvType");
        } else if (piece->type->scalar == IR_BOOL || ir_is_float(place->word)) {
            store_word(e, &piece->place, spirv_convert(e, piece->value, piece->type, word));
        } else if (ir_bits(piece->type) == 32) {
            store_word(e, &piece->place, spirv_bitcast(e, piece->value, piece->type, word));
        } else if (ir_bits(piece->type) == 64) {
            const struct ir_type *type = ir_vector_type(e->types, word, 2);
            spirv_id pair = OP(e, SpvOpBitcast, spirv_type(e, type), piece->value);
            struct place next = next_word(&piece->place);
            store_word(e, &piece->place, spirv_extract(e, pair, type, 0));
            store_word(e, &next, spirv_extract(e, pair, type, 1));
        } else if (i + 1 < pieces.count && fill_one_word(piece, piece + 1)) {
            store_word(e, &piece->place,
                       OP(e, SpvOpBitwiseOr, spirv_scalar_type(e, word), half_as_word(e, piece),
                          half_as_word(e, piece + 1)));
            i++;
        } else {
            store_half(e, piece);
        }
    }
}
