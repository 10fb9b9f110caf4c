/* bindings.c: descriptor sets and binding numbers, given as DXC gives them: to every declared
 * resource, used or not. First come those that the source states, then the lowest that are free. */
#include "targets/spirv/emitter.h"

enum {
    MAX_RESERVED_RUN = 1 << 16
};

struct binder {
    struct emitter *e;
    struct map taken;     /* by set and binding */
    struct map searched;  /* by set and shift: nothing from the shift up to this is free */
    bool counts_elements; /* an array takes a number for each element */
};

static const struct attribute *attribute_of(const struct descriptor *descriptor,
                                            enum attribute_kind kind)
{
    return attribute_find(descriptor->global->annotations.attributes, kind);
}

static const struct register_binding *register_of(const struct descriptor *descriptor)
{
    const struct register_binding *binding = &descriptor->global->annotations.binding;
    return binding->loc != NO_LOC && binding->letter != '\0' ? binding : NULL;
}

static bool is_globals(const struct descriptor *descriptor)
{
    return text_equal(descriptor->global->name, "$Globals");
}

/* An empty cbuffer has no variable, and takes no number. */
static bool takes_binding(const struct descriptor *descriptor)
{
    return descriptor->global != NULL && descriptor->whole == NULL && !descriptor->is_unbound &&
           !(descriptor->global->is_block && descriptor->type->element->length == 0);
}

static uint32_t set_of(const struct emitter *e, const struct descriptor *descriptor)
{
    const struct attribute *attribute = attribute_of(descriptor, ATTRIBUTE_VK_BINDING);
    const struct register_binding *binding = &descriptor->global->annotations.binding;
    if (attribute != NULL)
        return attribute->count > 1 ? (uint32_t)attribute->arguments[1].integer
                                    : e->options.default_set;
    return binding->has_space ? binding->space : e->options.default_set;
}

static uint32_t shift_of(const struct emitter *e, char letter, uint32_t set)
{
    uint32_t amount = 0;
    VEC_FOR_EACH (shift, &e->options.shifts)
        if (shift->letter == letter && (shift->space == EVERY_SPACE || shift->space == set))
            amount = shift->amount;
    return amount;
}

static uint32_t automatic_shift(const struct emitter *e, const struct ir_type *type, uint32_t set)
{
    if (!e->options.auto_shift)
        return 0;
    if (type->shape == SHAPE_SAMPLER || type->shape == SHAPE_CONSTANT_BUFFER)
        return shift_of(e, type->shape == SHAPE_SAMPLER ? 's' : 'b', set);
    return shift_of(e, type->resource_flags & RESOURCE_WRITABLE ? 'u' : 't', set);
}

static struct descriptor_slot stated_slot(const struct emitter *e,
                                          const struct descriptor *descriptor)
{
    const struct attribute *attribute = attribute_of(descriptor, ATTRIBUTE_VK_BINDING);
    const struct register_binding *binding = register_of(descriptor);
    struct descriptor_slot slot = {attribute != NULL || binding != NULL, set_of(e, descriptor), 0};
    if (attribute != NULL)
        slot.binding = (uint32_t)attribute->arguments[0].integer;
    else if (binding != NULL)
        slot.binding = binding->number +
                       shift_of(e, descriptor->is_combined ? 't' : binding->letter, slot.set);
    return slot;
}

bool spirv_are_combined(const struct emitter *e, const struct descriptor *texture,
                        const struct descriptor *sampler)
{
    if (!texture->is_combined)
        return false;
    struct descriptor_slot a = stated_slot(e, texture);
    struct descriptor_slot b = stated_slot(e, sampler);
    return a.is_set && b.is_set && a.set == b.set && a.binding == b.binding;
}

static uint64_t key(uint32_t set, uint32_t binding)
{
    return (uint64_t)set << 32 | binding;
}

static bool is_taken(const struct binder *binder, uint32_t set, uint32_t binding)
{
    return map_get_number(&binder->taken, key(set, binding)) != 0;
}

