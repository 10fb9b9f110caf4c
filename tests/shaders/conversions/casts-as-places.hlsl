// A cast that only shortens a value can be assigned to, and leaves the rest alone.
// given: data = 1
// expect: data = 1  7 3 7 9  5 6 0  8 8 4  2
RWStructuredBuffer<int> data;
struct Long { int first; int3 rest; };
struct Short { int first; int2 rest; };
void set(out int2 v) { v = 2; }
[numthreads(1, 1, 1)] void main()
{
    int3x3 m = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    (int2x2)m = 7;
    ((int2x2)m)[data[0]].x += 0;
    data[1] = m[0][1];
    data[2] = m[0][2];
    data[3] = m[1][1];
    data[4] = m[2][2];
    int items[3] = {0, 0, 0}, pair[2] = {5, 6};
    (int[2])items = pair;
    data[5] = items[0];
    data[6] = items[data[0]];
    data[7] = items[2];
    Long whole = {1, 2, 3, 4};
    (Short)whole = (Short)8;
    data[8] = whole.first;
    data[9] = whole.rest.y;
    data[10] = whole.rest.z;
    set((int2)whole.rest);
    data[11] = whole.rest.y;
}
