// A global resource may be passed to an `inout` parameter, and so may a struct cast to its base.
// expect: data = 5 6 2
RWStructuredBuffer<int> data;
struct Base { int a; };
struct Derived : Base { int b; };
void store(inout RWStructuredBuffer<int> buffer) { buffer[0] = 5; }
void bump(inout Base base) { base.a += 5; }
[numthreads(1, 1, 1)] void main()
{
    store(data);
    Derived d = {1, 2};
    bump((Base)d);
    data[1] = d.a;
    data[2] = d.b;
}
