/* options_test.c: spellings of options, and the flags that they are normalized to. */
#include "driver/options/normalize.h"
#include "driver/text.h"

#include <cmocka.h>

enum {
    REQUESTS = 300,
    SPELLINGS_PER_REQUEST = 6,
};

struct fixture {
    struct arena arena;
    struct driver driver;
    const struct config *config;
    uint64_t random;
};

static int set_up(void **state)
{
    struct fixture *fixture = *state = test_calloc(1, sizeof *fixture);
    arena_init(&fixture->arena, NULL);
    driver_init(&fixture->driver, &fixture->arena, ".");
    fixture->config = config_load(&fixture->driver, NULL, NULL);
    return fixture->config == NULL;
}

static int tear_down(void **state)
{
    arena_free(&((struct fixture *)*state)->arena);
    test_free(*state);
    return 0;
}

static uint32_t pick(struct fixture *fixture, size_t count)
{
    fixture->random = hash_mix(fixture->random, 0x5eed);
    return (uint32_t)(fixture->random >> 16) % (uint32_t)count;
}

/* Arguments have a comma between them, so that one can hold a blank. */
static struct options parse(struct fixture *fixture, const char *line)
{
    text_list arguments = text_split(&fixture->arena, line, ",");
    struct options options;
    if (!options_parse(&fixture->driver, &arguments, &options))
        fail_msg("%s: %s", line, VEC_LAST(&fixture->driver.diagnostics).message);
    return options;
}

static text_list flags_of(struct fixture *fixture, const char *line)
{
    struct options options = parse(fixture, line);
    struct normal_form form;
    if (!options_normalize(&fixture->driver, fixture->config, &options, &form))
        fail_msg("%s: %s", line, VEC_LAST(&fixture->driver.diagnostics).message);
    list_sort(&form.flags);
    return form.flags;
}

/* A line is one setting. `;` parts its meanings, and `|` the spellings of one meaning. */
static const char *const settings[] = {
    "-Tps_6_6|/T,ps_6_6|-T ps_6_6|-T\"ps_6_6\"|-T,vs_6_0,/Tps_6_6|--shader-model=6.6,-Tps;"
    "-T,cs_6_2|-Tcs_6_8,--shader-model=6_2|--shader-model,6.2,/T,cs;"
    "-Tlib_6_3|--shader-model=6.3,-T,lib_6_9",
    "-nologo|-fspv-target-env=vulkan1.2;"
    "-spirv|/spirv|--spirv,-fspv-target-env=vulkan1.0;"
    "-spirv,-fspv-target-env=vulkan1.3|-fspv-target-env=vulkan1.1,/"
    "fspv-target-env=vulkan1.3,-spirv",
    "-nologo|-HV2021|-HV,2018,-HV,2021;-HV 2018|/HV,2018|-HV2018;-HV,202x|-HV202X",
    "-nologo|-disable-16bit-types|-enable-16bit-types,-disable-16bit-types;"
    "-enable-16bit-types|/enable-16bit-types|-enable_16bit_types",
    "-nologo|-Zpc|/Zpc;-Zpr|/Zpr,-Zpr",
    "-nologo|-fvk-use-relaxed-layout;-fvk-use-scalar-layout;"
    "-fvk-use-dx-layout|-fvk-use-dx-layout,-fvk-use-scalar-layout|"
    "-fvk-use-scalar-layout,-fvk-use-dx-layout",
    "-nologo|-fno-debug|-Zi,-fno-debug;-Zi|/Zi,-Qembed_debug|-fspv-debug=line;-Zs|/Zs",
    "-nologo|-O3|-O4|-Od,/O3;-Od|-O0|-O2,/Od;-O1|-O3,-O1",
    "a.hlsl|-DA=1,b.hlsl,-E,other|-I,inc,-WX,-Fo,out",
};

static const char *spell(struct fixture *fixture, const char *const *meanings)
{
    const char *words[COUNT_OF(settings)] = {0};
    for (uint32_t i = 0; i < COUNT_OF(settings); i++) {
        text_list spellings = text_split(&fixture->arena, meanings[i], "|");
        uint32_t place = pick(fixture, i + 1);
        words[i] = words[place];
        words[place] = spellings.items[pick(fixture, spellings.count)];
    }
    return list_join(&fixture->arena, &(text_list){words, COUNT_OF(words), 0}, ",");
}

static void expect_flags(struct fixture *fixture, const char *line, const text_list *expected)
{
    text_list flags = flags_of(fixture, line);
    const char *got = list_join(&fixture->arena, &flags, " ");
    const char *wanted = list_join(&fixture->arena, expected, " ");
    if (!text_equal(got, wanted))
        fail_msg("%s gives\n%s, not\n%s", line, got, wanted);
}

