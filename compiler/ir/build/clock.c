/* clock.c: a clock ticks at each write, and a load is numbered with the time of the last write that
 * may have reached it. Variables are told apart, and so are their cells: the parts at constant
 * indices that are loaded and stored whole. Other memory is known only by its space. */
#include "compiler/ir/build/internal.h"

enum write_kind {
    WRITE_TO_ANY_PART = 1,
    WRITE_TO_UNKNOWN_PART,
    WRITE_TO_CELL,
};

static uint64_t key_of(const struct ir_inst *variable, enum write_kind kind)
{
    return hash_mix(kind, pointer_key(variable));
}

static bool spans_cells(const struct ir_builder *b, const struct ir_type *type)
{
    return ir_is_aggregate(type) ||
           (ir_is_composite(type) && b->split_vectors && !ir_keeps_long_vector(b, type));
}

/* Zero if an index on the way varies. */
static uint64_t path_key(const struct ir_builder *b, const struct ir_inst *address)
{
    if (address->op != IR_ACCESS)
        return key_of(address, WRITE_TO_CELL);
    const struct ir_inst *whole = address->operands[0], *index = address->operands[1];
    uint64_t key = path_key(b, whole);
    if (key == 0 || !spans_cells(b, whole->type))
        return key;
    return index->op == IR_CONSTANT ? hash_mix(key, index->bits + 1) : 0;
}

/* Zero if the address is not within one known cell. */
static uint64_t cell_key(const struct ir_builder *b, const struct ir_inst *address)
{
    return spans_cells(b, address->type) ? 0 : path_key(b, address);
}

void ir_note_write(struct ir_builder *b, struct ir_inst *address)
{
    enum ir_space space = address->space;
    b->clock++;
    if (ir_is_plain_space(space)) {
        const struct ir_inst *variable = ir_address_root(address);
        uint64_t cell = cell_key(b, address);
        uint64_t part = cell != 0 ? cell : key_of(variable, WRITE_TO_UNKNOWN_PART);
        map_put_number(b->scratch, &b->last_part_write, part, b->clock);
        map_put_number(b->scratch, &b->last_part_write, key_of(variable, WRITE_TO_ANY_PART),
                       b->clock);
    } else if (space == SPACE_TEXEL || space == SPACE_WRITABLE_BUFFER) {
        /* Two views may show the same bytes. */
        b->last_write[SPACE_TEXEL] = b->last_write[SPACE_WRITABLE_BUFFER] = b->clock;
    } else {
        b->last_write[space] = b->clock;
    }
}

uint32_t ir_last_write(const struct ir_builder *b, struct ir_inst *address)
{
    uint64_t time = b->last_write[address->space];
    if (!ir_is_plain_space(address->space))
        return (uint32_t)time;
    const struct map *writes = &b->last_part_write;
    const struct ir_inst *variable = ir_address_root(address);
    uint64_t cell = cell_key(b, address);
    uint64_t known = map_get_number(writes, cell != 0 ? cell : key_of(variable, WRITE_TO_ANY_PART));
    uint64_t unknown = map_get_number(writes, key_of(variable, WRITE_TO_UNKNOWN_PART));
    return (uint32_t)MAX(time, MAX(known, unknown));
}

void ir_note_outside_write(struct ir_builder *b)
{
    b->clock++;
    for (uint32_t space = 0; space < SPACE_COUNT; space++)
        if (!ir_space_info[space].read_only && space != SPACE_LOCAL)
            b->last_write[space] = b->clock;
}

void ir_note_any_write(struct ir_builder *b)
{
    ir_note_outside_write(b);
    b->last_write[SPACE_LOCAL] = b->clock;
}
