// An argument is expanded once, and #line renames what follows it.
// options: -P
// contains: 0 0 1 5
// contains: 70 "other.hlsl"
#define TWICE(x) x x
#line 5
TWICE(__COUNTER__) __COUNTER__ __LINE__
#line 70 "other.hlsl"
__LINE__ __FILE__
