// -fvk-use-gl-layout aligns vectors strictly; explicit offsets override any rule.
// run: -T cs_6_0 -spirv -fvk-use-gl-layout
// given: Constants = float 1 _ _ _  2 3 4 5  _*8  6 7
// given: Packed = float 8 9 _ _ 10
// expect: result = float 1 2 5 6 7 10 9
cbuffer Constants { float a; float3 b; float c; [[vk::offset(64)]] float d; float e; };
cbuffer Packed { float late : packoffset(c1); float early : packoffset(c0.y); };
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)] void main()
{
    float values[] = {a, b.x, c, d, e, late, early};
    for (uint i = 0; i < 7; i++)
        result[i] = values[i];
}
