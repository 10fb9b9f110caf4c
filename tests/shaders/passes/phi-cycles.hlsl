// A constant that only goes round nested loops is still that constant; one that changes is not.
// options: -T cs_6_0 -O3
// given: data = 2 3 0 0
// expect: data = 2 3 0 5
// lacks spirv: unreached
RWStructuredBuffer<uint> data;
RWStructuredBuffer<uint> unreached;
[numthreads(1, 1, 1)] void main()
{
    uint same = 0, other = 0;
    for (uint i = 0; i < data[0]; i++) {
        for (uint k = 0; k < data[1]; k++) {
            [branch] if (k == i + 1) {
                same = 0;
                other = i == 0 ? 5 : other;
            }
        }
    }
    if (same != 0)
        unreached[0] = 1;
    data[2] = same;
    data[3] = other;
}
