/* primitive.c: the IR's operations as the layers call them: `__op<Result, MODE>(operands)`. */
#include "compiler/library/internal.h"

/* Those that the IR leaves as plain numbers. */
enum {
    COUNTER_INCREMENT = 0,
    COUNTER_DECREMENT = 1,
    LOD_CLAMPED = 1,
    ACROSS_X = 0,
    ACROSS_Y = 1,
    ACROSS_DIAGONAL = 2,
};

/* clang-format off */
#define IMMEDIATES(X) \
    X(COMBINE_ADD) X(COMBINE_MUL) X(COMBINE_MIN) X(COMBINE_MAX) \
    X(COMBINE_AND) X(COMBINE_OR) X(COMBINE_XOR) X(COMBINE_EXCHANGE) \
    X(BARRIER_SYNC_GROUP) X(BARRIER_DEVICE_MEMORY) \
    X(BARRIER_GROUP_DEVICE_MEMORY) X(BARRIER_SHARED_MEMORY) \
    X(DERIVATIVE_COARSE) X(DERIVATIVE_FINE) \
    X(PACK_CLAMP_UNSIGNED) X(PACK_CLAMP_SIGNED) \
    X(COUNTER_INCREMENT) X(COUNTER_DECREMENT) X(LOD_CLAMPED) \
    X(ACROSS_X) X(ACROSS_Y) X(ACROSS_DIAGONAL) X(NODE_THREAD) X(NODE_GROUP)
/* clang-format on */

bool immediate_named(const char *text, uint64_t *value)
{
#define AS_IMMEDIATE(name) {#name, name},
#define AS_RAY_VALUE(name, spelling) {"RAY_" #name, RAY_##name},
    static const struct {
        char spelling[31];
        uint8_t value;
    } immediates[] = {IMMEDIATES(AS_IMMEDIATE) IR_RAY_VALUES(AS_RAY_VALUE)};
#undef AS_RAY_VALUE
#undef AS_IMMEDIATE
    for (size_t i = 0; i < COUNT_OF(immediates); i++) {
        if (text[0] == immediates[i].spelling[0] && text_equal(text, immediates[i].spelling)) {
            *value = immediates[i].value;
            return true;
        }
    }
    return false;
}

/* An underscore stands for the dot in `wave.reduce`. */
static bool names_op(const char *text, const char *op)
{
    for (; *text == (*op == '.' ? '_' : *op); text++, op++)
        if (*text == '\0')
            return true;
    return false;
}

enum ir_op primitive_named(const char *text)
{
    if (text[0] != '_' || text[1] != '_')
        return IR_ABSENT;
    for (enum ir_op op = IR_DISCARD; op < IR_OP_COUNT; op++)
        if (names_op(text + 2, ir_op_info[op].spelling))
            return ir_op_info[op].operands != IR_ANY_COUNT || op == IR_PRINT ? op : IR_ABSENT;
    return IR_ABSENT;
}

struct expr *absent_value(struct sema *sema)
{
    struct library *library = sema->library;
    if (library->absent == NULL) {
        library->absent = ARENA_NEW(sema->context->arena, struct expr);
        library->absent->kind = EXPR_CONSTANT;
        library->absent->type = opaque_type(sema, OPAQUE_ABSENT, "an absent argument");
    }
    return library->absent;
}

struct expr *new_refusal(struct sema *sema, source_loc loc, const struct type *type,
                         const char *text, uint32_t count)
{
    struct expr *refusal = new_expr(sema, EXPR_PRIMITIVE, loc, type, count);
    refusal->op = IR_ABSENT;
    refusal->text = text;
    return refusal;
}

/* A stream and its vertex are operands only until lowering. */
static uint32_t operand_count(enum ir_op op)
{
    if (op == IR_EMIT_VERTEX || op == IR_END_STRIP)
        return op == IR_EMIT_VERTEX ? 2 : 1;
    return ir_op_info[op].operands;
}

