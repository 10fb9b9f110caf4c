/* ninja.c: the jobs as a Ninja file, each a run of hlsl-driver from the current folder. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

enum {
    NAME_DIGITS = 16
};

static const char preamble[] = "# Made by hlsl-build.\n"
                               "ninja_required_version = 1.3\n\n"
                               "rule hlsl\n"
                               "  command = $compile\n"
                               "  description = $label\n"
                               "  deps = gcc\n";

/* In a path, more is special than in a variable's value. */
static bool put_escaped(struct buffer *out, const char *before, const char *text, bool is_path)
{
    buffer_puts(out, before);
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == '$' || ((is_path || next == text) && (*next == ' ' || *next == ':')))
            buffer_puts(out, "$");
        buffer_put_u8(out, (uint8_t)*next);
    }
    return strpbrk(text, is_path ? "\r\n|" : "\r\n") == NULL;
}

static bool put_job(struct build *build, struct buffer *out, const char *compiler,
                    const struct job *job)
{
    struct arena *arena = build->scratch;
    const struct recipe *recipe = job->family->recipe;
    arena_reset(arena);
    const char *name =
        arena_printf(arena, "%s.%s", job_stem(arena, job, NAME_DIGITS), recipe->extension);
    const char *object = output_path(build, path_join(arena, recipe->variant, name));
    const char *rule = text_concat(arena, object, ".d");
    const char *command =
        arena_printf(arena, "%s -Fo %s -MD -MF %s", job_command(arena, compiler, job),
                     shell_word(arena, object), shell_word(arena, rule));
    if (recipe->debug_folder != NULL) {
        const char *folder = shell_word(arena, output_path(build, recipe->debug_folder));
        command = arena_printf(arena, "%s -Fd %s", command, folder);
    }
    bool fits = put_escaped(out, "\nbuild ", object, true) &&
                put_escaped(out, ": hlsl ", recipe->source, true) &&
                put_escaped(out, " | ", compiler, true) &&
                put_escaped(out, "\n  compile = ", command, false) &&
                put_escaped(out, "\n  label = ", job_label(arena, job), false) &&
                put_escaped(out, "\n  depfile = ", rule, false);
    buffer_puts(out, "\n");
    return fits || report_error(build->driver, NULL,
                                "a Ninja file cannot hold the line break or the '|' in the job %s",
                                job_label(arena, job));
}

/* Ninja makes only the folders of the outputs that it knows. */
static bool make_debug_folders(struct build *build)
{
    VEC_FOR_EACH (job, &build->jobs) {
        const char *folder = job->family->recipe->debug_folder;
        if (folder == NULL)
            continue;
        arena_reset(build->scratch);
        const char *problem = os_make_folders(build->scratch, output_path(build, folder));
        if (problem != NULL)
            return report_error(build->driver, NULL, "cannot make the folder '%s': %s",
                                output_path(build, folder), problem);
    }
    return true;
}

bool write_ninja_file(struct build *build)
{
    struct buffer text = {.arena = build->arena};
    const char *compiler =
        path_join(build->arena, build->driver->program_folder, "hlsl-driver" PROGRAM_SUFFIX);
    buffer_puts(&text, preamble);
    put_escaped(&text, "\nbuilddir = ", setting_or(build->settings, SETTING_OUT, ""), false);
    buffer_puts(&text, "\n");
    VEC_FOR_EACH (job, &build->jobs)
        if (!put_job(build, &text, compiler, job))
            return false;
    struct outputs outputs = {0};
    add_output(build, &outputs, "build.ninja", text);
    return publish(build, &outputs) && make_debug_folders(build);
}
