/* internal.h: what the checker's files share. */
#ifndef HLSL_SEMA_INTERNAL_H
#define HLSL_SEMA_INTERNAL_H

#include "compiler/ir/evaluate.h"
#include "compiler/sema/match.h"

/* type.c */

enum {
    SHORT_LENGTH = 4, /* the most rows of a matrix, and the most components that have names */
    KNOWN_NUMBERS = 256,
};

/* The shapes of numbers. A short vector's is its length, and those of matrices follow. */
enum form {
    FORM_SCALAR,
    FORM_FIRST_MATRIX = SHORT_LENGTH + 1,
    FORM_LONG_VECTOR = FORM_FIRST_MATRIX + SHORT_LENGTH * SHORT_LENGTH,
    FORM_COUNT,
};

struct known_number {
    name_id spelling;
    uint16_t language;
    uint8_t flags;
    const struct type *type;
    uint64_t bits;
};

struct type_table {
    const struct type *numeric[SCALAR_KIND_COUNT][FORM_COUNT]; /* but no long vectors */
    struct set others;
    uint32_t count;
    name_id operator_names[OPERATOR_COUNT];
    struct known_number numbers[KNOWN_NUMBERS]; /* the latest that were read */
};

/* What a type is made of, once flattened. A leaf is a scalar, an enum or an object. */
struct type_facts {
    uint64_t leaves; /* saturates far above what can be stored */
    uint64_t size;
    const struct type *sole_leaf; /* the type of every leaf, or NULL if they differ */
    uint8_t alignment;
    bool holds_object, holds_enum, holds_long_vector;
    bool is_complete;
};

const struct type_facts *type_facts(const struct type *type);

static inline uint32_t component_count(const struct type *type)
{
    return type->rows * type->columns;
}

