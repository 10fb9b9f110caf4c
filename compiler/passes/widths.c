/* widths.c: refuses what is left of the types that a target lacks. */
#include "compiler/passes/internal.h"

struct width_check {
    struct diag *diag;
    const struct capabilities *capabilities;
    bool has_reported;
};

static void check_type(struct width_check *check, const struct ir_type *type, source_loc loc)
{
    if (type == NULL || !ir_is_numeric(type) || check->has_reported)
        return;
    uint32_t missing = ir_is_float(type) ? check->capabilities->missing_float_widths
                                         : check->capabilities->missing_integer_widths;
    check->has_reported = (missing & ir_bits(type)) != 0;
    if (check->has_reported)
        diag_error(check->diag, loc, "the target has no %u-bit %s", ir_bits(type),
                   ir_is_float(type) ? "floats" : "integers");
}

static void check_inst(void *state, struct ir_inst *inst)
{
    check_type(state, inst->type, inst->loc);
    for (uint32_t i = 0; i < inst->count && inst->op != IR_NOTE; i++)
        check_type(state, inst->operands[i]->type, inst->loc);
}

void check_widths(struct ir_module *module, const struct capabilities *capabilities)
{
    struct width_check check = {&module->context->diag, capabilities, false};
    if (capabilities->missing_integer_widths == 0 && capabilities->missing_float_widths == 0)
        return;
    VEC_FOR_EACH (function, &module->functions)
        if ((*function)->body != NULL)
            visit_region((*function)->body, check_inst, &check);
}
