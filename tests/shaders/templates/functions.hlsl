// Deduction, explicit arguments, specialization, ordering and substitution failure.
// expect: data = 4 3 6 9 1 2 3 4 100 200 120 7 23 8 6
RWStructuredBuffer<int> data;
template<typename T> T twice(T x) { return x + x; }
template<typename T, int N> int length_of(vector<T, N> v) { return N; }
template<typename T, int R, int C> int cells(matrix<T, R, C> m) { return R * C; }
template<typename T, uint N> T sum(T items[N])
{
    T total = 0;
    for (uint i = 0; i < N; i++)
        total += items[i];
    return total;
}
template<typename T> int kind(T x) { return 1; }
template<typename T, int N> int kind(vector<T, N> x) { return 2; }
template<> int kind<bool>(bool x) { return 3; }
int kind(uint x) { return 4; }

template<bool Condition, typename T = void> struct enable_if {};
template<typename T> struct enable_if<true, T> { using type = T; };
template<typename T> typename enable_if<sizeof(T) == 4, int>::type by_size(T x) { return 100; }
template<typename T> typename enable_if<(sizeof(T) > 4), int>::type by_size(T x) { return 200; }

template<int N> int factorial() { return N * factorial<N - 1>(); }
template<> int factorial<0>() { return 1; }
template<typename T> T declared_first(T x, int offset = 2);
int caller() { return declared_first(5); }
template<typename U> U declared_first(U value, int more) { return value + more; }
template<typename To, typename From, int Offset = 20> To convert(From x) { return (To)x + Offset; }
template<typename T> T first(RWStructuredBuffer<T> buffer) { return buffer[0]; }
template<typename T, int N> using Row = vector<T, N>;
template<typename T, int N> T last(Row<T, N> row) { return row[N - 1]; }

[numthreads(1, 1, 1)] void main()
{
    int items[] = {2, 3, 4};
    data[0] = twice(2);
    data[1] = length_of(float3(0, 0, 0));
    data[2] = cells((int2x3)0);
    data[3] = sum(items);
    data[4] = kind(1.5f);
    data[5] = kind(int2(1, 2));
    data[6] = kind(true);
    data[7] = kind(1u);
    data[8] = by_size(1.0f);
    data[9] = by_size(float2(1, 2));
    data[10] = factorial<5>();
    data[11] = caller();
    data[12] = convert<int>(3.5f);
    data[13] = twice(first(data));
    data[14] = last(int3(4, 5, 6));
}
