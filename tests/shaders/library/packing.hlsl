// Packed arithmetic gives the same values natively and from the emulation layer.
// options: -T cs_6_2 -enable-16bit-types
// run: -T cs_6_6 -enable-16bit-types
// run: -T cs_6_2 -enable-16bit-types -spirv -fspv-target-env=vulkan1.1
// given: input = 0x80ff7f01 0x02fe0304 300
StructuredBuffer<uint> input;
#define RESULT uint
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    uint a = input[0], b = input[1];
    int4 wide = int4(1, -1, 0, 0) * (int)input[2] + int4(0, 0, -5, 130);
    // expect: result = 65412 130
    put2(uint2(dot4add_u8packed(a, b, 1), dot4add_i8packed(a, b, -1)));
    // expect: result = 56
    put(dot2add((half2)wide.zw, half2(2, 0.5), 1));
    // expect: result = 1 127 255 128  1 127 255 128
    put4(unpack_u8u32(a)); put4(unpack_u8u16(a));
    // expect: result = 1 127 -1 -128  1 127 -1 -128
    put4(unpack_s8s32(a)); put4(unpack_s8s16(a));
    // expect: result = 0x82fbd42c 0x82fbd42c
    put2(uint2(pack_u8(wide), pack_s8((int16_t4)wide)));
    // expect: result = 0x820000ff 0x7ffb807f
    put2(uint2(pack_clamp_u8(wide), pack_clamp_s8(wide)));
}
