/* pool_test.c: libhlsl as a program sees it. It runs in the build tree. */
#include "driver/pool/hlsl.h"
#include "tests/pool/processes.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <cmocka.h>

#define MAIN "RWBuffer<uint> data; [numthreads(1, 1, 1)] void main() { data[0] = VALUE; }\n"
#define PLAIN "#define VALUE 1\n" MAIN
#define INCLUDING "#include \"sub\\value.h\"\n" MAIN

static const char *const profile[] = {"-T", "cs_6_0"};
static char worker_path[4200], own_path[4200], scratch[4200];

static hlsl_instance *create(hlsl_settings settings)
{
    hlsl_instance *instance;
    settings.size = sizeof settings;
    settings.worker_path = worker_path;
    assert_int_equal(hlsl_create(&settings, &instance, NULL, 0), HLSL_OK);
    return instance;
}

static hlsl_request request_for(const char *source, hlsl_request request)
{
    request.size = sizeof request;
    request.source = source;
    request.source_size = source != NULL ? strlen(source) : 0;
    if (request.arguments == NULL) {
        request.arguments = profile;
        request.argument_count = 2;
    }
    return request;
}

static hlsl_job *submit(hlsl_instance *instance, const char *source, hlsl_request request)
{
    hlsl_job *job;
    request = request_for(source, request);
    assert_int_equal(hlsl_submit(instance, &request, &job), HLSL_OK);
    return job;
}

static void expect(hlsl_job *job, hlsl_status status, const char *message)
{
    assert_int_equal(hlsl_wait(job, HLSL_NO_LIMIT), status);
    assert_non_null(strstr(hlsl_get_output(job, HLSL_OUTPUT_MESSAGES, NULL), message));
    hlsl_release(job);
}

static void expect_health(hlsl_instance *instance)
{
    expect(submit(instance, PLAIN, (hlsl_request){0}), HLSL_OK, "");
}

static int only_worker(int parent)
{
    int children[MAX_CHILDREN];
    assert_int_equal(list_children(parent, children), 1);
    return children[0];
}

static void expect_end(int process)
{
    for (int i = 0; i < 30000 && !has_ended(process); i++)
        usleep(1000);
    assert_true(has_ended(process));
}

static void write_file(const char *path, const char *text, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(text, 1, size, file), size);
    fclose(file);
}

/* Holds a job in its include handler. */
struct gate {
    sem_t entered, opened;
};

static void wait_at_gate(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    struct gate *gate = context;
    sem_post(&gate->entered);
    sem_wait(&gate->opened);
    hlsl_include_serve(include, query->name, "#define VALUE 2", 15);
}

static hlsl_job *hold(hlsl_instance *instance, struct gate *gate)
{
    sem_init(&gate->entered, 0, 0);
    sem_init(&gate->opened, 0, 0);
    hlsl_job *job =
        submit(instance, INCLUDING, (hlsl_request){.on_include = wait_at_gate, .context = gate});
    while (sem_trywait(&gate->entered) != 0)
        assert_int_equal(hlsl_wait(job, 1), HLSL_PENDING);
    return job;
}

