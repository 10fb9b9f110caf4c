/* hoist.c: what both arms of an `if` compute is computed once, before it. The builder's numbering
 * then finds it again from inside the arms.
 *
 * Likewise for a buffer's element, whose fields the builder reads only where they are used: one
 * that would be read twice, or in a loop, is read where the source reads the element. */
#include "compiler/passes/rebuild.h"

struct hoisting {
    struct rebuild rebuild;
    struct arena *scratch;
    struct map field_reads;  /* how many, for a hash of the address */
    struct map early_fields; /* for an element's id, a list of addresses */
    bool found;
};

/* Reading the same at the start of the `if` as anywhere within it. */
static bool can_move(const struct ir_inst *inst)
{
    if (ir_has_trait(inst, OP_EFFECT | OP_WAVE | OP_QUAD | OP_UNIQUE))
        return false;
    if (inst->op == IR_LOAD)
        return ir_space_info[inst->operands[0]->space].read_only;
    if (ir_has_trait(inst, OP_READS))
        return ir_is_bound(inst->operands[0]->type) &&
               (inst->operands[0]->type->resource_flags & RESOURCE_WRITABLE) == 0;
    return ir_has_trait(inst, OP_PURE);
}

/* An instruction of the second arm has its twin in the first as `data`, or NULL. */
static const struct ir_inst *as_in_first_arm(const struct ir_inst *user, uint32_t operand)
{
    const struct ir_inst *value = user->operands[operand];
    bool is_second = user->region != user->region->entry.owner->construct->regions;
    return is_second && value->region == user->region ? value->data : value;
}

static bool is_twin(const void *item, const void *wanted)
{
    const struct ir_inst *first = item, *second = wanted;
    bool is_same = first->op == second->op && first->type == second->type &&
                   first->immediate == second->immediate && first->count == second->count;
    for (uint32_t i = 0; is_same && i < first->count; i++)
        is_same = first->operands[i] == as_in_first_arm(second, i);
    return is_same;
}

static uint64_t hash_of(const struct ir_inst *inst)
{
    uint64_t hash = hash_mix(inst->op, inst->immediate);
    for (uint32_t i = 0; i < inst->count; i++)
        hash = hash_mix(hash, pointer_key(as_in_first_arm(inst, i)));
    return hash;
}

/* Past this, the arm may have left, and what follows is not sure to run. */
static bool may_leave(const struct ir_inst *inst)
{
    return ir_is_construct(inst) &&
           (inst->op != IR_IF || inst->construct->exit.sources.count != 2 ||
            inst->construct->exit.number != 0);
}

/* Sets the exit's `number` in each construct that a jump or a return passes by. */
static void note_departure(const struct ir_inst *terminator)
{
    const struct ir_inst *target = terminator->op == IR_JUMP ? terminator->label->owner : NULL;
    for (const struct ir_inst *around = enclosing_construct(terminator); around != target;
         around = enclosing_construct(around))
        around->construct->exit.number = 1;
}

/* Leaves `live` on what can move out of the first arm. */
static void find_twins(struct hoisting *h, struct ir_inst *branch)
{
    struct ir_region *arms = branch->construct->regions;
    struct set candidates = {0};
    bool is_sure = arms[1].first != arms[1].last;
    IR_FOR_EACH (inst, arms[0].first) {
        inst->live = false;
        is_sure &= !may_leave(inst);
        if (is_sure && can_move(inst))
            set_add(h->scratch, &candidates, hash_of(inst), inst);
    }
    for (struct ir_inst *inst = arms[1].first;
         candidates.count != 0 && !may_leave(inst) && inst != arms[1].last; inst = inst->next) {
        struct ir_inst *twin = NULL;
        if (can_move(inst))
            twin = set_find(&candidates, hash_of(inst), is_twin, inst);
        if (ir_is_construct(inst))
            IR_FOR_EACH (phi, inst->construct->exit.phis)
                phi->data = NULL;
        inst->data = twin;
        if (twin != NULL) {
            twin->live = true;
            h->found |= !is_free(twin);
        }
    }
}

static bool is_in_loop_within(const struct ir_inst *inst, const struct ir_region *region)
{
    while (inst->region != region && (inst = enclosing_construct(inst)) != NULL)
        if (inst->op == IR_LOOP)
            return true;
    return false;
}

static void count_field_read(struct hoisting *h, const struct ir_inst *load)
{
    struct ir_inst *address = load->operands[0], *element = ir_address_root(address);
    if (element->op != IR_ELEMENT || !has_constant_path(address))
        return;
    uint64_t key = hash_start(element->id);
    for (const struct ir_inst *step = address; step != element; step = step->operands[0])
        key = hash_mix(key, step->operands[1]->id);
    uint64_t before = map_get_number(&h->field_reads, key);
    uint64_t count = before + 1 + is_in_loop_within(load, element->region);
    map_put_number(h->scratch, &h->field_reads, key, count);
    if (before > 1 || count == 1)
        return;
    ir_inst_list *fields = map_get(&h->early_fields, element->id);
    if (fields == NULL)
        map_put(h->scratch, &h->early_fields, element->id,
                fields = ARENA_NEW(h->scratch, ir_inst_list));
    VEC_PUSH(h->scratch, fields, address);
    h->found = true;
}

static void find_work(struct hoisting *h, struct ir_region *region)
{
    IR_FOR_EACH (inst, region->first) {
        if (inst->op == IR_LOAD && inst->operands[0]->space == SPACE_BUFFER)
            count_field_read(h, inst);
        if (ir_has_trait(inst, OP_TERMINATOR))
            note_departure(inst);
        if (!ir_is_construct(inst))
            continue;
        inst->construct->exit.number = 0;
        for (uint32_t i = 0; i < inst->construct->region_count; i++)
            find_work(h, &inst->construct->regions[i]);
        if (inst->op == IR_IF)
            find_twins(h, inst);
    }
}

static struct ir_inst *rebuild_path(struct ir_builder *b, struct ir_inst *address)
{
    if (address->op != IR_ACCESS)
        return rebuilt(address);
    return ir_access(b, rebuild_path(b, address->operands[0]), address->operands[1]);
}

static bool rewrite_element(struct hoisting *h, struct ir_inst *element)
{
    const ir_inst_list *fields = map_get(&h->early_fields, element->id);
    if (fields == NULL)
        return false;
    struct ir_builder *b = &h->rebuild.builder;
    rebuild_inst(&h->rebuild, element);
    VEC_FOR_EACH (address, fields)
        ir_load(b, rebuild_path(b, *address));
    return true;
}

static void hoist_twins(struct rebuild *r, const struct ir_inst *branch)
{
    IR_FOR_EACH (inst, branch->construct->regions[0].first) {
        if (!inst->live)
            continue;
        r->builder.loc = inst->loc;
        r->builder.flags = inst->flags & IR_PRECISE;
        rebuild_inst(r, inst);
    }
    r->builder.loc = branch->loc;
}

static bool rewrite(struct rebuild *r, struct ir_inst *inst)
{
    if (inst->op == IR_IF)
        hoist_twins(r, inst);
    return inst->op == IR_ELEMENT && rewrite_element((struct hoisting *)r, inst);
}

bool hoist_common_code(struct pass_context *context, struct ir_function *function)
{
    struct hoisting h = {.rebuild = {.rewrite = rewrite, .keeps_values = true},
                         .scratch = context->scratch};
    find_work(&h, function->body);
    if (h.found)
        rebuild_function(&h.rebuild, context, function);
    return h.found;
}
