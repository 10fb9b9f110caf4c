/* recipes.c: a shader's options, checked and planned before anything runs. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

struct layer_digest {
    struct digest key, content;
};

static struct digest add_file(struct build *build, struct digest digest, const char *path)
{
    struct file_content content;
    if (os_read_file(build->arena, path, &content) != FILE_OK)
        return digest;
    list_add_once(build->arena, &build->inputs, path);
    return digest_add(digest_add_text(digest, path_name(path)), content.bytes, content.size);
}

static struct digest digest_layer(struct build *build, const char *folder)
{
    bool is_new;
    struct layer_digest *layer =
        table_intern(build->arena, &build->layer_digests, text_key(folder), sizeof *layer, &is_new);
    text_list names = {0};
    if (is_new) {
        VEC_PUSH(build->arena, &build->layers, folder);
        os_list_folder(build->arena, folder, &names);
    }
    VEC_FOR_EACH (name, &names)
        if (text_ends_with(*name, ".hlsl"))
            layer->content =
                add_file(build, layer->content, path_join(build->arena, folder, *name));
    return layer->content;
}

static struct digest digest_libraries(struct build *build, const text_list *layers)
{
    bool is_new;
    struct layer_digest *config =
        table_intern(build->arena, &build->layer_digests, text_key(""), sizeof *config, &is_new);
    for (uint32_t i = 0; is_new && i < build->config->files.count; i++)
        config->content = add_file(build, config->content, build->config->files.items[i]);
    struct digest digest = config->content;
    VEC_FOR_EACH (folder, layers)
        digest = digest_join(digest, digest_layer(build, *folder));
    return digest;
}

/* A job gives an object and perhaps a debug file, by the one configuration of the build. */
static bool check_options(const struct build *build, struct driver *driver,
                          const struct options *options)
{
    for (enum option_id id = (enum option_id)FIRST_OUTPUT_OPTION; id < OPTION_FOR_TARGET; id++) {
        bool fits =
            (id >= OPTION_WARNING && id <= OPTION_ALLOW_UNKNOWN && id != OPTION_ERROR_FILE) ||
            id == OPTION_CUSTOM_FLAG || id == OPTION_ENCODING || id == OPTION_DEBUG_FILE;
        if (id == OPTION_CONFIG || id == OPTION_SYSROOT)
            fits = text_equal(option_or(options, id, ""),
                              setting_or(build->settings,
                                         id == OPTION_CONFIG ? SETTING_MULTILIB : SETTING_SYSROOT,
                                         ""));
        if (option_given(options, id) && !fits)
            return report_error(driver, NULL, "%s cannot be an option of a job",
                                option_spelling(id));
    }
    const char *folder = options->last[OPTION_DEBUG_FILE];
    return folder == NULL ||
           (text_ends_with(folder, "/") && !path_escapes(driver->arena, folder)) ||
           report_error(driver, NULL,
                        "-Fd must name a folder within the output folder, and end in '/'");
}

/* Why --all-variants would leave it out, or NULL. */
static const char *variant_refusal(const struct build *build, const struct variant *variant,
                                   const text_list *arguments)
{
    struct driver trial = driver_trial(build->driver, build->arena);
    struct plan plan;
    text_list all = {0};
    list_append(build->arena, &all, arguments);
    VEC_PUSH(build->arena, &all, option_spelling(OPTION_ALL_VARIANTS));
    if (plan_select_variant(&trial, build->config, variant, &all, &plan))
        return selection_refusal(build->arena, build->config, &plan.selection, variant);
    return plan.form.stage_too_new ? VEC_LAST(&trial.diagnostics).message : NULL;
}

static bool plan_recipe(struct build *build, struct driver *driver, struct recipe *recipe)
{
    struct plan plan = {0};
    VEC_FOR_EACH (argument, &recipe->arguments)
        if (**argument == '@')
            return report_error(driver, NULL, "a job cannot take the response file '%s'",
                                *argument);
    if (!options_parse(driver, &recipe->arguments, &plan.options) ||
        !check_options(build, driver, &plan.options) ||
        !plan_select(driver, build->config, &plan) || !plan_request(driver, build->config, &plan))
        return false;
    recipe->source = plan.options.input;
    if (recipe->source == NULL)
        return report_error(driver, NULL,
                            "the source's name is empty, or an option before it lacks its value");
    if (read_text_file(driver, NULL, "shader", recipe->source) == NULL)
        return false;
    recipe->entry_point = plan.request.entry_point;
    recipe->variant = "";
    VEC_FOR_EACH (layer, &plan.selection.layers)
        if ((*layer)->is_built && recipe->variant[0] == '\0' && check_built_dir(driver, *layer))
            recipe->variant = (*layer)->dir;
    recipe->extension = plan.target->extension;
    recipe->debug_folder = plan.options.last[OPTION_DEBUG_FILE];
    recipe->libraries = digest_libraries(build, &plan.request.layers);
    recipe->search_path = digest_add_texts(
        digest_add_texts((struct digest){0}, &plan.request.include_dirs), &plan.request.layers);
    recipe->holds_source = plan.request.target.debug_info;
    return driver->error_count == 0;
}

const struct recipe *make_recipe(struct build *build, const struct place *place,
                                 const struct variant *variant, const text_list *arguments)
{
    text_list all = {0};
    if (variant != NULL) {
        const char *refusal = variant_refusal(build, variant, arguments);
        if (refusal != NULL) {
            report(build->driver, SEVERITY_NOTE, place, "skipped the variant %s: %s", variant->dir,
                   refusal);
            return NULL;
        }
        all = variant_args(build->arena, variant);
    }
    list_append(build->arena, &all, arguments);
    bool is_new;
    struct recipe *recipe =
        table_intern(build->arena, &build->recipes, digest_add_texts((struct digest){0}, &all),
                     sizeof *recipe, &is_new);
    if (!is_new)
        return recipe;
    recipe->arguments = all;
    struct driver trial = driver_trial(build->driver, build->arena);
    bool is_sound =
        plan_recipe(build, &trial, recipe) && (variant == NULL || check_built_dir(&trial, variant));
    if (variant != NULL)
        recipe->variant = variant->dir;
    for (uint32_t i = 0; !is_sound && i < trial.diagnostics.count; i++) {
        struct diagnostic *diagnostic = &trial.diagnostics.items[i];
        if (diagnostic->severity == SEVERITY_ERROR)
            diagnostic->position = place_position(place);
        report_copy(build->driver, diagnostic);
    }
    return is_sound ? recipe : NULL;
}
