/* fixture.h: for unit tests whose state is a fresh context. */
#ifndef HLSL_TESTS_FIXTURE_H
#define HLSL_TESTS_FIXTURE_H

#include "compiler/support/context.h"

#include <cmocka.h>

struct fixture {
    struct arena arena;
    struct context context;
};

static inline int set_up(void **state)
{
    struct fixture *fixture = test_malloc(sizeof *fixture);
    arena_init(&fixture->arena, NULL);
    context_init(&fixture->context, &fixture->arena);
    *state = &fixture->context;
    return 0;
}

static inline int tear_down(void **state)
{
    struct context *context = *state;
    struct arena *arena = context->arena;
    context_free(context);
    arena_free(arena);
    test_free(arena);
    return 0;
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

/* The one diagnostic so far holds the text. It is then forgotten. */
static inline void assert_error(struct context *context, const char *text)
{
    assert_int_equal(context->diag.list.count, 1);
    const char *message = context->diag.list.items[0].message;
    if (strstr(message, text) == NULL)
        fail_msg("'%s' lacks '%s'", message, text);
    diag_init(&context->diag, context->arena, context->sources);
}

#endif
