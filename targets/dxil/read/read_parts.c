/* read_parts.c: root signatures and subobjects, from the parts that store them. */
#include "targets/dxil/read/parts.h"
#include "targets/dxil/root_signature_clauses.h"

enum {
    RUNTIME_STRINGS = 1,
    RUNTIME_LISTS,
    RUNTIME_BYTES = 5,
    RUNTIME_SUBOBJECTS,
    MAX_RUNTIME_TEXT = 64 << 20, /* in all: many subobjects can share one long name */
    ROOT_PARAMETER_SIZE = 12,
    ROOT_TYPE_COUNT = 5,
};

struct span span_in(struct span *span, uint64_t offset, uint64_t size)
{
    if (offset <= span->size && size <= span->size - offset)
        return (struct span){span->bytes + offset, (size_t)size, false};
    span->is_damaged = true;
    return (struct span){span->bytes, 0, true};
}

uint32_t u32_in(struct span *span, uint64_t offset)
{
    struct span word = span_in(span, offset, 4);
    return word.is_damaged ? 0 : load_u32(word.bytes);
}

const char *text_in(struct span *span, uint64_t offset)
{
    if (offset < span->size && memchr(span->bytes + offset, 0, span->size - (size_t)offset) != NULL)
        return (const char *)span->bytes + offset;
    span->is_damaged = true;
    return "";
}

struct span take_span(struct span *span, uint64_t size)
{
    struct span start = span_in(span, 0, size);
    span->bytes += start.size;
    span->size -= start.size;
    return start;
}

uint32_t take_u32(struct span *span)
{
    struct span word = take_span(span, 4);
    return u32_in(&word, 0);
}

struct runtime_data {
    struct arena *arena;
    struct span sections[RUNTIME_SUBOBJECTS + 1];
    uint64_t text_size;
};

static void add_name(struct runtime_data *data, text_list *names, uint32_t offset)
{
    VEC_PUSH(data->arena, names, text_in(&data->sections[RUNTIME_STRINGS], offset));
    data->text_size += 32 + strlen(VEC_LAST(names));
}

static struct program_subobject read_subobject(struct runtime_data *data, struct span *row)
{
    struct span *lists = &data->sections[RUNTIME_LISTS];
    struct program_subobject subobject = {
        .name = text_in(&data->sections[RUNTIME_STRINGS], u32_in(row, 4)),
        .code = u32_in(row, 0),
        .words = {u32_in(row, 8), u32_in(row, 12)},
    };
    data->text_size += strlen(subobject.name);
    if (subobject.code == CODE_HIT_GROUP) {
        for (uint32_t i = 0; i < 3; i++)
            add_name(data, &subobject.names, u32_in(row, 12 + 4 * i));
    } else if (subobject.code == CODE_ASSOCIATION) {
        add_name(data, &subobject.names, subobject.words[0]);
        uint64_t start = 4 * (uint64_t)subobject.words[1];
        struct span list = span_in(lists, start + 4, 4 * (uint64_t)u32_in(lists, start));
        while (list.size > 0 && data->text_size < MAX_RUNTIME_TEXT)
            add_name(data, &subobject.names, take_u32(&list));
    } else if (subobject.code == CODE_GLOBAL_ROOT || subobject.code == CODE_LOCAL_ROOT) {
        struct span bytes =
            span_in(&data->sections[RUNTIME_BYTES], subobject.words[0], subobject.words[1]);
        subobject.root_signature =
            (struct buffer){.bytes = (uint8_t *)bytes.bytes, .size = bytes.size};
        data->text_size += bytes.size;
    }
    return subobject;
}

bool read_runtime_subobjects(const struct buffer *part, struct program *program)
{
    struct runtime_data data = {.arena = program->arena};
    struct span in = span_of(part);
    for (uint32_t i = 0; i < COUNT_OF(data.sections); i++)
        data.sections[i] = span_in(&in, 0, 0);
    for (struct span offsets = span_in(&in, 8, 4 * (uint64_t)u32_in(&in, 4)); offsets.size > 0;) {
        uint64_t offset = take_u32(&offsets);
        if (u32_in(&in, offset) < COUNT_OF(data.sections))
            data.sections[u32_in(&in, offset)] = span_in(&in, offset + 8, u32_in(&in, offset + 4));
    }
    struct span *table = &data.sections[RUNTIME_SUBOBJECTS];
    uint32_t count = table->size > 0 ? take_u32(table) : 0;
    for (uint32_t stride = count > 0 ? take_u32(table) : 0; count > 0; count--) {
        struct span row = take_span(table, stride);
        VEC_PUSH(program->arena, &program->subobjects, read_subobject(&data, &row));
        if (row.is_damaged || data.text_size >= MAX_RUNTIME_TEXT)
            return false;
    }
    for (uint32_t i = 0; i < COUNT_OF(data.sections); i++)
        in.is_damaged |= data.sections[i].is_damaged;
    return !in.is_damaged;
}

