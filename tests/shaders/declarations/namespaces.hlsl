// Names are found through nesting, qualifiers, `using` and the types of a call's arguments.
// expect: data = 1 2 3 10 20 30 7 5 40 1
RWStructuredBuffer<int> data;
static const int value = 1;
namespace outer {
static const int value = 2;
namespace inner {
static const int value = 3;
int nearest() { return value; }
}
struct Tag { int number; };
int pick(int) { return 10; }
int read(Tag tag);
}
namespace other { int pick(float2) { return 20; } static const int five = 5; }
namespace outer { int again() { return value; } }
int outer::read(Tag tag) { return tag.number + value; }
int pick(bool3) { return 30; }
using namespace outer::inner;
using other::pick;

[numthreads(1, 1, 1)] void main()
{
    data[0] = ::value;
    data[1] = outer::again();
    data[2] = nearest();
    data[3] = outer::pick(0);
    data[4] = pick(float2(0, 0));
    data[5] = pick(bool3(true, true, true));
    outer::Tag tag = {5};
    data[6] = read(tag);
    {
        using namespace other;
        data[7] = five;
    }
    int five = 40, other = 0;
    data[8] = five + other;
    data[9] = other::five == 5;
}
