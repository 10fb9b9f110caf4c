// Even at -Od, DXIL drops a product with zero and the resource that only it read.
// run: -T cs_6_0 -Od
// given: data = float 1 1 1 5
// expect: data = float 1 0 1 5
// lacks: textureLoad
Texture2D<float> unbound : register(t0);
RWStructuredBuffer<float> data : register(u0);
[RootSignature("UAV(u0)")]
[numthreads(1, 1, 1)] void main()
{
    float zero = 0;
    data[1] = unbound[uint2(0, 0)] * zero;
    data[3] = mad(zero, unbound[uint2(1, 0)], data[3]);
}
