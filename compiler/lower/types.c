/* types.c: the IR's type for each of the language's, and what lowering needs to know of those. */
#include "compiler/lower/internal.h"

enum {
    FACT_COUNT_MASK = (1 << 24) - 1,
    FACT_KNOWN = 1 << 24,
    FACT_PRECISE_FIELD = 1 << 25,
    FACT_ARRAY = 1 << 26,
    FACT_OWN_OBJECT = 1 << 27,
    FACT_HUGE_VECTOR = 1 << 28,
};

static const struct type *leaf_of(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

static bool is_short_vector(const struct type *type)
{
    return leaf_of(type)->kind == TYPE_VECTOR && leaf_of(type)->columns == 1;
}

struct ir_field field_of(struct lowering *l, const struct decl *member, const struct ir_type *type)
{
    const struct type *leaf = leaf_of(member->type);
    return (struct ir_field){
        .name = decl_name(l, member),
        .type = type,
        .annotations = *member->annotations,
        .loc = member->loc,
        .is_base = (member->flags & DECL_IS_BASE) != 0,
        .is_short_vector = is_short_vector(leaf),
        .is_unsigned_enum = leaf->kind == TYPE_ENUM && (leaf->decl->flags & DECL_REFLECTS_UNSIGNED),
    };
}

/* Bit-fields share a unit while they fit in it and their types have its size. */
static struct lowered_type lower_struct(struct lowering *l, const struct decl *record)
{
    struct ir_field *fields = arena_alloc(l->module->arena, record->members.count * sizeof *fields);
    struct field_position *positions =
        ARENA_ARRAY(l->scratch, struct field_position, record->members.count);
    uint32_t count = 0, unit_width = 0, used = 0;

    for (uint32_t i = 0; i < record->members.count; i++) {
        const struct decl *field = record->members.items[i];
        const struct ir_type *type = lower_type(l, field->type);
        uint32_t width = 0;
        if (field->bit_width != 0) {
            if (type->scalar == IR_BOOL)
                type = ir_scalar_type(l->types, IR_U32);
            width = ir_bits(type);
        }
        if (width == 0 || width != unit_width || used + field->bit_width > width ||
            (field->flags & DECL_STARTS_UNIT)) {
            fields[count++] = field_of(l, field, type);
            unit_width = width;
            used = 0;
        }
        if (width != 0)
            VEC_PUSH(l->module->arena, &fields[count - 1].bit_fields,
                     (struct ir_bit_field){decl_name(l, field), field->bit_width});
        positions[i] = (struct field_position){count - 1, {(uint8_t)used, field->bit_width}};
        used += field->bit_width;
    }
    const char *name = record->owner != NULL && record->name != NO_NAME
                           ? type_name(l->sema, record->type)
                           : decl_name(l, record);
    return (struct lowered_type){ir_struct_type(l->types, name, fields, count), positions};
}

static const struct lowered_type *lower_aggregate(struct lowering *l, const struct type *type)
{
    struct lowered_type *lowered = map_get(&l->lowered_types, type->id);
    if (lowered != NULL)
        return lowered;

    lowered = ARENA_NEW(l->scratch, struct lowered_type);
    descend(l, type->kind == TYPE_STRUCT ? type->decl->loc : l->b.loc);
    if (type->kind == TYPE_STRUCT) {
        *lowered = lower_struct(l, type->decl);
    } else {
        const struct ir_type *element = type->element != NULL ? lower_type(l, type->element) : NULL;
        uint32_t flags = type->resource_flags;
        if (type->shape == SHAPE_STRUCTURED_BUFFER && element != NULL &&
            is_short_vector(type->element))
            flags |= RESOURCE_SHORT_VECTOR;
        lowered->type = type->kind == TYPE_RESOURCE
                            ? ir_resource_type(l->types, type->shape, flags, element, type->length)
                            : ir_array_type(l->types, element, type->length);
    }
    l->depth--;
    map_put(l->scratch, &l->lowered_types, type->id, lowered);
    return lowered;
}

const struct ir_type *lower_type(struct lowering *l, const struct type *type)
{
    enum ir_scalar scalar = scalar_info[type->scalar].lowered;
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_ENUM:
        return ir_scalar_type(l->types, scalar);
    case TYPE_VECTOR:
        return ir_vector_type(l->types, scalar, type->columns);
    case TYPE_MATRIX:
        return ir_matrix_type(l->types, scalar, type->rows, type->columns);
    case TYPE_FOREIGN:
        return ir_foreign_type(l->types, lower_type(l, type->element));
    case TYPE_ARRAY:
    case TYPE_PATCH:
    case TYPE_STRUCT:
    case TYPE_RESOURCE:
        return lower_aggregate(l, type)->type;
    default:
        /* Strings and streams hold nothing at run time. This stands in for their values. */
        return type->kind == TYPE_VOID ? ir_void_type(l->types) : ir_scalar_type(l->types, IR_U32);
    }
}

