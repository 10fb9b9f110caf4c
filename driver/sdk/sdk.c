/* sdk.c: finds SDKs, and the files in a folder. */
#include "driver/sdk/sdk.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"

const char *sdk_find(struct driver *driver, const char *folder)
{
    const char *inner = path_join(driver->arena, folder, SDK_FOLDER);
    if (os_is_folder(inner))
        return inner;
    if (os_is_folder(folder))
        return folder;
    report_error(driver, NULL, "'%s' is not a folder; name an SDK that has been unpacked", folder);
    return NULL;
}

struct ancestor {
    const struct ancestor *outer;
    const char *path;
};

static bool list_below(struct driver *driver, const struct ancestor *folder, const char *prefix,
                       text_list *paths)
{
    struct arena *arena = driver->arena;
    for (const struct ancestor *outer = folder->outer; outer != NULL; outer = outer->outer)
        if (os_same_file(outer->path, folder->path))
            return report_error(driver, NULL, "the link '%s' leads back to '%s'", folder->path,
                                outer->path);
    text_list names = {0};
    if (!os_list_folder(arena, folder->path, &names))
        return report_error(driver, NULL, "cannot read the folder '%s'", folder->path);
    VEC_FOR_EACH (name, &names) {
        if (**name == '.')
            continue;
        struct ancestor inner = {folder, path_join(arena, folder->path, *name)};
        const char *path = path_join(arena, prefix, *name);
        if (!os_is_folder(inner.path))
            VEC_PUSH(arena, paths, path);
        else if (!list_below(driver, &inner, path, paths))
            return false;
    }
    return true;
}

bool list_tree(struct driver *driver, const char *folder, text_list *paths)
{
    return list_below(driver, &(struct ancestor){NULL, folder}, "", paths);
}
