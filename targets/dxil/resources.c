/* resources.c: lists the resources that a shader uses, and gives them registers. */
#include "targets/dxil/shader.h"

#include <stdlib.h>

#define REGISTER_LIMIT (UINT64_C(1) << 32)

enum component_type component_type(enum ir_scalar scalar)
{
    static const uint8_t types[IR_SCALAR_COUNT] = {
        [IR_BOOL] = COMPONENT_U32,    [IR_I16] = COMPONENT_I16,     [IR_U16] = COMPONENT_U16,
        [IR_I32] = COMPONENT_I32,     [IR_U32] = COMPONENT_U32,     [IR_I64] = COMPONENT_I64,
        [IR_U64] = COMPONENT_U64,     [IR_F16] = COMPONENT_F16,     [IR_F32] = COMPONENT_F32,
        [IR_F64] = COMPONENT_F64,     [IR_MIN_I16] = COMPONENT_I16, [IR_MIN_U16] = COMPONENT_U16,
        [IR_MIN_F16] = COMPONENT_F16,
    };
    return types[scalar];
}

enum component_type normalized_component(enum component_type plain, bool is_snorm, bool is_unorm)
{
    if ((plain != COMPONENT_F16 && plain != COMPONENT_F32) || (!is_snorm && !is_unorm))
        return plain;
    return (plain == COMPONENT_F16 ? COMPONENT_SNORM_F16 : COMPONENT_SNORM_F32) + is_unorm;
}

static enum resource_class class_of(const struct ir_type *type)
{
    return (enum resource_class)(strchr(REGISTER_LETTERS, ir_register_letter(type)) -
                                 REGISTER_LETTERS);
}

static enum component_type texel_component(const struct ir_type *type)
{
    if (ir_bits(type->element) == 64)
        return COMPONENT_U32;
    enum component_type plain = component_type(type->element->scalar);
    /* Validation knows no normalized 16-bit type, and the format does the converting anyway. */
    if (plain == COMPONENT_F16)
        return plain;
    return normalized_component(plain, type->resource_flags & RESOURCE_SNORM,
                                type->resource_flags & RESOURCE_UNORM);
}

static void describe_contents(struct program *program, struct resource *resource, source_loc loc)
{
    const struct ir_type *element = resource->type->element;
    bool row_major = resource->type->resource_flags & RESOURCE_ROW_MAJOR;
    if (kind_is_typed(resource->kind)) {
        if ((element->kind != IR_TYPE_SCALAR && element->kind != IR_TYPE_VECTOR) ||
            ir_component_count(element) * MAX(component_size(element), 4) > ROW_SIZE)
            diag_error(program->diag, loc,
                       "the elements of a texture or a typed buffer must be scalars or vectors "
                       "that fit in four 32-bit components");
        else
            resource->component = texel_component(resource->type);
        resource->component_count = ir_component_count(element);
    } else if (resource->kind == KIND_STRUCTURED_BUFFER) {
        resource->size = layout_size(&program->layouts, RULE_PACKED, element, row_major);
        if (element->kind == IR_TYPE_STRUCT)
            resource->alignment = packed_alignment(&program->layouts, element);
        if (resource->size > MAX_STRUCTURE_SIZE)
            diag_error(program->diag, loc,
                       "an element of this structured buffer takes %u bytes; the limit is %d",
                       resource->size, MAX_STRUCTURE_SIZE);
    } else if (resource->kind == KIND_CONSTANT_BUFFER) {
        resource->size = layout_size(&program->layouts, RULE_ROWS, element, row_major);
        if (resource->size > MAX_CONSTANT_BUFFER_SIZE)
            diag_error(program->diag, loc, "this constant buffer takes %u bytes; the limit is %d",
                       resource->size, MAX_CONSTANT_BUFFER_SIZE);
    } else if (resource->kind == KIND_TEXTURE_BUFFER) {
        resource->component = COMPONENT_U32;
    } else if (resource->kind == KIND_ACCELERATION_STRUCTURE) {
        resource->component = COMPONENT_I32;
    }
}

