/* memory.c: addresses, loads, stores and atomics. What is not stored as its value's type, such as
 * a bool or a matrix of integers, is converted or moved part by part. */
#include "targets/spirv/emitter.h"

enum {
    Y_COMPONENT = 1,
    W_COMPONENT = 3,
    MAX_ACCESS_WORDS = 6,
};

void spirv_push_index(struct emitter *e, struct place *place, spirv_id index)
{
    struct place_index *link = arena_alloc(e->arena, sizeof *link);
    *link = (struct place_index){place->chain, index};
    place->chain = link;
}

/* `part` matters only in a struct. */
static void enter_at(struct emitter *e, struct place *place, spirv_id index, uint32_t part)
{
    if (place->awaits_vertex) {
        place->awaits_vertex = false;
        spirv_push_index(e, place, index);
        return;
    }
    enum layout_form form = place->layout->form;
    /* A part keeps as much of the whole's alignment as its offset does. */
    uint32_t offsets = place->alignment | (form == FORM_STRUCT ? place->layout->fields[part].offset
                                                               : place->layout->step);
    place->alignment = place->alignment != 0 ? offsets & -offsets : 0;
    if (form == FORM_COLUMNS)
        place->row = index;
    else if (form != FORM_ONLY_PART)
        spirv_push_index(e, place, index);
    if (form == FORM_COLUMNS_ROW)
        spirv_push_index(e, place, place->row);
    place->layout = layout_part(place->layout, part);
}

void spirv_enter(struct emitter *e, struct place *place, uint32_t part)
{
    const struct layout *layout = place->layout;
    if (place->word == NULL || place->awaits_vertex) {
        enter_at(e, place, spirv_u32(e, part), part);
        return;
    }
    place->offset +=
        layout->form == FORM_STRUCT ? layout->fields[part].offset : part * layout->step;
    place->layout = layout_part(layout, part);
}

void spirv_enter_by(struct emitter *e, struct place *place, const struct ir_inst *index)
{
    if (index->op == IR_CONSTANT) {
        spirv_enter(e, place, (uint32_t)index->bits);
    } else if (place->word == NULL || place->awaits_vertex) {
        enter_at(e, place, spirv_value(e, index), 0);
    } else {
        spirv_raw_advance(e, place, index, place->layout->step);
        place->layout = place->layout->part;
    }
}

spirv_id spirv_pointer(struct emitter *e, const struct place *place, spirv_id pointee)
{
    spirv_use(e, place->variable, place->storage);
    if (place->chain == NULL)
        return place->variable;
    uint32_t count = 3;
    for (const struct place_index *index = place->chain; index != NULL; index = index->previous)
        count++;
    uint32_t few[16];
    uint32_t *words = count <= COUNT_OF(few) ? few : ARENA_ARRAY(e->arena, uint32_t, count);
    words[0] = SpvOpAccessChain;
    words[1] = TYPE(e, SpvOpTypePointer, place->storage, pointee);
    words[2] = place->variable;
    uint32_t *last = words + count;
    for (const struct place_index *index = place->chain; index != NULL; index = index->previous)
        *--last = index->id;
    spirv_id pointer = writer_pure(&e->writer, words, count);
    if (place->is_non_uniform)
        spirv_mark_non_uniform(e, pointer);
    return pointer;
}

spirv_id spirv_pointer_to(struct emitter *e, const struct place *place)
{
    if (place->word != NULL)
        return spirv_raw_pointer(e, place);
    return spirv_pointer(e, place, spirv_layout_type(e, place->layout));
}

static struct place global_place(struct emitter *e, const struct ir_global *global)
{
    struct place place = spirv_global_place(e, global);
    if (place.is_own_vertex)
        enter_at(e, &place, spirv_load_built_in(e, SpvBuiltInInvocationId, IR_U32), 0);
    return place;
}

static struct place element_place(struct emitter *e, const struct ir_inst *element,
                                  enum descriptor_view view)
{
    const struct ir_inst *handle = element->operands[0];
    struct place place = spirv_handle_place(e, handle, view);
    spirv_push_index(e, &place, spirv_u32(e, 0));
    if (handle->type->shape == SHAPE_STRUCTURED_BUFFER) {
        place.layout = spirv_descriptor(e, handle)->contents;
        spirv_enter_by(e, &place, element->operands[1]);
        return place;
    }
    place.layout =
        layout_of(&e->layouts, element->type, LAYOUT_SCALAR, e->options.raw_matrices_by_row);
    place.word = ir_scalar_type(e->types, view == VIEW_WIDE_WORDS ? IR_U64 : IR_U32);
    place.base_is_aligned = true;
    spirv_raw_advance(e, &place, element->operands[1], 1);
    return place;
}