static void take(struct binder *binder, struct descriptor_slot slot, uint32_t count)
{
    for (uint32_t i = 0; slot.is_set && i < count; i++)
        map_put_number(binder->e->arena, &binder->taken, key(slot.set, slot.binding + i), true);
}

static struct descriptor_slot take_free(struct binder *binder, uint32_t set, uint32_t shift,
                                        uint32_t count)
{
    uint32_t start = MAX(shift, (uint32_t)map_get_number(&binder->searched, key(set, shift)));
    while (is_taken(binder, set, start))
        start++;
    map_put_number(binder->e->arena, &binder->searched, key(set, shift), start);
    for (uint32_t next = start; next - start < count; next++)
        if (is_taken(binder, set, next))
            start = next + 1;
    struct descriptor_slot slot = {true, set, start};
    take(binder, slot, count);
    return slot;
}

static uint32_t width(const struct binder *binder, const struct descriptor *descriptor)
{
    return binder->counts_elements ? MIN(MAX(descriptor->count, 1), MAX_RESERVED_RUN) : 1;
}

/* Whether descriptor `index` is a later member of the same global struct as the one before it. */
static bool continues_struct(const struct emitter *e, uint32_t index)
{
    if (index == 0 || index >= e->descriptors.count)
        return false;
    const struct ir_global *global = e->descriptors.items[index]->global;
    const struct ir_global *previous = e->descriptors.items[index - 1]->global;
    return global != NULL && e->descriptors.items[index]->whole == NULL && global->is_member &&
           global->whole == previous->whole;
}

static uint32_t run_width(const struct binder *binder, uint32_t index)
{
    uint32_t total = 0;
    do
        total += width(binder, binder->e->descriptors.items[index]);
    while (continues_struct(binder->e, ++index));
    return total;
}

static void bind_counter(struct binder *binder, struct descriptor *descriptor)
{
    uint32_t set = set_of(binder->e, descriptor);
    if (!descriptor->counter_slot.is_set)
        descriptor->counter_slot = take_free(binder, set, 0, 1);
}

static struct descriptor_slot mapped_slot(struct emitter *e, const struct descriptor *descriptor)
{
    const struct register_binding *binding = register_of(descriptor);
    const char *name = descriptor->global->name;
    e->loc = descriptor->global->loc;
    if (is_globals(descriptor)) {
        if (!e->options.globals.is_set)
            spirv_error(e, "-fvk-bind-register needs -fvk-bind-globals for the loose constants");
        return e->options.globals;
    }
    uint32_t space =
        binding != NULL && binding->has_space ? binding->space : e->options.default_set;
    VEC_FOR_EACH (bound, &e->options.registers)
        if (binding != NULL && bound->letter == binding->letter &&
            bound->number == binding->number && bound->space == space)
            return bound->slot;
    spirv_error(e, "no -fvk-bind-register option names a register of '%s'", name);
    return (struct descriptor_slot){0};
}

static void bind_stated(struct binder *binder, uint32_t index)
{
    struct emitter *e = binder->e;
    struct descriptor *descriptor = e->descriptors.items[index];
    const struct attribute *counter = attribute_of(descriptor, ATTRIBUTE_VK_COUNTER_BINDING);
    if (counter != NULL) {
        descriptor->counter_slot = (struct descriptor_slot){
            true, set_of(e, descriptor), (uint32_t)counter->arguments[0].integer};
        if (descriptor->counter != 0 ||
            (descriptor->type->resource_flags & (RESOURCE_APPEND | RESOURCE_CONSUME)))
            take(binder, descriptor->counter_slot, 1);
    }
    if (continues_struct(e, index))
        return;
    descriptor->slot =
        e->options.registers.count > 0 ? mapped_slot(e, descriptor) : stated_slot(e, descriptor);
    take(binder, descriptor->slot, run_width(binder, index));
}

