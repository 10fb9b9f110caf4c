/* baked.h: the tree of the shipped configuration, parsed when the programs were built. Parsing it
 * afresh would be a fifth of a small compile. */
#ifndef HLSL_DRIVER_MULTILIB_BAKED_H
#define HLSL_DRIVER_MULTILIB_BAKED_H

#include "driver/multilib/document.h"

/* What document_read() would give. NULL unless `file` has the very text that was baked. */
const struct node *baked_document(struct arena *arena, const struct text_file *file);

#endif
