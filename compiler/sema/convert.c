/* convert.c: implicit conversions, their warnings, and casts. */
#include "compiler/library/library.h"
#include "compiler/sema/internal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static const double HALF_MAX = 65504;

struct expr *convert_scalars(struct sema *sema, struct expr *value, enum scalar_kind scalar)
{
    const struct type *type = with_scalar(sema, value->type, scalar);
    if (type == value->type)
        return value;
    if (value->kind == EXPR_CONSTANT)
        return convert_constant(sema, value, type);
    if (is_literal(value->type))
        return convert_literal(sema, value, scalar);
    /* `a & b` of bools is an int, but is nearly always wanted as a bool again. */
    if (scalar == SCALAR_BOOL && value->kind == EXPR_CONVERT &&
        value->operands[0]->kind == EXPR_BINARY && value->operands[0]->type == type)
        return value->operands[0];
    return new_unary(sema, EXPR_CONVERT, type, value);
}

/* Converts as few components as it can: after dropping some, and before repeating any. */
static struct expr *convert_number(struct sema *sema, struct expr *value, const struct type *type)
{
    const struct type *from = value->type;
    bool has_the_shape = from->kind == TYPE_ENUM ? type->kind == TYPE_SCALAR
                                                 : with_scalar(sema, from, type->scalar) == type;
    if (has_the_shape)
        return convert_scalars(sema, value, type->scalar);
    if (component_count(from) == 1 && type->kind != TYPE_SCALAR)
        return new_unary(sema, EXPR_SPLAT, type, convert_scalars(sema, value, type->scalar));
    enum expr_kind kind =
        type->kind == from->kind || type->kind == TYPE_SCALAR ? EXPR_TRUNCATE : EXPR_FLATTEN;
    value = new_unary(sema, kind, with_scalar(sema, type, from->scalar), value);
    return convert_scalars(sema, value, type->scalar);
}

static struct expr *convert_to_enum(struct sema *sema, struct expr *value, const struct type *type)
{
    value = convert_number(sema, value, scalar_type(sema, type->scalar));
    if (value->kind == EXPR_CONSTANT)
        return new_constant(sema, value->loc, type, value->bits);
    return new_unary(sema, EXPR_CONVERT, type, value);
}

struct expr *convert_opaque(struct sema *sema, struct expr *value, const struct type *type)
{
    if (value->kind != EXPR_SELECT && value->kind != EXPR_CONDITIONAL)
        return library_convert(sema, value, type);
    struct expr *choice = copy_expr(sema, value);
    choice->type = type;
    for (uint32_t arm = 1; arm < choice->count; arm++) {
        choice->operands[arm] = convert_opaque(sema, value->operands[arm], type);
        if (choice->operands[arm] == NULL)
            return NULL;
    }
    return choice;
}

struct expr *convert_quietly(struct sema *sema, struct expr *value, const struct type *type)
{
    const struct type *from = value->type;
    if (from == type)
        return value;
    if (is_poison(value) || type->kind == TYPE_POISON)
        return sema->poison;
    if (is_number_or_enum(from) && is_numeric(type))
        return convert_number(sema, value, type);
    if (is_number_or_enum(from) && type->kind == TYPE_ENUM)
        return convert_to_enum(sema, value, type);
    if (from->kind == TYPE_OPAQUE)
        return convert_opaque(sema, value, type);
    if (is_same_resource(from, type))
        return value;
    if (is_constant_buffer(from) && type->kind != TYPE_RESOURCE)
        return convert_quietly(sema, buffer_contents(sema, value), type);
    if (from->kind == TYPE_STRUCT && type->kind == TYPE_STRUCT &&
        base_towards(from->decl, type->decl) != NULL)
        return base_part(sema, value, type->decl);
    bool spreads = is_number_or_enum(from) && component_count(from) == 1;
    return new_unary(sema, spreads ? EXPR_SPLAT : EXPR_FLATTEN, type,
                     settle_for(sema, value, type));
}

