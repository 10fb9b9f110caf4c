/* locations.c: the locations of inputs and outputs, given as DXC gives them. */
#include "targets/spirv/stage.h"

#include <stdlib.h>

enum {
    MAX_LOCATIONS = 1 << 16, /* far more than any device has */
    COMPONENTS_PER_LOCATION = 4,
    INTERPOLATION =
        MODIFIER_CENTROID | MODIFIER_NO_INTERPOLATION | MODIFIER_NO_PERSPECTIVE | MODIFIER_SAMPLE,
};

static uint64_t location_count(const struct ir_type *type)
{
    if (type->kind == IR_TYPE_ARRAY)
        return MIN(type->length * location_count(type->element), MAX_LOCATIONS);
    if (type->kind == IR_TYPE_MATRIX && type->element->kind == IR_TYPE_VECTOR)
        return type->length * location_count(type->element);
    return ir_bits(type) == 64 && type->kind != IR_TYPE_SCALAR && type->length > 2 ? 2 : 1;
}

uint32_t spirv_blend_index(struct emitter *e, const struct stage_variable *variable)
{
    const struct attribute *index = attribute_of(variable, ATTRIBUTE_VK_INDEX);
    const struct attribute *location = attribute_of(variable, ATTRIBUTE_VK_LOCATION);
    if (index == NULL)
        return 0;
    if (variable->point != PS_OUT || location == NULL || location->arguments[0].integer != 0 ||
        (uint64_t)index->arguments[0].integer > 1)
        spirv_error(e, "vk::index is 0 or 1, on a pixel shader's output with vk::location(0)");
    return (uint32_t)index->arguments[0].integer;
}

static void occupy(struct emitter *e, struct map *owners, struct stage_variable *variable,
                   uint64_t first)
{
    e->loc = variable->global->loc;
    variable->location = (uint32_t)first;
    uint64_t end = first + location_count(variable->type);
    uint64_t index = spirv_blend_index(e, variable);
    if (first > UINT32_MAX || end - first >= MAX_LOCATIONS)
        context_fatal(e->context, e->loc, "'%s' does not fit any locations", variable->semantic);
    for (uint64_t location = first; location < end; location++) {
        const struct stage_variable *owner = map_get(owners, location * 2 + index);
        if (owner != NULL) {
            spirv_error(e, "location %u of '%s' already belongs to '%s'", (uint32_t)location,
                        variable->semantic, owner->semantic);
            return;
        }
        map_put(e->arena, owners, location * 2 + index, variable);
    }
}

static int compare_semantics(const void *left, const void *right)
{
    const struct stage_variable *a = *(struct stage_variable *const *)left;
    const struct stage_variable *b = *(struct stage_variable *const *)right;
    int order = strcmp(a->semantic, b->semantic);
    return order != 0 ? order : a->global->index < b->global->index ? -1 : 1;
}

static uint32_t component_count(const struct ir_type *type)
{
    type = ir_innermost(type);
    if (type->kind == IR_TYPE_MATRIX)
        return COMPONENTS_PER_LOCATION;
    return MIN(ir_component_count(type) * (ir_bits(type) == 64 ? 2 : 1), COMPONENTS_PER_LOCATION);
}

/* Variables of one location must agree in their scalars and in how they are interpolated. */
static bool are_alike(const struct stage_variable *a, const struct stage_variable *b)
{
    return ir_innermost(a->type)->scalar == ir_innermost(b->type)->scalar && a->point == b->point &&
           !((a->global->annotations.modifiers ^ b->global->annotations.modifiers) & INTERPOLATION);
}

/* Sets the variable's component if it fits beside those at its location. */
static bool fits_beside(const variable_list *rows, struct stage_variable *variable)
{
    variable->component = 0;
    for (uint32_t i = 0; i < location_count(variable->type); i++) {
        const struct stage_variable *last =
            variable->location + i < rows->count ? rows->items[variable->location + i] : NULL;
        if (last == NULL || !are_alike(variable, last))
            return false;
        variable->component =
            MAX(variable->component, last->component + component_count(last->type));
    }
    return variable->component + component_count(variable->type) <= COMPONENTS_PER_LOCATION;
}

/* -pack-optimized: each takes the first components that are free. A patch's data comes first. */
static void pack(struct emitter *e, const variable_list *list)
{
    variable_list rows = {0}; /* the last variable in each location */
    for (unsigned round = 0; round < 2; round++) {
        VEC_FOR_EACH (item, list) {
            struct stage_variable *variable = *item;
            if (((variable->point & PATCH_DATA) != 0) != (round == 0))
                continue;
            while (!fits_beside(&rows, variable) && variable->location < rows.count)
                variable->location++;
            uint32_t end = variable->location + (uint32_t)location_count(variable->type);
            if (end >= MAX_LOCATIONS)
                context_fatal(e->context, variable->global->loc, "'%s' does not fit any locations",
                              variable->semantic);
            VEC_RESERVE(e->arena, &rows, end);
            rows.count = MAX(rows.count, end);
            for (uint32_t i = variable->location; i < end; i++)
                rows.items[i] = variable;
        }
    }
}

void spirv_assign_locations(struct emitter *e, const variable_list *all)
{
    variable_list list = {0};
    VEC_FOR_EACH (item, all)
        if ((*item)->value == NULL && (*item)->original == NULL && !is_placed_inline(*item))
            VEC_PUSH(e->arena, &list, *item);
    if (list.count == 0)
        return;
    bool are_explicit = false;
    VEC_FOR_EACH (item, &list)
        are_explicit |= attribute_of(*item, ATTRIBUTE_VK_LOCATION) != NULL;
    if (e->options.pack_locations && !are_explicit && !e->options.alphabetical_locations &&
        !(list.items[0]->point & (VS_IN | PS_OUT))) {
        pack(e, &list);
        return;
    }
    /* A hull and a domain shader may declare their patch and its control points in any order. */
    if (e->options.alphabetical_locations ||
        (list.items[0]->point & (HS_VERTEX_OUT | DS_VERTEX_IN | PATCH_DATA)))
        qsort(list.items, list.count, sizeof(struct stage_variable *), compare_semantics);

    struct map owners = {0};

    uint64_t next = 0;
    VEC_FOR_EACH (item, &list) {
        struct stage_variable *variable = *item;
        const struct attribute *location = attribute_of(variable, ATTRIBUTE_VK_LOCATION);
        e->loc = variable->global->loc;
        if ((location != NULL) != are_explicit) {
            spirv_error(e, "either all %s or none must have a vk::location",
                        variable->global->space == SPACE_INPUT ? "inputs" : "outputs");
            return;
        }
        if (location != NULL)
            next = (uint64_t)location->arguments[0].integer;
        else if (variable->point == PS_OUT)
            next = variable->global->stage.semantic_index;
        occupy(e, &owners, variable, next);
        next += location_count(variable->type);
    }
}
