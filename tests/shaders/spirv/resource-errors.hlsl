// Attributes that do not fit their resource.
// run: -T ps_6_0 -spirv
struct Pushed { float value; };
[[vk::push_constant]] Pushed first;
[[vk::push_constant]] Pushed second; // error: second push constant
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched; // error: does not fit
float4 main() : SV_Target { return first.value + second.value + mismatched[uint2(0, 0)]; }
