/* process.h: child processes that are reached over named pipes. Nothing here touches the caller's
 * signal handlers or its other children, or raises SIGPIPE in it. */
#ifndef HLSL_SUPPORT_PROCESS_H
#define HLSL_SUPPORT_PROCESS_H

#include "compiler/support/base.h"

enum {
    PROCESS_PATH_SIZE = 4096
};

#define NO_DEADLINE UINT64_MAX

/* One side of two pipes. Deadlines are in the time of os_nanoseconds(). */
struct channel {
    os_handle in, out;
    os_handle peer; /* the child, on its parent's side */
};

enum transfer {
    TRANSFER_DONE,
    TRANSFER_CLOSED,
    TRANSFER_LATE,
};

enum transfer channel_read(const struct channel *channel, void *bytes, size_t size,
                           uint64_t deadline);
enum transfer channel_write(const struct channel *channel, const void *bytes, size_t size,
                            uint64_t deadline);

struct process {
    struct channel channel;
    union {
        os_handle spare_reader; /* POSIX: of the pipe that we write, so that it never breaks */
        os_handle job;          /* Windows: the job object that holds the child */
    };
};

/* NULL, or the problem. The process ends with its parent, and on POSIX with the calling thread. */
const char *process_start(struct process *process, const char *const *command);

bool process_is_alive(const struct process *process);

/* Any thread may call this until process_finish(). */
void process_kill(const struct process *process);

/* Kills the process if it is still there, and frees what it held. */
void process_finish(struct process *process);

/* The child's first call: closes what it inherited by accident, and ties it to its parent. */
struct channel process_attach(void);

/* From then on, allocations past the limit fail. */
void process_limit_memory(uint64_t bytes);

bool process_enter_folder(const char *path);
bool process_current_folder(char path[PROCESS_PATH_SIZE]);

/* The folder of the program or shared library that holds this code, past any link. */
bool process_code_folder(char path[PROCESS_PATH_SIZE]);
bool process_can_run(const char *path);
uint32_t process_count_processors(void);

#endif
