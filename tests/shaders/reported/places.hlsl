// What is assigned to is worked out once, through any swizzles, and an argument is a copy.
// expect: failed = 0 9
#include "check.hlsli"
struct Bits { uint low : 4; int high : 4; };
struct Counter { uint value; void add(Counter other) { value += 1; value += other.value; } };
static uint calls;
uint next() { return calls++; }
void add17(inout uint x) { x += 17; }
void set(out uint index, out uint x) { index = 2; x = 9; }

[numthreads(1, 1, 1)] void main()
{
    uint4 v = uint4(1, 2, 3, 4) * run_time(1);
    v.wzy.zx = uint2(8, 9);
    v.zyx.yx[run_time(1)] = 7;
    CHECK(all(v == uint4(1, 8, 7, 9)));

    uint3x3 m = run_time(2);
    v.wx += ++(m[1].yx);
    CHECK(v.w == 12 && v.x == 4 && m._m10 == 3 && m._m12 == 2);

    float4 whole = 0;
    modf(float3(1.5, 2.25, -3.5) * run_time(1), whole.wxz);
    CHECK(all(whole == float4(2, 0, -3, 1)));

    uint a[3] = {0, 0, 0};
    a[next()] += 1;
    a[next()]++;
    add17(a[next()]);
    CHECK(calls == 3 && a[0] == 1 && a[1] == 1 && a[2] == 17);
    CHECK(next().xxx.z == 3 && calls == 4);

    uint i = run_time(1);
    set(i, a[i]);
    CHECK(a[1] == 9 && a[2] == 17);

    Bits bits = {run_time(1), -3};
    add17(bits.low);
    CHECK(all(bits.low.xx == 2) && all(bits.high.xxx == -3));
    CHECK((bits.low = run_time(33)) == 1);

    Counter counter = {run_time(1)};
    counter.add(counter);
    CHECK(counter.value == 3);
}
