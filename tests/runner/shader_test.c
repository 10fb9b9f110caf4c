/* shader_test.c: compiling a test in each of its configurations, and judging what comes out. */
#include "tests/runner/shader_test.h"

#include "compiler/support/path.h"
#include "tests/runner/gpu.h"
#include "tests/runner/interpreter.h"
#include "tests/runner/tools.h"

enum {
    FIRST_CRASH_STATUS = 99 /* a sanitizer's report, or a signal */
};

static const char covering_triangle[] =
    "float4 main(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position\n"
    "{\n"
    "    uv = float2(id & 1, id >> 1) * 2;\n"
    "    return float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);\n"
    "}\n";

struct run {
    const char *compiler, *path;
    bool is_spirv;
    struct script *script;
    text_list options;
};

static bool only_preprocesses(const text_list *options)
{
    return has_word(options, "-P");
}

static bool makes_text(const text_list *options)
{
    return only_preprocesses(options) || has_word(options, "-fcgl") ||
           has_word(options, "--emit-ir");
}

/* Among equal options the last wins, so `extra` can name another stage. */
static text_list compile_command(const struct run *run, const text_list *extra)
{
    text_list command = {0};
    PUSH(&command, run->compiler);
    if (!run->is_spirv && !makes_text(&run->options)) /* the translator reads no other part */
        PUSH(&command, "-Qkeep_reflect_in_dxil");
    VEC_FOR_EACH (option, &run->options)
        PUSH(&command, *option);
    VEC_FOR_EACH (option, extra)
        PUSH(&command, *option);
    return command;
}

/* Ticks off an expectation for this line of the compiler's output. */
static bool is_expected(const struct run *run, const char *line, const char *severity)
{
    const char *message = strstr(line, FORMAT("%s: ", severity));
    VEC_FOR_EACH (expected, &run->script->diagnostics) {
        const char *place = FORMAT("%s:%u:", path_name(run->path), expected->line);
        const char *found = strstr(line, place);
        if (!expected->seen && text_equal(expected->severity, severity) &&
            (expected->line == 0 || (found != NULL && found < message)) &&
            strstr(message, expected->text) != NULL) {
            expected->seen = true;
            return true;
        }
    }
    return false;
}

/* NULL for other lines, such as a quoted line of source, which is followed by a caret. */
static const char *severity_of(const char *line, const char *next_line)
{
    static const char severities[][8] = {"error", "warning", "note"};
    if (next_line[strspn(next_line, " \t~")] == '^')
        return NULL;
    const char *first = NULL;
    const char *severity = NULL;
    for (size_t i = 0; i < COUNT_OF(severities); i++) {
        const char *found = strstr(line, FORMAT("%s: ", severities[i]));
        if (found != NULL && (first == NULL || found < first)) {
            first = found;
            severity = severities[i];
        }
    }
    return severity;
}

static void check_diagnostics(const struct run *run, const struct finished *finished)
{
    if (finished->status >= FIRST_CRASH_STATUS)
        test_fail("the compiler crashed with status %d\n%s", finished->status, finished->errors);
    text_list lines = split_lines(finished->errors);
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *severity = severity_of(line, i + 1 < lines.count ? lines.items[i + 1] : "");
        if (severity != NULL && !is_expected(run, line, severity) && !text_equal(severity, "note"))
            test_fail("not expected: %s", strstr(finished->errors, line));
    }
    VEC_FOR_EACH (expected, &run->script->diagnostics)
        if (!expected->seen)
            test_fail("no %s with \"%s\" for line %u\n%s", expected->severity, expected->text,
                      expected->line, finished->errors);
    if ((finished->status != 0) != run->script->expects_error)
        test_fail("the compiler's exit status is %d\n%s", finished->status, finished->errors);
}

static const char *without_blanks(const char *text)
{
    struct buffer kept = {.arena = test_arena()};
    for (; *text != '\0'; text++)
        if (strchr(" \t\r\n", *text) == NULL)
            buffer_append(&kept, text, 1);
    return buffer_text(&kept);
}

static void check_text(const struct script *script, const char *output)
{
    const char *whole = without_blanks(output);
    const char *rest = whole;
    VEC_FOR_EACH (text, &script->contains) {
        const char *wanted = without_blanks(*text);
        const char *found = strstr(rest, wanted);
        if (found == NULL)
            test_fail("the output lacks \"%s\"%s\n%s", *text,
                      strstr(whole, wanted) != NULL ? " after the text before it" : "", output);
        rest = found + strlen(wanted);
    }
    VEC_FOR_EACH (text, &script->lacks)
        if (strstr(whole, without_blanks(*text)) != NULL)
            test_fail("the output has \"%s\"", *text);
}

static void validate(const struct run *run, const char *object)
{
    if (run->is_spirv)
        validate_spirv(object, &run->options);
    else
        validate_dxil(object);
}

