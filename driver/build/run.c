/* run.c: does each piece of work once. A job that agrees with an earlier one in the defines which
 * that one consulted is not started, and one whose tokens are known stops after preprocessing.
 *
 * The library calls back on its own threads, so all work on the build is done under one lock. */
#include "compiler/support/os.h"
#include "compiler/support/os_store.h"
#include "compiler/support/thread.h"
#include "driver/build/cache.h"
#include "driver/build/progress.h"
#include "driver/pool/hlsl.h"
#include "driver/text.h"

#include <stdlib.h>

enum {
    TICK_NANOSECONDS = 20 * 1000 * 1000, /* for the progress, the jobserver and Ctrl-C */
};

struct runner {
    struct build *build;
    hlsl_instance *instance;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    VEC(struct job *) queue;
    uint32_t next, running, limit;
    bool must_stop, lacks_memory;
    struct progress progress;

    bool has_jobserver;
    struct jobserver jobserver;
    struct buffer tokens;
};

struct task {
    struct runner *runner;
    struct job *job;
    const hlsl_unit *unit;
    hlsl_job *result;
    uint64_t compiling_since; /* zero unless it is the one that compiles its tokens */
};

static struct digest trace_key(const struct job *job, uint64_t mask)
{
    struct digest key = digest_join(job->family->key, (struct digest){mask, 0});
    for (uint32_t i = 0; i < MIN(job->defines.count, (uint32_t)MAX_VARIED_DEFINES); i++)
        if (mask >> i & 1)
            key = digest_add_text(key, job->defines.items[i]);
    return key;
}

/* Returns NULL if it found the job's trace, or else why there is none. */
static const char *find_trace(struct build *build, struct job *job)
{
    const char *reason = setting_given(build->settings, SETTING_FORCE)
                             ? "--force is given"
                             : "the cache has nothing for these options and defines";
    VEC_FOR_EACH (mask, &job->family->masks) {
        struct trace *trace = table_find(&build->traces, trace_key(job, *mask));
        if (trace != NULL && trace->outcome != NULL && cache_confirm(build, trace->outcome)) {
            job->trace = trace;
            return NULL;
        }
        if (trace != NULL)
            reason = trace->outcome != NULL ? DAMAGED_ENTRY : trace->staleness;
    }
    return reason;
}

static uint64_t consulted_mask(struct build *build, const struct job *job, const char *macros)
{
    text_list names = text_split(build->scratch, macros, " ");
    uint64_t mask = 0;
    for (uint32_t i = 0; i < MIN(job->defines.count, (uint32_t)MAX_VARIED_DEFINES); i++) {
        const char *define = job->defines.items[i];
        if (job->family->recipe->holds_source ||
            list_has(&names, arena_text(build->scratch, define, define_name_length(define))))
            mask |= (uint64_t)1 << i;
    }
    return mask;
}

static void note_unit(struct task *task)
{
    struct build *build = task->runner->build;
    struct job *job = task->job;
    const struct recipe *recipe = job->family->recipe;
    uint64_t mask = consulted_mask(build, job, task->unit->macros);
    struct trace *trace =
        table_intern(build->arena, &build->traces, trace_key(job, mask), sizeof *trace, NULL);
    struct input_set *inputs =
        keep_inputs(build, task->unit->inputs, task->unit->inputs_size, NULL);
    struct digest key = digest_join(digest_join(recipe->key, recipe->libraries), build->compiler);
    key = digest_add_text(key, task->unit->tokens);
    if (recipe->holds_source)
        key = digest_join(digest_join(key, inputs->key), trace->key);
    struct outcome *outcome =
        table_intern(build->arena, &build->outcomes, key, sizeof *outcome, NULL);
    *trace = (struct trace){trace->key, inputs, outcome, NULL};
    job->trace = arena_copy(build->arena, trace, sizeof *trace); /* a file may change meanwhile */
    family_add_mask(build, job->family, mask);
    cache_store_trace(build, job->family, mask, trace);
    if (cache_confirm(build, outcome)) {
        build->tally.same_tokens++;
        return;
    }
    outcome->state = OUTCOME_RUNNING;
    task->compiling_since = os_nanoseconds();
}

