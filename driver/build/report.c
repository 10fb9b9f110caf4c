/* report.c: diagnostics and the summary, on the standard error. */
#include "compiler/support/os.h"
#include "driver/build/build.h"
#include "driver/text.h"

#define PLAIN_IN_SHELL "_-+=.,/:@%"

enum {
    JOBS_NAMED = 8,
    SLOWEST_NAMED = 3,
};

/* One diagnostic with its notes, and the jobs that gave it. */
struct complaint {
    struct digest key;
    const char *text;
    bool is_error;
    VEC(const struct job *) jobs;
};

typedef VEC(struct complaint *) complaint_list;

void say(struct build *build, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(build->scratch, format, arguments);
    va_end(arguments);
    os_write_stream(OS_STDERR, text, strlen(text));
}

const char *shell_word(struct arena *arena, const char *word)
{
    bool is_plain = word[0] != '\0';
    for (const char *next = word; *next != '\0'; next++)
        is_plain &=
            is_ascii_letter(*next) || is_ascii_digit(*next) || strchr(PLAIN_IN_SHELL, *next);
    return is_plain ? word : os_quote_word(arena, word);
}

const char *job_command(struct arena *arena, const char *program, const struct job *job)
{
    text_list words = job_arguments(arena, job);
    VEC_FOR_EACH (word, &words)
        *word = shell_word(arena, *word);
    return arena_printf(arena, "%s %s", shell_word(arena, program), list_join(arena, &words, " "));
}

static bool begins_diagnostic(const char *line)
{
    return strstr(line, ": error: ") != NULL || strstr(line, ": warning: ") != NULL;
}

/* Diagnostics are the same if their first lines are. */
static void split_messages(struct build *build, struct outcome *outcome, struct set *known,
                           complaint_list *all)
{
    struct arena *arena = build->arena;
    struct complaint *open = NULL;
    for (const char *next = outcome->messages; *next != '\0';) {
        size_t length = strcspn(next, "\n");
        const char *line = arena_text(arena, next, length);
        if (next == outcome->messages || begins_diagnostic(line)) {
            bool is_new;
            open = table_intern(arena, known, text_key(line), sizeof *open, &is_new);
            VEC_PUSH(arena, &outcome->complaints, open);
            if (is_new) {
                *open = (struct complaint){open->key, "", strstr(line, ": warning: ") == NULL, {0}};
                VEC_PUSH(arena, all, open);
            }
            open = is_new ? open : NULL;
        }
        if (open != NULL)
            open->text = arena_printf(arena, "%s%s\n", open->text, line);
        next += length + (next[length] != '\0');
    }
}

static void print_complaint(struct build *build, const struct complaint *complaint)
{
    uint32_t count = complaint->jobs.count;
    uint32_t named = MIN(count, complaint->is_error ? (uint32_t)JOBS_NAMED : 1);
    say(build, "%s", complaint->text);
    for (uint32_t i = 0; i < named; i++)
        say(build, "  in %s\n", job_label(build->scratch, complaint->jobs.items[i]));
    if (named < count)
        say(build, "  and in %u more\n", count - named);
    if (complaint->is_error)
        say(build, "  to repeat: %s\n",
            job_command(build->scratch, "hlsl-driver", complaint->jobs.items[0]));
}

void report_messages(struct build *build)
{
    struct set known = {0};
    complaint_list all = {0};
    VEC_FOR_EACH (job, &build->jobs) {
        struct outcome *outcome = job->trace != NULL ? job->trace->outcome : NULL;
        if (outcome != NULL && outcome->complaints.count == 0)
            split_messages(build, outcome, &known, &all);
        for (uint32_t i = 0; outcome != NULL && i < outcome->complaints.count; i++) {
            struct complaint *complaint = outcome->complaints.items[i];
            if (complaint->jobs.count == 0 || VEC_LAST(&complaint->jobs) != job)
                VEC_PUSH(build->arena, &complaint->jobs, job);
        }
    }
    /* Errors come last, where they are seen. */
    for (int errors = 0; errors <= 1; errors++)
        VEC_FOR_EACH (complaint, &all)
            if ((*complaint)->is_error == errors)
                print_complaint(build, *complaint);
}

static void report_slowest(struct build *build)
{
    for (unsigned rank = 0; rank < SLOWEST_NAMED; rank++) {
        struct shader *slowest = NULL;
        VEC_FOR_EACH (shader, &build->shaders)
            if ((*shader)->nanoseconds > (slowest != NULL ? slowest->nanoseconds : 0))
                slowest = *shader;
        if (slowest == NULL)
            return;
        say(build, "%s%8.3f s  %s\n", rank == 0 ? "slowest to compile:\n" : "",
            (double)slowest->nanoseconds / 1e9, slowest->name);
        slowest->nanoseconds = 0;
    }
}

void report_summary(struct build *build, uint64_t nanoseconds)
{
    const struct tally *tally = &build->tally;
    uint32_t total = build->end_job - build->first_job, distinct = 0;
    struct map seen = {0};
    VEC_FOR_EACH (job, &build->jobs) {
        if (job->object != NULL && map_get(&seen, pointer_key(job->object)) == NULL) {
            map_put(build->scratch, &seen, pointer_key(job->object), job);
            distinct++;
        }
    }
    say(build,
        "%u job%s in %.2f s: %u cached, %u not preprocessed, %u only preprocessed, %u compiled; "
        "%u distinct object%s\n",
        total, total == 1 ? "" : "s", (double)nanoseconds / 1e9, tally->cached, tally->unconsulted,
        tally->same_tokens, tally->compiled, distinct, distinct == 1 ? "" : "s");
    report_slowest(build);
    uint32_t left =
        total - tally->cached - tally->unconsulted - tally->same_tokens - tally->compiled;
    if (tally->failed > 0)
        report_error(build->driver, NULL, "%u of %u jobs failed%s", tally->failed, total,
                     left > 0
                         ? arena_printf(build->arena,
                                        ", and %u did not start; --keep-going starts them", left)
                         : "");
}
