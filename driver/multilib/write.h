/* write.h: a configuration as one file that extends nothing. */
#ifndef HLSL_DRIVER_MULTILIB_WRITE_H
#define HLSL_DRIVER_MULTILIB_WRITE_H

#include "driver/multilib/config.h"

/* Every variant's folders are taken to start from `library_root`. */
void config_write(struct buffer *out, const struct config *config, const char *library_root);

#endif
