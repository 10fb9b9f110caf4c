// The shipped header makes a valid module, under Vulkan's memory model.
// needs: recent-tools
// run: -T cs_6_0 -spirv -fspv-target-env=vulkan1.3
// contains: OpMemoryModel Logical Vulkan
// contains: OpCooperativeMatrixMulAddKHR
// contains: OpConvertFToS
#include <vk/khr/cooperative_matrix.h>
StructuredBuffer<float> factors;
RWStructuredBuffer<int> sums;
groupshared float tile[64];

[numthreads(32, 1, 1)] void main()
{
    using namespace vk::khr;
    using A = CooperativeMatrixA<float, vk::ScopeSubgroup, 8, 8>;
    using B = CooperativeMatrixB<float, vk::ScopeSubgroup, 8, 8>;
    using C = CooperativeMatrixAccumulator<float, vk::ScopeSubgroup, 8, 8>;
    A a = A::Load<vk::CooperativeMatrixLayoutRowMajorKHR>(factors, 0, 8);
    B b = B::Load<vk::CooperativeMatrixLayoutRowMajorKHR>(vk::GetGroupSharedAddress(tile[0]), 8);
    C c = cooperativeMatrixMultiplyAdd(a * 2.0, b + b, C::Splat(1));
    for (uint i = 0; i < C::GetLength(); i++)
        c.Set(c.Get(i) + i, i);
    c.cast<int>().CoherentStore<vk::CooperativeMatrixLayoutColumnMajorKHR>(sums, 0, 8);
}
