// An array of resources converts to an unbounded one.
// given: inputs[0] = 3
// given: inputs[1] = 4
// expect: data = 4
RWStructuredBuffer<int> data;
StructuredBuffer<int> inputs[2];
int second(StructuredBuffer<int> buffers[]) { return buffers[1][0]; }
[numthreads(1, 1, 1)] void main() { data[0] = second(inputs); }
