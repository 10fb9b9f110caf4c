// A name that is declared after a template does not hide the one that the template saw.
// A specialization sees the namespace of its template, wherever it is written.
// expect: data = 1 2 3 4
RWStructuredBuffer<int> data;
static const int SCALE = 1;
namespace traits { static const int BIAS = 2; }

int pick(float x) { return 4; }
template<typename T> int picked(T x) { return pick(x); }
int pick(int x) { return 40; }

namespace inner {
template<typename T> T scale() { return SCALE; }
template<typename T> struct Biased { static T bias() { return traits::BIAS; } };
static const int SCALE = 10;
namespace traits { static const int BIAS = 20; }
struct Three { static int bias() { return 3; } };
}
template<> struct inner::Biased<uint> : Three {};

[numthreads(1, 1, 1)] void main()
{
    data[0] = inner::scale<int>();
    data[1] = inner::Biased<int>::bias();
    data[2] = inner::Biased<uint>::bias();
    data[3] = picked(data[0]);
}
