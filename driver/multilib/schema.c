/* schema.c: the entries of a configuration's sections. */
#include "driver/multilib/schema.h"

#include "compiler/support/path.h"
#include "driver/text.h"

#include <stdlib.h>

#define REQUIRED_TEXT (KEY_REQUIRED | KEY_TEXT)
#define REQUIRED_LIST (KEY_REQUIRED | KEY_LIST)

static bool check_value(struct loader *loader, const struct key *key, const struct node *name)
{
    const struct node *value = name + 1;
    if ((key->traits & KEY_EXTENSION) && !loader->extended)
        return report_error(loader->driver, &name->place,
                            "the key '%s' needs 'Extensions: hlsl-1' at the top of the file",
                            key->name);
    if ((key->traits & KEY_TEXT) && (value->text == NULL || value->text[0] == '\0'))
        return report_error(loader->driver, &value->place, "'%s' must be text, and not empty",
                            key->name);
    if ((key->traits & KEY_LIST) && value->kind != NODE_LIST && value->kind != NODE_NULL)
        return report_error(loader->driver, &value->place, "'%s' must be a list", key->name);
    return true;
}

static bool report_unknown_key(struct loader *loader, const struct node *name,
                               const struct key *keys, size_t count)
{
    text_list known = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(loader->driver->arena, &known, keys[i].name);
    return report_unknown(loader->driver, &name->place, "key", name->text, &known);
}

bool read_keys(struct loader *loader, const struct node *map, const struct key *keys, size_t count,
               const struct node **values)
{
    struct driver *driver = loader->driver;
    if (map->kind != NODE_MAP)
        return report_error(driver, &map->place, "expected a map with keys such as '%s'",
                            keys[0].name);
    memset(values, 0, count * sizeof values[0]);
    for (uint32_t child = 0; child < map->count; child += 2) {
        const struct node *name = &map->children[child];
        if (name->text == NULL)
            return report_error(driver, &name->place, "a key must be text");
        size_t i = 0;
        while (i < count &&
               (keys[i].name[0] != name->text[0] || !text_equal(keys[i].name, name->text)))
            i++;
        if (i == count)
            return report_unknown_key(loader, name, keys, count);
        if (values[i] != NULL)
            return report_error(driver, &name->place, "the key '%s' is repeated", name->text);
        if (!check_value(loader, &keys[i], name))
            return false;
        values[i] = name + 1;
    }
    for (size_t i = 0; i < count; i++)
        if ((keys[i].traits & KEY_REQUIRED) && values[i] == NULL)
            return report_error(driver, &map->place, "the key '%s' is missing", keys[i].name);
    return true;
}

static bool expect_text(struct loader *loader, const struct node *node)
{
    return node->text != NULL || report_error(loader->driver, &node->place, "expected text");
}

bool read_texts(struct loader *loader, const struct node *list, text_list *texts)
{
    if (list == NULL || list->count == 0)
        return true;
    *texts = (text_list){arena_alloc(loader->driver->arena, list->count * sizeof(char *)),
                         list->count, list->count};
    for (uint32_t i = 0; i < list->count; i++) {
        if (!expect_text(loader, &list->children[i]))
            return false;
        texts->items[i] = list->children[i].text;
    }
    return true;
}

bool read_each(struct loader *loader, const struct node *list, entry_reader *read)
{
    for (uint32_t i = 0; list != NULL && i < list->count; i++)
        if (!read(loader, &list->children[i]))
            return false;
    return true;
}

static const char *text_or_null(const struct node *node)
{
    return node == NULL ? NULL : node->text;
}

static bool read_when(struct loader *loader, const struct node *node, struct condition *when)
{
    return node == NULL || condition_read(loader->driver, node, when);
}

bool read_group(struct loader *loader, const struct node *entry)
{
    enum {
        NAME,
        TYPE
    };
    static const struct key keys[] = {{"Name", REQUIRED_TEXT}, {"Type", REQUIRED_TEXT}};
    const struct node *values[COUNT_OF(keys)];
    if (!read_keys(loader, entry, keys, COUNT_OF(keys), values))
        return false;
    if (!text_equal(values[TYPE]->text, "Exclusive"))
        return report_error(loader->driver, &values[TYPE]->place,
                            "unknown type of group '%s'; the only one is 'Exclusive'",
                            values[TYPE]->text);
    list_add_once(loader->driver->arena, &loader->config->groups, values[NAME]->text);
    return true;
}

