/* description.c: the inverse of metadata.c. A mistake is noted, and reading goes on with zeros. */
#include "targets/dxil/read/description.h"

enum {
    TAG_SHARED_LIMIT = TAG_WAVE_RANGE + 1,
};

uint32_t find_name(const char *names, size_t stride, uint32_t count, const char *name)
{
    uint32_t index = 0;
    while (index < count && !text_equal(names + index * stride, name))
        index++;
    return index;
}

const struct ll_metadata *find_named(const struct ll_module *module, const char *name)
{
    VEC_FOR_EACH (named, &module->named_metadata)
        if (text_equal(named->name, name))
            return named->node;
    return NULL;
}

const struct ll_metadata *field_at(const struct ll_metadata *node, uint32_t index)
{
    return index < field_count(node) ? node->operands[index] : NULL;
}

static bool holds(const struct ll_metadata *metadata, enum ll_value_kind kind)
{
    return metadata != NULL && metadata->value != NULL && metadata->value->kind == kind;
}

uint64_t number_of(const struct ll_metadata *metadata)
{
    return holds(metadata, LL_NUMBER) ? metadata->value->bits : 0;
}

const struct ll_metadata *find_tag(const struct ll_metadata *tags_and_values, uint32_t tag)
{
    for (uint32_t i = 0; i < field_count(tags_and_values); i += 2)
        if (number_at(tags_and_values, i) == tag)
            return field_at(tags_and_values, i + 1);
    return NULL;
}

struct map find_annotations(struct arena *arena, const struct ll_module *module)
{
    struct map annotations = {0};
    VEC_FOR_EACH (named, &module->named_metadata) {
        if (!text_equal(named->name, "dx.typeAnnotations") ||
            number_at(named->node, 0) != ANNOTATES_STRUCTS)
            continue;
        for (uint32_t i = 1; i < field_count(named->node); i += 2) {
            const struct ll_metadata *sample = field_at(named->node, i);
            if (sample != NULL && sample->value != NULL && sample->value->type->kind == LL_STRUCT)
                map_put(arena, &annotations, pointer_key(sample->value->type),
                        field_at(named->node, i + 1));
        }
    }
    return annotations;
}

static bool expect(struct description *d, bool condition, const char *what)
{
    if (!condition && d->malformed == NULL)
        d->malformed = what;
    return condition;
}

static uint32_t word_at(struct description *d, const struct ll_metadata *node, uint32_t index)
{
    expect(d, holds(field_at(node, index), LL_NUMBER), "a number");
    return (uint32_t)number_at(node, index);
}

static void read_words(struct description *d, const struct ll_metadata *node, uint32_t first,
                       uint32_t *const *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        *words[i] = word_at(d, node, first + i);
}

#define READ_WORDS(d, node, first, ...) read_words(d, node, first, LL_LIST(uint32_t, __VA_ARGS__))

static void read_triple(struct description *d, const struct ll_metadata *node, uint32_t words[3])
{
    if (node != NULL)
        READ_WORDS(d, node, 0, &words[0], &words[1], &words[2]);
}

static uint32_t tagged_word(const struct ll_metadata *tags, uint32_t tag, uint32_t otherwise)
{
    return find_tag(tags, tag) != NULL ? (uint32_t)number_of(find_tag(tags, tag)) : otherwise;
}

static const char *text_at(struct description *d, const struct ll_metadata *node, uint32_t index)
{
    const struct ll_metadata *field = field_at(node, index);
    return expect(d, field != NULL && field->text != NULL, "a name") ? field->text : "";
}

static struct ll_function *function_at(struct description *d, const struct ll_metadata *node)
{
    const struct ll_metadata *field = field_at(node, 0);
    return expect(d, holds(field, LL_FUNCTION), "a function") ? (struct ll_function *)field->value
                                                              : NULL;
}

