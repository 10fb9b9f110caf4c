/* source.h: the texts of one compilation, and 32-bit places in them. */
#ifndef HLSL_SUPPORT_SOURCE_H
#define HLSL_SUPPORT_SOURCE_H

#include "compiler/support/arena.h"

/* A byte of a file, or a token that a macro produced. */
typedef uint32_t source_loc;

enum {
    NO_LOC = 0
};

struct sources;

struct sources *sources_new(struct arena *arena);

/* Registers a text, which must outlive `sources`. Byte n is at the returned place plus n. */
source_loc source_add(struct sources *sources, const char *path, const char *text, size_t size,
                      source_loc included_from);

/* A place as the user would name it: where the macro was used, and after any #line. */
struct source_position {
    const char *path;      /* NULL for NO_LOC */
    uint32_t line, column; /* from 1 */
    const char *line_text; /* not ended by NUL */
    uint32_t line_length;
};

struct source_position source_resolve(struct sources *sources, source_loc loc);

#endif
