// Atomics on each kind of memory. The destination decides whether a minimum is signed.
// resource: image r32u 2x1
// given: raw = 5 -1
// given: numbers = 5
// given: image = 1 2
// expect: raw = 9 -3 2.5
// expect: numbers = -2
// expect: image = 1 6
RWByteAddressBuffer raw;
RWStructuredBuffer<int> numbers;
RWTexture2D<uint> image;
groupshared uint word;
#define RESULT uint
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    uint old;
    word = 12;
    // expect: result = 5
    InterlockedAnd(word, 6); InterlockedOr(word, 1); InterlockedXor(word, 8, old); put(old);
    // expect: result = -1
    InterlockedMax(word, -1); InterlockedExchange(word, 3, old); put(old);
    // expect: result = 4
    InterlockedCompareStore(word, 3, 4); InterlockedCompareExchange(word, 3, 9, old); put(old);
    // expect: result = 5
    InterlockedMin(numbers[0], -2, old); put(old);
    // expect: result = 2
    InterlockedAdd(image[uint2(1, 0)], 4, old); put(old);
    // expect: result = 8
    raw.InterlockedAdd(0, 3); raw.InterlockedCompareExchange(0, 8, 9, old); put(old);
    // expect: result = -1
    raw.InterlockedMin(4, -3, old); put(old);
    float before;
    // expect: result = 0
    raw.InterlockedExchangeFloat(8, 2.5, before); put(before);
}
