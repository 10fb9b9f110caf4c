/* emit_value.c: finds the values of the IR's instructions, and makes LLVM's. An instruction's
 * `data` is its value; for a matrix, or a vector that comes in parts, an array of its components.
 */
#include "compiler/ir/evaluate.h"
#include "targets/dxil/emit.h"

void emit_error(struct emitter *e, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(e->program->diag, e->loc, format, arguments);
    va_end(arguments);
}

enum ll_type_kind value_kind(const struct ir_type *type)
{
    static const uint8_t kinds[IR_SCALAR_COUNT] = {
        [IR_BOOL] = LL_I1,     [IR_I16] = LL_I16, [IR_U16] = LL_I16,     [IR_I32] = LL_I32,
        [IR_U32] = LL_I32,     [IR_I64] = LL_I64, [IR_U64] = LL_I64,     [IR_F16] = LL_F16,
        [IR_F32] = LL_F32,     [IR_F64] = LL_F64, [IR_MIN_I16] = LL_I16, [IR_MIN_U16] = LL_I16,
        [IR_MIN_F16] = LL_F16,
    };
    return kinds[type->scalar];
}

enum ll_type_kind memory_kind(const struct ir_type *type)
{
    return type->scalar == IR_BOOL ? LL_I32 : value_kind(type);
}

enum ll_type_kind buffer_kind(const struct ir_type *type)
{
    if (component_size(type) == 4)
        return ir_is_float(type) ? LL_F32 : LL_I32;
    return value_kind(type);
}

struct ll_type *type_of(struct emitter *e, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_VECTOR)
        return ll_derived_type(e->module, LL_VECTOR, ll_scalar(e->module, value_kind(type)),
                               type->length);
    if (type->kind != IR_TYPE_RESOURCE)
        return ll_scalar(e->module, value_kind(type));
    if (type->shape == SHAPE_RAY_QUERY)
        return ll_scalar(e->module, LL_I32);
    return object_type(e->module, type->shape == SHAPE_HIT_OBJECT ? GIVES_HIT : GIVES_HANDLE);
}

struct ll_value *value_of(struct emitter *e, const struct ir_inst *inst)
{
    if (inst->op == IR_UNDEF)
        return ll_undef(e->module, type_of(e, inst->type));
    if (inst->op == IR_COMPOSITE)
        return gather_parts(e, inst);
    if (inst->op != IR_CONSTANT)
        return inst->data;
    uint64_t bits = inst->bits;
    if (inst->type->scalar == IR_MIN_F16)
        bits = ir_from_real(IR_F16, ir_to_real(IR_F32, bits));
    return ll_number(e->module, value_kind(inst->type), bits);
}

uint32_t part_count(const struct ir_type *type)
{
    return type->kind == IR_TYPE_SCALAR ? 1 : type->length * ir_component_count(type->element);
}

struct ll_value *part_of(struct emitter *e, const struct ir_inst *inst, uint32_t index)
{
    if (inst->type->kind == IR_TYPE_SCALAR)
        return value_of(e, inst);
    if (inst->op == IR_UNDEF)
        return undef(e, value_kind(inst->type));
    if (is_one_vector(e, inst))
        return dx_component(e, inst->data, i32(e, index));
    if (inst->op == IR_CONSTRUCT || inst->op == IR_COMPOSITE) {
        uint32_t width = ir_component_count(inst->type->element);
        return part_of(e, inst->operands[index / width], index % width);
    }
    if (inst->op == IR_EXTRACT)
        return part_of(e, inst->operands[0],
                       (uint32_t)inst->immediate * inst->type->length + index);
    return ((struct ll_value **)inst->data)[index];
}

struct ll_value *dx_defined(struct emitter *e, struct ll_value *value)
{
    if (value->kind != LL_UNDEF)
        return value;
    if (component_kind(value) < LL_VOID)
        return filled_with(e, value->type, 0);
    emit_error(e, "this object is used before it is initialized");
    return value;
}

struct ll_value *dx_operand(struct emitter *e, const struct ir_inst *inst, uint32_t index)
{
    return dx_defined(e, value_of(e, inst->operands[index]));
}