/* For a job that ended before its tokens were known. */
static void give_lone_trace(struct build *build, struct job *job)
{
    job->trace = ARENA_NEW(build->arena, struct trace);
    job->trace->inputs = keep_inputs(build, "", 0, NULL);
    job->trace->outcome = ARENA_NEW(build->arena, struct outcome);
}

static void note_result(struct task *task)
{
    struct runner *runner = task->runner;
    struct build *build = runner->build;
    struct job *job = task->job;
    if (job->trace != NULL && task->compiling_since == 0)
        return;
    bool succeeded = job->trace != NULL && hlsl_poll(task->result) == HLSL_OK;
    if (job->trace == NULL)
        give_lone_trace(build, job);
    else
        job->shader->nanoseconds += os_nanoseconds() - task->compiling_since;
    struct outcome *outcome = job->trace->outcome;
    outcome->messages =
        text_copy(build->arena, hlsl_get_output(task->result, HLSL_OUTPUT_MESSAGES, NULL));
    outcome->state = succeeded ? OUTCOME_BUILT : OUTCOME_FAILED;
    build->tally.compiled++;
    if (!succeeded) {
        runner->progress.failed++;
        runner->must_stop |= !setting_given(build->settings, SETTING_KEEP_GOING) &&
                             !setting_given(build->settings, SETTING_CONTINUE);
        return;
    }
    size_t size;
    const void *bytes = hlsl_get_output(task->result, HLSL_OUTPUT_OBJECT, &size);
    outcome->object = job->family->recipe->debug_folder != NULL ? keep_bundle(build, task->result)
                                                                : keep_object(build, bytes, size);
    cache_store_outcome(build, job->family->recipe, job->trace);
}

/* With the lock held. Running out of memory must not unwind into another thread. */
static void perform(void (*step)(struct task *), struct task *task)
{
    struct build *build = task->runner->build;
    jmp_buf on_failure, *outer = build->arena->on_failure;
    build->arena->on_failure = build->scratch->on_failure = &on_failure;
    arena_reset(build->scratch);
    if (setjmp(on_failure) != 0)
        task->runner->lacks_memory = task->runner->must_stop = true;
    else if (!task->runner->lacks_memory)
        step(task);
    build->arena->on_failure = build->scratch->on_failure = outer;
}

static int on_unit(void *context, const hlsl_unit *unit)
{
    struct task *task = context;
    pthread_mutex_lock(&task->runner->lock);
    task->unit = unit;
    perform(note_unit, task);
    pthread_mutex_unlock(&task->runner->lock);
    return task->compiling_since != 0;
}

