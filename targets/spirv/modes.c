/* modes.c: an entry point's execution model and modes. */
#include "targets/spirv/emitter.h"

struct named_mode {
    uint8_t attribute;
    char text[16];
    uint8_t mode;
};

static const struct named_mode tessellation_modes[] = {
    {ATTRIBUTE_DOMAIN, "tri", SpvExecutionModeTriangles},
    {ATTRIBUTE_DOMAIN, "quad", SpvExecutionModeQuads},
    {ATTRIBUTE_DOMAIN, "isoline", SpvExecutionModeIsolines},
    {ATTRIBUTE_PARTITIONING, "integer", SpvExecutionModeSpacingEqual},
    {ATTRIBUTE_PARTITIONING, "fractional_even", SpvExecutionModeSpacingFractionalEven},
    {ATTRIBUTE_PARTITIONING, "fractional_odd", SpvExecutionModeSpacingFractionalOdd},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, "point", SpvExecutionModePointMode},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, "line", 0}, /* the domain says it all */
    {ATTRIBUTE_OUTPUT_TOPOLOGY, "triangle_cw", SpvExecutionModeVertexOrderCw},
    {ATTRIBUTE_OUTPUT_TOPOLOGY, "triangle_ccw", SpvExecutionModeVertexOrderCcw},
};

/* Of the attributes that say how a value changes, only one may speak for each. */
enum promise {
    PROMISE_NOTHING,
    PROMISE_FRONT_STENCIL,
    PROMISE_BACK_STENCIL,
    PROMISE_COUNT
};

#define EARLY_AND_LATE EXTENSION_AMD_shader_early_and_late_fragment_tests
#define STENCIL(attribute, mode, promise)                                        \
    {                                                                            \
        ATTRIBUTE_VK_STENCIL_##attribute, SpvExecutionModeStencilRef##mode##AMD, \
            SpvCapabilityStencilExportEXT, EARLY_AND_LATE, promise               \
    }

static const struct pixel_mode {
    uint16_t attribute, mode, capability;
    uint8_t extension, promise;
} pixel_modes[] = {
    {ATTRIBUTE_EARLY_DEPTH_STENCIL, SpvExecutionModeEarlyFragmentTests, SpvCapabilityShader,
     EXTENSION_NONE, PROMISE_NOTHING},
    {ATTRIBUTE_VK_DEPTH_UNCHANGED, SpvExecutionModeDepthUnchanged, SpvCapabilityShader,
     EXTENSION_NONE, PROMISE_NOTHING},
    {ATTRIBUTE_VK_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage,
     SpvCapabilitySampleMaskPostDepthCoverage, EXTENSION_KHR_post_depth_coverage, PROMISE_NOTHING},
    {ATTRIBUTE_VK_EARLY_AND_LATE_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD,
     SpvCapabilityShader, EARLY_AND_LATE, PROMISE_NOTHING},
    STENCIL(UNCHANGED_FRONT, UnchangedFront, PROMISE_FRONT_STENCIL),
    STENCIL(GREATER_FRONT, GreaterFront, PROMISE_FRONT_STENCIL),
    STENCIL(LESS_FRONT, LessFront, PROMISE_FRONT_STENCIL),
    STENCIL(UNCHANGED_BACK, UnchangedBack, PROMISE_BACK_STENCIL),
    STENCIL(GREATER_BACK, GreaterBack, PROMISE_BACK_STENCIL),
    STENCIL(LESS_BACK, LessBack, PROMISE_BACK_STENCIL),
};

static const struct attribute *find(const struct emitter *e, enum attribute_kind kind)
{
    return attribute_find(e->entry->function->attributes, kind);
}

/* An argument of an attribute that the stage cannot do without. */
static uint32_t required_number(struct emitter *e, enum attribute_kind kind, uint32_t index)
{
    const struct attribute *attribute = find(e, kind);
    if (attribute != NULL)
        return (uint32_t)attribute->arguments[index].integer;
    spirv_error(e, "a %s shader needs the attribute '%s'", stage_name(e->stage),
                attribute_info[kind].spelling);
    return 1;
}

