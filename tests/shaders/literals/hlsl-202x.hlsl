// In HLSL 202x numbers have C's types.
// options: -HV 202x
// given: data = -1
// expect: data = -1 1 4 8 8 4
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    data[1] = (data[0] & 0x80000000) >> 31;
    data[2] = sizeof(1);
    data[3] = sizeof(2147483648);
    data[4] = sizeof(1l);
    data[5] = sizeof(1.0);
}
