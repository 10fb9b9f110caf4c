/* verify.c: compares an unpacked SDK with its manifest. */
#include "compiler/support/json_writer.h"
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/sdk/sdk.h"
#include "driver/sha256.h"
#include "driver/text.h"

#include <jansson.h>

static void verify_file(struct driver *driver, const char *root, const char *path,
                        const char *digest)
{
    struct arena *arena = driver->arena;
    struct file_content content;
    enum file_status status = os_read_file(arena, path_join(arena, root, path), &content);
    if (status == FILE_MISSING)
        report_error(driver, NULL, "missing: %s", path);
    else if (status != FILE_OK)
        report_error(driver, NULL, "unreadable: %s: %s", path, content.problem);
    else if (!text_equal(digest, sha256_text(arena, content.bytes, content.size)))
        report_error(driver, NULL, "changed: %s", path);
}

static bool verify_listed(struct driver *driver, const char *root, json_t *manifest,
                          text_list *listed)
{
    const char *format;
    int version;
    json_t *files;
    if (json_unpack(manifest, "{s:s, s:i}", "format", &format, "version", &version) != 0 ||
        !text_equal(format, SDK_FORMAT))
        return report_error(driver, NULL, "the %s in '%s' is not an SDK's", SDK_MANIFEST, root);
    if (version > JSON_FORMAT_VERSION)
        return report_error(driver, NULL, "the manifest has version %d; this program reads %d",
                            version, JSON_FORMAT_VERSION);
    if (json_unpack(manifest, "{s:o}", "files", &files) != 0 || json_array_size(files) == 0)
        return report_error(driver, NULL, "the manifest lists no files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const char *path, *digest;
        if (json_unpack(json_array_get(files, i), "{s:s, s:s}", "path", &path, "sha256", &digest) !=
                0 ||
            path_escapes(driver->arena, path))
            return report_error(
                driver, NULL,
                "file %zu of the manifest needs a 'sha256', and a 'path' within the SDK", i + 1);
        verify_file(driver, root, path, digest);
        VEC_PUSH(driver->arena, listed, text_copy(driver->arena, path));
    }
    return true;
}

/* The compiler would read a file that was put into a layer. */
static void find_added(struct driver *driver, const char *root, text_list *listed)
{
    const char *folder = path_join(driver->arena, root, INSTALLED_CONFIG_FOLDER);
    text_list present = {0};
    if (!os_is_folder(folder) || !list_tree(driver, folder, &present))
        return;
    list_sort(listed);
    VEC_FOR_EACH (name, &present) {
        const char *path = path_join(driver->arena, INSTALLED_CONFIG_FOLDER, *name);
        if (!sorted_has(listed, path))
            report_error(driver, NULL, "added: %s", path);
    }
}

bool sdk_verify(struct driver *driver, const char *folder)
{
    const char *root = sdk_find(driver, folder);
    if (root == NULL)
        return false;
    const struct text_file *file =
        read_text_file(driver, NULL, "manifest", path_join(driver->arena, root, SDK_MANIFEST));
    if (file == NULL)
        return false;
    json_error_t error;
    json_t *manifest = json_loadb(file->text, file->size, JSON_REJECT_DUPLICATES, &error);
    if (manifest == NULL) {
        struct place place = place_of_byte(file, (size_t)error.position);
        return report_error(driver, &place, "invalid JSON: %s", error.text);
    }
    text_list listed = {0};
    if (verify_listed(driver, root, manifest, &listed))
        find_added(driver, root, &listed);
    json_decref(manifest);
    if (driver->error_count == 0)
        buffer_printf(&driver->output, "%u files are as they were packed\n", listed.count);
    return driver->error_count == 0;
}
