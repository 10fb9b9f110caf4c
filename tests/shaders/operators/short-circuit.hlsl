// From HLSL 2021 on, `&&`, `||` and `?:` evaluate only what they need.
// given: data = 0 1
// expect: data = 0 1 0 1 1 1
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    int calls = 0;
    data[2] = data[0] && ++calls;
    data[3] = data[1] || ++calls;
    data[4] = data[1] ? ++calls : ++calls;
    data[5] = calls;
}
