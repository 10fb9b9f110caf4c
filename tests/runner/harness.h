/* harness.h: what the test programs share. A test has a process of its own, so failing is exiting,
 * and nothing is cleaned up. */
#ifndef HLSL_TESTS_HARNESS_H
#define HLSL_TESTS_HARNESS_H

#include "compiler/support/buffer.h"
#include "compiler/support/files.h"

/* Exit statuses of a test, as Automake numbers them. */
enum outcome {
    OUTCOME_PASSED = 0,
    OUTCOME_FAILED = 1,
    OUTCOME_SKIPPED = 77,
};

/* Holds everything until the process ends. */
struct arena *test_arena(void);

#define FORMAT(...) arena_printf(test_arena(), __VA_ARGS__)
#define PUSH(vec, ...) VEC_PUSH(test_arena(), vec, __VA_ARGS__)

/* Names what is being done, for the message of a failure. */
void test_step(const char *description);
_Noreturn void test_fail(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void test_skip(const char *reason);

struct file_content must_read(const char *path);
void must_write(const char *path, const void *bytes, size_t size);

/* Splits at blanks; double quotes keep a word together. */
text_list split_words(const char *text);
text_list split_lines(const char *text);
const char *join_words(const text_list *words);

/* The variable's value, or `otherwise` if it is unset or empty. */
const char *environment_or(const char *variable, const char *otherwise);

struct finished {
    int status; /* as a shell reports it: 128 and up for a signal */
    const char *output, *errors;
    uint64_t cpu_microseconds, peak_kilobytes;
};

struct finished run_program(const text_list *command);

/* Fails the test unless the program succeeds. Returns its output. */
const char *must_run(const text_list *command);

#define WORDS(...) \
    (&(text_list){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})), 0})

struct suite {
    text_list names;
    unsigned jobs; /* how many tests run at once; 0 for JOBS, or one a processor */
    /* Runs in an empty folder, and passes by returning. */
    void (*run)(const char *name, const void *settings);
    const void *settings;
};

/* Prints the output of each failure and the totals. Returns the exit status. */
int run_suite(const struct suite *suite);

/* Makes an empty folder under TMPDIR. */
const char *make_scratch_folder(void);
void remove_folder(const char *path);

const char *absolute_path(const char *path);

#endif
