// A global resource may be passed to an `inout` parameter, and a derived struct to one of its base.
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
    bump(d);
    data[1] = d.a;
    data[2] = d.b;
}
