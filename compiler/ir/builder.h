/* builder.h: the one way in which lowering and the passes make instructions. It folds, numbers
 * values, forwards loads and builds SSA as it goes, so any call may return an older value or a
 * constant. Once control has left, nothing is added and results are undefined values. */
#ifndef HLSL_IR_BUILDER_H
#define HLSL_IR_BUILDER_H

#include "compiler/ir/ir.h"

struct ir_builder {
    struct ir_module *module;
    struct ir_types *types;
    struct ir_function *function;
    source_loc loc;           /* of what is built next */
    uint8_t flags;            /* likewise: IR_PRECISE or nothing */
    bool inexact;             /* may rewrite float arithmetic that is not precise */
    bool drops_zero_products; /* may do that much in any case */
    bool split_aggregates;    /* see passes.h for these three */
    bool split_vectors;
    bool vector_arithmetic;
    bool notes_local_writes; /* ir_note_write() is told before each loop which locals it writes */

    /* The rest is the builder's own. */
    struct arena *arena, *scratch;
    struct ir_region *region;    /* NULL once control has left */
    struct ir_inst *before_jump; /* what the last jump follows */
    struct ir_frame *frame;
    struct ir_frame *loop;
    struct ir_change *changes;
    struct map homes; /* of arrays that are in memory too */
    uint32_t inst_count;
    uint32_t slot_count;
    uint32_t merge_count;
    struct ir_numbered *numbered;
    uint32_t numbered_count, numbered_capacity;
    uint32_t clock;
    uint32_t last_write[SPACE_COUNT];
    struct map last_part_write; /* within variables */
};

/* Gives `function` a new, empty body in its arena, and no variables. `scratch` must last until the
 * finish. */
void ir_builder_start(struct ir_builder *b, struct ir_module *module, struct ir_function *function,
                      struct arena *scratch);

/* Returns from the function if control gets here, with an undefined value if one is due. */
void ir_builder_finish(struct ir_builder *b);

static inline bool ir_reachable(const struct ir_builder *b)
{
    return b->region != NULL;
}

enum {
    FEW_PARTS = 16
};

/* Room for `count` values: `few` if that is enough. */
static inline struct ir_inst **ir_room(struct ir_builder *b, struct ir_inst *few[FEW_PARTS],
                                       uint32_t count)
{
    return count <= FEW_PARTS ? few : ARENA_ARRAY(b->scratch, struct ir_inst *, count);
}

/* Any operation but those of control flow. An OP_EACH one on matrices is done row by row.
 * `product` and `transpose` take any element type and shape here. */
struct ir_inst *ir_build(struct ir_builder *b, enum ir_op op, const struct ir_type *type,
                         struct ir_inst *const *operands, uint32_t count, uint64_t immediate);

/* An OP_MATH operation like `old` on other operands, which is numbered but not folded or split. */
struct ir_inst *ir_copy(struct ir_builder *b, const struct ir_inst *old, struct ir_inst **operands);

/* The result has the operands' type, or is the bool of their shape for a comparison. */
struct ir_inst *ir_unary(struct ir_builder *b, enum ir_op op, struct ir_inst *value);
struct ir_inst *ir_binary(struct ir_builder *b, enum ir_op op, struct ir_inst *left,
                          struct ir_inst *right);
struct ir_inst *ir_select(struct ir_builder *b, struct ir_inst *condition, struct ir_inst *if_true,
                          struct ir_inst *if_false);

/* Each component by value, to any scalar: to bool, it compares with zero. */
struct ir_inst *ir_convert(struct ir_builder *b, struct ir_inst *value, enum ir_scalar scalar);

struct ir_inst *ir_construct(struct ir_builder *b, const struct ir_type *type,
                             struct ir_inst *const *parts);
struct ir_inst *ir_splat(struct ir_builder *b, const struct ir_type *type, struct ir_inst *scalar);
struct ir_inst *ir_extract(struct ir_builder *b, struct ir_inst *composite, uint32_t part);

/* By any 32-bit integer. An array that is never assigned to needs no variable: just index it. */
struct ir_inst *ir_index(struct ir_builder *b, struct ir_inst *composite, struct ir_inst *index);

/* A copy with one part replaced. The index may vary, except into a struct. */
struct ir_inst *ir_insert(struct ir_builder *b, struct ir_inst *composite, struct ir_inst *index,
                          struct ir_inst *part);

/* Memory holds any type. A read-only aggregate is cheap to load: only the parts used are read.
 * A constant index past the end reads an undefined value, and a store there is dropped. */
struct ir_inst *ir_variable(struct ir_builder *b, const struct ir_type *type);
struct ir_inst *ir_table(struct ir_builder *b, struct ir_inst *constant); /* its address */
struct ir_inst *ir_access(struct ir_builder *b, struct ir_inst *address, struct ir_inst *index);
struct ir_inst *ir_load(struct ir_builder *b, struct ir_inst *address);
void ir_store(struct ir_builder *b, struct ir_inst *address, struct ir_inst *value);

/* Earlier loads of anything at or within that address no longer stand for later ones. */
void ir_note_write(struct ir_builder *b, struct ir_inst *address);

struct ir_inst *ir_call(struct ir_builder *b, struct ir_function *callee,
                        struct ir_inst *const *arguments);

/* A slot is a variable that never reaches the IR: the builder makes its phis. It starts undefined,
 * and lasts as long as the construct in which it was made. A struct or an array is a slot for each
 * of its parts. */
struct ir_slot {
    const struct ir_type *type;
    struct ir_slot *parts; /* NULL in a leaf */
    /* The rest is the builder's own. */
    struct ir_inst *value;
    uint32_t id, loop_depth;
    uint32_t merge_mark, merge_row;
    bool spans_cases, is_retired;
};

struct ir_slot *ir_slot_new(struct ir_builder *b, const struct ir_type *type);
struct ir_inst *ir_slot_get(struct ir_builder *b, struct ir_slot *slot);
void ir_slot_set(struct ir_builder *b, struct ir_slot *slot, struct ir_inst *value);

/* It will not be read again, so no merge needs it. */
void ir_slot_retire(struct ir_slot *slot);

/* Constructs are begun where control can reach, and ended by ir_end(), which may dissolve them.
 * Values made inside one get out through slots only. `hints` are IR_HINT_ flags. */
struct ir_frame;

/* A caller with a constant condition should build just the arm that runs. */
struct ir_frame *ir_begin_if(struct ir_builder *b, struct ir_inst *condition, uint32_t hints);
void ir_begin_else(struct ir_builder *b); /* optional */

struct ir_frame *ir_begin_block(struct ir_builder *b);

/* The end of the body goes on to the continuing region, and the end of that back to the body. */
struct ir_frame *ir_begin_loop(struct ir_builder *b, uint32_t hints);
void ir_begin_continuing(struct ir_builder *b); /* optional; see then if it is reachable */

/* Exactly `case_count` calls of ir_begin_case() follow. The end of each case falls into the next.
 * `values` must outlive the module. A default that is missing is added. */
struct ir_frame *ir_begin_switch(struct ir_builder *b, struct ir_inst *selector,
                                 uint32_t case_count, uint32_t hints);
void ir_begin_case(struct ir_builder *b, const uint64_t *values, uint32_t count, bool is_default);

void ir_end(struct ir_builder *b);

/* Leaves any open block, loop or switch; or goes to any open loop's continuing region. */
void ir_break(struct ir_builder *b, struct ir_frame *frame);
void ir_continue(struct ir_builder *b, struct ir_frame *loop);

/* `value` is NULL in a function that returns nothing. */
void ir_return(struct ir_builder *b, struct ir_inst *value);

#endif
