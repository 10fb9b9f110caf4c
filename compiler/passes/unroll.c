/* unroll.c: builds a loop's body again and again, until its exit test folds. */
#include "compiler/passes/rebuild.h"

enum {
    COUNTER_SIZE = 2,        /* the test and the branch, which the copies do without */
    SHORT_LOOP_SIZE = 148,   /* of all the copies, for a loop that has no attribute */
    BLIND_TRIP_LIMIT = 1024, /* where the count is not known beforehand */
    TRIP_LIMIT = 1 << 16,
    INSTRUCTION_LIMIT = 400000, /* of all that one function's loops add */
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
    bool indexes_locals;  /* an array in memory, or a choice of resources */
};

static bool varies(const struct ir_inst *value)
{
    return !ir_is_constant(value) && !ir_is_absent(value);
}

/* An operation that is a call in DXIL weighs as much as its arguments. These weights and
 * SHORT_LOOP_SIZE choose about the loops that DXC unrolls, which users have tuned for. */
static uint32_t weight_of(const struct ir_inst *inst)
{
    if (inst->op == IR_BARRIER)
        return SHORT_LOOP_SIZE + 1;
    if (inst->op == IR_EXTRACT)
        return 1;
    if (is_free(inst))
        return inst->type->kind == IR_TYPE_RESOURCE ? 5 : 0;
    if (inst->op == IR_LOAD || inst->op == IR_STORE) {
        enum ir_space space = inst->operands[0]->space;
        return space == SPACE_BUFFER || space == SPACE_WRITABLE_BUFFER ? 9 : 2;
    }
    if (inst->op == IR_DIV || inst->op == IR_REM)
        return 4;
    if (inst->op == IR_DOT)
        return 2 + 2 * inst->operands[0]->type->length;
    if (inst->op == IR_WRITE_TEXEL || inst->count == TEXTURE_OPERAND_COUNT)
        return 12;
    return inst->op <= IR_BITCAST ? 1 : 2 + inst->count;
}

static uint32_t plan_copies(const struct unrolling *unrolling, const struct ir_inst *loop,
                            bool is_rebuilding, struct loop_facts *facts);

/* Adds a region to the facts, with its own loops as they will be. */
static void measure(const struct unrolling *unrolling, const struct ir_region *region,
                    struct loop_facts *facts)
{
    IR_FOR_EACH (inst, region->first) {
        uint64_t weight = weight_of(inst);
        if (inst->op == IR_LOOP) {
            struct loop_facts inner = {0};
            uint32_t copies = plan_copies(unrolling, inst, false, &inner);
            weight = copies == 0 ? inner.size + COUNTER_SIZE : (uint64_t)inner.size * (copies - 1);
            facts->needs_constants |= inner.needs_constants;
            facts->indexes_locals |= inner.indexes_locals;
        } else if (ir_is_construct(inst)) {
            for (uint32_t i = 0; i < inst->construct->region_count; i++)
                measure(unrolling, &inst->construct->regions[i], facts);
        } else if (ir_has_trait(inst, OP_READS) && inst->count == TEXTURE_OPERAND_COUNT) {
            facts->needs_constants |=
                inst->op != IR_GATHER && varies(inst->operands[TEXTURE_OFFSET]);
        }
        facts->indexes_locals |=
            inst->space == SPACE_LOCAL || (inst->op == IR_SELECT && inst->type->holds_resource);
        facts->size = (uint32_t)MIN(facts->size + weight, (uint64_t)INSTRUCTION_LIMIT);
    }
}

/* Whether its first test is of a counter that is multiplied, divided or shifted, as in a sort. */
static bool is_geometric(const struct ir_inst *loop)
{
    const struct ir_region *body = &loop->construct->regions[0];
    const struct ir_inst *test = body->first;
    while (test != NULL && test->op != IR_IF)
        test = test->next;
    if (test == NULL || !ir_compares(test->operands[0]->op))
        return false;
    const struct ir_inst *counter = test->operands[0]->operands[0];
    if (counter->op != IR_PHI || counter->label != &body->entry)
        return false;
    const struct ir_inst *next = counter->operands[1];
    if (next->op == IR_PHI && next->count == 1)
        next = next->operands[0];
    return next->op == IR_MUL || next->op == IR_DIV || next->op == IR_SHL || next->op == IR_SHR;
}

