// Gathers with four offsets, and the atomics of raw buffers on other types than uint.

// Each component comes from a gather of its own.

intrinsic Value4 __diagonal(Value4 a, Value4 b, Value4 c, Value4 d) { return Value4(a.x, b.y, c.z, d.w); }
intrinsic Value4 __diagonal(Value4 a, Value4 b, Value4 c, Value4 d, out uint status)
{
    uint4 each = uint4(__status<uint>(a), __status<uint>(b), __status<uint>(c), __status<uint>(d));
    status = select(__ismapped<bool>(each.x), each.y, each.x);
    status = select(__ismapped<bool>(status), each.z, status);
    status = select(__ismapped<bool>(status), each.w, status);
    return __diagonal(a, b, c, d);
}
intrinsic Component4 Planar.GatherRed(SamplerState s, floatP p,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherRed(s, p, a), self.GatherRed(s, p, b),
                      self.GatherRed(s, p, c), self.GatherRed(s, p, d), status);
}
intrinsic Component4 Planar.GatherGreen(SamplerState s, floatP p,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherGreen(s, p, a), self.GatherGreen(s, p, b),
                      self.GatherGreen(s, p, c), self.GatherGreen(s, p, d), status);
}
intrinsic Component4 Planar.GatherBlue(SamplerState s, floatP p,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherBlue(s, p, a), self.GatherBlue(s, p, b),
                      self.GatherBlue(s, p, c), self.GatherBlue(s, p, d), status);
}
intrinsic Component4 Planar.GatherAlpha(SamplerState s, floatP p,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherAlpha(s, p, a), self.GatherAlpha(s, p, b),
                      self.GatherAlpha(s, p, c), self.GatherAlpha(s, p, d), status);
}
intrinsic Component4 Planar.GatherCmpRed(SamplerComparisonState s, floatP p, float z,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherCmpRed(s, p, z, a), self.GatherCmpRed(s, p, z, b),
                      self.GatherCmpRed(s, p, z, c), self.GatherCmpRed(s, p, z, d), status);
}
intrinsic Component4 Planar.GatherCmpGreen(SamplerComparisonState s, floatP p, float z,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherCmpGreen(s, p, z, a), self.GatherCmpGreen(s, p, z, b),
                      self.GatherCmpGreen(s, p, z, c), self.GatherCmpGreen(s, p, z, d), status);
}
intrinsic Component4 Planar.GatherCmpBlue(SamplerComparisonState s, floatP p, float z,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherCmpBlue(s, p, z, a), self.GatherCmpBlue(s, p, z, b),
                      self.GatherCmpBlue(s, p, z, c), self.GatherCmpBlue(s, p, z, d), status);
}
intrinsic Component4 Planar.GatherCmpAlpha(SamplerComparisonState s, floatP p, float z,
    int2 a, int2 b, int2 c, int2 d, optional out Status status)
{
    return __diagonal(self.GatherCmpAlpha(s, p, z, a), self.GatherCmpAlpha(s, p, z, b),
                      self.GatherCmpAlpha(s, p, z, c), self.GatherCmpAlpha(s, p, z, d), status);
}

// Atomics

family LongWord = uint64_t, int64_t;

intrinsic void WriteRaw.InterlockedAdd64(uint address, uint64_t value, optional out uint64_t old)
{
    InterlockedAdd(__element<uint64_t>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedMin64(uint address, LongWord value, optional out uint64_t old)
{
    InterlockedMin(__element<LongWord>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedMax64(uint address, LongWord value, optional out uint64_t old)
{
    InterlockedMax(__element<LongWord>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedAnd64(uint address, uint64_t value, optional out uint64_t old)
{
    InterlockedAnd(__element<uint64_t>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedOr64(uint address, uint64_t value, optional out uint64_t old)
{
    InterlockedOr(__element<uint64_t>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedXor64(uint address, uint64_t value, optional out uint64_t old)
{
    InterlockedXor(__element<uint64_t>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedExchange64(uint address, uint64_t value, out uint64_t old)
{
    InterlockedExchange(__element<uint64_t>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedCompareStore64(uint address, uint64_t expected, uint64_t value)
{
    __cmpxchg(__element<uint64_t>(self, address), expected, value);
}
intrinsic void WriteRaw.InterlockedCompareExchange64(uint address, uint64_t expected,
    uint64_t value, out uint64_t old)
{
    old = __cmpxchg(__element<uint64_t>(self, address), expected, value);
}
intrinsic void WriteRaw.InterlockedExchangeFloat(uint address, float value, out float old)
{
    InterlockedExchange(__element<float>(self, address), value, old);
}
intrinsic void WriteRaw.InterlockedCompareStoreFloatBitwise(uint address, float expected, float value)
{
    __cmpxchg(__element<float>(self, address), expected, value);
}
intrinsic void WriteRaw.InterlockedCompareExchangeFloatBitwise(uint address, float expected,
    float value, out float old)
{
    old = __cmpxchg(__element<float>(self, address), expected, value);
}
