// A payload's vector is moved in one go, and what was just stored is not loaded again.
// run: -T lib_6_3 -O3
// contains: load <3 x float>
// contains: store <3 x float>
// contains: store i32 1
// contains: @dx.op.traceRay
// contains: load <3 x float>
// lacks: load float
struct Payload { float3 color; uint depth; };
RaytracingAccelerationStructure scene;
[shader("miss")] void main(inout Payload payload)
{
    payload.color *= 2;
    payload.depth = 1;
    RayDesc ray = {payload.color, 0, float3(0, 0, 1), 1};
    TraceRay(scene, 0, 1, 0, 0, 0, ray, payload);
}
