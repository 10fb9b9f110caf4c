/* name.c: the table of spellings. */
#include "compiler/support/name.h"

#include "compiler/support/map.h"

enum {
    FIRST_SLOT_COUNT = 4096,
    SLOTS_PER_NAME = 4, /* at least, so that most names are in the first slot tried */
};

void name_table_init(struct name_table *table, struct arena *arena)
{
    *table = (struct name_table){.arena = arena, .slot_count = FIRST_SLOT_COUNT};
    table->slots = ARENA_ARRAY(arena, name_id, table->slot_count);
    VEC_RESERVE(arena, &table->entries, table->slot_count / SLOTS_PER_NAME);
    VEC_PUSH(arena, &table->entries, (struct name_entry){.text = ""});
}

static void grow_slots(struct name_table *table)
{
    table->slot_count *= 2;
    table->slots = ARENA_ARRAY(table->arena, name_id, table->slot_count);
    uint32_t mask = table->slot_count - 1;
    for (name_id name = NO_NAME + 1; name < table->entries.count; name++) {
        uint32_t slot = table->entries.items[name].hash & mask;
        while (table->slots[slot] != NO_NAME)
            slot = (slot + 1) & mask;
        table->slots[slot] = name;
    }
}

static name_id add_name(struct name_table *table, uint32_t slot, struct name_entry entry)
{
    name_id name = table->entries.count;
    entry.text = arena_text(table->arena, entry.text, entry.length);
    VEC_PUSH(table->arena, &table->entries, entry);
    table->slots[slot] = name;
    if (table->entries.count > table->slot_count / SLOTS_PER_NAME)
        grow_slots(table);
    return name;
}

name_id name_find_or_add(struct name_table *table, const struct name_entry *wanted)
{
    uint32_t rest = wanted->length - MIN(wanted->length, NAME_HEAD_SIZE);
    const char *tail = wanted->text + wanted->length - rest;
    uint32_t hash = rest == 0 ? wanted->hash : wanted->hash ^ (uint32_t)hash_bytes(tail, rest);
    uint32_t mask = table->slot_count - 1;
    for (uint32_t slot = hash & mask;; slot = (slot + 1) & mask) {
        name_id name = table->slots[slot];
        if (name == NO_NAME) {
            struct name_entry entry = *wanted;
            entry.hash = hash;
            return add_name(table, slot, entry);
        }
        const struct name_entry *entry = &table->entries.items[name];
        if (entry->hash == hash && entry->length == wanted->length &&
            entry->head[0] == wanted->head[0] && entry->head[1] == wanted->head[1] &&
            (rest == 0 || memcmp(entry->text + NAME_HEAD_SIZE, tail, rest) == 0))
            return name;
    }
}

name_id name_intern(struct name_table *table, const char *text, size_t length)
{
    if (length == 0)
        return NO_NAME;
    char padded[NAME_HEAD_SIZE] = {0};
    if (length < NAME_HEAD_SIZE)
        text = memcpy(padded, text, length);
    return name_intern_padded(table, text, length);
}
