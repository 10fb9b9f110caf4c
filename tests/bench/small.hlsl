// Tone mapping with bloom and a vignette: start-up is most of what it costs to compile.
cbuffer Settings : register(b0)
{
    float exposure;
    float bloomStrength;
    float vignette;
};

Texture2D<float3> scene : register(t0);
Texture2D<float3> bloom : register(t1);
SamplerState linearClamp : register(s0);

float3 Filmic(float3 color)
{
    return saturate(color * (2.5 * color + 0.03) / (color * (2.4 * color + 0.6) + 0.14));
}

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target
{
    float3 color = scene[uint2(position.xy)] + bloom.SampleLevel(linearClamp, uv, 0) * bloomStrength;
    color *= exposure * lerp(1, smoothstep(0.8, 0.3, length(uv - 0.5)), vignette);
    return float4(pow(Filmic(color), 1 / 2.2), 1);
}
