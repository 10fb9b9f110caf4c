/* ir.h: the IR: typed, in SSA form, and structured.
 *
 * A function's body is a region: a list of instructions. A construct owns further regions:
 *
 *   if      [0] then, [1] else
 *   block   [0]; it exists to be left early
 *   loop    [0] the body, [1] the continuing region, which ends by jumping back to the body and
 *           holds no other jump out of itself; a loop that never repeats is a block instead
 *   switch  one for each run of case labels, exactly one of them the default
 *
 * Control arrives at labels: each region has an entry, each construct an exit. A jump may go to
 * the exit of any enclosing block, loop or switch, or to an enclosing loop's continuing region.
 * Only the last instruction of a region itself may go to the exit of its `if`, or to the next case.
 * A region ends in a terminator, or in a construct whose exit has no sources; a region whose entry
 * has no sources is empty.
 *
 * Nesting gives dominance: a value is visible to the rest of its region, and to the regions nested
 * there. It gets out only through a phi, even of one operand, which a back end treats as a copy.
 * The phis of a loop's body are visible in its continuing region too. Those of an exit are values
 * of the region that holds the construct.
 *
 * passes.h says how much narrower the IR is by the time that a back end sees it. */
#ifndef HLSL_IR_IR_H
#define HLSL_IR_IR_H

#include "compiler/capabilities.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/type.h"
#include "compiler/request.h"
#include "compiler/support/context.h"

/* There are no pointer types: an address has a space, and the type of what it points at. */
#define IR_SPACES(X) /* name, spelling, is read-only */                                         \
    X(NONE, "none", false)                                                                      \
    X(LOCAL, "local", false)                                                                    \
    X(PRIVATE, "private", false)  /* a static that functions share */                           \
    X(SHARED, "shared", false)    /* groupshared */                                             \
    X(TABLE, "table", true)       /* a constant array that is indexed by a variable */          \
    X(RESOURCE, "resource", true) /* a resource, or an array of them */                         \
    X(CONSTANT, "constant", true) /* in a constant or texture buffer */                         \
    X(BUFFER, "buffer", true)     /* in a raw or structured buffer */                           \
    X(WRITABLE_BUFFER, "rwbuffer", false)                                                       \
    X(TEXEL, "texel", false)                                                                    \
    X(SPECIALIZED, "specialized", true) /* a scalar that the pipeline may override */           \
    X(INPUT, "input", true)                                                                     \
    X(OUTPUT, "output", false)                                                                  \
    X(OUTPUT_PATCH, "outputpatch", true) /* a hull shader's outputs, for its patch function */  \
    X(MESH_PAYLOAD, "meshpayload", true)                                                        \
    X(PAYLOAD, "payload", false) /* what a hit, miss or callable shader is given */             \
    X(HIT_ATTRIBUTES, "hitattributes", true)                                                    \
    X(NODE, "node", true) /* a node's input or output, whose handle is loaded from here */      \
    X(RECORD, "record", false)                                                                  \
    /* What is handed to another shader or function. Such a global is one function's own, which \
     * stores to it, passes its address and then may load from it. */                           \
    X(OUTGOING_PAYLOAD, "outpayload", false) /* a ray's, or an amplification shader's */        \
    X(OUTGOING_DATA, "outdata", false)       /* for a callable shader */                        \
    X(OUTGOING_ATTRIBUTES, "outattributes", false)                                              \
    X(ARGUMENT, "argument", false) /* also the space of a parameter that is an address */

#define AS_SPACE(name, spelling, read_only) SPACE_##name,
enum ir_space {
    IR_SPACES(AS_SPACE) SPACE_COUNT
};
#undef AS_SPACE

struct ir_space_info {
    char spelling[15];
    bool read_only;
};

extern const struct ir_space_info ir_space_info[SPACE_COUNT];

/* Holds variables that the shader alone sees, none of which overlaps another. */
static inline bool ir_is_variable_space(enum ir_space space)
{
    return space == SPACE_LOCAL || space == SPACE_PRIVATE || space == SPACE_SHARED;
}

