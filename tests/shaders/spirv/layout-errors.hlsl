// Offsets that Vulkan would refuse are errors.
// run: -T cs_6_0 -spirv
struct Overlapping {
    float4 a;
    [[vk::offset(8)]] float b; // error: overlaps 'a'
};
struct Straddling {
    [[vk::offset(8)]] float3 c; // error: not aligned
};
ConstantBuffer<Overlapping> first;
RWStructuredBuffer<Straddling> second;
[numthreads(1, 1, 1)] void main() { second[0].c = first.b; }
