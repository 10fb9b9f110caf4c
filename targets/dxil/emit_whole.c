/* emit_whole.c: payloads, records and the parameters of linked functions. Code that is compiled
 * apart from ours sees them, so they have the types that DXC gives them. */
#include "targets/dxil/emit.h"

/* Vectors are allowed in a library, though not in records. Elsewhere arrays stand for them. */
static bool has_vectors(const struct emitter *e, enum ir_space space)
{
    return is_library(e->program) && space != SPACE_RECORD && space != SPACE_MESH_PAYLOAD &&
           e->shader->stage != STAGE_AMPLIFICATION;
}

static struct ll_type *shaped_type(struct emitter *e, const struct ir_type *type, bool vectors);

static struct ll_type *matrix_type(struct emitter *e, const struct ir_type *type)
{
    static const char names[LL_VOID][7] = {
        [LL_I1] = "bool",  [LL_I16] = "i16",   [LL_I32] = "i32",   [LL_I64] = "i64",
        [LL_F16] = "half", [LL_F32] = "float", [LL_F64] = "double"};
    uint32_t columns = ir_component_count(type->element);
    struct ll_type *row =
        ll_derived_type(e->module, LL_VECTOR, ll_scalar(e->module, memory_kind(type)), columns);
    const char *name = arena_printf(e->arena, "class.matrix.%s.%u.%u", names[value_kind(type)],
                                    type->length, columns);
    return ll_compound_type(e->module, LL_STRUCT, name,
                            TYPES(ll_derived_type(e->module, LL_ARRAY, row, type->length)));
}

static struct ll_type *struct_type(struct emitter *e, const struct ir_type *type, bool vectors)
{
    uint64_t key = (uint64_t)type->id << 1 | vectors;
    struct ll_type *result = map_get(&e->structs, key);
    if (result != NULL)
        return result;
    struct ll_type **fields = ARENA_ARRAY(e->arena, struct ll_type *, type->length);
    bool is_qualified = false;
    for (uint32_t i = 0; i < type->length; i++) {
        fields[i] = shaped_type(e, type->fields[i].type, vectors);
        is_qualified |= type->fields[i].annotations.payload_access != 0;
    }
    const char *name = unique_name(e, arena_printf(e->arena, "struct.%s", type->name));
    result = ll_compound_type(e->module, LL_STRUCT, name, fields, type->length);
    map_put(e->arena, &e->structs, key, result);
    if (is_qualified)
        VEC_PUSH(e->arena, &e->program->payloads, (struct qualified_payload){type, result});
    return result;
}

static struct ll_type *shaped_type(struct emitter *e, const struct ir_type *type, bool vectors)
{
    if (type->kind == IR_TYPE_RESOURCE)
        context_fatal(e->program->source->context, e->loc,
                      "a resource cannot be handed to another shader");
    if (type->kind == IR_TYPE_STRUCT)
        return struct_type(e, type, vectors);
    if (type->kind == IR_TYPE_ARRAY)
        return ll_derived_type(e->module, LL_ARRAY, shaped_type(e, type->element, vectors),
                               type->length);
    if (type->kind == IR_TYPE_MATRIX && vectors)
        return matrix_type(e, type);
    struct ll_type *scalar = ll_scalar(e->module, memory_kind(type));
    if (type->kind == IR_TYPE_SCALAR)
        return scalar;
    return ll_derived_type(e->module, vectors ? LL_VECTOR : LL_ARRAY, scalar, part_count(type));
}

struct ll_type *whole_type(struct emitter *e, const struct ir_type *type)
{
    return shaped_type(e, type, has_vectors(e, SPACE_ARGUMENT));
}

/* A groupshared variable that is to be whole is entered as itself until it is first used. */
void keep_whole(struct emitter *e, const struct ir_inst *root, struct ll_value *pointer)
{
    map_put(e->arena, &e->wholes, pointer_key(root),
            pointer != NULL ? (const void *)pointer : root);
}

bool is_whole(const struct emitter *e, const struct ir_inst *root)
{
    return root->space >= SPACE_MESH_PAYLOAD || map_get(&e->wholes, pointer_key(root)) != NULL;
}

