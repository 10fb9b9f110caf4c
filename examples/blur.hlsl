// One pass of a separable Gaussian blur, for every variant:
//
//     hlsl-driver --all-variants -T cs examples/blur.hlsl -Fo blur/

#ifndef RADIUS
#define RADIUS 4
#endif

static const int GroupSize = 64;

cbuffer Settings : register(b0)
{
    int2 direction; // (1, 0) or (0, 1)
    float sigma;
};

Texture2D<float4> source : register(t1);
RWTexture2D<float4> blurred : register(u2);

groupshared float4 texels[GroupSize + 2 * RADIUS];

int2 PositionOf(int along, int across)
{
    return direction * along + direction.yx * across;
}

[numthreads(GroupSize, 1, 1)]
void main(uint2 group : SV_GroupID, uint thread : SV_GroupIndex)
{
    uint2 size;
    source.GetDimensions(size.x, size.y);
    int start = group.x * GroupSize;

    for (int i = thread; i < GroupSize + 2 * RADIUS; i += GroupSize)
        texels[i] = source[clamp(PositionOf(start + i - RADIUS, group.y), 0, int2(size) - 1)];
    GroupMemoryBarrierWithGroupSync();

    float4 sum = 0;
    float total = 0;
    [unroll] for (int offset = -RADIUS; offset <= RADIUS; offset++) {
        float weight = exp(-0.5 * offset * offset / (sigma * sigma));
        sum += weight * texels[thread + RADIUS + offset];
        total += weight;
    }
    blurred[PositionOf(start + thread, group.y)] = sum / total;
}
