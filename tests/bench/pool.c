/* pool.c: times a list of jobs through libhlsl, and as one hlsl-driver process each. A list has a
 * job on each line: its folder and its arguments, with tabs between. Run it in the build tree. */
#include "driver/pool/hlsl.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_JOBS = 4096,
    MAX_WORDS = 256,
    OWN_JOBS = 300,
    REPEATS = 5,
};

/* The words are a command: the driver, the arguments, an output, NULL. */
struct job {
    const char *folder;
    const char **words;
    size_t argument_count;
};

static struct job jobs[MAX_JOBS];
static size_t job_count;
static char driver[4200], worker[4200];

static void add_job(char *line)
{
    struct job *job = &jobs[job_count++];
    job->words = calloc(MAX_WORDS + 3, sizeof *job->words);
    job->folder = strtok(line, "\t\n");
    job->words[0] = driver;
    for (char *word; job->argument_count < MAX_WORDS && (word = strtok(NULL, "\t\n")) != NULL;)
        job->words[++job->argument_count] = word;
    job->words[job->argument_count + 1] = "-Fo/dev/null";
}

static void read_jobs(const char *path)
{
    FILE *list = fopen(path, "r");
    char *line = NULL;
    for (size_t size = 0; list != NULL && job_count < MAX_JOBS && getline(&line, &size, list) > 1;
         line = NULL)
        add_job(line);
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void require(int condition)
{
    if (condition)
        return;
    fputs("a job of the pool's benchmark failed\n", stderr);
    exit(EXIT_FAILURE);
}

static void run_processes(uint32_t parallel)
{
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    for (size_t i = 0; i < job_count + parallel; i++) {
        int status = 0;
        pid_t id;
        if (i >= parallel)
            require(wait(&status) > 0 && status == 0);
        if (i < job_count)
            require(chdir(jobs[i].folder) == 0 &&
                    !posix_spawn(&id, driver, &quiet, NULL, (char **)jobs[i].words, NULL));
    }
    posix_spawn_file_actions_destroy(&quiet);
}

static void run_pool(uint32_t parallel)
{
    static hlsl_job *handles[MAX_JOBS];
    hlsl_settings settings = {
        .size = sizeof settings, .worker_path = worker, .worker_count = parallel};
    hlsl_instance *instance;
    require(hlsl_create(&settings, &instance, NULL, 0) == HLSL_OK);
    for (size_t i = 0; i < job_count; i++) {
        hlsl_request request = {.size = sizeof request,
                                .arguments = jobs[i].words + 1,
                                .argument_count = jobs[i].argument_count,
                                .folder = jobs[i].folder};
        require(hlsl_submit(instance, &request, &handles[i]) == HLSL_OK);
    }
    for (size_t i = 0; i < job_count; i++) {
        require(hlsl_wait(handles[i], HLSL_NO_LIMIT) == HLSL_OK);
        hlsl_release(handles[i]);
    }
    hlsl_destroy(instance);
}

static double best_time(void (*run)(uint32_t), uint32_t parallel)
{
    double best = 1e9;
    for (int i = 0; i < REPEATS; i++) {
        double start = seconds();
        run(parallel);
        double time = seconds() - start;
        best = time < best ? time : best;
    }
    return best * 1000;
}

int main(int argc, char **argv)
{
    char build[4096], line[8400];
    require(argc == 2 && getcwd(build, sizeof build) != NULL);
    snprintf(driver, sizeof driver, "%s/hlsl-driver", build);
    snprintf(worker, sizeof worker, "%s/hlsl-worker", build);
    size_t length = strlen(argv[1]);
    if (length < 5 || strcmp(argv[1] + length - 5, ".hlsl") != 0)
        read_jobs(argv[1]);
    else
        while (job_count < OWN_JOBS) {
            snprintf(line, sizeof line, "%s\t-Tps_6_0\t%s", build, argv[1]);
            add_job(strdup(line));
        }
    require(job_count != 0);
    double processes = best_time(run_processes, 2);
    double two = best_time(run_pool, 2), one = best_time(run_pool, 1);
    printf("\n%zu jobs, two at a time: %.0f ms as processes, %.0f ms in the pool (%.2f times as "
           "fast)\nOne worker: %.0f ms (two are %.2f times as fast)\n",
           job_count, processes, two, processes / two, one, one / two);
    return EXIT_SUCCESS;
}
