// The types and constants of the vk namespace, which one file must hold whole.

object vk::SpirvType : sizedforeign;
object vk::SpirvOpaqueType : foreign;

namespace vk {
static const uint CrossDeviceScope = 0, DeviceScope = 1, WorkgroupScope = 2, SubgroupScope = 3,
    InvocationScope = 4, QueueFamilyScope = 5;

template <typename Pointee, uint alignment = 1> struct BufferPointer {
    [[vk::device_address]] uint64_t __address;
    [[vk::device_address]] Pointee Get();
};

template <typename To, uint alignment = 1, typename From, uint given>
BufferPointer<To, alignment> reinterpret_pointer_cast(BufferPointer<From, given> pointer)
{
    return (BufferPointer<To, alignment>)(uint64_t)pointer;
}

template <typename To, uint alignment = 1, typename From, uint given>
BufferPointer<To, alignment> static_pointer_cast(BufferPointer<From, given> pointer)
{
    _Static_assert(alignment <= given || given == 1, "a cast cannot raise a pointer's alignment");
    To must_be_a_base = pointer.Get();
    return (BufferPointer<To, alignment>)(uint64_t)pointer;
}

template <typename Type, Type number> struct integral_constant {
    static const Type value = number;
    static const Type __constant = number;
};

template <typename Constant> struct Literal { typedef Constant __literal; };

// Every value is passed to an instruction as its id anyway.
template <typename Type> using ext_result_id = Type;

[[vk::ext_instruction(16)]] void ext_execution_mode([[vk::ext_literal]] uint mode);
[[vk::ext_instruction(16)]] void ext_execution_mode([[vk::ext_literal]] uint mode,
    [[vk::ext_literal]] uint a);
[[vk::ext_instruction(16)]] void ext_execution_mode([[vk::ext_literal]] uint mode,
    [[vk::ext_literal]] uint a,
    [[vk::ext_literal]] uint b);
[[vk::ext_instruction(16)]] void ext_execution_mode([[vk::ext_literal]] uint mode,
    [[vk::ext_literal]] uint a,
    [[vk::ext_literal]] uint b,
    [[vk::ext_literal]] uint c);
[[vk::ext_instruction(331)]] void ext_execution_mode_id([[vk::ext_literal]] uint mode, uint a);
[[vk::ext_instruction(331)]] void ext_execution_mode_id([[vk::ext_literal]] uint mode, uint a, uint b);
[[vk::ext_instruction(331)]] void ext_execution_mode_id([[vk::ext_literal]] uint mode, uint a, uint b, uint c);
}
