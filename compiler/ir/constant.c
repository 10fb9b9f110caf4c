/* constant.c: a module's constants, each stored once. */
#include "compiler/ir/evaluate.h"
#include "compiler/ir/ir.h"

static bool same_constant(const void *item, const void *wanted)
{
    const struct ir_inst *a = item, *b = wanted;
    return a->op == b->op && a->type == b->type && a->bits == b->bits &&
           (a->count == 0 || memcmp(a->operands, b->operands, a->count * sizeof a) == 0);
}

static inline struct ir_inst *intern(struct ir_module *module, const struct ir_inst *model)
{
    uint64_t hash = hash_mix(hash_mix(model->type->id, model->bits), model->op);
    for (uint32_t i = 0; i < model->count; i++)
        hash = hash_mix(hash, model->operands[i]->id);
    struct ir_inst *constant = set_find(&module->constants, hash, same_constant, model);
    if (constant == NULL) {
        constant = ir_inst_new(module, model->op, model->type, model->count);
        constant->bits = model->bits;
        for (uint32_t i = 0; i < model->count; i++)
            constant->operands[i] = model->operands[i];
        set_add(module->arena, &module->constants, hash, constant);
    }
    return constant;
}

struct ir_inst *ir_composite(struct ir_module *module, const struct ir_type *type,
                             struct ir_inst *const *parts)
{
    return intern(module, &(struct ir_inst){.op = IR_COMPOSITE,
                                            .type = type,
                                            .count = type->length,
                                            .operands = (struct ir_inst **)parts});
}

struct ir_inst *ir_undef(struct ir_module *module, const struct ir_type *type)
{
    return intern(module, &(struct ir_inst){.op = IR_UNDEF, .type = type});
}

struct ir_inst *ir_constant(struct ir_module *module, const struct ir_type *type, uint64_t bits)
{
    if (type->kind == IR_TYPE_SCALAR)
        return intern(module, &(struct ir_inst){.op = IR_CONSTANT, .type = type, .bits = bits});
    if (!ir_is_composite(type))
        return ir_undef(module, type);

    struct ir_inst *few[4];
    struct ir_inst **parts = type->length <= COUNT_OF(few)
                                 ? few
                                 : ARENA_ARRAY(module->arena, struct ir_inst *, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        bool repeats = i > 0 && type->kind != IR_TYPE_STRUCT;
        parts[i] = repeats ? parts[0] : ir_constant(module, ir_part_type(type, i), bits);
    }
    return ir_composite(module, type, parts);
}

struct ir_inst *ir_integer(struct ir_module *module, const struct ir_type *type, int64_t value)
{
    if (ir_is_float(type))
        return ir_real(module, type, (double)value);
    return ir_constant(module, type, ir_from_integer(type->scalar, value));
}

struct ir_inst *ir_real(struct ir_module *module, const struct ir_type *type, double value)
{
    return ir_constant(module, type, ir_from_real(type->scalar, value));
}

struct ir_inst *ir_bool(struct ir_module *module, bool value)
{
    return ir_constant(module, ir_scalar_type(&module->types, IR_BOOL), value);
}

struct ir_inst *ir_u32(struct ir_module *module, uint32_t value)
{
    bool is_index = value < COUNT_OF(module->indices);
    if (is_index && module->indices[value] != NULL)
        return module->indices[value];
    struct ir_inst *constant = ir_constant(module, ir_scalar_type(&module->types, IR_U32), value);
    if (is_index)
        module->indices[value] = constant;
    return constant;
}

struct ir_inst *ir_zero(struct ir_module *module, const struct ir_type *type)
{
    return ir_constant(module, type, 0);
}
