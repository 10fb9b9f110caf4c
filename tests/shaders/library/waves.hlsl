// Reductions, scans and reads across a wave and a quad.
RWStructuredBuffer<uint> result;
static uint slot;
void put(uint x) { result[slot] = x; slot += 8; }

[numthreads(8, 1, 1)] void main(uint lane : SV_GroupIndex)
{
    slot = lane;
    // expect: result = 8 1 2 3 4 5 6 7
    put(WaveGetLaneIndex() + WaveGetLaneCount() * WaveIsFirstLane());
    // expect: result = 44*8
    put(WaveActiveSum(lane) + WaveActiveProduct(lane / 4 + 1.0));
    // expect: result = 7*8
    put(WaveActiveMax((int)lane - 4) - WaveActiveMin((int)lane - 4));
    // expect: result = 16*8
    put(WaveActiveBitOr(lane) + WaveActiveBitAnd(lane + 8) + WaveActiveBitXor(lane / 7));
    // expect: result = 173*8
    put(WaveActiveBallot(lane % 2).x + WaveActiveCountBits(lane > 4));
    // expect: result = 5*8
    put(WaveActiveAnyTrue(lane == 3) + 2 * WaveActiveAllTrue(lane) + 4 * WaveActiveAllEqual(lane / 8));
    // expect: result = 7*8
    put(WaveReadLaneAt(lane * 2, 3) + WaveReadLaneFirst(lane + 1));
    // expect: result = 0 0 1 3 6 10 15 21
    put(WavePrefixSum(lane));
    // expect: result = 1 2 4 8 16 33 66 131
    put(WavePrefixProduct(2u) + WavePrefixCountBits(lane > 3));
    // expect: result = 21 30 3 12 65 74 47 56
    put(QuadReadAcrossX(lane) + 10 * QuadReadAcrossY(lane));
    // expect: result = 13 12 11 10 57 56 55 54
    put(QuadReadAcrossDiagonal(lane) + 10 * QuadReadLaneAt(lane, 1));
}
