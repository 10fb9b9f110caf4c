/* memory.c: addresses, the layout of buffers, and atomics. */
#include "compiler/ir/interpret/machine.h"

enum {
    ROW_SIZE = 16 /* of a constant buffer */
};

/* How a type is laid out depends on these. */
struct placing {
    enum layout layout;
    bool is_row_major;
};

static uint32_t scalar_size(const struct ir_type *type)
{
    return type->scalar == IR_BOOL ? 4 : ir_bits(type) / 8;
}

static uint64_t alignment_of(const struct ir_type *type)
{
    if (type->kind == IR_TYPE_ARRAY)
        return alignment_of(type->element);
    uint64_t alignment = ir_is_numeric(type) ? scalar_size(type) : 1;
    for (uint32_t i = 0; type->kind == IR_TYPE_STRUCT && i < type->length; i++) {
        uint64_t field = alignment_of(type->fields[i].type);
        alignment = MAX(alignment, field);
    }
    return alignment;
}

static uint64_t stride_of(struct placing placing, uint64_t size)
{
    return placing.layout == LAYOUT_CONSTANT ? align_up(size, ROW_SIZE) : size;
}

/* A matrix is stored as an array of its rows, or of its columns. */
static uint32_t line_count(struct placing placing, const struct ir_type *matrix)
{
    return placing.is_row_major ? matrix->length : ir_component_count(matrix->element);
}

static uint32_t line_size(struct placing placing, const struct ir_type *matrix)
{
    return scalar_size(matrix) *
           (placing.is_row_major ? ir_component_count(matrix->element) : matrix->length);
}

static struct placing field_placing(struct placing placing, const struct ir_field *field)
{
    return (struct placing){placing.layout,
                            (field->annotations.modifiers & MODIFIER_ROW_MAJOR) != 0};
}

static uint64_t field_offset(struct placing placing, const struct ir_type *type, uint32_t wanted);

static uint64_t size_of(struct placing placing, const struct ir_type *type)
{
    if (type->kind == IR_TYPE_STRUCT) {
        uint64_t end = field_offset(placing, type, type->length);
        return placing.layout == LAYOUT_CONSTANT ? end : align_up(end, alignment_of(type));
    }
    if (type->kind == IR_TYPE_MATRIX) {
        uint64_t line = line_size(placing, type);
        return (line_count(placing, type) - 1) * stride_of(placing, line) + line;
    }
    if (type->kind == IR_TYPE_ARRAY && type->length > 0) {
        uint64_t element = size_of(placing, type->element);
        return (type->length - 1) * stride_of(placing, element) + element;
    }
    return ir_is_numeric(type) ? ir_component_count(type) * scalar_size(type) : 0;
}

/* False unless the source says where the field is. */
static bool given_offset(struct placing placing, const struct ir_field *field, uint64_t *offset)
{
    const struct annotations *annotations = &field->annotations;
    *offset = annotations->has_pack_offset ? annotations->pack_offset
                                           : (uint64_t)annotations->binding.number * ROW_SIZE;
    return placing.layout == LAYOUT_CONSTANT &&
           (annotations->has_pack_offset || annotations->binding.letter == 'c');
}

static uint64_t next_offset(struct placing placing, const struct ir_type *type, uint64_t size,
                            uint64_t end)
{
    uint64_t offset = align_up(end, alignment_of(type));
    bool starts_row = ir_is_aggregate(type) || offset % ROW_SIZE + size > ROW_SIZE;
    return size == 0 ? end : starts_row ? stride_of(placing, offset) : offset;
}

/* The field after the last is at the struct's end. Fields with a given offset are placed first. */
static uint64_t field_offset(struct placing placing, const struct ir_type *type, uint32_t wanted)
{
    uint64_t end = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < type->length; i++) {
            const struct ir_field *field = &type->fields[i];
            uint64_t offset;
            if (given_offset(placing, field, &offset) != (pass == 0))
                continue;
            uint64_t size = size_of(field_placing(placing, field), field->type);
            if (pass == 1)
                offset = next_offset(placing, field->type, size, end);
            if (i == wanted)
                return offset;
            end = MAX(end, offset + size);
        }
    }
    return end;
}

static struct address named_part(struct machine *m, struct address whole,
                                 const struct ir_type *type, uint32_t index)
{
    struct name_table *names = &m->module->context->names;
    if (type->kind != IR_TYPE_ARRAY || type->element->kind != IR_TYPE_RESOURCE)
        machine_unsupported(m, "resources in structs or in arrays of arrays");
    whole.name =
        name_of(names, arena_printf(m->arena, "%s[%u]", name_text(names, whole.name), index));
    return whole;
}

static struct address part_of(struct machine *m, struct address whole, const struct ir_type *type,
                              uint32_t index)
{
    struct placing placing = {whole.layout, whole.is_row_major};
    struct address part = whole;
    part.component_stride = 0;
    if (whole.layout == LAYOUT_NAMED)
        return named_part(m, whole, type, index);
    if (index >= type->length) {
        part.memory.size = 0;
    } else if (whole.layout == LAYOUT_CELLS) {
        part.offset += first_cell(m, type, index) * sizeof(cell);
    } else if (type->kind == IR_TYPE_STRUCT) {
        part.offset += field_offset(placing, type, index);
        part.is_row_major = field_placing(placing, &type->fields[index]).is_row_major;
    } else if (type->kind == IR_TYPE_ARRAY) {
        part.offset += index * stride_of(placing, size_of(placing, type->element));
    } else if (type->kind == IR_TYPE_VECTOR) {
        part.offset += index * MAX(whole.component_stride, scalar_size(type));
    } else {
        uint32_t line_stride = (uint32_t)stride_of(placing, line_size(placing, type));
        part.offset += index * (whole.is_row_major ? line_stride : scalar_size(type));
        part.component_stride = whole.is_row_major ? 0 : line_stride;
    }
    return part;
}

