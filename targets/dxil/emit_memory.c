/* emit_memory.c: variables. DXIL's arrays hold scalars and have one dimension, so a variable
 * becomes an array for each leaf: each numeric field, however deep. From model 6.9, a long vector
 * counts as a scalar here. */
#include "targets/dxil/emit.h"

enum {
    MAX_ARRAY_LENGTH = 1 << 28,
};

/* A leaf is known by the struct fields on the way to it. */
struct leaf {
    const void *outer; /* the leaf's enclosing struct, or the variable */
    uint32_t field;
    struct ll_value *storage; /* NULL in a struct, and until first used */
};

static bool same_leaf(const void *item, const void *wanted)
{
    const struct leaf *a = item, *b = wanted;
    return a->outer == b->outer && a->field == b->field;
}

static struct leaf *find_leaf(struct emitter *e, const void *outer, uint32_t field)
{
    struct leaf wanted = {outer, field, NULL};
    uint64_t hash = hash_mix(field, pointer_key(outer));
    struct leaf *leaf = set_find(&e->leaves, hash, same_leaf, &wanted);
    if (leaf == NULL) {
        leaf = arena_copy(e->arena, &wanted, sizeof wanted);
        set_add(e->arena, &e->leaves, hash, leaf);
    }
    return leaf;
}

static const struct ir_type *parent_type(const struct ir_inst *step)
{
    return step->operands[0]->type;
}

/* A constant as memory holds it; zero where it is undefined. */
static struct ll_value *stored_constant(struct emitter *e, const struct ir_inst *constant,
                                        const struct ir_type *type)
{
    if (type->kind == IR_TYPE_SCALAR)
        return constant->op == IR_CONSTANT
                   ? to_stored(e, value_of(e, constant), type, memory_kind(type))
                   : ll_number(e->module, memory_kind(type), 0);
    struct ll_value **parts = ARENA_ARRAY(e->arena, struct ll_value *, type->length);
    for (uint32_t i = 0; i < type->length; i++)
        parts[i] = stored_constant(
            e, constant->op == IR_COMPOSITE ? constant->operands[i] : constant, type->element);
    return dx_gather(e, parts, type->length);
}

/* Appends the scalars of `constant` that belong to the leaf of `path`, from step `depth` on. */
static struct ll_value **gather_leaf(struct emitter *e, const struct ir_inst *constant,
                                     const struct path *path, uint32_t depth, struct ll_value **out)
{
    if (depth == path->count) {
        const struct ir_type *type = depth == 0 ? path->root->type : path->steps[depth - 1]->type;
        *out = stored_constant(e, constant, type);
        return out + 1;
    }
    const struct ir_type *type = parent_type(path->steps[depth]);
    bool is_struct = type->kind == IR_TYPE_STRUCT;
    uint32_t first = is_struct ? constant_step(path->steps[depth]) : 0;
    for (uint32_t i = first; i < (is_struct ? first + 1 : type->length); i++)
        out = gather_leaf(e, constant->op == IR_COMPOSITE ? constant->operands[i] : constant, path,
                          depth + 1, out);
    return out;
}

static struct ll_value *leaf_initializer(struct emitter *e, const struct path *path,
                                         struct ll_type *type)
{
    const struct ir_inst *constant = path->root->global->initializer;
    if (type->kind != LL_ARRAY) {
        struct ll_value *scalar;
        gather_leaf(e, constant, path, 0, &scalar);
        return scalar;
    }
    struct ll_value *array = ll_value_new(e->module, LL_AGGREGATE, type, NULL, type->size);
    gather_leaf(e, constant, path, 0, array->operands);
    return array;
}

void count_shared_memory(struct emitter *e, const struct ir_global *global, const void *storage,
                         uint64_t size)
{
    const struct shader *shader = e->shader;
    if (shader->stage == STAGE_LIBRARY || map_get(&e->counted_shared, pointer_key(storage)) != NULL)
        return;
    map_put(e->arena, &e->counted_shared, pointer_key(storage), storage);
    if (!stage_is_in(shader->stage, IN_GROUPS) || shader->node.launch == LAUNCH_THREAD)
        emit_error(e, "the groupshared '%s' needs a thread group, which this shader lacks",
                   global->name);
    uint32_t limit = shader->stage == STAGE_MESH ? MAX_MESH_SHARED_SIZE : MAX_SHARED_SIZE;
    bool had_room = e->shared_size <= limit;
    e->shared_size += size;
    if (had_room && e->shared_size > limit)
        diag_error(e->program->diag, global->loc,
                   "with '%s', groupshared memory exceeds the limit of %u bytes", global->name,
                   limit);
}

