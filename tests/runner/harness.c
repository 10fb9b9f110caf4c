/* harness.c: failing, running programs, and running many tests side by side. */
#include "tests/runner/harness.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    SECONDS_PER_TEST = 120,
    MAX_JOBS = 64,
    MAX_LOG_LINES = 30,
};

static const char *current_step;

struct arena *test_arena(void)
{
    static struct arena arena;
    if (arena.chunk_size == 0)
        arena_init(&arena, NULL);
    return &arena;
}

void test_step(const char *description)
{
    current_step = description;
}

static _Noreturn void end_test(enum outcome outcome)
{
    fflush(NULL);
    _exit((int)outcome);
}

void test_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(test_arena(), format, arguments);
    va_end(arguments);
    if (current_step != NULL)
        printf("%s\n", current_step);
    printf("%s\n", message);
    end_test(OUTCOME_FAILED);
}

void test_skip(const char *reason)
{
    printf("%s\n", reason);
    end_test(OUTCOME_SKIPPED);
}

struct file_content must_read(const char *path)
{
    struct file_content content;
    if (os_read_file(test_arena(), path, &content) != FILE_OK)
        test_fail("cannot read %s: %s", path, content.problem);
    return content;
}

void must_write(const char *path, const void *bytes, size_t size)
{
    const char *problem = os_write_file(test_arena(), path, bytes, size);
    if (problem != NULL)
        test_fail("cannot write %s: %s", path, problem);
}

text_list split_words(const char *text)
{
    text_list words = {0};
    for (text += strspn(text, " \t"); *text != '\0'; text += strspn(text, " \t")) {
        struct buffer word = {.arena = test_arena()};
        for (bool quoted = false; *text != '\0' && (quoted || strchr(" \t", *text) == NULL);
             text++) {
            if (*text == '"')
                quoted = !quoted;
            else
                buffer_append(&word, text, 1);
        }
        PUSH(&words, buffer_text(&word));
    }
    return words;
}

text_list split_lines(const char *text)
{
    text_list lines = {0};
    while (*text != '\0') {
        size_t length = strcspn(text, "\n");
        bool has_return = length > 0 && text[length - 1] == '\r';
        PUSH(&lines, arena_text(test_arena(), text, length - has_return));
        text += length + (text[length] == '\n');
    }
    return lines;
}

const char *join_words(const text_list *words)
{
    struct buffer joined = {.arena = test_arena()};
    VEC_FOR_EACH (word, words)
        buffer_printf(&joined, "%s%s", word == words->items ? "" : " ", *word);
    return buffer_text(&joined);
}

const char *environment_or(const char *variable, const char *otherwise)
{
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0' ? value : otherwise;
}

static FILE *new_capture(void)
{
    FILE *file = tmpfile();
    if (file == NULL)
        test_fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}

static const char *finish_capture(FILE *file)
{
    struct buffer text = {.arena = test_arena()};
    char block[4096];
    rewind(file);
    for (size_t size; (size = fread(block, 1, sizeof block, file)) != 0;)
        buffer_append(&text, block, size);
    fclose(file);
    return buffer_text(&text);
}

static int shell_status(int status)
{
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static uint64_t microseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec;
}

struct finished run_program(const text_list *command)
{
    char **arguments = ARENA_ARRAY(test_arena(), char *, command->count + 1);
    memcpy(arguments, command->items, command->count * sizeof *arguments);
    FILE *output = new_capture();
    FILE *errors = new_capture();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors), STDERR_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        test_fail("cannot start %s: %s", arguments[0], strerror(error));

    int status;
    struct rusage usage;
    wait4(child, &status, 0, &usage);
    return (struct finished){
        .status = shell_status(status),
        .output = finish_capture(output),
        .errors = finish_capture(errors),
        .cpu_microseconds = microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
        .peak_kilobytes = (uint64_t)usage.ru_maxrss,
    };
}

const char *must_run(const text_list *command)
{
    struct finished finished = run_program(command);
    if (finished.status != 0)
        test_fail("exit status %d from %s\n%s%s", finished.status, join_words(command),
                  finished.errors, finished.output);
    return finished.output;
}

