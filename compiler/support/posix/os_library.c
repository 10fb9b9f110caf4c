/* os_library.c: shared objects. It is a file apart because a static program cannot link it. */
#include "compiler/support/os.h"

#include <dlfcn.h>

const char *os_load_symbol(struct arena *arena, const char *path, const char *name,
                           const void **symbol)
{
    /* Without a slash, the system's folders would be searched. */
    const char *file = strchr(path, '/') != NULL ? path : arena_printf(arena, "./%s", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL)
        return arena_printf(arena, "%s", dlerror());
    *symbol = dlsym(library, name);
    return *symbol != NULL ? NULL : arena_printf(arena, "it does not define '%s'", name);
}
