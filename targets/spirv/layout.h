/* layout.h: how a type lies in one kind of memory. A layout has a part for each part of its type,
 * so that an address can be followed through both. */
#ifndef HLSL_SPIRV_LAYOUT_H
#define HLSL_SPIRV_LAYOUT_H

#include "compiler/ir/ir.h"

enum layout_rule {
    LAYOUT_VALUE, /* of values, and of variables that only the shader sees */
    LAYOUT_STAGE, /* likewise without offsets; from here on a bool is a u32 */
    LAYOUT_STD140,
    LAYOUT_STD430,
    LAYOUT_RELAXED_STD140, /* a vector is aligned as its component, unless it would straddle */
    LAYOUT_RELAXED_STD430,
    LAYOUT_DX_CONSTANTS,
    LAYOUT_SCALAR, /* also Direct3D's for structured and raw buffers */
    LAYOUT_RULE_COUNT,
};

enum layout_form {
    FORM_SCALAR,
    FORM_POINTER, /* the u64 in a vk::BufferPointer */
    FORM_VECTOR,
    FORM_MATRIX, /* of floats; its columns are HLSL's rows */
    FORM_ARRAY,
    FORM_STRUCT,
    FORM_FOREIGN,
    FORM_ONLY_PART,   /* stored as its only part: a matrix of one row, a vk::BufferPointer */
    FORM_COLUMNS,     /* another column-major matrix: an array of `column` */
    FORM_COLUMNS_ROW, /* a row of that, which has no address of its own */
};

struct layout_field {
    struct layout *layout;
    uint32_t offset;
};

struct layout {
    const struct ir_type *type;
    enum layout_rule rule;
    enum layout_form form;
    enum ir_scalar scalar; /* as stored */
    bool row_major;
    bool has_16bit;
    uint32_t size, alignment;
    uint32_t step;   /* from one part to the next, except in a struct */
    uint32_t stride; /* as decorated: a matrix's is between the vectors that lie together */
    struct layout *part, *column;
    struct layout_field *fields;
    uint32_t id; /* of the SPIR-V type, once it is declared */
};

struct layouts {
    struct ir_module *module;
    struct arena *arena;
    struct map known;
};

/* Reports explicit offsets that overlap or are not aligned. */
struct layout *layout_of(struct layouts *layouts, const struct ir_type *type, enum layout_rule rule,
                         bool row_major);

bool is_buffer_pointer(const struct ir_type *type);

static inline bool layout_has_offsets(const struct layout *layout)
{
    return layout->rule >= LAYOUT_STD140;
}

static inline struct layout *layout_part(const struct layout *layout, uint32_t index)
{
    return layout->form == FORM_STRUCT ? layout->fields[index].layout : layout->part;
}

#endif
