/* spirv.h: the back end for Vulkan. */
#ifndef HLSL_SPIRV_SPIRV_H
#define HLSL_SPIRV_SPIRV_H

#include "targets/backend.h"

extern const struct target spirv_target;

#endif
