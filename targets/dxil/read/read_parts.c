/* read_parts.c: spans of bytes, and the tables of a library's RDAT part. */
#include "targets/dxil/read/parts.h"

enum {
    RUNTIME_STRINGS = 1,
    RUNTIME_LISTS,
    RUNTIME_FUNCTIONS = 4,
    RUNTIME_BYTES,
    RUNTIME_SUBOBJECTS,
    MAX_RUNTIME_TEXT = 64 << 20, /* in all: many subobjects can share one long name */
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

static struct span list_at(struct runtime_data *data, uint32_t index)
{
    struct span *lists = &data->sections[RUNTIME_LISTS];
    uint64_t start = 4 * (uint64_t)index;
    return span_in(lists, start + 4, 4 * (uint64_t)u32_in(lists, start));
}

static void read_function(struct runtime_data *data, struct span *row, void *functions)
{
    struct runtime_function function = {
        .name = text_in(&data->sections[RUNTIME_STRINGS], u32_in(row, 0)),
        .stage = u32_in(row, 16),
        .features = u32_in(row, 28) | (uint64_t)u32_in(row, 32) << 32,
    };
    if (u32_in(row, 8) != UINT32_MAX)
        function.resources = list_at(data, u32_in(row, 8));
    data->text_size += strlen(function.name);
    VEC_PUSH(data->arena, (runtime_function_list *)functions, function);
}

static void read_subobject(struct runtime_data *data, struct span *row, void *program)
{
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
        struct span list = list_at(data, subobject.words[1]);
        while (list.size > 0 && data->text_size < MAX_RUNTIME_TEXT)
            add_name(data, &subobject.names, take_u32(&list));
    } else if (subobject.code == CODE_GLOBAL_ROOT || subobject.code == CODE_LOCAL_ROOT) {
        struct span bytes =
            span_in(&data->sections[RUNTIME_BYTES], subobject.words[0], subobject.words[1]);
        subobject.root_signature =
            (struct buffer){.bytes = (uint8_t *)bytes.bytes, .size = bytes.size};
        data->text_size += bytes.size;
    }
    VEC_PUSH(data->arena, &((struct program *)program)->subobjects, subobject);
}

/* False if the part is damaged. */
static bool find_sections(struct runtime_data *data, const struct buffer *part)
{
    struct span in = span_of(part);
    for (uint32_t i = 0; i < COUNT_OF(data->sections); i++)
        data->sections[i] = span_in(&in, 0, 0);
    for (struct span offsets = span_in(&in, 8, 4 * (uint64_t)u32_in(&in, 4)); offsets.size > 0;) {
        uint64_t offset = take_u32(&offsets);
        if (u32_in(&in, offset) < COUNT_OF(data->sections))
            data->sections[u32_in(&in, offset)] = span_in(&in, offset + 8, u32_in(&in, offset + 4));
    }
    return !in.is_damaged;
}

typedef void row_reader(struct runtime_data *data, struct span *row, void *result);

static bool read_table(struct arena *arena, const struct buffer *part, uint32_t section,
                       row_reader *read_row, void *result)
{
    struct runtime_data data = {.arena = arena};
    bool is_sound = find_sections(&data, part);
    struct span *table = &data.sections[section];
    uint32_t count = table->size > 0 ? take_u32(table) : 0;
    for (uint32_t stride = count > 0 ? take_u32(table) : 0; is_sound && count > 0; count--) {
        struct span row = take_span(table, stride);
        read_row(&data, &row, result);
        is_sound = !row.is_damaged && data.text_size < MAX_RUNTIME_TEXT;
    }
    for (uint32_t i = 0; i < COUNT_OF(data.sections); i++)
        is_sound &= !data.sections[i].is_damaged;
    return is_sound;
}

bool read_runtime_subobjects(const struct buffer *part, struct program *program)
{
    return read_table(program->arena, part, RUNTIME_SUBOBJECTS, read_subobject, program);
}

bool read_runtime_functions(struct arena *arena, const struct buffer *part,
                            runtime_function_list *functions)
{
    return read_table(arena, part, RUNTIME_FUNCTIONS, read_function, functions);
}
