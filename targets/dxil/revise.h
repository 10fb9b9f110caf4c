/* revise.h: changes to the parts of a finished container. */
#ifndef HLSL_DXIL_REVISE_H
#define HLSL_DXIL_REVISE_H

#include "targets/backend.h"

void dxil_revise(struct context *context, const struct target_settings *settings,
                 const struct revision *revision, struct buffer *object,
                 struct side_outputs *sides);

#endif
