/* rebuild.h: a pass that rewrites a function builds it anew, and deals only with the instructions
 * that it cares about. The builder folds, numbers and splits the rest on the way, and the phis go
 * through slots, so a pass may change control flow freely. Constant branches disappear, and an
 * early exit becomes an `else` where it can. */
#ifndef HLSL_PASSES_REBUILD_H
#define HLSL_PASSES_REBUILD_H

#include "compiler/ir/builder.h"
#include "compiler/passes/internal.h"

/* A pass keeps its own state in a struct that starts with this one. */
struct rebuild {
    struct ir_builder builder;
    struct pass_context *context;
    /* Builds what stands for an old instruction, and sets its `replacement`; or returns false. */
    bool (*rewrite)(struct rebuild *r, struct ir_inst *inst);
    /* If the pass replaces variables: calls ir_note_write() on what stands for an old one. */
    void (*note_write)(struct rebuild *r, struct ir_inst *variable);
    /* If set, a phi of a handle carries a value of this type instead. */
    const struct ir_type *packed_handle;
    struct ir_inst *(*pack_handle)(struct rebuild *r, struct ir_inst *handle);
    struct ir_inst *(*unpack_handle)(struct rebuild *r, struct ir_inst *phi, struct ir_inst *value);
    /* The pass makes no value constant, so arithmetic that was folded once need not be again. */
    bool keeps_values;
    bool needs_selects; /* even unoptimized, so that a choice between constants can fold */
    uint32_t else_depth;
    struct arena *old_arena;
};

/* What becomes of an old label; it is the label's `data`. */
struct join {
    struct ir_slot **slots; /* one for each phi */
    struct ir_frame *frame; /* what a jump breaks out of; NULL if it just runs on */
    bool continues;         /* the frame is a loop to go on with */
};

/* In two steps, so that a pass can make slots of its own in between. The second hands the old
 * body's memory on for reuse: only its variables, parameters and constants last. */
struct ir_region *rebuild_start(struct rebuild *r, struct pass_context *context,
                                struct ir_function *function);
void rebuild_finish(struct rebuild *r, struct ir_region *old_body);

static inline void rebuild_function(struct rebuild *r, struct pass_context *context,
                                    struct ir_function *function)
{
    rebuild_finish(r, rebuild_start(r, context, function));
}

static inline struct ir_inst *rebuilt(struct ir_inst *old)
{
    return old->region == NULL ? old : old->replacement;
}

/* What happens to an instruction that the pass leaves alone. */
void rebuild_inst(struct rebuild *r, struct ir_inst *inst);

/* The caller goes on to `next` afterwards, so a jump there from the very end needs no code. */
void rebuild_region(struct rebuild *r, struct ir_region *region, struct ir_label *next);

/* Gives the phis of an `if` their replacements, once the values of both arms have theirs. */
void rebuild_as_selects(struct rebuild *r, struct ir_inst *branch);

/* Open a join outside the construct that will lead to it. Each source sends the phis' operands;
 * receiving them gives the phis their replacements. */
struct join *open_join(struct rebuild *r, struct ir_label *label);
void send_values(struct rebuild *r, struct ir_label *label, const struct ir_inst *source);
void receive_values(struct rebuild *r, struct ir_label *label);
void go_to_join(struct rebuild *r, const struct join *join);

/* Whether the phi is of a region's entry, and never has another value than its first. */
bool is_idle_phi(const struct ir_inst *phi);

#endif
