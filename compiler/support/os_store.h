/* os_store.h: what a cache and a build need of the operating system, beyond os.h. */
#ifndef HLSL_SUPPORT_OS_STORE_H
#define HLSL_SUPPORT_OS_STORE_H

#include "compiler/support/base.h"

/* In one write, so that those of several processes do not mingle. NULL, or the problem. */
const char *os_append_file(const char *path, const void *bytes, size_t size);

void os_remove_file(const char *path);

/* Makes it count as changed just now. */
void os_touch_file(const char *path);

struct file_facts {
    uint64_t size, changed_at;
};

/* False for all but a plain file. */
bool os_describe_file(const char *path, struct file_facts *facts);

/* Between these two, Ctrl-C and other requests to end only make os_is_interrupted() true. They
 * take effect on release. For a program's first thread. */
void os_hold_interrupts(void);
void os_release_interrupts(void);
bool os_is_interrupted(void);

/* GNU make's jobserver: each job beyond a program's first needs a token from it. */
struct jobserver {
    os_handle in, out;
};

/* False if these flags of make's offer none that can be reached. */
bool jobserver_open(struct jobserver *server, const char *make_flags);

/* Never waits. */
bool jobserver_take(const struct jobserver *server, char *token);
void jobserver_give(const struct jobserver *server, char token);

#endif
