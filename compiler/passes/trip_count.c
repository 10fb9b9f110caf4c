/* trip_count.c: runs a loop's exit tests ahead of time, on the scalars that are constants. */
#include "compiler/ir/evaluate.h"
#include "compiler/passes/rebuild.h"

enum {
    STEPS_PER_TRIP = 512,
    PATIENCE = 66, /* trips to wait for a test such as `x && i < 64` to become known */
};

struct known {
    bool is_known;
    uint64_t bits;
};

/* A phi of the loop's body: its `data`. */
struct counter {
    struct known now, next;
    bool is_needed;
};

struct trial {
    struct arena *scratch;
    const struct ir_inst *loop;
    struct map continuing; /* the body's instructions, and their arms, that hold a `continue` */
    ir_inst_list counters; /* the phis that an exit test has asked for */
    bool is_rebuilding, found_counter, knew_test;
    uint32_t steps_left;
};

static const struct known UNKNOWN = {0};

static bool is_within(const struct ir_inst *inst, const struct ir_inst *construct)
{
    while (inst != NULL && inst != construct)
        inst = enclosing_construct(inst);
    return inst != NULL;
}

static struct known value_of(struct trial *trial, struct ir_inst *inst);

static struct known value_of_phi(struct trial *trial, struct ir_inst *phi)
{
    const struct ir_inst *owner = phi->label->owner;
    if (phi->label == &trial->loop->construct->regions[0].entry) {
        struct counter *counter = phi->data;
        if (!counter->is_needed) {
            counter->is_needed = trial->found_counter = true;
            VEC_PUSH(trial->scratch, &trial->counters, phi);
        }
        return counter->now;
    }
    if (owner->op == IR_LOOP && phi->label == &owner->construct->regions[0].entry)
        return UNKNOWN;
    struct known condition = owner->op == IR_IF ? value_of(trial, owner->operands[0]) : UNKNOWN;
    struct known result = UNKNOWN;
    for (uint32_t i = 0; i < phi->count; i++) {
        if (condition.is_known &&
            phi->label->sources.items[i]->region != &owner->construct->regions[!condition.bits])
            continue;
        struct known operand = value_of(trial, phi->operands[i]);
        if (!operand.is_known || (result.is_known && result.bits != operand.bits))
            return UNKNOWN;
        result = operand;
    }
    return result;
}

static struct known value_of_operation(struct trial *trial, const struct ir_inst *inst)
{
    uint64_t bits[3] = {0};
    bool all_known = true;
    for (uint32_t i = 0; i < inst->count; i++) {
        struct known operand = value_of(trial, inst->operands[i]);
        if (operand.is_known && inst->op == IR_SELECT)
            return value_of(trial, inst->operands[operand.bits ? 1 : 2]);
        if (inst->op == IR_SELECT)
            return UNKNOWN;
        bool decides = inst->op == (operand.bits ? IR_OR : IR_AND) && inst->type->scalar == IR_BOOL;
        if (operand.is_known && decides)
            return operand;
        all_known &= operand.is_known;
        bits[i] = operand.bits;
    }
    if (!all_known)
        return UNKNOWN;
    return (struct known){
        true, ir_evaluate(inst->op, inst->type->scalar, inst->operands[0]->type->scalar, bits)};
}

static struct known value_of(struct trial *trial, struct ir_inst *inst)
{
    if (inst->region == NULL || !is_within(inst, trial->loop)) {
        const struct ir_inst *value = trial->is_rebuilding ? rebuilt(inst) : inst;
        return (struct known){value->op == IR_CONSTANT, value->bits};
    }
    if (trial->steps_left == 0 || inst->type->kind != IR_TYPE_SCALAR)
        return UNKNOWN;
    trial->steps_left--;
    if (inst->op == IR_PHI)
        return value_of_phi(trial, inst);
    bool is_math = ir_has_trait(inst, OP_PURE) && ir_has_trait(inst, OP_EACH);
    return is_math ? value_of_operation(trial, inst) : UNKNOWN;
}