struct ll_value *defined_part(struct emitter *e, const struct ir_inst *inst, uint32_t index)
{
    return dx_defined(e, part_of(e, inst, index));
}

struct ll_value **result_parts(struct emitter *e, struct ir_inst *inst)
{
    if (inst->type->kind == IR_TYPE_SCALAR)
        return (struct ll_value **)&inst->data;
    inst->data = ARENA_ARRAY(e->arena, struct ll_value *, part_count(inst->type));
    return inst->data;
}

void take_fields(struct emitter *e, struct ir_inst *inst, struct ll_value *aggregate)
{
    struct ll_value **parts = result_parts(e, inst);
    for (uint32_t i = 0; i < part_count(inst->type); i++)
        parts[i] = from_stored(e, dx_extract(e, aggregate, i), inst->type);
}

struct ll_value *dx_instruction(struct emitter *e, enum ll_value_kind kind, uint32_t code,
                                struct ll_type *type, struct ll_value *const *operands,
                                uint32_t count)
{
    struct ll_value *inst = ll_value_new(e->module, kind, type, operands, count);
    inst->code = (uint16_t)code;
    inst->loc = e->loc;
    /* A block takes its place with its first instruction, so definitions precede their uses. */
    if (e->block->first == NULL && e->block != e->prologue)
        VEC_PUSH(e->arena, &e->function->blocks, e->block);
    ll_append(e->block, inst);
    return inst;
}

struct ll_value *shared_instruction(struct emitter *e, enum ll_value_kind kind, uint32_t code,
                                    struct ll_type *type, struct ll_value *const *operands,
                                    uint32_t count)
{
    uint64_t hash = hash_mix(hash_start(kind << 16 | code), pointer_key(type));
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, pointer_key(operands[i]));
    struct ll_value *inst = map_get(&e->shared, hash);
    if (inst != NULL && e->scope_is_open.items[inst->number] && inst->kind == kind &&
        inst->code == code && inst->type == type && inst->count == count &&
        memcmp(inst->operands, operands, count * sizeof *operands) == 0)
        return inst;
    inst = dx_instruction(e, kind, code, type, operands, count);
    inst->number = e->scope;
    map_put(e->arena, &e->shared, hash, inst);
    return inst;
}

struct ll_value *dx_binary(struct emitter *e, enum ll_binary code, struct ll_value *left,
                           struct ll_value *right)
{
    if (!ll_is_float(ll_scalar_of(left->type)))
        return shared_instruction(e, LL_BINARY, code, left->type, VALUES(left, right));
    struct ll_value *inst = dx_instruction(e, LL_BINARY, code, left->type, VALUES(left, right));
    inst->is_fast = !e->is_precise;
    return inst;
}

struct ll_value *dx_compare(struct emitter *e, enum ll_predicate predicate, struct ll_value *left,
                            struct ll_value *right)
{
    struct ll_value *inst = dx_instruction(e, LL_COMPARE, predicate,
                                           shaped_like(e, left->type, LL_I1), VALUES(left, right));
    inst->is_fast = ll_is_float(ll_scalar_of(left->type)) && !e->is_precise;
    return inst;
}

struct ll_value *select_value(struct emitter *e, struct ll_value *condition,
                              struct ll_value *if_true, struct ll_value *if_false)
{
    return dx_instruction(e, LL_SELECT, 0, if_true->type, VALUES(if_true, if_false, condition));
}

static void check_derivative(struct emitter *e, const char *source)
{
    if (e->program->options.model < 6)
        emit_error(e, "%s takes derivatives, which a %s shader can from model 6.6", source,
                   stage_name(e->shader->stage));
    else if (!has_whole_quads(e->shader))
        emit_error(e, "%s takes derivatives, so 'numthreads' must be (4n, 1, 1) or even in x and y",
                   source);
}