/* Whether a constant is within the range of a narrower kind. */
static bool is_in_range(const struct expr *constant, enum scalar_kind scalar)
{
    unsigned width = scalar_width(scalar);
    bool is_float = scalar_is_float(constant->type->scalar);
    if (scalar_is_float(scalar)) {
        double real = is_float ? ir_to_real(lowered_scalar(constant->type), constant->bits)
                               : (double)constant_integer(constant);
        return fabs(real) <= (width <= 16 ? HALF_MAX : FLT_MAX);
    }
    if (is_float)
        return false;
    int64_t integer = constant_integer(constant), bound = (int64_t)1 << (width - 1);
    return scalar_is_unsigned(scalar) ? integer >= 0 && integer / 2 < bound
                                      : integer >= -bound && integer < bound;
}

static NEVER_INLINE void warn_of_changed_constant(struct sema *sema, const struct expr *value,
                                                  const struct type *type)
{
    unsigned width = ir_scalar_info[lowered_scalar(type)].bits;
    if (scalar_is_float(value->type->scalar)) {
        double real = ir_to_real(lowered_scalar(value->type), value->bits);
        if (value->flags & EXPR_IS_SPELLED && real != trunc(real))
            diag_warning(sema->diag, value->loc, "literal-conversion",
                         "implicit conversion to '%s' changes the value from %g to %" PRId64,
                         type_name(sema, type), real,
                         constant_integer(convert_constant(sema, value, type)));
    } else if (width < 64) {
        int64_t integer = constant_integer(value), bound = (int64_t)1 << width;
        if (integer >= bound || integer < -bound)
            diag_warning(sema->diag, value->loc, "constant-conversion",
                         "implicit conversion to '%s' changes the value from %" PRId64
                         " to %" PRId64,
                         type_name(sema, type), integer,
                         constant_integer(convert_constant(sema, value, type)));
    }
}

void warn_of_conversion(struct sema *sema, struct expr *value, const struct type *type)
{
    const struct type *from = value->type;
    if (sema->in_library)
        return;
    unsigned width = scalar_width(type->scalar);
    if (width != 0 && width < scalar_width(from->scalar) && from->kind != TYPE_ENUM) {
        struct expr *constant = glance_constant(sema, value);
        if (constant == NULL || !is_in_range(constant, type->scalar))
            diag_warning(sema->diag, value->loc, "conversion",
                         "conversion from larger type '%s' to smaller type '%s' may lose data",
                         type_name(sema, from), type_name(sema, type));
    } else if (value->kind == EXPR_CONSTANT && type->kind == TYPE_SCALAR &&
               scalar_is_integer(type->scalar)) {
        warn_of_changed_constant(sema, value, type);
    }
    if (component_count(type) < component_count(from))
        diag_warning(sema->diag, value->loc, "conversion",
                     "implicit truncation of vector type '%s' to '%s'", type_name(sema, from),
                     type_name(sema, type));
}

bool can_convert(struct sema *sema, const struct expr *value, const struct type *type)
{
    return is_poison(value) || argument_cost(sema, value, type) != NO_CONVERSION;
}

static bool can_cast(struct sema *sema, const struct expr *value, const struct type *type)
{
    const struct type *from = value->type;
    if (is_number_or_enum(from) && is_number_or_enum(type))
        return shape_converts(from, type);
    if (can_convert(sema, value, type))
        return true;
    if (is_number_or_enum(from) && component_count(from) == 1 && is_aggregate(type)) {
        const struct type_facts *facts = type_facts(type);
        return facts->is_complete && !facts->holds_object &&
               (type->kind != TYPE_ARRAY || type->length != 0);
    }
    return (is_aggregate(from) || is_aggregate(type)) && flattens_to(from, type);
}

struct expr *convert_to_other(struct sema *sema, struct expr *value, const struct type *type)
{
    const struct type *from = value->type;
    if (value->kind == EXPR_CONSTANT && is_literal(from) && type->kind == TYPE_SCALAR &&
        scalar_is_float(type->scalar))
        return convert_constant(sema, value, type);
    if (is_arithmetic(from) && is_numeric(type) && shape_converts(from, type)) {
        warn_of_conversion(sema, value, type);
        return convert_number(sema, value, type);
    }
    if (can_convert(sema, value, type))
        return convert_quietly(sema, value, type);
    return refuse(sema, value->loc, "cannot convert from '%s' to '%s'%s", type_name(sema, from),
                  type_name(sema, type), can_cast(sema, value, type) ? " without a cast" : "");
}

