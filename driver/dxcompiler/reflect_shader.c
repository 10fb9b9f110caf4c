/* reflect_shader.c: ID3D12ShaderReflection. */
#include "driver/dxcompiler/reflected.h"
#include "targets/dxil/reflect/counters.h"

enum {
    FEATURE_LEVEL_12 = 0xc000,
    PATCH_OF_NO_POINTS = 7, /* among the primitives */
};

static hresult COM_CALL describe(void *self, struct shader_desc *desc)
{
    return give_description(desc, &((const struct reflection *)self)->desc, sizeof *desc, false);
}

static void *COM_CALL buffer_at(void *self, uint32_t index)
{
    const struct reflection *shader = self;
    return index < shader->buffer_count ? &shader->buffers[index] : (void *)&missing_buffer;
}

static hresult parameter_at(const struct reflection *shader, enum signature_kind kind,
                            uint32_t index, struct parameter_desc *desc)
{
    if (desc == NULL || index >= shader->signatures[kind].count)
        return COM_INVALID_ARGUMENT;
    memcpy(desc, &shader->signatures[kind].rows[index], shader->parameter_size);
    return COM_OK;
}

static hresult COM_CALL input_at(void *self, uint32_t index, struct parameter_desc *desc)
{
    return parameter_at(self, SIGNATURE_INPUT, index, desc);
}

static hresult COM_CALL output_at(void *self, uint32_t index, struct parameter_desc *desc)
{
    return parameter_at(self, SIGNATURE_OUTPUT, index, desc);
}

static hresult COM_CALL patch_constant_at(void *self, uint32_t index, struct parameter_desc *desc)
{
    return parameter_at(self, SIGNATURE_PATCH, index, desc);
}

/* Of what only the byte code before DXIL had. */
static uint32_t COM_CALL zero_count(void *self)
{
    (void)self;
    return 0;
}

static uint32_t COM_CALL geometry_primitive(void *self)
{
    const struct shader_desc *desc = &((const struct reflection *)self)->desc;
    return desc->version >> 16 == STAGE_GEOMETRY ? desc->input_primitive : 0;
}

/* DXC says no for every shader. */
static com_bool COM_CALL is_per_sample(void *self)
{
    (void)self;
    return false;
}

static hresult COM_CALL feature_level(void *self, uint32_t *level)
{
    (void)self;
    return give_description(level, &(uint32_t){FEATURE_LEVEL_12}, sizeof *level, false);
}

static uint32_t COM_CALL threads(void *self, uint32_t *x, uint32_t *y, uint32_t *z)
{
    const uint32_t *sizes = ((const struct reflection *)self)->threads;
    uint32_t *wanted[] = {x, y, z};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        if (wanted[i] != NULL)
            *wanted[i] = sizes[i];
    return sizes[0] * sizes[1] * sizes[2];
}

static uint64_t COM_CALL features(void *self)
{
    return ((const struct reflection *)self)->features;
}

static const struct shader_methods methods = {
    .unknown = UNKNOWN_METHODS,
    .describe = describe,
    .buffer_at = buffer_at,
    .buffer_named = reflection_buffer_named,
    .binding_at = reflection_binding_at,
    .parameter_at = {input_at, output_at, patch_constant_at},
    .variable_named = reflection_variable_named,
    .binding_named = reflection_binding_named,
    .move_count = zero_count,
    .select_count = zero_count,
    .conversion_count = zero_count,
    .bitwise_count = zero_count,
    .geometry_primitive = geometry_primitive,
    .runs_for_each_sample = is_per_sample,
    .interface_slot_count = zero_count,
    .feature_level = feature_level,
    .threads = threads,
    .features = features,
};

/* A 16-bit component counts as one of minimum precision, even if it is native. */
static uint32_t register_component(enum component_type type)
{
    static const uint8_t widened[COMPONENT_COUNT] = {
        [COMPONENT_I1] = COMPONENT_U32,  [COMPONENT_U16] = COMPONENT_U32,
        [COMPONENT_U32] = COMPONENT_U32, [COMPONENT_I16] = COMPONENT_I32,
        [COMPONENT_I32] = COMPONENT_I32, [COMPONENT_F16] = COMPONENT_F32,
        [COMPONENT_F32] = COMPONENT_F32,
    };
    return container_component_type(widened[type], 0);
}

