// A call's arguments meet in one type, as in DXC. Literals follow the others.
// options: -T cs_6_2 -enable-16bit-types -Wno-conversion
// given: input = 3
StructuredBuffer<int> input;
template <typename A, typename B> struct Same { static const uint value = 0; };
template <typename A> struct Same<A, A> { static const uint value = 1; };
template <typename Wanted, typename Actual> uint is(Actual) { return Same<Wanted, Actual>::value; }
groupshared float sized[max(2, 4) + abs(-1)];
#define RESULT uint
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    int i = input[0];
    half h = i;
    float4 v = i;
    // expect: result = 1 1 1
    put3(uint3(is<float>(sqrt(i)), is<float>(floor((double)i)), is<half>(pow(h, 2))));
    // expect: result = 1 1 1
    put3(uint3(is<uint>(max(i, 1u)), is<half>(min(h, i)), is<float>(min(h, v.x))));
    // expect: result = 1 1 1
    put3(uint3(is<float4>(lerp(0, v, h)), is<bool4>(isnan(v)), is<int4>(sign(v))));
    // expect: result = 1 1
    put2(uint2(is<half>(h * sqrt(2.0)), is<half>(h * radians(90.0))));
    // expect: result = 1 1
    put2(uint2(is<uint>(countbits((uint64_t)i)), is<uint16_t>(asuint16(h))));
    // expect: result = 1 2
    put2(uint2(is<half2>(h * select(v.xy > 0, 1.0, 0.5)), select(v.xy > float2(0, 9), 1, 2).y));
    // expect: result = 1.0 -1.0 20
    put3(uint3(asuint(1.0), asuint(asfloat(0xbf800000)), sizeof(sized)));
}
