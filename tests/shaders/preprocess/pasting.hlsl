// ## joins operands as they are written, and an empty one vanishes.
// options: -P
// contains: tSLOT t3 left right <<= abc "a \"b\\n\" c"
#define SLOT 3
#define JOIN(a, b) a##b
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define JOIN3(a, b, c) a##b##c
#define QUOTE(x) #x
JOIN(t, SLOT) JOIN_EXPANDED(t, SLOT) JOIN(left, ) JOIN(, right) JOIN(, ) JOIN(<<, =)
JOIN3(a, , bc) QUOTE(  a   "b\n" c )
