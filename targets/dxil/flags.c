/* flags.c: the shader flags. The validator derives them from the module and wants equality, so
 * they are read off the finished instructions, by the rules of the version that was asked for. */
#include "targets/dxil/shader.h"

enum {
    FEW_UAVS = 8
};

static void set_flag(struct shader *shader, enum shader_flag flag, bool condition)
{
    shader->flags |= (uint64_t)condition << flag;
}

struct handle_facts {
    enum resource_kind kind;
    uint32_t component_count;
    bool is_uav, is_from_heap;
};

static struct handle_facts facts_of(struct shader *shader, const struct ll_value *handle)
{
    uint32_t words[2];
    bool is_annotated = handle->code == DX_ANNOTATE_HANDLE;
    if (is_annotated) {
        for (int i = 0; i < 2; i++)
            words[i] = (uint32_t)call_argument(handle, 1)->operands[i]->bits;
    } else {
        const resource_list *list = &shader->resources[call_argument(handle, 0)->bits];
        resource_properties(shader, list->items[call_argument(handle, 1)->bits], words);
    }
    return (struct handle_facts){words[0] & 0xff, words[1] >> 8 & 0xff,
                                 (words[0] & PROPERTY_UAV) != 0,
                                 is_annotated && call_argument(handle, 0)->code == DX_HEAP_HANDLE};
}

static bool has_variable_offset(const struct ll_value *call, uint32_t first)
{
    for (uint32_t i = first; i < first + 3; i++)
        if (call_argument(call, i)->kind > LL_NUMBER)
            return true;
    return false;
}

static void scan_sample(struct shader *shader, const struct ll_value *call)
{
    set_flag(shader, FLAG_ADVANCED_TEXTURES, has_variable_offset(call, 6));
    if (!(operation_info[call->code].traits & DX_CLAMPS))
        return;
    const struct ll_value *clamp = call->operands[call->count - 1];
    bool is_zero = clamp->kind == LL_NUMBER && (uint32_t)(clamp->bits << 1) == 0;
    set_flag(shader, FLAG_TILED_RESOURCES,
             shader->options.validator >= 8 && clamp->kind != LL_UNDEF && !is_zero);
    /* The validator lets each such sample overwrite what the earlier ones found. */
    shader->flags &= ~(UINT64_C(1) << FLAG_COMPARE_GRAD_OR_BIAS);
    set_flag(shader, FLAG_COMPARE_GRAD_OR_BIAS,
             call->code == DX_COMPARE_GRAD || call->code == DX_COMPARE_BIAS);
}

static void scan_resource_use(struct shader *shader, const struct ll_value *call)
{
    bool makes_handle = call->code == DX_CREATE_HANDLE || call->code == DX_ANNOTATE_HANDLE;
    struct handle_facts facts = facts_of(shader, makes_handle ? call : call_argument(call, 0));
    if (!facts.is_uav)
        return;
    if (makes_handle) {
        set_flag(shader, FLAG_NO_ALIASING,
                 shader->options.model >= 7 && !shader->options.resources_may_alias);
        set_flag(shader, FLAG_WRITABLE_MSAA,
                 kind_is_multisampled(facts.kind) &&
                     (shader->options.validator >= 8 || !facts.is_from_heap));
    } else if (call->code == DX_TEXTURE_LOAD || call->code == DX_BUFFER_LOAD) {
        set_flag(shader, FLAG_TYPED_UAV_LOADS,
                 shader->options.validator == 0 ||
                     (kind_is_typed(facts.kind) && facts.component_count > 1));
    } else if (call->type->kind == LL_I64) {
        set_flag(shader, FLAG_TYPED_ATOMIC64, kind_is_typed(facts.kind));
        set_flag(shader, FLAG_HEAP_ATOMIC64, facts.is_from_heap);
    }
}

static void scan_call(struct shader *shader, const struct ll_value *call)
{
    /* Zero is a flag that no operation sets. */
    static const uint8_t implied[DX_OPERATION_COUNT] = {
        [DX_IS_MAPPED] = FLAG_TILED_RESOURCES,
        [DX_MASKED_SAD] = FLAG_MASKED_SAD,
        [DX_FMA] = FLAG_DOUBLE_EXTENSIONS,
        [DX_INNER_COVERAGE] = FLAG_INNER_COVERAGE,
        [DX_VIEW_ID] = FLAG_VIEW_ID,
        [DX_COMPARE_LEVEL] = FLAG_ADVANCED_TEXTURES,
        [DX_GATHER_RAW] = FLAG_ADVANCED_TEXTURES,
        [DX_STORE_SAMPLE] = FLAG_ADVANCED_TEXTURES,
        [DX_START_VERTEX] = FLAG_COMMAND_INFO,
        [DX_START_INSTANCE] = FLAG_COMMAND_INFO,
    };
    uint32_t traits = operation_info[call->code].traits;
    set_flag(shader, implied[call->code], implied[call->code] != 0);
    set_flag(shader, FLAG_WAVES, traits & DX_WAVE);
    if (traits & DX_SAMPLES)
        scan_sample(shader, call);
    switch (call->code) {
    case DX_TEXTURE_LOAD:
        set_flag(shader, FLAG_ADVANCED_TEXTURES, has_variable_offset(call, 5));
        scan_resource_use(shader, call);
        break;
    case DX_BUFFER_LOAD:
    case DX_ATOMIC:
    case DX_COMPARE_EXCHANGE:
    case DX_CREATE_HANDLE:
    case DX_ANNOTATE_HANDLE:
        scan_resource_use(shader, call);
        break;
    case DX_HEAP_HANDLE:
        set_flag(shader, call_argument(call, 1)->bits ? FLAG_SAMPLER_HEAP : FLAG_RESOURCE_HEAP,
                 true);
        break;
    case DX_STORE_SAMPLE:
        set_flag(shader, FLAG_WRITABLE_MSAA, true);
        break;
    case DX_AT_VERTEX:
        set_flag(shader, FLAG_BARYCENTRICS, shader->options.validator >= 6);
        break;
    default:
        break;
    }
}

