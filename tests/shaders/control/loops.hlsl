// `continue` goes to a loop's step or test, and a test may call functions that return early.
// given: data = 5
// expect: data = 5  4 9 1 5 3
RWStructuredBuffer<int> data;

bool below(int i, int limit)
{
    if (i < limit)
        return true;
    return false;
}

int after(int i)
{
    for (;;)
        if (++i > 0)
            return i;
}

[numthreads(1, 1, 1)] void main()
{
    int n = data[0], sum = 0;
    for (int i = 0; below(i, n); i = after(i)) {
        if (i % 2 == 0)
            continue;
        sum += i;
    }
    data[1] = sum;

    int j = 0;
    sum = 0;
    do {
        if (++j % 2 == 0)
            continue;
        sum += j;
    } while (below(j, n));
    data[2] = sum;

    sum = 0;
    do {
        sum++;
        if (n == 5)
            break;
        sum++;
    } while (false);
    data[3] = sum;

    sum = 0;
    while (n-- > 0)
        sum++;
    data[4] = sum;

    while (true)
        if (--sum == 3)
            break;
    data[5] = sum;
}
