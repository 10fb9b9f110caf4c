// Under -Gec old semantics are system values, and -precise-output goes by the semantic.
// run: -T ps_6_0 -Gec -precise-output sv_depth -no-warnings
// contains: fmul fast float
// contains: fmul float
// contains: !"SV_Position"
// contains: !"SV_Target"
// contains: !"SV_Depth"
float main(float4 position : VPOS, out float depth : DEPTH) : COLOR1
{
    float color = position.x * position.y;
    depth = position.z * position.w;
    return color;
}