static bool needs_double_extensions(const struct ll_value *inst)
{
    return (inst->kind == LL_BINARY && inst->code == LL_SDIV) ||
           (inst->kind == LL_CAST && inst->code >= LL_FPTOUI && inst->code <= LL_SITOFP);
}

static void scan_function(struct shader *shader, const struct ll_function *function)
{
    uint64_t before = shader->flags;
    uint32_t all_kinds = 0;
    LL_FOR_EACH (inst, function) {
        uint32_t kinds = 1U << inst->type->kind;
        for (uint32_t i = 0; i < inst->count; i++)
            kinds |= 1U << inst->operands[i]->type->kind;
        all_kinds |= kinds;
        if (inst->kind == LL_CALL)
            scan_call(shader, inst);
        else if (inst->kind == LL_ATOMIC || inst->kind == LL_COMPARE_EXCHANGE)
            set_flag(shader, FLAG_SHARED_ATOMIC64, kinds >> LL_I64 & 1);
        else if (kinds >> LL_F64 & 1)
            set_flag(shader, FLAG_DOUBLE_EXTENSIONS, needs_double_extensions(inst));
    }
    set_flag(shader, FLAG_DOUBLES, all_kinds >> LL_F64 & 1);
    set_flag(shader, FLAG_INT64, all_kinds >> LL_I64 & 1);
    set_flag(shader, FLAG_LOW_PRECISION, all_kinds & (1 << LL_F16 | 1 << LL_I16));
    shader->flags |= before;
}

static void scan_resources(struct shader *shader)
{
    uint32_t uav_count = 0;
    for (enum resource_class class = CLASS_SRV; class <= CLASS_UAV; class ++) {
        VEC_FOR_EACH (item, &shader->resources[class]) {
            const struct resource *resource = *item;
            set_flag(shader, FLAG_RAW_BUFFERS,
                     resource->kind == KIND_RAW_BUFFER || resource->kind == KIND_STRUCTURED_BUFFER);
            set_flag(shader, FLAG_ORDERED_VIEWS,
                     resource->type->resource_flags & RESOURCE_RASTERIZER_ORDERED);
            if (class == CLASS_UAV)
                uav_count += shader->options.validator < 6 ? 1 : MIN(resource->count, FEW_UAVS + 1);
        }
    }
    set_flag(shader, FLAG_MANY_UAVS, uav_count > FEW_UAVS);
    set_flag(shader, FLAG_UAVS_EVERYWHERE,
             uav_count > 0 && shader->stage != STAGE_PIXEL && shader->stage != STAGE_COMPUTE);
}

static bool has_array_index(const struct signature *signature)
{
    return find_element(signature, SV_TARGET_INDEX) || find_element(signature, SV_VIEWPORT_INDEX);
}

static void scan_signatures(struct shader *shader)
{
    const struct signature *inputs = &shader->signatures[SIGNATURE_INPUT];
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    if (shader->stage == STAGE_GEOMETRY ||
        (is_tessellation(shader) && shader->options.validator >= 4))
        set_flag(shader, FLAG_EARLY_ARRAY_INDEX, has_array_index(inputs));
    if (shader->stage == STAGE_VERTEX || is_tessellation(shader))
        set_flag(shader, FLAG_EARLY_ARRAY_INDEX, has_array_index(outputs));
    set_flag(shader, FLAG_SHADING_RATE,
             find_element(inputs, SV_SHADING_RATE) || find_element(outputs, SV_SHADING_RATE));
    set_flag(shader, FLAG_BARYCENTRICS,
             shader->options.validator >= 6 && find_element(inputs, SV_BARYCENTRICS));
    set_flag(shader, FLAG_STENCIL_REF, find_element(outputs, SV_STENCIL_REF));
}

void compute_flags(struct shader *shader)
{
    set_flag(shader, FLAG_UNOPTIMIZED, shader->source->settings.optimization == 0);
    set_flag(shader, FLAG_NATIVE_16BIT, shader->options.native_16bit);
    set_flag(shader, FLAG_ALL_RESOURCES_BOUND, shader->options.all_resources_bound);
    set_flag(shader, FLAG_EARLY_DEPTH, shader->properties.early_depth_stencil);
    scan_function(shader, shader->entry);
    if (shader->patch_function != NULL)
        scan_function(shader, shader->patch_function);
    scan_resources(shader);
    scan_signatures(shader);
}

uint64_t required_features(const struct shader *shader)
{
    enum {
        FEATURE_MIN_PRECISION = 4,
        FEATURE_NATIVE_16BIT = 18
    };
#define AS_PAIR(name, bit, feature) {bit, feature},
    static const struct {
        int8_t flag, feature;
    } pairs[] = {SHADER_FLAGS(AS_PAIR)};
#undef AS_PAIR
    uint64_t features = 0;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].feature >= 0 && has_flag(shader, pairs[i].flag))
            features |= UINT64_C(1) << pairs[i].feature;
    if (has_flag(shader, FLAG_LOW_PRECISION))
        features |=
            1U << (shader->options.native_16bit ? FEATURE_NATIVE_16BIT : FEATURE_MIN_PRECISION);
    return features;
}
