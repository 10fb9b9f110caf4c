/* unroll.c: builds a loop's body again and again, until its exit test folds. */
#include "compiler/passes/rebuild.h"

enum {
    SHORT_LOOP_SIZE = 150,   /* of all the copies, for a loop that has no attribute */
    BLIND_TRIP_LIMIT = 1024, /* where the count is not known beforehand */
    TRIP_LIMIT = 1 << 16,
    INSTRUCTION_LIMIT = 1 << 21, /* of all that one function's loops add */
};

struct unrolling {
    struct rebuild rebuild;
    uint32_t last_allowed_id;
    bool is_blind; /* [unroll] is tried even if the count is unknown */
    bool has_work;
};

struct loop_facts {
    uint32_t size;
    bool needs_constants; /* holds an operation that only takes one */
};

static bool varies(const struct ir_inst *value)
{
    return !ir_is_constant(value) && !ir_is_absent(value);
}

static void note_facts(void *state, struct ir_inst *inst)
{
    struct loop_facts *facts = state;
    facts->size += !is_free(inst);
    if (ir_has_trait(inst, OP_READS) && inst->count == TEXTURE_OPERAND_COUNT &&
        inst->op != IR_GATHER && varies(inst->operands[TEXTURE_OFFSET]))
        facts->needs_constants = true;
}

/* How many copies to try at most; zero to leave the loop. */
static uint32_t plan_copies(const struct unrolling *unrolling, const struct ir_inst *loop)
{
    const struct pass_context *context = unrolling->rebuild.context;
    const struct capabilities *target = context->capabilities;
    uint32_t limit = 0;
    if (loop->flags & IR_HINT_FLATTEN) {
        if (unrolling->is_blind)
            return BLIND_TRIP_LIMIT + 1;
        limit = target->must_unroll ? TRIP_LIMIT : BLIND_TRIP_LIMIT + 1;
    } else if ((loop->flags & IR_HINT_BRANCH) == 0) {
        struct loop_facts facts = {0};
        for (uint32_t i = 0; i < 2; i++)
            visit_region(&loop->construct->regions[i], note_facts, &facts);
        /* The last trip is usually the test alone, and the copies need no counter. */
        if (facts.needs_constants)
            limit = BLIND_TRIP_LIMIT + 1;
        else if (context->optimize && target->unroll_short_loops)
            limit = SHORT_LOOP_SIZE / (MAX(facts.size, 4U) - 3) + 1;
    }
    return limit == 0 ? 0 : count_trips(context->scratch, loop, limit, unrolling->has_work);
}

static void copy_trip(struct rebuild *r, struct ir_construct *loop)
{
    struct ir_region *body = &loop->regions[0], *continuing = &loop->regions[1];
    receive_values(r, &body->entry);
    struct join *again = open_join(r, &continuing->entry);
    again->frame = ir_begin_block(&r->builder);
    rebuild_region(r, body, &continuing->entry);
    ir_end(&r->builder);
    receive_values(r, &continuing->entry);
    rebuild_region(r, continuing, NULL);
}

static bool rewrite_loop(struct rebuild *r, struct ir_inst *inst)
{
    struct unrolling *unrolling = (struct unrolling *)r;
    struct ir_builder *b = &r->builder;
    uint32_t copies = inst->op == IR_LOOP ? plan_copies(unrolling, inst) : 0;
    if (copies == 0)
        return false;

    struct ir_construct *loop = inst->construct;
    struct join *exit = open_join(r, &loop->exit);
    exit->frame = ir_begin_block(b);
    open_join(r, &loop->regions[0].entry);
    send_values(r, &loop->regions[0].entry, inst);
    for (uint32_t i = 0; i < copies && ir_reachable(b); i++) {
        copy_trip(r, loop);
        if (b->module->inst_count > unrolling->last_allowed_id)
            context_fatal(b->module->context, inst->loc,
                          "unrolling this loop makes more than %d instructions", INSTRUCTION_LIMIT);
    }
    if (ir_reachable(b))
        context_fatal(b->module->context, inst->loc,
                      "cannot unroll this loop: it is not known to end within %d iterations; give "
                      "a bound with [unroll(n)], or use [loop]",
                      BLIND_TRIP_LIMIT);
    ir_end(b);
    receive_values(r, &loop->exit);
    return true;
}

static void look_for_work(void *state, struct ir_inst *inst)
{
    struct unrolling *unrolling = state;
    if (inst->op == IR_LOOP && !unrolling->has_work)
        unrolling->has_work = plan_copies(unrolling, inst) != 0;
}

static bool unroll(struct pass_context *context, struct ir_function *function, bool is_blind)
{
    struct unrolling unrolling = {
        .rebuild = {.context = context, .rewrite = rewrite_loop},
        .last_allowed_id = context->module->inst_count + INSTRUCTION_LIMIT,
        .is_blind = is_blind,
    };
    visit_region(function->body, look_for_work, &unrolling);
    if (unrolling.has_work)
        rebuild_function(&unrolling.rebuild, context, function);
    return unrolling.has_work;
}

bool unroll_counted_loops(struct pass_context *context, struct ir_function *function)
{
    return unroll(context, function, false);
}

bool unroll_ordered_loops(struct pass_context *context, struct ir_function *function)
{
    return context->capabilities->must_unroll && unroll(context, function, true);
}
