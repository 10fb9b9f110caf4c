/* os.c: the part of os.h that is the same on every system. */
#include "compiler/support/os_store.h"
#include "compiler/support/os_system.h"
#include "compiler/support/path.h"

#include <stdlib.h>

#define TEMPORARY_PREFIX ".hlsl-"
#define JOBSERVER_OPTION "--jobserver-auth="

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool os_list_folder(struct arena *arena, const char *folder, text_list *names)
{
    *names = (text_list){0};
    if (!os_read_folder(arena, folder[0] == '\0' ? "." : folder, names))
        return false;
    uint32_t kept = 0;
    VEC_FOR_EACH (name, names)
        if (!text_equal(*name, ".") && !text_equal(*name, ".."))
            names->items[kept++] = *name;
    names->count = kept;
    if (kept > 1)
        qsort(names->items, kept, sizeof names->items[0], compare_texts);
    return true;
}

const char *os_temporary_path(struct arena *arena, const struct os_pending_file *pending,
                              uint32_t process, unsigned attempt)
{
    return path_join(
        arena, path_folder(arena, pending->path),
        arena_printf(arena, TEMPORARY_PREFIX "%u-%u-%u", process, pending->serial, attempt));
}

void os_sweep_folder(struct arena *arena, const char *folder)
{
    text_list names;
    os_list_folder(arena, folder, &names);
    VEC_FOR_EACH (name, &names) {
        if (!text_starts_with(*name, TEMPORARY_PREFIX))
            continue;
        const char *numbers = *name + strlen(TEMPORARY_PREFIX);
        if (numbers[strspn(numbers, "0123456789-")] == '\0' &&
            os_process_is_gone((uint32_t)strtoul(numbers, NULL, 10)))
            os_remove_file(path_join(arena, folder, *name));
    }
}

const char *os_write_file(struct arena *arena, const char *path, const void *bytes, size_t size)
{
    struct os_pending_file pending = {.path = path};
    const char *problem = os_prepare_file(arena, &pending, bytes, size);
    const char *later_problem = os_settle_file(arena, &pending, problem == NULL);
    return problem != NULL ? problem : later_problem;
}

const char *os_make_folders(struct arena *arena, const char *path)
{
    size_t length = strlen(path);
    if (length == 0 || os_is_folder(path))
        return NULL;
    for (size_t end = path_root_length(path) + 1; end <= length; end++) {
        if (!path_is_separator(path[end]) && path[end] != '\0')
            continue;
        const char *folder = arena_text(arena, path, end);
        const char *problem = os_make_folder(folder);
        if (problem != NULL && !os_is_folder(folder))
            return problem;
    }
    return NULL;
}

const char *jobserver_address(const char *make_flags)
{
    const char *last = NULL;
    while (make_flags != NULL && (make_flags = strstr(make_flags, JOBSERVER_OPTION)) != NULL)
        last = make_flags += strlen(JOBSERVER_OPTION);
    return last;
}
