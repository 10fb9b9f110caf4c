/* variants.c: one compilation for each build variant. Nothing is written unless all succeed. */
#include "compiler/support/path.h"
#include "driver/commands/commands.h"
#include "driver/commands/describe.h"
#include "driver/commands/outputs.h"
#include "driver/sha256.h"
#include "driver/text.h"

struct build {
    const struct variant *variant;
    struct plan plan;
    struct product product;
    diagnostic_list diagnostics;
    const char *skip_reason; /* or NULL */
    const char *path;        /* within the output folder */
    bool failed;
};

struct batch {
    struct driver *driver;
    const struct config *config;
    const struct options *options;
    VEC(struct build) builds;
};

static void build_variant(const struct batch *batch, const text_list *arguments,
                          struct build *build)
{
    struct driver trial = driver_trial(batch->driver, batch->driver->arena);
    struct plan *plan = &build->plan;
    if (!check_built_dir(&trial, build->variant) ||
        !plan_select_variant(&trial, batch->config, build->variant, arguments, plan)) {
        build->failed = !plan->form.stage_too_new;
        if (!build->failed)
            build->skip_reason = VEC_LAST(&trial.diagnostics).message;
    } else {
        build->skip_reason =
            selection_refusal(trial.arena, batch->config, &plan->selection, build->variant);
        build->failed =
            build->skip_reason == NULL && !(plan_request(&trial, batch->config, plan) &&
                                            plan_compile(&trial, plan, &build->product));
    }
    list_append(trial.arena, &batch->driver->files_read, &trial.files_read);
    if (build->skip_reason == NULL)
        build->diagnostics = trial.diagnostics;
}

static bool same_diagnostic(const struct diagnostic *a, const struct diagnostic *b)
{
    const struct source_position *at = &a->position, *other = &b->position;
    return a->severity == b->severity && text_equal(a->message, b->message) &&
           at->line == other->line && at->column == other->column &&
           (at->path == NULL || other->path == NULL ? at->path == other->path
                                                    : text_equal(at->path, other->path));
}

static bool fared_alike(const struct build *a, const struct build *b)
{
    if (a->diagnostics.count != b->diagnostics.count)
        return false;
    for (uint32_t i = 0; i < a->diagnostics.count; i++)
        if (!same_diagnostic(&a->diagnostics.items[i], &b->diagnostics.items[i]))
            return false;
    return true;
}

/* Variants that have the same diagnostics share one copy of them. */
static void report_builds(const struct batch *batch)
{
    struct driver *driver = batch->driver;
    VEC_FOR_EACH (build, &batch->builds) {
        if (build->skip_reason != NULL && !option_given(batch->options, OPTION_NO_WARNINGS))
            report(driver, SEVERITY_NOTE, NULL, "skipped the variant %s: %s", build->variant->dir,
                   build->skip_reason);
        text_list names = {0};
        VEC_FOR_EACH (other, &batch->builds)
            if (fared_alike(build, other))
                VEC_PUSH(driver->arena, &names, other->variant->dir);
        if (build->diagnostics.count == 0 || names.items[0] != build->variant->dir)
            continue;
        VEC_FOR_EACH (diagnostic, &build->diagnostics)
            report_copy(driver, diagnostic);
        report(driver, SEVERITY_NOTE, NULL, "in the variant%s %s", names.count > 1 ? "s" : "",
               list_join(driver->arena, &names, ", "));
    }
}

