/* targets.c: the entries of Targets, with what they say of a back end that cannot describe itself.
 */
#include "driver/multilib/schema.h"

#include "compiler/support/path.h"
#include "driver/text.h"
#include "targets/backend.h"

#include <stdlib.h>

enum {
    BACKEND,
    FLAGS,
    TRIPLE,
    ATTRIBUTES,
    OPTIONS,
    ISA,
    PLUGIN,
    /* From here on, what a back end that is linked in knows better. */
    CAPABILITIES,
    BYTE_ORDER_KEY,
    INTEGER_WIDTHS,
    FLOAT_WIDTHS,
    NAMESPACE,
    MACROS,
    TARGET_KEY_COUNT,
};

static const struct key keys[TARGET_KEY_COUNT] = {
    {"Backend", KEY_REQUIRED | KEY_TEXT},
    {"Flags", KEY_REQUIRED | KEY_LIST},
    {"Triple", KEY_REQUIRED | KEY_TEXT},
    {"Attributes", KEY_LIST},
    {"Options", KEY_LIST},
    {"Isa", KEY_TEXT},
    {"Plugin", KEY_TEXT},
    {"Capabilities", KEY_LIST},
    {"ByteOrder", KEY_TEXT},
    {"IntegerWidths", KEY_LIST},
    {"FloatWidths", KEY_LIST},
    {"Namespace", KEY_TEXT},
    {"Macros", KEY_LIST},
};

static bool read_switches(struct loader *loader, const struct node *list,
                          struct capabilities *capabilities)
{
    text_list given = {0}, known = {0};
    if (!read_texts(loader, list, &given))
        return false;
#define READ_SWITCH(name, binds)                  \
    capabilities->name = list_has(&given, #name); \
    VEC_PUSH(loader->driver->arena, &known, #name);
    CAPABILITY_SWITCHES(READ_SWITCH)
    for (uint32_t i = 0; i < given.count; i++)
        if (!list_has(&known, given.items[i]))
            return report_unknown(loader->driver, &list->children[i].place, "capability",
                                  given.items[i], &known);
    return true;
}

static bool read_widths(struct loader *loader, const struct node *list, uint8_t *missing)
{
    text_list given = {0};
    if (list == NULL || !read_texts(loader, list, &given))
        return list == NULL;
    text_list known = text_split(loader->driver->arena, "16 32 64", " ");
    *missing = ALL_WIDTHS;
    for (uint32_t i = 0; i < given.count; i++) {
        if (!list_has(&known, given.items[i]))
            return report_unknown(loader->driver, &list->children[i].place, "width", given.items[i],
                                  &known);
        *missing &= (uint8_t)~strtoull(given.items[i], NULL, 10);
    }
    return true;
}

static bool read_capabilities(struct loader *loader, const struct node **values,
                              struct target_entry *target)
{
    unsigned key = PLUGIN;
    while (key < TARGET_KEY_COUNT && values[key] == NULL)
        key++;
    if (key == TARGET_KEY_COUNT)
        return true;
    const struct target *built_in = target_find(target->backend);
    if (built_in != NULL && (built_in->describe != NULL || key == PLUGIN))
        return report_error(loader->driver, &values[key]->place,
                            "the back end '%s' is built in, and takes no '%s'", target->backend,
                            keys[key].name);
    struct capabilities *capabilities = &target->capabilities;
    if (!read_switches(loader, values[CAPABILITIES], capabilities))
        return false;
    const struct node *order = values[BYTE_ORDER_KEY];
    if (order != NULL) {
        capabilities->big_endian = text_equal(order->text, "big");
        if (!capabilities->big_endian && !text_equal(order->text, "little"))
            return report_error(loader->driver, &order->place, "a byte order is 'little' or 'big'");
    }
    capabilities->attribute_namespace = values[NAMESPACE] != NULL ? values[NAMESPACE]->text : NULL;
    return read_widths(loader, values[INTEGER_WIDTHS], &capabilities->missing_integer_widths) &&
           read_widths(loader, values[FLOAT_WIDTHS], &capabilities->missing_float_widths) &&
           read_texts(loader, values[MACROS], &capabilities->macros);
}

/* One configuration serves every system, so .so stands for whatever a shared object ends in. */
static const char *plugin_file(struct arena *arena, const char *name)
{
    const char *extension = path_extension(name);
    return text_equal(extension, ".so")
               ? arena_printf(arena, "%.*s" LIBRARY_SUFFIX, (int)(extension - name), name)
               : name;
}

bool read_target(struct loader *loader, const struct node *entry)
{
    struct arena *arena = loader->driver->arena;
    const struct node *values[TARGET_KEY_COUNT];
    struct target_entry target = {.place = entry->place};
    if (!read_keys(loader, entry, keys, TARGET_KEY_COUNT, values) ||
        !read_texts(loader, values[FLAGS], &target.flags) ||
        !read_texts(loader, values[ATTRIBUTES], &target.attributes) ||
        !read_texts(loader, values[OPTIONS], &target.options))
        return false;
    target.backend = values[BACKEND]->text;
    target.triple = values[TRIPLE]->text;
    for (const char *brace = target.triple; (brace = strchr(brace, '{')) != NULL; brace++)
        if (!text_starts_with(brace, "{sm}") && !text_starts_with(brace, "{stage}"))
            return report_error(loader->driver, &values[TRIPLE]->place,
                                "only {sm} and {stage} are replaced in a triple");
    if (values[ISA] != NULL) {
        VEC_PUSH(arena, &target.attributes, text_concat(arena, "hlsl:isa=", values[ISA]->text));
        VEC_PUSH(arena, &target.options, text_concat(arena, "isa=", values[ISA]->text));
    }
    if (values[PLUGIN] != NULL)
        target.plugin = path_join(arena, path_folder(arena, entry->place.file->path),
                                  plugin_file(arena, values[PLUGIN]->text));
    if (!read_capabilities(loader, values, &target))
        return false;
    VEC_PUSH(arena, &loader->config->targets, target);
    return true;
}
