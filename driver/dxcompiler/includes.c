/* includes.c: reads the disk for our handler, and asks the caller's. */
#include "driver/dxcompiler/includes.h"

#include "compiler/support/os.h"
#include "compiler/support/os_host.h"
#include "compiler/support/path.h"
#include "driver/dxcompiler/scratch.h"

#include <stdlib.h>

struct handler_methods {
    struct unknown_methods unknown;
    hresult(COM_CALL *load)(void *self, const wchar_t *path, void **blob);
};

struct loaded_file {
    struct loaded_file *next;
    void *blob; /* NULL if it is missing */
    char name[];
};

static hresult read_file(struct arena *arena, const wchar_t *path, uint32_t code_page, void **blob)
{
    struct file_content file;
    enum file_status status = os_read_file(arena, narrow(arena, path), &file);
    if (status != FILE_OK)
        return status == FILE_MISSING ? COM_FILE_NOT_FOUND : COM_ACCESS_DENIED;
    struct dxc_buffer content = {file.bytes, file.size, code_page};
    if (code_page != CODE_PAGE_UNKNOWN)
        content = without_order_mark(content);
    /* The blob has the file's size, whereas a copy of text would count a NUL. */
    void *copy = blob_of_bytes(content.bytes, content.size);
    if (copy == NULL)
        return COM_OUT_OF_MEMORY;
    content.bytes = blob_content(copy).bytes;
    hresult outcome = com_give(blob_view(content, copy), blob);
    com_release(copy);
    return outcome;
}

hresult load_file(const wchar_t *path, const uint32_t *code_page, void **blob)
{
    if (path == NULL || blob == NULL)
        return com_refuse(COM_POINTER, blob);
    *blob = NULL;
    RETURN_WITH_SCRATCH(
        read_file(scratch, path, code_page != NULL ? *code_page : CODE_PAGE_UNKNOWN, blob));
}

static hresult COM_CALL load_from_disk(void *self, const wchar_t *path, void **blob)
{
    (void)self;
    return load_file(path, NULL, blob);
}

static const struct handler_methods disk_methods = {UNKNOWN_METHODS, load_from_disk};

void *disk_handler_new(void)
{
    return com_new(sizeof(struct com_object), &disk_methods, COM_BIT(IID_INCLUDE_HANDLER), NULL);
}

bool is_disk_handler(void *handler)
{
    return COM_METHODS(handler_methods, handler) == &disk_methods;
}

static bool is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

/* Handlers look files up by DXC's spelling: the system's separator, never doubled but at the start
 * of a share's name, and `./` before a relative path. */
static const char *spell_path(struct arena *arena, const char *path)
{
    bool is_rooted = path_is_absolute(path) || is_separator(path[0]) ||
                     (path[0] == '.' && is_separator(path[1]));
    const char *whole = is_rooted ? path : arena_printf(arena, "./%s", path);
    struct buffer name = {.arena = arena};
    for (size_t i = 0; whole[i] != '\0'; i++)
        if (!is_separator(whole[i]))
            buffer_put_u8(&name, (uint8_t)whole[i]);
        else if (i <= 1 || !is_separator(whole[i - 1]))
            buffer_put_u8(&name, (uint8_t)os_host_separator());
    return buffer_text(&name);
}

/* NULL if memory runs out. */
static const struct loaded_file *load(struct arena *arena, struct includes *includes,
                                      const char *name)
{
    for (const struct loaded_file *file = includes->loaded; file != NULL; file = file->next)
        if (text_equal(file->name, name))
            return file;
    const wchar_t *wide = widen(arena, name, strlen(name)).bytes;
    struct loaded_file *file = calloc(1, sizeof *file + strlen(name) + 1);
    if (file == NULL)
        return NULL;
    memcpy(file->name, name, strlen(name));
    file->next = includes->loaded;
    includes->loaded = file;
    if (COM_METHODS(handler_methods, includes->handler)
            ->load(includes->handler, wide, &file->blob) < 0)
        file->blob = NULL;
    return file;
}

static hresult serve(struct arena *arena, struct includes *includes, const char *path,
                     hlsl_include *include)
{
    bool is_binary = false;
    for (size_t i = 0; i < COUNT_OF(includes->binary_paths); i++)
        is_binary |=
            includes->binary_paths[i] != NULL && text_equal(includes->binary_paths[i], path);
    const struct loaded_file *file =
        load(arena, includes, is_binary ? path : spell_path(arena, path));
    if (file == NULL || file->blob == NULL)
        return file == NULL ? COM_OUT_OF_MEMORY : COM_OK;
    struct dxc_buffer content = blob_content(file->blob);
    if (!is_binary && !convert_to_utf8(arena, &content))
        return COM_BAD_ENCODING;
    hlsl_include_serve(include, NULL, content.bytes, content.size);
    return COM_OK;
}

static hresult try_to_serve(struct includes *includes, const char *path, hlsl_include *include)
{
    RETURN_WITH_SCRATCH(serve(scratch, includes, path, include));
}

void includes_answer(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    hresult status = try_to_serve(context, query->name, include);
    if (status != COM_OK)
        hlsl_include_refuse(include, status == COM_BAD_ENCODING ? "its encoding cannot be read"
                                                                : "out of memory");
}

void includes_free(struct includes *includes)
{
    while (includes->loaded != NULL) {
        struct loaded_file *file = includes->loaded;
        includes->loaded = file->next;
        com_release(file->blob);
        free(file);
    }
}
