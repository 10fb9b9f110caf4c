/* pack.c: writes the pack. Its rules record what the multilib selects for each kind of device. */
#include "driver/build/build.h"
#include "driver/build/pack_format.h"
#include "driver/text.h"

#include <stdlib.h>

enum {
    TEXT_ALLOWANCE = 16 /* for a job's padding, and its share of the names */
};

struct rule {
    const char *api, *variant;
    uint32_t api_version, shader_model;
    bool has_16bit_types;
    uint32_t number;
};

struct entry {
    uint32_t hash;
    const struct job *job;
};

struct stored {
    struct digest key;
    uint32_t offset;
};

struct packer {
    struct build *build;
    struct buffer *pack;
    size_t next_word;
    text_list variants; /* that some job has */
    VEC(struct rule) rules;
    struct set stored;
};

static uint32_t vulkan_version(const struct target_entry *target)
{
    VEC_FOR_EACH (attribute, &target->attributes) {
        const char *version = attribute_value(*attribute, "spirv:vulkan");
        char *rest;
        if (version != NULL) {
            uint32_t major = (uint32_t)strtoull(version, &rest, 10);
            return major << 8 | (uint32_t)strtoull(rest + (*rest == '.'), NULL, 10);
        }
    }
    return 0;
}

static void try_device(struct packer *packer, const struct target_entry *target,
                       const struct shader_model *model, bool has_16bit_types)
{
    struct build *build = packer->build;
    arena_reset(build->scratch);
    struct driver trial = driver_trial(build->driver, build->scratch);
    struct plan plan = {0};
    text_list arguments = {0};
    VEC_FOR_EACH (option, &build->options)
        if (text_starts_with(*option, CUSTOM_FLAG_PREFIX))
            VEC_PUSH(trial.arena, &arguments, *option);
    list_append(trial.arena, &arguments, &target->flags);
    VEC_PUSH(trial.arena, &arguments,
             text_concat(trial.arena, option_spelling(OPTION_SHADER_MODEL), model->name));
    if (target->flags.count == 0)
        VEC_PUSH(trial.arena, &arguments,
                 text_concat(trial.arena, option_spelling(OPTION_TRIPLE), target->backend));
    if (has_16bit_types)
        VEC_PUSH(trial.arena, &arguments, option_spelling(OPTION_ENABLE_16BIT));
    if (!options_parse(&trial, &arguments, &plan.options) ||
        !plan_select(&trial, build->config, &plan) || plan.selection.errors.count > 0)
        return;
    VEC_FOR_EACH (layer, &plan.selection.layers)
        if (list_has(&packer->variants, (*layer)->dir))
            VEC_PUSH(build->arena, &packer->rules,
                     (struct rule){target->backend, (*layer)->dir, vulkan_version(target),
                                   model->number, has_16bit_types, packer->rules.count});
}

static uint64_t merit(const struct rule *rule)
{
    return (uint64_t)rule->api_version << 32 | rule->shader_model << 1 | rule->has_16bit_types;
}

static int best_first(const void *a, const void *b)
{
    const struct rule *first = a, *second = b;
    if (merit(first) != merit(second))
        return merit(first) > merit(second) ? -1 : 1;
    return (first->number > second->number) - (first->number < second->number);
}

static void find_rules(struct packer *packer)
{
    const struct config *config = packer->build->config;
    VEC_FOR_EACH (job, &packer->build->jobs)
        list_add_once(packer->build->arena, &packer->variants, job->family->recipe->variant);
    VEC_FOR_EACH (target, &config->targets)
        VEC_FOR_EACH (model, &config->models)
            for (int has_16bit = 0; has_16bit <= 1 && model->becomes == NULL; has_16bit++)
                try_device(packer, target, model, has_16bit);
    if (packer->rules.count > 1)
        qsort(packer->rules.items, packer->rules.count, sizeof(struct rule), best_first);
}

static int by_hash(const void *a, const void *b)
{
    const struct entry *first = a, *second = b;
    if (first->hash != second->hash)
        return first->hash < second->hash ? -1 : 1;
    return (first->job > second->job) - (first->job < second->job);
}

