// For DXIL, a loop that must be unrolled needs a bound.
// run: -T cs_6_0
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    [unroll] for (uint i = 0; i < data[0]; i++) // error: cannot unroll
        data[i + 1] = i;
}
