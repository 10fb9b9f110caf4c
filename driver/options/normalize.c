/* normalize.c: chooses the profile, shader model and target, and spells out every default. */
#include "driver/options/normalize.h"

#include "driver/text.h"

#include <stdlib.h>

#define DEFAULT_ENVIRONMENT "-fspv-target-env=vulkan1.0"

/* Of each group, the first row whose option was given holds, or else the last. */
struct choice {
    uint8_t option;
    char attribute[22];
};

static const struct choice widths[] = {
    {OPTION_ENABLE_16BIT, "hlsl:16bit=on"},
    {OPTION_DISABLE_16BIT, "hlsl:16bit=off"},
};
static const struct choice packings[] = {
    {OPTION_ROW_MAJOR, "hlsl:matrix=row"},
    {OPTION_COLUMN_MAJOR, "hlsl:matrix=column"},
};
static const struct choice debug_levels[] = {
    {OPTION_FULL_DEBUG, "hlsl:debug=full"},
    {OPTION_SOURCE_DEBUG, "hlsl:debug=source"},
    {OPTION_NO_DEBUG, "hlsl:debug=off"},
};
static const struct choice layouts[] = {
    {OPTION_DX_LAYOUT, "spirv:layout=dx"},
    {OPTION_GL_LAYOUT, "spirv:layout=gl"},
    {OPTION_SCALAR_LAYOUT, "spirv:layout=scalar"},
    {OPTION_RELAXED_LAYOUT, "spirv:layout=relaxed"},
};

struct normalizer {
    struct driver *driver;
    struct arena *arena;
    const struct config *config;
    const struct options *options;
    struct normal_form *form;
    const char *prefix, *model_name; /* as the user gave them, or NULL */
    const char *backend;             /* if --target= names only that */
    const struct profile *profile;
    bool is_offline;                        /* `lib_6_x`, which has all that the newest model has */
    const struct shader_model *named_model; /* before any promotion */
};

static const char *expand_triple(struct arena *arena, const struct target_entry *target,
                                 const struct shader_model *model, enum stage stage)
{
    const char *triple = text_replace(arena, target->triple, "{sm}", model->name);
    return text_replace(arena, triple, "{stage}", stage_name(stage));
}

static void read_profile_option(struct normalizer *normalizer)
{
    const char *text = normalizer->options->last[OPTION_PROFILE];
    normalizer->form->root_signature_only = text != NULL && text_starts_with(text, "rootsig_");
    if (text != NULL && !normalizer->form->root_signature_only) {
        size_t length = 0;
        while (text[length] != '\0' && !(text[length] == '_' && is_ascii_digit(text[length + 1])))
            length++;
        normalizer->prefix = arena_text(normalizer->arena, text, length);
        if (text[length] != '\0')
            normalizer->model_name = text + length + 1;
    }
    const char *model = option_or(normalizer->options, OPTION_SHADER_MODEL, normalizer->model_name);
    if (model != NULL)
        normalizer->model_name = text_replace(normalizer->arena, model, "_", ".");
}

/* A triple stands for its target, and for the stage and model that no other option names. */
static bool read_triple_option(struct normalizer *normalizer, const char *triple)
{
    const struct config *config = normalizer->config;
    text_list known = {0};
    VEC_FOR_EACH (target, &config->targets) {
        if (text_equal(target->backend, triple)) {
            normalizer->backend = triple;
            return true;
        }
        VEC_PUSH(normalizer->arena, &known, target->backend);
        VEC_FOR_EACH (model, &config->models) {
            VEC_FOR_EACH (profile, &config->profiles) {
                VEC_PUSH(normalizer->arena, &known,
                         expand_triple(normalizer->arena, target, model, profile->stage));
                if (!text_equal(VEC_LAST(&known), triple))
                    continue;
                normalizer->form->target = target;
                if (normalizer->prefix == NULL && strstr(target->triple, "{stage}") != NULL)
                    normalizer->prefix = profile->prefix;
                if (normalizer->model_name == NULL && strstr(target->triple, "{sm}") != NULL)
                    normalizer->model_name = model->name;
                return true;
            }
        }
    }
    return report_unknown(normalizer->driver, NULL, "triple", triple, &known);
}

