/* layout.h: where values lie in constant buffers, and in raw and structured ones. */
#ifndef HLSL_DXIL_LAYOUT_H
#define HLSL_DXIL_LAYOUT_H

#include "compiler/ir/type.h"
#include "compiler/support/diag.h"

enum {
    ROW_SIZE = 16
};

enum packing_rule {
    RULE_ROWS,   /* constant and texture buffers */
    RULE_PACKED, /* by the alignment of components alone */
    RULE_COUNT
};

/* Start one with `{.arena = arena}`. Sizes stop growing at UINT32_MAX. */
struct layouts {
    struct arena *arena;
    struct map structs[RULE_COUNT];
    bool native_16bit;
};

static inline bool is_row_major(const struct ir_field *field)
{
    return field->annotations.modifiers & MODIFIER_ROW_MAJOR;
}

/* Of one component in memory. */
uint32_t component_size(const struct ir_type *numeric);

/* `row_major` concerns a matrix or an array of them. */
uint32_t layout_size(struct layouts *layouts, enum packing_rule rule, const struct ir_type *type,
                     bool row_major);
uint32_t packed_alignment(struct layouts *layouts, const struct ir_type *type);

/* Lays out the members of a `cbuffer`, which have rules of their own, before any other question
 * about its struct. Reports members that are misplaced. */
void layout_block(struct layouts *layouts, const struct ir_type *type, struct diag *diag);

/* A step from a composite to one of its parts. */
struct layout_cursor {
    const struct ir_type *type;
    bool row_major;
    uint32_t component_stride; /* in a row of a matrix; otherwise zero */
};

/* Moves to a field and returns its offset, or to any other part and returns the stride. */
uint32_t layout_descend(struct layouts *layouts, enum packing_rule rule,
                        struct layout_cursor *cursor, uint32_t field);

#endif
