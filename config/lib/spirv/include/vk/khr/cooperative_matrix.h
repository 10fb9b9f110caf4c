// Matrices that the invocations of a scope hold together: SPV_KHR_cooperative_matrix.
#pragma once

#if __SPIRV_MINOR_VERSION__ < 6
#error "cooperative matrices need -fspv-target-env=vulkan1.3"
#endif

#include <vk/spirv.h>

// clang-format off
namespace vk {
namespace khr {
namespace detail {

#define VK_OP(opcode) [[vk::ext_instruction(opcode)]]
#define VK_REFERENCE [[vk::ext_reference]]
#define VK_LITERAL [[vk::ext_literal]]


#define VK_UNARY(name, opcode) template <typename R, typename A> VK_OP(opcode) R name(A a);
#define VK_BINARY(name, opcode) template <typename A, typename B> VK_OP(opcode) A name(A a, B b);

VK_UNARY(Splat, 80) VK_UNARY(Length, 4460)
VK_UNARY(SNegate, 126) VK_UNARY(FNegate, 127)
VK_UNARY(FToU, 109) VK_UNARY(FToS, 110) VK_UNARY(SToF, 111) VK_UNARY(UToF, 112)
VK_UNARY(UConvert, 113) VK_UNARY(SConvert, 114) VK_UNARY(FConvert, 115)
VK_UNARY(Copy, 83) VK_UNARY(Bitcast, 124)
VK_BINARY(IAdd, 128) VK_BINARY(FAdd, 129) VK_BINARY(ISub, 130) VK_BINARY(FSub, 131)
VK_BINARY(IMul, 132) VK_BINARY(FMul, 133) VK_BINARY(UDiv, 134) VK_BINARY(SDiv, 135)
VK_BINARY(FDiv, 136) VK_BINARY(Scale, 143)

template <typename R, typename M> VK_OP(65) R Component(VK_REFERENCE M m, uint index);
template <typename R, typename P> VK_OP(61) R Read(P pointer);
template <typename P, typename T> VK_OP(62) void Write(P pointer, T value);
template <typename A, typename B, typename C> VK_OP(4459) C MulAdd(A a, B b, C c, VK_LITERAL uint operands);

// Each load and store, of a pointer or of a buffer's element, and with or without a scope.
#define VK_ACCESSES(suffix, passing) \
    template <typename R, typename P> VK_OP(4457) \
    R Load##suffix(passing P at, uint layout, uint stride, VK_LITERAL uint access); \
    template <typename R, typename P> VK_OP(4457) \
    R Load##suffix(passing P at, uint layout, uint stride, VK_LITERAL uint access, uint scope); \
    template <typename P, typename M> VK_OP(4458) \
    void Store##suffix(passing P at, M m, uint layout, uint stride, VK_LITERAL uint access); \
    template <typename P, typename M> VK_OP(4458) \
    void Store##suffix(passing P at, M m, uint layout, uint stride, VK_LITERAL uint access, uint scope);

VK_ACCESSES(Pointer, in)
VK_ACCESSES(Element, VK_REFERENCE)

#undef VK_ACCESSES
#undef VK_BINARY
#undef VK_UNARY
#undef VK_LITERAL
#undef VK_REFERENCE
#undef VK_OP

template <typename T> struct Kind {
    static const bool is_float = T(1) / T(2) != T(0);
    static const bool is_signed = !is_float && T(0) - T(1) < T(0);
};

static const uint VISIBLE = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint AVAILABLE = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

} // namespace detail

template <typename T, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    using SpirvMatrixType
        [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(6022)]] =
        vk::SpirvOpaqueType<4456, T, vk::integral_constant<uint, scope>, vk::integral_constant<uint, rows>,
                        vk::integral_constant<uint, columns>, vk::integral_constant<uint, use> >;
    using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 6> >, T>; // into Private

    static const bool hasFloatComponentType = detail::Kind<T>::is_float;
    static const bool hasSignedIntegerComponentType = detail::Kind<T>::is_signed;

    SpirvMatrixType _matrix;

    // Every matrix is made here, so here it asks for Vulkan's memory model.
    [[vk::ext_capability(5345)]] static CooperativeMatrix Wrap(SpirvMatrixType value)
    {
        CooperativeMatrix result;
        result._matrix = value;
        return result;
    }

    static CooperativeMatrix Splat(T value) { return Wrap(detail::Splat<SpirvMatrixType>(value)); }

    // How many components this invocation holds.
    static uint GetLength() { return detail::Length<uint>(Splat(0)._matrix); }

    T Get(uint index)
    {
        SpirvMatrixType copy = _matrix;
        return detail::Read<T>(detail::Component<Pointer>(copy, index));
    }

    void Set(T value, uint index)
    {
        SpirvMatrixType copy = _matrix;
        detail::Write(detail::Component<Pointer>(copy, index), value);
        _matrix = copy;
    }

