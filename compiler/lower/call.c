/* call.c: calls, which are all inlined, and the IR's primitives. */
#include "compiler/lower/internal.h"
#include "compiler/parse/parse.h"

static uint32_t in_evaluation_order(const struct lowering *l, uint32_t position, uint32_t count,
                                    bool has_object)
{
    if (!l->sema->capabilities->arguments_right_to_left || (has_object && position == 0))
        return position;
    return has_object ? count - position : count - 1 - position;
}

uint32_t reserve_locals(struct lowering *l, const struct decl *function)
{
    uint32_t first = l->locals.count;
    uint32_t count = MAX(function->variable_count, function->members.count);
    VEC_RESERVE(l->scratch, &l->locals, (size_t)first + count + 1);
    memset(l->locals.items + first, 0, count * sizeof(struct place));
    l->locals.count += count;
    return first;
}

struct ir_inst *inline_body(struct lowering *l, struct activation *call)
{
    struct decl *function = call->function;
    const struct ir_type *type = lower_type(l, function->type);
    bool has_value = function->type->kind != TYPE_VOID;
    call->result = value_place(has_value ? ir_undef(l->module, type) : l->module->absent);
    if (!ir_reachable(&l->b))
        return call->result.value;

    if ((function->marks & MARK_RETURNS_EARLY) && !call->returns_directly) {
        if (has_value)
            call->result = new_variable(l, type, false);
        call->body = ir_begin_block(&l->b);
    }
    struct activation *caller = l->call;
    source_loc loc = l->b.loc;
    l->call = call;
    lower_statements(l, function_body(l->sema, function), true);
    l->call = caller;
    l->b.loc = loc;
    if (call->body != NULL)
        ir_end(&l->b);
    if (!ir_reachable(&l->b))
        return has_value ? ir_undef(l->module, type) : l->module->absent;
    return mark_precise(l, read_place(l, &call->result), has_modifier(function, MODIFIER_PRECISE));
}

/* Arguments */

static bool is_reference(const struct expr *call, uint32_t index)
{
    return call->operands[index]->kind == EXPR_COPY_BACK ||
           (call->decl->members.items[index]->flags & DECL_BY_REFERENCE);
}

/* Whether another argument could show that this one was not copied. */
static bool is_disturbed(struct lowering *l, const struct expr *call, uint32_t index)
{
    const struct decl *root = root_variable(call->operands[index]);
    spend(l, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        const struct expr *other = call->operands[i];
        if (i == index)
            continue;
        if (is_reference(call, i) && root_variable(other) == root)
            return true;
        if (may_have_effects(l, other->kind == EXPR_COPY_BACK ? other->operands[0] : other))
            return true;
    }
    return false;
}

/* An aggregate that nothing changes during the call needs no copy. */
static struct place pass_in(struct lowering *l, const struct expr *call, uint32_t index)
{
    const struct decl *parameter = call->decl->members.items[index];
    const struct expr *argument = call->operands[index];
    if (!ir_is_aggregate(lower_type(l, argument->type)) || (parameter->marks & MARK_WRITTEN) ||
        has_modifier(parameter, MODIFIER_PRECISE))
        return bind_variable(l, parameter, lower_value(l, argument));

    struct place place;
    lower_place(l, argument, &place);
    if (is_read_only(&place))
        return place;
    bool is_stable = place.is_local || !(call->decl->marks & MARK_EFFECTS);
    if (is_stable && place.kind != PLACE_PART && !is_disturbed(l, call, index))
        return place;
    return bind_variable(l, parameter, read_place(l, &place));
}

static struct place pass_by_reference(struct lowering *l, const struct expr *call, uint32_t index)
{
    const struct decl *parameter = call->decl->members.items[index];
    struct place place;
    lower_place(l, call->operands[index], &place);

    /* A method may change a temporary or a constant: it gets a copy. */
    bool is_fixed = is_read_only(&place) || (call->operands[index]->flags & EXPR_IS_READ_ONLY);
    if (is_fixed && (parameter->marks & (MARK_WRITTEN | MARK_ATOMIC)) == MARK_WRITTEN)
        return bind_variable(l, parameter, read_place(l, &place));
    return place;
}

/* Sets `original` if the parameter is a copy that must go back there. The callee works on a local
 * variable itself, as in DXC, so an `out` parameter that it leaves alone keeps its value. */
static struct place pass_out(struct lowering *l, const struct expr *call, uint32_t index,
                             struct place *original)
{
    const struct decl *parameter = call->decl->members.items[index];
    const struct expr *argument = call->operands[index];
    struct place place;
    lower_place(l, argument->operands[0], &place);

    bool is_whole =
        place.kind == PLACE_SLOT || place.kind == PLACE_MEMORY || place.kind == PLACE_SCATTERED;
    bool same_type = argument->operands[0]->type == parameter->type;
    if (same_type && ((is_whole && place.is_local && !is_disturbed(l, call, index)) ||
                      (parameter->marks & MARK_ATOMIC) || place.kind == PLACE_STREAM)) {
        place.precise |= has_modifier(parameter, MODIFIER_PRECISE);
        return place;
    }

    *original = place;
    struct ir_inst *value = NULL;
    if (argument->operands[1] != NULL)
        value = lower_with_old(l, argument->operands[1], &place);
    else if (same_type && place.is_local)
        value = read_place(l, &place);
    return bind_variable(l, parameter, value);
}

