/* compile.c: the way of a shader, from source to object. */
#include "targets/compile.h"

#include "compiler/ir/text/text.h"
#include "compiler/ir/verify.h"
#include "compiler/lower/lower.h"
#include "compiler/parse/parse.h"
#include "compiler/passes/passes.h"
#include "compiler/preprocess/preprocess.h"
#include "compiler/support/os.h"

/* Whatever must survive an unwinding is here, not in the frame that calls setjmp(). */
struct compilation {
    const struct compile_request *request;
    const struct file_provider *files;
    const struct target *target;
    struct compile_result *result;
    struct context context;
    struct preprocessed unit;
    uint64_t phase_start;
};

const char *phase_name(enum phase phase)
{
#define AS_SPELLING(name, spelling) spelling,
    static const char spellings[PHASE_COUNT][12] = {PHASES(AS_SPELLING)};
    return spellings[phase];
}

/* Whether the next phase can run. */
static bool end_phase(struct compilation *job, enum phase phase)
{
    if (job->request->time_phases) {
        uint64_t now = os_nanoseconds();
        job->result->phase_nanoseconds[phase] = now - job->phase_start;
        job->phase_start = now;
    }
    return job->context.diag.error_count == 0;
}

static void emit_root_signature(struct compilation *job)
{
    if (job->target->emit_root_signature == NULL)
        diag_error(&job->context.diag, NO_LOC, "the %s target has no root signatures",
                   job->target->name);
    else
        job->target->emit_root_signature(&job->context, &job->request->target,
                                         job->unit.root_signature, job->unit.root_signature_loc,
                                         &job->result->output);
}

static void run_phases(struct compilation *job)
{
    const struct compile_request *request = job->request;
    struct context *context = &job->context;
    struct buffer *output = &job->result->output;

    context_init(context, &job->result->arena);
    VEC_FOR_EACH (setting, &request->warnings)
        diag_configure(&context->diag, *setting);
    struct capabilities capabilities = {0};
    job->target->describe(context, &request->target, &capabilities);
    if (context->diag.error_count != 0)
        return;
    if (request->language <= 2016) /* then [unroll] was only a request */
        capabilities.must_unroll = false;

    preprocess(context, request, &capabilities, job->files, &job->unit);
    if (!end_phase(job, PHASE_PREPROCESS))
        return;
    if (request->goal == GOAL_PREPROCESSED_TEXT) {
        preprocessed_write(context, &job->unit, output);
        return;
    }

    if (request->root_signature_only) {
        emit_root_signature(job);
        return;
    }

    struct program *program =
        parse_program(context, request, &capabilities, job->files, &job->unit);
    if (!end_phase(job, PHASE_CHECK))
        return;

    struct ir_module *module = lower_program(program);
    if (request->verify_ir && context->diag.error_count == 0)
        ir_verify(module, "lowering");
    if (!end_phase(job, PHASE_LOWER))
        return;
    if (request->goal == GOAL_HIGH_LEVEL_IR) {
        ir_print(output, module);
        return;
    }

    run_passes(module, &capabilities, request->verify_ir);
    if (!end_phase(job, PHASE_OPTIMIZE))
        return;

    if (request->goal == GOAL_OPTIMIZED_IR)
        ir_print(output, module);
    else
        job->target->emit(context, module, output, &job->result->sides);
    end_phase(job, PHASE_EMIT);
}

static void run_until_unwound(struct compilation *job)
{
    jmp_buf on_failure;
    arena_init(&job->result->arena, &on_failure);
    switch (setjmp(on_failure)) {
    case 0:
        run_phases(job);
        job->result->succeeded = job->context.diag.error_count == 0;
        break;
    case UNWIND_OUT_OF_MEMORY:
        job->result->out_of_memory = true;
        break;
    default:
        break;
    }
    job->result->arena.on_failure = NULL;
}

void compile(const struct compile_request *request, const struct file_provider *files,
             const struct target *target, struct compile_result *result)
{
    *result = (struct compile_result){.output = {.arena = &result->arena}};
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        result->sides.wants[side] = request->wants[side];
        result->sides.contents[side].arena = &result->arena;
    }
    struct compilation job = {.request = request,
                              .files = files,
                              .target = target,
                              .result = result,
                              .phase_start = request->time_phases ? os_nanoseconds() : 0};
    run_until_unwound(&job);
    result->diagnostics = job.context.diag.list;
    result->files_read = job.unit.files_read;
    context_free(&job.context);
}

void compile_result_free(struct compile_result *result)
{
    arena_free(&result->arena);
}
