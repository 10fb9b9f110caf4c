/* composite.c: putting vectors, matrices, arrays and structs together, and taking them apart. */
#include "compiler/ir/build/internal.h"

/* The value of which these are all the parts, in order; or NULL. */
static struct ir_inst *common_whole(const struct ir_type *type, struct ir_inst *const *parts)
{
    if (parts[0]->op != IR_EXTRACT || parts[0]->operands[0]->type != type)
        return NULL;
    struct ir_inst *whole = parts[0]->operands[0];
    for (uint32_t i = 0; i < type->length; i++)
        if (parts[i]->op != IR_EXTRACT || parts[i]->operands[0] != whole ||
            parts[i]->immediate != i)
            return NULL;
    return whole;
}

struct ir_inst *ir_construct(struct ir_builder *b, const struct ir_type *type,
                             struct ir_inst *const *parts)
{
    if (!ir_is_composite(type))
        return parts[0];
    uint32_t constants = 0, undefined = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        constants += ir_is_constant(parts[i]);
        undefined += parts[i]->op == IR_UNDEF;
    }
    bool keeps_parts = ir_is_aggregate(type) ? b->split_aggregates
                                             : b->split_vectors && !ir_keeps_long_vector(b, type);
    if (!ir_reachable(b) || (undefined == type->length && undefined != 0 && !keeps_parts))
        return ir_undef(b->module, type);
    if (constants + undefined == type->length)
        return ir_composite(b->module, type, parts);
    struct ir_inst *whole = !keeps_parts || b->vector_arithmetic ? common_whole(type, parts) : NULL;
    if (whole != NULL && (!keeps_parts || ir_is_whole_vector(whole)))
        return whole;
    struct ir_inst model = {.op = IR_CONSTRUCT,
                            .type = type,
                            .count = type->length,
                            .operands = (struct ir_inst **)parts};
    return ir_emit_numbered(b, &model, 0);
}

struct ir_inst *ir_splat(struct ir_builder *b, const struct ir_type *type, struct ir_inst *scalar)
{
    if (!ir_is_composite(type))
        return scalar;
    struct ir_inst *few[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, type->length);
    struct ir_inst *part = ir_splat(b, type->element, scalar);
    for (uint32_t i = 0; i < type->length; i++)
        parts[i] = part;
    return ir_construct(b, type, parts);
}

static bool is_read_only_load(const struct ir_inst *value)
{
    return value->op == IR_LOAD && ir_space_info[value->operands[0]->space].read_only;
}

struct ir_inst *ir_extract(struct ir_builder *b, struct ir_inst *composite, uint32_t part)
{
    const struct ir_type *type = composite->type;
    if (!ir_is_composite(type))
        return composite;
    if (is_read_only_load(composite) && ir_is_aggregate(type))
        return ir_load(b, ir_access(b, composite->operands[0], ir_u32(b->module, part)));
    if (composite->op == IR_UNDEF || part >= type->length || !ir_reachable(b))
        return ir_undef(b->module, ir_part_type(type, part));
    if (composite->op == IR_CONSTRUCT || composite->op == IR_COMPOSITE)
        return composite->operands[part];
    struct ir_inst model = {.op = IR_EXTRACT,
                            .type = ir_part_type(type, part),
                            .count = 1,
                            .operands = &composite,
                            .immediate = part};
    return ir_emit_numbered(b, &model, 0);
}

/* The same value as a `construct` or a constant, down to the parts that the builder keeps whole. */
struct ir_inst *ir_expand(struct ir_builder *b, struct ir_inst *value)
{
    const struct ir_type *type = value->type;
    if (!ir_is_aggregate(type) && !(ir_is_composite(type) && b->split_vectors))
        return value;
    if (type->kind == IR_TYPE_VECTOR && (value->op == IR_CONSTRUCT || value->op == IR_COMPOSITE))
        return value;
    if (b->vector_arithmetic && ir_is_whole_vector(value))
        return value;
    struct ir_inst *few[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, type->length);
    for (uint32_t i = 0; i < type->length; i++)
        parts[i] = ir_expand(b, ir_extract(b, value, i));
    return ir_construct(b, type, parts);
}