static void declare_named_mode(struct emitter *e, enum attribute_kind kind)
{
    const struct attribute *attribute = find(e, kind);
    if (attribute == NULL)
        return;
    for (unsigned i = 0; i < COUNT_OF(tessellation_modes); i++) {
        const struct named_mode *named = &tessellation_modes[i];
        if (named->attribute == kind &&
            text_equal_ignoring_case(named->text, attribute->arguments[0].text)) {
            if (named->mode != 0)
                MODE(e, named->mode);
            return;
        }
    }
    diag_error(&e->context->diag, attribute->loc, "Vulkan has no %s '%s'",
               attribute_info[kind].spelling, attribute->arguments[0].text);
}

static SpvExecutionMode input_primitive_mode(uint32_t primitive)
{
    switch (primitive) {
    case MODIFIER_POINT:
        return SpvExecutionModeInputPoints;
    case MODIFIER_LINE:
        return SpvExecutionModeInputLines;
    case MODIFIER_LINE_ADJACENT:
        return SpvExecutionModeInputLinesAdjacency;
    case MODIFIER_TRIANGLE_ADJACENT:
        return SpvExecutionModeInputTrianglesAdjacency;
    default:
        return SpvExecutionModeTriangles;
    }
}

static void declare_geometry_modes(struct emitter *e)
{
    const struct ir_entry_point *entry = e->entry;
    if (entry->input_primitive == 0 || entry->streams[0] == TOPOLOGY_NONE)
        spirv_error(e, "a geometry shader needs an input primitive and an output stream");
    spirv_capability(e, SpvCapabilityGeometry);
    MODE(e, SpvExecutionModeOutputVertices, required_number(e, ATTRIBUTE_MAX_VERTEX_COUNT, 0));
    MODE(e, SpvExecutionModeInvocations,
         find(e, ATTRIBUTE_INSTANCE) != NULL ? required_number(e, ATTRIBUTE_INSTANCE, 0) : 1);
    MODE(e, input_primitive_mode(entry->input_primitive));
    MODE(e, entry->streams[0] == TOPOLOGY_POINTS  ? SpvExecutionModeOutputPoints
            : entry->streams[0] == TOPOLOGY_LINES ? SpvExecutionModeOutputLineStrip
                                                  : SpvExecutionModeOutputTriangleStrip);
}

static void meet_needs(struct emitter *e, const struct pixel_mode *row)
{
    const char *name = attribute_info[row->attribute].spelling;
    spirv_extension(e, (enum spirv_extension)row->extension, name);
    spirv_capability(e, (SpvCapability)row->capability);
    if (row->capability == SpvCapabilityStencilExportEXT)
        spirv_extension(e, EXTENSION_EXT_shader_stencil_export, name);
}

static void declare_pixel_modes(struct emitter *e)
{
    MODE(e, SpvExecutionModeOriginUpperLeft);
    const struct attribute *promises[PROMISE_COUNT] = {NULL};
    for (unsigned i = 0; i < COUNT_OF(pixel_modes); i++) {
        const struct pixel_mode *row = &pixel_modes[i];
        const struct attribute *attribute = find(e, (enum attribute_kind)row->attribute);
        if (attribute == NULL)
            continue;
        const char *name = attribute_info[row->attribute].spelling;
        if (row->promise != PROMISE_NOTHING && promises[row->promise] != NULL)
            diag_error(&e->context->diag, attribute->loc, "'%s' contradicts '%s'", name,
                       attribute_info[promises[row->promise]->kind].spelling);
        promises[row->promise] = attribute;
        meet_needs(e, row);
        MODE(e, row->mode);
    }
}

static void declare_group_size(struct emitter *e)
{
    MODE(e, SpvExecutionModeLocalSize, required_number(e, ATTRIBUTE_NUM_THREADS, 0),
         required_number(e, ATTRIBUTE_NUM_THREADS, 1),
         required_number(e, ATTRIBUTE_NUM_THREADS, 2));
}