struct resource describe_resource(struct program *program, const struct ir_type *type,
                                  source_loc loc)
{
#define SAME(name) [SHAPE_##name] = KIND_##name
    static const uint8_t kinds[SHAPE_COUNT] = {
        SAME(TEXTURE_1D),
        SAME(TEXTURE_1D_ARRAY),
        SAME(TEXTURE_2D),
        SAME(TEXTURE_2D_ARRAY),
        SAME(TEXTURE_2D_MS),
        SAME(TEXTURE_2D_MS_ARRAY),
        SAME(TEXTURE_3D),
        SAME(TEXTURE_CUBE),
        SAME(TEXTURE_CUBE_ARRAY),
        SAME(TYPED_BUFFER),
        SAME(RAW_BUFFER),
        SAME(STRUCTURED_BUFFER),
        SAME(CONSTANT_BUFFER),
        SAME(TEXTURE_BUFFER),
        SAME(SAMPLER),
        SAME(ACCELERATION_STRUCTURE),
        SAME(FEEDBACK_2D),
        SAME(FEEDBACK_2D_ARRAY),
    };
#undef SAME
    struct resource resource = {
        .type = type,
        .class = class_of(type),
        .kind = kinds[type->shape],
        .variety = type->length,
        .is_ordered = type->resource_flags & RESOURCE_RASTERIZER_ORDERED,
        .compares = type->resource_flags & RESOURCE_COMPARISON,
    };
    if (resource.kind == 0) {
        diag_error(program->diag, loc, "DXIL has no subpass inputs");
        return resource;
    }
    if (resource.is_ordered && program->stage != STAGE_PIXEL && !is_library(program))
        diag_error(program->diag, loc, "only a pixel shader can use a rasterizer-ordered resource");
    if (resource.class == CLASS_UAV && kind_is_multisampled(resource.kind) &&
        program->options.model < 7)
        diag_error(program->diag, loc, "a writable multisampled texture needs shader model 6.7");
    describe_contents(program, &resource, loc);
    return resource;
}

void resource_properties(const struct resource *resource, uint32_t words[2])
{
    bool is_marked = resource_has_counter(resource) || resource->compares;
    words[0] = resource->kind | (resource->class == CLASS_UAV ? PROPERTY_UAV : 0) |
               (resource->is_ordered ? PROPERTY_ORDERED : 0) |
               (resource->is_coherent ? PROPERTY_COHERENT : 0) |
               (is_marked ? PROPERTY_COMPARES_OR_COUNTS : 0);
    if (resource->alignment != 0)
        words[0] |= (uint32_t)__builtin_ctz(resource->alignment) << PROPERTY_ALIGNMENT_SHIFT;
    words[1] = resource->kind >= KIND_FEEDBACK_2D ? resource->variety : resource->size;
    if (kind_is_typed(resource->kind))
        words[1] =
            resource->component | resource->component_count << 8 | (resource->variety & 0xff) << 16;
}

/* Only a typed resource's element says anything that its metadata does not. */
struct ll_type *resource_struct(struct program *program, const struct resource *resource)
{
    struct ll_module *module = &program->module;
    const char *name = resource_shape_info[resource->type->shape].spelling;
    struct ll_type *content = ll_scalar(module, LL_I32);
    if (kind_is_typed(resource->kind)) {
        content = ll_scalar(module, memory_kind(resource->type->element));
        name = arena_printf(module->arena, "%s.%s.%u", name, ll_scalar_info[content->kind].spelling,
                            resource->component_count);
        if (resource->component_count > 1)
            content = ll_derived_type(module, LL_VECTOR, content, resource->component_count);
    } else if (resource->size > 4) {
        content = ll_derived_type(module, LL_ARRAY, content, (resource->size + 3) / 4);
        name = arena_printf(module->arena, "%s.%u", name, content->size);
    }
    return ll_compound_type(module, LL_STRUCT, name, &content, 1);
}

struct ll_type *resource_symbol_type(struct program *program, const struct resource *resource)
{
    struct ll_type *type = resource_struct(program, resource);
    if (resource->global->type->kind != IR_TYPE_ARRAY)
        return type;
    return ll_derived_type(&program->module, LL_ARRAY, type,
                           resource->count == UNBOUNDED ? 0 : resource->count);
}

