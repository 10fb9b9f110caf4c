/* layout.c: DXC's offsets and sizes, to the byte. */
#include "targets/dxil/layout.h"

#include <stdlib.h>

struct struct_layout {
    uint32_t size, alignment;
    uint32_t offsets[];
};

static uint32_t saturated(uint64_t size)
{
    return (uint32_t)MIN(size, UINT32_MAX);
}

static uint32_t aligned(uint32_t offset, uint32_t alignment)
{
    return saturated(((uint64_t)offset + alignment - 1) / alignment * alignment);
}

uint32_t component_size(const struct ir_type *numeric)
{
    return numeric->scalar == IR_BOOL ? 4 : ir_bits(numeric) / 8;
}

/* A matrix is stored as `vector_count` vectors of `vector_length` components. */
static uint32_t vector_count(const struct ir_type *matrix, bool row_major)
{
    return row_major ? matrix->length : ir_component_count(matrix->element);
}

static uint32_t vector_length(const struct ir_type *matrix, bool row_major)
{
    return vector_count(matrix, !row_major);
}

static uint32_t vector_stride(enum packing_rule rule, const struct ir_type *matrix, bool row_major)
{
    uint32_t size = vector_length(matrix, row_major) * component_size(matrix);
    return rule == RULE_ROWS ? aligned(size, ROW_SIZE) : size;
}

/* The first offset from `offset` on where a value may start in a buffer of rows. */
static uint32_t place_in_rows(uint32_t offset, const struct ir_type *type, bool row_major)
{
    if (type->kind == IR_TYPE_RESOURCE)
        return offset;
    bool is_matrix = type->kind == IR_TYPE_MATRIX;
    if (ir_is_aggregate(type) || (is_matrix && vector_count(type, row_major) > 1))
        return aligned(offset, ROW_SIZE);
    uint32_t length = is_matrix ? vector_length(type, row_major) : ir_component_count(type);
    bool straddles = offset % ROW_SIZE + length * component_size(type) > ROW_SIZE;
    return aligned(offset, straddles ? ROW_SIZE : component_size(type));
}

static struct struct_layout *new_layout(struct layouts *layouts, enum packing_rule rule,
                                        const struct ir_type *type)
{
    struct struct_layout *layout =
        arena_zalloc(layouts->arena, sizeof *layout + type->length * sizeof layout->offsets[0]);
    layout->alignment = 1;
    map_put(layouts->arena, &layouts->structs[rule], type->id, layout);
    return layout;
}

static const struct struct_layout *struct_layout(struct layouts *layouts, enum packing_rule rule,
                                                 const struct ir_type *type)
{
    struct struct_layout *layout = map_get(&layouts->structs[rule], type->id);
    if (layout != NULL)
        return layout;
    layout = new_layout(layouts, rule, type);
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        if (rule == RULE_ROWS) {
            layout->offsets[i] = place_in_rows(layout->size, field->type, is_row_major(field));
        } else {
            uint32_t alignment = packed_alignment(layouts, field->type);
            layout->alignment = MAX(layout->alignment, alignment);
            layout->offsets[i] = aligned(layout->size, alignment);
        }
        uint64_t size = layout_size(layouts, rule, field->type, is_row_major(field));
        layout->size = saturated(layout->offsets[i] + size);
    }
    layout->size = aligned(layout->size, layout->alignment);
    return layout;
}

uint32_t packed_alignment(struct layouts *layouts, const struct ir_type *type)
{
    while (type->kind == IR_TYPE_ARRAY)
        type = type->element;
    if (type->kind == IR_TYPE_STRUCT)
        return struct_layout(layouts, RULE_PACKED, type)->alignment;
    return ir_is_numeric(type) ? component_size(type) : 1;
}

uint32_t layout_size(struct layouts *layouts, enum packing_rule rule, const struct ir_type *type,
                     bool row_major)
{
    switch (type->kind) {
    case IR_TYPE_SCALAR:
    case IR_TYPE_VECTOR:
        return ir_component_count(type) * component_size(type);
    case IR_TYPE_MATRIX: {
        /* In rows, DXC reckons the last vector at four bytes a component even if it takes two. */
        uint32_t size = rule == RULE_ROWS ? MAX(component_size(type), 4) : component_size(type);
        return (vector_count(type, row_major) - 1) * vector_stride(rule, type, row_major) +
               vector_length(type, row_major) * size;
    }
    case IR_TYPE_ARRAY: {
        uint32_t last = layout_size(layouts, rule, type->element, row_major);
        uint64_t stride = rule == RULE_ROWS ? aligned(last, ROW_SIZE) : last;
        return saturated(stride * (MAX(type->length, 1) - 1) + last);
    }
    case IR_TYPE_STRUCT:
        return struct_layout(layouts, rule, type)->size;
    default:
        return 0;
    }
}

