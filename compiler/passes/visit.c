/* visit.c: a walk over a function, for analyses. */
#include "compiler/passes/internal.h"

void visit_region(struct ir_region *region, inst_visitor *visit, void *state)
{
    IR_FOR_EACH (phi, region->entry.phis)
        visit(state, phi);
    IR_FOR_EACH (inst, region->first) {
        visit(state, inst);
        if (!ir_is_construct(inst))
            continue;
        for (uint32_t i = 0; i < inst->construct->region_count; i++)
            visit_region(&inst->construct->regions[i], visit, state);
        IR_FOR_EACH (phi, inst->construct->exit.phis)
            visit(state, phi);
    }
}

void visit_constructs(struct ir_region *region, inst_visitor *visit, void *state)
{
    IR_FOR_EACH (inst, region->first) {
        if (!ir_is_construct(inst))
            continue;
        visit(state, inst);
        for (uint32_t i = 0; i < inst->construct->region_count; i++)
            visit_constructs(&inst->construct->regions[i], visit, state);
    }
}
