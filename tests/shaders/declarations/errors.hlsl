// Each mistake in a declaration is reported once, where it is.
// run: -T cs_6_0
flaot3 misspelled;                       // error: did you mean 'float3'
float twice; int twice;                  // error: redefinition of 'twice'
static uniform float both;               // error: cannot be used together
out float direction;                     // error: not a valid modifier for a global variable
row_major float4 vector_with_order;      // error: cannot modify
Texture2D texture_in_u : register(u0);   // error: needs a 't' register
float loose : packoffset(c0);            // error: only in a constant buffer
cbuffer Overlap {
    float4 first : packoffset(c0);
    float second : packoffset(c0.y);     // error: overlaps 'first'
}
float empty[0];                          // error: must be positive
static float unsized[];                  // error: needs an initializer
float16_t narrow;                        // error: -enable-16bit-types
vector<float, 5> wide;                   // error: between 1 and 4
struct Self { Self inner; };             // error: incomplete type
struct Default { int x = 1; int y; };    // error: default value
struct Bits { float f : 2; };            // error: integer type
interface Shape { float area(); };
struct Square : Shape { float side; };   // error: lacks the method 'area'
Shape shape;                             // error: interface type
int result(int);
float result(int);                       // error: differ only in their result
void gap(int a = 1, int b);              // error: needs one too
int operator+(Square a, Square b);       // error: must be a method
[numthreads(1, 1)] void few() {}         // error: too few arguments
[domain("square")] void domain() {}      // error: must be one of
_Static_assert(sizeof(int) == 2, "odd"); // error: static_assert failed: odd
[numthreads(1, 1, 1)] void main() { misspelled.x = empty[0] + shape.y; }
