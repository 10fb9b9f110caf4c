/* backends.h: from an entry of Targets to the back end that it names. */
#ifndef HLSL_DRIVER_BACKENDS_H
#define HLSL_DRIVER_BACKENDS_H

#include "driver/multilib/config.h"
#include "targets/backend.h"

/* NULL after an error. */
const struct target *backend_of_entry(struct driver *driver, const struct target_entry *entry);

#endif
