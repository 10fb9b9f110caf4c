// The methods of raw, structured and typed buffers.
// given: raw = 1 2 3 4 0.5 1.5 0 0
// given: pairs = 1 2.0 3 4.0
// given: typed = 7 8 9
// given: queue = 0 0 0
// given: stack = 4 5 6
// given: stack.counter = 3
// expect: queue = 6 5 0
// expect: queue.counter = 2
// expect: stack.counter = 1
// expect: copy = 3 4 1 2.0 42 0.25
struct Pair { uint key; float value; };
ByteAddressBuffer raw;
RWByteAddressBuffer copy;
StructuredBuffer<Pair> pairs;
Buffer<uint> typed;
AppendStructuredBuffer<uint> queue;
ConsumeStructuredBuffer<uint> stack;
#define RESULT uint
#include "put.hlsli"

[numthreads(1, 1, 1)] void main()
{
    uint2 size;
    // expect: result = 2  3 4  1 2 3  1 2 3 4
    put(raw.Load(4)); put2(raw.Load2(8)); put3(raw.Load3(0)); put4(raw.Load4(0));
    // expect: result = 0.5 1.5 4
    put2(asuint(raw.Load<float2>(16))); put(raw.Load<Pair>(12).key);
    // expect: result = 3 9 8
    put(pairs.Load(1).key); put(typed.Load(2)); put(typed[1]);
    // expect: result = 32 3
    raw.GetDimensions(size.x); typed.GetDimensions(size.y); put2(size);
    // expect: result = 2 8
    pairs.GetDimensions(size.x, size.y); put2(size);
    copy.Store2(0, raw.Load2(8)); copy.Store(8, pairs[0]); copy.Store(16, 42); copy.Store(20, 0.25);
    queue.Append(stack.Consume()); queue.Append(stack.Consume());
}
