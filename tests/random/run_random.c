/* run_random.c: random programs must compute the same whatever compiles and runs them. The
 * reference is the interpreter on the high-level IR. */
#include "tests/random/generate.h"
#include "tests/runner/gpu.h"
#include "tests/runner/interpreter.h"
#include "tests/runner/tools.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 20 /* programs that share a process, and so the cost of starting Vulkan */
};

#define VULKAN "-spirv -fspv-target-env=vulkan1.3"

static const char usage[] = "usage: run-random COMPILER FIRST-SEED COUNT\n"
                            "       run-random --print SEED\n";
static const char program_path[] = "program.hlsl";

struct settings {
    const char *compiler;
    const char *peer; /* another compiler with DXC's options, or NULL */
    unsigned end, validation_interval;
};

struct trial {
    unsigned seed;
    struct script *script;
};

static text_list *command_for(const struct trial *trial, const char *compiler, const char *options)
{
    test_step(FORMAT("seed %u, %s %s", trial->seed, compiler, options));
    text_list *command = ARENA_NEW(test_arena(), text_list);
    *command =
        split_words(FORMAT("\"%s\" " GENERATED_OPTIONS " %s %s", compiler, options, program_path));
    return command;
}

static void interpret(const struct trial *trial, const char *compiler, const char *options)
{
    const char *lack =
        interpreter_run(trial->script, must_run(command_for(trial, compiler, options)));
    if (lack != NULL)
        test_fail("%s", lack);
    check_expected_values(trial->script);
}

/* Debian 12's lavapipe loses what a lane loaded in a loop that it leaves before the others do. */
static void execute(const struct trial *trial, const char *path)
{
    if (!gpu_is_recent())
        return;
    struct shader shader = load_shader(path);
    gpu_run(trial->script, &shader, 1);
    check_expected_values(trial->script);
}

/* The translator cannot structure every valid graph, and a peer may have bugs of its own. */
static void execute_objects(const struct trial *trial, const struct settings *settings,
                            bool validates)
{
    must_run(command_for(trial, settings->compiler, "--verify-ir " VULKAN " -Fo program.spv"));
    if (validates)
        validate_spirv("program.spv", WORDS("-fspv-target-env=vulkan1.3"));
    execute(trial, "program.spv");

    if (validates) {
        must_run(command_for(trial, settings->compiler,
                             "--verify-ir -Qkeep_reflect_in_dxil -Fo program.dxil"));
        validate_dxil("program.dxil");
        const char *translation =
            can_translate_dxil() ? translate_dxil("program.dxil", true) : NULL;
        if (translation != NULL)
            execute(trial, translation);
    }
    if (settings->peer != NULL &&
        run_program(command_for(trial, settings->peer, VULKAN " -Fo peer.spv")).status == 0)
        execute(trial, "peer.spv");
}

static const char *expectation(const struct resource *output)
{
    struct buffer line = {.arena = test_arena()};
    buffer_puts(&line, "// expect: output =");
    for (size_t i = 0; i < GENERATED_RESULT_WORDS; i++) {
        uint32_t word;
        memcpy(&word, output->memory + i * sizeof word, sizeof word);
        buffer_printf(&line, " %u", word);
    }
    return buffer_text(&line);
}

/* Leaves a shader test in the folder. */
static void try_program(const struct settings *settings, unsigned seed)
{
    const char *source = generate_program(seed);
    struct trial trial = {seed, read_script(source, ".", "dxil")};
    must_write(program_path, source, strlen(source));
    interpret(&trial, settings->compiler, "-Od -fcgl");

    source = FORMAT("%s%s\n", source, expectation(script_resource(trial.script, "output")));
    trial.script = read_script(source, ".", "dxil");
    must_write(program_path, source, strlen(source));
    interpret(&trial, settings->compiler, "-O3 --emit-ir");
    interpret(&trial, settings->compiler, "-O3 --emit-ir " VULKAN);
    interpret(&trial, settings->compiler, seed % 2 ? "-Od --emit-ir" : "-Od --emit-ir " VULKAN);
    execute_objects(&trial, settings, seed % settings->validation_interval == 0);
}

static void run_batch(const char *name, const void *context)
{
    const struct settings *settings = context;
    unsigned first = (unsigned)strtoul(name + strlen("seeds from "), NULL, 10);
    unsigned end = MIN(first + BATCH_SIZE, settings->end);
    for (unsigned seed = first; seed < end; seed++)
        try_program(settings, seed);
}

int main(int argc, const char **argv)
{
    if (argc == 3 && text_equal(argv[1], "--print")) {
        fputs(generate_program(strtoul(argv[2], NULL, 10)), stdout);
        return OUTCOME_PASSED;
    }
    if (argc != 4) {
        fputs(usage, stderr);
        return OUTCOME_FAILED;
    }
    unsigned first = (unsigned)strtoul(argv[2], NULL, 10);
    unsigned interval = (unsigned)strtoul(environment_or("VALIDATE_EVERY", "1"), NULL, 10);
    struct settings settings = {absolute_path(argv[1]), environment_or("PEER", NULL),
                                first + (unsigned)strtoul(argv[3], NULL, 10), MAX(interval, 1)};
    struct suite suite = {.run = run_batch, .settings = &settings};
    for (unsigned seed = first; seed < settings.end; seed += BATCH_SIZE)
        PUSH(&suite.names, FORMAT("seeds from %u", seed));
    setenv("GALLIVM_PERF", "nopt",
           false); /* lavapipe's own optimizer would take a third of the time */
    gpu_preload();
    return run_suite(&suite);
}
