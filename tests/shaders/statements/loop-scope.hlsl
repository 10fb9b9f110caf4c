// Before 2021 a loop's variable outlives the loop.
// options: -T cs_6_0 -HV 2018
// expect: data = 3 5
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    for (int i = 0; i < 3; i++) {}
    data[0] = i;
    for (int i = 0; i < 5; i++) {} // warning: declared again
    data[1] = i;
}
