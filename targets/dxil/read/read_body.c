/* read_body.c: the instructions of a function. */
#include "targets/dxil/operations.h"
#include "targets/dxil/read/reader.h"

enum {
    ALIGNMENT_MASK = 0x1f,
};

struct body {
    struct reader *r;
    struct records *in;
    struct ll_function *function;
    uint32_t blocks_ended;
    VEC(struct ll_value *) instructions;
    struct ll_metadata *location;
};

static struct ll_value *new_instruction(struct body *b, enum ll_value_kind kind, uint32_t count)
{
    return ll_value_new(b->r->module, kind, ll_scalar(b->r->module, LL_VOID), NULL, count);
}

/* Counted back from the next value, modulo 2^32. */
static uint32_t take_id(struct body *b)
{
    return b->r->values.count - (uint32_t)take_field(b->in);
}

static void take_operand(struct body *b, struct ll_value **place, const struct ll_type *type)
{
    use_value(b->r, place, take_id(b), type);
}

/* One whose type follows if it is defined later. */
static struct ll_type *take_typed_operand(struct body *b, struct ll_value **place)
{
    uint32_t id = take_id(b);
    struct ll_type *type = id < b->r->values.count ? b->r->values.items[id]->type : take_type(b->r);
    use_value(b->r, place, id, type);
    return type;
}

static struct ll_type *take_operand_of(struct body *b, struct ll_value **place,
                                       enum ll_type_kind kind)
{
    struct ll_type *type = take_typed_operand(b, place);
    if (type->kind != kind)
        FAIL(b->r, "an instruction lacks the pointer or the vector that it needs");
    return type;
}

static struct ll_value *take_block(struct body *b)
{
    return &b->function->blocks.items[take_below(b->in, b->function->blocks.count, "block")]->value;
}

static struct ll_value *read_arithmetic(struct body *b, enum ll_value_kind kind)
{
    struct ll_module *module = b->r->module;
    struct ll_value *inst = new_instruction(b, kind, 2);
    struct ll_type *type = inst->type = take_typed_operand(b, &inst->operands[0]);
    take_operand(b, &inst->operands[1], type);
    inst->code = take_below(b->in, (kind == LL_BINARY ? LL_XOR : LL_SLE) + 1, "operator");
    if (fields_left(b->in) > 0) {
        uint32_t flags = add_detail(b->r, inst)->flags = (uint32_t)take_field(b->in);
        inst->is_fast = ll_is_float(ll_scalar_of(type)) && flags & 1;
    }
    if (kind == LL_COMPARE)
        inst->type = type->kind == LL_VECTOR
                         ? ll_derived_type(module, LL_VECTOR, ll_scalar(module, LL_I1), type->size)
                         : ll_scalar(module, LL_I1);
    return inst;
}

static struct ll_value *read_cast(struct body *b)
{
    struct ll_value *inst = new_instruction(b, LL_CAST, 1);
    take_typed_operand(b, &inst->operands[0]);
    inst->type = take_type(b->r);
    inst->code = take_below(b->in, LL_SPACE_CAST + 1, "cast");
    return inst;
}

static struct ll_value *read_select(struct body *b)
{
    struct ll_value *inst = new_instruction(b, LL_SELECT, 3);
    inst->type = take_typed_operand(b, &inst->operands[0]);
    take_operand(b, &inst->operands[1], inst->type);
    take_typed_operand(b, &inst->operands[2]);
    return inst;
}

static struct ll_type *part_type(struct body *b, const struct ll_type *type, uint64_t index)
{
    struct ll_type *part = ll_part_type(type, index);
    if (part == NULL)
        FAIL(b->r, "an index leads to no part of its type");
    return part;
}

static struct ll_value *read_field_access(struct body *b, enum ll_value_kind kind)
{
    struct ll_value *inst = new_instruction(b, kind, kind == LL_INSERT ? 2 : 1);
    inst->type = take_typed_operand(b, &inst->operands[0]);
    if (kind == LL_INSERT)
        take_typed_operand(b, &inst->operands[1]);
    inst->code = take_below(b->in, UINT8_MAX, "field");
    if (fields_left(b->in) > 0)
        FAIL(b->r, "DXIL has no fields of fields");
    struct ll_type *field = part_type(b, inst->type, inst->code);
    if (kind == LL_EXTRACT)
        inst->type = field;
    return inst;
}

