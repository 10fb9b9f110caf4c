// `using namespace` reaches the library's intrinsics too.
// run: -T cs_6_0 -spirv
// contains: OpReadClockKHR
using namespace vk;
RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void main() { data[0] = (uint)ReadClock(SubgroupScope); }
