/* tree.h: the checked program. Every expression has its type, every conversion is a node, names
 * are resolved and templates are instantiated, so lowering decides nothing about the language. */
#ifndef HLSL_SEMA_TREE_H
#define HLSL_SEMA_TREE_H

#include "compiler/ir/ops.h"
#include "compiler/request.h"
#include "compiler/sema/type.h"

enum expr_kind {
    EXPR_POISON,
    EXPR_CONSTANT, /* a scalar or an enumerator: `bits`, as evaluate.h holds its IR scalar */
    EXPR_STRING,
    EXPR_VARIABLE, /* `decl`; `this` is a method's first parameter */
    EXPR_FIELD,    /* [0].decl; a base struct is a field too */
    EXPR_SWIZZLE,  /* of a scalar, a vector or a matrix: `swizzle` */
    EXPR_INDEX,    /* [0][[1]] of an array, a patch, a vector or a matrix, by an int or a uint */
    /* A texel as a place: texture, coordinate, and a level or a sample or NULL. */
    EXPR_TEXEL,

    EXPR_UNARY,       /* `op` is IR_NEG or IR_NOT; `!x` is IR_NOT of bools */
    EXPR_BINARY,      /* `op`, on two operands of one type; lowering masks a shift's count */
    EXPR_SELECT,      /* evaluates all three; the condition is a bool or has the arms' shape */
    EXPR_CONDITIONAL, /* evaluates one arm; `&&` and `||` that short-circuit are this too */
    EXPR_COMMA,       /* a cast to void is one too, of type void */

    /* Stores [1] in [0], and is that place. A compound assignment or an increment reads the place
     * through EXPR_OLD_VALUE within [1]. With EXPR_YIELDS_OLD, its value is what was there.
     * `op` is that of the compound assignment, for diagnostics only. */
    EXPR_ASSIGN,
    EXPR_OLD_VALUE, /* of the place in the innermost EXPR_ASSIGN, or of an EXPR_COPY_BACK */

    EXPR_CONVERT, /* each component by value, keeping the shape; enums count as scalars */
    EXPR_SPLAT,   /* one component to every scalar of any type, converted to each: `(S)0` */
    /* To the first components, the upper left corner, or the first parts of an aggregate, keeping
     * the scalar. A cast of a place to this is a place. */
    EXPR_TRUNCATE,
    /* Flattens the operands to scalars and resources (matrices by rows), converts each, and fills
     * the type in order, dropping what is left over: constructors, braces, reshaping casts. */
    EXPR_FLATTEN,

    /* `decl` with one operand for each parameter, default arguments filled in. An `in` one has the
     * parameter's type. One for a parameter by reference is a place, or a value if it is `this`.
     * A global resource is passed as a value even to `inout`. */
    EXPR_CALL,
    /* The argument of an `out` or `inout` parameter. [0] is the place; [1] converts the place's
     * EXPR_OLD_VALUE to the parameter, or is NULL for `out`; [2] converts the parameter's last
     * value, also as EXPR_OLD_VALUE, to the place's type. */
    EXPR_COPY_BACK,

    /* The IR operation `op` with `immediate`. A NULL operand is absent. The first operand of an
     * OP_ADDRESS one is a place; lowering copies a payload or attributes to where they must be.
     * IR_ELEMENT, IR_CONTENTS and IR_POINTEE are places. IR_EMIT_VERTEX takes a stream and a
     * vertex, IR_END_STRIP a stream. To reach IR_ABSENT is the error `text`. Lowering makes a new
     * ray query or hit object for each variable that is declared without a value. */
    EXPR_PRIMITIVE,
};

enum expr_flag {
    EXPR_IS_PLACE = 1 << 0,
    EXPR_IS_READ_ONLY = 1 << 1,
    EXPR_YIELDS_OLD = 1 << 2,
    EXPR_IS_PARENTHESIZED = 1 << 3,
    EXPR_IS_SPELLED = 1 << 4, /* a float constant as it was written, not computed */
};

/* Only constants keep a literal type: sema gives all else a real one before lowering sees it. */
struct expr {
    uint8_t kind; /* enum expr_kind */
    uint8_t op;   /* enum ir_op */
    uint8_t flags;
    source_loc loc;
    const struct type *type;
    union {
        uint64_t bits;
        uint64_t immediate;
        const char *text;
        struct decl *decl;
        uint8_t swizzle[4]; /* for each component of the result: row * 4 + column */
    };
    uint32_t count;
    struct expr *operands[];
};

static inline size_t expr_size(uint32_t count)
{
    return sizeof(struct expr) + count * sizeof(struct expr *);
}

typedef VEC(struct expr *) expr_list;

enum stmt_kind {
    STMT_EXPRESSION,  /* `value` */
    STMT_DECLARATION, /* `variable`, a local, which may be static */
    STMT_BLOCK,       /* `body` */
    STMT_IF,          /* `value` is a bool; `body`, `otherwise` */
    STMT_LOOP,        /* `value` or NULL, `body`, `step` or NULL; an initializer comes before it */
    STMT_DO,          /* `body`, `value` */
    STMT_SWITCH,      /* `value` is an integer; the labels stand directly in the list `body` */
    STMT_CASE,        /* `value` is a constant of the switch's type; NULL for `default` */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN, /* `value` or NULL */
    STMT_DISCARD,
};

