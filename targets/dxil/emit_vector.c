/* emit_vector.c: LLVM's vectors, which pass between linked functions, and in which shader model 6.9
 * computes too. */
#include "targets/dxil/emit.h"

struct ll_type *shaped_like(struct emitter *e, const struct ll_type *model, enum ll_type_kind kind)
{
    struct ll_type *scalar = ll_scalar(e->module, kind);
    return model->kind == LL_VECTOR ? ll_derived_type(e->module, LL_VECTOR, scalar, model->size)
                                    : scalar;
}

static struct ll_value **new_parts(struct emitter *e, uint32_t count)
{
    return ARENA_ARRAY(e->arena, struct ll_value *, count);
}

/* Of the numbers among the parts, with zeros for the rest. Stored once, since it may be long. */
static struct ll_value *constant_vector(struct emitter *e, struct ll_type *type,
                                        struct ll_value *const *parts)
{
    struct ll_value **numbers = new_parts(e, type->size);
    uint64_t hash = hash_start(pointer_key(type)), all_bits = 0;
    for (uint32_t i = 0; i < type->size; i++) {
        numbers[i] =
            parts[i]->kind == LL_NUMBER ? parts[i] : ll_number(e->module, type->parts[0]->kind, 0);
        hash = hash_mix(hash, numbers[i]->bits);
        all_bits |= numbers[i]->bits;
    }
    struct ll_value *vector = map_get(&e->constants, hash);
    if (vector == NULL || vector->type != type ||
        memcmp(vector->operands, numbers, type->size * sizeof *numbers) != 0) {
        vector = ll_value_new(e->module, all_bits != 0 ? LL_AGGREGATE : LL_ZERO, type, NULL, 0);
        vector->operands = numbers;
        vector->count = all_bits != 0 ? type->size : 0;
        map_put(e->arena, &e->constants, hash, vector);
    }
    return vector;
}

struct ll_value *filled_with(struct emitter *e, struct ll_type *type, uint64_t bits)
{
    if (type->kind != LL_VECTOR)
        return ll_number(e->module, type->kind, bits);
    struct ll_value **parts = new_parts(e, type->size);
    for (uint32_t i = 0; i < type->size; i++)
        parts[i] = ll_number(e->module, type->parts[0]->kind, bits);
    return constant_vector(e, type, parts);
}

struct ll_value *dx_component(struct emitter *e, struct ll_value *vector, struct ll_value *index)
{
    struct ll_type *type = vector->type->parts[0];
    if (vector->kind == LL_UNDEF)
        return undef(e, type->kind);
    if (vector->kind == LL_ZERO)
        return ll_number(e->module, type->kind, 0);
    if (vector->kind == LL_AGGREGATE && index->kind == LL_NUMBER &&
        index->bits < vector->type->size)
        return vector->operands[index->bits];
    return shared_instruction(e, LL_EXTRACT_ELEMENT, 0, type, VALUES(vector, index));
}

/* The vector from which a part was taken at a constant index, or NULL. */
static struct ll_value *origin_of(const struct ll_value *part)
{
    return part->kind == LL_EXTRACT_ELEMENT && part->operands[1]->kind == LL_NUMBER
               ? part->operands[0]
               : NULL;
}

static struct ll_value *shuffle(struct emitter *e, struct ll_type *type, struct ll_value *first,
                                struct ll_value *second, struct ll_value *const *indices)
{
    struct ll_value *mask = constant_vector(e, shaped_like(e, type, LL_I32), indices);
    return dx_instruction(
        e, LL_SHUFFLE, 0, type,
        VALUES(first, second != NULL ? second : ll_undef(e->module, first->type), mask));
}

/* Takes all it can from two vectors of one type, and strikes that off `missing`. NULL if that is
 * not worth an instruction. */
