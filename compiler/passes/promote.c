/* promote.c: takes variables out of memory. All that stays there is each array that is indexed by
 * a variable and each huge vector that is written bit by bit, as a variable of its own; the rest
 * becomes slots. */
#include "compiler/passes/rebuild.h"

enum {
    MAX_COMPONENT_WRITES = 16
};

/* How one part of a variable's type is used. The elements of an array share a node. */
struct usage {
    bool stays_in_memory;
    uint32_t component_writes;
    struct usage **parts;
};

/* Where a part of a variable now is: in exactly one of the three. */
struct place {
    const struct ir_type *type;
    struct ir_slot *slot;
    struct ir_inst *address;
    struct place *parts;
};

/* A variable's `data`. */
struct variable {
    struct usage usage;
    struct place place;
    bool uses_memory;
};

static struct usage *part_usage(struct arena *scratch, struct usage *whole,
                                const struct ir_type *type, uint64_t part)
{
    bool is_struct = type->kind == IR_TYPE_STRUCT;
    if (whole->parts == NULL)
        whole->parts = ARENA_ARRAY(scratch, struct usage *, is_struct ? type->length : 1);
    struct usage **usage = &whole->parts[is_struct ? part : 0];
    if (*usage == NULL)
        *usage = ARENA_NEW(scratch, struct usage);
    return *usage;
}

static struct usage *usage_of(struct arena *scratch, const struct ir_inst *address)
{
    if (address->op == IR_VARIABLE)
        return &((struct variable *)address->data)->usage;
    const struct ir_inst *whole = address->operands[0], *index = address->operands[1];
    struct usage *usage = usage_of(scratch, whole);
    if (index->op != IR_CONSTANT && whole->type->kind == IR_TYPE_ARRAY &&
        !whole->type->holds_resource)
        usage->stays_in_memory = true;
    return part_usage(scratch, usage, whole->type, index->bits);
}

static void note_component_write(struct arena *scratch, const struct ir_inst *address)
{
    struct usage *usage = usage_of(scratch, address->operands[0]);
    usage->stays_in_memory |=
        address->operands[1]->op != IR_CONSTANT || ++usage->component_writes > MAX_COMPONENT_WRITES;
}

static void note_access(void *scratch, struct ir_inst *inst)
{
    const struct ir_inst *target = inst->op == IR_STORE ? inst->operands[0] : NULL;
    if (target != NULL && target->op == IR_ACCESS && target->space == SPACE_LOCAL &&
        ir_is_huge_vector(target->operands[0]->type))
        note_component_write(scratch, target);
    if (inst->op == IR_ACCESS && inst->space == SPACE_LOCAL)
        usage_of(scratch, inst);
}

static void make_place(struct ir_builder *b, struct place *place, const struct ir_type *type,
                       struct usage *usage)
{
    place->type = type;
    if (usage->stays_in_memory) {
        place->address = ir_variable(b, type);
    } else if (!ir_is_aggregate(type)) {
        place->slot = ir_slot_new(b, type);
    } else {
        place->parts = ARENA_ARRAY(b->scratch, struct place, type->length);
        for (uint32_t i = 0; i < type->length; i++)
            make_place(b, &place->parts[i], ir_part_type(type, i),
                       part_usage(b->scratch, usage, type, i));
    }
}

static struct ir_inst *read_place(struct ir_builder *b, const struct place *place)
{
    if (place->parts == NULL)
        return place->slot != NULL ? ir_slot_get(b, place->slot) : ir_load(b, place->address);
    struct ir_inst **parts = ARENA_ARRAY(b->scratch, struct ir_inst *, place->type->length);
    for (uint32_t i = 0; i < place->type->length; i++)
        parts[i] = read_place(b, &place->parts[i]);
    return ir_construct(b, place->type, parts);
}

static void write_place(struct ir_builder *b, const struct place *place, struct ir_inst *value)
{
    if (place->slot != NULL)
        ir_slot_set(b, place->slot, value);
    else if (place->address != NULL)
        ir_store(b, place->address, value);
    else
        for (uint32_t i = 0; i < place->type->length; i++)
            write_place(b, &place->parts[i], ir_extract(b, value, i));
}

