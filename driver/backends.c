/* backends.c: finds a back end that is linked in, or loads one. */
#include "driver/backends.h"

#include "driver/text.h"
#include "targets/target.h"

#include <stdio.h>

static bool load_plugin(struct driver *driver, const struct target_entry *entry,
                        struct target *target)
{
    const void *symbol = NULL;
    const char *problem = driver->load_symbol == NULL
                              ? "only the command-line programs load plug-ins"
                              : driver->load_symbol(driver, entry->plugin, "hlsl_target", &symbol);
    const struct hlsl_target *plugin = symbol;
    if (plugin == NULL)
        return report_error(driver, &entry->place, "cannot load the plug-in '%s': %s",
                            entry->plugin, problem);
    if (plugin->interface_version > HLSL_TARGET_INTERFACE)
        return report_error(driver, &entry->place,
                            "the plug-in '%s' was built for interface %u, and this release has %d",
                            entry->plugin, plugin->interface_version, HLSL_TARGET_INTERFACE);
    if (plugin->interface_version == 0 || plugin->emit == NULL || plugin->extension == NULL ||
        strlen(plugin->extension) >= sizeof target->extension ||
        strpbrk(plugin->extension, PATH_SEPARATORS) != NULL)
        return report_error(driver, &entry->place,
                            "the plug-in '%s' does not fill in its hlsl_target as target.h says",
                            entry->plugin);
    target->plugin = plugin;
    snprintf(target->name, sizeof target->name, "%s", entry->backend);
    snprintf(target->extension, sizeof target->extension, "%s", plugin->extension);
    return true;
}

const struct target *backend_of_entry(struct driver *driver, const struct target_entry *entry)
{
    const struct target *built_in = target_find(entry->backend);
    if (built_in != NULL && built_in->describe != NULL)
        return built_in;
    struct target *target = ARENA_NEW(driver->arena, struct target);
    if (built_in != NULL) {
        *target = *built_in;
    } else if (entry->plugin == NULL) {
        report_error(driver, &entry->place, "there is no back end called '%s'", entry->backend);
        return NULL;
    } else if (!load_plugin(driver, entry, target)) {
        return NULL;
    }
    struct capabilities *capabilities = &target->capabilities;
    *capabilities = entry->capabilities;
    capabilities->macros = (text_list){0};
    list_append(driver->arena, &capabilities->macros, &entry->capabilities.macros);
    VEC_PUSH(driver->arena, &capabilities->macros,
             capabilities->big_endian ? "__BIG_ENDIAN__=1" : "__LITTLE_ENDIAN__=1");
    return target;
}
