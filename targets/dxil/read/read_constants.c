/* read_constants.c: the blocks of types and of constants. */
#include "targets/dxil/read/reader.h"

enum {
    TYPE_CODE_LABEL = 5,
    TYPE_CODE_OPAQUE,
    CONSTANT_STRING = 8,
    CONSTANT_TERMINATED_STRING,
    CONSTANT_UNBOUNDED_ADDRESS = 12,
    MAX_TYPE_DEPTH = 256,
    MAX_CONSTANT_DEPTH = 16,
};

struct ll_type *take_type(struct reader *r)
{
    return r->types.items[take_below(&r->in, r->types.count, "type")];
}

static struct ll_type *integer_type(struct reader *r)
{
    uint64_t bits = take_field(&r->in);
    for (enum ll_type_kind kind = LL_I1; kind <= LL_I64; kind++)
        if (ll_scalar_info[kind].bits == bits)
            return ll_scalar(r->module, kind);
    FAIL(r, "DXIL has no integers of %u bits", (uint32_t)bits);
}

static struct ll_type *sequence_type(struct reader *r, enum ll_type_kind kind)
{
    uint32_t length = take_below(&r->in, UINT64_C(1) << 32, "length");
    struct ll_type *element = take_type(r);
    if (element->kind == LL_VOID || element->kind >= LL_SIGNATURE ||
        (kind == LL_VECTOR && (element->kind > LL_VOID || length == 0)))
        FAIL(r, "an array or a vector has an impossible element");
    return ll_derived_type(r->module, kind, element, length);
}