static void transfer_scalar(struct address address, const struct ir_type *type, cell *value,
                            bool is_store)
{
    size_t size = address.layout == LAYOUT_CELLS ? sizeof(cell) : scalar_size(type);
    if (!is_store)
        *value = address.name;
    if (address.offset + size > address.memory.size)
        return;
    uint8_t *bytes = address.memory.bytes + address.offset;
    if (address.layout == LAYOUT_CELLS) {
        memcpy(is_store ? (void *)bytes : value, is_store ? (void *)value : bytes, size);
    } else if (is_store) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)(*value >> 8 * i);
    } else {
        for (size_t i = 0; i < size; i++)
            *value |= (cell)bytes[i] << 8 * i;
        *value = type->scalar == IR_BOOL ? *value != 0 : *value;
    }
}

/* Loads or stores a whole value. Returns the cell after its last. */
static cell *transfer(struct machine *m, struct address address, const struct ir_type *type,
                      cell *cells, bool is_store)
{
    if (!ir_is_composite(type)) {
        transfer_scalar(address, type, cells, is_store);
        return cells + 1;
    }
    for (uint32_t i = 0; i < type->length; i++)
        cells = transfer(m, part_of(m, address, type, i), ir_part_type(type, i), cells, is_store);
    return cells;
}

static struct address address_operand(struct machine *m, const struct ir_inst *inst,
                                      uint32_t thread)
{
    struct address address;
    memcpy(&address, operand_cells(m, inst, 0, thread), sizeof address);
    return address;
}

/* The start of the buffer whose handle is the first operand. */
static struct address buffer_operand(struct machine *m, const struct ir_inst *inst, uint32_t thread)
{
    const struct ir_type *type = inst->operands[0]->type;
    if (!ir_is_buffer(type))
        machine_unsupported(m, "textures and typed buffers");
    name_id handle = (name_id)*operand_cells(m, inst, 0, thread);
    const char *name = name_text(&m->module->context->names, handle);
    if (inst->op == IR_COUNTER)
        name = arena_printf(m->arena, "%s.counter", name);
    return (struct address){
        .memory = m->dispatch->find_buffer(m->dispatch->host, name),
        .layout = inst->op == IR_CONTENTS ? LAYOUT_CONSTANT : LAYOUT_BUFFER,
        .is_row_major = (type->resource_flags & RESOURCE_ROW_MAJOR) != 0,
    };
}

static uint64_t element_stride(const struct ir_type *buffer)
{
    struct placing placing = {LAYOUT_BUFFER, false};
    return buffer->shape == SHAPE_RAW_BUFFER ? 1 : size_of(placing, buffer->element);
}

static struct address make_address(struct machine *m, const struct ir_inst *inst, uint32_t thread)
{
    const struct ir_type *from = inst->operands[0]->type;
    if (inst->op == IR_ACCESS)
        return part_of(m, address_operand(m, inst, thread), from,
                       (uint32_t)*operand_cells(m, inst, 1, thread));
    struct address address = buffer_operand(m, inst, thread);
    if (inst->op == IR_ELEMENT)
        address.offset = *operand_cells(m, inst, 1, thread) * element_stride(from);
    return address;
}

static cell update(struct machine *m, const struct ir_inst *inst, uint32_t thread)
{
    struct address address =
        inst->op == IR_COUNTER ? buffer_operand(m, inst, thread) : address_operand(m, inst, thread);
    cell old, value = *operand_cells(m, inst, inst->count - 1, thread);
    transfer_scalar(address, inst->type, &old, false);
    if (inst->op == IR_COUNTER)
        value = (inst->immediate == 0 ? old + 1 : old - 1) & UINT32_MAX;
    else if (inst->op == IR_ATOMIC)
        value = combine((enum ir_combiner)inst->immediate, inst->type->scalar, old, value);
    else if (old != *operand_cells(m, inst, 1, thread))
        value = old;
    transfer_scalar(address, inst->type, &value, true);
    return inst->op == IR_COUNTER && inst->immediate == 1 ? value : old;
}

bool interpret_memory(struct machine *m, const struct ir_inst *inst, uint32_t thread)
{
    cell *result = cells_of(m, inst, thread);
    switch (inst->op) {
    case IR_ACCESS:
    case IR_ELEMENT:
    case IR_CONTENTS: {
        struct address address = make_address(m, inst, thread);
        memcpy(result, &address, sizeof address);
        return true;
    }
    case IR_LOAD:
        transfer(m, address_operand(m, inst, thread), inst->type, result, false);
        return true;
    case IR_STORE:
        transfer(m, address_operand(m, inst, thread), inst->operands[1]->type,
                 operand_cells(m, inst, 1, thread), true);
        return true;
    case IR_ATOMIC:
    case IR_COMPARE_EXCHANGE:
    case IR_COUNTER:
        *result = update(m, inst, thread);
        return true;
    case IR_SIZE: {
        size_t size = buffer_operand(m, inst, thread).memory.size;
        uint64_t stride = element_stride(inst->operands[0]->type);
        *result = size / MAX(stride, 1);
        return true;
    }
    case IR_STRIDE:
        *result = element_stride(inst->operands[0]->type);
        return true;
    default:
        return inst->op == IR_BARRIER || inst->op == IR_NOTE;
    }
}
