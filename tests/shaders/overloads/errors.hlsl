// A call that fits no function, or several, lists the candidates.
void tied(int x) {}            // note: candidate function
void tied(uint x) {}           // note: candidate function
void wide(float3 x) {}         // note: argument 1 does not convert from 'float2' to 'float3'
void wide(float a, float b) {} // note: it takes 2 arguments, not 1
void store(out float x) { x = 0; }   // note: argument 1 is an output
void narrow(out float2 x) { x = 0; } // note: does not convert back from 'float2' to 'float3'
struct S { int x; int get() { return x; } static int bad() { return get(); } }; // error: needs an object
[numthreads(1, 1, 1)] void main()
{
    float3 v = 0;
    tied(1);    // error: ambiguous call to 'tied'
    wide(v.xy); // error: no matching function for call to 'wide' with (float2)
    store(1);   // error: no matching function
    narrow(v);  // error: no matching function
    v(1);       // error: cannot call a value of type 'float3'
}
