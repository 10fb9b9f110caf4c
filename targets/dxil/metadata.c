/* metadata.c: describes the shader to the driver. */
#include "targets/dxil/metadata.h"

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
    struct ll_module *module = &shader->program->module;
    struct fields indices = {.module = module}, tags = indices, fields = indices;
    for (uint32_t row = 0; row < element->rows; row++)
        add_word(&indices, semantic_index(element, row));
    if (element->stream != 0)
        add_words(&tags, WORDS(TAG_STREAM, element->stream));
    if (element->indexed != 0)
        add_words(&tags, WORDS(TAG_INDEXED, element->indexed));
    if (element->used != 0 && shader->program->options.validator >= 5)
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
        struct fields list = {.module = &shader->program->module};
        VEC_FOR_EACH (element, &shader->signatures[kind].elements)
            add(&list, describe_element(shader, *element));
        lists[kind] = finish(&list);
    }
    return node_of_lists(&shader->program->module, lists, SIGNATURE_COUNT);
}

static struct ll_metadata *describe_binding(struct program *program,
                                            const struct resource *resource, const struct map *used)
{
    struct ll_module *module = &program->module;

    struct fields fields = {.module = module}, tags = fields;
    add_word(&fields, resource->id);
    struct ll_type *pointer = ll_derived_type(
        module, LL_POINTER, resource_symbol_type(program, resource), LL_SPACE_DEFAULT);
    add(&fields, ll_wrap(module, map_get(used, pointer_key(resource->symbol)) != NULL
                                     ? resource->symbol
                                     : ll_undef(module, pointer)));
    add(&fields, ll_string(module, resource->name));
    add_words(&fields, WORDS(resource->space, resource->first, resource->count));
    switch (resource->class) {
    case CLASS_SRV:
        add_words(&fields, WORDS(resource->kind, resource->variety));
        break;
    case CLASS_UAV:
        add_word(&fields, resource->kind);
        add_number(&fields, LL_I1, resource->is_coherent);
        add_number(&fields, LL_I1, resource_has_counter(resource));
        add_number(&fields, LL_I1, resource->is_ordered);
        break;
    case CLASS_CBV:
        add_word(&fields, resource->size);
        break;
    default:
        add_word(&fields, resource->compares);
    }
    if (resource->component != 0)
        add_words(&tags, WORDS(TAG_COMPONENT, resource->component));
    if (resource->kind == KIND_STRUCTURED_BUFFER)
        add_words(&tags, WORDS(TAG_STRIDE, resource->size));
    if (resource->kind >= KIND_FEEDBACK_2D)
        add_words(&tags, WORDS(TAG_FEEDBACK, resource->variety));
    if (resource->has_64bit_atomics)
        add_words(&tags, WORDS(TAG_ATOMIC64, true));
    add(&fields, finish(&tags));
    return finish(&fields);
}

static struct ll_metadata *describe_bindings(struct program *program)
{
    /* No symbol may go unused, as that of a buffer does which is asked only for its stride. */
    struct map used = {0};
    VEC_FOR_EACH (facts, &program->facts)
        VEC_FOR_EACH (symbol, &facts->symbols)
            map_put(program->arena, &used, pointer_key(*symbol), *symbol);
    struct ll_metadata *lists[CLASS_COUNT];
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        struct fields list = {.module = &program->module};
        VEC_FOR_EACH (resource, &program->resources[class])
            add(&list, describe_binding(program, *resource, &used));
        lists[class] = finish(&list);
    }
    return node_of_lists(&program->module, lists, CLASS_COUNT);
}

static struct ll_metadata *describe_hull(struct shader *shader)
{
    const struct properties *p = &shader->properties;
    struct fields fields = {.module = &shader->program->module};
    uint32_t factor;
    memcpy(&factor, &p->max_tess_factor, sizeof factor);
    add(&fields, ll_wrap(&shader->program->module, &shader->patch_function->value));
    add_words(&fields, WORDS(p->input_points, p->output_points, p->domain, p->partitioning,
                             p->output_primitive));
    add_number(&fields, LL_F32, factor);
    return finish(&fields);
}

