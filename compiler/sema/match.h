/* match.h: what choosing among overloads rests on, for the user's functions and the library's. */
#ifndef HLSL_SEMA_MATCH_H
#define HLSL_SEMA_MATCH_H

#include "compiler/sema/sema.h"

static inline bool scalar_is_float(enum scalar_kind scalar)
{
    return scalar >= SCALAR_LITERAL_FLOAT;
}

static inline bool scalar_is_integer(enum scalar_kind scalar)
{
    return scalar != SCALAR_BOOL && !scalar_is_float(scalar);
}

static inline bool scalar_is_unsigned(enum scalar_kind scalar)
{
    return ir_scalar_info[scalar_info[scalar].lowered].class == IR_CLASS_UNSIGNED;
}

static inline bool scalar_is_literal(enum scalar_kind scalar)
{
    return scalar == SCALAR_LITERAL_INT || scalar == SCALAR_LITERAL_FLOAT;
}

/* The kind that has the same values and no other meaning: uint for a packed one, and the 16-bit
 * kind for a NATIVE one. */
enum scalar_kind plain_scalar(enum scalar_kind scalar);

/* The kind in which two operands meet: the usual arithmetic conversions. */
enum scalar_kind combine_scalars(enum scalar_kind left, enum scalar_kind right);

/* The kind that a number takes when nothing else decides. It is its own, unless it is a literal:
 * then float, or the first of int, uint and int64_t that holds the value. */
enum scalar_kind settled_scalar(const struct expr *value);

/* Converts a literal to its settled_scalar(), and returns anything else as it is. */
struct expr *settle(struct sema *sema, struct expr *value);

#define NO_CONVERSION UINT64_MAX

/* What an implicit conversion costs: zero between equal types, or NO_CONVERSION. The overload with
 * the lowest sum wins. An opaque object converts only through can_convert(). */
uint64_t conversion_cost(const struct type *from, const struct type *to);

/* Like convert(), but for a conversion that is known to exist, and with no warning. It also
 * reshapes and flattens as a cast does. */
struct expr *convert_quietly(struct sema *sema, struct expr *value, const struct type *type);

/* Reports unless `place` can be assigned to, and notes that its variable is. */
bool check_writable(struct sema *sema, struct expr *place);

/* The EXPR_COPY_BACK that passes `place` to an `out` parameter of `type`, or to an `inout` one. */
struct expr *pass_by_copy(struct sema *sema, struct expr *place, const struct type *type,
                          bool is_inout);

/* Stores `value`, converted without a warning, in a place that is known to be writable. */
struct expr *new_assignment(struct sema *sema, source_loc loc, struct expr *place,
                            struct expr *value);

/* "(float3, int)", for diagnostics. */
const char *argument_types(struct sema *sema, const struct call *call);

#endif
