// What Vulkan cannot do is an error at its place.
// run: -T vs_6_0 -spirv -fspv-extension=SPV_KHR_multiview
Texture2D colors[];
Texture2D<float> depth;
SamplerState state;
SamplerComparisonState comparison;

float4 main(float2 uv : UV) : SV_Position
{
    float4 sum = colors[1].SampleLevel(state, uv, 0); // error: SPV_EXT_descriptor_indexing
    sum += depth.GatherCmpGreen(comparison, uv, 0.5); // error: only the red channel
    return sum + WaveActiveSum(uv.x);                 // error: vulkan1.1
}
