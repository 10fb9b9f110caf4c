// Arrays of structs become an array of scalars for each field.
// run: -T cs_6_0
// given: data = 1 2 0*4
// expect: data = 1 2 60 1 14 6
// contains: addrspace(3) global [12 x i32]
struct Cell { uint3 v; bool on; uint grid[2][2]; };
struct Row { float unused; uint2 values; };
groupshared Cell cells[4];
groupshared uint total;
static const Row table[3] = {{0, 1, 2}, {0, 3, 4}, {0, 5, 6}};
RWStructuredBuffer<uint> data;

[numthreads(4, 1, 1)] void main(uint thread : SV_GroupIndex)
{
    uint one = data[0], two = data[1];
    if (thread == 0)
        total = 0;
    cells[thread].v = uint3(10, 20, 30) * thread;
    cells[thread].on = thread & 1;
    cells[thread].grid[one][thread & 1] = thread * thread;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(total, cells[thread].grid[1][thread & 1]);
    GroupMemoryBarrierWithGroupSync();
    if (thread != 0)
        return;
    data[2] = cells[two].v[two];
    data[3] = cells[two + 1].on;
    data[4] = total;
    data[5] = table[two].values[one];
}
