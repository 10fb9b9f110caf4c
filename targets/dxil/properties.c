/* properties.c: reads and checks the attributes of an entry point. */
#include "targets/dxil/shader.h"

enum {
    WORD_SIZE = 16,
    PATCH_PRIMITIVES = 7, /* plus the number of control points */
};

static const struct attribute *find(const struct shader *shader, enum attribute_kind kind)
{
    return attribute_find(shader->source->attributes, kind);
}

static const struct attribute *require(struct shader *shader, enum attribute_kind kind)
{
    const struct attribute *attribute = find(shader, kind);
    if (attribute == NULL)
        diag_error(shader->diag, shader->source->loc, "a %s shader needs the attribute '%s'",
                   stage_name(shader->stage), attribute_info[kind].spelling);
    return attribute;
}

uint32_t attribute_integer(struct shader *shader, const struct attribute *attribute, uint32_t index,
                           uint32_t least, uint32_t most)
{
    if (attribute == NULL)
        return least;
    int64_t value = attribute->arguments[index].integer;
    if (value >= least && value <= most)
        return (uint32_t)value;
    diag_error(shader->diag, attribute->loc, "argument %u of '%s' must be from %u to %u", index + 1,
               attribute_info[attribute->kind].spelling, least, most);
    return least;
}

/* Which of the words the attribute names, counted from one. */
static uint32_t choice(struct shader *shader, enum attribute_kind kind,
                       const char (*words)[WORD_SIZE], uint32_t count)
{
    const struct attribute *attribute = require(shader, kind);
    if (attribute == NULL)
        return 0;
    for (uint32_t i = 0; i < count; i++)
        if (text_equal_ignoring_case(attribute->arguments[0].text, words[i]))
            return i + 1;
    diag_error(shader->diag, attribute->loc, "'%s' is not a valid argument of '%s'",
               attribute->arguments[0].text, attribute_info[kind].spelling);
    return 0;
}

static void read_wave_size(struct shader *shader, const struct attribute *attribute)
{
    uint32_t *size = shader->properties.wave_size;
    uint32_t needed = attribute->count > 1 ? 8 : 6;
    if (shader->program->options.model < needed)
        diag_error(shader->diag, attribute->loc, "%s needs shader model 6.%u",
                   needed == 8 ? "a range of wave sizes" : "'WaveSize'", needed);
    for (uint32_t i = 0; i < attribute->count; i++) {
        size[i] =
            attribute_integer(shader, attribute, i, i == 0 ? 4 : size[0], i == 2 ? size[1] : 128);
        if (size[i] & (size[i] - 1))
            diag_error(shader->diag, attribute->loc, "a wave size must be a power of two");
    }
    if (size[1] == size[0])
        size[1] = size[2] = 0;
}

static void read_threads(struct shader *shader)
{
    uint32_t *threads = shader->properties.threads;
    bool is_small = stage_is_in(shader->stage, IN_MESH | IN_AMPLIFICATION);
    uint32_t limit = is_small ? MAX_MESH_THREADS : MAX_GROUP_THREADS;
    const struct attribute *attribute = shader->node.launch == LAUNCH_THREAD
                                            ? find(shader, ATTRIBUTE_NUM_THREADS)
                                            : require(shader, ATTRIBUTE_NUM_THREADS);
    for (uint32_t i = 0; i < 3; i++)
        threads[i] = attribute_integer(shader, attribute, i, 1,
                                       i == 2 && !is_small ? MAX_GROUP_DEPTH : limit);
    if (threads[0] * threads[1] * threads[2] > limit)
        diag_error(shader->diag, attribute->loc, "a group has %u threads; the limit is %u",
                   threads[0] * threads[1] * threads[2], limit);
    if (!is_small && find(shader, ATTRIBUTE_WAVE_SIZE) != NULL)
        read_wave_size(shader, find(shader, ATTRIBUTE_WAVE_SIZE));
}

static void read_mesh(struct shader *shader)
{
    static const char topologies[][WORD_SIZE] = {"line", "triangle"};
    struct properties *properties = &shader->properties;
    properties->output_topology =
        choice(shader, ATTRIBUTE_OUTPUT_TOPOLOGY, topologies, COUNT_OF(topologies));
    properties->max_vertices = shader->entry->mesh_vertices;
    properties->max_primitives = shader->entry->mesh_primitives;
    if (MAX(properties->max_vertices, properties->max_primitives) > MAX_MESH_ELEMENTS)
        diag_error(shader->diag, shader->source->loc,
                   "a mesh can have at most %d vertices and as many primitives", MAX_MESH_ELEMENTS);
}

static void measure_parameters(struct shader *shader)
{
    struct program *program = shader->program;
    VEC_FOR_EACH (item, &shader->variables) {
        const struct ir_global *global = *item;
        if (global->space < SPACE_MESH_PAYLOAD || global->space == SPACE_NODE)
            continue;
        uint32_t size = layout_size(&program->layouts, RULE_PACKED, global->type, false);
        *(global->space == SPACE_HIT_ATTRIBUTES ? &shader->properties.attributes_size
                                                : &shader->properties.payload_size) = size;
        if (global->space == SPACE_MESH_PAYLOAD && size > MAX_MESH_PAYLOAD_SIZE)
            diag_error(shader->diag, global->loc, "this payload takes %u bytes; the limit is %d",
                       size, MAX_MESH_PAYLOAD_SIZE);
    }
}

uint32_t first_model(enum stage stage)
{
    if (stage <= STAGE_COMPUTE)
        return 0;
    return stage == STAGE_NODE ? 8 : stage >= STAGE_MESH ? 5 : 3;
}