static const char *semantic_name(struct reflector *r, const struct element *element,
                                 enum semantic semantic)
{
    char *name = keep_text(r, element->name);
    for (char *letter = name; semantic != SV_USER && *letter != '\0'; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter = (char)(*letter - 'a' + 'A');
    return name;
}

/* Of its first row. Patch constants count as outputs, even in a domain shader. */
static struct parameter_desc describe_element(struct reflector *r, const struct shader *shader,
                                              const struct element *element, bool is_input)
{
    enum semantic semantic = element->semantic < SEMANTIC_COUNT ? element->semantic : SV_USER;
    enum component_type component = element->component < COMPONENT_COUNT ? element->component : 0;
    uint32_t shift = element->row == NO_ROW ? 0 : element->column & 3;
    uint32_t mask = ((1U << MIN(element->columns, 4)) - 1) << shift & 0xf;
    uint32_t usage = (uint32_t)element->used << shift & 0xf;
    if (!usage_is_in_metadata(r))
        usage = element->used != 0 ? mask : is_input ? 0 : mask ^ 0xf;
    return (struct parameter_desc){
        .semantic = semantic_name(r, element, semantic),
        .row = (uint32_t)element->row,
        /* Both factors of a line go by the code of the second. */
        .system_value = system_value_code(semantic, shader->properties.domain, 1),
        .component = register_component(component),
        .mask = (uint8_t)mask,
        .usage = (uint8_t)(is_input ? usage : usage ^ 0xf),
        .stream = element->stream,
        .min_precision = min_precision_code(component),
    };
}

static uint32_t reflect_signature(struct reflector *r, const struct shader *shader,
                                  enum signature_kind kind)
{
    struct reflected_signature *made = &r->made->signatures[kind];
    VEC_FOR_EACH (element, &shader->signatures[kind].elements)
        made->count += (*element)->rows;
    struct parameter_desc *next = made->rows = KEEP_ARRAY(r, struct parameter_desc, made->count);
    VEC_FOR_EACH (element, &shader->signatures[kind].elements) {
        struct parameter_desc desc = describe_element(r, shader, *element, kind == SIGNATURE_INPUT);
        for (uint32_t row = 0; row < (*element)->rows; row++, desc.row++) {
            desc.index = semantic_index(*element, row);
            *next++ = desc;
        }
    }
    return made->count;
}

static void read_counts(const struct ll_module *module, struct shader_desc *desc)
{
    const struct ll_metadata *list = find_named(module, "dx.counters");
    uint32_t counts[COUNT_NOTHING + 1] = {0};
    for (uint32_t i = 0; i < field_count(list); i += 2)
        if (field_at(list, i) != NULL && field_at(list, i)->text != NULL)
            counts[FIND_NAME(counter_spellings, field_at(list, i)->text)] =
                (uint32_t)number_at(list, i + 1);
    desc->counts = (struct code_counts){
        .instructions = counts[COUNT_ALL],
        .array_bytes =
            counts[COUNT_LOCAL_BYTES] + counts[COUNT_STATIC_BYTES] + counts[COUNT_SHARED_BYTES],
        .array_accesses = counts[COUNT_LOCAL_ACCESSES] + counts[COUNT_STATIC_ACCESSES] +
                          counts[COUNT_SHARED_ACCESSES],
        .samples = counts[COUNT_SAMPLE],
        .loads = counts[COUNT_LOAD],
        .comparing_samples = counts[COUNT_COMPARE],
        .biased_samples = counts[COUNT_BIAS],
        .gradient_samples = counts[COUNT_GRADIENT],
        .floats = counts[COUNT_FLOAT],
        .ints = counts[COUNT_INT],
        .uints = counts[COUNT_UINT],
        .branches = counts[COUNT_BRANCH],
    };
    desc->cuts = counts[COUNT_CUT];
    desc->emits = counts[COUNT_EMIT];
    desc->barriers = counts[COUNT_BARRIER];
    desc->atomics = counts[COUNT_ATOMIC];
    desc->stores = counts[COUNT_STORE];
}

static void describe_stage(const struct shader *shader, struct shader_desc *desc)
{
    const struct properties *p = &shader->properties;
    desc->instances = p->instances;
    desc->output_primitive = p->output_primitive;
    desc->partitioning = p->partitioning;
    desc->domain = p->domain;
    if (shader->stage == STAGE_GEOMETRY) {
        desc->input_primitive = p->input_primitive;
        desc->output_topology = p->output_topology;
        desc->max_vertices = p->max_vertices;
    } else if (shader->stage == STAGE_HULL) {
        desc->input_primitive = PATCH_OF_NO_POINTS + p->input_points;
        desc->control_points = p->output_points;
    } else {
        desc->control_points = p->input_points;
    }
}

void reflect_shader(struct reflector *r)
{
    const struct shader *shader = &r->description.entries.items[0]->shader;
    const struct ll_metadata *creator = field_at(find_named(r->module, "llvm.ident"), 0);
    struct reflection *made = r->made;
    made->object.methods = &methods;
    made->desc = (struct shader_desc){
        .version = program_version(r, shader->stage),
        .creator = creator != NULL && creator->text != NULL ? keep_text(r, creator->text) : NULL,
        .buffers = made->buffer_count,
        .bindings = made->binding_count,
        .inputs = reflect_signature(r, shader, SIGNATURE_INPUT),
        .outputs = reflect_signature(r, shader, SIGNATURE_OUTPUT),
        .patch_constants = reflect_signature(r, shader, SIGNATURE_PATCH),
    };
    read_counts(r->module, &made->desc);
    describe_stage(shader, &made->desc);
    memcpy(made->threads, shader->properties.threads, sizeof made->threads);
    made->features = required_features(r->description.program.flags) |
                     (shader->properties.early_depth_stencil ? FEATURE_EARLY_DEPTH : 0);
}
