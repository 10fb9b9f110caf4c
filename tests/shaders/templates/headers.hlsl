// The headers that need no -I, and a variable template.
// expect: data = 2 3 1 2 1 0 1
#include <type_traits>
#include <vector_utils>
RWStructuredBuffer<int> data;
template<typename T> static const bool is_number = hlsl::is_arithmetic_vector<T>::value; // warning: extension
template<> static const bool is_number<bool> = true;
_Static_assert(!hlsl::is_signed<uint>::value && hlsl::is_vector<int1>::value, "traits");

[numthreads(1, 1, 1)] void main()
{
    int2 middle = hlsl::slice<1, 2>(int4(1, 2, 3, 4)), start = hlsl::slice<2>(int3(1, 2, 3));
    data[0] = middle.x;
    data[1] = middle.y;
    data[2] = start.x;
    data[3] = start.y;
    data[4] = is_number<float3>;
    data[5] = is_number<bool2>;
    data[6] = is_number<bool>;
}
