/* arithmetic.c: the operations whose result depends on one thread's operands alone. */
#include "compiler/ir/interpret/machine.h"

#include <math.h>

enum {
    MAX_OPERANDS = 3,
};

struct operands {
    const cell *cells[MAX_OPERANDS];
    const struct ir_type *first;
};

cell combine(enum ir_combiner combiner, enum ir_scalar scalar, cell left, cell right)
{
    static const uint8_t ops[] = {
        [COMBINE_ADD] = IR_ADD, [COMBINE_MUL] = IR_MUL, [COMBINE_MIN] = IR_MIN,
        [COMBINE_MAX] = IR_MAX, [COMBINE_AND] = IR_AND, [COMBINE_OR] = IR_OR,
        [COMBINE_XOR] = IR_XOR};
    if (combiner >= COUNT_OF(ops))
        return right;
    return ir_evaluate(ops[combiner], scalar, scalar, (cell[]){left, right, 0});
}

static void each_component(const struct ir_inst *inst, const struct operands *in, cell *result,
                           uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cell values[MAX_OPERANDS] = {0};
        for (uint32_t n = 0; n < inst->count; n++)
            values[n] = in->cells[n][i];
        result[i] = ir_evaluate(inst->op, inst->type->scalar, in->first->scalar, values);
    }
}

/* Rounded after each step, as the passes' expansion would be. */
static cell dot(enum ir_scalar scalar, const cell *left, const cell *right, uint32_t right_stride,
                uint32_t length)
{
    cell sum = combine(COMBINE_MUL, scalar, left[0], right[0]);
    for (uint32_t i = 1; i < length; i++)
        sum = combine(COMBINE_ADD, scalar, sum,
                      combine(COMBINE_MUL, scalar, left[i], right[i * right_stride]));
    return sum;
}

static double real(const struct operands *in, uint32_t operand, uint32_t component)
{
    return ir_to_real(in->first->scalar, in->cells[operand][component]);
}

static double real_dot(const struct operands *in, uint32_t left, uint32_t right)
{
    double sum = 0;
    for (uint32_t i = 0; i < ir_component_count(in->first); i++)
        sum += real(in, left, i) * real(in, right, i);
    return sum;
}

/* Of the rows from `row` on, and the columns that are not `taken`. */
static double minor_of(const struct operands *in, uint32_t row, uint32_t taken)
{
    uint32_t order = in->first->length;
    double sum = row == order, sign = 1;
    for (uint32_t column = 0; row < order && column < order; column++) {
        if (taken >> column & 1)
            continue;
        sum +=
            sign * real(in, 0, row * order + column) * minor_of(in, row + 1, taken | 1U << column);
        sign = -sign;
    }
    return sum;
}

static double distance(const struct operands *in)
{
    double sum = 0;
    for (uint32_t i = 0; i < ir_component_count(in->first); i++)
        sum += (real(in, 0, i) - real(in, 1, i)) * (real(in, 0, i) - real(in, 1, i));
    return sqrt(sum);
}

static double refraction(const struct operands *in, uint32_t i)
{
    double ratio = real(in, 2, 0), cosine = real_dot(in, 0, 1);
    double square = 1 - ratio * ratio * (1 - cosine * cosine);
    return square < 0 ? 0
                      : ratio * real(in, 0, i) - (ratio * cosine + sqrt(square)) * real(in, 1, i);
}

static double geometry(enum ir_op op, const struct operands *in, uint32_t i)
{
    switch (op) {
    case IR_LENGTH:
        return sqrt(real_dot(in, 0, 0));
    case IR_DISTANCE:
        return distance(in);
    case IR_NORMALIZE:
        return real(in, 0, i) / sqrt(real_dot(in, 0, 0));
    case IR_CROSS:
        return real(in, 0, (i + 1) % 3) * real(in, 1, (i + 2) % 3) -
               real(in, 0, (i + 2) % 3) * real(in, 1, (i + 1) % 3);
    case IR_REFLECT:
        return real(in, 0, i) - 2 * real_dot(in, 0, 1) * real(in, 1, i);
    case IR_REFRACT:
        return refraction(in, i);
    default:
        assert(op == IR_DETERMINANT);
        return minor_of(in, 0, 0);
    }
}

static int64_t byte_of(cell word, uint32_t index, bool is_signed)
{
    int64_t byte = (int64_t)(word >> 8 * index & 0xff);
    return is_signed && byte > INT8_MAX ? byte - 256 : byte;
}

