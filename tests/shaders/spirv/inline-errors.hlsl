// A built-in input is a constant, and a reference needs a place.
// run: -T cs_6_0 -spirv
[[vk::ext_builtin_input(24)]] static uint3 group_count; // error: must be 'static const'
[[vk::ext_instruction(61)]] uint Load([[vk::ext_reference]] uint place);
typedef vk::SpirvOpaqueType<28, float, vk::Literal<bool> > Wrong; // error: must hold a vk::integral_constant
[numthreads(1, 1, 1)] void main() { Load(1u); } // error: not a place
