/* check.c: has the core check the libraries, by compiling an empty shader against them. */
#include "driver/sdk/sdk.h"
#include "driver/text.h"

#define PROBE_PATH "<library check>"

static enum file_status read_probe_or_file(void *self, struct arena *arena, const char *path,
                                           struct file_content *content)
{
    static const char probe[64 + FILE_PADDING] = "[numthreads(1, 1, 1)] void main() {}\n";
    const struct file_provider *files = self;
    if (!text_equal(path, PROBE_PATH))
        return files->read(files->self, arena, path, content);
    *content = (struct file_content){.bytes = probe, .size = strlen(probe)};
    return FILE_OK;
}

static bool list_folder(void *self, struct arena *arena, const char *folder, text_list *names)
{
    const struct file_provider *files = self;
    return files->list(files->self, arena, folder, names);
}

static bool compile_probe(struct driver *trial, const struct config *config, struct plan *plan)
{
    struct target_settings *settings = &plan->form.settings;
    settings->triple = text_replace(trial->arena, settings->triple, stage_name(settings->stage),
                                    stage_name(STAGE_COMPUTE));
    settings->stage = STAGE_COMPUTE;
    plan->form.stage_given = plan->form.model_given = true;
    if (!plan_request(trial, config, plan))
        return false;
    plan->request.path = PROBE_PATH;
    plan->request.entry_point = "main";
    plan->request.check_layers = true;
    struct file_provider files = trial->files;
    trial->files =
        (struct file_provider){.self = &files, .read = read_probe_or_file, .list = list_folder};
    struct product product;
    bool compiled = plan_compile(trial, plan, &product);
    trial->files = files;
    return compiled;
}

/* The options that can bring in further layers, one at a time. The first changes nothing. */
static text_list extra_options(struct arena *arena, const struct config *config)
{
    text_list options = text_split(arena, "-nologo -Zi -Zpr -Od -HV2018", " ");
    VEC_FOR_EACH (profile, &config->profiles)
        VEC_PUSH(arena, &options, text_concat(arena, "-T", profile->prefix));
    VEC_FOR_EACH (flag, &config->custom_flags)
        VEC_FOR_EACH (value, &flag->values)
            VEC_PUSH(arena, &options, value->flag);
    return options;
}

static bool check_variant(struct driver *driver, const struct config *config,
                          const struct variant *variant, const text_list *extras)
{
    struct arena *arena = driver->arena;
    text_list checked = {0};
    const char *refusal = NULL;
    VEC_FOR_EACH (extra, extras) {
        struct driver trial = driver_trial(driver, arena);
        struct plan plan;
        const char *problem =
            plan_select_variant(&trial, config, variant, &(text_list){extra, 1, 1}, &plan)
                ? selection_refusal(arena, config, &plan.selection, variant)
                : VEC_LAST(&trial.diagnostics).message;
        if (problem != NULL) {
            refusal = refusal != NULL ? refusal : problem;
            continue;
        }
        uint32_t checked_before = checked.count;
        VEC_FOR_EACH (layer, &plan.selection.layers)
            list_add_once(arena, &checked, variant_folder(arena, *layer));
        if (checked.count == checked_before || compile_probe(&trial, config, &plan))
            continue;
        VEC_FOR_EACH (diagnostic, &trial.diagnostics)
            report_copy(driver, diagnostic);
        return report_error(driver, NULL, "the library of the variant %s does not compile",
                            variant->dir);
    }
    return checked.count > 0 || !variant->is_built ||
           report_error(driver, &variant->place, "%s cannot be built from its own Args: %s",
                        variant->dir, refusal);
}

bool sdk_check_libraries(struct driver *driver, const struct config *config,
                         const variant_list *variants)
{
    text_list extras = extra_options(driver->arena, config);
    VEC_FOR_EACH (variant, variants)
        if (!check_built_dir(driver, *variant) || !check_variant(driver, config, *variant, &extras))
            return false;
    return true;
}