static const char *profile_of(const text_list *options)
{
    for (uint32_t i = 0; i + 1 < options->count; i++)
        if (text_equal(options->items[i], "-T"))
            return options->items[i + 1];
    return word_after(options, "-T");
}

/* `stage` is as in a `stages` line: vs=ENTRY. */
static const char *compile_stage(const struct run *run, const char *stage, const char *source)
{
    const char *object = FORMAT("%.2s.%s", stage, run->is_spirv ? "spv" : "dxil");
    const char *profile = FORMAT("%.2s%s", stage, profile_of(&run->options) + strlen("ps"));
    const char *entry = stage + strlen("vs=");
    text_list command =
        compile_command(run, WORDS("-T", profile, "-E", entry, "-Fo", object, source));
    must_run(&command);
    validate(run, object);
    return object;
}

static text_list compile_pipeline(const struct run *run, const char *object)
{
    text_list objects = {0};
    VEC_FOR_EACH (stage, &run->script->stages)
        PUSH(&objects, compile_stage(run, *stage, run->path));
    if (objects.count == 0 && text_starts_with(profile_of(&run->options), "ps")) {
        must_write("triangle.hlsl", covering_triangle, strlen(covering_triangle));
        PUSH(&objects, compile_stage(run, "vs=main", "triangle.hlsl"));
    }
    PUSH(&objects, object);
    return objects;
}

static void execute(const struct run *run, const char *object)
{
    text_list objects = compile_pipeline(run, object);
    if (!run->is_spirv && !can_translate_dxil())
        return;
    VEC(struct shader) shaders = {0};
    VEC_FOR_EACH (path, &objects)
        PUSH(&shaders, load_shader(run->is_spirv ? *path : translate_dxil(*path, false)));
    gpu_run(run->script, shaders.items, shaders.count);
    check_expected_values(run->script);
}

/* The interpreter lays buffers out as Direct3D does, so SPIR-V's go to it only on request. */
static void check_ir(const struct run *run, const char *option)
{
    struct script *script = run->script;
    test_step(FORMAT("in the IR from %s %s", join_words(&run->options), option));
    text_list command = compile_command(run, WORDS(option, run->path));
    const char *text = must_run(&command);
    if (!script->expects_values || (run->is_spirv && !script->needs_interpreter)) {
        check_ir_text(text);
        return;
    }
    const char *lack = interpreter_run(script, text);
    if (lack == NULL)
        check_expected_values(script);
    else if (script->needs_interpreter)
        test_fail("%s", lack);
}

static void check_object(const struct run *run, const char *object)
{
    const struct script *script = run->script;
    validate(run, object);
    if (script->contains.count + script->lacks.count != 0)
        check_text(script, run->is_spirv ? disassemble_spirv(object) : disassemble_dxil(object));
    if (script->expects_values && !script->needs_interpreter)
        execute(run, object);
    check_ir(run, "-fcgl");
    check_ir(run, "--emit-ir");
}

static void perform(const struct run *run)
{
    test_step(FORMAT("with %s", join_words(&run->options)));
    const char *object = run->is_spirv ? "main.spv" : "main.dxil";
    text_list command = compile_command(run, WORDS(run->path));
    if (only_preprocesses(&run->options))
        command = compile_command(run, WORDS("-Fi", "main.i", run->path));
    else if (!makes_text(&run->options))
        command = compile_command(run, WORDS("--verify-ir", "-Fo", object, run->path));

    struct finished finished = run_program(&command);
    check_diagnostics(run, &finished);
    if (run->script->expects_error)
        return;
    if (only_preprocesses(&run->options))
        check_text(run->script, must_read("main.i").bytes);
    else if (makes_text(&run->options))
        check_text(run->script, finished.output);
    else
        check_object(run, object);
}

static void run_for_target(const char *compiler, const char *path, const char *target)
{
    static const char levels[][4] = {"-O3", "-Od"};
    const char *source = must_read(path).bytes;
    const char *folder = path_folder(test_arena(), path);
    const struct script *plan = read_script(source, folder, target);
    if (plan->needs_recent_tools && !gpu_is_recent())
        test_skip("needs a newer lavapipe and spirv-val");
    for (uint32_t i = 0; i < plan->runs.count; i++) {
        const text_list *options = &plan->runs.items[i];
        bool has_one_level = makes_text(options) || word_after(options, "-O") != NULL;
        for (size_t level = 0; level < (has_one_level ? 1 : COUNT_OF(levels)); level++) {
            struct script *script = read_script(source, folder, target);
            struct run run = {compiler, path, text_equal(target, "spirv"), script,
                              script->runs.items[i]};
            if (!has_one_level)
                PUSH(&run.options, levels[level]);
            perform(&run);
        }
    }
}

void run_shader_test(const char *compiler, const char *path)
{
    const char *only = environment_or("TARGET", NULL);
    const text_list *targets = WORDS("spirv", "dxil");
    VEC_FOR_EACH (target, targets)
        if (only == NULL || text_equal(only, *target))
            run_for_target(compiler, path, *target);
}
