/* control.c: constructs and jumps. A block's instructions go straight into the region around it,
 * and move into one of their own only if something leaves early: most inlined calls cost nothing.
 */
#include "compiler/ir/build/internal.h"

enum {
    NESTING_LIMIT = 1000
};

void ir_builder_start(struct ir_builder *b, struct ir_module *module, struct ir_function *function,
                      struct arena *scratch)
{
    function->body = ARENA_NEW(function->arena, struct ir_region);
    function->body->is_open = true;
    function->variables = (ir_inst_list){0};
    *b = (struct ir_builder){.module = module,
                             .types = &module->types,
                             .function = function,
                             .loc = function->loc,
                             .arena = function->arena,
                             .scratch = scratch,
                             .region = function->body};
    ir_note_any_write(b);
}

void ir_builder_finish(struct ir_builder *b)
{
    const struct ir_type *result = b->function->result;
    ir_return(b, result->kind == IR_TYPE_VOID ? NULL : ir_undef(b->module, result));
    b->function->body->is_open = false;
}

static struct ir_inst *new_construct(struct ir_builder *b, enum ir_op op, struct ir_inst *operand,
                                     uint32_t region_count, uint32_t hints)
{
    struct ir_inst *inst = new_inst(b, op, ir_void_type(b->types), operand != NULL);
    if (operand != NULL)
        inst->operands[0] = operand->op == IR_UNDEF ? ir_zero(b->module, operand->type) : operand;
    inst->loc = b->loc;
    inst->flags = (uint8_t)hints;
    inst->construct = ARENA_NEW(b->arena, struct ir_construct);
    inst->construct->exit.owner = inst;
    inst->construct->regions = ARENA_ARRAY(b->arena, struct ir_region, region_count);
    inst->construct->region_count = region_count;
    for (uint32_t i = 0; i < region_count; i++)
        inst->construct->regions[i].entry.owner = inst;
    return inst;
}

static struct ir_frame *push_frame(struct ir_builder *b, enum ir_op op, struct ir_inst *inst)
{
    assert(ir_reachable(b));
    struct ir_frame *frame = arena_alloc(b->scratch, sizeof *frame);
    *frame = (struct ir_frame){.outer = b->frame,
                               .op = op,
                               .depth = b->frame == NULL ? 1 : b->frame->depth + 1,
                               .inst = inst,
                               .holder = b->region,
                               .before = b->region->last,
                               .base = b->changes,
                               .first_slot = b->slot_count};
    if (frame->depth > NESTING_LIMIT)
        context_fatal(b->module->context, b->loc,
                      "control flow nests more than %d deep once calls are inlined", NESTING_LIMIT);
    if (inst != NULL) {
        inst->data = b->changes;
        ir_append(b->region, inst);
    }
    return b->frame = frame;
}

static void add_source(struct ir_builder *b, struct ir_label *label, struct ir_inst *source)
{
    VEC_PUSH(b->arena, &label->sources, source);
}

static void jump(struct ir_builder *b, struct ir_label *label)
{
    if (!ir_reachable(b))
        return;
    struct ir_inst *inst = new_inst(b, IR_JUMP, ir_void_type(b->types), 0);
    inst->loc = b->loc;
    inst->label = label;
    inst->data = b->changes;
    add_source(b, label, inst);
    b->before_jump = b->region->last;
    ir_append(b->region, inst);
    b->region = NULL;
}

static void enter(struct ir_builder *b, struct ir_frame *frame, struct ir_region *region)
{
    if (frame->arm != NULL)
        frame->arm->is_open = false;
    frame->arm = region;
    region->is_open = true;
    b->region = region->entry.sources.count != 0 ? region : NULL;
}

/* Moves the instructions from `first` on to the end of another region. */
static void move_to(struct ir_region *region, struct ir_inst *first, const struct ir_inst *end)
{
    for (struct ir_inst *inst = first, *next; inst != end; inst = next) {
        next = inst->next;
        ir_append(region, inst);
        if (ir_is_construct(inst))
            IR_FOR_EACH (phi, inst->construct->exit.phis)
                phi->region = region;
    }
}

static void cut_after(struct ir_region *region, struct ir_inst *last)
{
    region->last = last;
    if (last == NULL)
        region->first = NULL;
    else
        last->next = NULL;
}

static void leave_through_exit(struct ir_builder *b, struct ir_frame *frame)
{
    struct ir_label *exit = &frame->inst->construct->exit;
    if (frame->arm != NULL)
        frame->arm->is_open = false;
    b->frame = frame->outer;
    b->region = exit->sources.count != 0 ? frame->holder : NULL;
    ir_merge_slots(b, frame, exit);
}

struct ir_frame *ir_begin_if(struct ir_builder *b, struct ir_inst *condition, uint32_t hints)
{
    bool is_negated = condition->op == IR_NOT;
    struct ir_inst *inst =
        new_construct(b, IR_IF, is_negated ? condition->operands[0] : condition, 2, hints);
    struct ir_frame *frame = push_frame(b, IR_IF, inst);
    for (uint32_t i = 0; i < 2; i++)
        add_source(b, &inst->construct->regions[i].entry, inst);
    enter(b, frame, &inst->construct->regions[is_negated]);
    return frame;
}

void ir_begin_else(struct ir_builder *b)
{
    struct ir_frame *frame = b->frame;
    struct ir_construct *construct = frame->inst->construct;
    jump(b, &construct->exit);
    ir_undo_changes(b, frame->base);
    enter(b, frame, &construct->regions[frame->arm == &construct->regions[0]]);
    frame->has_default = true;
}

