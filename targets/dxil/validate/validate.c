/* validate.c: the order of the checks, and the rules on a module's versions and declarations. */
#include "targets/dxil/container.h"
#include "targets/dxil/validate/validator.h"

enum {
    NEWEST_KNOWN_VALIDATOR = 10,
    FIRST_STAMP = 1 << 30, /* above the numbers that an instruction's maker leaves */
};

#define AS_INFO(area, name, text) {#area "." #name, text},
const struct rule_info rule_info[VALIDATOR_RULE_COUNT] = {RULES(AS_INFO)};
#undef AS_INFO

void reject(struct validator *v, enum rule rule, const char *subject)
{
    struct buffer text = {.arena = v->arena};
    buffer_puts(&text, rule_info[rule].text);
    if (subject != NULL && *subject != '\0')
        buffer_printf(&text, ": %s", subject);
    if (v->inst != NULL && v->inst->kind == LL_CALL)
        buffer_printf(&text, ", at a call of %s", ll_callee(v->inst)->name);
    if (v->demands != NULL)
        buffer_printf(&text, ", in '%s'", v->demands->function->name);
    buffer_printf(&text, " [%s]", rule_info[rule].name);
    for (size_t i = 0; i < text.size; i++)
        if (text.bytes[i] < ' ')
            text.bytes[i] = '?';
    v->violation =
        (struct violation){rule, v->inst != NULL ? v->inst->loc : NO_LOC, buffer_text(&text)};
    longjmp(v->on_violation, 1);
}

static void check_versions(struct validator *v)
{
    const struct description *d = &v->description;
    enum stage stage = d->program.stage;
    bool is_offline = v->is_library && v->model == OFFLINE_MODEL;
    REQUIRE(v, text_equal(v->module->triple, "dxil-ms-dx"), MetaTarget);
    REQUIRE(v, d->validator_version[0] == 1 && d->validator_version[1] <= NEWEST_KNOWN_VALIDATOR,
            MetaVersionSupported);
    REQUIRE(v,
            stage < STAGE_COUNT && d->model_major == 6 && v->model >= first_model(stage) &&
                (v->model <= NEWEST_MODEL || is_offline),
            SmName);
    REQUIRE(v, d->dxil_version[0] == 1 && (d->dxil_version[1] == v->model || is_offline),
            SmDxilVersion);
}

static void check_names(struct validator *v)
{
    static const char known[][25] = {
        "dx.version",     "dx.valver",          "dx.shaderModel",   "dx.entryPoints",
        "dx.resources",   "dx.typeAnnotations", "dx.viewIdState",   "dx.dxrPayloadAnnotations",
        "dx.targetTypes", "llvm.ident",         "llvm.module.flags"};
    VEC_FOR_EACH (named, &v->module->named_metadata)
        REQUIRE_THAT(v, FIND_NAME(known, named->name) < COUNT_OF(known), MetaKnown, named->name);
}

static bool is_shared(const struct ll_value *variable)
{
    return variable->type->size == LL_SPACE_SHARED;
}

static void check_variable(struct validator *v, const struct ll_global *global)
{
    v->subject = global->name;
    if (global->is_internal || is_shared(&global->value))
        check_type(v, global->value.type);
    else
        REQUIRE(v,
                v->is_library && (map_get(&v->description.program.resource_of_symbol,
                                          pointer_key(global)) != NULL ||
                                  text_equal(global->name, "dx.ishelper")),
                DeclNotUsedExternal);
    v->subject = NULL;
}

void note_symbol(struct validator *v, const struct ll_value *symbol)
{
    const struct demands *user = map_get(&v->users, pointer_key(symbol));
    if (user == v->demands)
        return;
    map_put(v->arena, &v->users, pointer_key(symbol), v->demands);
    if (symbol->kind == LL_FUNCTION) {
        struct demands *callee = map_get(&v->demands_of, pointer_key(symbol));
        if (callee != NULL) {
            VEC_PUSH(v->arena, &v->demands->callees, callee);
            callee->caller_count++;
        }
        return;
    }
    if (user == NULL)
        check_variable(v, (const struct ll_global *)symbol);
    if (is_shared(symbol))
        VEC_PUSH(v->arena, &v->demands->shared_variables, symbol);
}

