// Vector intrinsics, also on one component.
// tolerance: 0.0001
// given: input = 1.0 2.0 2.0 0.0  0.0 -1.0 0.0 0.0
StructuredBuffer<float4> input;
#define RESULT float
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    float3 a = input[0].xyz, n = input[1].xyz;
    // expect: result = -2.0 2.0 9.0 5.0
    put4(float4(dot(a, n), dot(a.x, a.y), dot((int3)a, (int3)a), dot(a, 1)));
    // expect: result = 3.0 1.0 3.741657 2.0
    put4(float4(length(a), length(n.y), distance(a, n), distance(a.x, n.y)));
    // expect: result = 0.3333333 0.6666667 0.6666667 -1.0
    put3(normalize(a)); put(normalize(n.y));
    // expect: result = 2.0 0.0 -1.0
    put3(cross(a, n));
    // expect: result = 1.0 -2.0 2.0
    put3(reflect(a, n));
    // expect: result = 0.1666667 0.9279607 0.3333333
    put3(refract(a / 3, n, 0.5));
    // expect: result = 0.0 0.0 0.0
    put3(refract(a / 3, n, 2));
    // expect: result = 1.0 2.0 2.0 -1.0 -2.0 -2.0
    put3(faceforward(a, a, n)); put3(faceforward(a, a, a));
    // expect: result = 1.0 1.0 8.0 1.0 1.0 0.0 0.0 1.0
    put4(lit(a.x, a.y, 3)); put4(lit(n.y, a.y, 3));
    // expect: result = 1.0 4.0 2.0 2.0
    put4(dst(a.xyzx, a.zyxy));
    // expect: result = 1.0 0.0 0.0 1.0
    put4(float4(any(n), all(n), any(n.x), all(float2x3(a, a))));
}
