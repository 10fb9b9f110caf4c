/* metadata.c: describes the shader to the driver. */
#include "targets/dxil/shader.h"

/* clang-format off */
enum entry_tag {
    TAG_FLAGS, TAG_GEOMETRY, TAG_DOMAIN, TAG_HULL, TAG_THREADS,
    TAG_WAVE_SIZE = 11, TAG_WAVE_RANGE = 23,
};
enum element_tag { TAG_STREAM, TAG_INDEXED = 2, TAG_USED };
enum resource_tag { TAG_COMPONENT, TAG_STRIDE, TAG_ATOMIC64 = 3 };
/* clang-format on */

/* A node in the making. */
struct fields {
    struct ll_module *module;
    VEC(struct ll_metadata *) list;
};

static void add(struct fields *fields, struct ll_metadata *field)
{
    VEC_PUSH(fields->module->arena, &fields->list, field);
}

static void add_number(struct fields *fields, enum ll_type_kind kind, uint64_t bits)
{
    add(fields, ll_wrap(fields->module, ll_number(fields->module, kind, bits)));
}

static void add_word(struct fields *fields, uint32_t word)
{
    add_number(fields, LL_I32, word);
}

static void add_words(struct fields *fields, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_word(fields, words[i]);
}

#define WORDS(...) (uint32_t[]){__VA_ARGS__}, COUNT_OF(((uint32_t[]){__VA_ARGS__}))

/* NULL if there is nothing to say. */
static struct ll_metadata *finish(const struct fields *fields)
{
    if (fields->list.count == 0)
        return NULL;
    return ll_node(fields->module, fields->list.items, fields->list.count);
}

static struct ll_metadata *word_node(struct ll_module *module, const uint32_t *words, size_t count)
{
    struct fields fields = {.module = module};
    add_words(&fields, words, count);
    return finish(&fields);
}

/* NULL if all of them are. */
static struct ll_metadata *node_of_lists(struct ll_module *module, struct ll_metadata **lists,
                                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (lists[i] != NULL)
            return ll_node(module, lists, count);
    return NULL;
}

static struct ll_metadata *describe_element(struct shader *shader, const struct element *element)
{
    struct ll_module *module = &shader->module;
    struct fields indices = {.module = module}, tags = indices, fields = indices;
    for (uint32_t row = 0; row < element->rows; row++)
        add_word(&indices, element->index + row);
    if (element->stream != 0)
        add_words(&tags, WORDS(TAG_STREAM, element->stream));
    if (element->indexed != 0)
        add_words(&tags, WORDS(TAG_INDEXED, element->indexed));
    if (element->used != 0 && shader->options.validator >= 5)
        add_words(&tags, WORDS(TAG_USED, element->used));

    add_word(&fields, element->id);
    add(&fields, ll_string(module, element->name));
    add_number(&fields, LL_I8, element->component);
    add_number(&fields, LL_I8, element->semantic);
    add(&fields, finish(&indices));
    add_number(&fields, LL_I8, element->interpolation);
    add_word(&fields, element->rows);
    add_number(&fields, LL_I8, element->columns);
    add_word(&fields, (uint32_t)element->row);
    add_number(&fields, LL_I8, (uint32_t)element->column);
    add(&fields, finish(&tags));
    return finish(&fields);
}

static struct ll_metadata *describe_signatures(struct shader *shader)
{
    struct ll_metadata *lists[SIGNATURE_COUNT];
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++) {
        struct fields list = {.module = &shader->module};
        VEC_FOR_EACH (element, &shader->signatures[kind].elements)
            add(&list, describe_element(shader, *element));
        lists[kind] = finish(&list);
    }
    return node_of_lists(&shader->module, lists, SIGNATURE_COUNT);
}

