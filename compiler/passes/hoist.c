/* hoist.c: what both arms of an `if` compute is computed once, before it. The builder's numbering
 * then finds it again from inside the arms. */
#include "compiler/passes/rebuild.h"

struct hoisting {
    struct arena *scratch;
    bool found;
};

/* Reading the same at the start of the `if` as anywhere within it. */
static bool can_move(const struct ir_inst *inst)
{
    if (ir_has_trait(inst, OP_EFFECT | OP_WAVE | OP_QUAD | OP_UNIQUE))
        return false;
    if (inst->op == IR_LOAD)
        return ir_space_info[inst->operands[0]->space].read_only;
    if (ir_has_trait(inst, OP_READS))
        return ir_is_bound(inst->operands[0]->type) &&
               (inst->operands[0]->type->resource_flags & RESOURCE_WRITABLE) == 0;
    return ir_has_trait(inst, OP_PURE);
}

/* An instruction of the second arm has its twin in the first as `data`, or NULL. */
static const struct ir_inst *as_in_first_arm(const struct ir_inst *user, uint32_t operand)
{
    const struct ir_inst *value = user->operands[operand];
    bool is_second = user->region != user->region->entry.owner->construct->regions;
    return is_second && value->region == user->region ? value->data : value;
}

static bool is_twin(const void *item, const void *wanted)
{
    const struct ir_inst *first = item, *second = wanted;
    bool is_same = first->op == second->op && first->type == second->type &&
                   first->immediate == second->immediate && first->count == second->count;
    for (uint32_t i = 0; is_same && i < first->count; i++)
        is_same = first->operands[i] == as_in_first_arm(second, i);
    return is_same;
}

static uint64_t hash_of(const struct ir_inst *inst)
{
    uint64_t hash = hash_mix(inst->op, inst->immediate);
    for (uint32_t i = 0; i < inst->count; i++)
        hash = hash_mix(hash, pointer_key(as_in_first_arm(inst, i)));
    return hash;
}

/* Past this, the arm may have left, and what follows is not sure to run. */
static bool may_leave(const struct ir_inst *inst)
{
    return ir_is_construct(inst) && (inst->op != IR_IF || inst->construct->exit.sources.count != 2);
}

/* Leaves `live` on what can move out of the first arm. */
static void find_twins(void *state, struct ir_inst *branch)
{
    struct hoisting *h = state;
    if (branch->op != IR_IF)
        return;
    struct ir_region *arms = branch->construct->regions;
    struct set candidates = {0};
    bool is_sure = arms[1].first != arms[1].last;
    IR_FOR_EACH (inst, arms[0].first) {
        inst->live = false;
        is_sure &= !may_leave(inst);
        if (is_sure && can_move(inst))
            set_add(h->scratch, &candidates, hash_of(inst), inst);
    }
    for (struct ir_inst *inst = arms[1].first;
         candidates.count != 0 && !may_leave(inst) && inst != arms[1].last; inst = inst->next) {
        struct ir_inst *twin = NULL;
        if (can_move(inst))
            twin = set_find(&candidates, hash_of(inst), is_twin, inst);
        if (ir_is_construct(inst))
            IR_FOR_EACH (phi, inst->construct->exit.phis)
                phi->data = NULL;
        inst->data = twin;
        if (twin != NULL) {
            twin->live = true;
            h->found |= !is_free(twin);
        }
    }
}

static bool rewrite_branch(struct rebuild *r, struct ir_inst *branch)
{
    if (branch->op != IR_IF)
        return false;
    IR_FOR_EACH (inst, branch->construct->regions[0].first) {
        if (!inst->live)
            continue;
        r->builder.loc = inst->loc;
        r->builder.flags = inst->flags & IR_PRECISE;
        rebuild_inst(r, inst);
    }
    r->builder.loc = branch->loc;
    return false;
}

bool hoist_common_code(struct pass_context *context, struct ir_function *function)
{
    struct hoisting h = {.scratch = context->scratch};
    visit_constructs(function->body, find_twins, &h);
    if (h.found)
        rebuild_function(&(struct rebuild){.rewrite = rewrite_branch}, context, function);
    return h.found;
}
