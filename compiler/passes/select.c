/* select.c: an `if` whose arms only compute, and little, becomes both arms and a select. */
#include "compiler/passes/rebuild.h"

enum {
    COST_LIMIT = 8,
    SLOW_COST = 3,
    UNSAFE = UINT16_MAX, /* the cost of what must not run unasked */
};

static uint32_t cost_of(const struct ir_inst *inst, bool is_ordered)
{
    if (ir_has_trait(inst, OP_EFFECT | OP_WAVE | OP_UNIQUE) || inst->op == IR_HEAP_HANDLE)
        return UNSAFE;
    if (inst->op == IR_LOAD) {
        struct ir_inst *address = inst->operands[0];
        bool is_in_bounds =
            has_constant_path(address) && ir_address_root(address)->op != IR_ELEMENT;
        return is_in_bounds && ir_space_info[address->space].read_only ? 0 : UNSAFE;
    }
    if (is_free(inst))
        return 0;
    if (!ir_has_trait(inst, OP_PURE) || ir_has_trait(inst, OP_ADDRESS) || inst->op == IR_INDEX)
        return is_ordered && inst->op != IR_INDEX ? 1 : UNSAFE;
    if (inst->op == IR_DIV || inst->op == IR_REM)
        return ir_is_float(inst->type) || ir_is_constant(inst->operands[1]) ? SLOW_COST : UNSAFE;
    bool is_slow = (inst->op >= IR_SQRT && inst->op <= IR_TANH) || !ir_has_trait(inst, OP_EACH);
    return is_slow ? SLOW_COST : 1;
}

/* The cost of running a region unconditionally. Each `if` to convert is left `live`. */
static uint32_t choose_branches(struct ir_region *region, bool is_ordered, bool *found)
{
    uint32_t total = 0;
    IR_FOR_EACH (inst, region->first) {
        uint32_t cost = 0;
        if (ir_is_construct(inst)) {
            struct ir_construct *construct = inst->construct;
            bool flattens = inst->op == IR_IF && (inst->flags & IR_HINT_FLATTEN) != 0;
            for (uint32_t i = 0; i < construct->region_count; i++)
                cost += choose_branches(&construct->regions[i], flattens, found);
            inst->live = inst->op == IR_IF && (inst->flags & IR_HINT_BRANCH) == 0 &&
                         construct->exit.sources.count == 2 &&
                         cost <= (flattens ? UNSAFE - 1U : COST_LIMIT);
            *found |= inst->live;
            cost = inst->live ? cost + 1 : UNSAFE;
        } else {
            cost = cost_of(inst, is_ordered);
        }
        total = MIN(total + cost, (uint32_t)UNSAFE);
    }
    return total;
}

static bool rewrite_branch(struct rebuild *r, struct ir_inst *inst)
{
    if (inst->op != IR_IF || !inst->live)
        return false;
    struct ir_construct *construct = inst->construct;
    struct ir_inst *phis = construct->exit.phis;
    construct->exit.phis = NULL;
    open_join(r, &construct->exit);
    for (uint32_t i = 0; i < 2; i++)
        rebuild_region(r, &construct->regions[i], NULL);
    construct->exit.phis = phis;
    rebuild_as_selects(r, inst);
    return true;
}

bool form_selects(struct pass_context *context, struct ir_function *function)
{
    bool found = false;
    choose_branches(function->body, false, &found);
    if (found)
        rebuild_function(&(struct rebuild){.rewrite = rewrite_branch, .keeps_values = true},
                         context, function);
    return found;
}
