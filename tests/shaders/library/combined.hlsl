// A combined texture has the methods of its shape, without their sampler.
// run: -T ps_6_0 -spirv
// contains: OpTypeSampledImage
// contains: OpImageSampleImplicitLod
// contains: OpImageFetch
// contains: OpImageDrefGather
// lacks: OpTypeSampler
vk::SampledTexture2D<float4> image;
vk::SampledTextureCUBE<float> skies[2];

float4 main(float3 p : POSITION) : SV_Target
{
    return image.Sample(p.xy, int2(1, 0)) + image[(uint2)p] + skies[1].GatherCmp(p, 0.5) +
           image.GatherRed(p.xy, 0, 1, 2, 3) + image.CalculateLevelOfDetail(p.xy);
}