static uint32_t plan_asked_copies(const struct unrolling *unrolling, const struct ir_inst *loop,
                                  bool is_rebuilding)
{
    const struct pass_context *context = unrolling->rebuild.context;
    if (unrolling->is_blind)
        return BLIND_TRIP_LIMIT + 1;
    uint32_t trips = count_trips(context->scratch, loop, TRIP_LIMIT + 1, is_rebuilding);
    if (trips > TRIP_LIMIT + 1 && loop->construct->exit.sources.count == 1)
        context_fatal(context->module->context, loop->loc,
                      "cannot unroll this loop: it has more than %d iterations", TRIP_LIMIT);
    uint32_t limit = context->capabilities->must_unroll ? TRIP_LIMIT : BLIND_TRIP_LIMIT;
    return trips <= limit + 1 ? trips : 0;
}

/* How many copies to try at most, of which the last is usually the exit test alone; zero to leave
 * the loop. `facts` may be NULL. */
static uint32_t plan_copies(const struct unrolling *unrolling, const struct ir_inst *loop,
                            bool is_rebuilding, struct loop_facts *facts)
{
    const struct pass_context *context = unrolling->rebuild.context;
    struct loop_facts own_facts = {0};
    /* Where [unroll] is a hint that the driver gets, DXC leaves such a loop to it. */
    bool may_stay = !context->capabilities->must_unroll && (loop->flags & IR_HINT_FLATTEN) &&
                    is_geometric(loop);
    bool is_measured =
        facts != NULL || may_stay || !(loop->flags & (IR_HINT_FLATTEN | IR_HINT_BRANCH));
    if (facts == NULL)
        facts = &own_facts;
    for (uint32_t i = 0; i < 2 && is_measured; i++)
        measure(unrolling, &loop->construct->regions[i], facts);
    facts->size = MAX(facts->size, COUNTER_SIZE + 1U) - COUNTER_SIZE;

    if (may_stay && !facts->needs_constants && !facts->indexes_locals)
        return 0;
    if (loop->flags & IR_HINT_FLATTEN)
        return plan_asked_copies(unrolling, loop, is_rebuilding);
    uint32_t limit = 0;
    if (loop->flags & IR_HINT_BRANCH)
        return 0;
    if (facts->needs_constants)
        limit = BLIND_TRIP_LIMIT + 1;
    else if (context->capabilities->unroll_short_loops &&
             context->module->settings.optimization >= 3)
        limit = MAX(SHORT_LOOP_SIZE / facts->size, 1U) + 1;
    else if (context->optimize)
        limit = 2;
    uint32_t trips = count_trips(context->scratch, loop, limit, is_rebuilding);
    return trips <= limit ? trips : 0;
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
    uint32_t copies = inst->op == IR_LOOP ? plan_copies(unrolling, inst, true, NULL) : 0;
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
    bool is_due = !unrolling->is_blind || (inst->flags & IR_HINT_FLATTEN);
    if (inst->op == IR_LOOP && is_due && !unrolling->has_work)
        unrolling->has_work = plan_copies(unrolling, inst, false, NULL) != 0;
}

static bool unroll(struct pass_context *context, struct ir_function *function, bool is_blind)
{
    struct unrolling unrolling = {
        .rebuild = {.context = context, .rewrite = rewrite_loop, .needs_selects = is_blind},
        .last_allowed_id = context->module->inst_count + INSTRUCTION_LIMIT,
        .is_blind = is_blind,
    };
    visit_constructs(function->body, look_for_work, &unrolling);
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
