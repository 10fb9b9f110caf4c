/* evaluate.c: narrower floats are computed as doubles and rounded once, which is exact for the
 * basic operations. */
#include "compiler/ir/evaluate.h"

#include "compiler/support/real.h"

#include <float.h>
#include <math.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_FRACTION_BITS = 10,
    HALF_LEAST_EXPONENT = -24, /* of the smallest subnormal */
    FLOAT_NAN = 0x7fc00000,
};

static const uint64_t DOUBLE_NAN = 0x7ff8000000000000U;

static uint32_t width(enum ir_scalar scalar)
{
    return ir_scalar_info[scalar].bits;
}

static uint64_t all_ones(enum ir_scalar scalar)
{
    return low_bits(width(scalar));
}

static uint64_t sign_bit(enum ir_scalar scalar)
{
    return (uint64_t)1 << (width(scalar) - 1);
}

static bool is_signed(enum ir_scalar scalar)
{
    return ir_scalar_info[scalar].class == IR_CLASS_SIGNED;
}

static bool is_float(enum ir_scalar scalar)
{
    return ir_scalar_info[scalar].class == IR_CLASS_FLOAT;
}

static double half_to_real(uint64_t bits)
{
    int exponent = (int)(bits & HALF_INFINITY) >> HALF_FRACTION_BITS;
    int fraction = (int)(bits & ((1 << HALF_FRACTION_BITS) - 1));
    double size;
    if ((bits & HALF_INFINITY) == HALF_INFINITY)
        size = fraction == 0 ? INFINITY : NAN;
    else if (exponent == 0)
        size = ldexp(fraction, HALF_LEAST_EXPONENT);
    else
        size = ldexp(fraction + (1 << HALF_FRACTION_BITS), exponent - 1 + HALF_LEAST_EXPONENT);
    return bits & HALF_SIGN ? -size : size;
}

static uint64_t half_from_real(double value)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (isinf(value))
        return sign | HALF_INFINITY;
    if (value == 0)
        return sign;
    int last_place = MAX(ilogb(value) - HALF_FRACTION_BITS, HALF_LEAST_EXPONENT);
    /* The hidden bit, and any carry from rounding, add to the exponent. */
    uint64_t size = ((uint64_t)(last_place - HALF_LEAST_EXPONENT) << HALF_FRACTION_BITS) +
                    (uint64_t)rint(ldexp(fabs(value), -last_place));
    return sign | MIN(size, (uint64_t)HALF_INFINITY);
}

