// Ray tracing: the pipeline, and ray queries.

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
    RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200, RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

typedef uint RAYQUERY_FLAG, COMMITTED_STATUS, CANDIDATE_TYPE;
static const uint RAYQUERY_FLAG_NONE = 0, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1,
    COMMITTED_NOTHING = 0, COMMITTED_TRIANGLE_HIT = 1, COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2,
    CANDIDATE_NON_OPAQUE_TRIANGLE = 0, CANDIDATE_PROCEDURAL_PRIMITIVE = 1,
    HIT_KIND_NONE = 0, HIT_KIND_TRIANGLE_FRONT_FACE = 254, HIT_KIND_TRIANGLE_BACK_FACE = 255;

// The spelling is Direct3D's.
static const uint STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 1,
    STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 1,
    STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 2,
    STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 2,
    STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS = 4;
static const uint RAYTRACING_PIPELINE_FLAG_NONE = 0, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100,
    RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200,
    RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS = 0x400;

struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
};

struct BuiltInTrianglePositions {
    float3 p0, p1, p2;
};

// The pipeline

intrinsic void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask,
    uint offset, uint stride, uint miss, RayDesc ray, inout T data) where T is struct
{
    __ray_trace<void>(data, scene, flags, mask, offset, stride, miss,
        ray.Origin, ray.TMin, ray.Direction, ray.TMax);
}
intrinsic void CallShader(uint index, inout T data) where T is struct { __ray_call<void>(data, index); }
intrinsic bool ReportHit(float t, uint kind, T data) where T is struct { return __ray_report<bool>(data, t, kind); }
intrinsic void IgnoreHit() = __ray_ignore;
intrinsic void AcceptHitAndEndSearch() = __ray_accept;

intrinsic float RayTCurrent() = __ray_t;
intrinsic uint3 DispatchRaysIndex() = __ray_value<RAY_DISPATCH_INDEX>;
intrinsic uint3 DispatchRaysDimensions() = __ray_value<RAY_DISPATCH_SIZE>;
intrinsic uint HitKind() = __ray_value<RAY_HIT_KIND>;
intrinsic uint RayFlags() = __ray_value<RAY_FLAGS>;
intrinsic float RayTMin() = __ray_value<RAY_T_MIN>;
intrinsic float3 WorldRayOrigin() = __ray_value<RAY_WORLD_ORIGIN>;
intrinsic float3 WorldRayDirection() = __ray_value<RAY_WORLD_DIRECTION>;
intrinsic float3 ObjectRayOrigin() = __ray_value<RAY_OBJECT_ORIGIN>;
intrinsic float3 ObjectRayDirection() = __ray_value<RAY_OBJECT_DIRECTION>;
intrinsic uint PrimitiveIndex() = __ray_value<RAY_PRIMITIVE_INDEX>;
intrinsic uint GeometryIndex() = __ray_value<RAY_GEOMETRY_INDEX>;
intrinsic uint InstanceIndex() = __ray_value<RAY_INSTANCE_INDEX>;
intrinsic uint InstanceID() = __ray_value<RAY_INSTANCE_ID>;
intrinsic float3x4 ObjectToWorld() = __ray_value<RAY_OBJECT_TO_WORLD>;
intrinsic float3x4 WorldToObject() = __ray_value<RAY_WORLD_TO_OBJECT>;
intrinsic float3x4 ObjectToWorld3x4() = __ray_value<RAY_OBJECT_TO_WORLD>;
intrinsic float4x3 ObjectToWorld4x3() { return transpose(ObjectToWorld3x4()); }
intrinsic float3x4 WorldToObject3x4() = __ray_value<RAY_WORLD_TO_OBJECT>;
intrinsic float4x3 WorldToObject4x3() { return transpose(WorldToObject3x4()); }

// Queries

object RayQuery<RayFlags, optional query_flags> : rayquery, writable;

