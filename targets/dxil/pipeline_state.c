/* pipeline_state.c: the PSV0 part, from which the runtime checks that stages and bindings agree.
 * Each version of the validator adds to the ends of its records. */
#include "targets/dxil/shader.h"

enum {
    ELEMENT_SIZE = 16,
    ELEMENT_HAS_ROW = 0x40,
};

/* The tables that elements point into. */
struct tables {
    struct buffer names, elements;
    VEC(uint32_t) indices;
};

static bool outputs_depth(const struct signature *outputs)
{
    VEC_FOR_EACH (element, &outputs->elements)
        if (is_depth((*element)->semantic))
            return true;
    return false;
}

static void write_stage_fields(const struct shader *shader, struct buffer *out)
{
    const struct properties *p = &shader->properties;
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    bool has_position = find_element(outputs, SV_POSITION) != NULL;
    switch (shader->stage) {
    case STAGE_VERTEX:
        put_words(out, WORDS(has_position, 0, 0, 0));
        break;
    case STAGE_HULL:
        put_words(out, WORDS(p->input_points, p->output_points, p->domain, p->output_primitive));
        break;
    case STAGE_DOMAIN:
        put_words(out, WORDS(p->input_points, has_position, p->domain, 0));
        break;
    case STAGE_GEOMETRY:
        put_words(out, WORDS(p->input_primitive, p->output_topology, p->stream_mask, has_position));
        break;
    case STAGE_PIXEL:
        put_words(out, WORDS(outputs_depth(outputs) |
                                 runs_for_each_sample(&shader->signatures[SIGNATURE_INPUT]) << 8,
                             0, 0, 0));
        break;
    case STAGE_MESH:
        put_words(out, WORDS(shader->program->facts.items[0].shared_size, 0, p->payload_size,
                             p->max_vertices | p->max_primitives << 16));
        break;
    default:
        put_words(out, WORDS(p->payload_size, 0, 0, 0));
    }
}

static void write_summary(const struct shader *shader, uint32_t name_offset, struct buffer *out)
{
    const struct properties *p = &shader->properties;
    const struct signature *signatures = shader->signatures;
    uint32_t version = shader->program->options.validator;
    write_stage_fields(shader, out);
    put_words(out,
              WORDS(p->wave_size[0],
                    p->wave_size[0] == 0 ? UINT32_MAX : MAX(p->wave_size[0], p->wave_size[1])));
    if (version < 1)
        return;
    buffer_put_u8(out, (uint8_t)shader->stage);
    buffer_put_u8(out, has_flag(shader->program->flags, FLAG_VIEW_ID));
    if (shader->stage == STAGE_GEOMETRY) {
        buffer_put_u16(out, (uint16_t)p->max_vertices);
    } else {
        buffer_put_u8(out, (uint8_t)signature_rows(&signatures[SIGNATURE_PATCH], 0));
        buffer_put_u8(out, (uint8_t)p->output_topology);
    }
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++)
        buffer_put_u8(out, (uint8_t)signatures[kind].elements.count);
    buffer_put_u8(out, (uint8_t)signature_rows(&signatures[SIGNATURE_INPUT], 0));
    for (uint32_t stream = 0; stream < IR_MAX_STREAMS; stream++)
        buffer_put_u8(out, (uint8_t)signature_rows(&signatures[SIGNATURE_OUTPUT], stream));
    if (version >= 6)
        put_words(out, p->threads, 3);
    if (version >= 8)
        buffer_put_u32(out, name_offset);
}

static uint32_t binding_type(const struct resource *resource)
{
    enum {
        BINDING_SAMPLER = 1,
        BINDING_CBV,
        BINDING_SRV,     /* typed, raw, structured */
        BINDING_UAV = 6, /* likewise, and with a counter */
    };
    if (resource->class == CLASS_SAMPLER || resource->class == CLASS_CBV)
        return resource->class == CLASS_CBV ? BINDING_CBV : BINDING_SAMPLER;
    uint32_t typed = resource->class == CLASS_UAV ? BINDING_UAV : BINDING_SRV;
    if (resource->kind == KIND_STRUCTURED_BUFFER)
        return typed + 2 + resource_has_counter(resource);
    return typed +
           (resource->kind == KIND_RAW_BUFFER || resource->kind == KIND_ACCELERATION_STRUCTURE);
}

