/* precise.c: sets the flag on all that contributes to a precise value: its operands, the branches
 * that choose between them, what was stored where it is loaded, and the functions that it calls. */
#include "compiler/passes/internal.h"

struct spreading {
    struct arena *scratch;
    const target_option_list *options;
    bool everything, names_outputs;
    ir_inst_list pending;
    struct map writes; /* a root's last store or a function's last return; `data` links the rest */
    struct ir_function *function;
};

static void require(struct spreading *s, struct ir_inst *inst)
{
    if (inst->region == NULL || inst->live)
        return;
    inst->live = true;
    inst->flags |= IR_PRECISE;
    VEC_PUSH(s->scratch, &s->pending, inst);
}

/* Whether -precise-output names the global. A semantic without an index has index 0. */
static bool is_named_precise(struct spreading *s, const struct ir_global *output)
{
    const struct ir_stage_variable *stage = &output->stage;
    VEC_FOR_EACH (option, s->options) {
        if (stage->semantic == NULL || option->value_count == 0 ||
            !text_equal(option->name, "precise-output"))
            continue;
        const char *indexed =
            arena_printf(s->scratch, "%s%u", stage->semantic, stage->semantic_index);
        if (text_equal_ignoring_case(option->values[0], indexed) ||
            (stage->semantic_index == 0 &&
             text_equal_ignoring_case(option->values[0], stage->semantic)))
            return true;
    }
    return false;
}

static void find_seeds(void *state, struct ir_inst *inst)
{
    struct spreading *s = state;
    inst->live = false;
    if (s->everything) {
        inst->flags |= IR_PRECISE;
        return;
    }
    if (inst->op == IR_MARK_PRECISE || (inst->flags & IR_PRECISE) != 0)
        require(s, inst);
    if (s->names_outputs && inst->op == IR_STORE && inst->operands[0]->space == SPACE_OUTPUT &&
        is_named_precise(s, ir_address_root(inst->operands[0])->global))
        require(s, inst);
    if (inst->op == IR_STORE || inst->op == IR_RETURN) {
        uint64_t place = inst->op == IR_STORE ? pointer_key(ir_address_root(inst->operands[0]))
                                              : pointer_key(s->function);
        inst->data = map_get(&s->writes, place);
        map_put(s->scratch, &s->writes, place, inst);
    }
}

static void require_writes(struct spreading *s, const void *place)
{
    for (struct ir_inst *write = map_get(&s->writes, pointer_key(place)); write != NULL;
         write = write->data)
        require(s, write);
    map_put(s->scratch, &s->writes, pointer_key(place), NULL);
}

static void require_branches(struct spreading *s, const struct ir_label *label)
{
    require(s, label->owner);
    VEC_FOR_EACH (source, &label->sources)
        for (struct ir_inst *inner = *source; inner != label->owner;
             inner = enclosing_construct(inner))
            require(s, inner);
}

void spread_precise(struct pass_context *context)
{
    struct spreading s = {.scratch = context->scratch,
                          .options = &context->module->settings.options,
                          .names_outputs =
                              target_option(&context->module->settings, "precise-output") != NULL,
                          .everything = context->module->settings.all_precise};
    VEC_FOR_EACH (function, &context->module->functions) {
        s.function = *function;
        if ((*function)->body != NULL)
            visit_region((*function)->body, find_seeds, &s);
    }
    while (s.pending.count != 0) {
        struct ir_inst *inst = s.pending.items[--s.pending.count];
        for (uint32_t i = 0; i < inst->count; i++)
            require(&s, inst->operands[i]);
        if (inst->op == IR_PHI)
            require_branches(&s, inst->label);
        else if (inst->op == IR_CALL)
            require_writes(&s, inst->callee);
        else if (inst->op == IR_LOAD && !ir_space_info[inst->operands[0]->space].read_only)
            require_writes(&s, ir_address_root(inst->operands[0]));
    }
}
