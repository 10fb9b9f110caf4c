/* layout.c: offsets, strides and sizes under each of DXC's rules. */
#include "targets/spirv/layout.h"

#include <stdlib.h>

enum {
    REGISTER_SIZE = 16,
    MAX_SIZE = 1 << 30, /* sizes stop here, so that sums of them cannot wrap */
};

static uint32_t aligned(uint32_t size, uint32_t alignment)
{
    return (uint32_t)align_up(size, alignment);
}

static uint32_t limited(uint64_t size)
{
    return (uint32_t)MIN(size, MAX_SIZE);
}

/* Arrays, matrices and structs start at a register. */
static bool pads_to_register(enum layout_rule rule)
{
    return rule == LAYOUT_STD140 || rule == LAYOUT_RELAXED_STD140 || rule == LAYOUT_DX_CONSTANTS;
}

static bool is_relaxed(enum layout_rule rule)
{
    return rule == LAYOUT_RELAXED_STD140 || rule == LAYOUT_RELAXED_STD430 ||
           rule == LAYOUT_DX_CONSTANTS;
}

static struct layout *copy(struct layouts *layouts, const struct layout *layout)
{
    struct layout *result = arena_copy(layouts->arena, layout, sizeof *layout);
    result->id = 0;
    return result;
}

static struct layout *vector_layout(struct layouts *layouts, const struct layout *whole,
                                    uint32_t length)
{
    const struct ir_type *type =
        ir_vector_type(&layouts->module->types, whole->type->scalar, length);
    return layout_of(layouts, type, whole->rule, false);
}

static void lay_out_vector(struct layouts *layouts, struct layout *layout)
{
    uint32_t length = layout->type->length;
    layout->form = FORM_VECTOR;
    layout->part = vector_layout(layouts, layout, 1);
    layout->step = layout->alignment = layout->part->size;
    layout->size = length * layout->step;
    if (layout->rule != LAYOUT_DX_CONSTANTS && layout->rule != LAYOUT_SCALAR)
        layout->alignment *= length == 2 ? 2 : 4;
}

/* Sets the alignment, stride and size of `count` elements in a row. */
static void repeat(struct layout *layout, const struct layout *element, uint32_t count)
{
    layout->alignment = element->alignment;
    if (pads_to_register(layout->rule))
        layout->alignment = aligned(layout->alignment, REGISTER_SIZE);
    layout->stride = layout->step = aligned(MAX(element->size, 1), layout->alignment);
    layout->size = limited((uint64_t)layout->stride * count);
    if (layout->rule == LAYOUT_DX_CONSTANTS && count > 0 && element->size > 0)
        layout->size -= layout->stride - element->size;
}

/* One row or one column: a vector, except where Direct3D gives each component a register. */
static void lay_out_thin_matrix(struct layouts *layouts, struct layout *layout, uint32_t rows,
                                uint32_t columns)
{
    struct layout *vector = vector_layout(layouts, layout, rows * columns);
    if (layout->rule == LAYOUT_DX_CONSTANTS && (layout->row_major ? rows : columns) > 1) {
        vector = copy(layouts, vector);
        vector->form = FORM_ARRAY;
        repeat(vector, vector->part, rows * columns);
    }
    const struct ir_type *type = layout->type;
    *layout = *vector;
    layout->type = type;
    layout->id = 0;
    if (rows == 1) {
        layout->form = FORM_ONLY_PART;
        layout->part = vector;
    }
}

static void lay_out_matrix(struct layouts *layouts, struct layout *layout)
{
    uint32_t rows = layout->type->length;
    uint32_t columns = ir_component_count(layout->type->element);
    if (rows == 1 || columns == 1) {
        lay_out_thin_matrix(layouts, layout, rows, columns);
        return;
    }
    bool is_float = ir_is_float(layout->type);
    layout->part = vector_layout(layouts, layout, columns);
    if (layout->row_major || !layout_has_offsets(layout)) {
        layout->form = is_float ? FORM_MATRIX : FORM_ARRAY;
        repeat(layout, layout->part, rows);
        return;
    }
    layout->form = is_float ? FORM_MATRIX : FORM_COLUMNS;
    layout->column = vector_layout(layouts, layout, rows);
    repeat(layout, layout->column, columns);
    layout->step = layout->column->step;
    layout->part = copy(layouts, layout->part);
    layout->part->form = is_float ? FORM_VECTOR : FORM_COLUMNS_ROW;
    layout->part->step = layout->stride;
}

static bool is_vector(const struct layout *layout)
{
    return (layout->form == FORM_ONLY_PART ? layout->part : layout)->form == FORM_VECTOR;
}