static uint32_t register_count(const struct ir_type *type)
{
    uint64_t count = 1;
    for (; type->kind == IR_TYPE_ARRAY; type = type->element)
        count = type->length == 0 ? UNBOUNDED : MIN(count * type->length, UNBOUNDED);
    return (uint32_t)count;
}

static bool is_globals(const struct ir_global *global)
{
    return global->is_block && text_equal(global->name, "$Globals");
}

static bool has_register(const struct ir_global *global)
{
    return global->annotations.binding.letter == ir_register_letter(global->type);
}

/* The members of a struct all carry its `register`, and take turns from there. */
static void spread_member_registers(struct ir_module *module)
{
    const struct ir_global *latest[CLASS_COUNT] = {0};
    VEC_FOR_EACH (item, &module->globals) {
        struct ir_global *global = *item;
        if (global->space != SPACE_RESOURCE || !global->is_member || !has_register(global))
            continue;
        const struct ir_global *previous = latest[class_of(global->type)];
        if (previous != NULL && previous->whole == global->whole)
            global->annotations.binding.number =
                previous->annotations.binding.number + register_count(previous->type);
        latest[class_of(global->type)] = global;
    }
}

static uint32_t automatic_space(const struct program *program, const struct ir_global *global)
{
    /* DXC leaves this one in space 0. */
    return is_globals(global) ? 0 : program->options.automatic_space;
}

static void add_symbol(struct program *program, struct resource *resource)
{
    struct ll_global *symbol =
        ll_global_new(&program->module, resource->name, resource_symbol_type(program, resource),
                      LL_SPACE_DEFAULT);
    symbol->initializer = NULL;
    symbol->is_constant = true;
    symbol->is_internal = false;
    resource->symbol = &symbol->value;
    map_put(program->arena, &program->resource_of_symbol, pointer_key(symbol), resource);
}

static void add_resource(struct program *program, const struct ir_global *global)
{
    const struct ir_type *type = ir_innermost(global->type);
    const struct register_binding *binding = &global->annotations.binding;
    if (global->is_block)
        layout_block(&program->layouts, type->element, program->diag);
    struct resource *resource = ARENA_NEW(program->arena, struct resource);
    uint32_t errors = program->diag->error_count;
    *resource = describe_resource(program, type, global->loc);
    if (program->diag->error_count > errors)
        return;
    resource->global = global;
    resource->name = global->name;
    resource->is_coherent =
        resource->class == CLASS_UAV && global->annotations.modifiers & MODIFIER_GLOBALLY_COHERENT;
    resource->count = register_count(global->type);
    resource->first = has_register(global) ? binding->number : UNBOUND;
    resource->space = binding->has_space || binding->letter != 0 ? binding->space
                                                                 : automatic_space(program, global);
    resource->id = program->resources[resource->class].count;
    VEC_PUSH(program->arena, &program->resources[resource->class], resource);
    program->resource_of[global->index] = resource;
    if (is_library(program))
        add_symbol(program, resource);
}

/* DXC's order, which decides who gets which free register. */
enum turn {
    TURN_GLOBALS,
    TURN_DECLARED,
    TURN_MEMBERS,
    TURN_TEXTURE_BUFFERS,
    TURN_COUNT
};

static enum turn turn_of(const struct ir_global *global)
{
    if (is_globals(global))
        return TURN_GLOBALS;
    if (ir_innermost(global->type)->shape == SHAPE_TEXTURE_BUFFER)
        return TURN_TEXTURE_BUFFERS;
    return global->is_member || global->is_enclosed ? TURN_MEMBERS : TURN_DECLARED;
}

/* Registers that are taken, and the free ones just below them. */
struct range {
    const struct ir_global *owner; /* NULL in the empty range that ends each space */
    uint32_t space;
    uint64_t free, first, end;
};

typedef VEC(struct range) range_list;

static int compare_ranges(const void *left, const void *right)
{
    const struct range *a = left, *b = right;
    if (a->space != b->space)
        return a->space < b->space ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    if (a->owner == NULL || b->owner == NULL)
        return 0;
    return a->owner->index < b->owner->index ? -1 : a->owner->index > b->owner->index;
}

