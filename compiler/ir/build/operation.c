/* operation.c: the way of an operation through the builder: split it, fold it, number it. */
#include "compiler/ir/build/internal.h"

static enum ir_space address_space(const struct ir_inst *model)
{
    switch (model->op) {
    case IR_ELEMENT:
        if (!ir_is_bound(model->operands[0]->type))
            return SPACE_RECORD;
        return model->operands[0]->type->resource_flags & RESOURCE_WRITABLE ? SPACE_WRITABLE_BUFFER
                                                                            : SPACE_BUFFER;
    case IR_POINTEE:
        return SPACE_WRITABLE_BUFFER;
    case IR_CONTENTS:
        return SPACE_CONSTANT;
    case IR_TEXEL:
        return SPACE_TEXEL;
    default:
        return SPACE_NONE;
    }
}

static struct ir_inst *build_effect(struct ir_builder *b, const struct ir_inst *model)
{
    if (model->op == IR_DISCARD && ir_equals(model->operands[0], 0))
        return ir_undef(b->module, model->type);
    if (model->op == IR_ATOMIC || model->op == IR_COMPARE_EXCHANGE)
        ir_note_write(b, model->operands[0]);
    else if (model->op == IR_CALL)
        ir_note_any_write(b);
    else if (model->op != IR_DISCARD && model->op != IR_COUNTER && model->op != IR_NOTE)
        ir_note_outside_write(b);
    return ir_emit(b, model);
}

/* A read that was split has the status of its first part. */
static struct ir_inst *build_status(struct ir_builder *b, struct ir_inst *model)
{
    struct ir_inst *read = model->operands[0];
    while (read->op == IR_CONSTRUCT || read->op == IR_EXTRACT || ir_is_aggregate(read->type)) {
        bool is_whole_load = read->op == IR_LOAD && b->split_aggregates;
        if (!is_whole_load && read->op != IR_CONSTRUCT && read->op != IR_EXTRACT)
            break;
        read = is_whole_load ? ir_extract(b, read, 0) : read->operands[0];
    }
    if (!ir_has_trait(read, OP_READS))
        return ir_zero(b->module, model->type);
    read->flags |= IR_WITH_STATUS;
    model->operands[0] = read;
    return ir_emit_numbered(b, model, 0);
}

/* Whether an effect may change the result. A ray tracing shader can come back from a call in
 * another lane. */
static bool may_change(const struct ir_builder *b, const struct ir_inst *model)
{
    if (model->op == IR_LANE_INDEX)
        return b->module->settings.stage == STAGE_LIBRARY;
    return ir_has_trait(model, OP_READS) &&
           (model->operands[0]->type->resource_flags & RESOURCE_WRITABLE) != 0;
}

static struct ir_inst *build_whole(struct ir_builder *b, struct ir_inst *model)
{
    if (b->split_aggregates)
        for (uint32_t i = 0; i < model->count; i++)
            if (model->operands[i]->space == SPACE_NONE &&
                (b->split_vectors || ir_is_aggregate(model->operands[i]->type)))
                model->operands[i] = ir_expand(b, model->operands[i]);

    struct ir_inst *value;
    if (ir_has_trait(model, OP_EFFECT)) {
        value = build_effect(b, model);
    } else if (ir_has_trait(model, OP_WAVE | OP_UNIQUE)) {
        value = ir_emit(b, model);
    } else {
        model->space = (uint8_t)address_space(model);
        value = ir_emit_numbered(b, model, may_change(b, model) ? b->last_write[SPACE_TEXEL] : 0);
    }
    /* Taken apart here, the parts are shared by all that follows. */
    return b->split_vectors && value->space == SPACE_NONE ? ir_expand(b, value) : value;
}

