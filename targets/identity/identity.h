/* identity.h: the back end whose object is the IR itself, for another to finish. */
#ifndef HLSL_IDENTITY_IDENTITY_H
#define HLSL_IDENTITY_IDENTITY_H

#include "targets/backend.h"

extern const struct target identity_target;

#endif
