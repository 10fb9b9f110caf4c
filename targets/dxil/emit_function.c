/* emit_function.c: functions as wholes: their names, their parameters, and calls of them. */
#include "targets/dxil/emit.h"

static void note_counter(struct emitter *e, struct ir_inst *inst)
{
    const struct ir_global *global = ir_handle_global(inst->operands[0]);
    if (global == NULL) {
        inst->operands[0]->live = true;
        return;
    }
    struct resource *resource = e->program->resource_of[global->index];
    *(inst->immediate == 0 ? &resource->counts_up : &resource->counts_down) = true;
    if (resource->counts_up && resource->counts_down)
        diag_error(e->program->diag, inst->loc,
                   "a shader may increment or decrement the counter of '%s', but not both",
                   global->name);
}

/* Finds what must be known before it is met. Afterwards `live` says of a construct that it holds a
 * wave operation, and of a heap's handle that its counter is used. */
static bool survey(struct emitter *e, const struct ir_region *region)
{
    bool has_waves = false;
    IR_FOR_EACH (inst, region->first) {
        inst->live = depends_on_lanes(inst);
        e->asks_for_helpers |= inst->op == IR_IS_HELPER_LANE;
        if (inst->op == IR_COUNTER)
            note_counter(e, inst);
        if (inst->op == IR_DISPATCH_MESH && inst->operands[0]->space == SPACE_SHARED)
            keep_whole(e, ir_address_root(inst->operands[0]), NULL);
        for (uint32_t i = 0; ir_has_trait(inst, OP_CONSTRUCT) && i < inst->construct->region_count;
             i++)
            inst->live |= survey(e, &inst->construct->regions[i]);
        has_waves |= inst->live;
    }
    return has_waves;
}

/* A driver need not read components that nothing uses. */
static void trim_load_masks(struct emitter *e)
{
    LL_FOR_EACH (inst, e->function) {
        uint32_t used = inst->fields_read & 0xf;
        if (inst->kind == LL_CALL && inst->code == DX_RAW_LOAD && used != 0)
            inst->operands[FIRST_ARGUMENT + 3] = i8(e, UINT32_MAX >> __builtin_clz(used));
    }
}

static struct ll_type *pointer_to_whole(struct emitter *e, const struct ir_type *type)
{
    return ll_derived_type(e->module, LL_POINTER, whole_type(e, type), LL_SPACE_DEFAULT);
}

/* A hit, miss or callable shader's are its payload and its attributes. */
static ir_inst_list parameters_of(struct emitter *e, const struct ir_function *source)
{
    if (e->shader->entry == NULL || source != e->shader->source)
        return source->parameters;
    ir_inst_list parameters = {0};
    VEC_FOR_EACH (global, &e->shader->variables)
        if ((*global)->space == SPACE_PAYLOAD || (*global)->space == SPACE_HIT_ATTRIBUTES)
            VEC_PUSH(e->arena, &parameters, (*global)->address);
    return parameters;
}

static void check_boundary(struct emitter *e, const struct ir_function *source,
                           const struct ir_type *type)
{
    if (type->holds_resource)
        context_fatal(e->program->source->context, source->loc,
                      "'%s' is exported or imported, so it cannot take or return a resource",
                      source->name);
}

static struct ll_type *signature_of(struct emitter *e, const struct ir_function *source,
                                    const ir_inst_list *parameters)
{
    struct ll_type **parts = ARENA_ARRAY(e->arena, struct ll_type *, 1 + parameters->count);
    check_boundary(e, source, source->result);
    parts[0] = passed_type(e, source->result);
    for (uint32_t i = 0; i < parameters->count; i++) {
        const struct ir_inst *parameter = parameters->items[i];
        check_boundary(e, source, parameter->type);
        parts[1 + i] = parameter->space != SPACE_NONE ? pointer_to_whole(e, parameter->type)
                                                      : passed_type(e, parameter->type);
    }
    return ll_compound_type(e->module, LL_SIGNATURE, NULL, parts, 1 + parameters->count);
}

