/* expression.c: expressions, as values and as places. */
#include "compiler/lower/internal.h"

/* Places */

static const struct place *variable_place(struct lowering *l, const struct decl *variable)
{
    /* Outside a function, a local can only be a constant that an invariant initializer names. */
    if (is_local(variable) && l->call != NULL && variable->owner == l->call->function) {
        const struct place *place = &l->locals.items[l->call->first_local + variable->index];
        if (place->type != NULL)
            return place;
    }
    return global_place(l, variable);
}

static void lower_field(struct lowering *l, const struct expr *expr, struct place *place)
{
    struct field_position position = field_position(l, expr->operands[0]->type, expr->decl);
    lower_place(l, expr->operands[0], place);
    locate(l, expr->loc);
    *place = place_part(l, place, ir_u32(l->module, position.index));
    if (position.bits.width != 0)
        *place = place_bits(l, place, lower_type(l, expr->type), position.bits);
}

/* The checker reports an index that is written as a constant. This one has become one, and would
 * read whatever the application keeps beside the vector. */
static void check_component(struct lowering *l, const struct expr *expr, const struct place *whole,
                            const struct ir_inst *index)
{
    if (index->op == IR_CONSTANT && whole->type->kind == IR_TYPE_VECTOR &&
        index->bits >= whole->type->length && whole->kind == PLACE_MEMORY &&
        whole->value->space == SPACE_CONSTANT && ir_reachable(&l->b))
        lower_error(l, l->b.loc, "index %d is out of the bounds of '%s' in a constant buffer",
                    (int32_t)index->bits, type_name(l->sema, expr->operands[0]->type));
}

static void lower_index(struct lowering *l, const struct expr *expr, struct place *place)
{
    lower_place(l, expr->operands[0], place);
    struct ir_inst *index = lower_value(l, expr->operands[1]);
    locate(l, expr->loc);
    check_component(l, expr, place, index);
    *place = place_part(l, place, index);
}

static bool needs_level(const struct ir_type *texture)
{
    if (texture->shape == SHAPE_TEXTURE_2D_MS || texture->shape == SHAPE_TEXTURE_2D_MS_ARRAY)
        return true;
    return texture->shape != SHAPE_TYPED_BUFFER && !(texture->resource_flags & RESOURCE_WRITABLE);
}

static void lower_texel(struct lowering *l, const struct expr *expr, struct place *place)
{
    struct texel *texel = ARENA_NEW(l->scratch, struct texel);
    texel->texture = lower_value(l, expr->operands[0]);
    texel->coordinate = lower_value(l, expr->operands[1]);
    if (expr->count > 2 && expr->operands[2] != NULL)
        texel->level = lower_value(l, expr->operands[2]);
    else
        texel->level = needs_level(texel->texture->type) ? ir_u32(l->module, 0) : l->module->absent;
    *place = (struct place){.kind = PLACE_TEXEL, .type = lower_type(l, expr->type), .texel = texel};
}

static const struct place *old_place(struct lowering *l, struct old_value *old)
{
    const struct expr *target = old->target;
    if (target != NULL) {
        old->target = NULL;
        lower_place(l, target, &old->place);
    }
    return &old->place;
}

/* As in DXC, the right side is evaluated before the place. Gives the expression's value, but for
 * the truncation to a bit-field. */
static struct ir_inst *assign(struct lowering *l, const struct expr *expr, struct place *place)
{
    struct old_value *outer = l->old, old = {.target = expr->operands[0]};
    l->old = &old;
    struct ir_inst *value = lower_value(l, expr->operands[1]);
    l->old = outer;
    *place = *old_place(l, &old);
    locate(l, expr->loc);
    write_place(l, place, value);
    if (UNLIKELY(l->module->settings.debug_info))
        note_variable(l, place_variable(expr));
    return expr->flags & EXPR_YIELDS_OLD ? old.value : value;
}

static bool is_address(const struct expr *expr)
{
    return expr->kind == EXPR_PRIMITIVE &&
           (expr->op == IR_ELEMENT || expr->op == IR_CONTENTS || expr->op == IR_POINTEE);
}

