/* built_ins.c: the table of system values, and the variables of built-ins. */
#include "targets/spirv/built_ins.h"

#define ROW(name, built_in, points, user_points, scalar, length)                    \
    {                                                                               \
        name, SpvBuiltIn##built_in, points, user_points, IR_##scalar, length, false \
    }
#define ARRAY_ROW(name, built_in, points, user_points, scalar, length)             \
    {                                                                              \
        name, SpvBuiltIn##built_in, points, user_points, IR_##scalar, length, true \
    }

enum {
    NOT_RASTERIZED = VS_IN | VERTICES_IN | HS_VERTEX_OUT | PATCH_DATA
};

static const struct system_value system_values[] = {
    ROW("SV_Position", Position, VERTEX_DATA, VS_IN | PATCH_DATA, F32, 4),
    ROW("SV_Position", FragCoord, PS_IN, 0, F32, 4),
    {.name = "SV_Target", .user_points = PS_OUT},
    ROW("SV_VertexID", VertexIndex, VS_IN, 0, U32, 1),
    ROW("SV_InstanceID", InstanceIndex, VS_IN, VERTEX_DATA | PS_IN, U32, 1),
    ROW("SV_DispatchThreadID", GlobalInvocationId, GROUP_IN, 0, U32, 3),
    ROW("SV_GroupID", WorkgroupId, GROUP_IN, 0, U32, 3),
    ROW("SV_GroupThreadID", LocalInvocationId, GROUP_IN, 0, U32, 3),
    ROW("SV_GroupIndex", LocalInvocationIndex, GROUP_IN, 0, U32, 1),
    ROW("SV_StartVertexLocation", BaseVertex, VS_IN, 0, U32, 1),
    ROW("SV_StartInstanceLocation", BaseInstance, VS_IN, 0, U32, 1),
    ROW("SV_Depth", FragDepth, PS_OUT, 0, F32, 1),
    ROW("SV_DepthGreaterEqual", FragDepth, PS_OUT, 0, F32, 1),
    ROW("SV_DepthLessEqual", FragDepth, PS_OUT, 0, F32, 1),
    ROW("SV_StencilRef", FragStencilRefEXT, PS_OUT, 0, U32, 1),
    ROW("SV_IsFrontFace", FrontFacing, PS_IN, GS_OUT, BOOL, 1),
    ROW("SV_SampleIndex", SampleId, PS_IN, 0, U32, 1),
    ROW("SV_InnerCoverage", FullyCoveredEXT, PS_IN, 0, BOOL, 1),
    ROW("SV_Barycentrics", BaryCoordKHR, PS_IN, 0, F32, 3),
    ROW("SV_ShadingRate", ShadingRateKHR, PS_IN, 0, U32, 1),
    ROW("SV_ShadingRate", PrimitiveShadingRateKHR, VS_OUT | GS_OUT | MS_PRIMITIVE_OUT, 0, U32, 1),
    ROW("SV_ViewID", ViewIndex, DRAW_IN | MS_IN, 0, U32, 1),
    ROW("SV_PrimitiveID", PrimitiveId, (DRAW_IN & ~VS_IN) | GS_OUT | MS_PRIMITIVE_OUT, 0, U32, 1),
    ROW("SV_RenderTargetArrayIndex", Layer, RASTERIZER_OUT | MS_PRIMITIVE_OUT | PS_IN,
        NOT_RASTERIZED, U32, 1),
    ROW("SV_ViewportArrayIndex", ViewportIndex, RASTERIZER_OUT | MS_PRIMITIVE_OUT | PS_IN,
        NOT_RASTERIZED, U32, 1),
    ROW("SV_CullPrimitive", CullPrimitiveEXT, MS_PRIMITIVE_OUT, 0, BOOL, 1),
    ROW("SV_GSInstanceID", InvocationId, GS_IN, 0, U32, 1),
    ROW("SV_OutputControlPointID", InvocationId, HS_IN, 0, U32, 1),
    ROW("SV_DomainLocation", TessCoord, DS_PATCH_IN, 0, F32, 3),
    ARRAY_ROW("SV_TessFactor", TessLevelOuter, PATCH_DATA, 0, F32, 4),
    ARRAY_ROW("SV_InsideTessFactor", TessLevelInner, PATCH_DATA, 0, F32, 2),
    ARRAY_ROW("SV_Coverage", SampleMask, PS_IN | PS_OUT, 0, U32, 1),
    ARRAY_ROW("SV_ClipDistance", ClipDistance, VERTEX_DATA | PS_IN, VS_IN | PATCH_DATA, F32, 0),
    ARRAY_ROW("SV_CullDistance", CullDistance, VERTEX_DATA | PS_IN, VS_IN | PATCH_DATA, F32, 0),
    ARRAY_ROW("ViewportMaskNV", ViewportMaskNV, MS_PRIMITIVE_OUT, 0, U32, 1),
    ROW("PointSize", PointSize, VERTEX_DATA, 0, F32, 1),
    ROW("HelperInvocation", HelperInvocation, PS_IN, 0, BOOL, 1),
    ROW("BaseVertex", BaseVertex, VS_IN, 0, U32, 1),
    ROW("BaseInstance", BaseInstance, VS_IN, 0, U32, 1),
    ROW("DrawIndex", DrawIndex, VS_IN | MS_IN | AS_IN, 0, U32, 1),
    ROW("DeviceIndex", DeviceIndex, DRAW_IN | GROUP_IN, 0, U32, 1),
};