/* Whether a cast keeps the first parts of a value as they are, and drops the rest. */
static bool only_shortens(const struct type *from, const struct type *to)
{
    if (is_numeric(from))
        return (to->kind == from->kind || (to->kind == TYPE_SCALAR && from->kind == TYPE_VECTOR)) &&
               to->scalar == from->scalar && MAX(from->columns, to->columns) <= SHORT_LENGTH &&
               to->rows <= from->rows && to->columns <= from->columns;
    if (from->kind != to->kind || !is_aggregate(from))
        return false;
    if (from->kind == TYPE_ARRAY)
        return from->element == to->element && to->length != 0 && to->length <= from->length;
    const decl_list *have = &from->decl->members, *want = &to->decl->members;
    if (want->count > have->count || base_towards(from->decl, to->decl) != NULL)
        return false;
    for (uint32_t i = 0; i < want->count; i++) {
        const struct decl *old = have->items[i], *new = want->items[i];
        bool may_shorten = i + 1 == want->count && old->type->kind != TYPE_MATRIX;
        if (old->bit_width != 0 || new->bit_width != 0 ||
            (old->type != new->type && !(may_shorten && only_shortens(old->type, new->type))))
            return false;
    }
    return true;
}

struct expr *check_cast(struct sema *sema, source_loc loc, const struct type *type,
                        struct expr *operand)
{
    const struct type *from = operand->type;
    if (is_poison(operand) || type->kind == TYPE_POISON)
        return sema->poison;
    if (type->kind == TYPE_VOID)
        return new_binary(sema, EXPR_COMMA, loc, type, for_effects(sema, operand),
                          new_constant(sema, loc, scalar_type(sema, SCALAR_BOOL), false));
    if (!can_cast(sema, operand, type))
        return refuse(sema, loc, "cannot convert from '%s' to '%s'", type_name(sema, from),
                      type_name(sema, type));
    if (from == type || !is_writable(operand) || !only_shortens(from, type))
        return convert_quietly(sema, operand, type);
    struct expr *part = new_unary(sema, EXPR_TRUNCATE, type, operand);
    part->flags = EXPR_IS_PLACE;
    return part;
}

struct expr *check_condition(struct sema *sema, struct expr *value)
{
    if (is_numeric(value->type) && component_count(value->type) > 1)
        return refuse(sema, value->loc,
                      "a condition must be a scalar, not '%s'; use any() or all()",
                      type_name(sema, value->type));
    if (value->kind == EXPR_ASSIGN && value->op == IR_ABSENT &&
        !(value->flags & EXPR_IS_PARENTHESIZED))
        diag_warning(sema->diag, value->loc, "parentheses",
                     "this condition assigns; use '==' to compare, or add parentheses");
    return convert(sema, value, scalar_type(sema, SCALAR_BOOL));
}

struct expr *check_selector(struct sema *sema, struct expr *value)
{
    const struct type *type = value->type;
    if (is_poison(value))
        return value;
    if (!is_number_or_enum(type) || component_count(type) != 1)
        return refuse(sema, value->loc, "'switch' needs an integer, not '%s'",
                      type_name(sema, type));
    enum scalar_kind scalar = settled_scalar(value);
    if (scalar_width(scalar) < 32 || scalar_is_float(scalar))
        scalar = scalar_is_unsigned(scalar) ? SCALAR_UINT : SCALAR_INT;
    return convert_number(sema, value, scalar_type(sema, scalar));
}

struct expr *for_effects(struct sema *sema, struct expr *value)
{
    if (value->type->kind == TYPE_OPAQUE || value->type->kind == TYPE_STRING)
        return new_constant(sema, value->loc, scalar_type(sema, SCALAR_BOOL), false);
    return settle(sema, value);
}

struct expr *check_discarded(struct sema *sema, struct expr *value)
{
    struct source_expansion expansion;
    bool only_computes = value->kind == EXPR_BINARY || value->kind == EXPR_UNARY ||
                         value->kind == EXPR_VARIABLE || value->kind == EXPR_FIELD ||
                         value->kind == EXPR_SWIZZLE || value->kind == EXPR_INDEX;
    if (only_computes && !sema->in_library &&
        !source_find_expansion(sema->context->sources, value->loc, &expansion)) {
        if (value->kind == EXPR_BINARY && is_comparison(value->op))
            diag_warning(sema->diag, value->loc, "unused-comparison",
                         "the result of this comparison is unused");
        else
            diag_warning(sema->diag, value->loc, "unused-value",
                         "the result of this expression is unused");
    }
    return for_effects(sema, value);
}
