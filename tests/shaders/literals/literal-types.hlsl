// A number without a suffix has 64 bits until it takes the type of what it meets.
// given: data = -1 1 40
// expect: data = -1 1 40 -1 1 256 3 -2 0x80000000 0x3fc00000 1 7
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    int negative = data[0];
    bool yes = data[1];
    data[3] = (negative & 0x80000000) >> 31;
    data[4] = (negative & 0x80000000u) >> 31;
    data[5] = (1 << 40) >> 32;
    data[6] = 7 / 2 * 1.0;
    uint quotient = (yes ? -4 : 4) / 2;
    data[7] = quotient;
    data[8] = yes ? 0x80000000 : 0;
    data[9] = asint((yes ? 3 : 1) * 0.5);
    data[10] = (yes ? 0xffffffff : 0) > -1;
    data[11] = dot(1.xxx, int3(1, 2, 4));
}
