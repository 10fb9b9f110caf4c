/* assemble.c: from the IR's text to an object, for the target that it names or for another. */
#include "compiler/ir/text/text.h"
#include "driver/backends.h"
#include "driver/commands/commands.h"
#include "driver/commands/outputs.h"

static bool check_options(struct driver *driver, const struct options *options)
{
    static const uint8_t for_target[] = {
        OPTION_TRIPLE,        OPTION_SPIRV,     OPTION_ENVIRONMENT,   OPTION_DX_LAYOUT,
        OPTION_SCALAR_LAYOUT, OPTION_GL_LAYOUT, OPTION_RELAXED_LAYOUT};
    static const uint8_t for_driver[] = {OPTION_PREPROCESS, OPTION_HIGH_LEVEL, OPTION_INSPECT,
                                         OPTION_ALL_VARIANTS, OPTION_ONLY_DEPENDENCIES};
    for (unsigned id = 0; id < DRIVER_OPTION_COUNT; id++) {
        bool is_refused =
            id < FIRST_OUTPUT_OPTION
                ? memchr(for_target, (int)id, sizeof for_target) == NULL
                : id >= FIRST_QUERY || memchr(for_driver, (int)id, sizeof for_driver) != NULL;
        if (is_refused && option_given(options, (enum option_id)id))
            return report_error(driver, NULL, "%s does not apply to IR; give it to hlsl-driver",
                                option_spelling((enum option_id)id));
    }
    return true;
}

static const struct target_settings *read_settings(struct driver *driver,
                                                   const struct text_file *file)
{
    struct context context;
    context_init(&context, driver->arena);
    const struct ir_module *head = ir_read_head(&context, file->path, file->text, file->size);
    VEC_FOR_EACH (diagnostic, &context.diag.list)
        report_copy(driver, diagnostic);
    context_free(&context);
    return head != NULL ? &head->settings : NULL;
}

/* The IR's own target, unless the options name one. What the identity target wrote goes to the
 * default. */
static bool choose_target(struct driver *driver, const struct config *config,
                          const struct target_settings *written, struct options options,
                          struct normal_form *form)
{
    options.last[OPTION_PROFILE] = stage_name(written->stage);
    VEC_FOR_EACH (profile, &config->profiles)
        if (profile->stage == written->stage)
            options.last[OPTION_PROFILE] = profile->prefix;
    options.last[OPTION_SHADER_MODEL] = shader_model_name(driver->arena, written->shader_model);
    if (!option_given(&options, OPTION_TRIPLE) && !option_given(&options, OPTION_SPIRV)) {
        options.last[OPTION_TRIPLE] = written->triple;
        if (!options_normalize(driver, config, &options, form))
            return false;
        if (!text_equal(form->target->backend, "identity"))
            return true;
        options.last[OPTION_TRIPLE] = NULL;
    }
    return options_normalize(driver, config, &options, form);
}

/* A new target's defaults come first, and the command line's options last. */
static struct target_settings join_settings(struct arena *arena,
                                            const struct target_settings *written,
                                            const struct normal_form *form)
{
    const struct target_option *chosen = form->settings.options.items;
    struct target_settings settings = *written;
    settings.triple = form->settings.triple;
    settings.options = (target_option_list){0};
    if (!text_equal(settings.triple, written->triple))
        for (uint32_t i = 0; i < form->default_option_count; i++)
            VEC_PUSH(arena, &settings.options, chosen[i]);
    VEC_FOR_EACH (option, &written->options)
        VEC_PUSH(arena, &settings.options, *option);
    for (uint32_t i = form->default_option_count; i < form->settings.options.count; i++)
        VEC_PUSH(arena, &settings.options, chosen[i]);
    return settings;
}

bool run_assemble(struct driver *driver, const struct config *config, const struct options *options)
{
    if (!check_options(driver, options))
        return false;
    const struct text_file *file = read_text_file(driver, NULL, "IR", options->input);
    const struct target_settings *written = file != NULL ? read_settings(driver, file) : NULL;
    struct normal_form form;
    if (written == NULL || !choose_target(driver, config, written, *options, &form))
        return false;
    const struct target *target = backend_of_entry(driver, form.target);
    if (target == NULL)
        return false;

    struct compile_request request = {.target = join_settings(driver->arena, written, &form),
                                      .warnings = options->warnings};
    options_request_outputs(options, &request);
    struct compile_result result;
    compile_ir(&request, &(struct ir_input){.text = file->text, .size = file->size}, &driver->files,
               target, &result);
    struct product product;
    if (!take_product(driver, &result, &product))
        return false;
    struct outputs outputs = {.source = options->input, .inputs = product.files_read};
    return outputs_finish(driver, &outputs, options, &product);
}