/* The callee's parameters are followed by as many places that its `out` ones go back to. */
static uint32_t pass_arguments(struct lowering *l, const struct expr *call)
{
    const struct decl *callee = call->decl;
    uint32_t first = reserve_locals(l, callee);
    uint32_t originals = l->locals.count;
    VEC_RESERVE(l->scratch, &l->locals, (size_t)originals + call->count);
    l->locals.count += call->count;

    for (uint32_t position = 0; position < call->count; position++) {
        uint32_t i = in_evaluation_order(l, position, call->count, callee->flags & DECL_IS_METHOD);
        struct place place, original = {0};
        if (call->operands[i]->kind == EXPR_COPY_BACK)
            place = pass_out(l, call, i, &original);
        else if (is_reference(call, i))
            place = pass_by_reference(l, call, i);
        else
            place = pass_in(l, call, i);
        l->locals.items[first + i] = place;
        l->locals.items[originals + i] = original;
    }
    return first;
}

static void copy_back(struct lowering *l, const struct expr *call, uint32_t first)
{
    uint32_t originals = l->locals.count - call->count;
    for (uint32_t i = 0; i < call->count; i++) {
        struct place original = l->locals.items[originals + i];
        if (original.type == NULL)
            continue;
        struct ir_inst *value =
            lower_with_old(l, call->operands[i]->operands[2], &l->locals.items[first + i]);
        locate(l, call->loc);
        write_place(l, &original, value);
    }
}

static bool can_inline(struct lowering *l, const struct expr *call)
{
    locate(l, call->loc);
    if (l->folding)
        survey_function(l, call->decl, call->loc);
    if (!(call->decl->flags & DECL_IS_DEFINED)) {
        lower_error(l, l->b.loc, "'%s' is called, but it is never defined",
                    decl_name(l, call->decl));
        return false;
    }
    return !l->folding || !l->failed;
}

struct ir_inst *lower_call(struct lowering *l, const struct expr *call)
{
    if (!can_inline(l, call))
        return ir_undef(l->module, lower_type(l, call->type));

    struct activation activation = {.function = call->decl};
    activation.first_local = pass_arguments(l, call);
    locate(l, call->loc);
    if (call->decl->flags & DECL_IN_LIBRARY)
        activation.user_loc = l->b.loc;
    struct ir_inst *result = inline_body(l, &activation);
    copy_back(l, call, activation.first_local);
    l->locals.count = activation.first_local;
    return result;
}

/* Primitives */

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

/* Repeats the making of `value` from inputs, with each load replaced by `op`. So an input may come
 * through variables, calls and swizzles. Gives NULL if it is made of anything else. */
static struct ir_inst *interpolate(struct lowering *l, enum ir_op op, struct ir_inst *value,
                                   struct ir_inst **operands)
{
    if (value->op == IR_LOAD && value->operands[0]->space == SPACE_INPUT) {
        operands[0] = value->operands[0];
        return ir_build(&l->b, op, value->type, operands, ir_op_info[op].operands, 0);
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

static bool is_atomic(const struct expr *expr)
{
    return expr->op == IR_ATOMIC || expr->op == IR_COMPARE_EXCHANGE;
}

static struct ir_inst *lower_operand(struct lowering *l, const struct expr *expr, uint32_t index)
{
    if (index >= expr->count || expr->operands[index] == NULL)
        return l->module->absent;
    if (index != 0 || !is_atomic(expr))
        return lower_value(l, expr->operands[index]);
    struct place place;
    lower_place(l, expr->operands[0], &place);
    locate(l, expr->loc);
    return shared_address(l, &place);
}

struct ir_inst *lower_primitive(struct lowering *l, const struct expr *expr)
{
    enum ir_op op = (enum ir_op)expr->op;
    if (op == IR_EMIT_VERTEX || op == IR_END_STRIP) {
        lower_stream_operation(l, expr);
        return l->module->absent;
    }

    const struct ir_type *type = lower_type(l, expr->type);
    if (op == IR_ABSENT) {
        locate(l, expr->loc);
        if (ir_reachable(&l->b))
            lower_error(l, l->b.loc, "%s", expr->text);
        return ir_undef(l->module, type);
    }
    uint32_t count = op == IR_PRINT ? expr->count : ir_op_info[op].operands;
    struct ir_inst *few[TEXTURE_OPERAND_COUNT] = {0};
    struct ir_inst **operands =
        count <= COUNT_OF(few) ? few : ARENA_ARRAY(l->scratch, struct ir_inst *, count);
    bool has_object = expr->count != 0 && expr->operands[0] != NULL &&
                      expr->operands[0]->type->kind == TYPE_RESOURCE;
    for (uint32_t position = 0; position < count; position++) {
        uint32_t i = in_evaluation_order(l, position, count, has_object);
        operands[i] = lower_operand(l, expr, i);
    }

    locate(l, expr->loc);
    struct ir_inst *result = NULL;
    if (is_atomic(expr) && operands[0] == NULL) {
        if (ir_reachable(&l->b))
            lower_error(l, l->b.loc,
                        "an atomic operation needs groupshared memory or a writable resource");
    } else if (!is_atomic(expr) && (ir_op_info[op].traits & OP_ADDRESS)) {
        result = interpolate(l, op, operands[0], operands);
        if (result == NULL && ir_reachable(&l->b))
            lower_error(l, l->b.loc,
                        "only an input of the shader can be evaluated at another point");
    } else {
        result = ir_build(&l->b, op, type, operands, count, expr->immediate);
    }
    return result != NULL ? result : ir_undef(l->module, type);
}