static struct entry *sort_entries(struct build *build)
{
    struct entry *entries = ARENA_ARRAY(build->arena, struct entry, build->jobs.count);
    for (uint32_t i = 0; i < build->jobs.count; i++) {
        const struct job *job = &build->jobs.items[i];
        entries[i] = (struct entry){pack_hash(job->shader->name), job};
        VEC_FOR_EACH (define, &job->defines)
            entries[i].hash += pack_hash(*define);
    }
    qsort(entries, build->jobs.count, sizeof *entries, by_hash);
    return entries;
}

static void put_word(struct packer *packer, uint32_t word)
{
    buffer_patch_u32(packer->pack, 4 * packer->next_word++, word);
}

/* Puts the offset of these bytes, which are stored unless they already are. */
static void put_stored(struct packer *packer, struct digest key, const void *bytes, size_t size)
{
    bool is_new;
    struct stored *stored =
        table_intern(packer->build->arena, &packer->stored, key, sizeof *stored, &is_new);
    if (is_new) {
        stored->offset = (uint32_t)packer->pack->size;
        buffer_append(packer->pack, bytes, size);
        buffer_align(packer->pack, 4);
    }
    put_word(packer, stored->offset);
}

static void put_text(struct packer *packer, const char *text)
{
    put_stored(packer, digest_of(text, strlen(text) + 1), text, strlen(text) + 1);
}

static void put_entry(struct packer *packer, const struct entry *entry)
{
    const struct job *job = entry->job;
    struct buffer lines = {.arena = packer->build->scratch};
    arena_reset(lines.arena);
    VEC_FOR_EACH (define, &job->defines) {
        buffer_puts(&lines, *define);
        buffer_puts(&lines, "\n");
    }
    put_word(packer, entry->hash);
    put_text(packer, job->shader->name);
    put_text(packer, buffer_text(&lines));
    put_text(packer, job->family->recipe->variant);
    put_stored(packer, job->object->key, job->object->content.bytes, job->object->content.size);
    put_word(packer, (uint32_t)job->object->content.size);
}

/* Of the texts and objects, so that a large pack is not copied as it grows. */
static size_t expected_size(struct build *build)
{
    struct map counted = {0};
    size_t size = 0;
    VEC_FOR_EACH (job, &build->jobs) {
        size += strlen(job->key) + TEXT_ALLOWANCE;
        if (map_get(&counted, pointer_key(job->object)) == NULL) {
            map_put(build->scratch, &counted, pointer_key(job->object), job);
            size += job->object->content.size;
        }
    }
    return size;
}

bool make_pack(struct build *build, struct buffer *pack)
{
    struct packer packer = {.build = build, .pack = pack};
    find_rules(&packer);
    size_t tables = 4 * (HEADER_WORDS + (size_t)packer.rules.count * RULE_WORDS +
                         (size_t)build->jobs.count * ENTRY_WORDS);
    buffer_reserve(pack, tables + expected_size(build));
    buffer_extend(pack, tables);
    const uint32_t header[] = {PACK_MAGIC, PACK_VERSION, 0, packer.rules.count, build->jobs.count};
    for (size_t i = 0; i < HEADER_WORDS; i++)
        put_word(&packer, header[i]);
    VEC_FOR_EACH (rule, &packer.rules) {
        put_text(&packer, rule->api);
        put_word(&packer, rule->api_version);
        put_word(&packer, rule->shader_model);
        put_word(&packer, rule->has_16bit_types);
        put_text(&packer, rule->variant);
    }
    const struct entry *entries = sort_entries(build);
    for (uint32_t i = 0; i < build->jobs.count; i++)
        put_entry(&packer, &entries[i]);
    buffer_put_u8(pack, 0);
    buffer_patch_u32(pack, 4 * (size_t)HEADER_SIZE, (uint32_t)pack->size);
    return (uint64_t)pack->size <= UINT32_MAX ||
           report_error(build->driver, NULL, "the pack would pass 4 GiB; divide the build file");
}
