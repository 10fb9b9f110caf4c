// By default a vector is aligned as its component, unless it would straddle 16 bytes.
// run: -T cs_6_0 -spirv
// given: Constants = float 1 2 3 4  5 _ _ _  6 _ _ _  7 _ _ _  8 9 _ _  10 11 _ _ auto 1
// given: records = float 1 2 3 4  5 6 7 _  8 9 10 11  12 13 14 _
// expect: result = float 1 4 5 7 9 10 1 8 11 14
cbuffer Constants { float a; float3 b; float c; float d[2]; float2x2 m; bool flag; };
struct Record { float2 p; float2 q; float3 r; };
StructuredBuffer<Record> records;
RWStructuredBuffer<float> result;

[numthreads(1, 1, 1)] void main()
{
    float values[] = {a, b.z, c, d[1], m[1][0], m[0][1], flag, records[1].p.x, records[1].q.y, records[1].r.z};
    for (uint i = 0; i < 10; i++)
        result[i] = values[i];
}
