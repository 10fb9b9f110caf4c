/* serve.c: runs a request as hlsl-driver would, and sends back what that would have written. */
#include "driver/pool/serve.h"

#include "compiler/support/path.h"
#include "driver/commands/commands.h"
#include "driver/commands/outputs.h"
#include "driver/commands/rules.h"
#include "driver/options/response.h"
#include "driver/options/wishes.h"
#include "driver/text.h"

#define UNNAMED_SOURCE "source.hlsl"

enum {
    /* Memory that each job leaves to the next: enough for nearly all, and a small part of the
     * limit. */
    MAX_REUSED_MEMORY = 16 << 20,
    LIMIT_PER_REUSED = 8,
};

static const uint8_t side_of[] = {
    [HLSL_OUTPUT_DISASSEMBLY] = SIDE_DISASSEMBLY,
    [HLSL_OUTPUT_REFLECTION] = SIDE_REFLECTION,
    [HLSL_OUTPUT_REFLECTION_JSON] = SIDE_REFLECTION_JSON,
    [HLSL_OUTPUT_ROOT_SIGNATURE] = SIDE_ROOT_SIGNATURE,
    [HLSL_OUTPUT_HASH] = SIDE_HASH,
    [HLSL_OUTPUT_DEBUG_DATA] = SIDE_DEBUG_DATA,
};

struct service {
    struct arena *arena;
    struct driver driver;
    struct job_files files;
    struct watch watch;
    uint32_t wants;
    struct plan plan;
    struct product product;
    struct buffer rule;
};

static void add_wishes(const struct service *service, struct compile_request *request)
{
    /* No output is named here, which on a command line would ask for the disassembly. */
    request->wants[SIDE_DISASSEMBLY] =
        option_given(&service->plan.options, OPTION_DISASSEMBLY_FILE);
    for (uint32_t i = HLSL_OUTPUT_DISASSEMBLY; i < COUNT_OF(side_of); i++)
        request->wants[side_of[i]] |= (service->wants & HLSL_WANT(i)) != 0;
}

static bool add_rule(struct service *service)
{
    const struct options *options = &service->plan.options;
    if ((service->wants & HLSL_WANT(HLSL_OUTPUT_DEPENDENCIES)) == 0 &&
        !options_ask_for_rule(options))
        return true;
    text_list targets = {0};
    VEC_PUSH(service->arena, &targets, option_or(options, OPTION_OBJECT_FILE, options->input));
    service->rule.arena = service->arena;
    return put_dependency_rule(&service->driver, &service->rule, &targets,
                               &service->product.files_read);
}

static bool compile_source(struct service *service, const struct config *config)
{
    struct driver *driver = &service->driver;
    struct plan *plan = &service->plan;
    if (option_given(&plan->options, OPTION_ALL_VARIANTS))
        return report_error(driver, NULL,
                            "a job has one result, so it cannot take --all-variants; submit one "
                            "for each line of -print-multi-lib");
    if (plan->options.input == NULL)
        return report_error(driver, NULL, "no source is given, in memory or as a path");
    if (!plan_select(driver, config, plan) || !plan_request(driver, config, plan))
        return false;
    add_wishes(service, &plan->request);
    plan->request.token_store = service->files.kept->tokens;
    service->files.open_folders = plan_layers(driver, plan);
    VEC_FOR_EACH (layer, &plan->selection.layers) {
        text_list folders = variant_include_dirs(driver->arena, *layer);
        list_append(driver->arena, &service->files.open_folders, &folders);
    }
    driver->files = job_file_provider(&service->files);
    if (service->files.flags & REQUEST_IS_WATCHED)
        watch_job(&service->watch, driver, &service->files, &plan->request);
    return plan_compile(driver, plan, &service->product) && add_rule(service);
}

static bool inspect_source(struct service *service)
{
    struct compile_request request = {.target.options = service->plan.options.target_options};
    options_request_outputs(&service->plan.options, &request);
    add_wishes(service, &request);
    struct compile_result result;
    if (service->files.flags & HLSL_VALIDATE)
        validate_object(&request, &service->driver.files, &result);
    else
        inspect_object(&request, &service->driver.files, &result);
    return take_product(&service->driver, &result, &service->product);
}

static bool read_request(struct service *service, struct message *request, text_list *arguments)
{
    struct driver *driver = &service->driver;
    service->files.flags = take_number(request);
    service->wants = take_number(request);
    const char *current = take_text(request), *own = take_text(request);
    const char *folder = path_join(driver->arena, current, own);
    for (uint32_t left = take_count(request); left > 0; left--)
        VEC_PUSH(driver->arena, arguments, take_text(request));
    service->files.source = take_content(driver->arena, request);
    if (request->is_broken)
        return report_error(driver, NULL, "the request is malformed");
    if (service->files.flags & HLSL_FILES_STAY)
        kept_files_begin_job(service->files.kept, driver->arena, folder);
    return process_enter_folder(folder) ||
           report_error(driver, NULL, "cannot enter the folder '%s'", folder);
}

