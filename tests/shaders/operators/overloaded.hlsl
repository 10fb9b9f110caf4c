// Operators that are members.
// given: data = 3 4
// expect: data = 3 4 10 -4 1 14
RWStructuredBuffer<int> data;
struct Pair {
    int2 v;
    Pair operator+(Pair other) { Pair sum = {v + other.v}; return sum; }
    Pair operator+(int n) { Pair sum = {v + n}; return sum; }
    Pair operator-() { Pair negated = {-v}; return negated; }
    bool operator<(Pair other) { return v.x < other.v.x; }
    int operator[](uint i) { return v[i]; }
    int operator()(int a, int b) { return dot(v, int2(a, b)); }
};
[numthreads(1, 1, 1)] void main()
{
    Pair p = {data[0], data[1]};
    data[2] = (p + p + 2)[1];
    data[3] = (-p)[1];
    data[4] = -p < p;
    data[5] = p(2, 2);
}
