/* read_metadata.c: strings, nodes and debug records, which may refer to each other in any order. */
#include "targets/dxil/read/debug_records.h"
#include "targets/dxil/read/reader.h"

enum {
    LOCATION_FIELD_COUNT = 5
};

static struct ll_metadata *new_metadata(struct reader *r)
{
    return ARENA_NEW(r->arena, struct ll_metadata);
}

struct ll_metadata *metadata_numbered(struct reader *r, uint64_t id)
{
    if (id >= r->metadata.count)
        FAIL(r, "metadata is used but never defined");
    return r->metadata.items[id];
}

static struct ll_metadata *refer(struct reader *r, uint64_t id)
{
    if (id < r->metadata.count)
        return r->metadata.items[id];
    if (map_get(&r->awaited_metadata, id) == NULL) {
        map_put(r->arena, &r->awaited_metadata, id, new_metadata(r));
        r->awaited_count++;
    }
    return map_get(&r->awaited_metadata, id);
}

static struct ll_metadata *refer_or_null(struct reader *r, uint64_t field)
{
    return field != 0 ? refer(r, field - 1) : NULL;
}

static struct ll_metadata *define(struct reader *r)
{
    uint32_t id = r->metadata.count;
    struct ll_metadata *metadata = map_get(&r->awaited_metadata, id);
    if (metadata != NULL) {
        map_put(r->arena, &r->awaited_metadata, id, NULL);
        r->awaited_count--;
    } else {
        metadata = new_metadata(r);
    }
    VEC_PUSH(r->arena, &r->metadata, metadata);
    return metadata;
}

static void read_node(struct reader *r, struct ll_metadata *node)
{
    node->is_distinct = r->in.code == METADATA_DISTINCT_NODE;
    node->count = fields_left(&r->in);
    node->operands = ARENA_ARRAY(r->arena, struct ll_metadata *, node->count);
    for (uint32_t i = 0; i < node->count; i++)
        node->operands[i] = refer_or_null(r, take_field(&r->in));
}

static void fill_record(struct reader *r, struct ll_metadata *node, uint32_t code,
                        const uint64_t *fields, uint32_t count)
{
    node->code = (uint8_t)code;
    node->numbers = arena_copy(r->arena, fields, count * sizeof *fields);
    node->count = count;
    node->operands = ARENA_ARRAY(r->arena, struct ll_metadata *, count);
    node->is_distinct = count > 0 && fields[0] != 0;
    struct debug_field field;
    for (uint32_t cursor = 0; debug_record_field(code, &cursor, &field);) {
        if (field.index >= count)
            FAIL(r, "a %s has too few fields", debug_record_name(code));
        if (field.format == FIELD_METADATA || field.format == FIELD_STRING)
            node->operands[field.index] = refer_or_null(r, fields[field.index]);
        else if (field.format == FIELD_SCOPE)
            node->operands[field.index] = refer(r, fields[field.index]);
    }
}

static bool same_location(const void *item, const void *fields)
{
    return memcmp(((const struct ll_metadata *)item)->numbers, fields,
                  LOCATION_FIELD_COUNT * sizeof(uint64_t)) == 0;
}

static uint64_t hash_location(const uint64_t *fields)
{
    return hash_bytes(fields, LOCATION_FIELD_COUNT * sizeof *fields);
}

struct ll_metadata *take_location(struct reader *r)
{
    uint64_t fields[LOCATION_FIELD_COUNT] = {0};
    for (uint32_t i = 1; i < LOCATION_FIELD_COUNT; i++)
        fields[i] = take_field(&r->in);
    metadata_numbered(r, --fields[3]); /* the scope, which only this record counts from one */
    if (fields[4] != 0)
        metadata_numbered(r, fields[4] - 1);
    struct ll_metadata *location =
        set_find(&r->locations, hash_location(fields), same_location, fields);
    if (location == NULL) {
        location = new_metadata(r);
        fill_record(r, location, METADATA_LOCATION, fields, LOCATION_FIELD_COUNT);
        set_add(r->arena, &r->locations, hash_location(fields), location);
    }
    return location;
}

static void read_debug_record(struct reader *r)
{
    if (debug_record_name(r->in.code) == NULL)
        FAIL(r, "metadata record %u has no meaning in DXIL", r->in.code);
    const uint64_t *fields = r->in.fields.items + r->in.fields_taken;
    struct ll_metadata *node = define(r);
    fill_record(r, node, r->in.code, fields, fields_left(&r->in));
    if (r->in.code == METADATA_LOCATION && !node->is_distinct &&
        set_find(&r->locations, hash_location(fields), same_location, fields) == NULL)
        set_add(r->arena, &r->locations, hash_location(fields), node);
}

static void read_named_list(struct reader *r)
{
    const char *name = take_characters(&r->in, fields_left(&r->in));
    if (records_next(&r->in) != ENTRY_RECORD || r->in.code != METADATA_NAMED_NODE)
        FAIL(r, "a name of metadata has no list");
    if (fields_left(&r->in) == 0)
        ll_name_metadata(r->module, name, NULL);
    while (fields_left(&r->in) > 0)
        ll_name_metadata(r->module, name, refer(r, take_field(&r->in)));
}

static void read_metadata_record(struct reader *r)
{
    switch (r->in.code) {
    case METADATA_STRING:
        define(r)->text = take_characters(&r->in, fields_left(&r->in));
        break;
    case METADATA_VALUE: {
        const struct ll_type *type = take_type(r);
        use_value(r, &define(r)->value, take_field(&r->in), type);
        break;
    }
    case METADATA_NODE:
    case METADATA_DISTINCT_NODE:
        read_node(r, define(r));
        break;
    case METADATA_NAME:
        read_named_list(r);
        break;
    case METADATA_KIND: {
        uint64_t kind = take_field(&r->in);
        if (map_get(&r->attachment_names, kind) != NULL)
            FAIL(r, "a kind of attachment is defined twice");
        map_put(r->arena, &r->attachment_names, kind, take_characters(&r->in, fields_left(&r->in)));
        break;
    }
    default:
        read_debug_record(r);
    }
}

void read_metadata(struct reader *r)
{
    struct block_scope outer = records_enter(&r->in);
    while (records_next_within(&r->in, &outer))
        read_metadata_record(r);
    if (r->awaited_count > 0)
        FAIL(r, "metadata is used but never defined");
}
