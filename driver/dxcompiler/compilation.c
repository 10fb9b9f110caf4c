/* compilation.c: runs a call's job and collects its outputs. */
#include "driver/dxcompiler/compilation.h"

#include "driver/dxcompiler/jobs.h"
#include "driver/dxcompiler/scratch.h"
#include "driver/options/options.h"
#include "targets/dxil/container.h"

#define UNNAMED_SOURCE "hlsl.hlsl"

/* DXC gives these whether or not an option asks for them, and an option only names them. */
static const struct {
    uint8_t kind, output, option;
} side_outputs[] = {
    {OUT_HASH, HLSL_OUTPUT_HASH, OPTION_HASH_FILE},
    {OUT_PDB, HLSL_OUTPUT_DEBUG_DATA, OPTION_DEBUG_FILE},
    {OUT_REFLECTION, HLSL_OUTPUT_REFLECTION, OPTION_REFLECTION_FILE},
    {OUT_ROOT_SIGNATURE, HLSL_OUTPUT_ROOT_SIGNATURE, OPTION_SIGNATURE_FILE},
};

static hresult refuse_options(const struct driver *driver, void **result)
{
    struct buffer text = {.arena = driver->arena};
    VEC_FOR_EACH (diagnostic, &driver->diagnostics)
        buffer_printf(&text, "error: %s\n", diagnostic->message);
    return result_hand_over(result_new(COM_INVALID_ARGUMENT, OUT_NONE, buffer_text(&text)), result);
}

/* The command line embeds debug data unless -Fd takes it. Here the interface decides. */
static const char *debug_option(const struct compilation *compilation,
                                const struct options *options)
{
    struct target_settings settings = {.options = options->target_options};
    if (!option_given(options, OPTION_FULL_DEBUG) || option_given(options, OPTION_SPIRV) ||
        target_option(&settings, "Qembed_debug") != NULL ||
        target_option(&settings, "Qstrip_debug") != NULL)
        return "";
    if (!compilation->embeds_debug_data)
        return "-Qstrip_debug";
    return option_given(options, OPTION_DEBUG_FILE) ? "-Qembed_debug" : "";
}

/* The source's name goes after `--`, where the worker cannot take it for an option. */
static text_list final_arguments(struct arena *arena, const struct compilation *compilation,
                                 const text_list *given, const struct options *options)
{
    const char *name = narrow(arena, compilation->command.source_name);
    if (name == NULL || name[0] == '\0')
        name = options->input != NULL ? options->input : UNNAMED_SOURCE;
    text_list arguments = {0};
    VEC_PUSH(arena, &arguments, debug_option(compilation, options));
    VEC_FOR_EACH (argument, given)
        VEC_PUSH(arena, &arguments, *argument);
    VEC_PUSH(arena, &arguments, "--");
    VEC_PUSH(arena, &arguments, name);
    return arguments;
}

static hresult list_includes(struct arena *arena, hlsl_job *job, struct dxc_result *result)
{
    struct buffer text = {.arena = arena};
    const char *const *paths = hlsl_get_list(job, HLSL_LIST_FILES_READ);
    for (size_t i = 1; paths[0] != NULL && paths[i] != NULL; i++)
        buffer_printf(&text, "Opening file [%s]\n", paths[i]);
    result_set(result, OUT_REMARKS, blob_of_text(buffer_text(&text), text.size), NULL);
    return COM_OK;
}

static hresult add_remarks(hlsl_job *job, struct dxc_result *result)
{
    RETURN_WITH_SCRATCH(list_includes(scratch, job, result));
}

static void add_outputs(struct dxc_result *result, hlsl_job *job, const struct options *options)
{
    bool is_text = option_given(options, OPTION_PREPROCESS);
    const char *name = is_text ? option_or(options, OPTION_TEXT_FILE, "preprocessed.hlsl")
                               : options->last[OPTION_OBJECT_FILE];
    result->primary = is_text ? OUT_HLSL : OUT_OBJECT;
    if (is_text || !option_given(options, OPTION_ONLY_DEPENDENCIES))
        result_set(result, result->primary, job_output(job, HLSL_OUTPUT_OBJECT, result->primary),
                   name);
    if (!is_text && options_ask_for_rule(options)) {
        result->primary = OUT_TEXT;
        result_set(result, OUT_TEXT, job_output(job, HLSL_OUTPUT_DEPENDENCIES, OUT_TEXT), NULL);
    }
    if (option_given(options, OPTION_ERROR_FILE))
        result_set(result, OUT_ERRORS, com_retain(result->outputs[OUT_ERRORS]),
                   options->last[OPTION_ERROR_FILE]);
    if (option_given(options, OPTION_SHOW_INCLUDES))
        result->lacks_memory |= add_remarks(job, result) != COM_OK;
    else
        result_set(result, OUT_REMARKS, blob_of_text("", 0), NULL);
    for (size_t i = 0; i < COUNT_OF(side_outputs); i++) {
        enum output_kind kind = side_outputs[i].kind;
        size_t size;
        hlsl_get_output(job, side_outputs[i].output, &size);
        name = kind == OUT_PDB ? hlsl_get_output(job, HLSL_OUTPUT_DEBUG_NAME, NULL)
                               : options->last[side_outputs[i].option];
        if (size > 0)
            result_set(result, kind, job_output(job, side_outputs[i].output, kind), name);
    }
}