static bool find_group(struct loader *loader, const struct node *name, uint32_t *group)
{
    const text_list *groups = &loader->config->groups;
    for (*group = groups->count; *group > 0; --*group)
        if (text_equal(groups->items[*group - 1], name->text))
            return true;
    return report_unknown(loader->driver, &name->place, "group", name->text, groups);
}

static bool add_variant(struct loader *loader, const struct node *dir, struct variant *variant)
{
    if (dir != NULL && path_is_absolute(dir->text))
        return report_error(loader->driver, &dir->place, "the folder '%s' must be relative",
                            dir->text);
    variant->dir = text_or_null(dir);
    variant->root = loader->root;
    if (variant->folder == NULL)
        variant->folder = variant->dir;
    VEC_PUSH(loader->driver->arena, &loader->config->variants, *variant);
    return true;
}

enum variant_key {
    DIR,
    FLAGS,
    GROUP,
    ARGS,
    WHEN,
    ERROR,
    FOLDER,
    INCLUDE_DIRS,
    EACH,
    VARIANT_KEY_COUNT,
};

static bool read_one_variant(struct loader *loader, const struct node *entry,
                             const struct node *const *values)
{
    if ((values[DIR] == NULL) == (values[ERROR] == NULL))
        return report_error(loader->driver, &entry->place,
                            "a variant must have either 'Dir' or 'Error'");
    if (values[ERROR] != NULL && values[ARGS] != NULL)
        return report_error(loader->driver, &values[ARGS]->place,
                            "a variant with 'Error' cannot be built, so it takes no 'Args'");
    struct variant variant = {
        .place = entry->place,
        .error = text_or_null(values[ERROR]),
        .is_built = values[ARGS] != NULL,
        .folder = text_or_null(values[FOLDER]),
    };
    return read_texts(loader, values[FLAGS], &variant.flags) &&
           read_texts(loader, values[ARGS], &variant.args) &&
           read_texts(loader, values[INCLUDE_DIRS], &variant.include_dirs) &&
           read_when(loader, values[WHEN], &variant.when) &&
           (values[GROUP] == NULL || find_group(loader, values[GROUP], &variant.group)) &&
           add_variant(loader, values[DIR], &variant);
}

bool read_variant(struct loader *loader, const struct node *entry)
{
    static const struct key keys[VARIANT_KEY_COUNT] = {
        {"Dir", KEY_TEXT},
        {"Flags", REQUIRED_LIST},
        {"Group", KEY_TEXT},
        {"Args", KEY_LIST | KEY_EXTENSION},
        {"When", KEY_EXTENSION},
        {"Error", KEY_TEXT},
        {"Folder", KEY_TEXT | KEY_EXTENSION},
        {"IncludeDirs", KEY_LIST | KEY_EXTENSION},
        {"Each", KEY_LIST | KEY_EXTENSION},
    };
    const struct node *values[VARIANT_KEY_COUNT], *filled[VARIANT_KEY_COUNT];
    if (!read_keys(loader, entry, keys, VARIANT_KEY_COUNT, values))
        return false;
    if (values[EACH] == NULL)
        return read_one_variant(loader, entry, values);
    for (uint32_t i = 0; i < values[EACH]->count; i++) {
        const struct node *value = &values[EACH]->children[i];
        if (value->text == NULL || value->text[0] == '\0')
            return report_error(loader->driver, &value->place, "expected text");
        for (size_t key = 0; key < EACH; key++)
            filled[key] =
                node_fill(loader->driver->arena, values[key], value->text, &loader->filled_size);
        if (loader->filled_size > MAX_FILLED_SIZE)
            return report_error(loader->driver, &values[EACH]->place,
                                "'Each' expands to more than %d MB", MAX_FILLED_SIZE >> 20);
        if (!read_one_variant(loader, entry, filled))
            return false;
    }
    return true;
}

bool read_prototype_variant(struct loader *loader, const struct node *entry)
{
    enum {
        PATH,
        ATTRIBUTES,
        ARGUMENTS
    };
    static const struct key keys[] = {
        {"path", REQUIRED_TEXT}, {"attrs", KEY_LIST}, {"args", KEY_LIST}};
    const struct node *values[COUNT_OF(keys)];
    if (!read_keys(loader, entry, keys, COUNT_OF(keys), values))
        return false;
    struct variant variant = {
        .place = entry->place,
        .group = loader->config->groups.count,
        .is_built = values[ARGUMENTS] != NULL,
    };
    return read_texts(loader, values[ATTRIBUTES], &variant.flags) &&
           read_texts(loader, values[ARGUMENTS], &variant.args) &&
           add_variant(loader, values[PATH], &variant);
}