static void read_symbol(struct description *d, const struct ll_metadata *field,
                        struct binding *binding)
{
    if (!expect(d, field != NULL && field->value != NULL && field->value->type->kind == LL_POINTER,
                "a resource's symbol"))
        return;
    const struct ll_type *type = field->value->type->parts[0];
    for (; type->kind == LL_ARRAY; type = type->parts[0])
        binding->dimensions++;
    binding->type = type;
    binding->resource.component_count =
        type->count > 0 && type->parts[0]->kind == LL_VECTOR ? type->parts[0]->size : 1;
    if (ll_root(field->value)->kind == LL_GLOBAL) {
        binding->resource.symbol = (struct ll_value *)ll_root(field->value);
        map_put(d->program.arena, &d->program.resource_of_symbol,
                pointer_key(binding->resource.symbol), &binding->resource);
    }
}

static struct resource *read_resource(struct description *d, const struct ll_metadata *node,
                                      enum resource_class class)
{
    static const uint8_t lengths[CLASS_COUNT] = {9, 11, 8, 8};
    struct binding *binding = ARENA_NEW(d->program.arena, struct binding);
    struct resource *r = &binding->resource;
    expect(d, field_count(node) == lengths[class], "a resource");
    *r = (struct resource){.class = class, .id = word_at(d, node, 0), .name = text_at(d, node, 2)};
    read_symbol(d, field_at(node, 1), binding);
    READ_WORDS(d, node, 3, &r->space, &r->first, &r->count);
    if (class == CLASS_CBV) {
        r->kind = KIND_CONSTANT_BUFFER;
        r->size = word_at(d, node, 6);
        return r;
    }
    if (class == CLASS_SAMPLER) {
        r->kind = KIND_SAMPLER;
        binding->sampler_mode = word_at(d, node, 6);
        r->compares = binding->sampler_mode == 1;
        return r;
    }
    const struct ll_metadata *tags = field_at(node, lengths[class] - 1U);
    r->kind = word_at(d, node, 6);
    r->component = tagged_word(tags, TAG_COMPONENT, 0);
    r->size = tagged_word(tags, TAG_STRIDE, 0);
    r->variety = class == CLASS_SRV ? word_at(d, node, 7) : tagged_word(tags, TAG_FEEDBACK, 0);
    r->has_64bit_atomics = tagged_word(tags, TAG_ATOMIC64, false);
    r->is_reorder_coherent = tagged_word(tags, TAG_REORDER_COHERENT, false);
    if (class == CLASS_UAV) {
        r->is_coherent = word_at(d, node, 7);
        r->counts_up = word_at(d, node, 8);
        r->is_ordered = word_at(d, node, 9);
    }
    return r;
}

static struct element *read_element(struct description *d, const struct ll_metadata *node)
{
    struct element *e = ARENA_NEW(d->program.arena, struct element);
    const struct ll_metadata *indices = field_at(node, 4), *tags = field_at(node, 10);
    *e = (struct element){
        .name = text_at(d, node, 1),
        .component = word_at(d, node, 2),
        .semantic = word_at(d, node, 3),
        .index = word_at(d, indices, 0),
        .interpolation = word_at(d, node, 5),
        .rows = word_at(d, node, 6),
        .columns = word_at(d, node, 7),
        .row = (int32_t)word_at(d, node, 8),
        .column = (int8_t)word_at(d, node, 9),
        .stream = tagged_word(tags, TAG_STREAM, 0),
        .indexed = (uint8_t)tagged_word(tags, TAG_INDEXED, 0),
        .used = (uint8_t)tagged_word(tags, TAG_USED, 0),
    };
    e->is_16bit = d->program.options.native_16bit &&
                  (e->component == COMPONENT_I16 || e->component == COMPONENT_U16 ||
                   e->component == COMPONENT_F16 || e->component == COMPONENT_SNORM_F16 ||
                   e->component == COMPONENT_UNORM_F16);
    if (!expect(d, field_count(indices) == e->rows && e->rows <= MAX_COMPONENTS,
                "semantic indices"))
        return e;
    uint32_t *list = ARENA_ARRAY(d->program.arena, uint32_t, e->rows);
    for (uint32_t row = 0; row < e->rows; row++)
        list[row] = word_at(d, indices, row);
    e->indices = list;
    return e;
}

