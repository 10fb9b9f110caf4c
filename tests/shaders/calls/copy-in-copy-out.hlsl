// Arguments are copies, which go back on return to places that are computed once.
// given: data = 1 2 3 4
// expect: data = 1 2 3 4  11 1  7 2  20 10  2 21  4 1 3 2  5
RWStructuredBuffer<int> data;
static int counter;

int add_ten(inout int value)
{
    value += 10;
    int seen = counter;
    counter = 100;
    return seen;
}

void set(out int value, int to) { value = to; }
void exchange(inout int2 pair) { pair = pair.yx; }
void halve(inout float value) { value = value / 2 + 0.25; }

void both(inout int first, inout int second)
{
    first += 10;
    second += 20;
}

void maybe(out int value, bool wanted)
{
    if (wanted)
        value = 9;
}

[numthreads(1, 1, 1)] void main()
{
    counter = data[0];
    int seen = add_ten(counter);
    data[4] = counter;
    data[5] = seen;

    int values[3] = {0, 0, 0};
    int i = data[0];
    set(values[i++], 7);
    data[6] = values[1];
    data[7] = i;

    int2 pair = {10, 20};
    exchange(pair);
    data[8] = pair.x;
    data[9] = pair.y;

    int whole = data[3];
    halve(whole);
    data[10] = whole;
    int twice = data[0];
    both(twice, twice);
    data[11] = twice;

    int4 quad = {data[0], data[1], data[2], data[3]};
    exchange(quad.xw);
    exchange(quad.yw);
    data[12] = quad.x;
    data[13] = quad.y;
    data[14] = quad.z;
    data[15] = quad.w;

    int kept = 5;
    maybe(kept, data[0] == 0);
    data[16] = kept;
}
