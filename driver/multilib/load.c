/* load.c: finds the files of a configuration, and reads their sections in the right order. */
#include "compiler/support/map.h"
#include "compiler/support/path.h"
#include "driver/multilib/baked.h"
#include "driver/multilib/schema.h"
#include "driver/text.h"

enum {
    MAX_EXTENDS_DEPTH = 16
};

static const struct text_file *read_if_present(struct driver *driver, const char *folder,
                                               bool *failed)
{
    const char *path = path_join(driver->arena, folder, CONFIG_NAME);
    struct file_content content;
    enum file_status status = driver->files.read(driver->files.self, driver->arena, path, &content);
    if (status == FILE_UNREADABLE)
        *failed = !report_error(driver, NULL, "cannot read '%s': %s", path, content.problem);
    return status == FILE_OK ? decode_text_file(driver, path, &content) : NULL;
}

/* It lies beside the program in a build tree, and in share/ under an installation's prefix. */
static const struct text_file *read_shipped(struct driver *driver)
{
    struct arena *arena = driver->arena;
    const char *beside = path_join(arena, driver->program_folder, "config");
    const char *installed =
        path_join(arena, path_folder(arena, driver->program_folder), INSTALLED_CONFIG_FOLDER);
    bool failed = false;
    const struct text_file *file = read_if_present(driver, beside, &failed);
    if (file == NULL && !failed)
        file = read_if_present(driver, installed, &failed);
    if (file == NULL && !failed)
        report_error(driver, NULL, "cannot find %s in '%s' or in '%s'", CONFIG_NAME, installed,
                     beside);
    return file;
}

const char *config_shipped_folder(struct driver *driver)
{
    const struct text_file *file = read_shipped(driver);
    return file == NULL ? NULL : path_folder(driver->arena, file->path);
}

static const struct node *peek(const struct node *map, const char *key)
{
    for (uint32_t i = 0; map->kind == NODE_MAP && i < map->count; i += 2)
        if (map->children[i].text != NULL && text_equal(map->children[i].text, key))
            return &map->children[i + 1];
    return NULL;
}

static bool check_version(struct driver *driver, const struct node *version)
{
    if (version == NULL || version->text == NULL)
        return true; /* for read_keys() to report */
    if (is_version(version->text) && version_compare(version->text, "1.0") >= 0 &&
        version_compare(version->text, "1.1") < 0)
        return true;
    return report_error(driver, &version->place,
                        "multilib version '%s' is not supported; this program reads 1.0",
                        version->text);
}

static bool check_extensions(struct driver *driver, const struct node *name)
{
    return name == NULL || name->text == NULL || text_equal(name->text, "hlsl-1") ||
           report_error(driver, &name->place,
                        "unknown extensions '%s'; this program reads 'hlsl-1'", name->text);
}

static bool load_file(struct loader loader, const struct text_file *file);

static bool load_base(struct loader loader, const struct node *name)
{
    struct driver *driver = loader.driver;
    if (++loader.depth > MAX_EXTENDS_DEPTH)
        return report_error(driver, &name->place, "this configuration extends itself");
    loader.root = NULL;
    if (text_equal(name->text, "shipped"))
        return load_file(loader, read_shipped(driver));
    const char *folder = path_folder(driver->arena, name->place.file->path);
    const char *path = path_join(driver->arena, folder, name->text);
    return load_file(loader, read_text_file(driver, &name->place, "configuration", path));
}

static bool load_versioned(struct loader *loader, const struct node *top)
{
    enum {
        FILE_VERSION,
        EXTENSIONS,
        EXTENDS,
        REMOVE,
        ROOT,
        MODELS,
        PROFILES,
        TARGETS,
        FLAGS,
        GROUPS,
        VARIANTS,
        MAPPINGS
    };
    const struct key keys[] = {
        {"MultilibVersion", KEY_TEXT | KEY_REQUIRED},
        {"Extensions", KEY_TEXT},
        {"Extends", KEY_TEXT | KEY_EXTENSION},
        {"Remove", KEY_LIST | KEY_EXTENSION},
        {"LibraryRoot", KEY_TEXT | KEY_EXTENSION},
        {"ShaderModels", KEY_LIST | KEY_EXTENSION},
        {"Profiles", KEY_LIST | KEY_EXTENSION},
        {"Targets", KEY_LIST | KEY_EXTENSION},
        {"Flags", KEY_LIST},
        {"Groups", KEY_LIST},
        {"Variants", peek(top, "Extends") == NULL ? KEY_LIST | KEY_REQUIRED : KEY_LIST},
        {"Mappings", KEY_LIST},
    };
    const struct node *values[COUNT_OF(keys)];
    /* A newer file should be refused for its version, not for a key that is new. */
    const struct node *extensions = peek(top, keys[EXTENSIONS].name);
    loader->extended = extensions != NULL;
    loader->config->has_extensions |= loader->extended;
    if (!check_version(loader->driver, peek(top, keys[FILE_VERSION].name)) ||
        !check_extensions(loader->driver, extensions) ||
        !read_keys(loader, top, keys, COUNT_OF(keys), values) ||
        (values[EXTENDS] != NULL && !load_base(*loader, values[EXTENDS])))
        return false;
    if (values[ROOT] != NULL)
        loader->root = path_join(loader->driver->arena, loader->root, values[ROOT]->text);
    if (values[VARIANTS] != NULL)
        VEC_RESERVE(loader->driver->arena, &loader->config->variants,
                    loader->config->variants.count + values[VARIANTS]->count);
    return read_each(loader, values[REMOVE], read_removal) &&
           read_each(loader, values[MODELS], read_shader_model) &&
           read_each(loader, values[PROFILES], read_profile) &&
           read_each(loader, values[TARGETS], read_target) &&
           read_each(loader, values[FLAGS], read_custom_flag) &&
           read_each(loader, values[GROUPS], read_group) &&
           read_each(loader, values[VARIANTS], read_variant) &&
           read_each(loader, values[MAPPINGS], read_mapping);
}

