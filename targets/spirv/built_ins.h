/* built_ins.h: which system value is which of Vulkan's built-ins, at each point of the pipeline. */
#ifndef HLSL_SPIRV_BUILT_INS_H
#define HLSL_SPIRV_BUILT_INS_H

#include "targets/spirv/emitter.h"

enum pipeline_point {
    VS_IN = 1 << 0,
    VS_OUT = 1 << 1,
    HS_IN = 1 << 2,
    HS_VERTEX_IN = 1 << 3,
    HS_VERTEX_OUT = 1 << 4,
    HS_PATCH_IN = 1 << 5,
    HS_PATCH_OUT = 1 << 6,
    DS_PATCH_IN = 1 << 7,
    DS_VERTEX_IN = 1 << 8,
    DS_OUT = 1 << 9,
    GS_IN = 1 << 10,
    GS_VERTEX_IN = 1 << 11,
    GS_OUT = 1 << 12,
    PS_IN = 1 << 13,
    PS_OUT = 1 << 14,
    CS_IN = 1 << 15,
    MS_IN = 1 << 16,
    MS_VERTEX_OUT = 1 << 17,
    MS_PRIMITIVE_OUT = 1 << 18,
    AS_IN = 1 << 19,

    VERTICES_IN = HS_VERTEX_IN | DS_VERTEX_IN | GS_VERTEX_IN,
    RASTERIZER_OUT = VS_OUT | DS_OUT | GS_OUT,
    VERTEX_DATA = VERTICES_IN | HS_VERTEX_OUT | RASTERIZER_OUT | MS_VERTEX_OUT,
    PATCH_DATA = HS_PATCH_OUT | DS_PATCH_IN,
    USER_DATA = VS_IN | VERTEX_DATA | PATCH_DATA | PS_IN | MS_PRIMITIVE_OUT,
    GROUP_IN = CS_IN | MS_IN | AS_IN,
    DRAW_IN = VS_IN | HS_IN | HS_PATCH_IN | DS_PATCH_IN | GS_IN | PS_IN,
};

/* A semantic, or the argument of vk::builtin, may have a row for each of its built-ins. */
struct system_value {
    char name[26];
    uint16_t built_in;
    uint32_t points;      /* where it is that built-in */
    uint32_t user_points; /* where it is data like any other */
    uint8_t scalar, length;
    bool is_array;
};

/* The row that allows the name at that point, or NULL. Letter case does not matter. */
const struct system_value *spirv_system_value(const char *name, enum pipeline_point point);

/* Finds or declares the variable. `type` counts only the first time. */
struct place spirv_built_in_place(struct emitter *e, SpvBuiltIn built_in, SpvStorageClass storage,
                                  const struct ir_type *type, uint32_t modifiers);

/* For the MODIFIER_ bits. */
void spirv_decorate_interpolation(struct emitter *e, spirv_id variable, uint32_t modifiers);

#endif
