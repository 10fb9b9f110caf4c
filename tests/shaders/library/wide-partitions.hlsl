// Partitions that span every word of the mask, in a partly active wave: natively and emulated.
// needs: interpreter
// wave: 128
// options: -T cs_6_0
// run: -T cs_6_7
// expect: result = 0x49249248 0x92492492 0x24924924 0x49249249  41 2583 126 -1
RWStructuredBuffer<uint4> result;

[numthreads(128, 1, 1)] void main(uint lane : SV_GroupIndex)
{
    if (lane == 0)
        return;
    uint4 group = WaveMatch((double)(lane % 3));
    uint4 prefixes = uint4(WaveMultiPrefixCountBits(true, group), WaveMultiPrefixSum(lane, group),
                           WaveMultiPrefixBitOr(lane & ~1, group), WaveMultiPrefixBitAnd(~0u, group));
    if (lane == 126) {
        result[0] = group;
        result[1] = prefixes;
    }
}
