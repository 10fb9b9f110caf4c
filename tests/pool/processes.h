/* processes.h: what the tests of libhlsl see of processes and do to them, on each system. */
#ifndef HLSL_TESTS_POOL_PROCESSES_H
#define HLSL_TESTS_POOL_PROCESSES_H

#include "compiler/support/base.h"

#include <unistd.h>

enum {
    MAX_CHILDREN = 128
};

size_t list_children(int parent, int children[MAX_CHILDREN]);

/* The id, or zero. The words have no blanks, but for the first. */
int start_program(const char *const *command);

/* For the last one started. True if it succeeded. */
bool await_program(int id);

void kill_process(int id);
void suspend_process(int id);
bool has_ended(int id);

/* Descriptors, or on Windows handles of any kind. */
size_t count_open_files(int id);

int64_t resident_pages(void);

/* To this process, until the time is zero. Windows has none to send. */
void send_signals_every(int microseconds);

bool make_folder(const char *path);
bool make_link(const char *target, const char *path);

/* Whether a process's limit on memory is enforced. */
bool can_limit_memory(void);

#endif