static void results_hold_outputs_diagnostics_and_the_variant(void **state)
{
    hlsl_instance *instance = *state = create((hlsl_settings){0});
    const char *arguments[] = {"-Tcs_6_4", "named.hlsl", "-spirv", "-Fonever-written"};
    hlsl_job *job = submit(instance, "#define VALUE uint2(1, 2)\n" MAIN,
                           (hlsl_request){.arguments = arguments,
                                          .argument_count = 4,
                                          .wants = HLSL_WANT(HLSL_OUTPUT_DISASSEMBLY)});
    assert_int_equal(hlsl_wait(job, HLSL_NO_LIMIT), HLSL_OK);
    assert_memory_equal(hlsl_get_output(job, HLSL_OUTPUT_OBJECT, NULL), "\3\2#\7", 4);
    assert_non_null(strstr(hlsl_get_output(job, HLSL_OUTPUT_DISASSEMBLY, NULL), "OpEntryPoint"));
    assert_string_equal(hlsl_get_list(job, HLSL_LIST_VARIANT)[0], "spirv/vulkan1.0");
    assert_string_equal(hlsl_get_list(job, HLSL_LIST_LAYERS)[0], "base");
    assert_string_equal(hlsl_get_list(job, HLSL_LIST_FILES_READ)[0], "named.hlsl");
    const hlsl_diagnostic *warning = hlsl_get_diagnostic(job, 0);
    assert_int_equal(warning->severity, HLSL_WARNING);
    assert_string_equal(warning->path, "named.hlsl");
    assert_string_equal(warning->warning, "conversion");
    assert_int_equal(warning->line, 2);
    assert_int_equal(access("never-written", F_OK), -1);
    hlsl_release(job);

    expect(submit(instance, MAIN, (hlsl_request){0}), HLSL_FAILED, "source.hlsl:1:");
    job = submit(
        instance, NULL,
        (hlsl_request){.arguments = (const char *[]){"-print-multi-lib"}, .argument_count = 1});
    hlsl_wait(job, HLSL_NO_LIMIT);
    assert_non_null(strstr(hlsl_get_output(job, HLSL_OUTPUT_OBJECT, NULL), "spirv/vulkan1.3;"));
    hlsl_release(job);
}

static void answer_by_name(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    static const char once[] = "#pragma once\nstatic const uint once = 1;\n#include \"disk.h\"\n";
    char *log = context;
    snprintf(log + strlen(log), 100, "%s %s %d;", query->name, query->includer, query->is_angled);
    if (strstr(query->name, "value.h") != NULL)
        hlsl_include_serve(include, NULL, once, strlen(once));
    else if (strcmp(query->name, "secret.h") == 0)
        hlsl_include_refuse(include, "not for you");
}

static void a_handler_serves_refuses_or_passes(void **state)
{
    hlsl_instance *instance = *state = create((hlsl_settings){0});
    write_file("disk.h", "#define VALUE once", 18);
    char log[1000] = "";
    hlsl_request request = {.on_include = answer_by_name, .context = log};
    expect(submit(instance, "#include \"sub\\value.h\"\n#include <value.h>\n" MAIN, request),
           HLSL_OK, "");
    assert_string_equal(log, "sub\\value.h source.hlsl 0;disk.h sub/value.h 0;"
                             "value.h source.hlsl 1;");
    expect(submit(instance, "#include <secret.h>", request), HLSL_FAILED, "not for you");
    request.flags = HLSL_NO_SEARCH_PATH;
    expect(submit(instance, INCLUDING, request), HLSL_FAILED, "cannot find the file 'disk.h'");
    expect(submit(instance, "#include <../../../multilib.yaml>", request), HLSL_FAILED,
           "cannot find the file");
    expect(submit(instance, PLAIN, request), HLSL_OK, "");
    unlink("disk.h");
}

static void serve_on_own_thread(void *context, const hlsl_include_query *query,
                                hlsl_include *include)
{
    if (pthread_equal(*(pthread_t *)context, pthread_self()) &&
        strcmp(query->name, "inc/sub/value.h") == 0)
        hlsl_include_serve(include, NULL, "#define VALUE 1", 15);
}

