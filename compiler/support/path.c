/* path.c: taking paths apart and putting them together. */
#include "compiler/support/path.h"

#include "compiler/support/buffer.h"

size_t path_root_length(const char *path)
{
    if (path_has_drive(path))
        return 2 + path_is_separator(path[2]);
    if (!IS_WINDOWS || !path_is_separator(path[0]) || !path_is_separator(path[1]))
        return path_is_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) {
        length += strcspn(path + length, PATH_SEPARATORS);
        length += path[length] != '\0';
    }
    return length;
}

bool path_is_device(const char *path)
{
    if (!IS_WINDOWS)
        return text_starts_with(path, "/dev/");
    /* There, /dev may well be a folder of the current drive. */
    static const char names[][12] = {"nul",        "nul:",        "con",        "/dev/null",
                                     "/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_ignoring_case(path, names[i]))
            return true;
    return path_is_separator(path[0]) && path_is_separator(path[1]) && path[2] == '.' &&
           path_is_separator(path[3]) && !path_has_drive(path + 4);
}

const char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (folder[0] == '\0' || path_is_absolute(path))
        return path;
    struct buffer joined = {.arena = arena};
    buffer_puts(&joined, folder);
    bool is_drive = path_has_drive(folder) && folder[2] == '\0';
    if (!path_is_separator(folder[joined.size - 1]) && !is_drive)
        buffer_put_u8(&joined, '/');
    buffer_puts(&joined, path);
    return buffer_text(&joined);
}

const char *path_folder(struct arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    while (length > path_root_length(path) && path_is_separator(path[length - 1]))
        length--;
    return arena_text(arena, path, length);
}

const char *path_name(const char *path)
{
    const char *first = path + path_root_length(path), *name = path + strlen(path);
    while (name > first && !path_is_separator(name[-1]))
        name--;
    return name;
}

const char *path_stem(struct arena *arena, const char *path)
{
    const char *name = path_name(path);
    return arena_text(arena, name, (size_t)(path_extension(name) - name));
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot == NULL || dot == name ? name + strlen(name) : dot;
}

const char *path_normalize(struct arena *arena, const char *path)
{
    struct buffer result = {.arena = arena}; /* each part is followed by a slash */
    size_t root = path_root_length(path), removable_parts = 0;
    for (size_t i = 0; i < root; i++, path++)
        buffer_put_u8(&result, path_is_separator(*path) ? '/' : (uint8_t)*path);
    bool is_absolute = root > 0 && result.bytes[root - 1] == '/';
    for (size_t length = 0; *path != '\0'; path += length + (path[length] != '\0')) {
        length = strcspn(path, PATH_SEPARATORS);
        bool is_parent = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_parent && removable_parts > 0) {
            do
                result.size--;
            while (result.size > root && result.bytes[result.size - 1] != '/');
            removable_parts--;
        } else if (length > 0 && !(length == 1 && path[0] == '.') && !(is_parent && is_absolute)) {
            buffer_append(&result, path, length);
            buffer_put_u8(&result, '/');
            removable_parts += !is_parent;
        }
    }
    if (result.size > root)
        result.size--;
    return result.size == 0 ? "." : buffer_text(&result);
}

bool path_escapes(struct arena *arena, const char *path)
{
    const char *normal = path_normalize(arena, path);
    return path_is_absolute(normal) || text_equal(normal, "..") || text_starts_with(normal, "../");
}