/* Only a typed resource's element says anything that the other fields do not. */
static struct ll_value *resource_symbol(struct ll_module *module, const struct resource *resource)
{
    const char *name = resource_shape_info[resource->type->shape].spelling;
    struct ll_type *content = ll_scalar(module, LL_I32);
    if (kind_is_typed(resource->kind)) {
        const struct ir_type *element = resource->type->element;
        content = ll_scalar(module, memory_kind(element));
        name = arena_printf(module->arena, "%s.%s.%u", name, ll_scalar_info[content->kind].spelling,
                            ir_component_count(element));
        if (element->kind == IR_TYPE_VECTOR)
            content = ll_derived_type(module, LL_VECTOR, content, element->length);
    } else if (resource->size > 4) {
        content = ll_derived_type(module, LL_ARRAY, content, (resource->size + 3) / 4);
        name = arena_printf(module->arena, "%s.%u", name, content->size);
    }
    struct ll_type *type = ll_compound_type(module, LL_STRUCT, name, &content, 1);
    if (resource->global->type->kind == IR_TYPE_ARRAY)
        type = ll_derived_type(module, LL_ARRAY, type,
                               resource->count == UNBOUNDED ? 0 : resource->count);
    return ll_undef(module, ll_derived_type(module, LL_POINTER, type, LL_SPACE_DEFAULT));
}

static struct ll_metadata *describe_binding(struct shader *shader, const struct resource *resource)
{
    struct ll_module *module = &shader->module;
    uint32_t flags = resource->type->resource_flags;
    struct fields fields = {.module = module}, tags = fields;
    add_word(&fields, resource->id);
    add(&fields, ll_wrap(module, resource_symbol(module, resource)));
    add(&fields, ll_string(module, resource->global->name));
    add_words(&fields, WORDS(resource->space, resource->first, resource->count));
    switch (resource->class) {
    case CLASS_SRV:
        add_words(&fields, WORDS(resource->kind, resource->type->length));
        break;
    case CLASS_UAV:
        add_word(&fields, resource->kind);
        add_number(&fields, LL_I1, resource->is_coherent);
        add_number(&fields, LL_I1, resource_has_counter(resource));
        add_number(&fields, LL_I1, (flags & RESOURCE_RASTERIZER_ORDERED) != 0);
        break;
    case CLASS_CBV:
        add_word(&fields, resource->size);
        break;
    default:
        add_word(&fields, (flags & RESOURCE_COMPARISON) != 0);
    }
    if (resource->component != 0)
        add_words(&tags, WORDS(TAG_COMPONENT, resource->component));
    if (resource->kind == KIND_STRUCTURED_BUFFER)
        add_words(&tags, WORDS(TAG_STRIDE, resource->size));
    if (resource->has_64bit_atomics)
        add_words(&tags, WORDS(TAG_ATOMIC64, true));
    add(&fields, finish(&tags));
    return finish(&fields);
}

static struct ll_metadata *describe_bindings(struct shader *shader)
{
    struct ll_metadata *lists[CLASS_COUNT];
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        struct fields list = {.module = &shader->module};
        VEC_FOR_EACH (resource, &shader->resources[class])
            add(&list, describe_binding(shader, *resource));
        lists[class] = finish(&list);
    }
    return node_of_lists(&shader->module, lists, CLASS_COUNT);
}

static struct ll_metadata *describe_hull(struct shader *shader)
{
    const struct properties *p = &shader->properties;
    struct fields fields = {.module = &shader->module};
    uint32_t factor;
    memcpy(&factor, &p->max_tess_factor, sizeof factor);
    add(&fields, ll_wrap(&shader->module, &shader->patch_function->value));
    add_words(&fields, WORDS(p->input_points, p->output_points, p->domain, p->partitioning,
                             p->output_primitive));
    add_number(&fields, LL_F32, factor);
    return finish(&fields);
}

static void add_property(struct fields *fields, enum entry_tag tag, struct ll_metadata *value)
{
    add_word(fields, tag);
    add(fields, value);
}

static struct ll_metadata *describe_properties(struct shader *shader)
{
    const struct properties *p = &shader->properties;
    struct ll_module *module = &shader->module;
    struct fields fields = {.module = module};
    if (shader->flags != 0)
        add_property(&fields, TAG_FLAGS, ll_wrap(module, ll_number(module, LL_I64, shader->flags)));
    if (shader->stage == STAGE_COMPUTE)
        add_property(&fields, TAG_THREADS, word_node(module, p->threads, 3));
    else if (shader->stage == STAGE_GEOMETRY)
        add_property(&fields, TAG_GEOMETRY,
                     word_node(module, WORDS(p->input_primitive, p->max_vertices, p->stream_mask,
                                             p->output_topology, p->instances)));
    else if (shader->stage == STAGE_DOMAIN)
        add_property(&fields, TAG_DOMAIN, word_node(module, WORDS(p->domain, p->input_points)));
    else if (shader->stage == STAGE_HULL)
        add_property(&fields, TAG_HULL, describe_hull(shader));
    bool has_ranges = shader->options.model >= 8;
    if (p->wave_size[0] != 0)
        add_property(&fields, has_ranges ? TAG_WAVE_RANGE : TAG_WAVE_SIZE,
                     word_node(module, p->wave_size, has_ranges ? 3 : 1));
    return finish(&fields);
}

