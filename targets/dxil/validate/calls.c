/* calls.c: the types of `dx.op` functions, where each may be called, and the rules on arithmetic,
 * barriers and rays. */
#include "targets/dxil/read/prototypes.h"
#include "targets/dxil/validate/validator.h"

#include "compiler/ir/ops.h"

uint32_t constant_argument(struct validator *v, uint32_t index)
{
    const struct ll_value *argument = call_argument(v->inst, index);
    REQUIRE(v, argument->kind == LL_NUMBER, InstrOpConst);
    return (uint32_t)argument->bits;
}

bool is_lifetime_marker(const struct validator *v, const struct ll_function *function)
{
    return v->model >= 6 && text_starts_with(function->name, "llvm.lifetime.");
}

static bool is_struct_of_numbers(const struct ll_type *type, uint32_t least_count)
{
    for (uint32_t i = 0; i < type->count; i++)
        if (ll_scalar_of(type->parts[i])->kind >= LL_VOID)
            return false;
    return type->kind == LL_STRUCT && type->count >= least_count;
}

static bool is_description(const struct ll_type *type, enum operation operation)
{
    const char *name = operation == DX_BOUND_HANDLE      ? "dx.types.ResBind"
                       : operation == DX_ANNOTATE_HANDLE ? "dx.types.ResourceProperties"
                       : operation == DX_ANNOTATE_NODE   ? "dx.types.NodeInfo"
                                                         : "dx.types.NodeRecordInfo";
    return is_struct_of_numbers(type, 2) && type->name != NULL &&
           text_starts_with(type->name, name);
}

static bool suits_parameter(const struct ll_type *type, char letter, enum operation operation,
                            const struct ll_type *overload)
{
    switch (letter) {
    case PARAMETER_OVERLOAD:
        return type == overload;
    case PARAMETER_HANDLE:
        return is_object(type, GIVES_HANDLE);
    case PARAMETER_HIT:
        return is_object(type, GIVES_HIT);
    case PARAMETER_NODE:
        return is_object(type, GIVES_NODE);
    case PARAMETER_RECORDS:
        return is_object(type, GIVES_RECORDS);
    case PARAMETER_STRUCT:
        return is_description(type, operation);
    default:
        return type->kind < LL_VOID && PARAMETER_SCALARS[type->kind] == letter;
    }
}

static bool suits_result(const struct ll_type *type, enum operation_result result,
                         const struct ll_type *overload)
{
    static const uint8_t scalars[] = {
        [GIVES_VOID] = LL_VOID, [GIVES_I1] = LL_I1,   [GIVES_I16] = LL_I16, [GIVES_I32] = LL_I32,
        [GIVES_I64] = LL_I64,   [GIVES_F16] = LL_F16, [GIVES_F32] = LL_F32, [GIVES_F64] = LL_F64};
    if (result == GIVES_OVERLOAD || result == GIVES_ELEMENT)
        return type == (result == GIVES_OVERLOAD ? overload : ll_scalar_of(overload));
    if (result < GIVES_HANDLE)
        return (overload->kind == LL_VECTOR ? ll_scalar_of(type) : type)->kind == scalars[result];
    return result <= GIVES_RECORDS ? is_object(type, result) : is_struct_of_numbers(type, 2);
}

/* The type that the operation is called for: void, if it has no overloads. */
static const struct ll_type *overload_of(const struct validator *v, const struct ll_type *signature,
                                         const struct operation_info *info, const char *letters)
{
    const struct ll_type *result = signature->parts[0];
    const char *parameter = strchr(letters, PARAMETER_OVERLOAD);
    if (parameter != NULL)
        return signature->parts[FIRST_ARGUMENT + (parameter - letters)];
    if (info->overloads == FOR_NONE)
        return &v->module->scalars[LL_VOID];
    return info->result >= GIVES_TEXEL && result->count > 0 ? result->parts[0] : result;
}

static bool has_name_of(const char *name, const struct operation_info *info,
                        const struct ll_type *overload)
{
    name += strlen(OPERATION_PREFIX);
    if (!text_starts_with(name, info->class))
        return false;
    name += strlen(info->class);
    if (overload->kind == LL_VOID)
        return *name == '\0';
    return *name == '.' && (overload->kind > LL_VOID ||
                            text_equal(name + 1, ll_scalar_info[overload->kind].spelling));
}

