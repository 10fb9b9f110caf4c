/* elements.c: the rules on signatures. */
#include "targets/dxil/validate/validator.h"

static enum signature_point point_of(enum stage stage, enum signature_kind kind)
{
    static const uint8_t points[STAGE_COUNT][SIGNATURE_COUNT] = {
        [STAGE_PIXEL] = {POINT_PIXEL_IN, POINT_PIXEL_OUT, POINT_COMPUTE_IN},
        [STAGE_VERTEX] = {POINT_VERTEX_IN, POINT_VERTEX_OUT, POINT_COMPUTE_IN},
        [STAGE_GEOMETRY] = {POINT_VERTEX_OUT, POINT_GEOMETRY_OUT, POINT_COMPUTE_IN},
        [STAGE_HULL] = {POINT_VERTEX_OUT, POINT_VERTEX_OUT, POINT_PATCH_OUT},
        [STAGE_DOMAIN] = {POINT_VERTEX_OUT, POINT_VERTEX_OUT, POINT_PATCH_OUT},
        [STAGE_MESH] = {POINT_MESH_IN, POINT_MESH_OUT, POINT_PRIMITIVE_OUT},
    };
    return points[stage][kind];
}

static enum role role_of(enum stage stage, enum signature_kind kind, enum semantic semantic)
{
    if (stage == STAGE_GEOMETRY && kind == SIGNATURE_INPUT && semantic == SV_PRIMITIVE_ID)
        return ROLE_SHADOW;
    return (enum role)semantic_info[semantic].roles[point_of(stage, kind)];
}

static bool is_float(enum component_type type)
{
    return type >= COMPONENT_F16 && type != COMPONENT_F64 && type <= COMPONENT_UNORM_F32;
}

static bool has_due_type(const struct element *e)
{
    if (e->semantic == SV_CULL_PRIMITIVE)
        return e->component == COMPONENT_I1 && e->columns == 1;
    switch (semantic_info[e->semantic].type) {
    case TAKES_ANY:
        return e->semantic == SV_USER || is_float(e->component) || e->component <= COMPONENT_U32;
    case TAKES_UINT:
        return (e->component == COMPONENT_U32 || e->component == COMPONENT_U16) && e->columns == 1;
    case TAKES_FLAG:
        return (e->component == COMPONENT_U32 || e->component == COMPONENT_I32) && e->columns == 1;
    case TAKES_FLOAT:
        return is_float(e->component) && e->columns == 1;
    case TAKES_WEIGHTS:
        return is_float(e->component) && e->columns == 3;
    case TAKES_POSITION:
        return is_float(e->component) && e->columns == 4;
    default:
        return is_float(e->component);
    }
}

static void check_meaning(struct validator *v, const struct element *e)
{
    REQUIRE(v, e->role != ROLE_INVALID && e->role != ROLE_OPERATION, SmSemantic);
    REQUIRE(v, e->row != NO_ROW || !needs_row(e->role), MetaSemanticShouldBeAllocated);
    REQUIRE(v, e->row == NO_ROW || needs_row(e->role), MetaSemanticShouldNotBeAllocated);
    REQUIRE(v, has_due_type(e), MetaSemanticCompType);
    if (e->semantic == SV_USER)
        return;
    REQUIRE(v, text_equal_ignoring_case(e->name, semantic_info[e->semantic].spelling),
            MetaSemaKindMatchesName);
    REQUIRE(v, e->rows == 1 || e->role == ROLE_CLIP || e->role == ROLE_FACTOR, MetaSystemValueRows);
    uint32_t last = e->role == ROLE_TARGET ? MAX_TARGETS - 1 : e->semantic == SV_BARYCENTRICS;
    REQUIRE(v, e->index <= last || e->role == ROLE_CLIP, MetaSemanticIndexMax);
    if (e->role == ROLE_TARGET) {
        REQUIRE(v, e->index == (uint32_t)e->row, SmPSTargetIndexMatchesRow);
        REQUIRE(v, e->column == 0, SmPSTargetCol0);
    }
}

static void check_interpolation(struct validator *v, const struct element *e, enum stage stage,
                                enum signature_kind kind)
{
    REQUIRE(v, e->interpolation <= INTERPOLATE_SCREEN_SAMPLE, MetaInterpModeValid);
    REQUIRE(v, e->interpolation <= INTERPOLATE_CONSTANT || e->component >= COMPONENT_F16,
            MetaIntegerInterpMode);
    if (kind == SIGNATURE_PATCH && stage == STAGE_MESH)
        REQUIRE(v, e->interpolation == INTERPOLATE_CONSTANT, SmConstantInterpMode);
    else if (kind == SIGNATURE_PATCH ||
             stage == (kind == SIGNATURE_INPUT ? STAGE_VERTEX : STAGE_PIXEL))
        REQUIRE(v, e->interpolation == INTERPOLATE_NONE, SmNoInterpMode);
    REQUIRE(v, e->semantic != SV_BARYCENTRICS || e->interpolation > INTERPOLATE_CONSTANT,
            MetaBarycentricsInterpolation);
}

