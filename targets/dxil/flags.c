/* flags.c: the shader flags. The validator derives them from the module and wants equality, so
 * they are read off the finished instructions, by the rules of the version that was asked for. */
#include "targets/dxil/shader.h"

enum {
    FEW_UAVS = 8
};

/* One function is scanned at a time. */
struct scan {
    struct program *program;
    struct function_facts facts;
    struct map seen_symbols;
};

static void set_flag(uint64_t *flags, enum shader_flag flag, bool condition)
{
    *flags |= (uint64_t)condition << flag;
}

static void note(struct scan *scan, enum shader_flag flag, bool condition)
{
    set_flag(&scan->facts.flags, flag, condition);
}

static void need_model(struct scan *scan, uint32_t model, bool condition)
{
    if (condition)
        scan->facts.least_model = MAX(scan->facts.least_model, model);
}

struct handle_facts {
    enum resource_kind kind;
    uint32_t component_count;
    bool is_uav;
    bool is_unbound; /* as far as the validator looks, which is not into a library's arrays */
};

static const struct resource *resource_behind(const struct program *program,
                                              const struct ll_value *handle)
{
    if (handle->kind == LL_CALL && handle->code == DX_CREATE_HANDLE)
        return program->resources[call_argument(handle, 0)->bits]
            .items[call_argument(handle, 1)->bits];
    if (handle->kind != LL_CALL || handle->code != DX_LIBRARY_HANDLE ||
        call_argument(handle, 0)->kind != LL_LOAD)
        return NULL;
    return map_get(&program->resource_of_symbol,
                   pointer_key(call_argument(handle, 0)->operands[0]));
}

static struct handle_facts facts_of(const struct program *program, const struct ll_value *handle)
{
    uint32_t words[2] = {0};
    bool is_annotated = handle->code == DX_ANNOTATE_HANDLE;
    const struct ll_value *maker = is_annotated ? call_argument(handle, 0) : handle;
    const struct resource *resource = resource_behind(program, maker);
    for (int i = 0; is_annotated && i < 2; i++)
        words[i] = (uint32_t)call_argument(handle, 1)->operands[i]->bits;
    if (!is_annotated && resource != NULL)
        resource_properties(resource, words);
    return (struct handle_facts){words[0] & 0xff, words[1] >> 8 & 0xff,
                                 (words[0] & PROPERTY_UAV) != 0,
                                 resource == NULL && maker->code != DX_BOUND_HANDLE};
}

static bool has_variable_offset(const struct ll_value *call, uint32_t first)
{
    for (uint32_t i = first; i < first + 3; i++)
        if (call_argument(call, i)->kind > LL_NUMBER)
            return true;
    return false;
}

static void scan_sample(struct scan *scan, const struct ll_value *call)
{
    note(scan, FLAG_ADVANCED_TEXTURES, has_variable_offset(call, 6));
    if (!(operation_info[call->code].traits & DX_CLAMPS))
        return;
    const struct ll_value *clamp = call->operands[call->count - 1];
    bool is_zero = clamp->kind == LL_NUMBER && (uint32_t)(clamp->bits << 1) == 0;
    note(scan, FLAG_TILED_RESOURCES,
         scan->program->options.validator >= 8 && clamp->kind != LL_UNDEF && !is_zero);
    /* The validator lets each such sample overwrite what the earlier ones found. */
    scan->facts.flags &= ~(UINT64_C(1) << FLAG_COMPARE_GRAD_OR_BIAS);
    note(scan, FLAG_COMPARE_GRAD_OR_BIAS,
         call->code == DX_COMPARE_GRAD || call->code == DX_COMPARE_BIAS);
}

static void note_uav(struct scan *scan, enum resource_kind kind, bool is_bound)
{
    const struct dxil_options *options = &scan->program->options;
    note(scan, FLAG_NO_ALIASING, options->model >= 7 && !options->resources_may_alias);
    note(scan, FLAG_WRITABLE_MSAA,
         kind_is_multisampled(kind) && (options->validator >= 8 || is_bound));
}