static bool stays_whole(const struct ir_builder *b, const struct ir_inst *model)
{
    if (model->type->kind != IR_TYPE_VECTOR || !b->split_vectors)
        return model->type->kind == IR_TYPE_VECTOR;
    for (uint32_t i = 0; b->vector_arithmetic && i < model->count; i++)
        if (ir_is_worth_keeping_whole(model->operands[i]))
            return model->op != IR_MARK_NON_UNIFORM; /* which is looked for on an index */
    return false;
}

static struct ir_inst *build_each(struct ir_builder *b, struct ir_inst *model)
{
    if (ir_is_composite(model->type) && !stays_whole(b, model))
        return ir_build_each_part(b, model);
    if (!ir_has_trait(model, OP_PURE))
        return build_whole(b, model);
    struct ir_inst *simpler = ir_fold(b, model);
    if (simpler == NULL && model->op == IR_POW)
        simpler = ir_expand_operation(b, model);
    return simpler != NULL ? simpler : ir_emit_numbered(b, model, 0);
}

struct ir_inst *ir_build(struct ir_builder *b, enum ir_op op, const struct ir_type *type,
                         struct ir_inst *const *operands, uint32_t count, uint64_t immediate)
{
    if (!ir_reachable(b))
        return ir_undef(b->module, type);
    switch (op) {
    case IR_CONSTRUCT:
        return ir_construct(b, type, operands);
    case IR_EXTRACT:
        return ir_extract(b, operands[0], (uint32_t)immediate);
    case IR_INDEX:
        return ir_index(b, operands[0], operands[1]);
    case IR_ACCESS:
        return ir_access(b, operands[0], operands[1]);
    case IR_STORE:
        ir_store(b, operands[0], operands[1]);
        return ir_undef(b->module, type);
    default:
        break;
    }

    struct ir_inst *few[FEW_PARTS];
    struct ir_inst model = {.op = (uint8_t)op,
                            .type = type,
                            .operands = ir_room(b, few, count),
                            .count = count,
                            .immediate = immediate};
    for (uint32_t i = 0; i < count; i++)
        model.operands[i] = operands[i];
    if (ir_has_trait(&model, OP_EACH))
        return build_each(b, &model);
    if (op == IR_STATUS)
        return build_status(b, &model);
    if (ir_has_trait(&model, OP_ADDRESS)) {
        if (operands[0]->op == IR_UNDEF)
            return ir_undef(b->module, type);
        if (!ir_has_trait(&model, OP_EFFECT))
            return ir_build_read(b, &model);
    }
    struct ir_inst *expansion = ir_expand_operation(b, &model);
    return expansion != NULL ? expansion : build_whole(b, &model);
}

struct ir_inst *ir_unary(struct ir_builder *b, enum ir_op op, struct ir_inst *value)
{
    return ir_build(b, op, value->type, &value, 1, 0);
}

struct ir_inst *ir_binary(struct ir_builder *b, enum ir_op op, struct ir_inst *left,
                          struct ir_inst *right)
{
    const struct ir_type *type =
        ir_compares(op) ? ir_with_scalar(b->types, left->type, IR_BOOL) : left->type;
    return ir_build(b, op, type, (struct ir_inst *[]){left, right}, 2, 0);
}

struct ir_inst *ir_select(struct ir_builder *b, struct ir_inst *condition, struct ir_inst *if_true,
                          struct ir_inst *if_false)
{
    return ir_build(b, IR_SELECT, if_true->type, (struct ir_inst *[]){condition, if_true, if_false},
                    3, 0);
}

struct ir_inst *ir_convert(struct ir_builder *b, struct ir_inst *value, enum ir_scalar scalar)
{
    if (value->type->scalar == scalar)
        return value;
    return ir_build(b, IR_CONVERT, ir_with_scalar(b->types, value->type, scalar), &value, 1, 0);
}

struct ir_inst *ir_call(struct ir_builder *b, struct ir_function *callee,
                        struct ir_inst *const *arguments)
{
    struct ir_inst call = {.immediate = 0};
    call.callee = callee;
    return ir_build(b, IR_CALL, callee->result, arguments, callee->parameters.count,
                    call.immediate);
}