static inline bool is_aggregate(const struct type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static inline bool is_number_or_enum(const struct type *type)
{
    return is_numeric(type) || type->kind == TYPE_ENUM;
}

/* Takes part in arithmetic. */
static inline bool is_arithmetic(const struct type *type)
{
    return is_numeric(type) || (type->kind == TYPE_ENUM && type->variety == 0);
}

static inline bool is_literal(const struct type *type)
{
    return is_numeric(type) && scalar_is_literal(type->scalar);
}

static inline bool is_constant_buffer(const struct type *type)
{
    return type->kind == TYPE_RESOURCE &&
           (type->shape == SHAPE_CONSTANT_BUFFER || type->shape == SHAPE_TEXTURE_BUFFER);
}

static inline enum ir_scalar lowered_scalar(const struct type *type)
{
    return scalar_info[type->scalar].lowered;
}

/* The field of `derived` that is `base` or derives from it; or NULL. */
struct decl *base_towards(const struct decl *derived, const struct decl *base);

/* expr.c */

/* Returns poison. */
COLD struct expr *refuse(struct sema *sema, source_loc loc, const char *format, ...)
    PRINTF_LIKE(3, 4);

static inline struct expr *new_constant(struct sema *sema, source_loc loc, const struct type *type,
                                        uint64_t bits)
{
    struct expr *constant = new_open_expr(sema, EXPR_CONSTANT, loc, type, 0);
    constant->bits = bits;
    return constant;
}

/* This stands where its operand does. */
static inline struct expr *new_unary(struct sema *sema, enum expr_kind kind,
                                     const struct type *type, struct expr *operand)
{
    struct expr *expr = new_open_expr(sema, kind, operand->loc, type, 1);
    expr->operands[0] = operand;
    return expr;
}

static inline struct expr *new_binary(struct sema *sema, enum expr_kind kind, source_loc loc,
                                      const struct type *type, struct expr *left,
                                      struct expr *right)
{
    struct expr *expr = new_open_expr(sema, kind, loc, type, 2);
    expr->operands[0] = left;
    expr->operands[1] = right;
    return expr;
}

struct expr *copy_expr(struct sema *sema, const struct expr *expr);

/* `this`, as the object of a field or a method that is named alone. */
struct expr *implicit_object(struct sema *sema, source_loc loc, const struct decl *member);

static inline const char *sema_name(const struct sema *sema, name_id name)
{
    return name_text(&sema->context->names, name);
}

/* constant.c */

/* The constant `value` as the scalar or enum `type`. */
struct expr *convert_constant(struct sema *sema, const struct expr *value, const struct type *type);

/* An operation on constants, of which a unary one reads `left`. NULL if it has no sure value. */
struct expr *fold_operation(struct sema *sema, source_loc loc, enum ir_op op,
                            const struct type *type, const struct expr *left,
                            const struct expr *right);

int64_t constant_integer(const struct expr *constant);

/* literal.c */

/* Gives an expression of literal type, and those that it is computed from, the kind `scalar`. */
struct expr *convert_literal(struct sema *sema, struct expr *value, enum scalar_kind scalar);

/* The settled_scalar() that suits two literals at once. */
enum scalar_kind settled_pair(const struct expr *left, const struct expr *right);

/* Whether a run of operators on literals is so long that it should be settled now. */
bool is_long_literal_chain(const struct expr *value);

/* rank.c */

static inline unsigned scalar_width(enum scalar_kind scalar)
{
    return scalar_info[scalar].width;
}

/* Whether a number's shape converts to another's. */
bool shape_converts(const struct type *from, const struct type *to);

/* conversion_cost(), with the conversions that depend on the language version. */
uint64_t implicit_cost(struct sema *sema, const struct type *from, const struct type *to);
uint64_t argument_cost(struct sema *sema, const struct expr *value, const struct type *type);

/* Resources, or arrays of them, that differ at most in what modifies their element, or in that
 * one array is unbounded. */
bool is_same_resource(const struct type *a, const struct type *b);

/* convert.c */

/* Only the components of a number or an enum. */
struct expr *convert_scalars(struct sema *sema, struct expr *value, enum scalar_kind scalar);

/* library_convert(), also of a choice between objects. */
struct expr *convert_opaque(struct sema *sema, struct expr *value, const struct type *type);

/* What lowering is given for a value that nothing uses. */
struct expr *for_effects(struct sema *sema, struct expr *value);

/* The warnings of an implicit conversion between numbers. */
void warn_of_conversion(struct sema *sema, struct expr *value, const struct type *type);

/* flatten.c */

bool has_same_leaves(const struct type *a, const struct type *b);

/* Whether a cast can fill `to` with the first leaves of `from`. */
bool flattens_to(const struct type *from, const struct type *to);

/* Gives a literal a real type, with which it can spread over `type`. */
struct expr *settle_for(struct sema *sema, struct expr *value, const struct type *type);

/* member.c */

/* The part of a struct that is `record`, which is that struct or a base of it. */
struct expr *base_part(struct sema *sema, struct expr *object, const struct decl *record);

/* `field` may belong to a base of the object. */
struct expr *new_field(struct sema *sema, source_loc loc, struct expr *object, struct decl *field);

/* The member of a struct, or of its base `within`; or NULL, with the reason reported. */
struct decl *find_member(struct sema *sema, source_loc loc, const struct type *type,
                         struct decl *within, name_id name);

/* The struct in a constant or texture buffer; anything else as it is. */
struct expr *buffer_contents(struct sema *sema, struct expr *object);

/* place.c */

static inline bool is_writable(const struct expr *expr)
{
    return (expr->flags & (EXPR_IS_PLACE | EXPR_IS_READ_ONLY)) == EXPR_IS_PLACE;
}

/* Sets DECL_IS_ASSIGNED on place_variable(). */
void note_assignment(const struct expr *place);

/* choice.c */

/* `?:` on a condition of bools and arms of one type. */
struct expr *new_choice(struct sema *sema, source_loc loc, struct expr *condition,
                        struct expr *if_true, struct expr *if_false);

/* call.c */

/* Calls a struct's overload of an operator; NULL, with nothing reported, if it has none.
 * `argument` is NULL for a unary one. */
struct expr *call_operator(struct sema *sema, source_loc loc, enum operator_kind kind,
                           struct expr *object, struct expr *argument);

/* overload.c */

/* The best of `overloads` for the call; or NULL, with the reason reported. */
struct decl *choose_overload(struct sema *sema, struct decl *overloads, const struct call *call);

/* Whether an `inout` parameter only reads this argument, which could not be written anyway. */
bool is_global_resource(const struct decl *parameter, const struct expr *argument);

/* operator.c */

static inline bool is_comparison(enum ir_op op)
{
    return op >= IR_EQ && op <= IR_GE;
}

/* The shape in which two numbers meet: one of the two, or NULL. */
const struct type *common_shape(const struct type *left, const struct type *right);

#endif
