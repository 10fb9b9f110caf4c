/* multilib_test.c: patterns, conditions, versions, digests and the baked configuration. */
#include "driver/multilib/baked.h"
#include "driver/multilib/condition.h"
#include "driver/multilib/pattern.h"
#include "driver/sha256.h"
#include "driver/text.h"

#include <cmocka.h>
#ifndef _WIN32 /* whose C library has no regular expressions */
#include <regex.h>
#endif

static int set_up(void **state)
{
    struct arena *arena = test_malloc(sizeof *arena);
    arena_init(arena, NULL);
    *state = test_malloc(sizeof(struct driver));
    driver_init(*state, arena, ".");
    return 0;
}

static int tear_down(void **state)
{
    struct driver *driver = *state;
    arena_free(driver->arena);
    test_free(driver->arena);
    test_free(driver);
    return 0;
}

static struct pattern *posix_pattern(struct driver *driver, const char *text)
{
    struct node node = {.kind = NODE_TEXT, .text = text};
    return pattern_read(driver, matcher_new(driver->arena), &node, false);
}

static bool matches(struct driver *driver, struct pattern *pattern, const char *flag)
{
    const char *found;
    assert_non_null(pattern);
    assert_true(pattern_find(driver, pattern, &(text_list){&flag, 1, 1}, &found));
    return found != NULL;
}