static cell pack_bytes(enum ir_pack_mode mode, const struct operands *in)
{
    cell word = 0;
    for (uint32_t i = 0; i < 4; i++) {
        int64_t value = ir_to_integer(in->first->scalar, in->cells[0][i]);
        if (mode == PACK_CLAMP_UNSIGNED)
            value = MIN(MAX(value, 0), UINT8_MAX);
        else if (mode == PACK_CLAMP_SIGNED)
            value = MIN(MAX(value, INT8_MIN), INT8_MAX);
        word |= ((cell)value & 0xff) << 8 * i;
    }
    return word;
}

static cell dot4_add(const struct ir_type *type, const struct operands *in)
{
    int64_t sum = (int64_t)*in->cells[2];
    for (uint32_t i = 0; i < 4; i++)
        sum += byte_of(*in->cells[0], i, ir_is_signed(type)) *
               byte_of(*in->cells[1], i, ir_is_signed(type));
    return ir_from_integer(type->scalar, sum);
}

/* Component `i` of a result that has `count`. */
static bool component(const struct ir_inst *inst, const struct operands *in, uint32_t i,
                      uint32_t count, cell *result)
{
    const struct ir_type *type = inst->type, *first = in->first;
    switch (inst->op) {
    case IR_SPLIT_DOUBLE:
        *result = *in->cells[0] >> 32 * i & UINT32_MAX;
        return true;
    case IR_DOT:
        *result = dot(type->scalar, in->cells[0], in->cells[1], 1, ir_component_count(first));
        return true;
    case IR_DOT2_ADD:
        *result = ir_from_real(type->scalar,
                               real_dot(in, 0, 1) + ir_to_real(type->scalar, *in->cells[2]));
        return true;
    case IR_DOT4_ADD:
        *result = dot4_add(type, in);
        return true;
    case IR_PACK_BYTES:
        *result = pack_bytes((enum ir_pack_mode)inst->immediate, in);
        return true;
    case IR_UNPACK_BYTES:
        *result = ir_from_integer(type->scalar, byte_of(*in->cells[0], i, ir_is_signed(type)));
        return true;
    case IR_ANY:
    case IR_ALL:
        *result = in->cells[0][0];
        for (uint32_t n = 1; n < ir_component_count(first); n++)
            *result = inst->op == IR_ANY ? *result | in->cells[0][n] : *result & in->cells[0][n];
        return true;
    case IR_TRANSPOSE:
        *result = in->cells[0][i % first->length * type->length + i / first->length];
        return true;
    case IR_PRODUCT: {
        uint32_t inner = inst->operands[1]->type->length;
        uint32_t columns = count / (first->kind == IR_TYPE_MATRIX ? first->length : 1);
        *result = dot(type->scalar, in->cells[0] + i / columns * inner, in->cells[1] + i % columns,
                      columns, inner);
        return true;
    }
    default:
        if (!ir_has_trait(inst, OP_VECTOR_TARGET))
            return false;
        *result = ir_from_real(type->scalar, geometry(inst->op, in, i));
        return true;
    }
}

static void take_part(struct machine *m, const struct ir_inst *inst, const struct operands *in,
                      cell *result)
{
    uint64_t part = inst->op == IR_EXTRACT ? inst->immediate : *in->cells[1];
    size_t size = cell_count(m, inst->type) * sizeof(cell);
    if (part < in->first->length)
        memcpy(result, in->cells[0] + first_cell(m, in->first, (uint32_t)part), size);
    else
        memset(result, 0, size);
}

bool interpret_arithmetic(struct machine *m, const struct ir_inst *inst, uint32_t thread)
{
    if (!ir_has_trait(inst, OP_PURE) || inst->space != SPACE_NONE)
        return false;
    cell *result = cells_of(m, inst, thread);
    if (inst->op == IR_CONSTRUCT) {
        for (uint32_t i = 0; i < inst->count; i++) {
            uint32_t count = cell_count(m, inst->operands[i]->type);
            memcpy(result, operand_cells(m, inst, i, thread), count * sizeof(cell));
            result += count;
        }
        return true;
    }
    if (inst->count == 0)
        return false;

    struct operands in = {.first = inst->operands[0]->type};
    for (uint32_t i = 0; i < inst->count; i++)
        in.cells[i] = operand_cells(m, inst, i, thread);
    uint32_t count = cell_count(m, inst->type);
    if (inst->op == IR_EXTRACT || inst->op == IR_INDEX)
        take_part(m, inst, &in, result);
    else if (ir_has_trait(inst, OP_EACH))
        each_component(inst, &in, result, count);
    else
        for (uint32_t i = 0; i < count; i++)
            if (!component(inst, &in, i, count, &result[i]))
                return false;
    return true;
}
