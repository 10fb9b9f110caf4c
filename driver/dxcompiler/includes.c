/* includes.c: reads the disk for our handler, and asks the caller's. */
#include "driver/dxcompiler/includes.h"

#include "compiler/support/path.h"

struct loaded_file {
    struct loaded_file *earlier;
    const char *name;
    void *blob; /* NULL if it is missing */
};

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
            buffer_put_u8(&name, IS_WINDOWS ? '\\' : '/');
    return buffer_text(&name);
}

static bool has_name(const void *file, const void *name)
{
    return text_equal(((const struct loaded_file *)file)->name, name);
}

/* NULL if the file is missing. */
static void *load(struct includes *includes, const char *name)
{
    struct arena *arena = &includes->arena;
    uint64_t hash = hash_bytes(name, strlen(name));
    struct loaded_file *file = set_find(&includes->by_name, hash, has_name, name);
    if (file != NULL)
        return file->blob;
    const wchar_t *wide = widen(arena, name, strlen(name)).bytes;
    file = ARENA_NEW(arena, struct loaded_file);
    *file = (struct loaded_file){includes->newest, arena_text(arena, name, strlen(name)), NULL};
    set_add(arena, &includes->by_name, hash, file);
    includes->newest = file;
    void *handler = includes->handler;
    if (COM_METHODS(handler_methods, handler)->load(handler, wide, &file->blob) < 0)
        file->blob = NULL;
    return file->blob;
}

static void serve(struct includes *includes, const char *path, hlsl_include *include)
{
    bool is_binary = false;
    for (size_t i = 0; i < COUNT_OF(includes->binary_paths); i++)
        is_binary |=
            includes->binary_paths[i] != NULL && text_equal(includes->binary_paths[i], path);
    void *blob = load(includes, is_binary ? path : spell_path(&includes->arena, path));
    if (blob == NULL)
        return;
    struct dxc_buffer content = blob_content(blob);
    if (is_binary || convert_source(&includes->arena, &content))
        hlsl_include_serve(include, NULL, content.bytes, content.size);
    else
        hlsl_include_refuse(include, "its encoding cannot be read");
}

void includes_answer(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    struct includes *includes = context;
    jmp_buf on_failure;
    if (includes->arena.chunks == NULL)
        arena_init(&includes->arena, NULL);
    includes->arena.on_failure = &on_failure;
    if (setjmp(on_failure) == 0)
        serve(includes, query->name, include);
    else
        hlsl_include_refuse(include, "out of memory");
    includes->arena.on_failure = NULL;
}

void includes_free(struct includes *includes)
{
    for (const struct loaded_file *file = includes->newest; file != NULL; file = file->earlier)
        com_release(file->blob);
    arena_free(&includes->arena);
}