static void a_caller_can_answer_for_paths_itself(void **state)
{
    hlsl_instance *instance;
    char linked[sizeof scratch + 16]; /* beside the worker, since it may be a copy */
    snprintf(linked, sizeof linked, "%s-worker", scratch);
    assert_true(make_link(worker_path, linked));
    hlsl_settings settings = {.size = sizeof settings, .worker_path = linked, .jobs_per_worker = 1};
    assert_int_equal(hlsl_create(&settings, &instance, NULL, 0), HLSL_OK);
    *state = instance;
    assert_int_equal(rename(linked, "moved"), 0);
    pthread_t self = pthread_self();
    hlsl_request request =
        request_for(INCLUDING, (hlsl_request){.arguments = (const char *[]){"-Tcs_6_0", "-Iinc"},
                                              .argument_count = 2,
                                              .flags = HLSL_ASK_FOR_PATHS,
                                              .on_include = serve_on_own_thread,
                                              .context = &self});
    /* Unlike the library's threads, the caller's takes signals, such as a profiler's. */
    send_signals_every(200);
    hlsl_status status = hlsl_run(instance, &request, NULL);
    send_signals_every(0);
    assert_int_equal(status, HLSL_OK);
    assert_int_equal(hlsl_run(instance, &request, NULL), HLSL_NO_WORKER);
    unlink("moved");
}

static void a_slow_handler_holds_up_only_its_own_job(void **state)
{
    hlsl_instance *instance = *state = create((hlsl_settings){.worker_count = 1});
    struct gate gate;
    hlsl_job *held = hold(instance, &gate);
    expect_health(instance);
    assert_int_equal(hlsl_wait(held, 1), HLSL_PENDING);
    sem_post(&gate.opened);
    expect(held, HLSL_OK, "");
    only_worker(getpid());
}

struct nesting {
    hlsl_instance *instance;
    unsigned left;
};

static void run_nested(void *context, const hlsl_include_query *query, hlsl_include *include)
{
    struct nesting *nesting = context;
    hlsl_request request =
        request_for(INCLUDING, (hlsl_request){.on_include = run_nested, .context = nesting});
    if (nesting->left-- == 0 || hlsl_run(nesting->instance, &request, NULL) == HLSL_OK)
        hlsl_include_serve(include, query->name, "#define VALUE 2", 15);
}

static void any_number_of_callers_can_wait_in_their_handlers(void **state)
{
    struct nesting nesting = { *state = create((hlsl_settings){.worker_count = 1}), 68};
    expect(submit(*state, INCLUDING, (hlsl_request){.on_include = run_nested, .context = &nesting}),
           HLSL_OK, "");
}

static void a_fault_fails_one_job(void **state)
{
    hlsl_instance *instance = *state = create((hlsl_settings){.worker_count = 1});
    struct gate gate;
    hlsl_job *held = hold(instance, &gate);
    kill_process(only_worker(getpid()));
    sem_post(&gate.opened);
    expect(held, HLSL_CRASHED, "the worker died");
    expect_health(instance);

    /* One that dies while it is idle fails none. */
    int worker = only_worker(getpid());
    kill_process(worker);
    expect_end(worker);
    expect_health(instance);
}

static void a_hung_worker_times_out(void **state)
{
    hlsl_instance *instance = *state = create((hlsl_settings){.time_limit_ms = 50});
    suspend_process(only_worker(getpid()));
    expect(submit(instance, PLAIN, (hlsl_request){0}), HLSL_TIMED_OUT, "time limit");
}

static void a_worker_has_a_memory_limit(void **state)
{
    if (!can_limit_memory()) {
        puts("SKIP pool: neither Wine nor a sanitized build enforces the limit on memory");
        skip();
    }
    hlsl_instance *instance = *state = create((hlsl_settings){.memory_limit_mb = 16});
    const char *greedy = "#define A(x) x x x x x x x x x x\nA(A(A(A(A(A(;;))))))";
    expect(submit(instance, greedy, (hlsl_request){0}), HLSL_OUT_OF_MEMORY, "out of memory");
    char *huge = memset(calloc((20 << 20) + 1, 1), ' ', 20 << 20);
    expect(submit(instance, huge, (hlsl_request){0}), HLSL_OUT_OF_MEMORY, "out of memory");
    free(huge);
    expect_health(instance);
}

