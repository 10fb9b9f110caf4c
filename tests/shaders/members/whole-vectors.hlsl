// From model 6.9, vectors stay whole, also those that come in parts for an operation without an
// overload for them.
// run: -T cs_6_9
// needs: interpreter
// given: data = 1.0 -2.0 3.0 -4.0 5.0 0.5 0.25 8.0
// given: matrices = 1.0 2.0 3.0 4.0
// expect: data = 1.0 2.0 3.0 4.0 5.0 55.0 2.0 5.0 0x3c00 0xc000 0x4200 0xc400 0x4500 0 31 1 31 2
// contains: @dx.op.rawBufferVectorLoad.v5f32
// contains: @dx.op.unary.v5f32
// contains: @dx.op.dot.v5f32
// contains: @dx.op.legacyF32ToF16
typedef vector<float, 5> float5;
RWByteAddressBuffer data;
StructuredBuffer<float2x2> matrices;
[numthreads(1, 1, 1)] void main()
{
    float5 v = data.Load<float5>(0);
    data.Store(0, abs(WaveReadLaneFirst(v)));
    data.Store(20, dot(v, v));
    data.Store(24, matrices[0][0] + data.Load<float2>(0));
    data.Store(32, f32tof16(v));
    data.Store(52, firstbithigh((vector<uint, 5>)(vector<int, 5>)v));
}
