/* result.c: a job's result, which points into the message that brought it. */
#include "driver/pool/pool.h"

#include <stdio.h>
#include <stdlib.h>

static const char **take_list(struct message *message)
{
    uint32_t count = take_count(message);
    const char **list = calloc((size_t)count + 1, sizeof *list);
    message->is_broken |= list == NULL;
    for (uint32_t i = 0; list != NULL && i < count; i++)
        list[i] = take_text(message);
    return list;
}

static void take_diagnostics(struct result *result)
{
    struct message *message = &result->message;
    uint32_t count = take_count(message);
    result->diagnostics = calloc((size_t)count + 1, sizeof *result->diagnostics);
    message->is_broken |= result->diagnostics == NULL;
    for (; !message->is_broken && result->diagnostic_count < count; result->diagnostic_count++) {
        hlsl_diagnostic *diagnostic = &result->diagnostics[result->diagnostic_count];
        uint32_t severity = take_number(message);
        diagnostic->size = sizeof *diagnostic;
        diagnostic->severity = (hlsl_severity)MIN(severity, (uint32_t)HLSL_ERROR);
        diagnostic->line = take_number(message);
        diagnostic->column = take_number(message);
        diagnostic->message = take_text(message);
        diagnostic->path = take_text(message);
        diagnostic->warning = take_text(message);
    }
}

hlsl_status read_result(struct result *result, struct message *message)
{
    *result = (struct result){.message = *message};
    *message = (struct message){0};
    uint32_t status = take_number(&result->message);
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        result->outputs[i].bytes = take_bytes(&result->message, &result->outputs[i].size);
    for (size_t i = 0; i < LIST_COUNT; i++)
        result->lists[i] = take_list(&result->message);
    take_diagnostics(result);
    if (!result->message.is_broken && (status == HLSL_OK || status == HLSL_FAILED))
        return (hlsl_status)status;
    free_result(result);
    return HLSL_CRASHED;
}

void make_failed_result(struct result *result, const char *problem)
{
    char line[PROBLEM_SIZE + 32];
    snprintf(line, sizeof line, "libhlsl: error: %s\n", problem);
    struct message message = {0};
    message_begin(&message, MESSAGE_RESULT);
    put_number(&message, HLSL_FAILED);
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        put_text(&message, i == HLSL_OUTPUT_MESSAGES ? line : NULL);
    for (size_t i = 0; i < LIST_COUNT; i++)
        put_texts(&message, NULL, 0);
    put_number(&message, 1);
    put_diagnostic(&message, &(hlsl_diagnostic){.severity = HLSL_ERROR, .message = problem});
    read_result(result, &message);
}

void free_result(struct result *result)
{
    message_free(&result->message);
    for (size_t i = 0; i < LIST_COUNT; i++)
        free((void *)result->lists[i]);
    free(result->diagnostics);
    *result = (struct result){0};
}

static const struct result *result_of(hlsl_job *job)
{
    static const struct result none;
    return job == NULL || hlsl_poll(job) == HLSL_PENDING ? &none : &job->result;
}

const void *hlsl_get_output(hlsl_job *job, hlsl_output output, size_t *size)
{
    static const uint32_t nothing = 0;
    const struct result *result = result_of(job);
    bool is_there = (size_t)output < OUTPUT_COUNT && result->outputs[output].size != 0;
    if (size != NULL)
        *size = is_there ? result->outputs[output].size : 0;
    return is_there ? (const void *)result->outputs[output].bytes : &nothing;
}

const char *const *hlsl_get_list(hlsl_job *job, hlsl_list list)
{
    static const char *const nothing = NULL;
    const struct result *result = result_of(job);
    return (size_t)list < LIST_COUNT && result->lists[list] != NULL ? result->lists[list]
                                                                    : &nothing;
}

const hlsl_diagnostic *hlsl_get_diagnostic(hlsl_job *job, size_t index)
{
    const struct result *result = result_of(job);
    return index < result->diagnostic_count ? &result->diagnostics[index] : NULL;
}
