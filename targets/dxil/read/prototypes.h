/* prototypes.h: the parameters of each `dx.op` function, after the operation's number. */
#ifndef HLSL_DXIL_READ_PROTOTYPES_H
#define HLSL_DXIL_READ_PROTOTYPES_H

#include "targets/dxil/operations.h"

/* A scalar's letter is that of PARAMETER_SCALARS at its ll_type_kind. */
#define PARAMETER_SCALARS "1bwilhfd"
enum parameter_type {
    PARAMETER_OVERLOAD = 'o',
    PARAMETER_HANDLE = 'r',
    PARAMETER_NODE = 'n',
    PARAMETER_RECORDS = 'c',
    PARAMETER_HIT = 't',
    PARAMETER_STRUCT = 's', /* of integers, which describe a resource or a node */
};

/* Writes a letter for each parameter, then a NUL. */
void operation_parameters(enum operation operation, char types[MAX_ARGUMENTS + 1]);

/* As in "Sin(value)". */
const char *operation_synopsis(struct arena *arena, enum operation operation);

#endif