static struct ll_value *take_from_vectors(struct emitter *e, struct ll_type *type,
                                          struct ll_value **missing)
{
    struct ll_value *sources[2] = {NULL}, **indices = new_parts(e, type->size);
    uint32_t taken = 0, in_place = 0;
    for (uint32_t i = 0; i < type->size; i++) {
        struct ll_value *origin = origin_of(missing[i]);
        indices[i] = undef(e, LL_I32);
        uint32_t side = sources[0] != NULL && origin != sources[0];
        if (origin == NULL || (side == 1 && origin->type != sources[0]->type) ||
            (sources[side] != NULL && origin != sources[side]))
            continue;
        sources[side] = origin;
        indices[i] = i32(e, (uint32_t)missing[i]->operands[1]->bits + side * origin->type->size);
        in_place += origin->type == type && side == 0 && indices[i]->bits == i;
        taken++;
    }
    if (taken < 2 || (in_place != taken && !e->has_vectors))
        return NULL;
    for (uint32_t i = 0; i < type->size; i++)
        if (indices[i]->kind == LL_NUMBER)
            missing[i] = undef(e, type->parts[0]->kind);
    return in_place == taken ? sources[0] : shuffle(e, type, sources[0], sources[1], indices);
}

static struct ll_value *insert(struct emitter *e, struct ll_value *vector, struct ll_value *part,
                               uint32_t index)
{
    return dx_instruction(e, LL_INSERT_ELEMENT, 0, vector->type,
                          VALUES(vector, part, i32(e, index)));
}

static struct ll_value *splat(struct emitter *e, struct ll_type *type, struct ll_value *scalar)
{
    struct ll_value *first = insert(e, ll_undef(e->module, type), scalar, 0);
    struct ll_value *zeros = filled_with(e, shaped_like(e, type, LL_I32), 0);
    return shuffle(e, type, first, NULL, zeros->operands);
}

struct ll_value *dx_gather(struct emitter *e, struct ll_value *const *parts, uint32_t count)
{
    struct ll_type *type = ll_derived_type(e->module, LL_VECTOR, parts[0]->type, count);
    uint32_t numbers = 0, variables = 0, repeats = 0;
    for (uint32_t i = 0; i < count; i++) {
        numbers += parts[i]->kind == LL_NUMBER;
        variables += parts[i]->kind > LL_NUMBER;
        repeats += parts[i] == parts[0];
    }
    struct ll_value **missing = arena_copy(e->arena, parts, count * sizeof *parts);
    struct ll_value *vector = take_from_vectors(e, type, missing);
    if (vector == NULL && e->has_vectors && count > 2 && repeats == count && variables > 0)
        return splat(e, type, parts[0]);
    bool has_numbers = vector == NULL && numbers > 0;
    if (vector == NULL)
        vector = has_numbers ? constant_vector(e, type, parts) : ll_undef(e->module, type);
    for (uint32_t i = 0; i < count; i++)
        if (missing[i]->kind > (has_numbers ? LL_NUMBER : LL_UNDEF))
            vector = insert(e, vector, missing[i], i);
    return vector;
}

struct ll_value *gather_parts(struct emitter *e, const struct ir_inst *inst)
{
    struct ll_value **parts = new_parts(e, inst->type->length);
    for (uint32_t i = 0; i < inst->type->length; i++)
        parts[i] = part_of(e, inst, i);
    return dx_gather(e, parts, inst->type->length);
}

struct ll_value *call_for_each_part(struct emitter *e, enum operation operation,
                                    enum ll_type_kind overload, struct ll_value *const *arguments,
                                    uint32_t count)
{
    if (arguments[0]->type->kind != LL_VECTOR)
        return dx_call(e, operation, overload, arguments, count);
    uint32_t length = arguments[0]->type->size;
    struct ll_value **parts = new_parts(e, length), *scalars[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < length; i++) {
        for (uint32_t k = 0; k < count; k++)
            scalars[k] = dx_component(e, arguments[k], i32(e, i));
        parts[i] = dx_call(e, operation, overload, scalars, count);
    }
    return dx_gather(e, parts, length);
}
