// A value that a loop assigns after one of its exits still reaches that exit on later iterations.
// given: data = 5 3 0*6
// expect: data = 5 3 20 203 34 7 106 3
RWStructuredBuffer<uint> data;

uint last_before(uint stop)
{
    uint seen = 99;
    for (uint i = 0;; i++) {
        if (i == stop)
            return seen;
        seen = i * 10;
    }
}

uint find(uint rows, uint wanted)
{
    for (uint row = 0; row < rows; row++)
        for (uint column = 0; column < rows; column++) {
            switch (column) {
            case 1: continue;
            case 3: if (row * column == wanted) return row * 100 + column; break;
            }
            if (column > wanted)
                break;
        }
    return 7;
}

[numthreads(1, 1, 1)] void main()
{
    data[2] = last_before(data[1]);
    data[3] = find(data[0], 6);
    uint a = 3, b = 4;
    for (uint i = 0; i < data[0] - 1; i++) {
        uint t = a;
        a = b;
        b = t;
    }
    data[4] = a * 10 + b;
    data[5] = find(data[0], 2);
    uint sum = 100, k = 0;
    do {
        if (++k & 1)
            continue;
        sum += k;
    } while (k < data[0]);
    data[6] = sum;
    uint3 v = uint3(0, data[1], 1);
    while (v.x < data[0])
        v.x += v.z;
    data[7] = v.y;
}