static bool fixed_offset(const struct ir_field *field, uint32_t *offset)
{
    const struct annotations *annotations = &field->annotations;
    *offset = annotations->has_pack_offset
                  ? annotations->pack_offset
                  : saturated((uint64_t)annotations->binding.number * ROW_SIZE);
    return annotations->has_pack_offset || annotations->binding.letter == 'c';
}

struct placed_member {
    uint32_t start, end;
    const struct ir_field *field;
};

static int compare_members(const void *left, const void *right)
{
    const struct placed_member *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->field < b->field ? -1 : a->field > b->field;
}

static void place_fixed_members(struct layouts *layouts, const struct ir_type *type,
                                struct struct_layout *layout, struct diag *diag)
{
    VEC(struct placed_member) members = {0};
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        uint32_t start;
        if (!fixed_offset(field, &start))
            continue;
        uint64_t size = layout_size(layouts, RULE_ROWS, field->type, is_row_major(field));
        if (size == 0)
            continue;
        if (place_in_rows(start, field->type, is_row_major(field)) != start)
            diag_error(diag, field->loc, "'%s' cannot start at that component of a register",
                       field->name);
        layout->offsets[i] = start;
        layout->size = MAX(layout->size, saturated(start + size));
        VEC_PUSH(layouts->arena, &members,
                 (struct placed_member){start, saturated(start + size), field});
    }
    if (members.count > 1)
        qsort(members.items, members.count, sizeof *members.items, compare_members);
    for (uint32_t i = 1; i < members.count; i++)
        if (members.items[i].start < members.items[i - 1].end)
            diag_error(diag, members.items[i].field->loc, "'%s' overlaps '%s' in its buffer",
                       members.items[i].field->name, members.items[i - 1].field->name);
}

/* DXC takes a matrix of bools for one. */
static bool counts_as_min_precision(const struct layouts *layouts, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_MATRIX && type->scalar == IR_BOOL)
        return !layouts->native_16bit;
    return ir_is_numeric(type) && ir_scalar_info[type->scalar].min_precision;
}

void layout_block(struct layouts *layouts, const struct ir_type *type, struct diag *diag)
{
    struct struct_layout *layout = new_layout(layouts, RULE_ROWS, type);
    place_fixed_members(layouts, type, layout, diag);
    bool row_is_min_precision = false;
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        uint32_t start;
        uint64_t size = layout_size(layouts, RULE_ROWS, field->type, is_row_major(field));
        if (size == 0)
            layout->offsets[i] = layout->size;
        if (size == 0 || fixed_offset(field, &start))
            continue;
        start = place_in_rows(layout->size, field->type, is_row_major(field));
        /* A row holds one precision, though DXC overlooks that after an array or a struct. */
        if (field->type->kind != IR_TYPE_ARRAY) {
            bool is_min_precision = counts_as_min_precision(layouts, field->type);
            if (is_min_precision != row_is_min_precision)
                start = aligned(layout->size, ROW_SIZE);
            row_is_min_precision = is_min_precision;
        }
        layout->offsets[i] = start;
        layout->size = saturated(start + size);
    }
}

uint32_t layout_descend(struct layouts *layouts, enum packing_rule rule,
                        struct layout_cursor *cursor, uint32_t field)
{
    const struct ir_type *type = cursor->type;
    cursor->type = ir_part_type(type, field);
    switch (type->kind) {
    case IR_TYPE_STRUCT:
        cursor->row_major = is_row_major(&type->fields[field]);
        return struct_layout(layouts, rule, type)->offsets[field];
    case IR_TYPE_ARRAY: {
        uint32_t size = layout_size(layouts, rule, type->element, cursor->row_major);
        return rule == RULE_ROWS ? aligned(size, ROW_SIZE) : size;
    }
    case IR_TYPE_MATRIX: {
        uint32_t between_vectors = vector_stride(rule, type, cursor->row_major);
        cursor->component_stride = cursor->row_major ? component_size(type) : between_vectors;
        return cursor->row_major ? between_vectors : component_size(type);
    }
    default:
        return cursor->component_stride != 0 ? cursor->component_stride : component_size(type);
    }
}
