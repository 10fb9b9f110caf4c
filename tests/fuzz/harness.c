/* harness.c: what every run of a harness starts and ends with. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

harness *harness_named(const char *name)
{
#define TRY_HARNESS(each)        \
    if (text_equal(name, #each)) \
        return fuzz_##each;
    HARNESSES(TRY_HARNESS)
    return NULL;
}

void finding(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("finding: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    abort();
}

const struct config *shipped_config(void)
{
    static struct arena arena;
    static const struct config *config;
    if (config == NULL) {
        struct driver driver;
        arena_init(&arena, NULL);
        driver_init(&driver, &arena, SOURCE_FOLDER);
        config = config_load(&driver, NULL, NULL);
    }
    assert(config != NULL);
    return config;
}

const uint8_t *exact_bytes(struct arena *arena, const struct file_content *input)
{
    return arena_copy(arena, input->bytes, input->size);
}

static void check_diagnostics(const struct driver *driver)
{
    struct buffer text = {.arena = driver->arena};
    diag_render(&text, &driver->diagnostics, "fuzz", DIAG_FORMAT_SARIF, false);
    text.size = 0;
    diag_render(&text, &driver->diagnostics, "fuzz", DIAG_FORMAT_CLANG, false);
    VEC_FOR_EACH (diagnostic, &driver->diagnostics)
        if (text_starts_with(diagnostic->message, "internal error"))
            finding("%s", diagnostic->message);
}

bool harness_run(harness *run, const void *bytes, size_t size)
{
    struct arena arena;
    arena_init(&arena, NULL);
    struct file_content input = {.size = size};
    input.bytes = memcpy(arena_zalloc(&arena, size + FILE_PADDING), bytes, size);
    sandbox_serve(&input);
    struct driver driver;
    driver_init(&driver, &arena, SOURCE_FOLDER);
    bool is_accepted = run(&driver, &input);
    check_diagnostics(&driver);
    arena_free(&arena);
    return is_accepted;
}
