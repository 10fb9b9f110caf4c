/* reshape.c: the conversions that change a value's shape. All go through a flat list of scalars and
 * resources on the operand stack. */
#include "compiler/lower/internal.h"

/* What is left to fill a value with. With a step of zero, one scalar fills it all. */
struct supply {
    uint32_t next, step;
};

static void push_components(struct lowering *l, struct ir_inst *value)
{
    if (!ir_is_composite(value->type)) {
        push_operand(l, value);
        return;
    }
    for (uint32_t i = 0; i < value->type->length; i++)
        push_components(l, ir_extract(&l->b, value, i));
}

static bool is_one_number(const struct type *type)
{
    return is_numeric(type) && type->rows * type->columns == 1;
}

/* What a cast of an aggregate to one number yields, or NULL if that is its first leaf as usual:
 * the whole word that holds leading bit-fields, which is how shaders pack them. */
static struct ir_inst *leading_unit(struct lowering *l, const struct expr *cast)
{
    if (cast->count != 1 || !is_one_number(cast->type))
        return NULL;
    const struct decl *field = NULL;
    for (const struct type *type = cast->operands[0]->type; type->kind != TYPE_SCALAR;) {
        if (type->kind == TYPE_STRUCT && type->decl->members.count != 0)
            type = (field = type->decl->members.items[0])->type;
        else if (type->kind == TYPE_ARRAY)
            type = type->element;
        else
            break;
    }
    if (field == NULL || field->bit_width == 0)
        return NULL;
    struct ir_inst *unit = lower_value(l, cast->operands[0]);
    locate(l, cast->loc);
    while (ir_is_composite(unit->type))
        unit = ir_extract(&l->b, unit, 0);
    return unit;
}

/* Stops once the stack holds `enough`. */
static void flatten(struct lowering *l, const struct type *type, struct ir_inst *value,
                    uint32_t enough)
{
    spend(l, 1);
    if (type->kind == TYPE_STRUCT) {
        VEC_FOR_EACH (field, &type->decl->members) {
            struct field_position position = field_position(l, type, *field);
            struct ir_inst *part = ir_extract(&l->b, value, position.index);
            if (position.bits.width != 0)
                part = read_bits(l, part, lower_type(l, (*field)->type), position.bits);
            flatten(l, (*field)->type, part, enough);
        }
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_PATCH) {
        for (uint32_t i = 0; i < type->length && l->operands.count < enough; i++)
            flatten(l, type->element, ir_extract(&l->b, value, i), enough);
    } else {
        push_components(l, value);
    }
}

static struct ir_inst *fill_leaf(struct lowering *l, const struct ir_type *type,
                                 struct supply *supply)
{
    if (ir_is_composite(type)) {
        uint32_t base = l->operands.count;
        for (uint32_t i = 0; i < type->length; i++)
            push_operand(l, fill_leaf(l, type->element, supply));
        return pop_composite(l, type, base);
    }
    struct ir_inst *value = l->operands.items[supply->next];
    supply->next += supply->step;
    if (value->type == type || (value->type->holds_resource && type->holds_resource))
        return value;
    if (ir_is_numeric(type) && ir_is_numeric(value->type))
        return ir_convert(&l->b, value, type->scalar);
    return ir_undef(l->module, type); /* `(S)0` leaves a resource unassigned */
}

