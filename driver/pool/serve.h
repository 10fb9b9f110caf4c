/* serve.h: the worker's side of a job. Only kept files outlast one. */
#ifndef HLSL_DRIVER_POOL_SERVE_H
#define HLSL_DRIVER_POOL_SERVE_H

#include "driver/digest.h"
#include "driver/plan.h"
#include "driver/pool/wire.h"

/* For jobs with HLSL_FILES_STAY. Start from zeros. */
struct kept_files {
    struct arena arena;
    struct set files;
    struct token_store *tokens;
    struct digest folder; /* where this job's relative paths start */
    size_t size;
};

/* Forgets everything if too much is kept. A lack of memory unwinds as it would for `arena`. */
void kept_files_begin_job(struct kept_files *kept, struct arena *arena, const char *folder);
enum file_status kept_files_read(struct kept_files *kept, struct arena *arena, const char *path,
                                 struct file_content *content);
struct digest kept_files_digest(struct kept_files *kept, struct arena *arena, const char *path);
void kept_files_free(struct kept_files *kept);

/* What a job may read: its source, what its handler serves, and some or all of the disk. */
struct job_files {
    const struct channel *channel;
    struct kept_files *kept;
    uint32_t flags;
    const char *source_path; /* NULL until it is known, and if the source is not in memory */
    struct file_content source;
    text_list open_folders; /* even without a search path */
    bool asks_for_paths;    /* not before the arguments have been read */
};

struct file_provider job_file_provider(struct job_files *files);

/* A copy with the padding that a file's content must have. */
struct file_content take_content(struct arena *arena, struct message *message);

/* Replaces a question with its answer. */
void exchange_with_library(const struct channel *channel, struct arena *arena,
                           struct message *message);

struct watch {
    const struct job_files *job;
    struct file_provider files;
    struct buffer inputs;
    bool is_over; /* what is read after preprocessing is the layers' */
};

/* Stands between the driver and its files, and becomes the request's watcher. */
void watch_job(struct watch *watch, struct driver *driver, const struct job_files *job,
               struct compile_request *request);

/* Answers requests until the channel closes. False if it has to give up before that. */
bool serve_jobs(const struct channel *channel, const char *program_folder, uint64_t memory_limit);

#endif