static void check_parameters(struct validator *v, const struct ll_type *signature)
{
    const struct properties *p = &v->entry->shader.properties;
    uint32_t count = signature->count - 1;
    uint32_t due = stage_is_in(v->stage, IN_ANY_HIT | IN(CLOSEST_HIT))
                       ? 2
                       : stage_is_in(v->stage, IN(MISS) | IN(CALLABLE));
    REQUIRE(v, signature->parts[0]->kind == LL_VOID, DeclShaderReturnVoid);
    REQUIRE(v, due > 0 || count == 0, FlowFunctionCall);
    REQUIRE(v, count <= due, DeclExtraArgs);
    REQUIRE(v, count >= due, DeclShaderMissingArg);
    for (uint32_t i = 0; i < count; i++) {
        const struct ll_type *type = signature->parts[i + 1];
        if (type->kind == LL_POINTER)
            type = type->parts[0];
        REQUIRE(v, type->kind == LL_STRUCT, DeclPayloadStruct);
        REQUIRE(v,
                ll_size_of(&v->description.sizes, type) <=
                    (i == 0 ? p->payload_size : p->attributes_size),
                SmRayShaderPayloadSize);
    }
}

static void check_function(struct validator *v, const struct ll_function *function,
                           struct entry *entry)
{
    const struct ll_type *signature = function->value.type->parts[0];
    v->demands = map_get(&v->demands_of, pointer_key(function));
    REQUIRE_THAT(v, v->demands != NULL, MetaEntryFunction, function->name);
    v->demands->is_checked = true;
    v->entry = entry;
    v->stage = entry != NULL ? entry->shader.stage : v->description.program.stage;
    v->seen = (struct sightings){0};
    if (entry != NULL)
        check_parameters(v, signature);
    for (uint32_t i = 1; i < signature->count && !v->is_library; i++)
        REQUIRE(v, innermost(signature->parts[i])->kind != LL_STRUCT, DeclFnFlattenParam);
    check_blocks(v, function);
    if (entry != NULL && v->stage == STAGE_AMPLIFICATION)
        REQUIRE(v, v->seen.dispatch != NULL, InstrNotOnceDispatchMesh);
    v->demands = NULL;
}

/* Takes away the functions that nothing calls, until only cycles can be left. */
static void check_recursion(struct validator *v, const demands_list *all)
{
    demands_list free = {0};
    VEC_FOR_EACH (demands, all)
        if ((*demands)->caller_count == 0)
            VEC_PUSH(v->arena, &free, *demands);
    for (uint32_t i = 0; i < free.count; i++)
        VEC_FOR_EACH (callee, &free.items[i]->callees)
            if (--(*callee)->caller_count == 0)
                VEC_PUSH(v->arena, &free, *callee);
    VEC_FOR_EACH (demands, all)
        REQUIRE_THAT(v, (*demands)->caller_count == 0, FlowNoRecursion, (*demands)->function->name);
}

static void check_demands(struct validator *v, const struct shader *shader,
                          const struct demands *demands)
{
    bool is_group = stage_is_in(shader->stage, IN_GROUPS);
    REQUIRE(v, stage_is_in(shader->stage, demands->stages), SmIncompatibleStage);
    if (demands->needs_derivatives && is_group) {
        REQUIRE(v, v->model >= 6, SmIncompatibleDerivInComputeShaderModel);
        REQUIRE(v, shader->node.launch != LAUNCH_THREAD, SmIncompatibleDerivLaunch);
        REQUIRE(v, has_whole_quads(shader), SmIncompatibleThreadGroupDim);
    }
    REQUIRE(v, !demands->needs_group || (is_group && shader->node.launch != LAUNCH_THREAD),
            SmIncompatibleRequiresGroup);
    REQUIRE(v, demands->shared_variables.count == 0 || is_group, SmTGSMUnsupported);
}

