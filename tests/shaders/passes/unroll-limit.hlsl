// A count that no target could unroll is refused at once.
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    [unroll] for (uint i = 0; i < 100000000; i++) // error: more than 65536 iterations
        data[i] = i;
}