static void end_if(struct ir_builder *b, struct ir_frame *frame)
{
    struct ir_label *exit = &frame->inst->construct->exit;
    if (!frame->has_default)
        ir_begin_else(b);
    jump(b, exit);
    if (exit->sources.count == 1) {
        /* Only one arm goes on. After the `if`, its values stay visible. */
        struct ir_inst *last = exit->sources.items[0];
        struct ir_region *arm = last->region;
        move_to(frame->holder, arm->first, last);
        arm->first = last;
    }
    leave_through_exit(b, frame);
}

struct ir_frame *ir_begin_block(struct ir_builder *b)
{
    return push_frame(b, IR_BLOCK, NULL);
}

static void end_block(struct ir_builder *b, struct ir_frame *frame)
{
    if (frame->inst == NULL) {
        b->frame = frame->outer;
        return;
    }
    struct ir_construct *construct = frame->inst->construct;
    struct ir_region *holder = frame->holder, *body = &construct->regions[0];
    jump(b, &construct->exit);
    if (construct->exit.sources.count == 1 && construct->exit.sources.items[0] == holder->last) {
        cut_after(holder, b->before_jump);
        b->region = holder;
        b->frame = frame->outer;
        return;
    }
    struct ir_inst *first = frame->before != NULL ? frame->before->next : holder->first;
    cut_after(holder, frame->before);
    move_to(body, first, NULL);
    add_source(b, &body->entry, frame->inst);
    ir_append(holder, frame->inst);
    leave_through_exit(b, frame);
}

struct ir_frame *ir_begin_loop(struct ir_builder *b, uint32_t hints)
{
    struct ir_inst *inst = new_construct(b, IR_LOOP, NULL, 2, hints);
    struct ir_frame *frame = push_frame(b, IR_LOOP, inst);
    add_source(b, &inst->construct->regions[0].entry, inst);
    enter(b, frame, &inst->construct->regions[0]);
    ir_open_loop_slots(b, frame);
    if (b->notes_local_writes)
        ir_note_outside_write(b);
    else
        ir_note_any_write(b);
    return frame;
}

static void enter_continuing(struct ir_builder *b, struct ir_frame *loop)
{
    struct ir_region *continuing = &loop->inst->construct->regions[1];
    jump(b, &continuing->entry);
    enter(b, loop, continuing);
    ir_merge_slots(b, loop, &continuing->entry);
}

/* Without a `continue`, the step stays in the body and can share its values. */
void ir_begin_continuing(struct ir_builder *b)
{
    if (b->frame->inst->construct->regions[1].entry.sources.count != 0)
        enter_continuing(b, b->frame);
}

static void end_loop(struct ir_builder *b, struct ir_frame *loop)
{
    struct ir_construct *construct = loop->inst->construct;
    if (loop->arm != &construct->regions[1])
        enter_continuing(b, loop);
    bool repeats = ir_reachable(b);
    jump(b, &construct->regions[0].entry);
    ir_close_loop_slots(b, loop, repeats);
    if (!repeats) {
        loop->inst->op = IR_BLOCK;
        loop->inst->flags = 0;
        construct->region_count = 1;
    }
    leave_through_exit(b, loop);
}

struct ir_frame *ir_begin_switch(struct ir_builder *b, struct ir_inst *selector,
                                 uint32_t case_count, uint32_t hints)
{
    struct ir_inst *inst = new_construct(b, IR_SWITCH, selector, case_count + 1, hints);
    struct ir_frame *frame = push_frame(b, IR_SWITCH, inst);
    inst->construct->region_count = 0;
    b->region = NULL;
    return frame;
}

void ir_begin_case(struct ir_builder *b, const uint64_t *values, uint32_t count, bool is_default)
{
    struct ir_frame *frame = b->frame;
    struct ir_construct *construct = frame->inst->construct;
    struct ir_region *region = &construct->regions[construct->region_count++];
    region->cases = values;
    region->case_count = count;
    region->is_default = is_default;
    frame->has_default |= is_default;
    add_source(b, &region->entry, frame->inst);
    jump(b, &region->entry);
    enter(b, frame, region);
    ir_merge_slots(b, frame, &region->entry);
}

static void end_switch(struct ir_builder *b, struct ir_frame *frame)
{
    jump(b, &frame->inst->construct->exit);
    if (!frame->has_default) {
        ir_begin_case(b, NULL, 0, true);
        jump(b, &frame->inst->construct->exit);
    }
    leave_through_exit(b, frame);
}

void ir_end(struct ir_builder *b)
{
    struct ir_frame *frame = b->frame;
    if (frame->op == IR_IF)
        end_if(b, frame);
    else if (frame->op == IR_BLOCK)
        end_block(b, frame);
    else if (frame->op == IR_LOOP)
        end_loop(b, frame);
    else
        end_switch(b, frame);
}

void ir_break(struct ir_builder *b, struct ir_frame *frame)
{
    if (!ir_reachable(b))
        return;
    if (frame->inst == NULL)
        frame->inst = new_construct(b, IR_BLOCK, NULL, 1, 0);
    jump(b, &frame->inst->construct->exit);
}

void ir_continue(struct ir_builder *b, struct ir_frame *loop)
{
    jump(b, &loop->inst->construct->regions[1].entry);
}

void ir_return(struct ir_builder *b, struct ir_inst *value)
{
    if (!ir_reachable(b))
        return;
    if (value == NULL)
        value = b->module->absent;
    else if (b->split_aggregates)
        value = ir_expand(b, value);
    struct ir_inst model = {
        .op = IR_RETURN, .type = ir_void_type(b->types), .count = 1, .operands = &value};
    ir_emit(b, &model);
    b->region = NULL;
}
