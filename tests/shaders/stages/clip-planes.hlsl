// Each clip plane of a vertex shader becomes a clip distance, so the left pixel is not drawn.
// options: -T ps_6_0
// stages: vs=vertex
// draw: 3 triangles
// resource: SV_Target0 r32f 2x1
// expect: SV_Target0 = 0.0 1.0
static const float4 right_half = {1, 0, 0, 0};

[clipplanes(right_half)] float4 vertex(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

float main() : SV_Target { return 1; }