static struct place pointee_place(struct emitter *e, const struct ir_inst *pointee)
{
    struct place place = {
        .storage = SpvStorageClassPhysicalStorageBuffer,
        .layout = layout_of(&e->layouts, pointee->type, e->options.storage_rule, false)};
    spirv_id type = (spirv_id)map_get_number(&e->pointee_types, pointer_key(place.layout));
    if (type == 0) {
        type = spirv_struct_type(e, place.layout, pointee->type->name);
        DECORATE(e, type, SpvDecorationBlock);
        map_put_number(e->arena, &e->pointee_types, pointer_key(place.layout), type);
    }
    if (place.layout->has_16bit) {
        spirv_extension(e, EXTENSION_KHR_16bit_storage, "a 16-bit type in a buffer");
        spirv_capability(e, SpvCapabilityStorageBuffer16BitAccess);
    }
    place.variable = PURE(e, SpvOpConvertUToPtr, spirv_device_pointer_type(e, type),
                          spirv_operand(e, pointee, 0));
    if (place.layout->form != FORM_STRUCT)
        spirv_push_index(e, &place, spirv_u32(e, 0));
    const struct ir_inst *alignment = pointee->operands[1];
    if (alignment->op == IR_CONSTANT && __builtin_popcountll(alignment->bits) == 1)
        place.alignment = (uint32_t)alignment->bits;
    else if (!ir_is_absent(alignment))
        spirv_error(e, "an alignment must be a constant power of two");
    return place;
}

/* `view` applies to a raw buffer. */
static struct place view_of(struct emitter *e, const struct ir_inst *address,
                            enum descriptor_view view)
{
    struct place place;
    switch (address->op) {
    case IR_ACCESS:
        place = view_of(e, address->operands[0], view);
        spirv_enter_by(e, &place, address->operands[1]);
        return place;
    case IR_ELEMENT:
        if (address->space == SPACE_RECORD)
            return spirv_record_place(e, address);
        return element_place(e, address,
                             address->operands[0]->type->shape == SHAPE_RAW_BUFFER ? view
                                                                                   : VIEW_RESOURCE);
    case IR_CONTENTS:
        place = spirv_handle_place(e, address->operands[0], VIEW_RESOURCE);
        place.layout = spirv_descriptor(e, address->operands[0])->contents;
        if (place.layout->form != FORM_STRUCT)
            spirv_push_index(e, &place, spirv_u32(e, 0));
        return place;
    case IR_POINTEE:
        return pointee_place(e, address);
    case IR_GLOBAL:
        return global_place(e, address->global);
    case IR_VARIABLE:
    case IR_PARAMETER:
        return (struct place){.variable = e->values[address->id].id,
                              .storage = SpvStorageClassFunction,
                              .layout = layout_of(&e->layouts, address->type, LAYOUT_VALUE, false)};
    default:
        context_fatal(e->context, e->loc, "SPIR-V can address a texel only in an atomic operation");
    }
}

/* A built-in may be an array where HLSL has a scalar. */
struct place spirv_place_of(struct emitter *e, const struct ir_inst *address)
{
    struct place place = view_of(e, address, VIEW_RESOURCE);
    if (address->type->kind == IR_TYPE_SCALAR && place.layout->form == FORM_ARRAY)
        spirv_enter(e, &place, 0);
    return place;
}

/* The type of what one instruction moves to or from the place, or NULL if it takes several. */
static const struct ir_type *stored_type(struct emitter *e, const struct place *place,
                                         const struct ir_type *type)
{
    const struct layout *layout = place->layout;
    if (layout->form == FORM_SCALAR || layout->form == FORM_VECTOR)
        return ir_vector_type(e->types, layout->scalar,
                              layout->form == FORM_VECTOR ? layout->type->length : 1);
    if (layout->form == FORM_MATRIX || layout->form == FORM_POINTER ||
        layout->form == FORM_FOREIGN || layout->rule == LAYOUT_VALUE)
        return type;
    return NULL;
}

