// Malformed numbers, and constants that cannot be.
static int a = 09;                    // error: '09' is not a valid number
static int b = 99999999999999999999;  // error: does not fit in 64 bits
static int c = sizeof(1);             // error: a literal has no size
static int d = sizeof(SamplerState);  // error: needs a numeric type
static int e[1.5];                    // error: must be an integer constant
const int supplied = 2;
static int f[supplied];               // error: must be a constant
[numthreads(1, 1, 1)] void main() {}
