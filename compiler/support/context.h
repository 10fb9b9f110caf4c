/* context.h: what every stage of one compilation shares. It dies with the compilation. */
#ifndef HLSL_SUPPORT_CONTEXT_H
#define HLSL_SUPPORT_CONTEXT_H

#include "compiler/support/diag.h"
#include "compiler/support/name.h"

struct context {
    struct arena *arena; /* a stage's own scratch arenas come from context_new_arena() */
    struct name_table names;
    struct sources *sources;
    struct diag diag;
    VEC(struct arena *) scratch_arenas, idle_arenas;
};

void context_init(struct context *context, struct arena *arena);

/* Frees the scratch arenas. The main one is the caller's. */
void context_free(struct context *context);

/* An arena that can be reset on its own, and is freed with the context. */
struct arena *context_new_arena(struct context *context);

/* Resets such an arena, whose memory then serves the next one that is asked for. */
void context_return_arena(struct context *context, struct arena *scratch);

/* Reports an error after which nothing useful can follow, such as a limit, and unwinds. */
_Noreturn void context_fatal(struct context *context, source_loc loc, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
