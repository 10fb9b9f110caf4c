/* jobs.c: recipes and jobs, each checked before anything runs. */
#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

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

bool check_job_count(struct build *build, const struct place *place, double more)
{
    return more + build->jobs.count <= MAX_JOBS ||
           report_error(build->driver, place,
                        "this makes %.0f jobs, and a build may have %d in all", more, MAX_JOBS);
}

size_t define_name_length(const char *define)
{
    return strspn(define, NAME_LETTERS);
}

/* Whether defining it is sure to go unnoticed, whatever its value, until it is consulted. */
static bool is_plain(const char *define)
{
    return define[define_name_length(define)] == '=' && strpbrk(define, "#\\/\"'\r\n") == NULL;
}

static struct family *find_family(struct build *build, const struct recipe *recipe,
                                  const text_list *defines)
{
    struct digest key = recipe->key;
    for (uint32_t i = 0; i < defines->count; i++) {
        const char *define = defines->items[i];
        bool may_vary = i < MAX_VARIED_DEFINES && is_plain(define);
        key =
            digest_add(key, define, may_vary ? define_name_length(define) + 1 : strlen(define) + 1);
    }
    struct family *family = table_intern(build->arena, &build->families, key, sizeof *family, NULL);
    family->recipe = recipe;
    return family;
}

bool add_job(struct build *build, const struct place *place, const char *name,
             const struct recipe *recipe, text_list defines)
{
    struct arena *arena = build->arena;
    bool is_new;
    struct shader *shader =
        table_intern(arena, &build->shaders_by_name, text_key(name), sizeof *shader, &is_new);
    if (is_new && (path_escapes(arena, name) || text_equal(path_normalize(arena, name), ".")))
        return report_error(build->driver, place, "the name '%s' is not within the output folder",
                            name);
    if (is_new) {
        shader->name = name;
        VEC_PUSH(arena, &build->shaders, shader);
    }
    text_list sorted = {0};
    list_append(arena, &sorted, &defines);
    list_sort(&sorted);
    struct job job = {.shader = shader,
                      .family = find_family(build, recipe, &defines),
                      .defines = defines,
                      .key = list_join(arena, &sorted, " ")};
    struct digest identity = digest_add_text(shader->key, job.key);
    if (!build->settings->is_shadermake)
        identity = digest_add_text(identity, recipe->variant);
    else if (!table_add(arena, &build->job_names, digest_join(identity, recipe->key)))
        return true;
    if (!table_add(arena, &build->job_names, identity))
        return report_error(build->driver, place, "there is already a job %s",
                            job_label(arena, &job));
    VEC_PUSH(arena, &shader->jobs, build->jobs.count);
    VEC_PUSH(arena, &build->jobs, job);
    return true;
}

text_list job_arguments(struct arena *arena, const struct job *job)
{
    text_list arguments = {0};
    VEC_FOR_EACH (define, &job->defines)
        VEC_PUSH(arena, &arguments, text_concat(arena, "-D", *define));
    list_append(arena, &arguments, &job->family->recipe->arguments);
    return arguments;
}

const char *job_label(struct arena *arena, const struct job *job)
{
    const char *variant = job->family->recipe->variant;
    return arena_printf(arena, "%s {%s}%s%s", job->shader->name, job->key,
                        variant[0] != '\0' ? " for " : "", variant);
}

const char *job_stem(struct arena *arena, const struct job *job, int digits)
{
    if (job->defines.count == 0)
        return job->shader->name;
    return arena_printf(arena, "%s_%.*s", job->shader->name, digits,
                        digest_text(text_key(job->key)).digits);
}

const struct object *keep_object(struct build *build, const void *bytes, size_t size)
{
    bool is_new;
    struct object *object = table_intern(build->arena, &build->objects, digest_of(bytes, size),
                                         sizeof *object, &is_new);
    if (is_new)
        object->content =
            (struct buffer){build->arena, arena_copy(build->arena, bytes, size), size, size};
    return object;
}

const char *shader_name(struct arena *arena, const char *source, const char *entry_point,
                        bool is_flat)
{
    const char *path = is_flat ? path_name(source) : path_normalize(arena, source);
    path += path_root_length(path);
    while (text_starts_with(path, "../"))
        path += strlen("../");
    bool is_main = text_equal(entry_point, "main");
    return arena_printf(arena, "%.*s%s%s", (int)(strlen(path) - strlen(path_extension(path))), path,
                        is_main ? "" : "_", is_main ? "" : entry_point);
}

const char *source_argument(struct arena *arena, const char *folder, const char *source)
{
    const char *path = path_join(arena, folder, source);
    return path[0] == '-' || path[0] == '@' ? text_concat(arena, "./", path) : path;
}
