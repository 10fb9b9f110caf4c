/* type.c: stores each type once, names it, and knows what it is made of. */
#include "compiler/sema/internal.h"

#include <inttypes.h>

#define AS_SCALAR_INFO(name, spelling, lowered, width, is_native) \
    {spelling, lowered, width, is_native},
const struct scalar_info scalar_info[SCALAR_KIND_COUNT] = {SCALAR_KINDS(AS_SCALAR_INFO)};

static const uint64_t SATURATED = (uint64_t)1 << 60;

/* The facts are worked out on first use, because a struct is stored before it has fields. */
struct stored_type {
    struct type type;
    struct type_facts facts;
};

static const struct type *store(struct sema *sema, const struct type *model)
{
    struct stored_type *stored = ARENA_NEW(sema->context->arena, struct stored_type);
    stored->type = *model;
    stored->type.id = sema->types->count++;
    return &stored->type;
}

static bool matches_model(const void *item, const void *wanted)
{
    const struct type *a = item, *b = wanted;
    if (a->kind != b->kind || a->scalar != b->scalar || a->rows != b->rows ||
        a->columns != b->columns || a->length != b->length || a->element != b->element ||
        a->decl != b->decl || a->shape != b->shape || a->resource_flags != b->resource_flags ||
        a->variety != b->variety)
        return false;
    if (a->object_name == NULL || b->object_name == NULL)
        return a->object_name == b->object_name;
    return text_equal(a->object_name, b->object_name);
}

static const struct type *find_or_store(struct sema *sema, const struct type *model)
{
    uint64_t hash = hash_mix(pointer_key(model->element), pointer_key(model->decl));
    hash = hash_mix(hash, (uint64_t)model->length << 32 | model->columns << 16 | model->shape << 8 |
                              model->kind);
    const struct type *type = set_find(&sema->types->others, hash, matches_model, model);
    if (type == NULL) {
        type = store(sema, model);
        set_add(sema->context->arena, &sema->types->others, hash, type);
    }
    return type;
}

static NEVER_INLINE const struct type *new_number_type(struct sema *sema, enum scalar_kind scalar,
                                                       enum form form, uint32_t columns)
{
    struct type model = {
        .kind = TYPE_SCALAR, .scalar = scalar, .rows = 1, .columns = columns, .form = form};
    if (form >= FORM_FIRST_MATRIX && form != FORM_LONG_VECTOR) {
        model.kind = TYPE_MATRIX;
        model.rows += (form - FORM_FIRST_MATRIX) / SHORT_LENGTH;
        model.element = vector_type(sema, scalar, columns);
    } else if (form != FORM_SCALAR) {
        model.kind = TYPE_VECTOR;
        model.element = scalar_type(sema, scalar);
    }
    if (form == FORM_LONG_VECTOR)
        return find_or_store(sema, &model);
    sema->types->numeric[scalar][form] = store(sema, &model);
    return sema->types->numeric[scalar][form];
}

static const struct type *number_type(struct sema *sema, enum scalar_kind scalar, enum form form,
                                      uint32_t columns)
{
    const struct type *type = sema->types->numeric[scalar][form];
    return UNLIKELY(type == NULL) ? new_number_type(sema, scalar, form, columns) : type;
}

const struct type *scalar_type(struct sema *sema, enum scalar_kind scalar)
{
    return number_type(sema, scalar, FORM_SCALAR, 1);
}

const struct type *vector_type(struct sema *sema, enum scalar_kind scalar, uint32_t length)
{
    assert(length > 0);
    return number_type(sema, scalar, length <= SHORT_LENGTH ? length : FORM_LONG_VECTOR, length);
}

const struct type *matrix_type(struct sema *sema, enum scalar_kind scalar, uint32_t rows,
                               uint32_t columns)
{
    assert(rows - 1 < SHORT_LENGTH && columns - 1 < SHORT_LENGTH);
    return number_type(sema, scalar, FORM_FIRST_MATRIX + (rows - 1) * SHORT_LENGTH + columns - 1,
                       columns);
}