static bool choose_profile(struct normalizer *normalizer)
{
    text_list known = {0};
    VEC_FOR_EACH (profile, &normalizer->config->profiles) {
        if (normalizer->prefix == NULL ? normalizer->profile == NULL
                                       : text_equal(profile->prefix, normalizer->prefix))
            normalizer->profile = profile;
        list_add_once(normalizer->arena, &known, profile->prefix);
    }
    return normalizer->profile != NULL ||
           report_unknown(normalizer->driver, NULL, "profile", normalizer->prefix, &known);
}

static bool choose_model(struct normalizer *normalizer)
{
    const struct config *config = normalizer->config;
    const struct profile *profile = normalizer->profile;
    const char *name = normalizer->model_name;
    const struct shader_model *model = name == NULL ? NULL : config_find_model(config, name);
    normalizer->is_offline =
        name != NULL && profile->stage == STAGE_LIBRARY && text_equal(name, "6.x");
    text_list known = {0};
    VEC_FOR_EACH (candidate, &config->models) {
        if (candidate->becomes != NULL)
            continue;
        VEC_PUSH(normalizer->arena, &known, candidate->name);
        if (normalizer->is_offline ||
            (name == NULL && (model == NULL || model->number < profile->since)))
            model = candidate;
    }
    if (model == NULL)
        return report_error(normalizer->driver, NULL,
                            "unknown shader model '%s'; the choices are %s", name,
                            list_join(normalizer->arena, &known, ", "));
    normalizer->named_model = model;
    if (model->becomes != NULL) {
        model = config_find_model(config, model->becomes);
        if (!option_given(normalizer->options, OPTION_NO_WARNINGS))
            report(normalizer->driver, SEVERITY_WARNING, NULL,
                   "promoting the older shader model %s to %s", name, model->name);
    }
    normalizer->form->model = model;
    normalizer->form->stage_too_new = model->number < profile->since;
    return !normalizer->form->stage_too_new ||
           report_error(normalizer->driver, NULL,
                        "the %s stage needs shader model %s or later, not %s",
                        stage_name(profile->stage),
                        shader_model_name(normalizer->arena, profile->since), model->name);
}

static const char *environment_of(const struct target_entry *target)
{
    VEC_FOR_EACH (flag, &target->flags)
        if (text_starts_with(*flag, option_spelling(OPTION_ENVIRONMENT)))
            return *flag;
    return DEFAULT_ENVIRONMENT;
}

static bool takes_spirv_options(const struct target_entry *target)
{
    return list_has(&target->flags, option_spelling(OPTION_SPIRV));
}

static bool check_environment(struct normalizer *normalizer, const char *environment)
{
    const struct target_entry *target = normalizer->form->target;
    if (environment == NULL || !takes_spirv_options(target) ||
        text_equal(environment, environment_of(target)))
        return true;
    size_t skipped = strlen(option_spelling(OPTION_ENVIRONMENT));
    text_list known = {0};
    VEC_FOR_EACH (entry, &normalizer->config->targets)
        if (takes_spirv_options(entry))
            list_add_once(normalizer->arena, &known, environment_of(entry) + skipped);
    if (list_has(&known, environment + skipped))
        return report_error(normalizer->driver, NULL, "%s does not fit the target %s", environment,
                            target->triple);
    return report_error(normalizer->driver, NULL,
                        "unknown target environment '%s'; the choices are %s",
                        environment + skipped, list_join(normalizer->arena, &known, ", "));
}