void lower_place(struct lowering *l, const struct expr *expr, struct place *place)
{
    descend(l, expr->loc);
    if (expr->kind == EXPR_VARIABLE) {
        *place = *variable_place(l, expr->decl);
    } else if (expr->kind == EXPR_FIELD) {
        lower_field(l, expr, place);
    } else if (expr->kind == EXPR_INDEX) {
        lower_index(l, expr, place);
    } else if (expr->kind == EXPR_SWIZZLE) {
        lower_place(l, expr->operands[0], place);
        locate(l, expr->loc);
        *place = place_swizzle(l, place, lower_type(l, expr->type), expr->swizzle);
    } else if (expr->kind == EXPR_TRUNCATE && (expr->flags & EXPR_IS_PLACE)) {
        lower_place(l, expr->operands[0], place);
        locate(l, expr->loc);
        *place = place_prefix(l, place, lower_type(l, expr->type));
    } else if (expr->kind == EXPR_TEXEL) {
        lower_texel(l, expr, place);
    } else if (expr->kind == EXPR_ASSIGN && !(expr->flags & EXPR_YIELDS_OLD)) {
        assign(l, expr, place);
    } else if (is_address(expr)) {
        *place = memory_place(lower_primitive(l, expr));
    } else {
        *place = value_place(lower_value(l, expr));
    }
    l->depth--;
}

/* Values */

static bool is_undefined(const struct ir_inst *value)
{
    if (value->op != IR_COMPOSITE)
        return value->op == IR_UNDEF;
    for (uint32_t i = 0; i < value->count; i++)
        if (!is_undefined(value->operands[i]))
            return false;
    return true;
}

/* Only a read that no path has given a value is reported, so there are no false alarms. */
static void check_initialized(struct lowering *l, const struct expr *place,
                              const struct ir_inst *value)
{
    if (!ir_is_numeric(value->type) || !is_undefined(value) || !ir_reachable(&l->b))
        return;
    struct decl *variable = place_variable(place);
    if (variable == NULL || l->folding || l->call == NULL || l->call->user_loc != NO_LOC ||
        (variable->marks & MARK_WARNED))
        return;
    bool starts_empty =
        variable->storage == STORAGE_LOCAL
            ? variable->initializer == NULL || variable == l->initialized
            : has_modifier(variable, MODIFIER_OUT) && !has_modifier(variable, MODIFIER_IN);
    if (!starts_empty)
        return;
    variable->marks |= MARK_WARNED;
    diag_warning(l->sema->diag, place->loc, "uninitialized",
                 "%s'%s' is uninitialized when used here",
                 place->kind == EXPR_VARIABLE ? "" : "this part of ", decl_name(l, variable));
    diag_note(l->sema->diag, variable->loc, "'%s' is declared here", decl_name(l, variable));
}

static struct ir_inst *lower_read(struct lowering *l, const struct expr *expr)
{
    struct place place;
    struct ir_inst *value;
    lower_place(l, expr->kind == EXPR_SWIZZLE ? expr->operands[0] : expr, &place);
    locate(l, expr->loc);
    if (expr->kind != EXPR_SWIZZLE) {
        value = read_place(l, &place);
    } else if (place.kind == PLACE_MEMORY) {
        place = place_swizzle(l, &place, lower_type(l, expr->type), expr->swizzle);
        value = read_place(l, &place);
    } else {
        value = read_swizzle(l, read_place(l, &place), lower_type(l, expr->type), expr->swizzle);
    }
    check_initialized(l, expr, value);
    return value;
}

static struct ir_inst *lower_old_value(struct lowering *l, const struct expr *expr)
{
    struct old_value *old = l->old;
    const struct expr *target = old->target;
    if (old->value == NULL) {
        const struct place *place = old_place(l, old);
        locate(l, expr->loc);
        old->value = read_place(l, place);
        if (target != NULL)
            check_initialized(l, target, old->value);
    }
    return old->value;
}

struct ir_inst *lower_with_old(struct lowering *l, const struct expr *expr,
                               const struct place *place)
{
    struct old_value *outer = l->old, old = {.place = *place};
    l->old = &old;
    struct ir_inst *value = lower_value(l, expr);
    l->old = outer;
    return value;
}

static struct ir_inst *lower_assignment(struct lowering *l, const struct expr *expr)
{
    struct place place;
    struct ir_inst *value = assign(l, expr, &place);
    if (place.kind != PLACE_BITS || (expr->flags & EXPR_YIELDS_OLD))
        return value;
    struct ir_inst *unit =
        replace_bits(l, ir_undef(l->module, place.whole->type), value, place.bits);
    return read_bits(l, unit, place.type, place.bits);
}

static bool is_old_value(const struct expr *expr)
{
    while (expr->kind >= EXPR_CONVERT && expr->kind <= EXPR_FLATTEN && expr->count == 1)
        expr = expr->operands[0];
    return expr->kind == EXPR_OLD_VALUE;
}

static struct ir_inst *mask_shift_count(struct lowering *l, struct ir_inst *count)
{
    bool is_narrow =
        ir_has_min_precision(count->type) && l->sema->capabilities->narrow_min_precision;
    uint32_t width = is_narrow ? 16 : ir_bits(count->type);
    return ir_binary(&l->b, IR_AND, count, ir_integer(l->module, count->type, width - 1));
}

