// -fvk-use-dx-position-w gives a pixel shader Direct3D's w, and a discard keeps its pixel as it was.
// run: -T ps_6_0 -spirv -fvk-use-dx-position-w
// run: -T ps_6_0 -spirv -fvk-use-dx-position-w -fspv-target-env=vulkan1.3
// stages: vs=corner
// resource: SV_Target0 r32f 3x1
// expect: SV_Target0 = 2.5 0.0 4.5
float4 corner(uint id : SV_VertexID) : SV_Position
{
    return 2 * float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

float main(float4 position : SV_Position) : SV_Target
{
    if (position.x > 1 && position.x < 2)
        discard;
    return position.w + position.x;
}
