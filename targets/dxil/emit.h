/* emit.h: what the emit_*.c files share as they turn a function of the IR into LLVM's. */
#ifndef HLSL_DXIL_EMIT_H
#define HLSL_DXIL_EMIT_H

#include "targets/dxil/shader.h"

enum {
    MAX_PARTS = 16, /* of a matrix */
    MAX_STEPS = 64, /* of an address */
};

struct emitter {
    struct shader *shader;
    struct ll_module *module;
    struct arena *arena;
    struct map declarations; /* by operation and overload */
    struct map constant_structs;
    struct set leaves;
    uint64_t shared_size;
    struct ll_value *break_condition;
    struct map statuses; /* from a read to its call */
    struct ll_metadata *precise_mark;
    bool asks_for_helpers;

    /* Of the function. */
    struct ll_function *function;
    struct ll_block *prologue; /* goes before the first block's own instructions */
    struct ll_block *block;    /* NULL once control has left */
    struct loop *loop;
    uint32_t wave_count;
    struct ll_value *always;    /* a condition that drivers cannot see through */
    struct ll_value *is_helper; /* a variable, before shader model 6.6 */

    /* Instructions that may be used again, for as long as the scope that made them is open. */
    struct map shared;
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

/* A scalar; and a component of any numeric value, counted along rows. Either may be undefined. */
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
struct ll_value *dx_load(struct emitter *e, struct ll_value *pointer);
void dx_store(struct emitter *e, struct ll_value *pointer, struct ll_value *value);
struct ll_value *local_variable(struct emitter *e, struct ll_type *type);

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

/* emit_math.c and emit_wave.c; each returns false for an operation that is not its own. */
bool emit_math(struct emitter *e, struct ir_inst *inst);
bool emit_wave(struct emitter *e, struct ir_inst *inst);

/* emit_memory.c: locals, statics, tables and groupshared memory. */
struct ll_value *load_variable(struct emitter *e, struct ir_inst *address);
void store_variable(struct emitter *e, struct ir_inst *address, struct ll_value *value);
struct ll_value *shared_atomic(struct emitter *e, const struct ir_inst *inst);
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

/* emit_texture.c */
bool emit_texture(struct emitter *e, struct ir_inst *inst);

/* Fills `count` arguments from a vector's components, and the rest with undefined values. */
void dx_spread(struct emitter *e, struct ll_value **arguments, uint32_t count,
               const struct ir_inst *vector, enum ll_type_kind kind);

/* emit_stage.c */
struct ll_value *load_input(struct emitter *e, const struct ir_inst *inst);
void store_output(struct emitter *e, const struct ir_inst *inst);
bool emit_stage_operation(struct emitter *e, struct ir_inst *inst);

#endif
