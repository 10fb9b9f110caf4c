// Inline SPIR-V: instructions with values, literals and references; a type; a built-in.
// run: -T cs_6_0 -spirv -fspv-target-env=vulkan1.1
// dispatch: 1 1 3
// given: data = 300 5 0 0 0 0 0
// expect: data = 300 5 5 7 44 3 300
// contains: OpCapability Int8
// contains: OpDecorate %data Volatile
using Byte [[vk::ext_capability(39)]] = vk::SpirvType<21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >,
                                                       vk::Literal<vk::integral_constant<uint, 0> > >;

[[vk::ext_instruction(38, "GLSL.std.450")]] uint Least(uint a, uint b);
[[vk::ext_instruction(81)]] uint Component(uint2 pair, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(62)]] void Store([[vk::ext_reference]] uint place, uint value);
template <typename To, typename From> [[vk::ext_instruction(113)]] To Resize(From value);

[[vk::ext_builtin_input(24)]] static const uint3 group_count;
[[vk::ext_decorate(21)]] RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)] void main()
{
    uint local = 0;
    Store(local, 7);
    Store(data[2], Least(data[0], data[1]));
    data[3] = local;
    Byte byte = Resize<Byte>(data[0]);
    if (data[1] == 0)
        byte = Resize<Byte>(data[1]);
    data[4] = Resize<uint>(byte);
    data[5] = group_count.z;
    data[6] = Component(uint2(data[1], data[0]), 1);
}