static void write_bindings(const struct shader *shader, struct buffer *out)
{

    bool has_kinds = shader->program->options.validator >= 6;
    uint32_t count = 0;
    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        count += shader->program->resources[i].count;
    buffer_put_u32(out, count);
    if (count > 0)
        buffer_put_u32(out, has_kinds ? 24 : 16);
    for (uint32_t i = 0; i < CLASS_COUNT; i++) {
        VEC_FOR_EACH (item, &shader->program->resources[runtime_class(i)]) {
            const struct resource *resource = *item;
            put_words(out, WORDS(binding_type(resource), resource->space, resource->first,
                                 resource_last(resource)));
            if (has_kinds)
                put_words(out, WORDS(resource->kind, resource->has_64bit_atomics));
        }
    }
}

static uint32_t add_name(struct tables *tables, const char *name)
{
    uint32_t offset = (uint32_t)tables->names.size;
    buffer_append(&tables->names, name, strlen(name) + 1);
    return offset;
}

/* Where the element's run of semantic indices is, which it may share. */
static uint32_t add_indices(struct tables *tables, const struct element *element)
{
    uint32_t count = tables->indices.count;
    for (uint32_t start = 0; start + element->rows <= count; start++) {
        uint32_t row = 0;
        while (row < element->rows &&
               tables->indices.items[start + row] == semantic_index(element, row))
            row++;
        if (row == element->rows)
            return start;
    }
    for (uint32_t row = 0; row < element->rows; row++)
        VEC_PUSH(tables->names.arena, &tables->indices, semantic_index(element, row));
    return count;
}

static void add_element(struct tables *tables, const struct element *element, uint32_t validator)
{
    struct buffer *out = &tables->elements;
    bool has_row = element->row != NO_ROW;
    buffer_put_u32(out, element->semantic == SV_USER ? add_name(tables, element->name) : 0);
    buffer_put_u32(out, add_indices(tables, element));
    uint8_t bytes[] = {
        (uint8_t)element->rows,
        (uint8_t)(has_row ? element->row : 0),
        (uint8_t)(element->columns | (has_row ? ELEMENT_HAS_ROW | element->column << 4 : 0)),
        element->semantic,
        (uint8_t)container_component_type(element->component, validator),
        element->interpolation,
        (uint8_t)(element->indexed | element->stream << 4),
        0,
    };
    buffer_append(out, bytes, sizeof bytes);
}

static void write_tables(struct tables *tables, struct buffer *out)
{
    buffer_align(&tables->names, 4);
    buffer_put_u32(out, (uint32_t)tables->names.size);
    buffer_append(out, tables->names.bytes, tables->names.size);
    buffer_put_u32(out, tables->indices.count);
    put_words(out, tables->indices.items, tables->indices.count);
    if (tables->elements.size > 0)
        buffer_put_u32(out, ELEMENT_SIZE);
    buffer_append(out, tables->elements.bytes, tables->elements.size);
}

static void write_dependence(const struct shader *shader, struct buffer *out)
{
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    const struct dependence *streams = shader->output_dependence;
    uint32_t inputs = 4 * signature_rows(&shader->signatures[SIGNATURE_INPUT], 0);
    uint32_t constants = 4 * signature_rows(&shader->signatures[SIGNATURE_PATCH], 0);
    if (has_flag(shader->program->flags, FLAG_VIEW_ID)) {
        for (uint32_t i = 0; i < stream_count(shader); i++)
            write_mask(out, &streams[i].on_view, signature_extent(outputs, i));
        if (writes_patch(shader))
            write_mask(out, &shader->patch_dependence.on_view, constants);
    }
    for (uint32_t i = 0; i < stream_count(shader); i++)
        write_dependence_table(out, streams[i].on_input, inputs, signature_extent(outputs, i));
    if (shader->stage == STAGE_HULL)
        write_dependence_table(out, shader->patch_dependence.on_input, inputs, constants);
    else if (shader->stage == STAGE_DOMAIN)
        write_dependence_table(out, streams[0].on_patch_constant, constants,
                               signature_extent(outputs, 0));
}

void write_pipeline_state(const struct shader *shader, struct buffer *out)
{
    struct tables tables = {.names.arena = shader->arena, .elements.arena = shader->arena};
    add_name(&tables, "");
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++)
        VEC_FOR_EACH (element, &shader->signatures[kind].elements)
            add_element(&tables, *element, shader->program->options.validator);
    uint32_t name_offset =
        shader->program->options.validator >= 8 ? add_name(&tables, shader->function->name) : 0;

    buffer_put_u32(out, 0);
    write_summary(shader, name_offset, out);
    buffer_patch_u32(out, 0, (uint32_t)out->size - 4);
    write_bindings(shader, out);
    if (shader->program->options.validator >= 1) {
        write_tables(&tables, out);
        write_dependence(shader, out);
    }
}
