/* plan.c: joins options, selection and the core. */
#include "driver/plan.h"

#include "driver/backends.h"
#include "driver/text.h"

enum {
    MAX_LOSSES_SHOWN = 20
};

bool plan_select(struct driver *driver, const struct config *config, struct plan *plan)
{
    const struct options *options = &plan->options;
    if (!options_normalize(driver, config, options, &plan->form))
        return false;
    const text_list *flags =
        options->multi_flags.count > 0 ? &options->multi_flags : &plan->form.flags;
    return multilib_select(driver, config, flags, &options->custom_flags, &plan->selection);
}

bool plan_select_variant(struct driver *driver, const struct config *config,
                         const struct variant *variant, const text_list *arguments,
                         struct plan *plan)
{
    *plan = (struct plan){0};
    text_list all = variant_args(driver->arena, variant);
    list_append(driver->arena, &all, arguments);
    uint32_t first_new = driver->diagnostics.count;
    if (options_parse(driver, &all, &plan->options))
        return plan_select(driver, config, plan);
    /* The caller's arguments have been parsed before, so the mistake is the variant's. */
    for (uint32_t i = first_new; i < driver->diagnostics.count; i++)
        driver->diagnostics.items[i].position = place_position(&variant->place);
    return false;
}

text_list plan_layers(struct driver *driver, const struct plan *plan)
{
    text_list folders = {0};
    VEC_FOR_EACH (layer, &plan->selection.layers)
        VEC_PUSH(driver->arena, &folders, variant_folder(driver->arena, *layer));
    return folders;
}

text_list plan_include_dirs(struct driver *driver, const struct plan *plan)
{
    text_list folders = {0};
    list_append(driver->arena, &folders, &plan->options.include_dirs);
    for (uint32_t i = plan->selection.layers.count; i-- > 0;) {
        text_list own = variant_include_dirs(driver->arena, plan->selection.layers.items[i]);
        list_append(driver->arena, &folders, &own);
    }
    return folders;
}

static bool report_no_match(struct driver *driver, const struct config *config,
                            const struct selection *selection)
{
    struct arena *arena = driver->arena;
    report_error(driver, NULL, "no variant in '%s' matches the flags %s", config->path,
                 list_join(arena, &selection->flags, " "));
    for (uint32_t i = 0; i < MIN(config->variants.count, (uint32_t)MAX_LOSSES_SHOWN); i++) {
        const struct variant *variant = &config->variants.items[i];
        if (variant->dir != NULL)
            report(driver, SEVERITY_NOTE, &variant->place, "not %s: %s", variant->dir,
                   selection_loss(arena, config, selection, variant));
    }
    return false;
}

static bool check_profile(struct driver *driver, const struct plan *plan)
{
    if (options_goal(&plan->options) == GOAL_PREPROCESSED_TEXT || plan->form.root_signature_only)
        return true;
    if (!plan->form.stage_given)
        return report_error(driver, NULL, "no profile is given; name one with -T, as in -T ps_6_0");
    if (!plan->form.model_given)
        return report_error(driver, NULL,
                            "the profile has no shader model; write it as in -T ps_6_0, or add "
                            "--shader-model=, or build variants whose Args have it with "
                            "--all-variants");
    return true;
}

/* The core reads on without such a layer, and a slip in a studio's file would go unseen. */
static void warn_of_missing_layers(struct driver *driver, const struct selection *selection)
{
    VEC_FOR_EACH (layer, &selection->layers) {
        const char *folder = variant_folder(driver->arena, *layer);
        text_list names = {0};
        if (!(*layer)->is_built &&
            !driver->files.list(driver->files.self, driver->arena, folder, &names))
            report(driver, SEVERITY_WARNING, &(*layer)->place, "there is no folder '%s'", folder);
    }
}

bool plan_request(struct driver *driver, const struct config *config, struct plan *plan)
{
    const struct options *options = &plan->options;
    if (!check_profile(driver, plan) || !selection_check(driver, &plan->selection))
        return false;
    if (plan->selection.layers.count == 0)
        return report_no_match(driver, config, &plan->selection);
    if (options_choose_config(options) && !option_given(options, OPTION_NO_WARNINGS))
        warn_of_missing_layers(driver, &plan->selection);
    plan->target = backend_of_entry(driver, plan->form.target);
    if (plan->target == NULL)
        return false;
    plan->request = (struct compile_request){
        .lender = driver->arena,
        .entry_point = option_or(options, OPTION_ENTRY, "main"),
        .target = plan->form.settings,
        .include_dirs = plan_include_dirs(driver, plan),
        .own_include_count = options->include_dirs.count,
        .layers = plan_layers(driver, plan),
        .warnings = options->warnings,
        .language = plan->form.language,
        .root_signature_macro = plan->form.root_signature_only
                                    ? option_or(options, OPTION_ENTRY, "main")
                                    : options->last[OPTION_ROOT_SIGNATURE],
        .root_signature_only = plan->form.root_signature_only,
        .flow = option_given(options, OPTION_AVOID_FLOW)    ? FLOW_AVOID
                : option_given(options, OPTION_PREFER_FLOW) ? FLOW_PREFER
                                                            : FLOW_DEFAULT,
        .row_major = option_given(options, OPTION_ROW_MAJOR),
        .legacy_macro_expansion = option_given(options, OPTION_LEGACY_MACROS),
        .ignore_line_directives = option_given(options, OPTION_IGNORE_LINES),
        .backward_compatible = option_given(options, OPTION_COMPATIBLE),
        .check_layers = option_given(options, OPTION_CHECK_LAYERS),
    };
    options_request_outputs(options, &plan->request);
    list_append(driver->arena, &plan->request.defines, &plan->selection.defines);
    list_append(driver->arena, &plan->request.defines, &options->defines);
    return true;
}

static struct buffer copy_buffer(struct arena *arena, const struct buffer *original)
{
    struct buffer copy = {.arena = arena};
    buffer_append(&copy, original->bytes, original->size);
    return copy;
}

bool take_product(struct driver *driver, struct compile_result *result, struct product *product)
{
    struct arena *arena = driver->arena;
    *product = (struct product){.output = {.arena = arena}, .out_of_memory = result->out_of_memory};
    VEC_FOR_EACH (diagnostic, &result->diagnostics) {
        report_copy(driver, diagnostic);
        if (diagnostic->severity == SEVERITY_ERROR && diagnostic->position.path == NULL)
            note_look_alike(driver, NULL, diagnostic->message);
    }
    if (result->out_of_memory)
        report_error(driver, NULL, "out of memory");
    bool succeeded = result->succeeded;
    if (succeeded) {
        product->output = copy_buffer(arena, &result->output);
        for (unsigned side = 0; side < SIDE_COUNT; side++)
            product->sides.contents[side] = copy_buffer(arena, &result->sides.contents[side]);
        product->sides.debug_name = text_copy(arena, result->sides.debug_name);
    }
    VEC_FOR_EACH (path, &result->files_read)
        VEC_PUSH(arena, &product->files_read, text_copy(arena, *path));
    list_append(arena, &driver->files_read, &product->files_read);
    memcpy(product->phase_nanoseconds, result->phase_nanoseconds, sizeof result->phase_nanoseconds);
    compile_result_free(result);
    return succeeded;
}

bool plan_compile(struct driver *driver, const struct plan *plan, struct product *product)
{
    struct compile_result result;
    compile(&plan->request, &driver->files, plan->target, &result);
    return take_product(driver, &result, product);
}
