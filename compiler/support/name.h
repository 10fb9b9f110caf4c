/* name.h: spellings, each stored once. Two names are spelled alike exactly when their ids are
 * equal. Ids are small and dense, so a stage can keep an array of its own by id; no output may
 * depend on one. An id lives as long as its table. A table belongs to one thread. */
#ifndef HLSL_SUPPORT_NAME_H
#define HLSL_SUPPORT_NAME_H

#include "compiler/support/vec.h"

typedef uint32_t name_id;

enum {
    NO_NAME = 0 /* the empty spelling */
};

struct name_entry {
    const char *text;
    uint32_t length, hash;
};

struct name_table {
    struct arena *arena;
    VEC(struct name_entry) entries;
    name_id *slots;
    uint32_t slot_count;
};

void name_table_init(struct name_table *table, struct arena *arena);

/* Never fails. Copies `text`, which need not end in NUL. */
name_id name_intern(struct name_table *table, const char *text, size_t length);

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
