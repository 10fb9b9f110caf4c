// Two promises about the same stencil reference contradict each other.
// run: -T ps_6_0 -spirv
[[vk::early_and_late_tests]] [[vk::stencil_ref_unchanged_front]] [[vk::stencil_ref_unchanged_back]]
[[vk::stencil_ref_less_equal_back]] // error: contradicts 'vk::stencil_ref_unchanged_back'
void main() {}
