// A body in a header means what it meant where it stands, whatever is declared after it.
// expect: data = 1 2 4 3 3 9
#include "header.hlsli"
RWStructuredBuffer<int> data;
int pick(int) { return 2; }
using namespace tools;

[numthreads(1, 1, 1)] void main()
{
    data[0] = early();
    data[1] = pick(0);
    data[2] = before_using();
    data[3] = choose(0.0f);
    data[4] = counted() + counted();
    data[5] = with_type();
}
