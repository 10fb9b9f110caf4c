/* real.c: each function reduces its argument and sums a Taylor series in pairs of doubles. Of the C
 * library it uses only what has one exact answer. */
#include "compiler/support/real.h"

#include "compiler/support/base.h"

#include <float.h>
#include <math.h>

/* The value is the sum, and `high` is that sum rounded. Parts stay well within a double's range. */
struct pair {
    double high, low;
};

static const struct pair half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const struct pair ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/* Below this, sin(x) and its like round to x. */
#define TINY 0x1p-30
/* Beyond this, exp(x) and exp2(x) are zero or infinite. */
#define HUGE_EXPONENT 1100.0

static struct pair exactly(double x)
{
    return (struct pair){x, 0};
}

static struct pair exact_sum(double a, double b)
{
    double sum = a + b, from_b = sum - a;
    return (struct pair){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Into halves of 26 bits, whose products are exact (Veltkamp). */
static struct pair split(double x)
{
    double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (struct pair){high, x - high};
}

static struct pair exact_product(double a, double b)
{
    struct pair x = split(a), y = split(b);
    double product = a * b;
    return (struct pair){product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) +
                                      x.low * y.low};
}

static struct pair scale(struct pair a, double power_of_two)
{
    return (struct pair){a.high * power_of_two, a.low * power_of_two};
}

static struct pair add(struct pair a, struct pair b)
{
    struct pair highs = exact_sum(a.high, b.high), lows = exact_sum(a.low, b.low);
    highs = exact_sum(highs.high, highs.low + lows.high);
    return exact_sum(highs.high, highs.low + lows.low);
}

static struct pair subtract(struct pair a, struct pair b)
{
    return add(a, scale(b, -1));
}

static struct pair multiply(struct pair a, struct pair b)
{
    struct pair product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static struct pair divide(struct pair a, struct pair b)
{
    double quotient = a.high / b.high;
    struct pair back = exact_product(quotient, b.high);
    double rest = (a.high - back.high) - back.low + a.low - quotient * b.low;
    return exact_sum(quotient, rest / b.high);
}

/* MinGW-w64's function rounds twice; -fno-math-errno makes this the processor's instruction. */
double real_sqrt(double x)
{
    return x < 0 ? NAN : __builtin_sqrt(x);
}

static struct pair root(struct pair a)
{
    double guess = real_sqrt(a.high);
    if (guess == 0)
        return a;
    return exact_sum(guess, subtract(a, exact_product(guess, guess)).high / (2 * guess));
}

/* a * 2^exponent. Where that is subnormal, `high` alone may look like a tie that `low` breaks. */
static double round_scaled(struct pair a, int exponent)
{
    double result = ldexp(a.high, exponent);
    if (fabs(result) > DBL_MIN || a.low == 0)
        return result;
    double lost = a.high - ldexp(result, -exponent);
    bool is_tie = fabs(lost) == ldexp(DBL_TRUE_MIN, -exponent - 1);
    return is_tie && (lost > 0) == (a.low > 0) ? result + copysign(DBL_TRUE_MIN, lost) : result;
}

/* An inexact sum gets an odd last bit, so that to round it again does no harm (Boldo, Melquiond).
 */
static double sum_to_odd(double a, double b)
{
    struct pair sum = exact_sum(a, b);
    uint64_t bits;
    memcpy(&bits, &sum.high, sizeof bits);
    if (sum.low != 0 && bits % 2 == 0)
        bits = (sum.low > 0) == (sum.high > 0) ? bits + 1 : bits - 1;
    memcpy(&sum.high, &bits, sizeof bits);
    return sum.high;
}

double real_fma(double a, double b, double c)
{
    const int apart = 3 * DBL_MANT_DIG; /* beyond which only the smaller part's sign counts */
    if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0)
        return a * b + c;
    if (!isfinite(c) || c == 0)
        return c == 0 ? a * b : c;
    int of_a, of_b, of_c;
    struct pair product = exact_product(frexp(a, &of_a), frexp(b, &of_b));
    double addend = frexp(c, &of_c);
    int lead = of_c - of_a - of_b;
    if (lead > apart)
        return c;
    struct pair sum = exact_sum(product.high, ldexp(addend, MAX(lead, -apart)));
    return round_scaled(exact_sum(sum.high, sum_to_odd(sum.low, product.low)), of_a + of_b);
}

/* The sum over k of x^k first! / (first + k step)!, for |x| < 0.7. The small terms need no pairs.
 */
static struct pair factorial_series(struct pair x, int first, int step)
{
    struct pair sum = exactly(1);
    for (int n = first + 24; n > first; n -= step) {
        double divisor = step == 1 ? n : n * (n - 1);
        sum = n > 11 ? exactly(1 + sum.high * x.high / divisor)
                     : add(exactly(1), divide(multiply(sum, x), exactly(divisor)));
    }
    return sum;
}

/* The sum over k of x^k / (2k + 1), for |x| < 0.04. */
static struct pair odd_series(struct pair x)
{
    struct pair sum = exactly(0);
    for (int n = 35; n > 0; n -= 2)
        sum = n > 11 ? exactly(1.0 / n + sum.high * x.high)
                     : add(divide(exactly(1), exactly(n)), multiply(sum, x));
    return sum;
}

/* e^x is the result times 2^*exponent. */
static struct pair exponential(struct pair x, int *exponent)
{
    double whole = floor(x.high / ln_2.high + 0.5);
    *exponent = (int)whole;
    return factorial_series(subtract(x, multiply(ln_2, exactly(whole))), 0, 1);
}

static double rounded_exponential(struct pair x)
{
    if (fabs(x.high) > HUGE_EXPONENT)
        return x.high > 0 ? INFINITY : 0;
    int exponent;
    struct pair fraction = exponential(x, &exponent);
    return round_scaled(fraction, exponent);
}

double real_exp(double x)
{
    return isnan(x) ? x : rounded_exponential(exactly(x));
}

double real_exp2(double x)
{
    if (!(fabs(x) <= HUGE_EXPONENT))
        return real_exp(x);
    return rounded_exponential(multiply(ln_2, exactly(x)));
}

/* Of a positive, finite number: 2 atanh((m - 1) / (m + 1)), with m near 1. */
static struct pair logarithm(double x)
{
    int exponent;
    double fraction = frexp(x, &exponent);
    if (fraction * fraction < 0.5) {
        fraction *= 2;
        exponent--;
    }
    struct pair ratio = divide(exactly(fraction - 1), exact_sum(fraction, 1));
    return add(multiply(ln_2, exactly(exponent)),
               multiply(scale(ratio, 2), odd_series(multiply(ratio, ratio))));
}

static bool has_finite_logarithm(double x)
{
    return x > 0 && isfinite(x);
}

double real_log(double x)
{
    return has_finite_logarithm(x) ? logarithm(x).high : x == 0 ? -INFINITY : x < 0 ? NAN : x;
}

double real_log2(double x)
{
    return has_finite_logarithm(x) ? divide(logarithm(x), ln_2).high : real_log(x);
}

/* Of a base that is not negative. */
static double power(double x, double y)
{
    if (x == 1)
        return 1;
    if (!has_finite_logarithm(x) || fabs(y) > 0x1p80)
        return (x > 1) == (y > 0) ? INFINITY : 0;
    if (y == 2 || y == -1) /* a tie must round as the plain operation does */
        return y == 2 ? x * x : 1 / x;
    return rounded_exponential(multiply(logarithm(x), exactly(y)));
}

double real_pow(double x, double y)
{
    if (y == 0 || x == 1)
        return 1;
    bool is_whole = y == floor(y), is_odd = is_whole && y / 2 != floor(y / 2);
    if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && !is_whole))
        return NAN;
    return copysign(power(fabs(x), y), is_odd ? x : 1);
}

