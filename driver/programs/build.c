/* build.c: hlsl-build, which builds all of a project's permutations. */
#include "driver/build/build.h"

#include "compiler/support/os.h"
#include "compiler/support/path.h"
#include "driver/options/response.h"
#include "driver/programs/command_line.h"
#include "driver/text.h"

static bool read_build(struct build *build)
{
    struct driver *driver = build->driver;
    const struct settings *settings = build->settings;
    build->config = config_load(driver, setting_or(settings, SETTING_MULTILIB, NULL),
                                setting_or(settings, SETTING_SYSROOT, NULL));
    const struct text_file *file = read_text_file(driver, NULL, "build file", settings->build_file);
    if (build->config == NULL || file == NULL ||
        !(settings->is_shadermake ? read_shadermake_build : read_yaml_build)(build, file))
        return false;
    VEC_FOR_EACH (path, &driver->texts_read)
        list_add_once(build->arena, &build->inputs, *path);
    build->end_job = build->jobs.count;
    if (settings->shard_count > 0) {
        build->first_job = share_boundary(build, settings->shard - 1, settings->shard_count);
        build->end_job = share_boundary(build, settings->shard, settings->shard_count);
    }
    return true;
}

static bool identify_compiler(struct build *build)
{
    struct file_content worker;
    build->worker_path = helper_program_path(build->driver, POOL_WORKER);
    if (os_read_file(build->scratch, build->worker_path, &worker) != FILE_OK)
        return report_error(build->driver, NULL, "cannot read the worker '%s': %s",
                            build->worker_path, worker.problem);
    VEC_PUSH(build->arena, &build->inputs, build->worker_path);
    build->compiler = digest_of(worker.bytes, worker.size);
    return true;
}

static bool perform(struct build *build)
{
    const struct settings *settings = build->settings;
    uint64_t start = os_nanoseconds();
    if (!read_build(build))
        return false;
    if (setting_given(settings, SETTING_NINJA))
        return write_ninja_file(build);
    if (!identify_compiler(build))
        return false;
    if (setting_given(settings, SETTING_MERGE))
        return merge_shards(build) && write_products(build);
    build->cache_folder = path_join(
        build->arena, setting_or(settings, SETTING_CACHE, output_path(build, ".cache")), "v1");
    bool succeeded =
        run_jobs(build) && (settings->shard_count > 0 ? write_shard(build) : write_products(build));
    report_messages(build);
    report_summary(build, os_nanoseconds() - start);
    return succeeded;
}

static bool run(struct driver *driver, const text_list *given, struct presentation *presentation)
{
    (void)presentation;
    struct settings settings;
    if (!expand_response_files(driver, given, &driver->arguments))
        return false;
    if (answer_help(driver, "hlsl-build", settings_usage(driver->arena)))
        return true;
    if (!settings_read_command(driver, &driver->arguments, &settings))
        return false;
    struct arena scratch;
    arena_init(&scratch, driver->arena->on_failure);
    bool succeeded = perform(&(struct build){
        .driver = driver, .arena = driver->arena, .scratch = &scratch, .settings = &settings});
    arena_free(&scratch);
    return succeeded;
}

int main(int argc, const char **argv)
{
    return program_run("hlsl-build", argc, argv, run);
}
