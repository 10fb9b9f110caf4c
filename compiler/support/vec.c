/* vec.c: the growth of arrays. */
#include "compiler/support/vec.h"

enum {
    FIRST_CAPACITY = 4
};

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > UINT32_MAX / 2 || needed > SIZE_MAX / 2 / size)
        arena_fail(arena);
    size_t larger = MAX(needed, *capacity == 0 ? FIRST_CAPACITY : (size_t)*capacity * 2);
    items = arena_resize(arena, items, *capacity * size, larger * size);
    *capacity = (uint32_t)larger;
    return items;
}

void *vec_move(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    size_t old_size = *capacity * size;
    void *moved = vec_grow(arena, items, capacity, needed, size);
    if (moved != items)
        arena_give_back(arena, items, old_size);
    return moved;
}