static void scan_resource_use(struct scan *scan, const struct ll_value *call)
{
    bool makes_handle = call->code == DX_CREATE_HANDLE || call->code == DX_ANNOTATE_HANDLE;
    struct handle_facts facts =
        facts_of(scan->program, makes_handle ? call : call_argument(call, 0));
    if (!facts.is_uav)
        return;
    if (makes_handle) {
        note_uav(scan, facts.kind, !facts.is_unbound);
    } else if (call->code == DX_TEXTURE_LOAD || call->code == DX_BUFFER_LOAD) {
        note(scan, FLAG_TYPED_UAV_LOADS,
             scan->program->options.validator == 0 ||
                 (kind_is_typed(facts.kind) && facts.component_count > 1));
    } else if (call->type->kind == LL_I64) {
        note(scan, FLAG_TYPED_ATOMIC64, kind_is_typed(facts.kind));
        note(scan, FLAG_HEAP_ATOMIC64, facts.is_unbound);
    }
}

static bool is_barrier(enum operation operation)
{
    return operation == DX_BARRIER ||
           (operation >= DX_MEMORY_BARRIER && operation <= DX_RECORD_BARRIER);
}

/* Whether the old barrier could do the same. */
static bool is_old_barrier(const struct ll_value *call)
{
    uint64_t memory = call_argument(call, 0)->bits, scope = call_argument(call, 1)->bits;
    if (scope & SCOPE_REORDER || (memory != MEMORY_ALL && memory & MEMORY_RECORDS))
        return false;
    return memory & MEMORY_SHARED || scope & SCOPE_GROUP_SYNC ||
           (memory & MEMORY_RESOURCES && scope != 0);
}

/* Which models and stages a library's function can be linked into. */
static void scan_compatibility(struct scan *scan, const struct ll_value *call)
{
    const struct operation_info *info = &operation_info[call->code];
    uint32_t validator = scan->program->options.validator;
    scan->facts.stages &= info->stages;
    need_model(scan, info->model, !(info->traits & DX_TRANSLATED));
    if (validator < 8 && info->traits & DX_DERIVATIVE)
        scan->facts.stages &= ~IN_GROUPS;
    if (validator < 5)
        return;
    if (is_barrier(call->code)) {
        scan->facts.stages &= barrier_stages(call);
        note(scan, FLAG_NEEDS_GROUP, barrier_needs_group(call));
        need_model(scan, 8, call->code == DX_MEMORY_BARRIER && !is_old_barrier(call));
        need_model(scan, 9, barrier_stages(call) == IN_RAY_GENERATION);
    }
    need_model(scan, 6,
               (call->code == DX_ATOMIC || call->code == DX_COMPARE_EXCHANGE) &&
                   call->type->kind == LL_I64);
    need_model(scan, 6, call->code == DX_ANNOTATE_HANDLE && validator == 6);
}

