/* path.c: taking paths apart and putting them together. */
#include "compiler/support/path.h"

#include "compiler/support/buffer.h"

bool path_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (folder[0] == '\0' || path_is_absolute(path))
        return path;
    struct buffer joined = {.arena = arena};
    buffer_puts(&joined, folder);
    if (!text_ends_with(folder, "/"))
        buffer_put_u8(&joined, '/');
    buffer_puts(&joined, path);
    return buffer_text(&joined);
}

const char *path_folder(struct arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    return arena_text(arena, path, length);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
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
    bool is_absolute = path_is_absolute(path);
    size_t removable_parts = 0;
    if (is_absolute)
        buffer_put_u8(&result, '/');
    for (size_t length = 0; *path != '\0'; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_parent = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_parent && removable_parts > 0) {
            do
                result.size--;
            while (result.size > 0 && result.bytes[result.size - 1] != '/');
            removable_parts--;
        } else if (length > 0 && !(length == 1 && path[0] == '.') && !(is_parent && is_absolute)) {
            buffer_append(&result, path, length);
            buffer_put_u8(&result, '/');
            removable_parts += !is_parent;
        }
    }
    if (result.size > 1)
        result.size--;
    return result.size == 0 ? "." : buffer_text(&result);
}

bool path_escapes(struct arena *arena, const char *path)
{
    const char *normal = path_normalize(arena, path);
    return path_is_absolute(normal) || text_equal(normal, "..") || text_starts_with(normal, "../");
}