struct ir_inst *ir_build_each_part(struct ir_builder *b, const struct ir_inst *model)
{
    const struct ir_type *type = model->type;
    struct ir_inst *few[FEW_PARTS], *operands[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, type->length);
    for (uint32_t part = 0; part < type->length; part++) {
        for (uint32_t i = 0; i < model->count; i++)
            operands[i] = ir_extract(b, model->operands[i], part);
        parts[part] = ir_build(b, model->op, ir_part_type(type, part), operands, model->count,
                               model->immediate);
    }
    return ir_construct(b, type, parts);
}

static struct ir_inst *index_is(struct ir_builder *b, struct ir_inst *index, uint32_t part)
{
    return ir_binary(b, IR_EQ, index, ir_integer(b->module, index->type, part));
}

static struct ir_inst *select_part(struct ir_builder *b, struct ir_inst *composite,
                                   struct ir_inst *index)
{
    struct ir_inst *chosen = ir_extract(b, composite, 0);
    for (uint32_t part = 1; part < composite->type->length; part++)
        chosen = ir_select(b, index_is(b, index, part), ir_extract(b, composite, part), chosen);
    return chosen;
}

struct ir_inst *ir_index(struct ir_builder *b, struct ir_inst *composite, struct ir_inst *index)
{
    const struct ir_type *type = composite->type;
    if (!ir_is_composite(type))
        return composite;
    if (index->op == IR_CONSTANT || index->op == IR_UNDEF)
        return ir_extract(b, composite, (uint32_t)index->bits);
    if (composite->op == IR_UNDEF || !ir_reachable(b))
        return ir_undef(b->module, type->element);
    if (is_read_only_load(composite) && type->kind != IR_TYPE_VECTOR)
        return ir_load(b, ir_access(b, composite->operands[0], index));

    struct ir_inst *home = type->kind == IR_TYPE_ARRAY ? ir_array_home(b, composite) : NULL;
    if (home != NULL)
        return ir_load(b, ir_access(b, home, index));
    if (ir_splits(b, type))
        return select_part(b, composite, index);
    struct ir_inst model = {.op = IR_INDEX,
                            .type = type->element,
                            .count = 2,
                            .operands = (struct ir_inst *[]){composite, index}};
    return ir_emit_numbered(b, &model, 0);
}

/* A few operations on the whole, however long it is. */
static struct ir_inst *blend_part(struct ir_builder *b, struct ir_inst *vector,
                                  struct ir_inst *index, struct ir_inst *part)
{
    const struct ir_type *type = ir_with_scalar(b->types, vector->type, index->type->scalar);
    struct ir_inst **positions = ARENA_ARRAY(b->scratch, struct ir_inst *, type->length);
    for (uint32_t i = 0; i < type->length; i++)
        positions[i] = ir_integer(b->module, index->type, i);
    struct ir_inst *is_there =
        ir_binary(b, IR_EQ, ir_splat(b, type, index), ir_composite(b->module, type, positions));
    return ir_select(b, is_there, ir_splat(b, vector->type, part), vector);
}

struct ir_inst *ir_insert(struct ir_builder *b, struct ir_inst *composite, struct ir_inst *index,
                          struct ir_inst *part)
{
    const struct ir_type *type = composite->type;
    if (!ir_is_composite(type))
        return part;
    if (ir_is_long_vector(type) && index->op != IR_CONSTANT)
        return blend_part(b, composite, index, part);
    struct ir_inst *few[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        if (index->op == IR_CONSTANT)
            parts[i] = index->bits == i ? part : ir_extract(b, composite, i);
        else
            parts[i] = ir_select(b, index_is(b, index, i), part, ir_extract(b, composite, i));
    }
    return ir_construct(b, type, parts);
}
