/* os_program.c: the running program and command lines, where the system is POSIX. */
#include "compiler/support/buffer.h"
#include "compiler/support/os.h"

#include <errno.h>
#include <unistd.h>

text_list os_arguments(struct arena *arena, int argc, const char **argv)
{
    text_list arguments = {0};
    for (int i = 1; i < argc; i++)
        VEC_PUSH(arena, &arguments, argv[i]);
    return arguments;
}

const char *os_replace_process(struct arena *arena, const char *path, const text_list *arguments)
{
    char **all = ARENA_ARRAY(arena, char *, arguments->count + 2);
    all[0] = (char *)path;
    for (uint32_t i = 0; i < arguments->count; i++)
        all[i + 1] = (char *)arguments->items[i];
    execv(path, all);
    return strerror(errno);
}

const char *os_quote_word(struct arena *arena, const char *word)
{
    struct buffer quoted = {.arena = arena};
    buffer_puts(&quoted, "'");
    for (; *word != '\0'; word++)
        buffer_append(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    buffer_puts(&quoted, "'");
    return buffer_text(&quoted);
}
