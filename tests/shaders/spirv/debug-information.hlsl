// Debug information names inlined calls and variables, and changes no result.
// run: -T cs_6_0 -spirv -Od -fspv-debug=vulkan-with-source
// given: data = 3 0
// expect: data = 3 6
// contains: OpString "doubled"
// contains: DebugInlinedAt
// contains: DebugValue
RWStructuredBuffer<uint> data;
uint twice(uint x) { uint doubled = x * 2; return doubled; }
[numthreads(1, 1, 1)] void main() { data[1] = twice(data[0]); }
