// A ray tracing shader may come back from a call in another lane, so it asks for its lane again.
// options: -T lib_6_3
// contains dxil: call i32 @dx.op.waveGetLaneIndex
// contains dxil: call void @dx.op.traceRay
// contains dxil: call i32 @dx.op.waveGetLaneIndex
// contains spirv: OpLoad %uint %SubgroupLocalInvocationId
// contains spirv: OpTraceRayKHR
// contains spirv: OpLoad %uint %SubgroupLocalInvocationId
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> lanes;

struct Payload {
    uint hits;
};

[shader("raygeneration")] void main()
{
    Payload payload = {0};
    uint before = WaveGetLaneIndex();
    TraceRay(scene, 0, 255, 0, 0, 0, (RayDesc)0, payload);
    lanes[before] = WaveGetLaneIndex();
}
