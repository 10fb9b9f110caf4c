// For SPIR-V, an [unroll] loop whose counter doubles is left to the driver.
// options: -T cs_6_0 -O3
// given: data = 0 1 2 3 4 5 6 7 8
// expect: data = 15
// contains spirv: Unroll
// lacks dxil: phi
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main()
{
    [unroll] for (uint k = 1; k <= 8; k <<= 1)
        data[0] += data[k];
}
