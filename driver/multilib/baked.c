/* baked.c: turns the table that bake.c wrote back into a tree. */
#include "driver/multilib/baked.h"

enum {
    NO_TEXT = UINT16_MAX
};

struct baked_node {
    uint16_t kind, count, line, column;
    uint16_t text;        /* an offset into `baked_texts` */
    uint16_t first_child; /* an index into `baked_nodes`, where the root is first */
};

#include "driver/multilib/baked.inc"

const struct node *baked_document(struct arena *arena, const struct text_file *file)
{
    if (baked_source[0] == '\0' || file->size != sizeof baked_source - 1 ||
        memcmp(file->text, baked_source, file->size) != 0)
        return NULL;
    struct node *nodes = arena_alloc(arena, COUNT_OF(baked_nodes) * sizeof *nodes);
    for (size_t i = 0; i < COUNT_OF(baked_nodes); i++) {
        const struct baked_node *baked = &baked_nodes[i];
        nodes[i] = (struct node){
            .kind = baked->kind,
            .count = baked->count,
            .place = {file, baked->line, baked->column},
            .text = baked->text == NO_TEXT ? NULL : baked_texts + baked->text,
            .children = baked->count == 0 ? NULL : nodes + baked->first_child,
        };
    }
    return nodes;
}
