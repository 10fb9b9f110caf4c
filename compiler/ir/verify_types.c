/* verify_types.c: the types that each operation takes and gives. */
#include "compiler/ir/verify_rules.h"

enum {
    BOOLS = 1 << IR_CLASS_BOOL,
    SIGNED = 1 << IR_CLASS_SIGNED,
    INTEGERS = SIGNED | 1 << IR_CLASS_UNSIGNED,
    FLOATS = 1 << IR_CLASS_FLOAT,
    NUMBERS = INTEGERS | FLOATS,
    ANY_CLASS = NUMBERS | BOOLS,
};

static const struct ir_type *operand_type(const struct ir_inst *inst, uint32_t index)
{
    return inst->operands[index]->type;
}

static bool is_of(const struct ir_type *type, uint32_t classes)
{
    return ir_is_numeric(type) && (classes >> ir_class(type) & 1);
}

static bool is_scalar_of(const struct ir_type *type, uint32_t classes)
{
    return type->kind == IR_TYPE_SCALAR && is_of(type, classes);
}

static bool is_vector_of(const struct ir_type *type, uint32_t classes, uint32_t length)
{
    return is_of(type, classes) && type->kind != IR_TYPE_MATRIX &&
           ir_component_count(type) == length;
}

static bool is_index(const struct ir_type *type)
{
    return is_scalar_of(type, INTEGERS) && ir_bits(type) == 32;
}

static bool same_shape(const struct ir_type *a, const struct ir_type *b)
{
    if (!ir_is_numeric(a) || a->kind != b->kind)
        return false;
    return a->kind == IR_TYPE_SCALAR ||
           (a->length == b->length && same_shape(a->element, b->element));
}

static bool operands_agree(const struct ir_inst *inst, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (operand_type(inst, i) != operand_type(inst, 0))
            return false;
    return true;
}

/* What an operation on each component takes. */
static uint32_t operand_classes(enum ir_op op)
{
    switch (op) {
    case IR_MARK_PRECISE:
    case IR_MARK_NON_UNIFORM:
    case IR_EQ:
    case IR_NE:
    case IR_CONVERT:
        return ANY_CLASS;
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_NOT:
        return INTEGERS | BOOLS;
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_DIV:
    case IR_REM:
    case IR_NEG:
    case IR_LT:
    case IR_LE:
    case IR_GT:
    case IR_GE:
    case IR_BITCAST:
    case IR_MIN:
    case IR_MAX:
    case IR_MAD:
    case IR_CLAMP:
        return NUMBERS;
    case IR_ABS:
    case IR_SIGN:
        return SIGNED | FLOATS;
    case IR_SHL:
    case IR_SHR:
    case IR_REVERSE_BITS:
    case IR_COUNT_BITS:
    case IR_FIRST_BIT_LOW:
    case IR_FIRST_BIT_HIGH:
    case IR_F16_TO_F32:
    case IR_MAKE_DOUBLE:
    case IR_MASKED_SAD:
        return INTEGERS;
    default:
        return FLOATS;
    }
}

static bool math_yields(const struct ir_inst *inst, const struct ir_type *from)
{
    const struct ir_type *type = inst->type;
    switch (inst->op) {
    case IR_EQ:
    case IR_NE:
    case IR_LT:
    case IR_LE:
    case IR_GT:
    case IR_GE:
    case IR_IS_NAN:
    case IR_IS_INF:
    case IR_IS_FINITE:
    case IR_IS_NORMAL:
        return type->scalar == IR_BOOL;
    case IR_COUNT_BITS:
    case IR_FIRST_BIT_LOW:
    case IR_FIRST_BIT_HIGH:
    case IR_F32_TO_F16:
        return type->scalar == IR_U32;
    case IR_F16_TO_F32:
        return type->scalar == IR_F32;
    case IR_MAKE_DOUBLE:
        return type->scalar == IR_F64;
    case IR_CONVERT:
        return type->scalar != IR_BOOL;
    case IR_BITCAST:
        return ir_bits(type) == ir_bits(from);
    default:
        return type == from;
    }
}

static const char *math_mistake(const struct ir_inst *inst)
{
    const struct ir_type *from = operand_type(inst, 0);
    for (uint32_t i = 0; i < inst->count; i++)
        REQUIRE(inst->operands[i]->op != IR_UNDEF, "has an undefined operand");
    if (inst->op == IR_SELECT) {
        REQUIRE(is_of(from, BOOLS), "has a condition that is not a bool");
        REQUIRE(from->kind == IR_TYPE_SCALAR || same_shape(from, inst->type),
                "has a condition of another shape");
        REQUIRE(ir_type_fits(operand_type(inst, 1), inst->type) &&
                    ir_type_fits(operand_type(inst, 2), inst->type),
                "chooses from values of another type");
        return NULL;
    }
    REQUIRE(operands_agree(inst, inst->count), "has operands of different types");
    REQUIRE(is_of(from, operand_classes(inst->op)), "does not take that kind of operand");
    REQUIRE(same_shape(from, inst->type) && math_yields(inst, from), "cannot yield that type");
    if ((inst->op == IR_DIV || inst->op == IR_REM) && ir_is_integer(from))
        REQUIRE(inst->operands[1]->op != IR_CONSTANT || inst->operands[1]->bits != 0,
                "divides by zero");
    return NULL;
}

