// A variable may choose among ray queries.
// run: -T cs_6_5
// contains: @dx.op.allocateRayQuery
// contains: @dx.op.allocateRayQuery
// contains: select i1
// contains: @dx.op.rayQuery_TraceRayInline
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    RayQuery<0> queries[2];
    RayDesc ray = {0, 0, 0, 0, 0, 0, 1, 1};
    queries[data[0]].TraceRayInline(scene, 0, 1, ray);
    data[1] = queries[1].Proceed();
}
