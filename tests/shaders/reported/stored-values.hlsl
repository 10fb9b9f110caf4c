// Bools, matrices and flat casts keep their values on the way through buffers.
// options: -fvk-use-dx-layout
// given: flags = 2 4
// given: Constants = 0..35
// expect: failed = 0 6
#include "check.hlsli"
StructuredBuffer<bool> flags;
RWStructuredBuffer<bool4> vectors;
RWStructuredBuffer<bool2x3> matrices;
cbuffer Constants { row_major int3x4 rows; column_major int3x4 columns; uint4 packed[2]; };
static const uint unpacked[8] = (uint[8])packed;

[numthreads(1, 1, 1)] void main()
{
    CHECK(flags[0] == flags[1] && flags[0] + flags[1] == 2);
    vectors[0].yw = isinf(float2(1.#INF, 1) * run_time(1));
    CHECK(vectors[0].y && !vectors[0].w);
    matrices[0] = bool2x3(1, 0, 1, run_time(1), 1, 0);
    matrices[1] = and(matrices[0], !matrices[2]);
    CHECK(matrices[1][1][0] && !matrices[1][run_time(1)][run_time(2)]);
    CHECK(rows[run_time(2)][run_time(3)] == 11);
    CHECK(all(columns[run_time(1)] == int4(13, 17, 21, 25)));
    CHECK(unpacked[run_time(5)] == 33);
}
