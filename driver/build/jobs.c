/* jobs.c: the jobs of a build, their names and their objects. */
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

bool count_jobs(struct build *build, const struct place *place, double more)
{
    build->counted_jobs += more;
    return build->counted_jobs <= MAX_JOBS ||
           report_error(build->driver, place, "this makes %.0f jobs, and a build may have %d",
                        build->counted_jobs, MAX_JOBS);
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