static bool holds_continue(const struct trial *trial, const void *part)
{
    return map_get(&trial->continuing, pointer_key(part)) != NULL;
}

static bool leaves_loop(const struct trial *trial, const struct ir_region *arm)
{
    const struct ir_inst *last = arm->last;
    if (holds_continue(trial, arm))
        return false;
    if (last->op != IR_JUMP)
        return last->op == IR_RETURN;
    const struct ir_inst *owner = last->label->owner;
    return owner == trial->loop ? is_exit(last->label) : !is_within(owner, trial->loop);
}

/* Whether this trip is sure to leave the loop. A test counts only if no trip can go round it. */
static bool is_last_trip(struct trial *trial, const ir_inst_list *tests)
{
    VEC_FOR_EACH (test, tests) {
        trial->steps_left = STEPS_PER_TRIP;
        struct known condition = value_of(trial, (*test)->operands[0]);
        trial->knew_test |= condition.is_known;
        if (condition.is_known && leaves_loop(trial, &(*test)->construct->regions[!condition.bits]))
            return true;
    }
    return false;
}

static ir_inst_list find_exit_tests(struct trial *trial)
{
    const struct ir_region *body = &trial->loop->construct->regions[0];
    VEC_FOR_EACH (source, &trial->loop->construct->regions[1].entry.sources) {
        const struct ir_inst *top = *source;
        const struct ir_region *arm = body;
        for (; top->region != body; top = enclosing_construct(top))
            arm = top->region;
        map_put(trial->scratch, &trial->continuing, pointer_key(top), top);
        map_put(trial->scratch, &trial->continuing, pointer_key(arm), arm);
    }
    ir_inst_list tests = {0};
    IR_FOR_EACH (inst, body->first) {
        if (inst->op == IR_IF && (leaves_loop(trial, &inst->construct->regions[0]) ||
                                  leaves_loop(trial, &inst->construct->regions[1])))
            VEC_PUSH(trial->scratch, &tests, inst);
        if (holds_continue(trial, inst))
            break;
    }
    return tests;
}

static uint32_t run_trips(struct trial *trial, const ir_inst_list *tests, uint32_t limit)
{
    IR_FOR_EACH (phi, trial->loop->construct->regions[0].entry.phis)
        ((struct counter *)phi->data)->now = value_of(trial, phi->operands[0]);
    for (uint32_t trip = 1; trip <= limit; trip++) {
        trial->found_counter = false;
        if (is_last_trip(trial, tests))
            return trip;
        bool moves = false;
        for (uint32_t i = 0; i < trial->counters.count; i++) {
            struct ir_inst *phi = trial->counters.items[i];
            trial->steps_left = STEPS_PER_TRIP;
            ((struct counter *)phi->data)->next = value_of(trial, phi->operands[1]);
        }
        /* A counter that is first asked for now has missed the trips before. */
        if (trial->found_counter && trip > 1)
            return run_trips(trial, tests, limit);
        VEC_FOR_EACH (phi, &trial->counters) {
            struct counter *counter = (*phi)->data;
            moves |= counter->next.is_known;
            counter->now = counter->next;
        }
        if (!moves || (trip == PATIENCE && !trial->knew_test))
            return UNKNOWN_TRIPS;
        if (trip == 1)
            IR_FOR_EACH (phi, trial->loop->construct->regions[0].entry.phis)
                if (!((struct counter *)phi->data)->is_needed)
                    ((struct counter *)phi->data)->now = UNKNOWN;
    }
    return trial->knew_test ? limit + 1 : UNKNOWN_TRIPS;
}

uint32_t count_trips(struct arena *scratch, const struct ir_inst *loop, uint32_t limit,
                     bool is_rebuilding)
{
    struct trial trial = {.scratch = scratch, .loop = loop, .is_rebuilding = is_rebuilding};
    IR_FOR_EACH (phi, loop->construct->regions[0].entry.phis)
        phi->data = ARENA_NEW(scratch, struct counter);
    ir_inst_list tests = find_exit_tests(&trial);
    return run_trips(&trial, &tests, limit);
}
