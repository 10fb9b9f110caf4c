/* cache.c: logs and objects on disk. */
#include "driver/build/cache.h"

#include "compiler/support/os.h"
#include "compiler/support/os_store.h"
#include "compiler/support/path.h"
#include "driver/build/record.h"
#include "driver/text.h"

#include <stdlib.h>

enum record_kind {
    RECORD_INPUTS = 1, /* the texts */
    RECORD_TRACE,   /* its key, family, mask, compiler, libraries, search path, inputs, outcome */
    RECORD_OUTCOME, /* its key, inputs, object, messages */
};

enum {
    /* A log is rewritten when it is past this size, and at most one part in so many still holds. */
    SMALL_LOG_SIZE = 64 << 10,
    STALE_RATIO = 4,
};

static const char *cache_path(struct build *build, struct digest key, const char *extension)
{
    return arena_printf(build->scratch, "%s/%s.%s", build->cache_folder, digest_text(key).digits,
                        extension);
}

/* True the first time that it is asked about something in a recipe's log. */
static bool is_news(struct build *build, const struct recipe *recipe, struct digest key)
{
    return table_add(build->arena, &build->logged, digest_join(recipe->key, key));
}

void family_add_mask(struct build *build, struct family *family, uint64_t mask)
{
    VEC_FOR_EACH (known, &family->masks)
        if (*known == mask)
            return;
    VEC_PUSH(build->arena, &family->masks, mask);
}

/* These return whether the record still holds, and says something new. */

static bool load_inputs(struct build *build, const struct recipe *recipe, struct cursor *fields)
{
    size_t size;
    const char *texts = field_take_bytes(fields, &size);
    bool is_new;
    struct input_set *inputs = keep_inputs(build, texts, size, &is_new);
    if (is_new)
        inputs->change = inputs_change(build, inputs);
    return inputs->change == NULL && is_news(build, recipe, inputs->key);
}

static bool load_trace(struct build *build, const struct recipe *recipe, struct cursor *fields)
{
    struct digest key = field_take_digest(fields);
    struct family *family = table_find(&build->families, field_take_digest(fields));
    uint64_t mask = field_take_digest(fields).low;
    const char *staleness = NULL;
    if (!digest_equal(field_take_digest(fields), build->compiler))
        staleness = "the compiler has changed";
    if (!digest_equal(field_take_digest(fields), recipe->libraries))
        staleness = "the library layers or their configuration have changed";
    if (!digest_equal(field_take_digest(fields), recipe->search_path))
        staleness = "the search path has changed";
    struct input_set *inputs = table_find(&build->input_sets, field_take_digest(fields));
    struct digest outcome_key = field_take_digest(fields);
    if (staleness == NULL)
        staleness = inputs == NULL ? DAMAGED_ENTRY : inputs->change;
    if (family != NULL)
        family_add_mask(build, family, mask);
    struct trace *trace = table_intern(build->arena, &build->traces, key, sizeof *trace, NULL);
    if (staleness != NULL) {
        trace->staleness = staleness;
        return false;
    }
    bool is_new = trace->outcome == NULL;
    trace->inputs = inputs;
    trace->outcome =
        table_intern(build->arena, &build->outcomes, outcome_key, sizeof(struct outcome), NULL);
    trace->outcome->is_traced = true;
    return is_new;
}

static bool load_outcome(struct build *build, struct cursor *fields)
{
    struct outcome *outcome = table_intern(build->arena, &build->outcomes,
                                           field_take_digest(fields), sizeof *outcome, NULL);
    const struct input_set *inputs = table_find(&build->input_sets, field_take_digest(fields));
    struct digest object_key = field_take_digest(fields);
    size_t size;
    const char *messages = field_take_bytes(fields, &size);
    /* The same tokens give the same object after any edit, but a warning may have moved. */
    if (size > 0 && (inputs == NULL || inputs->change != NULL))
        return false;
    bool is_new =
        outcome->state == OUTCOME_UNKNOWN || !digest_equal(outcome->object_key, object_key);
    outcome->state = OUTCOME_STORED;
    outcome->object_key = object_key;
    outcome->messages = arena_text(build->arena, messages, size);
    return outcome->is_traced && is_new;
}

static bool load_record(struct build *build, const struct recipe *recipe, enum record_kind kind,
                        struct cursor *fields)
{
    return kind == RECORD_INPUTS  ? load_inputs(build, recipe, fields)
           : kind == RECORD_TRACE ? load_trace(build, recipe, fields)
                                  : load_outcome(build, fields);
}

void cache_load(struct build *build, const struct recipe *recipe)
{
    if (!is_news(build, recipe, recipe->key))
        return;
    const char *path = text_copy(build->arena, cache_path(build, recipe->key, "log"));
    VEC_PUSH(build->arena, &build->cache_logs, path);
    struct file_content log;
    if (setting_given(build->settings, SETTING_FORCE) ||
        os_read_file(build->scratch, path, &log) != FILE_OK)
        return;
    struct cursor file = {log.bytes, log.bytes + log.size, false}, fields;
    VEC(struct cursor) records = {0};
    while (record_take(&file, &fields))
        VEC_PUSH(build->scratch, &records, fields);
    struct buffer kept = {.arena = build->scratch};
    for (enum record_kind kind = RECORD_INPUTS; kind <= RECORD_OUTCOME; kind++) {
        VEC_FOR_EACH (record, &records) {
            fields = *record;
            if (field_take_number(&fields) == kind && load_record(build, recipe, kind, &fields) &&
                log.size > SMALL_LOG_SIZE)
                record_put(&kept, &(struct buffer){.bytes = (uint8_t *)record->next,
                                                   .size = (size_t)(record->end - record->next)});
        }
    }
    if (log.size > SMALL_LOG_SIZE && kept.size < log.size / STALE_RATIO)
        os_write_file(build->scratch, path, kept.bytes, kept.size);
}

