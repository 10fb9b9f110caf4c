/* tables.c: a local array of which each part only ever gets one constant becomes a table. A part
 * that is read before it is set was undefined, so the order of the stores does not matter. */
#include "compiler/passes/rebuild.h"

struct cell {
    struct ir_inst *value;
    struct cell *parts;
};

/* A variable's `data`. */
struct candidate {
    struct cell content;
    bool must_stay;
    struct ir_inst *table;
};

static struct candidate *candidate_at(struct ir_inst *address)
{
    return address->space == SPACE_LOCAL ? ir_address_root(address)->data : NULL;
}

static struct cell *part_of(struct arena *scratch, struct cell *whole, const struct ir_type *type,
                            uint64_t index)
{
    if (whole->parts == NULL)
        whole->parts = ARENA_ARRAY(scratch, struct cell, type->length);
    return &whole->parts[index];
}

/* NULL if an index varies. */
static struct cell *cell_at(struct arena *scratch, struct ir_inst *address)
{
    if (address->op == IR_VARIABLE)
        return &candidate_at(address)->content;
    struct cell *whole = cell_at(scratch, address->operands[0]);
    if (whole == NULL || address->operands[1]->op != IR_CONSTANT)
        return NULL;
    return part_of(scratch, whole, address->operands[0]->type, address->operands[1]->bits);
}

static bool fill(struct arena *scratch, struct cell *cell, struct ir_inst *value)
{
    if (value->op != IR_COMPOSITE) {
        bool fits = value->op == IR_CONSTANT && (cell->value == NULL || cell->value == value);
        cell->value = value;
        return fits;
    }
    for (uint32_t i = 0; i < value->count; i++)
        if (!fill(scratch, part_of(scratch, cell, value->type, i), value->operands[i]))
            return false;
    return true;
}

static void note_use(void *scratch, struct ir_inst *inst)
{
    if (inst->op == IR_LOAD && inst->operands[0]->op == IR_VARIABLE)
        candidate_at(inst->operands[0])->must_stay = true;
    struct candidate *candidate = inst->op == IR_STORE ? candidate_at(inst->operands[0]) : NULL;
    if (candidate == NULL || candidate->must_stay)
        return;
    struct cell *cell =
        ir_is_constant(inst->operands[1]) ? cell_at(scratch, inst->operands[0]) : NULL;
    candidate->must_stay = cell == NULL || !fill(scratch, cell, inst->operands[1]);
}

static struct ir_inst *constant_in(struct ir_builder *b, const struct cell *cell,
                                   const struct ir_type *type)
{
    if (cell->parts == NULL)
        return cell->value != NULL ? cell->value : ir_zero(b->module, type);
    struct ir_inst **parts = ARENA_ARRAY(b->scratch, struct ir_inst *, type->length);
    for (uint32_t i = 0; i < type->length; i++)
        parts[i] = constant_in(b, &cell->parts[i], ir_part_type(type, i));
    return ir_composite(b->module, type, parts);
}

static bool rewrite_use(struct rebuild *r, struct ir_inst *inst)
{
    if (inst->op != IR_STORE && inst->op != IR_ACCESS)
        return false;
    struct ir_inst *address = inst->operands[0];
    struct candidate *candidate = candidate_at(address);
    if (candidate == NULL || candidate->must_stay)
        return false;
    if (inst->op == IR_STORE)
        return true;
    if (address->op != IR_VARIABLE)
        return false;
    struct ir_builder *b = &r->builder;
    if (candidate->table == NULL)
        candidate->table = ir_table(b, constant_in(b, &candidate->content, address->type));
    inst->replacement = ir_access(b, candidate->table, rebuilt(inst->operands[1]));
    return true;
}

bool find_tables(struct pass_context *context, struct ir_function *function)
{
    if (function->variables.count == 0)
        return false;
    VEC_FOR_EACH (variable, &function->variables) {
        (*variable)->data = ARENA_NEW(context->scratch, struct candidate);
        candidate_at(*variable)->must_stay = (*variable)->type->kind != IR_TYPE_ARRAY;
    }
    visit_region(function->body, note_use, context->scratch);
    bool found = false;
    VEC_FOR_EACH (variable, &function->variables)
        found |= !candidate_at(*variable)->must_stay;
    if (found)
        rebuild_function(&(struct rebuild){.rewrite = rewrite_use}, context, function);
    return found;
}