/* The first offset from `offset` on at which the field may stand. */
static uint32_t next_offset(const struct layout *field, uint32_t offset)
{
    if (!is_relaxed(field->rule) || !is_vector(field))
        return aligned(offset, field->alignment);
    offset = aligned(offset, field->step <= 4 ? field->step : field->alignment);
    bool straddles = offset % REGISTER_SIZE + field->size > REGISTER_SIZE;
    return straddles ? aligned(offset, REGISTER_SIZE) : offset;
}

static bool has_register(const struct ir_field *field)
{
    return field->annotations.binding.loc != NO_LOC && field->annotations.binding.letter == 'c';
}

static bool find_explicit_offset(const struct ir_field *field, uint32_t *offset)
{
    const struct annotations *annotations = &field->annotations;
    const struct attribute *attribute =
        attribute_find(annotations->attributes, ATTRIBUTE_VK_OFFSET);
    if (attribute != NULL)
        *offset = limited((uint64_t)attribute->arguments[0].integer);
    else if (annotations->has_pack_offset)
        *offset = limited(annotations->pack_offset);
    else if (has_register(field))
        *offset = limited((uint64_t)annotations->binding.number * REGISTER_SIZE);
    else
        return false;
    return true;
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* What Vulkan asks of a block, given that the tighter layouts need its scalar block feature. */
static bool is_well_aligned(const struct layout *field, uint32_t offset)
{
    if (field->rule != LAYOUT_DX_CONSTANTS)
        return next_offset(field, offset) == offset;
    const struct layout *leaf = field;
    while (leaf->part != NULL)
        leaf = leaf->part;
    return offset % MIN(leaf->alignment, sizeof(uint64_t)) == 0;
}

static void check_explicit_offsets(struct layouts *layouts, const struct layout *layout)
{
    struct diag *diag = &layouts->module->context->diag;
    uint32_t count = layout->type->length;
    uint64_t *order = ARENA_ARRAY(layouts->arena, uint64_t, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint64_t)layout->fields[i].offset << 32 | i;
    qsort(order, count, sizeof *order, compare_keys);

    uint32_t end = 0;
    const char *previous = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const struct ir_field *field = &layout->type->fields[(uint32_t)order[i]];
        const struct layout_field *placed = &layout->fields[(uint32_t)order[i]];
        if (placed->offset < end)
            diag_error(diag, field->loc, "'%s' at offset %u overlaps '%s', which ends at %u",
                       field->name, placed->offset, previous, end);
        else if (!is_well_aligned(placed->layout, placed->offset))
            diag_error(diag, field->loc, "offset %u is not aligned as Vulkan requires for '%s'",
                       placed->offset, field->name);
        end = placed->offset + placed->layout->size;
        previous = field->name;
    }
}

/* Vulkan counts the padding after a matrix's last row as part of it, but not that of an array. */
static struct layout *with_open_tail(struct layouts *layouts, struct layout *layout)
{
    bool is_struct = layout->form == FORM_STRUCT && layout->type->length > 0;
    if (layout->form == FORM_MATRIX && layout->row_major) {
        layout = copy(layouts, layout);
        layout->form = FORM_ARRAY;
    } else if (is_struct || layout->form == FORM_ARRAY) {
        uint32_t last = layout->type->length - 1;
        struct layout *tail = with_open_tail(layouts, layout_part(layout, last));
        if (tail == layout_part(layout, last))
            return layout;
        layout = copy(layouts, layout);
        if (is_struct)
            layout->fields =
                arena_copy(layouts->arena, layout->fields, (last + 1) * sizeof *layout->fields);
        *(is_struct ? &layout->fields[last].layout : &layout->part) = tail;
    }
    return layout;
}

/* Direct3D packs a field into the last register of the one before it. */
static void open_shared_registers(struct layouts *layouts, struct layout *layout)
{
    struct map is_shared = {0};
    for (uint32_t i = 0; i < layout->type->length; i++)
        if (layout->fields[i].offset % REGISTER_SIZE != 0)
            map_put_number(layouts->arena, &is_shared, layout->fields[i].offset / REGISTER_SIZE,
                           true);
    for (uint32_t i = 0; i < layout->type->length; i++) {
        struct layout_field *field = &layout->fields[i];
        if (map_get_number(&is_shared, (field->offset + field->layout->size - 1) / REGISTER_SIZE) !=
            0)
            field->layout = with_open_tail(layouts, field->layout);
    }
}

