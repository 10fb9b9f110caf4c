// What SPIR-V has an instruction for, what it lacks, and Vulkan's own objects.

family Signed = AnyReal, int, int16_t, int64_t, min12int, min16int;

intrinsic NumberX clamp(NumberX x, NumberX low, NumberX high) = __clamp;
intrinsic intX sign(NumberX x) where Number is Signed { return (intX)__sign(x); }
intrinsic RealX fmod(RealX x, RealX y) = __rem;
intrinsic RealX exp(RealX x) = __exp;
intrinsic RealX log(RealX x) = __log;
intrinsic RealX atan2(RealX y, RealX x) = __atan2;
intrinsic RealX lerp(RealX a, RealX b, RealX s) = __lerp;
intrinsic RealX step(RealX edge, RealX x) = __step;
intrinsic RealX smoothstep(RealX low, RealX high, RealX x) = __smoothstep;

intrinsic Real length(RealN x) where N > 1 = __length;
intrinsic Real distance(RealN a, RealN b) where N > 1 = __distance;
intrinsic RealN normalize(RealN x) where N > 1 = __normalize;
intrinsic Real3 cross(Real3 a, Real3 b) = __cross;
intrinsic RealN reflect(RealN ray, RealN normal) where N > 1 = __reflect;
intrinsic RealN refract(RealN ray, RealN normal, Real ratio) where N > 1 = __refract;
intrinsic Real determinant(RealNxN m) where N > 1 = __determinant;

// Vulkan's mantissa keeps the sign.
intrinsic floatX frexp(floatX x, out floatX exponent)
{
    intX bits = asint(x);
    exponent = (floatX)select(x != 0, (bits >> 23 & 0xff) - 126, 0);
    return select(x != 0, asfloat((bits & ~0x7f800000) | 0x3f000000), x);
}

intrinsic uint4 msad4(uint reference, uint2 source, uint4 sums)
{
    uint4 windows = __windows(source);
    [unroll] for (uint shift = 0; shift < 32; shift += 8) {
        int wanted = (int)(reference >> shift & 0xff);
        sums += select(wanted != 0, (uint4)abs((int4)(windows >> shift & 0xff) - wanted), 0);
    }
    return sums;
}

// The standard patterns, in sixteenths of a pixel from its corner: a digit for each sample, the
// first lowest.
intrinsic float2 Multisampled.GetSamplePosition(int index)
{
    uint count = __samples<uint>(self);
    uint2 digits = select(index < 8, uint2(0xbda3c579, 0x3bd67a59), uint2(0x1ef02486, 0x0f48c21e));
    digits = select(count == 8, uint2(0xfb135d79, 0x1f7d39b5), digits);
    digits = select(count == 4, uint2(0xa2e6, 0xea62), digits);
    digits = select(count == 2, uint2(0x4c, 0x4c), digits);
    bool is_standard = countbits(count) == 1 && count >= 2 && count <= 16 && (uint)index < count;
    return select(is_standard, (float2)(digits >> index * 4 & 15) / 16 - 0.5, 0);
}

intrinsic uint GetRenderTargetSampleCount() = unavailable "has no equivalent in Vulkan";
intrinsic float2 GetRenderTargetSamplePosition(int index) = unavailable "has no equivalent in Vulkan";

object vk::SampledTexture1D<Texel = float4> : texture1d, combined;
object vk::SampledTexture1DArray<Texel = float4> : texture1darray, combined;
object vk::SampledTexture2D<Texel = float4> : texture2d, combined;
object vk::SampledTexture2DArray<Texel = float4> : texture2darray, combined;
object vk::SampledTexture2DMS<Texel = float4, optional samples> : texture2dms, combined;
object vk::SampledTexture2DMSArray<Texel = float4, optional samples> : texture2dmsarray, combined;
object vk::SampledTexture3D<Texel = float4> : texture3d, combined;
object vk::SampledTextureCUBE<Texel = float4> : texturecube, combined;
object vk::SampledTextureCUBEArray<Texel = float4> : texturecubearray, combined;

object SubpassInput<Texel = float4> : subpassinput;
object SubpassInputMS<Texel = float4> : subpassinputms;

intrinsic Element SubpassInput.SubpassLoad() = __fetch;
intrinsic Element SubpassInputMS.SubpassLoad(int index) { return __fetch<Element>(self, _, _, _, index); }

intrinsic void printf() = __print;
intrinsic uint64_t vk::ReadClock(uint scope) = __clock;

intrinsic T vk::RawBufferLoad<T = uint>(uint64_t address, optional uint alignment) { return __pointee<T>(address, alignment); }
intrinsic void vk::RawBufferStore(uint64_t address, T value, optional uint alignment) { __pointee<T>(address, alignment) = value; }
