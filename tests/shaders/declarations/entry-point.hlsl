// A missing entry point is told of the nearest name.
// run: -T cs_6_0 -E mian
// error anywhere: did you mean 'main'
[numthreads(1, 1, 1)] void main() {}
