/* run_shaders.c: finds the shader tests and runs them. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "tests/runner/gpu.h"
#include "tests/runner/shader_test.h"
#include "tests/runner/tools.h"

#include <stdio.h>

static const char usage[] = "usage: run-shaders COMPILER FOLDER [PART-OF-A-PATH...]\n"
                            "       run-shaders --validate OBJECT\n";

struct settings {
    const char *compiler, *folder;
    text_list filters;
};

static bool is_wanted(const struct settings *settings, const char *name)
{
    VEC_FOR_EACH (filter, &settings->filters)
        if (strstr(name, *filter) != NULL)
            return true;
    return settings->filters.count == 0;
}

static void find_tests(const struct settings *settings, const char *name, text_list *tests)
{
    text_list entries;
    if (os_list_folder(test_arena(), path_join(test_arena(), settings->folder, name), &entries)) {
        VEC_FOR_EACH (entry, &entries)
            find_tests(settings, path_join(test_arena(), name, *entry), tests);
    } else if (text_ends_with(name, ".hlsl") && is_wanted(settings, name)) {
        PUSH(tests, name);
    }
}

static void run_test(const char *name, const void *context)
{
    const struct settings *settings = context;
    run_shader_test(settings->compiler, path_join(test_arena(), settings->folder, name));
}

int main(int argc, const char **argv)
{
    if (argc < 3) {
        fputs(usage, stderr);
        return OUTCOME_FAILED;
    }
    if (text_equal(argv[1], "--validate")) {
        if (text_ends_with(argv[2], ".spv"))
            validate_spirv(argv[2], WORDS("-fspv-target-env=vulkan1.3"));
        else
            validate_dxil(argv[2]);
        return OUTCOME_PASSED;
    }
    struct settings settings = {.filters = {argv + 3, (uint32_t)argc - 3, 0}};
    settings.compiler = absolute_path(argv[1]);
    settings.folder = absolute_path(argv[2]);
    struct suite suite = {.run = run_test, .settings = &settings};
    find_tests(&settings, "", &suite.names);
    gpu_preload();
    return run_suite(&suite);
}
