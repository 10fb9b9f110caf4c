/* jumps.c: a jump that goes too far notes its destination and breaks out of what is in its way.
 * A test after that construct takes it on from there. */
#include "compiler/passes/rebuild.h"

typedef VEC(struct ir_label *) label_list;

struct shortening {
    struct rebuild rebuild;
    struct ir_slot *is_pending, *destination;
    const struct capabilities *capabilities;
    bool is_needed;
    struct map passing; /* for a construct's id, the labels that jumps out of it are bound for */
};

/* The first loop that a jump leaves, if it goes on to the end of another or past it; or NULL. */
static struct ir_inst *inner_loop_left(const struct ir_inst *inst, const struct ir_label *label)
{
    struct ir_inst *inner = NULL;
    for (struct ir_inst *around = enclosing_construct(inst);;
         around = enclosing_construct(around)) {
        if (around->op == IR_LOOP && inner != NULL)
            return inner;
        if (around == label->owner)
            return NULL;
        if (around->op == IR_LOOP)
            inner = around;
    }
}

/* The construct to leave first on the way from `inst` to the label; NULL if a jump gets there. */
static struct ir_inst *obstacle(const struct ir_inst *inst, const struct ir_label *label,
                                const struct capabilities *capabilities)
{
    if (capabilities->far_jumps)
        return capabilities->single_loop_exits ? inner_loop_left(inst, label) : NULL;
    struct ir_inst *innermost = NULL;
    for (struct ir_inst *around = enclosing_construct(inst); around != label->owner;
         around = enclosing_construct(around)) {
        if (around->op == IR_LOOP)
            return around;
        if (innermost == NULL && around->op != IR_IF)
            innermost = around;
    }
    return label->owner->op == IR_LOOP ? NULL : innermost;
}

static bool only_returns(const struct ir_label *label)
{
    const struct ir_inst *next = label->owner->next;
    return is_exit(label) && next != NULL && next->op == IR_RETURN &&
           ir_is_absent(next->operands[0]);
}

static uint32_t place_in(struct shortening *s, const struct ir_inst *construct,
                         struct ir_label *label)
{
    struct arena *scratch = s->rebuild.builder.scratch;
    label_list *labels = map_get(&s->passing, construct->id);
    if (labels == NULL)
        map_put(scratch, &s->passing, construct->id, labels = ARENA_NEW(scratch, label_list));
    for (uint32_t i = 0; i < labels->count; i++)
        if (labels->items[i] == label)
            return i;
    VEC_PUSH(scratch, labels, label);
    return labels->count - 1;
}

static void head_for(struct shortening *s, const struct ir_inst *from, struct ir_label *label)
{
    struct ir_builder *b = &s->rebuild.builder;
    struct ir_inst *in_the_way = obstacle(from, label, s->capabilities);
    if (label->owner->op != IR_IF)
        ir_slot_set(b, s->is_pending, ir_bool(b->module, in_the_way != NULL));
    if (in_the_way == NULL) {
        go_to_join(&s->rebuild, label->data);
        return;
    }
    ir_slot_set(b, s->destination, ir_u32(b->module, place_in(s, in_the_way, label)));
    go_to_join(&s->rebuild, in_the_way->construct->exit.data);
}

static void resume_jumps(struct shortening *s, const struct ir_inst *construct)
{
    struct ir_builder *b = &s->rebuild.builder;
    const label_list *labels = map_get(&s->passing, construct->id);
    if (labels == NULL || !ir_reachable(b))
        return;
    bool may_stay = construct->construct->exit.sources.count != 0;
    struct ir_inst *destination = ir_slot_get(b, s->destination);
    if (may_stay)
        ir_begin_if(b, ir_slot_get(b, s->is_pending), 0);
    for (uint32_t i = 0; i + 1 < labels->count; i++) {
        ir_begin_if(b, ir_binary(b, IR_EQ, destination, ir_u32(b->module, i)), 0);
        head_for(s, construct, labels->items[i]);
        ir_end(b);
    }
    head_for(s, construct, VEC_LAST(labels));
    if (may_stay)
        ir_end(b);
    ir_slot_set(b, s->is_pending, ir_bool(b->module, false));
}

static bool rewrite_control(struct rebuild *r, struct ir_inst *inst)
{
    struct shortening *s = (struct shortening *)r;
    if (inst->op == IR_JUMP && inst->label->owner->op == IR_BLOCK && only_returns(inst->label)) {
        ir_return(&r->builder, NULL);
    } else if (inst->op == IR_JUMP) {
        send_values(r, inst->label, inst);
        head_for(s, inst, inst->label);
    } else if (ir_is_construct(inst) && inst->op != IR_IF) {
        ir_slot_set(&r->builder, s->is_pending, ir_bool(r->builder.module, false));
        rebuild_inst(r, inst);
        resume_jumps(s, inst);
    } else {
        return false;
    }
    return true;
}

bool jump_goes_too_far(const struct ir_inst *jump, const struct capabilities *capabilities)
{
    return obstacle(jump, jump->label, capabilities) != NULL;
}

static void find_far_jump(void *state, struct ir_inst *construct)
{
    struct shortening *s = state;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        const struct ir_inst *last = construct->construct->regions[i].last;
        s->is_needed |=
            last != NULL && last->op == IR_JUMP && jump_goes_too_far(last, s->capabilities);
    }
}

bool shorten_jumps(struct pass_context *context, struct ir_function *function)
{
    struct shortening s = {.rebuild = {.rewrite = rewrite_control, .keeps_values = true},
                           .capabilities = context->capabilities};
    visit_constructs(function->body, find_far_jump, &s);
    if (!s.is_needed)
        return false;
    struct ir_region *old_body = rebuild_start(&s.rebuild, context, function);
    struct ir_builder *b = &s.rebuild.builder;
    s.is_pending = ir_slot_new(b, ir_scalar_type(b->types, IR_BOOL));
    s.destination = ir_slot_new(b, ir_scalar_type(b->types, IR_U32));
    rebuild_finish(&s.rebuild, old_body);
    return true;
}