static struct ll_value *new_storage(struct emitter *e, const struct path *path,
                                    const struct ir_type *scalar, uint32_t length, bool is_array)
{
    struct ll_type *type = shaped_like(e, type_of(e, scalar), memory_kind(scalar));
    if (is_array)
        type = ll_derived_type(e->module, LL_ARRAY, type, length);
    if (path->root->op != IR_GLOBAL)
        return local_variable(e, type);

    const struct ir_global *source = path->root->global;
    bool is_shared = source->space == SPACE_SHARED;
    const char *name = arena_printf(e->arena, "%s.%u", source->name, e->module->globals.count);
    struct ll_global *global =
        ll_global_new(e->module, name, type, is_shared ? LL_SPACE_SHARED : LL_SPACE_DEFAULT);
    global->is_constant = ir_space_info[source->space].read_only;
    if (!is_shared && source->initializer != NULL)
        global->initializer = leaf_initializer(e, path, type);
    return &global->value;
}

struct ll_value *element_pointer(struct emitter *e, struct ll_value *array, struct ll_value *index)
{
    struct ll_type *type =
        ll_derived_type(e->module, LL_POINTER, array->type->parts[0]->parts[0], array->type->size);
    struct ll_value *operands[] = {array, i32(e, 0), index};
    uint32_t length = array->type->parts[0]->size;
    if (index->kind == LL_NUMBER && index->bits >= length && length != 0)
        emit_error(e, "this index is past the end of its array");
    if (array->kind == LL_GLOBAL && index->kind == LL_NUMBER)
        return ll_value_new(e->module, LL_CONSTANT_ADDRESS, type, operands, 3);
    return shared_instruction(e, LL_ADDRESS, 0, type, operands, 3);
}

static struct ll_value *pointer_to(struct emitter *e, struct ir_inst *address)
{
    if (is_whole(e, ir_address_root(address)))
        return whole_pointer(e, address);
    if (e->has_vectors && address->op == IR_ACCESS && ir_is_long_vector(parent_type(address)))
        return element_pointer(e, pointer_to(e, address->operands[0]), dx_operand(e, address, 1));
    struct path path;
    trace_address(e, address, &path);
    uint32_t strides[MAX_STEPS];
    uint64_t length = 1;
    bool is_array = false;
    for (uint32_t i = path.count; i-- > 0;) {
        const struct ir_type *parent = parent_type(path.steps[i]);
        strides[i] = parent->kind == IR_TYPE_STRUCT ? 0 : (uint32_t)length;
        if (parent->kind == IR_TYPE_STRUCT)
            continue;
        is_array = true;
        length *= parent->length;
        if (length > MAX_ARRAY_LENGTH)
            context_fatal(e->program->source->context, e->loc, "this array is too large");
    }
    struct leaf *leaf = find_leaf(e, path.root, 0);
    for (uint32_t i = 0; i < path.count; i++)
        if (parent_type(path.steps[i])->kind == IR_TYPE_STRUCT)
            leaf = find_leaf(e, leaf, constant_step(path.steps[i]));
    if (leaf->storage == NULL)
        leaf->storage = new_storage(e, &path, address->type, (uint32_t)length, is_array);
    if (address->space == SPACE_SHARED)
        count_shared_memory(e, path.root->global, leaf,
                            length * part_count(address->type) * component_size(address->type));
    if (!is_array)
        return leaf->storage;
    struct sum index = {0};
    for (uint32_t i = 0; i < path.count; i++)
        sum_add(e, &index, value_of(e, path.steps[i]->operands[1]), strides[i]);
    return element_pointer(e, leaf->storage, sum_value(e, index));
}

