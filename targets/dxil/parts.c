/* parts.c: the parts of a container that hold signatures. */
#include "targets/dxil/shader.h"

enum {
    SIGNATURE_HEADER_SIZE = 8,
    SIGNATURE_RECORD_SIZE = 32,
};

uint32_t container_component_type(enum component_type type, uint32_t validator)
{
    static const uint8_t codes[COMPONENT_COUNT] = {
        [COMPONENT_I1] = 1,  [COMPONENT_U32] = 1, [COMPONENT_I32] = 2, [COMPONENT_F32] = 3,
        [COMPONENT_U16] = 4, [COMPONENT_I16] = 5, [COMPONENT_F16] = 6, [COMPONENT_U64] = 7,
        [COMPONENT_I64] = 8, [COMPONENT_F64] = 9,
    };
    return type == COMPONENT_I1 && validator < 5 ? 0 : codes[type];
}

/* One row of an element. */
struct record {
    const struct element *element;
    uint32_t row, name_offset;
};

static uint32_t register_of(const struct record *record)
{
    return record->element->row == NO_ROW ? UINT32_MAX : record->element->row + record->row;
}

static bool precedes(const struct record *a, const struct record *b)
{
    if (a->element->stream != b->element->stream)
        return a->element->stream < b->element->stream;
    if (register_of(a) != register_of(b))
        return register_of(a) < register_of(b);
    return a->name_offset < b->name_offset;
}

static void swap_records(struct record *a, struct record *b)
{
    struct record kept = *a;
    *a = *b;
    *b = kept;
}

static struct record *median(struct record *a, struct record *b, struct record *c)
{
    if (precedes(a, b))
        return precedes(b, c) ? b : precedes(a, c) ? c : a;
    return precedes(a, c) ? a : precedes(b, c) ? c : b;
}

/* The validator compares bytes with the outcome of an unstable sort, so records that tie must be
 * moved about by the same quicksort: the median of three, and runs of 16 left to insertion. */
static void sort_records(struct record *first, struct record *end)
{
    while (end - first > 16) {
        swap_records(first, median(first + 1, first + (end - first) / 2, end - 1));
        struct record *low = first + 1, *high = end;
        for (;; swap_records(low++, high)) {
            while (precedes(low, first))
                low++;
            do
                high--;
            while (precedes(first, high));
            if (low >= high)
                break;
        }
        sort_records(low, end);
        end = low;
    }
    for (struct record *next = first; next < end; next++)
        for (struct record *record = next; record > first && precedes(record, record - 1); record--)
            swap_records(record, record - 1);
}

uint32_t system_value_code(enum semantic semantic, uint32_t domain, uint32_t row)
{
    static const uint8_t edge_codes[] = {
        [DOMAIN_QUAD] = 11, [DOMAIN_TRIANGLE] = 13, [DOMAIN_ISOLINE] = 16};
    if (semantic == SV_INSIDE_FACTOR && domain < COUNT_OF(edge_codes))
        return edge_codes[domain] + 1;
    if (semantic == SV_EDGE_FACTOR && domain < COUNT_OF(edge_codes))
        return edge_codes[domain] - (domain == DOMAIN_ISOLINE && row > 0);
    return semantic_info[semantic].code;
}

uint32_t min_precision_code(enum component_type type)
{
    static const uint8_t codes[COMPONENT_COUNT] = {
        [COMPONENT_F16] = 1, [COMPONENT_I16] = 4, [COMPONENT_U16] = 5};
    return codes[type];
}

static void write_record(const struct shader *shader, const struct record *record, bool is_input,
                         struct buffer *out)
{
    const struct element *element = record->element;
    uint32_t shift = element->row == NO_ROW ? 0 : element->column;
    uint32_t mask = ((1U << element->columns) - 1) << shift, used = element->used << shift;
    buffer_put_u32(out, element->stream);
    buffer_put_u32(out, record->name_offset);
    buffer_put_u32(out, semantic_index(element, record->row));
    buffer_put_u32(out,
                   system_value_code(element->semantic, shader->properties.domain, record->row));
    buffer_put_u32(
        out, container_component_type(element->component, shader->program->options.validator));
    buffer_put_u32(out, register_of(record));
    buffer_put_u8(out, (uint8_t)mask);
    /* What is always read, or never written. */
    if (shader->program->options.validator >= 5)
        buffer_put_u8(out, (uint8_t)(is_input ? used : used ^ 0xf));
    else
        buffer_put_u8(out, (uint8_t)(is_input ? 0 : ~mask));
    buffer_put_u16(out, 0);
    buffer_put_u32(out, element->is_16bit ? 0 : min_precision_code(element->component));
}

/* Before validator 1.7, only system values share their names. */
static bool shares_name(const struct shader *shader, const struct element *a,
                        const struct element *b)
{
    return (shader->program->options.validator >= 7 || a->semantic != SV_USER) &&
           text_equal(a->name, b->name);
}

void write_signature(const struct shader *shader, enum signature_kind kind, struct buffer *out)
{
    const struct signature *signature = &shader->signatures[kind];
    uint32_t count = 0;
    VEC_FOR_EACH (element, &signature->elements)
        count += (*element)->rows;
    struct record *records = ARENA_ARRAY(shader->arena, struct record, count), *end = records;
    struct buffer names = {.arena = shader->arena};
    VEC_FOR_EACH (item, &signature->elements) {
        const struct element *element = *item;
        const struct record *same = records;
        while (same < end && !shares_name(shader, element, same->element))
            same++;
        uint32_t offset = SIGNATURE_HEADER_SIZE + count * SIGNATURE_RECORD_SIZE + names.size;
        if (same < end)
            offset = same->name_offset;
        else
            buffer_append(&names, element->name, strlen(element->name) + 1);
        for (uint32_t row = 0; row < element->rows; row++)
            *end++ = (struct record){element, row, offset};
    }
    sort_records(records, end);

    bool is_input =
        kind == SIGNATURE_INPUT || (kind == SIGNATURE_PATCH && shader->stage == STAGE_DOMAIN);
    buffer_put_u32(out, count);
    buffer_put_u32(out, SIGNATURE_HEADER_SIZE);
    for (uint32_t i = 0; i < count; i++)
        write_record(shader, &records[i], is_input, out);
    buffer_append(out, names.bytes, names.size);
    if (shader->program->options.validator >= 7)
        buffer_align(out, 4);
}