#define NEEDS(built_in, capability, extension)                                            \
    {                                                                                     \
#built_in, SpvBuiltIn##built_in, SpvCapability##capability, EXTENSION_##extension \
    }

static const struct {
    char name[24];
    uint16_t built_in, capability;
    uint8_t extension;
} requirements[] = {
    NEEDS(ClipDistance, ClipDistance, NONE),
    NEEDS(CullDistance, CullDistance, NONE),
    NEEDS(SampleId, SampleRateShading, NONE),
    NEEDS(BaseVertex, DrawParameters, KHR_shader_draw_parameters),
    NEEDS(BaseInstance, DrawParameters, KHR_shader_draw_parameters),
    NEEDS(DrawIndex, DrawParameters, KHR_shader_draw_parameters),
    NEEDS(DeviceIndex, DeviceGroup, KHR_device_group),
    NEEDS(CullPrimitiveEXT, MeshShadingEXT, EXT_mesh_shader),
    NEEDS(ViewportMaskNV, MeshShadingNV, NV_mesh_shader),
    NEEDS(ViewIndex, MultiView, KHR_multiview),
    NEEDS(FragStencilRefEXT, StencilExportEXT, EXT_shader_stencil_export),
    NEEDS(FullyCoveredEXT, FragmentFullyCoveredEXT, EXT_fragment_fully_covered),
    NEEDS(BaryCoordKHR, FragmentBarycentricKHR, KHR_fragment_shader_barycentric),
    NEEDS(BaryCoordNoPerspKHR, FragmentBarycentricKHR, KHR_fragment_shader_barycentric),
    NEEDS(ShadingRateKHR, FragmentShadingRateKHR, KHR_fragment_shading_rate),
    NEEDS(PrimitiveShadingRateKHR, FragmentShadingRateKHR, KHR_fragment_shading_rate),
};

const struct system_value *spirv_system_value(const char *name, enum pipeline_point point)
{
    for (unsigned i = 0; i < COUNT_OF(system_values); i++) {
        const struct system_value *value = &system_values[i];
        if (((value->points | value->user_points) & point) &&
            text_equal_ignoring_case(value->name, name))
            return value;
    }
    return NULL;
}

/* These three were once the geometry stage's alone. */
static void declare_primitive_requirements(struct emitter *e, SpvBuiltIn built_in)
{
    bool is_layer = built_in == SpvBuiltInLayer;
    if (e->stage == STAGE_PIXEL || e->stage == STAGE_GEOMETRY ||
        (e->stage == STAGE_MESH && spirv_has_nvidia_meshes(e))) {
        spirv_capability(e, built_in == SpvBuiltInViewportIndex ? SpvCapabilityMultiViewport
                                                                : SpvCapabilityGeometry);
    } else if (built_in == SpvBuiltInPrimitiveId || e->stage == STAGE_MESH) {
        return;
    } else if (spirv_at_least(e, 5)) {
        spirv_capability(e, is_layer ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex);
    } else {
        spirv_extension(e, EXTENSION_EXT_shader_viewport_index_layer,
                        is_layer ? "SV_RenderTargetArrayIndex" : "SV_ViewportArrayIndex");
        spirv_capability(e, SpvCapabilityShaderViewportIndexLayerEXT);
    }
}