static struct ll_value *read_vector_access(struct body *b, enum ll_value_kind kind)
{
    struct ll_value *inst = new_instruction(b, kind, kind == LL_EXTRACT_ELEMENT ? 2 : 3);
    struct ll_type *vector = take_operand_of(b, &inst->operands[0], LL_VECTOR);
    if (kind != LL_EXTRACT_ELEMENT)
        take_operand(b, &inst->operands[1], kind == LL_SHUFFLE ? vector : vector->parts[0]);
    if (kind == LL_SHUFFLE) {
        uint32_t length = take_operand_of(b, &inst->operands[2], LL_VECTOR)->size;
        inst->type = ll_derived_type(b->r->module, LL_VECTOR, vector->parts[0], length);
    } else {
        take_typed_operand(b, &inst->operands[inst->count - 1]);
        inst->type = kind == LL_EXTRACT_ELEMENT ? vector->parts[0] : vector;
    }
    return inst;
}

static struct ll_value *read_phi(struct body *b)
{
    struct ll_type *type = take_type(b->r);
    struct ll_value *phi = new_instruction(b, LL_PHI, fields_left(b->in) & ~1U);
    phi->type = type;
    for (uint32_t i = 0; i < phi->count; i += 2) {
        use_value(b->r, &phi->operands[i], b->r->values.count - (uint64_t)take_signed(b->in), type);
        phi->operands[i + 1] = take_block(b);
    }
    return phi;
}

static struct ll_value *read_alloca(struct body *b)
{
    struct ll_value *inst = new_instruction(b, LL_ALLOCA, 1);
    inst->type = ll_derived_type(b->r->module, LL_POINTER, take_type(b->r), LL_SPACE_DEFAULT);
    const struct ll_type *count_type = take_type(b->r);
    use_value(b->r, &inst->operands[0], take_field(b->in), count_type);
    uint64_t flags = take_field(b->in);
    if (!(flags & ALLOCA_HAS_TYPE))
        FAIL(b->r, "a variable does not state its type");
    add_detail(b->r, inst)->alignment = decode_alignment(b->r, flags & ALIGNMENT_MASK);
    return inst;
}

static struct ll_value *read_address(struct body *b)
{
    bool is_in_bounds = take_field(b->in) != 0;
    struct ll_type *target = take_type(b->r);
    struct ll_value *inst = new_instruction(b, LL_ADDRESS, fields_left(b->in) + 1);
    const struct ll_type *pointer = take_operand_of(b, &inst->operands[0], LL_POINTER);
    if (pointer->parts[0] != target)
        FAIL(b->r, "an address states another type than its pointer's");
    for (inst->count = 1; fields_left(b->in) > 0; inst->count++) {
        struct ll_value **index = &inst->operands[inst->count];
        *index = NULL;
        take_typed_operand(b, index);
        bool is_known = *index != NULL && (*index)->kind == LL_NUMBER;
        if (inst->count > 1)
            target = part_type(b, target, is_known ? (*index)->bits : UINT64_MAX);
    }
    inst->type = ll_derived_type(b->r->module, LL_POINTER, target, pointer->size);
    add_detail(b->r, inst)->flags = is_in_bounds;
    return inst;
}

static struct ll_value *read_memory_access(struct body *b, enum ll_value_kind kind)
{
    struct ll_value *inst = new_instruction(b, kind, kind == LL_LOAD ? 1 : 2);
    take_operand_of(b, &inst->operands[0], LL_POINTER);
    if (kind == LL_LOAD)
        inst->type = take_type(b->r);
    else
        take_typed_operand(b, &inst->operands[1]);
    struct detail *detail = add_detail(b->r, inst);
    detail->alignment = decode_alignment(b->r, take_field(b->in));
    detail->flags = take_field(b->in) != 0;
    return inst;
}

static struct ll_value *read_atomic(struct body *b, enum ll_value_kind kind)
{
    struct ll_module *module = b->r->module;
    struct ll_value *inst = new_instruction(b, kind, kind == LL_ATOMIC ? 2 : 3);
    struct ll_type *type = take_operand_of(b, &inst->operands[0], LL_POINTER)->parts[0];
    if (kind == LL_COMPARE_EXCHANGE)
        take_typed_operand(b, &inst->operands[1]);
    take_operand(b, &inst->operands[inst->count - 1], type);
    if (kind == LL_ATOMIC)
        inst->code = take_below(b->in, LL_ATOMIC_UMIN + 1, "atomic operation");
    else
        type = ll_compound_type(module, LL_STRUCT, NULL, TYPES(type, ll_scalar(module, LL_I1)));
    inst->type = type;
    struct detail *detail = add_detail(b->r, inst);
    detail->flags = take_field(b->in) != 0;
    detail->ordering = take_below(b->in, SEQUENTIALLY_CONSISTENT + 1, "ordering");
    return inst;
}