struct field_position field_position(struct lowering *l, const struct type *record,
                                     const struct decl *field)
{
    return lower_aggregate(l, record)->fields[field->index];
}

static uint32_t facts_of(struct lowering *l, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_RESOURCE &&
        (type->shape == SHAPE_RAY_QUERY || type->shape == SHAPE_HIT_OBJECT))
        return 1 | FACT_OWN_OBJECT;
    if (!ir_is_composite(type))
        return 1;
    if (ir_is_huge_vector(type))
        return type->length | FACT_HUGE_VECTOR;
    if (ir_is_numeric(type))
        return type->length * ir_component_count(type->element);
    uint32_t facts = (uint32_t)map_get_number(&l->type_facts, type->id);
    if (facts != 0)
        return facts;

    bool is_array = type->kind == IR_TYPE_ARRAY;
    uint64_t count = 0;
    facts = is_array ? FACT_KNOWN | FACT_ARRAY : FACT_KNOWN;
    for (uint32_t i = 0; i < (is_array ? 1 : type->length); i++) {
        uint32_t part = facts_of(l, ir_part_type(type, i));
        /* An empty part counts too, since it takes a step to visit. */
        count += (uint64_t)MAX(part & FACT_COUNT_MASK, 1U) * (is_array ? type->length : 1);
        facts |= part & ~(uint32_t)FACT_COUNT_MASK;
        if (!is_array && (type->fields[i].annotations.modifiers & MODIFIER_PRECISE))
            facts |= FACT_PRECISE_FIELD;
    }
    facts |= (uint32_t)MIN(count, (uint64_t)MAX_SCALARS + 1);
    map_put_number(l->scratch, &l->type_facts, type->id, facts);
    return facts;
}

uint32_t scalar_count(struct lowering *l, const struct ir_type *type)
{
    return facts_of(l, type) & FACT_COUNT_MASK;
}

bool has_precise_field(struct lowering *l, const struct ir_type *type)
{
    return (facts_of(l, type) & FACT_PRECISE_FIELD) != 0;
}

bool has_array(struct lowering *l, const struct ir_type *type)
{
    return (facts_of(l, type) & FACT_ARRAY) != 0;
}

bool has_huge_vector(struct lowering *l, const struct ir_type *type)
{
    return (facts_of(l, type) & FACT_HUGE_VECTOR) != 0;
}

struct ir_inst *with_new_objects(struct lowering *l, struct ir_inst *value)
{
    const struct ir_type *type = value->type;
    if (!type->holds_resource || !(facts_of(l, type) & FACT_OWN_OBJECT))
        return value;
    if (type->kind == IR_TYPE_RESOURCE)
        return ir_build(&l->b, type->shape == SHAPE_RAY_QUERY ? IR_NEW_QUERY : IR_HIT_NOP, type,
                        NULL, 0, 0);
    uint32_t base = l->operands.count;
    for (uint32_t i = 0; i < type->length; i++)
        push_operand(l, with_new_objects(l, ir_extract(&l->b, value, i)));
    return pop_composite(l, type, base);
}

void check_size(struct lowering *l, const struct ir_type *type)
{
    if (scalar_count(l, type) > MAX_SCALARS)
        context_fatal(l->sema->context, l->b.loc,
                      "a variable or value is too large: the limit is %d scalars", MAX_SCALARS);
}

const struct ir_type *without_resources(struct lowering *l, const struct ir_type *type)
{
    if (!type->holds_resource)
        return type;
    if (type->kind == IR_TYPE_RESOURCE)
        return NULL;
    if (type->kind == IR_TYPE_ARRAY) {
        const struct ir_type *element = without_resources(l, type->element);
        return element != NULL ? ir_array_type(l->types, element, type->length) : NULL;
    }

    check_size(l, type);
    struct ir_field *fields = ARENA_ARRAY(l->module->arena, struct ir_field, type->length);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        fields[count] = type->fields[i];
        fields[count].type = without_resources(l, type->fields[i].type);
        count += fields[count].type != NULL;
    }
    return count != 0 ? ir_struct_type(l->types, type->name, fields, count) : NULL;
}
