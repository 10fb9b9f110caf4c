/* internal.h: what the files of lowering share. */
#ifndef HLSL_LOWER_INTERNAL_H
#define HLSL_LOWER_INTERNAL_H

#include "compiler/lower/lower.h"
#include "compiler/lower/place.h"

enum {
    MAX_DEPTH = 12288,     /* of expressions, statements and calls within each other */
    MAX_STEPS = 1 << 23,   /* expressions and parts of values, once every call is inlined */
    MAX_SCALARS = 1 << 20, /* in one variable or value */
};

/* What the survey learns, in a declaration's `marks`. */
enum mark {
    MARK_WRITTEN = 1 << 0,   /* a variable, after its initializer */
    MARK_INDEXED = 1 << 1,   /* has an array that is indexed by a variable */
    MARK_ATOMIC = 1 << 2,    /* needs its address: an atomic's destination, a foreign reference */
    MARK_WARNED = 1 << 3,    /* was reported as uninitialized */
    MARK_INVARIANT = 1 << 4, /* these three remember is_invariant() of its initializer */
    MARK_VARIES = 1 << 5,
    MARK_UNFOLDABLE = 1 << 6,
    MARK_EFFECTS = 1 << 7,       /* a function changes more than its locals and `out` parameters */
    MARK_RETURNS_EARLY = 1 << 8, /* has a `return` that is not its last statement */
};

/* Where a field of the source is in the IR's struct. */
struct field_position {
    uint32_t index;
    struct bit_range bits; /* of width zero unless it is a bit-field */
};

struct lowered_type {
    const struct ir_type *type;
    const struct field_position *fields;
};

/* One inlined call. */
struct activation {
    struct decl *function;
    uint32_t first_local;  /* in the lowering's `locals` */
    bool is_outermost;     /* is the IR function itself */
    source_loc user_loc;   /* in library code, the user's call; otherwise NO_LOC */
    bool returns_directly; /* an entry point with nothing left to do after its body */
    struct ir_frame *body; /* the block that `return` leaves, or NULL */
    struct place result;
    struct ir_frame *break_frame;
    struct ir_frame *continue_frame;
    bool continue_leaves; /* `continue_frame` is a block, not a loop */
    uint32_t folded_returns;
    uint32_t scope;  /* with debug information; otherwise zero */
    uint32_t *noted; /* by variable: its place in the module's locals, counted from 1; or NULL */
};

/* The target of an assignment, which is evaluated as late as possible. */
struct old_value {
    const struct expr *target; /* NULL once `place` is set */
    struct place place;
    struct ir_inst *value;
};

/* A loop's phi that was taken for the input that it starts as. */
struct interpolated {
    const struct ir_inst *phi;
    source_loc loc;
};

struct lowering {
    struct sema *sema;
    struct arena *scratch;
    struct ir_module *module;
    struct ir_types *types;
    struct ir_builder b;
    bool folding; /* for lower_constant(): a mistake only sets `failed` */
    bool failed;
    uint32_t depth, steps;

    struct map lowered_types; /* by a type's id */
    struct map type_facts;    /* by an IR type's id */

    struct map surveyed; /* the functions and the globals that the entry point reaches */
    decl_list reached;   /* those globals */
    const struct attribute *requirements; /* of inline SPIR-V, in all that is reached */
    decl_list imports;                    /* those functions, if they have no body */
    struct map declared; /* from a global to where it is, and from an import to its function */
    bool interpolates;   /* something that is reached evaluates an input at another point */
    bool keeps_statics; /* a library exports functions, so statics last from one call to the next */
    struct ir_global *statics_are_set; /* in such a library */

    /* Of the function being built. */
    struct ir_entry_point *entry;       /* or NULL */
    const struct program_entry *shader; /* likewise */
    struct map globals;                 /* to their places */
    struct map guards;   /* from a static local to the place that says it has been initialized */
    struct map outgoing; /* from a space and a type to the global that is passed to other shaders */
    VEC(struct place) locals;
    VEC(struct interpolated) interpolated;
    ir_inst_list operands; /* a stack */
    struct activation *call;
    struct old_value *old;
    const struct decl *initialized; /* the local whose initializer is being lowered */
};