double ir_to_real(enum ir_scalar scalar, uint64_t bits)
{
    if (width(scalar) == 16)
        return half_to_real(bits);
    if (width(scalar) == 32) {
        uint32_t word = (uint32_t)bits;
        float single;
        memcpy(&single, &word, sizeof single);
        return single;
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Hosts differ in the NaN that they produce, so there is only one here. */
uint64_t ir_from_real(enum ir_scalar scalar, double value)
{
    if (width(scalar) == 16)
        return isnan(value) ? HALF_NAN : half_from_real(value);
    if (width(scalar) == 32) {
        float single = (float)value;
        uint32_t word;
        memcpy(&word, &single, sizeof word);
        return isnan(value) ? FLOAT_NAN : word;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? DOUBLE_NAN : bits;
}

int64_t ir_to_integer(enum ir_scalar scalar, uint64_t bits)
{
    return (int64_t)(is_signed(scalar) && (bits & sign_bit(scalar)) ? bits | ~all_ones(scalar)
                                                                    : bits);
}

uint64_t ir_from_integer(enum ir_scalar scalar, int64_t value)
{
    return scalar == IR_BOOL ? value != 0 : (uint64_t)value & all_ones(scalar);
}

static uint64_t real_to_integer(enum ir_scalar result, double value)
{
    if (result == IR_BOOL)
        return value != 0;
    if (isnan(value))
        return 0;
    double half_range = (double)sign_bit(result);
    if (!is_signed(result))
        return value <= 0 ? 0 : value >= 2 * half_range ? all_ones(result) : (uint64_t)value;
    if (value >= half_range)
        return sign_bit(result) - 1;
    return value <= -half_range ? sign_bit(result) : ir_from_integer(result, (int64_t)value);
}

static uint64_t convert(enum ir_scalar result, enum ir_scalar from, uint64_t bits)
{
    if (is_float(from)) {
        double value = ir_to_real(from, bits);
        return is_float(result) ? ir_from_real(result, value) : real_to_integer(result, value);
    }
    int64_t value = ir_to_integer(from, bits);
    if (!is_float(result))
        return ir_from_integer(result, value);
    if (width(result) == 32) /* through a double, a long integer would be rounded twice */
        return ir_from_real(result, is_signed(from) ? (float)value : (float)bits);
    return ir_from_real(result, is_signed(from) ? (double)value : (double)bits);
}

/* Hosts differ in which zero fmin() and fmax() prefer. */
static double lesser(double a, double b)
{
    return isnan(a) || b < a || (a == b && signbit(b)) ? b : a;
}

static double greater(double a, double b)
{
    return isnan(a) || b > a || (a == b && signbit(a)) ? b : a;
}

static double rounded(enum ir_scalar scalar, double value)
{
    return ir_to_real(scalar, ir_from_real(scalar, value));
}

/* clang-format off */
static double real_function(enum ir_op op, enum ir_scalar scalar, double a, double b, double c)
{
    switch (op) {
    case IR_ADD:      return a + b;
    case IR_SUB:      return a - b;
    case IR_MUL:      return a * b;
    case IR_DIV:      return a / b;
    case IR_REM:      return fmod(a, b);
    case IR_MIN:      return lesser(a, b);
    case IR_MAX:      return greater(a, b);
    case IR_MAD:      return rounded(scalar, a * b) + c;
    case IR_FMA:      return real_fma(a, b, c);
    case IR_SATURATE: return lesser(greater(a, 0), 1);
    case IR_CLAMP:    return lesser(greater(a, b), c);
    case IR_FLOOR:    return floor(a);
    case IR_CEIL:     return ceil(a);
    case IR_TRUNC:    return trunc(a);
    case IR_ROUND:    return rint(a);
    case IR_FRAC:     return a - floor(a);
    case IR_SQRT:     return real_sqrt(a);
    case IR_RSQRT:    return 1 / real_sqrt(a);
    case IR_EXP2:     return real_exp2(a);
    case IR_LOG2:     return real_log2(a);
    case IR_EXP:      return real_exp(a);
    case IR_LOG:      return real_log(a);
    case IR_POW:      return real_pow(a, b);
    case IR_SIN:      return real_sin(a);
    case IR_COS:      return real_cos(a);
    case IR_TAN:      return real_tan(a);
    case IR_ASIN:     return real_asin(a);
    case IR_ACOS:     return real_acos(a);
    case IR_ATAN:     return real_atan(a);
    case IR_ATAN2:    return real_atan2(a, b);
    case IR_SINH:     return real_sinh(a);
    case IR_COSH:     return real_cosh(a);
    case IR_TANH:     return real_tanh(a);
    case IR_SIGN:     return (a > 0) - (a < 0);
    case IR_LERP:     return a + (b - a) * c;
    case IR_STEP:     return b < a ? 0 : 1;
    default:          break;
    }
    assert(op == IR_SMOOTHSTEP);
    double along = lesser(greater((c - a) / (b - a), 0), 1);
    return along * along * (3 - 2 * along);
}

static uint64_t evaluate_real(enum ir_op op, enum ir_scalar scalar, const uint64_t *bits)
{
    double a = ir_to_real(scalar, bits[0]), b = ir_to_real(scalar, bits[1]);
    double least_normal = width(scalar) == 16 ? 0x1p-14 : width(scalar) == 32 ? FLT_MIN : DBL_MIN;
    switch (op) {
    case IR_NEG:        return bits[0] ^ sign_bit(scalar);
    case IR_ABS:        return bits[0] & ~sign_bit(scalar);
    case IR_EQ:         return a == b;
    case IR_NE:         return a != b;
    case IR_LT:         return a < b;
    case IR_LE:         return a <= b;
    case IR_GT:         return a > b;
    case IR_GE:         return a >= b;
    case IR_IS_NAN:     return isnan(a) != 0;
    case IR_IS_INF:     return isinf(a) != 0;
    case IR_IS_FINITE:  return isfinite(a) != 0;
    case IR_IS_NORMAL:  return isfinite(a) && fabs(a) >= least_normal;
    case IR_F32_TO_F16: return ir_from_real(IR_F16, a);
    default:
        return ir_from_real(scalar, real_function(op, scalar, a, b, ir_to_real(scalar, bits[2])));
    }
}
/* clang-format on */

static bool less(enum ir_scalar scalar, uint64_t a, uint64_t b)
{
    uint64_t bias = is_signed(scalar) ? sign_bit(scalar) : 0;
    return (a ^ bias) < (b ^ bias);
}

static uint64_t divide(enum ir_op op, enum ir_scalar scalar, uint64_t a, uint64_t b)
{
    if (b == 0)
        return UINT64_MAX;
    if (!is_signed(scalar))
        return op == IR_DIV ? a / b : a % b;
    int64_t dividend = ir_to_integer(scalar, a), divisor = ir_to_integer(scalar, b);
    if (divisor == -1) /* the least integer would overflow */
        return op == IR_DIV ? -a : 0;
    return (uint64_t)(op == IR_DIV ? dividend / divisor : dividend % divisor);
}

static uint64_t reverse_bits(uint64_t bits, uint32_t count)
{
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < count; i++)
        reversed = reversed << 1 | (bits >> i & 1);
    return reversed;
}

static uint64_t highest_bit(uint64_t bits)
{
    return bits == 0 ? UINT64_MAX : 63 - (uint64_t)__builtin_clzll(bits);
}

static uint64_t masked_differences(uint64_t reference, uint64_t source)
{
    uint64_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint64_t a = reference >> shift & 0xff, b = source >> shift & 0xff;
        if (a != 0)
            sum += MAX(a, b) - MIN(a, b);
    }
    return sum;
}

/* The caller drops the bits above the result's width. */
/* clang-format off */
static uint64_t evaluate_integer(enum ir_op op, enum ir_scalar scalar, const uint64_t *bits)
{
    uint64_t a = bits[0], b = bits[1], c = bits[2];
    uint64_t shift = b & (width(scalar) - 1);
    bool negative = less(scalar, a, 0);
    uint64_t complement = ~a & all_ones(scalar);
    switch (op) {
    case IR_ADD:            return a + b;
    case IR_SUB:            return a - b;
    case IR_MUL:            return a * b;
    case IR_MAD:            return a * b + c;
    case IR_DIV:
    case IR_REM:            return divide(op, scalar, a, b);
    case IR_NEG:            return -a;
    case IR_ABS:            return negative ? -a : a;
    case IR_SIGN:           return negative ? UINT64_MAX : a != 0;
    case IR_AND:            return a & b;
    case IR_OR:             return a | b;
    case IR_XOR:            return a ^ b;
    case IR_NOT:            return complement;
    case IR_SHL:            return a << shift;
    case IR_SHR:            return negative ? ~(complement >> shift) : a >> shift;
    case IR_EQ:             return a == b;
    case IR_NE:             return a != b;
    case IR_LT:             return less(scalar, a, b);
    case IR_LE:             return !less(scalar, b, a);
    case IR_GT:             return less(scalar, b, a);
    case IR_GE:             return !less(scalar, a, b);
    case IR_MIN:            return less(scalar, a, b) ? a : b;
    case IR_MAX:            return less(scalar, a, b) ? b : a;
    case IR_REVERSE_BITS:   return reverse_bits(a, width(scalar));
    case IR_COUNT_BITS:     return (uint64_t)__builtin_popcountll(a);
    case IR_FIRST_BIT_LOW:  return highest_bit(a & -a);
    case IR_FIRST_BIT_HIGH: return highest_bit(negative ? complement : a);
    case IR_F16_TO_F32:     return ir_from_real(IR_F32, half_to_real(a));
    case IR_MAKE_DOUBLE:    return a | b << 32;
    case IR_MASKED_SAD:     return masked_differences(a, b) + c;
    default:                break;
    }
    assert(op == IR_CLAMP);
    uint64_t raised = less(scalar, a, b) ? b : a;
    return less(scalar, c, raised) ? c : raised;
}
/* clang-format on */

uint64_t ir_evaluate(enum ir_op op, enum ir_scalar result, enum ir_scalar from,
                     const uint64_t *operands)
{
    uint64_t bits[3] = {0};
    memcpy(bits, operands, ir_op_info[op].operands * sizeof *bits);
    switch (op) {
    case IR_MARK_PRECISE:
    case IR_MARK_NON_UNIFORM:
    case IR_BITCAST:
        return bits[0];
    case IR_SELECT:
        return bits[0] ? bits[1] : bits[2];
    case IR_CONVERT:
        return convert(result, from, bits[0]);
    default:
        return is_float(from) ? evaluate_real(op, from, bits)
                              : evaluate_integer(op, from, bits) & all_ones(result);
    }
}
