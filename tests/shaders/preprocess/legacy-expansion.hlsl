// -flegacy-macro-expansion expands the operands of ## first.
// options: -P -flegacy-macro-expansion
// contains: t3 x
#define SLOT 3
#define JOIN(a, b) a##b
JOIN(t, SLOT) JOIN(, x)
