// Each bad directive is reported, and reading goes on.
// options: -P
#define 1 // error: macro's name
#define TWICE(a, a) // error: already has a parameter
#define QUOTE(a) #b // error: must be followed by a macro parameter
#define EDGE ## x // error: a token on each side
#define PAIR(a, b) a##b
PAIR(1) // error: takes 2 arguments, not 1
PAIR(+, /) // error: does not make one token
#define SIZE 1
#define SIZE 1
#define SIZE 2 // warning: redefined
#if 1 / 0 // error: divides by zero
#else
#else // error: after #else
#endif
#endif // error: no #if
#frobnicate // error: unknown directive
// error +1: don't go on
#error don't go on
#ifdef SIZE // error: no #endif