static void read_signatures(struct description *d, const struct ll_metadata *lists,
                            struct entry *entry)
{
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++) {
        const struct ll_metadata *list = field_at(lists, kind);
        struct signature *signature = &entry->shader.signatures[kind];
        if (!expect(d, field_count(list) <= MAX_ELEMENTS, "a signature"))
            return;
        entry->written[kind] = ARENA_ARRAY(d->program.arena, uint8_t, field_count(list));
        for (uint32_t i = 0; i < field_count(list); i++) {
            VEC_PUSH(d->program.arena, &signature->elements, read_element(d, field_at(list, i)));
            VEC_LAST(&signature->elements)->id = i;
        }
    }
}

static struct node_id read_node_id(struct description *d, const struct ll_metadata *node)
{
    if (node == NULL)
        return (struct node_id){"", 0};
    return (struct node_id){text_at(d, node, 0), word_at(d, node, 1)};
}

static void read_ports(struct description *d, const struct ll_metadata *list, port_list *ports)
{
    for (uint32_t i = 0; i < field_count(list); i++) {
        const struct ll_metadata *tags = field_at(list, i), *record = find_tag(tags, TAG_RECORD);
        struct node_port port = {
            .flags = tagged_word(tags, TAG_PORT_FLAGS, 0),
            .size = tagged_word(record, TAG_RECORD_SIZE, 0),
            .alignment = tagged_word(record, TAG_RECORD_ALIGNMENT, 0),
            .max_records = tagged_word(tags, TAG_MAX_RECORDS, 0),
            .shares_with = tagged_word(tags, TAG_SHARES_WITH, NO_INDEX),
            .array_size = tagged_word(tags, TAG_ARRAY_SIZE, 0),
            .is_sparse = tagged_word(tags, TAG_SPARSE, false),
            .id = read_node_id(d, find_tag(tags, TAG_PORT_ID)),
        };
        read_triple(d, find_tag(record, TAG_RECORD_GRID), port.grid);
        VEC_PUSH(d->program.arena, ports, port);
    }
}

static void read_node_properties(struct description *d, const struct ll_metadata *tags,
                                 struct node *node)
{
    *node = (struct node){
        .launch = tagged_word(tags, TAG_LAUNCH, LAUNCH_NONE),
        .id = read_node_id(d, find_tag(tags, TAG_NODE_ID)),
        .shares_input_of = read_node_id(d, find_tag(tags, TAG_SHARES_INPUT)),
        .local_root_index = tagged_word(tags, TAG_LOCAL_ROOT_INDEX, NO_INDEX),
        .max_recursion = tagged_word(tags, TAG_MAX_RECURSION, 0),
        .is_program_entry = tagged_word(tags, TAG_PROGRAM_ENTRY, false),
    };
    read_triple(d, find_tag(tags, TAG_GRID), node->grid);
    read_triple(d, find_tag(tags, TAG_MAX_GRID), node->max_grid);
    read_ports(d, find_tag(tags, TAG_INPUTS), &node->inputs);
    read_ports(d, find_tag(tags, TAG_OUTPUTS), &node->outputs);
}