const struct type *array_type(struct sema *sema, const struct type *element, uint32_t length)
{
    if (element->kind == TYPE_POISON)
        return element;
    return find_or_store(sema,
                         &(struct type){.kind = TYPE_ARRAY, .length = length, .element = element});
}

const struct type *with_scalar(struct sema *sema, const struct type *type, enum scalar_kind scalar)
{
    return number_type(sema, scalar, type->form, MAX(type->columns, 1));
}

const struct type *intern_type(struct sema *sema, const struct type *model)
{
    assert(!is_numeric(model));
    if (model->kind != TYPE_ENUM)
        return find_or_store(sema, model);
    struct type enumeration = *model;
    enumeration.rows = enumeration.columns = 1;
    return find_or_store(sema, &enumeration);
}

static void write_decl_name(struct sema *sema, struct buffer *out, const struct decl *decl)
{
    const struct decl *owner = decl->owner;
    if (owner != NULL && (owner->kind == DECL_NAMESPACE || owner->kind == DECL_STRUCT) &&
        owner->name != NO_NAME) {
        write_decl_name(sema, out, owner);
        buffer_puts(out, "::");
    }
    buffer_puts(out, decl->name == NO_NAME ? "(anonymous)" : sema_name(sema, decl->name));
}

static void write_type(struct sema *sema, struct buffer *out, const struct type *type);

static void write_number(struct buffer *out, const struct type *type)
{
    const char *scalar = scalar_info[type->scalar].spelling;
    if (type->kind == TYPE_SCALAR)
        buffer_puts(out, scalar);
    else if (type->kind == TYPE_MATRIX)
        buffer_printf(out, "%s%" PRIu32 "x%" PRIu32, scalar, type->rows, type->columns);
    else if (type->columns <= SHORT_LENGTH)
        buffer_printf(out, "%s%" PRIu32, scalar, type->columns);
    else
        buffer_printf(out, "vector<%s, %" PRIu32 ">", scalar, type->columns);
}

static void write_array(struct sema *sema, struct buffer *out, const struct type *type)
{
    const struct type *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->element;
    write_type(sema, out, element);
    for (; type != element; type = type->element)
        if (type->length == 0)
            buffer_puts(out, "[]");
        else
            buffer_printf(out, "[%" PRIu32 "]", type->length);
}

static void write_object(struct sema *sema, struct buffer *out, const struct type *type)
{
    buffer_puts(out, type->object_name != NULL ? type->object_name : "object");
    if (type->element == NULL || type->kind == TYPE_OPAQUE)
        return;
    buffer_puts(out, "<");
    write_type(sema, out, type->element);
    if (type->length != 0)
        buffer_printf(out, ", %" PRIu32, type->length);
    buffer_puts(out, ">");
}

static void write_type(struct sema *sema, struct buffer *out, const struct type *type)
{
    switch (type->kind) {
    case TYPE_POISON:
        buffer_puts(out, "(invalid)");
        break;
    case TYPE_VOID:
        buffer_puts(out, "void");
        break;
    case TYPE_STRING:
        buffer_puts(out, "string");
        break;
    case TYPE_FOREIGN:
        buffer_puts(out, type->object_name);
        break;
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        write_number(out, type);
        break;
    case TYPE_ENUM:
    case TYPE_STRUCT:
        write_decl_name(sema, out, type->decl);
        break;
    case TYPE_ARRAY:
        write_array(sema, out, type);
        break;
    default:
        write_object(sema, out, type);
    }
}

const char *type_name(struct sema *sema, const struct type *type)
{
    struct buffer out = {.arena = sema->context->arena};
    write_type(sema, &out, type);
    return buffer_text(&out);
}

static uint64_t times(uint64_t count, uint32_t factor)
{
    return factor != 0 && count > SATURATED / factor ? SATURATED : count * factor;
}

