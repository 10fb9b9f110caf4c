// For DXIL, [unroll(n)] ends a loop after n iterations. For SPIR-V it is a hint.
// given: data = 5 0
// expect dxil: data = 5 3
// expect spirv: data = 5 5
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint i;
    [unroll(3)] for (i = 0; i < data[0]; i++) {}
    data[1] = i;
}
