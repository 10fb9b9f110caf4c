/* name.c: the table of spellings. */
#include "compiler/support/name.h"

#include "compiler/support/map.h"

enum {
    FIRST_SLOT_BITS = 12,
    SLOTS_PER_NAME = 4, /* at least, so that most names are in the first slot tried */
};

void name_table_init(struct name_table *table, struct arena *arena)
{
    *table = (struct name_table){.arena = arena, .slot_count = 1 << FIRST_SLOT_BITS, .hash_shift = 32 - FIRST_SLOT_BITS};
    table->slots = ARENA_ARRAY(arena, name_id, table->slot_count);
    VEC_RESERVE(arena, &table->entries, table->slot_count / SLOTS_PER_NAME);
    VEC_PUSH(arena, &table->entries, (struct name_entry){.text = ""});
}

static uint32_t first_slot(const struct name_table *table, uint32_t hash)
{
    return MAX(hash >> table->hash_shift, 1);
}

static uint32_t next_slot(const struct name_table *table, uint32_t slot)
{
    return slot + 1 < table->slot_count ? slot + 1 : 1;
}

static NEVER_INLINE void grow(struct name_table *table)
{
    arena_give_back(table->arena, table->slots, table->slot_count * sizeof(name_id));
    table->slot_count *= 2;
    table->hash_shift--;
    VEC_MOVE(table->arena, &table->entries, table->slot_count / SLOTS_PER_NAME);
    table->slots = ARENA_ARRAY(table->arena, name_id, table->slot_count);
    for (name_id name = NO_NAME + 1; name < table->entries.count; name++) {
        uint32_t slot = first_slot(table, table->entries.items[name].hash);
        while (table->slots[slot] != NO_NAME)
            slot = next_slot(table, slot);
        table->slots[slot] = name;
    }
}

static name_id add_name(struct name_table *table, uint32_t slot, const struct name_entry *wanted,
                        uint32_t hash)
{
    name_id name = table->entries.count++;
    const char *text = wanted->length < NAME_HEAD_SIZE
                           ? memcpy(arena_alloc(table->arena, NAME_HEAD_SIZE), wanted->head, NAME_HEAD_SIZE)
                           : arena_text(table->arena, wanted->text, wanted->length);
    table->entries.items[name] =
        (struct name_entry){{wanted->head[0], wanted->head[1]}, text, wanted->length, hash};
    table->slots[slot] = name;
    if (table->entries.count == table->entries.capacity)
        grow(table);
    return name;
}

name_id name_find_or_add(struct name_table *table, const struct name_entry *wanted)
{
    uint32_t rest = wanted->length - MIN(wanted->length, NAME_HEAD_SIZE);
    const char *tail = wanted->text + wanted->length - rest;
    uint32_t hash = rest == 0 ? wanted->hash : wanted->hash ^ (uint32_t)hash_bytes(tail, rest);
    for (uint32_t slot = first_slot(table, hash);; slot = next_slot(table, slot)) {
        name_id name = table->slots[slot];
        if (name == NO_NAME)
            return add_name(table, slot, wanted, hash);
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
