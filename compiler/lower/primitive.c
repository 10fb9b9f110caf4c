/* primitive.c: the IR's operations, as the library calls them. */
#include "compiler/lower/internal.h"

static void lower_stream_operation(struct lowering *l, const struct expr *expr)
{
    struct place stream;
    lower_place(l, expr->operands[0], &stream);
    struct ir_inst *vertex = expr->op == IR_EMIT_VERTEX ? lower_value(l, expr->operands[1]) : NULL;
    locate(l, expr->loc);
    if (stream.kind != PLACE_STREAM) {
        lower_error(l, l->b.loc, "this stream is not a parameter of a geometry shader");
        return;
    }
    if (vertex != NULL)
        write_place(l, stream.whole, vertex);
    ir_build(&l->b, (enum ir_op)expr->op, ir_void_type(l->types), NULL, 0, stream.stream);
}

static void report_computed_input(struct lowering *l, source_loc loc)
{
    lower_error(l, loc, "only an input of the shader can be evaluated at another point");
}

void check_interpolated(struct lowering *l)
{
    VEC_FOR_EACH (use, &l->interpolated)
        if (use->phi->count == 2 && use->phi->operands[1] != use->phi)
            report_computed_input(l, use->loc);
    l->interpolated.count = 0;
}

/* Repeats the making of `value` from inputs, with each load replaced by `op`. So an input may come
 * through variables, calls and swizzles. Gives NULL if it is made of anything else. */
static struct ir_inst *interpolate(struct lowering *l, enum ir_op op, struct ir_inst *value,
                                   struct ir_inst **operands)
{
    if (value->op == IR_LOAD && value->operands[0]->space == SPACE_INPUT) {
        operands[0] = value->operands[0];
        return ir_build(&l->b, op, value->type, operands, ir_op_info[op].operands, 0);
    }
    /* Whether an open loop changes the variable shows only at its end. */
    if (value->op == IR_PHI && value->count == 2 && value->operands[1] == value) {
        VEC_PUSH(l->scratch, &l->interpolated, (struct interpolated){value, l->b.loc});
        return interpolate(l, op, value->operands[0], operands);
    }
    if (value->op != IR_EXTRACT && value->op != IR_INDEX && value->op != IR_CONSTRUCT &&
        value->op != IR_CONVERT && value->op != IR_BITCAST && value->op != IR_MARK_PRECISE)
        return NULL;

    descend(l, l->b.loc);
    struct ir_inst **parts = ARENA_ARRAY(l->scratch, struct ir_inst *, value->count);
    bool found = true;
    for (uint32_t i = 0; i < value->count && found; i++) {
        bool is_index = value->op == IR_INDEX && i == 1;
        parts[i] = is_index ? value->operands[i] : interpolate(l, op, value->operands[i], operands);
        found = parts[i] != NULL;
    }
    l->depth--;
    return found ? ir_build(&l->b, (enum ir_op)value->op, value->type, parts, value->count,
                            value->immediate)
                 : NULL;
}

static bool is_atomic(enum ir_op op)
{
    return op == IR_ATOMIC || op == IR_COMPARE_EXCHANGE;
}

/* Where an operation wants what it hands to another shader; SPACE_NONE if it is not of that kind.
 */
static enum ir_space outgoing_space(enum ir_op op)
{
    switch (op) {
    case IR_DISPATCH_MESH:
    case IR_TRACE_RAY:
    case IR_HIT_TRACE:
    case IR_HIT_INVOKE:
        return SPACE_OUTGOING_PAYLOAD;
    case IR_CALL_SHADER:
        return SPACE_OUTGOING_DATA;
    case IR_REPORT_HIT:
    case IR_HIT_FROM_CUSTOM:
    case IR_HIT_ATTRIBUTES:
        return SPACE_OUTGOING_ATTRIBUTES;
    default:
        return SPACE_NONE;
    }
}

uint32_t marks_of_address(enum ir_op op)
{
    if (is_atomic(op))
        return MARK_WRITTEN | MARK_ATOMIC;
    bool only_reads = op == IR_DISPATCH_MESH || op == IR_REPORT_HIT || op == IR_HIT_FROM_CUSTOM;
    return outgoing_space(op) != SPACE_NONE && !only_reads ? MARK_WRITTEN : 0;
}

static struct place outgoing_place(struct lowering *l, enum ir_space space,
                                   const struct ir_type *type)
{
    uint64_t key = (uint64_t)space << 32 | type->id;
    struct ir_global *global = map_get(&l->outgoing, key);
    if (global == NULL) {
        global = ir_global_new(l->module, ir_space_info[space].spelling, l->b.loc, space, type);
        map_put(l->scratch, &l->outgoing, key, global);
    }
    return memory_place(global->address);
}