/* In a mesh's payload, an array stands for a vector. */
struct ll_value *load_variable(struct emitter *e, struct ir_inst *address)
{
    struct ll_value *pointer = pointer_to(e, address);
    const struct ll_type *type = pointer->type->parts[0];
    if (type->kind != LL_ARRAY)
        return from_stored(e, dx_load(e, pointer), address->type);
    struct ll_value **parts = ARENA_ARRAY(e->arena, struct ll_value *, type->size);
    for (uint32_t i = 0; i < type->size; i++)
        parts[i] = dx_load(e, element_pointer(e, pointer, i32(e, i)));
    return from_stored(e, dx_gather(e, parts, type->size), address->type);
}

void store_variable(struct emitter *e, struct ir_inst *address, struct ll_value *value)
{
    if (value->kind == LL_UNDEF)
        return;
    struct ll_value *pointer = pointer_to(e, address);
    const struct ll_type *type = pointer->type->parts[0];
    value = to_stored(e, value, address->type, memory_kind(address->type));
    if (type->kind != LL_ARRAY) {
        dx_store(e, pointer, value);
        return;
    }
    for (uint32_t i = 0; i < type->size; i++) {
        struct ll_value *part = dx_component(e, value, i32(e, i));
        dx_store(e, element_pointer(e, pointer, i32(e, i)), part);
    }
}

struct ll_value *shared_atomic(struct emitter *e, const struct ir_inst *inst)
{
    static const uint8_t codes[][2] = {
        /* unsigned, signed */
        [COMBINE_ADD] = {LL_ATOMIC_ADD, LL_ATOMIC_ADD},
        [COMBINE_MIN] = {LL_ATOMIC_UMIN, LL_ATOMIC_MIN},
        [COMBINE_MAX] = {LL_ATOMIC_UMAX, LL_ATOMIC_MAX},
        [COMBINE_AND] = {LL_ATOMIC_AND, LL_ATOMIC_AND},
        [COMBINE_OR] = {LL_ATOMIC_OR, LL_ATOMIC_OR},
        [COMBINE_XOR] = {LL_ATOMIC_XOR, LL_ATOMIC_XOR},
        [COMBINE_EXCHANGE] = {LL_ATOMIC_EXCHANGE, LL_ATOMIC_EXCHANGE},
    };
    struct ll_type *word = ll_scalar(e->module, ir_bits(inst->type) == 64 ? LL_I64 : LL_I32);
    struct ll_value *operands[3] = {pointer_to(e, inst->operands[0])};
    if (ir_is_float(inst->operands[0]->type))
        operands[0] = dx_instruction(
            e, LL_CAST, LL_BITCAST,
            ll_derived_type(e->module, LL_POINTER, word, operands[0]->type->size), operands, 1);
    for (uint32_t i = 1; i < inst->count; i++)
        operands[i] = dx_bitcast(e, dx_operand(e, inst, i), word->kind);

    struct ll_value *old;
    if (inst->op == IR_ATOMIC) {
        uint32_t code = codes[inst->immediate][ir_is_signed(inst->type)];
        old = dx_instruction(e, LL_ATOMIC, code, word, operands, 2);
    } else {
        struct ll_type *pair =
            ll_compound_type(e->module, LL_STRUCT, NULL, TYPES(word, ll_scalar(e->module, LL_I1)));
        old = dx_extract(e, dx_instruction(e, LL_COMPARE_EXCHANGE, 0, pair, operands, 3), 0);
    }
    return dx_bitcast(e, old, value_kind(inst->type));
}

/* Drivers know this global by its name, and fold it only once they have found the loops. */
struct ll_value *opaque_true(struct emitter *e)
{
    if (e->always != NULL)
        return e->always;
    if (e->break_condition == NULL) {
        struct ll_type *type = ll_derived_type(e->module, LL_ARRAY, i32(e, 0)->type, 1);
        struct ll_global *global =
            ll_global_new(e->module, "dx.break.cond", type, LL_SPACE_DEFAULT);
        global->is_constant = true;
        global->initializer = ll_value_new(e->module, LL_AGGREGATE, type, VALUES(i32(e, 0)));
        e->break_condition = element_pointer(e, &global->value, i32(e, 0));
    }
    struct position position = enter_prologue(e);
    e->always = dx_compare(e, LL_EQ, dx_load(e, e->break_condition), i32(e, 0));
    leave_prologue(e, position);
    return e->always;
}
