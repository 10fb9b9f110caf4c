/* query.c: the options that print what a configuration holds or selects. */
#include "driver/commands/commands.h"
#include "driver/commands/describe.h"
#include "driver/text.h"

static void put_lines(struct buffer *out, const text_list *lines)
{
    VEC_FOR_EACH (line, lines)
        buffer_printf(out, "%s\n", *line);
}

static bool print_libraries(struct driver *driver, const struct config *config,
                            const struct options *options)
{
    variant_list variants = built_variants(driver->arena, config);
    if (!narrow_variants(driver, &variants, &options->variants))
        return false;
    if (option_given(options, OPTION_JSON)) {
        struct json_writer json = json_begin(&driver->output, "hlsl-multi-lib");
        describe_variants(&json, &variants);
        json_close(&json, '}');
    } else {
        put_variant_lines(&driver->output, &variants);
    }
    return true;
}

static void print_targets_as_json(struct driver *driver, const struct config *config,
                                  const text_list *models)
{
    struct json_writer json = json_begin(&driver->output, "hlsl-targets");
    json_open(&json, "targets", '[');
    VEC_FOR_EACH (target, &config->targets) {
        json_open(&json, NULL, '{');
        json_text(&json, "backend", target->backend);
        json_text(&json, "triple", target->triple);
        json_texts(&json, "flags", &target->flags);
        json_texts(&json, "attributes", &target->attributes);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_open(&json, "profiles", '[');
    VEC_FOR_EACH (profile, &config->profiles) {
        json_open(&json, NULL, '{');
        json_text(&json, "prefix", profile->prefix);
        json_text(&json, "stage", stage_name(profile->stage));
        if (profile->since != 0)
            json_text(&json, "since", shader_model_name(driver->arena, profile->since));
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_texts(&json, "shaderModels", models);
    json_close(&json, '}');
}

static bool print_targets(struct driver *driver, const struct config *config, bool as_json)
{
    struct arena *arena = driver->arena;
    struct buffer *out = &driver->output;
    text_list models = {0};
    VEC_FOR_EACH (model, &config->models)
        if (model->becomes == NULL)
            VEC_PUSH(arena, &models, model->name);
    if (as_json) {
        print_targets_as_json(driver, config, &models);
        return true;
    }
    buffer_puts(out, "targets:\n");
    VEC_FOR_EACH (target, &config->targets) {
        buffer_printf(out, "  %-6s %s", target->backend, target->triple);
        VEC_FOR_EACH (flag, &target->flags)
            buffer_printf(out, " %s", *flag);
        buffer_puts(out, "\n");
    }
    buffer_puts(out, "profiles:\n");
    VEC_FOR_EACH (profile, &config->profiles) {
        buffer_printf(out, "  %-6s %s", profile->prefix, stage_name(profile->stage));
        if (profile->since != 0)
            buffer_printf(out, ", since %s", shader_model_name(arena, profile->since));
        buffer_puts(out, "\n");
    }
    buffer_printf(out, "shader models: %s\n", list_join(arena, &models, " "));
    return true;
}

static void print_search_dirs(struct driver *driver, const struct config *config,
                              const struct plan *plan)
{
    struct arena *arena = driver->arena;
    text_list layers = plan_layers(driver, plan), libraries = {0};
    text_list includes = plan_include_dirs(driver, plan);
    for (uint32_t i = layers.count; i-- > 0;)
        VEC_PUSH(arena, &libraries, layers.items[i]);
    if (!option_given(&plan->options, OPTION_JSON)) {
        buffer_printf(&driver->output,
                      "programs: =%s\nconfiguration: =%s\nlibraries: =%s\nincludes: =%s\n",
                      driver->program_folder, config->path, list_join(arena, &libraries, ":"),
                      list_join(arena, &includes, ":"));
        return;
    }
    struct json_writer json = json_begin(&driver->output, "hlsl-search-dirs");
    json_text(&json, "programs", driver->program_folder);
    json_text(&json, "configuration", config->path);
    json_texts(&json, "libraries", &libraries);
    json_texts(&json, "includes", &includes);
    json_close(&json, '}');
}

static void print_selection(struct driver *driver, const struct plan *plan, enum option_id query)
{
    if (option_given(&plan->options, OPTION_JSON)) {
        struct json_writer json = json_begin(&driver->output, "hlsl-selection");
        describe_selection(&json, plan);
        json_close(&json, '}');
    } else if (query == OPTION_PRINT_FLAGS) {
        put_lines(&driver->output, &plan->selection.flags);
    } else {
        VEC_FOR_EACH (layer, &plan->selection.layers)
            buffer_printf(&driver->output, "%s\n", (*layer)->dir);
    }
}

bool run_query(struct driver *driver, const struct config *config, const struct options *options,
               enum option_id query)
{
    if (query == OPTION_PRINT_LIBRARIES)
        return print_libraries(driver, config, options);
    if (query == OPTION_PRINT_TARGETS)
        return print_targets(driver, config, option_given(options, OPTION_JSON));
    if (query == OPTION_LINT)
        return run_lint(driver, config, options);

    struct plan plan = {.options = *options};
    if (!plan_select(driver, config, &plan))
        return false;
    if (query == OPTION_EXPLAIN)
        return run_explain(driver, config, &plan);
    if (!selection_check(driver, &plan.selection))
        return false;
    if (plan.selection.layers.count == 0 && query != OPTION_PRINT_FLAGS)
        report(driver, SEVERITY_WARNING, NULL, "no variant matches; --explain-multilib says why");
    if (query == OPTION_PRINT_SEARCH_DIRS)
        print_search_dirs(driver, config, &plan);
    else
        print_selection(driver, &plan, query);
    return true;
}

bool options_hold_query(const struct options *options)
{
    for (unsigned query = FIRST_QUERY; query < DRIVER_OPTION_COUNT; query++)
        if (option_given(options, query))
            return true;
    return false;
}

bool run_queries(struct driver *driver, const struct config *config, const struct options *options)
{
    for (unsigned query = FIRST_QUERY; query < DRIVER_OPTION_COUNT; query++)
        if (option_given(options, query) && !run_query(driver, config, options, query))
            return false;
    return true;
}
