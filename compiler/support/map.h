/* map.h: hash tables in an arena. All zeros is an empty one. There is no way to list the entries,
 * so that no output can depend on an address or a hash. */
#ifndef HLSL_SUPPORT_MAP_H
#define HLSL_SUPPORT_MAP_H

#include "compiler/support/arena.h"

/* From any 64-bit key to a pointer or a number; an absent key reads as NULL or 0. */
struct map {
    struct map_entry *entries;
    uint32_t count, capacity;
};

void *map_get(const struct map *map, uint64_t key);
void map_put(struct arena *arena, struct map *map, uint64_t key, const void *value);
uint64_t map_get_number(const struct map *map, uint64_t key);
void map_put_number(struct arena *arena, struct map *map, uint64_t key, uint64_t value);

static inline uint64_t pointer_key(const void *pointer)
{
    return (uintptr_t)pointer;
}

/* Items that are each stored once, found by content. */
struct set {
    struct set_entry *entries;
    uint32_t count, capacity;
};

typedef bool set_matches(const void *item, const void *wanted);

/* The item with this hash that matches `wanted`, or NULL. */
void *set_find(const struct set *set, uint64_t hash, set_matches *matches, const void *wanted);
void set_add(struct arena *arena, struct set *set, uint64_t hash, const void *item);

uint64_t hash_bytes(const void *bytes, size_t size);

#endif