static void check_prototype(struct validator *v, const struct ll_function *callee,
                            enum operation operation)
{
    const struct operation_info *info = &operation_info[operation];
    const struct ll_type *signature = callee->value.type->parts[0];
    char letters[MAX_ARGUMENTS + 1];
    operation_parameters(operation, letters);
    REQUIRE(v, signature->count == FIRST_ARGUMENT + strlen(letters), InstrCallOload);
    const struct ll_type *overload = overload_of(v, signature, info, letters);
    REQUIRE(v, info->overloads >> (v->model >= 9 ? ll_scalar_of(overload) : overload)->kind & 1,
            InstrOload);
    REQUIRE(v, has_name_of(callee->name, info, overload), InstrIllegalDXILOpFunction);
    REQUIRE(v, suits_result(signature->parts[0], info->result, overload), InstrCallOload);
    for (uint32_t i = 0; letters[i] != '\0'; i++)
        REQUIRE(
            v,
            suits_parameter(signature->parts[FIRST_ARGUMENT + i], letters[i], operation, overload),
            InstrCallOload);
    note_symbol(v, &callee->value);
}

static void check_arithmetic(struct validator *v, const struct ll_value *call)
{
    const struct ll_value *value = call_argument(call, 0);
    if (call->code >= DX_IS_NAN && call->code <= DX_IS_NORMAL) {
        REQUIRE(v, v->model >= 9 || value->type->kind != LL_F16, SmIsSpecialFloat);
    } else if (ll_is_infinite(value)) {
        REQUIRE(v, call->code != DX_ASIN, InstrNoIndefiniteAsin);
        REQUIRE(v, call->code != DX_ACOS, InstrNoIndefiniteAcos);
        REQUIRE(v, call->code != DX_LOG2, InstrNoIndefiniteLog);
        reject(v, RULE_InstrNoIndefiniteDsxy, NULL);
    }
}

static void check_barrier_flags(struct validator *v, uint32_t index, uint32_t known)
{
    const struct ll_value *flags = call_argument(v->inst, index);
    REQUIRE(v, flags->kind == LL_NUMBER, InstrBarrierNonConstantFlagArgument);
    REQUIRE(v, (flags->bits & ~known) == 0, InstrBarrierFlagInvalid);
}

static void check_barrier(struct validator *v, const struct ll_value *call)
{
    if (call->code == DX_BARRIER) {
        uint32_t mode = constant_argument(v, 0) & ~BARRIER_SYNC_GROUP;
        REQUIRE(v, mode != 0, InstrBarrierModeNoMemory);
        REQUIRE(v, !(mode & BARRIER_DEVICE_MEMORY && mode & BARRIER_GROUP_DEVICE_MEMORY),
                InstrBarrierModeUselessUGroup);
    } else {
        if (call->code == DX_MEMORY_BARRIER)
            check_barrier_flags(v, 0, MEMORY_ALL);
        check_barrier_flags(v, 1, (v->model >= 9 ? 2 * SCOPE_REORDER : SCOPE_REORDER) - 1);
    }
    uint32_t stages = barrier_stages(call);
    if (v->stage != STAGE_LIBRARY) {
        REQUIRE(v, v->stage == STAGE_NODE || (stages & ~IN(LIBRARY)) != IN_NODE,
                InstrBarrierRequiresNode);
        REQUIRE(v, stage_is_in(v->stage, IN_GROUPS) || !barrier_needs_group(call),
                InstrBarrierModeForNonCS);
    }
    v->demands->stages &= stages;
    v->demands->needs_group |= barrier_needs_group(call);
}

static void check_query_flags(struct validator *v, const struct ll_value *call)
{
    enum {
        FORCES_MICROMAPS = 0x400,
        ALLOWS_MICROMAPS = 1
    };
    for (uint32_t i = FIRST_ARGUMENT; i < call->count; i++)
        REQUIRE(v, call->operands[i]->kind < LL_GLOBAL, DeclAllocateRayQueryFlagsAreConst);
    if (call->code == DX_NEW_FLAGGED_QUERY)
        REQUIRE(v,
                !(call_argument(call, 0)->bits & FORCES_MICROMAPS) ||
                    call_argument(call, 1)->bits & ALLOWS_MICROMAPS,
                DeclAllowOpacityMicromapsExpectedGivenForceOMM2State);
}

