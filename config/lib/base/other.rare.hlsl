// What few shaders use, and what none can.

// Barriers by flags

enum MEMORY_TYPE_FLAG {
    UAV_MEMORY = 1, GROUP_SHARED_MEMORY = 2, NODE_INPUT_MEMORY = 4, NODE_OUTPUT_MEMORY = 8, ALL_MEMORY = 15
};
enum BARRIER_SEMANTIC_FLAG { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, REORDER_SCOPE = 8 };

intrinsic void Barrier(uint memory, uint semantics) = unavailable "needs DXIL and shader model 6.8";

// Tessellation factors, corrected for the hull shader's partitioning

intrinsic void __unpartitioned() = unavailable "only a hull shader can process tessellation factors";
intrinsic floatN __limit_factors(floatN f)
{
    if (!(PARTITIONING_IS_INTEGER || PARTITIONING_IS_POW2 || PARTITIONING_IS_ODD || PARTITIONING_IS_EVEN))
        __unpartitioned();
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

// Votes within a quad

intrinsic bool QuadAny(bool condition)
{
    uint pair = (uint)condition | QuadReadAcrossX((uint)condition);
    return (pair | QuadReadAcrossY(pair)) != 0;
}
intrinsic bool QuadAll(bool condition) { return !QuadAny(!condition); }

// Meshes

intrinsic void SetMeshOutputCounts(uint vertices, uint primitives) = __mesh_counts;
intrinsic void DispatchMesh(uint x, uint y, uint z, ref T data) where T is struct = __mesh_dispatch;

// Sampler feedback

object FeedbackTexture2D<Feedback> : feedback2d, writable;
object FeedbackTexture2DArray<Feedback> : feedback2darray, writable;

static const uint SAMPLER_FEEDBACK_MIN_MIP = 0, SAMPLER_FEEDBACK_MIP_REGION_USED = 1;

// The sampled texture has layers if the feedback has.
intrinsic void FeedbackTexture2D.WriteSamplerFeedback(Planar image, SamplerState state, floatP position,
    optional float least) where Planar is Texture2D
{
    __feedback<void>(self, image, state, position, _, least);
}
intrinsic void FeedbackTexture2D.WriteSamplerFeedbackBias(Planar image, SamplerState state, floatP position,
    float bias, optional float least) where Planar is Texture2D = __feedback;
intrinsic void FeedbackTexture2D.WriteSamplerFeedbackLevel(Planar image, SamplerState state, floatP position,
    float level) where Planar is Texture2D = __feedbacklevel;
intrinsic void FeedbackTexture2D.WriteSamplerFeedbackGrad(Planar image, SamplerState state, floatP position,
    float2 dx, float2 dy, optional float least) where Planar is Texture2D = __feedbackgrad;
intrinsic void FeedbackTexture2DArray.WriteSamplerFeedback(Planar image, SamplerState state, floatP position,
    optional float least) where Planar is Texture2DArray
{
    __feedback<void>(self, image, state, position, _, least);
}
intrinsic void FeedbackTexture2DArray.WriteSamplerFeedbackBias(Planar image, SamplerState state, floatP position,
    float bias, optional float least) where Planar is Texture2DArray = __feedback;
intrinsic void FeedbackTexture2DArray.WriteSamplerFeedbackLevel(Planar image, SamplerState state, floatP position,
    float level) where Planar is Texture2DArray = __feedbacklevel;
intrinsic void FeedbackTexture2DArray.WriteSamplerFeedbackGrad(Planar image, SamplerState state, floatP position,
    float2 dx, float2 dy, optional float least) where Planar is Texture2DArray = __feedbackgrad;

namespace std {
struct true_type { static const bool value = true; };
struct false_type { static const bool value = false; };
template <typename A, typename B> struct is_same : false_type {};
template <typename A> struct is_same<A, A> : true_type {};
}

// What no layer of this variant provides

intrinsic float dot2add(half2 a, half2 b, float sum) = unavailable "needs shader model 6.4 or emulation";
intrinsic uint dot4add_u8packed(uint a, uint b, uint sum) = unavailable "needs shader model 6.4 or emulation";
intrinsic int dot4add_i8packed(uint a, uint b, int sum) = unavailable "needs shader model 6.4 or emulation";
intrinsic uint4 WaveMatch(NumberX value)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic uint WaveMultiPrefixCountBits(bool bit, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic NumberX WaveMultiPrefixSum(NumberX value, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic NumberX WaveMultiPrefixProduct(NumberX value, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic IntegerX WaveMultiPrefixBitAnd(IntegerX value, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic IntegerX WaveMultiPrefixBitOr(IntegerX value, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic IntegerX WaveMultiPrefixBitXor(IntegerX value, uint4 mask)
    = unavailable "needs shader model 6.5 or emulation";
intrinsic uint4 unpack_u8u32(uint8_t4_packed word) = unavailable "needs shader model 6.6 or emulation";
intrinsic int4 unpack_s8s32(int8_t4_packed word) = unavailable "needs shader model 6.6 or emulation";
intrinsic uint16_t4 unpack_u8u16(uint8_t4_packed word) = unavailable "needs shader model 6.6 or emulation";
intrinsic int16_t4 unpack_s8s16(int8_t4_packed word) = unavailable "needs shader model 6.6 or emulation";
intrinsic uint8_t4_packed pack_u8(Packed4 v) = unavailable "needs shader model 6.6 or emulation";
intrinsic int8_t4_packed pack_s8(Packed4 v) = unavailable "needs shader model 6.6 or emulation";
intrinsic uint8_t4_packed pack_clamp_u8(Clamped4 v) = unavailable "needs shader model 6.6 or emulation";
intrinsic int8_t4_packed pack_clamp_s8(Clamped4 v) = unavailable "needs shader model 6.6 or emulation";
unavailable object SubpassInput, SubpassInputMS : "exists only in SPIR-V";
unavailable intrinsic GetRemainingRecursionLevels : "needs DXIL and shader model 6.8";
unavailable object HitObject : "needs DXIL and shader model 6.9";
unavailable intrinsic printf : "is not supported";
intrinsic void abort() = unavailable "is not supported";

// Sampling of shader model 3, which old headers still hold in functions that nothing calls

intrinsic float4 tex1D(SamplerState s, float at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex1D(SamplerState s, float at, float dx, float dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex1Dgrad(SamplerState s, float at, float dx, float dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex1Dbias(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex1Dlod(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex1Dproj(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2D(SamplerState s, float2 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2D(SamplerState s, float2 at, float2 dx, float2 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2Dgrad(SamplerState s, float2 at, float2 dx, float2 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2Dbias(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2Dlod(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex2Dproj(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3D(SamplerState s, float3 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3D(SamplerState s, float3 at, float3 dx, float3 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3Dgrad(SamplerState s, float3 at, float3 dx, float3 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3Dbias(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3Dlod(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 tex3Dproj(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBE(SamplerState s, float3 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBE(SamplerState s, float3 at, float3 dx, float3 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBEgrad(SamplerState s, float3 at, float3 dx, float3 dy)
    = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBEbias(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBElod(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";
intrinsic float4 texCUBEproj(SamplerState s, float4 at) = unavailable "ended with shader model 3; use Sample";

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
