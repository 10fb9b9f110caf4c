// Each ray tracing stage has its own parameters.
// run: -T lib_6_3 -spirv -fspv-target-env=vulkan1.3
struct Payload {
    float4 color;
};

[shader("miss")] void missed(Payload data) // error: a miss shader takes one 'inout' struct
{
}