static void declare_mesh_modes(struct emitter *e)
{
    spirv_need_meshes(e);
    declare_group_size(e);
    const struct attribute *attribute = find(e, ATTRIBUTE_OUTPUT_TOPOLOGY);
    const char *topology = attribute != NULL ? attribute->arguments[0].text : "";
    if (text_equal_ignoring_case(topology, "triangle"))
        MODE(e, SpvExecutionModeOutputTrianglesEXT);
    else if (text_equal_ignoring_case(topology, "line"))
        MODE(e, SpvExecutionModeOutputLinesEXT);
    else if (text_equal_ignoring_case(topology, "point"))
        MODE(e, SpvExecutionModeOutputPoints);
    else
        spirv_error(e, "a mesh shader needs the output topology 'point', 'line' or 'triangle'");
    if (e->entry->mesh_vertices == 0 || e->entry->mesh_primitives == 0)
        spirv_error(e, "Vulkan needs a mesh shader to have 'vertices' and 'indices' outputs");
    MODE(e, SpvExecutionModeOutputVertices, e->entry->mesh_vertices);
    MODE(e, SpvExecutionModeOutputPrimitivesEXT, e->entry->mesh_primitives);
}

static SpvExecutionModel declare_stage(struct emitter *e)
{
    switch (e->stage) {
    case STAGE_PIXEL:
        declare_pixel_modes(e);
        return SpvExecutionModelFragment;
    case STAGE_GEOMETRY:
        declare_geometry_modes(e);
        return SpvExecutionModelGeometry;
    case STAGE_HULL:
        spirv_capability(e, SpvCapabilityTessellation);
        declare_named_mode(e, ATTRIBUTE_DOMAIN);
        declare_named_mode(e, ATTRIBUTE_PARTITIONING);
        declare_named_mode(e, ATTRIBUTE_OUTPUT_TOPOLOGY);
        MODE(e, SpvExecutionModeOutputVertices,
             required_number(e, ATTRIBUTE_OUTPUT_CONTROL_POINTS, 0));
        return SpvExecutionModelTessellationControl;
    case STAGE_DOMAIN:
        spirv_capability(e, SpvCapabilityTessellation);
        declare_named_mode(e, ATTRIBUTE_DOMAIN);
        return SpvExecutionModelTessellationEvaluation;
    case STAGE_COMPUTE:
        declare_group_size(e);
        return SpvExecutionModelGLCompute;
    case STAGE_NODE:
        if (find(e, ATTRIBUTE_NUM_THREADS) != NULL)
            declare_group_size(e);
        else
            MODE(e, SpvExecutionModeLocalSize, 1, 1, 1);
        spirv_declare_node(e);
        return SpvExecutionModelGLCompute;
    case STAGE_VERTEX:
        return SpvExecutionModelVertex;
    case STAGE_MESH:
        declare_mesh_modes(e);
        return spirv_has_nvidia_meshes(e) ? SpvExecutionModelMeshNV : SpvExecutionModelMeshEXT;
    case STAGE_AMPLIFICATION:
        spirv_need_meshes(e);
        declare_group_size(e);
        return spirv_has_nvidia_meshes(e) ? SpvExecutionModelTaskNV : SpvExecutionModelTaskEXT;
    default:
        /* Both lists have the ray tracing stages in the same order. */
        spirv_need_ray_pipeline(e);
        return (SpvExecutionModel)(SpvExecutionModelRayGenerationKHR +
                                   (e->stage - STAGE_RAY_GENERATION));
    }
}

static bool reads_built_in(const struct emitter *e, SpvBuiltIn built_in)
{
    return map_get(&e->built_ins, (uint64_t)SpvStorageClassInput << 32 | built_in) != NULL;
}

/* Rasterizer-ordered views make the whole shader one critical section. */
static void declare_interlock(struct emitter *e)
{
    if (e->stage != STAGE_PIXEL)
        spirv_error(e, "only a pixel shader can use a rasterizer-ordered view");
    spirv_extension(e, EXTENSION_EXT_fragment_shader_interlock, "a rasterizer-ordered view");
    if (reads_built_in(e, SpvBuiltInShadingRateKHR)) {
        spirv_capability(e, SpvCapabilityFragmentShaderShadingRateInterlockEXT);
        MODE(e, SpvExecutionModeShadingRateInterlockOrderedEXT);
    } else if (reads_built_in(e, SpvBuiltInSampleId)) {
        spirv_capability(e, SpvCapabilityFragmentShaderSampleInterlockEXT);
        MODE(e, SpvExecutionModeSampleInterlockOrderedEXT);
    } else {
        spirv_capability(e, SpvCapabilityFragmentShaderPixelInterlockEXT);
        MODE(e, SpvExecutionModePixelInterlockOrderedEXT);
    }
}

