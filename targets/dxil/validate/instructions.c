/* instructions.c: DXIL's rules on types, on attachments, and on all instructions but calls. */
#include "targets/dxil/validate/validator.h"

static bool is_reserved(const struct ll_type *type)
{
    return type->kind == LL_STRUCT && type->name != NULL && text_starts_with(type->name, "dx.");
}

static void check_content(struct validator *v, const struct ll_type *type)
{
    if (type->kind < LL_POINTER || map_get(&v->valid_types, pointer_key(type)) != NULL)
        return;
    REQUIRE(v, type->kind != LL_POINTER, TypesNoPtrToPtr);
    if (type->kind == LL_VECTOR)
        REQUIRE(v, v->is_library || (v->model >= 9 && type->size > 1), TypesNoVector);
    if (is_reserved(type))
        REQUIRE(v, is_object(type, GIVES_HANDLE) || is_object(type, GIVES_HIT), DeclDxilNsReserved);
    else
        for (uint32_t i = 0; i < type->count; i++)
            check_content(v, type->parts[i]);
    map_put(v->arena, &v->valid_types, pointer_key(type), type);
}

/* Of a variable, or of what is loaded or stored. */
void check_type(struct validator *v, const struct ll_type *type)
{
    if (type->kind == LL_POINTER)
        type = type->parts[0];
    REQUIRE(v, type->kind != LL_ARRAY || type->parts[0]->kind != LL_ARRAY, TypesNoMultiDim);
    check_content(v, type);
}

static bool may_be_undefined(const struct ll_value *inst, uint32_t index)
{
    return inst->kind == LL_PHI ||
           ((inst->kind == LL_STORE || inst->kind == LL_SHUFFLE) && index == 1) ||
           (inst->kind == LL_INSERT_ELEMENT && index == 0);
}

static void check_bounds(struct validator *v, const struct ll_value *address)
{
    struct ll_sizes *sizes = &v->description.sizes;
    const struct ll_type *whole = address->operands[0]->type->parts[0], *type = whole;
    for (uint32_t i = 1; i < address->count; i++)
        if (address->operands[i]->kind != LL_NUMBER)
            return;
    uint32_t offset = 0; /* it wraps around, as in DXC */
    for (uint32_t i = 1; i < address->count; i++) {
        uint32_t index = (uint32_t)ll_signed_value(address->operands[i]);
        const struct ll_type *part = i > 1 ? ll_part_type(type, index) : type;
        offset += i > 1 && type->kind == LL_STRUCT ? ll_field_offset(sizes, type, index)
                                                   : index * ll_size_of(sizes, part);
        type = part;
    }
    REQUIRE(v, offset + ll_size_of(sizes, type) <= ll_size_of(sizes, whole), InstrInBoundsAccess);
}

static bool is_narrow(const struct ll_type *type)
{
    return type->kind == LL_I16 || type->kind == LL_F16 || type->kind == LL_I1;
}

/* From model 6.6, a pointer may be cast for a marker of its variable's lifetime. */
static bool is_lifetime_cast(const struct validator *v, const struct ll_value *inst)
{
    return inst->kind == LL_CAST && v->model >= 6 && inst->type->kind == LL_POINTER &&
           inst->type->parts[0]->kind == LL_I8;
}

static void check_reinterpretation(struct validator *v, const struct ll_value *cast)
{
    const struct ll_type *from = cast->operands[0]->type, *to = cast->type;
    struct ll_sizes *sizes = &v->description.sizes;
    if (from->kind == LL_POINTER)
        REQUIRE(v, ll_size_of(sizes, from->parts[0]) == ll_size_of(sizes, to->parts[0]),
                InstrPtrBitCast);
    from = innermost(from);
    to = innermost(to);
    REQUIRE(v, v->is_library || (from->kind != LL_STRUCT && to->kind != LL_STRUCT),
            InstrStructBitCast);
    REQUIRE(v, sizes->native_16bit || !(is_narrow(from) || is_narrow(to)), InstrMinPrecisonBitCast);
}

static void check_atomic(struct validator *v, const struct ll_value *inst)
{
    uint32_t space = inst->operands[0]->type->size;
    const struct ll_value *root = ll_root(inst->operands[0]);
    REQUIRE(v, inst->operands[1]->type->kind != LL_I64 || v->model >= 6, SmOpcodeInInvalidFunction);
    REQUIRE(v, space == LL_SPACE_SHARED || space == LL_SPACE_RECORD,
            InstrAtomicOpNonGroupsharedOrRecord);
    REQUIRE(v, root->kind != LL_GLOBAL || !((const struct ll_global *)root)->is_constant,
            InstrAtomicConst);
}

static void check_extraction(struct validator *v, const struct ll_value *source)
{
    REQUIRE(v, source->kind == LL_COMPARE_EXCHANGE || is_reserved(source->type), InstrExtractValue);
    if (source->kind == LL_CALL && source->code == DX_DIMENSIONS)
        check_dimension_read(v);
}

static bool follows_exit(const struct validator *v, const struct ll_value *end)
{
    const struct ll_value *inst = v->flow.blocks.items[v->block].block->first;
    while (inst != end && inst->next != end)
        inst = inst->next;
    return inst->kind == LL_CALL && ll_callee(inst)->attributes & LL_NO_RETURN;
}

