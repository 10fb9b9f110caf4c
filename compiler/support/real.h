/* real.h: functions of doubles that give the same bits on every host. C libraries differ in the
 * last place, and in far more for some arguments, so a folded constant cannot come from them. These
 * treat zeros, infinities and NaN as C does, and round a value that has some 70 right bits. */
#ifndef HLSL_SUPPORT_REAL_H
#define HLSL_SUPPORT_REAL_H

/* These two round the exact value. */
double real_sqrt(double x);
double real_fma(double a, double b, double c);

double real_exp(double x);
double real_exp2(double x);
double real_log(double x);
double real_log2(double x);
double real_pow(double x, double y);

double real_sin(double x);
double real_cos(double x);
double real_tan(double x);
double real_asin(double x);
double real_acos(double x);
double real_atan(double x);
double real_atan2(double y, double x);

double real_sinh(double x);
double real_cosh(double x);
double real_tanh(double x);

#endif
