// A variable that only a debugger would see keeps no resource in use, so none has to be bound.
// run: -T cs_6_0 -Zi -Qembed_debug -Od
// given: data = 3
// expect: data = 4
RWStructuredBuffer<int> data : register(u0);
Buffer<int> unbound : register(t0);

[RootSignature("UAV(u0)")] [numthreads(1, 1, 1)] void main()
{
    int ignored = unbound[0];
    int doubled = data[0] * 2;
    data[0]++;
}
