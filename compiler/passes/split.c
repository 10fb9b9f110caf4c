/* split.c: a local array of structs or vectors becomes an array for each scalar of its elements,
 * if one of those is never read, and so can go, or only holds constants, and so can be a table. */
#include "compiler/passes/rebuild.h"

/* One part of a variable's type. The elements of an array share their array's. */
struct column {
    struct column *parts;
    const struct ir_type *type; /* of a scalar that is used: the array of its own */
    struct ir_inst *variable;
    bool is_read, varies;
};

/* A variable's `data`. */
struct candidate {
    struct column whole;
    VEC(struct column *) scalars;
    bool must_stay;
};

static struct candidate *candidate_at(struct ir_inst *address)
{
    return ir_address_root(address)->data;
}

static struct column *column_at(struct arena *scratch, struct ir_inst *address)
{
    if (address->op == IR_VARIABLE)
        return &candidate_at(address)->whole;
    const struct ir_type *outer = address->operands[0]->type;
    struct column *whole = column_at(scratch, address->operands[0]);
    if (outer->kind == IR_TYPE_ARRAY)
        return whole;
    if (whole->parts == NULL)
        whole->parts = ARENA_ARRAY(scratch, struct column, outer->length);
    if (address->operands[1]->op == IR_CONSTANT)
        return &whole->parts[address->operands[1]->bits];
    candidate_at(address)->must_stay = true;
    return whole->parts;
}

static const struct ir_type *own_array(struct ir_types *types, const struct ir_inst *address)
{
    const struct ir_type *type = address->type;
    for (; address->op == IR_ACCESS; address = address->operands[0])
        if (address->operands[0]->type->kind == IR_TYPE_ARRAY)
            type = ir_array_type(types, type, address->operands[0]->type->length);
    return type;
}

static bool is_local_transfer(const struct ir_inst *inst)
{
    return (inst->op == IR_LOAD || inst->op == IR_STORE) && inst->operands[0]->space == SPACE_LOCAL;
}

static void note_transfer(void *state, struct ir_inst *inst)
{
    struct pass_context *context = state;
    if (!is_local_transfer(inst))
        return;
    struct ir_inst *address = inst->operands[0];
    struct candidate *candidate = candidate_at(address);
    struct column *column = column_at(context->scratch, address);
    candidate->must_stay |= address->type->kind != IR_TYPE_SCALAR;
    if (column->type == NULL) {
        column->type = own_array(&context->module->types, address);
        VEC_PUSH(context->scratch, &candidate->scalars, column);
    }
    column->is_read |= inst->op == IR_LOAD;
    column->varies |= inst->op == IR_STORE && inst->operands[1]->op != IR_CONSTANT;
}

static uint32_t count_columns(const struct ir_type *type)
{
    type = ir_innermost(type);
    if (type->kind != IR_TYPE_STRUCT)
        return ir_is_composite(type) ? type->length * count_columns(type->element) : 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->length; i++)
        count += count_columns(type->fields[i].type);
    return count;
}

static bool gains_by_splitting(const struct ir_inst *variable)
{
    const struct candidate *candidate = variable->data;
    uint32_t needed = 0;
    VEC_FOR_EACH (column, &candidate->scalars)
        needed += (*column)->is_read && (*column)->varies;
    return !candidate->must_stay && needed != 0 && needed < count_columns(variable->type);
}

static struct ir_inst *address_in(struct ir_builder *b, struct ir_inst *variable,
                                  const struct ir_inst *old)
{
    if (old->op == IR_VARIABLE)
        return variable;
    struct ir_inst *address = address_in(b, variable, old->operands[0]);
    bool is_element = old->operands[0]->type->kind == IR_TYPE_ARRAY;
    return is_element ? ir_access(b, address, rebuilt(old->operands[1])) : address;
}

static bool rewrite_use(struct rebuild *r, struct ir_inst *inst)
{
    bool is_access = inst->op == IR_ACCESS && inst->space == SPACE_LOCAL;
    if (!(is_access || is_local_transfer(inst)) || candidate_at(inst->operands[0])->must_stay)
        return false;
    if (is_access)
        return true;
    struct ir_builder *b = &r->builder;
    struct ir_inst *old = inst->operands[0];
    struct ir_inst *address = address_in(b, column_at(b->scratch, old)->variable, old);
    if (inst->op == IR_LOAD)
        inst->replacement = ir_load(b, address);
    else
        ir_store(b, address, rebuilt(inst->operands[1]));
    return true;
}

static void note_write(struct rebuild *r, struct ir_inst *old)
{
    const struct candidate *candidate = old->data;
    if (candidate->must_stay)
        ir_note_write(&r->builder, old);
    else
        VEC_FOR_EACH (column, &candidate->scalars)
            ir_note_write(&r->builder, (*column)->variable);
}

bool split_arrays(struct pass_context *context, struct ir_function *function)
{
    ir_inst_list variables = function->variables;
    if (variables.count == 0 || context->capabilities->native_vectors)
        return false;
    VEC_FOR_EACH (variable, &variables)
        (*variable)->data = ARENA_NEW(context->scratch, struct candidate);
    visit_region(function->body, note_transfer, context);
    bool found = false;
    VEC_FOR_EACH (variable, &variables) {
        bool gains = (*variable)->type->kind == IR_TYPE_ARRAY && gains_by_splitting(*variable);
        candidate_at(*variable)->must_stay = !gains;
        found |= gains;
    }
    if (!found)
        return false;

    struct rebuild r = {.rewrite = rewrite_use, .note_write = note_write};
    struct ir_region *old_body = rebuild_start(&r, context, function);
    VEC_FOR_EACH (variable, &variables) {
        const struct candidate *candidate = (*variable)->data;
        r.builder.loc = (*variable)->loc;
        for (uint32_t i = 0; i < candidate->scalars.count && !candidate->must_stay; i++)
            candidate->scalars.items[i]->variable =
                ir_variable(&r.builder, candidate->scalars.items[i]->type);
    }
    rebuild_finish(&r, old_body);
    return true;
}
