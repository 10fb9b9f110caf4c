// A load is repeated after anything that may have written its place.
// given: data = 0 1 0*3
// expect: data = 3 1 15 7 3
RWStructuredBuffer<uint> data;
groupshared uint cells[2];

[numthreads(1, 1, 1)] void main()
{
    uint one = data[1];
    cells[1] = 5;
    uint before = cells[1];
    if (one != 0)
        cells[one] = 10;
    data[2] = before + cells[1];

    cells[0] = 4;
    InterlockedAdd(cells[one - 1], 3);
    data[3] = cells[0];

    uint first = data[0];
    while (data[0] < 3)
        data[0] += one;
    data[4] = data[0] - first;
}