static void patterns_mean_what_they_do_to_clang(void **state)
{
    static const char *const cases[][3] = {
        /* a pattern, a flag that it matches, and one that it does not */
        {"-O3", "-O3", "-O3x"},     {"\\d+", "dd", "12"},
        {"a|b|c", "xbx", "xax"},    {"[^\\+]+", "ab", "a\\"},
        {"[+\\]", "\\", "]"},       {"[]-]x", "]x", "^x"},
        {"[[.a.][=b=]]", "b", "="}, {"(a|b)\\1", "bb", "ab"},
        {"a.b", "a\nb", "ab"},      {"ab?", "a", "a\n"},
        {"a{2,3}", "aaa", "aaaa"},  {"a{,2}", "a{,2}", "aa"},
        {"a\\$", "a$x", "a"},       {"[[:digit:]x]+", "1x", "y"},
        {"a()b", "ab", "a"},        {"\303[\240-\251]", "\303\251", "\303\252"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pattern *pattern = posix_pattern(*state, cases[i][0]);
        if (!matches(*state, pattern, cases[i][1]) || matches(*state, pattern, cases[i][2]))
            fail_msg("%s is misread", cases[i][0]);
    }
}

static void what_only_pcre_allows_is_invalid(void **state)
{
    static const char *const cases[] = {
        "(?:a)", "a+?", "a*+", "(a|)", "a|", "a{256}", "a{2", "[[:word:]]", "",  "a{3,1}",
        "[z-a]", "*a",  "a)",  "(a",   "[a", "[a-",    "a\\", "\\1(a)",     "^*"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (posix_pattern(*state, cases[i]) != NULL)
            fail_msg("%s is accepted", cases[i]);
}

/* These pieces mean the same to every POSIX library. */
#ifndef _WIN32
static void random_patterns_agree_with_the_c_library(void **state)
{
    static const char pieces[][12] = {"a",    "b",    "-",      ".",    "\\.",
                                      "[ab]", "[^a]", "(a|b-)", "(ab)", "[[:punct:]]"};
    static const char repeats[][6] = {"", "", "", "*", "+", "?", "{2}", "{0,2}"};
    struct driver *driver = *state;
    uint64_t random = 0;
    unsigned agreed_matches = 0;
    for (unsigned round = 0; round < 300; round++) {
        struct buffer text = {.arena = driver->arena};
        for (unsigned i = 0; i <= round % 4; i++) {
            random = hash_mix(random, 1);
            buffer_printf(&text, "%s%s%s", i > 0 && random % 7 == 0 ? "|" : "",
                          pieces[(random >> 8) % COUNT_OF(pieces)],
                          repeats[(random >> 24) % COUNT_OF(repeats)]);
        }
        struct pattern *pattern = posix_pattern(driver, buffer_text(&text));
        regex_t theirs;
        assert_int_equal(
            regcomp(&theirs, arena_printf(driver->arena, "^%s$", pattern->text), REG_EXTENDED), 0);
        for (unsigned sample = 0; sample < 30; sample++) {
            char flag[5] = {0};
            random = hash_mix(random, 2);
            for (unsigned i = 0; i < sample % 5; i++)
                flag[i] = "ab-."[random >> (8 + 2 * i) & 3];
            bool expected = regexec(&theirs, flag, 0, NULL, 0) == 0;
            if (matches(driver, pattern, flag) != expected)
                fail_msg("%s and '%s'", pattern->text, flag);
            agreed_matches += expected;
        }
        regfree(&theirs);
    }
    assert_true(agreed_matches > 500);
}
#endif

static bool holds(struct driver *driver, const char *yaml)
{
    text_list flags = text_split(driver->arena, "-Zi sm=6.10 has=wave has=mesh stage=pixel", " ");
    list_sort(&flags);
    const struct node *node =
        document_read(driver, &(struct text_file){"when", yaml, strlen(yaml)});
    struct condition condition;
    assert_non_null(node);
    assert_true(condition_read(driver, node, &condition));
    return condition_holds(&condition, &flags);
}

static void conditions_compare_and_nest(void **state)
{
    static const char *const true_ones[] = {
        "sm > 6.9",
        "sm>=6.10",
        "sm == 6.10.0",
        "sm != 6.1",
        "sm < 7",
        "has == mesh",
        "has != ray",
        "[]",
        "[-Zi, stage=pixel]",
        "{not: absent == 1}",
        "{any: [-Zs, {all: [sm <= 6.10, {not: -Zs}]}]}",
    };
    static const char *const false_ones[] = {
        "sm <= 6.9", "absent != 1", "absent < 1",        "has != mesh", "stage > 1",
        "{any: []}", "[-Zi, -Zs]",  "{not: {not: -Zs}}", "s == 6.10",
    };
    for (size_t i = 0; i < COUNT_OF(true_ones); i++)
        if (!holds(*state, true_ones[i]))
            fail_msg("%s does not hold", true_ones[i]);
    for (size_t i = 0; i < COUNT_OF(false_ones); i++)
        if (holds(*state, false_ones[i]))
            fail_msg("%s holds", false_ones[i]);
}

static void digests_are_those_of_the_standard(void **state)
{
    struct arena *arena = ((struct driver *)*state)->arena;
    const char *two_blocks = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
    assert_string_equal(sha256_text(arena, NULL, 0),
                        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    assert_string_equal(sha256_text(arena, two_blocks, strlen(two_blocks)),
                        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
}

static void assert_same_tree(const struct node *a, const struct node *b)
{
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->count, b->count);
    assert_ptr_equal(a->place.file, b->place.file);
    assert_int_equal(a->place.line, b->place.line);
    assert_int_equal(a->place.column, b->place.column);
    assert_int_equal(a->text == NULL, b->text == NULL);
    if (a->text != NULL && b->text != NULL)
        assert_string_equal(a->text, b->text);
    for (uint32_t i = 0; i < a->count; i++)
        assert_same_tree(&a->children[i], &b->children[i]);
}

static void only_the_shipped_text_has_the_baked_tree(void **state)
{
    struct driver *driver = *state;
    const struct text_file *file =
        read_text_file(driver, NULL, "configuration", SOURCE_FOLDER "/config/multilib.yaml");
    assert_non_null(file);
    const struct node *baked = baked_document(driver->arena, file);
    assert_non_null(baked);
    assert_same_tree(baked, document_read(driver, file));

    char *text = arena_text(driver->arena, file->text, file->size);
    assert_null(baked_document(driver->arena, &(struct text_file){"", text, file->size - 1}));
    for (size_t i = 0; i < file->size; i++) {
        text[i] ^= 1;
        assert_null(baked_document(driver->arena, &(struct text_file){"", text, file->size}));
        text[i] ^= 1;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_mean_what_they_do_to_clang),
        cmocka_unit_test(what_only_pcre_allows_is_invalid),
#ifndef _WIN32
        cmocka_unit_test(random_patterns_agree_with_the_c_library),
#endif
        cmocka_unit_test(conditions_compare_and_nest),
        cmocka_unit_test(digests_are_those_of_the_standard),
        cmocka_unit_test(only_the_shipped_text_has_the_baked_tree),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