static bool load_prototype(struct loader *loader, const struct node *top)
{
    enum {
        VARIANTS,
        ARGUMENTS
    };
    static const struct key keys[] = {{"variants", KEY_LIST}, {"arguments", KEY_LIST}};
    const struct node *values[COUNT_OF(keys)];
    loader->config->has_extensions = true;
    VEC_PUSH(loader->driver->arena, &loader->config->groups, keys[VARIANTS].name);
    return read_keys(loader, top, keys, COUNT_OF(keys), values) &&
           read_each(loader, values[VARIANTS], read_prototype_variant) &&
           read_each(loader, values[ARGUMENTS], read_prototype_mapping);
}

/* `file` is NULL if it could not be read. */
static bool load_file(struct loader loader, const struct text_file *file)
{
    if (file == NULL)
        return false;
    const struct node *top = baked_document(loader.driver->arena, file);
    if (top == NULL && (top = document_read(loader.driver, file)) == NULL)
        return false;
    VEC_PUSH(loader.driver->arena, &loader.config->files, file->path);
    if (loader.root == NULL)
        loader.root = path_folder(loader.driver->arena, file->path);
    bool is_prototype = peek(top, "variants") != NULL && peek(top, "MultilibVersion") == NULL;
    return is_prototype ? load_prototype(&loader, top) : load_versioned(&loader, top);
}

static bool lacks_sections(const struct config *config)
{
    return config->models.count == 0 || config->profiles.count == 0 || config->targets.count == 0;
}

static bool borrow_sections(struct loader loader)
{
    struct config *config = loader.config;
    struct config shipped = {0};
    loader.config = &shipped;
    if (!load_file(loader, read_shipped(loader.driver)))
        return false;
    if (config->models.count == 0)
        config->models = shipped.models;
    if (config->profiles.count == 0)
        config->profiles = shipped.profiles;
    if (config->targets.count == 0)
        config->targets = shipped.targets;
    list_append(loader.driver->arena, &config->files, &shipped.files);
    return !lacks_sections(config) ||
           report_error(loader.driver, NULL, "'%s' must have ShaderModels, Profiles and Targets",
                        shipped.files.items[0]);
}

static bool check_promotions(struct driver *driver, const struct config *config)
{
    VEC_FOR_EACH (model, &config->models) {
        if (model->becomes == NULL)
            continue;
        const struct shader_model *promoted = config_find_model(config, model->becomes);
        if (promoted == NULL || promoted->becomes != NULL)
            return report_error(driver, &model->place,
                                "'Becomes' must name a listed shader model that is not promoted");
    }
    return true;
}

static bool has_same_dir(const void *a, const void *b)
{
    return text_equal(((const struct variant *)a)->dir, ((const struct variant *)b)->dir);
}

static bool check_built_dirs(struct driver *driver, const struct config *config)
{
    struct set seen = {0};
    VEC_FOR_EACH (variant, &config->variants) {
        if (!variant->is_built)
            continue;
        uint64_t hash = hash_bytes(variant->dir, strlen(variant->dir));
        const struct variant *earlier = set_find(&seen, hash, has_same_dir, variant);
        if (earlier != NULL) {
            report_error(driver, &variant->place, "two build variants are called '%s'",
                         variant->dir);
            report(driver, SEVERITY_NOTE, &earlier->place, "this is the other");
            return false;
        }
        set_add(driver->arena, &seen, hash, variant);
    }
    return true;
}

static const struct text_file *read_chosen(struct driver *driver, const char *path,
                                           const char *sysroot)
{
    if (path != NULL)
        return read_text_file(driver, NULL, "configuration", path);
    if (sysroot == NULL)
        return read_shipped(driver);
    text_list names = {0};
    if (!driver->files.list(driver->files.self, driver->arena, sysroot, &names)) {
        report_error(driver, NULL, "the sysroot '%s' is not a folder", sysroot);
        return NULL;
    }
    bool failed = false;
    const struct text_file *file = read_if_present(driver, sysroot, &failed);
    return file != NULL || failed ? file : read_shipped(driver);
}

struct config *config_load(struct driver *driver, const char *path, const char *sysroot)
{
    struct config *config = ARENA_NEW(driver->arena, struct config);
    struct loader loader = {
        .driver = driver, .config = config, .root = sysroot, .matcher = matcher_new(driver->arena)};
    const struct text_file *file = read_chosen(driver, path, sysroot);
    if (!load_file(loader, file) || (lacks_sections(config) && !borrow_sections(loader)))
        return NULL;
    config->path = file->path;
    return check_promotions(driver, config) && check_built_dirs(driver, config) ? config : NULL;
}
