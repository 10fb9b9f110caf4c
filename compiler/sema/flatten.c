/* flatten.c: braces, constructors and the casts that see a value as a row of leaves. */
#include "compiler/sema/internal.h"

#include <inttypes.h>

enum {
    MAX_LEAVES = 1 << 24
};

/* Neighbouring leaves of one type. */
struct leaf_run {
    const struct type *leaf;
    uint64_t count;
};

/* The run that starts at leaf number `position`, which exists. */
static struct leaf_run run_at(const struct type *type, uint64_t position)
{
    while (type_facts(type)->sole_leaf == NULL) {
        if (type->kind == TYPE_ARRAY) {
            type = type->element;
            position %= type_facts(type)->leaves;
            continue;
        }
        struct decl **field = type->decl->members.items;
        for (; position >= type_facts((*field)->type)->leaves; field++)
            position -= type_facts((*field)->type)->leaves;
        type = (*field)->type;
    }
    return (struct leaf_run){type_facts(type)->sole_leaf, type_facts(type)->leaves - position};
}

typedef bool leaf_test(const struct type *from, const struct type *to);

static bool leaf_equals(const struct type *from, const struct type *to)
{
    return from == to;
}

static bool leaf_converts(const struct type *from, const struct type *to)
{
    if (from->kind == TYPE_POISON || to->kind == TYPE_POISON)
        return true;
    return from == to || (is_arithmetic(from) && is_numeric(to)) || is_same_resource(from, to);
}

static bool leaf_casts(const struct type *from, const struct type *to)
{
    if (type_holds_object(from) || type_holds_object(to))
        return leaf_converts(from, to);
    return from->kind != TYPE_VOID && to->kind != TYPE_VOID;
}

struct leaf_pair {
    const struct type *from, *to;
};

/* Sets the first `count` leaves of `from` beside those of `to` from `offset` on. Returns the first
 * pair that fails the test, or two NULLs. */
static struct leaf_pair find_mismatch(const struct type *from, const struct type *to,
                                      uint64_t offset, uint64_t count, leaf_test *test)
{
    for (uint64_t position = 0; position < count;) {
        struct leaf_run source = run_at(from, position), target = run_at(to, offset + position);
        if (!test(source.leaf, target.leaf))
            return (struct leaf_pair){source.leaf, target.leaf};
        position += MIN(source.count, target.count);
    }
    return (struct leaf_pair){NULL, NULL};
}

static bool holds_only_numbers(const struct type *type)
{
    const struct type_facts *facts = type_facts(type);
    return !facts->holds_object && !facts->holds_enum && type->kind != TYPE_VOID;
}

static bool is_sized(const struct type *type)
{
    const struct type_facts *facts = type_facts(type);
    return facts->is_complete && facts->leaves <= MAX_LEAVES &&
           (type->kind != TYPE_ARRAY || type->length != 0);
}

bool has_same_leaves(const struct type *a, const struct type *b)
{
    uint64_t count = type_facts(a)->leaves;
    return is_sized(a) && is_sized(b) && count == type_facts(b)->leaves &&
           find_mismatch(a, b, 0, count, leaf_equals).from == NULL;
}

bool flattens_to(const struct type *from, const struct type *to)
{
    uint64_t count = type_facts(to)->leaves;
    if (!is_sized(from) || !is_sized(to) || count > type_facts(from)->leaves)
        return false;
    return (holds_only_numbers(from) && holds_only_numbers(to)) ||
           find_mismatch(from, to, 0, count, leaf_casts).from == NULL;
}

/* Gives a literal the kind of the leaves that it fills, where they have but one. A constant can
 * wait for lowering, which spares a search of the fields. */
static struct expr *settle_at(struct sema *sema, struct expr *value, const struct type *type,
                              uint64_t position)
{
    if (!is_literal(value->type) ||
        (value->kind == EXPR_CONSTANT && type_facts(type)->sole_leaf == NULL))
        return value;
    if (position < type_facts(type)->leaves) {
        struct leaf_run run = run_at(type, position);
        if (run.leaf->kind == TYPE_SCALAR && run.count >= component_count(value->type))
            return convert_scalars(sema, value, run.leaf->scalar);
    }
    return settle(sema, value);
}

struct expr *settle_for(struct sema *sema, struct expr *value, const struct type *type)
{
    bool is_mixed = type_facts(type)->sole_leaf == NULL && value->kind != EXPR_CONSTANT;
    return is_mixed ? settle(sema, value) : settle_at(sema, value, type, 0);
}

/* An item as the leaves of `type` from `position` on. */
static struct expr *fit_item(struct sema *sema, struct expr *item, const struct type *type,
                             uint64_t position)
{
    if (item->type->kind == TYPE_OPAQUE)
        return convert(sema, item, run_at(type, position).leaf);
    if (!holds_only_numbers(item->type) || !holds_only_numbers(type)) {
        struct leaf_pair pair = find_mismatch(item->type, type, position,
                                              type_facts(item->type)->leaves, leaf_converts);
        if (pair.from != NULL)
            return refuse(sema, item->loc, "cannot initialize an element of type '%s' with '%s'",
                          type_name(sema, pair.to), type_name(sema, pair.from));
    }
    return settle_at(sema, item, type, position);
}