static spirv_id load_parts(struct emitter *e, const struct place *place, const struct ir_type *type)
{
    spirv_id *parts = ARENA_ARRAY(e->arena, spirv_id, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        struct place part = *place;
        spirv_enter(e, &part, i);
        parts[i] = spirv_load(e, &part, ir_part_type(type, i));
    }
    return spirv_construct(e, type, parts);
}

/* A matrix of one column is a vector in all but name. */
static const struct ir_type *plain_type(struct emitter *e, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_MATRIX && type->element->kind == IR_TYPE_SCALAR)
        return ir_vector_type(e->types, type->scalar, type->length);
    return type;
}

static spirv_id adjust_input(struct emitter *e, const struct place *place, spirv_id value,
                             const struct ir_type *type)
{
    if (place->adjustment == ADJUST_INVERT_W) {
        spirv_id w = spirv_extract(e, value, type, W_COMPONENT);
        w = PURE(e, SpvOpFDiv, spirv_type(e, type->element), spirv_splat_real(e, type->element, 1),
                 w);
        return PURE(e, SpvOpCompositeInsert, spirv_type(e, type), w, value, W_COMPONENT);
    }
    SpvBuiltIn base =
        place->adjustment == ADJUST_BASE_VERTEX ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance;
    return OP(e, SpvOpISub, spirv_type(e, type), value, spirv_load_built_in(e, base, IR_U32));
}

/* Appends the memory operands that an access needs. Returns the new count. */
static uint32_t add_access(struct emitter *e, uint32_t *words, uint32_t count,
                           const struct place *place, const struct ir_type *type)
{
    uint32_t *mask = &words[count++];
    bool is_explicit = e->options.vulkan_memory_model;
    *mask =
        is_explicit && place->is_volatile ? SpvMemoryAccessVolatileMask : SpvMemoryAccessMaskNone;
    if (place->storage == SpvStorageClassPhysicalStorageBuffer) {
        *mask |= SpvMemoryAccessAlignedMask;
        words[count++] = MAX(place->alignment,
                             ir_is_numeric(type) ? ir_bits(type) / 8 : place->layout->alignment);
    }
    if (is_explicit && place->is_coherent) {
        *mask |= SpvMemoryAccessNonPrivatePointerMask |
                 (words[0] == SpvOpLoad ? SpvMemoryAccessMakePointerVisibleMask
                                        : SpvMemoryAccessMakePointerAvailableMask);
        words[count++] = place->storage == SpvStorageClassWorkgroup
                             ? spirv_u32(e, SpvScopeWorkgroup)
                             : spirv_device_scope(e);
    }
    return *mask == SpvMemoryAccessMaskNone ? count - 1 : count;
}

spirv_id spirv_load_whole(struct emitter *e, const struct place *place, const struct ir_type *type)
{
    spirv_id type_id =
        place->word != NULL ? spirv_type(e, type) : spirv_layout_type(e, place->layout);
    uint32_t words[MAX_ACCESS_WORDS] = {SpvOpLoad, type_id, spirv_pointer_to(e, place)};
    uint32_t count = add_access(e, words, 3, place, type);
    if (place->storage == SpvStorageClassInput && !place->is_volatile)
        return writer_pure(&e->writer, words, count);
    return writer_define(&e->writer, SECTION_CODE, words, count);
}

void spirv_store_whole(struct emitter *e, const struct place *place, spirv_id value,
                       const struct ir_type *type)
{
    uint32_t words[MAX_ACCESS_WORDS] = {SpvOpStore, spirv_pointer_to(e, place), value};
    writer_put(&e->writer, SECTION_CODE, words, add_access(e, words, 3, place, type));
}

spirv_id spirv_load(struct emitter *e, const struct place *place, const struct ir_type *type)
{
    if (place->word != NULL && type->kind == IR_TYPE_FOREIGN)
        return spirv_error(e, "a raw buffer cannot hold a vk::SpirvType");
    if (place->word != NULL)
        return ir_is_composite(type) ? load_parts(e, place, type) : spirv_raw_load(e, place, type);
    const struct ir_type *stored = stored_type(e, place, type);
    if (stored == NULL)
        return load_parts(e, place, type);
    spirv_id value = spirv_load_whole(e, place, stored);
    if (place->layout->form == FORM_POINTER)
        return OP(e, SpvOpConvertPtrToU, spirv_type(e, type), value);
    if (place->adjustment > ADJUST_INVERT_Y)
        value = adjust_input(e, place, value, stored);
    return stored == type ? value : spirv_adapt(e, value, stored, plain_type(e, type));
}