bool read_removal(struct loader *loader, const struct node *entry)
{
    if (!expect_text(loader, entry))
        return false;
    struct config *config = loader->config;
    text_list known = {0};
    uint32_t kept = 0;
    VEC_FOR_EACH (variant, &config->variants) {
        if (variant->dir != NULL && variant_is_within(variant, entry->text))
            continue;
        if (variant->dir != NULL)
            VEC_PUSH(loader->driver->arena, &known, variant->dir);
        config->variants.items[kept++] = *variant;
    }
    if (kept == config->variants.count)
        return report_unknown(loader->driver, &entry->place, "variant", entry->text, &known);
    config->variants.count = kept;
    return true;
}

/* The keys of a mapping, in the same order in both schemas. */
enum mapping_key {
    MATCH,
    MATCH_FLAGS,
    NO_MATCH_FLAGS,
    MATCH_PCRE,
    MATCH_WHEN,
    MAPPING_KEY_COUNT,
};

static bool read_mapping_with(struct loader *loader, const struct node *entry,
                              const struct key *keys, size_t count)
{
    struct driver *driver = loader->driver;
    const struct node *values[MAPPING_KEY_COUNT] = {0};
    struct mapping mapping = {.place = entry->place};
    if (!read_keys(loader, entry, keys, count, values) ||
        !read_texts(loader, values[MATCH_FLAGS], &mapping.flags) ||
        !read_texts(loader, values[NO_MATCH_FLAGS], &mapping.no_match_flags) ||
        !read_when(loader, values[MATCH_WHEN], &mapping.when))
        return false;
    if (mapping.flags.count == 0 && mapping.no_match_flags.count == 0)
        return report_error(driver, &entry->place, "this mapping adds nothing: it needs '%s'",
                            keys[MATCH_FLAGS].name);
    if (values[MATCH] != NULL && values[MATCH_PCRE] != NULL)
        return report_error(driver, &entry->place,
                            "a mapping has 'Match' or 'MatchPcre', not both");
    const struct node *pattern = values[MATCH] != NULL ? values[MATCH] : values[MATCH_PCRE];
    if (pattern == NULL && values[MATCH_WHEN] == NULL)
        return report_error(driver, &entry->place, "the key '%s' is missing", keys[MATCH].name);
    if (pattern != NULL) {
        mapping.pattern = pattern_read(driver, loader->matcher, pattern, values[MATCH] == NULL);
        if (mapping.pattern == NULL)
            return false;
    }
    VEC_PUSH(driver->arena, &loader->config->mappings, mapping);
    return true;
}

bool read_mapping(struct loader *loader, const struct node *entry)
{
    static const struct key keys[] = {
        {"Match", KEY_TEXT},
        {"Flags", KEY_LIST},
        {"NoMatchFlags", KEY_LIST | KEY_EXTENSION},
        {"MatchPcre", KEY_TEXT | KEY_EXTENSION},
        {"When", KEY_EXTENSION},
    };
    return read_mapping_with(loader, entry, keys, COUNT_OF(keys));
}

bool read_prototype_mapping(struct loader *loader, const struct node *entry)
{
    static const struct key keys[] = {
        {"regex", KEY_TEXT}, {"matchAttrs", KEY_LIST}, {"noMatchAttrs", KEY_LIST}};
    return read_mapping_with(loader, entry, keys, COUNT_OF(keys));
}

/* Adds a value to the newest custom flag. */
static bool read_custom_value(struct loader *loader, const struct node *entry)
{
    enum {
        NAME,
        DEFINES
    };
    static const struct key keys[] = {{"Name", REQUIRED_TEXT}, {"MacroDefines", KEY_LIST}};
    const struct node *values[COUNT_OF(keys)];
    struct arena *arena = loader->driver->arena;
    struct custom_value value = {0};
    if (!read_keys(loader, entry, keys, COUNT_OF(keys), values) ||
        !read_texts(loader, values[DEFINES], &value.defines))
        return false;
    value.name = values[NAME]->text;
    value.flag = text_concat(arena, CUSTOM_FLAG_PREFIX, value.name);
    if (config_has_custom_value(loader->config, value.name))
        return report_error(loader->driver, &values[NAME]->place,
                            "the value '%s' is already declared", value.name);
    VEC_PUSH(arena, &VEC_LAST(&loader->config->custom_flags).values, value);
    return true;
}

