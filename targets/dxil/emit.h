/* emit.h: what the emit_*.c files share as they turn a function of the IR into LLVM's. */
#ifndef HLSL_DXIL_EMIT_H
#define HLSL_DXIL_EMIT_H

#include "targets/dxil/shader.h"

enum {
    MAX_STEPS = 64, /* of an address */
};

/* A primitive's indices are stored one by one, and emitted together. */
struct pending_indices {
    struct ll_value *primitive, *corners[3];
    source_loc loc;
};

/* Loads or stores in a row, one of each component of a vector that memory holds whole. */
struct component_run {
    struct ir_inst *steps[4];
    uint32_t count, met;
};

struct emitter {
    struct program *program;
    struct ll_module *module;
    struct arena *arena;
    struct map declarations; /* by operation and overload */
    struct map constants;    /* structs and vectors, by content */
    struct set leaves;
    struct map wholes;  /* from the root of an address to its pointer: see emit_whole.c */
    struct map structs; /* by type and form */
    struct map name_uses;
    struct map imports;
    struct ll_value *break_condition;
    struct map statuses; /* from a read to its call */
    struct ll_metadata *marks[LL_ATTACHMENT_COUNT];
    bool asks_for_helpers;
    bool has_vectors; /* computes with them */

    /* Of the function. */
    struct shader *shader;
    struct ll_function *function;
    struct ll_block *prologue; /* goes before the first block's own instructions */
    struct ll_block *block;    /* NULL once control has left */
    struct loop *loop;
    uint32_t wave_count;
    uint64_t shared_size;
    struct map counted_shared;
    struct pending_indices indices;
    struct component_run run;
    const struct ll_block *mesh_block; /* holds the operation that may stand only once */
    source_loc mesh_call_loc;
    struct ll_value *always;    /* a condition that drivers cannot see through */
    struct ll_value *is_helper; /* a variable, before shader model 6.6 */

    /* Instructions that may be used again, for as long as the scope that made them is open. */
    struct map shared;
    struct map completed; /* from records to the scope that completed them, plus one */
    VEC(bool) scope_is_open;
    uint32_t scope;

    /* Of the instruction. */
    source_loc loc;
    bool is_precise;
};

void emit_error(struct emitter *e, const char *format, ...) PRINTF_LIKE(2, 3);

static inline struct ll_value *i1(struct emitter *e, bool value)
{
    return ll_number(e->module, LL_I1, value);
}

static inline struct ll_value *i8(struct emitter *e, uint32_t value)
{
    return ll_number(e->module, LL_I8, value);
}

static inline struct ll_value *i32(struct emitter *e, uint32_t value)
{
    return ll_number(e->module, LL_I32, value);
}

static inline struct ll_value *undef(struct emitter *e, enum ll_type_kind kind)
{
    return &e->module->undefined_scalars[kind];
}

/* Of a scalar, a vector or an object. */
struct ll_type *type_of(struct emitter *e, const struct ir_type *type);

/* Such a value; and a component of any numeric value, counted along rows. Either may be undefined.
 */
struct ll_value *value_of(struct emitter *e, const struct ir_inst *inst);
struct ll_value *part_of(struct emitter *e, const struct ir_inst *inst, uint32_t index);

/* Zero in place of an undefined value, which few instructions may take. */
struct ll_value *dx_defined(struct emitter *e, struct ll_value *value);
struct ll_value *dx_operand(struct emitter *e, const struct ir_inst *inst, uint32_t index);
struct ll_value *defined_part(struct emitter *e, const struct ir_inst *inst, uint32_t index);

uint32_t part_count(const struct ir_type *type);

/* Room for the components of a result of any numeric type. */
struct ll_value **result_parts(struct emitter *e, struct ir_inst *inst);

/* The result is made of the first fields of a struct. */
void take_fields(struct emitter *e, struct ir_inst *inst, struct ll_value *aggregate);

/* Instructions. Each appends to the current block, so no two may be arguments of one call. */
struct ll_value *dx_instruction(struct emitter *e, enum ll_value_kind kind, uint32_t code,
                                struct ll_type *type, struct ll_value *const *operands,
                                uint32_t count);
struct ll_value *dx_binary(struct emitter *e, enum ll_binary code, struct ll_value *left,
                           struct ll_value *right);
struct ll_value *dx_compare(struct emitter *e, enum ll_predicate predicate, struct ll_value *left,
                            struct ll_value *right);
struct ll_value *select_value(struct emitter *e, struct ll_value *condition,
                              struct ll_value *if_true, struct ll_value *if_false);