/* Of an entry point, against all the functions that it reaches. */
static void check_reach(struct validator *v, const struct entry *entry)
{
    const struct shader *shader = &entry->shader;
    uint64_t shared_size = 0;
    struct map counted = {0};
    demands_list reached = {0};
    v->subject = entry->name;
    VEC_PUSH(v->arena, &reached, map_get(&v->demands_of, pointer_key(shader->function)));
    if (shader->patch_function != NULL)
        VEC_PUSH(v->arena, &reached, map_get(&v->demands_of, pointer_key(shader->patch_function)));
    while (reached.count > 0) {
        struct demands *demands = reached.items[--reached.count];
        if (demands->reached_by == entry)
            continue;
        demands->reached_by = entry;
        check_demands(v, shader, demands);
        VEC_FOR_EACH (callee, &demands->callees)
            VEC_PUSH(v->arena, &reached, *callee);
        VEC_FOR_EACH (variable, &demands->shared_variables) {
            if (map_get(&counted, pointer_key(*variable)) == NULL)
                shared_size += ll_size_of(&v->description.sizes, (*variable)->type->parts[0]);
            map_put(v->arena, &counted, pointer_key(*variable), *variable);
        }
    }
    uint32_t limit = shader->stage == STAGE_MESH ? MAX_MESH_SHARED_SIZE : MAX_SHARED_SIZE;
    REQUIRE(v, shared_size <= (entry->shared_limit != NO_LIMIT ? entry->shared_limit : limit),
            SmMaxTGSMSizeOnEntry);
    v->subject = NULL;
}

static void check_functions(struct validator *v)
{
    demands_list all = {0};
    VEC_FOR_EACH (function, &v->module->functions) {
        if ((*function)->blocks.count == 0)
            continue;
        struct demands demands = {.function = *function, .stages = IN_ANY};
        VEC_PUSH(v->arena, &all, arena_copy(v->arena, &demands, sizeof demands));
        map_put(v->arena, &v->demands_of, pointer_key(*function), VEC_LAST(&all));
    }
    v->checked_callees = ARENA_ARRAY(v->arena, const struct ll_function *, DX_OPERATION_COUNT);
    v->flow.first_stamp = FIRST_STAMP;
    VEC_FOR_EACH (entry, &v->description.entries) {
        check_function(v, (*entry)->shader.function, *entry);
        if ((*entry)->shader.patch_function != NULL)
            check_function(v, (*entry)->shader.patch_function, *entry);
    }
    VEC_FOR_EACH (demands, &all)
        if (!(*demands)->is_checked)
            check_function(v, (*demands)->function, NULL);
    check_recursion(v, &all);
}

void check_module(struct validator *v, const struct ll_module *module)
{
    v->module = module;
    const char *malformed = describe_module(v->arena, module, &v->description);
    REQUIRE_THAT(v, malformed == NULL, MetaWellFormed, malformed);
    v->model = v->description.program.options.model;
    v->is_library = is_library(&v->description.program);
    check_versions(v);
    check_names(v);
    check_bindings(v);
    VEC_FOR_EACH (entry, &v->description.entries) {
        check_properties(v, *entry);
        check_signatures(v, &(*entry)->shader);
    }
    check_functions(v);
    VEC_FOR_EACH (entry, &v->description.entries) {
        check_reach(v, *entry);
        check_written(v, *entry);
    }
}