struct root_reader {
    struct arena *arena;
    struct span in;
    struct root_signature *signature;
};

static struct clause *add_clause(struct root_reader *r, enum clause_kind kind, char letter,
                                 uint32_t visibility)
{
    struct clause clause = {
        kind, letter, {[FIELD_VISIBILITY] = visibility, [FIELD_DESCRIPTORS] = 1}, 0};
    VEC_PUSH(r->arena, &r->signature->clauses, clause);
    r->in.is_damaged |= r->signature->clauses.count > MAX_CLAUSES;
    return &VEC_LAST(&r->signature->clauses);
}

static void read_ranges(struct root_reader *r, uint64_t offset, uint32_t visibility)
{
    uint32_t count = u32_in(&r->in, offset), has_flags = r->signature->minor_version;
    struct span in =
        span_in(&r->in, u32_in(&r->in, offset + 4), (uint64_t)count * 4 * (5 + has_flags));
    add_clause(r, CLAUSE_TABLE, '\0', visibility)->range_count = count;
    while (in.size > 0 && !r->in.is_damaged) {
        uint32_t class = take_u32(&in);
        r->in.is_damaged |= class >= CLASS_COUNT;
        uint32_t *fields =
            add_clause(r, CLAUSE_RANGE, register_letter(class % CLASS_COUNT), visibility)->fields;
        fields[FIELD_DESCRIPTORS] = take_u32(&in);
        fields[FIELD_REGISTER] = take_u32(&in);
        fields[FIELD_SPACE] = take_u32(&in);
        fields[FIELD_FLAGS] = has_flags ? take_u32(&in) : 0;
        fields[FIELD_OFFSET] = take_u32(&in);
    }
}

static void read_root_parameter(struct root_reader *r, struct span *record)
{
    uint32_t type = take_u32(record), visibility = take_u32(record);
    uint64_t offset = take_u32(record);
    r->in.is_damaged |= type >= ROOT_TYPE_COUNT;
    if (type == CLAUSE_TABLE || r->in.is_damaged) {
        read_ranges(r, offset, visibility);
        return;
    }
    struct clause *clause = add_clause(r, MIN(type, CLAUSE_DESCRIPTOR), " bbtu"[type], visibility);
    clause->fields[FIELD_REGISTER] = u32_in(&r->in, offset);
    clause->fields[FIELD_SPACE] = u32_in(&r->in, offset + 4);
    if (type == CLAUSE_CONSTANTS || r->signature->minor_version > 0)
        clause->fields[type == CLAUSE_CONSTANTS ? FIELD_CONSTANTS : FIELD_FLAGS] =
            u32_in(&r->in, offset + 8);
}

struct root_signature *root_signature_read(struct context *context, const struct buffer *part)
{
    struct root_reader r = {context->arena, span_of(part),
                            ARENA_NEW(context->arena, struct root_signature)};
    struct span *in = &r.in;
    r.signature->minor_version = u32_in(in, 0) - 1;
    r.signature->flags = u32_in(in, 20);
    in->is_damaged |= r.signature->minor_version > 1;
    struct span records = span_in(in, u32_in(in, 8), ROOT_PARAMETER_SIZE * (uint64_t)u32_in(in, 4));
    while (records.size > 0 && !in->is_damaged)
        read_root_parameter(&r, &records);
    records = span_in(in, u32_in(in, 16), (uint64_t)u32_in(in, 12) * 4 * (FIELD_VISIBILITY + 1));
    while (records.size > 0 && !in->is_damaged) {
        struct clause *sampler = add_clause(&r, CLAUSE_STATIC_SAMPLER, 's', 0);
        for (enum clause_field field = 0; field <= FIELD_VISIBILITY; field++)
            sampler->fields[field] = take_u32(&records);
    }
    if (in->is_damaged)
        diag_error(&context->diag, NO_LOC, "the root signature is damaged");
    return !in->is_damaged && root_signature_check(context, r.signature, NO_LOC) ? r.signature
                                                                                 : NULL;
}