static void check_operation(struct emitter *e, const struct operation_info *info,
                            enum ll_type_kind overload)
{
    enum stage stage = e->shader->stage;
    const char *source = info->source[0] != '\0' ? info->source : "this operation";
    if (e->program->options.model < info->model)
        emit_error(e, "%s needs shader model 6.%u", source, info->model);
    else if (stage == STAGE_LIBRARY && !stage_is_in(stage, info->stages))
        emit_error(e, "%s cannot be used in an exported function", source);
    else if (!stage_is_in(stage, info->stages))
        emit_error(e, "%s cannot be used in a %s shader%s", source, stage_name(stage),
                   info->traits & DX_DERIVATIVE ? ", which has no derivatives" : "");
    else if (info->traits & DX_DERIVATIVE && stage_is_in(stage, IN_GROUPS))
        check_derivative(e, source);
    else if (!(info->overloads >> overload & 1) && overload >= LL_VOID)
        emit_error(e, "%s takes a struct", source);
    else if (!(info->overloads >> overload & 1))
        emit_error(e, "%s cannot work on %u-bit %s in DXIL", source, ll_scalar_info[overload].bits,
                   overload >= LL_F16 ? "floats" : "integers");
}

/* Fills `operands`, and returns the type of the result. */
static struct ll_type *prepare_call(struct emitter *e, enum operation operation,
                                    struct ll_type *overload, struct ll_value *const *arguments,
                                    uint32_t count, struct ll_value **operands)
{
    check_operation(e, &operation_info[operation], ll_scalar_of(overload)->kind);
    uint64_t key = pointer_key(overload) * DX_OPERATION_COUNT + operation;
    struct ll_function *callee = map_get(&e->declarations, key);
    if (callee == NULL) {
        callee = declare_operation(e->module, operation, overload, e->program->options.native_16bit,
                                   arguments, count);
        map_put(e->arena, &e->declarations, key, callee);
    }
    operands[0] = &callee->value;
    operands[1] = i32(e, operation_info[operation].number);
    for (uint32_t i = 0; i < count; i++)
        operands[FIRST_ARGUMENT + i] = arguments[i];
    return callee->value.type->parts[0]->parts[0];
}

struct ll_value *typed_call(struct emitter *e, enum operation operation, struct ll_type *overload,
                            struct ll_value *const *arguments, uint32_t count)
{
    struct ll_value *operands[FIRST_ARGUMENT + MAX_ARGUMENTS];
    struct ll_type *type = prepare_call(e, operation, overload, arguments, count, operands);
    bool is_repeatable = operation == DX_LIBRARY_HANDLE || operation == DX_RECORD_POINTER;
    return (is_repeatable ? shared_instruction : dx_instruction)(e, LL_CALL, operation, type,
                                                                 operands, FIRST_ARGUMENT + count);
}

void attach_mark(struct emitter *e, struct ll_value *inst, enum ll_attachment kind)
{
    if (e->marks[kind] == NULL) {
        e->marks[kind] = ll_node(e->module, NODES(ll_wrap(e->module, i32(e, 1))));
        e->marks[kind]->attached_as = kind;
    }
    inst->attachment = e->marks[kind];
}

struct ll_value *dx_call(struct emitter *e, enum operation operation, enum ll_type_kind overload,
                         struct ll_value *const *arguments, uint32_t count)
{
    struct ll_type *type = count > 0 && arguments[0]->type->kind == LL_VECTOR
                               ? arguments[0]->type
                               : ll_scalar(e->module, overload);
    struct ll_value *inst = typed_call(e, operation, type, arguments, count);
    if (operation_info[operation].traits & DX_FINITE && ll_is_infinite(arguments[0]))
        emit_error(e, "%s cannot take an infinite constant", operation_info[operation].source);
    /* Minimum precision may not be called precise. */
    bool is_exact = overload == LL_F32 || overload == LL_F64 ||
                    (overload == LL_F16 && e->program->options.native_16bit);
    if (e->is_precise && is_exact && inst->type->kind != LL_VOID)
        attach_mark(e, inst, LL_ATTACH_PRECISE);
    return inst;
}

struct ll_value *shared_call(struct emitter *e, enum operation operation,
                             enum ll_type_kind overload, struct ll_value *const *arguments,
                             uint32_t count)
{
    struct ll_value *operands[FIRST_ARGUMENT + MAX_ARGUMENTS];
    struct ll_type *type =
        prepare_call(e, operation, ll_scalar(e->module, overload), arguments, count, operands);
    return shared_instruction(e, LL_CALL, operation, type, operands, FIRST_ARGUMENT + count);
}

