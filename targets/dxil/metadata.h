/* metadata.h: the tags in DXIL's metadata, and how its nodes are put together. */
#ifndef HLSL_DXIL_METADATA_H
#define HLSL_DXIL_METADATA_H

#include "targets/dxil/shader.h"

/* clang-format off */
enum entry_tag {
    TAG_FLAGS, TAG_GEOMETRY, TAG_DOMAIN, TAG_HULL, TAG_THREADS, TAG_AUTOMATIC_SPACE,
    TAG_PAYLOAD_SIZE, TAG_ATTRIBUTES_SIZE, TAG_STAGE, TAG_MESH, TAG_AMPLIFICATION, TAG_WAVE_SIZE,
    TAG_ROOT_SIGNATURE, TAG_LAUNCH, TAG_PROGRAM_ENTRY, TAG_NODE_ID, TAG_LOCAL_ROOT_INDEX,
    TAG_SHARES_INPUT, TAG_GRID, TAG_MAX_RECURSION, TAG_INPUTS, TAG_OUTPUTS, TAG_MAX_GRID,
    TAG_WAVE_RANGE,
};
enum element_tag { TAG_STREAM, TAG_INDEXED = 2, TAG_USED };
enum resource_tag { TAG_COMPONENT, TAG_STRIDE, TAG_FEEDBACK, TAG_ATOMIC64, TAG_REORDER_COHERENT };
enum port_tag {
    TAG_PORT_ID, TAG_PORT_FLAGS, TAG_RECORD, TAG_MAX_RECORDS, TAG_SHARES_WITH, TAG_ARRAY_SIZE,
    TAG_SPARSE,
};
enum record_tag { TAG_RECORD_SIZE, TAG_RECORD_GRID, TAG_RECORD_ALIGNMENT };
enum field_tag {
    FIELD_MATRIX = 2, FIELD_OFFSET, FIELD_NAME = 6, FIELD_COMPONENT, FIELD_USED = 9,
    FIELD_BIT_FIELDS = 11, FIELD_BIT_WIDTH, FIELD_VECTOR_SIZE, FIELD_TAG_COUNT,
};
enum annotation_code { ANNOTATES_STRUCTS, ROW_MAJOR = 1, COLUMN_MAJOR };
/* clang-format on */

/* Of the name of a struct whose form in memory is not the one that the code computes with. */
#define HOST_PREFIX "hostlayout."

/* A node in the making. */
struct fields {
    struct ll_module *module;
    VEC(struct ll_metadata *) list;
};

static inline void add(struct fields *fields, struct ll_metadata *field)
{
    VEC_PUSH(fields->module->arena, &fields->list, field);
}

static inline void add_number(struct fields *fields, enum ll_type_kind kind, uint64_t bits)
{
    add(fields, ll_wrap(fields->module, ll_number(fields->module, kind, bits)));
}

static inline void add_word(struct fields *fields, uint32_t word)
{
    add_number(fields, LL_I32, word);
}

static inline void add_words(struct fields *fields, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_word(fields, words[i]);
}

/* NULL if there is nothing to say. */
static inline struct ll_metadata *finish(const struct fields *fields)
{
    if (fields->list.count == 0)
        return NULL;
    return ll_node(fields->module, fields->list.items, fields->list.count);
}

static inline struct ll_metadata *word_node(struct ll_module *module, const uint32_t *words,
                                            size_t count)
{
    struct fields fields = {.module = module};
    add_words(&fields, words, count);
    return finish(&fields);
}

static inline void add_property(struct fields *fields, uint32_t tag, struct ll_metadata *value)
{
    add_word(fields, tag);
    add(fields, value);
}

void add_node_properties(struct fields *fields, const struct node *node);

#endif
