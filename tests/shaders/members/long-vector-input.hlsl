// A long vector cannot pass between stages.
// run: -T ps_6_9 -spirv -fspv-target-env=vulkan1.3
struct Input { vector<float, 5> lanes : A; };
float main(Input input) : SV_Target { return 0; } // error: a shader's inputs and outputs