static struct ll_type *compound_type(struct reader *r, enum ll_type_kind kind, const char *name)
{
    bool is_packed = take_field(&r->in) != 0; /* or variadic */
    uint32_t count = fields_left(&r->in);
    struct ll_type **parts = ARENA_ARRAY(r->arena, struct ll_type *, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = take_type(r);
    if (kind == LL_SIGNATURE && (is_packed || count == 0))
        FAIL(r, "a function's type is variadic, or has no result");
    uint32_t form = r->in.code == TYPE_CODE_OPAQUE ? LL_STRUCT_OPAQUE
                    : is_packed                    ? LL_STRUCT_PACKED
                                                   : 0;
    if (form == 0 && name == NULL)
        return ll_compound_type(r->module, kind, name, parts, count);
    /* A file names each type once, so nothing will look for this one. */
    struct ll_type type = {
        .kind = kind, .size = form, .count = count, .parts = parts, .name = name};
    return arena_copy(r->arena, &type, sizeof type);
}

static struct ll_type *read_type(struct reader *r, const char *name)
{
    switch (r->in.code) {
    case TYPE_CODE_VOID:
    case TYPE_CODE_LABEL:
        return ll_scalar(r->module, LL_VOID);
    case TYPE_CODE_HALF:
        return ll_scalar(r->module, LL_F16);
    case TYPE_CODE_FLOAT:
        return ll_scalar(r->module, LL_F32);
    case TYPE_CODE_DOUBLE:
        return ll_scalar(r->module, LL_F64);
    case TYPE_CODE_INTEGER:
        return integer_type(r);
    case TYPE_CODE_METADATA:
        return &r->file->metadata_type;
    case TYPE_CODE_POINTER: {
        struct ll_type *target = take_type(r);
        return ll_derived_type(r->module, LL_POINTER, target, (uint32_t)take_optional(&r->in));
    }
    case TYPE_CODE_ARRAY:
        return sequence_type(r, LL_ARRAY);
    case TYPE_CODE_VECTOR:
        return sequence_type(r, LL_VECTOR);
    case TYPE_CODE_STRUCT:
        return compound_type(r, LL_STRUCT, NULL);
    case TYPE_CODE_OPAQUE:
    case TYPE_CODE_NAMED_STRUCT:
        return compound_type(r, LL_STRUCT, name);
    case TYPE_CODE_FUNCTION:
        return compound_type(r, LL_SIGNATURE, NULL);
    default:
        FAIL(r, "type record %u has no meaning in DXIL", r->in.code);
    }
}

void read_types(struct reader *r)
{
    struct block_scope outer = records_enter(&r->in);
    const char *name = "";
    while (records_next_within(&r->in, &outer)) {
        if (r->in.code == TYPE_CODE_NAME)
            name = take_characters(&r->in, fields_left(&r->in));
        if (r->in.code == TYPE_CODE_NAME || r->in.code == TYPE_CODE_COUNT)
            continue;
        struct ll_type *type = read_type(r, name);
        name = "";
        uint64_t depth = 0;
        for (uint32_t i = 0; i < type->count; i++)
            depth = MAX(depth, map_get_number(&r->type_depths, pointer_key(type->parts[i])));
        if (depth == MAX_TYPE_DEPTH)
            FAIL(r, "types nest more than %d deep", MAX_TYPE_DEPTH);
        map_put_number(r->arena, &r->type_depths, pointer_key(type), depth + 1);
        VEC_PUSH(r->arena, &r->types, type);
    }
}

static struct ll_value *read_number(struct reader *r, const struct ll_type *type, uint64_t bits)
{
    if (type->kind >= LL_VOID)
        FAIL(r, "a number does not have a number's type");
    return ll_number(r->module, type->kind, bits);
}

static struct ll_value *read_aggregate(struct reader *r, struct ll_type *type)
{
    uint32_t count = fields_left(&r->in) + (r->in.code == CONSTANT_TERMINATED_STRING);
    bool is_struct = type->kind == LL_STRUCT;
    if (type->kind < LL_ARRAY || type->kind > LL_STRUCT ||
        count != (is_struct ? type->count : type->size))
        FAIL(r, "a constant does not have the length of its type");
    struct ll_value *aggregate = ll_value_new(r->module, LL_AGGREGATE, type, NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct ll_type *part = type->parts[is_struct ? i : 0];
        if (r->in.code == CONSTANT_AGGREGATE)
            use_value(r, &aggregate->operands[i], take_field(&r->in), part);
        else
            aggregate->operands[i] = read_number(r, part, take_optional(&r->in));
    }
    return aggregate;
}

static struct ll_value *read_expression(struct reader *r, struct ll_type *type)
{
    bool is_cast = r->in.code == CONSTANT_CAST;
    uint32_t count = fields_left(&r->in) / 2;
    if (count == 0 || (is_cast && count > 1))
        FAIL(r, "a constant has the wrong number of operands");
    struct ll_value *value = ll_value_new(
        r->module, is_cast ? LL_CONSTANT_CAST : LL_CONSTANT_ADDRESS, type, NULL, count);
    if (is_cast)
        value->code = take_below(&r->in, LL_SPACE_CAST + 1, "cast");
    else if (fields_left(&r->in) % 2 != 0)
        take_type(r);
    add_detail(r, value)->flags = r->in.code == CONSTANT_ADDRESS;
    for (uint32_t i = 0; i < count; i++) {
        const struct ll_type *operand_type = take_type(r);
        if (i == 0 && !is_cast && operand_type->kind != LL_POINTER)
            FAIL(r, "an address does not start from a pointer");
        use_value(r, &value->operands[i], take_field(&r->in), operand_type);
    }
    return value;
}

static struct ll_value *read_constant(struct reader *r, struct ll_type *type)
{
    switch (r->in.code) {
    case CONSTANT_UNDEF:
        return ll_undef(r->module, type);
    case CONSTANT_NULL:
        if (type->kind > LL_VOID)
            return ll_value_new(r->module, LL_ZERO, type, NULL, 0);
        return read_number(r, type, 0);
    case CONSTANT_INTEGER:
        return read_number(r, type, (uint64_t)take_signed(&r->in));
    case CONSTANT_FLOAT:
        return read_number(r, type, take_field(&r->in));
    case CONSTANT_AGGREGATE:
    case CONSTANT_STRING:
    case CONSTANT_TERMINATED_STRING:
    case CONSTANT_DATA:
        return read_aggregate(r, type);
    case CONSTANT_CAST:
    case CONSTANT_ADDRESS:
    case CONSTANT_UNBOUNDED_ADDRESS:
        return read_expression(r, type);
    default:
        FAIL(r, "constant record %u has no meaning in DXIL", r->in.code);
    }
}

static bool is_expression(const struct ll_value *value)
{
    return value->kind == LL_CONSTANT_ADDRESS || value->kind == LL_CONSTANT_CAST;
}

/* An aggregate's parts have smaller types, so only an expression could lead back to itself. */
static void check_constant(struct reader *r, const struct ll_value *constant)
{
    for (uint32_t i = 0; i < constant->count; i++) {
        const struct ll_value *operand = constant->operands[i];
        if (operand->kind >= LL_BLOCK || (is_expression(constant) && i > 0 && operand->count > 0))
            FAIL(r, "a constant has an operand that is not one");
    }
    for (uint32_t depth = 0; is_expression(constant); depth++) {
        constant = constant->operands[0];
        if (depth == MAX_CONSTANT_DEPTH || constant->kind == LL_AGGREGATE)
            FAIL(r, "a constant expression is too deep");
    }
}

void read_constants(struct reader *r)
{
    struct block_scope outer = records_enter(&r->in);
    struct ll_type *type = ll_scalar(r->module, LL_I32);
    uint32_t first = r->values.count;
    while (records_next_within(&r->in, &outer)) {
        if (r->in.code != CONSTANT_TYPE)
            VEC_PUSH(r->arena, &r->values, read_constant(r, type));
        else if ((type = take_type(r))->kind == LL_METADATA || type->kind == LL_VOID)
            FAIL(r, "a constant has a type without values");
    }
    resolve_uses(r);
    for (uint32_t i = first; i < r->values.count; i++)
        check_constant(r, r->values.items[i]);
}
