// Explicit locations may not overlap, and a system value must belong to its stage.
// run: -T vs_6_0 -spirv
float4 main([[vk::location(0)]] float4x4 a : A,
            [[vk::location(3)]] float4 b : B, // error: location 3
            out float depth : SV_Depth)       // error: 'SV_Depth' cannot be an output
    : SV_Position
{
    depth = 0;
    return mul(a, b);
}