static void store(struct emitter *e, const struct place *place, spirv_id value,
                  const struct ir_type *type)
{
    const struct ir_type *stored = stored_type(e, place, type);
    if (stored == NULL) {
        for (uint32_t i = 0; i < type->length; i++) {
            struct place part = *place;
            spirv_enter(e, &part, i);
            store(e, &part, spirv_extract(e, value, type, i), ir_part_type(type, i));
        }
        return;
    }
    if (stored != type)
        value = spirv_adapt(e, value, plain_type(e, type), stored);
    if (place->layout->form == FORM_POINTER)
        value = OP(e, SpvOpConvertUToPtr, spirv_layout_type(e, place->layout), value);
    spirv_store_whole(e, place, value, stored);
}

void spirv_copy(struct emitter *e, const struct place *to, const struct place *from,
                const struct ir_type *type)
{
    store(e, to, spirv_load(e, from, type), type);
}

static spirv_id invert_y(struct emitter *e, const struct ir_inst *address,
                         const struct ir_inst *stored)
{
    const struct ir_type *type = stored->type;
    spirv_id value = spirv_value(e, stored);
    if (type->kind == IR_TYPE_VECTOR) {
        spirv_id y = spirv_extract(e, value, type, Y_COMPONENT);
        y = OP(e, SpvOpFNegate, spirv_type(e, type->element), y);
        return OP(e, SpvOpCompositeInsert, spirv_type(e, type), y, value, Y_COMPONENT);
    }
    const struct ir_inst *index = address->operands[1];
    if (index->op == IR_CONSTANT && index->bits != Y_COMPONENT)
        return value;
    spirv_id negated = OP(e, SpvOpFNegate, spirv_type(e, type), value);
    if (index->op == IR_CONSTANT)
        return negated;
    spirv_id is_y = OP(e, SpvOpIEqual, spirv_scalar_type(e, IR_BOOL), spirv_value(e, index),
                       spirv_u32(e, Y_COMPONENT));
    return OP(e, SpvOpSelect, spirv_type(e, type), is_y, negated, value);
}

static void emit_store(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *value = inst->operands[1];
    struct place place = spirv_place_of(e, inst->operands[0]);
    if (place.word != NULL)
        spirv_raw_store(e, &place, value);
    else if (place.adjustment == ADJUST_INVERT_Y)
        store(e, &place, invert_y(e, inst->operands[0], value), value->type);
    else
        store(e, &place, spirv_value(e, value), value->type);
}

static spirv_id emit_load(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *address = inst->operands[0];

    if (address->space == SPACE_SPECIALIZED)
        return e->places[address->global->index].variable;
    struct place place = spirv_place_of(e, address);
    if (place.word != NULL && inst->type->kind == IR_TYPE_VECTOR)
        return spirv_raw_load_vector(e, &place, inst);
    if (place.adjustment != ADJUST_INVERT_W || address->op != IR_ACCESS)
        return spirv_load(e, &place, inst->type);
    const struct ir_inst *whole = address->operands[0];
    place = spirv_place_of(e, whole);
    return OP(e, SpvOpVectorExtractDynamic, spirv_type(e, inst->type),
              spirv_load(e, &place, whole->type), spirv_operand(e, address, 1));
}

static SpvOp atomic_op(const struct ir_inst *inst)
{
    static const uint16_t ops[] = {
        [COMBINE_ADD] = SpvOpAtomicIAdd,
        [COMBINE_MIN] = SpvOpAtomicUMin,
        [COMBINE_MAX] = SpvOpAtomicUMax,
        [COMBINE_AND] = SpvOpAtomicAnd,
        [COMBINE_OR] = SpvOpAtomicOr,
        [COMBINE_XOR] = SpvOpAtomicXor,
        [COMBINE_EXCHANGE] = SpvOpAtomicExchange,
    };
    SpvOp op = (SpvOp)ops[inst->immediate];
    if (!ir_is_signed(inst->type))
        return op;
    return op == SpvOpAtomicUMin ? SpvOpAtomicSMin : op == SpvOpAtomicUMax ? SpvOpAtomicSMax : op;
}

