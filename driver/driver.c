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

static void replace_lone_returns(struct arena *arena, struct text_file *file)
{
    char *text = arena_text(arena, file->text, file->size);
    for (size_t i = 0; i < file->size; i++)
        if (text[i] == '\r' && text[i + 1] != '\n')
            text[i] = '\n';
    file->text = text;
}

const struct text_file *decode_text_file(struct driver *driver, const char *path,
                                         const struct file_content *content)
{
    struct arena *arena = driver->arena;
    struct text_file *file = ARENA_NEW(arena, struct text_file);
    *file = (struct text_file){path, content->bytes, content->size};
    struct buffer text = {.arena = arena};
    if (utf8_put_if_utf16(&text, &file->text, &file->size)) {
        file->text = buffer_text(&text);
        file->size = text.size;
    }
    if (memchr(file->text, '\r', file->size) != NULL)
        replace_lone_returns(arena, file);
    if (!path_is_device(path))
        VEC_PUSH(arena, &driver->texts_read, path);
    return file;
}

const struct text_file *read_text_file(struct driver *driver, const struct place *place,
                                       const char *what, const char *path)
{
    struct file_content content;
    if (driver->files.read(driver->files.self, driver->arena, path, &content) == FILE_OK)
        return decode_text_file(driver, path, &content);
    report_error(driver, place, "cannot read the %s '%s': %s", what, path, content.problem);
    return NULL;
}

struct place place_of_byte(const struct text_file *file, size_t offset)
{
    struct place place = {file, 1, 1};
    for (const char *next = file->text; next < file->text + MIN(offset, file->size); next++) {
        if (*next == '\n')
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

static struct look_alike find_look_alike(const char *text, const char *end)
{
    struct look_alike found = {0};
    while (text < end && found.name == NULL)
        found = utf8_look_alike(&text, end);
    return found;
}

/* A parser may stumble only on the line after the cause. Comments are left out. */
static struct look_alike find_look_alike_near(struct place *place)
{
    for (uint32_t last = place->line; place->line > 0 && place->line + 1 >= last; place->line--) {
        struct source_position position = place_position(place);
        const char *line = position.line_text, *end = line + strcspn(line, "#\r\n");
        place->column = 1;
        for (const char *next = line; next < end && !text_starts_with(next, "//");
             place->column++) {
            struct look_alike found = utf8_look_alike(&next, end);
            if (found.name != NULL)
                return found;
        }
    }
    return (struct look_alike){0};
}

void note_look_alike(struct driver *driver, const struct place *place, const char *message)
{
    struct place near = place != NULL ? *place : (struct place){0};
    struct look_alike found =
        near.file != NULL ? find_look_alike_near(&near) : (struct look_alike){0};
    if (found.name != NULL) {
        report(driver, SEVERITY_NOTE, &near, "%s (U+%04X) stands here", found.name, found.code);
        return;
    }
    found = find_look_alike(message, message + strlen(message));
    if (found.name != NULL)
        report(driver, SEVERITY_NOTE, NULL, "that holds %s (U+%04X)", found.name, found.code);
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
    note_look_alike(driver, place, message);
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
        position->line_text = diag_copy_line(driver->arena, &driver->diagnostics, position);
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
