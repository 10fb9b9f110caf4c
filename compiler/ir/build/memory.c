/* memory.c: addresses, loads and stores. */
#include "compiler/ir/build/internal.h"

/* Where an array value can be found in memory, as long as `witness` is visible. */
struct home {
    struct ir_inst *address;
    struct ir_inst *witness;
    uint32_t stamp; /* zero if nothing else writes there */
};

struct ir_inst *ir_variable(struct ir_builder *b, const struct ir_type *type)
{
    struct ir_inst *variable = ir_inst_new(b->module, IR_VARIABLE, type, 0);
    variable->space = SPACE_LOCAL;
    variable->loc = b->loc;
    VEC_PUSH(b->module->arena, &b->function->variables, variable);
    return variable;
}

struct ir_inst *ir_access(struct ir_builder *b, struct ir_inst *address, struct ir_inst *index)
{
    const struct ir_type *type = address->type;
    if (!ir_is_composite(type))
        return address;
    bool is_known = index->op == IR_CONSTANT || index->op == IR_UNDEF;
    if (is_known && index->type->scalar != IR_U32)
        index = ir_u32(b->module, (uint32_t)index->bits);
    else if (index->op == IR_UNDEF)
        index = ir_u32(b->module, 0);
    else if (index->op == IR_BITCAST && ir_is_integer(index->operands[0]->type))
        index = index->operands[0];

    const struct ir_type *part = ir_part_type(type, (uint32_t)index->bits);
    bool is_outside = is_known && type->length != 0 && index->bits >= type->length;
    if (is_outside || address->op == IR_UNDEF || !ir_reachable(b))
        return ir_undef(b->module, part);
    struct ir_inst model = {.op = IR_ACCESS,
                            .space = address->space,
                            .type = part,
                            .count = 2,
                            .operands = (struct ir_inst *[]){address, index}};
    return ir_emit_numbered(b, &model, 0);
}

static bool is_accessed_in_parts(const struct ir_builder *b, const struct ir_inst *address)
{
    if (ir_is_aggregate(address->type))
        return b->split_aggregates;
    return ir_is_composite(address->type) && b->split_vectors && address->space != SPACE_BUFFER &&
           address->space != SPACE_WRITABLE_BUFFER &&
           !(b->vector_arithmetic && ir_holds_whole_vector(address));
}

/* The constant at an address in a table, or NULL if an index varies. */
static struct ir_inst *table_entry(struct ir_builder *b, const struct ir_inst *address)
{
    if (address->op == IR_GLOBAL)
        return address->global->initializer;
    if (address->operands[1]->op != IR_CONSTANT)
        return NULL;
    struct ir_inst *whole = table_entry(b, address->operands[0]);
    return whole == NULL ? NULL : ir_extract(b, whole, (uint32_t)address->operands[1]->bits);
}

static void set_home(struct ir_builder *b, const struct ir_inst *array, struct home home)
{
    map_put(b->scratch, &b->homes, array->id, arena_copy(b->scratch, &home, sizeof home));
}

static struct ir_inst *read_parts(struct ir_builder *b, const struct ir_inst *model)
{
    const struct ir_type *type = model->type;
    struct ir_inst *few[FEW_PARTS], *operands[FEW_PARTS];
    struct ir_inst **parts = ir_room(b, few, type->length);
    memcpy(operands, model->operands, model->count * sizeof *operands);
    for (uint32_t i = 0; i < type->length; i++) {
        operands[0] = ir_access(b, model->operands[0], ir_u32(b->module, i));
        parts[i] = ir_build(b, model->op, operands[0]->type, operands, model->count, 0);
    }
    return ir_construct(b, type, parts);
}

/* One load of a buffer brings a short vector, whichever of its components are asked for. */
static bool is_read_with_vector(const struct ir_builder *b, const struct ir_inst *address)
{
    if (!b->split_vectors || address->op != IR_ACCESS ||
        (address->space != SPACE_BUFFER && address->space != SPACE_WRITABLE_BUFFER))
        return false;
    const struct ir_type *whole = address->operands[0]->type;
    return whole->kind == IR_TYPE_VECTOR && whole->length <= 4 &&
           address->operands[1]->op == IR_CONSTANT;
}

