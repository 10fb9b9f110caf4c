/* compile.c: the way of a shader, from source to object. */
#include "targets/compile.h"

#include "compiler/ir/text/text.h"
#include "compiler/ir/verify.h"
#include "compiler/lower/lower.h"
#include "compiler/parse/parse.h"
#include "compiler/preprocess/preprocess.h"
#include "compiler/support/os.h"
#include "targets/plugin/plugin.h"

/* Whatever must survive an unwinding is here, not in the frame that calls setjmp(). */
struct compilation {
    const struct compile_request *request;
    const struct file_provider *files;
    const struct target *target;
    const struct ir_input *ir;
    struct compile_result *result;
    struct context context;
    struct preprocessed unit;
    text_list other_files_read;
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

/* NULL for no path, and after an error. */
static struct buffer *read_binary(struct compilation *job, const char *path)
{
    struct arena *arena = job->context.arena;
    struct file_content content;
    if (path == NULL)
        return NULL;
    if (job->files->read(job->files->self, arena, path, &content) != FILE_OK) {
        diag_error(&job->context.diag, NO_LOC, "cannot read '%s': %s", path, content.problem);
        return NULL;
    }
    VEC_PUSH(arena, &job->other_files_read, path);
    struct buffer *bytes = ARENA_NEW(arena, struct buffer);
    bytes->arena = arena;
    buffer_append(bytes, content.bytes, content.size);
    return bytes;
}

static void revise(struct compilation *job, struct revision revision, struct buffer *object,
                   struct side_outputs *sides)
{
    struct context *context = &job->context;
    const struct target *target = job->target;
    if (target->revise != NULL)
        target->revise(context, &job->request->target, &revision, object, sides);
    else if (revision.root_signature != NULL || revision.private_data != NULL)
        diag_error(&context->diag, NO_LOC,
                   "an object of the %s target holds neither a root signature nor private data",
                   target->name);
    if (revision.root_signature != NULL && target->validate != NULL &&
        context->diag.error_count == 0 && target_option(&job->request->target, "Vd") == NULL)
        target->validate(context, job->request->path, object);
}

/* What follows for an object, whether it was made just now or read from a file. */
static void finish_object(struct compilation *job, bool is_new)
{
    const struct compile_request *request = job->request;
    struct buffer *object = &job->result->output;
    struct side_outputs *sides = &job->result->sides;
    struct diag *diag = &job->context.diag;
    struct revision attached = {read_binary(job, request->attached_root_signature),
                                read_binary(job, request->attached_private_data)};
    struct revision tried = {read_binary(job, request->tried_root_signature), NULL};
    if (attached.root_signature != NULL)
        sides->contents[SIDE_ROOT_SIGNATURE].size = 0;
    if (diag->error_count == 0 &&
        (!is_new || attached.root_signature != NULL || attached.private_data != NULL))
        revise(job, attached, object, sides);
    if (diag->error_count == 0 && tried.root_signature != NULL) {
        struct buffer trial = *object;
        revise(job, tried, &trial, &(struct side_outputs){0});
    }
    if (diag->error_count == 0 && sides->wants[SIDE_DISASSEMBLY] &&
        job->target->disassemble != NULL)
        job->target->disassemble(&job->context, object->bytes, object->size,
                                 &sides->contents[SIDE_DISASSEMBLY]);
}

static bool open_object(struct compilation *job)
{
    const struct buffer *object = read_binary(job, job->request->path);
    if (object == NULL)
        return false;
    job->result->output = *object;
    job->target = target_of_object(job->context.arena, &job->result->output);
    if (job->target == NULL)
        diag_error(&job->context.diag, NO_LOC, "'%s' is not a compiled shader", job->request->path);
    return job->target != NULL;
}

static void start_from_object(struct compilation *job)
{
    if (open_object(job))
        finish_object(job, false);
}

static void start_validating(struct compilation *job)
{
    if (!open_object(job))
        return;
    if (job->target->validate != NULL)
        job->target->validate(&job->context, job->request->path, &job->result->output);
    else
        diag_error(&job->context.diag, NO_LOC,
                   "'%s' is for the %s back end, which has no validator", job->request->path,
                   job->target->name);
}

static struct capabilities describe_target(struct compilation *job)
{
    struct capabilities capabilities = job->target->capabilities;
    if (job->target->describe != NULL)
        job->target->describe(&job->context, &job->request->target, &capabilities);
    return capabilities;
}

static void emit(struct compilation *job, struct ir_module *module)
{
    const struct target *target = job->target;
    struct context *context = &job->context;
    struct buffer *object = &job->result->output;
    const char *signature = module->lone_root_signature;
    if (signature != NULL && target->emit_root_signature == NULL)
        diag_error(&context->diag, NO_LOC, "the %s target has no root signatures", target->name);
    else if (signature != NULL)
        target->emit_root_signature(context, &module->settings, signature,
                                    module->lone_root_signature_loc, object);
    else if (target->plugin != NULL)
        plugin_emit(target->plugin, module, object);
    else
        target->emit(context, module, object, &job->result->sides);
    finish_object(job, signature == NULL);
}

static void finish_module(struct compilation *job, struct ir_module *module,
                          const struct pass_plan *passes)
{
    if (!module->is_legal || passes->only.count > 0)
        run_passes(module, passes);
    if (module->is_legal && job->context.diag.error_count == 0)
        check_widths(module, &module->capabilities);
    if (!end_phase(job, PHASE_OPTIMIZE))
        return;
    if (job->request->goal == GOAL_OPTIMIZED_IR)
        ir_print(&job->result->output, module);
    else
        emit(job, module);
    end_phase(job, PHASE_EMIT);
}

static void check_agreement(struct compilation *job, const char *name, bool of_ir, bool of_target)
{
    if (of_ir != of_target)
        diag_error(&job->context.diag, NO_LOC,
                   "'%s' was made for a target %s %s, which the %s target %s", job->request->path,
                   of_ir ? "with" : "without", name, job->target->name,
                   of_target ? "has" : "lacks");
}

static void adopt_target(struct compilation *job, struct ir_module *module)
{
    struct capabilities own = describe_target(job);
#define CHECK_SWITCH(name, binds) \
    if (binds)                    \
        check_agreement(job, #name, module->capabilities.name, own.name);
    CAPABILITY_SWITCHES(CHECK_SWITCH)
    module->capabilities.missing_integer_widths = own.missing_integer_widths;
    module->capabilities.missing_float_widths = own.missing_float_widths;
    module->settings = job->request->target;
}

static void start_from_ir(struct compilation *job)
{
    struct context *context = &job->context;
    const char *path = job->request->path;
    VEC_PUSH(context->arena, &job->other_files_read, path);
    struct ir_module *module = ir_read(context, path, job->ir->text, job->ir->size);
    if (module == NULL || !ir_verify(module, NULL))
        return;
    module->is_legal = module->is_legal && looks_legal(module); /* it may have been edited */
    if (job->target != NULL)
        adopt_target(job, module);
    if (end_phase(job, PHASE_LOWER))
        finish_module(job, module, &job->ir->passes);
}

/* NULL after an error. */
static struct ir_module *translate(struct compilation *job, const struct capabilities *capabilities)
{
    const struct compile_request *request = job->request;
    if (request->root_signature_only) {
        struct ir_module *module = ir_module_new(&job->context, &request->target);
        module->lone_root_signature = job->unit.root_signature;
        module->lone_root_signature_loc = job->unit.root_signature_loc;
        return module;
    }
    struct program *program =
        parse_program(&job->context, request, capabilities, job->files, &job->unit);
    if (!end_phase(job, PHASE_CHECK))
        return NULL;
    struct ir_module *module = lower_program(program);
    arena_give_back(job->context.arena, job->unit.tokens.items,
                    job->unit.tokens.count * sizeof(struct token));
    job->unit.tokens = (token_list){0};
    if (request->verify_ir && job->context.diag.error_count == 0)
        ir_verify(module, "lowering");
    if (request->target.debug_info)
        source_hide_layer_roots(job->context.sources);
    return end_phase(job, PHASE_LOWER) ? module : NULL;
}

static void start_from_source(struct compilation *job)
{
    const struct compile_request *request = job->request;
    struct context *context = &job->context;
    struct buffer *output = &job->result->output;

    struct capabilities capabilities = describe_target(job);
    if (context->diag.error_count != 0)
        return;
    if (request->language <= 2016) /* then [unroll] was only a request */
        capabilities.must_unroll = false;

    preprocess(context, request, &capabilities, job->files, &job->unit);
    if (!end_phase(job, PHASE_PREPROCESS))
        return;
    const struct unit_watcher *watcher = &request->watcher;
    if (watcher->goes_on != NULL && !watcher->goes_on(watcher->self, context, &job->unit))
        return;
    if (request->goal == GOAL_PREPROCESSED_TEXT) {
        preprocessed_write(context, &job->unit, output);
        return;
    }

    struct ir_module *module = translate(job, &capabilities);
    if (module == NULL)
        return;
    module->capabilities = capabilities;
    if (request->target.debug_info)
        module->settings.options = options_with_source(module->arena, request);
    if (request->goal == GOAL_HIGH_LEVEL_IR)
        ir_print(output, module);
    else
        finish_module(job, module, &(struct pass_plan){.verify = request->verify_ir});
}

typedef void compilation_start(struct compilation *job);

static void run_until_unwound(struct compilation *job, compilation_start *start)
{
    jmp_buf on_failure;
    arena_init(&job->result->arena, &on_failure);
    if (job->request->lender != NULL)
        arena_take_spare(&job->result->arena, job->request->lender);
    switch (setjmp(on_failure)) {
    case 0:
        context_init(&job->context, &job->result->arena);
        VEC_FOR_EACH (setting, &job->request->warnings)
            diag_configure(&job->context.diag, *setting);
        start(job);
        VEC_FOR_EACH (path, &job->other_files_read)
            VEC_PUSH(job->context.arena, &job->unit.files_read, *path);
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

static void run(struct compilation job, compilation_start *start)
{
    struct compile_result *result = job.result;
    *result = (struct compile_result){.output = {.arena = &result->arena}};
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        result->sides.wants[side] = job.request->wants[side];
        result->sides.contents[side].arena = &result->arena;
    }
    job.phase_start = job.request->time_phases ? os_nanoseconds() : 0;
    run_until_unwound(&job, start);
    result->diagnostics = job.context.diag.list;
    result->files_read = job.unit.files_read;
    context_free(&job.context);
}

void compile(const struct compile_request *request, const struct file_provider *files,
             const struct target *target, struct compile_result *result)
{
    run(
        (struct compilation){
            .request = request, .files = files, .target = target, .result = result},
        start_from_source);
}

void compile_ir(const struct compile_request *request, const struct ir_input *input,
                const struct file_provider *files, const struct target *target,
                struct compile_result *result)
{
    struct compilation job = {
        .request = request, .files = files, .target = target, .ir = input, .result = result};
    run(job, start_from_ir);
}

void inspect_object(const struct compile_request *request, const struct file_provider *files,
                    struct compile_result *result)
{
    run((struct compilation){.request = request, .files = files, .result = result},
        start_from_object);
}

void validate_object(const struct compile_request *request, const struct file_provider *files,
                     struct compile_result *result)
{
    run((struct compilation){.request = request, .files = files, .result = result},
        start_validating);
}

void compile_result_free(struct compile_result *result)
{
    arena_free(&result->arena);
}
