/* description.h: what a module's metadata says, in the terms that the back end wrote it from. Only
 * the form is checked: a number in it may be out of any range. */
#ifndef HLSL_DXIL_READ_DESCRIPTION_H
#define HLSL_DXIL_READ_DESCRIPTION_H

#include "targets/dxil/metadata.h"

#define NO_LIMIT UINT32_MAX

/* Each of a description's resources starts one of these. */
struct binding {
    struct resource resource;
    const struct ll_type *type; /* of its symbol, less any array */
    uint32_t dimensions;        /* of that array */
    uint32_t sampler_mode;
};

static inline const struct binding *as_binding(const struct resource *resource)
{
    return (const struct binding *)resource;
}

struct entry {
    struct shader shader;
    const char *name;
    enum entry_tag wave_tag;           /* or zero */
    uint32_t shared_limit;             /* in bytes, or NO_LIMIT if the stage's holds */
    uint8_t *written[SIGNATURE_COUNT]; /* the validator's: each element's columns */
};

struct description {
    struct program program; /* without `shaders`, and with the flags that it declares */
    VEC(struct entry *) entries;
    uint32_t dxil_version[2], validator_version[2], model_major;
    struct ll_sizes sizes;
    const char *malformed;
};

/* Returns the name of what is missing or malformed, or NULL. */
const char *describe_module(struct arena *arena, const struct ll_module *module,
                            struct description *description);

/* Fills in a checked entry point's dependence. False if the metadata does not fit its signatures.
 */
bool describe_dependence(const struct ll_module *module, struct shader *shader);

/* By struct: a node of its size in a constant buffer, then the tags of each field. */
struct map find_annotations(struct arena *arena, const struct ll_module *module);

/* These give NULL or zero for whatever is not there, and take NULL. */
const struct ll_metadata *find_named(const struct ll_module *module, const char *name);
const struct ll_metadata *field_at(const struct ll_metadata *node, uint32_t index);
const struct ll_metadata *find_tag(const struct ll_metadata *tags_and_values, uint32_t tag);
uint64_t number_of(const struct ll_metadata *metadata);

static inline uint64_t number_at(const struct ll_metadata *node, uint32_t index)
{
    return number_of(field_at(node, index));
}

static inline uint32_t field_count(const struct ll_metadata *node)
{
    return node != NULL ? node->count : 0;
}

/* The place of a name in an array of them, or its length. */
#define FIND_NAME(names, name) find_name(*(names), sizeof *(names), COUNT_OF(names), name)
uint32_t find_name(const char *names, size_t stride, uint32_t count, const char *name);

#endif