struct ir_inst *ir_build_read(struct ir_builder *b, const struct ir_inst *model)
{
    struct ir_inst *address = model->operands[0];
    struct ir_inst *value = address->space == SPACE_TABLE ? table_entry(b, address) : NULL;
    if (value != NULL)
        return value;
    if (model->op == IR_LOAD && is_read_with_vector(b, address))
        return ir_extract(b, ir_load(b, address->operands[0]),
                          (uint32_t)address->operands[1]->bits);

    /* Whatever uses a read-only aggregate reads the parts that it needs. */
    uint32_t stamp = ir_last_write(b, address);
    bool is_lazy = model->op == IR_LOAD && ir_space_info[address->space].read_only &&
                   ir_is_aggregate(model->type);
    if (is_lazy)
        return ir_emit_numbered(b, model, stamp);
    if (is_accessed_in_parts(b, address))
        value = read_parts(b, model);
    else
        value = b->split_vectors ? ir_expand(b, ir_emit_numbered(b, model, stamp))
                                 : ir_emit_numbered(b, model, stamp);
    /* A value that was forwarded from a store outlives the branch in which it was stored. */
    if (model->op == IR_LOAD && model->type->kind == IR_TYPE_ARRAY && !ir_is_constant(value) &&
        b->region->last != NULL)
        set_home(b, value, (struct home){address, b->region->last, stamp});
    return value;
}

struct ir_inst *ir_load(struct ir_builder *b, struct ir_inst *address)
{
    return ir_build(b, IR_LOAD, address->type, &address, 1, 0);
}

void ir_store(struct ir_builder *b, struct ir_inst *address, struct ir_inst *value)
{
    enum ir_space space = address->space;
    /* A resource may drop a write that is out of bounds, and so not read back what is stored. */
    bool is_plain = ir_is_plain_space(space);
    bool may_skip = is_plain || space == SPACE_OUTPUT || ir_is_outgoing_space(space);
    if (!ir_reachable(b) || address->op == IR_UNDEF || (may_skip && value->op == IR_UNDEF))
        return;
    if (is_accessed_in_parts(b, address)) {
        for (uint32_t i = 0; i < address->type->length; i++)
            ir_store(b, ir_access(b, address, ir_u32(b->module, i)), ir_extract(b, value, i));
        return;
    }
    struct ir_inst *operands[] = {address, b->split_vectors ? ir_expand(b, value) : value};
    struct ir_inst model = {
        .op = IR_STORE, .type = ir_void_type(b->types), .count = 2, .operands = operands};
    struct ir_inst *store = ir_emit(b, &model);
    ir_note_write(b, address);
    if (is_plain) {
        model = (struct ir_inst){
            .op = IR_LOAD, .type = address->type, .count = 1, .operands = operands};
        ir_add_number(b, &model, b->clock, store);
    }
}

struct ir_inst *ir_table(struct ir_builder *b, struct ir_inst *constant)
{
    VEC_FOR_EACH (global, &b->module->globals)
        if ((*global)->space == SPACE_TABLE && (*global)->initializer == constant)
            return (*global)->address;
    struct ir_global *table =
        ir_global_new(b->module, "table", b->loc, SPACE_TABLE, constant->type);
    table->initializer = constant;
    return table->address;
}

/* An address at which to index the array; NULL if it can stay a value, or has to. */
struct ir_inst *ir_array_home(struct ir_builder *b, struct ir_inst *array)
{
    if (array->type->holds_resource)
        return NULL;
    const struct home *home = map_get(&b->homes, array->id);
    if (home != NULL && ir_is_visible(home->witness) &&
        (home->stamp == 0 || home->stamp == ir_last_write(b, home->address)))
        return home->address;

    struct ir_inst *address;
    if (array->op == IR_COMPOSITE) {
        address = ir_table(b, array);
        set_home(b, array, (struct home){address, address, 0});
    } else if (b->split_aggregates) {
        address = ir_variable(b, array->type);
        ir_store(b, address, array);
        set_home(b, array, (struct home){address, b->region->last, 0});
    } else {
        address = NULL;
    }
    return address;
}
