// A template can be another's argument or default, and is deduced.
// given: data = 2
// expect: data = 2  2 1 0 2 12 4 2
RWStructuredBuffer<int> data;

template<typename T> struct Box { T value; };
template<typename T> struct Twice { static T of(T x) { return 2 * x; } };
template<typename T> using Boxed = Box<T>;
template<typename T = int> using Plain = T;

template<template<typename> class Outer, typename T> struct Wrapped { Outer<T> inner; };
template<template<typename> class Outer> struct Passed { Wrapped<Outer, int> wrapped; };

template<typename T> struct IsInstance { static const int value = 0; };
template<template<typename> class C, typename T> struct IsInstance<C<T> > {
    static const int value = 1;
};

template<template<typename> class C, typename T> T unbox(C<T> box) { return box.value; }
template<template<typename, int> class C> int size_of_three() { return sizeof(C<float, 3>); }
template<typename T, template<typename> class Rule = Twice> T apply(T x) { return Rule<T>::of(x); }

[numthreads(1, 1, 1)] void main()
{
    Passed<Box> passed = {data[0]};
    Wrapped<Boxed, Plain> aliased = {data[0]};
    data[1] = passed.wrapped.inner.value;
    data[2] = IsInstance<Box<int> >::value;
    data[3] = IsInstance<int>::value;
    data[4] = unbox(passed.wrapped.inner);
    data[5] = size_of_three<vector>();
    data[6] = apply(data[0]);
    data[7] = aliased.inner.value;
}
