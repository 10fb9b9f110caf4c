// Partitioned waves and quad votes give the same values natively and from the lower layers.
// options: -T cs_6_0
// run: -T cs_6_7
// given: keys = 5 7 5 5 9 7 5 9
StructuredBuffer<uint> keys;
RWStructuredBuffer<uint> result;
static uint slot;
void put(uint x) { result[slot] = x; slot += 8; }

[numthreads(8, 1, 1)] void main(uint lane : SV_GroupIndex)
{
    slot = lane;
    uint4 group = WaveMatch(keys[lane]);
    // expect: result = 77 34 77 77 144 34 77 144
    put(group.x);
    // expect: result = 13 2 13 13 144 32 64 144
    put(WaveMatch(float2(keys[lane], lane / 4)).x);
    // expect: result = 0 0 1 4 0 2 8 5
    put(WaveMultiPrefixSum(lane + 1, group));
    // expect: result = 1 1 2 8 1 3 40 6
    put(WaveMultiPrefixProduct(lane + 2.0, group));
    // expect: result = 0 0 1 1 0 1 2 1
    put(WaveMultiPrefixCountBits(lane != 2, group));
    // expect: result = 0 0 1 3 0 2 7 5
    put(WaveMultiPrefixBitOr(lane + 1, group));
    // expect: result = 0 0 1 2 0 2 6 5
    put(WaveMultiPrefixBitXor(lane + 1, group));
    // expect: result = -1 -1 3 1 -1 4 0 7
    put(WaveMultiPrefixBitAnd(lane + 3, group));
    // expect: result = 2 2 2 2 1 1 1 1
    put(QuadAny(lane == 5) + 2 * QuadAll(lane != 5));
}
