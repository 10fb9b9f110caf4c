// The headers that come with the layers.
// given: data = 1 2 3 4 0*8
// expect: data = 3 4 1 2  1 0 1 0  1 0 1 0
#include <type_traits>
#include <vector_utils>
using namespace hlsl;
RWStructuredBuffer<uint4> data;

[numthreads(1, 1, 1)] void main()
{
    data[0] = uint4(slice<2, 2>(data[0]), slice<2>(data[0]));
    data[1] = uint4(is_arithmetic<half>::value, is_arithmetic<bool>::value, is_signed<float>::value,
                    is_signed<uint64_t>::value);
    data[2] = uint4(is_vector<int1>::value, is_vector<int>::value, is_arithmetic_vector<int3>::value,
                    is_arithmetic_vector<bool2>::value);
}
