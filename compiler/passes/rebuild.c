/* rebuild.c: copying a function through the builder. */
#include "compiler/passes/rebuild.h"

enum {
    ELSE_DEPTH_LIMIT = 32,
    PHI_CYCLE_LIMIT = 32,
};

bool is_idle_phi(const struct ir_inst *phi)
{
    if (phi->label->sources.items[0] != phi->label->owner)
        return false;
    const struct ir_inst *first = phi->operands[0], *cycle[PHI_CYCLE_LIMIT];
    /* Only a constant or undef is the same value whichever trip of an outer loop it comes from. */
    uint32_t limit = first->region == NULL ? PHI_CYCLE_LIMIT : 1, count = 1;
    cycle[0] = phi;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = 0; i < cycle[next]->count; i++) {
            const struct ir_inst *value = cycle[next]->operands[i];
            if (value == first)
                continue;
            uint32_t place = 0;
            while (place < count && cycle[place] != value)
                place++;
            if (value->op != IR_PHI || place == limit)
                return false;
            cycle[place] = value;
            count += place == count;
        }
    }
    return true;
}

static bool is_packed(const struct rebuild *r, const struct ir_inst *phi)
{
    return r->packed_handle != NULL && ir_is_bound(phi->type);
}

struct join *open_join(struct rebuild *r, struct ir_label *label)
{
    struct ir_builder *b = &r->builder;
    uint32_t count = 0;
    IR_FOR_EACH (phi, label->phis)
        count++;
    struct join *join = label->data = ARENA_NEW(b->scratch, struct join);
    join->slots = ARENA_ARRAY(b->scratch, struct ir_slot *, count);
    count = 0;
    IR_FOR_EACH (phi, label->phis) {
        const struct ir_type *type = is_packed(r, phi) ? r->packed_handle : phi->type;
        join->slots[count++] = is_idle_phi(phi) ? NULL : ir_slot_new(b, type);
    }
    for (uint32_t i = 0; i < label->sources.count; i++)
        label->sources.items[i]->number = i;
    return join;
}

void send_values(struct rebuild *r, struct ir_label *label, const struct ir_inst *source)
{
    struct ir_slot **slot = ((struct join *)label->data)->slots;
    IR_FOR_EACH (phi, label->phis) {
        if (*slot != NULL) {
            struct ir_inst *value = rebuilt(phi->operands[source->number]);
            ir_slot_set(&r->builder, *slot, is_packed(r, phi) ? r->pack_handle(r, value) : value);
        }
        slot++;
    }
}

void receive_values(struct rebuild *r, struct ir_label *label)
{
    struct ir_slot **slot = ((struct join *)label->data)->slots;
    IR_FOR_EACH (phi, label->phis) {
        r->builder.loc = phi->loc;
        if (*slot == NULL)
            phi->replacement = rebuilt(phi->operands[0]);
        else if (is_packed(r, phi))
            phi->replacement = r->unpack_handle(r, phi, ir_slot_get(&r->builder, *slot));
        else
            phi->replacement = ir_slot_get(&r->builder, *slot);
        slot++;
    }
}

void go_to_join(struct rebuild *r, const struct join *join)
{
    if (join->continues)
        ir_continue(&r->builder, join->frame);
    else if (join->frame != NULL)
        ir_break(&r->builder, join->frame);
}

static uint32_t hints_of(const struct ir_inst *construct)
{
    return construct->flags & (IR_HINT_BRANCH | IR_HINT_FLATTEN);
}

static void rebuild_from(struct rebuild *r, struct ir_inst *first, struct ir_label *next);

/* Whether some way through the region ends with a jump to the label. */
static bool ends_at(const struct ir_region *region, const struct ir_label *label)
{
    const struct ir_inst *last = region->last;
    if (last->op == IR_IF)
        return ends_at(&last->construct->regions[0], label) ||
               ends_at(&last->construct->regions[1], label);
    return last->op == IR_JUMP && last->label == label;
}

/* The arm of an `if` that alone goes on, where the other leaves for `next`; or NULL. */
static struct ir_region *staying_arm(const struct ir_inst *inst, const struct ir_label *next)
{
    const struct ir_construct *construct = inst->construct;
    if (next == NULL || construct->exit.sources.count != 1 || next->owner->op == IR_IF)
        return NULL;
    struct ir_region *arm = construct->exit.sources.items[0]->region;
    return ends_at(&construct->regions[arm == &construct->regions[0]], next) ? arm : NULL;
}

/* An `if` that only chooses between values which are already there. */
static bool is_bare_choice(const struct ir_inst *inst)
{
    const struct ir_construct *construct = inst->construct;
    return (inst->flags & IR_HINT_BRANCH) == 0 && construct->exit.sources.count == 2 &&
           construct->regions[0].first->op == IR_JUMP && construct->regions[1].first->op == IR_JUMP;
}

