/* package.c: gathers an SDK's configuration, and packs it with the tools. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/commands/describe.h"
#include "driver/commands/outputs.h"
#include "driver/multilib/write.h"
#include "driver/sdk/packer.h"
#include "driver/sha256.h"
#include "driver/text.h"

#include <stdlib.h>

#define LIBRARY_ROOT "lib"

void add_bytes(struct packer *packer, const char *path, const void *bytes, size_t size)
{
    bool is_program = text_starts_with(path, "bin/") || text_starts_with(path, "libexec/");
    VEC_PUSH(packer->arena, &packer->files, (struct sdk_file){path, bytes, size, is_program});
}

bool add_file(struct packer *packer, const char *source, const char *path)
{
    struct file_content content;
    if (os_read_file(packer->arena, source, &content) != FILE_OK)
        return report_error(packer->driver, NULL, "cannot read '%s': %s", source, content.problem);
    add_bytes(packer, path_normalize(packer->arena, path), content.bytes, content.size);
    return true;
}

/* Where a variant's folder goes, from the SDK's library root. */
static const char *relocate(struct packer *packer, const char *root, const char *folder)
{
    if (path_escapes(packer->arena, folder)) {
        root = path_join(packer->arena, root, folder);
        folder = ".";
    }
    list_add_once(packer->arena, &packer->roots, root);
    uint32_t index = 0;
    while (!text_equal(packer->roots.items[index], root))
        index++;
    if (index > 0)
        folder = arena_printf(packer->arena, "added%u/%s", index, folder);
    return path_normalize(packer->arena, folder);
}

/* Packs `*folder`, and changes it to its place in the SDK. */
static bool add_folder(struct packer *packer, const struct variant *variant, const char **folder,
                       bool required)
{
    struct arena *arena = packer->arena;
    const char *source = path_join(arena, variant->root, *folder);
    *folder = relocate(packer, variant->root, *folder);
    if (!os_is_folder(source))
        return !required ||
               report_error(packer->driver, &variant->place, "there is no folder '%s'", source);
    const char *packed = path_join(arena, INSTALLED_CONFIG_FOLDER "/" LIBRARY_ROOT, *folder);
    text_list paths = {0};
    if (!list_tree(packer->driver, source, &paths))
        return false;
    VEC_FOR_EACH (path, &paths) {
        const char *file = path_join(arena, source, *path);
        if (!os_same_file(file, packer->archive_path) &&
            !add_file(packer, file, path_join(arena, packed, *path)))
            return false;
    }
    return true;
}

static bool is_among(const variant_list *variants, const struct variant *variant)
{
    VEC_FOR_EACH (item, variants)
        if (*item == variant)
            return true;
    return false;
}

/* Packs the shared objects, with the program that loads them, and points `flat` at the copies. */
static bool add_plugins(struct packer *packer, const struct config *config, struct config *flat)
{
    struct arena *arena = packer->arena;
    memset(&flat->targets, 0, sizeof flat->targets);
    VEC_FOR_EACH (original, &config->targets) {
        VEC_PUSH(arena, &flat->targets, *original);
        if (original->plugin == NULL)
            continue;
        const char *packed = path_join(arena, "plugins", path_name(original->plugin));
        VEC_LAST(&flat->targets).plugin = packed;
        if (!add_file(packer, original->plugin,
                      path_join(arena, INSTALLED_CONFIG_FOLDER, packed)) ||
            (!IS_WINDOWS && !add_file(packer, helper_program_path(packer->driver, PLUGIN_HOST),
                                      "libexec/" PLUGIN_HOST)))
            return false;
    }
    return true;
}

/* Packs every layer and the chosen build variants, under a configuration that has only those. */
static bool add_config(struct packer *packer, const struct config *config,
                       const variant_list *chosen)
{
    struct config flat = *config;
    memset(&flat.variants, 0, sizeof flat.variants);
    VEC_FOR_EACH (original, &config->variants) {
        struct variant variant = *original;
        variant.is_built = is_among(chosen, original);
        if (original->is_built && !variant.is_built)
            continue;
        variant.args = variant_args(packer->arena, original);
        variant.include_dirs = (text_list){0};
        list_append(packer->arena, &variant.include_dirs, &original->include_dirs);
        if (variant.dir != NULL &&
            !add_folder(packer, original, &variant.folder, !original->is_built))
            return false;
        VEC_FOR_EACH (folder, &variant.include_dirs)
            if (!add_folder(packer, original, folder, true))
                return false;
        VEC_PUSH(packer->arena, &flat.variants, variant);
    }
    if (!add_plugins(packer, config, &flat))
        return false;
    struct buffer text = {.arena = packer->arena};
    config_write(&text, &flat, LIBRARY_ROOT);
    add_bytes(packer, INSTALLED_CONFIG_FOLDER "/" CONFIG_NAME, text.bytes, text.size);
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct sdk_file *)a)->path, ((const struct sdk_file *)b)->path);
}

/* A folder that lies within another, or that two variants share, has been packed twice. */
static bool sort_files(struct packer *packer)
{
    sdk_file_list *files = &packer->files;
    qsort(files->items, files->count, sizeof files->items[0], compare_paths);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < files->count; i++) {
        const struct sdk_file *file = &files->items[i], *last = &files->items[kept - 1];
        if (!text_equal(file->path, last->path))
            files->items[kept++] = *file;
        else if (file->size != last->size || memcmp(file->bytes, last->bytes, file->size) != 0)
            return report_error(packer->driver, NULL, "two files would be packed as '%s'",
                                file->path);
    }
    files->count = kept;
    return true;
}

static void add_manifest(struct packer *packer, const variant_list *chosen)
{
    struct buffer text = {.arena = packer->arena};
    struct json_writer json = json_begin(&text, SDK_FORMAT);
    json_text(&json, "compiler", "hlsl-driver " PACKAGE_VERSION);
    describe_variants(&json, chosen);
    json_open(&json, "files", '[');
    VEC_FOR_EACH (file, &packer->files) {
        json_open(&json, NULL, '{');
        json_text(&json, "path", file->path);
        json_number(&json, "size", file->size);
        json_text(&json, "sha256", sha256_text(packer->arena, file->bytes, file->size));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    add_bytes(packer, SDK_MANIFEST, text.bytes, text.size);
}

bool sdk_package(struct driver *driver, const struct config *config, const struct options *options)
{
    struct packer packer = {.driver = driver,
                            .arena = driver->arena,
                            .archive_path = options->last[OPTION_OBJECT_FILE]};
    variant_list chosen = built_variants(driver->arena, config);
    if (!sdk_check_archive_name(driver, packer.archive_path) ||
        !narrow_variants(driver, &chosen, &options->variants))
        return false;
    if (chosen.count == 0)
        return report_error(driver, NULL, "'%s' has no build variants to pack", config->path);
    if (!add_config(&packer, config, &chosen) || !sdk_check_libraries(driver, config, &chosen) ||
        !add_tools(&packer) || !sort_files(&packer))
        return false;
    add_manifest(&packer, &chosen);
    struct buffer archive = {.arena = driver->arena};
    if (!sdk_make_archive(driver, packer.archive_path, &packer.files, &archive))
        return false;
    struct outputs outputs = {0};
    outputs_add(driver, &outputs, packer.archive_path, archive);
    return outputs_write(driver, &outputs);
}
