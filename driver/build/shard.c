/* shard.c: shares of a build. A shard is one record: its format, the build's fingerprint, K and N,
 * the sources read, and for each job the digest of its object and, the first time, the object. */
#include "compiler/support/os.h"
#include "driver/build/cache.h"
#include "driver/build/record.h"

enum {
    SHARD_MAGIC = 0x44524853, /* "SHRD" */
    SHARD_VERSION = 1,
    MAX_SHARD_SIZE = 255 << 20,
};

/* Neighbours stay together, since they are the likeliest to share work. */
uint32_t share_boundary(const struct build *build, uint32_t shard, uint32_t shard_count)
{
    return (uint32_t)((uint64_t)build->jobs.count * shard / shard_count);
}

static struct digest fingerprint(const struct build *build)
{
    struct digest digest = build->compiler;
    VEC_FOR_EACH (job, &build->jobs) {
        digest = digest_join(digest_join(digest, job->family->key), job->family->recipe->libraries);
        digest = digest_add_texts(digest, &job->defines);
    }
    return digest;
}

bool write_shard(struct build *build)
{
    const struct settings *settings = build->settings;
    struct buffer fields = {.arena = build->arena}, shard = {.arena = build->arena};
    buffer_put_u32(&fields, SHARD_MAGIC);
    buffer_put_u32(&fields, SHARD_VERSION);
    field_put_digest(&fields, fingerprint(build));
    buffer_put_u32(&fields, settings->shard);
    buffer_put_u32(&fields, settings->shard_count);
    buffer_put_u32(&fields, build->sources.count);
    VEC_FOR_EACH (input, &build->sources)
        field_put_bytes(&fields, *input, strlen(*input));
    struct map stored = {0};
    for (uint32_t i = build->first_job; i < build->end_job; i++) {
        const struct object *object = build->jobs.items[i].object;
        bool is_stored = map_get(&stored, pointer_key(object)) != NULL;
        map_put(build->arena, &stored, pointer_key(object), object);
        field_put_digest(&fields, object->key);
        field_put_bytes(&fields, object->content.bytes, is_stored ? 0 : object->content.size);
    }
    if (fields.size > MAX_SHARD_SIZE)
        return report_error(build->driver, NULL, "the shard would pass %d MiB; use more shards",
                            MAX_SHARD_SIZE >> 20);
    record_put(&shard, &fields);
    struct outputs outputs = {0};
    add_output(
        build, &outputs,
        arena_printf(build->arena, "shard-%u-of-%u.bin", settings->shard, settings->shard_count),
        shard);
    return publish(build, &outputs);
}

struct merger {
    struct build *build;
    struct digest fingerprint;
    uint32_t shard_count;
    struct map paths; /* by shard */
};

/* Returns what is wrong, or NULL. */
static const char *take_share(struct build *build, struct cursor *fields, uint32_t first,
                              uint32_t end)
{
    size_t size;
    for (uint32_t left = field_take_number(fields); left > 0; left--) {
        const char *input = field_take_bytes(fields, &size);
        const char *change = input_change(build, input);
        if (change != NULL)
            return arena_printf(build->arena, "it was built from other sources: %s", change);
        list_input(build, arena_text(build->arena, input, size));
    }
    for (uint32_t i = first; i < end; i++) {
        struct digest key = field_take_digest(fields);
        const char *bytes = field_take_bytes(fields, &size);
        if (size > 0)
            keep_object(build, bytes, size);
        build->jobs.items[i].object = table_find(&build->objects, key);
        if (build->jobs.items[i].object == NULL)
            return "it is damaged";
    }
    return NULL;
}

static const char *merge_shard(struct merger *merger, const char *path)
{
    struct build *build = merger->build;
    struct file_content content;
    arena_reset(build->scratch);
    if (os_read_file(build->scratch, path, &content) != FILE_OK)
        return content.problem;
    struct cursor file = {content.bytes, content.bytes + content.size, false}, fields;
    if (!record_take(&file, &fields) || field_take_number(&fields) != SHARD_MAGIC)
        return "it is damaged, or not a shard";
    if (field_take_number(&fields) != SHARD_VERSION)
        return "its format is of another release";
    if (!digest_equal(field_take_digest(&fields), merger->fingerprint))
        return "it was built from other jobs, libraries or by another compiler";
    uint32_t shard = field_take_number(&fields), count = field_take_number(&fields);
    if (merger->shard_count == 0)
        merger->shard_count = count;
    if (count != merger->shard_count || shard == 0 || shard > count)
        return arena_printf(build->arena, "it is shard %u of %u, not one of %u", shard, count,
                            merger->shard_count);
    const char *twin = map_get(&merger->paths, shard);
    if (twin != NULL)
        return arena_printf(build->arena, "'%s' is shard %u too", twin, shard);
    map_put(build->arena, &merger->paths, shard, path);
    return take_share(build, &fields, share_boundary(build, shard - 1, count),
                      share_boundary(build, shard, count));
}

bool merge_shards(struct build *build)
{
    struct merger merger = {.build = build, .fingerprint = fingerprint(build)};
    VEC_FOR_EACH (path, &build->settings->operands) {
        const char *problem = merge_shard(&merger, *path);
        if (problem != NULL)
            return report_error(build->driver, NULL, "cannot merge '%s': %s", *path, problem);
    }
    for (uint32_t shard = 1; shard <= merger.shard_count; shard++)
        if (map_get(&merger.paths, shard) == NULL)
            return report_error(build->driver, NULL, "shard %u of %u is missing", shard,
                                merger.shard_count);
    return merger.shard_count > 0 ||
           report_error(build->driver, NULL, "name the shards to merge after the build file");
}
