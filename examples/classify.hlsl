// Counts the pixels of each material, with one atomic for all the lanes that share one. WaveMatch
// is native from shader model 6.5, and comes from a library layer in the variants below that:
//
//     hlsl-driver -T cs_6_0 examples/classify.hlsl -Fo classify.dxil

Texture2D<uint> materials : register(t0);
RWStructuredBuffer<uint> counts : register(u1);

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID)
{
    uint material = materials[pixel];
    uint4 alike = WaveMatch(material);
    if (WaveMultiPrefixCountBits(true, alike) == 0)
        InterlockedAdd(counts[material], dot(countbits(alike), 1));
}
