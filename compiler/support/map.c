/* map.c: open addressing with linear probing. Capacities are powers of two. */
#include "compiler/support/map.h"

enum {
    FIRST_CAPACITY = 8,
    SMALL_CAPACITY = 512, /* below this, moving the entries costs more than the room */
};

/* Keys are stored plus one, so that zeros are a free slot. The one key for which that wraps has
 * a slot of its own after the others. */
struct map_entry {
    uint64_t key_plus_one;
    union {
        uint64_t number;
        const void *pointer;
    };
};

struct set_entry {
    uint64_t hash;
    const void *item; /* NULL in a free slot */
};

static bool is_crowded(uint32_t count, uint32_t capacity)
{
    return count >= capacity - capacity / 4;
}

static uint32_t larger_capacity(struct arena *arena, uint32_t capacity)
{
    if (capacity > UINT32_MAX / 4)
        arena_fail(arena);
    return capacity == 0 ? FIRST_CAPACITY : capacity * (capacity < SMALL_CAPACITY ? 4 : 2);
}

static uint32_t first_slot(uint64_t key, uint32_t capacity)
{
    return (uint32_t)hash_mix(key >> 32, key) & (capacity - 1);
}

/* The key's slot, or the free one that it would take. */
static inline struct map_entry *map_slot(const struct map *map, uint64_t key)
{
    if (UNLIKELY(key == UINT64_MAX))
        return &map->entries[map->capacity];
    uint32_t slot = first_slot(key, map->capacity);
    while (map->entries[slot].key_plus_one != key + 1 && map->entries[slot].key_plus_one != 0)
        slot = (slot + 1) & (map->capacity - 1);
    return &map->entries[slot];
}

static void map_grow(struct arena *arena, struct map *map)
{
    struct map larger = {.count = map->count, .capacity = larger_capacity(arena, map->capacity)};
    larger.entries = ARENA_ARRAY(arena, struct map_entry, larger.capacity + 1);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].key_plus_one != 0)
            *map_slot(&larger, map->entries[i].key_plus_one - 1) = map->entries[i];
    if (map->capacity != 0)
        larger.entries[larger.capacity] = map->entries[map->capacity];
    *map = larger;
}

static struct map_entry *map_claim(struct arena *arena, struct map *map, uint64_t key)
{
    if (is_crowded(map->count, map->capacity))
        map_grow(arena, map);
    struct map_entry *entry = map_slot(map, key);
    if (entry->key_plus_one == 0) {
        entry->key_plus_one = key == UINT64_MAX ? 1 : key + 1;
        map->count++;
    }
    return entry;
}

void *map_get(const struct map *map, uint64_t key)
{
    return map->capacity == 0 ? NULL : (void *)map_slot(map, key)->pointer;
}

void map_put(struct arena *arena, struct map *map, uint64_t key, const void *value)
{
    map_claim(arena, map, key)->pointer = value;
}

uint64_t map_get_number(const struct map *map, uint64_t key)
{
    return map->capacity == 0 ? 0 : map_slot(map, key)->number;
}

void map_put_number(struct arena *arena, struct map *map, uint64_t key, uint64_t value)
{
    map_claim(arena, map, key)->number = value;
}

void *set_find(const struct set *set, uint64_t hash, set_matches *matches, const void *wanted)
{
    if (set->capacity == 0)
        return NULL;
    for (uint32_t slot = first_slot(hash, set->capacity);;
         slot = (slot + 1) & (set->capacity - 1)) {
        const struct set_entry *entry = &set->entries[slot];
        if (entry->item == NULL || (entry->hash == hash && matches(entry->item, wanted)))
            return (void *)entry->item;
    }
}

static void set_place(struct set *set, struct set_entry entry)
{
    uint32_t slot = first_slot(entry.hash, set->capacity);
    while (set->entries[slot].item != NULL)
        slot = (slot + 1) & (set->capacity - 1);
    set->entries[slot] = entry;
    set->count++;
}

void set_add(struct arena *arena, struct set *set, uint64_t hash, const void *item)
{
    assert(item != NULL);
    if (is_crowded(set->count, set->capacity)) {
        struct set larger = {.capacity = larger_capacity(arena, set->capacity)};
        larger.entries = ARENA_ARRAY(arena, struct set_entry, larger.capacity);
        for (uint32_t i = 0; i < set->capacity; i++)
            if (set->entries[i].item != NULL)
                set_place(&larger, set->entries[i]);
        *set = larger;
    }
    set_place(set, (struct set_entry){hash, item});
}

static uint64_t load_u64(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint64_t load_u32(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The last load overlaps the one before it, so there is no loop over the remaining bytes. */
uint64_t hash_bytes(const void *bytes, size_t size)
{
    const uint8_t *first = bytes;
    uint64_t hash = (uint64_t)size * 0x0101010101010101U;
    uint64_t last = 0;
    if (size >= 8) {
        for (size_t offset = 0; offset + 8 < size; offset += 8)
            hash = hash_mix(hash, load_u64(first + offset));
        last = load_u64(first + size - 8);
    } else if (size >= 4) {
        last = load_u32(first) | load_u32(first + size - 4) << 32;
    } else if (size > 0) {
        last = first[0] | (uint32_t)first[size / 2] << 8 | (uint32_t)first[size - 1] << 16;
    }
    return hash_mix(hash_mix(hash, last), 0);
}