void rebuild_as_selects(struct rebuild *r, struct ir_inst *branch)
{
    struct ir_construct *construct = branch->construct;
    uint32_t then = ir_source_index(&construct->exit, construct->regions[0].last);
    IR_FOR_EACH (phi, construct->exit.phis) {
        r->builder.loc = phi->loc;
        r->builder.flags = phi->flags & IR_PRECISE;
        phi->replacement = ir_select(&r->builder, rebuilt(branch->operands[0]),
                                     rebuilt(phi->operands[then]), rebuilt(phi->operands[!then]));
    }
}

/* With `staying`, all that follows the `if` moves into that arm. */
static void rebuild_if(struct rebuild *r, struct ir_inst *inst, struct ir_label *next,
                       const struct ir_region *staying)
{
    struct ir_builder *b = &r->builder;
    struct ir_construct *construct = inst->construct;
    struct ir_inst *condition = rebuilt(inst->operands[0]);
    bool is_known = condition->op == IR_CONSTANT || condition->op == IR_UNDEF;
    open_join(r, &construct->exit);
    if (!is_known)
        ir_begin_if(b, condition, hints_of(inst));
    for (uint32_t i = 0; i < 2; i++) {
        struct ir_region *arm = &construct->regions[i];
        if (is_known && i == condition->bits)
            continue;
        if (!is_known && i == 1)
            ir_begin_else(b);
        rebuild_region(r, arm, arm == staying ? NULL : next);
        if (arm == staying) {
            receive_values(r, &construct->exit);
            r->else_depth++;
            rebuild_from(r, inst->next, next);
            r->else_depth--;
        }
    }
    if (!is_known)
        ir_end(b);
    if (staying == NULL)
        receive_values(r, &construct->exit);
}

static void rebuild_block(struct rebuild *r, struct ir_construct *block)
{
    open_join(r, &block->regions[0].entry);
    receive_values(r, &block->regions[0].entry);
    struct join *exit = open_join(r, &block->exit);
    exit->frame = ir_begin_block(&r->builder);
    rebuild_region(r, &block->regions[0], &block->exit);
    ir_end(&r->builder);
    receive_values(r, &block->exit);
}

static void note_local_write(void *state, struct ir_inst *inst)
{
    struct rebuild *r = state;
    for (uint32_t i = 0; ir_has_trait(inst, OP_EFFECT) && i < inst->count; i++) {
        if (inst->operands[i]->space != SPACE_LOCAL)
            continue;
        struct ir_inst *variable = ir_address_root(inst->operands[i]);
        if (r->note_write != NULL)
            r->note_write(r, variable);
        else
            ir_note_write(&r->builder, variable);
    }
}

static void rebuild_loop(struct rebuild *r, struct ir_inst *inst)
{
    struct ir_construct *loop = inst->construct;
    struct ir_region *body = &loop->regions[0], *continuing = &loop->regions[1];
    struct join *exit = open_join(r, &loop->exit), *again = open_join(r, &continuing->entry);
    open_join(r, &body->entry);
    send_values(r, &body->entry, inst);
    for (uint32_t i = 0; i < 2 && r->builder.function->variables.count != 0; i++)
        visit_region(&loop->regions[i], note_local_write, r);
    exit->frame = again->frame = ir_begin_loop(&r->builder, hints_of(inst));
    again->continues = true;
    receive_values(r, &body->entry);
    rebuild_region(r, body, &continuing->entry);
    ir_begin_continuing(&r->builder);
    receive_values(r, &continuing->entry);
    rebuild_region(r, continuing, NULL);
    ir_end(&r->builder);
    receive_values(r, &loop->exit);
}

static uint32_t case_taken(const struct ir_construct *construct, uint64_t selector)
{
    uint32_t fallback = 0;
    for (uint32_t i = 0; i < construct->region_count; i++) {
        const struct ir_region *region = &construct->regions[i];
        for (uint32_t k = 0; k < region->case_count; k++)
            if (region->cases[k] == selector)
                return i;
        if (region->is_default)
            fallback = i;
    }
    return fallback;
}

/* Otherwise each case that is run into would merge the slots of all those before it. */
static void retire_join(const struct ir_label *label)
{
    struct ir_slot **slot = ((struct join *)label->data)->slots;
    for (const struct ir_inst *phi = label->phis; phi != NULL; phi = phi->next, slot++)
        if (*slot != NULL)
            ir_slot_retire(*slot);
}

