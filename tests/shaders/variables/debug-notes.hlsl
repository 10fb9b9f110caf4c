// With debug information at -Od, the IR follows the variables of each inlined call.
// options: -T cs_6_0 -Zi -Od -fcgl
// contains: noted sum: i32
// contains: noted value: i32 parameter(1)
// contains: note i32 1
// contains: note i32 1 #1
// contains: note i32 2 #1
// contains: note i32 2
RWStructuredBuffer<int> data;

void twice(inout int value) { value *= 2; }

[numthreads(1, 1, 1)] void main()
{
    int sum = 1;
    twice(sum);
    data[0] = sum;
}
