/* soak.c: many requests from many threads while workers are killed. Each must be answered once,
 * each success must have the command line's bytes, and nothing may pile up. Run it in the build
 * tree. */
#include "driver/pool/hlsl.h"
#include "tests/pool/processes.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    THREAD_COUNT = 16,
    KINDS = 8,
    KILL_INTERVAL_US = IS_WINDOWS ? 900000 : 100000, /* there, a start takes far longer */
    SYSTEM_HANDLES = IS_WINDOWS ? 8 : 0, /* which its libraries make once, when first needed */
    MAX_GROWTH_PAGES = 512,
    LONG_RUN = 20000, /* shorter ones are still warming up at their first tenth */
};

static const char header[] = "uint scramble(uint x) { return x * KIND + (x >> KIND); }\n";
static const char source[] = "#include \"scramble.h\"\n"
                             "RWStructuredBuffer<uint> data;\n"
                             "[numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID)\n"
                             "{ for (uint i = 0; i < KIND; i++) data[id] += scramble(data[i]); }\n";

struct kind {
    char define[24];
    const char *arguments[4];
    char object[8192];
    size_t size;
};

static struct kind kinds[KINDS];
static hlsl_instance *instance;
static size_t request_count;
static atomic_uchar *answers;
static atomic_size_t next_request, succeeded, crashed, wrong;
static atomic_bool is_over;

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL || fputs(text, file) < 0 || fclose(file) != 0)
        abort();
}

static void ask_command_line(const char *driver, struct kind *kind, int number)
{
    snprintf(kind->define, sizeof kind->define, "-DKIND=%d", number + 1);
    const char *target = number % 2 == 0 ? "-spirv" : "-nologo";
    memcpy(kind->arguments, (const char *[]){"a.hlsl", "-Tcs_6_0", kind->define, target},
           sizeof kind->arguments);
    const char *command[] = {driver, "a.hlsl", "-Tcs_6_0", kind->define, target, "-Foa.o", NULL};
    if (!await_program(start_program(command)))
        abort();
    FILE *file = fopen("a.o", "rb");
    kind->size = fread(kind->object, 1, sizeof kind->object, file);
    fclose(file);
}

static void find_expected_objects(const char *build)
{
    char folder[64], driver[4200];
    snprintf(driver, sizeof driver, "%s/hlsl-driver" PROGRAM_SUFFIX, build);
    snprintf(folder, sizeof folder, "soak-%d-%u", (int)getpid(), (unsigned)time(NULL));
    if (!make_folder(folder) || chdir(folder) != 0)
        abort();
    write_file("a.hlsl", source);
    write_file("scramble.h", header);
    for (int i = 0; i < KINDS; i++)
        ask_command_line(driver, &kinds[i], i);
    if (unlink("a.hlsl") || unlink("scramble.h") || unlink("a.o") || chdir(build) || rmdir(folder))
        abort();
}

static void serve_header(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    (void)context;
    hlsl_include_serve(include, query->name, header, strlen(header));
}

static void check_answer(void *context, hlsl_job *job)
{
    atomic_uchar *count = context;
    const struct kind *kind = &kinds[(count - answers) % KINDS];
    size_t size;
    const void *object = hlsl_get_output(job, HLSL_OUTPUT_OBJECT, &size);
    if (hlsl_poll(job) == HLSL_CRASHED)
        crashed++;
    else if (hlsl_poll(job) == HLSL_OK && size == kind->size && !memcmp(object, kind->object, size))
        succeeded++;
    else
        wrong++;
    ++*count;
}

static void *submit_requests(void *unused)
{
    for (size_t i; (i = next_request++) < request_count;) {
        hlsl_request request = {.size = sizeof request,
                                .arguments = kinds[i % KINDS].arguments,
                                .argument_count = 4,
                                .source = source,
                                .source_size = strlen(source),
                                .on_include = serve_header,
                                .on_done = check_answer,
                                .context = &answers[i]};
        hlsl_job *job;
        wrong += hlsl_submit(instance, &request, &job) != HLSL_OK;
        if (i % 3 != 0)
            hlsl_wait(job, HLSL_NO_LIMIT);
        hlsl_release(job);
    }
    return unused;
}

/* The most that was seen early and late in the run. */
static struct {
    int64_t pages, files;
} peaks[2];

static void *kill_workers(void *unused)
{
    for (size_t round = 0; !is_over; round++) {
        usleep(KILL_INTERVAL_US);
        int children[MAX_CHILDREN];
        size_t count = list_children(getpid(), children);
        if (count != 0)
            kill_process(children[round % count]);
        int half = next_request > request_count / 5;
        int64_t pages = resident_pages();
        int64_t files = (int64_t)count_open_files(getpid());
        peaks[half].pages = pages > peaks[half].pages ? pages : peaks[half].pages;
        peaks[half].files = files > peaks[half].files ? files : peaks[half].files;
    }
    return unused;
}

int main(int argc, char **argv)
{
    char build[4096], worker[4200], problem[512];
    request_count = argc > 1 ? strtoul(argv[1], NULL, 10) : 100000;
    if (getcwd(build, sizeof build) == NULL)
        return EXIT_FAILURE;
    answers = calloc(request_count, sizeof *answers);
    find_expected_objects(build);
    snprintf(worker, sizeof worker, "%s/hlsl-worker" PROGRAM_SUFFIX, build);
    hlsl_settings settings = {.size = sizeof settings, .worker_path = worker, .queue_limit = 32};
    size_t files_before = count_open_files(getpid());
    if (hlsl_create(&settings, &instance, problem, sizeof problem) != HLSL_OK) {
        puts(problem);
        return EXIT_FAILURE;
    }

    pthread_t killer, threads[THREAD_COUNT];
    pthread_create(&killer, NULL, kill_workers, NULL);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_create(&threads[i], NULL, submit_requests, NULL);
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
    while (succeeded + crashed + wrong < request_count)
        usleep(1000);
    is_over = true;
    pthread_join(killer, NULL);
    hlsl_destroy(instance);

    for (size_t i = 0; i < request_count; i++)
        wrong += answers[i] != 1;
    free(answers);
    int children[MAX_CHILDREN];
    bool is_clean =
        count_open_files(getpid()) <= files_before + SYSTEM_HANDLES &&
        list_children(getpid(), children) == 0 &&
        (request_count < LONG_RUN || peaks[1].pages - peaks[0].pages < MAX_GROWTH_PAGES);
    printf("%zu requests: %zu right, %zu killed, %zu wrong. Peaks in the first fifth and after: "
           "%d and %d pages, %d and %d descriptors\n",
           request_count, (size_t)succeeded, (size_t)crashed, (size_t)wrong, (int)peaks[0].pages,
           (int)peaks[1].pages, (int)peaks[0].files, (int)peaks[1].files);
    bool passed = wrong == 0 && succeeded != 0 && is_clean;
    printf("%d passed, %d failed\n", passed, !passed);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
