// What few shaders use, and what none can.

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
