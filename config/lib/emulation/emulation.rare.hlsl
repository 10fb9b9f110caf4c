// The intrinsics of shader models 6.4 to 6.6, from operations that every target has.

intrinsic uint4 __unsigned_bytes(uint word) { return (word >> uint4(0, 8, 16, 24)) & 0xff; }
intrinsic int4 __signed_bytes(uint word) { return (int4)(word << uint4(24, 16, 8, 0)) >> 24; }
intrinsic uint __word(uint4 bytes) { return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24; }

intrinsic float dot2add(half2 a, half2 b, float sum) { return dot((float2)a, (float2)b) + sum; }
intrinsic uint dot4add_u8packed(uint a, uint b, uint sum)
{
    return dot(__unsigned_bytes(a), __unsigned_bytes(b)) + sum;
}
intrinsic int dot4add_i8packed(uint a, uint b, int sum)
{
    return dot(__signed_bytes(a), __signed_bytes(b)) + sum;
}

intrinsic uint4 unpack_u8u32(uint8_t4_packed word) { return __unsigned_bytes(word); }
intrinsic int4 unpack_s8s32(int8_t4_packed word) { return __signed_bytes(word); }
intrinsic uint16_t4 unpack_u8u16(uint8_t4_packed word) { return (uint16_t4)__unsigned_bytes(word); }
intrinsic int16_t4 unpack_s8s16(int8_t4_packed word) { return (int16_t4)__signed_bytes(word); }
intrinsic uint8_t4_packed pack_u8(Packed4 v) { return __word((uint4)v & 0xff); }
intrinsic int8_t4_packed pack_s8(Packed4 v) { return __word((uint4)v & 0xff); }
intrinsic uint8_t4_packed pack_clamp_u8(Clamped4 v) { return __word((uint4)clamp(v, 0, 255)); }
intrinsic int8_t4_packed pack_clamp_s8(Clamped4 v) { return pack_s8(clamp(v, -128, 127)); }

// The loops below run alike in all active lanes, so they rely on no reconvergence.

intrinsic uint __first_lane(uint4 lanes)
{
    uint4 first = firstbitlow(lanes) | uint4(0, 32, 64, 96);
    return min(min(first.x, first.y), min(first.z, first.w));
}
intrinsic uint4 __lanes_below(uint lane)
{
    uint4 word = uint4(0, 1, 2, 3);
    return select(word == lane >> 5, (1u << lane) - 1, select(word < lane >> 5, ~0u, 0u));
}

// Values match by their bits.
intrinsic bool __same_as(NumberX value, uint lane) where Number is Real
{
    return __same_as(asuint((floatX)value), lane);
}
intrinsic bool __same_as(NumberX value, uint lane) where Number is double
{
    uintX low, high;
    asuint(value, low, high);
    return and(__same_as(low, lane), __same_as(high, lane));
}
intrinsic bool __same_as(NumberX value, uint lane) { return all(value == WaveReadLaneAt(value, lane)); }

intrinsic uint4 WaveMatch(NumberX value)
{
    uint4 match = 0, left = WaveActiveBallot(true);
    do {
        bool same = __same_as(value, __first_lane(left));
        uint4 group = WaveActiveBallot(same);
        match = select(same, group, match);
        left &= ~group;
    } while (any(left));
    return match;
}

intrinsic NumberX __multi_prefix(NumberX value, uint4 mask, bool multiplies)
{
    NumberX result = 0;
    uint4 left = WaveActiveBallot(true), group = mask & left;
    do {
        bool same = __same_as(group, __first_lane(left));
        NumberX prefix = multiplies ? WavePrefixProduct(select(same, value, 1))
                                    : WavePrefixSum(select(same, value, 0));
        result = select(same, prefix, result);
        left &= ~WaveActiveBallot(same);
    } while (any(left));
    return result;
}
intrinsic NumberX WaveMultiPrefixSum(NumberX value, uint4 mask) { return __multi_prefix(value, mask, false); }
intrinsic NumberX WaveMultiPrefixProduct(NumberX value, uint4 mask) { return __multi_prefix(value, mask, true); }

intrinsic uint WaveMultiPrefixCountBits(bool bit, uint4 mask)
{
    uint4 counts = countbits(WaveActiveBallot(bit) & mask & __lanes_below(WaveGetLaneIndex()));
    return counts.x + counts.y + counts.z + counts.w;
}

intrinsic IntegerX __multi_prefix_bits(IntegerX value, uint4 mask, bool is_exclusive)
{
    IntegerX result = 0;
    uint4 left = WaveActiveBallot(true), earlier = mask & __lanes_below(WaveGetLaneIndex());
    do {
        uint lane = __first_lane(left);
        uint4 bit = left & __lanes_below(lane + 1);
        IntegerX other = select(any(earlier & bit), WaveReadLaneAt(value, lane), 0);
        result = is_exclusive ? result ^ other : result | other;
        left ^= bit;
    } while (any(left));
    return result;
}
intrinsic IntegerX WaveMultiPrefixBitAnd(IntegerX value, uint4 mask) { return ~WaveMultiPrefixBitOr(~value, mask); }
intrinsic IntegerX WaveMultiPrefixBitOr(IntegerX value, uint4 mask) { return __multi_prefix_bits(value, mask, false); }
intrinsic IntegerX WaveMultiPrefixBitXor(IntegerX value, uint4 mask) { return __multi_prefix_bits(value, mask, true); }