void emit_import_call(struct emitter *e, struct ir_inst *inst)
{
    const struct ir_function *source = inst->callee;
    struct ll_function *callee = map_get(&e->imports, pointer_key(source));
    if (callee == NULL) {
        callee = ll_function_new(e->module, unique_name(e, source->link_name),
                                 signature_of(e, source, &source->parameters), 0);
        map_put(e->arena, &e->imports, pointer_key(source), callee);
    }
    struct ll_value **operands = ARENA_ARRAY(e->arena, struct ll_value *, 1 + inst->count);
    operands[0] = &callee->value;
    for (uint32_t i = 0; i < inst->count; i++)
        operands[1 + i] = inst->operands[i]->space != SPACE_NONE
                              ? whole_pointer(e, inst->operands[i])
                              : pack_value(e, inst->operands[i]);
    struct ll_value *result =
        dx_instruction(e, LL_CALL, DX_NONE, passed_type(e, inst->type), operands, 1 + inst->count);
    if (inst->type->kind != IR_TYPE_VOID)
        unpack_value(e, inst, result);
}

static void start_function(struct emitter *e, const struct ir_function *source, const char *name)
{
    const struct shader *shader = e->shader;
    uint32_t attributes = e->program->options.denormals |
                          (shader->properties.waves_include_helpers ? LL_HELPER_LANES : 0);
    ir_inst_list parameters = parameters_of(e, source);
    struct ll_type *signature = signature_of(e, source, &parameters);
    e->function = ll_function_new(e->module, unique_name(e, name), signature, attributes);
    e->prologue = ll_block_new(e->module);
    e->block = ll_block_new(e->module);
    e->always = e->is_helper = NULL;
    e->mesh_block = NULL;
    e->shared = e->counted_shared = (struct map){0};
    e->shared_size = 0;
    e->loc = source->loc;
    for (uint32_t i = 0; i < parameters.count; i++) {
        struct ll_value *argument =
            ll_value_new(e->module, LL_ARGUMENT, signature->parts[1 + i], NULL, 0);
        VEC_PUSH(e->arena, &e->function->arguments, argument);
        if (parameters.items[i]->space != SPACE_NONE)
            keep_whole(e, parameters.items[i], argument);
        else
            unpack_value(e, parameters.items[i], argument);
    }
}

static void list_constructor(struct emitter *e)
{
    enum {
        LOWEST_PRIORITY = 65535
    };
    struct ll_type *bytes = ll_derived_type(e->module, LL_POINTER, ll_scalar(e->module, LL_I8), 0);
    struct ll_value *no_key = ll_value_new(e->module, LL_ZERO, bytes, NULL, 0);
    struct ll_value *item =
        constant_struct(e, NULL, VALUES(i32(e, LOWEST_PRIORITY), &e->function->value, no_key));
    struct ll_type *type = ll_derived_type(e->module, LL_ARRAY, item->type, 1);
    struct ll_global *list = ll_global_new(e->module, "llvm.global_ctors", type, LL_SPACE_DEFAULT);
    list->initializer = ll_value_new(e->module, LL_AGGREGATE, type, &item, 1);
    list->is_internal = false;
    list->is_appended = e->function->is_internal = true;
}

static struct ll_function *emit_function(struct emitter *e, const struct ir_function *source)
{
    const char *name = source->link_name != NULL ? source->link_name : source->name;
    /* Of entry points, only those of ray tracing keep their mangling. */
    if (source == e->shader->source && !stage_is_in(e->shader->stage, IN_TRACING))
        name = plain_name(e->arena, name);
    start_function(e, source, name);
    if (source->is_constructor)
        list_constructor(e);
    emit_region(e, source->body);
    struct ll_block *first = e->function->blocks.items[0];
    if (e->prologue->first != NULL) {
        e->prologue->last->next = first->first;
        first->first = e->prologue->first;
    }
    ll_remove_dead_code(e->module, e->function);
    ll_bypass_empty_blocks(e->module, e->function);
    if (e->function->notes.count > 0)
        detach_notes(e);
    if (e->program->options.model >= 2)
        trim_load_masks(e);
    check_mesh_calls(e);
    return e->function;
}

void emit_functions(struct program *program)
{
    struct emitter e = {.program = program, .module = &program->module, .arena = program->arena};
    e.has_vectors = program->source->capabilities.vector_arithmetic;
    VEC_PUSH(e.arena, &e.scope_is_open, true); /* the prologue's */
    VEC_FOR_EACH (function, &program->source->functions)
        if ((*function)->body != NULL)
            survey(&e, (*function)->body);
    VEC_FOR_EACH (item, &program->shaders) {
        struct shader *shader = e.shader = *item;
        shader->function = emit_function(&e, shader->source);
        const struct ir_function *patch =
            shader->entry != NULL ? shader->entry->patch_function : NULL;
        if (patch != NULL)
            shader->patch_function = emit_function(&e, patch);
    }
}