static void scan_call(struct scan *scan, const struct ll_value *call)
{
    /* Zero is a flag that no operation sets. */
    static const uint8_t implied[DX_OPERATION_COUNT] = {
        [DX_IS_MAPPED] = FLAG_TILED_RESOURCES,       [DX_MASKED_SAD] = FLAG_MASKED_SAD,
        [DX_INNER_COVERAGE] = FLAG_INNER_COVERAGE,   [DX_VIEW_ID] = FLAG_VIEW_ID,
        [DX_COMPARE_LEVEL] = FLAG_ADVANCED_TEXTURES, [DX_GATHER_RAW] = FLAG_ADVANCED_TEXTURES,
        [DX_STORE_SAMPLE] = FLAG_ADVANCED_TEXTURES,  [DX_START_VERTEX] = FLAG_COMMAND_INFO,
        [DX_START_INSTANCE] = FLAG_COMMAND_INFO,     [DX_NEW_QUERY] = FLAG_RAY_TIER_1_1,
        [DX_NEW_FLAGGED_QUERY] = FLAG_RAY_TIER_1_1,  [DX_GEOMETRY_INDEX] = FLAG_RAY_TIER_1_1,
    };
    uint32_t traits = operation_info[call->code].traits;
    note(scan, implied[call->code], implied[call->code] != 0);
    note(scan, FLAG_DOUBLE_EXTENSIONS, call->code == DX_FMA && call->type->kind == LL_F64);
    note(scan, FLAG_WAVES, traits & DX_WAVE);
    note(scan, FLAG_DERIVATIVES, traits & DX_DERIVATIVE);
    note(scan, FLAG_FEEDBACK,
         call->code >= DX_FEEDBACK && call->code <= DX_FEEDBACK_GRAD &&
             scan->program->options.validator >= 9);
    scan_compatibility(scan, call);
    if (traits & DX_SAMPLES)
        scan_sample(scan, call);
    switch (call->code) {
    case DX_TEXTURE_LOAD:
        note(scan, FLAG_ADVANCED_TEXTURES, has_variable_offset(call, 5));
        scan_resource_use(scan, call);
        break;
    case DX_BUFFER_LOAD:
    case DX_ATOMIC:
    case DX_COMPARE_EXCHANGE:
    case DX_CREATE_HANDLE:
    case DX_ANNOTATE_HANDLE:
        scan_resource_use(scan, call);
        break;
    case DX_HEAP_HANDLE:
        note(scan, call_argument(call, 1)->bits ? FLAG_SAMPLER_HEAP : FLAG_RESOURCE_HEAP, true);
        break;
    case DX_STORE_SAMPLE:
        note(scan, FLAG_WRITABLE_MSAA, true);
        break;
    case DX_AT_VERTEX:
        note(scan, FLAG_BARYCENTRICS, scan->program->options.validator >= 6);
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

static void scan_symbol(struct scan *scan, const struct ll_value *value)
{
    value = ll_root(value);
    if (map_get(&scan->seen_symbols, pointer_key(value)) != NULL)
        return;
    map_put(scan->program->arena, &scan->seen_symbols, pointer_key(value), value);
    VEC_PUSH(scan->program->arena, &scan->facts.symbols, value);
    note(scan, FLAG_NEEDS_GROUP, value->kind == LL_GLOBAL && value->type->size == LL_SPACE_SHARED);
}

static void scan_instructions(struct scan *scan)
{
    uint32_t all_kinds = 0;
    LL_FOR_EACH (inst, scan->facts.function) {
        bool is_plain_call = inst->kind == LL_CALL && inst->code == DX_NONE;
        if (is_plain_call)
            scan_symbol(scan, inst->operands[0]);
        uint32_t kinds = 1U << inst->type->kind;
        for (uint32_t i = 0; i < inst->count; i++) {
            const struct ll_value *operand = inst->operands[i];
            kinds |= 1U << operand->type->kind;
            if (operand->kind >= LL_CONSTANT_ADDRESS && operand->kind <= LL_GLOBAL)
                scan_symbol(scan, operand);
        }
        if (is_plain_call || inst->kind == LL_EXTRACT_ELEMENT || inst->kind == LL_INSERT_ELEMENT)
            continue;
        all_kinds |= kinds;
        if (inst->kind == LL_CALL)
            scan_call(scan, inst);
        else if (inst->kind == LL_ATOMIC || inst->kind == LL_COMPARE_EXCHANGE)
            note(scan, FLAG_SHARED_ATOMIC64, kinds >> LL_I64 & 1);
        else if (kinds >> LL_F64 & 1)
            note(scan, FLAG_DOUBLE_EXTENSIONS, needs_double_extensions(inst));
    }
    note(scan, FLAG_DOUBLES, all_kinds >> LL_F64 & 1);
    note(scan, FLAG_INT64, all_kinds >> LL_I64 & 1);
    note(scan, FLAG_LOW_PRECISION, all_kinds & (1 << LL_F16 | 1 << LL_I16));
}

static bool has_array_index(const struct signature *signature)
{
    return find_element(signature, SV_TARGET_INDEX) || find_element(signature, SV_VIEWPORT_INDEX);
}

static void scan_interface(struct scan *scan, const struct shader *shader)
{
    const struct signature *inputs = &shader->signatures[SIGNATURE_INPUT];
    const struct signature *outputs = &shader->signatures[SIGNATURE_OUTPUT];
    uint32_t validator = scan->program->options.validator;
    if (shader->stage == STAGE_GEOMETRY || (is_tessellation(shader) && validator >= 4))
        note(scan, FLAG_EARLY_ARRAY_INDEX, has_array_index(inputs));
    if (shader->stage == STAGE_VERTEX || is_tessellation(shader))
        note(scan, FLAG_EARLY_ARRAY_INDEX, has_array_index(outputs));
    note(scan, FLAG_SHADING_RATE,
         find_element(inputs, SV_SHADING_RATE) || find_element(outputs, SV_SHADING_RATE));
    note(scan, FLAG_BARYCENTRICS, validator >= 6 && find_element(inputs, SV_BARYCENTRICS));
    note(scan, FLAG_STENCIL_REF, find_element(outputs, SV_STENCIL_REF));
    bool has_derivatives = has_flag(scan->facts.flags, FLAG_DERIVATIVES);
    note(scan, FLAG_MESH_DERIVATIVES,
         has_derivatives && stage_is_in(shader->stage, IN_MESH | IN_AMPLIFICATION) &&
             (validator >= 8 || !is_library(scan->program)));
    scan->facts.stages &= 1U << shader->stage;
    if (validator < 8)
        return;
    const uint32_t *wave_size = shader->properties.wave_size;
    need_model(scan, first_model(shader->stage), true);
    need_model(scan, 6, has_derivatives && stage_is_in(shader->stage, IN_GROUPS));
    need_model(scan, wave_size[1] != 0 ? 8 : 6, wave_size[0] != 0);
}

static void need_models_of_flags(struct scan *scan)
{
    static const struct {
        uint8_t flag, model;
    } needs[] = {
        {FLAG_VIEW_ID, 1},
        {FLAG_BARYCENTRICS, 1},
        /* From validator 1.8 on. */
        {FLAG_SHADING_RATE, 4},
        {FLAG_RAY_TIER_1_1, 5},
        {FLAG_FEEDBACK, 5},
        {FLAG_TYPED_ATOMIC64, 6},
        {FLAG_SHARED_ATOMIC64, 6},
        {FLAG_HEAP_ATOMIC64, 6},
        {FLAG_RESOURCE_HEAP, 6},
        {FLAG_SAMPLER_HEAP, 6},
        {FLAG_ADVANCED_TEXTURES, 7},
        {FLAG_WRITABLE_MSAA, 7},
        {FLAG_COMPARE_GRAD_OR_BIAS, 8},
        {FLAG_COMMAND_INFO, 8},
    };
    uint64_t flags = scan->facts.flags;
    need_model(scan, 2, has_flag(flags, FLAG_LOW_PRECISION) && has_flag(flags, FLAG_NATIVE_16BIT));
    for (size_t i = 0; i < COUNT_OF(needs); i++)
        if (needs[i].model == 1 || scan->program->options.validator >= 8)
            need_model(scan, needs[i].model, has_flag(flags, needs[i].flag));
}

static bool subobjects_need_tier_1_1(const struct program *program)
{
    enum {
        ALLOW_ADDITIONS = 4
    };
    VEC_FOR_EACH (subobject, &program->subobjects)
        if (subobject->code == CODE_PIPELINE_CONFIG_1 ||
            (subobject->code == CODE_STATE_CONFIG && subobject->words[0] & ALLOW_ADDITIONS))
            return true;
    return false;
}

#define OF_FUNCTIONS_ONLY (UINT64_C(1) << FLAG_DERIVATIVES | UINT64_C(1) << FLAG_NEEDS_GROUP)

/* Before validator 1.8, a UAV counts for every function once it is declared. */
static void scan_declared_uavs(struct scan *scan)
{
    VEC_FOR_EACH (uav, &scan->program->resources[CLASS_UAV])
        note_uav(scan, (*uav)->kind, true);
}

static void scan_function(struct program *program, const struct ll_function *function,
                          const struct shader *shader)
{
    uint32_t validator = program->options.validator;
    enum stage first_unknown = validator < 5   ? STAGE_MESH
                               : validator < 8 ? STAGE_NODE
                                               : STAGE_COUNT;
    struct scan scan = {program, {function, shader, .stages = (1U << first_unknown) - 1}, {0}};
    note(&scan, FLAG_NATIVE_16BIT, program->options.native_16bit);
    note(&scan, FLAG_RAY_TIER_1_1,
         validator >= 5 && validator < 8 && subobjects_need_tier_1_1(program));
    if (validator < 8)
        scan_declared_uavs(&scan);
    scan_instructions(&scan);
    VEC_PUSH(program->arena, &program->facts, scan.facts);
}

/* Of all the functions that were scanned. */
struct calls {
    struct map facts_of, reached_from;
    struct ll_sizes sizes;
    VEC(const struct function_facts *) pending;
};

/* Adds what the functions that it reaches need, and measures the groupshared memory of all. */
static void scan_callees(struct scan *scan, struct calls *calls)
{
    struct arena *arena = scan->program->arena;
    struct function_facts *own = &scan->facts;
    VEC_PUSH(arena, &calls->pending, own);
    while (calls->pending.count > 0) {
        const struct function_facts *facts = calls->pending.items[--calls->pending.count];
        own->flags |= facts->flags;
        own->stages &= facts->stages;
        need_model(scan, facts->least_model, true);
        VEC_FOR_EACH (symbol, &facts->symbols) {
            if (map_get(&calls->reached_from, pointer_key(*symbol)) == own->function)
                continue;
            map_put(arena, &calls->reached_from, pointer_key(*symbol), own->function);
            const struct function_facts *callee = map_get(&calls->facts_of, pointer_key(*symbol));
            if (callee != NULL && scan->program->options.validator >= 8)
                VEC_PUSH(arena, &calls->pending, callee);
            else if ((*symbol)->kind == LL_GLOBAL && (*symbol)->type->size == LL_SPACE_SHARED)
                own->shared_size += ll_size_of(&calls->sizes, (*symbol)->type->parts[0]);
        }
    }
}

static void complete_facts(struct program *program)
{
    struct calls calls = {.sizes = {program->arena, program->options.native_16bit, {0}}};
    VEC_FOR_EACH (facts, &program->facts)
        map_put(program->arena, &calls.facts_of, pointer_key(facts->function), facts);
    VEC_FOR_EACH (facts, &program->facts) {
        struct scan scan = {program, *facts, {0}};
        scan_callees(&scan, &calls);
        if (facts->shader != NULL && facts->shader->stage != STAGE_LIBRARY)
            scan_interface(&scan, facts->shader);
        need_models_of_flags(&scan);
        if (program->options.validator < 8)
            scan.facts.flags &= ~OF_FUNCTIONS_ONLY;
        program->flags |= scan.facts.flags & ~OF_FUNCTIONS_ONLY;
        *facts = scan.facts;
    }
}

static void scan_resources(struct program *program)
{
    uint64_t *flags = &program->flags;
    uint32_t uav_count = 0, validator = program->options.validator;
    for (enum resource_class class = CLASS_SRV; class <= CLASS_UAV; class ++) {
        VEC_FOR_EACH (item, &program->resources[class]) {
            const struct resource *resource = *item;
            set_flag(flags, FLAG_RAW_BUFFERS,
                     resource->kind == KIND_RAW_BUFFER || resource->kind == KIND_STRUCTURED_BUFFER);
            set_flag(flags, FLAG_ORDERED_VIEWS, resource->is_ordered);
            if (class == CLASS_UAV)
                uav_count += validator < 6 ? 1 : MIN(resource->count, FEW_UAVS + 1);
        }
    }
    uint32_t unusual = validator < 8 ? ~(IN_PIXEL | IN(COMPUTE)) : IN_VERTEX | IN_PRIMITIVES;
    set_flag(flags, FLAG_MANY_UAVS, uav_count > FEW_UAVS);
    set_flag(flags, FLAG_UAVS_EVERYWHERE, uav_count > 0 && stage_is_in(program->stage, unusual));
}

void compute_flags(struct program *program)
{
    set_flag(&program->flags, FLAG_UNOPTIMIZED, program->options.unoptimized);
    set_flag(&program->flags, FLAG_ALL_RESOURCES_BOUND, program->options.all_resources_bound);
    VEC_FOR_EACH (item, &program->shaders) {
        const struct shader *shader = *item;
        scan_function(program, shader->function, shader);
        if (shader->patch_function != NULL)
            scan_function(program, shader->patch_function, NULL);
    }
    complete_facts(program);
    scan_resources(program);
}
