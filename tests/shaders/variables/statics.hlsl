// Statics start at zero and are initialized in order; a local one, once, when control gets there.
// given: data = 3
// expect: data = 3  0 1 3 6  13 13 13  1 2 3  20
RWStructuredBuffer<int> data;
static int untouched, calls;

int next() { return ++calls; }

static int first = next();
static int named_by_nothing = next();
static int third = next();
static const int from_buffer = data[0] * 2;

int remembered(int value)
{
    static int kept = value + 10;
    return kept;
}

int count()
{
    static int total;
    return ++total;
}

int look_up(int i)
{
    const int unit = 10;
    static const int table[] = {unit, unit * 2};
    return table[i];
}

[numthreads(1, 1, 1)] void main()
{
    int n = data[0];
    data[1] = untouched;
    data[2] = first;
    data[3] = third;
    data[4] = from_buffer;
    for (int i = 0; i < n; i++) {
        data[5 + i] = remembered(n + i);
        data[8 + i] = count();
    }
    data[11] = look_up(n - 2);
}
