// Stated bindings come first, then the lowest free ones in declaration order, used or not.
// run: -T cs_6_0 -spirv -fvk-t-shift 10 all -fvk-u-shift 20 1
// contains: %automatic Binding 2
// contains: %stated DescriptorSet 2 OpDecorate %stated Binding 7
// contains: %shifted DescriptorSet 0 OpDecorate %shifted Binding 13
// contains: %appended DescriptorSet 1 OpDecorate %appended Binding 21
// contains: %counter_var_appended DescriptorSet 1 OpDecorate %counter_var_appended Binding 0
// contains: %_Globals Binding 3
// lacks: %unused
Buffer<float> unused;
Buffer<float> automatic;
[[vk::binding(7, 2)]] Buffer<float> stated : register(t9);
Buffer<float> shifted : register(t3);
AppendStructuredBuffer<float> appended : register(u1, space1);
SamplerState takes_one : register(s1);
float loose;

[numthreads(1, 1, 1)] void main() { appended.Append(automatic[0] + stated[0] + shifted[0] + loose); }
