// Before HLSL 2021, structs with the same leaves convert without a cast.
// options: -HV 2018
// given: data = 1 2
// expect: data = 2 1
RWStructuredBuffer<int> data;
struct A { int x, y; };
struct B { int2 both; };
int2 swapped(B b) { return b.both.yx; }
[numthreads(1, 1, 1)] void main()
{
    A a = {data[0], data[1]};
    int2 result = swapped(a);
    data[0] = result.x;
    data[1] = result.y;
}
