// A mesh shader may write an element of an array of structs that is chosen at run time.
// options: -T ms_6_5
// contains dxil: i32 1, i32 0, i8 1, float 2.000000e+00
// contains dxil: i32 1, i32 1, i8 1, float 2.000000e+00
// contains dxil: i32 2, i32 0, i8 0, float 5.000000e+00
// contains dxil: i32 2, i32 1, i8 0, float 5.000000e+00
struct Layer { float3 place; float weight; };
struct Vertex { float4 position : SV_Position; Layer layers[2] : LAYER; };
[outputtopology("triangle")] [numthreads(2, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 faces[1], uint thread : SV_GroupIndex)
{
    SetMeshOutputCounts(3, 1);
    corners[0].position = 1;
    corners[0].layers[thread].place.zy = float2(3, 2);
    corners[thread].layers[1 - thread].weight = 5;
    faces[0] = 0;
}