static struct ll_value *new_root(struct emitter *e, const struct ir_inst *root)
{
    struct ll_type *type = shaped_type(e, root->type, has_vectors(e, root->space));
    if (root->space == SPACE_SHARED) {
        const char *name = arena_printf(e->arena, "%s.whole", root->global->name);
        return &ll_global_new(e->module, name, type, LL_SPACE_SHARED)->value;
    }
    if (root->space != SPACE_MESH_PAYLOAD)
        return local_variable(e, type);
    struct position position = enter_prologue(e);
    struct ll_value *payload =
        typed_call(e, DX_MESH_PAYLOAD, ll_derived_type(e->module, LL_POINTER, type, 0), NULL, 0);
    leave_prologue(e, position);
    return payload;
}

static struct ll_value *root_pointer(struct emitter *e, const struct ir_inst *root)
{
    if (root->space == SPACE_RECORD) {
        struct ll_type *type = ll_derived_type(e->module, LL_POINTER,
                                               shaped_type(e, root->type, false), LL_SPACE_RECORD);
        return typed_call(e, DX_RECORD_POINTER, type,
                          VALUES(node_operand(e, root, 0), dx_operand(e, root, 1)));
    }
    void *pointer = map_get(&e->wholes, pointer_key(root));
    if (pointer == NULL || pointer == root) {
        pointer = new_root(e, root);
        keep_whole(e, root, pointer);
    }
    if (root->space == SPACE_SHARED)
        count_shared_memory(e, root->global, pointer,
                            layout_size(&e->program->layouts, RULE_PACKED, root->type, false));
    return pointer;
}

/* The operands of a getelementptr in the making. */
struct descent {
    struct ll_value *operands[MAX_STEPS + 3];
    uint32_t count;
    struct ll_type *type;
};

static struct descent start_descent(struct emitter *e, struct ll_value *pointer)
{
    return (struct descent){{pointer, i32(e, 0)}, 2, pointer->type->parts[0]};
}

static void descend(struct descent *descent, struct ll_value *index)
{
    descent->operands[descent->count++] = index;
    descent->type = descent->type->parts[descent->type->kind == LL_STRUCT ? index->bits : 0];
}

/* Whatever its type suggests, a matrix is a flat run of components in the order of its layout. */
static void descend_into_matrix(struct emitter *e, struct descent *descent, struct ll_value *index)
{
    if (descent->type->kind != LL_STRUCT) {
        descend(descent, index);
        return;
    }
    descend(descent, i32(e, 0));
    uint32_t width = descent->type->parts[0]->size;
    bool is_known = index->kind == LL_NUMBER;
    descend(descent, is_known ? i32(e, (uint32_t)index->bits / width)
                              : dx_binary(e, LL_UDIV, index, i32(e, width)));
    descend(descent, is_known ? i32(e, (uint32_t)index->bits % width)
                              : dx_binary(e, LL_UREM, index, i32(e, width)));
}

static struct ll_value *finish_descent(struct emitter *e, const struct descent *descent)
{
    struct ll_value *pointer = descent->operands[0];
    if (descent->count == 2)
        return pointer;
    return shared_instruction(
        e, LL_ADDRESS, 0,
        ll_derived_type(e->module, LL_POINTER, descent->type, pointer->type->size),
        descent->operands, descent->count);
}

struct ll_value *whole_pointer(struct emitter *e, struct ir_inst *address)
{
    struct path path;
    trace_address(e, address, &path);
    struct descent descent = start_descent(e, root_pointer(e, path.root));
    bool row_major =
        path.root->op == IR_GLOBAL && path.root->global->annotations.modifiers & MODIFIER_ROW_MAJOR;
    for (uint32_t i = 0; i < path.count; i++) {
        const struct ir_type *parent = path.steps[i]->operands[0]->type;
        if (parent->kind == IR_TYPE_STRUCT)
            row_major = is_row_major(&parent->fields[constant_step(path.steps[i])]);
        if (parent->kind != IR_TYPE_MATRIX) {
            descend(&descent, dx_operand(e, path.steps[i], 1));
            continue;
        }
        struct sum index = {0};
        sum_add(e, &index, dx_operand(e, path.steps[i], 1),
                row_major ? ir_component_count(parent->element) : 1);
        if (++i < path.count)
            sum_add(e, &index, dx_operand(e, path.steps[i], 1), row_major ? 1 : parent->length);
        descend_into_matrix(e, &descent, sum_value(e, index));
    }
    return finish_descent(e, &descent);
}

