// What few shaders use, and what none can.

// Barriers by flags, which are constants, so that one operation is left.

enum MEMORY_TYPE_FLAG {
    UAV_MEMORY = 1, GROUP_SHARED_MEMORY = 2, NODE_INPUT_MEMORY = 4, NODE_OUTPUT_MEMORY = 8, ALL_MEMORY = 15
};
enum BARRIER_SEMANTIC_FLAG { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4 };

family Writable = Counted, WriteRaw, WriteTyped, WriteMultisampled, AppendStructuredBuffer,
    ConsumeStructuredBuffer;

intrinsic void Barrier(Writable resource, uint semantics) { Barrier(UAV_MEMORY, semantics); }
intrinsic void Barrier(uint memory, uint semantics)
{
    bool syncs = semantics & GROUP_SYNC, is_scoped = semantics & (GROUP_SCOPE | DEVICE_SCOPE);
    bool shares = (memory & GROUP_SHARED_MEMORY) && is_scoped && (memory != ALL_MEMORY || HAS_GROUPS);
    if (!(memory & UAV_MEMORY) || !is_scoped) {
        if (syncs) GroupMemoryBarrierWithGroupSync();
        else if (shares) GroupMemoryBarrier();
    } else if (semantics & DEVICE_SCOPE) {
        if (syncs && shares) AllMemoryBarrierWithGroupSync();
        else if (syncs) DeviceMemoryBarrierWithGroupSync();
        else if (shares) AllMemoryBarrier();
        else DeviceMemoryBarrier();
    } else if (syncs) {
        __barrier<BARRIER_GROUP_DEVICE_MEMORY | BARRIER_SHARED_MEMORY | BARRIER_SYNC_GROUP>();
    } else if (shares) {
        __barrier<BARRIER_GROUP_DEVICE_MEMORY | BARRIER_SHARED_MEMORY>();
    } else {
        __barrier<BARRIER_GROUP_DEVICE_MEMORY>();
    }
}

// Tessellation factors, corrected for the hull shader's partitioning

intrinsic floatN __limit_factors(floatN f)
{
    return clamp(f, PARTITIONING_IS_EVEN ? 2 : 1, PARTITIONING_IS_ODD ? 63 : 64);
}
intrinsic floatN __round_factors(floatN f)
{
    if (PARTITIONING_IS_POW2)
        return asfloat((asuint(f) + 0x007fffff) & 0x7f800000);
    return PARTITIONING_IS_INTEGER ? ceil(f) : f;
}
intrinsic float __mean(floatN f) { return dot(max(f, 1), 1.0 / N); }
intrinsic float __most(floatN f) where N > 1
{
    return max(max(max(f[0], f[1]), max(f[N - 2], f[N - 1])), 1);
}
intrinsic float __least(floatN f) where N > 1
{
    f = max(f, 1);
    return min(min(f[0], f[1]), min(f[N - 2], f[N - 1]));
}

// With odd partitioning, an inside factor that scaling took below 3 falls back to `unscaled`.
intrinsic void __factors(floatC raw, floatN inside, floatN unscaled, floatN scale,
    out floatC edges, out floatN rounded, out floatN unrounded)
{
    edges = __round_factors(__limit_factors(raw));
    unrounded = __limit_factors(inside * saturate(scale));
    if (PARTITIONING_IS_ODD) {
        unrounded = select(unrounded < 3, min(__limit_factors(unscaled), 3), unrounded);
        unrounded = select(unrounded < 3, min(max(unrounded[0], unrounded[N - 1]), 3), unrounded);
    }
    rounded = __round_factors(unrounded);
}

intrinsic void ProcessIsolineTessFactors(float1 detail, float1 density,
    out float1 rounded_detail, out float1 rounded_density)
{
    rounded_detail = __round_factors(__limit_factors(detail));
    rounded_density = __round_factors(__limit_factors(density));
}
intrinsic void ProcessTriTessFactorsAvg(float3 raw, float1 scale,
    out float3 edges, out float1 rounded, out float1 unrounded)
{
    __factors(raw, __mean(raw), __mean(raw), scale, edges, rounded, unrounded);
}
intrinsic void ProcessTriTessFactorsMax(float3 raw, float1 scale,
    out float3 edges, out float1 rounded, out float1 unrounded)
{
    __factors(raw, __most(raw), __most(raw), scale, edges, rounded, unrounded);
}
intrinsic void ProcessTriTessFactorsMin(float3 raw, float1 scale,
    out float3 edges, out float1 rounded, out float1 unrounded)
{
    __factors(raw, __least(raw), __mean(raw), scale, edges, rounded, unrounded);
}
intrinsic void ProcessQuadTessFactorsAvg(float4 raw, float1 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, __mean(raw), __mean(raw), scale.x, edges, rounded, unrounded);
}
intrinsic void ProcessQuadTessFactorsMax(float4 raw, float1 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, __most(raw), __most(raw), scale.x, edges, rounded, unrounded);
}
intrinsic void ProcessQuadTessFactorsMin(float4 raw, float1 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, __least(raw), __mean(raw), scale.x, edges, rounded, unrounded);
}
intrinsic void Process2DQuadTessFactorsAvg(float4 raw, float2 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, float2(__mean(raw.xy), __mean(raw.zw)), float2(__mean(raw.xy), __mean(raw.zw)),
              scale, edges, rounded, unrounded);
}
intrinsic void Process2DQuadTessFactorsMax(float4 raw, float2 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, float2(__most(raw.xy), __most(raw.zw)), float2(__most(raw.xy), __most(raw.zw)),
              scale, edges, rounded, unrounded);
}
intrinsic void Process2DQuadTessFactorsMin(float4 raw, float2 scale,
    out float4 edges, out float2 rounded, out float2 unrounded)
{
    __factors(raw, float2(__least(raw.xy), __least(raw.zw)), float2(__mean(raw.xy), __mean(raw.zw)),
              scale, edges, rounded, unrounded);
}

