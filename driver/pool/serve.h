/* serve.h: the worker's side of a job. All that it knows of one is in an arena that dies with it.
 */
#ifndef HLSL_DRIVER_POOL_SERVE_H
#define HLSL_DRIVER_POOL_SERVE_H

#include "driver/plan.h"
#include "driver/pool/wire.h"

/* What a job may read: its source, what its handler serves, and some or all of the disk. */
struct job_files {
    const struct channel *channel;
    uint32_t flags;
    const char *source_path; /* NULL until it is known, and if the source is not in memory */
    struct file_content source;
    text_list open_folders; /* even without a search path */
};

struct file_provider job_file_provider(struct job_files *files);

/* A copy with the padding that a file's content must have. */
struct file_content take_content(struct arena *arena, struct message *message);

/* Replaces a question with its answer. */
void exchange_with_library(const struct channel *channel, struct arena *arena,
                           struct message *message);

struct watch {
    const struct channel *channel;
    struct file_provider files;
    struct buffer inputs;
    bool is_over; /* what is read after preprocessing is the layers' */
};

/* Stands between the driver and its files, and becomes the request's watcher. */
void watch_job(struct watch *watch, struct driver *driver, const struct channel *channel,
               struct compile_request *request);

/* Answers requests until the channel closes. False if it has to give up before that. */
bool serve_jobs(const struct channel *channel, const char *program_folder);

#endif
