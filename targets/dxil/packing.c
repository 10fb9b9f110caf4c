/* packing.c: fits elements into rows exactly as DXC does, so that our stages pair with its. */
#include "targets/dxil/bounds.h"
#include "targets/dxil/signature.h"

#include <stdlib.h>

/* Which neighbours of a row are in one indexable range with it. */
enum link {
    LINK_UP = 1,
    LINK_DOWN = 2
};

struct row {
    uint8_t ranks[4];
    uint8_t interpolation, links;
    bool is_used, is_16bit;
    bool links_are_fixed;
};

struct grid {
    struct row rows[MAX_ROWS];
    uint32_t top, end; /* the rows that are searched */
};

static uint32_t links_of(const struct element *element, uint32_t row)
{
    return (row > 0 ? LINK_UP : 0) | (row + 1 < element->rows ? LINK_DOWN : 0);
}

static bool fits_row(const struct row *row, const struct element *element, uint32_t links,
                     uint32_t column)
{
    if (!row->is_used)
        return true;
    if (row->interpolation != element->interpolation || row->is_16bit != element->is_16bit ||
        (row->links != 0 && shuns_ranges(element)) ||
        (row->links_are_fixed && (links & ~row->links) != 0) ||
        (element->role == ROLE_FACTOR && (row->links & ~links) != 0))
        return false;
    for (uint32_t i = 0; i < 4; i++) {
        if (row->ranks[i] == RANK_FREE)
            continue;
        if (i < column ? row->ranks[i] > rank_of(element)
                       : i < column + element->columns || row->ranks[i] < rank_of(element))
            return false;
    }
    return true;
}

static void occupy(struct grid *grid, struct element *element, uint32_t top, uint32_t column)
{
    element->row = (int32_t)top;
    element->column = (int32_t)column;
    for (uint32_t i = 0; i < element->rows; i++) {
        struct row *row = &grid->rows[top + i];
        row->is_used = true;
        row->is_16bit = element->is_16bit;
        row->interpolation = element->interpolation;
        row->links |= links_of(element, i);
        row->links_are_fixed |= shuns_ranges(element) || element->role == ROLE_FACTOR;
        memset(&row->ranks[column], rank_of(element), element->columns);
    }
}

/* In the first place where it fits. An array of factors keeps to the last column. */
static bool place(struct grid *grid, struct element *element)
{
    uint32_t leftmost = element->role == ROLE_FACTOR && element->rows > 1 ? 3 : 0;
    for (uint32_t top = grid->top; top + element->rows <= grid->end; top++) {
        for (uint32_t column = leftmost; column + element->columns <= 4; column++) {
            uint32_t i = 0;
            while (i < element->rows &&
                   fits_row(&grid->rows[top + i], element, links_of(element, i), column))
                i++;
            if (i == element->rows) {
                occupy(grid, element, top, column);
                return true;
            }
        }
    }
    element->row = element->column = NO_ROW;
    return false;
}

/* Clip and cull distances are packed among themselves, into whole rows that are set aside as they
 * come to be needed. */
struct clip_rows {
    struct grid grid;
    int32_t homes[MAX_CLIP_ROWS];
    uint32_t count;
};

static bool set_rows_aside(struct grid *grid, struct clip_rows *clip, const struct element *element)
{
    struct element filler = *element;
    filler.columns = 4;
    filler.rows = element->row + element->rows - clip->count;
    uint32_t top = grid->top;
    if (element->rows > 1 && clip->count == 1)
        grid->top = (uint32_t)clip->homes[0] + 1;
    bool found = place(grid, &filler);
    grid->top = top;
    for (uint32_t i = 0; found && i < filler.rows; i++)
        clip->homes[clip->count++] = filler.row + (int32_t)i;
    return found;
}

static void place_distance(struct grid *grid, struct clip_rows *clip, struct element *element)
{
    if (!place(&clip->grid, element))
        return;
    if ((element->row + element->rows <= clip->count || set_rows_aside(grid, clip, element)) &&
        (element->rows == 1 || clip->homes[1] == clip->homes[0] + 1))
        element->row = clip->homes[element->row];
    else
        element->row = element->column = NO_ROW;
}