/* The bits of 2/pi, from the one of weight 2^63. */
static const uint32_t two_over_pi[] = {
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab,
};

/* What is left of x >= 0 beyond the nearest multiple of pi/2. Only a window of the bits of 2/pi
 * counts, since those before it add whole turns (Payne, Hanek). */
static struct pair reduce_angle(double x, unsigned *quarters)
{
    enum {
        WORDS = 6
    };
    *quarters = 0;
    if (x < half_pi.high / 2)
        return exactly(x);
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(x, &exponent), DBL_MANT_DIG);
    unsigned first_bit = (unsigned)(exponent - DBL_MANT_DIG + 62);
    uint32_t product[WORDS]; /* two bits of quarters, then their fraction */
    uint64_t carry = 0;
    for (unsigned i = WORDS; i-- > 0;) {
        const uint32_t *words = &two_over_pi[first_bit / 32 + i];
        uint64_t word = ((uint64_t)words[0] << 32 | words[1]) << first_bit % 32 >> 32;
        uint64_t low = (digits & UINT32_MAX) * word + (carry & UINT32_MAX);
        product[i] = (uint32_t)low;
        carry = (digits >> 32) * word + (carry >> 32) + (low >> 32);
    }
    *quarters = (product[0] + (1U << 29)) >> 30;
    struct pair fraction = exactly((int32_t)(product[0] - (*quarters << 30)) * 0x1p-30);
    for (int i = 1; i < WORDS; i++)
        fraction = add(fraction, exactly(ldexp(product[i], -30 - 32 * i)));
    return multiply(fraction, half_pi);
}