static spirv_id emit_atomic(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_inst *address = inst->operands[0];
    const struct ir_type *type = inst->type;
    if ((address->space != SPACE_SHARED && address->space != SPACE_WRITABLE_BUFFER &&
         address->space != SPACE_TEXEL) ||
        ir_bits(type) < 32)
        return spirv_error(e, "an atomic operation needs 32 or 64 bits of a resource or of "
                              "groupshared memory");
    if (ir_bits(type) == 64)
        spirv_capability(e, SpvCapabilityInt64Atomics);
    const struct ir_type *stored = type;
    spirv_id pointer;
    if (address->op == IR_TEXEL) {
        pointer = spirv_texel_pointer(e, address);
    } else {
        struct place place =
            view_of(e, address, ir_bits(type) == 64 ? VIEW_WIDE_WORDS : VIEW_RESOURCE);
        stored = place.word != NULL ? place.word : type;
        pointer = spirv_pointer_to(e, &place);
    }
    if (ir_is_float(stored) && (inst->op != IR_ATOMIC || inst->immediate != COMBINE_EXCHANGE))
        return spirv_error(e, "SPIR-V can compare and exchange a float only in a raw buffer");

    spirv_id scope =
        address->space == SPACE_SHARED ? spirv_u32(e, SpvScopeWorkgroup) : spirv_device_scope(e);
    spirv_id relaxed = spirv_u32(e, SpvMemorySemanticsMaskNone);
    spirv_id value = spirv_bitcast(e, spirv_operand(e, inst, 1), type, stored->scalar);
    spirv_id old;
    if (inst->op == IR_ATOMIC) {
        old = OP(e, atomic_op(inst), spirv_type(e, stored), pointer, scope, relaxed, value);
    } else {
        spirv_id desired = spirv_bitcast(e, spirv_operand(e, inst, 2), type, stored->scalar);
        old = OP(e, SpvOpAtomicCompareExchange, spirv_type(e, stored), pointer, scope, relaxed,
                 relaxed, desired, value);
    }
    return spirv_bitcast(e, old, stored, type->scalar);
}

static spirv_id emit_counter(struct emitter *e, const struct ir_inst *inst)
{
    const struct ir_type *type = ir_scalar_type(e->types, IR_I32);
    struct place place = spirv_handle_place(e, inst->operands[0], VIEW_COUNTER);
    spirv_push_index(e, &place, spirv_u32(e, 0));
    bool decrements = inst->immediate != 0;
    spirv_id step = spirv_splat_bits(e, IR_I32, 1, decrements ? UINT32_MAX : 1);
    spirv_id type_id = spirv_type(e, type);
    spirv_id count = OP(e, SpvOpAtomicIAdd, type_id, spirv_pointer(e, &place, type_id),
                        spirv_device_scope(e), spirv_u32(e, SpvMemorySemanticsMaskNone), step);
    if (decrements)
        return OP(e, SpvOpIAdd, spirv_type(e, inst->type), count, step);
    return spirv_bitcast(e, count, type, inst->type->scalar);
}

static spirv_id emit_buffer_size(struct emitter *e, const struct ir_inst *handle)
{
    struct place place = spirv_handle_place(e, handle, VIEW_RESOURCE);
    spirv_id pointer = spirv_pointer(e, &place, spirv_descriptor(e, handle)->element_type);
    spirv_id type = spirv_scalar_type(e, IR_U32);
    spirv_id length = OP(e, SpvOpArrayLength, type, pointer, 0);
    if (handle->type->shape == SHAPE_STRUCTURED_BUFFER)
        return length;
    return OP(e, SpvOpIMul, type, length, spirv_u32(e, sizeof(uint32_t)));
}

spirv_id spirv_emit_memory(struct emitter *e, const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_LOAD:
        return emit_load(e, inst);
    case IR_STORE:
        emit_store(e, inst);
        return 0;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE:
        return emit_atomic(e, inst);
    case IR_COUNTER:
        return emit_counter(e, inst);
    case IR_SIZE:
        return emit_buffer_size(e, inst->operands[0]);
    case IR_STRIDE:
        return spirv_u32(e, spirv_descriptor(e, inst->operands[0])->contents->stride);
    default:
        return spirv_emit_interpolation(e, inst);
    }
}
