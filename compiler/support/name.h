/* name.h: spellings, each stored once. Two names are spelled alike exactly when their ids are
 * equal. Ids are small and dense, so a stage can keep an array of its own by id; no output may
 * depend on one. An id lives as long as its table. A table belongs to one thread. */
#ifndef HLSL_SUPPORT_NAME_H
#define HLSL_SUPPORT_NAME_H

#include "compiler/support/vec.h"

typedef uint32_t name_id;

enum {
    NO_NAME = 0, /* the empty spelling */
    NAME_HEAD_SIZE = 16,
};

struct name_entry {
    uint64_t head[2]; /* the first bytes, then zeros: enough to recognize most names */
    const char *text;
    uint32_t length, hash;
};

struct name_table {
    struct arena *arena;
    VEC(struct name_entry) entries;
    name_id *slots; /* the first stays empty, so that it stands for NO_NAME */
    uint32_t slot_count, hash_shift;
};

void name_table_init(struct name_table *table, struct arena *arena);

/* Never fails. Copies `text`, which need not end in NUL. */
name_id name_intern(struct name_table *table, const char *text, size_t length);

/* Ones, then zeros: a mask for each length lies somewhere in it. */
extern const uint8_t name_head_masks[2 * NAME_HEAD_SIZE];

/* One half of the head of a text, of which NAME_HEAD_SIZE bytes can be read. */
static inline uint64_t name_head_half(const char *text, size_t head_length, size_t half)
{
    uint64_t bytes, mask;
    memcpy(&bytes, text + half * sizeof bytes, sizeof bytes);
    memcpy(&mask, name_head_masks + NAME_HEAD_SIZE - head_length + half * sizeof mask, sizeof mask);
    return bytes & mask;
}

static inline uint32_t name_head_hash(uint64_t low, uint64_t high)
{
    return (uint32_t)((low * 0x9e3779b97f4a7c15U + high * 0xff51afd7ed558ccdU) >> 32);
}

/* The slow half of name_intern_padded(). */
name_id name_find_or_add(struct name_table *table, const char *text, size_t length);

/* As name_intern(), for a text of which NAME_HEAD_SIZE bytes can be read. */
static inline name_id name_intern_padded(struct name_table *table, const char *text, size_t length)
{
    if (UNLIKELY(length > NAME_HEAD_SIZE))
        return name_find_or_add(table, text, length);
    uint64_t low = name_head_half(text, length, 0), high = name_head_half(text, length, 1);
    name_id name = table->slots[name_head_hash(low, high) >> table->hash_shift];
    const struct name_entry *entry = &table->entries.items[name];
    if (UNLIKELY((entry->head[0] ^ low) | (entry->head[1] ^ high) | (entry->length ^ length)))
        return name_find_or_add(table, text, length);
    return name;
}

static inline name_id name_of(struct name_table *table, const char *text)
{
    return name_intern(table, text, strlen(text));
}

/* Ends in NUL. */
static inline const char *name_text(const struct name_table *table, name_id name)
{
    return table->entries.items[name].text;
}

static inline size_t name_length(const struct name_table *table, name_id name)
{
    return table->entries.items[name].length;
}

#endif
