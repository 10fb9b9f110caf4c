// Derivatives, implicit levels and `clip`.
// options: -T ps_6_0
// resource: SV_Target0 rgba32f 2x2
// resource: image r32f 4x4 mips=2
// given: image = float 1*16 2*4
// expect: SV_Target0 = float 3 -2 5 2  0 0 0 0  3 -2 5 2  3 -2 5 2
Texture2D<float> image;
SamplerState state;
float4 main(float4 position : SV_Position) : SV_Target
{
    float slope = 3 * position.x - 2 * position.y;
    float4 color = float4(ddx(slope), ddy_fine(slope), fwidth(slope), image.Sample(state, position.xy / 2));
    clip(float2(1, 3 - slope));
    return color;
}