static const char *composite_mistake(const struct ir_inst *inst)
{
    if (inst->op == IR_CONSTRUCT) {
        REQUIRE(ir_is_composite(inst->type) && inst->count == inst->type->length,
                "has the wrong number of parts");
        for (uint32_t i = 0; i < inst->count; i++)
            REQUIRE(ir_type_fits(operand_type(inst, i), ir_part_type(inst->type, i)),
                    "has a part of the wrong type");
        return NULL;
    }

    const struct ir_type *whole = operand_type(inst, 0);
    uint64_t part = inst->op == IR_EXTRACT ? inst->immediate : 0;
    REQUIRE(ir_is_composite(whole), "looks into a type without parts");
    if (inst->op != IR_EXTRACT)
        REQUIRE(is_index(operand_type(inst, 1)), "has an index that is not a 32-bit integer");
    if (inst->op != IR_EXTRACT && whole->kind == IR_TYPE_STRUCT) {
        REQUIRE(inst->op == IR_ACCESS && inst->operands[1]->op == IR_CONSTANT,
                "chooses a field at run time");
        part = inst->operands[1]->bits;
    }
    REQUIRE(part < whole->length || whole->length == 0, "names a part past the end");
    REQUIRE(whole->kind != IR_TYPE_STRUCT || whole->length > 0, "looks into an empty struct");
    REQUIRE(inst->type == ir_part_type(whole, (uint32_t)part), "is not of its part's type");
    return NULL;
}

static const char *memory_mistake(const struct ir_inst *inst)
{
    const struct ir_inst *address = inst->operands[0];
    if (inst->op >= IR_DISPATCH_MESH && inst->op <= IR_HIT_ATTRIBUTES) {
        REQUIRE(ir_is_outgoing_space(address->space) ||
                    (inst->op == IR_DISPATCH_MESH && address->space == SPACE_SHARED),
                "passes on what is not outgoing");
        return NULL;
    }
    if (ir_has_trait(inst, OP_EFFECT)) {
        REQUIRE(!ir_space_info[address->space].read_only, "writes to read-only memory");
        for (uint32_t i = 1; i < inst->count; i++)
            REQUIRE(ir_type_fits(operand_type(inst, i), address->type),
                    "writes a value of another type");
    } else if (inst->op != IR_LOAD) {
        REQUIRE(address->space == SPACE_INPUT, "interpolates what is not an input");
    }
    REQUIRE(inst->op == IR_STORE || inst->op == IR_AT_VERTEX || inst->type == address->type,
            "reads a value of another type");
    if (inst->op == IR_ATOMIC || inst->op == IR_COMPARE_EXCHANGE)
        REQUIRE(is_scalar_of(inst->type, NUMBERS), "is atomic on what is not a number");
    return NULL;
}

static const char *texture_mistake(const struct ir_inst *inst, uint32_t coordinate)
{
    const struct ir_type *texture = operand_type(inst, 0);
    const struct resource_shape_info *shape = &resource_shape_info[texture->shape];
    bool is_sampled = coordinate == TEXTURE_COORDINATE && inst->op != IR_FETCH;
    if (is_sampled && !(texture->resource_flags & RESOURCE_COMBINED)) {
        const struct ir_type *sampler = operand_type(inst, TEXTURE_SAMPLER);
        REQUIRE(sampler->kind == IR_TYPE_RESOURCE && sampler->shape == SHAPE_SAMPLER,
                "lacks a sampler");
    }
    if (shape->coordinates > 0 && inst->op != IR_LEVEL_OF_DETAIL)
        REQUIRE(is_vector_of(operand_type(inst, coordinate), is_sampled ? FLOATS : INTEGERS,
                             shape->coordinates),
                "has a coordinate that does not fit the texture");
    if (inst->count == TEXTURE_OPERAND_COUNT && !ir_is_absent(inst->operands[TEXTURE_OFFSET]))
        REQUIRE(is_vector_of(operand_type(inst, TEXTURE_OFFSET), INTEGERS, shape->offsets),
                "has an offset that does not fit the texture");
    if (inst->op == IR_WRITE_TEXEL || inst->op == IR_TEXEL)
        REQUIRE(texture->resource_flags & RESOURCE_WRITABLE, "writes to a read-only texture");
    return NULL;
}

