/* load_symbol.c: a file apart, which a static program must not link. */
#include "compiler/support/os.h"
#include "driver/programs/command_line.h"

const char *load_symbol_here(struct driver *driver, const char *path, const char *name,
                             const void **symbol)
{
    return os_load_symbol(driver->arena, path, name, symbol);
}