static bool is_component_of(const struct ir_inst *address, const struct ir_inst *vector,
                            uint32_t component)
{
    return address->op == IR_ACCESS && address->operands[0] == vector &&
           address->operands[1]->op == IR_CONSTANT && address->operands[1]->bits == component;
}

static bool find_run(struct emitter *e, struct ir_inst *first)
{
    struct ir_inst *address = first->operands[0];
    struct ir_inst *vector = address->op == IR_ACCESS ? address->operands[0] : address;
    if (vector->type->kind != IR_TYPE_VECTOR || ir_is_long_vector(vector->type) ||
        !has_vectors(e, vector->space) ||
        (vector->op == IR_ACCESS && vector->operands[0]->type->kind == IR_TYPE_MATRIX))
        return false;
    struct component_run run = {0};
    for (struct ir_inst *inst = first; run.count < vector->type->length; inst = inst->next) {
        if (inst->op == first->op && is_component_of(inst->operands[0], vector, run.count))
            run.steps[run.count++] = inst;
        else if (inst->op != IR_ACCESS)
            return false;
    }
    e->run = run;
    return true;
}

bool emit_component_run(struct emitter *e, struct ir_inst *inst)
{
    struct component_run *run = &e->run;
    if (run->met == run->count &&
        (inst->operands[0]->space < SPACE_MESH_PAYLOAD || !find_run(e, inst)))
        return false;
    if (++run->met < run->count)
        return true;
    struct ir_inst *address = inst->operands[0]->operands[0];
    if (inst->op == IR_LOAD) {
        struct ll_value *vector = dx_load(e, whole_pointer(e, address));
        for (uint32_t i = 0; i < run->count; i++)
            run->steps[i]->data = from_stored(e, dx_component(e, vector, i32(e, i)), inst->type);
        return true;
    }
    struct ll_value *parts[COUNT_OF(run->steps)];
    for (uint32_t i = 0; i < run->count; i++)
        parts[i] = to_stored(e, value_of(e, run->steps[i]->operands[1]), address->type,
                             memory_kind(address->type));
    struct ll_value *vector = dx_gather(e, parts, run->count);
    dx_store(e, whole_pointer(e, address), vector);
    return true;
}

struct ll_type *passed_type(struct emitter *e, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_VOID)
        return ll_scalar(e->module, LL_VOID);
    return type->kind == IR_TYPE_MATRIX ? matrix_type(e, type) : type_of(e, type);
}

/* DXIL cannot take a struct value apart, so a matrix goes through memory, column by column. */
static struct ll_value *matrix_component(struct emitter *e, struct ll_value *variable,
                                         const struct ir_type *type, uint32_t part)
{
    uint32_t columns = ir_component_count(type->element);
    struct descent descent = start_descent(e, variable);
    descend_into_matrix(e, &descent, i32(e, part % columns * type->length + part / columns));
    return finish_descent(e, &descent);
}

struct ll_value *pack_value(struct emitter *e, const struct ir_inst *value)
{
    const struct ir_type *type = value->type;
    if (type->kind == IR_TYPE_VECTOR && !e->has_vectors)
        return dx_defined(e, gather_parts(e, value));
    if (type->kind != IR_TYPE_MATRIX)
        return dx_defined(e, value_of(e, value));
    struct ll_value *variable = local_variable(e, passed_type(e, type));
    for (uint32_t i = 0; i < part_count(type); i++) {
        struct ll_value *part = to_stored(e, defined_part(e, value, i), type, memory_kind(type));
        dx_store(e, matrix_component(e, variable, type, i), part);
    }
    return dx_load(e, variable);
}

void unpack_value(struct emitter *e, struct ir_inst *inst, struct ll_value *passed)
{
    const struct ir_type *type = inst->type;
    if (type->kind == IR_TYPE_SCALAR || is_one_vector(e, inst)) {
        inst->data = passed;
        return;
    }
    struct ll_value **parts = result_parts(e, inst);
    if (type->kind == IR_TYPE_VECTOR) {
        for (uint32_t i = 0; i < type->length; i++)
            parts[i] = dx_component(e, passed, i32(e, i));
    } else {
        struct ll_value *variable = local_variable(e, passed->type);
        dx_store(e, variable, passed);
        for (uint32_t i = 0; i < part_count(type); i++)
            parts[i] = from_stored(e, dx_load(e, matrix_component(e, variable, type, i)), type);
    }
}