static void declare_requirements(struct emitter *e, SpvBuiltIn built_in)
{
    if (built_in == SpvBuiltInPrimitiveId || built_in == SpvBuiltInLayer ||
        built_in == SpvBuiltInViewportIndex)
        declare_primitive_requirements(e, built_in);
    for (unsigned i = 0; i < COUNT_OF(requirements); i++) {
        if (requirements[i].built_in != built_in)
            continue;
        spirv_extension(e, (enum spirv_extension)requirements[i].extension, requirements[i].name);
        spirv_capability(e, (SpvCapability)requirements[i].capability);
    }
}

void spirv_decorate_interpolation(struct emitter *e, spirv_id variable, uint32_t modifiers)
{
    if (modifiers & MODIFIER_NO_INTERPOLATION)
        DECORATE(e, variable, SpvDecorationFlat);
    if (modifiers & MODIFIER_NO_PERSPECTIVE)
        DECORATE(e, variable, SpvDecorationNoPerspective);
    if (modifiers & MODIFIER_SAMPLE) {
        spirv_capability(e, SpvCapabilitySampleRateShading);
        DECORATE(e, variable, SpvDecorationSample);
    } else if (modifiers & MODIFIER_CENTROID) {
        DECORATE(e, variable, SpvDecorationCentroid);
    }
}

static bool is_volatile(const struct emitter *e, SpvBuiltIn built_in)
{
    switch (built_in) {
    case SpvBuiltInHelperInvocation:
        return spirv_at_least(e, 6);
    case SpvBuiltInRayTmaxKHR:
        return e->stage == STAGE_INTERSECTION;
    case SpvBuiltInSubgroupSize:
    case SpvBuiltInSubgroupLocalInvocationId:
        return spirv_in_ray_pipeline(e);
    default:
        return false;
    }
}

struct place spirv_built_in_place(struct emitter *e, SpvBuiltIn built_in, SpvStorageClass storage,
                                  const struct ir_type *type, uint32_t modifiers)
{
    uint64_t key = (uint64_t)storage << 32 | built_in;
    struct place *place = map_get(&e->built_ins, key);
    if (place != NULL)
        return *place;
    place = ARENA_NEW(e->arena, struct place);
    map_put(e->arena, &e->built_ins, key, place);
    *place = spirv_declare_unshared(e, storage, type, NULL, 0);
    place->is_volatile = is_volatile(e, built_in);
    DECORATE(e, place->variable, SpvDecorationBuiltIn, built_in);
    declare_requirements(e, built_in);

    if (built_in == SpvBuiltInTessLevelOuter || built_in == SpvBuiltInTessLevelInner)
        DECORATE(e, place->variable, SpvDecorationPatch);
    if (place->is_volatile && !e->options.vulkan_memory_model)
        DECORATE(e, place->variable, SpvDecorationVolatile);
    if (e->stage == STAGE_PIXEL && storage == SpvStorageClassInput) {
        bool is_integer = ir_is_integer(type->kind == IR_TYPE_ARRAY ? type->element : type);
        spirv_decorate_interpolation(e, place->variable,
                                     is_integer
                                         ? MODIFIER_NO_INTERPOLATION
                                         : modifiers & (MODIFIER_SAMPLE | MODIFIER_CENTROID));
    }
    return *place;
}

spirv_id spirv_load_built_in(struct emitter *e, SpvBuiltIn built_in, enum ir_scalar scalar)
{
    const struct ir_type *type = ir_scalar_type(e->types, scalar);
    struct place place = spirv_built_in_place(e, built_in, SpvStorageClassInput, type, 0);
    return spirv_load(e, &place, type);
}
