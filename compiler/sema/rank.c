/* rank.c: which implicit conversions exist, what each costs, and the kind in which two meet. */
#include "compiler/sema/internal.h"

/* A conversion is scored in two steps: from the source to the kind in which both types meet, and
 * from there to the target. Each weight outweighs any likely number of those before it. */
enum weight {
    WEIGHT_SPREAD,
    WEIGHT_TARGET_PROMOTION,
    WEIGHT_SOURCE_PROMOTION,
    WEIGHT_TARGET_SIGN,
    WEIGHT_SOURCE_SIGN,
    WEIGHT_TARGET_CAST,
    WEIGHT_SOURCE_CAST,
    WEIGHT_TRUNCATION,
    WEIGHT_BITS = 7,
};

static uint64_t weigh(enum weight weight)
{
    return (uint64_t)1 << (WEIGHT_BITS * weight);
}

static bool is_packed(enum scalar_kind scalar)
{
    return scalar == SCALAR_PACKED_INT8 || scalar == SCALAR_PACKED_UINT8;
}

/* Each NATIVE kind follows the minimum-precision kind that it ranks as. */
static bool is_native_minimum(enum scalar_kind scalar)
{
    return scalar_info[scalar].is_native_minimum;
}

static enum scalar_kind ranked_as(enum scalar_kind scalar)
{
    return scalar - is_native_minimum(scalar);
}

enum scalar_kind plain_scalar(enum scalar_kind scalar)
{
    if (!is_native_minimum(scalar))
        return is_packed(scalar) ? SCALAR_UINT : scalar;
    if (scalar_is_float(scalar))
        return SCALAR_FLOAT16;
    return scalar_is_unsigned(scalar) ? SCALAR_UINT16 : SCALAR_INT16;
}

static bool has_min_precision(enum scalar_kind scalar)
{
    return ir_scalar_info[scalar_info[scalar].lowered].min_precision;
}

static enum scalar_kind combine_integers(enum scalar_kind lesser, enum scalar_kind greater)
{
    if (scalar_is_literal(greater))
        return SCALAR_INT; /* with a bool */
    bool is_unsigned = scalar_is_unsigned(lesser) || scalar_is_unsigned(greater);
    switch (MAX(scalar_width(lesser), scalar_width(greater))) {
    case 12:
        return SCALAR_MIN12INT;
    case 16:
        if (has_min_precision(greater))
            return is_unsigned ? SCALAR_MIN16UINT : SCALAR_MIN16INT;
        return is_unsigned ? SCALAR_UINT16 : SCALAR_INT16;
    case 32:
        return is_unsigned ? SCALAR_UINT : SCALAR_INT;
    default:
        return is_unsigned ? SCALAR_UINT64 : SCALAR_INT64;
    }
}

static enum scalar_kind combine(enum scalar_kind lesser, enum scalar_kind greater)
{
    if (lesser == greater)
        return greater;
    if (!scalar_is_float(greater))
        return combine_integers(lesser, greater);
    if (greater == SCALAR_LITERAL_FLOAT && lesser != SCALAR_LITERAL_INT)
        return SCALAR_FLOAT;
    if (greater == SCALAR_HALF && scalar_width(lesser) != 0)
        return SCALAR_FLOAT;
    return greater;
}

enum scalar_kind combine_scalars(enum scalar_kind left, enum scalar_kind right)
{
    if (left == right)
        return left;
    enum scalar_kind common = combine(ranked_as(MIN(left, right)), ranked_as(MAX(left, right)));
    return common +
           (has_min_precision(common) && (is_native_minimum(left) || is_native_minimum(right)));
}

static bool is_promotion(enum scalar_kind from, enum scalar_kind to)
{
    if (scalar_width(from) == 0 || is_packed(from) || is_packed(to) ||
        scalar_is_float(from) != scalar_is_float(to))
        return false;
    if (scalar_is_float(from))
        return to > from;
    if (has_min_precision(from) && scalar_is_unsigned(from) != scalar_is_unsigned(to))
        return false;
    return scalar_width(to) > scalar_width(from);
}

/* Has a width of its own, and only one meaning. */
static bool is_plain(enum scalar_kind scalar)
{
    return scalar_width(scalar) != 0 && !has_min_precision(scalar) && !is_packed(scalar);
}

