// A shift uses only the low five bits of its count.
// given: data = 1 33
// expect: data = 2 33
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] <<= data[1]; }