bool read_custom_flag(struct loader *loader, const struct node *entry)
{
    enum {
        NAME,
        VALUES,
        DEFAULT
    };
    static const struct key keys[] = {
        {"Name", REQUIRED_TEXT}, {"Values", REQUIRED_LIST}, {"Default", REQUIRED_TEXT}};
    const struct node *values[COUNT_OF(keys)];
    struct arena *arena = loader->driver->arena;
    if (!read_keys(loader, entry, keys, COUNT_OF(keys), values))
        return false;
    VEC_PUSH(arena, &loader->config->custom_flags,
             (struct custom_flag){.name = values[NAME]->text});
    if (!read_each(loader, values[VALUES], read_custom_value))
        return false;
    struct custom_flag *flag = &VEC_LAST(&loader->config->custom_flags);
    text_list known = {0};
    VEC_FOR_EACH (value, &flag->values) {
        if (text_equal(value->name, values[DEFAULT]->text))
            return true;
        flag->default_value++;
        VEC_PUSH(arena, &known, value->name);
    }
    return report_unknown(loader->driver, &values[DEFAULT]->place, "value", values[DEFAULT]->text,
                          &known);
}

static bool read_model_number(struct loader *loader, const struct node *node, uint32_t *number)
{
    const char *dot = node->text == NULL ? NULL : strchr(node->text, '.');
    if (dot != NULL && is_version(node->text) && strchr(dot + 1, '.') == NULL) {
        uint64_t major = strtoull(node->text, NULL, 10), minor = strtoull(dot + 1, NULL, 10);
        *number = (uint32_t)SHADER_MODEL(major, minor);
        if (major <= UINT8_MAX && minor <= UINT8_MAX)
            return true;
    }
    return report_error(loader->driver, &node->place, "expected a shader model such as 6.6");
}

bool read_shader_model(struct loader *loader, const struct node *entry)
{
    enum {
        NAME,
        FEATURES,
        BECOMES,
        OPTIONS
    };
    static const struct key keys[] = {{"Name", REQUIRED_TEXT},
                                      {"Features", KEY_LIST},
                                      {"Becomes", KEY_TEXT},
                                      {"Options", KEY_LIST}};
    const struct node *values[COUNT_OF(keys)] = {entry};
    struct shader_model model = {.place = entry->place};
    if ((entry->kind == NODE_MAP && !read_keys(loader, entry, keys, COUNT_OF(keys), values)) ||
        !read_model_number(loader, values[NAME], &model.number) ||
        !read_texts(loader, values[FEATURES], &model.features) ||
        !read_texts(loader, values[OPTIONS], &model.options))
        return false;
    model.name = values[NAME]->text;
    model.becomes = text_or_null(values[BECOMES]);
    VEC_FOR_EACH (earlier, &loader->config->models) {
        if (earlier->number == model.number) {
            *earlier = model;
            return true;
        }
    }
    VEC_PUSH(loader->driver->arena, &loader->config->models, model);
    return true;
}

bool read_profile(struct loader *loader, const struct node *entry)
{
    enum {
        PREFIX,
        STAGE,
        SINCE
    };
    static const struct key keys[] = {
        {"Prefix", REQUIRED_TEXT}, {"Stage", REQUIRED_TEXT}, {"Since", KEY_TEXT}};
    const struct node *values[COUNT_OF(keys)];
    struct profile profile = {0};
    if (!read_keys(loader, entry, keys, COUNT_OF(keys), values) ||
        (values[SINCE] != NULL && !read_model_number(loader, values[SINCE], &profile.since)))
        return false;
    profile.prefix = values[PREFIX]->text;
    profile.stage = stage_named(values[STAGE]->text);
    if (profile.stage == STAGE_COUNT) {
        text_list known = {0};
        for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
            VEC_PUSH(loader->driver->arena, &known, stage_name((enum stage)stage));
        return report_unknown(loader->driver, &values[STAGE]->place, "stage", values[STAGE]->text,
                              &known);
    }
    /* An alias starts where its stage does. */
    VEC_FOR_EACH (earlier, &loader->config->profiles)
        if (values[SINCE] == NULL && earlier->stage == profile.stage)
            profile.since = earlier->since;
    VEC_PUSH(loader->driver->arena, &loader->config->profiles, profile);
    return true;
}
