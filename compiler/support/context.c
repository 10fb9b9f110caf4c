/* context.c: the start and the end of a compilation's shared state. */
#include "compiler/support/context.h"

void context_init(struct context *context, struct arena *arena)
{
    *context = (struct context){.arena = arena};
    arena_expect_heavy_use(arena);
    name_table_init(&context->names, arena);
    context->sources = sources_new(arena);
    diag_init(&context->diag, arena, context->sources);
}

void context_free(struct context *context)
{
    VEC_FOR_EACH (scratch, &context->scratch_arenas)
        arena_free(*scratch);
    context->scratch_arenas.count = 0;
}

struct arena *context_new_arena(struct context *context)
{
    if (context->idle_arenas.count != 0)
        return context->idle_arenas.items[--context->idle_arenas.count];
    struct arena *scratch = ARENA_NEW(context->arena, struct arena);
    arena_init_within(scratch, context->arena);
    VEC_PUSH(context->arena, &context->scratch_arenas, scratch);
    return scratch;
}

void context_return_arena(struct context *context, struct arena *scratch)
{
    arena_reset(scratch);
    VEC_PUSH(context->arena, &context->idle_arenas, scratch);
}

void context_fatal(struct context *context, source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(context->arena, format, arguments);
    va_end(arguments);
    context->diag.muted = 0;
    diag_error(&context->diag, loc, "%s", message);
    longjmp(*context->arena->on_failure, UNWIND_FATAL_ERROR);
}