static void jobs_queue_and_can_be_cancelled(void **state)
{
    hlsl_instance *instance = create((hlsl_settings){.worker_count = 1, .queue_limit = 1});
    (void)state;
    suspend_process(only_worker(getpid()));
    hlsl_job *running = submit(instance, PLAIN, (hlsl_request){0});
    hlsl_job *queued = submit(instance, PLAIN, (hlsl_request){0});
    hlsl_request request = request_for(PLAIN, (hlsl_request){.flags = HLSL_DO_NOT_BLOCK});
    assert_int_equal(hlsl_submit(instance, &request, NULL), HLSL_QUEUE_FULL);
    hlsl_cancel(queued);
    expect(queued, HLSL_CANCELLED, "cancelled");
    queued = submit(instance, PLAIN, (hlsl_request){0});
    hlsl_cancel(running);
    expect(running, HLSL_CANCELLED, "cancelled");
    expect(queued, HLSL_OK, "");

    suspend_process(only_worker(getpid()));
    running = submit(instance, PLAIN, (hlsl_request){0});
    hlsl_destroy(instance);
    hlsl_cancel(running);
    expect(running, HLSL_CANCELLED, "cancelled");
}

struct family {
    hlsl_instance *instance;
    sem_t ended;
};

static void count_child(void *context, hlsl_job *job)
{
    if (hlsl_poll(job) == HLSL_OK)
        sem_post(&((struct family *)context)->ended);
}

static void submit_children(void *context, hlsl_job *job)
{
    (void)job;
    hlsl_request request =
        request_for(PLAIN, (hlsl_request){.on_done = count_child, .context = context});
    for (int i = 0; i < 2; i++)
        hlsl_submit(((struct family *)context)->instance, &request, NULL);
}

static void callbacks_can_submit_to_a_full_queue(void **state)
{
    enum {
        PARENTS = 80 /* more than the pool has threads */
    };
    struct family family = {.instance = *state =
                                create((hlsl_settings){.worker_count = 1, .queue_limit = PARENTS})};
    sem_init(&family.ended, 0, 0);
    hlsl_request request = {.on_done = submit_children, .context = &family};
    for (int i = 0; i < 2 * PARENTS; i++)
        hlsl_release(submit(family.instance, PLAIN, request));
    struct timespec deadline = {time(NULL) + 120, 0};
    for (int i = 0; i < 4 * PARENTS; i++)
        assert_int_equal(sem_timedwait(&family.ended, &deadline), 0);
    hlsl_destroy(family.instance);
    *state = NULL;
}

static void closed_streams_stay_closed(void **state)
{
    int input = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    *state = create((hlsl_settings){0});
    int copy = dup(STDIN_FILENO);
    dup2(input, STDIN_FILENO);
    close(input);
    assert_int_equal(copy, -1);
    expect_health(*state);
}

static void workers_are_replaced_and_inherit_nothing(void **state)
{
    *state = create((hlsl_settings){0});
    size_t usual_count = count_open_files(only_worker(getpid()));
    assert_true(IS_WINDOWS ? usual_count > 0 : usual_count == 3);
    hlsl_destroy(*state);

    int file = open(own_path, O_RDONLY);
    hlsl_instance *instance = *state = create((hlsl_settings){.jobs_per_worker = 2});
    int first = only_worker(getpid());
    assert_int_equal(count_open_files(first), usual_count);
    close(file);
    for (int i = 0; i < 3; i++)
        expect_health(instance);
    assert_int_not_equal(only_worker(getpid()), first);
}

static void workers_end_with_their_host(void **state)
{
    (void)state;
    int host = start_program((const char *[]){own_path, "--host", NULL});
    while (unlink("ready") != 0)
        assert_false(has_ended(host) || usleep(1000) != 0);
    int worker = only_worker(host);
    suspend_process(worker);
    kill_process(host);
    await_program(host);
    expect_end(worker);
}

static void expect_refusal(const char *path, hlsl_status status, const char *text)
{
    hlsl_settings settings = {.size = sizeof settings, .worker_path = path};
    hlsl_instance *instance;
    char message[512];
    assert_int_equal(hlsl_create(&settings, &instance, message, sizeof message), status);
    assert_null(instance);
    assert_non_null(strstr(message, text));
}

