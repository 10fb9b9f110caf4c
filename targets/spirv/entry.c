/* entry.c: entry points and exported functions. */
#include "targets/spirv/emitter.h"

/* Each invocation makes one control point. When all have, the first runs the patch function. */
static void emit_hull_wrapper(struct emitter *e)
{
    const struct ir_entry_point *entry = e->entry;
    spirv_id nothing = TYPE(e, SpvOpTypeVoid);
    STATEMENT(e, SpvOpFunction, nothing, e->entry_point, SpvFunctionControlMaskNone,
              TYPE(e, SpvOpTypeFunction, nothing));
    spirv_start_block(e, writer_new_id(&e->writer));
    uint32_t outer = writer_open_scope(&e->writer);
    OP(e, SpvOpFunctionCall, nothing, spirv_function_id(e, entry->function));
    STATEMENT(e, SpvOpControlBarrier, spirv_u32(e, SpvScopeWorkgroup),
              spirv_u32(e, SpvScopeInvocation), spirv_u32(e, SpvMemorySemanticsMaskNone));
    spirv_id invocation = spirv_load_built_in(e, SpvBuiltInInvocationId, IR_U32);
    spirv_id merge = spirv_begin_if(
        e, OP(e, SpvOpIEqual, spirv_scalar_type(e, IR_BOOL), invocation, spirv_u32(e, 0)));
    OP(e, SpvOpFunctionCall, nothing, spirv_function_id(e, entry->patch_function));
    STATEMENT(e, SpvOpBranch, merge);
    spirv_start_block(e, merge);
    STATEMENT(e, SpvOpReturn);
    STATEMENT(e, SpvOpFunctionEnd);
    writer_close_scope(&e->writer, outer);
}

static void begin(struct emitter *e, const struct ir_entry_point *entry)
{
    e->entry = entry;
    e->stage = entry != NULL ? entry->stage : STAGE_LIBRARY;
    e->interface.count = 0;
    e->in_interface = e->built_ins = (struct map){0};
    e->task_payload = e->hit_attributes = (struct place){0};
    e->is_interlocked = false;
}

static bool is_ordered(const struct ir_type *type)
{
    return type != NULL && (type->resource_flags & RESOURCE_RASTERIZER_ORDERED) != 0;
}

static bool is_ordered_handle(const struct ir_inst *inst, const void *unused)
{
    (void)unused;
    return is_ordered(inst->type);
}

static bool uses_ordered_views(const struct emitter *e)
{
    VEC_FOR_EACH (type, &e->types->all)
        if (is_ordered(*type))
            return spirv_find_inst(e->entry->function->body, is_ordered_handle, NULL) != NULL;
    return false;
}

static void preserve_bindings(struct emitter *e)
{
    VEC_FOR_EACH (item, &e->descriptors) {
        if ((*item)->is_unbound || (e->options.flatten_arrays && (*item)->count > 1))
            continue;
        spirv_declare_descriptor(e, *item);
        if ((*item)->variable != 0)
            spirv_use(e, (*item)->variable, (*item)->storage);
    }
}

void spirv_emit_entry_point(struct emitter *e, const struct ir_entry_point *entry)
{
    uint32_t errors = e->context->diag.error_count;
    begin(e, entry);
    e->loc = entry->function->loc;
    e->entry_point = entry->patch_function != NULL ? writer_new_id(&e->writer)
                                                   : spirv_function_id(e, entry->function);
    e->is_interlocked = uses_ordered_views(e);
    spirv_declare_stage_variables(e);
    e->loc = entry->function->loc;
    SpvExecutionModel model = spirv_declare_modes(e);
    if (e->context->diag.error_count > errors)
        return;
    if (e->options.preserve_bindings)
        preserve_bindings(e);
    if (entry->stage == STAGE_AMPLIFICATION)
        spirv_prepare_dispatch(e);
    spirv_emit_function(e, entry->function);
    if (entry->patch_function != NULL) {
        spirv_emit_function(e, entry->patch_function);
        emit_hull_wrapper(e);
    }

    bool is_renamed = e->options.entry_name != NULL && e->module->settings.stage != STAGE_LIBRARY;
    word_list words = {0};
    words_append(e->arena, &words, WORDS(SpvOpEntryPoint, model, e->entry_point));
    words_append_text(e->arena, &words, is_renamed ? e->options.entry_name : entry->function->name);
    words_append(e->arena, &words, e->interface.items, e->interface.count);
    writer_put(&e->writer, SECTION_ENTRY_POINTS, words.items, words.count);
}

void spirv_emit_export(struct emitter *e, const struct ir_function *function)
{
    begin(e, NULL);
    e->loc = function->loc;
    if (!e->options.is_universal) {
        spirv_error(
            e, "Vulkan cannot link functions: exporting '%s' needs -fspv-target-env=universal1.5",
            function->name);
        return;
    }

    word_list words = {0};
    words_append(
        e->arena, &words,
        WORDS(SpvOpDecorate, spirv_function_id(e, function), SpvDecorationLinkageAttributes));
    words_append_text(e->arena, &words, function->name);
    VEC_PUSH(e->arena, &words, SpvLinkageTypeExport);
    writer_put(&e->writer, SECTION_DECORATIONS, words.items, words.count);
    spirv_capability(e, SpvCapabilityLinkage);
    spirv_emit_function(e, function);
}