intrinsic void RayQuery.TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask,
    RayDesc ray)
{
    __query_trace<void>(self, scene, flags, mask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
}
intrinsic bool RayQuery.Proceed() = __query_proceed;
intrinsic void RayQuery.Abort() = __query_abort;
intrinsic void RayQuery.CommitNonOpaqueTriangleHit() = __query_commit;
intrinsic void RayQuery.CommitProceduralPrimitiveHit(float t) = __query_commit;
intrinsic uint RayQuery.RayFlags() = __query_committed<RAY_FLAGS>;
intrinsic float RayQuery.RayTMin() = __query_committed<RAY_T_MIN>;
intrinsic float3 RayQuery.WorldRayOrigin() = __query_committed<RAY_WORLD_ORIGIN>;
intrinsic float3 RayQuery.WorldRayDirection() = __query_committed<RAY_WORLD_DIRECTION>;

intrinsic uint RayQuery.CandidateType() = __query_candidate<RAY_STATUS>;
intrinsic float RayQuery.CandidateTriangleRayT() = __query_candidate<RAY_T>;
intrinsic bool RayQuery.CandidateProceduralPrimitiveNonOpaque() = __query_candidate<RAY_IS_NON_OPAQUE>;
intrinsic bool RayQuery.CandidateTriangleFrontFace() = __query_candidate<RAY_IS_FRONT_FACE>;
intrinsic float2 RayQuery.CandidateTriangleBarycentrics() = __query_candidate<RAY_BARYCENTRICS>;
intrinsic uint RayQuery.CandidateInstanceContributionToHitGroupIndex() = __query_candidate<RAY_GROUP_OFFSET>;
intrinsic float3 RayQuery.CandidateObjectRayOrigin() = __query_candidate<RAY_OBJECT_ORIGIN>;
intrinsic float3 RayQuery.CandidateObjectRayDirection() = __query_candidate<RAY_OBJECT_DIRECTION>;
intrinsic uint RayQuery.CandidatePrimitiveIndex() = __query_candidate<RAY_PRIMITIVE_INDEX>;
intrinsic uint RayQuery.CandidateGeometryIndex() = __query_candidate<RAY_GEOMETRY_INDEX>;
intrinsic uint RayQuery.CandidateInstanceIndex() = __query_candidate<RAY_INSTANCE_INDEX>;
intrinsic uint RayQuery.CandidateInstanceID() = __query_candidate<RAY_INSTANCE_ID>;
intrinsic float3x4 RayQuery.CandidateObjectToWorld3x4() = __query_candidate<RAY_OBJECT_TO_WORLD>;
intrinsic float4x3 RayQuery.CandidateObjectToWorld4x3() { return transpose(self.CandidateObjectToWorld3x4()); }
intrinsic float3x4 RayQuery.CandidateWorldToObject3x4() = __query_candidate<RAY_WORLD_TO_OBJECT>;
intrinsic float4x3 RayQuery.CandidateWorldToObject4x3() { return transpose(self.CandidateWorldToObject3x4()); }

intrinsic uint RayQuery.CommittedStatus() = __query_committed<RAY_STATUS>;
intrinsic float RayQuery.CommittedRayT() = __query_committed<RAY_T>;
intrinsic bool RayQuery.CommittedTriangleFrontFace() = __query_committed<RAY_IS_FRONT_FACE>;
intrinsic float2 RayQuery.CommittedTriangleBarycentrics() = __query_committed<RAY_BARYCENTRICS>;
intrinsic uint RayQuery.CommittedInstanceContributionToHitGroupIndex() = __query_committed<RAY_GROUP_OFFSET>;
intrinsic float3 RayQuery.CommittedObjectRayOrigin() = __query_committed<RAY_OBJECT_ORIGIN>;
intrinsic float3 RayQuery.CommittedObjectRayDirection() = __query_committed<RAY_OBJECT_DIRECTION>;
intrinsic uint RayQuery.CommittedPrimitiveIndex() = __query_committed<RAY_PRIMITIVE_INDEX>;
intrinsic uint RayQuery.CommittedGeometryIndex() = __query_committed<RAY_GEOMETRY_INDEX>;
intrinsic uint RayQuery.CommittedInstanceIndex() = __query_committed<RAY_INSTANCE_INDEX>;
intrinsic uint RayQuery.CommittedInstanceID() = __query_committed<RAY_INSTANCE_ID>;
intrinsic float3x4 RayQuery.CommittedObjectToWorld3x4() = __query_committed<RAY_OBJECT_TO_WORLD>;
intrinsic float4x3 RayQuery.CommittedObjectToWorld4x3() { return transpose(self.CommittedObjectToWorld3x4()); }
intrinsic float3x4 RayQuery.CommittedWorldToObject3x4() = __query_committed<RAY_WORLD_TO_OBJECT>;
intrinsic float4x3 RayQuery.CommittedWorldToObject4x3() { return transpose(self.CommittedWorldToObject3x4()); }

namespace dx {}
