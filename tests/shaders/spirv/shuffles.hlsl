// Vectors that are put together from others get the right components, with few instructions.
// run: -T cs_6_0 -spirv
// resource: colors rgba32f 1x1
// given: colors = float 21 22 23 24
// given: data = float 1 2 3 4  5 6 7 8  0*24
// expect: data = float 1 2 3 4  5 6 7 8  4 5 1 8  2 9 1 0  1 2 30 4  3 2 30 5  30 60 90 120  23 21 6 5
// contains: OpVectorTimesScalar
RWStructuredBuffer<float4> data;
Texture2D<float3> colors;

[numthreads(1, 1, 1)] void main()
{
    float4 a = data[0], b = data[1];
    float product = b.x * b.y;
    data[2] = float4(a.w, b.x, a.x, b.w);
    data[3] = float4(a.y, 9, a.x, 0);
    data[4] = float4(a.xy, product, a.w);
    data[5] = float4(a.zy, product, b.x);
    data[6] = a * product;
    data[7] = float4(colors[uint2(0, 0)].zx, b.yx);
}
