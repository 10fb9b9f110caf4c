// Up to HLSL 2018, `&&`, `||` and `?:` evaluate every operand, and work on each component.
// options: -HV 2018
// given: data = 0 1
// expect: data = 0 1 0 1 3 4 8 7 0 1
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    int calls = 0;
    data[2] = data[0] && ++calls;
    data[3] = true || ++calls;
    data[4] = data[1] ? ++calls : ++calls;
    data[5] = calls;
    int2 mask = int2(data[0], data[1]), chosen = mask ? 7 : 8, both = mask && 2.5;
    data[6] = chosen.x;
    data[7] = chosen.y;
    data[8] = both.x;
    data[9] = both.y;
}
