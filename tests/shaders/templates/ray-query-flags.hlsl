// A ray query's flags are deduced.
// options: -T cs_6_5
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> data;

template<RAY_FLAG FLAGS> float distance_of(RayQuery<FLAGS> query)
{
    _Static_assert(FLAGS == RAY_FLAG_FORCE_OPAQUE, "");
    return query.CommittedRayT();
}

[numthreads(1, 1, 1)] void main()
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 0xff, (RayDesc)0);
    query.Proceed();
    data[0] = distance_of(query);
}
