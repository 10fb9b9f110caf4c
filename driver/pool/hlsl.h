/* hlsl.h: compiles HLSL in a pool of worker processes, so that no fault of the compiler reaches the
 * caller. Any thread may call any function at any time, but for hlsl_destroy(). Text is UTF-8.
 *
 * A struct with a `size` may grow: start from zeros and set `size` to its sizeof. Zero is the
 * default of every other member. The values of enumerations never change. */
#ifndef HLSL_H
#define HLSL_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define HLSL_API __attribute__((visibility("default")))
#else
#define HLSL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hlsl_instance hlsl_instance;
typedef struct hlsl_job hlsl_job;
typedef struct hlsl_include hlsl_include;

typedef enum hlsl_status {
    HLSL_OK = 0,
    HLSL_PENDING = 1,
    HLSL_FAILED = 2, /* the source or the arguments have errors: see the diagnostics */
    HLSL_CANCELLED = 3,
    HLSL_CRASHED = 4,
    HLSL_TIMED_OUT = 5,
    HLSL_OUT_OF_MEMORY = 6,
    HLSL_QUEUE_FULL = 7,
    HLSL_INVALID_ARGUMENT = 8,
    HLSL_NO_WORKER = 9,
    HLSL_WRONG_VERSION = 10 /* of the worker; or a struct sets a member that this library lacks */
} hlsl_status;

HLSL_API const char *hlsl_version(void);
HLSL_API const char *hlsl_status_text(hlsl_status status);

/* Instances */

#define HLSL_NO_LIMIT UINT32_MAX

typedef struct hlsl_settings {
    size_t size;
    const char *worker_path;  /* by default it is found from the library's own place */
    uint32_t worker_count;    /* by default one for each available processor */
    uint32_t queue_limit;     /* of jobs that wait; by default 1,024 */
    uint32_t jobs_per_worker; /* by default 1,000; with 1, each job has a new process */
    uint32_t time_limit_ms;   /* of a job, less its include handler; by default a minute */
    uint32_t memory_limit_mb; /* of a worker; by default 4,096 */
    uint32_t reserved;
} hlsl_settings;

/* Starts the first worker. `settings` and `message` may be NULL. On failure, `message` says why. */
HLSL_API hlsl_status hlsl_create(const hlsl_settings *settings, hlsl_instance **instance,
                                 char *message, size_t message_size);

/* Cancels what is unfinished, waits for callbacks and ends the workers. Jobs stay readable. It must
 * be the last call that is given the instance, and cannot be made from a callback. */
HLSL_API void hlsl_destroy(hlsl_instance *instance);

/* Include handlers */

typedef struct hlsl_include_query {
    size_t size;
    const char *name;     /* as written */
    const char *includer; /* the path of the file that names it */
    int is_angled;
} hlsl_include_query;

/* It answers with one of the two functions below; with neither, the search path decides. */
typedef void hlsl_include_handler(void *context, const hlsl_include_query *query,
                                  hlsl_include *include);

/* Both copy what they are given. Diagnostics and further queries call the file `path`; if that is
 * NULL, by its name, which for one in quotes is taken from the includer's folder. */
HLSL_API void hlsl_include_serve(hlsl_include *include, const char *path, const void *bytes,
                                 size_t size);
HLSL_API void hlsl_include_refuse(hlsl_include *include, const char *reason);

/* Unit handlers, for build tools that do each piece of work once */

typedef struct hlsl_unit {
    size_t size;
    /* Equal for jobs whose preprocessing gave the same. If their options and libraries are also
     * the same, defines aside, so are their objects, but for debug information. */
    const char *tokens;
    const char *macros; /* the names of the defines that were consulted, with spaces between */
    /* What was asked of the disk, as texts that each end in NUL: F for a file, M for one that is
     * missing or D for a folder that was listed; 32 digits that change with it; and its path. */
    const char *inputs;
    size_t inputs_size;
} hlsl_unit;

/* Called when a source has been preprocessed without errors. If it returns zero, the job ends
 * there, as HLSL_OK without outputs. The unit is valid until it returns. */
typedef int hlsl_unit_handler(void *context, const hlsl_unit *unit);

/* Jobs */

