/* access.c: the rules on handles, and on the operations that use them. */
#include "targets/dxil/validate/validator.h"

#define KINDS(first, last) ((2U << KIND_##last) - (1U << KIND_##first))
#define KIND(kind) KINDS(kind, kind)

enum {
    MULTISAMPLED = KIND(TEXTURE_2D_MS) | KIND(TEXTURE_2D_MS_ARRAY),
    CUBES = KIND(TEXTURE_CUBE) | KIND(TEXTURE_CUBE_ARRAY),
    TEXTURES = KINDS(TEXTURE_1D, TEXTURE_CUBE_ARRAY),
    SAMPLED = TEXTURES & ~MULTISAMPLED,
    GATHERED = CUBES | KIND(TEXTURE_2D) | KIND(TEXTURE_2D_ARRAY),
    TYPED_BUFFERS = KIND(TYPED_BUFFER) | KIND(TEXTURE_BUFFER),
    RAW_BUFFERS = KINDS(RAW_BUFFER, STRUCTURED_BUFFER),

    FIRST_COORDINATE = 2,
    FIRST_SAMPLE_OFFSET = 6,
    FIRST_LOAD_OFFSET = 5,
};

static const struct {
    uint8_t axes, has_layers;
} shapes[KIND_TYPED_BUFFER] = {
    [KIND_TEXTURE_1D] = {1, false},    [KIND_TEXTURE_1D_ARRAY] = {1, true},
    [KIND_TEXTURE_2D] = {2, false},    [KIND_TEXTURE_2D_ARRAY] = {2, true},
    [KIND_TEXTURE_2D_MS] = {2, false}, [KIND_TEXTURE_2D_MS_ARRAY] = {2, true},
    [KIND_TEXTURE_CUBE] = {3, false},  [KIND_TEXTURE_CUBE_ARRAY] = {3, true},
    [KIND_TEXTURE_3D] = {3, false},
};

/* As `annotateHandle` states it. */
struct handle {
    uint8_t kind;
    bool is_uav, compares_or_counts;
    uint32_t content; /* a size; or a component type, in the lowest byte */
};

static bool is_one_of(struct handle handle, uint32_t kinds)
{
    return handle.kind < 32 && kinds >> handle.kind & 1;
}

static uint32_t word_of(const struct ll_value *constant, uint32_t index)
{
    return index < constant->count ? (uint32_t)constant->operands[index]->bits : 0;
}

static const struct resource *resource_of(const struct validator *v, const struct ll_value *maker)
{
    const struct program *program = &v->description.program;
    if (maker->code == DX_CREATE_HANDLE)
        return program->resources[call_argument(maker, 0)->bits]
            .items[call_argument(maker, 1)->bits];
    if (maker->code != DX_LIBRARY_HANDLE || call_argument(maker, 0)->kind != LL_LOAD)
        return NULL;
    return map_get(&program->resource_of_symbol,
                   pointer_key(ll_root(call_argument(maker, 0)->operands[0])));
}

static struct handle handle_at(struct validator *v, const struct ll_value *call, uint32_t index)
{
    const struct ll_value *maker = call_argument(call, index);
    uint32_t words[2];
    if (maker->code == DX_ANNOTATE_HANDLE) {
        words[0] = word_of(call_argument(maker, 1), 0);
        words[1] = word_of(call_argument(maker, 1), 1);
    } else {
        const struct resource *resource = resource_of(v, maker);
        REQUIRE(v, resource != NULL, InstrHandleNotFromCreateHandle);
        resource_properties(resource, words);
    }
    return (struct handle){(uint8_t)words[0], words[0] & PROPERTY_UAV,
                           words[0] & PROPERTY_COMPARES_OR_COUNTS, words[1]};
}

static void check_index(struct validator *v, const struct ll_value *index, uint32_t first,
                        uint32_t last)
{
    REQUIRE(v, index->kind != LL_NUMBER || (index->bits >= first && index->bits <= last),
            InstrOpConstRange);
}

static void check_creation(struct validator *v, const struct ll_value *call)
{
    REQUIRE(v, !v->is_library && v->model < 6, SmOpcodeInInvalidFunction);
    uint32_t class = constant_argument(v, 0), id = constant_argument(v, 1);
    REQUIRE(v, class < CLASS_COUNT && id < v->description.program.resources[class].count,
            InstrOpConstRange);
    const struct resource *resource = resource_of(v, call);
    REQUIRE(v, as_binding(resource)->dimensions > 0 || call_argument(call, 2)->kind == LL_NUMBER,
            InstrOpConstRange);
    check_index(v, call_argument(call, 2), resource->first, resource_last(resource));
}

