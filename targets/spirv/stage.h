/* stage.h: an input or output of an entry point, on its way to a variable. */
#ifndef HLSL_SPIRV_STAGE_H
#define HLSL_SPIRV_STAGE_H

#include "targets/spirv/built_ins.h"

struct stage_variable {
    const struct ir_global *global;
    const char *semantic; /* with its index */
    enum pipeline_point point;
    const struct ir_type *type;       /* for one vertex */
    uint32_t vertex_count;            /* or that of a mesh's primitives, or zero */
    const struct system_value *value; /* NULL unless it is a built-in */
    struct stage_variable *original;  /* if a patch function reads again what is the shader's */
    bool is_needed;
    uint32_t location, component;
};

typedef VEC(struct stage_variable *) variable_list;

static inline const struct attribute *attribute_of(const struct stage_variable *variable,
                                                   enum attribute_kind kind)
{
    return attribute_find(variable->global->annotations.attributes, kind);
}

static inline bool is_placed_inline(const struct stage_variable *variable)
{
    const struct attribute *attributes = variable->global->annotations.attributes;
    return spirv_states_decoration(attributes, SpvDecorationLocation) ||
           spirv_states_decoration(attributes, SpvDecorationBuiltIn);
}

/* To those of one direction that are no built-ins. */
void spirv_assign_locations(struct emitter *e, const variable_list *all);
uint32_t spirv_blend_index(struct emitter *e, const struct stage_variable *variable);

#endif