/* Whether a store there is read back, and no address with another root reaches the same memory. */
static inline bool ir_is_plain_space(enum ir_space space)
{
    return ir_is_variable_space(space) || space == SPACE_PAYLOAD;
}

enum ir_flag {
    IR_PRECISE = 1 << 0,
    IR_NON_UNIFORM = 1 << 1,  /* on a mark, and on what follows from one as far as the handle */
    IR_WITH_STATUS = 1 << 2,  /* a read whose status is asked for */
    IR_HINT_BRANCH = 1 << 3,  /* [branch], [loop] */
    IR_HINT_FLATTEN = 1 << 4, /* [flatten], [unroll] */
};

struct ir_inst {
    uint8_t op;    /* enum ir_op */
    uint8_t space; /* enum ir_space: SPACE_NONE unless this is an address */
    uint8_t flags;
    bool live;   /* scratch for a pass */
    uint32_t id; /* below the module's `inst_count`, for side tables; no output may depend on it */
    source_loc loc;
    uint32_t count; /* of operands */
    const struct ir_type *type;
    struct ir_inst *next;
    struct ir_region *region; /* where it is visible; NULL for a value that stands in none */
    struct ir_inst **operands;
    struct ir_inst *next_user; /* the builder's; afterwards scratch, for a list */
    union {
        uint64_t immediate;
        uint64_t bits;
        struct ir_global *global;
        struct ir_function *callee;
        struct ir_label *label; /* where a jump goes; where a phi stands */
        struct ir_construct *construct;
    };
    /* Scratch for whoever is walking the function. Never assume that it starts clear. */
    union {
        struct ir_inst *replacement;
        struct ir_inst *first_user; /* the builder's, until it finishes */
        void *data;
        uint64_t number;
    };
};

#define IR_FOR_EACH(inst, first) \
    for (struct ir_inst *inst = (first); (inst) != NULL; (inst) = (inst)->next)

struct ir_label {
    struct ir_inst *owner; /* the construct; NULL at a function's entry */
    /* The jumps that come here. The construct itself is the first source of each region that it
     * enters directly: all but a loop's continuing one. */
    VEC(struct ir_inst *) sources;
    struct ir_inst *phis; /* linked by `next`; operand n is the value from source n */
    union {               /* scratch, as in an instruction */
        void *data;
        uint64_t number;
    };
};

struct ir_region {
    struct ir_label entry;
    struct ir_inst *first, *last;
    const uint64_t *cases; /* of a switch: constants' bits */
    uint32_t case_count;
    bool is_default;
    bool is_open; /* the builder's */
};

struct ir_construct {
    struct ir_label exit;
    struct ir_region *regions;
    uint32_t region_count;
};

typedef VEC(struct ir_inst *) ir_inst_list;

/* Only entry points, and what a library exports or imports, stay functions: every call of a
 * function with a body is inlined. A parameter is an address if it is `out`, `this`, a struct or an
 * array. A struct or an array is returned through one more, which comes first. */
struct ir_function {
    const char *name;
    source_loc loc;
    const struct ir_type *result;
    ir_inst_list parameters;
    ir_inst_list variables;
    struct ir_region *body; /* NULL if it is imported */
    struct arena *arena;    /* holds the body: the module's, or one of the context's */
    const struct attribute *attributes;
    const char *link_name; /* in a library, its name as DXC mangles it; otherwise NULL */
    bool is_exported;      /* never true of an entry point's */
    /* An export that only initializes statics, for a linker to call first. The others do so too if
     * it has not run, so a back end may leave it out. */
    bool is_constructor;
};

/* An entry point's parameters and result become one input or output for each scalar, vector,
 * matrix or array of those in them, in declaration order (outputs: the result first), used or
 * not. Each has the semantic, the interpolation and the attributes that apply to it. A mesh's
 * indices are one output with MODIFIER_INDICES and no semantic. A payload, hit attributes and a
 * node's input or output are one global each, of which only `entry` is set. */
