/* internal.h: the passes, one to a file. Those that take a function leave dead code behind. */
#ifndef HLSL_PASSES_INTERNAL_H
#define HLSL_PASSES_INTERNAL_H

#include "compiler/passes/passes.h"

struct pass_context {
    struct ir_module *module;
    const struct capabilities *capabilities;
    struct arena *scratch; /* lasts for one pass */
    bool optimize;
    bool is_folded; /* every function has been through the builder of a pass */
};

void spread_precise(struct pass_context *context);

/* Also replaces phis that have one value. True if that revealed a constant. */
bool remove_dead_code(struct pass_context *context);

/* Each returns whether it changed the function. All but the first expect no dead code. */
typedef bool function_pass(struct pass_context *context, struct ir_function *function);

function_pass simplify;
function_pass promote_variables;
function_pass unroll_counted_loops;
function_pass unroll_ordered_loops;
function_pass split_arrays;
function_pass find_tables;
function_pass share_factors;
function_pass hoist_common_code;
function_pass form_selects;
function_pass legalize_handles;
function_pass shorten_jumps;

bool jump_goes_too_far(const struct ir_inst *jump, const struct capabilities *capabilities);

enum {
    UNKNOWN_TRIPS = 0
};

/* How often a loop's body is begun at most; `limit` + 1 if its count goes on past that. While
 * rebuilding, values from outside the loop are read through their `replacement`. */
uint32_t count_trips(struct arena *scratch, const struct ir_inst *loop, uint32_t limit,
                     bool is_rebuilding);

/* Calls `visit` for each instruction and phi of a region, a construct before its content; or for
 * the constructs alone. */
typedef void inst_visitor(void *state, struct ir_inst *inst);
void visit_region(struct ir_region *region, inst_visitor *visit, void *state);
void visit_constructs(struct ir_region *region, inst_visitor *visit, void *state);

/* The construct in which an instruction stands, or NULL. */
static inline struct ir_inst *enclosing_construct(const struct ir_inst *inst)
{
    return inst->region->entry.owner;
}

static inline bool is_exit(const struct ir_label *label)
{
    return label == &label->owner->construct->exit;
}

/* Whether no index on the way to an address varies. */
static inline bool has_constant_path(const struct ir_inst *address)
{
    for (; address->op == IR_ACCESS; address = address->operands[0])
        if (address->operands[1]->op != IR_CONSTANT)
            return false;
    return true;
}

/* Whether it becomes no code of its own. */
static inline bool is_free(const struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_LOAD:
        return inst->type->kind == IR_TYPE_RESOURCE;
    case IR_CONSTRUCT:
    case IR_EXTRACT:
    case IR_BITCAST:
    case IR_MARK_NON_UNIFORM:
    case IR_PHI:
    case IR_JUMP:
        return true;
    default:
        return inst->space != SPACE_NONE;
    }
}

#endif
