/* slot.c: SSA construction. Each assignment goes into a log that only grows at its head, so a jump
 * records the state of all slots with one pointer, and a merge looks only at what changed.
 *
 * What a loop will assign is unknown at its start. A slot from outside gets a phi there when it is
 * first read inside, or else at the loop's end if it was assigned. The phi is then put into the log
 * behind the loop's marker, where the jumps that have already left will find it. */
#include "compiler/ir/build/internal.h"

struct ir_change {
    struct ir_change *previous;
    struct ir_slot *slot; /* NULL in a loop's marker */
    struct ir_inst *value, *old_value;
    uint32_t old_loop_depth;
    uint32_t merge_mark;
};

struct ir_carried {
    struct ir_slot *slot;
    struct ir_inst *phi;
};

static uint32_t depth_of(const struct ir_frame *loop)
{
    return loop == NULL ? 0 : loop->loop_depth;
}

static void init_slot(struct ir_builder *b, struct ir_slot *slot, const struct ir_type *type)
{
    *slot = (struct ir_slot){.type = type, .id = b->slot_count++, .loop_depth = depth_of(b->loop)};
    slot->spans_cases = b->frame != NULL && b->frame->op == IR_SWITCH;
    if (!ir_is_aggregate(type) && !ir_splits(b, type))
        return;
    slot->parts = arena_alloc(b->scratch, sizeof *slot * type->length);
    for (uint32_t i = 0; i < type->length; i++)
        init_slot(b, &slot->parts[i], ir_part_type(type, i));
}

struct ir_slot *ir_slot_new(struct ir_builder *b, const struct ir_type *type)
{
    struct ir_slot *slot = arena_alloc(b->scratch, sizeof *slot);
    init_slot(b, slot, type);
    return slot;
}

static struct ir_inst *new_phi(struct ir_builder *b, struct ir_label *label,
                               struct ir_region *region, const struct ir_type *type, uint32_t count)
{
    struct ir_inst *phi = new_inst(b, IR_PHI, type, count);
    phi->loc = label->owner->loc;
    phi->region = region;
    phi->label = label;
    phi->next = label->phis;
    label->phis = phi;
    return phi;
}

static struct ir_inst *value_in(struct ir_builder *b, struct ir_slot *slot, struct ir_frame *loop)
{
    if (slot->loop_depth >= depth_of(loop))
        return slot->value != NULL ? slot->value : ir_undef(b->module, slot->type);
    struct ir_inst *initial = value_in(b, slot, loop->outer_loop);
    struct ir_region *body = &loop->inst->construct->regions[0];
    struct ir_inst *phi = new_phi(b, &body->entry, body, slot->type, 2);
    phi->operands[0] = initial;
    phi->operands[1] = phi;
    phi->flags = initial->flags & IR_NON_UNIFORM;
    VEC_PUSH(b->scratch, &loop->carried, (struct ir_carried){slot, phi});
    slot->value = phi;
    slot->loop_depth = loop->loop_depth;
    return phi;
}

struct ir_inst *ir_slot_get(struct ir_builder *b, struct ir_slot *slot)
{
    if (!ir_reachable(b))
        return ir_undef(b->module, slot->type);
    if (slot->parts == NULL)
        return value_in(b, slot, b->loop);
    struct ir_inst *few[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, slot->type->length);
    for (uint32_t i = 0; i < slot->type->length; i++)
        parts[i] = ir_slot_get(b, &slot->parts[i]);
    return ir_construct(b, slot->type, parts);
}

static struct ir_change *new_change(struct ir_builder *b, struct ir_change change)
{
    struct ir_change *copy = arena_alloc(b->scratch, sizeof *copy);
    *copy = change;
    return copy;
}

void ir_slot_set(struct ir_builder *b, struct ir_slot *slot, struct ir_inst *value)
{
    if (!ir_reachable(b))
        return;
    if (slot->parts != NULL) {
        for (uint32_t i = 0; i < slot->type->length; i++)
            ir_slot_set(b, &slot->parts[i], ir_extract(b, value, i));
        return;
    }
    if (slot->value == value && slot->loop_depth == depth_of(b->loop))
        return;
    /* No merge asks about a slot of the innermost construct, unless one case runs into another. */
    if (b->frame != NULL && (slot->id < b->frame->first_slot || slot->spans_cases))
        b->changes = new_change(
            b, (struct ir_change){b->changes, slot, value, slot->value, slot->loop_depth, 0});
    slot->value = value;
    slot->loop_depth = depth_of(b->loop);
}

void ir_slot_retire(struct ir_slot *slot)
{
    slot->is_retired = true;
    for (uint32_t i = 0; slot->parts != NULL && i < slot->type->length; i++)
        ir_slot_retire(&slot->parts[i]);
}

void ir_undo_changes(struct ir_builder *b, struct ir_change *base)
{
    for (; b->changes != base; b->changes = b->changes->previous) {
        struct ir_slot *slot = b->changes->slot;
        if (slot != NULL) {
            slot->value = b->changes->old_value;
            slot->loop_depth = b->changes->old_loop_depth;
        }
    }
}

/* A slot's value from each source of a label; NULL where it is unchanged. */
struct row {
    struct ir_slot *slot;
    struct ir_inst **values;
    struct ir_inst *at_fork; /* likewise, at the merge's `fork` */
};