struct ll_value *dx_load(struct emitter *e, struct ll_value *pointer)
{
    return dx_instruction(e, LL_LOAD, 0, pointer->type->parts[0], &pointer, 1);
}

void dx_store(struct emitter *e, struct ll_value *pointer, struct ll_value *value)
{
    dx_instruction(e, LL_STORE, 0, ll_scalar(e->module, LL_VOID), VALUES(pointer, value));
}

struct position enter_prologue(struct emitter *e)
{
    struct position position = {e->block, e->scope};
    e->block = e->prologue;
    e->scope = 0;
    return position;
}

void leave_prologue(struct emitter *e, struct position position)
{
    e->block = position.block;
    e->scope = position.scope;
}

struct ll_value *local_variable(struct emitter *e, struct ll_type *type)
{
    struct position position = enter_prologue(e);
    struct ll_type *pointer = ll_derived_type(e->module, LL_POINTER, type, LL_SPACE_DEFAULT);
    struct ll_value *variable = dx_instruction(e, LL_ALLOCA, 0, pointer, VALUES(i32(e, 1)));
    leave_prologue(e, position);
    return variable;
}

struct ll_value *dx_extract(struct emitter *e, struct ll_value *aggregate, uint32_t field)
{
    return shared_instruction(e, LL_EXTRACT, field, aggregate->type->parts[field], &aggregate, 1);
}

static struct ll_value *cast(struct emitter *e, enum ll_cast code, struct ll_value *value,
                             enum ll_type_kind kind)
{
    return shared_instruction(e, LL_CAST, code, shaped_like(e, value->type, kind), &value, 1);
}

struct ll_value *dx_bitcast(struct emitter *e, struct ll_value *value, enum ll_type_kind kind)
{
    if (component_kind(value) == kind)
        return value;
    if (value->kind == LL_NUMBER)
        return ll_number(e->module, kind, value->bits);
    return cast(e, LL_BITCAST, value, kind);
}

struct ll_value *dx_convert(struct emitter *e, struct ll_value *value, enum ll_type_kind kind,
                            bool is_signed)
{
    const struct ll_type *from = ll_scalar_of(value->type), *to = ll_scalar(e->module, kind);
    if (from == to)
        return value;
    if (value->kind == LL_UNDEF)
        return ll_undef(e->module, shaped_like(e, value->type, kind));
    bool narrows = ll_bits(to) < ll_bits(from);
    if (ll_is_float(from) && ll_is_float(to)) {
        if (value->kind == LL_NUMBER && from->kind == LL_F16 && kind == LL_F32)
            return ll_number(e->module, kind,
                             ir_from_real(IR_F32, ir_to_real(IR_F16, value->bits)));
        return cast(e, narrows ? LL_FPTRUNC : LL_FPEXT, value, kind);
    }
    if (ll_is_float(from))
        return cast(e, is_signed ? LL_FPTOSI : LL_FPTOUI, value, kind);
    if (ll_is_float(to))
        return cast(e, is_signed ? LL_SITOFP : LL_UITOFP, value, kind);
    if (value->kind == LL_NUMBER)
        return ll_number(e->module, kind,
                         is_signed ? (uint64_t)ll_signed_value(value) : value->bits);
    return cast(e, narrows ? LL_TRUNC : is_signed ? LL_SEXT : LL_ZEXT, value, kind);
}

struct ll_value *to_stored(struct emitter *e, struct ll_value *value, const struct ir_type *type,
                           enum ll_type_kind kind)
{
    return dx_convert(e, value, kind, ir_is_signed(type));
}

struct ll_value *from_stored(struct emitter *e, struct ll_value *value, const struct ir_type *type)
{
    if (type->scalar != IR_BOOL || component_kind(value) == LL_I1)
        return dx_convert(e, value, value_kind(type), ir_is_signed(type));
    return shared_instruction(e, LL_COMPARE, LL_NE, shaped_like(e, value->type, LL_I1),
                              VALUES(value, filled_with(e, value->type, 0)));
}