void spirv_need_derivatives(struct emitter *e)
{
    if (e->stage == STAGE_PIXEL || e->stage == STAGE_LIBRARY)
        return;
    if (!spirv_has_groups(e) || (e->stage != STAGE_COMPUTE && spirv_has_nvidia_meshes(e))) {
        spirv_error(e, "a %s shader has no derivatives, which this needs", stage_name(e->stage));
        return;
    }
    spirv_extension(e,
                    e->options.allows[EXTENSION_KHR_compute_shader_derivatives] ||
                            !e->options.allows[EXTENSION_NV_compute_shader_derivatives]
                        ? EXTENSION_KHR_compute_shader_derivatives
                        : EXTENSION_NV_compute_shader_derivatives,
                    "a derivative in a compute shader");
    uint32_t size[3];
    for (uint32_t i = 0; i < COUNT_OF(size); i++)
        size[i] = required_number(e, ATTRIBUTE_NUM_THREADS, i);
    if (size[0] % 4 == 0 && size[1] == 1 && size[2] == 1) {
        spirv_capability(e, SpvCapabilityComputeDerivativeGroupLinearNV);
        MODE(e, SpvExecutionModeDerivativeGroupLinearNV);
    } else if (size[0] % 2 == 0 && size[1] % 2 == 0) {
        spirv_capability(e, SpvCapabilityComputeDerivativeGroupQuadsNV);
        MODE(e, SpvExecutionModeDerivativeGroupQuadsNV);
    } else {
        spirv_error(e, "derivatives need a thread group of (4n, 1, 1) or of (2n, 2m, k)");
    }
}

void spirv_need_demotion(struct emitter *e)
{
    spirv_extension(e, EXTENSION_EXT_demote_to_helper_invocation,
                    "a discard in the step of a loop");
    spirv_capability(e, SpvCapabilityDemoteToHelperInvocation);
}

static void declare_stated_mode(struct emitter *e, uint32_t mode)
{
    for (unsigned i = 0; i < COUNT_OF(pixel_modes); i++)
        if (pixel_modes[i].mode == mode)
            meet_needs(e, &pixel_modes[i]);
    MODE(e, mode);
}

static void declare_optional_modes(struct emitter *e)
{
    for (const struct attribute *at = e->entry->function->attributes; at != NULL; at = at->next)
        if (at->kind == ATTRIBUTE_VK_EXECUTION_MODE)
            declare_stated_mode(e, (uint32_t)at->arguments[0].integer);
    if (e->is_interlocked)
        declare_interlock(e);
    bool includes_helpers =
        e->stage == STAGE_PIXEL && find(e, ATTRIBUTE_WAVE_OPS_INCLUDE_HELPER_LANES) != NULL;
    if (includes_helpers) {
        spirv_extension(e, EXTENSION_KHR_quad_control, "[WaveOpsIncludeHelperLanes]");
        spirv_capability(e, (SpvCapability)SPIRV_CAPABILITY_QUAD_CONTROL);
        MODE(e, SPIRV_MODE_REQUIRE_FULL_QUADS);
    }
    if (e->options.maximal_reconvergence || includes_helpers) {
        spirv_extension(e, EXTENSION_KHR_maximal_reconvergence, "maximal reconvergence");
        MODE(e, SPIRV_MODE_MAXIMALLY_RECONVERGES);
    }
    if (e->module->settings.all_precise) {
        spirv_extension(e, EXTENSION_KHR_float_controls, "-Gis");
        spirv_capability(e, SpvCapabilitySignedZeroInfNanPreserve);
        MODE(e, SpvExecutionModeSignedZeroInfNanPreserve, 32);
    }
}

SpvExecutionModel spirv_declare_modes(struct emitter *e)
{
    declare_optional_modes(e);
    return declare_stage(e);
}
