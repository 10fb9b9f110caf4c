/* bench.c: times the compiler on three shaders, phase by phase, and beside DXC if there is one. */
#include "compiler/support/path.h"
#include "tests/runner/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MODULE_COUNT = 120,
    REPEATS = 21,
    DXC_REPEATS = 5,
};

static const char phases[][12] = {"preprocess", "check", "lower", "optimize", "emit"};

static const struct workload {
    char name[12];
    unsigned included_modules, used_modules;
} workloads[] = {
    {"small", 0, 0},
    {"engine", MODULE_COUNT, 6},
    {"material", 48, 48},
};

static void write_text(const char *path, struct buffer *text)
{
    must_write(path, text->bytes, text->size);
}

static void write_modules(const char *folder)
{
    const char *pattern = must_read(path_join(test_arena(), folder, "module.hlsli")).bytes;
    for (unsigned module = 0; module < MODULE_COUNT; module++) {
        struct buffer text = {.arena = test_arena()};
        for (const char *next = pattern; *next != '\0'; next++) {
            if (*next == '@')
                buffer_printf(&text, "%u", module);
            else
                buffer_append(&text, next, 1);
        }
        write_text(FORMAT("module%u.hlsli", module), &text);
    }
}

/* Returns the shader's path. */
static const char *write_shader(const char *folder, const struct workload *workload)
{
    const char *name = FORMAT("%s.hlsl", workload->name);
    if (workload->included_modules == 0)
        return path_join(test_arena(), folder, name);
    struct buffer text = {.arena = test_arena()};
    buffer_puts(&text, "#include \"scene.hlsli\"\n");
    for (unsigned i = 0; i < workload->included_modules; i++)
        buffer_printf(&text, "#include \"module%u.hlsli\"\n#include \"module%u.hlsli\"\n", i,
                      i / 2);
    buffer_puts(&text, "float4 main(float3 p : POSITION, float3 n : NORMAL, float2 uv : UV) : "
                       "SV_Target\n{\n    float3 color = 0;\n");
    for (unsigned i = 0; i < workload->used_modules; i++)
        buffer_printf(&text, "    color = lerp(color, Shade%u(p, n, uv), frac(uv.x * %u));\n", i,
                      i + 1);
    buffer_puts(&text, "    return float4(color, 1);\n}\n");
    write_text(name, &text);
    return name;
}

static int compare_by_time(const void *a, const void *b)
{
    uint64_t first = ((const struct finished *)a)->cpu_microseconds;
    uint64_t second = ((const struct finished *)b)->cpu_microseconds;
    return (first > second) - (first < second);
}

static struct finished median_run(const text_list *command, unsigned repeats)
{
    struct finished runs[REPEATS];
    for (unsigned i = 0; i < repeats; i++) {
        runs[i] = run_program(command);
        if (runs[i].status != 0)
            test_fail("%s failed:\n%s", join_words(command), runs[i].errors);
    }
    qsort(runs, repeats, sizeof runs[0], compare_by_time);
    return runs[repeats / 2];
}

/* The report gives milliseconds after each phase's name. */
static double phase_time(const char *report, const char *phase)
{
    const char *line = strstr(report, phase);
    if (line == NULL)
        test_fail("the time report lacks %s:\n%s", phase, report);
    return strtod(line + strcspn(line, "0123456789"), NULL);
}

static void print_heading(const char *dxc)
{
    printf("Milliseconds in the run of median CPU time, out of %d\n%-16s", REPEATS, "");
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        printf("%11s", phases[i]);
    printf("%9s%9s", "CPU", "peak MB");
    if (dxc[0] != '\0')
        printf("%9s%9s%7s", "DXC CPU", "peak MB", "ratio");
    printf("\n");
}

static void print_cost(const struct finished *run)
{
    printf("%9.2f%9.1f", (double)run->cpu_microseconds / 1e3, (double)run->peak_kilobytes / 1024);
}

/* `words` start with our compiler. */
static void print_row(const text_list *words, const char *dxc)
{
    text_list command = {0};
    VEC_FOR_EACH (word, words)
        PUSH(&command, *word);
    PUSH(&command, "-ftime-report");
    struct finished ours = median_run(&command, REPEATS);
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        printf("%11.2f", phase_time(FORMAT("%s%s", ours.output, ours.errors), phases[i]));
    print_cost(&ours);
    if (dxc[0] != '\0') {
        command.items[0] = dxc;
        command.count--;
        struct finished theirs = median_run(&command, DXC_REPEATS);
        print_cost(&theirs);
        printf("%7.1f", (double)theirs.cpu_microseconds / (double)ours.cpu_microseconds);
    }
    printf("\n");
}

int main(int argc, const char **argv)
{
    if (argc != 4) {
        fputs("usage: bench COMPILER FOLDER DXC-OR-EMPTY\n", stderr);
        return OUTCOME_FAILED;
    }
    const char *compiler = absolute_path(argv[1]);
    const char *folder = absolute_path(argv[2]);
    const char *dxc = argv[3][0] == '\0' ? "" : absolute_path(argv[3]);
    const char *scratch = make_scratch_folder();
    if (chdir(scratch) != 0)
        test_fail("cannot enter %s", scratch);
    write_modules(folder);
    print_heading(dxc);
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        const char *shader = write_shader(folder, &workloads[i]);
        printf("%-10s%-6s", workloads[i].name, "dxil");
        print_row(WORDS(compiler, "-Tps_6_0", "-I", folder, shader, "-Fo", "out"), dxc);
        printf("%-10s%-6s", workloads[i].name, "spirv");
        print_row(WORDS(compiler, "-Tps_6_0", "-I", folder, shader, "-Fo", "out", "-spirv"), dxc);
    }
    remove_folder(scratch);
    return OUTCOME_PASSED;
}