static void check_kind(struct validator *v, const struct ll_value *inst)
{
    struct ll_value *const *operand = inst->operands;
    switch (inst->kind) {
    case LL_BINARY:
        if (operand[1]->kind == LL_NUMBER && operand[1]->bits == 0 && !ll_is_float(inst->type)) {
            REQUIRE(v, inst->code != LL_SDIV, InstrNoIDivByZero);
            REQUIRE(v, inst->code != LL_UDIV, InstrNoUDivByZero);
        }
        break;
    case LL_CAST:
        if (inst->code == LL_BITCAST)
            check_reinterpretation(v, inst);
        else if (inst->code == LL_SPACE_CAST)
            REQUIRE(v,
                    inst->type->size == LL_SPACE_GENERIC ||
                        operand[0]->type->size == LL_SPACE_GENERIC,
                    InstrNoGenericPtrAddrSpaceCast);
        break;
    case LL_EXTRACT:
        check_extraction(v, operand[0]);
        break;
    case LL_INSERT:
        reject(v, RULE_InstrAllowed, "insertvalue");
    case LL_EXTRACT_ELEMENT:
    case LL_INSERT_ELEMENT:
    case LL_SHUFFLE:
        REQUIRE_THAT(
            v, v->is_library || v->model >= 9 || stage_is_in(v->stage, IN_MESH | IN_AMPLIFICATION),
            InstrAllowed, "a vector instruction");
        break;
    case LL_UNREACHABLE:
        REQUIRE_THAT(v, follows_exit(v, inst), InstrAllowed, "unreachable");
        break;
    case LL_ADDRESS:
        check_type(v, inst->type);
        check_bounds(v, inst);
        break;
    case LL_ALLOCA:
    case LL_LOAD:
        check_type(v, inst->type);
        break;
    case LL_STORE:
        check_type(v, operand[1]->type);
        break;
    case LL_ATOMIC:
    case LL_COMPARE_EXCHANGE:
        check_atomic(v, inst);
        break;
    default:
        break;
    }
}

void check_instruction(struct validator *v)
{
    const struct ll_value *inst = v->inst;
    for (uint32_t i = 0; i < inst->count; i++) {
        const struct ll_value *operand = inst->operands[i];
        REQUIRE(v, !is_undefined(operand) || may_be_undefined(inst, i),
                InstrNoReadingUninitialized);
        REQUIRE(v, operand->type->kind != LL_I8, TypesI8);
    }
    if (is_lifetime_cast(v, inst))
        return;
    REQUIRE(v, innermost(inst->type)->kind != LL_I8, TypesI8);
    check_kind(v, inst);
    if (inst->type->kind == LL_POINTER && inst->type->size == LL_SPACE_SHARED)
        REQUIRE(v, ll_root(inst)->kind == LL_GLOBAL, InstrFailToResloveTGSMPointer);
}

static void check_flow_hints(struct validator *v, const struct ll_metadata *node)
{
    REQUIRE(v, v->inst->kind >= LL_BRANCH, MetaControlFlowHintNotOnControlFlow);
    uint32_t hints = 0;
    for (uint32_t i = 2; i < node->count; i++) {
        uint64_t hint = number_at(node, i);
        REQUIRE(v, hint == HINT_BRANCH || hint == HINT_FLATTEN || hint == HINT_FORCE_CASE,
                MetaInvalidControlFlowHint);
        hints |= 1U << hint;
    }
    REQUIRE(v, !(hints >> HINT_BRANCH & hints >> HINT_FLATTEN & 1), MetaBranchFlatten);
    REQUIRE(v, v->inst->kind == LL_SWITCH || !(hints >> HINT_FORCE_CASE), MetaForceCaseOnSwitch);
}

static void check_attachment(struct validator *v, enum ll_attachment kind,
                             const struct ll_metadata *node)
{
    if (kind == LL_ATTACH_FLOW_HINT)
        check_flow_hints(v, node);
    else if (kind == LL_ATTACH_LOOP)
        REQUIRE_THAT(v, node->count <= 2 && field_at(node, 0) == node, MetaWellFormed, "llvm.loop");
    else if (kind == LL_ATTACH_NON_UNIFORM)
        REQUIRE_THAT(v, v->is_library, MetaUsed, ll_attachment_names[kind]);
}

void check_attachments(struct validator *v)
{
    static const char tolerated[][12] = {"tbaa", "range", "noalias", "alias.scope"};
    if (v->inst->attachment != NULL)
        check_attachment(v, v->inst->attachment->attached_as, v->inst->attachment);
    if (v->file == NULL)
        return;
    VEC_FOR_EACH (attachment, &detail_of(v->file, v->inst)->attachments) {
        uint32_t kind = FIND_NAME(ll_attachment_names, attachment->name);
        if (kind < LL_ATTACHMENT_COUNT)
            check_attachment(v, kind, attachment->node);
        else
            REQUIRE_THAT(v, FIND_NAME(tolerated, attachment->name) < COUNT_OF(tolerated), MetaUsed,
                         attachment->name);
    }
}