static void read_geometry(struct shader *shader)
{
    static const uint8_t topologies[] = {[TOPOLOGY_POINTS] = OUTPUT_POINT_LIST,
                                         [TOPOLOGY_LINES] = OUTPUT_LINE_STRIP,
                                         [TOPOLOGY_TRIANGLES] = OUTPUT_TRIANGLE_STRIP};
    static const struct {
        uint32_t modifier;
        uint8_t code;
    } primitives[] = {{MODIFIER_POINT, 1},
                      {MODIFIER_LINE, 2},
                      {MODIFIER_TRIANGLE, 3},
                      {MODIFIER_LINE_ADJACENT, 6},
                      {MODIFIER_TRIANGLE_ADJACENT, 7}};
    const struct ir_entry_point *entry = shader->entry;
    struct properties *properties = &shader->properties;
    properties->max_vertices = attribute_integer(
        shader, require(shader, ATTRIBUTE_MAX_VERTEX_COUNT), 0, 1, MAX_GEOMETRY_VERTICES);
    properties->instances =
        attribute_integer(shader, find(shader, ATTRIBUTE_INSTANCE), 0, 1, MAX_GEOMETRY_INSTANCES);
    if (entry->input_vertices != 0)
        properties->input_primitive = PATCH_PRIMITIVES + entry->input_vertices;
    for (size_t i = 0; i < COUNT_OF(primitives); i++)
        if (entry->input_primitive == primitives[i].modifier)
            properties->input_primitive = primitives[i].code;

    bool only_points = true;
    for (uint32_t i = 0; i < IR_MAX_STREAMS; i++) {
        if (entry->streams[i] == TOPOLOGY_NONE)
            continue;
        properties->stream_mask |= 1U << i;
        properties->output_topology = topologies[entry->streams[i]];
        only_points &= entry->streams[i] == TOPOLOGY_POINTS;
    }
    if (properties->stream_mask == 0)
        diag_error(shader->diag, entry->function->loc, "a geometry shader needs an output stream");
    else if (properties->stream_mask > 1 && !only_points)
        diag_error(shader->diag, entry->function->loc,
                   "a geometry shader with several streams must output points to each");
}

static void read_hull(struct shader *shader)
{
    static const char partitionings[][WORD_SIZE] = {"integer", "pow2", "fractional_odd",
                                                    "fractional_even"};
    static const char primitives[][WORD_SIZE] = {"point", "line", "triangle_cw", "triangle_ccw"};
    struct properties *properties = &shader->properties;
    require(shader, ATTRIBUTE_PATCH_CONSTANT_FUNC);
    properties->input_points = MAX(properties->input_points, 1);
    properties->partitioning =
        choice(shader, ATTRIBUTE_PARTITIONING, partitionings, COUNT_OF(partitionings));
    properties->output_primitive =
        choice(shader, ATTRIBUTE_OUTPUT_TOPOLOGY, primitives, COUNT_OF(primitives));
    properties->output_points = attribute_integer(
        shader, require(shader, ATTRIBUTE_OUTPUT_CONTROL_POINTS), 0, 1, MAX_CONTROL_POINTS);
    if (properties->domain != 0 && properties->output_primitive > OUTPUT_POINT &&
        (properties->output_primitive == OUTPUT_LINE) != (properties->domain == DOMAIN_ISOLINE))
        diag_error(shader->diag, find(shader, ATTRIBUTE_OUTPUT_TOPOLOGY)->loc,
                   "this output topology does not suit the domain");

    const struct attribute *limit = find(shader, ATTRIBUTE_MAX_TESS_FACTOR);
    double factor = limit != NULL ? limit->arguments[0].real : MAX_TESS_FACTOR;
    if (factor >= 1 && factor <= MAX_TESS_FACTOR)
        properties->max_tess_factor = (float)factor;
    else
        diag_error(shader->diag, limit->loc, "'maxtessfactor' must be from 1 to %d",
                   MAX_TESS_FACTOR);
}

void read_properties(struct shader *shader)
{
    static const char domains[][WORD_SIZE] = {"isoline", "tri", "quad"};
    struct properties *properties = &shader->properties;
    properties->input_points = shader->entry->input_vertices;
    properties->early_depth_stencil =
        shader->stage == STAGE_PIXEL && find(shader, ATTRIBUTE_EARLY_DEPTH_STENCIL) != NULL;
    properties->waves_include_helpers =
        shader->program->options.model >= 7 &&
        find(shader, ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES) != NULL;
    if (is_tessellation(shader)) {
        properties->domain = choice(shader, ATTRIBUTE_DOMAIN, domains, COUNT_OF(domains));
        if (properties->input_points > MAX_CONTROL_POINTS)
            diag_error(shader->diag, shader->source->loc,
                       "a patch has %u control points; the limit is %d", properties->input_points,
                       MAX_CONTROL_POINTS);
    }
    if (shader->program->options.model < first_model(shader->stage))
        diag_error(shader->diag, shader->source->loc, "a %s shader needs shader model 6.%u",
                   stage_name(shader->stage), first_model(shader->stage));
    measure_parameters(shader);
    if (shader->stage == STAGE_NODE)
        read_node(shader);
    if (stage_is_in(shader->stage, IN_GROUPS))
        read_threads(shader);
    if (shader->stage == STAGE_MESH)
        read_mesh(shader);
    else if (shader->stage == STAGE_GEOMETRY)
        read_geometry(shader);
    else if (shader->stage == STAGE_HULL)
        read_hull(shader);
}
