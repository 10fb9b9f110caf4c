/* archive.c: writes files as a tar or zip archive that says nothing of when, where or by whom. */
#include "compiler/support/path.h"
#include "driver/sdk/sdk.h"

#define WIN32_LEAN_AND_MEAN /* on Windows, these bring in windows.h */
#include <archive.h>
#include <archive_entry.h>

enum {
    FIXED_TIME = 946684800 /* the start of 2000; zip cannot say 1970 */
};

static bool is_zip(const char *path)
{
    return text_ends_with(path, ".zip");
}

static bool is_gzip(const char *path)
{
    return text_ends_with(path, ".tar.gz") || text_ends_with(path, ".tgz");
}

bool sdk_check_archive_name(struct driver *driver, const char *path)
{
    return is_zip(path) || is_gzip(path) || text_ends_with(path, ".tar") ||
           report_error(driver, NULL, "'%s' must end in .tar.gz, .tgz, .tar or .zip", path);
}

static la_ssize_t append(struct archive *writer, void *buffer, const void *bytes, size_t size)
{
    (void)writer;
    buffer_append(buffer, bytes, size);
    return (la_ssize_t)size;
}

static bool choose_format(struct archive *writer, const char *path)
{
    if (is_zip(path))
        return archive_write_set_format_zip(writer) == ARCHIVE_OK;
    if (archive_write_set_format_gnutar(writer) != ARCHIVE_OK)
        return false;
    return !is_gzip(path) ||
           (archive_write_add_filter_gzip(writer) == ARCHIVE_OK &&
            archive_write_set_filter_option(writer, "gzip", "timestamp", NULL) == ARCHIVE_OK);
}

static bool add_entry(struct arena *arena, struct archive *writer, const struct sdk_file *file)
{
    struct archive_entry *entry = archive_entry_new();
    if (entry == NULL)
        return false;
    archive_entry_set_pathname_utf8(entry, path_join(arena, SDK_FOLDER, file->path));
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, file->is_program ? 0755 : 0644);
    archive_entry_set_mtime(entry, FIXED_TIME, 0);
    archive_entry_set_size(entry, (la_int64_t)file->size);
    bool added = archive_write_header(writer, entry) == ARCHIVE_OK &&
                 archive_write_data(writer, file->bytes, file->size) == (la_ssize_t)file->size;
    archive_entry_free(entry);
    return added;
}

bool sdk_make_archive(struct driver *driver, const char *path, const sdk_file_list *files,
                      struct buffer *archive)
{
    struct archive *writer = archive_write_new();
    if (writer == NULL)
        arena_fail(driver->arena);
    bool written =
        choose_format(writer, path) &&
        archive_write_set_format_option(writer, NULL, "hdrcharset", "UTF-8") == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK &&
        archive_write_open(writer, archive, NULL, append, NULL) == ARCHIVE_OK;
    VEC_FOR_EACH (file, files)
        written = written && add_entry(driver->arena, writer, file);
    written = written && archive_write_close(writer) == ARCHIVE_OK;
    if (!written) {
        const char *problem = archive_error_string(writer);
        report_error(driver, NULL, "cannot make the archive: %s",
                     problem != NULL ? problem : "out of memory");
    }
    archive_write_free(writer);
    return written;
}
