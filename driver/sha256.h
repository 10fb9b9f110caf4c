/* sha256.h: the digest of FIPS 180-4, for manifests. */
#ifndef HLSL_DRIVER_SHA256_H
#define HLSL_DRIVER_SHA256_H

#include "compiler/support/arena.h"

/* As 64 lower-case hexadecimal digits. */
const char *sha256_text(struct arena *arena, const void *bytes, size_t size);

#endif
