// Newer features name the version that they need.
// run: -T cs_6_0 -HV 2016
enum E { A };                                      // error: -HV 2017
template<typename T> T same(T x) { return x; }     // error: -HV 2021
struct S {
    int bits : 3;                                  // error: -HV 2021
    int operator+(int x) { return x; }             // error: -HV 2021
};
[numthreads(1, 1, 1)] void main() {}