static void read_stage_properties(struct description *d, const struct ll_metadata *tags,
                                  struct shader *shader)
{
    struct properties *p = &shader->properties;
    switch (shader->stage) {
    case STAGE_GEOMETRY:
        READ_WORDS(d, find_tag(tags, TAG_GEOMETRY), 0, &p->input_primitive, &p->max_vertices,
                   &p->stream_mask, &p->output_topology, &p->instances);
        break;
    case STAGE_DOMAIN:
        READ_WORDS(d, find_tag(tags, TAG_DOMAIN), 0, &p->domain, &p->input_points);
        break;
    case STAGE_HULL: {
        uint32_t factor;
        shader->patch_function = function_at(d, find_tag(tags, TAG_HULL));
        READ_WORDS(d, find_tag(tags, TAG_HULL), 1, &p->input_points, &p->output_points, &p->domain,
                   &p->partitioning, &p->output_primitive, &factor);
        memcpy(&p->max_tess_factor, &factor, sizeof factor);
        break;
    }
    case STAGE_MESH:
        read_triple(d, field_at(find_tag(tags, TAG_MESH), 0), p->threads);
        READ_WORDS(d, find_tag(tags, TAG_MESH), 1, &p->max_vertices, &p->max_primitives,
                   &p->output_topology, &p->payload_size);
        break;
    case STAGE_AMPLIFICATION:
        read_triple(d, field_at(find_tag(tags, TAG_AMPLIFICATION), 0), p->threads);
        p->payload_size = word_at(d, find_tag(tags, TAG_AMPLIFICATION), 1);
        break;
    case STAGE_NODE:
    case STAGE_COMPUTE:
        read_triple(d, find_tag(tags, TAG_THREADS), p->threads);
        if (shader->stage == STAGE_NODE)
            read_node_properties(d, tags, &shader->node);
        break;
    default:
        p->payload_size = tagged_word(tags, TAG_PAYLOAD_SIZE, 0);
        p->attributes_size = tagged_word(tags, TAG_ATTRIBUTES_SIZE, 0);
    }
}

static void read_entry(struct description *d, const struct ll_metadata *node)
{
    struct program *program = &d->program;
    const struct ll_metadata *tags = field_at(node, 4);
    struct entry *entry = ARENA_NEW(program->arena, struct entry);
    VEC_PUSH(program->arena, &d->entries, entry);
    struct shader *shader = &entry->shader;
    shader->program = program;
    shader->arena = program->arena;
    shader->function = function_at(d, node);
    shader->stage =
        is_library(program) ? tagged_word(tags, TAG_STAGE, STAGE_COUNT) : program->stage;
    expect(d, shader->stage < STAGE_COUNT && shader->stage != STAGE_LIBRARY, "a stage");
    entry->name = text_at(d, node, 1);
    entry->shared_limit = tagged_word(tags, TAG_SHARED_LIMIT, NO_LIMIT);
    read_signatures(d, field_at(node, 2), entry);
    read_stage_properties(d, tags, shader);
    shader->properties.early_depth_stencil =
        has_flag(number_of(find_tag(tags, TAG_FLAGS)), FLAG_EARLY_DEPTH);
    if (find_tag(tags, TAG_WAVE_RANGE) != NULL) {
        entry->wave_tag = TAG_WAVE_RANGE;
        read_triple(d, find_tag(tags, TAG_WAVE_RANGE), shader->properties.wave_size);
    } else if (find_tag(tags, TAG_WAVE_SIZE) != NULL) {
        entry->wave_tag = TAG_WAVE_SIZE;
        shader->properties.wave_size[0] = word_at(d, find_tag(tags, TAG_WAVE_SIZE), 0);
    }
}

static void read_versions(struct description *d, const struct ll_module *module)
{
    struct program *program = &d->program;
    const struct ll_metadata *model = find_named(module, "dx.shaderModel");
    const struct ll_metadata *version = find_named(module, "dx.version");
    const struct ll_metadata *validator = find_named(module, "dx.valver");
    expect(d, model != NULL, "dx.shaderModel");
    expect(d, version != NULL, "dx.version");
    const char *profile = text_at(d, model, 0);
    program->stage = *profile != '\0' ? FIND_NAME(stage_profiles, profile) : STAGE_COUNT;
    READ_WORDS(d, model, 1, &d->model_major, &program->options.model);
    READ_WORDS(d, version, 0, &d->dxil_version[0], &d->dxil_version[1]);
    d->validator_version[0] = 1;
    if (validator != NULL)
        READ_WORDS(d, validator, 0, &d->validator_version[0], &d->validator_version[1]);
    program->options.validator = d->validator_version[1];
}

