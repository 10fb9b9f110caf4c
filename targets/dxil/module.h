/* module.h: the part of LLVM 3.7 that DXIL uses, in memory. The numbers of codes are bitcode's. */
#ifndef HLSL_DXIL_MODULE_H
#define HLSL_DXIL_MODULE_H

#include "compiler/support/map.h"
#include "compiler/support/vec.h"

/* clang-format off */
#define LL_SCALARS(X) /* name, spelling in overloads, bits */ \
    X(I1, "i1", 1) X(I8, "i8", 8) X(I16, "i16", 16) X(I32, "i32", 32) X(I64, "i64", 64) \
    X(F16, "f16", 16) X(F32, "f32", 32) X(F64, "f64", 64) \
    X(VOID, "", 0)
/* clang-format on */

#define AS_KIND(name, spelling, bits) LL_##name,
enum ll_type_kind {
    LL_SCALARS(AS_KIND) LL_POINTER,
    LL_ARRAY,
    LL_VECTOR,
    LL_STRUCT,
    LL_SIGNATURE,
    LL_METADATA, /* of the arguments of a note's call */
};
#undef AS_KIND

struct ll_scalar_info {
    char spelling[4];
    uint8_t bits;
};

extern const struct ll_scalar_info ll_scalar_info[LL_POINTER];

enum ll_address_space {
    LL_SPACE_DEFAULT = 0,
    LL_SPACE_SHARED = 3,
    LL_SPACE_GENERIC,
    LL_SPACE_RECORD = 6,
};

/* A struct that was read may have one of these for its `size`. */
enum {
    LL_STRUCT_PACKED = 1,
    LL_STRUCT_OPAQUE,
};

/* Types are stored once. */
struct ll_type {
    enum ll_type_kind kind;
    uint32_t size;   /* an array's or a vector's length; a pointer's address space */
    uint32_t count;  /* of parts */
    uint32_t number; /* the writer's */
    /* What is pointed at; the element; the fields; or the result and then the parameters. */
    struct ll_type **parts;
    const char *name; /* of a struct, or NULL */
};

enum ll_value_kind {
    LL_UNDEF,
    LL_NUMBER,
    LL_ZERO, /* of any type but a scalar */
    LL_AGGREGATE,
    LL_CONSTANT_ADDRESS, /* operands as LL_ADDRESS's */
    LL_CONSTANT_CAST,
    LL_GLOBAL,
    LL_FUNCTION,
    LL_BLOCK,
    LL_ARGUMENT,
    /* Instructions without an effect. */
    LL_BINARY,
    LL_COMPARE,
    LL_CAST,
    LL_SELECT,          /* if true, if false, condition */
    LL_EXTRACT,         /* field `code` */
    LL_INSERT,          /* aggregate, the value of field `code` */
    LL_EXTRACT_ELEMENT, /* vector, index */
    LL_INSERT_ELEMENT,  /* vector, value, index */
    LL_SHUFFLE,         /* two vectors, a constant one of indices */
    LL_PHI,             /* value, block, value, block... */
    LL_ALLOCA,          /* the constant one */
    LL_ADDRESS,         /* getelementptr */
    LL_LOAD,
    LL_CALL, /* callee, arguments; its callee's attributes say if it has an effect */
    /* Instructions with one. */
    LL_STORE, /* address, value */
    LL_ATOMIC,
    LL_COMPARE_EXCHANGE,
    LL_BRANCH, /* one block; or two, and a condition */
    LL_SWITCH, /* selector, default, constant, block, constant, block... */
    LL_RETURN, /* a value, or none */
    LL_UNREACHABLE,
    LL_NOTE, /* holds the place of an ll_note while its function is made */
};

/* clang-format off */
/* Floats use the signed ones. */
enum ll_binary {
    LL_ADD, LL_SUB, LL_MUL, LL_UDIV, LL_SDIV, LL_UREM, LL_SREM,
    LL_SHL, LL_LSHR, LL_ASHR, LL_AND, LL_OR, LL_XOR,
};

enum ll_predicate {
    LL_OEQ = 1, LL_OGT, LL_OGE, LL_OLT, LL_OLE, LL_UNE = 14,
    LL_EQ = 32, LL_NE, LL_UGT, LL_UGE, LL_ULT, LL_ULE, LL_SGT, LL_SGE, LL_SLT, LL_SLE,
};

enum ll_cast {
    LL_TRUNC, LL_ZEXT, LL_SEXT, LL_FPTOUI, LL_FPTOSI, LL_UITOFP, LL_SITOFP, LL_FPTRUNC, LL_FPEXT,
    LL_BITCAST = 11, LL_SPACE_CAST,
};

enum ll_atomic {
    LL_ATOMIC_EXCHANGE, LL_ATOMIC_ADD, LL_ATOMIC_AND = 3, LL_ATOMIC_OR = 5, LL_ATOMIC_XOR,
    LL_ATOMIC_MAX, LL_ATOMIC_MIN, LL_ATOMIC_UMAX, LL_ATOMIC_UMIN,
};
/* clang-format on */