struct ll_value *dx_call(struct emitter *e, enum operation operation, enum ll_type_kind overload,
                         struct ll_value *const *arguments, uint32_t count);
struct ll_value *typed_call(struct emitter *e, enum operation operation, struct ll_type *overload,
                            struct ll_value *const *arguments, uint32_t count);
struct ll_value *dx_load(struct emitter *e, struct ll_value *pointer);
void dx_store(struct emitter *e, struct ll_value *pointer, struct ll_value *value);
struct ll_value *local_variable(struct emitter *e, struct ll_type *type);

void attach_mark(struct emitter *e, struct ll_value *inst, enum ll_attachment kind);

/* Ends the current block. */
struct ll_value *terminate(struct emitter *e, enum ll_value_kind kind,
                           struct ll_value *const *operands, uint32_t count);

struct ll_value *constant_struct(struct emitter *e, const char *name,
                                 struct ll_value *const *fields, uint32_t count);

/* These reuse an earlier instruction where they can. */
struct ll_value *shared_instruction(struct emitter *e, enum ll_value_kind kind, uint32_t code,
                                    struct ll_type *type, struct ll_value *const *operands,
                                    uint32_t count);
struct ll_value *shared_call(struct emitter *e, enum operation operation,
                             enum ll_type_kind overload, struct ll_value *const *arguments,
                             uint32_t count);
struct ll_value *dx_extract(struct emitter *e, struct ll_value *aggregate, uint32_t field);
struct ll_value *dx_bitcast(struct emitter *e, struct ll_value *value, enum ll_type_kind kind);

/* By value; `is_signed` describes the integer, or the source if both are. */
struct ll_value *dx_convert(struct emitter *e, struct ll_value *value, enum ll_type_kind kind,
                            bool is_signed);

/* Between a component of `type` and the form in which some memory holds it. */
struct ll_value *to_stored(struct emitter *e, struct ll_value *value, const struct ir_type *type,
                           enum ll_type_kind kind);
struct ll_value *from_stored(struct emitter *e, struct ll_value *value, const struct ir_type *type);

/* A 64-bit value, and its low and high words. */
struct ll_value *join_words(struct emitter *e, struct ll_value *low, struct ll_value *high,
                            enum ll_type_kind kind);
void split_words(struct emitter *e, struct ll_value *value, struct ll_value *words[2]);

/* An i32 whose constant part is kept apart. */
struct sum {
    struct ll_value *variable; /* or NULL */
    uint32_t constant;
};

void sum_add(struct emitter *e, struct sum *sum, struct ll_value *index, uint32_t scale);
struct ll_value *sum_value(struct emitter *e, struct sum sum);

/* Between these two, instructions go to the function's start. */
struct position {
    struct ll_block *block;
    uint32_t scope;
};

struct position enter_prologue(struct emitter *e);
void leave_prologue(struct emitter *e, struct position position);

/* An address, as its root and the `access` instructions that follow, outermost first. */
struct path {
    struct ir_inst *root;
    const struct ir_inst *steps[MAX_STEPS];
    uint32_t count;
};

void trace_address(struct emitter *e, struct ir_inst *address, struct path *path);

static inline uint32_t constant_step(const struct ir_inst *step)
{
    return step->operands[1]->op == IR_CONSTANT ? (uint32_t)step->operands[1]->bits : 0;
}

/* A step by a variable among places that instructions can only name by constants. */
struct choice {
    struct ll_value *index; /* NULL if there is no such step */
    uint32_t count, stride;
};

/* Chooses among `choice->count` values. */
struct ll_value *dx_choose(struct emitter *e, const struct choice *choice,
                           struct ll_value *const *candidates);

/* Arguments in the making. */
struct arguments {
    struct ll_value *items[MAX_ARGUMENTS];
    uint32_t count;
};

static inline void add_argument(struct arguments *arguments, struct ll_value *value)
{
    arguments->items[arguments->count++] = value;
}

/* emit_vector.c. The instructions above take vectors as they take scalars. */
struct ll_type *shaped_like(struct emitter *e, const struct ll_type *model, enum ll_type_kind kind);
struct ll_value *filled_with(struct emitter *e, struct ll_type *type, uint64_t bits);
struct ll_value *dx_component(struct emitter *e, struct ll_value *vector, struct ll_value *index);
struct ll_value *dx_gather(struct emitter *e, struct ll_value *const *parts, uint32_t count);
struct ll_value *gather_parts(struct emitter *e, const struct ir_inst *inst);

/* For an operation that has no overload for vectors. */
struct ll_value *call_for_each_part(struct emitter *e, enum operation operation,
                                    enum ll_type_kind overload, struct ll_value *const *arguments,
                                    uint32_t count);

