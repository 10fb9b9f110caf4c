// Unrolled loops keep their early exits, and make indices into local arrays constant.
// given: data = 2 0*4
// expect: data = 2 3 20 19 15
// lacks dxil: alloca
RWStructuredBuffer<uint> data;
static const uint counts[3] = {1, 2, 3};

[numthreads(1, 1, 1)] void main()
{
    uint stop = data[0], sum = 0, i;
    [unroll] for (i = 0; i < 8; i++) {
        if (i > stop)
            break;
        sum += i;
    }
    data[1] = sum;

    uint squares[4];
    [unroll] for (i = 0; i < 4; i++)
        squares[i] = i * i * stop;
    data[2] = squares[1] + squares[3];

    sum = 0;
    [unroll] for (i = 0; i < 3; i++)
        [unroll] for (uint k = 0; k < counts[i]; k++) {
            if (k == stop)
                continue;
            sum += i + k + 2;
        }
    data[3] = sum + 1;

    sum = 0;
    [unroll] for (float x = 8; x >= 1; x *= 0.5)
        sum += x;
    data[4] = sum;
}
