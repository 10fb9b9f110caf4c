/* stages.c: the rules of single stages: on their properties, and on their own operations. */
#include "targets/dxil/validate/validator.h"

enum {
    FIRST_PATCH_PRIMITIVE = 8,
};

/* Zero for a primitive that is not known. */
static uint32_t vertices_of(uint32_t primitive)
{
    static const uint8_t counts[FIRST_PATCH_PRIMITIVE] = {0, 1, 2, 3, 0, 0, 4, 6};
    if (primitive < FIRST_PATCH_PRIMITIVE)
        return counts[primitive];
    uint32_t points = primitive - FIRST_PATCH_PRIMITIVE + 1;
    return points <= MAX_CONTROL_POINTS ? points : 0;
}

static void check_group(struct validator *v, const struct shader *shader)
{
    const uint32_t *threads = shader->properties.threads;
    bool is_mesh = stage_is_in(shader->stage, IN_MESH | IN_AMPLIFICATION);
    uint32_t most = is_mesh ? MAX_MESH_THREADS : MAX_GROUP_THREADS;
    for (uint32_t i = 0; i < 3; i++)
        REQUIRE(v, threads[i] - 1 < (i == 2 && !is_mesh ? MAX_GROUP_DEPTH : most),
                SmThreadGroupChannelRange);
    REQUIRE(v, threads[0] * threads[1] * threads[2] <= most, SmMaxTheadGroup);
}

static void check_wave_size(struct validator *v, const struct entry *entry)
{
    const uint32_t *size = entry->shader.properties.wave_size;
    REQUIRE(v, entry->wave_tag != TAG_WAVE_SIZE || v->model == 6 || v->model == 7,
            SmWaveSizeNeedsSM66or67);
    REQUIRE(v, entry->wave_tag != TAG_WAVE_RANGE || v->model >= 8, SmWaveSizeRangeNeedsSM68Plus);
    for (uint32_t i = 0; i < 3; i++)
        REQUIRE(v,
                size[i] == 0 || (size[i] >= 4 && size[i] <= 128 && (size[i] & (size[i] - 1)) == 0),
                SmWaveSizeValue);
    REQUIRE(v, size[1] == 0 || size[1] >= size[0], SmWaveSizeMaxGreaterThanMin);
    REQUIRE(v, size[2] == 0 || (size[2] >= size[0] && size[2] <= size[1]),
            SmWaveSizePreferredInRange);
}

static void check_geometry(struct validator *v, const struct shader *shader)
{
    const struct properties *p = &shader->properties;
    REQUIRE(v, p->max_vertices <= MAX_GEOMETRY_VERTICES, SmGSOutputVertexCountRange);
    REQUIRE(v, p->instances - 1 < MAX_GEOMETRY_INSTANCES, SmGSInstanceCountRange);
    REQUIRE(v, p->input_primitive == 0 || vertices_of(p->input_primitive) > 0,
            SmGSValidInputPrimitive);
    REQUIRE(v,
            p->output_topology == OUTPUT_POINT_LIST || p->output_topology == OUTPUT_LINE_STRIP ||
                p->output_topology == OUTPUT_TRIANGLE_STRIP,
            SmGSValidOutputPrimitiveTopology);
    REQUIRE(v,
            p->max_vertices * signature_scalars(&shader->signatures[SIGNATURE_OUTPUT]) <=
                MAX_GEOMETRY_SCALARS,
            SmGSTotalOutputVertexDataRange);
}

static void check_factors(struct validator *v, const struct shader *shader)
{
    const struct signature *patch = &shader->signatures[SIGNATURE_PATCH];
    const struct element *edges = find_element(patch, SV_EDGE_FACTOR);
    const struct element *inside = find_element(patch, SV_INSIDE_FACTOR);
    uint32_t domain = shader->properties.domain;
    REQUIRE(v, domain >= DOMAIN_ISOLINE && domain <= DOMAIN_QUAD, SmValidDomain);
    REQUIRE(v,
            shader->stage != STAGE_HULL ||
                (edges != NULL && (inside != NULL || domain == DOMAIN_ISOLINE)),
            SmTessFactorForDomain);
    REQUIRE(v, edges == NULL || (edges->rows == domain + 1 && edges->columns == 1),
            SmTessFactorSizeMatchDomain);
    REQUIRE(v, inside == NULL || (inside->rows == domain - 1 && inside->columns == 1),
            SmInsideTessFactorSizeMatchDomain);
}