/* A back end that is asked for by name needs none of its flags: its first entry stands in. */
static const struct target_entry *last_fitting_target(const struct normalizer *normalizer,
                                                      const text_list *given)
{
    const struct target_entry *chosen = NULL;
    VEC_FOR_EACH (target, &normalizer->config->targets) {
        bool fits = first_missing_flag(&target->flags, given) == NULL;
        if (normalizer->backend == NULL
                ? fits
                : text_equal(target->backend, normalizer->backend) && (fits || chosen == NULL))
            chosen = target;
    }
    return chosen;
}

static bool choose_target(struct normalizer *normalizer)
{
    const struct options *options = normalizer->options;
    struct arena *arena = normalizer->arena;
    struct normal_form *form = normalizer->form;
    const char *environment = options->last[OPTION_ENVIRONMENT];
    if (environment != NULL)
        environment = text_concat(arena, option_spelling(OPTION_ENVIRONMENT), environment);

    text_list given = {0};
    VEC_PUSH(arena, &given, environment != NULL ? environment : DEFAULT_ENVIRONMENT);
    if (option_given(options, OPTION_SPIRV))
        VEC_PUSH(arena, &given, option_spelling(OPTION_SPIRV));
    VEC_FOR_EACH (flag, &normalizer->config->custom_flags)
        VEC_PUSH(arena, &given, custom_flag_choose(flag, &options->custom_flags)->flag);
    list_sort(&given);

    if (form->target == NULL)
        form->target = last_fitting_target(normalizer, &given);
    if (form->target == NULL)
        return report_error(normalizer->driver, NULL,
                            "no entry of Targets in '%s' fits the options",
                            normalizer->config->path);
    if (option_given(options, OPTION_SPIRV) && !takes_spirv_options(form->target))
        return report_error(normalizer->driver, NULL, "-spirv does not fit the target %s",
                            form->target->triple);
    return check_environment(normalizer, environment);
}

static void add_flag(struct normalizer *normalizer, const char *start, const char *value)
{
    VEC_PUSH(normalizer->arena, &normalizer->form->flags,
             text_concat(normalizer->arena, start, value));
}

static enum option_id add_choice(struct normalizer *normalizer, const struct choice *choices,
                                 size_t count)
{
    while (count-- > 1 && !option_given(normalizer->options, choices->option))
        choices++;
    add_flag(normalizer, option_spelling(choices->option), "");
    add_flag(normalizer, choices->attribute, "");
    return choices->option;
}

static void add_profile_flags(struct normalizer *normalizer)
{
    struct arena *arena = normalizer->arena;
    const struct normal_form *form = normalizer->form;
    /* An alias is spelled as the first profile of its stage. */
    const struct profile *first = normalizer->config->profiles.items;
    while (first->stage != form->settings.stage)
        first++;
    add_flag(normalizer, text_concat(arena, "-T", first->prefix),
             text_concat(arena, "_", text_replace(arena, form->model->name, ".", "_")));
    add_flag(normalizer, "hlsl:sm=", form->model->name);
    add_flag(normalizer, "hlsl:stage=", stage_name(first->stage));
    VEC_FOR_EACH (model, &normalizer->config->models)
        if (model->number <= form->model->number)
            VEC_FOR_EACH (feature, &model->features)
                add_flag(normalizer, "hlsl:feature=", *feature);
    add_flag(normalizer, "--target=", form->settings.triple);
    add_flag(normalizer, "hlsl:backend=", form->target->backend);
    list_append(arena, &normalizer->form->flags, &form->target->attributes);
}