static void on_done(void *context, hlsl_job *result)
{
    struct task *task = context;
    struct runner *runner = task->runner;
    pthread_mutex_lock(&runner->lock);
    task->result = result;
    perform(note_result, task);
    runner->running--;
    runner->progress.done++;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

static void announce(struct runner *runner, const struct job *job)
{
    struct build *build = runner->build;
    if (setting_given(build->settings, SETTING_EXPLAIN)) {
        progress_erase(&runner->progress);
        say(build, "%s runs: %s\n", job_label(build->scratch, job), job->reason);
    }
    if (setting_given(build->settings, SETTING_VERBOSE)) {
        progress_erase(&runner->progress);
        say(build, "%s\n", job_command(build->scratch, "hlsl-driver", job));
    }
}

static void start_job(struct task *model)
{
    struct runner *runner = model->runner;
    struct build *build = runner->build;
    if (find_trace(build, model->job) == NULL) {
        build->tally.unconsulted++;
        runner->progress.done++;
        return;
    }
    announce(runner, model->job);
    text_list arguments = job_arguments(build->scratch, model->job);
    hlsl_request request = {.size = sizeof request,
                            .arguments = arguments.items,
                            .argument_count = arguments.count,
                            .flags = HLSL_FILES_STAY,
                            .on_done = on_done,
                            .context = arena_copy(build->arena, model, sizeof *model),
                            .on_unit = on_unit};
    if (hlsl_submit(runner->instance, &request, NULL) != HLSL_OK)
        arena_fail(build->arena);
    runner->running++;
}

/* Gives the others back to the jobserver. */
static void keep_tokens(struct runner *runner, uint32_t count)
{
    struct buffer *tokens = &runner->tokens;
    while (tokens->size > count)
        jobserver_give(&runner->jobserver, (char)tokens->bytes[--tokens->size]);
}

/* Whether another job may start. Tokens that no running job needs go back. */
static bool claim_place(struct runner *runner)
{
    struct buffer *tokens = &runner->tokens;
    bool is_wanted =
        !runner->must_stop && runner->next < runner->queue.count && runner->running < runner->limit;
    if (!runner->has_jobserver)
        return is_wanted;
    uint32_t needed = MAX(runner->running + is_wanted, 1U) - 1;
    keep_tokens(runner, needed);
    if (tokens->size < needed)
        tokens->size += jobserver_take(&runner->jobserver, (char *)tokens->bytes + tokens->size);
    return is_wanted && tokens->size == needed;
}

static void work_through_queue(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    while (!os_is_interrupted()) {
        while (claim_place(runner))
            perform(start_job,
                    &(struct task){.runner = runner, .job = runner->queue.items[runner->next++]});
        if (runner->running == 0)
            break;
        progress_show(&runner->progress);
        wait_until(&runner->changed, &runner->lock, os_nanoseconds() + TICK_NANOSECONDS);
    }
    progress_erase(&runner->progress);
    if (os_is_interrupted())
        say(runner->build, "interrupted after %u of %u jobs; the next run goes on from there\n",
            runner->progress.done, runner->progress.total);
    runner->must_stop = true;
    pthread_mutex_unlock(&runner->lock);
}

static bool run_queue(struct runner *runner)
{
    struct build *build = runner->build;
    uint32_t workers = build->settings->job_limit;
    if (workers == 0) {
        workers = process_count_processors();
        runner->has_jobserver = jobserver_open(&runner->jobserver, getenv("MAKEFLAGS"));
    }
    /* With a job in reserve for each, no worker waits for this thread. */
    runner->limit = runner->has_jobserver || workers == 1 ? workers : 2 * workers;
    runner->tokens.bytes = arena_alloc(build->arena, runner->limit);
    hlsl_settings settings = {.size = sizeof settings,
                              .worker_path = build->worker_path,
                              .worker_count = workers,
                              .queue_limit = HLSL_NO_LIMIT,
                              .time_limit_ms = HLSL_NO_LIMIT};
    char problem[PROCESS_PATH_SIZE];
    if (hlsl_create(&settings, &runner->instance, problem, sizeof problem) != HLSL_OK)
        return report_error(build->driver, NULL, "%s", problem);
    progress_begin(&runner->progress, runner->queue.count);
    os_hold_interrupts();
    work_through_queue(runner);
    hlsl_destroy(runner->instance);
    keep_tokens(runner, 0);
    os_release_interrupts();
    if (runner->lacks_memory)
        arena_fail(build->arena);
    return true;
}

bool run_jobs(struct build *build)
{
    struct runner runner = {.build = build, .lock = PTHREAD_MUTEX_INITIALIZER};
    init_condition(&runner.changed);
    for (uint32_t i = build->first_job; i < build->end_job; i++) {
        struct job *job = &build->jobs.items[i];
        arena_reset(build->scratch);
        cache_load(build, job->family->recipe);
        job->reason = find_trace(build, job);
        if (job->reason != NULL)
            VEC_PUSH(build->arena, &runner.queue, job);
        else
            build->tally.cached++;
    }
    if (runner.queue.count > 0 && !run_queue(&runner))
        return false;
    cache_trim(build);
    bool is_whole = true;
    for (uint32_t i = build->first_job; i < build->end_job; i++) {
        struct job *job = &build->jobs.items[i];
        const struct outcome *outcome = job->trace != NULL ? job->trace->outcome : NULL;
        job->object = outcome != NULL ? outcome->object : NULL;
        build->tally.failed += outcome != NULL && outcome->state == OUTCOME_FAILED;
        is_whole &= job->object != NULL;
    }
    list_inputs(build);
    return is_whole;
}
