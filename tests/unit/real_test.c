/* real_test.c: the functions that fold constants, and the C library's conversions of numbers. */
#include "compiler/support/real.h"

#include "compiler/support/arena.h"

#include <cmocka.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define UNARY_FUNCTIONS(X) \
    X(sqrt)                \
    X(exp)                 \
    X(exp2) X(log) X(log2) X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh)

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? UINT64_MAX : bits;
}

#define assert_same(a, b) assert_int_equal(bits_of(a), bits_of(b))

static double random_real(uint64_t *state, int least_exponent, int exponents)
{
    *state = hash_mix(*state, 1);
    return ldexp((double)(int64_t)*state,
                 least_exponent - 63 + (int)(*state % (unsigned)exponents));
}

static void hard_cases_are_rounded_correctly(void **state)
{
    (void)state;
    assert_same(real_sin(0x1.921fb54442d18p+1), 0x1.1a62633145c07p-53);
    assert_same(real_cos(0x1.6ac5b262ca1ffp+849), -0x1.14ae72e6ba22fp-61);
    assert_same(real_sqrt(0x1.fffffffffffffp-1), 0x1.fffffffffffffp-1);
    assert_same(real_fma(1 + 0x1p-52, 1 - 0x1p-52, -1), -0x1p-104);
    assert_same(real_fma(1 + 0x1p-26, 1 + 0x1p-27, 0x1p-900), 1 + 0x1p-26 + 0x1p-27 + 0x1p-52);
    assert_same(real_fma(0x1p1000, 0x1p24, -0x1p1023), 0x1p1023);
    assert_same(real_exp2(-1074), 0x1p-1074);
    assert_same(real_log2(0x1p-1074), -1074);
    assert_same(real_pow(10, 22), 1e22);
    assert_same(real_pow(-2, -3), -0.125);
    assert_same(real_pow(-0.0, -3), -INFINITY);
    assert_same(real_pow(-1, INFINITY), 1);
    assert_same(real_pow(-8, 0.5), NAN);
    assert_same(real_atan2(-0.0, -0.0), -0x1.921fb54442d18p+1);
    assert_same(real_atan2(INFINITY, INFINITY), 0x1.921fb54442d18p-1);
    assert_same(real_tanh(-INFINITY), -1);
    assert_same(real_log(0), -INFINITY);
    assert_same(real_exp(710), INFINITY);
}

static void assert_near(double ours, double theirs)
{
    assert_true(bits_of(ours) == bits_of(theirs) || fabs(ours - theirs) <= 1e-12 * fabs(theirs));
}

static void they_are_near_the_c_librarys(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        double x = random_real(&seed, -8, 14), y = random_real(&seed, -8, 14);
#define X(name) assert_near(real_##name(x), name(x));
        UNARY_FUNCTIONS(X)
#undef X
        assert_near(real_pow(x, y), pow(x, y));
        assert_near(real_atan2(x, y), atan2(x, y));
    }
}

/* The sum was taken with glibc. A host that gets another would compile to other bytes. */
static void every_host_gets_the_same_bits(void **state)
{
    (void)state;
    uint64_t seed = 1, sum = 0;
    for (int i = 0; i < 5000; i++) {
        double x = i % 4 == 0 ? random_real(&seed, -1080, 2100) : random_real(&seed, -12, 24);
        double y = random_real(&seed, -12, 24);
#define X(name) sum = hash_mix(sum, bits_of(real_##name(x)));
        UNARY_FUNCTIONS(X)
#undef X
        char text[96];
        snprintf(text, sizeof text, "%.*g %e", 1 + i % 17, x, x);
        double results[] = {real_pow(x, y),    real_atan2(x, y), real_fma(x, y, -x * y),
                            fmod(x, y),        rint(x),          trunc(x),
                            floor(x),          ceil(x),          strtod(text, NULL),
                            strtof(text, NULL)};
        for (size_t j = 0; j < COUNT_OF(results); j++)
            sum = hash_mix(sum, bits_of(results[j]));
        for (const char *next = text; *next != '\0'; next++)
            sum = hash_mix(sum, (uint8_t)*next);
    }
    assert_int_equal(sum, 0xc719844a1ed110c7U);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_cases_are_rounded_correctly),
        cmocka_unit_test(they_are_near_the_c_librarys),
        cmocka_unit_test(every_host_gets_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