static void add_language_flags(struct normalizer *normalizer)
{
    const struct options *options = normalizer->options;
    struct normal_form *form = normalizer->form;
    const char *language = option_or(options, OPTION_LANGUAGE,
                                     option_given(options, OPTION_COMPATIBLE) ? "2016" : "2021");
    const char *year = text_equal(language, "202x") ? "2029" : language;
    form->language = (uint32_t)strtoull(year, NULL, 10);
    add_flag(normalizer, "-HV", language);
    add_flag(normalizer, "hlsl:lang=", year);

    const char *level = option_or(options, OPTION_OPTIMIZE, "3");
    level = level[0] == 'd' ? "0" : level[0] == '4' ? "3" : level;
    form->settings.optimization = (uint32_t)(level[0] - '0');
    add_flag(normalizer, "-O", level);
    add_flag(normalizer, "hlsl:opt=", level);

    add_choice(normalizer, widths, COUNT_OF(widths));
    add_choice(normalizer, packings, COUNT_OF(packings));
    add_choice(normalizer, debug_levels, COUNT_OF(debug_levels));
}

/* Each is NAME or NAME=VALUE. */
static void add_default_options(struct normalizer *normalizer, const text_list *defaults)
{
    VEC_FOR_EACH (text, defaults) {
        size_t length = strcspn(*text, "=");
        struct target_option option = {.name = arena_text(normalizer->arena, *text, length)};
        if ((*text)[length] == '=')
            option.values[option.value_count++] = *text + length + 1;
        VEC_PUSH(normalizer->arena, &normalizer->form->settings.options, option);
    }
}

static void add_target_options(struct normalizer *normalizer)
{
    struct normal_form *form = normalizer->form;
    add_default_options(normalizer, &form->target->options);
    add_default_options(normalizer, &form->model->options);
    if (normalizer->named_model != form->model)
        add_default_options(normalizer, &normalizer->named_model->options);
    form->default_option_count = form->settings.options.count;
    VEC_FOR_EACH (option, &normalizer->options->target_options)
        VEC_PUSH(normalizer->arena, &form->settings.options, *option);
    if (!takes_spirv_options(form->target))
        return;
    add_flag(normalizer, environment_of(form->target), "");
    enum option_id layout = add_choice(normalizer, layouts, COUNT_OF(layouts));
    if (layout != OPTION_RELAXED_LAYOUT)
        VEC_PUSH(normalizer->arena, &form->settings.options,
                 (struct target_option){.name = option_spelling(layout) + 1});
}

bool options_normalize(struct driver *driver, const struct config *config,
                       const struct options *options, struct normal_form *form)
{
    *form = (struct normal_form){0};
    struct normalizer normalizer = {.driver = driver,
                                    .arena = driver->arena,
                                    .config = config,
                                    .options = options,
                                    .form = form};
    read_profile_option(&normalizer);
    const char *triple = options->last[OPTION_TRIPLE];
    if (triple != NULL && !read_triple_option(&normalizer, triple))
        return false;
    if (!choose_profile(&normalizer) || !choose_model(&normalizer) || !choose_target(&normalizer))
        return false;
    form->stage_given = normalizer.prefix != NULL;
    form->model_given = normalizer.model_name != NULL;
    form->settings = (struct target_settings){
        .triple =
            expand_triple(driver->arena, form->target, form->model, normalizer.profile->stage),
        .stage = normalizer.profile->stage,
        .shader_model = form->model->number,
        .native_16bit = option_given(options, OPTION_ENABLE_16BIT),
        .all_precise = option_given(options, OPTION_ALL_PRECISE),
        .debug_info =
            option_given(options, OPTION_FULL_DEBUG) || option_given(options, OPTION_SOURCE_DEBUG),
    };
    add_profile_flags(&normalizer);
    add_language_flags(&normalizer);
    add_target_options(&normalizer);
    if (option_given(options, OPTION_ALL_VARIANTS))
        add_flag(&normalizer, option_spelling(OPTION_ALL_VARIANTS), "");
    if (normalizer.is_offline)
        VEC_PUSH(driver->arena, &form->settings.options,
                 (struct target_option){.name = OFFLINE_LIBRARY});
    if (form->root_signature_only)
        VEC_PUSH(driver->arena, &form->settings.options,
                 (struct target_option){"force-rootsig-ver", {options->last[OPTION_PROFILE]}, 1});
    return true;
}
