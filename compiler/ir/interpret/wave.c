/* wave.c: operations across lanes. A wave is a run of consecutive threads, and so is a quad. */
#include "compiler/ir/interpret/machine.h"

struct wave {
    struct machine *m;
    const struct ir_inst *inst;
    const struct threads *active;
    uint32_t first_thread, size;
    uint32_t lane, component; /* whose result is wanted */
};

static bool is_active(const struct wave *wave, uint32_t lane)
{
    return lane < wave->size && has_thread(wave->active, wave->first_thread + lane);
}

/* Zero in a lane that is not active. */
static cell value_in(const struct wave *wave, uint32_t lane)
{
    if (!is_active(wave, lane))
        return 0;
    return operand_cells(wave->m, wave->inst, 0, wave->first_thread + lane)[wave->component];
}

static uint32_t own_operand(const struct wave *wave, uint32_t operand)
{
    return (uint32_t)*operand_cells(wave->m, wave->inst, operand, wave->first_thread + wave->lane);
}

static uint32_t first_lane(const struct wave *wave)
{
    uint32_t lane = 0;
    while (!is_active(wave, lane))
        lane++;
    return lane;
}

static bool contributes(const struct wave *wave, uint32_t lane)
{
    switch (wave->inst->op) {
    case IR_WAVE_MULTI_PREFIX:
    case IR_WAVE_MULTI_PREFIX_COUNT:
        return lane < wave->lane && (own_operand(wave, 1 + lane / 32) >> lane % 32 & 1);
    case IR_WAVE_PREFIX:
    case IR_WAVE_PREFIX_COUNT:
        return lane < wave->lane;
    case IR_QUAD_ANY:
    case IR_QUAD_ALL:
        return lane / 4 == wave->lane / 4;
    default:
        return true;
    }
}

static cell identity(enum ir_combiner combiner, const struct ir_type *type)
{
    if (combiner == COMBINE_MUL)
        return ir_is_float(type) ? ir_from_real(type->scalar, 1) : 1;
    return combiner == COMBINE_AND ? low_bits(ir_bits(type)) : 0;
}

static cell reduce(const struct wave *wave, enum ir_combiner combiner)
{
    const struct ir_type *type = wave->inst->type;
    cell total = identity(combiner, type);
    bool is_first = true;
    for (uint32_t lane = 0; lane < wave->size; lane++) {
        if (!is_active(wave, lane) || !contributes(wave, lane))
            continue;
        cell value = value_in(wave, lane);
        total = is_first ? value : combine(combiner, type->scalar, total, value);
        is_first = false;
    }
    return total;
}

/* One word of the mask of active lanes whose scalar has these bits. */
static cell ballot(struct wave wave, cell bits)
{
    uint32_t start = 32 * wave.component;
    cell word = 0;
    wave.component = 0;
    for (uint32_t lane = start; lane < start + 32; lane++)
        word |= (cell)(is_active(&wave, lane) && value_in(&wave, lane) == bits) << (lane - start);
    return word;
}

static bool all_equal(const struct wave *wave)
{
    enum ir_scalar scalar = wave->inst->operands[0]->type->scalar;
    for (uint32_t lane = 0; lane < wave->size; lane++) {
        cell pair[] = {value_in(wave, lane), value_in(wave, wave->lane), 0};
        if (is_active(wave, lane) && ir_evaluate(IR_EQ, IR_BOOL, scalar, pair) == 0)
            return false;
    }
    return true;
}

static cell derivative(const struct wave *wave, uint32_t step)
{
    enum ir_scalar scalar = wave->inst->type->scalar;
    uint32_t from = wave->lane & ~(wave->inst->immediate == DERIVATIVE_FINE ? step : 3);
    return ir_evaluate(IR_SUB, scalar, scalar,
                       (cell[]){value_in(wave, from + step), value_in(wave, from), 0});
}

static cell quad_result(const struct wave *wave)
{
    const struct ir_inst *inst = wave->inst;
    if (wave->m->group_size[0] != wave->m->thread_count)
        machine_unsupported(wave->m, "quads in groups of more than one dimension");
    switch (inst->op) {
    case IR_DDX:
        return derivative(wave, 1);
    case IR_DDY:
        return derivative(wave, 2);
    case IR_QUAD_READ:
        return value_in(wave, (wave->lane & ~3U) + (own_operand(wave, 1) & 3));
    case IR_QUAD_SWAP:
        return value_in(wave, wave->lane ^ (uint32_t)(inst->immediate + 1));
    default:
        return reduce(wave, inst->op == IR_QUAD_ANY ? COMBINE_OR : COMBINE_AND);
    }
}

static cell result(const struct wave *wave)
{
    const struct ir_inst *inst = wave->inst;
    switch (inst->op) {
    case IR_IS_HELPER_LANE:
        return false;
    case IR_LANE_INDEX:
        return wave->lane;
    case IR_LANE_COUNT:
        return wave->size;
    case IR_WAVE_IS_FIRST:
        return wave->lane == first_lane(wave);
    case IR_WAVE_ANY:
        return reduce(wave, COMBINE_OR);
    case IR_WAVE_ALL:
        return reduce(wave, COMBINE_AND);
    case IR_WAVE_ALL_EQUAL:
        return all_equal(wave);
    case IR_WAVE_BALLOT:
        return ballot(*wave, true);
    case IR_WAVE_MATCH:
        return ballot(*wave, *operand_cells(wave->m, inst, 0, wave->first_thread + wave->lane));
    case IR_WAVE_READ:
        return value_in(wave, own_operand(wave, 1));
    case IR_WAVE_READ_FIRST:
        return value_in(wave, first_lane(wave));
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX:
    case IR_WAVE_MULTI_PREFIX:
        return reduce(wave, (enum ir_combiner)inst->immediate);
    case IR_WAVE_COUNT:
    case IR_WAVE_PREFIX_COUNT:
    case IR_WAVE_MULTI_PREFIX_COUNT:
        return reduce(wave, COMBINE_ADD);
    default:
        return quad_result(wave);
    }
}

bool interpret_wave(struct machine *m, const struct ir_inst *inst, uint32_t thread,
                    const struct threads *active)
{
    if (inst->op < IR_DDX || inst->op > IR_WAVE_MULTI_PREFIX_COUNT)
        return false;
    uint32_t size = m->dispatch->wave_size;
    struct wave wave = {m, inst, active, thread - thread % size, size, thread % size, 0};
    for (; wave.component < cell_count(m, inst->type); wave.component++)
        cells_of(m, inst, thread)[wave.component] = result(&wave);
    return true;
}