struct ir_stage_variable {
    uint32_t entry;       /* its entry point's place in the module's list */
    const char *semantic; /* as written, less its index; NULL if there is none */
    uint32_t semantic_index;
    uint32_t series;    /* the same for one field in all elements of an array of structs, or zero */
    uint32_t stream;    /* of a geometry shader's output */
    bool per_vertex;    /* the outermost array is of vertices or control points */
    bool per_primitive; /* the outermost array is of a mesh's primitives */
    bool per_patch;     /* of a hull shader's patch function; a domain shader's other inputs */
    bool is_result;     /* is, or is part of, what the function returns */
};

struct ir_global {
    const char *name;
    source_loc loc;
    const struct ir_type *type;
    enum ir_space space;
    struct annotations annotations;
    struct ir_stage_variable stage;
    struct ir_inst *initializer; /* a constant, or NULL */
    struct ir_inst *address;     /* its IR_GLOBAL */
    uint32_t index;              /* in the module's list */
    uint32_t whole;              /* the same for the members of one variable; otherwise zero */
    bool is_used;                /* once the passes have run */
    bool is_block;               /* a cbuffer, a tbuffer or $Globals, not a ConstantBuffer<T> */
    bool is_member;              /* a resource that was split out of a global struct */
    bool is_enclosed;            /* a resource that is declared in a cbuffer or a tbuffer */
};

enum ir_topology {
    TOPOLOGY_NONE,
    TOPOLOGY_POINTS,
    TOPOLOGY_LINES,
    TOPOLOGY_TRIANGLES
};

enum {
    IR_MAX_STREAMS = 4
};

struct ir_entry_point {
    enum stage stage;
    struct ir_function *function;       /* takes and returns nothing; has the source's attributes */
    struct ir_function *patch_function; /* a hull shader's */
    const char *root_signature;         /* its text, or NULL */
    source_loc root_signature_loc;
    uint32_t input_primitive; /* a geometry shader's: MODIFIER_POINT and the like */
    uint32_t input_vertices;  /* or control points */
    enum ir_topology streams[IR_MAX_STREAMS];
    uint32_t mesh_vertices, mesh_primitives; /* the most that a mesh shader writes */
};

/* For debug information: a function of the user's, as the IR's own or at one call that was inlined.
 * source_scope() of a place counts these from 1; zero stands for the IR function at hand. */
struct ir_scope {
    const char *name;
    source_loc loc;  /* of the function, the same at each call */
    source_loc call; /* in the caller's scope; NO_LOC if the function was not inlined */
};

/* A variable of one scope, which `note` operations follow at -Od. */
struct ir_local {
    const char *name;
    source_loc loc; /* in its scope */
    const struct ir_type *type;
    uint32_t parameter; /* counted from 1; zero for a local */
};

struct ir_module {
    struct context *context;
    struct arena *arena;
    struct target_settings settings;
    struct capabilities capabilities; /* of the target that it was made for */
    bool is_legal;                    /* it has been through the passes */
    struct ir_types types;
    /* In declaration order. Every resource that the source declares is here, used or not. */
    VEC(struct ir_global *) globals;
    VEC(struct ir_function *) functions; /* callees before callers */
    VEC(struct ir_entry_point) entries;  /* one, except in a library */
    subobject_list subobjects;
    const char *lone_root_signature; /* of a module that holds nothing else; or NULL */
    source_loc lone_root_signature_loc;
    VEC(struct ir_scope) scopes;
    VEC(struct ir_local) locals;
    struct set constants;
    struct ir_inst *indices[16]; /* the least u32 constants again, or NULL */
    struct ir_inst *absent;
    uint32_t inst_count;
};

struct ir_module *ir_module_new(struct context *context, const struct target_settings *settings);
struct ir_function *ir_function_new(struct ir_module *module, const char *name, source_loc loc,
                                    const struct ir_type *result);
struct ir_inst *ir_parameter_new(struct ir_module *module, struct ir_function *function,
                                 const struct ir_type *type);
struct ir_global *ir_global_new(struct ir_module *module, const char *name, source_loc loc,
                                enum ir_space space, const struct ir_type *type);

