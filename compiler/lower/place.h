/* place.h: where a value is kept. A variable is a place, and so is each part of one. */
#ifndef HLSL_LOWER_PLACE_H
#define HLSL_LOWER_PLACE_H

#include "compiler/ir/builder.h"

struct lowering;

enum place_kind {
    PLACE_VALUE,  /* `value` itself, which nothing may write */
    PLACE_SLOT,   /* `slot` */
    PLACE_MEMORY, /* at the address `value` */
    PLACE_TEXEL,  /* `texel` */
    PLACE_STREAM, /* the outputs `whole` of a geometry shader's stream `stream` */

    /* A struct or an array whose `parts` lie apart. With `spread`, it is that many dimensions of
     * arrays of such a thing, and each part has those dimensions: an array of structs that is kept
     * as a struct of arrays. */
    PLACE_SCATTERED,

    /* These are written by reading `whole`, changing it and writing it back. */
    PLACE_PART,    /* at the index `value` */
    PLACE_SWIZZLE, /* `components`, as in an EXPR_SWIZZLE */
    PLACE_BITS,    /* `bits` */
};

struct texel {
    struct ir_inst *texture, *coordinate, *level;
};

struct bit_range {
    uint8_t offset, width;
};

struct place {
    uint8_t kind; /* enum place_kind */
    bool precise;
    bool is_local; /* no function but the one at hand can name it */
    const struct ir_type *type;
    const struct place *whole;
    union {
        struct ir_inst *value;
        struct ir_slot *slot;
        const struct texel *texel;
        uint32_t stream;
        uint8_t components[4];
        struct bit_range bits;
        struct scattered {
            uint32_t count, spread;
            struct place *parts;
        } * scattered;
    };
};

static inline struct place value_place(struct ir_inst *value)
{
    return (struct place){.kind = PLACE_VALUE, .type = value->type, .value = value};
}

static inline struct place memory_place(struct ir_inst *address)
{
    return (struct place){.kind = PLACE_MEMORY, .type = address->type, .value = address};
}

/* Its parts are left for the caller to set. */
struct place scattered_place(struct lowering *l, const struct ir_type *type, uint32_t count,
                             uint32_t spread);

/* A variable that starts undefined. If it is `indexed` by variables, its arrays are in memory. */
struct place new_variable(struct lowering *l, const struct ir_type *type, bool indexed);

/* The first parts of `whole`, and of those parts, as the shorter `type`. */
struct place place_prefix(struct lowering *l, const struct place *whole,
                          const struct ir_type *type);

/* A component, a row, an element or a field. */
struct place place_part(struct lowering *l, const struct place *whole, struct ir_inst *index);
struct place place_swizzle(struct lowering *l, const struct place *whole,
                           const struct ir_type *type, const uint8_t *components);
struct place place_bits(struct lowering *l, const struct place *unit, const struct ir_type *type,
                        struct bit_range bits);

struct ir_inst *read_place(struct lowering *l, const struct place *place);
void write_place(struct lowering *l, const struct place *place, struct ir_inst *value);

/* For an atomic operation; NULL if other threads cannot reach the place. */
struct ir_inst *shared_address(struct lowering *l, const struct place *place);

bool is_read_only(const struct place *place);
bool is_mesh_output(const struct lowering *l, const struct place *place);

/* `value`, with a mark on all of it if `precise`, or else on its precise fields. */
struct ir_inst *mark_precise(struct lowering *l, struct ir_inst *value, bool precise);

struct ir_inst *read_swizzle(struct lowering *l, struct ir_inst *whole, const struct ir_type *type,
                             const uint8_t *components);
struct ir_inst *read_bits(struct lowering *l, struct ir_inst *unit, const struct ir_type *type,
                          struct bit_range bits);
struct ir_inst *replace_bits(struct lowering *l, struct ir_inst *unit, struct ir_inst *value,
                             struct bit_range bits);

#endif
