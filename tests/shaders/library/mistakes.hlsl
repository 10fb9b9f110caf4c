// A call or an object type that the library does not have is refused at the user's line.
struct Pair { int a, b; };
Texture2D image;
TextureCube sky;
SamplerState state;
AppendStructuredBuffer<int> queue;
RWTexture2D untyped;            // error: too few template arguments
Buffer<Pair> pairs;             // error: scalars or vectors
Buffer<double4> wide;           // error: four 32-bit components
ConstantBuffer<float4> numbers; // error: structs
ByteAddressBuffer raw;

[numthreads(1, 1, 1)] void main()
{
    Pair pair = {1, 2};
    sqrt(pair);                     // error: no matching function for call to 'sqrt'
    cross(float2(1, 2), 1);         // error: no matching function
    asuint((double)1);              // error: no matching function
    image.SampleLevel(state, 0);    // error: no matching member function
    image.SampleLevl(state, 0, 0);  // error: did you mean 'SampleLevel'
    sky.Load(0);                    // error: no member named 'Load'
    queue[0];                       // error: subscript
    raw.Load<SamplerState>(0);      // error: hold no object
    lerpp(1, 2, 3);                 // error: did you mean 'lerp'
    Textrue2D other;                // error: did you mean 'Texture2D'
    __sqrt(1.0);                    // error: '__sqrt'
}
