/* diag.h: diagnostics are collected, never printed. Report a mistake once and go on. */
#ifndef HLSL_SUPPORT_DIAG_H
#define HLSL_SUPPORT_DIAG_H

#include "compiler/support/buffer.h"
#include "compiler/support/source.h"
#include "compiler/support/vec.h"

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

/* Needs nothing but its arena to stay valid. Notes follow the diagnostic that they explain. */
struct diagnostic {
    enum severity severity;
    struct source_position position;
    const char *message;
    const char *warning_name; /* as in -Wname, or NULL */
};

typedef VEC(struct diagnostic) diagnostic_list;

/* The position's line, for a diagnostic that will join the list. A generated shader can be one long
 * line with many warnings, so a recent copy is shared. */
const char *diag_copy_line(struct arena *arena, const diagnostic_list *list,
                           const struct source_position *position);

/* Why the code at hand is being compiled, such as the use of a template. While one is linked into
 * `diag.trail`, it follows each diagnostic as a note. */
struct diag_trail {
    const struct diag_trail *outer;
    source_loc loc;
    const char *message;
};

struct diag {
    struct arena *arena;
    struct sources *sources;
    diagnostic_list list;
    uint32_t error_count;
    uint32_t muted; /* while above zero, errors are only counted: for trial substitutions */
    const struct diag_trail *trail;
    const struct name_table *names; /* if set, notes name the macros that they come through */
    struct diag_policy *policy;
};

void diag_init(struct diag *diag, struct arena *arena, struct sources *sources);

/* Applies what follows -W in an option: "error", "no-conversion", "error=comma", "no-everything".
 */
void diag_configure(struct diag *diag, const char *setting);

/* The diagnostic pragmas, which hold from `loc` on. They must be given in the order read. */
void diag_pragma(struct diag *diag, source_loc loc, const char *setting);
void diag_pragma_push(struct diag *diag);
bool diag_pragma_pop(struct diag *diag, source_loc loc); /* false if nothing was pushed */

/* Carries the pragmas of an included file over to its includer, where reading goes on at `loc`. */
void diag_pragma_resume(struct diag *diag, source_loc loc);

/* A diagnostic that repeats an earlier one, in place and words, is dropped. */
COLD void diag_error(struct diag *diag, source_loc loc, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_verror(struct diag *diag, source_loc loc, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* `name` is DXC's name for the warning, where it has one. diag.c lists the others, which
 * -WX leaves alone. */
COLD void diag_warning(struct diag *diag, source_loc loc, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Dropped when the diagnostic before it was. */
COLD void diag_note(struct diag *diag, source_loc loc, const char *format, ...) PRINTF_LIKE(3, 4);

enum diag_format {
    DIAG_FORMAT_CLANG, /* file:line:column: error: message, then the line and a caret */
    DIAG_FORMAT_MSVC,
    DIAG_FORMAT_SARIF,
};

/* A diagnostic without a place is attributed to `program`. */
void diag_render(struct buffer *out, const diagnostic_list *list, const char *program,
                 enum diag_format format, bool color);

#endif