/* The cost of the step to the target; the same from the source has the next weight. */
static uint64_t step_cost(enum scalar_kind from, enum scalar_kind to)
{
    if (from == to)
        return 0;
    if (is_promotion(from, to))
        return weigh(WEIGHT_TARGET_PROMOTION);
    if (scalar_is_float(from) == scalar_is_float(to) && is_plain(to)) {
        if (scalar_is_literal(from))
            return 0;
        if (!scalar_is_float(to) && is_plain(from) && scalar_width(from) == scalar_width(to))
            return weigh(WEIGHT_TARGET_SIGN);
    }
    return weigh(WEIGHT_TARGET_CAST);
}

bool shape_converts(const struct type *from, const struct type *to)
{
    uint32_t have = component_count(from), want = component_count(to);
    if (have == 1 || want == 1)
        return true;
    if (from->kind == to->kind)
        return to->rows <= from->rows && to->columns <= from->columns;
    const struct type *matrix = from->kind == TYPE_MATRIX ? from : to;
    return want == have || (want < have && (matrix->rows == 1 || matrix->columns == 1));
}

static uint64_t number_cost(const struct type *from, const struct type *to)
{
    if (!shape_converts(from, to))
        return NO_CONVERSION;
    enum scalar_kind source = ranked_as(from->scalar), target = ranked_as(to->scalar);
    uint64_t cost = 0;
    if (source != target) {
        enum scalar_kind common = combine(MIN(source, target), MAX(source, target));
        cost = step_cost(common, target) | step_cost(source, common) << WEIGHT_BITS;
    }
    if (from->kind == TYPE_ENUM)
        cost |= weigh(WEIGHT_SOURCE_CAST);
    if (component_count(from) < component_count(to))
        cost |= weigh(WEIGHT_SPREAD);
    if (component_count(from) > component_count(to))
        cost |= weigh(WEIGHT_TRUNCATION);
    return cost;
}

/* A nearer base is cheaper. */
static uint64_t base_cost(const struct type *from, const struct type *to)
{
    uint64_t cost =
        type_facts(to)->leaves < type_facts(from)->leaves ? weigh(WEIGHT_TRUNCATION) : 0;
    while (from != to) {
        const struct decl *base = base_towards(from->decl, to->decl);
        if (base == NULL)
            return NO_CONVERSION;
        from = base->type;
        cost += weigh(WEIGHT_SPREAD);
    }
    return cost;
}

bool is_same_resource(const struct type *a, const struct type *b)
{
    for (; a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY; a = a->element, b = b->element)
        if (a->length != b->length && a->length != 0 && b->length != 0)
            return false;
    uint32_t ignored = RESOURCE_UNORM | RESOURCE_SNORM | RESOURCE_ROW_MAJOR;
    return a->kind == TYPE_RESOURCE && b->kind == TYPE_RESOURCE && a->shape == b->shape &&
           a->element == b->element && a->length == b->length &&
           ((a->resource_flags ^ b->resource_flags) & ~ignored) == 0;
}

uint64_t conversion_cost(const struct type *from, const struct type *to)
{
    if (from == to)
        return 0;
    if (is_numeric(to))
        return is_arithmetic(from) ? number_cost(from, to) : NO_CONVERSION;
    if (from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT)
        return base_cost(from, to);
    if (is_same_resource(from, to) || (is_constant_buffer(from) && from->element == to))
        return weigh(WEIGHT_SPREAD);
    return NO_CONVERSION;
}

/* From HLSL 2021 a struct is more than its leaves, unless it has no name to cast to. */
static bool may_reshape(const struct sema *sema, const struct type *from, const struct type *to)
{
    if (!is_aggregate(from) || !is_aggregate(to))
        return false;
    if (sema->language < 2021 || (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY))
        return true;
    return from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT && to->decl->name == NO_NAME;
}

uint64_t implicit_cost(struct sema *sema, const struct type *from, const struct type *to)
{
    uint64_t cost = conversion_cost(from, to);
    if (cost == NO_CONVERSION && may_reshape(sema, from, to) && has_same_leaves(from, to))
        return weigh(WEIGHT_SPREAD);
    return cost;
}

uint64_t argument_cost(struct sema *sema, const struct expr *value, const struct type *type)
{
    if (value->type == type || type->kind == TYPE_POISON)
        return 0;
    if (value->type->kind != TYPE_OPAQUE)
        return implicit_cost(sema, value->type, type);
    if (convert_opaque(sema, (struct expr *)value, type) == NULL)
        return NO_CONVERSION;
    return weigh(WEIGHT_SOURCE_CAST);
}