static void check_declarations(struct validator *v)
{
    VEC_FOR_EACH (item, &v->module->functions) {
        const struct ll_function *function = *item;
        const struct detail *detail = detail_of(v->file, &function->value);
        const struct attribute_group *group = attributes_at(detail->attributes, AT_FUNCTION);
        v->subject = function->name;
        REQUIRE(v,
                function->blocks.count > 0 || map_get(&v->users, pointer_key(function)) != NULL ||
                    is_lifetime_marker(v, function),
                DeclUsedExternalFunction);
        REQUIRE(v, detail->attachments.count == 0, MetaUsed);
        if (group != NULL && !v->is_library && function->blocks.count > 0)
            REQUIRE_THAT(v, group->unknown_key == NULL, DeclFnAttribute, group->unknown_key);
    }
    VEC_FOR_EACH (global, &v->module->globals)
        if ((*global)->is_internal || is_shared(&(*global)->value))
            REQUIRE_THAT(v, map_get(&v->users, pointer_key(*global)) != NULL, DeclUsedInternal,
                         (*global)->name);
    v->subject = NULL;
}

/* Lists each function with a body as a shader, as the back end would have, in the file's order. */
static void list_shaders(struct validator *v)
{
    struct program *program = &v->description.program;
    struct map shader_of = {0};
    VEC_FOR_EACH (entry, &v->description.entries) {
        (*entry)->shader.patch_function = NULL;
        map_put(v->arena, &shader_of, pointer_key((*entry)->shader.function), &(*entry)->shader);
    }
    VEC_FOR_EACH (function, &v->module->functions) {
        VEC_PUSH(v->arena, &program->module.functions, *function);
        if ((*function)->blocks.count == 0)
            continue;
        struct shader *shader = map_get(&shader_of, pointer_key(*function));
        if (shader == NULL) {
            shader = ARENA_NEW(v->arena, struct shader);
            *shader = (struct shader){.stage = STAGE_LIBRARY, .function = *function};
        }
        VEC_PUSH(v->arena, &program->shaders, shader);
    }
}

static void check_flags(struct validator *v)
{
#define AS_BIT(name, bit, feature) | UINT64_C(1) << (bit)
    const uint64_t known = 0 SHADER_FLAGS(AS_BIT);
#undef AS_BIT
    const uint64_t chosen = 1U << FLAG_UNOPTIMIZED | 1U << FLAG_EARLY_DEPTH |
                            1U << FLAG_ALL_RESOURCES_BOUND | 1U << FLAG_NATIVE_16BIT;
    struct program *program = &v->description.program;
    uint64_t declared = program->flags;
    program->flags = 0;
    compute_flags(program);
    /* Until validator 1.8, subobjects could raise this one, and they are not in the module. */
    if (program->options.validator >= 5 && program->options.validator < 8)
        program->flags |= declared & UINT64_C(1) << FLAG_RAY_TIER_1_1;
    uint64_t wrong = (declared ^ program->flags) & known & ~chosen;
    if (wrong != 0)
        reject(v, RULE_MetaFlagsUsage,
               arena_printf(v->arena, "flag %d is %s", __builtin_ctzll(wrong),
                            declared >> __builtin_ctzll(wrong) & 1 ? "not needed" : "missing"));
    program->flags = declared;
}

void check_file(struct validator *v, const struct bitcode_file *file)
{
    v->file = file;
    check_module(v, &file->module);
    check_declarations(v);
    list_shaders(v);
    check_flags(v);
}

const struct violation *run_validator(struct arena *arena, check_list *checks, const void *input)
{
    struct validator *v = ARENA_NEW(arena, struct validator);
    v->arena = arena;
    if (setjmp(v->on_violation) != 0)
        return &v->violation;
    checks(v, input);
    return NULL;
}

static void module_checks(struct validator *v, const void *module)
{
    check_module(v, module);
}

static void file_checks(struct validator *v, const void *file)
{
    check_file(v, file);
}

const struct violation *validate_module(struct arena *arena, const struct ll_module *module)
{
    return run_validator(arena, module_checks, module);
}

const struct violation *validate_file(struct arena *arena, const struct bitcode_file *file)
{
    return run_validator(arena, file_checks, file);
}