/* A bare instruction in no region, with room for its operands. Most code wants builder.h. */
static inline struct ir_inst *ir_inst_in(struct arena *arena, struct ir_module *module,
                                         enum ir_op op, const struct ir_type *type, uint32_t count)
{
    struct ir_inst *inst = arena_alloc(arena, sizeof *inst + count * sizeof inst);
    *inst = (struct ir_inst){.op = (uint8_t)op,
                             .id = module->inst_count++,
                             .count = count,
                             .type = type,
                             .operands = (struct ir_inst **)(inst + 1)};
    return inst;
}

/* The same, lasting as long as the module. */
struct ir_inst *ir_inst_new(struct ir_module *module, enum ir_op op, const struct ir_type *type,
                            uint32_t count);

static inline void ir_append(struct ir_region *region, struct ir_inst *inst)
{
    inst->region = region;
    inst->next = NULL;
    *(region->last == NULL ? &region->first : &region->last->next) = inst;
    region->last = inst;
}

/* Constants are stored once. Given a vector or a matrix, the first three fill each component. */
struct ir_inst *ir_constant(struct ir_module *module, const struct ir_type *type, uint64_t bits);
struct ir_inst *ir_integer(struct ir_module *module, const struct ir_type *type, int64_t value);
struct ir_inst *ir_real(struct ir_module *module, const struct ir_type *type, double value);
struct ir_inst *ir_bool(struct ir_module *module, bool value);
struct ir_inst *ir_u32(struct ir_module *module, uint32_t value);
struct ir_inst *ir_zero(struct ir_module *module, const struct ir_type *type); /* any type */
struct ir_inst *ir_undef(struct ir_module *module, const struct ir_type *type);
struct ir_inst *ir_composite(struct ir_module *module, const struct ir_type *type,
                             struct ir_inst *const *parts);

static inline bool ir_has_trait(const struct ir_inst *inst, uint32_t traits)
{
    return (ir_op_info[inst->op].traits & traits) != 0;
}

static inline bool ir_is_construct(const struct ir_inst *inst)
{
    return inst->op >= IR_IF && inst->op <= IR_BLOCK;
}

static inline bool ir_is_constant(const struct ir_inst *inst)
{
    return inst->op == IR_CONSTANT || inst->op == IR_COMPOSITE;
}

static inline bool ir_is_absent(const struct ir_inst *inst)
{
    return inst->op == IR_ABSENT;
}

/* Belongs to the entry point `global->stage.entry`. */
static inline bool ir_is_stage_space(enum ir_space space)
{
    return space >= SPACE_INPUT && space <= SPACE_NODE;
}

static inline bool ir_is_outgoing_space(enum ir_space space)
{
    return space >= SPACE_OUTGOING_PAYLOAD;
}

/* Whether a target with vector arithmetic gets this value as one vector, and not part by part. */
static inline bool ir_is_whole_vector(const struct ir_inst *value)
{
    return value->type->kind == IR_TYPE_VECTOR && value->space == SPACE_NONE &&
           (ir_has_trait(value, OP_EACH) || value->op == IR_LOAD || value->op == IR_PHI ||
            value->op == IR_PARAMETER || value->op == IR_CALL);
}

/* Likewise, whether it loads and stores a vector at this address outside a buffer in one go. */
bool ir_holds_whole_vector(const struct ir_inst *address);

/* A short vector that had to be put together from scalars is better used as those. */
bool ir_is_worth_keeping_whole(const struct ir_inst *vector);

/* What an address starts from, behind any `access`. */
static inline struct ir_inst *ir_address_root(struct ir_inst *address)
{
    while (address->op == IR_ACCESS)
        address = address->operands[0];
    return address;
}

/* The global that a handle was loaded from, or NULL for one that an operation made. */
static inline struct ir_global *ir_handle_global(const struct ir_inst *handle)
{
    return handle->op == IR_LOAD ? ir_address_root(handle->operands[0])->global : NULL;
}

/* Which of its label's sources a jump or a construct is. */
uint32_t ir_source_index(const struct ir_label *label, const struct ir_inst *source);

#endif
