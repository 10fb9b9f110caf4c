// An atomic operation reaches its destination through `inout` parameters and methods.
// expect: data = 8 16
struct Tally {
    uint count;
    void add(uint amount) { InterlockedAdd(count, amount); }
};
RWStructuredBuffer<uint> data;
groupshared Tally tally;

void increment(inout uint destination) { InterlockedAdd(destination, 1); }

[numthreads(8, 1, 1)] void main(uint thread : SV_GroupIndex)
{
    if (thread == 0)
        tally.count = 0;
    GroupMemoryBarrierWithGroupSync();
    increment(data[0]);
    tally.add(2);
    GroupMemoryBarrierWithGroupSync();
    data[1] = tally.count;
}
