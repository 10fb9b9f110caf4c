// `__decltype` of an element is a reference, which templates tell from the element's own type.
// run: -T cs_6_0
// run: -T cs_6_0 -spirv
// given: data = 0 0 0 0 0 0
// expect: data = 1 2 3 0 1 7
RWStructuredBuffer<int> data;

template <typename T> struct Reference {
    static T array[1];
    using type = __decltype(array[0]);
};

template <typename T> struct Number;
template <> struct Number<int> { static const int value = 1; };
template <> struct Number<Reference<int>::type> { static const int value = 2; };
template <> struct Number<Reference<const int>::type> { static const int value = 3; };

template <typename T> struct Void { using type = void; };
template <typename T, typename = void> struct IsReference { static const int value = 1; };
template <typename T> struct IsReference<T, typename Void<T[1]>::type> { static const int value = 0; };

[numthreads(1, 1, 1)] void main()
{
    int list[2] = {7, 8};
    const int fixed[1] = {0};
    data[0] = Number<__decltype(list[0] + 1)>::value;
    data[1] = Number<__decltype(list[0])>::value;
    data[2] = Number<__decltype(fixed[0])>::value;
    data[3] = IsReference<int>::value;
    data[4] = IsReference<__decltype(list[1])>::value;
    __decltype(list[0]) copy = list[0];
    data[5] = copy;
}
