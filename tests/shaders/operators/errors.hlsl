// Operands that an operator does not take, and places that cannot be written.
float supplied; // note: declared here
StructuredBuffer<float> input;
struct S { int x; };
void set(out float x) { x = 0; }
[numthreads(1, 1, 1)] void main()
{
    const int fixed = 1; // note: declared here
    float3 v = 0;
    float3x3 m = 0;
    bool b = false;
    double d = 0;
    S s = {0};
    v = v & 1;           // error: '&' needs an integer, not 'float3'
    v = m * v;           // error: use mul()
    s = s + s;           // error: '+' needs a scalar, a vector or a matrix, not 'S'
    d = d % 2;           // error: cannot be used on doubles
    b++;                 // error: '++' cannot update 'bool'
    v = v && b;          // error: use and()
    v = v ? 1 : 0;       // error: use select()
    s = b ? s : s;       // error: '?:' yields only
    fixed = 2;           // error: cannot assign to 'fixed', which is const
    supplied = 2;        // error: only a 'static' global can change
    input[0] = 2;        // error: read-only
    set(v);              // error: cannot truncate 'float3' to an output
    v.xx = 1;            // error: repeats a component
    v.x + 1 = 2;         // error: not a place
}