static void check_element(struct validator *v, const struct shader *shader,
                          enum signature_kind kind, struct element *e)
{
    REQUIRE(v, *e->name != '\0' && strlen(e->name) <= MAX_SEMANTIC_LENGTH, MetaSemanticLen);
    REQUIRE(v, e->semantic < SEMANTIC_COUNT, MetaSemaKindValid);
    REQUIRE(v, e->component > 0 && e->component < COMPONENT_COUNT, MetaSignatureCompType);
    REQUIRE(v,
            e->columns - 1 < 4 &&
                (e->row == NO_ROW || ((uint32_t)e->row + (uint64_t)e->rows <= MAX_ROWS &&
                                      (uint32_t)e->column <= 4 - e->columns)),
            MetaSignatureOutOfRange);
    REQUIRE(v, e->stream < (kind == SIGNATURE_OUTPUT ? stream_count(shader) : 1),
            SmStreamIndexRange);
    REQUIRE(v, e->stream == 0 || shader->properties.output_topology == OUTPUT_POINT_LIST,
            SmMultiStreamMustBePoint);
    e->role = role_of(shader->stage, kind, e->semantic);
    check_interpolation(v, e, shader->stage, kind);
    check_meaning(v, e);
    if (e->semantic != SV_USER)
        e->name = semantic_info[e->semantic].spelling;
}

static bool shares_an_index(const struct element *a, const struct element *b)
{
    for (uint32_t i = 0; i < a->rows; i++)
        for (uint32_t k = 0; k < b->rows; k++)
            if (a->indices[i] == b->indices[k])
                return true;
    return false;
}

/* Of two elements that share a register. */
static void check_neighbours(struct validator *v, const struct element *left,
                             const struct element *right)
{
    REQUIRE(v, left->column + (int32_t)left->columns <= right->column, MetaSignatureOverlap);
    REQUIRE(v, !(shuns_ranges(left) && right->rows > 1) && !(shuns_ranges(right) && left->rows > 1),
            MetaSignatureIndexConflict);
    REQUIRE(v,
            left->interpolation == right->interpolation ||
                left->interpolation == INTERPOLATE_NONE || right->interpolation == INTERPOLATE_NONE,
            MetaInterpModeInOneRow);
    REQUIRE(v, left->is_16bit == right->is_16bit, MetaSignatureDataWidth);
    REQUIRE(v, rank_of(left) <= rank_of(right), MetaSignatureIllegalComponentOrder);
}

static void check_pair(struct validator *v, const struct element *a, const struct element *b)
{
    REQUIRE(v,
            a->semantic != b->semantic || !text_equal_ignoring_case(a->name, b->name) ||
                !shares_an_index(a, b),
            MetaNoSemanticOverlap);
    REQUIRE(v, !is_depth(a->semantic) || !is_depth(b->semantic), SmPSMultipleDepthSemantic);
    if (a->semantic == SV_BARYCENTRICS && b->semantic == SV_BARYCENTRICS)
        REQUIRE(v, is_on_screen(a->interpolation) != is_on_screen(b->interpolation),
                MetaBarycentricsTwoPerspectives);
    if (a->row != NO_ROW && b->row != NO_ROW && a->row < b->row + (int32_t)b->rows &&
        b->row < a->row + (int32_t)a->rows)
        check_neighbours(v, a->column < b->column ? a : b, a->column < b->column ? b : a);
}

static void check_signature(struct validator *v, const struct shader *shader,
                            enum signature_kind kind)
{
    const struct signature *signature = &shader->signatures[kind];
    uint64_t clip_rows[IR_MAX_STREAMS] = {0};
    VEC_FOR_EACH (item, &signature->elements) {
        struct element *e = *item;
        v->subject = e->name;
        REQUIRE(v, stage_is_in(shader->stage, IN_VIEWS), SmCSNoSignatures);
        check_element(v, shader, kind, e);
        for (struct element *const *other = signature->elements.items; other < item; other++)
            if ((*other)->stream == e->stream)
                check_pair(v, *other, e);
        if (e->role == ROLE_CLIP)
            clip_rows[e->stream] |= ((UINT64_C(1) << e->rows) - 1) << e->row;
        REQUIRE(v, __builtin_popcountll(clip_rows[e->stream]) <= MAX_CLIP_ROWS,
                MetaClipCullMaxRows);
    }
    v->subject = NULL;
}

void check_signatures(struct validator *v, const struct shader *shader)
{
    for (enum signature_kind kind = 0; kind < SIGNATURE_COUNT; kind++)
        check_signature(v, shader, kind);
    const struct signature *inputs = &shader->signatures[SIGNATURE_INPUT];
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    const struct element *position = find_element(inputs, SV_POSITION);
    if (position != NULL && !runs_for_each_sample(inputs) &&
        (find_element(outputs, SV_DEPTH_LESS) || find_element(outputs, SV_DEPTH_GREATER)))
        REQUIRE(v,
                position->interpolation == INTERPOLATE_NONE ||
                    position->interpolation == INTERPOLATE_SCREEN_CENTROID,
                SmPSConsistentInterp);
}

void check_written(struct validator *v, const struct entry *entry)
{
    enum signature_kind kind =
        entry->shader.stage == STAGE_HULL ? SIGNATURE_PATCH : SIGNATURE_OUTPUT;
    VEC_FOR_EACH (item, &entry->shader.signatures[kind].elements) {
        const struct element *e = *item;
        REQUIRE_THAT(v,
                     e->semantic == SV_USER || e->semantic == SV_TARGET ||
                         entry->written[kind][e->id] == (1U << e->columns) - 1,
                     SmUndefinedOutput, e->name);
    }
}
