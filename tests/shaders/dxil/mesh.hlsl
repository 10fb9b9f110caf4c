// A mesh shader emits each primitive's indices at once; its payload has arrays for vectors.
// run: -T ms_6_5
// contains: %struct.Payload = type { [3 x float], [2 x i32] }
// contains: @dx.op.setMeshOutputCounts(i32 168, i32 3, i32 1)
// contains: @dx.op.storeVertexOutput.f32
// contains: @dx.op.emitIndices(i32 169, i32 0, i32 0, i32 2, i32 1)
// contains: @dx.op.storePrimitiveOutput.i32
struct Payload { float3 origin; uint hidden[2]; };
struct Vertex { float4 position : SV_Position; };
struct Primitive { bool culled : SV_CullPrimitive; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint thread : SV_GroupIndex, in payload Payload payload, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive faces[1])
{
    SetMeshOutputCounts(3, 1);
    corners[thread].position = float4(payload.origin, thread);
    triangles[0] = uint3(0, 2, 1);
    faces[0].culled = payload.hidden[thread & 1];
}
