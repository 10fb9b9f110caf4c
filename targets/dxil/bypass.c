/* bypass.c: removes blocks that only pass a conditional branch on. Besides their size, they lead
 * translators that recover structure from the graph astray. */
#include "targets/dxil/module.h"

enum {
    MAX_PHI_OPERANDS = 128 /* each bypass searches them */
};

struct block_facts {
    uint32_t predecessors;
    bool is_loop_header, is_bypassed;
};

static struct block_facts *survey(struct ll_module *module, const struct ll_function *function)
{
    struct block_facts *facts =
        ARENA_ARRAY(module->arena, struct block_facts, function->blocks.count);
    for (uint32_t i = 0; i < function->blocks.count; i++)
        function->blocks.items[i]->value.number = i;
    VEC_FOR_EACH (block, &function->blocks) {
        const struct ll_value *last = (*block)->last;
        for (uint32_t i = 0; i < last->count; i++) {
            const struct ll_value *target = last->operands[i];
            if (target->kind != LL_BLOCK)
                continue;
            facts[target->number].predecessors++;
            facts[target->number].is_loop_header |= target->number <= (*block)->value.number;
        }
    }
    return facts;
}

static bool bypass(struct block_facts *facts, struct ll_block *from, uint32_t side)
{
    struct ll_value **targets = from->last->operands;
    const struct ll_block *empty = (struct ll_block *)targets[side];
    const struct ll_value *jump = empty->first;
    if (jump->kind != LL_BRANCH || jump->count != 1 || facts[empty->value.number].predecessors != 1)
        return false;
    struct ll_block *onward = (struct ll_block *)jump->operands[0];
    if (facts[onward->value.number].is_loop_header || &onward->value == targets[!side] ||
        (onward->first->kind == LL_PHI && onward->first->count > MAX_PHI_OPERANDS))
        return false;
    for (struct ll_value *phi = onward->first; phi->kind == LL_PHI; phi = phi->next)
        for (uint32_t i = 1; i < phi->count; i += 2)
            if (phi->operands[i] == &empty->value)
                phi->operands[i] = &from->value;
    targets[side] = &onward->value;
    return facts[empty->value.number].is_bypassed = true;
}

void ll_bypass_empty_blocks(struct ll_module *module, struct ll_function *function)
{
    struct block_facts *facts = survey(module, function);
    VEC_FOR_EACH (block, &function->blocks) {
        const struct ll_value *last = (*block)->last;
        for (uint32_t side = 0; last->kind == LL_BRANCH && last->count > 1 && side < 2; side++)
            while (bypass(facts, *block, side))
                continue;
    }
    uint32_t kept = 0;
    VEC_FOR_EACH (block, &function->blocks)
        if (!facts[(*block)->value.number].is_bypassed)
            function->blocks.items[kept++] = *block;
    function->blocks.count = kept;
}
