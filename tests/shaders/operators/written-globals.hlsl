// Under -Gec a shader may write to its own copy of a constant.
// run: -T cs_6_0 -Gec -no-warnings
// given: $Globals = 5 7
// expect: data = 5 6 7
RWStructuredBuffer<int> data;
int written, other;
static int before = written;
int current() { return written; }
[numthreads(1, 1, 1)] void main()
{
    written++;
    data[0] = before;
    data[1] = current();
    data[2] = other;
}
