/* dead_code.c: marks what the shader's effects need, and unlinks the rest. A live instruction keeps
 * its construct; a live construct keeps the jumps to its labels; a variable that is read keeps the
 * stores to it. */
#include "compiler/passes/rebuild.h"

struct marking {
    struct ir_module *module;
    struct arena *scratch;
    struct ir_inst *pending; /* a stack, linked by `next_user` */
    struct map reached_functions;
    bool found_constant;
    uint32_t needed_traits;
};

/* The stores to a variable that is not yet known to be read: the variable's `data`. */
struct waiting_store {
    struct ir_inst *store;
    struct waiting_store *next;
};

static inline void mark(struct marking *m, struct ir_inst *inst)
{
    if (inst->live)
        return;
    inst->live = true;
    inst->next_user = m->pending;
    m->pending = inst;
}

static bool is_never_left(const struct ir_inst *inst)
{
    return inst->op == IR_LOOP && inst->construct->exit.sources.count == 0;
}

static void note_effect(struct marking *m, struct ir_inst *inst)
{
    if (inst->op == IR_STORE) {
        struct ir_inst *root = ir_address_root(inst->operands[0]);
        if (ir_is_variable_space(root->space) && !root->live) {
            struct waiting_store *waiting = arena_alloc(m->scratch, sizeof *waiting);
            *waiting = (struct waiting_store){inst, root->data};
            root->data = waiting;
            return;
        }
    }
    if (inst->op != IR_NOTE)
        mark(m, inst);
}

/* Also clears the marks, of a list of instructions or of phis. */
static void find_effects(struct marking *m, struct ir_inst *first)
{
    IR_FOR_EACH (inst, first) {
        inst->live = false;
        inst->flags &= (uint8_t)~IR_WITH_STATUS;
        if (!ir_has_trait(inst, m->needed_traits | OP_CONSTRUCT))
            continue;
        if (!ir_is_construct(inst)) {
            note_effect(m, inst);
            continue;
        }
        if (is_never_left(inst))
            mark(m, inst);
        for (uint32_t i = 0; i < inst->construct->region_count; i++) {
            find_effects(m, inst->construct->regions[i].entry.phis);
            find_effects(m, inst->construct->regions[i].first);
        }
        find_effects(m, inst->construct->exit.phis);
    }
}

static void reach_function(struct marking *m, struct ir_function *function)
{
    if (function == NULL || map_get(&m->reached_functions, pointer_key(function)) != NULL)
        return;
    map_put(m->scratch, &m->reached_functions, pointer_key(function), function);
    VEC_FOR_EACH (variable, &function->variables) {
        (*variable)->live = false;
        (*variable)->data = NULL;
    }
    VEC_FOR_EACH (parameter, &function->parameters)
        (*parameter)->data = NULL;
    if (function->body != NULL)
        find_effects(m, function->body->first);
}

/* A constant is left for the builder, which folds what uses it. */
static struct ir_inst *past_idle_phis(struct marking *m, struct ir_inst *value)
{
    while (value->op == IR_PHI && is_idle_phi(value)) {
        struct ir_inst *first = value->operands[0];
        if (ir_is_constant(first) || first->op == IR_UNDEF) {
            m->found_constant = true;
            break;
        }
        value = first;
    }
    return value;
}

static void mark_sources(struct marking *m, const struct ir_label *label)
{
    VEC_FOR_EACH (source, &label->sources)
        mark(m, *source);
}

static void mark_needs(struct marking *m, struct ir_inst *inst)
{
    if (inst->region == NULL) {
        for (const struct waiting_store *next = inst->data; next != NULL; next = next->next)
            mark(m, next->store);
        return;
    }
    for (uint32_t i = 0; i < inst->count; i++) {
        struct ir_inst *operand = inst->operands[i];
        if (operand->op == IR_PHI)
            operand = inst->operands[i] = past_idle_phis(m, operand);
        if (operand->region != NULL || operand->space != SPACE_NONE)
            mark(m, operand);
    }
    struct ir_inst *owner = inst->op == IR_PHI ? inst->label->owner : enclosing_construct(inst);
    if (owner != NULL)
        mark(m, owner);

    if (inst->op == IR_CALL) {
        reach_function(m, inst->callee);
    } else if (inst->op == IR_STATUS) {
        inst->operands[0]->flags |= IR_WITH_STATUS;
    } else if (ir_is_construct(inst)) {
        mark_sources(m, &inst->construct->exit);
        for (uint32_t i = 0; i < inst->construct->region_count; i++)
            mark_sources(m, &inst->construct->regions[i].entry);
    }
}