/* An address as the nearest place, and the indices that lead on from there. */
struct path {
    struct place place;
    ir_inst_list indices;
};

static void follow(struct ir_builder *b, struct ir_inst *address, struct path *path)
{
    if (address->op == IR_VARIABLE) {
        path->place = ((struct variable *)address->data)->place;
        return;
    }
    follow(b, address->operands[0], path);
    struct ir_inst *index = rebuilt(address->operands[1]);
    struct place *place = &path->place;
    if (place->address != NULL)
        place->address = ir_access(b, place->address, index);
    else if (place->parts != NULL && path->indices.count == 0 && index->op == IR_CONSTANT &&
             index->bits < place->type->length)
        *place = place->parts[index->bits];
    else
        VEC_PUSH(b->scratch, &path->indices, index);
}

static struct ir_inst *with_part(struct ir_builder *b, struct ir_inst *whole,
                                 struct ir_inst *const *indices, uint32_t count,
                                 struct ir_inst *part)
{
    if (count > 1)
        part = with_part(b, ir_index(b, whole, indices[0]), indices + 1, count - 1, part);
    return ir_insert(b, whole, indices[0], part);
}

static bool rewrite_use(struct rebuild *r, struct ir_inst *inst)
{
    if (!ir_has_trait(inst, OP_ADDRESS) || inst->operands[0]->space != SPACE_LOCAL)
        return false;
    if (inst->op == IR_ACCESS)
        return true;
    struct ir_builder *b = &r->builder;
    struct path path = {0};
    follow(b, inst->operands[0], &path);
    if (inst->op == IR_STORE) {
        struct ir_inst *value = rebuilt(inst->operands[1]);
        if (path.indices.count != 0)
            value = with_part(b, read_place(b, &path.place), path.indices.items, path.indices.count,
                              value);
        write_place(b, &path.place, value);
        return true;
    }
    if (inst->op != IR_LOAD)
        context_fatal(b->module->context, inst->loc, "'%s' cannot work on a local variable",
                      ir_op_info[inst->op].spelling);
    inst->replacement = read_place(b, &path.place);
    VEC_FOR_EACH (index, &path.indices)
        inst->replacement = ir_index(b, inst->replacement, *index);
    return true;
}

static void note_place_write(struct ir_builder *b, const struct place *place)
{
    if (place->address != NULL)
        ir_note_write(b, place->address);
    for (uint32_t i = 0; place->parts != NULL && i < place->type->length; i++)
        note_place_write(b, &place->parts[i]);
}

static void note_write(struct rebuild *r, struct ir_inst *old)
{
    struct variable *variable = old->data;
    if (variable->uses_memory)
        note_place_write(&r->builder, &variable->place);
}

bool promote_variables(struct pass_context *context, struct ir_function *function)
{
    ir_inst_list variables = function->variables;
    if (variables.count == 0)
        return false;
    VEC_FOR_EACH (variable, &variables)
        (*variable)->data = ARENA_NEW(context->scratch, struct variable);
    visit_region(function->body, note_access, context->scratch);
    bool all_stay = true;
    VEC_FOR_EACH (variable, &variables)
        all_stay &= ((struct variable *)(*variable)->data)->usage.stays_in_memory;
    if (all_stay)
        return false;

    struct rebuild r = {.rewrite = rewrite_use, .note_write = note_write};
    struct ir_region *old_body = rebuild_start(&r, context, function);
    function->variables = (ir_inst_list){0};
    VEC_FOR_EACH (old, &variables) {
        struct variable *variable = (*old)->data;
        r.builder.loc = (*old)->loc;
        uint32_t made_before = function->variables.count;
        make_place(&r.builder, &variable->place, (*old)->type, &variable->usage);
        variable->uses_memory = function->variables.count != made_before;
    }
    rebuild_finish(&r, old_body);
    return true;
}
