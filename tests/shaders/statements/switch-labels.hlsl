// Labels may stand in nested blocks, and conditions may declare variables.
// given: data = 0 1 2 3 4
// expect: data = 11 10 100 -1 10
RWStructuredBuffer<int> data;
int classify(int x)
{
    int sum = 0;
    switch (int selector = x) {
    case 0: {
        sum += 1;
    case 1:
        sum += 10;
    } break;
    case 1 + 1:
        return selector * 50;
    default:
        sum = -1;
    }
    return sum;
}

[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < 4; i++)
        data[i] = classify(data[i]);
    int remaining = data[4], total = 0;
    while (int step = remaining--)
        total += step;
    if (int found = total)
        data[4] = found;
}
