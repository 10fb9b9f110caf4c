/* compile.h: the core, as one function. It keeps no state, prints nothing and reads files only
 * through the provider, so any number of threads may call it at once. */
#ifndef HLSL_TARGETS_COMPILE_H
#define HLSL_TARGETS_COMPILE_H

#include "compiler/passes/passes.h"
#include "targets/backend.h"

#define PHASES(X) /* name, spelling */ \
    X(PREPROCESS, "preprocess")        \
    X(CHECK, "check")                  \
    X(LOWER, "lower")                  \
    X(OPTIMIZE, "optimize")            \
    X(EMIT, "emit")

#define AS_PHASE(name, spelling) PHASE_##name,
enum phase {
    PHASES(AS_PHASE) PHASE_COUNT
};
#undef AS_PHASE

const char *phase_name(enum phase phase);

struct compile_result {
    bool succeeded;
    bool out_of_memory;   /* the diagnostics may then be incomplete */
    struct buffer output; /* what the request's goal asks for; meaningless on failure */
    struct side_outputs sides;
    diagnostic_list diagnostics;
    text_list files_read;                    /* the user's, in the order first read */
    uint64_t phase_nanoseconds[PHASE_COUNT]; /* if the request asks */
    struct arena arena;                      /* holds all of the above */
};

/* `result` must not move until compile_result_free(), which is due whatever the outcome. */
void compile(const struct compile_request *request, const struct file_provider *files,
             const struct target *target, struct compile_result *result);

struct ir_input {
    const char *text; /* ends in NUL */
    size_t size;
    struct pass_plan passes; /* the standard order is skipped for a module that has had it */
};

/* The same, from the text of the request's path. With a target, whose capabilities must agree with
 * the text's, the request's settings replace its own; without, the goal is GOAL_OPTIMIZED_IR. */
void compile_ir(const struct compile_request *request, const struct ir_input *input,
                const struct file_provider *files, const struct target *target,
                struct compile_result *result);

/* The same, for a request whose path names an object of any back end that is linked in. */
void inspect_object(const struct compile_request *request, const struct file_provider *files,
                    struct compile_result *result);

/* Only checks such an object against the rules of its format. */
void validate_object(const struct compile_request *request, const struct file_provider *files,
                     struct compile_result *result);

void compile_result_free(struct compile_result *result);

#endif