struct ll_value *join_words(struct emitter *e, struct ll_value *low, struct ll_value *high,
                            enum ll_type_kind kind)
{
    if (kind == LL_F64)
        return shared_call(e, DX_MAKE_DOUBLE, LL_F64, VALUES(low, high));
    low = dx_convert(e, low, LL_I64, false);
    high = dx_convert(e, high, LL_I64, false);
    return dx_binary(e, LL_OR, dx_binary(e, LL_SHL, high, ll_number(e->module, LL_I64, 32)), low);
}

void split_words(struct emitter *e, struct ll_value *value, struct ll_value *words[2])
{
    if (value->kind == LL_NUMBER) {
        words[0] = i32(e, (uint32_t)value->bits);
        words[1] = i32(e, (uint32_t)(value->bits >> 32));
    } else if (value->type->kind == LL_F64) {
        struct ll_value *pair = shared_call(e, DX_SPLIT_DOUBLE, LL_F64, &value, 1);
        words[0] = dx_extract(e, pair, 0);
        words[1] = dx_extract(e, pair, 1);
    } else {
        words[0] = dx_convert(e, value, LL_I32, false);
        struct ll_value *high = dx_binary(e, LL_LSHR, value, ll_number(e->module, LL_I64, 32));
        words[1] = dx_convert(e, high, LL_I32, false);
    }
}

static bool adds_a_constant(const struct ll_value *value)
{
    return value->kind == LL_BINARY && value->code == LL_ADD &&
           value->operands[1]->kind == LL_NUMBER;
}

void sum_add(struct emitter *e, struct sum *sum, struct ll_value *index, uint32_t scale)
{
    index = dx_defined(e, index);
    if (index->kind == LL_NUMBER || scale == 0) {
        sum->constant += index->kind == LL_NUMBER ? (uint32_t)index->bits * scale : 0;
        return;
    }
    /* So that a[i] and a[i + 1] share their multiplication. */
    if (scale > 1 && adds_a_constant(index)) {
        sum->constant += (uint32_t)index->operands[1]->bits * scale;
        index = index->operands[0];
    }
    if (scale & (scale - 1))
        index = dx_binary(e, LL_MUL, index, i32(e, scale));
    else if (scale > 1)
        index = dx_binary(e, LL_SHL, index, i32(e, (uint32_t)__builtin_ctz(scale)));
    sum->variable = sum->variable == NULL ? index : dx_binary(e, LL_ADD, sum->variable, index);
}

struct ll_value *sum_value(struct emitter *e, struct sum sum)
{
    if (sum.variable == NULL)
        return i32(e, sum.constant);
    if (sum.constant != 0 && adds_a_constant(sum.variable)) {
        sum.constant += (uint32_t)sum.variable->operands[1]->bits;
        sum.variable = sum.variable->operands[0];
    }
    return sum.constant == 0 ? sum.variable
                             : dx_binary(e, LL_ADD, sum.variable, i32(e, sum.constant));
}

void trace_address(struct emitter *e, struct ir_inst *address, struct path *path)
{
    path->count = 0;
    for (path->root = address; path->root->op == IR_ACCESS; path->root = path->root->operands[0])
        path->count++;
    if (path->count > MAX_STEPS)
        context_fatal(e->program->source->context, e->loc,
                      "this value lies more than %d structs and arrays deep", MAX_STEPS);
    for (uint32_t i = path->count; i-- > 0; address = address->operands[0])
        path->steps[i] = address;
}

struct ll_value *dx_choose(struct emitter *e, const struct choice *choice,
                           struct ll_value *const *candidates)
{
    struct ll_value *chosen = candidates[0];
    for (uint32_t i = 1; i < choice->count; i++) {
        struct ll_value *is_wanted = shared_instruction(
            e, LL_COMPARE, LL_EQ, ll_scalar(e->module, LL_I1), VALUES(choice->index, i32(e, i)));
        chosen = select_value(e, is_wanted, candidates[i], chosen);
    }
    return chosen;
}

const char *unique_name(struct emitter *e, const char *name)
{
    name_id id = name_of(&e->program->source->context->names, name);
    uint64_t uses = map_get_number(&e->name_uses, id);
    map_put_number(e->arena, &e->name_uses, id, uses + 1);
    return uses == 0 ? name : arena_printf(e->arena, "%s.%u", name, (uint32_t)uses);
}
