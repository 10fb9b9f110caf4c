// As in DXC, arguments go last to first for DXIL only, and an assignment's right side goes first.
// expect dxil: data = 21 12 15 0 4
// expect spirv: data = 12 12 15 0 4
RWStructuredBuffer<int> data;
static int count;

int next() { return ++count; }
int digits(int tens, int ones) { return tens * 10 + ones; }

int reset()
{
    count = 10;
    return 5;
}

[numthreads(1, 1, 1)] void main()
{
    data[0] = digits(next(), next());
    count = 0;
    int2 pair = int2(next(), next());
    data[1] = pair.x * 10 + pair.y;
    count += reset();
    data[2] = count;
    count = 2;
    data[next()] = next() + 1;
}