static const char *resource_mistake(const struct ir_inst *inst)
{
    const struct ir_type *resource = operand_type(inst, 0);
    REQUIRE(resource->kind == IR_TYPE_RESOURCE, "lacks a handle");
    switch (inst->op) {
    case IR_ELEMENT:
        REQUIRE(is_index(operand_type(inst, 1)), "has an index that is not a 32-bit integer");
        if (!ir_is_bound(resource)) {
            REQUIRE(inst->type == resource->element && inst->space == SPACE_RECORD,
                    "is not the handle's record");
            return NULL;
        }
        REQUIRE(resource->shape == SHAPE_RAW_BUFFER ||
                    (resource->shape == SHAPE_STRUCTURED_BUFFER && inst->type == resource->element),
                "is not of the buffer's element type");
        REQUIRE(inst->space == (resource->resource_flags & RESOURCE_WRITABLE ? SPACE_WRITABLE_BUFFER
                                                                             : SPACE_BUFFER),
                "is in the wrong space");
        return NULL;
    case IR_CONTENTS:
        REQUIRE(ir_is_constant_buffer(resource), "needs a constant or texture buffer");
        REQUIRE(inst->type == resource->element, "is not of the buffer's type");
        REQUIRE(inst->space == SPACE_CONSTANT, "is in the wrong space");
        return NULL;
    case IR_COUNTER:
    case IR_STRIDE:
        REQUIRE(resource->shape == SHAPE_STRUCTURED_BUFFER, "needs a structured buffer");
        return NULL;
    case IR_TEXEL:
    case IR_WRITE_TEXEL:
        return texture_mistake(inst, 1);
    default:
        return ir_has_trait(inst, OP_READS) ? texture_mistake(inst, TEXTURE_COORDINATE) : NULL;
    }
}

static const char *call_mistake(const struct ir_inst *inst)
{
    const ir_inst_list *parameters = &inst->callee->parameters;
    REQUIRE(inst->count == parameters->count, "has the wrong number of arguments");
    for (uint32_t i = 0; i < inst->count; i++)
        REQUIRE(operand_type(inst, i) == parameters->items[i]->type &&
                    inst->operands[i]->space == parameters->items[i]->space,
                "has an argument of the wrong type");
    REQUIRE(inst->type == inst->callee->result, "is not of its callee's result type");
    return NULL;
}

static const char *print_mistake(const struct ir_inst *inst)
{
    REQUIRE(inst->immediate > 0 && inst->immediate <= inst->count, "lacks its text");
    for (uint32_t i = 0; i < inst->count; i++)
        REQUIRE(i < inst->immediate ? inst->operands[i]->op == IR_CONSTANT
                                    : !ir_is_absent(inst->operands[i]),
                "does not take that kind of operand");
    return NULL;
}

static const char *product_mistake(const struct ir_type *left, const struct ir_type *right,
                                   const struct ir_type *result)
{
    const struct ir_type *row = left->kind == IR_TYPE_MATRIX ? left->element : left;
    REQUIRE(row->kind == IR_TYPE_VECTOR && ir_is_numeric(right) && right->scalar == row->scalar &&
                right->length == row->length && (row != left || right->kind == IR_TYPE_MATRIX),
            "multiplies shapes that do not fit");
    bool fits = row == left ? result == right->element
                : right->kind == IR_TYPE_MATRIX
                    ? result->kind == IR_TYPE_MATRIX && result->length == left->length &&
                          result->element == right->element
                    : is_vector_of(result, FLOATS, left->length) && result->scalar == row->scalar;
    return fits ? NULL : "cannot yield that type";
}

static const char *algebra_mistake(const struct ir_inst *inst)
{
    const struct ir_type *first = operand_type(inst, 0);
    REQUIRE(is_of(first, FLOATS) && is_of(inst->type, FLOATS), "needs floats");
    switch (inst->op) {
    case IR_PRODUCT:
        return product_mistake(first, operand_type(inst, 1), inst->type);
    case IR_TRANSPOSE:
        REQUIRE(first->kind == IR_TYPE_MATRIX && inst->type->kind == IR_TYPE_MATRIX &&
                    first->length == inst->type->element->length &&
                    first->element->length == inst->type->length,
                "cannot yield that type");
        return NULL;
    case IR_DOT:
    case IR_LENGTH:
    case IR_DISTANCE:
    case IR_DETERMINANT:
        REQUIRE((first->kind == IR_TYPE_MATRIX) == (inst->op == IR_DETERMINANT),
                "does not take that kind of operand");
        REQUIRE(operands_agree(inst, inst->count), "has operands of different types");
        REQUIRE(inst->type->kind == IR_TYPE_SCALAR && inst->type->scalar == first->scalar,
                "cannot yield that type");
        return NULL;
    default:
        REQUIRE(operands_agree(inst, MIN(inst->count, 2)) && inst->type == first,
                "is not of its operands' type");
        return NULL;
    }
}