/* The blocks come in an order that puts a completion before all that it dominates. */
static void check_records(struct validator *v, const struct ll_value *call)
{
    uint64_t key = pointer_key(call_argument(call, 0));
    const struct ll_value *completion = map_get(&v->seen.completions, key);
    REQUIRE(v,
            completion == NULL ||
                !dominates(&v->flow, completion->number - v->flow.first_stamp, v->block),
            InstrNodeRecordHandleUseAfterComplete);
    if (call->code == DX_OUTPUT_COMPLETE)
        map_put(v->arena, &v->seen.completions, key, call);
}

static void check_operation(struct validator *v, const struct ll_value *call)
{
    switch (call->code) {
    case DX_IS_NAN:
    case DX_IS_INF:
    case DX_IS_FINITE:
    case DX_IS_NORMAL:
    case DX_ASIN:
    case DX_ACOS:
    case DX_LOG2:
    case DX_DDX_COARSE:
    case DX_DDY_COARSE:
    case DX_DDX_FINE:
    case DX_DDY_FINE:
        check_arithmetic(v, call);
        break;
    case DX_BARRIER:
    case DX_MEMORY_BARRIER:
    case DX_RESOURCE_BARRIER:
    case DX_RECORD_BARRIER:
        check_barrier(v, call);
        break;
    case DX_NEW_QUERY:
    case DX_NEW_FLAGGED_QUERY:
        check_query_flags(v, call);
        break;
    case DX_RECORD_POINTER:
    case DX_OUTPUT_COMPLETE:
        check_records(v, call);
        break;
    default:
        check_resource_operation(v);
        check_stage_operation(v);
    }
}

static void check_objects(struct validator *v, const struct ll_value *call)
{
    if (call->code == DX_ANNOTATE_HANDLE || call->code == DX_ANNOTATE_NODE ||
        call->code == DX_ANNOTATE_RECORDS || call->code == DX_LIBRARY_HANDLE)
        return;
    for (uint32_t i = FIRST_ARGUMENT; i < call->count; i++) {
        const struct ll_value *argument = call->operands[i];
        if (argument->type->kind != LL_STRUCT || argument->type->count != 1 ||
            argument->kind == LL_CALL)
            continue;
        if (is_object(argument->type, GIVES_HIT)) {
            REQUIRE(v, !is_undefined(argument), InstrUndefHitObject);
            continue;
        }
        REQUIRE(v, argument->kind > LL_ZERO, InstrNoReadingUninitialized);
        REQUIRE(v, !is_object(argument->type, GIVES_HANDLE), InstrHandleNotFromCreateHandle);
    }
}

static void check_plain_call(struct validator *v, const struct ll_value *call)
{
    const struct ll_function *callee = ll_callee(call);
    if (calls_operation(call)) {
        REQUIRE(v, call->operands[1]->kind == LL_NUMBER, InstrOpConst);
        reject(v, RULE_InstrIllegalDXILOpCode, NULL);
    }
    REQUIRE(v, callee->blocks.count > 0 || v->is_library || is_lifetime_marker(v, callee),
            DeclDxilFnExtern);
    note_symbol(v, &callee->value);
}

void check_call_site(struct validator *v)
{
    const struct ll_value *call = v->inst;
    if (call->code == DX_NONE) {
        check_plain_call(v, call);
        return;
    }
    const struct operation_info *info = &operation_info[call->code];
    if (v->checked_callees[call->code] != ll_callee(call))
        check_prototype(v, ll_callee(call), call->code);
    v->checked_callees[call->code] = ll_callee(call);
    REQUIRE(v, v->model >= info->model && stage_is_in(v->stage, info->stages), SmOpcode);
    v->demands->stages &= info->stages;
    if (info->traits & DX_DERIVATIVE) {
        REQUIRE(v, v->model >= 6 || !stage_is_in(v->description.program.stage, IN_GROUPS),
                SmOpcodeInInvalidFunction);
        v->demands->needs_derivatives = true;
    }
    check_objects(v, call);
    check_operation(v, call);
}
