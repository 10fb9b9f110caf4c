/* outputs.c: collects the outputs and the reports on them, checks their paths and writes them. */
#include "driver/commands/outputs.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/commands/rules.h"
#include "driver/text.h"

void outputs_add(struct driver *driver, struct outputs *outputs, const char *path,
                 struct buffer content)
{
    VEC_PUSH(driver->arena, &outputs->files, (struct output){path, content});
}

void outputs_add_inputs(struct driver *driver, struct outputs *outputs, const struct config *config,
                        const struct plan *plan, const struct product *product)
{
    struct arena *arena = driver->arena;
    text_list inputs = product->files_read;
    if (options_choose_config(&plan->options)) {
        list_append(arena, &inputs, &config->files);
        VEC_FOR_EACH (layer, &plan->request.layers) {
            text_list names = {0};
            driver->files.list(driver->files.self, arena, *layer, &names);
            VEC_FOR_EACH (name, &names)
                if (text_ends_with(*name, ".hlsl"))
                    VEC_PUSH(arena, &inputs, path_join(arena, *layer, *name));
        }
    }
    if (outputs->inputs.count == 0)
        outputs->inputs = inputs;
    else
        VEC_FOR_EACH (input, &inputs)
            list_add_once(arena, &outputs->inputs, *input);
}

const char *path_beside_source(struct driver *driver, const struct options *options,
                               const char *extension)
{
    size_t length = strlen(options->input) - strlen(path_extension(options->input));
    return text_concat(driver->arena, arena_text(driver->arena, options->input, length), extension);
}

static bool add_dependencies(struct driver *driver, struct outputs *outputs,
                             const struct options *options)
{
    const char *path = options->last[OPTION_DEPENDENCY_FILE];
    if (path == NULL && option_given(options, OPTION_DEPENDENCIES))
        path = path_beside_source(driver, options, ".d");
    if (path == NULL && !option_given(options, OPTION_ONLY_DEPENDENCIES))
        return true;
    text_list targets = {0};
    VEC_FOR_EACH (file, &outputs->files)
        if (outputs->rule_target == NULL || outputs->rule_target == file->path)
            VEC_PUSH(driver->arena, &targets, file->path);
    if (targets.count == 0)
        VEC_PUSH(driver->arena, &targets, options->input);
    struct buffer rule = {.arena = driver->arena};
    if (!put_dependency_rule(driver, path == NULL ? &driver->output : &rule, &targets,
                             &outputs->inputs))
        return false;
    if (path != NULL)
        outputs_add(driver, outputs, path, rule);
    return true;
}

static void put_times(struct buffer *out, const struct product *product)
{
    uint64_t total = 0;
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++) {
        total += product->phase_nanoseconds[phase];
        buffer_printf(out, "%-12s%9.3f ms\n", phase_name((enum phase)phase),
                      (double)product->phase_nanoseconds[phase] / 1e6);
    }
    buffer_printf(out, "%-12s%9.3f ms\n", "total", (double)total / 1e6);
}

bool outputs_add_reports(struct driver *driver, struct outputs *outputs,
                         const struct options *options, const struct product *product)
{
    if (option_given(options, OPTION_SHOW_INCLUDES))
        VEC_FOR_EACH (path, &product->files_read)
            if (!text_equal(*path, options->input))
                buffer_printf(&driver->output, "; Opening file [%s]\n", *path);
    if (option_given(options, OPTION_TIME_REPORT))
        put_times(&driver->output, product);
    return add_dependencies(driver, outputs, options);
}

bool outputs_collide(struct arena *arena, const char *a, const char *b)
{
    return !path_is_device(a) &&
           (text_equal(path_normalize(arena, a), path_normalize(arena, b)) || os_same_file(a, b));
}

static bool spares_input(struct driver *driver, const char *path, const char *input)
{
    return !os_same_file(path, input) ||
           report_error(driver, NULL, "the output '%s' would overwrite the input '%s'", path,
                        input);
}

bool outputs_spare_inputs(struct driver *driver, struct outputs *outputs, const char *path)
{
    uint64_t hash = os_file_hash(path);
    if (hash == 0)
        return true;
    VEC_FOR_EACH (input, &driver->texts_read)
        if (!spares_input(driver, path, *input))
            return false;
    for (uint32_t i = 0; i < outputs->inputs.count; i++) {
        const char *input = outputs->inputs.items[i];
        if (i == outputs->input_hashes.count)
            VEC_PUSH(driver->arena, &outputs->input_hashes, os_file_hash(input));
        if (outputs->input_hashes.items[i] != hash ||
            (path == outputs->revised && text_equal(input, outputs->source)))
            continue;
        if (!spares_input(driver, path, input))
            return false;
    }
    return true;
}

static bool check_output(struct driver *driver, struct outputs *outputs, const struct output *file)
{
    struct arena *arena = driver->arena;
    const char *path = file->path;
    const char *folder = path_folder(arena, path);
    if (os_is_folder(path))
        return report_error(driver, NULL, "cannot write '%s': it is a folder", path);
    if (!outputs->make_folders && folder[0] != '\0' && !path_is_device(path) &&
        !os_is_folder(folder))
        return report_error(driver, NULL, "cannot write '%s': there is no folder '%s'", path,
                            folder);
    if (!outputs_spare_inputs(driver, outputs, path))
        return false;
    for (const struct output *other = outputs->files.items; other < file; other++)
        if (outputs_collide(arena, path, other->path))
            return report_error(driver, NULL, "two outputs would be written to '%s'", path);
    return true;
}

bool outputs_write(struct driver *driver, struct outputs *outputs)
{
    VEC_FOR_EACH (file, &outputs->files)
        if (!check_output(driver, outputs, file))
            return false;
    return outputs_commit(driver, outputs);
}

bool outputs_commit(struct driver *driver, const struct outputs *outputs)
{
    struct arena *arena = driver->arena;
    /* Every file is written beside its place before any takes it. */
    struct os_pending_file *pending =
        ARENA_ARRAY(arena, struct os_pending_file, outputs->files.count);
    const char *problem = NULL, *culprit = NULL;
    for (uint32_t i = 0; i < outputs->files.count && problem == NULL; i++) {
        const struct output *file = &outputs->files.items[i];
        culprit = file->path;
        pending[i] = (struct os_pending_file){.path = file->path, .serial = i};
        if (outputs->make_folders)
            problem = os_make_folders(arena, path_folder(arena, file->path));
        if (problem == NULL)
            problem = os_prepare_file(arena, &pending[i], file->content.bytes, file->content.size);
    }
    for (uint32_t i = 0; i < outputs->files.count; i++) {
        const char *late_problem = os_settle_file(arena, &pending[i], problem == NULL);
        if (late_problem != NULL) {
            problem = late_problem;
            culprit = outputs->files.items[i].path;
        }
    }
    return problem == NULL || report_error(driver, NULL, "cannot write '%s': %s", culprit, problem);
}

bool outputs_finish(struct driver *driver, struct outputs *outputs, const struct options *options,
                    const struct product *product)
{
    return outputs_add_product(driver, outputs, options, product) &&
           outputs_add_reports(driver, outputs, options, product) && outputs_write(driver, outputs);
}