static struct ir_inst *hand_over(struct lowering *l, const struct expr *expr,
                                 const struct place *data, struct ir_inst **operands)
{
    enum ir_op op = (enum ir_op)expr->op;
    const struct ir_type *type = lower_type(l, expr->type);
    if (op == IR_DISPATCH_MESH && data->kind == PLACE_MEMORY &&
        data->value->space == SPACE_SHARED) {
        operands[0] = data->value;
        return ir_build(&l->b, op, type, operands, ir_op_info[op].operands, expr->immediate);
    }
    if (data->type->holds_resource) {
        lower_error(l, l->b.loc, "an object cannot be passed to another shader");
        return NULL;
    }

    struct place copy = outgoing_place(l, outgoing_space(op), data->type);
    if (op != IR_HIT_ATTRIBUTES)
        write_place(l, &copy, read_place(l, data));
    operands[0] = copy.value;
    struct ir_inst *result =
        ir_build(&l->b, op, type, operands, ir_op_info[op].operands, expr->immediate);
    if (marks_of_address(op) & MARK_WRITTEN)
        write_place(l, data, read_place(l, &copy));
    return result;
}

/* NULL if it has reported an error. */
static struct ir_inst *build_on_place(struct lowering *l, const struct expr *expr,
                                      const struct place *place, struct ir_inst **operands)
{
    enum ir_op op = (enum ir_op)expr->op;
    if (outgoing_space(op) != SPACE_NONE)
        return hand_over(l, expr, place, operands);
    if (!is_atomic(op)) {
        struct ir_inst *result = interpolate(l, op, read_place(l, place), operands);
        if (result == NULL)
            report_computed_input(l, l->b.loc);
        return result;
    }
    operands[0] = shared_address(l, place);
    if (operands[0] != NULL)
        return ir_build(&l->b, op, lower_type(l, expr->type), operands, ir_op_info[op].operands,
                        expr->immediate);
    lower_error(l, l->b.loc, "an atomic operation needs groupshared memory or a writable resource");
    return NULL;
}

static struct ir_inst *build_primitive(struct lowering *l, const struct expr *expr,
                                       const struct place *place, struct ir_inst **operands,
                                       uint32_t count)
{
    enum ir_op op = (enum ir_op)expr->op;
    if (op == IR_ABSENT) {
        lower_error(l, l->b.loc, "%s", expr->text);
        return NULL;
    }
    if (ir_op_info[op].traits & OP_ADDRESS)
        return build_on_place(l, expr, place, operands);

    struct ir_inst *result =
        ir_build(&l->b, op, lower_type(l, expr->type), operands, count, expr->immediate);
    if (op == IR_IGNORE_HIT || op == IR_ACCEPT_HIT) {
        const struct ir_type *due = l->b.function->result;
        ir_return(&l->b, due->kind != IR_TYPE_VOID ? ir_undef(l->module, due) : NULL);
    }
    return result;
}

struct ir_inst *lower_primitive(struct lowering *l, const struct expr *expr)
{
    const struct ir_op_info *info = &ir_op_info[expr->op];
    if (expr->op == IR_EMIT_VERTEX || expr->op == IR_END_STRIP) {
        lower_stream_operation(l, expr);
        return l->module->absent;
    }

    uint32_t count = info->operands == IR_ANY_COUNT ? expr->count : info->operands;
    struct ir_inst *few[IR_MAX_OPERANDS] = {0};
    struct ir_inst **operands =
        count <= COUNT_OF(few) ? few : ARENA_ARRAY(l->scratch, struct ir_inst *, count);
    struct place place = {0};
    bool has_object = expr->count != 0 && expr->operands[0] != NULL &&
                      expr->operands[0]->type->kind == TYPE_RESOURCE;
    for (uint32_t position = 0; position < count; position++) {
        uint32_t i = in_evaluation_order(l, position, count, has_object);
        if (i == 0 && (info->traits & OP_ADDRESS))
            lower_place(l, expr->operands[0], &place);
        else if (i < expr->count && expr->operands[i] != NULL)
            operands[i] = lower_value(l, expr->operands[i]);
        else
            operands[i] = l->module->absent;
    }

    locate(l, expr->loc);
    struct ir_inst *result =
        ir_reachable(&l->b) ? build_primitive(l, expr, &place, operands, count) : NULL;
    return result != NULL ? result : ir_undef(l->module, lower_type(l, expr->type));
}
