/* name.c: the table of spellings. */
#include "compiler/support/name.h"

enum {
    FIRST_SLOT_BITS = 12,
    SLOTS_PER_NAME = 4, /* at least, so that most names are in the first slot tried */
};

const uint8_t name_head_masks[2 * NAME_HEAD_SIZE] = {[0 ... NAME_HEAD_SIZE - 1] = 0xff};

void name_table_init(struct name_table *table, struct arena *arena)
{
    *table = (struct name_table){
        .arena = arena, .slot_count = 1 << FIRST_SLOT_BITS, .hash_shift = 32 - FIRST_SLOT_BITS};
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

/* A short text is copied with its head's zeros, which takes no call. */
static name_id add_name(struct name_table *table, uint32_t slot, struct name_entry entry)
{
    entry.text = entry.length < NAME_HEAD_SIZE
                     ? memcpy(arena_alloc(table->arena, NAME_HEAD_SIZE), entry.head, NAME_HEAD_SIZE)
                     : arena_text(table->arena, entry.text, entry.length);
    name_id name = table->entries.count++;
    table->entries.items[name] = entry;
    table->slots[slot] = name;
    if (table->entries.count == table->entries.capacity)
        grow(table);
    return name;
}

/* Of two texts that have the same length, which is more than a head's. */
static bool have_same_tail(const char *a, const char *b, size_t length)
{
    size_t last = length - NAME_HEAD_SIZE;
    return memcmp(a + last, b + last, NAME_HEAD_SIZE) == 0 &&
           (last <= NAME_HEAD_SIZE || memcmp(a, b, last) == 0);
}

name_id name_find_or_add(struct name_table *table, const char *text, size_t length)
{
    size_t head_length = MIN(length, NAME_HEAD_SIZE);
    uint64_t low = name_head_half(text, head_length, 0),
             high = name_head_half(text, head_length, 1);
    uint32_t hash = name_head_hash(low, high);
    for (size_t done = head_length; done < length; done += NAME_HEAD_SIZE) {
        const char *part = text + MIN(done, length - NAME_HEAD_SIZE);
        hash = name_head_hash(name_head_half(part, NAME_HEAD_SIZE, 0) + hash,
                              name_head_half(part, NAME_HEAD_SIZE, 1));
    }
    for (uint32_t slot = first_slot(table, hash);; slot = next_slot(table, slot)) {
        name_id name = table->slots[slot];
        if (name == NO_NAME)
            return add_name(table, slot,
                            (struct name_entry){{low, high}, text, (uint32_t)length, hash});
        const struct name_entry *entry = &table->entries.items[name];
        if (entry->hash == hash && entry->length == length && entry->head[0] == low &&
            entry->head[1] == high &&
            (length <= NAME_HEAD_SIZE || have_same_tail(entry->text, text, length)))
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
