// Tessellation factors are limited and rounded as the hull shader's partitioning says.
// run: -T hs_6_0
// contains: i32 0, i32 0, i8 0, float 1.0
// contains: i32 0, i32 1, i8 0, float 4.0
// contains: i32 0, i32 2, i8 0, float 6.400000e+01
// contains: i32 1, i32 0, i8 0, float 8.0
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Vertex { float4 position : SV_Position; };

Factors factors()
{
    float3 edges;
    float inside, unrounded;
    ProcessTriTessFactorsAvg(float3(0.5, 2.5, 70), 0.25, edges, inside, unrounded);
    Factors result = {edges, inside};
    return result;
}

[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("factors")]
Vertex main(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }
