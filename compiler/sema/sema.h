/* sema.h: the rules of expressions. The parser calls these as it goes. Each reports a mistake once
 * and returns poison, and is silent about poison that it is given. None returns NULL. */
#ifndef HLSL_SEMA_SEMA_H
#define HLSL_SEMA_SEMA_H

#include "compiler/capabilities.h"
#include "compiler/request.h"
#include "compiler/sema/tree.h"
#include "compiler/support/context.h"

struct sema {
    struct context *context;
    struct diag *diag;
    const struct compile_request *request;
    const struct capabilities *capabilities;
    struct parser *parser;
    struct library *library;
    struct arena *nodes; /* where expressions go; types always go in the context's arena */
    uint32_t language;   /* the request's; the library's own while its text is read */
    bool in_library;
    struct decl *function; /* whose body is being checked, or NULL */
    /* Above zero in code that never runs, such as the body of `if (false)`: an index may be out of
     * an array's bounds there. */
    uint32_t unreachable;
    struct decl *entry_point; /* once the whole source has been parsed */
    struct expr *poison;
    const struct type *poison_type, *void_type, *string_type;
    struct type_table *types;
};

/* `parser` and `library` are left for the caller to set. */
void sema_init(struct sema *sema, struct context *context, const struct compile_request *request,
               const struct capabilities *capabilities);

static inline bool is_poison(const struct expr *expr)
{
    return expr->kind == EXPR_POISON;
}

/* A node with room for `count` operands, which the caller fills. */
static inline struct expr *new_open_expr(struct sema *sema, enum expr_kind kind, source_loc loc,
                                         const struct type *type, uint32_t count)
{
    struct expr *expr = arena_alloc(sema->nodes, expr_size(count));
    *expr = (struct expr){.kind = kind, .loc = loc, .type = type, .count = count};
    return expr;
}

/* Its operands are NULL. */
struct expr *new_expr(struct sema *sema, enum expr_kind kind, source_loc loc,
                      const struct type *type, uint32_t count);
struct expr *new_integer(struct sema *sema, source_loc loc, const struct type *type, int64_t value);

#define OPERATORS(X) /* name, spelling, the operation */ \
    X(ADD, "+", IR_ADD)                                  \
    X(SUBTRACT, "-", IR_SUB)                             \
    X(MULTIPLY, "*", IR_MUL)                             \
    X(DIVIDE, "/", IR_DIV)                               \
    X(REMAINDER, "%", IR_REM)                            \
    X(SHIFT_LEFT, "<<", IR_SHL)                          \
    X(SHIFT_RIGHT, ">>", IR_SHR)                         \
    X(BIT_AND, "&", IR_AND)                              \
    X(BIT_OR, "|", IR_OR)                                \
    X(BIT_XOR, "^", IR_XOR)                              \
    X(EQUAL, "==", IR_EQ)                                \
    X(NOT_EQUAL, "!=", IR_NE)                            \
    X(LESS, "<", IR_LT)                                  \
    X(LESS_EQUAL, "<=", IR_LE)                           \
    X(GREATER, ">", IR_GT)                               \
    X(GREATER_EQUAL, ">=", IR_GE)                        \
    X(LOGICAL_AND, "&&", IR_AND)                         \
    X(LOGICAL_OR, "||", IR_OR)                           \
    X(COMMA, ",", IR_ABSENT)                             \
    X(ASSIGN, "=", IR_ABSENT)                            \
    X(LOGICAL_NOT, "!", IR_NOT)                          \
    X(BIT_NOT, "~", IR_NOT)                              \
    X(INCREMENT, "++", IR_ADD)                           \
    X(DECREMENT, "--", IR_SUB)                           \
    X(SUBSCRIPT, "[]", IR_ABSENT)                        \
    X(CALL, "()", IR_ABSENT)

#define AS_OPERATOR(name, spelling, op) OPERATOR_##name,
enum operator_kind {
    OPERATORS(AS_OPERATOR) OPERATOR_COUNT
};
#undef AS_OPERATOR

/* The name under which a struct declares its overload: "operator+". */
name_id operator_name(struct sema *sema, enum operator_kind kind);

/* A type, or else a constant. */
struct template_argument {
    struct qualified_type type;
    struct expr *value;
    source_loc loc;
};

/* `name<template_arguments>(arguments)`. Checking may change the arguments. */
struct call {
    source_loc loc;
    name_id name;
    name_id qualifier; /* the namespace in `vk::name`, or NO_NAME */
    bool is_qualified; /* `N::name` or `::name` found the user's functions */
    struct expr **arguments;
    uint32_t count;
    const struct template_argument *template_arguments;
    uint32_t template_count;
};