/* Exactly the first `used` of `count` arguments must be defined. */
static void check_coordinates(struct validator *v, uint32_t count, uint32_t used)
{
    for (uint32_t i = 0; i < count; i++) {
        bool is_given = !is_undefined(call_argument(v->inst, FIRST_COORDINATE + i));
        REQUIRE(v, is_given || i >= used, InstrResourceCoordinateMiss);
        REQUIRE(v, !is_given || i < used, InstrResourceCoordinateTooMany);
    }
}

static void check_offsets(struct validator *v, struct handle texture, uint32_t first, bool gathers)
{
    uint32_t used = is_one_of(texture, CUBES) ? 0 : shapes[texture.kind].axes;
    bool has_any = !is_undefined(call_argument(v->inst, first));
    for (uint32_t i = 0; i < (gathers ? 2 : 3); i++) {
        const struct ll_value *offset = call_argument(v->inst, first + i);
        if (i >= used && (i > 0 || gathers)) {
            REQUIRE(v, is_undefined(offset), InstrResourceOffsetTooMany);
        } else if (has_any) {
            REQUIRE(v, !is_undefined(offset), InstrResourceOffsetMiss);
            REQUIRE(v,
                    gathers || v->model >= 7 ||
                        (offset->kind == LL_NUMBER && (uint32_t)offset->bits + 8 < 16),
                    InstrTextureOffset);
        }
    }
}

static struct handle check_sampler(struct validator *v, bool compares)
{
    struct handle texture = handle_at(v, v->inst, 0), sampler = handle_at(v, v->inst, 1);
    bool suits = sampler.kind == KIND_SAMPLER && sampler.compares_or_counts == compares;
    REQUIRE(v, suits || compares, InstrSamplerModeForSample);
    REQUIRE(v, suits, InstrSamplerModeForSampleC);
    REQUIRE(v, !texture.is_uav, InstrResourceClassForSamplerGather);
    return texture;
}

static void check_sample(struct validator *v, const struct ll_value *call)
{
    bool compares = call->code > DX_SAMPLE_GRAD;
    struct handle texture = check_sampler(v, compares);
    REQUIRE(v, is_one_of(texture, SAMPLED) || compares, InstrResourceKindForSample);
    REQUIRE(v, is_one_of(texture, SAMPLED & ~KIND(TEXTURE_3D)) || !compares,
            InstrResourceKindForSampleC);
    uint8_t component = (uint8_t)texture.content;
    REQUIRE(v,
            component >= COMPONENT_F16 ? component != COMPONENT_F64
                                       : component <= COMPONENT_U32 && v->model >= 7 && !compares,
            InstrSampleCompType);
    check_coordinates(v, 4, shapes[texture.kind].axes + shapes[texture.kind].has_layers);
    check_offsets(v, texture, FIRST_SAMPLE_OFFSET, false);
    const struct ll_value *bias = call->operands[call->count - 2];
    if ((call->code == DX_SAMPLE_BIAS || call->code == DX_COMPARE_BIAS) && bias->kind == LL_NUMBER)
        REQUIRE(v, !(ll_real_value(bias) < -16 || ll_real_value(bias) > 15.99F),
                InstrImmBiasForSampleB);
}

static void check_gather(struct validator *v, const struct ll_value *call)
{
    struct handle texture = check_sampler(v, call->code == DX_GATHER_COMPARE);
    REQUIRE(v, is_one_of(texture, GATHERED), InstrResourceKindForGather);
    check_coordinates(v, 4, shapes[texture.kind].axes + shapes[texture.kind].has_layers);
    check_offsets(v, texture, FIRST_SAMPLE_OFFSET, true);
}

static void check_level_of_detail(struct validator *v, const struct ll_value *call)
{
    bool compares = handle_at(v, call, 1).compares_or_counts;
    REQUIRE(v, !compares || v->model >= 8, InstrSamplerModeForLOD);
    struct handle texture = check_sampler(v, compares);
    REQUIRE(v, is_one_of(texture, SAMPLED), InstrResourceKindForCalcLOD);
    check_coordinates(v, 3, shapes[texture.kind].axes);
}

