// With -fvk-use-dx-layout, buffers hold what they hold under Direct3D.
// run: -T cs_6_0 -spirv -fvk-use-dx-layout
// run: -T cs_6_0
// given: Constants = float 1 _ _ _  2 3 _ _  4 _ _ _  5 _ _ _  6 7 _ _  8 9 _ _  10 11 12 auto 2
// given: records = float 1 2 3 4 5  6 7 8 9 10
// expect: result = float 2 3 5 6 7 11 12 6 6 10
cbuffer Constants { float a[2]; float b; float1x3 thin; float c; float2x2 m; float d; uint which; };
struct Record { float3 p; float2 q; };
StructuredBuffer<Record> records;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)] void main()
{
    result[0] = a[1];
    result[1] = b;
    result[2] = thin._m01;
    result[3] = thin._m02;
    result[4] = c;
    result[5] = m._m11;
    result[6] = d;
    result[7] = thin[0][which];
    result[8] = records[1].p.x;
    result[9] = records[1].q.y;
}
