/* os_program.c: the running program and its command line, on Windows. */
#include "compiler/support/buffer.h"
#include "compiler/support/os.h"
#include "compiler/support/utf8.h"
#include "compiler/support/windows/win32.h"

/* The C library's, which splits the command line for wmain(). No header declares it. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands, int *mode);

/* Those of main() have been through the ANSI code page. */
text_list os_arguments(struct arena *arena, int argc, const char **argv)
{
    (void)argv;
    text_list arguments = {0};
    wchar_t **words, **environment;
    if (__wgetmainargs(&argc, &words, &environment, false, &(int){0}) < 0)
        arena_fail(arena);
    for (int i = 1; i < argc; i++) {
        struct buffer word = {.arena = arena};
        utf8_put_utf16(&word, (const uint8_t *)words[i], wcslen(words[i]) * sizeof(wchar_t), false);
        VEC_PUSH(arena, &arguments, buffer_text(&word));
    }
    return arguments;
}

const char *os_program_path(struct arena *arena)
{
    char path[PROCESS_PATH_SIZE];
    return win32_module_path(path, NULL)
               ? os_follow_links(arena, arena_text(arena, path, strlen(path)))
               : NULL;
}

const char *os_quote_word(struct arena *arena, const char *word)
{
    char *quoted = arena_alloc(arena, win32_quoted_size(word));
    win32_quote(quoted, word);
    return quoted;
}
