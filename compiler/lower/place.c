/* place.c: making places, taking their parts, and reading and writing them. */
#include "compiler/lower/internal.h"

enum {
    /* A larger array starts in memory however it is indexed, since few of its parts are used. */
    MAX_SLOT_SCALARS = 1024,
};

static const struct place *keep(struct lowering *l, const struct place *place)
{
    return arena_copy(l->scratch, place, sizeof *place);
}

/* A place of `kind` that is written through `whole`. */
static struct place within(struct lowering *l, const struct place *whole, enum place_kind kind,
                           const struct ir_type *type)
{
    return (struct place){.kind = (uint8_t)kind,
                          .precise = whole->precise,
                          .is_local = whole->is_local,
                          .type = type,
                          .whole = keep(l, whole)};
}

struct place scattered_place(struct lowering *l, const struct ir_type *type, uint32_t count,
                             uint32_t spread)
{
    spend(l, count);
    struct scattered *scattered = ARENA_NEW(l->scratch, struct scattered);
    *scattered = (struct scattered){count, spread, ARENA_ARRAY(l->scratch, struct place, count)};
    return (struct place){.kind = PLACE_SCATTERED, .type = type, .scattered = scattered};
}

struct place new_variable(struct lowering *l, const struct ir_type *type, bool indexed)
{
    struct place place = {.kind = PLACE_SLOT, .type = type};
    check_size(l, type);
    bool has_busy_array =
        has_array(l, type) && (indexed || scalar_count(l, type) > MAX_SLOT_SCALARS);
    if (!has_busy_array && !has_huge_vector(l, type)) {
        spend(l, scalar_count(l, type) / 4);
        place.slot = ir_slot_new(&l->b, type);
    } else if (type->kind != IR_TYPE_STRUCT) {
        place = memory_place(ir_variable(&l->b, type));
    } else {
        place = scattered_place(l, type, type->length, 0);
        for (uint32_t i = 0; i < type->length; i++)
            place.scattered->parts[i] = new_variable(l, type->fields[i].type, indexed);
    }
    return place;
}

/* Parts */

static struct place spread_element(struct lowering *l, const struct place *whole,
                                   struct ir_inst *index)
{
    const struct scattered *all = whole->scattered;
    struct place element = scattered_place(l, whole->type->element, all->count, all->spread - 1);
    for (uint32_t i = 0; i < all->count; i++)
        element.scattered->parts[i] = place_part(l, &all->parts[i], index);
    return element;
}

struct place place_part(struct lowering *l, const struct place *whole, struct ir_inst *index)
{
    const struct ir_type *outer = whole->type;
    if (!ir_is_composite(outer))
        return *whole; /* a vector of one is a scalar */

    bool is_known = index->op == IR_CONSTANT && index->bits < outer->length;
    uint32_t number = is_known ? (uint32_t)index->bits : 0;
    struct place part;
    if (whole->kind == PLACE_VALUE) {
        part = value_place(is_known ? ir_extract(&l->b, whole->value, number)
                                    : ir_index(&l->b, whole->value, index));
    } else if (whole->kind == PLACE_MEMORY) {
        part = memory_place(ir_access(&l->b, whole->value, index));
    } else if (whole->kind == PLACE_SLOT && whole->slot->parts != NULL && is_known) {
        part = (struct place){.kind = PLACE_SLOT, .slot = &whole->slot->parts[number]};
    } else if (whole->kind == PLACE_SCATTERED && whole->scattered->spread != 0) {
        part = spread_element(l, whole, index);
    } else if (whole->kind == PLACE_SCATTERED && is_known) {
        part = whole->scattered->parts[number];
    } else {
        part = within(l, whole, PLACE_PART, NULL);
        part.value = index;
    }
    part.type = ir_part_type(outer, number);
    part.is_local = whole->is_local;
    part.precise =
        whole->precise || (outer->kind == IR_TYPE_STRUCT &&
                           (outer->fields[number].annotations.modifiers & MODIFIER_PRECISE));
    return part;
}

static struct place place_component(struct lowering *l, const struct place *whole,
                                    uint8_t component)
{
    struct place row = *whole;
    if (whole->type->kind == IR_TYPE_MATRIX)
        row = place_part(l, whole, ir_u32(l->module, component / 4));
    return place_part(l, &row, ir_u32(l->module, component % 4));
}

