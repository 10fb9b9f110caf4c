/* literal.c: the types of numbers. Before HLSL 202x a number without a suffix has a literal type,
 * and so has what is computed from such numbers alone, as `c ? 1 : 0.5` is. It takes a real type
 * from where it is used. */
#include "compiler/preprocess/literal.h"
#include "compiler/sema/internal.h"

enum {
    MAX_LITERAL_CHAIN = 32
};

static enum scalar_kind float_kind(const struct sema *sema, const struct number *number)
{
    bool has_literals = sema->language < LANGUAGE_202X;
    switch (number->suffix) {
    case SUFFIX_NONE:
        return has_literals ? SCALAR_LITERAL_FLOAT : SCALAR_FLOAT;
    case SUFFIX_HALF:
        if (sema->request->target.native_16bit)
            return SCALAR_FLOAT16;
        return has_literals ? SCALAR_FLOAT : SCALAR_HALF;
    case SUFFIX_FLOAT:
        return SCALAR_FLOAT;
    default:
        return SCALAR_DOUBLE;
    }
}

/* As in C, with a 64-bit `long`. */
static enum scalar_kind fitting_integer_kind(const struct number *number)
{
    bool may_be_unsigned = number->is_unsigned || !number->is_decimal;
    if (number->suffix == SUFFIX_NONE && number->integer <= UINT32_MAX) {
        if (!number->is_unsigned && number->integer <= INT32_MAX)
            return SCALAR_INT;
        if (may_be_unsigned)
            return SCALAR_UINT;
    }
    return number->is_unsigned || number->integer > INT64_MAX ? SCALAR_UINT64 : SCALAR_INT64;
}

static enum scalar_kind integer_kind(const struct sema *sema, const struct number *number)
{
    if (sema->language >= LANGUAGE_202X)
        return fitting_integer_kind(number);
    if (number->suffix == SUFFIX_LONG_LONG)
        return number->is_unsigned ? SCALAR_UINT64 : SCALAR_INT64;
    if (number->suffix == SUFFIX_NONE && !number->is_unsigned)
        return SCALAR_LITERAL_INT;
    return number->is_unsigned || !number->is_decimal ? SCALAR_UINT : SCALAR_INT;
}

static NEVER_INLINE struct expr *read_number(struct sema *sema, source_loc loc,
                                             const char *spelling)
{
    struct number number;
    const char *problem = literal_number(spelling, &number);
    if (problem != NULL)
        return refuse(sema, loc, "'%s' is not a valid number: %s", spelling, problem);
    if (!number.is_float)
        return new_integer(sema, loc, scalar_type(sema, integer_kind(sema, &number)),
                           (int64_t)number.integer);
    const struct type *type = scalar_type(sema, float_kind(sema, &number));
    struct expr *constant =
        new_constant(sema, loc, type, ir_from_real(lowered_scalar(type), number.real));
    constant->flags = EXPR_IS_SPELLED;
    return constant;
}

struct expr *check_number(struct sema *sema, source_loc loc, name_id spelling)
{
    struct known_number *known = &sema->types->numbers[spelling % KNOWN_NUMBERS];
    if (known->spelling == spelling && known->language == sema->language) {
        struct expr *constant = new_constant(sema, loc, known->type, known->bits);
        constant->flags = known->flags;
        return constant;
    }
    struct expr *constant = read_number(sema, loc, sema_name(sema, spelling));
    if (!is_poison(constant))
        *known = (struct known_number){spelling, (uint16_t)sema->language, constant->flags,
                                       constant->type, constant->bits};
    return constant;
}

/* The operands from this one on share the literal type of the whole. */
static uint32_t first_literal_operand(const struct expr *value)
{
    return value->kind == EXPR_SELECT || value->kind == EXPR_CONDITIONAL ||
           value->kind == EXPR_COMMA;
}

struct range {
    int64_t least, greatest;
};

static void widen_by_constants(struct range *range, const struct expr *value)
{
    if (value->kind == EXPR_CONSTANT) {
        range->least = MIN(range->least, (int64_t)value->bits);
        range->greatest = MAX(range->greatest, (int64_t)value->bits);
    }
    for (uint32_t i = first_literal_operand(value); i < value->count; i++)
        widen_by_constants(range, value->operands[i]);
}

enum scalar_kind settled_pair(const struct expr *left, const struct expr *right)
{
    if (scalar_is_float(left->type->scalar) || scalar_is_float(right->type->scalar))
        return SCALAR_FLOAT;
    struct range range = {0, 0};
    widen_by_constants(&range, left);
    widen_by_constants(&range, right);
    if (range.least >= INT32_MIN && range.greatest <= INT32_MAX)
        return SCALAR_INT;
    return range.least >= 0 && range.greatest <= UINT32_MAX ? SCALAR_UINT : SCALAR_INT64;
}

enum scalar_kind settled_scalar(const struct expr *value)
{
    return is_literal(value->type) ? settled_pair(value, value) : value->type->scalar;
}

struct expr *settle(struct sema *sema, struct expr *value)
{
    return is_literal(value->type) ? convert_literal(sema, value, settled_scalar(value)) : value;
}

bool is_long_literal_chain(const struct expr *value)
{
    unsigned length = 0;
    for (; value->kind == EXPR_BINARY; value = value->operands[0])
        length++;
    return length > MAX_LITERAL_CHAIN;
}

/* The kind in which an operation on literals is carried out, when `wanted` is made of it. */
static enum scalar_kind working_scalar(const struct expr *operation, enum scalar_kind wanted)
{
    if (operation->type->scalar == SCALAR_LITERAL_FLOAT)
        return scalar_is_float(wanted) ? wanted : SCALAR_FLOAT;
    if (wanted == SCALAR_INT64 || wanted == SCALAR_UINT64)
        return SCALAR_INT64;
    return settled_scalar(operation);
}

struct expr *convert_literal(struct sema *sema, struct expr *value, enum scalar_kind scalar)
{
    const struct type *type = with_scalar(sema, value->type, scalar);
    if (value->kind == EXPR_CONSTANT)
        return convert_constant(sema, value, type);
    if (value->kind == EXPR_CONVERT) /* integer arithmetic that then met a literal float */
        return convert_scalars(sema, value->operands[0], scalar);
    if (value->kind == EXPR_UNARY || value->kind == EXPR_BINARY) {
        enum scalar_kind working = working_scalar(value, scalar);
        if (working != scalar)
            return new_unary(sema, EXPR_CONVERT, type, convert_literal(sema, value, working));
    }
    struct expr *copy = copy_expr(sema, value);
    copy->type = type;
    for (uint32_t i = first_literal_operand(value); i < value->count; i++)
        copy->operands[i] = convert_scalars(sema, value->operands[i], scalar);
    return copy;
}
