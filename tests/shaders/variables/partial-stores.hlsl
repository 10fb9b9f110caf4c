// Swizzles, rows and components are assigned in locals, shared memory, buffers and texels alike.
// given: index = 1
// given: stored = 1 2 3 4
// resource: image rgba32i 1x1
// given: image = 1 2 3 4
// expect: result = 20 7 10 4  1 9 30 4  5 2 8 6  5 2 0 0  3 6 5 4
// expect: stored = 1 12 30 40
// expect: image = 6 7 3 5
StructuredBuffer<int> index;
RWStructuredBuffer<int4> result, stored;
RWTexture2D<int4> image;
groupshared int4 shared_vector;

[numthreads(1, 1, 1)] void main()
{
    int i = index[0];
    int4 v = {1, 2, 3, 4};
    v.zx = int2(10, 20);
    v[i] = 7;
    result[0] = v;

    shared_vector = int4(1, 2, 3, 4);
    shared_vector.wzy.yz = int2(30, 8);
    shared_vector[i]++;
    result[1] = shared_vector;

    int2x2 m = {1, 2, 3, 4};
    m._m00_m11 = int2(5, 6);
    m[i][i - 1] = 8;
    result[2] = int4(m);
    m[i] = 0;
    result[3] = int4(m);

    v = int4(1, 2, 3, 4);
    v.wzyx = v + int4(3, 3, 3, -1);
    result[4] = v;

    stored[0].wz = int2(40, 30);
    stored[0][i] += 10;
    image[uint2(0, 0)].wx = int2(5, 6);
    image[uint2(0, 0)][i] = 7;
}
