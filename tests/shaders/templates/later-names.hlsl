// A name that is declared after a template does not hide the one that the template saw.
// expect: data = 1 2
RWStructuredBuffer<int> data;
static const int SCALE = 1;
namespace traits { static const int BIAS = 2; }

namespace inner {
template<typename T> T scale() { return SCALE; }
template<typename T> struct Biased { static T bias() { return traits::BIAS; } };
static const int SCALE = 10;
namespace traits { static const int BIAS = 20; }
}

[numthreads(1, 1, 1)] void main()
{
    data[0] = inner::scale<int>();
    data[1] = inner::Biased<int>::bias();
}
