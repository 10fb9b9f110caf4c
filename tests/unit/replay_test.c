/* replay_test.c: a recorded file preprocesses to what a scanned one does, whatever it holds. */
#include "compiler/preprocess/preprocess.h"
#include "compiler/preprocess/replay.h"
#include "tests/unit/fixture.h"

enum {
    SEED_COUNT = 600,
    PIECES_PER_FILE = 60,
};

/* The first are common. The last read differently in a directive, or make the lexer speak. */
static const char pieces[][40] = {
    "\n",
    " ",
    "x",
    "y1",
    "A",
    "F(",
    ")",
    ",",
    "1.5e+3",
    "<<=",
    "float",
    "\r\n",
    "\"a\\\nb\"",
    "#",
    "\\\n",
    "// c\n",
    "/* c\n */",
    "__LINE__",
    "_Pragma(\"once\")",
    "\n#define F(a, b) a##b #a",
    "\n#undef A",
    "\n#if A\nskipped '\n#else\ntaken\n#endif\n",
    "\n#include \"part.h\"\n",
    "\n#if 0\n\"/*\n#endif\n",
    "\n#line 7\n",
    "\n#pragma x y",
    "\n#warning it's /*\n",
    "\n#include <a/*b>\n",
    "*/",
    "'",
    "\r",
    "\xc2\xa0",
};

static struct file_content make_file(struct arena *arena, uint32_t *seed)
{
    struct buffer text = {.arena = arena};
    for (unsigned i = 0; i < PIECES_PER_FILE; i++) {
        *seed = *seed * 1664525 + 1013904223;
        size_t choices = (*seed >> 28) == 0 ? COUNT_OF(pieces) : COUNT_OF(pieces) - 6;
        const char *piece = pieces[(*seed >> 8) % choices];
        buffer_puts(&text, piece);
    }
    size_t size = text.size;
    memset(buffer_extend(&text, FILE_PADDING), 0, FILE_PADDING);
    return (struct file_content){.bytes = (const char *)text.bytes, .size = size, .lasts = true};
}

/* The main file, then the one that stands for all others. That one has a guard. */
static enum file_status read_file(void *self, struct arena *arena, const char *path,
                                  struct file_content *content)
{
    (void)arena;
    *content = ((const struct file_content *)self)[!text_equal(path, "main.hlsl")];
    return FILE_OK;
}

static struct file_content guard_file(struct arena *arena, struct file_content inner)
{
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "#ifndef GUARD\n#define GUARD\n%s\n#endif", inner.bytes);
    inner.size = text.size;
    memset(buffer_extend(&text, FILE_PADDING), 0, FILE_PADDING);
    inner.bytes = (const char *)text.bytes;
    return inner;
}

static void preprocess_until_unwound(struct context *context, const struct compile_request *request,
                                     struct file_content *files, struct preprocessed *unit)
{
    jmp_buf on_failure;
    context->arena->on_failure = &on_failure;
    if (setjmp(on_failure) == 0)
        preprocess(context, request, &(struct capabilities){0},
                   &(struct file_provider){.self = files, .read = read_file}, unit);
    context->arena->on_failure = NULL;
}

static const char *describe(struct arena *arena, struct file_content *files, const char *define,
                            struct token_store *store)
{
    struct context context;
    context_init(&context, arena);
    struct compile_request request = {
        .path = "main.hlsl", .target.triple = "", .defines = {&define, 1, 1}, .token_store = store};
    struct preprocessed unit;
    preprocess_until_unwound(&context, &request, files, &unit);
    struct buffer text = {.arena = arena};
    VEC_FOR_EACH (token, &unit.tokens)
        buffer_printf(&text, "%d %d %u %s\n", token->kind, token->flags, token->loc,
                      token_text(&context.names, token));
    VEC_FOR_EACH (diagnostic, &context.diag.list)
        buffer_printf(&text, "%u:%u %s\n", diagnostic->position.line, diagnostic->position.column,
                      diagnostic->message);
    context_free(&context);
    return buffer_text(&text);
}

static void replay_gives_what_scanning_gives(void **state)
{
    struct context *context = *state;
    struct token_store *store = token_store_new(context->arena);
    struct arena scratch;
    arena_init(&scratch, NULL);
    for (uint32_t i = 0, seed = 1; i < SEED_COUNT; i++) {
        struct file_content files[2] = {make_file(context->arena, &seed)};
        files[1] = guard_file(context->arena, make_file(context->arena, &seed));
        for (int value = 0; value <= 1; value++) {
            const char *define = value ? "A=1" : "A=0";
            assert_string_equal(describe(&scratch, files, define, NULL),
                                describe(&scratch, files, define, store));
        }
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

static void a_directive_ends_before_the_last_comments(void **state)
{
    struct context *context = *state;
    static const char text[16 + FILE_PADDING] = "#if // a\n// b";
    struct file_content file = {.bytes = text, .size = strlen(text), .lasts = true};
    const char *replayed = describe(context->arena, &file, "A", token_store_new(context->arena));
    assert_non_null(strstr(replayed, "1:9 expected a value"));
}

/* Were it scanned again, the change would show. */
static void a_file_is_scanned_once(void **state)
{
    struct context *context = *state;
    struct token_store *store = token_store_new(context->arena);
    char text[16 + FILE_PADDING] = "first second A";
    struct file_content file = {.bytes = text, .size = strlen(text), .lasts = true};
    describe(context->arena, &file, "A=0", store);
    text[strlen("first ")] = 'S';
    assert_non_null(strstr(describe(context->arena, &file, "A=1", store), "second"));
    assert_non_null(strstr(describe(context->arena, &file, "A=1", NULL), "Second"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(replay_gives_what_scanning_gives),
        TEST(a_directive_ends_before_the_last_comments),
        TEST(a_file_is_scanned_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
