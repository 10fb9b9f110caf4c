/* document.h: the first document of a YAML file, as a tree in which every scalar is text. */
#ifndef HLSL_DRIVER_MULTILIB_DOCUMENT_H
#define HLSL_DRIVER_MULTILIB_DOCUMENT_H

#include "driver/driver.h"

enum node_kind {
    NODE_NULL,
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
};

/* An alias is a copy of its anchor's node, and shares that node's children. */
struct node {
    enum node_kind kind;
    uint32_t count; /* of children; in a map, keys and values alternate */
    struct place place;
    const char *text; /* of NODE_TEXT, and of NODE_NULL as it was spelled */
    const struct node *children;
};

/* NULL after an error. The tree's size and depth are bounded, with every alias expanded. */
const struct node *document_read(struct driver *driver, const struct text_file *file);

enum {
    MAX_FILLED_SIZE = 4 << 20
};

/* `node`, which may be NULL, with `value` for each `$` in its texts. Adds about the result's size
 * to `*size`, and stops filling once that is over the limit. */
const struct node *node_fill(struct arena *arena, const struct node *node, const char *value,
                             size_t *size);

#endif
