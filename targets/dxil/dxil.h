/* dxil.h: the back end for Direct3D 12: LLVM 3.7 bitcode in a DXBC container. */
#ifndef HLSL_DXIL_DXIL_H
#define HLSL_DXIL_DXIL_H

#include "targets/backend.h"

extern const struct target dxil_target;

#endif