static struct ir_inst *fill(struct lowering *l, const struct type *type, struct supply *supply)
{
    const struct ir_type *lowered = lower_type(l, type);
    uint32_t base = l->operands.count;
    spend(l, 1);
    if (type->kind == TYPE_STRUCT) {
        VEC_FOR_EACH (field, &type->decl->members) {
            struct field_position position = field_position(l, type, *field);
            if (position.bits.width != 0 && supply->step == 0) { /* `(S)word` unpacks the word */
                if (position.bits.offset == 0)
                    push_operand(l, fill_leaf(l, lowered->fields[position.index].type, supply));
                continue;
            }
            struct ir_inst *part = fill(l, (*field)->type, supply);
            if (position.bits.width != 0) {
                struct ir_inst *unit =
                    position.bits.offset != 0
                        ? l->operands.items[--l->operands.count]
                        : ir_zero(l->module, lowered->fields[position.index].type);
                part = replace_bits(l, unit, part, position.bits);
            }
            push_operand(l, part);
        }
    } else if (lowered->kind == IR_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length; i++)
            push_operand(l, i != 0 && supply->step == 0 ? l->operands.items[base]
                                                        : fill(l, type->element, supply));
    } else {
        return fill_leaf(l, lowered, supply);
    }
    return pop_composite(l, lowered, base);
}

static struct ir_inst *reshape(struct lowering *l, const struct expr *expr, uint32_t step)
{
    const struct ir_type *type = lower_type(l, expr->type);
    uint32_t base = l->operands.count;
    locate(l, expr->loc);
    check_size(l, type);
    struct ir_inst *unit = leading_unit(l, expr);
    if (unit != NULL)
        push_operand(l, unit);
    for (uint32_t i = 0; i < expr->count && unit == NULL; i++)
        flatten(l, expr->operands[i]->type, lower_value(l, expr->operands[i]),
                base + scalar_count(l, type));

    locate(l, expr->loc);
    struct ir_inst *result = fill(l, expr->type, &(struct supply){base, step});
    l->operands.count = base;
    return result;
}

/* Whether each operand is one part of the result as it stands. */
static bool lists_parts(const struct expr *expr)
{
    const struct type *whole = expr->type;
    bool is_vector = whole->kind == TYPE_VECTOR;
    if (!(is_vector || whole->kind == TYPE_ARRAY) ||
        expr->count != (is_vector ? whole->columns : whole->length))
        return false;
    for (uint32_t i = 0; i < expr->count; i++) {
        const struct type *part = expr->operands[i]->type;
        if (is_vector ? part->kind != TYPE_SCALAR || part->scalar != whole->scalar
                      : part != whole->element || !is_numeric(part))
            return false;
    }
    return true;
}

struct ir_inst *lower_splat(struct lowering *l, const struct expr *expr)
{
    const struct type *from = expr->operands[0]->type;
    if (from->kind == TYPE_SCALAR && is_numeric(expr->type) && from->scalar == expr->type->scalar) {
        struct ir_inst *scalar = lower_value(l, expr->operands[0]);
        locate(l, expr->loc);
        return ir_splat(&l->b, lower_type(l, expr->type), scalar);
    }
    return reshape(l, expr, 0);
}

struct ir_inst *lower_flatten(struct lowering *l, const struct expr *expr)
{
    if (!lists_parts(expr))
        return reshape(l, expr, 1);
    const struct ir_type *type = lower_type(l, expr->type);
    uint32_t base = l->operands.count;
    locate(l, expr->loc);
    check_size(l, type);
    for (uint32_t i = 0; i < expr->count; i++)
        push_operand(l, lower_value(l, expr->operands[i]));
    locate(l, expr->loc);
    return pop_composite(l, type, base);
}

struct ir_inst *lower_truncate(struct lowering *l, const struct expr *expr)
{
    if (expr->type->kind != TYPE_MATRIX || expr->operands[0]->type->kind != TYPE_MATRIX)
        return reshape(l, expr, 1);

    static const uint8_t first_columns[] = {0, 1, 2, 3};
    const struct ir_type *type = lower_type(l, expr->type);
    struct ir_inst *whole = lower_value(l, expr->operands[0]);
    struct ir_inst *rows[4];
    locate(l, expr->loc);
    for (uint32_t i = 0; i < type->length; i++)
        rows[i] = read_swizzle(l, ir_extract(&l->b, whole, i), type->element, first_columns);
    return ir_construct(&l->b, type, rows);
}
