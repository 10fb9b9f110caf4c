// A vk::BufferPointer is eight bytes of a buffer, and what it points at has the storage layout.
// run: -T cs_6_0 -spirv
// contains: OpMemoryModel PhysicalStorageBuffer64
// contains: OpMemberDecorate %type_PushConstant_Pushed 1 Offset 8
// contains: OpMemberDecorate %type_PushConstant_Pushed 2 Offset 16
// contains: OpConvertUToPtr
// contains: OpAtomicIAdd
// contains: Aligned 8
#if !__has_feature(hlsl_vk_buffer_pointer) || __has_feature(other)
#error the feature is not announced
#endif
struct Node { float3 position; uint visits; float2x2 turn; bool seen; };
struct Pushed { uint first; vk::BufferPointer<Node> node; uint64_t raw; };
[[vk::push_constant]] Pushed pushed;

[numthreads(1, 1, 1)] void main()
{
    vk::BufferPointer<Node> next = vk::BufferPointer<Node>((uint64_t)pushed.node + 64);
    next.Get() = pushed.node.Get();
    InterlockedAdd(next.Get().visits, vk::RawBufferLoad(pushed.raw));
    vk::RawBufferStore<float2x2>(pushed.raw, next.Get().turn, 8);
}
