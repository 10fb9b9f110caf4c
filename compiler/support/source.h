/* source.h: the texts of one compilation, and 32-bit places in them. */
#ifndef HLSL_SUPPORT_SOURCE_H
#define HLSL_SUPPORT_SOURCE_H

#include "compiler/support/name.h"

/* A byte of a file, or a token that a macro produced. */
typedef uint32_t source_loc;

enum {
    NO_LOC = 0
};

#define FIRST_EXPANSION_LOC 0x80000000U

/* Whether a macro produced the token at this place. */
static inline bool source_is_expansion(source_loc loc)
{
    return loc >= FIRST_EXPANSION_LOC;
}

struct sources;

struct sources *sources_new(struct arena *arena);

/* Registers a text, which must outlive `sources`. Byte n is at the returned place plus n. */
source_loc source_add(struct sources *sources, const char *path, const char *text, size_t size,
                      source_loc included_from);

/* The text last added is a library layer's, and so many bytes of its path say where that lies. */
void source_mark_layer(struct sources *sources, size_t root_length);

/* Puts `library` in place of those bytes, so that no output depends on them. */
void source_hide_layer_roots(struct sources *sources);

/* Registers one use of a macro whose replacement is the `size` bytes from `definition`. Returns
 * the place that stands for `definition` in this use, or NO_LOC when places have run out. */
source_loc source_add_expansion(struct sources *sources, name_id macro, source_loc use,
                                source_loc definition, uint32_t size);

/* A place that is `loc` to every function here but source_scope(), which gives `scope` for it and
 * zero for any other. So an instruction's place also says which inlined call it belongs to. */
source_loc source_add_scoped(struct sources *sources, source_loc loc, uint32_t scope);
uint32_t source_scope(const struct sources *sources, source_loc loc);

/* #line: the line after the one that holds `loc` is `line`, of `path` unless that is NULL. */
void source_set_line(struct sources *sources, source_loc loc, uint32_t line, const char *path);

/* One step from a token that a macro produced towards the file. */
struct source_expansion {
    name_id macro;
    source_loc use;     /* the macro's name where it was used */
    source_loc spelled; /* the token in the macro's definition */
};

/* False if `loc` is a byte of a file. */
bool source_find_expansion(const struct sources *sources, source_loc loc,
                           struct source_expansion *expansion);

/* `loc` itself, or the use of the outermost macro that produced it. */
source_loc source_file_loc(const struct sources *sources, source_loc loc);

/* The start of the file that holds `loc` or leads to it by #include, and that none includes. */
source_loc source_outermost(const struct sources *sources, source_loc loc);

/* These take a byte of a file. Each inclusion of a file has places of its own. */
source_loc source_start(const struct sources *sources, source_loc loc);
source_loc source_included_from(const struct sources *sources, source_loc loc);
const char *source_text_at(const struct sources *sources, source_loc loc);

struct source_text {
    const char *path, *text;
    uint32_t size;
    source_loc start;
};

/* The texts in the order in which they were added. False past the last. */
bool source_text_number(const struct sources *sources, uint32_t index, struct source_text *text);

/* Leaves the texts so far out of source_text_number(): they are not the program's. */
void source_restart_numbers(struct sources *sources);

struct line_directive {
    uint32_t offset, line;
    const char *path;
};

/* What source_set_line() was told of the file that holds `loc`. False past the last. */
bool source_line_directive(const struct sources *sources, source_loc loc, uint32_t index,
                           struct line_directive *directive);

/* A place as the user would name it: where the macro was used, and after any #line. */
struct source_position {
    const char *path;      /* NULL for NO_LOC */
    uint32_t line, column; /* from 1 */
    const char *line_text; /* not ended by NUL */
    uint32_t line_length;
};

struct source_position source_resolve(struct sources *sources, source_loc loc);

#endif