/* A worker knows only UTF-8, so that is what it is asked for. */
static bool take_wide_encoding(text_list *arguments)
{
    bool is_wide = false;
    for (uint32_t i = 1; i < arguments->count; i++) {
        const char *option = arguments->items[i - 1], **value = &arguments->items[i];
        if (!text_equal(option, "-encoding") && !text_equal(option, "/encoding"))
            continue;
        is_wide = text_equal_ignoring_case(*value, "wide") ||
                  text_equal_ignoring_case(*value, IS_WINDOWS ? "utf16" : "utf32");
        if (is_wide)
            *value = "utf8";
    }
    return is_wide;
}

/* The options are read here as well as in the worker, for what they say about the result. */
static hresult compile(struct arena *arena, const struct compilation *compilation, void **handle)
{
    struct driver driver;
    struct options options;
    text_list given = {0};
    driver_init(&driver, arena, "");
    if (compilation->only_preprocesses)
        VEC_PUSH(arena, &given, "-P");
    if (!list_arguments(arena, &compilation->command, &given))
        return COM_INVALID_ARGUMENT;
    bool wants_wide_texts = take_wide_encoding(&given);
    if (!options_parse_leniently(&driver, &given, &options))
        return refuse_options(&driver, handle);
    struct dxc_buffer source = compilation->source;
    if (!option_given(&options, OPTION_INSPECT) && !convert_source(arena, &source))
        return result_hand_over(
            result_new(COM_BAD_ENCODING, OUT_NONE, "error: the source's encoding cannot be read\n"),
            handle);

    text_list arguments = final_arguments(arena, compilation, &given, &options);
    hlsl_request request = {.arguments = arguments.items,
                            .argument_count = arguments.count,
                            .source = source.bytes,
                            .source_size = source.size};
    for (size_t i = 0; i < COUNT_OF(side_outputs); i++)
        request.wants |= HLSL_WANT(side_outputs[i].output);
    struct includes includes = {
        .handler = compilation->handler,
        .binary_paths = {options.last[OPTION_SET_SIGNATURE], options.last[OPTION_SET_PRIVATE]}};
    hlsl_job *job;
    struct dxc_result *result = run_job(request, includes, COM_FAIL, &job);
    if (result != NULL)
        add_outputs(result, job, &options);
    hlsl_release(job);
    if (wants_wide_texts)
        result_widen(result);
    return result_hand_over(result, handle);
}

hresult run_compilation(const struct compilation *compilation, void **result)
{
    RETURN_WITH_SCRATCH(compile(scratch, compilation, result));
}

/* A program is its version, its size and then this word. */
static bool is_bare_program(struct dxc_buffer object)
{
    return object.size > 12 && memcmp((const char *)object.bytes + 8, "DXIL", 4) == 0;
}

static hresult disassemble(struct arena *arena, struct dxc_buffer object, void **handle)
{
    struct buffer whole = {arena, (uint8_t *)object.bytes,
                           container_extent(object.bytes, object.size), 0};
    if (is_bare_program(object)) {
        struct container_part part = {"DXIL", whole};
        whole = (struct buffer){.arena = arena};
        container_write(&whole, &part, 1);
    }
    static const char *const arguments[] = {"-dumpbin", OBJECT_NAME};
    hlsl_request request = {.arguments = arguments,
                            .argument_count = COUNT_OF(arguments),
                            .source = whole.size > 0 ? (const void *)whole.bytes : "",
                            .source_size = whole.size,
                            .wants = HLSL_WANT(HLSL_OUTPUT_DISASSEMBLY)};
    hlsl_job *job;
    struct dxc_result *result = run_job(request, (struct includes){0}, COM_BAD_CONTAINER, &job);
    if (result != NULL && result->status == COM_OK) {
        result->primary = OUT_DISASSEMBLY;
        result_set(result, OUT_DISASSEMBLY,
                   job_output(job, HLSL_OUTPUT_DISASSEMBLY, OUT_DISASSEMBLY), NULL);
    }
    hlsl_release(job);
    return result_hand_over(result, handle);
}

hresult run_disassembly(struct dxc_buffer object, void **result)
{
    RETURN_WITH_SCRATCH(disassemble(scratch, object, result));
}
