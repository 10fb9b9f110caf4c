// A bound that is one of two constants is enough to unroll by.
// given: data = 1 0
// expect: data = 1 6
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint count = data[0] != 0 ? 3 : 2;
    [unroll] for (uint i = 0; i < count; i++)
        data[1] += i + 1;
}