// Rays, as far as any shader may use them.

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

struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
};

namespace std {
struct true_type { static const bool value = true; };
struct false_type { static const bool value = false; };
template <typename A, typename B> struct is_same : false_type {};
template <typename A> struct is_same<A, A> : true_type {};
}

// What no layer of this variant provides

unavailable intrinsic dot2add, dot4add_u8packed, dot4add_i8packed
    : "needs shader model 6.4 or the emulation layer";
unavailable intrinsic WaveMatch, WaveMultiPrefixSum, WaveMultiPrefixProduct, WaveMultiPrefixCountBits,
    WaveMultiPrefixBitAnd, WaveMultiPrefixBitOr, WaveMultiPrefixBitXor
    : "needs shader model 6.5 or the emulation layer";
unavailable intrinsic pack_u8, pack_s8, pack_clamp_u8, pack_clamp_s8, unpack_u8u16, unpack_s8s16,
    unpack_u8u32, unpack_s8s32 : "needs shader model 6.6 or the emulation layer";
unavailable object SubpassInput, SubpassInputMS : "exists only in SPIR-V";
unavailable intrinsic TraceRay, ReportHit, CallShader, IgnoreHit, AcceptHitAndEndSearch,
    DispatchRaysIndex, DispatchRaysDimensions, WorldRayOrigin, WorldRayDirection, ObjectRayOrigin,
    ObjectRayDirection, RayTMin, RayTCurrent, RayFlags, PrimitiveIndex, InstanceID, InstanceIndex,
    GeometryIndex, HitKind, ObjectToWorld, ObjectToWorld3x4, ObjectToWorld4x3, WorldToObject,
    WorldToObject3x4, WorldToObject4x3 : "is part of ray tracing, which is not supported";
unavailable object RayQuery : "is part of ray tracing, which is not supported";
unavailable intrinsic SetMeshOutputCounts, DispatchMesh : "is part of mesh shaders, which are not supported";
unavailable intrinsic GetRemainingRecursionLevels : "is part of work graphs, which are not supported";
unavailable object DispatchNodeInputRecord, RWDispatchNodeInputRecord, GroupNodeInputRecords,
    RWGroupNodeInputRecords, ThreadNodeInputRecord, RWThreadNodeInputRecord, EmptyNodeInput, NodeOutput,
    NodeOutputArray, EmptyNodeOutput, EmptyNodeOutputArray, ThreadNodeOutputRecords,
    GroupNodeOutputRecords : "is part of work graphs, which are not supported";
unavailable object FeedbackTexture2D, FeedbackTexture2DArray
    : "is part of sampler feedback, which is not supported";
unavailable intrinsic tex1D, tex1Dbias, tex1Dgrad, tex1Dlod, tex1Dproj, tex2D, tex2Dbias, tex2Dgrad,
    tex2Dlod, tex2Dproj, tex3D, tex3Dbias, tex3Dgrad, tex3Dlod, tex3Dproj, texCUBE, texCUBEbias,
    texCUBEgrad, texCUBElod, texCUBEproj : "ended with shader model 3; use a texture's Sample methods";
unavailable intrinsic abort, printf : "is not supported";

// The types of effect files, whose variables are ignored

object Texture : effect;
object texture : effect;
object VertexShader : effect;
object vertexshader : effect;
object PixelShader : effect;
object pixelshader : effect;
object GeometryShader : effect;
object HullShader : effect;
object DomainShader : effect;
object ComputeShader : effect;
object vertexfragment : effect;
object pixelfragment : effect;
object BlendState : effect;
object DepthStencilState : effect;
object RasterizerState : effect;
object DepthStencilView : effect;
object RenderTargetView : effect;