    template <typename U> CooperativeMatrix<U, scope, rows, columns, use> cast()
    {
        using Result = CooperativeMatrix<U, scope, rows, columns, use>;
        using R = typename Result::SpirvMatrixType;
        const bool is_signed = hasSignedIntegerComponentType;
        if (hasFloatComponentType && !Result::hasFloatComponentType) {
            if (Result::hasSignedIntegerComponentType)
                return Result::Wrap(detail::FToS<R>(_matrix));
            return Result::Wrap(detail::FToU<R>(_matrix));
        }
        if (!hasFloatComponentType && Result::hasFloatComponentType)
            return Result::Wrap(is_signed ? detail::SToF<R>(_matrix) : detail::UToF<R>(_matrix));
        if (sizeof(T) == sizeof(U) && is_signed == Result::hasSignedIntegerComponentType)
            return Result::Wrap(detail::Copy<R>(_matrix));
        if (sizeof(T) == sizeof(U))
            return Result::Wrap(detail::Bitcast<R>(_matrix));
        if (hasFloatComponentType)
            return Result::Wrap(detail::FConvert<R>(_matrix));
        if (is_signed || Result::hasSignedIntegerComponentType)
            return Result::Wrap(detail::SConvert<R>(_matrix));
        return Result::Wrap(detail::UConvert<R>(_matrix));
    }

    CooperativeMatrix negate()
    {
        if (hasFloatComponentType)
            return Wrap(detail::FNegate<SpirvMatrixType>(_matrix));
        return Wrap(detail::SNegate<SpirvMatrixType>(_matrix));
    }

#define VK_OPERATOR(symbol, of_floats, of_signed, of_unsigned) \
    CooperativeMatrix operator symbol(CooperativeMatrix other) \
    { \
        if (hasFloatComponentType) \
            return Wrap(detail::of_floats(_matrix, other._matrix)); \
        if (hasSignedIntegerComponentType) \
            return Wrap(detail::of_signed(_matrix, other._matrix)); \
        return Wrap(detail::of_unsigned(_matrix, other._matrix)); \
    }

    VK_OPERATOR(+, FAdd, IAdd, IAdd)
    VK_OPERATOR(-, FSub, ISub, ISub)
    VK_OPERATOR(*, FMul, IMul, IMul)
    VK_OPERATOR(/, FDiv, SDiv, UDiv)
#undef VK_OPERATOR

    CooperativeMatrix operator*(T factor) { return Wrap(detail::Scale(_matrix, factor)); }

    // Each load and store may be given memory access bits before the layout.
#define VK_BOTH(result, name, parameters, ...) \
    template <uint access, CooperativeMatrixLayout layout, typename Data> \
    result name parameters { __VA_ARGS__; } \
    template <CooperativeMatrixLayout layout, typename Data> \
    result name parameters { const uint access = 0; __VA_ARGS__; }

    VK_BOTH(static CooperativeMatrix, Load, (Data pointer, uint stride),
        return Wrap(detail::LoadPointer<SpirvMatrixType>(pointer, layout, stride, access | detail::VISIBLE, ScopeWorkgroup)))
    VK_BOTH(static CooperativeMatrix, Load, (Data buffer, uint index, uint stride),
        return Wrap(detail::LoadElement<SpirvMatrixType>(buffer[index], layout, stride, access)))
    VK_BOTH(static CooperativeMatrix, CoherentLoad, (Data buffer, uint index, uint stride),
        return Wrap(detail::LoadElement<SpirvMatrixType>(buffer[index], layout, stride, access | detail::VISIBLE, ScopeQueueFamily)))
    VK_BOTH(void, Store, (Data pointer, uint stride),
        detail::StorePointer(pointer, _matrix, layout, stride, access | detail::AVAILABLE, ScopeWorkgroup))
    VK_BOTH(void, Store, (Data buffer, uint index, uint stride),
        detail::StoreElement(buffer[index], _matrix, layout, stride, access))
    VK_BOTH(void, CoherentStore, (Data buffer, uint index, uint stride),
        detail::StoreElement(buffer[index], _matrix, layout, stride, access | detail::AVAILABLE, ScopeQueueFamily))
#undef VK_BOTH
};

template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename T, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<T, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

// a * b + c. The first four bits of the operands say that all the matrices are signed.
#define VK_MULTIPLY_ADD(name, operands) \
    template <typename T, Scope scope, uint rows, uint columns, uint inner> \
    CooperativeMatrixAccumulator<T, scope, rows, columns> name( \
        CooperativeMatrixA<T, scope, rows, inner> a, CooperativeMatrixB<T, scope, inner, columns> b, \
        CooperativeMatrixAccumulator<T, scope, rows, columns> c) \
    { \
        c._matrix = detail::MulAdd(a._matrix, b._matrix, c._matrix, (detail::Kind<T>::is_signed ? 15 : 0) | operands); \
        return c; \
    }

VK_MULTIPLY_ADD(cooperativeMatrixMultiplyAdd, 0)
VK_MULTIPLY_ADD(cooperativeMatrixSaturatingMultiplyAdd, CooperativeMatrixOperandsSaturatingAccumulationKHRMask)
#undef VK_MULTIPLY_ADD

} // namespace khr
} // namespace vk
