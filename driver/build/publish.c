/* publish.c: writes the outputs, all beside their places before any takes its own. */
#include "compiler/support/os.h"
#include "compiler/support/os_store.h"
#include "compiler/support/path.h"
#include "driver/build/build.h"

const char *output_path(struct build *build, const char *name)
{
    return path_join(build->arena, setting_or(build->settings, SETTING_OUT, ""), name);
}

void add_output(struct build *build, struct outputs *outputs, const char *name,
                struct buffer content)
{
    outputs_add(build->driver, outputs, output_path(build, path_normalize(build->arena, name)),
                content);
}

bool is_own_file(const char *name)
{
    return strspn(name, "0123456789abcdef") == DIGEST_TEXT_LENGTH &&
           name[DIGEST_TEXT_LENGTH] == '.';
}

/* False after an error. `*is_current` says that it need not be written. */
static bool check_output(struct build *build, struct outputs *changed, const struct output *file,
                         bool *is_current)
{
    if (!table_add(build->arena, &build->published, text_key(file->path)))
        return report_error(build->driver, NULL, "two outputs would be written to '%s'",
                            file->path);
    struct file_content old;
    arena_reset(build->scratch);
    if (os_read_file(build->scratch, file->path, &old) != FILE_OK)
        return !os_is_folder(file->path) ||
               report_error(build->driver, NULL, "cannot write '%s': it is a folder", file->path);
    *is_current = old.size == file->content.size &&
                  (old.size == 0 || memcmp(old.bytes, file->content.bytes, old.size) == 0);
    return *is_current || outputs_spare_inputs(build->driver, changed, file->path);
}

static void sweep_beside(struct build *build, const char *path)
{
    const char *folder = path_folder(build->scratch, path);
    if (table_add(build->arena, &build->swept, text_key(folder)))
        os_sweep_folder(build->scratch, folder);
}

bool publish(struct build *build, struct outputs *outputs)
{
    struct outputs changed = {.inputs = build->inputs, .make_folders = true};
    VEC_FOR_EACH (file, &outputs->files) {
        bool is_current = false;
        if (!check_output(build, &changed, file, &is_current))
            return false;
        sweep_beside(build, file->path);
        if (!is_current)
            VEC_PUSH(build->arena, &changed.files, *file);
    }
    os_hold_interrupts();
    bool is_written = outputs_commit(build->driver, &changed);
    if (is_written && outputs->rule_target != NULL)
        os_touch_file(outputs->rule_target);
    os_release_interrupts();
    return is_written;
}

void remove_unpublished(struct build *build, const char *folder)
{
    text_list names;
    folder = output_path(build, folder);
    os_list_folder(build->arena, folder, &names);
    VEC_FOR_EACH (name, &names) {
        const char *path = path_join(build->arena, folder, *name);
        if (is_own_file(*name) && table_find(&build->published, text_key(path)) == NULL)
            os_remove_file(path);
    }
}
