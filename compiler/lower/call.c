/* call.c: passing arguments, and inlining the callee. */
#include "compiler/lower/internal.h"
#include "compiler/parse/parse.h"

uint32_t in_evaluation_order(const struct lowering *l, uint32_t position, uint32_t count,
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
    open_scope(l, call->is_outermost ? NO_LOC : loc);
    lower_statements(l, function_body(l->sema, function), true);
    l->call = caller;
    /* A debugger shows an entry point's outputs being written by its last statement. */
    if (!call->is_outermost || call->scope == 0)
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
    const struct decl *root = place_variable(call->operands[index]);
    spend(l, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        const struct expr *other = call->operands[i];
        if (i == index)
            continue;
        if (is_reference(call, i) && place_variable(other) == root)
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
    if (place.kind == PLACE_VALUE && place.value->op == IR_CONSTRUCT)
        return bind_variable(l, parameter, place.value);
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

    /* Methods ignore `const`, so one changes a const local. Of what is fixed, it gets a copy. */
    bool is_fixed = is_read_only(&place) ||
                    ((call->operands[index]->flags & EXPR_IS_READ_ONLY) && !place.is_local);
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
    /* Other threads write the rest of a mesh's arrays. */
    bool resists_copy = (parameter->marks & MARK_ATOMIC) || place.kind == PLACE_STREAM ||
                        (place.type->kind == IR_TYPE_ARRAY && is_mesh_output(l, &place));
    if (same_type &&
        (resists_copy || (is_whole && place.is_local && !is_disturbed(l, call, index)))) {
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

static bool can_call(struct lowering *l, const struct expr *call)
{
    locate(l, call->loc);
    if (l->folding)
        survey_function(l, call->decl, call->loc);
    if (!(call->decl->flags & DECL_IS_DEFINED) && l->module->settings.stage != STAGE_LIBRARY) {
        lower_error(l, l->b.loc, "'%s' is called, but it is never defined",
                    decl_name(l, call->decl));
        return false;
    }
    const struct program_entry *shader = l->shader;
    if (shader != NULL && shader->patch_function != NULL &&
        (call->decl == shader->function || call->decl == shader->patch_function)) {
        lower_error(l, l->b.loc, "a hull shader and its patch function cannot call each other");
        return false;
    }
    return !l->folding || !l->failed;
}

struct ir_inst *lower_call(struct lowering *l, const struct expr *call)
{
    if (is_foreign_instruction(call->decl))
        return call_foreign_instruction(l, call);
    if (!can_call(l, call))
        return ir_undef(l->module, lower_type(l, call->type));

    struct activation activation = {.function = call->decl};
    activation.first_local = pass_arguments(l, call);
    locate(l, call->loc);
    if (call->decl->flags & DECL_IN_LIBRARY)
        activation.user_loc = l->b.loc;
    struct ir_inst *result = call->decl->flags & DECL_IS_DEFINED
                                 ? inline_body(l, &activation)
                                 : call_import(l, call->decl, activation.first_local);
    copy_back(l, call, activation.first_local);
    l->locals.count = activation.first_local;
    for (uint32_t i = 0; i < call->count && l->module->settings.debug_info; i++)
        if (is_reference(call, i) && (call->decl->members.items[i]->marks & MARK_WRITTEN))
            note_variable(l, place_variable(call->operands[i]));
    return result;
}
