// Image formats, combined samplers, subpass inputs and non-uniform indices.
// run: -T ps_6_0 -spirv
// contains: NonUniform
// contains: InputAttachmentIndex 2
// contains: OpTypeImage %float 2D 2 0 0 2 Rgba8
// contains: OpTypeImage %uint 2D 2 0 0 2 Rg32ui
// lacks: %paired_sampler
[[vk::combinedImageSampler]] [[vk::binding(4)]] Texture2D paired;
[[vk::combinedImageSampler]] [[vk::binding(4)]] SamplerState paired_sampler;
[[vk::input_attachment_index(2)]] SubpassInput previous;
[[vk::image_format("rgba8")]] RWTexture2D<float4> stated;
RWTexture2D<uint2> implied;
Texture2D grid[2][3];
SamplerState plain;

float4 main(float2 uv : UV, uint2 cell : CELL) : SV_Target
{
    float4 color = paired.Sample(paired_sampler, uv) + paired.Load(0);
    color += grid[NonUniformResourceIndex(cell.x)][cell.y].Sample(plain, uv);
    stated[cell] = color + previous.SubpassLoad();
    implied[cell] = cell;
    return color;
}