static bool is_affordable(const struct ir_inst *value)
{
    /* Any other handle might be one that cannot be made legal. */
    if (value->type->holds_resource && value->space == SPACE_NONE && value->op != IR_LOAD)
        return value->region != NULL && value->live;
    if (value->region == NULL)
        return value->space == SPACE_NONE || value->live;
    return value->live || value->number != 0;
}

static void forget_dead_parts(struct marking *m, struct ir_inst *whole)
{
    for (uint32_t i = 0; i < whole->count; i++)
        if (!is_affordable(past_idle_phis(m, whole->operands[i])))
            whole->operands[i] = ir_undef(m->module, whole->operands[i]->type);
}

/* A note keeps what can be computed from live values and used globals, and no more, so that debug
 * information changes neither the bindings nor the control flow. */
static void keep_note(void *state, struct ir_inst *inst)
{
    struct marking *m = state;
    bool is_weak = m->module->capabilities.weak_notes;
    inst->number =
        inst->op == IR_NOTE || (is_weak ? inst->op == IR_CONSTRUCT || inst->op == IR_EXTRACT
                                        : ir_has_trait(inst, OP_PURE | OP_READS));
    if (is_weak && inst->op == IR_CONSTRUCT && !inst->live)
        forget_dead_parts(m, inst);
    for (uint32_t i = 0; i < inst->count && inst->number != 0; i++)
        inst->number = is_affordable(past_idle_phis(m, inst->operands[i]));
    if (inst->op != IR_NOTE ||
        (enclosing_construct(inst) != NULL && !enclosing_construct(inst)->live))
        return;
    if (inst->number == 0)
        inst->operands[0] = ir_undef(m->module, inst->operands[0]->type);
    mark(m, inst);
}

static void mark_pending(struct marking *m)
{
    while (m->pending != NULL) {
        struct ir_inst *inst = m->pending;
        m->pending = inst->next_user;
        mark_needs(m, inst);
    }
}

/* Returns the last that stays. */
static struct ir_inst *sweep_list(struct ir_inst **link)
{
    struct ir_inst *last = NULL;
    IR_FOR_EACH (inst, *link) {
        if (!inst->live)
            continue;
        *link = last = inst;
        link = &inst->next;
        if (!ir_is_construct(inst))
            continue;
        sweep_list(&inst->construct->exit.phis);
        for (uint32_t i = 0; i < inst->construct->region_count; i++) {
            struct ir_region *region = &inst->construct->regions[i];
            sweep_list(&region->entry.phis);
            region->last = sweep_list(&region->first);
        }
    }
    *link = NULL;
    return last;
}

static void sweep_function(struct ir_function *function)
{
    function->body->last = sweep_list(&function->body->first);
    uint32_t kept = 0;
    VEC_FOR_EACH (variable, &function->variables)
        if ((*variable)->live)
            function->variables.items[kept++] = *variable;
    function->variables.count = kept;
}

bool remove_dead_code(struct pass_context *context)
{
    struct ir_module *module = context->module;
    struct marking m = {.module = module, .scratch = context->scratch, .needed_traits = OP_EFFECT};
    if (context->capabilities->keeps_wave_operations)
        m.needed_traits |= OP_WAVE;
    VEC_FOR_EACH (global, &module->globals) {
        (*global)->address->live = false;
        (*global)->address->data = NULL;
    }
    VEC_FOR_EACH (entry, &module->entries) {
        reach_function(&m, entry->function);
        reach_function(&m, entry->patch_function);
    }
    VEC_FOR_EACH (function, &module->functions)
        if ((*function)->is_exported)
            reach_function(&m, *function);
    mark_pending(&m);

    uint32_t kept = 0;
    VEC_FOR_EACH (function, &module->functions) {
        if (map_get(&m.reached_functions, pointer_key(*function)) == NULL)
            continue;
        if ((*function)->body != NULL && module->locals.count != 0) {
            visit_region((*function)->body, keep_note, &m);
            mark_pending(&m);
        }
        if ((*function)->body != NULL)
            sweep_function(*function);
        module->functions.items[kept++] = *function;
    }
    module->functions.count = kept;
    VEC_FOR_EACH (global, &module->globals)
        (*global)->is_used = (*global)->address->live;
    return m.found_constant;
}