struct place place_swizzle(struct lowering *l, const struct place *whole,
                           const struct ir_type *type, const uint8_t *components)
{
    if (whole->kind == PLACE_VALUE)
        return value_place(read_swizzle(l, whole->value, type, components));

    uint32_t count = ir_component_count(type);
    uint8_t chosen[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        chosen[i] = whole->kind == PLACE_SWIZZLE ? whole->components[components[i]] : components[i];
    if (whole->kind == PLACE_SWIZZLE)
        whole = whole->whole;
    if (count == 1)
        return place_component(l, whole, chosen[0]);

    struct place swizzle = within(l, whole, PLACE_SWIZZLE, type);
    memcpy(swizzle.components, chosen, sizeof chosen);
    return swizzle;
}

struct place place_prefix(struct lowering *l, const struct place *whole, const struct ir_type *type)
{
    static const uint8_t first_components[] = {0, 1, 2, 3};
    if (type == whole->type)
        return *whole;
    if (type->kind == IR_TYPE_SCALAR || type->kind == IR_TYPE_VECTOR)
        return place_swizzle(l, whole, type, first_components);

    struct place prefix = scattered_place(l, type, type->length, 0);
    prefix.precise = whole->precise;
    prefix.is_local = whole->is_local;
    for (uint32_t i = 0; i < type->length; i++) {
        struct place part = place_part(l, whole, ir_u32(l->module, i));
        prefix.scattered->parts[i] = place_prefix(l, &part, ir_part_type(type, i));
    }
    return prefix;
}

struct place place_bits(struct lowering *l, const struct place *unit, const struct ir_type *type,
                        struct bit_range bits)
{
    struct place field = within(l, unit, PLACE_BITS, type);
    field.bits = bits;
    return field;
}

/* Reading */

struct ir_inst *read_swizzle(struct lowering *l, struct ir_inst *whole, const struct ir_type *type,
                             const uint8_t *components)
{
    struct ir_inst *parts[4];
    for (uint32_t i = 0; i < ir_component_count(type); i++) {
        parts[i] = whole;
        if (whole->type->kind == IR_TYPE_MATRIX)
            parts[i] = ir_extract(&l->b, whole, components[i] / 4);
        if (parts[i]->type->kind == IR_TYPE_VECTOR)
            parts[i] = ir_extract(&l->b, parts[i], components[i] % 4);
    }
    return type->kind == IR_TYPE_VECTOR ? ir_construct(&l->b, type, parts) : parts[0];
}

static struct ir_inst *with_constant(struct lowering *l, enum ir_op op, struct ir_inst *value,
                                     uint64_t constant)
{
    return ir_binary(&l->b, op, value, ir_integer(l->module, value->type, (int64_t)constant));
}

struct ir_inst *read_bits(struct lowering *l, struct ir_inst *unit, const struct ir_type *type,
                          struct bit_range bits)
{
    if (type->scalar != IR_BOOL)
        unit = ir_convert(&l->b, unit, type->scalar);
    if (ir_is_signed(type)) {
        uint32_t spare = ir_bits(type) - bits.width;
        return with_constant(l, IR_SHR, with_constant(l, IR_SHL, unit, spare - bits.offset), spare);
    }
    struct ir_inst *shifted = with_constant(l, IR_SHR, unit, bits.offset);
    return ir_convert(&l->b, with_constant(l, IR_AND, shifted, low_bits(bits.width)), type->scalar);
}

static struct ir_inst *read_texel(struct lowering *l, const struct place *place)
{
    struct ir_inst *operands[TEXTURE_OPERAND_COUNT];
    for (uint32_t i = 0; i < TEXTURE_OPERAND_COUNT; i++)
        operands[i] = l->module->absent;
    operands[TEXTURE_HANDLE] = place->texel->texture;
    operands[TEXTURE_COORDINATE] = place->texel->coordinate;
    operands[TEXTURE_LEVEL] = place->texel->level;
    return ir_build(&l->b, IR_FETCH, place->type, operands, TEXTURE_OPERAND_COUNT, 0);
}

static struct ir_inst *read_scattered(struct lowering *l, const struct place *place)
{
    uint32_t base = l->operands.count;
    for (uint32_t i = 0; i < place->type->length; i++) {
        struct place part = place_part(l, place, ir_u32(l->module, i));
        push_operand(l, read_place(l, &part));
    }
    return pop_composite(l, place->type, base);
}

struct ir_inst *read_place(struct lowering *l, const struct place *place)
{
    switch ((enum place_kind)place->kind) {
    case PLACE_VALUE:
        return place->value;
    case PLACE_SLOT:
        return ir_slot_get(&l->b, place->slot);
    case PLACE_MEMORY:
        if (is_mesh_output(l, place))
            lower_error(l, l->b.loc, "a mesh shader cannot read its outputs");
        if (!is_read_only(place))
            check_size(l, place->type);
        return ir_load(&l->b, place->value);
    case PLACE_TEXEL:
        return read_texel(l, place);
    case PLACE_SCATTERED:
        return read_scattered(l, place);
    case PLACE_PART:
        return ir_index(&l->b, read_place(l, place->whole), place->value);
    case PLACE_SWIZZLE:
        return read_swizzle(l, read_place(l, place->whole), place->type, place->components);
    case PLACE_BITS:
        return read_bits(l, read_place(l, place->whole), place->type, place->bits);
    case PLACE_STREAM:
        break;
    }
    return ir_undef(l->module, place->type);
}

/* Writing */

struct ir_inst *mark_precise(struct lowering *l, struct ir_inst *value, bool precise)
{
    const struct ir_type *type = value->type;
    if (!ir_is_aggregate(type)) {
        bool is_computed = !ir_is_constant(value) && value->op != IR_UNDEF;
        return precise && is_computed && ir_is_numeric(type)
                   ? ir_unary(&l->b, IR_MARK_PRECISE, value)
                   : value;
    }
    if (!precise && !has_precise_field(l, type))
        return value;

    uint32_t base = l->operands.count;
    spend(l, type->length);
    for (uint32_t i = 0; i < type->length; i++) {
        bool is_declared = type->kind == IR_TYPE_STRUCT &&
                           (type->fields[i].annotations.modifiers & MODIFIER_PRECISE);
        push_operand(l, mark_precise(l, ir_extract(&l->b, value, i), precise || is_declared));
    }
    return pop_composite(l, type, base);
}

struct ir_inst *replace_bits(struct lowering *l, struct ir_inst *unit, struct ir_inst *value,
                             struct bit_range bits)
{
    uint64_t mask = low_bits(bits.width);
    value = with_constant(l, IR_AND, ir_convert(&l->b, value, unit->type->scalar), mask);
    value = with_constant(l, IR_SHL, value, bits.offset);
    if (unit->op == IR_UNDEF)
        return value;
    return ir_binary(&l->b, IR_OR, with_constant(l, IR_AND, unit, ~(mask << bits.offset)), value);
}

static void store(struct lowering *l, const struct place *place, struct ir_inst *value);

/* In memory, components that the swizzle does not name are not touched: another thread may be
 * writing them. */
static void store_swizzle(struct lowering *l, const struct place *place, struct ir_inst *value)
{
    const struct place *whole = place->whole;
    bool covers = whole->type == place->type;
    bool in_place = whole->kind == PLACE_MEMORY && !covers;
    struct place copy = *whole;
    if (!in_place) {
        copy = new_variable(l, whole->type, false);
        if (!covers)
            store(l, &copy, read_place(l, whole));
    }
    for (uint32_t i = 0; i < place->type->length; i++) {
        struct place component = place_component(l, &copy, place->components[i]);
        store(l, &component, ir_extract(&l->b, value, i));
    }
    if (!in_place)
        store(l, whole, read_place(l, &copy));
}

/* The step on the way to a place that chooses among a mesh's separate outputs, or NULL. */
static const struct place *choice_of_output(struct lowering *l, const struct place *place)
{
    for (; place->kind == PLACE_PART || place->kind == PLACE_SWIZZLE; place = place->whole) {
        const struct place *first = place->whole;
        while (first->kind == PLACE_SCATTERED && first->scattered->count > 0)
            first = &first->scattered->parts[0];
        if (first != place->whole && first->kind == PLACE_MEMORY && is_mesh_output(l, first))
            return place;
    }
    return NULL;
}

/* The same place, if that choice were a constant. */
static struct place once_chosen(struct lowering *l, const struct place *place,
                                const struct place *choice, struct ir_inst *index)
{
    if (place == choice)
        return place_part(l, place->whole, index);
    struct place whole = once_chosen(l, place->whole, choice, index);
    return place->kind == PLACE_PART ? place_part(l, &whole, place->value)
                                     : place_swizzle(l, &whole, place->type, place->components);
}

/* The other outputs cannot be read and written back, so each has a branch. */
static void store_by_choice(struct lowering *l, const struct place *place,
                            const struct place *choice, struct ir_inst *value)
{
    spend(l, choice->whole->type->length);
    for (uint32_t i = 0; i < choice->whole->type->length; i++) {
        struct ir_inst *index = ir_integer(l->module, choice->value->type, i);
        ir_begin_if(&l->b, ir_binary(&l->b, IR_EQ, choice->value, index), 0);
        struct place chosen = once_chosen(l, place, choice, index);
        store(l, &chosen, value);
        ir_end(&l->b);
    }
}

static void store(struct lowering *l, const struct place *place, struct ir_inst *value)
{
    const struct place *whole = place->whole;
    if (is_read_only(place)) {
        lower_error(l, l->b.loc, "this writes to something that is read-only");
        return;
    }
    const struct place *choice = choice_of_output(l, place);
    if (choice != NULL) {
        store_by_choice(l, place, choice, value);
        return;
    }
    switch ((enum place_kind)place->kind) {
    case PLACE_SLOT:
        ir_slot_set(&l->b, place->slot, value);
        break;
    case PLACE_MEMORY:
        check_size(l, place->type);
        ir_store(&l->b, place->value, value);
        break;
    case PLACE_TEXEL: {
        const struct texel *texel = place->texel;
        struct ir_inst *operands[] = {texel->texture, texel->coordinate, texel->level, value};
        ir_build(&l->b, IR_WRITE_TEXEL, ir_void_type(l->types), operands, COUNT_OF(operands), 0);
        break;
    }
    case PLACE_SCATTERED:
        for (uint32_t i = 0; i < place->type->length; i++) {
            struct place part = place_part(l, place, ir_u32(l->module, i));
            store(l, &part, ir_extract(&l->b, value, i));
        }
        break;
    case PLACE_PART:
        store(l, whole, ir_insert(&l->b, read_place(l, whole), place->value, value));
        break;
    case PLACE_SWIZZLE:
        store_swizzle(l, place, value);
        break;
    case PLACE_BITS:
        store(l, whole, replace_bits(l, read_place(l, whole), value, place->bits));
        break;
    case PLACE_VALUE:
    case PLACE_STREAM:
        break;
    }
}

void write_place(struct lowering *l, const struct place *place, struct ir_inst *value)
{
    if (ir_reachable(&l->b))
        store(l, place, mark_precise(l, value, place->precise));
}

bool is_read_only(const struct place *place)
{
    switch ((enum place_kind)place->kind) {
    case PLACE_VALUE:
        return true;
    case PLACE_MEMORY:
        return ir_space_info[place->value->space].read_only;
    case PLACE_TEXEL:
        return !(place->texel->texture->type->resource_flags & RESOURCE_WRITABLE);
    case PLACE_SCATTERED:
        return place->scattered->count != 0 && is_read_only(&place->scattered->parts[0]);
    case PLACE_PART:
    case PLACE_SWIZZLE:
    case PLACE_BITS:
        return is_read_only(place->whole);
    case PLACE_SLOT:
    case PLACE_STREAM:
        break;
    }
    return false;
}

bool is_mesh_output(const struct lowering *l, const struct place *place)
{
    while (place->kind == PLACE_SCATTERED && place->scattered->count != 0)
        place = &place->scattered->parts[0];
    return place->kind == PLACE_MEMORY && place->value->space == SPACE_OUTPUT &&
           l->entry->stage == STAGE_MESH;
}

struct ir_inst *shared_address(struct lowering *l, const struct place *place)
{
    if (is_read_only(place))
        return NULL;
    if (place->kind == PLACE_TEXEL) {
        const struct texel *texel = place->texel;
        struct ir_inst *operands[] = {texel->texture, texel->coordinate, texel->level};
        return ir_build(&l->b, IR_TEXEL, place->type, operands, COUNT_OF(operands), 0);
    }
    if (place->kind != PLACE_MEMORY)
        return NULL;
    enum ir_space space = place->value->space;
    bool is_shared =
        space == SPACE_SHARED || space == SPACE_WRITABLE_BUFFER || space == SPACE_RECORD;
    return is_shared || place->value->op == IR_UNDEF ? place->value : NULL;
}
