// Conditions compute in 64 bits and short-circuit in every language version.
// options: -P -HV 2016
// contains: one // contains: two // contains: three // contains: four // contains: five
// lacks: wrong
#define HAS(x) (x > 0)
#if (0 && 1 / 0) || (1 ? HAS(2) : 1 / 0)
one
#endif
#if -1 < 0u
wrong
#elif 1 << 40 > 0xffffffff && -8 >> 1 == -4 && 'A' == 65 && true && !UNKNOWN
two
#else
wrong
#endif
#if 0
  isn't "/*" // #endif
  /* #endif
  #endif */
  #if 1 / 0
  #else
  wrong
  #endif
/* leading */ #else
three
#endif
#if __has_include("conditions.hlsl") && !__has_include(<no/such.h>)
four
#endif
#if __HLSL_VERSION == 2016 && __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE
five
#endif