/* The length of an array that `count` leaves fill. */
static const struct type *complete_array(struct sema *sema, source_loc loc, const struct type *type,
                                         uint64_t count)
{
    uint64_t stride = type_facts(type->element)->leaves;
    if (count != 0 && count <= MAX_LEAVES && stride != 0 && count % stride == 0)
        return array_type(sema, type->element, (uint32_t)(count / stride));
    refuse(sema, loc,
           "%" PRIu64 " elements do not make a whole number of '%s', of %" PRIu64 " each", count,
           type_name(sema, type->element), stride);
    return sema->poison_type;
}

struct expr *check_braces(struct sema *sema, source_loc loc, const struct type *type,
                          struct expr **items, uint32_t count)
{
    uint64_t have = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (is_poison(items[i]))
            return sema->poison;
        if (!is_numeric(items[i]->type) && !is_sized(items[i]->type))
            return refuse(sema, items[i]->loc, "cannot take the elements of '%s'",
                          type_name(sema, items[i]->type));
        have += type_facts(items[i]->type)->leaves;
    }
    if (type->kind == TYPE_ARRAY && type->length == 0)
        type = complete_array(sema, loc, type, have);
    if (type->kind == TYPE_POISON)
        return sema->poison;
    uint64_t want = type_facts(type)->leaves;
    if (have != want)
        return refuse(sema, loc, "too %s elements for '%s': expected %" PRIu64 ", have %" PRIu64,
                      have < want ? "few" : "many", type_name(sema, type), want, have);
    if (count == 1 && items[0]->type == type)
        return items[0];

    struct expr *result = new_expr(sema, EXPR_FLATTEN, loc, type, count);
    uint64_t position = 0;
    for (uint32_t i = 0; i < count; i++) {
        result->operands[i] = fit_item(sema, items[i], type, position);
        if (is_poison(result->operands[i]))
            return sema->poison;
        position += type_facts(items[i]->type)->leaves;
    }
    if (count == 1 && type->kind == TYPE_SCALAR)
        return convert_quietly(sema, result->operands[0], type);
    return result;
}

/* The commonest constructor: a vector from numbers that fill it exactly. NULL for any other. */
static struct expr *construct_vector(struct sema *sema, const struct type *type,
                                     const struct call *call)
{
    uint32_t have = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        if (!is_numeric(call->arguments[i]->type) || have > type->columns)
            return NULL;
        have += component_count(call->arguments[i]->type);
    }
    if (have != type->columns)
        return NULL;
    struct expr *result = new_open_expr(sema, EXPR_FLATTEN, call->loc, type, call->count);
    for (uint32_t i = 0; i < call->count; i++) {
        struct expr *item = call->arguments[i];
        result->operands[i] =
            is_literal(item->type) ? convert_scalars(sema, item, type->scalar) : item;
    }
    return result;
}

struct expr *check_constructor(struct sema *sema, const struct type *type, const struct call *call)
{
    if (type->kind == TYPE_POISON)
        return sema->poison;
    struct expr *vector =
        type->kind == TYPE_VECTOR && call->count > 1 ? construct_vector(sema, type, call) : NULL;
    if (vector != NULL)
        return vector;
    if (call->count == 0 && type->kind == TYPE_RESOURCE &&
        (type->shape == SHAPE_RAY_QUERY || type->shape == SHAPE_HIT_OBJECT)) {
        struct expr *fresh = new_expr(sema, EXPR_PRIMITIVE, call->loc, type, 0);
        fresh->op = type->shape == SHAPE_RAY_QUERY ? IR_NEW_QUERY : IR_HIT_NOP;
        return fresh;
    }
    if (call->count == 0)
        return refuse(sema, call->loc, "'%s' cannot be constructed without arguments",
                      type_name(sema, type));
    if (call->count == 1) {
        call->arguments[0]->flags |= EXPR_IS_PARENTHESIZED; /* it may become the result */
        const struct type *from = call->arguments[0]->type;
        bool keeps_the_count = is_numeric(type) && is_numeric(from) &&
                               component_count(type) == component_count(from) &&
                               shape_converts(from, type);
        if (keeps_the_count || type->kind == TYPE_VOID || type->kind == TYPE_ENUM ||
            (from->kind == TYPE_ENUM && type->kind == TYPE_SCALAR))
            return check_cast(sema, call->loc, type, call->arguments[0]);
    } else if (type->kind == TYPE_STRUCT || type->kind == TYPE_VOID) {
        return refuse(sema, call->loc, "only numeric types have constructors; use braces for '%s'",
                      type_name(sema, type));
    }
    return check_braces(sema, call->loc, type, call->arguments, call->count);
}
