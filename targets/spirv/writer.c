/* writer.c: encodes instructions, shares equal ones, and joins the sections. */
#include "targets/spirv/writer.h"

enum {
    MAX_INSTRUCTION_WORDS = 0xffff,
    HEADER_WORDS = 5,
    OUTERMOST_SCOPE = 0,
    UNREGISTERED_GENERATOR = 0,
};

const char spirv_import_names[IMPORT_COUNT][36] = {
    "GLSL.std.450",
    "NonSemantic.DebugPrintf",
    "NonSemantic.Shader.DebugInfo.100",
};

struct shared_instruction {
    spirv_id id;
    uint32_t scope;
    uint32_t count;
    uint32_t words[];
};

struct wanted_words {
    const uint32_t *words;
    uint32_t count;
};

void writer_init(struct writer *writer, struct arena *arena)
{
    *writer = (struct writer){.arena = arena, .bound = 1};
    VEC_PUSH(arena, &writer->scope_is_open, true);
}

static void put_little_endian(struct buffer *object, const uint32_t *words, uint32_t count)
{
    uint8_t *bytes = buffer_extend(object, (size_t)count * sizeof *words);
    for (uint32_t i = 0; i < count; i++, bytes += sizeof *words) {
        uint32_t word = words[i];
        bytes[0] = (uint8_t)word;
        bytes[1] = (uint8_t)(word >> 8);
        bytes[2] = (uint8_t)(word >> 16);
        bytes[3] = (uint8_t)(word >> 24);
    }
}

void writer_finish(const struct writer *writer, uint32_t version, struct buffer *object)
{
    size_t count = HEADER_WORDS;
    for (unsigned i = 0; i < SECTION_COUNT; i++)
        count += writer->sections[i].count;
    buffer_reserve(object, count * sizeof(uint32_t));
    put_little_endian(object,
                      WORDS(SpvMagicNumber, version, UNREGISTERED_GENERATOR, writer->bound, 0));
    for (unsigned i = 0; i < SECTION_COUNT; i++)
        put_little_endian(object, writer->sections[i].items, writer->sections[i].count);
}

static uint32_t *extend(struct arena *arena, word_list *list, uint32_t count)
{
    VEC_RESERVE(arena, list, (size_t)list->count + count);
    list->count += count;
    return list->items + list->count - count;
}

void words_append(struct arena *arena, word_list *list, const uint32_t *words, uint32_t count)
{
    if (count > 0)
        memcpy(extend(arena, list, count), words, count * sizeof *words);
}