struct ll_value {
    uint8_t kind; /* enum ll_value_kind */
    bool is_fast : 1;
    bool is_live : 1;         /* these two are ll_remove_dead_code()'s */
    unsigned fields_read : 4; /* a mask of the first four */
    uint16_t code;            /* one of the four above, a field, or a call's enum operation */
    uint32_t count;           /* of operands */
    uint32_t number;          /* the writer's; until then, an instruction's is its maker's */
    uint32_t loc;             /* an instruction's source_loc, or zero */
    struct ll_type *type;
    union {
        struct ll_value *next;       /* of an instruction */
        struct ll_metadata *wrapper; /* of a constant or a symbol, or NULL */
    };
    struct ll_value **operands;
    union {
        uint64_t bits;                  /* of a number, zero-extended */
        struct ll_metadata *attachment; /* of an instruction, or NULL */
    };
};

/* Expands to an array and its length. */
#define LL_LIST(type, ...) (type *[]){__VA_ARGS__}, COUNT_OF(((type *[]){__VA_ARGS__}))
#define TYPES(...) LL_LIST(struct ll_type, __VA_ARGS__)
#define VALUES(...) LL_LIST(struct ll_value, __VA_ARGS__)
#define NODES(...) LL_LIST(struct ll_metadata, __VA_ARGS__)

/* These three start with the value that stands for them. */
struct ll_block {
    struct ll_value value;
    struct ll_value *first, *last;
};

struct ll_global {
    struct ll_value value;
    const char *name;
    struct ll_value *initializer; /* NULL if another module defines it */
    bool is_constant, is_internal;
    bool is_appended; /* to those of its name in other modules */
};

#define LL_ATTRIBUTES(X) /* name, code or zero, key, value */ \
    X(ALWAYS_INLINE, 2, "", "")                               \
    X(ARGUMENTS_ONLY, 45, "", "")                             \
    X(NO_DUPLICATE, 12, "", "")                               \
    X(NO_INLINE, 14, "", "")                                  \
    X(NO_RETURN, 17, "", "")                                  \
    X(NO_UNWIND, 18, "", "")                                  \
    X(READ_NONE, 20, "", "")                                  \
    X(READ_ONLY, 21, "", "")                                  \
    X(DENORM_ANY, 0, "fp32-denorm-mode", "any")               \
    X(DENORM_PRESERVE, 0, "fp32-denorm-mode", "preserve")     \
    X(DENORM_FLUSH, 0, "fp32-denorm-mode", "ftz")             \
    X(HELPER_LANES, 0, "waveops-include-helper-lanes", "")

#define AS_INDEX(name, code, key, value) LL_INDEX_##name,
#define AS_BIT(name, code, key, value) LL_##name = 1 << LL_INDEX_##name,
enum {
    LL_ATTRIBUTES(AS_INDEX) LL_ATTRIBUTE_COUNT
};
enum ll_attribute {
    LL_ATTRIBUTES(AS_BIT)
};
#undef AS_INDEX
#undef AS_BIT

struct ll_attribute_info {
    uint8_t code;
    char key[30], value[9];
};

extern const struct ll_attribute_info ll_attribute_info[LL_ATTRIBUTE_COUNT];

/* A place in the source, for a debugger. */
struct ll_place {
    uint32_t line, column;
    struct ll_metadata *scope, *inlined_at;
};

/* Tells a debugger that a variable, or a piece of it, has a new value. */
struct ll_note {
    const struct ll_value *before; /* an instruction */
    struct ll_value *value;
    uint32_t local, offset, size; /* a local of the IR, and which of its bytes */
    struct ll_metadata *variable, *piece;
    const struct ll_place *place;
};

struct ll_function {
    struct ll_value value;
    const char *name;
    uint32_t attributes;
    bool is_internal;
    /* Of a definition; its maker adds them. */
    VEC(struct ll_value *) arguments;
    /* None in a declaration. Outside phis, a value's definition comes before its uses. */
    VEC(struct ll_block *) blocks;
    VEC(struct ll_note) notes; /* in the order of the instructions */
    struct map places;         /* from an instruction's `loc` */
};

#define LL_FOR_EACH(inst, function)            \
    VEC_FOR_EACH (block_, &(function)->blocks) \
        for (struct ll_value *inst = (*block_)->first; (inst) != NULL; (inst) = (inst)->next)

enum ll_attachment {
    LL_ATTACH_PRECISE,
    LL_ATTACH_FLOW_HINT,
    LL_ATTACH_LOOP,
    LL_ATTACH_NON_UNIFORM,
    LL_ATTACHMENT_COUNT
};