static const char *address_mistake(const struct ir_inst *inst)
{
    bool makes_address = inst->op == IR_ACCESS || inst->op == IR_ELEMENT ||
                         inst->op == IR_POINTEE || inst->op == IR_CONTENTS || inst->op == IR_TEXEL;
    if (inst->op == IR_SELECT) {
        REQUIRE(inst->operands[1]->space == inst->space && inst->operands[2]->space == inst->space,
                "chooses from another space");
        return NULL;
    }
    REQUIRE(makes_address == (inst->space != SPACE_NONE), "is wrong about being an address");
    for (uint32_t i = 0; i < inst->count && inst->op != IR_CALL; i++)
        REQUIRE((inst->operands[i]->space != SPACE_NONE) ==
                    (i == 0 && ir_has_trait(inst, OP_ADDRESS)),
                "confuses an address with a value");
    REQUIRE(inst->op != IR_ACCESS || inst->space == inst->operands[0]->space, "changes space");
    return NULL;
}

static bool takes_handle(enum ir_op op)
{
    return op == IR_ELEMENT || op == IR_CONTENTS || op == IR_TEXEL ||
           (op >= IR_COUNTER && op <= IR_STRIDE) || (op >= IR_SAMPLE && op <= IR_WRITE_TEXEL);
}

static const char *lane_mistake(const struct ir_inst *inst)
{
    const struct ir_type *value = operand_type(inst, 0);
    REQUIRE(same_shape(value, inst->type), "is not of its operand's shape");
    REQUIRE(inst->type->scalar == (inst->op == IR_WAVE_ALL_EQUAL ? IR_BOOL : value->scalar),
            "cannot yield that type");
    for (uint32_t i = 1; i < inst->count; i++)
        REQUIRE(is_index(operand_type(inst, i)), "has a lane that is not a 32-bit integer");
    return NULL;
}

const char *ir_type_mistake(const struct ir_function *function, const struct ir_inst *inst)
{
    const char *mistake = address_mistake(inst);
    if (mistake == NULL)
        mistake = ir_signature_mistake(inst);
    if (mistake != NULL)
        return mistake;
    if (inst->op == IR_IF || inst->op == IR_WAVE_BALLOT)
        REQUIRE(is_scalar_of(operand_type(inst, 0), BOOLS), "has a condition that is not a bool");

    switch (inst->op) {
    case IR_SWITCH:
        REQUIRE(is_scalar_of(operand_type(inst, 0), INTEGERS), "selects by what is no integer");
        return NULL;
    case IR_RETURN:
        REQUIRE(ir_is_absent(inst->operands[0]) ? function->result->kind == IR_TYPE_VOID
                                                : operand_type(inst, 0) == function->result,
                "returns a value of the wrong type");
        return NULL;
    case IR_PRINT:
        return print_mistake(inst);
    case IR_CALL:
        return call_mistake(inst);
    case IR_CONSTRUCT:
    case IR_EXTRACT:
    case IR_INDEX:
    case IR_ACCESS:
        return composite_mistake(inst);
    case IR_ANY:
    case IR_ALL:
        REQUIRE(is_of(operand_type(inst, 0), BOOLS) && is_scalar_of(inst->type, BOOLS),
                "needs bools");
        return NULL;
    case IR_WAVE_BALLOT:
    case IR_WAVE_MATCH:
        REQUIRE(operand_type(inst, 0)->kind == IR_TYPE_SCALAR, "needs a scalar");
        REQUIRE(is_vector_of(inst->type, INTEGERS, 4), "cannot yield that type");
        return NULL;
    case IR_STATUS:
        REQUIRE(inst->operands[0]->flags & IR_WITH_STATUS, "asks what is no read with a status");
        return NULL;
    case IR_DOT:
    case IR_TRANSPOSE:
    case IR_PRODUCT:
        return algebra_mistake(inst);
    default:
        break;
    }
    if (takes_handle(inst->op))
        return resource_mistake(inst);
    if (ir_has_trait(inst, OP_ADDRESS))
        return memory_mistake(inst);
    if (ir_has_trait(inst, OP_EACH))
        return ir_has_trait(inst, OP_PURE) ? math_mistake(inst) : lane_mistake(inst);
    return ir_has_trait(inst, OP_VECTOR_TARGET) ? algebra_mistake(inst) : NULL;
}
