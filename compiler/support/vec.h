/* vec.h: arrays that grow in an arena. All zeros is an empty one. Growth moves the items. */
#ifndef HLSL_SUPPORT_VEC_H
#define HLSL_SUPPORT_VEC_H

#include "compiler/support/arena.h"

#define VEC(type)                 \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

/* Returns `items`, or a copy, with room for at least `needed`, and updates `*capacity`. */
void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size);

#define VEC_RESERVE(arena, vec, needed)                                                  \
    ((size_t)(needed) > (vec)->capacity                                                  \
         ? (void)((vec)->items = vec_grow(arena, (vec)->items, &(vec)->capacity, needed, \
                                          sizeof *(vec)->items))                         \
         : (void)0)

/* Like vec_grow(), and gives the old items' memory back to the arena: no pointer to them may be
 * left. */
void *vec_move(struct arena *arena, void *items, uint32_t *capacity, size_t needed, size_t size);

#define VEC_MOVE(arena, vec, needed) \
    ((vec)->items = vec_move(arena, (vec)->items, &(vec)->capacity, needed, sizeof *(vec)->items))

/* The item is evaluated first, so computing it may itself push to `vec`. */
#define VEC_PUSH(arena, vec, ...)                          \
    do {                                                   \
        __typeof__(*(vec)->items) vec_item = __VA_ARGS__;  \
        VEC_RESERVE(arena, vec, (size_t)(vec)->count + 1); \
        (vec)->items[(vec)->count++] = vec_item;           \
    } while (0)

#define VEC_LAST(vec) ((vec)->items[(vec)->count - 1])

/* `item` points at each item in turn. The body may not push to `vec`. */
#define VEC_FOR_EACH(item, vec)                          \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         (item) != NULL && (item) != (vec)->items + (vec)->count; (item)++)

#endif