static struct buffer make_manifest(const struct batch *batch)
{
    struct arena *arena = batch->driver->arena;
    struct buffer text = {.arena = arena};
    struct json_writer json = json_begin(&text, "hlsl-variants");
    json_text(&json, "source", path_name(batch->options->input));
    json_text(&json, "entry", option_or(batch->options, OPTION_ENTRY, "main"));
    json_open(&json, "variants", '[');
    VEC_FOR_EACH (build, &batch->builds) {
        const struct buffer *object = &build->product.output;
        json_open(&json, NULL, '{');
        json_text(&json, "dir", build->variant->dir);
        text_list args = variant_args(arena, build->variant);
        json_texts(&json, "args", &args);
        json_text(&json, "status", build->skip_reason == NULL ? "built" : "skipped");
        json_text(&json, "reason", build->skip_reason);
        if (build->skip_reason == NULL) {
            describe_selection(&json, &build->plan);
            json_text(&json, "file", build->path);
            json_number(&json, "size", object->size);
            json_text(&json, "sha256", sha256_text(arena, object->bytes, object->size));
        }
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    return text;
}

static bool write_builds(struct batch *batch)
{
    struct driver *driver = batch->driver;
    struct arena *arena = driver->arena;
    const struct options *options = batch->options;
    const char *folder = options->last[OPTION_OBJECT_FILE];
    const char *stem = path_stem(arena, options->input);
    struct outputs outputs = {.source = options->input, .make_folders = true};
    struct product total = {0};
    VEC_FOR_EACH (build, &batch->builds) {
        if (build->skip_reason != NULL)
            continue;
        const char *extension =
            build->plan.request.goal == GOAL_OBJECT ? build->plan.target->extension : "ir";
        build->path = path_normalize(
            arena, arena_printf(arena, "%s/%s.%s", build->variant->dir, stem, extension));
        outputs_add(driver, &outputs, path_join(arena, folder, build->path), build->product.output);
        outputs_add_variant_sides(driver, &outputs, options, &build->product,
                                  path_join(arena, folder, build->variant->dir));
        outputs_add_inputs(driver, &outputs, batch->config, &build->plan, &build->product);
        VEC_FOR_EACH (path, &build->product.files_read)
            list_add_once(arena, &total.files_read, *path);
        for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
            total.phase_nanoseconds[phase] += build->product.phase_nanoseconds[phase];
    }
    if (outputs.files.count == 0)
        return report_error(driver, NULL, "no variant can be built with these options");
    const char *manifest =
        option_or(options, OPTION_MANIFEST, path_join(arena, folder, "manifest.json"));
    outputs_add(driver, &outputs, manifest, make_manifest(batch));
    outputs.rule_target = manifest;
    return outputs_add_reports(driver, &outputs, options, &total) &&
           outputs_write(driver, &outputs);
}

static bool check_options(struct driver *driver, const struct options *options)
{
    static const uint8_t refused[] = {OPTION_PREPROCESS, OPTION_HEADER_FILE, OPTION_MULTI_FLAG,
                                      OPTION_EXTRACT_SIGNATURE};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        if (option_given(options, refused[i]))
            return report_error(driver, NULL, "%s cannot be used with --all-variants",
                                option_spelling(refused[i]));
    for (enum side_output side = 0; side < SIDE_COUNT; side++)
        if (path_escapes(driver->arena, option_or(options, side_option(side), ".")))
            return report_error(driver, NULL,
                                "with --all-variants, %s names a file in each variant's folder",
                                option_spelling(side_option(side)));
    return option_given(options, OPTION_OBJECT_FILE) ||
           report_error(driver, NULL, "--all-variants needs an output folder; name it with -Fo");
}

bool run_all_variants(struct driver *driver, const struct config *config,
                      const struct options *options, const text_list *arguments)
{
    variant_list variants = built_variants(driver->arena, config);
    if (!check_options(driver, options) || !narrow_variants(driver, &variants, &options->variants))
        return false;
    if (variants.count == 0)
        return report_error(driver, NULL, "'%s' has no build variants: give some entries 'Args'",
                            config->path);
    struct batch batch = {driver, config, options, {0}};
    VEC_FOR_EACH (variant, &variants)
        VEC_PUSH(driver->arena, &batch.builds, (struct build){.variant = *variant});
    bool failed = false;
    VEC_FOR_EACH (build, &batch.builds) {
        build_variant(&batch, arguments, build);
        failed |= build->failed;
    }
    report_builds(&batch);
    return !failed && write_builds(&batch);
}
