/* emit_wave.c: derivatives, and operations on quads and waves. */
#include "targets/dxil/emit.h"

/* Those that take the IR's operands as they are. */
#define SAME(name) [IR_##name] = DX_##name
static const uint16_t direct_operations[IR_OP_COUNT] = {
    SAME(QUAD_READ),         SAME(LANE_INDEX),
    SAME(LANE_COUNT),        SAME(WAVE_IS_FIRST),
    SAME(WAVE_ANY),          SAME(WAVE_ALL),
    SAME(WAVE_ALL_EQUAL),    SAME(WAVE_READ),
    SAME(WAVE_READ_FIRST),   SAME(WAVE_COUNT),
    SAME(WAVE_PREFIX_COUNT), SAME(WAVE_MATCH),
    SAME(WAVE_BALLOT),       SAME(WAVE_MULTI_PREFIX_COUNT),
};
#undef SAME

/* With the IR's operands, and then `modes` as bytes. A bool is widened if it must be. */
static void emit_call(struct emitter *e, struct ir_inst *inst, enum operation operation,
                      const uint32_t *modes, uint32_t mode_count)
{
    const struct operation_info *info = &operation_info[operation];
    struct ll_value *arguments[7];
    for (uint32_t i = 0; i < inst->count; i++)
        arguments[i] = dx_operand(e, inst, i);
    for (uint32_t i = 0; i < mode_count; i++)
        arguments[inst->count + i] = i8(e, modes[i]);
    enum ll_type_kind overload = LL_VOID;
    if (info->overloads != FOR_NONE) {
        if (component_kind(arguments[0]) == LL_I1 && !(info->overloads & FOR_I1))
            arguments[0] = dx_convert(e, arguments[0], LL_I32, false);
        overload = component_kind(arguments[0]);
    }
    struct ll_value *result = dx_call(e, operation, overload, arguments, inst->count + mode_count);
    if (info->result == GIVES_MASK)
        take_fields(e, inst, result);
    else
        inst->data = from_stored(e, result, inst->type);
}

static void emit_combination(struct emitter *e, struct ir_inst *inst)
{
    static const uint8_t multi_prefix_codes[] = {
        [COMBINE_ADD] = 0, [COMBINE_AND] = 1, [COMBINE_OR] = 2,
        [COMBINE_XOR] = 3, [COMBINE_MUL] = 4,
    };
    /* For plain arithmetic, the IR's numbers are DXIL's. */
    uint32_t modes[2] = {(uint32_t)inst->immediate, ir_class(inst->type) == IR_CLASS_UNSIGNED};
    if (inst->op == IR_WAVE_MULTI_PREFIX) {
        modes[0] = multi_prefix_codes[inst->immediate];
        emit_call(e, inst, DX_WAVE_MULTI_PREFIX, modes, 2);
    } else if (inst->immediate >= COMBINE_AND) {
        modes[0] -= COMBINE_AND;
        emit_call(e, inst, DX_WAVE_REDUCE_BITS, modes, 1);
    } else {
        emit_call(e, inst, inst->op == IR_WAVE_PREFIX ? DX_WAVE_PREFIX : DX_WAVE_REDUCE, modes, 2);
    }
}

static void emit_derivative(struct emitter *e, struct ir_inst *inst)
{
    enum operation along_x = inst->immediate == DERIVATIVE_FINE ? DX_DDX_FINE : DX_DDX_COARSE;
    emit_call(e, inst, along_x + (inst->op == IR_DDY), NULL, 0);
}

bool emit_wave(struct emitter *e, struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_DDX:
    case IR_DDY:
        emit_derivative(e, inst);
        return true;
    case IR_QUAD_SWAP:
        emit_call(e, inst, DX_QUAD_SWAP, &(uint32_t){(uint32_t)inst->immediate}, 1);
        return true;
    case IR_QUAD_ANY:
    case IR_QUAD_ALL:
        emit_call(e, inst, DX_QUAD_VOTE, &(uint32_t){inst->op == IR_QUAD_ALL}, 1);
        return true;
    case IR_WAVE_REDUCE:
    case IR_WAVE_PREFIX:
    case IR_WAVE_MULTI_PREFIX:
        emit_combination(e, inst);
        return true;
    default:
        if (direct_operations[inst->op] == DX_NONE)
            return false;
        emit_call(e, inst, direct_operations[inst->op], NULL, 0);
        return true;
    }
}
