/* os_system.h: between os.c, which is the same everywhere, and each system's folder. */
#ifndef HLSL_SUPPORT_OS_SYSTEM_H
#define HLSL_SUPPORT_OS_SYSTEM_H

#include "compiler/support/os.h"

enum {
    LARGEST_FILE = 256 << 20,
    LARGEST_STREAM = 64 << 20,
    FIRST_STREAM_READ = 16 << 10,
    MAX_TEMPORARY_NAMES = 1000,
};

/* From each system. */

/* Appends the names in any order, perhaps with `.` and `..`. */
bool os_read_folder(struct arena *arena, const char *folder, text_list *names);

const char *os_make_folder(const char *path);

/* False if in doubt. */
bool os_process_is_gone(uint32_t id);

/* From os.c. */

const char *os_temporary_path(struct arena *arena, const struct os_pending_file *pending,
                              uint32_t process, unsigned attempt);

/* What follows the last --jobserver-auth=, or NULL. */
const char *jobserver_address(const char *make_flags);

#endif
