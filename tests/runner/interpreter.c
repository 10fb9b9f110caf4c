/* interpreter.c: reads the IR's text back, and gives the interpreter a script's buffers. */
#include "tests/runner/interpreter.h"

#include "compiler/ir/interpret/interpret.h"
#include "compiler/ir/text/text.h"
#include "compiler/ir/verify.h"

static void compare_texts(const char *written, const char *printed)
{
    if (text_equal(written, printed))
        return;
    size_t start = 0;
    for (size_t i = 0; written[i] == printed[i]; i++)
        start = written[i] == '\n' ? i + 1 : start;
    test_fail("the IR reads back differently:\n%.*s\n%.*s", (int)strcspn(written + start, "\n"),
              written + start, (int)strcspn(printed + start, "\n"), printed + start);
}

/* The module lasts until the next call. */
static const struct ir_module *load_module(const char *text)
{
    static struct arena arena;
    static struct context context;
    if (context.arena == NULL) {
        arena_init(&arena, NULL);
    } else {
        context_free(&context);
        arena_reset(&arena);
    }
    context_init(&context, &arena);

    struct buffer printed = {.arena = &arena};
    struct ir_module *module = ir_read(&context, "IR", text, strlen(text));
    if (module == NULL || !ir_verify(module, "reading")) {
        diag_render(&printed, &context.diag.list, "IR", DIAG_FORMAT_CLANG, false);
        test_fail("%s", buffer_text(&printed));
    }
    ir_print(&printed, module);
    compare_texts(text, buffer_text(&printed));
    return module;
}

void check_ir_text(const char *text)
{
    load_module(text);
}

static struct host_memory memory_of(struct resource *resource)
{
    if (resource->memory == NULL) {
        size_t size = resource_buffer_size(resource);
        resource_attach(resource, arena_alloc(test_arena(), size), size);
    }
    return (struct host_memory){resource->memory, resource->size};
}

static struct host_memory find_buffer(void *host, const char *name)
{
    return memory_of(script_resource(host, name));
}

const char *interpreter_run(struct script *script, const char *text)
{
    script_detach(script);
    VEC_FOR_EACH (resource, &script->resources)
        memory_of(*resource);
    struct dispatch dispatch = {
        .wave_size = script->wave_size, .find_buffer = find_buffer, .host = script};
    memcpy(dispatch.groups, script->groups, sizeof dispatch.groups);
    struct interpretation outcome = ir_interpret(load_module(text), &dispatch);
    if (outcome.problem != NULL && !outcome.is_unsupported)
        test_fail("%s", outcome.problem);
    return outcome.problem;
}
