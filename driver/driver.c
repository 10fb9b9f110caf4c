/* driver.c: the driver's diagnostics, and the files that they point into. */
#include "driver/driver.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "compiler/support/suggest.h"
#include "compiler/support/utf8.h"
#include "driver/text.h"

enum {
    MAX_CHOICES_LISTED = 16
};

void driver_init(struct driver *driver, struct arena *arena, const char *program_folder)
{
    *driver = (struct driver){
        .arena = arena,
        .files = disk_files(),
        .program_folder = program_folder,
        .output = {.arena = arena},
    };
}

struct driver driver_trial(const struct driver *driver, struct arena *arena)
{
    struct driver trial;
    driver_init(&trial, arena, driver->program_folder);
    trial.files = driver->files;
    trial.load_symbol = driver->load_symbol;
    trial.arguments = driver->arguments;
    return trial;
}

const char *helper_program_path(struct driver *driver, const char *name)
{
    struct arena *arena = driver->arena;
    text_list names = {0};
    if (os_list_folder(arena, driver->program_folder, &names) && list_has(&names, name))
        return path_join(arena, driver->program_folder, name);
    return path_join(arena, path_folder(arena, driver->program_folder),
                     text_concat(arena, "libexec/", name));
}

const struct text_file *decode_text_file(struct arena *arena, const char *path,
                                         const struct file_content *content)
{
    struct text_file *file = ARENA_NEW(arena, struct text_file);
    *file = (struct text_file){path, content->bytes, content->size};
    bool big_endian = text_starts_with(file->text, "\xfe\xff");
    if (big_endian || text_starts_with(file->text, "\xff\xfe")) {
        struct buffer text = {.arena = arena};
        utf8_put_utf16(&text, (const uint8_t *)file->text + 2, file->size - 2, big_endian);
        file->text = buffer_text(&text);
        file->size = text.size;
    } else if (text_starts_with(file->text, "\xef\xbb\xbf")) {
        file->text += 3;
        file->size -= 3;
    }
    return file;
}

const struct text_file *read_text_file(struct driver *driver, const struct place *place,
                                       const char *what, const char *path)
{
    struct file_content content;
    if (driver->files.read(driver->files.self, driver->arena, path, &content) == FILE_OK)
        return decode_text_file(driver->arena, path, &content);
    report_error(driver, place, "cannot read the %s '%s': %s", what, path, content.problem);
    return NULL;
}

struct place place_of_byte(const struct text_file *file, size_t offset)
{
    struct place place = {file, 1, 1};
    for (const char *next = file->text; next < file->text + MIN(offset, file->size); next++) {
        if (*next == '\n' || (*next == '\r' && next[1] != '\n'))
            place = (struct place){file, place.line + 1, 1};
        else
            place.column += (*next & 0xc0) != 0x80;
    }
    return place;
}

struct source_position place_position(const struct place *place)
{
    if (place == NULL || place->file == NULL)
        return (struct source_position){0};
    const char *start = place->file->text;
    for (uint32_t line = 1; line < place->line && *start != '\0'; line++) {
        start += strcspn(start, "\r\n");
        start += text_starts_with(start, "\r\n") ? 2 : *start != '\0';
    }
    const char *end = start + strcspn(start, "\r\n");
    const char *at = start;
    for (uint32_t column = 1; column < place->column && at < end; column++)
        utf8_decode(&at, end);
    return (struct source_position){place->file->path, place->line, (uint32_t)(at - start) + 1,
                                    start, (uint32_t)(end - start)};
}

static void add(struct driver *driver, struct diagnostic diagnostic)
{
    driver->error_count += diagnostic.severity == SEVERITY_ERROR;
    VEC_PUSH(driver->arena, &driver->diagnostics, diagnostic);
}

void report(struct driver *driver, enum severity severity, const struct place *place,
            const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(driver->arena, format, arguments);
    va_end(arguments);
    add(driver, (struct diagnostic){severity, place_position(place), message, NULL});
}

bool report_error(struct driver *driver, const struct place *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(driver->arena, format, arguments);
    va_end(arguments);
    report(driver, SEVERITY_ERROR, place, "%s", message);
    return false;
}

void report_copy(struct driver *driver, const struct diagnostic *diagnostic)
{
    struct diagnostic copy = *diagnostic;
    struct source_position *position = &copy.position;
    copy.message = text_copy(driver->arena, copy.message);
    copy.warning_name = text_copy(driver->arena, copy.warning_name);
    position->path = text_copy(driver->arena, position->path);
    if (position->line_text != NULL)
        position->line_text = arena_text(driver->arena, position->line_text, position->line_length);
    add(driver, copy);
}

bool report_unknown(struct driver *driver, const struct place *place, const char *what,
                    const char *name, const text_list *known)
{
    struct suggestion nearest = {.wanted = name};
    VEC_FOR_EACH (candidate, known)
        suggestion_offer(&nearest, *candidate);
    const char *help = "";
    if (nearest.best != NULL)
        help = arena_printf(driver->arena, "; did you mean '%s'?", nearest.best);
    else if (known->count > 0 && known->count <= MAX_CHOICES_LISTED)
        help = arena_printf(driver->arena, "; the choices are %s",
                            list_join(driver->arena, known, ", "));
    return report_error(driver, place, "unknown %s '%s'%s", what, name, help);
}