static void add_range(struct program *program, range_list *ranges, const struct ir_global *global)
{
    const struct register_binding *binding = &global->annotations.binding;
    uint64_t count = register_count(global->type);
    uint64_t end = count == UNBOUNDED ? REGISTER_LIMIT : binding->number + count;
    if (end > REGISTER_LIMIT)
        diag_error(program->diag, global->loc, "'%s' runs past the last register", global->name);
    VEC_PUSH(program->arena, ranges,
             (struct range){global, binding->space, .first = binding->number, .end = end});
}

static range_list taken_ranges(struct program *program, enum resource_class class)
{
    range_list ranges = {0};
    struct map ended = {0};
    VEC_FOR_EACH (item, &program->resources[class]) {
        const struct resource *resource = *item;
        if (has_register(resource->global)) {
            add_range(program, &ranges, resource->global);
        } else if (map_get(&ended, resource->space) == NULL) {
            map_put(program->arena, &ended, resource->space, resource);
            VEC_PUSH(program->arena, &ranges,
                     (struct range){NULL, resource->space, 0, REGISTER_LIMIT, REGISTER_LIMIT});
        }
    }
    if (program->options.reserve_unused_registers)
        VEC_FOR_EACH (global, &program->source->globals)
            if ((*global)->space == SPACE_RESOURCE && !(*global)->is_used &&
                has_register(*global) && class_of((*global)->type) == class)
                add_range(program, &ranges, *global);
    qsort(ranges.items, ranges.count, sizeof *ranges.items, compare_ranges);
    return ranges;
}

/* Reports overlaps, and notes in `cursors` the first range of each space. */
static void find_gaps(struct program *program, enum resource_class class, range_list *ranges,
                      struct map *cursors)
{
    const struct range *highest = NULL; /* of the used ones so far */
    uint64_t end = 0;
    VEC_FOR_EACH (range, ranges) {
        if (range == ranges->items || range[-1].space != range->space) {
            map_put(program->arena, cursors, range->space, range);
            highest = NULL;
            end = 0;
        }
        range->free = MIN(end, range->first);
        end = MAX(end, range->end);
        if (range->owner == NULL || !range->owner->is_used)
            continue;
        if (highest != NULL && range->first < highest->end) {
            diag_error(program->diag, range->owner->loc, "'%s' overlaps '%s' at %c%u in space %u",
                       range->owner->name, highest->owner->name, register_letter(class),
                       (uint32_t)range->first, range->space);
            diag_note(program->diag, highest->owner->loc, "'%s' is declared here",
                      highest->owner->name);
        }
        if (highest == NULL || range->end > highest->end)
            highest = range;
    }
}

/* The first gap that is wide enough; for an unbounded array, the last one. */
static void allocate(struct program *program, struct resource *resource, struct map *cursors)
{
    struct range *range = map_get(cursors, resource->space);
    while (range->owner != NULL && range->free == range->first)
        range++;
    map_put(program->arena, cursors, resource->space, range);
    bool is_unbounded = resource->count == UNBOUNDED;
    while (range->owner != NULL && (is_unbounded || range->first - range->free < resource->count))
        range++;
    if (range->first - range->free < (is_unbounded ? 1 : resource->count)) {
        diag_error(program->diag, resource->global->loc,
                   "no registers are left for '%s' in space %u; an unbounded array takes all from "
                   "its first on",
                   resource->global->name, resource->space);
        return;
    }
    resource->first = (uint32_t)range->free;
    range->free = is_unbounded ? REGISTER_LIMIT : range->free + resource->count;
}

void bind_resources(struct program *program)
{
    program->resource_of =
        ARENA_ARRAY(program->arena, struct resource *, program->source->globals.count);
    spread_member_registers(program->source);
    for (enum turn turn = 0; turn < TURN_COUNT; turn++)
        VEC_FOR_EACH (global, &program->source->globals)
            if ((*global)->space == SPACE_RESOURCE && (*global)->is_used &&
                turn_of(*global) == turn)
                add_resource(program, *global);

    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        if (program->resources[class].count == 0)
            continue;
        range_list ranges = taken_ranges(program, class);
        struct map cursors = {0};
        find_gaps(program, class, &ranges, &cursors);
        VEC_FOR_EACH (resource, &program->resources[class])
            if (!has_register((*resource)->global) && program->options.binds_automatically)
                allocate(program, *resource, &cursors);
    }
}
