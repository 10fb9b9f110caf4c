// Push constants, and specialization constants with their defaults.
// run: -T cs_6_0 -spirv
// given: pushed = 3 4
// expect: result = 43 1
// contains: SpecId 5
struct Pushed { uint a, b; };
[[vk::push_constant]] Pushed pushed;
[[vk::constant_id(5)]] const uint scale = 10;
[[vk::constant_id(6)]] const bool enabled = true;
RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)] void main()
{
    result[0] = pushed.a + pushed.b * scale;
    result[1] = enabled;
}
