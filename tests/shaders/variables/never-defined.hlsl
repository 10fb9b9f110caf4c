// A constant member must be defined if it is used.
template<int N> struct Table {
    static const float weights[N]; // error: never defined
};
RWStructuredBuffer<float> data;
[numthreads(1, 1, 1)] void main() { data[0] = Table<2>::weights[1]; }