static void check_hull(struct validator *v, const struct shader *shader)
{
    const struct properties *p = &shader->properties;
    REQUIRE(v, p->input_points <= MAX_CONTROL_POINTS, SmHSInputControlPointCountRange);
    REQUIRE(v, p->input_points > 0 || shader->signatures[SIGNATURE_INPUT].elements.count == 0,
            SmZeroHSInputControlPointWithInput);
    REQUIRE(v, p->output_points - 1 < MAX_CONTROL_POINTS, SmOutputControlPointCountRange);
    REQUIRE(v, p->partitioning != 0, MetaTessellatorPartition);
    REQUIRE(v, p->output_primitive - 1 < OUTPUT_COUNTERCLOCKWISE, MetaTessellatorOutputPrimitive);
    REQUIRE(v, p->max_tess_factor >= 1 && p->max_tess_factor <= MAX_TESS_FACTOR, MetaMaxTessFactor);
    if (p->domain == DOMAIN_ISOLINE)
        REQUIRE(v, p->output_primitive <= OUTPUT_LINE, SmIsoLineOutputPrimitiveMismatch);
    else
        REQUIRE(v, p->output_primitive != OUTPUT_LINE, SmTriOutputPrimitiveMismatch);
}

static void check_mesh(struct validator *v, const struct shader *shader)
{
    const struct properties *p = &shader->properties;
    const struct signature *vertex = &shader->signatures[SIGNATURE_OUTPUT];
    const struct signature *primitive = &shader->signatures[SIGNATURE_PATCH];
    REQUIRE(v, p->max_vertices <= MAX_MESH_ELEMENTS, SmMeshShaderMaxVertexCount);
    REQUIRE(v, p->max_primitives <= MAX_MESH_ELEMENTS, SmMeshShaderMaxPrimitiveCount);
    REQUIRE(v, p->payload_size <= MAX_MESH_PAYLOAD_SIZE, SmMeshShaderPayloadSize);
    REQUIRE(v, signature_rows(vertex, 0) + signature_rows(primitive, 0) <= MAX_ROWS,
            SmMeshTotalSigRowCount);
    uint64_t size = 4 * (signature_scalars(vertex) * align_up(p->max_vertices, MESH_GRANULE) +
                         signature_scalars(primitive) * align_up(p->max_primitives, MESH_GRANULE));
    REQUIRE(v, size <= MAX_MESH_OUTPUT_SIZE, SmMeshShaderOutputSize);
    REQUIRE(v, size + p->payload_size <= MAX_MESH_TOTAL_SIZE, SmMeshShaderInOutSize);
}

static void check_node(struct validator *v, const struct node *node)
{
    /* The scopes of records, by launch: dispatch, group, thread. */
    static const uint8_t scopes[] = {0, 3, 2, 1};
    REQUIRE(v, node->inputs.count <= 1, DeclMultipleNodeInputs);
    VEC_FOR_EACH (input, &node->inputs)
        REQUIRE(v,
                input->flags & PORT_EMPTY ||
                    (node->launch <= LAUNCH_THREAD &&
                     (input->flags >> PORT_SCOPE_SHIFT & 3) == scopes[node->launch]),
                DeclNodeLaunchInputType);
}

