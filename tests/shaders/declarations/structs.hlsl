// Methods, bases, interfaces, static members, nested and local types, and operators.
// expect: data = 3 13 6 4 9 8 42 12 5 7
RWStructuredBuffer<int> data;
interface Sized { int size(); };
struct Base {
    int first;
    int get() { return later() + first; }
    int later() { return 2; }
};
struct Derived : Base, Sized {
    enum { CAPACITY = 4 };
    struct Inner { int values[CAPACITY]; };
    static const int FACTOR = 3;
    static int counter;
    int second;
    int get() { return Base::get() + second; }
    int size() { return CAPACITY; }
    static int scale(int x);
    Derived operator+(int x) { Derived sum = this; sum.second += x; return sum; }
    int operator[](int i) { return i == 0 ? first : second; }
};
int Derived::counter = 8;
int Derived::scale(int x) { return x * FACTOR; }
typedef struct { int a, b; } Pair, Pairs[2];
using Number = int;

[numthreads(1, 1, 1)] void main()
{
    Derived d = {1, 10};
    data[0] = d.Base::get();
    data[1] = d.get();
    data[2] = Derived::scale(2);
    data[3] = sizeof(Derived::Inner) / d.size();
    data[4] = d.scale(Derived::FACTOR);
    data[5] = Derived::counter++;
    const int six = 6;
    struct Local { int x; int times() { return x * six; } } local = {7};
    data[6] = local.times();
    data[7] = (d + 2)[1];
    Pairs pairs = {1, 2, 3, 4};
    data[8] = pairs[0].a + pairs[1].b;
    auto seven = Number(7.5);
    data[9] = seven;
}