static void check_texture_load(struct validator *v, const struct ll_value *call)
{
    struct handle texture = handle_at(v, call, 0);
    bool has_level = !is_undefined(call_argument(call, 1));
    REQUIRE(v, is_one_of(texture, TEXTURES & ~CUBES), InstrResourceKindForTextureLoad);
    if (is_one_of(texture, MULTISAMPLED))
        REQUIRE(v, has_level, InstrSampleIndexForLoad2DMS);
    else
        REQUIRE(v, !has_level || !texture.is_uav, InstrMipOnUAVLoad);
    for (uint32_t i = 0; i < 3 && texture.is_uav; i++)
        REQUIRE(v, is_undefined(call_argument(call, FIRST_LOAD_OFFSET + i)), InstrOffsetOnUAVLoad);
    check_offsets(v, texture, FIRST_LOAD_OFFSET, false);
}

/* Four values, from argument `first` on, and then their mask. */
static void check_stored(struct validator *v, struct handle resource, uint32_t first)
{
    uint32_t mask = constant_argument(v, first + 4), given = 0;
    for (uint32_t i = 0; i < 4; i++)
        given |= (uint32_t)!is_undefined(call_argument(v->inst, first + i)) << i;
    REQUIRE(v, resource.is_uav, InstrResourceClassForUAVStore);
    REQUIRE(v, mask == 0xf || is_one_of(resource, RAW_BUFFERS), InstrWriteMaskForTypedUAVStore);
    REQUIRE(v, mask != 0 && mask <= 0xf && (mask & (mask + 1)) == 0, InstrWriteMaskGapForUAV);
    REQUIRE(v, (mask & ~given) == 0, InstrUndefinedValueForUAVStore);
    REQUIRE(v, mask == given, InstrWriteMaskMatchValueForUAVStore);
}

static void check_buffer(struct validator *v, const struct ll_value *call)
{
    struct handle buffer = handle_at(v, call, 0);
    bool is_raw = call->code != DX_BUFFER_LOAD && call->code != DX_BUFFER_STORE;
    REQUIRE(v, is_one_of(buffer, RAW_BUFFERS | (is_raw ? 0 : TYPED_BUFFERS)),
            InstrResourceKindForBufferLoadStore);
    if (buffer.kind == KIND_STRUCTURED_BUFFER)
        REQUIRE(v, !is_undefined(call_argument(call, 2)), InstrCoordinateCountForStructBuf);
    else
        REQUIRE(v, is_undefined(call_argument(call, 2)), InstrCoordinateCountForRawTypedBuf);
    if (call->code == DX_BUFFER_STORE || call->code == DX_RAW_STORE)
        check_stored(v, buffer, 3);
    else if (call->code == DX_VECTOR_STORE)
        REQUIRE(v, buffer.is_uav, InstrResourceClassForUAVStore);
    if (!is_raw)
        return;
    const struct ll_type *type =
        call->type->kind == LL_VOID ? call_argument(call, 3)->type : call->type->parts[0];
    REQUIRE(v, v->model >= 3 || ll_bits(ll_scalar_of(type)) < 64, Sm64bitRawBufferLoadStore);
    REQUIRE(v, call->operands[call->count - 1]->kind == LL_NUMBER, InstrConstAlignForRawBuf);
}

static void check_constant_load(struct validator *v, const struct ll_value *call)
{
    struct handle buffer = handle_at(v, call, 0);
    const struct ll_value *place = call_argument(call, 1);
    if (place->kind != LL_NUMBER)
        return;
    int32_t offset = (int32_t)(place->bits * (call->code == DX_LOAD_ROW ? ROW_SIZE : 1));
    REQUIRE(v, buffer.kind == KIND_CONSTANT_BUFFER, InstrCBufferClassForCBufferHandle);
    REQUIRE(v, buffer.content == 0 || offset < (int64_t)buffer.content, InstrCBufferOutOfBound);
}

static void check_counter(struct validator *v, const struct ll_value *call)
{
    struct handle buffer = handle_at(v, call, 0);
    REQUIRE(v, buffer.is_uav && buffer.kind == KIND_STRUCTURED_BUFFER && buffer.compares_or_counts,
            InstrBufferUpdateCounterOnResHasCounter);
    uint64_t step = constant_argument(v, 1) == 1 ? 1 : 2;
    if (call_argument(call, 0)->code != DX_CREATE_HANDLE)
        return;
    uint64_t key = pointer_key(resource_of(v, call_argument(call, 0)));
    REQUIRE(v, (map_get_number(&v->counter_steps, key) | step) == step, InstrOnlyOneAllocConsume);
    map_put_number(v->arena, &v->counter_steps, key, step);
}

