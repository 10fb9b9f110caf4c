// Intrinsics on integers and on the bits of floats.
// given: input = 0x00f0 -8 0x3fc00000 0xffffffff
StructuredBuffer<uint> input;
#define RESULT uint
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    uint u = input[0], low, high;
    int i = input[1];
    float f = asfloat(input[2]);
    // expect: result = 4 4 7 0x0f000000
    put4(uint4(countbits(u), firstbitlow(u), firstbithigh(u), reversebits(u)));
    // expect: result = 2 -1 8 -1
    put4(uint4(firstbithigh(i), firstbitlow(u & 1), abs(i), abs(input[3])));
    // expect: result = -1 1 -8 0xf0
    put4(uint4(sign(i), sign(input[3]), min(i, 1), min(i, u)));
    // expect: result = 0x3e00 1.0 -1.5
    put3(uint3(f32tof16(f), asuint(f16tof32(u << 6)), asint(-f)));
    // expect: result = 0 0x3ff80000
    asuint((double)f, low, high); put2(uint2(low, high));
    // expect: result = 3.0
    put(asuint((float)asdouble(low, high + 0x100000)));
    // expect: result = 0xef 4 0xf1 3
    put4(AddUint64(uint4(input[3], 1, 1, 1), uint4(u, 2, u, 2)));
    // expect: result = 0 255 127 63
    put4(D3DCOLORtoUBYTE4(float4(f - 1, 1, 0, f / 6)));
    // expect: result = 90 190 177 464
    put4(msad4(0x10002030 | u >> 7, uint2(0x01020304, 0x50607080), uint4(1, 2, 3, u)));
    // expect: result = 0xf0 7
    put2(select(and(bool2(u, 0), or(i, 0)), u, 7));
}