void words_append_text(struct arena *arena, word_list *list, const char *text)
{
    size_t length = strlen(text);
    uint32_t count = (uint32_t)(length / 4 + 1);
    uint32_t *words = extend(arena, list, count);
    words[count - 1] = 0;
    const uint8_t *bytes = memcpy(words, text, length);
    for (uint32_t i = 0; i < count; i++, bytes += sizeof *words)
        words[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
}

static void set_length(struct writer *writer, uint32_t *instruction, uint32_t count)
{
    writer->overflowed |= count > MAX_INSTRUCTION_WORDS;
    *instruction |= count << SpvWordCountShift;
}

void writer_put(struct writer *writer, enum section section, const uint32_t *words, uint32_t count)
{
    uint32_t *instruction = extend(writer->arena, &writer->sections[section], count);
    memcpy(instruction, words, count * sizeof *words);
    set_length(writer, instruction, count);
}

void writer_put_text(struct writer *writer, enum section section, const uint32_t *words,
                     uint32_t count, const char *text)
{
    word_list *list = &writer->sections[section];
    uint32_t start = list->count;
    words_append(writer->arena, list, words, count);
    words_append_text(writer->arena, list, text);
    set_length(writer, list->items + start, list->count - start);
}

/* Writes the instruction with a new id after its first `before` words. */
static spirv_id put_with_id(struct writer *writer, enum section section, const uint32_t *words,
                            uint32_t count, uint32_t before)
{
    spirv_id id = writer_new_id(writer);
    uint32_t *instruction = extend(writer->arena, &writer->sections[section], count + 1);
    for (uint32_t i = 0; i < count; i++)
        instruction[i + (i >= before)] = words[i];
    instruction[before] = id;
    set_length(writer, instruction, count + 1);
    if (section == SECTION_CODE)
        writer->last_result = id;
    return id;
}

spirv_id writer_define(struct writer *writer, enum section section, const uint32_t *words,
                       uint32_t count)
{
    return put_with_id(writer, section, words, count, 2);
}

void writer_postpone_variable(struct writer *writer, spirv_id variable)
{
    word_list *list = &writer->sections[SECTION_DECLARATIONS];
    if (writer->overflowed) /* then the lengths cannot be followed */
        return;
    uint32_t *at = list->items, *end = at + list->count;
    while (at < end && ((*at & SpvOpCodeMask) != SpvOpVariable || at[2] != variable))
        at += *at >> SpvWordCountShift;
    assert(at < end);
    uint32_t count = *at >> SpvWordCountShift;
    const uint32_t *words = arena_copy(writer->arena, at, count * sizeof *at);
    memmove(at, at + count, (size_t)(end - at - count) * sizeof *at);
    memcpy(end - count, words, count * sizeof *at);
}

static bool has_words(const void *item, const void *wanted)
{
    const struct shared_instruction *instruction = item;
    const struct wanted_words *key = wanted;
    return instruction->count == key->count &&
           memcmp(instruction->words, key->words, key->count * sizeof *key->words) == 0;
}

/* The record of these words, whose id is zero if they are new. */
static struct shared_instruction *share(struct writer *writer, const uint32_t *words,
                                        uint32_t count)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = hash_mix(hash, words[i]);
    struct shared_instruction *found =
        set_find(&writer->shared, hash, has_words, &(struct wanted_words){words, count});
    if (found == NULL) {
        found = arena_alloc(writer->arena, sizeof *found + count * sizeof *words);
        *found = (struct shared_instruction){.scope = OUTERMOST_SCOPE, .count = count};
        memcpy(found->words, words, count * sizeof *words);
        set_add(writer->arena, &writer->shared, hash, found);
    }
    return found;
}

void writer_put_once(struct writer *writer, enum section section, const uint32_t *words,
                     uint32_t count)
{
    struct shared_instruction *shared = share(writer, words, count);
    if (shared->id == 0)
        writer_put(writer, section, words, count);
    shared->id = writer->bound;
}

spirv_id writer_type(struct writer *writer, const uint32_t *words, uint32_t count)
{
    struct shared_instruction *shared = share(writer, words, count);
    if (shared->id == 0)
        shared->id = put_with_id(writer, SECTION_DECLARATIONS, words, count, 1);
    return shared->id;
}

spirv_id writer_constant(struct writer *writer, const uint32_t *words, uint32_t count)
{
    struct shared_instruction *shared = share(writer, words, count);
    if (shared->id == 0)
        shared->id = writer_define(writer, SECTION_DECLARATIONS, words, count);
    return shared->id;
}

spirv_id writer_pure(struct writer *writer, const uint32_t *words, uint32_t count)
{
    struct shared_instruction *shared = share(writer, words, count);
    if (shared->id == 0 || !writer->scope_is_open.items[shared->scope]) {
        shared->id = writer_define(writer, SECTION_CODE, words, count);
        shared->scope = writer->scope;
    }
    return shared->id;
}

uint32_t writer_open_scope(struct writer *writer)
{
    uint32_t outer = writer->scope;
    writer->scope = writer->scope_is_open.count;
    VEC_PUSH(writer->arena, &writer->scope_is_open, true);
    return outer;
}

void writer_close_scope(struct writer *writer, uint32_t outer)
{
    writer->scope_is_open.items[writer->scope] = false;
    writer->scope = outer;
}

spirv_id writer_import_named(struct writer *writer, const char *name)
{
    word_list words = {0};
    VEC_PUSH(writer->arena, &words, SpvOpExtInstImport);
    words_append_text(writer->arena, &words, name);
    struct shared_instruction *shared = share(writer, words.items, words.count);
    if (shared->id == 0)
        shared->id = put_with_id(writer, SECTION_IMPORTS, words.items, words.count, 1);
    return shared->id;
}

spirv_id writer_import(struct writer *writer, enum import import)
{
    if (writer->imports[import] == 0)
        writer->imports[import] = writer_import_named(writer, spirv_import_names[import]);
    return writer->imports[import];
}
