/* internal.h: what the builder's files share. A "model" is an instruction on the stack that says
 * what is wanted. */
#ifndef HLSL_IR_BUILD_INTERNAL_H
#define HLSL_IR_BUILD_INTERNAL_H

#include "compiler/ir/builder.h"

enum {
    INSTRUCTION_LIMIT = 1 << 19,   /* of a function, which then has taken well under 256 MiB */
    OPERANDS_PER_INSTRUCTION = 16, /* a long one counts as several */
};

static inline struct ir_inst *new_inst(struct ir_builder *b, enum ir_op op,
                                       const struct ir_type *type, uint32_t count)
{
    b->inst_count += 1 + count / OPERANDS_PER_INSTRUCTION;
    if (UNLIKELY(b->inst_count > INSTRUCTION_LIMIT))
        context_fatal(b->module->context, b->loc,
                      "the shader is too large: with its calls inlined, loops unrolled and arrays "
                      "copied it has over %d instructions",
                      INSTRUCTION_LIMIT);
    return ir_inst_in(b->arena, b->module, op, type, count);
}

static inline bool ir_is_visible(const struct ir_inst *value)
{
    return value->region == NULL || value->region->is_open;
}

static inline bool ir_keeps_long_vector(const struct ir_builder *b, const struct ir_type *type)
{
    return b->vector_arithmetic && ir_is_long_vector(type);
}

/* Whether values of this type are handled part by part. */
static inline bool ir_splits(const struct ir_builder *b, const struct ir_type *type)
{
    return type->kind == IR_TYPE_VECTOR ? b->split_vectors && !ir_keeps_long_vector(b, type)
                                        : ir_is_composite(type) && b->split_aggregates;
}

/* number.c. A read is the same as another only if it has the same `stamp`. The first two are for
 * phis and stores. */
struct ir_inst *ir_find_number(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp);
void ir_add_number(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp,
                   struct ir_inst *value);
struct ir_inst *ir_emit(struct ir_builder *b, const struct ir_inst *model);
struct ir_inst *ir_emit_numbered(struct ir_builder *b, const struct ir_inst *model, uint32_t stamp);

/* composite.c */
struct ir_inst *ir_expand(struct ir_builder *b, struct ir_inst *value);
struct ir_inst *ir_build_each_part(struct ir_builder *b, const struct ir_inst *model);

/* expand.c: the same in simpler operations, or NULL if it can stay. */
struct ir_inst *ir_expand_operation(struct ir_builder *b, const struct ir_inst *model);

/* memory.c */
struct ir_inst *ir_build_read(struct ir_builder *b, const struct ir_inst *model);
struct ir_inst *ir_array_home(struct ir_builder *b, struct ir_inst *array);

/* clock.c: when memory was last written. An outside write leaves locals alone. */
uint32_t ir_last_write(const struct ir_builder *b, struct ir_inst *address);
void ir_note_any_write(struct ir_builder *b);
void ir_note_outside_write(struct ir_builder *b);

/* fold.c and algebra.c: a simpler value for an OP_MATH operation, or NULL. The first may also
 * put the model in a standard form. */
struct ir_inst *ir_fold(struct ir_builder *b, struct ir_inst *model);
struct ir_inst *ir_simplify_integer(struct ir_builder *b, const struct ir_inst *model);
struct ir_inst *ir_simplify_float(struct ir_builder *b, const struct ir_inst *model);

/* bits.c: those that an integer may have set; and a comparison that they decide, or NULL. */
uint64_t ir_possible_bits(const struct ir_inst *value);
struct ir_inst *ir_compare_by_range(struct ir_builder *b, const struct ir_inst *model);

/* The scalar constant that fills `value`, or NULL. */
const struct ir_inst *ir_uniform_constant(const struct ir_inst *value);

/* Whether a constant has that value in every component. Either zero counts as zero. */
bool ir_constant_equals(const struct ir_inst *value, int64_t number);

static inline bool ir_equals(const struct ir_inst *value, int64_t number)
{
    return ir_is_constant(value) && ir_constant_equals(value, number);
}

static inline bool ir_may_be_inexact(const struct ir_builder *b)
{
    return b->inexact && (b->flags & IR_PRECISE) == 0;
}

/* An open construct. */
struct ir_frame {
    struct ir_frame *outer;
    enum ir_op op;
    uint32_t depth;
    struct ir_inst *inst;     /* NULL in a block, until something jumps out of it */
    struct ir_region *holder; /* where the construct stands */
    struct ir_inst *before;   /* what it follows there, or NULL */
    struct ir_region *arm;    /* the region begun last */
    struct ir_change *base;   /* the log of changes at its start */
    uint32_t first_slot;      /* slots from this id on are made inside */
    bool has_default;         /* or has had its `else` */

    /* Of a loop. */
    struct ir_frame *outer_loop;
    uint32_t loop_depth;
    struct ir_change *marker; /* the first entry of the log inside it */
    VEC(struct ir_carried) carried;
};

/* slot.c. Each source of a label has the log of changes at its place as its `data`. */
void ir_undo_changes(struct ir_builder *b, struct ir_change *base);
void ir_merge_slots(struct ir_builder *b, const struct ir_frame *frame, struct ir_label *label);
void ir_open_loop_slots(struct ir_builder *b, struct ir_frame *loop);

/* Called at the jump back, if there is one; leaves the slots as they were before the loop. */
void ir_close_loop_slots(struct ir_builder *b, struct ir_frame *loop, bool repeats);

#endif