static struct ll_value *take_metadata_argument(struct body *b)
{
    struct ll_value *argument = ll_undef(b->r->module, &b->r->file->metadata_type);
    add_detail(b->r, argument)->metadata = metadata_numbered(b->r, take_id(b));
    return argument;
}

static struct ll_value *read_call(struct body *b)
{
    const attribute_list *attributes = take_attributes(b->r);
    const struct ll_type *stated = take_field(b->in) & CALL_HAS_TYPE ? take_type(b->r) : NULL;
    uint32_t id = take_id(b);
    if (id >= b->r->values.count || b->r->values.items[id]->kind != LL_FUNCTION)
        FAIL(b->r, "DXIL has no calls through pointers");
    const struct ll_type *signature = b->r->values.items[id]->type->parts[0];
    if ((stated != NULL && stated != signature) || fields_left(b->in) != signature->count - 1)
        FAIL(b->r, "a call does not suit its function's type");

    struct ll_value *call = new_instruction(b, LL_CALL, signature->count);
    call->type = signature->parts[0];
    call->operands[0] = b->r->values.items[id];
    for (uint32_t i = 1; i < call->count; i++) {
        if (signature->parts[i]->kind == LL_METADATA)
            call->operands[i] = take_metadata_argument(b);
        else
            take_operand(b, &call->operands[i], signature->parts[i]);
    }
    if (attributes != NULL)
        add_detail(b->r, call)->attributes = attributes;
    return call;
}

static struct ll_value *read_branch(struct body *b)
{
    struct ll_value *inst = new_instruction(b, LL_BRANCH, fields_left(b->in) > 1 ? 3 : 1);
    inst->operands[0] = take_block(b);
    if (inst->count > 1) {
        inst->operands[1] = take_block(b);
        take_operand(b, &inst->operands[2], ll_scalar(b->r->module, LL_I1));
    }
    return inst;
}

static struct ll_value *read_switch(struct body *b)
{
    const struct ll_type *type = take_type(b->r);
    struct ll_value *inst = new_instruction(b, LL_SWITCH, MAX(fields_left(b->in) & ~1U, 2));
    for (uint32_t i = 0; i < inst->count; i += 2) {
        use_value(b->r, &inst->operands[i], i == 0 ? take_id(b) : take_field(b->in), type);
        inst->operands[i + 1] = take_block(b);
    }
    return inst;
}

static struct ll_value *read_return(struct body *b)
{
    struct ll_value *inst = new_instruction(b, LL_RETURN, fields_left(b->in) > 0);
    if (inst->count > 0)
        take_typed_operand(b, &inst->operands[0]);
    return inst;
}

static struct ll_value *read_instruction(struct body *b)
{
    uint32_t code = b->in->code;
    switch (code) {
    case CODE_BINARY:
    case CODE_COMPARE:
        return read_arithmetic(b, code == CODE_BINARY ? LL_BINARY : LL_COMPARE);
    case CODE_CAST:
        return read_cast(b);
    case CODE_SELECT:
        return read_select(b);
    case CODE_EXTRACT:
    case CODE_INSERT:
        return read_field_access(b, code == CODE_EXTRACT ? LL_EXTRACT : LL_INSERT);
    case CODE_EXTRACT_ELEMENT:
        return read_vector_access(b, LL_EXTRACT_ELEMENT);
    case CODE_INSERT_ELEMENT:
        return read_vector_access(b, LL_INSERT_ELEMENT);
    case CODE_SHUFFLE:
        return read_vector_access(b, LL_SHUFFLE);
    case CODE_PHI:
        return read_phi(b);
    case CODE_ALLOCA:
        return read_alloca(b);
    case CODE_ADDRESS:
        return read_address(b);
    case CODE_LOAD:
    case CODE_STORE:
        return read_memory_access(b, code == CODE_LOAD ? LL_LOAD : LL_STORE);
    case CODE_ATOMIC:
    case CODE_COMPARE_EXCHANGE:
        return read_atomic(b, code == CODE_ATOMIC ? LL_ATOMIC : LL_COMPARE_EXCHANGE);
    case CODE_CALL:
        return read_call(b);
    case CODE_BRANCH:
        return read_branch(b);
    case CODE_SWITCH:
        return read_switch(b);
    case CODE_RETURN:
        return read_return(b);
    case CODE_UNREACHABLE:
        return new_instruction(b, LL_UNREACHABLE, 0);
    default:
        FAIL(b->r, "instruction record %u has no meaning in DXIL", code);
    }
}

