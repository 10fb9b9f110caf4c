// What threads do together: atomics, barriers, waves, quads and the pixel stage.

// Atomics. The destination decides the type, and so whether a minimum is signed.

family Atomic = uint, int, uint64_t, int64_t;
family Exchanged = Atomic, float, half;
family Float = float, half;
family Word = uint, int;

intrinsic void __keep(T value) {}
intrinsic void __keep(T value, out T kept) { kept = value; }

intrinsic void InterlockedAdd(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_ADD>(place, value), old);
}
intrinsic void InterlockedMin(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_MIN>(place, value), old);
}
intrinsic void InterlockedMax(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_MAX>(place, value), old);
}
intrinsic void InterlockedAnd(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_AND>(place, value), old);
}
intrinsic void InterlockedOr(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_OR>(place, value), old);
}
intrinsic void InterlockedXor(ref Atomic place, Atomic value, optional out Atomic old)
{
    __keep(__atomic<COMBINE_XOR>(place, value), old);
}
intrinsic void InterlockedExchange(ref Exchanged place, Exchanged value, out Exchanged old)
{
    old = __atomic<COMBINE_EXCHANGE>(place, value);
}
intrinsic void InterlockedCompareStore(ref Atomic place, Atomic expected, Atomic value)
{
    __cmpxchg(place, expected, value);
}
intrinsic void InterlockedCompareExchange(ref Atomic place, Atomic expected, Atomic value,
    out Atomic old)
{
    old = __cmpxchg(place, expected, value);
}
intrinsic void InterlockedCompareStoreFloatBitwise(ref Float place, Float expected, Float value)
{
    __cmpxchg(place, expected, value);
}
intrinsic void InterlockedCompareExchangeFloatBitwise(ref Float place, Float expected, Float value,
    out Float old)
{
    old = __cmpxchg(place, expected, value);
}

// In a raw buffer the value decides.