static void every_spelling_and_order_gives_the_same_flags(void **state)
{
    struct fixture *fixture = *state;
    for (unsigned request = 0; request < REQUESTS; request++) {
        const char *meanings[COUNT_OF(settings)];
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            text_list all = text_split(&fixture->arena, settings[i], ";");
            meanings[i] = all.items[pick(fixture, all.count)];
        }
        text_list expected = flags_of(fixture, spell(fixture, meanings));
        for (unsigned i = 0; i < SPELLINGS_PER_REQUEST; i++)
            expect_flags(fixture, spell(fixture, meanings), &expected);

        /* The flags are themselves such a spelling. */
        text_list options = {0};
        VEC_FOR_EACH (flag, &expected)
            if (**flag == '-')
                VEC_PUSH(&fixture->arena, &options, *flag);
        expect_flags(fixture, list_join(&fixture->arena, &options, ","), &expected);
    }
}

static void flags_have_their_documented_names(void **state)
{
    struct fixture *fixture = *state;
    text_list flags =
        flags_of(fixture, "-Tps_6_2,-spirv,-fspv-target-env=vulkan1.3,-HV202x,-Zs,-Od");
    assert_string_equal(
        list_join(&fixture->arena, &flags, " "),
        "--target=spirv1.6-unknown-vulkan1.3-pixel -HV202x -O0 -Tps_6_2 -Zpc -Zs "
        "-disable-16bit-types -fspv-target-env=vulkan1.3 -fvk-use-relaxed-layout hlsl:16bit=off "
        "hlsl:backend=spirv hlsl:debug=source hlsl:feature=barycentrics hlsl:feature=float16 "
        "hlsl:feature=int64 hlsl:feature=view-id hlsl:feature=wave hlsl:lang=2029 "
        "hlsl:matrix=column hlsl:opt=0 hlsl:sm=6.2 hlsl:stage=pixel spirv:layout=relaxed "
        "spirv:version=1.6 spirv:vulkan=1.3");
}

static const char *target_options_of(struct fixture *fixture, const char *line)
{
    struct options options = parse(fixture, line);
    struct normal_form form;
    assert_true(options_normalize(&fixture->driver, fixture->config, &options, &form));
    struct buffer text = {.arena = &fixture->arena};
    VEC_FOR_EACH (option, &form.settings.options) {
        buffer_puts(&text, option->name);
        for (uint32_t i = 0; i < option->value_count; i++)
            buffer_printf(&text, " %s", option->values[i]);
        buffer_puts(&text, ";");
    }
    return buffer_text(&text);
}

static void back_ends_get_one_spelling_after_the_defaults(void **state)
{
    assert_string_equal(
        target_options_of(*state,
                          "-Tvs_5_0,/all_resources_bound,-validator-version,1.6,-denorm,FTZ"),
        "validator-version 1.9;flegacy-resource-reservation;all-resources-bound;"
        "validator-version 1.6;denorm ftz;");
    assert_string_equal(
        target_options_of(*state, "-spirv,-fvk-b-shift,-1,all,-fvk-t-shift 8 0,-vkbr,t0,0,1,2,"
                                  "-fspv-extension=KHR,-fvk-use-scalar-layout,-fvk-use-gl-layout"),
        "fvk-b-shift -1 all;fvk-t-shift 8 0;fvk-bind-register t0 0 1 2;fspv-extension KHR;"
        "fvk-use-gl-layout;");
}

static void the_longest_name_wins(void **state)
{
    struct options options =
        parse(*state, "-WX,-WXyz,-Wno-conversion,-Fox,-DA=[W(64)],-MF,d,-HV2018,-H");
    assert_string_equal(list_join(&((struct fixture *)*state)->arena, &options.warnings, " "),
                        "error Xyz no-conversion");
    assert_string_equal(options.last[OPTION_OBJECT_FILE], "x");
    assert_string_equal(options.defines.items[0], "A=[W(64)]");
    assert_string_equal(options.last[OPTION_DEPENDENCY_FILE], "d");
    assert_string_equal(options.last[OPTION_LANGUAGE], "2018");
    assert_true(option_given(&options, OPTION_SHOW_INCLUDES));
    assert_false(option_given(&options, OPTION_ONLY_DEPENDENCIES));
}

static void each_option_is_found_by_its_own_spelling(void **state)
{
    struct arena *arena = &((struct fixture *)*state)->arena;
    text_list spellings = option_spellings(arena);
    VEC_FOR_EACH (spelling, &spellings) {
        const char *joined;
        const char *argument =
            text_concat(arena, *spelling, text_ends_with(*spelling, "=") ? "v" : "");
        const struct option *option = option_find(argument, &joined);
        assert_non_null(option);
        assert_string_equal(option->spelling, *spelling);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_and_order_gives_the_same_flags),
        cmocka_unit_test(flags_have_their_documented_names),
        cmocka_unit_test(back_ends_get_one_spelling_after_the_defaults),
        cmocka_unit_test(the_longest_name_wins),
        cmocka_unit_test(each_option_is_found_by_its_own_spelling),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