static struct ll_metadata *describe_mesh(struct shader *shader)
{
    const struct properties *p = &shader->properties;
    struct fields fields = {.module = &shader->program->module};
    add(&fields, word_node(fields.module, p->threads, 3));
    if (shader->stage == STAGE_MESH)
        add_words(&fields, WORDS(p->max_vertices, p->max_primitives, p->output_topology));
    add_word(&fields, p->payload_size);
    return finish(&fields);
}

static void add_stage_properties(struct fields *fields, struct shader *shader)
{
    const struct properties *p = &shader->properties;
    struct ll_module *module = fields->module;
    switch (shader->stage) {
    case STAGE_GEOMETRY:
        add_property(fields, TAG_GEOMETRY,
                     word_node(module, WORDS(p->input_primitive, p->max_vertices, p->stream_mask,
                                             p->output_topology, p->instances)));
        break;
    case STAGE_DOMAIN:
        add_property(fields, TAG_DOMAIN, word_node(module, WORDS(p->domain, p->input_points)));
        break;
    case STAGE_HULL:
        add_property(fields, TAG_HULL, describe_hull(shader));
        break;
    case STAGE_MESH:
    case STAGE_AMPLIFICATION:
        add_property(fields, shader->stage == STAGE_MESH ? TAG_MESH : TAG_AMPLIFICATION,
                     describe_mesh(shader));
        break;
    case STAGE_ANY_HIT:
    case STAGE_CLOSEST_HIT:
        add_words(fields, WORDS(TAG_PAYLOAD_SIZE, p->payload_size, TAG_ATTRIBUTES_SIZE,
                                p->attributes_size));
        break;
    case STAGE_MISS:
    case STAGE_CALLABLE:
        add_words(fields, WORDS(TAG_PAYLOAD_SIZE, p->payload_size));
        break;
    case STAGE_NODE:
    case STAGE_COMPUTE:
        if (shader->stage == STAGE_NODE)
            add_node_properties(fields, &shader->node);
        add_property(fields, TAG_THREADS, word_node(module, p->threads, 3));
        break;
    default:
        break;
    }
    bool has_ranges = shader->program->options.model >= 8;
    if (p->wave_size[0] != 0)
        add_property(fields, has_ranges ? TAG_WAVE_RANGE : TAG_WAVE_SIZE,
                     word_node(module, p->wave_size, has_ranges ? 3 : 1));
}

/* Of little-endian numbers. */
static struct ll_metadata *array_node(struct ll_module *module, enum ll_type_kind kind,
                                      const struct buffer *data)
{
    uint32_t size = ll_scalar_info[kind].bits / 8, count = (uint32_t)(data->size / size);
    struct ll_type *type = ll_derived_type(module, LL_ARRAY, ll_scalar(module, kind), count);
    struct ll_value *array = ll_value_new(module, LL_AGGREGATE, type, NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        for (uint32_t k = size; k-- > 0;)
            bits = bits << 8 | data->bytes[i * size + k];
        array->operands[i] = ll_number(module, kind, bits);
    }
    return ll_node(module, NODES(ll_wrap(module, array)));
}

static void add_flags(struct fields *fields, uint64_t flags)
{
    if (flags != 0)
        add_property(fields, TAG_FLAGS,
                     ll_wrap(fields->module, ll_number(fields->module, LL_I64, flags)));
}

/* In a library, flags and resources belong to a first entry that has no function. */
static struct ll_metadata *describe_entry(struct shader *shader, struct ll_metadata *resources)
{
    struct program *program = shader->program;
    struct ll_module *module = &program->module;
    struct fields properties = {.module = module};
    uint64_t early_depth = (uint64_t)shader->properties.early_depth_stencil << FLAG_EARLY_DEPTH;
    add_flags(&properties, early_depth | (is_library(program) ? 0 : program->flags));
    if (is_library(program))
        add_words(&properties, WORDS(TAG_STAGE, shader->stage));
    add_stage_properties(&properties, shader);
    if (is_library(program) && shader->root_signature.size > 0 && program->options.validator >= 7)
        add_property(&properties, TAG_ROOT_SIGNATURE,
                     array_node(module, LL_I8, &shader->root_signature));
    return ll_node(module,
                   NODES(ll_wrap(module, &shader->function->value),
                         ll_string(module, shader->function->name), describe_signatures(shader),
                         is_library(program) ? NULL : resources, finish(&properties)));
}

