/* os_host.h: what a shared library needs in order to live in another's program. */
#ifndef HLSL_SUPPORT_OS_HOST_H
#define HLSL_SUPPORT_OS_HOST_H

#include "compiler/support/base.h"

/* A copy that the host frees with CoTaskMemFree(), which is free() outside Windows; or NULL. */
void *os_copy_for_host(const void *bytes, size_t size);

/* Keeps the library loaded from now on, for its threads' sake, and has the child of any fork call
 * `after_fork`. */
void os_settle_in_host(void (*after_fork)(void));

#endif
