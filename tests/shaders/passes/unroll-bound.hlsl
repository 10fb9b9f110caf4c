// For DXIL, [unroll(n)] ends a loop after n iterations if its test is plain. For SPIR-V it is a hint.
// given: data = 5 0 0 0 0
// expect dxil: data = 5 3 5 5 5
// expect spirv: data = 5 5 5 5 5
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    uint i, count = data[0];
    [unroll(3)] for (i = 0; i < count; i++) {}
    data[1] = i;
    [unroll(3)] for (i = 0; i < count && i < 9; i++) {}
    data[2] = i;
    [unroll(3)] for (i = 0; i < data[0]; i++) {}
    data[3] = i;
    [unroll(3)] for (i = 0;; i++)
        if (i == count)
            break;
    data[4] = i;
}
