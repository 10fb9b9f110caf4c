// A type, an intrinsic or a number that has been met before is still looked up where it stands.
// run: -T cs_6_0
// run: -T cs_6_0 -spirv
// given: data = 3 0 0 0 0 0 0 0
// expect: data = 3 5 7 100 4 9 1 2
RWStructuredBuffer<int> data;
typedef int Count;
int before(Count x) { return max(x, 5) + int2(0, 1).x; }

struct Box {
    int int2;
    int max(int a, int b) { return 100; }
    int get() { return max(int2, 5); }
};

namespace inner {
typedef float Count;
int halves(int x) { return int(Count(x) / 2 * 6); }
}

[numthreads(1, 1, 1)] void main()
{
    int x = data[0];
    data[1] = before(x);
    {
        int Count = 4, max = x;
        data[2] = (Count) + max;
    }
    Box box = {x};
    data[3] = box.get();
    data[4] = (Count)+4;
    data[5] = inner::halves(x);
    // The same types of arguments, but the literals' values choose the width.
    data[6] = max(0, 1);
    data[7] = int(max(0, 0x200000000) / 0x100000000);
}