/* The first entry has those of the whole module. */
static void read_flags_and_resources(struct description *d, const struct ll_metadata *first)
{
    struct program *program = &d->program;
    program->flags = number_of(find_tag(field_at(first, 4), TAG_FLAGS));
    program->options.native_16bit = has_flag(program->flags, FLAG_NATIVE_16BIT);
    program->options.resources_may_alias = !has_flag(program->flags, FLAG_NO_ALIASING);
    d->sizes = (struct ll_sizes){program->arena, program->options.native_16bit, {0}};
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        const struct ll_metadata *list = field_at(field_at(first, 3), class);
        for (uint32_t i = 0; i < field_count(list); i++)
            VEC_PUSH(program->arena, &program->resources[class],
                     read_resource(d, field_at(list, i), class));
    }
}

const char *describe_module(struct arena *arena, const struct ll_module *module,
                            struct description *description)
{
    struct description *d = description;
    *d = (struct description){.program.arena = arena};
    read_versions(d, module);
    uint32_t count = 0;
    struct map seen = {0};
    VEC_FOR_EACH (named, &module->named_metadata) {
        if (!text_equal(named->name, "dx.entryPoints") || d->malformed != NULL)
            continue;
        if (count++ == 0)
            read_flags_and_resources(d, named->node);
        if (d->program.stage == STAGE_COUNT || (is_library(&d->program) && count == 1))
            continue;
        read_entry(d, named->node);
        uint64_t function = pointer_key(VEC_LAST(&d->entries)->shader.function);
        expect(d, map_get(&seen, function) == NULL, "dx.entryPoints");
        map_put(arena, &seen, function, named);
    }
    expect(d, count == 1 || (count > 1 && is_library(&d->program)), "dx.entryPoints");
    return d->malformed;
}

struct words {
    const struct ll_value *array; /* NULL stands for zeros */
    uint32_t taken;
    bool fits;
};

static uint32_t take_word(struct words *words)
{
    if (words->array == NULL)
        return 0;
    words->fits &= words->taken < words->array->count;
    return words->fits ? (uint32_t)words->array->operands[words->taken++]->bits : 0;
}

static uint32_t take_count(struct words *words)
{
    uint32_t count = take_word(words);
    words->fits &= count <= MAX_COMPONENTS;
    return words->fits ? count : 0;
}

static void take_mask(struct words *words, struct component_mask *mask, uint32_t outputs)
{
    for (uint32_t i = 0; 32 * i < outputs; i++)
        mask->words[i] = take_word(words);
}

static struct component_mask *take_table(struct words *words, struct arena *arena, uint32_t inputs,
                                         uint32_t outputs)
{
    struct component_mask *table = ARENA_ARRAY(arena, struct component_mask, MAX_COMPONENTS);
    for (uint32_t i = 0; i < inputs; i++)
        take_mask(words, &table[i], outputs);
    return table;
}

static uint32_t take_outputs(struct words *words, const struct shader *shader,
                             struct dependence *dependence, uint32_t inputs)
{
    uint32_t outputs = take_count(words);
    if (has_flag(shader->program->flags, FLAG_VIEW_ID))
        take_mask(words, &dependence->on_view, outputs);
    dependence->on_input = take_table(words, shader->arena, inputs, outputs);
    return outputs;
}

bool describe_dependence(const struct ll_module *module, struct shader *shader)
{
    const struct ll_metadata *array = field_at(find_named(module, "dx.viewIdState"), 0);
    struct words words = {holds(array, LL_AGGREGATE) ? array->value : NULL, 0, true};
    uint32_t inputs = take_count(&words), outputs = 0;
    for (uint32_t stream = 0; stream < stream_count(shader); stream++)
        outputs = take_outputs(&words, shader, &shader->output_dependence[stream], inputs);
    if (writes_patch(shader))
        take_outputs(&words, shader, &shader->patch_dependence, inputs);
    else if (shader->stage == STAGE_DOMAIN)
        shader->output_dependence[0].on_patch_constant =
            take_table(&words, shader->arena, take_count(&words), outputs);
    return words.fits;
}
