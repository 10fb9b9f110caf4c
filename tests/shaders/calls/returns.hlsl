// A return leaves its function from any depth, and only that function.
// given: data = 0 1 2 3 4
// expect: data = 0 1 2 3 4  10 11 22 33 44  -1 11 12 13 22  0 1 5 5 6  7 0
RWStructuredBuffer<int> data;

int ladder(int x)
{
    if (x == 0)
        return 10;
    int y = x * 11;
    if (x > 1) {
        if (x == 2)
            return y;
        y = x == 3 ? 33 : 44;
    } else {
        return y;
    }
    return y;
}

int find(int wanted)
{
    for (int i = 1; i < 4; i++) {
        for (int j = 1; j < 4; j++) {
            if (i * j > wanted)
                continue;
            if (i * j == wanted)
                return i * 10 + j;
        }
    }
    return -1;
}

void bound(inout int x)
{
    if (x < 2)
        return;
    {
        if (x == 4) {
            x = 6;
            return;
        }
    }
    x = 5;
}

[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < 5; i++) {
        int x = data[i];
        data[5 + i] = ladder(x);
        data[10 + i] = find(x);
        bound(x);
        data[15 + i] = x;
    }
    data[20] = 7;
    if (data[1] == 1)
        return;
    data[21] = 8;
}
