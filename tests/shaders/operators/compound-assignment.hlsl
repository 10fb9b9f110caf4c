// A compound assignment computes in the common type, and finds its place once.
// given: data = 5 1
// expect: data = 5 1 7 1 13 2 3 5 7 0 -1
RWStructuredBuffer<int> data;
[numthreads(1, 1, 1)] void main()
{
    int i = data[0];
    i *= 1.5;
    data[2] = i;
    int index = 0, items[2] = {10, 20};
    items[index++] += 3;
    data[3] = index;
    data[4] = items[0];
    int3 v = data[1];
    v.zx += int2(1, 2);
    data[5] = v.z;
    data[6] = v.x;
    data[7] = data[0]++;
    data[8] = ++data[0];
    data[0] -= 2;
    bool flag = data[1];
    flag &= 2;
    data[9] = flag;
    data[10] = -data[0] % 2;
}
