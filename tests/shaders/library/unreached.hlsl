// What cannot be compiled is an error only where the entry point reaches it.
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> result;
struct Payload { float distance; };

float cast_ray(RayDesc ray)
{
    RayQuery<RAY_FLAG_CULL_NON_OPAQUE | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed()) {}
    Payload hit = {query.CommittedStatus() == COMMITTED_NOTHING ? 0 : query.CommittedRayT()};
    TraceRay(scene, 0, 0xff, 0, 1, 0, ray, hit);
    DispatchMesh(1, 1, 1, hit);
    return hit.distance + WorldRayOrigin().x;
}

[numthreads(1, 1, 1)] void main()
{
    result[0] = RayTMin();                  // error: ray tracing is not supported
    Barrier(NODE_INPUT_MEMORY, 0);          // error: node memory
    Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
}
