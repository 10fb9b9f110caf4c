/* flow.c: a function's graph: its order, its dominators, and the rules on loops. */
#include "targets/dxil/validate/validator.h"

#define UNSEEN UINT32_MAX
#define NO_BLOCK UINT32_MAX

/* The block that is operand `index` of the terminator, or NULL. */
static struct ll_block *target_at(const struct ll_block *block, uint32_t index)
{
    struct ll_value *operand = block->last->operands[index];
    return operand->kind == LL_BLOCK ? (struct ll_block *)operand : NULL;
}

/* The search keeps its stack at the start of `blocks`, and finishes them from the end back. */
static void order_blocks(struct flow *flow, const struct ll_function *function)
{
    struct flow_block *blocks = flow->blocks.items;
    uint32_t count = function->blocks.count, depth = 0, finished = count;
    VEC_FOR_EACH (block, &function->blocks)
        (*block)->value.number = UNSEEN;
    blocks[depth++] = (struct flow_block){.block = function->blocks.items[0]};
    blocks[0].block->value.number = 0;
    while (depth > 0) {
        struct ll_block *block = blocks[depth - 1].block;
        if (blocks[depth - 1].mark == block->last->count) {
            depth--;
            blocks[--finished] = (struct flow_block){.block = block};
            continue;
        }
        struct ll_block *target = target_at(block, blocks[depth - 1].mark++);
        if (target != NULL && target->value.number == UNSEEN) {
            target->value.number = 0;
            blocks[depth++] = (struct flow_block){.block = target};
        }
    }

    uint32_t next = flow->reachable_count = count - finished;
    memmove(blocks, blocks + finished, next * sizeof *blocks);
    VEC_FOR_EACH (block, &function->blocks)
        if ((*block)->value.number == UNSEEN)
            blocks[next++] = (struct flow_block){.block = *block};
    for (uint32_t i = 0; i < count; i++)
        blocks[i].block->value.number = i;
}

static void find_sources(struct validator *v)
{
    struct flow *flow = &v->flow;
    struct flow_block *blocks = flow->blocks.items;
    VEC_FOR_EACH (from, &flow->blocks) {
        for (uint32_t i = 0; i < from->block->last->count; i++) {
            const struct ll_block *target = target_at(from->block, i);
            if (target == NULL)
                continue;
            uint32_t number = target->value.number;
            REQUIRE_THAT(
                v, number > 0 && number < flow->blocks.count && blocks[number].block == target,
                BitcodeValid, "a branch leads to the start of the function, or out of it");
            blocks[number].source_count++;
        }
    }
    uint32_t total = 0;
    VEC_FOR_EACH (block, &flow->blocks) {
        block->first_source = total;
        total += block->source_count;
        block->source_count = 0;
    }
    VEC_RESERVE(v->arena, &flow->sources, total);
    VEC_FOR_EACH (from, &flow->blocks) {
        for (uint32_t i = 0; i < from->block->last->count; i++) {
            if (target_at(from->block, i) == NULL)
                continue;
            struct flow_block *to = &blocks[target_at(from->block, i)->value.number];
            flow->sources.items[to->first_source + to->source_count++] = (uint32_t)(from - blocks);
        }
    }
}

/* Backward edges do not matter in a reducible graph, so one pass is enough. */
static void find_dominators(struct flow *flow)
{
    struct flow_block *blocks = flow->blocks.items;
    for (uint32_t i = 1; i < flow->reachable_count; i++) {
        uint32_t common = NO_BLOCK;
        for (uint32_t edge = blocks[i].source_count; edge-- > 0;) {
            uint32_t source = flow->sources.items[blocks[i].first_source + edge];
            if (source < i && common == NO_BLOCK)
                common = source;
            while (source < i && source != common) {
                uint32_t *later = source > common ? &source : &common;
                *later = blocks[*later].dominator;
            }
        }
        blocks[i].dominator = common;
    }
    for (uint32_t i = flow->reachable_count; i-- > 1;)
        blocks[blocks[i].dominator].tree_size += ++blocks[i].tree_size;
    blocks[0].tree_size++;
    for (uint32_t i = 1; i < flow->reachable_count; i++) {
        struct flow_block *dominator = &blocks[blocks[i].dominator];
        blocks[i].tree_start = dominator->tree_start + 1 + dominator->mark;
        dominator->mark += blocks[i].tree_size;
    }
    flow->mark = flow->blocks.count; /* above all that were used so */
}

/* Marks each block from which the function can be left. */
static void mark_exits(struct validator *v, uint32_t avoided)
{
    struct flow *flow = &v->flow;
    flow->mark++;
    for (uint32_t i = 0; i < flow->reachable_count; i++)
        if (flow->blocks.items[i].block->last->kind >= LL_RETURN)
            VEC_PUSH(v->arena, &flow->pending, i);
    while (flow->pending.count > 0) {
        uint32_t number = flow->pending.items[--flow->pending.count];
        struct flow_block *block = &flow->blocks.items[number];
        if (number == avoided || block->mark == flow->mark)
            continue;
        block->mark = flow->mark;
        for (uint32_t edge = 0; edge < block->source_count; edge++)
            VEC_PUSH(v->arena, &flow->pending, flow->sources.items[block->first_source + edge]);
    }
}

bool can_return_avoiding(struct validator *v, uint32_t avoided)
{
    mark_exits(v, avoided);
    return v->flow.blocks.items[0].mark == v->flow.mark;
}

static void check_loops(struct validator *v)
{
    const struct flow *flow = &v->flow;
    bool has_loop = false;
    for (uint32_t i = 1; i < flow->reachable_count; i++) {
        const struct flow_block *block = &flow->blocks.items[i];
        for (uint32_t edge = 0; edge < block->source_count; edge++) {
            uint32_t source = flow->sources.items[block->first_source + edge];
            REQUIRE(v, source < i || dominates(flow, i, source), FlowReducible);
            has_loop |= source >= i;
        }
    }
    if (!has_loop)
        return;
    mark_exits(v, NO_BLOCK);
    for (uint32_t i = 0; i < flow->reachable_count; i++)
        REQUIRE(v, flow->blocks.items[i].mark == flow->mark, FlowDeadLoop);
}

void analyze_flow(struct validator *v, const struct ll_function *function)
{
    struct flow *flow = &v->flow;
    VEC_FOR_EACH (block, &function->blocks)
        REQUIRE_THAT(v, (*block)->first != NULL && (*block)->last->kind >= LL_BRANCH, BitcodeValid,
                     "a block has no end");
    flow->first_stamp += flow->blocks.count;
    VEC_RESERVE(v->arena, &flow->blocks, function->blocks.count);
    flow->blocks.count = function->blocks.count;
    order_blocks(flow, function);
    find_sources(v);
    find_dominators(flow);
    check_loops(v);
}