enum ll_flow_hint {
    HINT_BRANCH = 1,
    HINT_FLATTEN,
    HINT_FORCE_CASE = 5
};

extern const char ll_attachment_names[LL_ATTACHMENT_COUNT][24];

/* A string, a value, or else a node, whose operands may be NULL. */
struct ll_metadata {
    const char *text;
    struct ll_value *value;
    struct ll_metadata **operands;
    uint32_t count;
    uint32_t number;     /* the writer's */
    bool is_distinct;    /* then its first operand is itself */
    uint8_t attached_as; /* enum ll_attachment */
    /* Of a debug record: its code, and the numbers that stand where operands are NULL. */
    uint8_t code;
    const uint64_t *numbers;
};

/* Neighbours with the same name form one list. */
struct ll_named_metadata {
    const char *name;
    struct ll_metadata *node;
};

typedef VEC(struct ll_named_metadata) ll_named_list;

struct ll_module {
    struct arena *arena;
    const char *triple, *data_layout;
    VEC(struct ll_global *) globals;
    VEC(struct ll_function *) functions;
    ll_named_list named_metadata;
    struct ll_type scalars[LL_POINTER];
    struct ll_value undefined_scalars[LL_POINTER];
    struct map numbers[LL_VOID];
    struct ll_value *small_words[128]; /* in place of the map, for the commonest */
    struct set types;
};

void ll_module_init(struct ll_module *module, struct arena *arena);

static inline struct ll_type *ll_scalar(struct ll_module *module, enum ll_type_kind kind)
{
    return &module->scalars[kind];
}

static inline bool ll_is_float(const struct ll_type *type)
{
    return type->kind >= LL_F16 && type->kind <= LL_F64;
}

static inline uint32_t ll_bits(const struct ll_type *scalar)
{
    return ll_scalar_info[scalar->kind].bits;
}

/* A vector's component, or else the type itself. */
static inline const struct ll_type *ll_scalar_of(const struct ll_type *type)
{
    return type->kind == LL_VECTOR ? type->parts[0] : type;
}

/* A field or an element; NULL if there is none. */
struct ll_type *ll_part_type(const struct ll_type *type, uint64_t index);

/* Measures types in bytes, as the data layout has it. A size stops at UINT32_MAX. */
struct ll_sizes {
    struct arena *arena;
    bool native_16bit;
    struct map structs;
};

uint32_t ll_size_of(struct ll_sizes *sizes, const struct ll_type *type);
uint32_t ll_field_offset(struct ll_sizes *sizes, const struct ll_type *type, uint32_t index);

/* A pointer, an array or a vector. */
struct ll_type *ll_derived_type(struct ll_module *module, enum ll_type_kind kind,
                                struct ll_type *element, uint32_t size);

/* A struct or a signature. Keeps `name`. */
struct ll_type *ll_compound_type(struct ll_module *module, enum ll_type_kind kind, const char *name,
                                 struct ll_type **parts, uint32_t count);

/* Any value but a number, in no block. `operands` may be NULL, to be filled in later. */
struct ll_value *ll_value_new(struct ll_module *module, enum ll_value_kind kind,
                              struct ll_type *type, struct ll_value *const *operands,
                              uint32_t count);

/* Numbers are stored once. Bits beyond the type's are dropped. */
struct ll_value *ll_number(struct ll_module *module, enum ll_type_kind kind, uint64_t bits);
struct ll_value *ll_undef(struct ll_module *module, struct ll_type *type);
int64_t ll_signed_value(const struct ll_value *number);
double ll_real_value(const struct ll_value *number); /* not of a half */
bool ll_is_infinite(const struct ll_value *value);

struct ll_global *ll_global_new(struct ll_module *module, const char *name, struct ll_type *type,
                                enum ll_address_space space);
struct ll_function *ll_function_new(struct ll_module *module, const char *name,
                                    struct ll_type *signature, uint32_t attributes);
struct ll_block *ll_block_new(struct ll_module *module);
void ll_append(struct ll_block *block, struct ll_value *inst);
void ll_add_incoming(struct ll_module *module, struct ll_value *phi, struct ll_value *value,
                     struct ll_block *from);

static inline struct ll_function *ll_callee(const struct ll_value *call)
{
    return (struct ll_function *)call->operands[0];
}

/* What a pointer leads back to, through addresses and casts. */
const struct ll_value *ll_root(const struct ll_value *pointer);

void ll_remove_dead_code(struct ll_module *module, struct ll_function *function);
void ll_bypass_empty_blocks(struct ll_module *module, struct ll_function *function);

struct ll_metadata *ll_string(struct ll_module *module, const char *text);
struct ll_metadata *ll_wrap(struct ll_module *module, struct ll_value *value);
struct ll_metadata *ll_node(struct ll_module *module, struct ll_metadata *const *operands,
                            uint32_t count);
void ll_name_metadata(struct ll_module *module, const char *name, struct ll_metadata *node);

#endif