static inline bool is_one_vector(const struct emitter *e, const struct ir_inst *value)
{
    return e->has_vectors && ir_is_whole_vector(value);
}

static inline enum ll_type_kind component_kind(const struct ll_value *value)
{
    return ll_scalar_of(value->type)->kind;
}

/* emit_flow.c */
void emit_region(struct emitter *e, struct ir_region *region);
bool depends_on_lanes(const struct ir_inst *inst);

/* Adds a number to a name that the module has already. */
const char *unique_name(struct emitter *e, const char *name);

/* emit_function.c */
void emit_import_call(struct emitter *e, struct ir_inst *inst);

/* Each of these has a file of its own, and returns false for an operation that is not its own. */
bool emit_ray_operation(struct emitter *e, struct ir_inst *inst);
bool emit_node_operation(struct emitter *e, struct ir_inst *inst);
bool emit_mesh_operation(struct emitter *e, struct ir_inst *inst);
bool emit_math(struct emitter *e, struct ir_inst *inst);
bool emit_wave(struct emitter *e, struct ir_inst *inst);

/* emit_mesh.c and emit_node.c */
void store_index(struct emitter *e, const struct ir_inst *inst);
void finish_indices(struct emitter *e);
void check_mesh_calls(struct emitter *e);
/* Reports records that are used after they were completed. */
struct ll_value *node_operand(struct emitter *e, const struct ir_inst *inst, uint32_t index);
struct ll_value *node_handle(struct emitter *e, const struct ir_global *global);

/* emit_whole.c: memory that keeps the shape of its type, since others see it too. */
struct ll_type *whole_type(struct emitter *e, const struct ir_type *type);
bool is_whole(const struct emitter *e, const struct ir_inst *root);
void keep_whole(struct emitter *e, const struct ir_inst *root, struct ll_value *pointer);
struct ll_value *whole_pointer(struct emitter *e, struct ir_inst *address);

/* Returns whether this load or store is part of a run, which becomes one of the vector. */
bool emit_component_run(struct emitter *e, struct ir_inst *inst);

/* A numeric value as a function takes or returns it. */
struct ll_type *passed_type(struct emitter *e, const struct ir_type *type);
struct ll_value *pack_value(struct emitter *e, const struct ir_inst *value);
void unpack_value(struct emitter *e, struct ir_inst *inst, struct ll_value *passed);

/* emit_memory.c: locals, statics, tables and groupshared memory. */
struct ll_value *load_variable(struct emitter *e, struct ir_inst *address);
void store_variable(struct emitter *e, struct ir_inst *address, struct ll_value *value);
struct ll_value *shared_atomic(struct emitter *e, const struct ir_inst *inst);
struct ll_value *element_pointer(struct emitter *e, struct ll_value *array, struct ll_value *index);
void count_shared_memory(struct emitter *e, const struct ir_global *global, const void *storage,
                         uint64_t size);
struct ll_value *opaque_true(struct emitter *e);

/* emit_buffer.c */
struct ll_value *bound_handle(struct emitter *e, const struct ir_inst *inst);
struct ll_value *heap_handle(struct emitter *e, const struct ir_inst *inst);
struct ll_value *load_constant(struct emitter *e, struct ir_inst *address);
void load_buffer(struct emitter *e, struct ir_inst *inst);
void store_buffer(struct emitter *e, const struct ir_inst *inst);
struct ll_value *resource_atomic(struct emitter *e, const struct ir_inst *inst);
struct ll_value *update_counter(struct emitter *e, const struct ir_inst *inst);
void note_status(struct emitter *e, const struct ir_inst *read, struct ll_value *call);
struct ll_value *stored_part(struct emitter *e, const struct ir_inst *value, uint32_t index);

/* debug/notes.c. Once dead code is gone, notes must leave the lists of instructions. */
void emit_note(struct emitter *e, const struct ir_inst *inst);
void detach_notes(struct emitter *e);

/* emit_texture.c */
bool emit_texture(struct emitter *e, struct ir_inst *inst);

/* Fills `count` arguments from a vector's components, and the rest with undefined values. */
void dx_spread(struct emitter *e, struct ll_value **arguments, uint32_t count,
               const struct ir_inst *vector, enum ll_type_kind kind);

/* emit_stage.c */
struct ll_value *load_input(struct emitter *e, const struct ir_inst *inst);
void store_output(struct emitter *e, const struct ir_inst *inst);
void check_barrier(struct emitter *e, const struct ll_value *call);
bool emit_stage_operation(struct emitter *e, struct ir_inst *inst);

#endif
