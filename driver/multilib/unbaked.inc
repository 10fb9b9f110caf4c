/* unbaked.inc: stands for baked.inc where bake.c cannot be run. No file matches it. */
static const char baked_source[1], baked_texts[1];
static const struct baked_node baked_nodes[1];
