// Each component-wise intrinsic, on values that are not known when compiling.
// tolerance: 0.0005
// given: input = 0.5 -2.25 3.0
StructuredBuffer<float> input;
#define RESULT float
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    float x = input[0], y = input[1], z = input[2], a, b;
    // expect: result = 2.25 -2.25 0.5 1.875
    put4(float4(abs(y), min(x, y), max(x, y), mad(x, y, z)));
    // expect: result = -1.0 -1.0 1.0 -0.4444444
    put4(float4(clamp(y, -1, x), sign(y), saturate(z), rcp(y)));
    // expect: result = -3.0 -2.0 -2.0 2.0
    put4(float4(floor(y), ceil(y), trunc(y), round(z - x)));
    // expect: result = 0.75 -0.25 0.75 -18.0
    put4(float4(frac(y), fmod(y, x), fmod(z, y), ldexp(y, z)));
    // expect: result = 1.732051 0.5773503 1.732051 0.2102241
    put4(float4(sqrt(z), rsqrt(z), pow(z, x), exp2(y)));
    // expect: result = 1.648721 1.098612 1.584963 0.4771213
    put4(float4(exp(x), log(z), log2(z), log10(z)));
    // expect: result = 0.4794255 0.8775826 0.5463025
    put3(float3(sin(x), cos(x), tan(x)));
    // expect: result = 0.5235988 1.047198 -1.152572
    put3(float3(asin(x), acos(x), atan(y)));
    // expect: result = 0.5210953 1.127626 0.4621172
    put3(float3(sinh(x), cosh(x), tanh(x)));
    // expect: result = 0.1651487 2.922924 -2.356194 -1.570796
    put4(atan2(float4(x, x, y, y), float4(z, y, y, x - 0.5)));
    // expect: result = 28.64789 0.05235988
    put2(float2(degrees(x), radians(z)));
    // expect: result = 0.375 1.0 0.0 0.15625
    put4(float4(lerp(y, z, x), step(x, x), step(z, x), smoothstep(0, 2, x)));
    // expect: result = -0.25 -2.0
    put(modf(y, a)); put(a);
    // expect: result = 0.75 2.0
    put(frexp(z, a)); put(a);
    // expect: result = 0.4794255 0.8775826
    sincos(x, a, b); put2(float2(a, b));
    // expect: result = 0.0 1.0 1.0
    put3(float3(isnan(x), isinf(z / (x - 0.5)), isfinite(y)));
    // expect: result = 0.5 2.25 3.0 1.0
    put4((float4)abs(float2x2(x, y, -z, 1)));
}
