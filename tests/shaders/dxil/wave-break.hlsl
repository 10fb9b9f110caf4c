// A wave operation before a `break` stays in the loop, among the lanes that leave together.
// run: -T cs_6_0
// given: data = 7 7 7 9
// expect: data = 3 3 3 1
// contains: @dx.break.cond
RWStructuredBuffer<uint> data;

[numthreads(4, 1, 1)] void main(uint thread : SV_GroupIndex)
{
    uint mine = data[thread], peers;
    for (;;) {
        if (WaveReadLaneFirst(mine) == mine) {
            peers = WaveActiveCountBits(true);
            break;
        }
    }
    data[thread] = peers;
}
