/* stage_variables.h: the inputs and outputs of one function of an entry point. */
#ifndef HLSL_LOWER_STAGE_VARIABLES_H
#define HLSL_LOWER_STAGE_VARIABLES_H

#include "compiler/lower/internal.h"

struct interface {
    struct lowering *l;
    uint32_t index; /* of the entry point */
    bool is_patch_function;
    struct map semantics; /* those in use, to the variables that have them */
    uint32_t variable_count, stream_count;
    uint32_t mesh_roles;      /* the modifiers of the mesh's parameters so far */
    struct ir_inst *position; /* what a vertex shader with clip planes writes to SV_Position */
};

/* Declares one global for each part of `type`. `decl` is a parameter, or the function for its
 * result. Reports semantics that are missing or repeated. */
struct place declare_variables(struct interface *interface, const struct decl *decl,
                               const struct type *type, enum ir_space space,
                               struct ir_stage_variable stage);

#endif