/* sin(angle + quarters pi/2) */
static struct pair sine(struct pair angle, unsigned quarters)
{
    struct pair square = scale(multiply(angle, angle), -1);
    struct pair size = quarters % 2 == 0 ? multiply(angle, factorial_series(square, 1, 2))
                                         : factorial_series(square, 0, 2);
    return scale(size, quarters % 4 < 2 ? 1 : -1);
}

double real_sin(double x)
{
    if (fabs(x) < TINY || !isfinite(x))
        return isfinite(x) ? x : NAN;
    unsigned quarters;
    struct pair angle = reduce_angle(fabs(x), &quarters);
    return sine(angle, quarters).high * copysign(1, x);
}

double real_cos(double x)
{
    if (!isfinite(x))
        return NAN;
    unsigned quarters;
    struct pair angle = reduce_angle(fabs(x), &quarters);
    return sine(angle, quarters + 1).high;
}

double real_tan(double x)
{
    if (fabs(x) < TINY || !isfinite(x))
        return real_sin(x);
    unsigned quarters;
    struct pair angle = reduce_angle(fabs(x), &quarters);
    return divide(sine(angle, quarters), sine(angle, quarters + 1)).high * copysign(1, x);
}

/* Of the point (x, y), for y >= 0. The angle is halved twice before the series. */
static struct pair angle_of(struct pair y, struct pair x)
{
    bool is_steep = y.high > fabs(x.high);
    struct pair tangent = is_steep ? divide(x, y) : divide(y, x);
    for (int i = 0; i < 2; i++)
        tangent =
            divide(tangent, add(exactly(1), root(add(exactly(1), multiply(tangent, tangent)))));
    struct pair angle =
        multiply(scale(tangent, 4), odd_series(scale(multiply(tangent, tangent), -1)));
    return is_steep ? subtract(half_pi, angle) : x.high < 0 ? add(scale(half_pi, 2), angle) : angle;
}

/* sqrt(1 - x^2) */
static struct pair other_side(double x)
{
    return root(multiply(exact_sum(1, -x), exact_sum(1, x)));
}

double real_asin(double x)
{
    if (fabs(x) < TINY)
        return x;
    return fabs(x) <= 1 ? copysign(angle_of(exactly(fabs(x)), other_side(x)).high, x) : NAN;
}

double real_acos(double x)
{
    return fabs(x) <= 1 ? angle_of(other_side(x), exactly(x)).high : NAN;
}

double real_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    if (isinf(x) || isinf(y)) {
        x = copysign(isinf(x) ? 1 : 0, x);
        y = copysign(isinf(y) ? 1 : 0, y);
    }
    if (y == 0)
        return signbit(x) ? copysign(2 * half_pi.high, y) : y;
    if (x > 0 && fabs(y / x) < TINY * TINY)
        return y / x;
    int exponent;
    frexp(MAX(fabs(x), fabs(y)), &exponent);
    struct pair angle = angle_of(exactly(ldexp(fabs(y), -exponent)), exactly(ldexp(x, -exponent)));
    return copysign(angle.high, y);
}

double real_atan(double x)
{
    return real_atan2(x, 1);
}

/* e^x + sign e^-x for x >= 0, as exponential() gives it. */
static struct pair exponential_sum(double x, double sign, int *exponent)
{
    struct pair rising = exponential(exactly(MIN(x, HUGE_EXPONENT)), exponent);
    if (sign < 0 && *exponent == 0) /* the two would cancel */
        return multiply(exactly(2 * x), factorial_series(exact_product(x, x), 1, 2));
    return add(rising, scale(divide(exactly(sign), rising), ldexp(1, -2 * *exponent)));
}

static double hyperbolic(double x, double sign)
{
    int exponent;
    struct pair sum = exponential_sum(fabs(x), sign, &exponent);
    return round_scaled(sum, exponent - 1);
}

double real_sinh(double x)
{
    return fabs(x) >= TINY ? copysign(hyperbolic(x, -1), x) : x;
}

double real_cosh(double x)
{
    return isnan(x) ? x : hyperbolic(x, 1);
}

double real_tanh(double x)
{
    if (!(fabs(x) >= TINY))
        return x;
    int exponent;
    struct pair difference = exponential_sum(fabs(x), -1, &exponent);
    return copysign(divide(difference, exponential_sum(fabs(x), 1, &exponent)).high, x);
}