const char *make_scratch_folder(void)
{
    char *path = FORMAT("%s/hlsl-test-XXXXXX", environment_or("TMPDIR", "/tmp"));
    if (mkdtemp(path) == NULL)
        test_fail("cannot make %s: %s", path, strerror(errno));
    return absolute_path(path);
}

void remove_folder(const char *path)
{
    must_run(WORDS("rm", "-rf", path));
}

const char *absolute_path(const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved) == NULL)
        test_fail("cannot find %s: %s", path, strerror(errno));
    return FORMAT("%s", resolved);
}

struct running_test {
    pid_t process; /* 0 in a free slot */
    const char *name, *folder;
    FILE *log;
};

struct totals {
    unsigned passed, failed, skipped;
};

/* The limit on processor time is inherited, so it also ends a compiler that hangs. */
static void start_test(const struct suite *suite, struct running_test *test)
{
    test->log = new_capture();
    fflush(NULL);
    test->process = fork();
    if (test->process < 0)
        test_fail("cannot start a process: %s", strerror(errno));
    if (test->process != 0)
        return;
    dup2(fileno(test->log), STDOUT_FILENO);
    dup2(fileno(test->log), STDERR_FILENO);
    setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS_PER_TEST / 4, SECONDS_PER_TEST / 4});
    alarm(SECONDS_PER_TEST);
    if (os_make_folders(test_arena(), test->folder) != NULL || chdir(test->folder) != 0)
        test_fail("cannot enter %s", test->folder);
    suite->run(test->name, suite->settings);
    end_test(OUTCOME_PASSED);
}

static void report_test(const struct running_test *test, int status, struct totals *totals)
{
    text_list log = split_lines(finish_capture(test->log));
    if (status == OUTCOME_PASSED) {
        totals->passed++;
        return;
    }
    *(status == OUTCOME_SKIPPED ? &totals->skipped : &totals->failed) += 1;
    printf("%s %s\n", status == OUTCOME_SKIPPED ? "SKIP" : "FAIL", test->name);
    for (uint32_t i = 0; i < MIN(log.count, MAX_LOG_LINES); i++)
        printf("    %s\n", log.items[i]);
    if (status > 128)
        printf("    ended by a signal: %s\n", strsignal(status - 128));
}

/* Returns the slot that has become free. */
static struct running_test *finish_a_test(struct running_test *slots, struct totals *totals)
{
    int status;
    pid_t process = wait(&status);
    struct running_test *test = slots;
    while (test->process != process)
        test++;
    report_test(test, shell_status(status), totals);
    test->process = 0;
    return test;
}

int run_suite(const struct suite *suite)
{
    struct running_test slots[MAX_JOBS] = {0};
    struct totals totals = {0};
    unsigned jobs =
        suite->jobs != 0 ? suite->jobs : (unsigned)strtoul(environment_or("JOBS", "0"), NULL, 10);
    if (jobs == 0)
        jobs = (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    jobs = MIN(MIN(jobs, MAX_JOBS), suite->names.count);
    const char *scratch = make_scratch_folder();
    for (uint32_t i = 0; i < suite->names.count; i++) {
        struct running_test *test = i < jobs ? &slots[i] : finish_a_test(slots, &totals);
        test->name = suite->names.items[i];
        test->folder = path_join(test_arena(), scratch, FORMAT("%u", i));
        start_test(suite, test);
    }
    for (unsigned i = 0; i < jobs; i++)
        finish_a_test(slots, &totals);
    if (environment_or("KEEP", NULL) != NULL)
        printf("the tests' files are in %s\n", scratch);
    else
        remove_folder(scratch);

    if (totals.skipped != 0)
        printf("%u skipped\n", totals.skipped);
    printf("%u passed, %u failed\n", totals.passed, totals.failed);
    return totals.failed == 0 && suite->names.count != 0 ? OUTCOME_PASSED : OUTCOME_FAILED;
}
