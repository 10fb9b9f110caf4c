/* os.h: the operating system. Nothing outside compiler/support calls it directly.
 * Paths are UTF-8. A function that returns `const char *problem` returns NULL on success. */
#ifndef HLSL_SUPPORT_OS_H
#define HLSL_SUPPORT_OS_H

#include "compiler/support/files.h"

enum os_stream {
    OS_STDOUT = 1,
    OS_STDERR,
};

enum file_status os_read_file(struct arena *arena, const char *path, struct file_content *content);
bool os_list_folder(struct arena *arena, const char *folder, text_list *names);
bool os_is_folder(const char *path);
bool os_same_file(const char *a, const char *b);

/* Equal for all paths to one file, and seldom for others. Zero if there is no such file. */
uint64_t os_file_hash(const char *path);

/* Replaces the file whole or leaves it as it was. Devices and pipes are written in place. */
const char *os_write_file(struct arena *arena, const char *path, const void *bytes, size_t size);

/* The same in two steps, so that several files can be replaced together. Where the system allows,
 * nothing is left of a pending file if the process is killed. */
struct os_pending_file {
    const char *path;
    uint32_t serial;       /* differs among those that are pending at once */
    const char *temporary; /* its name so far, if it has one */
    os_handle file;
    bool is_nameless;
};

const char *os_prepare_file(struct arena *arena, struct os_pending_file *pending, const void *bytes,
                            size_t size);

/* Due after os_prepare_file(), whatever its outcome. */
const char *os_settle_file(struct arena *arena, const struct os_pending_file *pending, bool keep);

/* Removes the pending files that killed processes have left in a folder. */
void os_sweep_folder(struct arena *arena, const char *folder);

/* The file that writing to `path` would replace. */
const char *os_follow_links(struct arena *arena, const char *path);

/* From now on, a closed pipe or a limit on a file's size is a problem like any other. */
void os_survive_failed_writes(void);

/* Makes the folder and any missing parents. */
const char *os_make_folders(struct arena *arena, const char *path);

const char *os_write_stream(enum os_stream stream, const void *bytes, size_t size);
bool os_is_terminal(enum os_stream stream);

/* What main() was given after the program's name. */
text_list os_arguments(struct arena *arena, int argc, const char **argv);

/* The word as one argument in a command line: for sh, or on Windows for CreateProcess(). */
const char *os_quote_word(struct arena *arena, const char *word);

/* The running program's own path with links resolved, or NULL. */
const char *os_program_path(struct arena *arena);

/* Becomes that program. Returns only if it cannot, with the problem. Windows has no such thing. */
const char *os_replace_process(struct arena *arena, const char *path, const text_list *arguments);

/* The shared object stays loaded. Not for a program that is linked with a static C library. */
const char *os_load_symbol(struct arena *arena, const char *path, const char *name,
                           const void **symbol);

/* A monotonic clock. */
uint64_t os_nanoseconds(void);

enum {
    OS_HUGE_PAGE_SIZE = 2 << 20
};

/* Zeroed pages for arenas, or NULL. A multiple of OS_HUGE_PAGE_SIZE asks for huge pages. */
void *os_map_pages(size_t size);
void os_unmap_pages(void *pages, size_t size);

/* Lets the main thread's stack hold the deepest nesting that the limits allow. */
void os_reserve_stack(void);

#endif
