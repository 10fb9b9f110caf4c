// Payloads and linked functions have DXC's types, and resources wait for their registers.
// run: -T lib_6_3
// run: -T lib_6_6 -validator-version 1.6
// run: -T lib_6_8 -disable-payload-qualifiers
// contains: %struct.Payload = type { <3 x float>, i32, %class.matrix.float.2.2 }
// contains: call void @dx.op.traceRay.struct.Payload
// contains: !dx.nonuniform
// contains: call void @dx.op.ignoreHit(i32 155) unreachable
// contains: !"scene", i32 -1, i32 -1, i32 1, i32 16
// contains: i32 8, i32 9, i32 6, i32 32, i32 7, i32 8
struct Payload { float3 color; bool missed; float2x2 turn; };
RaytracingAccelerationStructure scene;
RWTexture2D<float4> images[4] : register(u0);
static float calls;

GlobalRootSignature root = {"SRV(t0)"};
LocalRootSignature local_root = {"CBV(b0)"};
TriangleHitGroup group = {"cut_out", ""};
SubobjectToExportsAssociation association = {"local_root", "group;launch"};
RaytracingShaderConfig sizes = {32, 8};

float2 imported(float2x3 m, out bool flag, inout Payload payload);

export float2x3 exported(float2x3 m, bool2 keep, inout Payload payload)
{
    bool flag;
    calls += imported(m, flag, payload).x;
    return keep.y && flag ? m * calls : m;
}

[shader("raygeneration")] void launch()
{
    uint3 at = DispatchRaysIndex();
    RayDesc ray = {at, 0, float3(0, 0, 1), 100};
    Payload payload = (Payload)0;
    TraceRay(scene, 0, 0xff, 0, 1, 0, ray, payload);
    images[NonUniformResourceIndex(at.z)][at.xy] = float4(payload.color, payload.turn[at.z][1]);
}

[shader("anyhit")] void cut_out(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    if (hit.barycentrics.x > RayTCurrent())
        IgnoreHit();
    payload.color = ObjectToWorld3x4()[1].xyz;
}
