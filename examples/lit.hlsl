// A textured mesh under a few point lights, with its root signature:
//
//     hlsl-driver -T vs_6_0 -E VertexMain examples/lit.hlsl -Fo lit.vs.dxil
//     hlsl-driver -T ps_6_0 -E PixelMain -spirv examples/lit.hlsl -Fo lit.ps.spv

#define ROOT_SIGNATURE                                                         \
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), SRV(t1),"         \
    "DescriptorTable(SRV(t2), visibility = SHADER_VISIBILITY_PIXEL),"          \
    "StaticSampler(s3, filter = FILTER_MIN_MAG_MIP_LINEAR)"

struct Light {
    float3 position;
    float range;
    float4 color;
};

cbuffer Scene : register(b0)
{
    float4x4 worldToClip;
    uint lightCount;
};

StructuredBuffer<Light> lights : register(t1);
Texture2D<float4> albedo : register(t2);
SamplerState trilinear : register(s3);

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

[RootSignature(ROOT_SIGNATURE)]
float4 VertexMain(inout Vertex vertex) : SV_Position
{
    return mul(worldToClip, float4(vertex.position, 1));
}

[RootSignature(ROOT_SIGNATURE)]
float4 PixelMain(Vertex pixel) : SV_Target
{
    float3 normal = normalize(pixel.normal);
    float3 light = 0;
    for (uint i = 0; i < lightCount; i++) {
        float3 toLight = lights[i].position - pixel.position;
        float falloff = smoothstep(lights[i].range, 0, length(toLight));
        light += lights[i].color.rgb * falloff * saturate(dot(normal, normalize(toLight)));
    }
    return albedo.Sample(trilinear, pixel.uv) * float4(light, 1);
}