static struct ir_inst *lower_binary(struct lowering *l, const struct expr *expr)
{
    struct ir_inst *left, *right;
    if (is_old_value(expr->operands[0])) {
        right = lower_value(l, expr->operands[1]);
        left = lower_value(l, expr->operands[0]);
    } else {
        left = lower_value(l, expr->operands[0]);
        right = lower_value(l, expr->operands[1]);
    }
    locate(l, expr->loc);
    if (expr->op == IR_SHL || expr->op == IR_SHR)
        right = mask_shift_count(l, right);
    return ir_binary(&l->b, (enum ir_op)expr->op, left, right);
}

static struct ir_inst *lower_select(struct lowering *l, const struct expr *expr)
{
    struct ir_inst *condition = lower_value(l, expr->operands[0]);
    struct ir_inst *if_true = lower_value(l, expr->operands[1]);
    struct ir_inst *if_false = lower_value(l, expr->operands[2]);
    locate(l, expr->loc);
    if (expr->type->kind == TYPE_VOID)
        return l->module->absent;
    return ir_select(&l->b, condition, if_true, if_false);
}

static struct ir_inst *lower_conditional(struct lowering *l, const struct expr *expr)
{
    struct ir_inst *condition = lower_value(l, expr->operands[0]);
    if (condition->op == IR_CONSTANT || condition->op == IR_UNDEF || !ir_reachable(&l->b))
        return lower_value(l,
                           expr->operands[condition->op == IR_CONSTANT && condition->bits ? 1 : 2]);

    locate(l, expr->loc);
    bool has_value = expr->type->kind != TYPE_VOID;
    struct place result = {0};
    if (has_value)
        result = new_variable(l, lower_type(l, expr->type), false);
    ir_begin_if(&l->b, condition, 0);
    for (uint32_t arm = 1; arm <= 2; arm++) {
        if (arm == 2)
            ir_begin_else(&l->b);
        struct ir_inst *value = lower_value(l, expr->operands[arm]);
        if (has_value)
            write_place(l, &result, value);
    }
    locate(l, expr->loc);
    ir_end(&l->b);
    return has_value ? read_place(l, &result) : l->module->absent;
}

static struct ir_inst *lower_unary(struct lowering *l, const struct expr *expr)
{
    struct ir_inst *operand = lower_value(l, expr->operands[0]);
    locate(l, expr->loc);
    if (expr->kind == EXPR_CONVERT)
        return ir_convert(&l->b, operand, scalar_info[expr->type->scalar].lowered);
    return ir_unary(&l->b, (enum ir_op)expr->op, operand);
}

static struct ir_inst *lower_by_kind(struct lowering *l, const struct expr *expr)
{
    switch ((enum expr_kind)expr->kind) {
    case EXPR_CONSTANT:
        return ir_constant(l->module, lower_type(l, expr->type), expr->bits);
    case EXPR_VARIABLE:
    case EXPR_FIELD:
    case EXPR_SWIZZLE:
    case EXPR_INDEX:
    case EXPR_TEXEL:
        return lower_read(l, expr);
    case EXPR_UNARY:
    case EXPR_CONVERT:
        return lower_unary(l, expr);
    case EXPR_BINARY:
        return lower_binary(l, expr);
    case EXPR_SELECT:
        return lower_select(l, expr);
    case EXPR_CONDITIONAL:
        return lower_conditional(l, expr);
    case EXPR_COMMA:
        lower_value(l, expr->operands[0]);
        return lower_value(l, expr->operands[1]);
    case EXPR_ASSIGN:
        return lower_assignment(l, expr);
    case EXPR_OLD_VALUE:
        return lower_old_value(l, expr);
    case EXPR_SPLAT:
        return lower_splat(l, expr);
    case EXPR_TRUNCATE:
        return lower_truncate(l, expr);
    case EXPR_FLATTEN:
        return lower_flatten(l, expr);
    case EXPR_CALL:
        return lower_call(l, expr);
    case EXPR_PRIMITIVE:
        return is_address(expr) ? lower_read(l, expr) : lower_primitive(l, expr);
    case EXPR_POISON:
        l->failed = true;
        break;
    case EXPR_STRING:
    case EXPR_COPY_BACK:
        break;
    }
    return ir_undef(l->module, lower_type(l, expr->type));
}

struct ir_inst *lower_value(struct lowering *l, const struct expr *expr)
{
    descend(l, expr->loc);
    struct ir_inst *value = lower_by_kind(l, expr);
    l->depth--;
    return value;
}
