// A raw load of a vector need only read the components that are used.
// given: source = 1 2 3 4 5 6 7 8 9 10 11 12
// given: data = 0*3
// expect: data = 4 13 21
ByteAddressBuffer source;
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint base = data[0];
    data[0] = source.Load4(base).w;
    int4 second = asint(source.Load4(base + 16));
    data[1] = second.y + second.z;
    uint4 third = source.Load4(base + 32);
    for (uint i = 0; i < data[0] - 3; i++)
        third += third.wzyx;
    data[2] = third.x;
}
