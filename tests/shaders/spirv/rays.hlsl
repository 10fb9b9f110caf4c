// A library of ray tracing shaders is one module, valid with either extension.
// needs: recent-tools
// run: -T lib_6_5 -spirv -fspv-target-env=vulkan1.2
// run: -T lib_6_5 -spirv -fspv-extension=SPV_NV_ray_tracing -fspv-extension=SPV_KHR_ray_query
// contains: OpEntryPoint RayGenerationKHR
// contains: OpEntryPoint IntersectionKHR
// contains: OpEntryPoint AnyHitKHR
// contains: OpEntryPoint CallableKHR
struct Payload { float3 color; bool seen; };
struct Hit { float2 at; };
struct Record { float3 tint; };
RaytracingAccelerationStructure scene;
RWTexture2D<float4> picture;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")] void generate()
{
    RayDesc ray = {float3(DispatchRaysIndex()), 0, 0, 0, 1, 100};
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    CallShader(1, payload);
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 0xff, ray);
    query.Proceed();
    picture[DispatchRaysIndex().xy] = float4(payload.color, query.CommittedRayT());
}

[shader("intersection")] void intersect()
{
    Hit hit = {ObjectRayOrigin().xy};
    if (!ReportHit(RayTCurrent() / 2, 0, hit))
        ReportHit(RayTCurrent(), 1, hit);
}

[shader("anyhit")] void filter(inout Payload payload, Hit hit)
{
    payload.color = mul(ObjectToWorld3x4(), float4(record.tint, 1));
    if (hit.at.x < 0)
        IgnoreHit();
    payload.seen = true;
}

[shader("callable")] void shade(inout Payload payload) { payload.color *= record.tint; }
