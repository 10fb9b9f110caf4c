// The nine shapes of `mul`, with floats and integers; `transpose` and `determinant`.
// tolerance: 0.0001
// given: input = 1.0 2.0 3.0 4.0  0.0 1.0 5.0 2.0  3.0 1.0 1.0 0.0  2.0 7.0 1.0 1.0
StructuredBuffer<float4> input;
#define RESULT float
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    float4x4 m = float4x4(input[0], input[1], input[2], input[3]);
    float2x3 wide = (float2x3)m;
    float3 v = m[2].xyz;
    float s = m._12;
    // expect: result = 4.0 6.0 2.0 2.0 6.0 2.0 2.0 11.0
    put(mul(s, s)); put3(mul(s, v)); put3(mul(v, s)); put(mul(v, v));
    // expect: result = 0.0 2.0 10.0 2.0 4.0 6.0
    put3(mul(s, wide)[1]); put3(mul(wide, s)[0]);
    // expect: result = 8.0 6.0 3.0 7.0 14.0
    put2(mul(wide, v)); put3(mul(v.xy, wide));
    // expect: result = 14.0 17.0 17.0 26.0
    put4((float4)mul(wide, transpose(wide)));
    // expect: result = 8.0 6.0 3.0 7.0 14.0
    put2(mul((int2x3)wide, (int3)v)); put3(mul((uint2)v, (uint2x3)wide));
    // expect: result = 14.0 17.0 17.0 26.0
    put4((float4)mul((int2x3)wide, transpose((int2x3)wide)));
    // expect: result = 1.0 2.0 0.0 0.0
    put4((float4)mul((float2x1)m, (float1x2)m));
    // expect: result = 1.0 1.0
    put2(float2(determinant((float1x1)m), determinant((float2x2)m)));
    // expect: result = 17.0 -261.0
    put2(float2(determinant((float3x3)m), determinant(m)));
}