static void bad_workers_and_arguments_are_refused(void **state)
{
    expect_refusal("absent", HLSL_NO_WORKER, "absent': No such file");
    expect_refusal(own_path, HLSL_NO_WORKER, "does not answer as a worker");
    write_file("be-older", "", 0);
    expect_refusal(own_path, HLSL_WRONG_VERSION, "is of version 0.0");
    unlink("be-older");

    hlsl_instance *instance = *state = create((hlsl_settings){0});
    struct {
        hlsl_request known;
        size_t added;
    } newer = {request_for(PLAIN, (hlsl_request){0}), 1};
    newer.known.size = sizeof newer;
    assert_int_equal(hlsl_submit(instance, &newer.known, NULL), HLSL_WRONG_VERSION);
    newer.added = 0;
    assert_int_equal(hlsl_submit(instance, &newer.known, NULL), HLSL_OK);
    newer.known.arguments = NULL;
    assert_int_equal(hlsl_submit(instance, &newer.known, NULL), HLSL_INVALID_ARGUMENT);
    assert_int_equal(hlsl_submit(NULL, NULL, NULL), HLSL_INVALID_ARGUMENT);
}

/* No worker is left, and no pipe. */
static int tear_down(void **state)
{
    int children[MAX_CHILDREN];
    hlsl_destroy(*state);
    size_t left = list_children(getpid(), children);
    DIR *listing = opendir(".");
    for (struct dirent *entry; (entry = readdir(listing)) != NULL;)
        left += entry->d_name[0] != '.';
    closedir(listing);
    return left != 0;
}

#define TEST(function) cmocka_unit_test_teardown(function, tear_down)

/* Some tests start this program, as a host or as a bad worker. */
static int play_part(const char *part)
{
    static const char older[] = "HLSL\14\0\0\0\1\0\0\0\3\0\0\0000.0";
    if (!text_equal(part, "--host"))
        return access("be-older", F_OK) == 0 && fwrite(older, sizeof older, 1, stdout) != 1;
    snprintf(worker_path, sizeof worker_path, "../hlsl-worker" PROGRAM_SUFFIX);
    create((hlsl_settings){0});
    write_file("ready", "", 0);
    return (int)sleep(300);
}

int main(int argc, char **argv)
{
    static char build[4096], variable[sizeof scratch + 8];
    if (argc > 1)
        return play_part(argv[1]);
    if (getcwd(build, sizeof build) == NULL)
        return EXIT_FAILURE;
    snprintf(worker_path, sizeof worker_path, "%s/hlsl-worker" PROGRAM_SUFFIX, build);
    snprintf(own_path, sizeof own_path, "%s/tests/unit/pool_test" PROGRAM_SUFFIX, build);
    snprintf(scratch, sizeof scratch, "%s/pool-test-%d-%u", build, (int)getpid(),
             (unsigned)time(NULL));
    snprintf(variable, sizeof variable, "TMPDIR=%s", scratch);
    if (!make_folder(scratch) || chdir(scratch) != 0 || putenv(variable) != 0)
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        TEST(workers_end_with_their_host),
        TEST(results_hold_outputs_diagnostics_and_the_variant),
        TEST(a_handler_serves_refuses_or_passes),
        TEST(a_caller_can_answer_for_paths_itself),
        TEST(a_slow_handler_holds_up_only_its_own_job),
        TEST(any_number_of_callers_can_wait_in_their_handlers),
        TEST(a_fault_fails_one_job),
        TEST(a_hung_worker_times_out),
        TEST(a_worker_has_a_memory_limit),
        TEST(jobs_queue_and_can_be_cancelled),
        TEST(callbacks_can_submit_to_a_full_queue),
        TEST(closed_streams_stay_closed),
        TEST(workers_are_replaced_and_inherit_nothing),
        TEST(bad_workers_and_arguments_are_refused),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return chdir(build) != 0 || rmdir(scratch) != 0 ? EXIT_FAILURE : failures;
}
