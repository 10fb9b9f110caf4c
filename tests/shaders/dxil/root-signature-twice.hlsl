// Of two root signatures, the last one counts.
// given: data = 3
// expect: data = 4
RWStructuredBuffer<int> data : register(u0);

[RootSignature("")] [RootSignature("UAV(u0)")] [numthreads(1, 1, 1)] void main() { data[0]++; }
