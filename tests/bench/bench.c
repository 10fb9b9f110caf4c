/* bench.c: measures the compiler on three shaders, phase by phase, beside DXC and glslang. */
#include "compiler/support/path.h"
#include "tests/bench/instructions.h"
#include "tests/runner/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MODULE_COUNT = 120,
    REPEATS = 21,
    PEER_REPEATS = 5,
};

static const char phases[][12] = {"preprocess", "check", "lower", "optimize", "emit"};

static const struct workload {
    char name[12];
    unsigned included_modules, used_modules;
} workloads[] = {
    {"small", 0, 0},
    {"engine", MODULE_COUNT, MODULE_COUNT / 10},
    {"material", 48, 48},
};

/* Paths, of which the peers' are empty if they were not found. */
struct compilers {
    const char *ours, *dxc, *glslang;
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

/* The report gives milliseconds after each phase's name. */
static double phase_time(const char *report, const char *phase)
{
    const char *line = strstr(report, phase);
    if (line == NULL)
        test_fail("the time report lacks %s:\n%s", phase, report);
    return strtod(line + strcspn(line, "0123456789"), NULL);
}

/* Phases are timed by the wall clock, so only the least of each is free of other programs. */
static struct finished median_run(const text_list *command, unsigned repeats, double *least_phases)
{
    struct finished runs[REPEATS];
    for (unsigned i = 0; i < repeats; i++) {
        runs[i] = run_program(command);
        if (runs[i].status != 0)
            test_fail("%s failed:\n%s", join_words(command), runs[i].errors);
        for (size_t k = 0; least_phases != NULL && k < COUNT_OF(phases); k++) {
            double time = phase_time(FORMAT("%s%s", runs[i].output, runs[i].errors), phases[k]);
            least_phases[k] = i == 0 ? time : MIN(time, least_phases[k]);
        }
    }
    qsort(runs, repeats, sizeof runs[0], compare_by_time);
    return runs[repeats / 2];
}

static void print_heading(void)
{
    printf("Milliseconds: the least of each phase and the median CPU time, of %d runs (%d of a "
           "peer)\n%-29s",
           REPEATS, PEER_REPEATS, "");
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        printf("%11s", phases[i]);
    printf("%9s%8s%9s%13s%8s\n", "CPU", "x ours", "peak MB", "executed (M)", "emitted");
}

struct row {
    const char *shader, *compiler;
    bool is_spirv;
    uint64_t our_microseconds; /* zero until ours has run */
};

/* Each command writes the file `out`. The first row of a shader and a target is ours. */
static void print_row(struct row *row, const char *name, const text_list *command)
{
    bool is_ours = row->our_microseconds == 0;
    double times[COUNT_OF(phases)] = {0};
    struct finished run =
        median_run(command, is_ours ? REPEATS : PEER_REPEATS, is_ours ? times : NULL);
    if (is_ours)
        row->our_microseconds = MAX(run.cpu_microseconds, 1U);
    printf("%-10s%-7s%-12s", is_ours ? row->shader : "",
           !is_ours        ? ""
           : row->is_spirv ? "spirv"
                           : "dxil",
           name);
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        printf("%11s", is_ours ? FORMAT("%.2f", times[i]) : "");
    printf("%9.2f%8.1f%9.1f", (double)run.cpu_microseconds / 1e3,
           (double)run.cpu_microseconds / (double)row->our_microseconds,
           (double)run.peak_kilobytes / 1024);
    uint64_t executed = count_executed(command);
    printf("%13s%8u\n", executed == 0 ? "-" : FORMAT("%.1f", (double)executed / 1e6),
           row->is_spirv ? count_spirv("out") : count_dxil(row->compiler, "out"));
}

static void print_rows(const struct compilers *compilers, const char *folder, const char *name,
                       const char *path, bool is_spirv)
{
    struct row row = {.shader = name, .compiler = compilers->ours, .is_spirv = is_spirv};
    const char *target = is_spirv ? "-spirv" : "-nologo", *include = FORMAT("-I%s", folder);
    print_row(
        &row, "hlsl-driver",
        WORDS(compilers->ours, "-Tps_6_0", target, include, path, "-Fo", "out", "-ftime-report"));
    if (compilers->dxc[0] != '\0')
        print_row(&row, "DXC",
                  WORDS(compilers->dxc, "-Tps_6_0", target, include, path, "-Fo", "out"));
    if (compilers->glslang[0] != '\0' && is_spirv)
        print_row(&row, "glslang",
                  WORDS(compilers->glslang, "-D", "-V", "-S", "frag", "-e", "main",
                        "--auto-map-bindings", include, path, "-o", "out"));
}

static const char *optional_path(const char *path)
{
    return path[0] == '\0' ? "" : absolute_path(path);
}

int main(int argc, const char **argv)
{
    if (argc != 5) {
        fputs("usage: bench COMPILER FOLDER DXC-OR-EMPTY GLSLANG-OR-EMPTY\n", stderr);
        return OUTCOME_FAILED;
    }
    struct compilers compilers = {absolute_path(argv[1]), optional_path(argv[3]),
                                  optional_path(argv[4])};
    const char *folder = absolute_path(argv[2]);
    const char *scratch = make_scratch_folder();
    if (chdir(scratch) != 0)
        test_fail("cannot enter %s", scratch);
    write_modules(folder);
    print_heading();
    for (size_t i = 0; i < COUNT_OF(workloads); i++) {
        const char *path = write_shader(folder, &workloads[i]);
        print_rows(&compilers, folder, workloads[i].name, path, false);
        print_rows(&compilers, folder, workloads[i].name, path, true);
    }
    remove_folder(scratch);
    return OUTCOME_PASSED;
}
