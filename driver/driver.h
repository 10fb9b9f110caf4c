/* driver.h: what the parts of the driver share during one command. They print nothing and keep no
 * other state, so each thread may have a driver of its own. */
#ifndef HLSL_DRIVER_DRIVER_H
#define HLSL_DRIVER_DRIVER_H

#include "compiler/support/diag.h"
#include "compiler/support/files.h"

#define PLUGIN_HOST "hlsl-plugin-host"
#define POOL_WORKER "hlsl-worker" PROGRAM_SUFFIX

struct driver;

/* Finds a symbol of a shared object. Returns the problem, or NULL. */
typedef const char *symbol_loader(struct driver *driver, const char *path, const char *name,
                                  const void **symbol);

struct driver {
    struct arena *arena;
    struct file_provider files;
    const char *program_folder; /* the shipped configuration is found from here */
    symbol_loader *load_symbol; /* NULL where plug-ins cannot be loaded */
    text_list arguments;        /* of the command, with response files expanded */
    text_list files_read;       /* by the core, so that diagnostics never replace one */
    text_list texts_read;       /* by the driver itself; no output replaces one */
    struct buffer output;       /* for the standard output */
    diagnostic_list diagnostics;
    uint32_t error_count;
};

void driver_init(struct driver *driver, struct arena *arena, const char *program_folder);

/* A driver for an attempt whose diagnostics may be thrown away. */
struct driver driver_trial(const struct driver *driver, struct arena *arena);

/* It lies beside the program in a build tree, and in libexec/ under an installation's prefix. */
const char *helper_program_path(struct driver *driver, const char *name);

/* In UTF-8, whatever it was stored in. A CR alone has become a line feed. */
struct text_file {
    const char *path;
    const char *text; /* ends in NUL */
    size_t size;
};

struct place {
    const struct text_file *file;
    uint32_t line, column; /* from 1, in characters */
};

struct place place_of_byte(const struct text_file *file, size_t offset);
struct source_position place_position(const struct place *place);

/* Reports a failure at `place`, calling the file `what`, and returns NULL. */
const struct text_file *read_text_file(struct driver *driver, const struct place *place,
                                       const char *what, const char *path);
const struct text_file *decode_text_file(struct driver *driver, const char *path,
                                         const struct file_content *content);

/* `place` may be NULL. report_error() returns false, for its caller to pass on. */
bool report_error(struct driver *driver, const struct place *place, const char *format, ...)
    PRINTF_LIKE(3, 4);
void report(struct driver *driver, enum severity severity, const struct place *place,
            const char *format, ...) PRINTF_LIKE(4, 5);

/* After an error: names a smart quote or the like that is near its place or in its message.
 * report_error() does so itself. */
void note_look_alike(struct driver *driver, const struct place *place, const char *message);

/* Copies a diagnostic that lives in another arena. */
void report_copy(struct driver *driver, const struct diagnostic *diagnostic);

/* Reports that `name` is none of `known`, with the nearest of them or else all. Returns false. */
bool report_unknown(struct driver *driver, const struct place *place, const char *what,
                    const char *name, const text_list *known);

#endif
