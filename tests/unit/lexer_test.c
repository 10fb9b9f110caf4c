/* lexer_test.c: the quick ways through text agree with the plain ones. */
#include "compiler/preprocess/lexer.h"
#include "compiler/preprocess/literal.h"
#include "compiler/support/files.h"
#include "tests/unit/fixture.h"

#include <stdlib.h>

enum {
    TEXT_COUNT = 400,
    PIECES_PER_TEXT = 300,
    NUMBER_COUNT = 50000,
};

static uint32_t random_below(uint64_t *state, size_t bound)
{
    *state = hash_mix(*state, 1);
    return (uint32_t)(*state % bound);
}

static struct lexer random_text(struct context *context, uint64_t *state)
{
    static const char bytes[] = "()[]{},;?~:.#+-*/%&|^<>!=019exr_$@\\'\" \t\n\n\v\x1a\x80";
    static const char pieces[][80] = {
        " ",
        "\r\n    ",
        "name",
        "if",
        "sixteen_letters_",
        "seventeen_letters",
        "// c\n",
        "/* \n */",
        "a_name_that_is_longer_than_the_window_in_which_the_starts_of_tokens_are_found",
        "\xc3\xa9",
        "                                                                  "};
    struct buffer text = {.arena = context->arena};
    for (unsigned i = 0; i < PIECES_PER_TEXT; i++) {
        if (random_below(state, 3) == 0)
            buffer_puts(&text, pieces[random_below(state, COUNT_OF(pieces))]);
        else
            buffer_put_u8(&text, (uint8_t)bytes[random_below(state, sizeof bytes)]);
    }
    buffer_puts(&text, "\n */");
    size_t size = text.size;
    memset(buffer_extend(&text, FILE_PADDING), 0, FILE_PADDING);
    const char *first = (const char *)text.bytes;
    return lexer_open(context, first, size, source_add(context->sources, "", first, size, NO_LOC));
}

static void runs_give_what_single_steps_give(void **state)
{
    struct context *context = *state;
    token_intern_words(&context->names);
    struct macro *const no_macros[1] = {NULL};
    uint64_t random = 1;
    for (unsigned i = 0; i < TEXT_COUNT; i++) {
        struct lexer running = random_text(context, &random), stepping = running;
        for (struct token step = {.kind = TOKEN_NAME}; step.kind != TOKEN_END;) {
            struct token run[200];
            const struct token *last =
                lexer_run(&running, run, run + random_below(&random, COUNT_OF(run)), no_macros, 1);
            for (const struct token *token = run; token <= last; token++) {
                lexer_next(&stepping, &step);
                assert_memory_equal(token, &step, sizeof step);
            }
            assert_ptr_equal(running.next, stepping.next);
        }
    }
}

static void check_float(struct arena *arena, const char *text)
{
    struct number wide, narrow;
    assert_null(literal_number(text, &wide));
    assert_null(literal_number(arena_printf(arena, "%sf", text), &narrow));
    if (wide.real != strtod(text, NULL) || narrow.real != strtof(text, NULL))
        fail_msg("%s is read as %a and %af", text, wide.real, narrow.real);
}

static void floats_are_rounded_once(void **state)
{
    static const char close_calls[][48] = {"16777217.0",
                                           "16777217.000000000000000001",
                                           "9007199254740993.0",
                                           "9007199254740993.00001",
                                           "1.00000005960464477539062500",
                                           "1.00000005960464477539062501",
                                           "340282356779733661637e18",
                                           "9999999999999999999e27",
                                           "9999999999999999999.9",
                                           "1e-27",
                                           "0.0"};
    struct arena *arena = ((struct context *)*state)->arena;
    for (size_t i = 0; i < COUNT_OF(close_calls); i++)
        check_float(arena, close_calls[i]);
    uint64_t random = 1;
    for (unsigned i = 0; i < NUMBER_COUNT; i++) {
        char digits[32] = {0};
        uint32_t count = 2 + random_below(&random, 24);
        for (uint32_t at = 0; at < count; at++)
            digits[at] = (char)('0' + random_below(&random, 10));
        digits[random_below(&random, count)] = '.';
        check_float(arena,
                    arena_printf(arena, "%se%d", digits, (int)random_below(&random, 70) - 35));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(runs_give_what_single_steps_give),
        TEST(floats_are_rounded_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
