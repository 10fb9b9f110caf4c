// An atomic operation carries the view into groupshared memory. An output's component may be chosen
// at run time.
// run: -T ms_6_5
// contains: icmp eq i32
// contains: i32 1, i32 0, i8 0, float 2.000000e+00
// contains: icmp eq i32
// contains: i32 1, i32 0, i8 1, float 2.000000e+00
// No inputs and six outputs, of which the first four depend on the view.
// contains: !{[4 x i32] [i32 0, i32 6, i32 15, i32 0]}
struct Vertex { float4 position : SV_Position; float2 weights : WEIGHTS; };
groupshared uint total;
[outputtopology("triangle")] [numthreads(2, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 faces[1], uint view : SV_ViewID,
          uint thread : SV_GroupIndex)
{
    SetMeshOutputCounts(3, 1);
    InterlockedAdd(total, view);
    GroupMemoryBarrierWithGroupSync();
    corners[0].position = total;
    corners[0].weights[thread] = 2;
    faces[0] = 0;
}