static void read_body_record(struct body *b)
{
    struct reader *r = b->r;
    if (b->in->code == CODE_BLOCK_COUNT) {
        uint32_t count = take_below(b->in, b->in->end - b->in->position, "number of blocks");
        records_spend(b->in, count);
        for (; count > 0; count--)
            VEC_PUSH(r->arena, &b->function->blocks, ll_block_new(r->module));
    } else if (b->in->code == CODE_PLACE || b->in->code == CODE_SAME_PLACE) {
        if (b->instructions.count == 0)
            FAIL(r, "a place belongs to no instruction");
        if (b->in->code == CODE_PLACE)
            b->location = take_location(r);
        add_detail(r, VEC_LAST(&b->instructions))->metadata = b->location;
    } else {
        if (b->blocks_ended == b->function->blocks.count)
            FAIL(r, "an instruction belongs to no block");
        struct ll_value *inst = read_instruction(b);
        ll_append(b->function->blocks.items[b->blocks_ended], inst);
        b->blocks_ended += inst->kind >= LL_BRANCH;
        VEC_PUSH(r->arena, &b->instructions, inst);
        if (inst->type->kind != LL_VOID)
            VEC_PUSH(r->arena, &r->values, inst);
    }
}

static void read_attachments(struct body *b)
{
    struct block_scope outer = records_enter(b->in);
    while (records_next_within(b->in, &outer)) {
        const struct ll_value *owner = &b->function->value;
        if (fields_left(b->in) % 2 != 0)
            owner = b->instructions.items[take_below(b->in, b->instructions.count, "instruction")];
        struct detail *detail = add_detail(b->r, owner);
        while (fields_left(b->in) > 0) {
            const char *name = map_get(&b->r->attachment_names, take_field(b->in));
            if (name == NULL)
                FAIL(b->r, "an attachment is of a kind that is not defined");
            VEC_PUSH(b->r->arena, &detail->attachments,
                     (struct attachment){name, metadata_numbered(b->r, take_field(b->in))});
        }
    }
}

static void read_body_block(struct body *b)
{
    if (b->in->code == BLOCK_CONSTANTS)
        read_constants(b->r);
    else if (b->in->code == BLOCK_METADATA)
        read_metadata(b->r);
    else if (b->in->code == BLOCK_SYMBOLS)
        read_symbols(b->r, b->function);
    else if (b->in->code == BLOCK_ATTACHMENTS)
        read_attachments(b);
    else if (b->in->code == BLOCK_USE_LISTS)
        records_skip(b->in);
    else
        FAIL(b->r, "block %u has no meaning in a function", b->in->code);
}

void read_body(struct reader *r, struct ll_function *function)
{
    struct body b = {.r = r, .in = &r->in, .function = function};
    struct block_scope outer = records_enter(b.in);
    uint32_t outer_values = r->values.count, outer_metadata = r->metadata.count;
    const struct ll_type *signature = function->value.type->parts[0];
    records_spend(b.in, signature->count);
    for (uint32_t i = 1; i < signature->count; i++) {
        VEC_PUSH(r->arena, &function->arguments,
                 ll_value_new(r->module, LL_ARGUMENT, signature->parts[i], NULL, 0));
        VEC_PUSH(r->arena, &r->values, VEC_LAST(&function->arguments));
    }

    for (enum entry entry; (entry = records_next(b.in)) != ENTRY_END;) {
        if (entry == ENTRY_BLOCK)
            read_body_block(&b);
        else
            read_body_record(&b);
    }
    records_leave(b.in, &outer);
    resolve_uses(r);
    if (b.blocks_ended == 0 || b.blocks_ended < function->blocks.count)
        FAIL(r, "a block of '%s' has no end", function->name);
    VEC_FOR_EACH (inst, &b.instructions)
        if (calls_operation(*inst) && (*inst)->operands[1]->kind == LL_NUMBER)
            (*inst)->code = operation_numbered((*inst)->operands[1]->bits);
    r->values.count = outer_values;
    r->metadata.count = outer_metadata;
}