static struct ll_metadata *describe_library(struct program *program, struct ll_metadata *resources)
{
    struct ll_module *module = &program->module;
    struct fields properties = {.module = module};
    add_flags(&properties, program->flags);
    if (program->options.binds_automatically)
        add_property(&properties, TAG_AUTOMATIC_SPACE,
                     word_node(module, &program->options.automatic_space, 1));
    return ll_node(module,
                   NODES(NULL, ll_string(module, ""), NULL, resources, finish(&properties)));
}

static void add_payload_qualifiers(struct program *program)
{
    struct ll_module *module = &program->module;
    struct fields all = {.module = module};
    add_word(&all, 0); /* structs follow */
    VEC_FOR_EACH (payload, &program->payloads) {
        struct fields fields = {.module = module};
        for (uint32_t i = 0; i < payload->source->length; i++) {
            /* Each stage's two bits start a group of four. */
            uint32_t access = payload->source->fields[i].annotations.payload_access, mask = 0;
            for (uint32_t stage = 0; stage <= PAYLOAD_ANY_HIT; stage++)
                mask |= (access >> 2 * stage & 3) << 4 * stage;
            add(&fields, word_node(module, WORDS(0, mask)));
        }
        add(&all, ll_wrap(module, ll_undef(module, payload->type)));
        add(&all, finish(&fields));
    }
    ll_name_metadata(module, "dx.dxrPayloadAnnotations", finish(&all));
}

static void write_outputs(const struct shader *shader, struct buffer *out,
                          const struct dependence *dependence, uint32_t inputs, uint32_t outputs)
{
    buffer_put_u32(out, outputs);
    if (has_flag(shader->program->flags, FLAG_VIEW_ID))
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
    if (writes_patch(shader)) {
        write_outputs(shader, &out, &shader->patch_dependence, inputs, constants);
    } else if (shader->stage == STAGE_DOMAIN) {
        buffer_put_u32(&out, constants);
        write_dependence_table(&out, shader->output_dependence[0].on_patch_constant, constants,
                               signature_extent(&signatures[SIGNATURE_OUTPUT], 0));
    }

    struct ll_module *module = &shader->program->module;
    for (size_t i = 0; i < out.size; i++) {
        if (out.bytes[i] != 0) {
            ll_name_metadata(module, "dx.viewIdState", array_node(module, LL_I32, &out));
            return;
        }
    }
}

void add_metadata(struct program *program)
{
    struct ll_module *module = &program->module;
    const struct dxil_options *options = &program->options;
    struct fields model = {.module = module};
    add(&model, ll_string(module, stage_profiles[program->stage]));
    add_words(&model, WORDS(6, options->stated_model));
    ll_name_metadata(module, "llvm.ident",
                     ll_node(module, NODES(ll_string(module, "hlsl-driver"))));
    ll_name_metadata(module, "dx.version", word_node(module, WORDS(1, options->model)));
    ll_name_metadata(module, "dx.valver", word_node(module, WORDS(1, options->validator)));
    ll_name_metadata(module, "dx.shaderModel", finish(&model));

    struct ll_metadata *resources = describe_bindings(program);
    if (resources != NULL)
        ll_name_metadata(module, "dx.resources", resources);
    if (stage_is_in(program->stage, IN_VIEWS) && options->validator >= 1)
        add_dependence(program->shaders.items[0]);
    if (program->payloads.count > 0 && options->model >= 6)
        add_payload_qualifiers(program);
    if (is_library(program))
        ll_name_metadata(module, "dx.entryPoints", describe_library(program, resources));
    VEC_FOR_EACH (shader, &program->shaders)
        if ((*shader)->stage != STAGE_LIBRARY)
            ll_name_metadata(module, "dx.entryPoints", describe_entry(*shader, resources));
}