static void rebuild_switch(struct rebuild *r, struct ir_inst *inst)
{
    struct ir_builder *b = &r->builder;
    struct ir_construct *construct = inst->construct;
    struct ir_inst *selector = rebuilt(inst->operands[0]);
    bool is_known = selector->op == IR_CONSTANT;
    for (uint32_t i = 0; i < construct->region_count; i++) {
        open_join(r, &construct->regions[i].entry);
        send_values(r, &construct->regions[i].entry, inst);
    }
    struct join *exit = open_join(r, &construct->exit);
    exit->frame = is_known ? ir_begin_block(b)
                           : ir_begin_switch(b, selector, construct->region_count, hints_of(inst));
    for (uint32_t i = is_known ? case_taken(construct, selector->bits) : 0;
         i < construct->region_count; i++) {
        struct ir_region *region = &construct->regions[i];
        if (!is_known)
            ir_begin_case(b, region->cases, region->case_count, region->is_default);
        receive_values(r, &region->entry);
        retire_join(&region->entry);
        rebuild_region(r, region, NULL);
    }
    ir_end(b);
    receive_values(r, &construct->exit);
}

static ALWAYS_INLINE void rebuild_operation(struct rebuild *r, struct ir_inst *inst)
{
    struct ir_builder *b = &r->builder;
    struct ir_inst *few[FEW_PARTS];
    struct ir_inst **operands = ir_room(b, few, inst->count);
    bool is_settled = r->keeps_values && (ir_op_info[inst->op].traits & OP_MATH) == OP_MATH;
    for (uint32_t i = 0; i < inst->count; i++) {
        operands[i] = rebuilt(inst->operands[i]);
        is_settled &=
            operands[i]->op == inst->operands[i]->op && (i == 0 || operands[i] != operands[i - 1]);
    }
    if (is_settled)
        inst->replacement = ir_copy(b, inst, operands);
    else
        inst->replacement =
            ir_build(b, inst->op, inst->type, operands, inst->count, inst->immediate);
}

void rebuild_inst(struct rebuild *r, struct ir_inst *inst)
{
    switch (inst->op) {
    case IR_IF:
        rebuild_if(r, inst, NULL, NULL);
        break;
    case IR_BLOCK:
        rebuild_block(r, inst->construct);
        break;
    case IR_LOOP:
        rebuild_loop(r, inst);
        break;
    case IR_SWITCH:
        rebuild_switch(r, inst);
        break;
    case IR_JUMP:
        send_values(r, inst->label, inst);
        go_to_join(r, inst->label->data);
        break;
    case IR_RETURN:
        ir_return(&r->builder, rebuilt(inst->operands[0]));
        break;
    case IR_MARK_PRECISE:
        inst->replacement = rebuilt(inst->operands[0]);
        break;
    default:
        rebuild_operation(r, inst);
        break;
    }
}

static void rebuild_from(struct rebuild *r, struct ir_inst *first, struct ir_label *next)
{
    struct ir_builder *b = &r->builder;
    for (struct ir_inst *inst = first; inst != NULL && ir_reachable(b); inst = inst->next) {
        b->loc = inst->loc;
        b->flags = inst->flags & IR_PRECISE;
        if (inst->op == IR_JUMP && inst->label == next) {
            send_values(r, next, inst);
        } else if (r->rewrite != NULL && r->rewrite(r, inst)) {
            continue;
        } else if (inst->op > IR_MARK_PRECISE) { /* most are, and need no second look */
            rebuild_operation(r, inst);
        } else if (inst->op != IR_IF) {
            rebuild_inst(r, inst);
        } else if ((r->context->optimize || r->needs_selects) && r->packed_handle == NULL &&
                   is_bare_choice(inst)) {
            rebuild_as_selects(r, inst);
        } else {
            const struct ir_region *staying =
                r->else_depth < ELSE_DEPTH_LIMIT ? staying_arm(inst, next) : NULL;
            rebuild_if(r, inst, staying != NULL || inst->next == NULL ? next : NULL, staying);
            if (staying != NULL)
                return;
        }
    }
}

void rebuild_region(struct rebuild *r, struct ir_region *region, struct ir_label *next)
{
    rebuild_from(r, region->first, next);
}

struct ir_region *rebuild_start(struct rebuild *r, struct pass_context *context,
                                struct ir_function *function)
{
    struct ir_function old = *function;
    r->old_arena = old.arena;
    function->arena = context_new_arena(context->module->context);
    ir_builder_start(&r->builder, context->module, function, context->scratch);
    function->variables = old.variables;
    r->context = context;
    r->keeps_values &= context->is_folded;
    r->builder.inexact = context->optimize;
    r->builder.drops_zero_products = context->capabilities->drops_zero_products;
    r->builder.split_aggregates = r->builder.notes_local_writes = true;
    r->builder.split_vectors = !context->capabilities->native_vectors;
    r->builder.vector_arithmetic =
        r->builder.split_vectors && context->capabilities->vector_arithmetic;
    return old.body;
}

void rebuild_finish(struct rebuild *r, struct ir_region *old_body)
{
    rebuild_region(r, old_body, NULL);
    ir_builder_finish(&r->builder);
    if (r->old_arena != r->builder.module->arena)
        context_return_arena(r->builder.module->context, r->old_arena);
}

bool simplify(struct pass_context *context, struct ir_function *function)
{
    rebuild_function(&(struct rebuild){0}, context, function);
    return true;
}
