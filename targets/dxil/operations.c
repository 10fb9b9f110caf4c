/* operations.c: declares `dx.op` functions, whose names and types the validator dictates. */
#include "targets/dxil/operations.h"

#include "compiler/ir/ops.h"

#define AS_INFO(name, number, class, result, overloads, model, stages, traits, source) \
    [DX_##name] = {number,         FOR_##overloads, IN_##stages, traits,               \
                   GIVES_##result, model,           class,       source},
const struct operation_info operation_info[DX_OPERATION_COUNT] = {OPERATIONS(AS_INFO)};
#undef AS_INFO

enum operation operation_numbered(uint64_t number)
{
#define AS_ENTRY(name, number, ...) [number] = DX_##name,
    static const uint16_t operations[] = {OPERATIONS(AS_ENTRY)};
#undef AS_ENTRY
    return number < COUNT_OF(operations) ? operations[number] : DX_NONE;
}

static struct ll_type *uniform_struct(struct ll_module *module, const char *name,
                                      enum ll_type_kind kind, uint32_t count)
{
    struct ll_type *fields[8];
    for (uint32_t i = 0; i < count; i++)
        fields[i] = ll_scalar(module, kind);
    return ll_compound_type(module, LL_STRUCT, name, fields, count);
}

static struct ll_type *row_type(struct ll_module *module, enum ll_type_kind kind, bool native_16bit)
{
    uint32_t bits = ll_scalar_info[kind].bits;
    uint32_t count = bits == 16 && !native_16bit ? 4 : 128 / bits;
    const char *name = arena_printf(module->arena, "dx.types.CBufRet.%s%s",
                                    ll_scalar_info[kind].spelling, count == 8 ? ".8" : "");
    return uniform_struct(module, name, kind, count);
}

static const char object_names[][28] = {"dx.types.Handle", "dx.types.HitObject",
                                        "dx.types.NodeHandle", "dx.types.NodeRecordHandle"};

bool is_object(const struct ll_type *type, enum operation_result object)
{
    return type->name != NULL && type->count == 1 &&
           text_equal(type->name, object_names[object - GIVES_HANDLE]);
}

struct ll_type *object_type(struct ll_module *module, enum operation_result object)
{
    struct ll_type *pointer = ll_derived_type(module, LL_POINTER, ll_scalar(module, LL_I8), 0);
    return ll_compound_type(module, LL_STRUCT, object_names[object - GIVES_HANDLE], &pointer, 1);
}

static const char *overload_name(struct ll_module *module, const struct ll_type *type)
{
    if (type->kind == LL_VECTOR)
        return arena_printf(module->arena, "v%u%s", type->size,
                            overload_name(module, type->parts[0]));
    if (type->kind == LL_POINTER)
        type = type->parts[0];
    return type->kind == LL_STRUCT ? type->name : ll_scalar_info[type->kind].spelling;
}

static struct ll_type *vector_result_type(struct ll_module *module, enum operation_result result,
                                          struct ll_type *vector)
{
    switch (result) {
    case GIVES_OVERLOAD:
        return vector;
    case GIVES_ELEMENT:
        return vector->parts[0];
    case GIVES_VOID:
        return ll_scalar(module, LL_VOID);
    case GIVES_TEXEL:
        return ll_compound_type(
            module, LL_STRUCT,
            arena_printf(module->arena, "dx.types.ResRet.%s", overload_name(module, vector)),
            TYPES(vector, ll_scalar(module, LL_I32)));
    default:
        assert(result == GIVES_I1 || result == GIVES_I32);
        return ll_derived_type(module, LL_VECTOR,
                               ll_scalar(module, result == GIVES_I1 ? LL_I1 : LL_I32),
                               vector->size);
    }
}

static struct ll_type *result_type(struct ll_module *module, enum operation_result result,
                                   struct ll_type *scalar, bool native_16bit)
{
    enum ll_type_kind overload = scalar->kind;
    if (overload == LL_VECTOR)
        return vector_result_type(module, result, scalar);
    switch (result) {
    case GIVES_OVERLOAD:
        return scalar;
    case GIVES_VOID:
        return ll_scalar(module, LL_VOID);
    case GIVES_I1:
        return ll_scalar(module, LL_I1);
    case GIVES_I32:
        return ll_scalar(module, LL_I32);
    case GIVES_F32:
        return ll_scalar(module, LL_F32);
    case GIVES_HANDLE:
    case GIVES_HIT:
    case GIVES_NODE:
    case GIVES_RECORDS:
        return object_type(module, result);
    case GIVES_TEXEL:
        return ll_compound_type(
            module, LL_STRUCT,
            arena_printf(module->arena, "dx.types.ResRet.%s", ll_scalar_info[overload].spelling),
            TYPES(scalar, scalar, scalar, scalar, ll_scalar(module, LL_I32)));
    case GIVES_ROW:
        return row_type(module, overload, native_16bit);
    case GIVES_DIMENSIONS:
        return uniform_struct(module, "dx.types.Dimensions", LL_I32, 4);
    case GIVES_POSITION:
        return uniform_struct(module, "dx.types.SamplePos", LL_F32, 2);
    case GIVES_WORDS:
        return uniform_struct(module, "dx.types.splitdouble", LL_I32, 2);
    default:
        assert(result == GIVES_MASK || result == GIVES_FOUR);
        return overload == LL_I16 && result == GIVES_FOUR
                   ? uniform_struct(module, "dx.types.fouri16", LL_I16, 4)
                   : uniform_struct(module, "dx.types.fouri32", LL_I32, 4);
    }
}

struct ll_function *declare_operation(struct ll_module *module, enum operation operation,
                                      struct ll_type *overload, bool native_16bit,
                                      struct ll_value *const *arguments, uint32_t count)
{
    const struct operation_info *info = &operation_info[operation];
    const char *name =
        arena_printf(module->arena, "dx.op.%s%s%s", info->class,
                     overload->kind == LL_VOID ? "" : ".", overload_name(module, overload));
    VEC_FOR_EACH (function, &module->functions)
        if (text_equal((*function)->name, name))
            return *function;

    struct ll_type *parts[2 + MAX_ARGUMENTS] = {
        result_type(module, info->result, overload, native_16bit), ll_scalar(module, LL_I32)};
    for (uint32_t i = 0; i < count; i++)
        parts[2 + i] = arguments[i]->type;
    uint32_t attributes = LL_NO_UNWIND | (info->traits & DX_PURE ? LL_READ_NONE : 0) |
                          (info->traits & DX_READS ? LL_READ_ONLY : 0) |
                          (info->traits & DX_NO_RETURN ? LL_NO_RETURN : 0) |
                          (info->traits & DX_NO_DUPLICATE ? LL_NO_DUPLICATE : 0);
    struct ll_type *signature = ll_compound_type(module, LL_SIGNATURE, NULL, parts, 2 + count);
    return ll_function_new(module, name, signature, attributes);
}

static uint64_t barrier_memory(const struct ll_value *call)
{
    /* All memory means as much as the stage has. */
    uint64_t memory = call->code == DX_MEMORY_BARRIER ? call_argument(call, 0)->bits : 0;
    return memory == MEMORY_ALL ? 0 : memory;
}

bool barrier_needs_group(const struct ll_value *call)
{
    if (call->code == DX_BARRIER)
        return call_argument(call, 0)->bits != BARRIER_DEVICE_MEMORY;
    return barrier_memory(call) & MEMORY_SHARED ||
           call_argument(call, 1)->bits & (SCOPE_GROUP_SYNC | SCOPE_GROUP);
}

uint32_t barrier_stages(const struct ll_value *call)
{
    if (call->code == DX_RECORD_BARRIER)
        return IN_NODE;
    if (call->code != DX_BARRIER && call_argument(call, 1)->bits & SCOPE_REORDER)
        return IN_RAY_GENERATION;
    if (barrier_memory(call) & MEMORY_RECORDS)
        return IN(LIBRARY) | IN_NODE;
    return barrier_needs_group(call) ? IN(LIBRARY) | IN_GROUPS : IN_ANY;
}
