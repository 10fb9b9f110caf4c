// Stores are forwarded past stores to other parts of an array, but not past ones that may overlap.
// given: data = 1 0*6
// expect: data = 1 11 25 7 9 6 30
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint one = data[0];
    uint2 pairs[3] = {1, 2, 3, 4, 5, 6};
    pairs[1] = uint2(10, 20);
    pairs[0].x = one;
    data[1] = pairs[1].x + pairs[0].x;
    pairs[one].x = 5;
    data[2] = pairs[1].x + pairs[1].y;
    pairs[2][one] = 7;
    data[3] = pairs[2].y;

    uint values[2] = {one, 3};
    values[one] = 9;
    uint before[2] = values;
    uint sum = 0;
    for (uint i = 0; i < one + 1; i++) {
        data[4] = before[one];
        sum += values[1];
        values[one] = 21;
    }
    data[6] = sum;

    uint weights[3];
    weights[0] = 4;
    weights[1] = 6;
    weights[2] = 8;
    data[5] = weights[one];
}
