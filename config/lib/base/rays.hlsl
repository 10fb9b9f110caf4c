// Ray tracing is declared, so that a shader may include code that uses it, but cannot be reached.

struct RayDesc {
    float3 Origin;
    float TMin;
    float3 Direction;
    float TMax;
};

typedef uint RAY_FLAG;
static const uint RAY_FLAG_NONE = 0, RAY_FLAG_FORCE_OPAQUE = 0x1, RAY_FLAG_FORCE_NON_OPAQUE = 0x2,
    RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8,
    RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10, RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20,
    RAY_FLAG_CULL_OPAQUE = 0x40, RAY_FLAG_CULL_NON_OPAQUE = 0x80, RAY_FLAG_SKIP_TRIANGLES = 0x100,
    RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
typedef uint RAYQUERY_FLAG, COMMITTED_STATUS, CANDIDATE_TYPE;
static const uint RAYQUERY_FLAG_NONE = 0, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1,
    COMMITTED_NOTHING = 0, COMMITTED_TRIANGLE_HIT = 1, COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2,
    CANDIDATE_NON_OPAQUE_TRIANGLE = 0, CANDIDATE_PROCEDURAL_PRIMITIVE = 1,
    HIT_KIND_NONE = 0, HIT_KIND_TRIANGLE_FRONT_FACE = 254, HIT_KIND_TRIANGLE_BACK_FACE = 255;

struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
};

intrinsic uint __rays() = unavailable "ray tracing is not supported";

template <typename Payload>
void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint group, uint stride,
    uint miss, RayDesc ray, inout Payload data) { __rays(); }
template <typename Attributes> bool ReportHit(float t, uint kind, Attributes data) { return __rays(); }
template <typename Parameter> void CallShader(uint index, inout Parameter data) { __rays(); }
void IgnoreHit() { __rays(); }
void AcceptHitAndEndSearch() { __rays(); }
uint3 DispatchRaysIndex() { return __rays(); }
uint3 DispatchRaysDimensions() { return __rays(); }
float3 WorldRayOrigin() { return __rays(); }
float3 WorldRayDirection() { return __rays(); }
float3 ObjectRayOrigin() { return __rays(); }
float3 ObjectRayDirection() { return __rays(); }
float RayTMin() { return __rays(); }
float RayTCurrent() { return __rays(); }
uint RayFlags() { return __rays(); }
uint HitKind() { return __rays(); }
uint PrimitiveIndex() { return __rays(); }
uint GeometryIndex() { return __rays(); }
uint InstanceIndex() { return __rays(); }
uint InstanceID() { return __rays(); }
float3x4 ObjectToWorld() { return __rays(); }
float3x4 ObjectToWorld3x4() { return __rays(); }
float3x4 WorldToObject() { return __rays(); }
float3x4 WorldToObject3x4() { return __rays(); }
float4x3 ObjectToWorld4x3() { return __rays(); }
float4x3 WorldToObject4x3() { return __rays(); }

template <uint ray_flags, uint query_flags = 0> struct RayQuery {
    void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray) { __rays(); }
    void CommitProceduralPrimitiveHit(float t) { __rays(); }
    void CommitNonOpaqueTriangleHit() { __rays(); }
    void Abort() { __rays(); }
    bool Proceed() { return __rays(); }
    bool CandidateProceduralPrimitiveNonOpaque() { return __rays(); }
    uint RayFlags() { return __rays(); }
    uint CommittedStatus() { return __rays(); }
    uint CandidateType() { return __rays(); }
    float RayTMin() { return __rays(); }
    float CandidateTriangleRayT() { return __rays(); }
    float CommittedRayT() { return __rays(); }
    float3 WorldRayOrigin() { return __rays(); }
    float3 WorldRayDirection() { return __rays(); }
    bool CandidateTriangleFrontFace() { return __rays(); }
    float2 CandidateTriangleBarycentrics() { return __rays(); }
    uint CandidatePrimitiveIndex() { return __rays(); }
    uint CandidateGeometryIndex() { return __rays(); }
    uint CandidateInstanceIndex() { return __rays(); }
    uint CandidateInstanceID() { return __rays(); }
    uint CandidateInstanceContributionToHitGroupIndex() { return __rays(); }
    float3 CandidateObjectRayOrigin() { return __rays(); }
    float3 CandidateObjectRayDirection() { return __rays(); }
    float3x4 CandidateObjectToWorld3x4() { return __rays(); }
    float3x4 CandidateWorldToObject3x4() { return __rays(); }
    float4x3 CandidateObjectToWorld4x3() { return __rays(); }
    float4x3 CandidateWorldToObject4x3() { return __rays(); }
    bool CommittedTriangleFrontFace() { return __rays(); }
    float2 CommittedTriangleBarycentrics() { return __rays(); }
    uint CommittedPrimitiveIndex() { return __rays(); }
    uint CommittedGeometryIndex() { return __rays(); }
    uint CommittedInstanceIndex() { return __rays(); }
    uint CommittedInstanceID() { return __rays(); }
    uint CommittedInstanceContributionToHitGroupIndex() { return __rays(); }
    float3 CommittedObjectRayOrigin() { return __rays(); }
    float3 CommittedObjectRayDirection() { return __rays(); }
    float3x4 CommittedObjectToWorld3x4() { return __rays(); }
    float3x4 CommittedWorldToObject3x4() { return __rays(); }
    float4x3 CommittedObjectToWorld4x3() { return __rays(); }
    float4x3 CommittedWorldToObject4x3() { return __rays(); }
};