void check_properties(struct validator *v, const struct entry *entry)
{
    const struct shader *shader = &entry->shader;
    v->subject = entry->name;
    if (stage_is_in(shader->stage, IN_GROUPS))
        check_group(v, shader);
    check_wave_size(v, entry);
    if (shader->stage == STAGE_GEOMETRY)
        check_geometry(v, shader);
    else if (shader->stage == STAGE_HULL)
        check_hull(v, shader);
    else if (shader->stage == STAGE_DOMAIN)
        REQUIRE(v, shader->properties.input_points <= MAX_CONTROL_POINTS,
                SmDSInputControlPointCountRange);
    else if (shader->stage == STAGE_MESH)
        check_mesh(v, shader);
    else if (shader->stage == STAGE_NODE)
        check_node(v, &shader->node);
    if (is_tessellation(shader))
        check_factors(v, shader);
    v->subject = NULL;
}

/* The element that the call's first three arguments point into. */
static const struct element *accessed(struct validator *v, enum signature_kind kind)
{
    REQUIRE(v, v->entry != NULL, InstrSignatureOperationNotInEntry);
    const struct signature *signature = &v->entry->shader.signatures[kind];
    uint32_t id = constant_argument(v, 0), column = constant_argument(v, 2);
    REQUIRE(v, id < signature->elements.count, InstrOpConstRange);
    const struct element *element = signature->elements.items[id];
    const struct ll_value *row = call_argument(v->inst, 1);
    /* DXC lets a column be one too many. */
    REQUIRE_THAT(
        v, (row->kind != LL_NUMBER || row->bits < element->rows) && column <= element->columns,
        InstrOperandRange, element->name);
    v->entry->written[kind][id] |= 1U << column;
    return element;
}

static void check_input(struct validator *v, const struct ll_value *vertex)
{
    accessed(v, SIGNATURE_INPUT);
    const struct properties *p = &v->entry->shader.properties;
    if (!stage_is_in(v->stage, IN_PRIMITIVES))
        REQUIRE(v, is_undefined(vertex), SmOperand);
    else if (vertex->kind == LL_NUMBER)
        REQUIRE_THAT(v,
                     vertex->bits < (v->stage == STAGE_GEOMETRY ? vertices_of(p->input_primitive)
                                                                : p->input_points),
                     InstrOperandRange, "the vertex");
}

static void check_evaluation(struct validator *v)
{
    const struct element *element = accessed(v, SIGNATURE_INPUT);
    v->subject = element->name;
    if (v->inst->code == DX_AT_VERTEX) {
        REQUIRE(v, element->interpolation == INTERPOLATE_CONSTANT,
                InstrAttributeAtVertexNoInterpolation);
    } else {
        REQUIRE(v, element->interpolation > INTERPOLATE_CONSTANT, InstrEvalInterpolationMode);
        REQUIRE(v, element->semantic != SV_POSITION, InstrCannotPullPosition);
    }
    v->subject = NULL;
}

static bool is_in_patch_function(const struct validator *v)
{
    return v->entry != NULL && v->entry->shader.patch_function == v->demands->function;
}

/* That of the entry point at hand, which there must be. */
static const struct properties *own_properties(struct validator *v)
{
    REQUIRE(v, v->entry != NULL, InstrSignatureOperationNotInEntry);
    return &v->entry->shader.properties;
}

static uint32_t payload_size(struct validator *v, const struct ll_type *pointer)
{
    return ll_size_of(&v->description.sizes,
                      pointer->kind == LL_POINTER ? pointer->parts[0] : pointer);
}

/* Anywhere in an output's own block is early enough. */
static void find_mesh_counts(struct validator *v)
{
    for (const struct ll_value *inst = v->inst; inst != NULL && v->seen.mesh_counts == NULL;
         inst = inst->next) {
        if (inst->kind == LL_CALL && inst->code == DX_SET_MESH_COUNTS) {
            v->seen.mesh_counts = inst;
            v->seen.counts_block = v->block;
        }
    }
}