static struct ir_inst *merge_row(struct ir_builder *b, struct ir_label *label, struct row row)
{
    uint32_t count = label->sources.count;
    struct ir_inst *only = NULL;
    bool varies = false;
    for (uint32_t i = 0; i < count; i++) {
        if (row.values[i] == NULL)
            row.values[i] = value_in(b, row.slot, b->loop);
        if (row.values[i]->op == IR_UNDEF)
            continue;
        varies |= only != NULL && only != row.values[i];
        only = row.values[i];
    }
    if (only == NULL)
        return row.values[0];
    if (!varies && ir_is_visible(only))
        return only;

    struct ir_inst model = {
        .op = IR_PHI, .type = row.slot->type, .count = count, .operands = row.values};
    model.label = label;
    struct ir_inst *phi = ir_find_number(b, &model, 0);
    if (phi != NULL)
        return phi;
    phi = new_phi(b, label, b->region, model.type, count);
    for (uint32_t i = 0; i < count; i++) {
        phi->operands[i] = row.values[i];
        phi->flags |= row.values[i]->flags & IR_NON_UNIFORM;
    }
    ir_add_number(b, &model, 0, phi);
    return phi;
}

/* The sources' logs form a tree. A run of `break`s hangs from one long path of it, which is walked
 * twice in all: the values are kept for the last place at which a source left an earlier one. */
struct merge {
    const struct ir_frame *frame;
    const struct ir_change *base, *fork;
    bool is_case;
    uint32_t mark, source_count;
    VEC(struct row) rows;
};

/* NULL if the slot does not outlast the construct. */
static struct row *row_of(struct ir_builder *b, struct merge *merge, struct ir_slot *slot)
{
    if (slot == NULL || slot->is_retired ||
        (slot->id >= merge->frame->first_slot && !(merge->is_case && slot->spans_cases)))
        return NULL;
    if (slot->merge_mark != merge->mark) {
        slot->merge_mark = merge->mark;
        slot->merge_row = merge->rows.count;
        struct ir_inst **values = ARENA_ARRAY(b->scratch, struct ir_inst *, merge->source_count);
        VEC_PUSH(b->scratch, &merge->rows, (struct row){slot, values, NULL});
    }
    return &merge->rows.items[slot->merge_row];
}

/* The newest change of a slot comes first. */
static void note_change(struct ir_builder *b, struct merge *merge, const struct ir_change *change,
                        uint32_t source)
{
    struct row *row = row_of(b, merge, change->slot);
    if (row != NULL && row->values[source] == NULL)
        row->values[source] = change->value;
}

static void read_source(struct ir_builder *b, struct merge *merge, struct ir_change *head,
                        uint32_t source)
{
    const struct ir_change *fork = head;
    while (fork != merge->base && fork->merge_mark != merge->mark)
        fork = fork->previous;
    if (fork != merge->base) {
        const struct ir_change *shared = fork;
        for (; shared != merge->base && shared != merge->fork; shared = shared->previous)
            note_change(b, merge, shared, source);
        VEC_FOR_EACH (row, &merge->rows) {
            if (row->values[source] != NULL || shared == merge->base)
                row->at_fork = row->values[source];
            row->values[source] = NULL;
        }
        merge->fork = fork;
    }
    for (; head != fork; head = head->previous) {
        head->merge_mark = merge->mark;
        note_change(b, merge, head, source);
    }
    for (uint32_t i = 0; fork != merge->base && i < merge->rows.count; i++)
        if (merge->rows.items[i].values[source] == NULL)
            merge->rows.items[i].values[source] = merge->rows.items[i].at_fork;
}

void ir_merge_slots(struct ir_builder *b, const struct ir_frame *frame, struct ir_label *label)
{
    bool is_exit = label == &frame->inst->construct->exit;
    struct ir_change *base = !is_exit && frame->op == IR_LOOP ? frame->marker : frame->base;
    ir_undo_changes(b, base);
    struct merge merge = {.frame = frame,
                          .base = base,
                          .is_case = !is_exit && frame->op == IR_SWITCH,
                          .mark = ++b->merge_count,
                          .source_count = label->sources.count};
    for (uint32_t i = 0; i < merge.source_count; i++)
        read_source(b, &merge, label->sources.items[i]->data, i);
    VEC_FOR_EACH (row, &merge.rows)
        ir_slot_set(b, row->slot, merge_row(b, label, *row));
}

void ir_open_loop_slots(struct ir_builder *b, struct ir_frame *loop)
{
    loop->outer_loop = b->loop;
    loop->loop_depth = depth_of(b->loop) + 1;
    loop->marker = b->changes = new_change(b, (struct ir_change){.previous = b->changes});
    b->loop = loop;
}

void ir_close_loop_slots(struct ir_builder *b, struct ir_frame *loop, bool repeats)
{
    const struct ir_change *last = repeats ? b->changes : loop->marker;
    ir_undo_changes(b, loop->marker);
    uint32_t mark = ++b->merge_count;
    for (; last != loop->marker; last = last->previous) {
        struct ir_slot *slot = last->slot;
        if (slot == NULL || slot->id >= loop->first_slot || slot->merge_mark == mark)
            continue;
        slot->merge_mark = mark;
        struct ir_inst *phi = value_in(b, slot, loop);
        phi->operands[1] = last->value;
        phi->flags |= last->value->flags & IR_NON_UNIFORM;
        loop->marker->previous = new_change(
            b, (struct ir_change){.previous = loop->marker->previous, .slot = slot, .value = phi});
    }
    VEC_FOR_EACH (carried, &loop->carried) {
        carried->slot->value = carried->phi->operands[0];
        carried->slot->loop_depth = loop->loop_depth - 1;
        carried->phi->count = repeats ? 2 : 1;
    }
    b->changes = loop->base;
    b->loop = loop->outer_loop;
}
