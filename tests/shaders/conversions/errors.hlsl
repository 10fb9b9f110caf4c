// Nothing widens, counts must agree, and some conversions need a cast.
struct A { int x, y; };
struct B { int2 both; };
struct Holder { Texture2D texture; };
enum Plain { ONE };
enum class Scoped { TWO };
[numthreads(1, 1, 1)] void main()
{
    float2 two = 0;
    A a = (A)0;
    float3 three = two;          // error: cannot convert from 'float2' to 'float3'
    B b = a;                     // error: from 'A' to 'B' without a cast
    A zero = 0;                  // error: without a cast
    float4 few = {1};            // error: too few elements for 'float4': expected 4, have 1
    two = float2(two, 1);        // error: too many elements
    float2 odd[] = {1, 2, 3};    // error: 3 elements do not make a whole number of 'float2'
    Holder holder = {1};         // error: cannot initialize an element of type 'Texture2D<float4>'
    holder = (Holder)0;          // error: cannot convert
    float3 more = (float3)a;     // error: cannot convert from 'A' to 'float3'
    a = A(1, 2);                 // error: only numeric types have constructors
    Plain plain = 0;             // error: without a cast
    int number = Scoped::TWO;    // error: without a cast
    if (two) {}                  // error: a condition must be a scalar
    switch (two) {}              // error: 'switch' needs an integer
}