bool cache_confirm(struct build *build, struct outcome *outcome)
{
    if (outcome->state != OUTCOME_STORED)
        return outcome->state != OUTCOME_UNKNOWN;
    const struct object *object = table_find(&build->objects, outcome->object_key);
    if (object == NULL) {
        const char *path = cache_path(build, outcome->object_key, "bin");
        struct file_content content;
        if (os_read_file(build->scratch, path, &content) == FILE_OK)
            object = keep_object(build, content.bytes, content.size);
        os_touch_file(path);
    }
    bool is_sound = object != NULL && digest_equal(object->key, outcome->object_key);
    outcome->object = is_sound ? object : NULL;
    outcome->state = is_sound ? OUTCOME_BUILT : OUTCOME_UNKNOWN;
    return is_sound;
}

static void note_writing(struct build *build, const char *problem)
{
    if (!build->cache_grew && problem == NULL)
        problem = os_make_folders(build->scratch, build->cache_folder);
    build->cache_grew = true;
    if (problem != NULL && !build->cache_failed)
        report(build->driver, SEVERITY_WARNING, NULL, "cannot write to the cache '%s': %s",
               build->cache_folder, problem);
    build->cache_failed |= problem != NULL;
}

static struct buffer begin_fields(struct build *build, enum record_kind kind)
{
    struct buffer fields = {.arena = build->scratch};
    buffer_put_u32(&fields, kind);
    return fields;
}

static void append(struct build *build, const struct recipe *recipe, const struct buffer *fields)
{
    struct buffer record = {.arena = build->scratch};
    record_put(&record, fields);
    note_writing(build,
                 os_append_file(cache_path(build, recipe->key, "log"), record.bytes, record.size));
}

void cache_store_trace(struct build *build, const struct family *family, uint64_t mask,
                       const struct trace *trace)
{
    const struct recipe *recipe = family->recipe;
    note_writing(build, NULL);
    if (is_news(build, recipe, trace->inputs->key)) {
        struct buffer fields = begin_fields(build, RECORD_INPUTS);
        field_put_bytes(&fields, trace->inputs->texts, trace->inputs->size);
        append(build, recipe, &fields);
    }
    const struct digest digests[] = {trace->key,         family->key,        {mask, 0},
                                     build->compiler,    recipe->libraries,  recipe->search_path,
                                     trace->inputs->key, trace->outcome->key};
    struct buffer fields = begin_fields(build, RECORD_TRACE);
    for (size_t i = 0; i < COUNT_OF(digests); i++)
        field_put_digest(&fields, digests[i]);
    append(build, recipe, &fields);
}

void cache_store_outcome(struct build *build, const struct recipe *recipe,
                         const struct trace *trace)
{
    const struct outcome *outcome = trace->outcome;
    const struct object *object = outcome->object;
    if (table_add(build->arena, &build->logged, object->key))
        note_writing(build, os_write_file(build->scratch, cache_path(build, object->key, "bin"),
                                          object->content.bytes, object->content.size));
    struct buffer fields = begin_fields(build, RECORD_OUTCOME);
    field_put_digest(&fields, outcome->key);
    field_put_digest(&fields, trace->inputs->key);
    field_put_digest(&fields, object->key);
    field_put_bytes(&fields, outcome->messages, strlen(outcome->messages));
    append(build, recipe, &fields);
}

struct stored_file {
    const char *path;
    struct file_facts facts;
};

/* Among those of one age, logs come first. */
static int newest_first(const void *a, const void *b)
{
    const struct stored_file *first = a, *second = b;
    if (first->facts.changed_at != second->facts.changed_at)
        return first->facts.changed_at > second->facts.changed_at ? -1 : 1;
    return strcmp(path_extension(second->path), path_extension(first->path));
}

void cache_trim(struct build *build)
{
    /* An object is of no use without its log, so that must be the newer. */
    VEC_FOR_EACH (path, &build->cache_logs)
        os_touch_file(*path);
    if (!build->cache_grew && !setting_given(build->settings, SETTING_CACHE_LIMIT))
        return;
    os_sweep_folder(build->scratch, build->cache_folder);
    text_list names;
    os_list_folder(build->scratch, build->cache_folder, &names);
    VEC(struct stored_file) files = {0};
    VEC_FOR_EACH (name, &names) {
        struct stored_file file = {.path = path_join(build->scratch, build->cache_folder, *name)};
        if (is_own_file(*name) && os_describe_file(file.path, &file.facts))
            VEC_PUSH(build->scratch, &files, file);
    }
    if (files.count > 1)
        qsort(files.items, files.count, sizeof *files.items, newest_first);
    uint64_t total = 0;
    VEC_FOR_EACH (file, &files) {
        total += file->facts.size;
        if (total > (uint64_t)build->settings->cache_megabytes << 20)
            os_remove_file(file->path);
    }
}