/* What is wrong with a use that no target could carry out, or NULL. */
static const char *misuse(struct sema *sema, enum ir_op op, const struct type *type,
                          struct expr *const *operands, uint32_t count)
{
    uint32_t traits = ir_op_info[op].traits;
    bool is_math = (traits & OP_MATH) == OP_MATH;
    if (count > operand_count(op) || (is_math && count != operand_count(op)))
        return "has the wrong number of operands";
    if ((traits & OP_VECTOR_TARGET) && !sema->capabilities->native_vectors)
        return "needs a target with native vectors";
    if (count < (operand_count(op) != 0))
        return "needs an operand";
    for (uint32_t i = 0; is_math && op != IR_SELECT && op != IR_CONVERT && i < count; i++)
        if (operands[i] == NULL || !is_numeric(operands[i]->type) || !is_numeric(type) ||
            operands[i]->type != operands[0]->type)
            return "needs numbers of one type";
    return NULL;
}

struct expr *new_primitive(struct sema *sema, source_loc loc, enum ir_op op, uint64_t immediate,
                           const struct type *type, struct expr *const *operands, uint32_t count)
{
    const char *problem = misuse(sema, op, type, operands, count);
    if (problem != NULL) {
        diag_error(sema->diag, loc, "the primitive '%s' %s", ir_op_info[op].spelling, problem);
        return sema->poison;
    }
    struct expr *first = count != 0 ? operands[0] : NULL;
    if ((ir_op_info[op].traits & OP_ADDRESS) &&
        (first == NULL || !(first->flags & EXPR_IS_PLACE))) {
        diag_error(sema->diag, loc, "the first argument must be a variable, or a part of one");
        return sema->poison;
    }
    if (first != NULL &&
        (op == IR_CONVERT || (op == IR_BITCAST && scalar_info[first->type->scalar].lowered ==
                                                      scalar_info[type->scalar].lowered)))
        return convert_quietly(sema, first, type);

    struct expr *expr = new_expr(sema, EXPR_PRIMITIVE, loc, type, operand_count(op));
    expr->op = op;
    expr->immediate = immediate;
    for (uint32_t i = 0; i < expr->count; i++)
        expr->operands[i] = i < count ? operands[i] : NULL;
    if (op == IR_ELEMENT && expr->operands[1] == NULL)
        expr->operands[1] = new_integer(sema, loc, scalar_type(sema, SCALAR_UINT), 0);
    if (op == IR_POINTEE)
        expr->flags = EXPR_IS_PLACE;
    if (first != NULL && (op == IR_ELEMENT || op == IR_CONTENTS))
        expr->flags = EXPR_IS_PLACE |
                      (first->type->resource_flags & RESOURCE_WRITABLE ? 0 : EXPR_IS_READ_ONLY);
    return expr;
}

/* The result has the first operand's type unless a template argument names another. */
struct expr *call_primitive(struct sema *sema, enum ir_op op, const struct call *call)
{
    struct expr **operands = ARENA_ARRAY(sema->nodes, struct expr *, call->count + 1);
    for (uint32_t i = 0; i < call->count; i++) {
        if (is_poison(call->arguments[i]))
            return sema->poison;
        if (!is_opaque(call->arguments[i]->type, OPAQUE_ABSENT))
            operands[i] = settle(sema, call->arguments[i]);
    }
    const struct type *type = operands[0] != NULL ? operands[0]->type : sema->void_type;
    int64_t immediate = 0;
    for (uint32_t i = 0; i < call->template_count; i++) {
        const struct template_argument *argument = &call->template_arguments[i];
        if (argument->value == NULL)
            type = argument->type.type;
        else if (!check_integer_constant(sema, argument->value, "a primitive's mode", &immediate))
            return sema->poison;
    }
    return new_primitive(sema, call->loc, op, (uint64_t)immediate, type, operands, call->count);
}