static void write_outputs(const struct shader *shader, struct buffer *out,
                          const struct dependence *dependence, uint32_t inputs, uint32_t outputs)
{
    buffer_put_u32(out, outputs);
    if (has_flag(shader, FLAG_VIEW_ID))
        write_mask(out, &dependence->on_view, outputs);
    write_dependence_table(out, dependence->on_input, inputs, outputs);
}

/* The tables of the PSV0 part again, but counted in components, not in whole rows. */
static void add_dependence(struct shader *shader)
{
    const struct signature *signatures = shader->signatures;
    uint32_t inputs = signature_extent(&signatures[SIGNATURE_INPUT], 0);
    uint32_t constants = signature_extent(&signatures[SIGNATURE_PATCH], 0);
    struct buffer out = {.arena = shader->arena};
    buffer_put_u32(&out, inputs);
    for (uint32_t stream = 0; stream < stream_count(shader); stream++)
        write_outputs(shader, &out, &shader->output_dependence[stream], inputs,
                      signature_extent(&signatures[SIGNATURE_OUTPUT], stream));
    if (shader->stage == STAGE_HULL) {
        write_outputs(shader, &out, &shader->patch_dependence, inputs, constants);
    } else if (shader->stage == STAGE_DOMAIN) {
        buffer_put_u32(&out, constants);
        write_dependence_table(&out, shader->output_dependence[0].on_patch_constant, constants,
                               signature_extent(&signatures[SIGNATURE_OUTPUT], 0));
    }

    struct ll_module *module = &shader->module;
    uint32_t count = (uint32_t)(out.size / 4), any = 0;
    struct ll_type *type = ll_derived_type(module, LL_ARRAY, ll_scalar(module, LL_I32), count);
    struct ll_value *array = ll_value_new(module, LL_AGGREGATE, type, NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *bytes = out.bytes + 4 * i;
        uint32_t word = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        array->operands[i] = ll_number(module, LL_I32, word);
        any |= word;
    }
    if (any != 0)
        ll_name_metadata(module, "dx.viewIdState", ll_node(module, NODES(ll_wrap(module, array))));
}

void add_metadata(struct shader *shader)
{
    static const char profiles[][3] = {
        [STAGE_PIXEL] = "ps", [STAGE_VERTEX] = "vs", [STAGE_GEOMETRY] = "gs",
        [STAGE_HULL] = "hs",  [STAGE_DOMAIN] = "ds", [STAGE_COMPUTE] = "cs",
    };
    struct ll_module *module = &shader->module;
    const struct dxil_options *options = &shader->options;
    struct fields model = {.module = module};
    add(&model, ll_string(module, profiles[shader->stage]));
    add_words(&model, WORDS(6, options->model));
    ll_name_metadata(module, "llvm.ident",
                     ll_node(module, NODES(ll_string(module, "hlsl-driver"))));
    ll_name_metadata(module, "dx.version", word_node(module, WORDS(1, options->model)));
    ll_name_metadata(module, "dx.valver", word_node(module, WORDS(1, options->validator)));
    ll_name_metadata(module, "dx.shaderModel", finish(&model));

    struct ll_metadata *resources = describe_bindings(shader);
    if (resources != NULL)
        ll_name_metadata(module, "dx.resources", resources);
    if (shader->stage != STAGE_COMPUTE && options->validator >= 1)
        add_dependence(shader);
    ll_name_metadata(
        module, "dx.entryPoints",
        ll_node(module, NODES(ll_wrap(module, &shader->entry->value),
                              ll_string(module, shader->entry->name), describe_signatures(shader),
                              resources, describe_properties(shader))));
}