static bool run_request(struct service *service, struct message *request)
{
    struct driver *driver = &service->driver;
    struct options *options = &service->plan.options;
    text_list given = {0}, arguments = {0};
    if (!read_request(service, request, &given))
        return false;
    driver->files = job_file_provider(&service->files);
    if (service->files.flags & HLSL_NO_RESPONSE_FILES)
        arguments = given;
    else if (!expand_response_files(driver, &given, &arguments))
        return false;
    if (!options_parse(driver, &arguments, options))
        return false;
    if (service->files.flags & REQUEST_HAS_SOURCE) {
        options->input = options->input != NULL ? options->input : UNNAMED_SOURCE;
        service->files.source_path = options->input;
    }
    service->files.asks_for_paths = service->files.flags & HLSL_ASK_FOR_PATHS;
    bool has_object =
        option_given(options, OPTION_INSPECT) || (service->files.flags & HLSL_VALIDATE) != 0;
    if (has_object && options->input != NULL)
        return inspect_source(service);

    driver->files = disk_files(); /* the configuration is not among the user's files */
    const struct config *config =
        config_load(driver, options->last[OPTION_CONFIG], options->last[OPTION_SYSROOT]);
    if (config == NULL)
        return false;
    if (!options_hold_query(options))
        return compile_source(service, config);
    bool succeeded = run_queries(driver, config, options);
    service->product.output = driver->output;
    return succeeded;
}

static void put_selection(struct service *service, struct message *result, bool only_built)
{
    text_list folders = {0};
    VEC_FOR_EACH (layer, &service->plan.selection.layers)
        if ((*layer)->is_built || !only_built)
            VEC_PUSH(service->arena, &folders, (*layer)->dir);
    put_texts(result, folders.items, folders.count);
}

static void write_result(struct service *service, hlsl_status status, struct message *result)
{
    const struct product *product = &service->product;
    const diagnostic_list *diagnostics = &service->driver.diagnostics;
    struct buffer messages = {.arena = service->arena};
    diag_render(&messages, diagnostics, "libhlsl", options_diag_format(&service->plan.options),
                false);
    message_begin(result, MESSAGE_RESULT);
    put_number(result, status);
    put_bytes(result, product->output.bytes, product->output.size);
    put_bytes(result, messages.bytes, messages.size);
    for (uint32_t i = HLSL_OUTPUT_DISASSEMBLY; i < COUNT_OF(side_of); i++) {
        const struct buffer *content = &product->sides.contents[side_of[i]];
        put_bytes(result, content->bytes, content->size);
    }
    put_text(result, product->sides.debug_name);
    put_bytes(result, service->rule.bytes, service->rule.size);
    put_texts(result, product->files_read.items, product->files_read.count);
    put_selection(service, result, false);
    put_selection(service, result, true);
    put_number(result, diagnostics->count);
    VEC_FOR_EACH (each, diagnostics)
        put_diagnostic(result, &(hlsl_diagnostic){.message = each->message,
                                                  .path = each->position.path,
                                                  .warning = each->warning_name,
                                                  .line = each->position.line,
                                                  .column = each->position.column,
                                                  .severity = (hlsl_severity)each->severity});
}

/* Leaves the result broken if memory runs out. */
static void serve_job(struct service *service, const char *program_folder, struct message *request,
                      struct message *result)
{
    jmp_buf on_failure;
    service->arena->on_failure = &on_failure;
    if (setjmp(on_failure) == 0) {
        driver_init(&service->driver, service->arena, program_folder);
        bool succeeded = run_request(service, request) && service->driver.error_count == 0;
        write_result(service, succeeded ? HLSL_OK : HLSL_FAILED, result);
        result->is_broken |= service->product.out_of_memory;
    } else {
        result->is_broken = true;
    }
    service->arena->on_failure = NULL;
    arena_reset(service->arena);
    process_enter_folder(program_folder);
}

bool serve_jobs(const struct channel *channel, const char *program_folder, uint64_t memory_limit)
{
    /* Between jobs it holds no folder of the host's, which could not be removed or unmounted. */
    process_enter_folder(program_folder);
    struct message request = {0}, result = {0};
    message_begin(&result, MESSAGE_HELLO);
    put_number(&result, WIRE_VERSION);
    put_text(&result, PACKAGE_VERSION);
    struct kept_files kept = {0};
    struct arena arena;
    arena_init(&arena, NULL);
    arena_expect_reuse(&arena, (size_t)MIN(memory_limit / LIMIT_PER_REUSED, MAX_REUSED_MEMORY));
    enum message_kind kind;
    while (message_send(channel, &result, NO_DEADLINE) == TRANSFER_DONE &&
           message_receive(channel, &request, &kind, NO_DEADLINE) == TRANSFER_DONE &&
           kind == MESSAGE_REQUEST)
        serve_job(&(struct service){.arena = &arena, .files = {.channel = channel, .kept = &kept}},
                  program_folder, &request, &result);
    arena_free(&arena);
    kept_files_free(&kept);
    bool lacks_memory = request.is_broken || result.is_broken;
    message_free(&request);
    if (lacks_memory) {
        message_begin(&result, MESSAGE_EXHAUSTED);
        message_send(channel, &result, NO_DEADLINE);
    }
    message_free(&result);
    return !lacks_memory;
}