static uint64_t round_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/* Bit-fields share a unit while they fit and their types have one size. */
static struct type_facts struct_facts(const struct decl *record)
{
    struct type_facts facts = {.alignment = 1, .is_complete = record->flags & DECL_IS_DEFINED};
    uint64_t unit_size = 0, free_bits = 0;
    VEC_FOR_EACH (member, &record->members) {
        const struct decl *field = *member;
        const struct type_facts *part = type_facts(field->type);
        if (facts.leaves == 0)
            facts.sole_leaf = part->sole_leaf;
        else if (part->leaves != 0 && part->sole_leaf != facts.sole_leaf)
            facts.sole_leaf = NULL;
        facts.leaves = MIN(facts.leaves + part->leaves, SATURATED);
        facts.holds_object |= part->holds_object;
        facts.holds_enum |= part->holds_enum;
        facts.holds_long_vector |= part->holds_long_vector;
        facts.alignment = MAX(facts.alignment, part->alignment);

        if (field->bit_width != 0 && part->size == unit_size && field->bit_width <= free_bits &&
            !(field->flags & DECL_STARTS_UNIT)) {
            free_bits -= field->bit_width;
            continue;
        }
        facts.size = MIN(round_up(facts.size, part->alignment) + part->size, SATURATED);
        unit_size = field->bit_width != 0 ? part->size : 0;
        free_bits = unit_size * 8 - field->bit_width;
    }
    facts.size = round_up(facts.size, facts.alignment);
    return facts;
}

static struct type_facts repeated_facts(const struct type *element, uint32_t count)
{
    struct type_facts facts = *type_facts(element);
    facts.leaves = times(facts.leaves, count);
    facts.size = times(facts.size, count);
    return facts;
}

static NEVER_INLINE struct type_facts find_facts(const struct type *type)
{
    struct type_facts leaf = {.leaves = 1, .sole_leaf = type, .alignment = 1, .is_complete = true};
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_ENUM:
        leaf.alignment = type->scalar == SCALAR_BOOL
                             ? sizeof(uint32_t)
                             : ir_scalar_info[lowered_scalar(type)].bits / 8;
        leaf.size = leaf.alignment;
        leaf.holds_enum = type->kind == TYPE_ENUM;
        return leaf;
    case TYPE_VECTOR: {
        struct type_facts facts = repeated_facts(type->element, type->columns);
        facts.holds_long_vector = type->columns > SHORT_LENGTH;
        return facts;
    }
    case TYPE_MATRIX:
        return repeated_facts(type->element, type->rows);
    case TYPE_ARRAY:
        return repeated_facts(type->element, type->length);
    case TYPE_STRUCT:
        return struct_facts(type->decl);
    case TYPE_FOREIGN: {
        const struct decl *first = type->element->decl->members.items[0];
        leaf.size = (uint64_t)first->annotations->attributes->arguments[1].integer;
        leaf.alignment = (uint32_t)MAX(first->annotations->attributes->arguments[2].integer, 1);
        return leaf;
    }
    case TYPE_POISON:
    case TYPE_VOID:
        return leaf;
    default:
        leaf.holds_object = true;
        return leaf;
    }
}

const struct type_facts *type_facts(const struct type *type)
{
    struct stored_type *stored = (struct stored_type *)type;
    if (!stored->facts.is_complete)
        stored->facts = find_facts(type);
    return &stored->facts;
}

uint64_t type_size(const struct type *type)
{
    return type_facts(type)->size;
}

bool type_holds_only_objects(const struct type *type)
{
    return type_facts(type)->holds_object && type_facts(type)->size == 0;
}

bool type_holds_object(const struct type *type)
{
    return !is_numeric(type) && type_facts(type)->holds_object;
}

bool check_short_vectors(struct sema *sema, source_loc loc, const struct type *type,
                         const char *where)
{
    bool is_short = !type_facts(type)->holds_long_vector;
    if (!is_short)
        refuse(sema, loc, "vectors of over 4 components cannot be in %s", where);
    return is_short;
}

struct decl *base_towards(const struct decl *derived, const struct decl *base)
{
    VEC_FOR_EACH (member, &derived->members) {
        struct decl *field = *member;
        if (!(field->flags & DECL_IS_BASE) && field->name != NO_NAME)
            continue;
        if (field->type->kind == TYPE_STRUCT &&
            (field->type->decl == base || base_towards(field->type->decl, base) != NULL))
            return field;
    }
    return NULL;
}