static void lay_out_struct(struct layouts *layouts, struct layout *layout)
{
    const struct ir_type *type = layout->type;
    layout->form = FORM_STRUCT;
    layout->fields = ARENA_ARRAY(layouts->arena, struct layout_field, type->length);
    layout->alignment = pads_to_register(layout->rule) ? REGISTER_SIZE : 1;

    /* Fields without a register follow all those that have one. */
    uint32_t end = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const struct ir_field *field = &type->fields[i];
        struct layout *part = layout_of(layouts, field->type, layout->rule,
                                        field->annotations.modifiers & MODIFIER_ROW_MAJOR);
        layout->fields[i].layout = part;
        layout->alignment = MAX(layout->alignment, part->alignment);
        layout->has_16bit |= part->has_16bit;
        if (has_register(field) && find_explicit_offset(field, &layout->fields[i].offset))
            end = MAX(end, layout->fields[i].offset + part->size);
    }
    bool has_explicit_offsets = false;
    for (uint32_t i = 0; i < type->length; i++) {
        struct layout_field *field = &layout->fields[i];
        if (find_explicit_offset(&type->fields[i], &field->offset))
            has_explicit_offsets = true;
        else
            field->offset = next_offset(field->layout, end);
        uint32_t field_end = limited((uint64_t)field->offset + field->layout->size);
        if (!has_register(&type->fields[i]))
            end = field_end;
        layout->size = MAX(layout->size, field_end);
    }
    if (layout->rule == LAYOUT_DX_CONSTANTS)
        open_shared_registers(layouts, layout);
    else
        layout->size = aligned(layout->size, layout->alignment);
    if (!layout_has_offsets(layout))
        return;
    if (layout->size >= MAX_SIZE)
        diag_error(&layouts->module->context->diag, type->fields[type->length - 1].loc,
                   "'%s' is too large for a buffer", type->name);
    else if (has_explicit_offsets)
        check_explicit_offsets(layouts, layout);
}

bool is_buffer_pointer(const struct ir_type *type)
{
    return type->kind == IR_TYPE_STRUCT && type->length == 1 &&
           type->fields[0].type->kind == IR_TYPE_SCALAR && type->fields[0].type->scalar == IR_U64 &&
           attribute_find(type->fields[0].annotations.attributes, ATTRIBUTE_VK_DEVICE_ADDRESS) !=
               NULL;
}

static void lay_out_buffer_pointer(struct layouts *layouts, struct layout *layout)
{
    layout->form = FORM_ONLY_PART;
    layout->part =
        copy(layouts, layout_of(layouts, layout->type->fields[0].type, layout->rule, false));
    layout->part->form = FORM_POINTER;
    layout->size = layout->alignment = layout->part->size;
}

struct layout *layout_of(struct layouts *layouts, const struct ir_type *type, enum layout_rule rule,
                         bool row_major)
{
    row_major &= rule >= LAYOUT_STD140 && type->kind != IR_TYPE_STRUCT;
    uint64_t key = ((uint64_t)type->id * LAYOUT_RULE_COUNT + rule) * 2 + row_major;
    struct layout *layout = map_get(&layouts->known, key);
    if (layout != NULL)
        return layout;
    layout = ARENA_NEW(layouts->arena, struct layout);
    *layout = (struct layout){.type = type, .rule = rule, .row_major = row_major, .alignment = 1};
    map_put(layouts->arena, &layouts->known, key, layout);

    if (ir_is_numeric(type)) {
        layout->scalar = type->scalar == IR_BOOL && rule != LAYOUT_VALUE ? IR_U32 : type->scalar;
        layout->has_16bit = ir_bits(type) == 16;
    }
    switch (type->kind) {
    case IR_TYPE_SCALAR:
        layout->size = layout->alignment = type->scalar == IR_BOOL ? 4 : ir_bits(type) / 8;
        break;
    case IR_TYPE_FOREIGN:
        layout->form = FORM_FOREIGN;
        layout->size = limited((uint64_t)ir_foreign_definition(type)->arguments[1].integer);
        layout->alignment =
            MAX(limited((uint64_t)ir_foreign_definition(type)->arguments[2].integer), 1);
        break;
    case IR_TYPE_VECTOR:
        lay_out_vector(layouts, layout);
        break;
    case IR_TYPE_MATRIX:
        lay_out_matrix(layouts, layout);
        break;
    case IR_TYPE_ARRAY:
        layout->form = FORM_ARRAY;
        layout->part = layout_of(layouts, type->element, rule, row_major);
        layout->has_16bit = layout->part->has_16bit;
        repeat(layout, layout->part, type->length);
        break;
    case IR_TYPE_STRUCT:
        if (layout_has_offsets(layout) && is_buffer_pointer(type))
            lay_out_buffer_pointer(layouts, layout);
        else
            lay_out_struct(layouts, layout);
        break;
    default:
        break;
    }
    return layout;
}