intrinsic void WriteRaw.InterlockedAdd(uint address, uint value, optional out uint old)
{
    InterlockedAdd(__element<uint>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedMin(uint address, Word value, optional out uint old)
{
    InterlockedMin(__element<Word>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedMax(uint address, Word value, optional out uint old)
{
    InterlockedMax(__element<Word>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedAnd(uint address, uint value, optional out uint old)
{
    InterlockedAnd(__element<uint>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedOr(uint address, uint value, optional out uint old)
{
    InterlockedOr(__element<uint>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedXor(uint address, uint value, optional out uint old)
{
    InterlockedXor(__element<uint>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedExchange(uint address, uint value, out uint old)
{
    InterlockedExchange(__element<uint>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedCompareStore(uint address, uint expected, uint value)
{
    __cmpxchg(__element<uint>(self, address), expected, value);
}
intrinsic void WriteRaw.InterlockedCompareExchange(uint address, uint expected,
    uint value, out uint old)
{
    old = __cmpxchg(__element<uint>(self, address), expected, value);
}

// Barriers

intrinsic void GroupMemoryBarrier() = __barrier<BARRIER_SHARED_MEMORY>;
intrinsic void DeviceMemoryBarrier() = __barrier<BARRIER_DEVICE_MEMORY>;
intrinsic void AllMemoryBarrier() = __barrier<BARRIER_DEVICE_MEMORY | BARRIER_SHARED_MEMORY>;
intrinsic void GroupMemoryBarrierWithGroupSync() = __barrier<BARRIER_SYNC_GROUP | BARRIER_SHARED_MEMORY>;
intrinsic void DeviceMemoryBarrierWithGroupSync() = __barrier<BARRIER_SYNC_GROUP | BARRIER_DEVICE_MEMORY>;
intrinsic void AllMemoryBarrierWithGroupSync()
    = __barrier<BARRIER_SYNC_GROUP | BARRIER_DEVICE_MEMORY | BARRIER_SHARED_MEMORY>;

// Waves

family WaveBits = only uint, uint64_t;

intrinsic uint WaveGetLaneIndex() = __wave_index;
intrinsic uint WaveGetLaneCount() = __wave_size;
intrinsic bool WaveIsFirstLane() = __wave_isfirst;
intrinsic bool WaveActiveAnyTrue(bool condition) = __wave_any;
intrinsic bool WaveActiveAllTrue(bool condition) = __wave_all;
intrinsic boolX WaveActiveAllEqual(ValueX value) = __wave_allequal;
intrinsic uint4 WaveActiveBallot(bool condition) = __wave_ballot;
intrinsic ValueX WaveReadLaneAt(ValueX value, uint lane) = __wave_read;
intrinsic ValueX WaveReadLaneFirst(ValueX value) = __wave_readfirst;
intrinsic uint WaveActiveCountBits(bool bit) = __wave_count;
intrinsic NumberX WaveActiveSum(NumberX value) = __wave_reduce<COMBINE_ADD>;
intrinsic NumberX WaveActiveProduct(NumberX value) = __wave_reduce<COMBINE_MUL>;
intrinsic NumberX WaveActiveMin(NumberX value) = __wave_reduce<COMBINE_MIN>;
intrinsic NumberX WaveActiveMax(NumberX value) = __wave_reduce<COMBINE_MAX>;
intrinsic WaveBitsX WaveActiveBitAnd(WaveBitsX value) = __wave_reduce<COMBINE_AND>;
intrinsic WaveBitsX WaveActiveBitOr(WaveBitsX value) = __wave_reduce<COMBINE_OR>;
intrinsic WaveBitsX WaveActiveBitXor(WaveBitsX value) = __wave_reduce<COMBINE_XOR>;
intrinsic uint WavePrefixCountBits(bool bit) = __wave_prefixcount;
intrinsic NumberX WavePrefixSum(NumberX value) = __wave_prefix<COMBINE_ADD>;
intrinsic NumberX WavePrefixProduct(NumberX value) = __wave_prefix<COMBINE_MUL>;

// Quads

intrinsic NumberX QuadReadLaneAt(NumberX value, uint lane) = __quad_read;
intrinsic NumberX QuadReadAcrossX(NumberX value) = __quad_swap<ACROSS_X>;
intrinsic NumberX QuadReadAcrossY(NumberX value) = __quad_swap<ACROSS_Y>;
intrinsic NumberX QuadReadAcrossDiagonal(NumberX value) = __quad_swap<ACROSS_DIAGONAL>;
intrinsic bool IsHelperLane() = __ishelper;

intrinsic RealX ddx(RealX x) = __ddx;
intrinsic RealX ddy(RealX x) = __ddy;
intrinsic RealX ddx_coarse(RealX x) = __ddx<DERIVATIVE_COARSE>;
intrinsic RealX ddy_coarse(RealX x) = __ddy<DERIVATIVE_COARSE>;
intrinsic RealX ddx_fine(RealX x) = __ddx<DERIVATIVE_FINE>;
intrinsic RealX ddy_fine(RealX x) = __ddy<DERIVATIVE_FINE>;
intrinsic RealX fwidth(RealX x) { return __abs(__ddx(x)) + __abs(__ddy(x)); }

// Pixels

intrinsic void clip(floatX x) { __discard<void>(any(x < 0)); }
intrinsic uint GetRenderTargetSampleCount() = __targetsamples;
intrinsic float2 GetRenderTargetSamplePosition(int index) { return __sampleposition<float2>(_, index); }
intrinsic NumberX EvaluateAttributeCentroid(ref NumberX input) = __at_centroid;
intrinsic NumberX EvaluateAttributeAtSample(ref NumberX input, uint index) = __at_sample;
intrinsic NumberX EvaluateAttributeSnapped(ref NumberX input, int2 offset)
{
    return __at_offset(input, offset.x, offset.y);
}
intrinsic ValueX GetAttributeAtVertex(ref ValueX input, uint vertex) = __at_vertex;
