/* path.h: paths as text, with `/` between their parts. Nothing here looks at a disk.
 * On Windows, `\` separates too. A result may point into an argument. */
#ifndef HLSL_SUPPORT_PATH_H
#define HLSL_SUPPORT_PATH_H

#include "compiler/support/arena.h"

static inline bool path_is_separator(char letter)
{
    return letter == '/' || (IS_WINDOWS && letter == '\\');
}

static inline bool path_has_drive(const char *path)
{
    return IS_WINDOWS && is_ascii_letter(path[0]) && path[1] == ':';
}

/* Whether it has a root, and so cannot be put after a folder. */
static inline bool path_is_absolute(const char *path)
{
    return path_is_separator(path[0]) || path_has_drive(path);
}

/* The length of "/", or on Windows of "C:/", "C:" or "//server/share/" too. */
size_t path_root_length(const char *path);

/* Such as /dev/null, or on Windows NUL or a pipe: no file is replaced by writing to it. */
bool path_is_device(const char *path);

/* `path` as seen from `folder`: itself, if it is absolute or the folder is empty. */
const char *path_join(struct arena *arena, const char *folder, const char *path);

/* "a/b.hlsl" gives "a", "/b.hlsl" gives "/" and "b.hlsl" gives "". */
const char *path_folder(struct arena *arena, const char *path);

/* "a/b.c.hlsl" has the name "b.c.hlsl", the stem "b.c" and the extension ".hlsl". */
const char *path_name(const char *path);
const char *path_stem(struct arena *arena, const char *path);
const char *path_extension(const char *path);

/* Drops empty and `.` parts, and each `..` with the part before it. What cancels out gives "." */
const char *path_normalize(struct arena *arena, const char *path);

/* Whether joining it to a folder could name something outside that folder. */
bool path_escapes(struct arena *arena, const char *path);

#endif