static void check_mesh_operation(struct validator *v, const struct ll_value *call)
{
    struct sightings *seen = &v->seen;
    if (v->entry == NULL)
        return;
    if (call->code == DX_SET_MESH_COUNTS) {
        REQUIRE(v, seen->mesh_counts == NULL || seen->mesh_counts == call,
                InstrMultipleSetMeshOutputCounts);
        find_mesh_counts(v);
    } else if (call->code == DX_MESH_PAYLOAD) {
        REQUIRE(v, seen->mesh_payload == NULL, InstrMultipleGetMeshPayload);
        REQUIRE(v, payload_size(v, call->type) <= own_properties(v)->payload_size,
                SmMeshShaderPayloadSizeDeclared);
        seen->mesh_payload = call;
    } else if (call->code == DX_DISPATCH_MESH) {
        REQUIRE(v, seen->dispatch == NULL, InstrNotOnceDispatchMesh);
        REQUIRE(v, !can_return_avoiding(v, v->block), InstrNonDominatingDispatchMesh);
        REQUIRE(v, payload_size(v, call_argument(call, 3)->type) <= MAX_MESH_PAYLOAD_SIZE,
                SmAmplificationShaderPayloadSize);
        seen->dispatch = call;
    } else {
        find_mesh_counts(v);
        REQUIRE(v, seen->mesh_counts != NULL && dominates(&v->flow, seen->counts_block, v->block),
                InstrNonDominatingSetMeshOutputCounts);
        if (call->code != DX_EMIT_INDICES)
            accessed(v, call->code == DX_STORE_VERTEX ? SIGNATURE_OUTPUT : SIGNATURE_PATCH);
    }
}

static void check_thread_value(struct validator *v, enum operation operation)
{
    if (v->stage != STAGE_NODE)
        return;
    enum node_launch launch = v->entry->shader.node.launch;
    REQUIRE(v,
            launch == LAUNCH_BROADCASTING ||
                (launch == LAUNCH_COALESCING && operation >= DX_GROUP_THREAD_ID),
            InstrSVConflictingLaunchMode);
}

void check_stage_operation(struct validator *v)
{
    const struct ll_value *call = v->inst;
    switch (call->code) {
    case DX_LOAD_INPUT:
        check_input(v, call_argument(call, 3));
        break;
    case DX_STORE_OUTPUT:
        accessed(v, SIGNATURE_OUTPUT);
        break;
    case DX_AT_OFFSET:
    case DX_AT_SAMPLE:
    case DX_AT_CENTROID:
    case DX_AT_VERTEX:
        check_evaluation(v);
        break;
    case DX_COVERAGE:
    case DX_INNER_COVERAGE:
        *(call->code == DX_COVERAGE ? &v->seen.coverage : &v->seen.inner_coverage) = true;
        REQUIRE(v, !v->seen.coverage || !v->seen.inner_coverage, SmPSCoverageAndInnerCoverage);
        break;
    case DX_EMIT_VERTEX:
    case DX_END_STRIP:
    case DX_EMIT_AND_END:
        REQUIRE_THAT(v,
                     constant_argument(v, 0) < IR_MAX_STREAMS &&
                         own_properties(v)->stream_mask >> constant_argument(v, 0) & 1,
                     InstrOperandRange, "the stream");
        break;
    case DX_OUTPUT_POINT_ID:
        REQUIRE(v, !is_in_patch_function(v), SmOpcodeInInvalidFunction);
        break;
    case DX_LOAD_OUTPUT_POINT:
    case DX_STORE_PATCH_CONSTANT:
        REQUIRE(v, is_in_patch_function(v), SmOpcodeInInvalidFunction);
        accessed(v, call->code == DX_LOAD_OUTPUT_POINT ? SIGNATURE_OUTPUT : SIGNATURE_PATCH);
        break;
    case DX_DOMAIN_LOCATION:
        REQUIRE(v, constant_argument(v, 0) < (own_properties(v)->domain == DOMAIN_QUAD ? 2 : 3),
                SmDomainLocationIdxOOB);
        break;
    case DX_THREAD_ID:
    case DX_GROUP_ID:
    case DX_GROUP_THREAD_ID:
    case DX_GROUP_INDEX:
        check_thread_value(v, call->code);
        break;
    default:
        if (call->code >= DX_SET_MESH_COUNTS && call->code <= DX_DISPATCH_MESH)
            check_mesh_operation(v, call);
    }
}
