/* validator.h: what the parts of the validator share. A check may rely on all those before it:
 * an instruction's operands have been checked when its turn comes, except in a phi. */
#ifndef HLSL_DXIL_VALIDATE_VALIDATOR_H
#define HLSL_DXIL_VALIDATE_VALIDATOR_H

#include "targets/dxil/read/description.h"
#include "targets/dxil/validate/validate.h"

/* A block of the function at hand. Its `number` is its place among these: the reachable ones in
 * reverse postorder, then the others. */
struct flow_block {
    struct ll_block *block;
    uint32_t first_source, source_count; /* in `sources`: one for each edge that leads here */
    uint32_t dominator;
    uint32_t tree_start, tree_size; /* what it dominates, as a range of the tree's preorder */
    uint32_t mark;
};

struct flow {
    VEC(struct flow_block) blocks;
    VEC(uint32_t) sources, pending;
    uint32_t reachable_count;
    uint32_t mark;
    /* A checked instruction's `number` is this plus its block's. */
    uint32_t first_stamp;
};

typedef VEC(struct demands *) demands_list;

/* What a function with a body demands of the entry points that reach it. */
struct demands {
    const struct ll_function *function;
    demands_list callees;
    VEC(const struct ll_value *) shared_variables;
    uint32_t stages;
    bool needs_derivatives, needs_group;
    bool is_checked;
    uint32_t caller_count;
    const struct entry *reached_by;
};

/* What has been seen in the function at hand. */
struct sightings {
    const struct ll_value *mesh_counts, *mesh_payload, *dispatch;
    uint32_t counts_block;
    struct map completions; /* by the handle of records: the latest */
    bool coverage, inner_coverage;
};

struct validator {
    struct arena *arena;
    const struct ll_module *module;
    const struct bitcode_file *file; /* NULL unless the module was read */
    struct description description;
    uint32_t model;
    bool is_library;

    struct map demands_of, users, valid_types, counter_steps;
    const struct ll_function **checked_callees; /* by operation: the latest */
    struct flow flow;

    /* Where the check is. Any of these may be NULL. */
    const char *subject;
    struct demands *demands;
    struct entry *entry; /* whose own function, or patch function, that is */
    const struct ll_value *inst;

    enum stage stage; /* of that entry point, or else the module's */
    uint32_t block;
    struct sightings seen;

    struct violation violation;
    jmp_buf on_violation;
};

/* Runs the checks until one of them rejects. */
typedef void check_list(struct validator *v, const void *input);
const struct violation *run_validator(struct arena *arena, check_list *checks, const void *input);

_Noreturn void reject(struct validator *v, enum rule rule, const char *subject);

#define REQUIRE(v, condition, rule) ((condition) ? (void)0 : reject(v, RULE_##rule, (v)->subject))

/* For a rule that has many causes. */
#define REQUIRE_THAT(v, condition, rule, cause) \
    ((condition) ? (void)0 : reject(v, RULE_##rule, cause))

static inline bool is_undefined(const struct ll_value *value)
{
    return value->kind == LL_UNDEF;
}

/* Less a pointer and any arrays. */
static inline const struct ll_type *innermost(const struct ll_type *type)
{
    if (type->kind == LL_POINTER)
        type = type->parts[0];
    while (type->kind == LL_ARRAY)
        type = type->parts[0];
    return type;
}

bool is_lifetime_marker(const struct validator *v, const struct ll_function *function);

/* The argument, which must be a number. */
uint32_t constant_argument(struct validator *v, uint32_t index);

void check_module(struct validator *v, const struct ll_module *module);
void check_file(struct validator *v, const struct bitcode_file *file);
void check_bindings(struct validator *v);
void check_properties(struct validator *v, const struct entry *entry);
void check_signatures(struct validator *v, const struct shader *shader);
void check_written(struct validator *v, const struct entry *entry);
void check_type(struct validator *v, const struct ll_type *type);
void note_symbol(struct validator *v, const struct ll_value *symbol);

void check_blocks(struct validator *v, const struct ll_function *function);
void analyze_flow(struct validator *v, const struct ll_function *function);

/* Whether the entry leads to a return by a way that avoids the block. */
bool can_return_avoiding(struct validator *v, uint32_t avoided);

static inline bool dominates(const struct flow *flow, uint32_t a, uint32_t b)
{
    const struct flow_block *blocks = flow->blocks.items;
    return a == b || b >= flow->reachable_count ||
           blocks[b].tree_start - blocks[a].tree_start < blocks[a].tree_size;
}

/* These look at `v->inst`. */
void check_instruction(struct validator *v);
void check_attachments(struct validator *v);
void check_call_site(struct validator *v);
void check_stage_operation(struct validator *v);
void check_resource_operation(struct validator *v);
void check_dimension_read(struct validator *v);

#endif