/* Statements are lists, linked by `next`; NULL is an empty one. */
struct stmt {
    enum stmt_kind kind;
    source_loc loc;
    struct stmt *next;
    struct expr *value;
    struct stmt *body;
    union {
        struct stmt *otherwise;
        struct expr *step;
        struct decl *variable;
    };
    const struct attribute *attributes;
};

enum decl_kind {
    DECL_VARIABLE,
    DECL_FIELD,
    DECL_FUNCTION,
    DECL_STRUCT,
    DECL_ENUM,
    DECL_CONSTANT, /* an enumerator or a template's value parameter: `initializer` */
    DECL_ALIAS,    /* a typedef or a template's type parameter, with its modifiers */
    DECL_BUFFER,   /* a cbuffer, a tbuffer or $Globals */
    DECL_NAMESPACE,
    DECL_TEMPLATE,
};

enum storage {
    STORAGE_LOCAL,
    STORAGE_PARAMETER, /* MODIFIER_IN, MODIFIER_OUT or both */
    STORAGE_STATIC,    /* a static global, local or member */
    STORAGE_SHARED,
    STORAGE_FOREIGN, /* a global that inline SPIR-V makes a built-in, or gives a storage class */
    STORAGE_UNIFORM, /* the application supplies it: a member of `owner`, a resource, or both */
};

enum decl_flag {
    /* A variable is written, whole or in part, after its initializer: by an assignment, as an
     * `out` argument, or as the object of a method. Under -Gec, such a uniform gets a copy. */
    DECL_IS_ASSIGNED = 1 << 0,
    DECL_BY_REFERENCE = 1 << 1, /* `this`, a stream, the destination of an atomic intrinsic */
    DECL_IS_BASE = 1 << 2,
    DECL_IS_METHOD = 1 << 3,  /* parameter 0 is `this` */
    DECL_IN_LIBRARY = 1 << 4, /* its code takes the location of the user's call */
    DECL_IS_DEFINED = 1 << 5, /* a function has a body; a struct is complete */
    DECL_IS_TBUFFER = 1 << 6,
    DECL_IS_FUNCTION_LOCAL = 1 << 7, /* a static local: initialized when control first gets there */
    DECL_IS_INTERFACE = 1 << 8,
    DECL_STARTS_UNIT = 1 << 9,        /* a bit-field that follows one of width zero */
    DECL_REFLECTS_UNSIGNED = 1 << 10, /* a plain enum with no stated type and no negative value */
    DECL_IS_ENCLOSED = 1 << 11,       /* written within a buffer, though perhaps no member of it */
};

typedef VEC(struct decl *) decl_list;

struct decl {
    enum decl_kind kind;
    enum storage storage;
    uint32_t flags;
    name_id name;
    source_loc loc;
    uint32_t index;          /* among its owner's `members`; a function's locals follow those */
    const struct type *type; /* a function's result */
    /* Never NULL. Those of a function describe its result too. */
    const struct annotations *annotations;
    struct decl *owner;       /* the function, struct, buffer or namespace; or NULL */
    struct expr *initializer; /* of the declared type; a parameter's default argument */
    decl_list members;        /* parameters; fields, a base first; a buffer's variables */
    struct decl *next_overload;
    uint8_t bit_width;       /* of a bit-field, or zero */
    uint16_t marks;          /* lowering's */
    uint32_t variable_count; /* a function's parameters and locals: the bound of their `index` */
    struct stmt *body;       /* get it through function_body() */
    uint32_t order;          /* this and the union are the parser's */
    union {
        struct scope *scope;           /* of a struct, an enum or a namespace */
        struct definition *definition; /* of a function */
        struct pattern *pattern;       /* of a template */
        struct decl *home; /* of a buffer's variable: its namespace, unless that is the buffer's */
    };
};

/* `this` is no argument. */
static inline uint32_t first_parameter(const struct decl *function)
{
    return (function->flags & DECL_IS_METHOD) != 0;
}

/* The variable that a place is, or is a part of; or NULL. */
struct decl *place_variable(const struct expr *place);

/* A shader; or with STAGE_LIBRARY, a function that a library exports. One function may be both,
 * and under several names. */
struct program_entry {
    enum stage stage;
    struct decl *function;
    struct decl *patch_function; /* a hull shader's */
    const char *name;            /* if -exports renames it; otherwise NULL */
};

struct program {
    struct sema *sema;
    /* Buffers and the variables outside functions, in declaration order. $Globals stands where
     * its first member does. A buffer's members are here only if they hold resources. */
    decl_list globals;
    VEC(struct program_entry) entries; /* one, except in a library */
    subobject_list subobjects;
    const char *root_signature; /* from -rootsig-define, or NULL */
};

#endif
