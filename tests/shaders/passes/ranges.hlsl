// Comparisons that an integer's bits decide, beside ones that only look as if they did.
// given: data = 0xffffffff 0x7fffffff 0*8
// expect: data = 0xffffffff 0x7fffffff 1 0 1 1 0 1 1 0
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint ones = data[0];
    int greatest = data[1];
    data[2] = (ones & 63) < 64;
    data[3] = (ones & 63) < 63;
    data[4] = (ones & 7) + (ones & 1) == 8;
    data[5] = (greatest & 0x7fffffff) + (greatest & 1) < 0;
    data[6] = (int)ones >> 4 >= 0;
    data[7] = (int)ones % 4 < 0;
    data[8] = (ones & 3) * 3 == 9;
    data[9] = (ones & 4) == 0 && ((ones + 1) & 4) == 0;
}
