/* settings.c: the harnesses of what tells the tools their work: options, multilib.yaml, its
 * patterns and build files. None compiles or writes anything. */
#include "driver/build/build.h"
#include "driver/commands/commands.h"
#include "driver/options/response.h"
#include "driver/text.h"
#include "tests/fuzz/fuzz.h"

static bool plan_command(struct driver *driver, const struct config *config,
                         const text_list *arguments)
{
    struct plan plan = {0};
    if (!options_parse(driver, arguments, &plan.options))
        return false;
    if (options_hold_query(&plan.options))
        return run_queries(driver, config, &plan.options);
    if (!plan_select(driver, config, &plan) || !plan_request(driver, config, &plan))
        return false;
    struct context context;
    struct capabilities capabilities = plan.target->capabilities;
    context_init(&context, driver->arena);
    VEC_FOR_EACH (setting, &plan.request.warnings)
        diag_configure(&context.diag, *setting);
    if (plan.target->describe != NULL)
        plan.target->describe(&context, &plan.request.target, &capabilities);
    context_free(&context);
    return context.diag.error_count == 0;
}

/* The input is a response file. */
bool fuzz_options(struct driver *driver, const struct file_content *input)
{
    (void)input;
    text_list given = text_split(driver->arena, "@" INPUT_PATH, " ");
    return expand_response_files(driver, &given, &driver->arguments) &&
           plan_command(driver, shipped_config(), &driver->arguments);
}

bool fuzz_multilib(struct driver *driver, const struct file_content *input)
{
    static const char commands[][48] = {"-T ps_6_6 --explain-multilib", "-T cs_6_0 -spirv a.hlsl",
                                        "-print-multi-lib", "-T vs_6_2 -print-multi-directory"};
    const struct config *config = config_load(driver, INPUT_PATH, NULL);
    text_list arguments =
        text_split(driver->arena, commands[input->size % COUNT_OF(commands)], " ");
    if (config != NULL)
        plan_command(driver, config, &arguments);
    return config != NULL;
}

/* The first line is the pattern, and the others are flags. The translator's shortcuts must agree
 * with its full translation. */
bool fuzz_pattern(struct driver *driver, const struct file_content *input)
{
    text_list lines = text_split(driver->arena, input->bytes, "\n");
    if (lines.count == 0)
        return false;
    struct matcher *matcher = matcher_new(driver->arena);
    struct pattern *pattern =
        pattern_read(driver, matcher, &(struct node){.text = lines.items[0]}, false);
    if (pattern == NULL)
        return false;
    struct pattern plain = *pattern;
    plain.translation.prefix = "";
    plain.translation.is_literal = false;
    const char *found, *expected;
    if (!pattern_find(driver, &plain, &lines, &expected)) {
        const char *message = driver->diagnostics.items[0].message;
        if (plain.code == NULL && !text_ends_with(message, "too large"))
            finding("%s", message);
        return false;
    }
    if (pattern_find(driver, pattern, &lines, &found) && found != expected)
        finding("the prefix '%s' changes what matches", pattern->translation.prefix);
    return true;
}

bool fuzz_build(struct driver *driver, const struct file_content *input)
{
    enum {
        SPARE_JOBS = 2000 /* under the sanitizers, a million would look like a hang */
    };
    bool is_yaml = strstr(input->bytes, "BuildVersion") != NULL;
    text_list words = text_split(driver->arena,
                                 is_yaml                ? "shaders.yaml -o out"
                                 : input->size % 2 == 0 ? "shaders.cfg -o out -D A=1"
                                                        : "shaders.cfg -o out -p SPIRV --flatten",
                                 " ");
    struct settings settings;
    if (!settings_read_command(driver, &words, &settings))
        finding("%s", VEC_LAST(&driver->diagnostics).message);
    struct build build = {.driver = driver,
                          .arena = driver->arena,
                          .scratch = driver->arena,
                          .settings = &settings,
                          .config = shipped_config(),
                          .counted_jobs = MAX_JOBS - SPARE_JOBS};
    const struct text_file *file = decode_text_file(driver, settings.build_file, input);
    return (is_yaml ? read_yaml_build : read_shadermake_build)(&build, file);
}