/* lower.c */

void lower_error(struct lowering *l, source_loc loc, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void exceed_limit(struct lowering *l, source_loc loc);

static inline const char *decl_name(const struct lowering *l, const struct decl *decl)
{
    return name_text(&l->sema->context->names, decl->name);
}

static inline bool has_modifier(const struct decl *decl, uint32_t modifiers)
{
    return (decl->annotations->modifiers & modifiers) != 0;
}

static inline bool is_local(const struct decl *variable)
{
    return variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_PARAMETER;
}

/* Says where the instructions that are built next come from. */
static inline void locate(struct lowering *l, source_loc loc)
{
    const struct activation *call = l->call;
    if (call != NULL && call->user_loc != NO_LOC)
        loc = call->user_loc;
    else if (UNLIKELY(call != NULL && call->scope != 0))
        loc = source_add_scoped(l->sema->context->sources, loc, call->scope);
    l->b.loc = loc;
}

static inline void spend(struct lowering *l, uint32_t steps)
{
    l->steps += MIN(steps, (uint32_t)MAX_STEPS);
    if (UNLIKELY(l->steps >= MAX_STEPS))
        exceed_limit(l, l->b.loc);
}

/* Each is paired with a decrement of `depth`. */
static inline void descend(struct lowering *l, source_loc loc)
{
    if (UNLIKELY(++l->depth >= MAX_DEPTH || ++l->steps >= MAX_STEPS))
        exceed_limit(l, loc);
}

static inline void push_operand(struct lowering *l, struct ir_inst *value)
{
    VEC_PUSH(l->scratch, &l->operands, value);
}

/* A composite of what was pushed since the stack held `base` operands, which are popped. */
static inline struct ir_inst *pop_composite(struct lowering *l, const struct ir_type *type,
                                            uint32_t base)
{
    spend(l, type->length / 2);
    l->operands.count = base;
    return ir_construct(&l->b, type, base > 0 ? l->operands.items + base : l->operands.items);
}

/* types.c */

const struct ir_type *lower_type(struct lowering *l, const struct type *type);
struct ir_field field_of(struct lowering *l, const struct decl *member, const struct ir_type *type);
struct field_position field_position(struct lowering *l, const struct type *record,
                                     const struct decl *field);

/* How many scalars and resources it has, up to a little over MAX_SCALARS. */
uint32_t scalar_count(struct lowering *l, const struct ir_type *type);
bool has_precise_field(struct lowering *l, const struct ir_type *type);
bool has_array(struct lowering *l, const struct ir_type *type);
bool has_huge_vector(struct lowering *l, const struct ir_type *type);

/* What a variable starts as: `value`, with a new one for each ray query or hit object in it. */
struct ir_inst *with_new_objects(struct lowering *l, struct ir_inst *value);

/* Stops the compilation if a variable or a value of this type would pass MAX_SCALARS. */
void check_size(struct lowering *l, const struct ir_type *type);

/* What a constant buffer keeps of it; NULL if that is nothing. */
const struct ir_type *without_resources(struct lowering *l, const struct ir_type *type);

/* survey.c */

/* Reads the body and all that it calls, and sets their marks. */
void survey_function(struct lowering *l, struct decl *function, source_loc call);
void survey_global(struct lowering *l, struct decl *variable);

/* `function` is NULL outside any. */
void survey_expr(struct lowering *l, struct decl *function, const struct expr *expr);

bool may_have_effects(struct lowering *l, const struct expr *expr);

/* Has the same value wherever it is evaluated, and calls none of the user's functions. While
 * folding, it may not read a uniform either. */
bool is_invariant(struct lowering *l, const struct expr *expr);

/* The same of a static's initializer, which may be a long table and is looked at once. */
bool starts_invariant(struct lowering *l, struct decl *variable);

/* expression.c */

struct ir_inst *lower_value(struct lowering *l, const struct expr *expr);

/* Any expression will do: one that is no place gives a PLACE_VALUE. */
void lower_place(struct lowering *l, const struct expr *expr, struct place *place);

/* `expr`, in which EXPR_OLD_VALUE is what `place` holds. */
struct ir_inst *lower_with_old(struct lowering *l, const struct expr *expr,
                               const struct place *place);

/* reshape.c */

struct ir_inst *lower_splat(struct lowering *l, const struct expr *expr);
struct ir_inst *lower_truncate(struct lowering *l, const struct expr *expr);
struct ir_inst *lower_flatten(struct lowering *l, const struct expr *expr);

/* call.c */

struct ir_inst *lower_call(struct lowering *l, const struct expr *call);

/* Which of `count` arguments is evaluated at that `position`. */
uint32_t in_evaluation_order(const struct lowering *l, uint32_t position, uint32_t count,
                             bool has_object);

/* Makes room for a function's parameters and locals, and gives the index of the first. */
uint32_t reserve_locals(struct lowering *l, const struct decl *function);

/* Inlines the body of `call->function`, whose parameters have their places. */
struct ir_inst *inline_body(struct lowering *l, struct activation *call);

/* primitive.c */

struct ir_inst *lower_primitive(struct lowering *l, const struct expr *expr);

/* Once the function is built: reports inputs that were changed before they were evaluated anew. */
void check_interpolated(struct lowering *l);

/* What an operation does to the place that is its first operand, as marks. */
uint32_t marks_of_address(enum ir_op op);

/* statement.c */

/* With `is_last`, the function ends where the list does. */
void lower_statements(struct lowering *l, const struct stmt *first, bool is_last);

/* Where `variable` is kept from now on. `value` is what it starts as, or NULL. */
struct place bind_variable(struct lowering *l, const struct decl *variable, struct ir_inst *value);

/* globals.c */

void declare_globals(struct lowering *l, const struct program *program);

/* A resource, or a struct of them, that an entry point takes as a parameter. */
struct place declare_resource_parameter(struct lowering *l, struct decl *parameter);

/* At the start of a function: gives the reached globals their places and initial values. */
void bind_globals(struct lowering *l, const struct program *program);
void initialize_static_local(struct lowering *l, const struct decl *variable);
const struct place *global_place(struct lowering *l, const struct decl *variable);

/* interface.c */

/* Builds the function that reads the stage's inputs, runs `source` and writes the outputs. */
struct ir_function *lower_entry_point(struct lowering *l, const struct program *program,
                                      const struct program_entry *entry, struct decl *source);

/* node.c */

/* Reports inputs that do not fit the node's launch mode. Its stage variables are declared. */
void check_node_parameters(struct lowering *l, const struct decl *function);

/* Hands a record's [NodeTrackRWInputSharing] on to the input or output that holds it. */
void note_tracked_sharing(struct lowering *l, struct ir_global *port, const struct type *type);

/* linkage.c */

void declare_import(struct lowering *l, const struct decl *function);

/* Memory of its own for what a call takes by address. */
struct place new_argument(struct lowering *l, const struct ir_type *type);

/* Calls an import whose parameters have their places, from `first_local` on. */
struct ir_inst *call_import(struct lowering *l, const struct decl *function, uint32_t first_local);
void lower_constructor(struct lowering *l, const struct program *program);
void lower_export(struct lowering *l, const struct program *program,
                  const struct program_entry *export);

/* debug.c: these do nothing without debug information. */

/* The call at hand has just begun; `call` is where it was made, or NO_LOC. */
void open_scope(struct lowering *l, source_loc call);

/* Says what a variable of the call at hand holds now. Takes NULL, or any other variable, too. */
void note_variable(struct lowering *l, const struct decl *variable);

/* mangle.c */

const char *link_name(struct lowering *l, const struct decl *function, const char *name);

/* foreign.c */

bool is_foreign_instruction(const struct decl *function);
struct ir_inst *call_foreign_instruction(struct lowering *l, const struct expr *call);

/* A global for a variable that must keep one address. */
struct place foreign_variable(struct lowering *l, const struct decl *variable);

/* Capabilities and extensions outlive what is inlined, as attributes of each function that stays.
 */
void note_requirements(struct lowering *l, const struct decl *decl);
void state_requirements(struct lowering *l, struct ir_function *function);

#endif