static void bind_the_rest(struct binder *binder, uint32_t index)
{
    struct emitter *e = binder->e;
    struct descriptor *descriptor = e->descriptors.items[index];
    if (continues_struct(e, index)) {
        const struct descriptor *previous = e->descriptors.items[index - 1];
        descriptor->slot = previous->slot;
        descriptor->slot.binding += width(binder, previous);
    } else if (!descriptor->slot.is_set && is_globals(descriptor) && e->options.globals.is_set) {
        descriptor->slot = e->options.globals;
        descriptor->slot.binding += automatic_shift(e, descriptor->type, descriptor->slot.set);
    } else if (!descriptor->slot.is_set) {
        uint32_t set = set_of(e, descriptor);
        descriptor->slot = take_free(binder, set, automatic_shift(e, descriptor->type, set),
                                     run_width(binder, index));
    }
    if (descriptor->type->resource_flags & (RESOURCE_APPEND | RESOURCE_CONSUME))
        bind_counter(binder, descriptor);
}

static enum heap_kind heap_of(const struct descriptor *descriptor)
{
    return descriptor->type->shape == SHAPE_SAMPLER ? HEAP_SAMPLERS : HEAP_RESOURCES;
}

static struct descriptor_slot free_heap_slot(struct binder *binder, enum heap_kind kind)
{
    if (binder->e->options.registers.count > 0)
        spirv_error(binder->e, "-fvk-bind-register needs -%s for this shader",
                    spirv_heap_options[kind]);
    return take_free(binder, 0, 0, 1);
}

static void bind_heaps(struct binder *binder)
{
    struct emitter *e = binder->e;
    bool is_used[HEAP_KIND_COUNT] = {false};
    VEC_FOR_EACH (item, &e->descriptors) {
        if ((*item)->global == NULL) {
            is_used[heap_of(*item)] = true;
            is_used[HEAP_COUNTERS] |= (*item)->counter != 0;
        }
    }
    for (unsigned kind = 0; kind < HEAP_KIND_COUNT; kind++)
        if (is_used[kind] && !e->options.heaps[kind].is_set)
            e->options.heaps[kind] = free_heap_slot(binder, (enum heap_kind)kind);
    VEC_FOR_EACH (item, &e->descriptors) {
        if ((*item)->global == NULL) {
            (*item)->slot = e->options.heaps[heap_of(*item)];
            (*item)->counter_slot = e->options.heaps[HEAP_COUNTERS];
        }
    }
}

static void decorate(struct emitter *e, spirv_id variable, struct descriptor_slot slot)
{
    if (variable == 0 || !slot.is_set)
        return;
    DECORATE(e, variable, SpvDecorationDescriptorSet, slot.set);
    DECORATE(e, variable, SpvDecorationBinding, slot.binding);
}

void spirv_assign_bindings(struct emitter *e)
{
    struct binder binder = {.e = e, .counts_elements = e->options.flatten_arrays};
    for (unsigned kind = 0; kind < HEAP_KIND_COUNT; kind++)
        take(&binder, e->options.heaps[kind], 1);
    for (uint32_t i = 0; i < e->descriptors.count; i++)
        binder.counts_elements |= continues_struct(e, i);
    for (uint32_t i = 0; i < e->descriptors.count; i++)
        if (takes_binding(e->descriptors.items[i]))
            bind_stated(&binder, i);
    for (uint32_t i = 0; i < e->descriptors.count; i++)
        if (takes_binding(e->descriptors.items[i]))
            bind_the_rest(&binder, i);
    VEC_FOR_EACH (item, &e->counted)
        if ((*item)->global != NULL)
            bind_counter(&binder, *item);
    bind_heaps(&binder);

    VEC_FOR_EACH (item, &e->descriptors) {
        if ((*item)->whole != NULL) {
            (*item)->slot = (*item)->whole->slot;
            (*item)->slot.binding += (*item)->element;
        }
        decorate(e, (*item)->variable, (*item)->slot);
        decorate(e, (*item)->wide_variable, (*item)->slot);
        decorate(e, (*item)->counter, (*item)->counter_slot);
    }
}
