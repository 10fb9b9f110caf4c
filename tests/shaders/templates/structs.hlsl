// Instances, partial and explicit specializations, member templates and members defined outside.
// expect: data = 0 1 2 3 4 55 7 12 5 9 3 2
RWStructuredBuffer<int> data;
template<typename A, typename B = A> struct Match { static const int value = 0; };
template<typename T> struct Match<T, T> { static const int value = 1; };
template<typename T, int N> struct Match<vector<T, N>, bool> { static const int value = N; };
template<typename T, int N> struct Match<T[N], bool> { static const int value = N; };
template<> struct Match<int, int> { static const int value = 4; };

template<int N> struct Fibonacci { enum { value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value }; };
template<> struct Fibonacci<1> { enum { value = 1 }; };
template<> struct Fibonacci<0> { enum { value = 0 }; };

template<typename T, int N = 2> struct Stack {
    T items[N];
    static const int capacity;
    T top();
    template<typename U> U scaled(U factor) { return top() * factor; }
    template<int I> T at();
    Stack reversed() { Stack other = {items[1], items[0]}; return other; }
    T never_used() { return items.no_such_member; }
};
template<typename T, int N> const int Stack<T, N>::capacity = N;
template<typename T, int N> T Stack<T, N>::top() { return items[N - 1]; }
template<typename T, int N> template<int I> T Stack<T, N>::at() { return items[I]; }
template<> float Stack<float, 1>::top() { return 9; }
template<typename T> struct Counted : Stack<T> { int count; };
template<typename T, int N> int depth(Stack<T, N> stack) { return N; }

[numthreads(1, 1, 1)] void main()
{
    data[0] = Match<int, float>::value;
    data[1] = Match<float>::value;
    data[2] = Match<float2, bool>::value;
    data[3] = Match<float[3], bool>::value;
    data[4] = Match<int>::value;
    data[5] = Fibonacci<10>::value;
    Stack<int> stack = {4, 7};
    data[6] = stack.top();
    data[7] = stack.reversed().scaled(3);
    Stack<Stack<int, 1>> nested = {5, 6};
    data[8] = nested.at<0>().template at<0>();
    Stack<float, 1> special = {1};
    data[9] = special.top();
    data[10] = Stack<bool, 3>::capacity;
    data[11] = depth((Counted<int>)0);
}
