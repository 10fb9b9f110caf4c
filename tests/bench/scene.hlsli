// The resources that the copies of module.hlsli share.
#define SHADOW_QUALITY 1

struct Light
{
    float4x4 toShadow;
    float3 position;
    float range;
    float3 color;
    uint flags;
};

cbuffer Frame : register(b0)
{
    float3 cameraPosition;
    uint lightCount;
    float2 shadowTexel;
};

StructuredBuffer<Light> lights : register(t0);
Texture2DArray<float4> layers : register(t1);
Texture2D<float> shadowMap : register(t2);
SamplerState linearWrap : register(s0);
SamplerComparisonState shadowSampler : register(s1);
