// Scalars spread, longer values truncate, and vectors and matrices of one size convert.
// options: -Wno-conversion
// given: data = 1 2 3 4
// expect: data = 1 2 3 4  2 2  1 2  3 4  4 5  1 2  2 4  1  9 9 3
RWStructuredBuffer<int> data;
static uint next = 4;
void put(int2 v) { data[next++] = v.x; data[next++] = v.y; }
[numthreads(1, 1, 1)] void main()
{
    int4 v = int4(data[0], data[1], data[2], data[3]);
    put(v.y);
    put(v);
    float2x2 m = v;
    put(m[1]);
    float3x3 big = {v.xyz, v.w, 5, 6, 7, 8, 9};
    float2x2 corner = big;
    put(corner[1]);
    int4x1 column = v;
    put(column);
    put(v.xyz + v.xy);
    data[next++] = big;
    (int2)v = 9;
    put(v.xy);
    data[next] = v.z;
}