static void pack_in_order(struct grid *grid, struct element **elements, uint32_t count)
{
    struct clip_rows clip = {.grid.end = MAX_CLIP_ROWS};
    for (uint32_t i = 0; i < count; i++) {
        if (elements[i]->role == ROLE_CLIP)
            place_distance(grid, &clip, elements[i]);
        else
            place(grid, elements[i]);
    }
}

/* The order of tight packing. */
enum group {
    GROUP_WHOLE_ROWS,
    GROUP_FACTOR_ARRAYS,
    GROUP_USER,
    GROUP_SYSTEM,
    GROUP_DISTANCES,
    GROUP_GENERATED
};

static enum group group_of(const struct element *element)
{
    switch (element->role) {
    case ROLE_CLIP:
        return GROUP_DISTANCES;
    case ROLE_GENERATED:
        return GROUP_GENERATED;
    case ROLE_FACTOR:
        return element->rows > 1 ? GROUP_FACTOR_ARRAYS : GROUP_SYSTEM;
    default:
        if (element->columns == 4)
            return GROUP_WHOLE_ROWS;
        return element->role == ROLE_USER ? GROUP_USER : GROUP_SYSTEM;
    }
}

static int sort_key(const struct element *element)
{
    return (int)(group_of(element) << 24 | element->interpolation << 20 |
                 (MAX_ROWS - element->rows) << 12 | (4 - element->columns) << 8 | element->id);
}

static int compare_elements(const void *left, const void *right)
{
    return sort_key(*(struct element *const *)left) - sort_key(*(struct element *const *)right);
}

static bool place_all(struct grid *grid, struct element **elements, uint32_t count)
{
    bool all = true;
    for (uint32_t i = 0; i < count; i++)
        all &= place(grid, elements[i]);
    return all;
}

/* With an array among them, distances go to the first pair of rows that takes them all. */
static void pack_distance_arrays(struct grid *grid, struct element **elements, uint32_t count)
{
    for (uint32_t top = grid->top; top + MAX_CLIP_ROWS <= grid->end; top++) {
        struct grid trial = *grid;
        trial.top = top;
        trial.end = top + MAX_CLIP_ROWS;
        if (place_all(&trial, elements, count)) {
            memcpy(grid->rows, trial.rows, sizeof grid->rows);
            return;
        }
    }
}

/* Otherwise they form up to two runs, each of which is placed as one element. */
static void pack_distances(struct grid *grid, struct element **elements, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (elements[i]->rows > 1) {
            pack_distance_arrays(grid, elements, count);
            return;
        }
    }
    struct grid own = {.end = MAX_CLIP_ROWS};
    if (!place_all(&own, elements, count))
        return;
    struct element runs[MAX_CLIP_ROWS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct element *run = &runs[elements[i]->row];
        uint32_t before = run->columns;
        *run = *elements[i];
        run->columns += before;
    }
    for (uint32_t i = 0; i < MAX_CLIP_ROWS && runs[i].columns > 0; i++)
        place(grid, &runs[i]);
    for (uint32_t i = 0; i < count; i++) {
        const struct element *run = &runs[elements[i]->row];
        elements[i]->row = run->row;
        elements[i]->column += run->column;
    }
}

static void pack_tightly(struct grid *grid, struct element **elements, uint32_t count)
{
    qsort(elements, count, sizeof *elements, compare_elements);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        enum group group = group_of(elements[first]);
        while (end < count && group_of(elements[end]) == group)
            end++;
        if (group == GROUP_DISTANCES)
            pack_distances(grid, elements + first, end - first);
        else
            place_all(grid, elements + first, end - first);
    }
}

void pack_signature(struct arena *arena, struct signature *signature, uint32_t stream, bool tightly)
{
    VEC(struct element *) elements = {0};
    VEC_FOR_EACH (element, &signature->elements)
        if ((*element)->stream == stream && needs_row((*element)->role))
            VEC_PUSH(arena, &elements, *element);
    if (elements.count == 0)
        return;
    struct grid grid = {.end = MAX_ROWS};
    if (tightly)
        pack_tightly(&grid, elements.items, elements.count);
    else
        pack_in_order(&grid, elements.items, elements.count);
}