/* A variable that is not a uniform. */
static inline struct expr *name_variable(struct sema *sema, source_loc loc, struct decl *decl)
{
    if (UNLIKELY(decl->type == sema->poison_type))
        return sema->poison;
    struct expr *variable = new_open_expr(sema, EXPR_VARIABLE, loc, decl->type, 0);
    variable->decl = decl;
    variable->flags =
        EXPR_IS_PLACE | (decl->annotations->modifiers & MODIFIER_CONST ? EXPR_IS_READ_ONLY : 0);
    return variable;
}

struct expr *check_number(struct sema *sema, source_loc loc, name_id spelling);
struct expr *check_string(struct sema *sema, source_loc loc, const char *text);

/* A variable, a constant, or a field of `this`. */
struct expr *check_name(struct sema *sema, source_loc loc, struct decl *decl);
struct expr *check_this(struct sema *sema, source_loc loc);

struct expr *check_prefix(struct sema *sema, source_loc loc, enum operator_kind kind,
                          struct expr *operand);
struct expr *check_postfix(struct sema *sema, source_loc loc, enum operator_kind kind,
                           struct expr *operand);
struct expr *check_binary(struct sema *sema, source_loc loc, enum operator_kind kind,
                          struct expr *left, struct expr *right);

/* OPERATOR_ASSIGN, or the operator of a compound assignment. */
struct expr *check_assignment(struct sema *sema, source_loc loc, enum operator_kind kind,
                              struct expr *place, struct expr *value);
struct expr *check_conditional(struct sema *sema, source_loc loc, struct expr *condition,
                               struct expr *if_true, struct expr *if_false);
struct expr *check_index(struct sema *sema, source_loc loc, struct expr *base, struct expr *index);

/* A field or a swizzle. `within` is the base named in `object.Base::name`, or NULL. */
struct expr *check_member(struct sema *sema, source_loc loc, struct expr *object,
                          struct decl *within, name_id name);
struct expr *check_cast(struct sema *sema, source_loc loc, const struct type *type,
                        struct expr *operand);
struct expr *check_constructor(struct sema *sema, const struct type *type, const struct call *call);
struct expr *check_sizeof(struct sema *sema, source_loc loc, const struct type *type);

/* `overloads` is what lookup found, or NULL: intrinsics are tried here. A method among them is
 * called on `this`. */
struct expr *check_call(struct sema *sema, struct decl *overloads, const struct call *call);
struct expr *check_method_call(struct sema *sema, struct expr *object, struct decl *within,
                               const struct call *call);

/* `object(arguments)` */
struct expr *check_object_call(struct sema *sema, struct expr *object, const struct call *call);

/* A call of the one function already chosen: converts the arguments and fills in the defaults.
 * `object` is NULL unless it is a method. */
struct expr *new_call(struct sema *sema, struct decl *function, struct expr *object,
                      const struct call *call);

/* The slow half of convert(). */
struct expr *convert_to_other(struct sema *sema, struct expr *value, const struct type *type);

/* Implicitly, as for an initializer, an argument or a `return`. */
static inline struct expr *convert(struct sema *sema, struct expr *value, const struct type *type)
{
    return value->type == type ? value : convert_to_other(sema, value, type);
}

bool can_convert(struct sema *sema, const struct expr *value, const struct type *type);

/* Braces, whose nesting the parser has dropped. The result's type completes an unsized array. */
struct expr *check_braces(struct sema *sema, source_loc loc, const struct type *type,
                          struct expr **items, uint32_t count);

/* To the bool of an `if` or a loop; to the integer of a `switch`; for its effects alone. */
struct expr *check_condition(struct sema *sema, struct expr *value);
struct expr *check_selector(struct sema *sema, struct expr *value);
struct expr *check_discarded(struct sema *sema, struct expr *value);

/* A scalar expression as an EXPR_CONSTANT, or NULL if it is none. Reports nothing. */
struct expr *fold_constant(struct sema *sema, struct expr *value);

/* Likewise, but gives up at once on all that is not plainly constant. For diagnostics. */
struct expr *glance_constant(struct sema *sema, struct expr *value);

/* Reports that `what` ("an array's size") must be an integer constant, unless it is. */
bool check_integer_constant(struct sema *sema, struct expr *value, const char *what,
                            int64_t *result);

#endif