typedef enum hlsl_output {
    HLSL_OUTPUT_OBJECT = 0,   /* or the text that -P, -fcgl or a query asks for */
    HLSL_OUTPUT_MESSAGES = 1, /* the diagnostics as the command line prints them */
    HLSL_OUTPUT_DISASSEMBLY = 2,
    HLSL_OUTPUT_REFLECTION = 3,
    HLSL_OUTPUT_REFLECTION_JSON = 4,
    HLSL_OUTPUT_ROOT_SIGNATURE = 5,
    HLSL_OUTPUT_HASH = 6,
    HLSL_OUTPUT_DEBUG_DATA = 7,
    HLSL_OUTPUT_DEBUG_NAME = 8,
    HLSL_OUTPUT_DEPENDENCIES = 9 /* a Make rule, as -M prints it */
} hlsl_output;

#define HLSL_WANT(output) (UINT32_C(1) << (output))

enum {
    HLSL_NO_SEARCH_PATH = 1, /* the worker opens no source, header or response file */
    HLSL_DO_NOT_BLOCK = 2,   /* a full queue gives HLSL_QUEUE_FULL */
    /* A worker may use what it read for an earlier job with this flag, and does not lex it again.
     * For files that do not change while the instance lives. */
    HLSL_FILES_STAY = 4,
    /* The include handler stands for the disk. A query's name is a path that the search tries, and
     * has no includer. What the handler does not serve is missing. */
    HLSL_ASK_FOR_PATHS = 8,
    HLSL_VALIDATE = 16,         /* the source is an object, and is only checked, as by hlsl-val */
    HLSL_NO_RESPONSE_FILES = 32 /* an argument that starts with @ is like any other */
};

/* Called once for each job that was accepted, when its status is final. */
typedef void hlsl_callback(void *context, hlsl_job *job);

typedef struct hlsl_request {
    size_t size;
    const char *const *arguments; /* those of hlsl-driver. No file is written. */
    size_t argument_count;
    const void *source; /* stands for the file that the arguments name, if they name one */
    size_t source_size;
    const char *folder; /* where relative paths start; by default the current one */
    uint32_t flags;
    uint32_t wants; /* HLSL_WANT() of the outputs from the disassembly on */
    hlsl_include_handler *on_include;
    hlsl_callback *on_done;
    void *context; /* for these and the next, which run on the library's threads */
    hlsl_unit_handler *on_unit;
} hlsl_request;

/* Copies the request and queues it, waiting for room if need be. Unless `job` is NULL, the caller
 * must release what it gets there. */
HLSL_API hlsl_status hlsl_submit(hlsl_instance *instance, const hlsl_request *request,
                                 hlsl_job **job);

/* Submits the request and waits for its job, whose include and unit handlers run on the calling
 * thread. Returns the job's status, or why there is no job. */
HLSL_API hlsl_status hlsl_run(hlsl_instance *instance, const hlsl_request *request, hlsl_job **job);

/* HLSL_PENDING if the job does not end in that time, which may be HLSL_NO_LIMIT. */
HLSL_API hlsl_status hlsl_wait(hlsl_job *job, uint32_t milliseconds);
HLSL_API hlsl_status hlsl_poll(hlsl_job *job);

/* The job soon ends as HLSL_CANCELLED, unless it has ended or is about to. */
HLSL_API void hlsl_cancel(hlsl_job *job);

/* A job that is released goes on. What was read from it is valid until its last release. */
HLSL_API void hlsl_retain(hlsl_job *job);
HLSL_API void hlsl_release(hlsl_job *job);

/* Results: empty while the job is pending, and never NULL. */

/* The bytes are followed by a NUL, and aligned to four. `size` may be NULL. */
HLSL_API const void *hlsl_get_output(hlsl_job *job, hlsl_output output, size_t *size);

typedef enum hlsl_list {
    HLSL_LIST_FILES_READ = 0,
    HLSL_LIST_LAYERS = 1, /* the folders that the multilib selected, first to last */
    HLSL_LIST_VARIANT = 2 /* those of them that are build variants: usually one */
} hlsl_list;

/* Ends in NULL. */
HLSL_API const char *const *hlsl_get_list(hlsl_job *job, hlsl_list list);

typedef enum hlsl_severity {
    HLSL_NOTE = 0,
    HLSL_WARNING = 1,
    HLSL_ERROR = 2
} hlsl_severity;

typedef struct hlsl_diagnostic {
    size_t size;
    const char *message;
    const char *path;    /* empty if it has no place */
    const char *warning; /* its name as in -Wname, or empty */
    uint32_t line, column;
    hlsl_severity severity;
} hlsl_diagnostic;

/* NULL past the last. Notes follow what they explain. */
HLSL_API const hlsl_diagnostic *hlsl_get_diagnostic(hlsl_job *job, size_t index);

#ifdef __cplusplus
}
#endif

#endif
