/* legal.c: whether a module is as narrow as passes.h promises, for one that only says so. */
#include "compiler/passes/internal.h"

struct legality {
    const struct capabilities *capabilities;
    bool holds;
};

static bool is_whole(const struct ir_inst *value)
{
    return value->space == SPACE_NONE &&
           (value->type->kind == IR_TYPE_VECTOR || value->type->kind == IR_TYPE_MATRIX);
}

static bool is_split(const struct ir_inst *inst, bool vector_arithmetic)
{
    switch (inst->op) {
    case IR_INDEX:
    case IR_ANY:
    case IR_ALL:
        if (!vector_arithmetic)
            return false;
        break;
    case IR_POW:
    case IR_TRANSPOSE:
    case IR_PRODUCT:
        return false;
    case IR_LOAD:
    case IR_STORE: {
        const struct ir_inst *address = inst->operands[0];
        if (address->space != SPACE_BUFFER && address->space != SPACE_WRITABLE_BUFFER &&
            ir_is_composite(address->type) &&
            !(vector_arithmetic && ir_holds_whole_vector(address)))
            return false;
        break;
    }
    default:
        if ((inst->op == IR_PHI || ir_has_trait(inst, OP_EACH)) && is_whole(inst) &&
            !(vector_arithmetic && ir_is_whole_vector(inst)))
            return false;
        break;
    }
    for (uint32_t i = 0; i < inst->count && inst->op != IR_EXTRACT && inst->op != IR_STATUS; i++) {
        const struct ir_inst *operand = inst->operands[i];
        if (is_whole(operand) && operand->op != IR_CONSTRUCT && operand->op > IR_COMPOSITE &&
            !(vector_arithmetic && ir_is_whole_vector(operand)))
            return false;
    }
    return !ir_has_trait(inst, OP_VECTOR_TARGET);
}

static bool is_legal(const struct ir_inst *inst, const struct capabilities *capabilities)
{
    bool is_choice = inst->op == IR_PHI || inst->op == IR_SELECT;
    if (inst->op == IR_MARK_PRECISE ||
        (inst->space == SPACE_NONE && ir_is_aggregate(inst->type) && inst->op != IR_CONSTRUCT) ||
        (inst->op == IR_STORE && ir_is_aggregate(inst->operands[1]->type)) ||
        (inst->op == IR_INDEX && inst->operands[0]->type->kind != IR_TYPE_VECTOR) ||
        (is_choice && (inst->space != SPACE_NONE || ir_is_bound(inst->type) ||
                       inst->type->kind == IR_TYPE_MATRIX)) ||
        (inst->op == IR_JUMP && jump_goes_too_far(inst, capabilities)))
        return false;
    if (inst->op == IR_LOAD && ir_is_bound(inst->type) &&
        ir_address_root(inst->operands[0])->op == IR_VARIABLE)
        return false;
    for (uint32_t i = 0; i < inst->count; i++)
        if (inst->operands[i]->op == IR_GLOBAL && !inst->operands[i]->global->is_used)
            return false;
    return capabilities->native_vectors || is_split(inst, capabilities->vector_arithmetic);
}

static void check_inst(void *state, struct ir_inst *inst)
{
    struct legality *legality = state;
    legality->holds &= is_legal(inst, legality->capabilities);
}

bool looks_legal(const struct ir_module *module)
{
    struct legality legality = {&module->capabilities, true};
    VEC_FOR_EACH (function, &module->functions) {
        VEC_FOR_EACH (variable, &(*function)->variables)
            legality.holds &=
                (*variable)->type->kind == IR_TYPE_ARRAY || ir_is_huge_vector((*variable)->type);
        if ((*function)->body != NULL)
            visit_region((*function)->body, check_inst, &legality);
    }
    return legality.holds;
}
