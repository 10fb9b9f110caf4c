// Swizzles and matrix members, as values and as places.
// given: data = 1 2 3 4
// expect: data = 1 2 3 4  4 1  3 2  8 7  6  2
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    int4 v = int4(data[0], data[1], data[2], data[3]);
    data[4] = v.abgr.x;
    data[5] = v.x.xx.y;
    int2x2 m = v;
    data[6] = m._m10_m01.x;
    data[7] = m._21_12.y;
    m._m11_m00 = int2(7, 8);
    data[8] = m[0][0];
    data[9] = m[1].y;
    v.wzy.zx = int2(5, 6);
    data[10] = v.w;
    data[11] = m[data[0] - 1][1.0];
}