static void check_dimensions(struct validator *v, const struct ll_value *call)
{
    struct handle resource = handle_at(v, call, 0);
    REQUIRE(v, is_one_of(resource, TEXTURES | TYPED_BUFFERS | RAW_BUFFERS),
            InstrResourceKindForGetDim);
    REQUIRE(v, is_one_of(resource, TEXTURES) || is_undefined(call_argument(call, 1)),
            InstrMipLevelForGetDimension);
}

/* The last field counts a texture's levels or samples. */
void check_dimension_read(struct validator *v)
{
    struct handle resource = handle_at(v, v->inst->operands[0], 0);
    uint32_t fields = 1;
    if (is_one_of(resource, TEXTURES)) {
        uint32_t axes = shapes[resource.kind].axes - is_one_of(resource, CUBES);
        fields = ((1U << (axes + shapes[resource.kind].has_layers)) - 1) | 1U << 3;
    }
    REQUIRE(v, v->inst->code < 4 && fields >> v->inst->code & 1, InstrUndefResultForGetDimension);
}

static void check_status(struct validator *v, const struct ll_value *status)
{
    const struct ll_type *source = status->kind == LL_EXTRACT ? status->operands[0]->type : NULL;
    REQUIRE(v,
            source != NULL && source->name != NULL &&
                text_starts_with(source->name, "dx.types.ResRet.") &&
                status->code == source->count - 1,
            InstrCheckAccessFullyMapped);
}

static void check_description(struct validator *v, const struct ll_value *call)
{
    const struct ll_value *words = call_argument(call, call->code == DX_ANNOTATE_HANDLE);
    REQUIRE(v, words->kind == LL_AGGREGATE || words->kind == LL_ZERO, InstrOpConst);
    if (call->code == DX_ANNOTATE_HANDLE) {
        REQUIRE(v, (uint8_t)word_of(words, 0) != 0, InstrOpConstRange);
    } else {
        REQUIRE(v, word_of(words, 3) < CLASS_COUNT, InstrOpConstRange);
        check_index(v, call_argument(call, 1), word_of(words, 0), word_of(words, 1));
    }
}

void check_resource_operation(struct validator *v)
{
    const struct ll_value *call = v->inst;
    switch (call->code) {
    case DX_CREATE_HANDLE:
        check_creation(v, call);
        break;
    case DX_BOUND_HANDLE:
    case DX_ANNOTATE_HANDLE:
        check_description(v, call);
        break;
    case DX_LIBRARY_HANDLE:
        REQUIRE(v, v->is_library, SmOpcodeInInvalidFunction);
        break;
    case DX_LOAD_ROW:
    case DX_LOAD_CONSTANT:
        check_constant_load(v, call);
        break;
    case DX_GATHER:
    case DX_GATHER_COMPARE:
        check_gather(v, call);
        break;
    case DX_LEVEL_OF_DETAIL:
        check_level_of_detail(v, call);
        break;
    case DX_TEXTURE_LOAD:
        check_texture_load(v, call);
        break;
    case DX_TEXTURE_STORE:
        REQUIRE(v, is_one_of(handle_at(v, call, 0), TEXTURES & ~CUBES),
                InstrResourceKindForTextureStore);
        check_stored(v, handle_at(v, call, 0), 4);
        break;
    case DX_BUFFER_LOAD:
    case DX_BUFFER_STORE:
    case DX_RAW_LOAD:
    case DX_RAW_STORE:
    case DX_VECTOR_LOAD:
    case DX_VECTOR_STORE:
        check_buffer(v, call);
        break;
    case DX_UPDATE_COUNTER:
        check_counter(v, call);
        break;
    case DX_ATOMIC:
    case DX_COMPARE_EXCHANGE:
        REQUIRE(v, call->type->kind != LL_I64 || v->model >= 6, SmOpcodeInInvalidFunction);
        REQUIRE(v, handle_at(v, call, 0).is_uav, InstrAtomicIntrinNonUAV);
        break;
    case DX_DIMENSIONS:
        check_dimensions(v, call);
        break;
    case DX_IS_MAPPED:
        check_status(v, call_argument(call, 0));
        break;
    default:
        if (operation_info[call->code].traits & DX_SAMPLES)
            check_sample(v, call);
    }
}
