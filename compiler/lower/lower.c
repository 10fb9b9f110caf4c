/* lower.c: lowering a program, and folding a constant with the same machinery. */
#include "compiler/lower/internal.h"

void lower_error(struct lowering *l, source_loc loc, const char *format, ...)
{
    l->failed = true;
    if (l->folding)
        return;
    va_list arguments;
    va_start(arguments, format);
    diag_verror(l->sema->diag, loc, format, arguments);
    va_end(arguments);
}

void exceed_limit(struct lowering *l, source_loc loc)
{
    locate(l, loc);
    if (l->depth >= MAX_DEPTH)
        context_fatal(l->sema->context, l->b.loc,
                      "calls, statements and expressions nest more than %d deep", MAX_DEPTH);
    context_fatal(l->sema->context, l->b.loc,
                  "the shader is too large: with its calls inlined it has over %d operations",
                  MAX_STEPS);
}

static void open_module(struct lowering *l)
{
    l->module = ir_module_new(l->sema->context, &l->sema->request->target);
    l->types = &l->module->types;
}

/* Returns whether they name a static whose initializer is not a constant. */
static bool survey_exports(struct lowering *l, const struct program *program)
{
    VEC_FOR_EACH (entry, &program->entries) {
        if (entry->stage == STAGE_LIBRARY) {
            survey_function(l, entry->function, entry->function->loc);
            l->keeps_statics = true;
        }
    }
    bool found = false;
    l->folding = true;
    VEC_FOR_EACH (variable, &l->reached)
        found |= (*variable)->storage == STORAGE_STATIC &&
                 !((*variable)->flags & DECL_IS_FUNCTION_LOCAL) &&
                 !is_invariant(l, (*variable)->initializer);
    l->folding = false;
    return found;
}

/* A static that nothing names is left out, unless its initializer does something. */
static void survey_program(struct lowering *l, const struct program *program)
{
    VEC_FOR_EACH (entry, &program->entries) {
        survey_function(l, entry->function, entry->function->loc);
        if (entry->patch_function != NULL)
            survey_function(l, entry->patch_function, entry->patch_function->loc);
        const struct attribute *planes =
            attribute_find(entry->function->annotations->attributes, ATTRIBUTE_CLIP_PLANES);
        if (planes != NULL)
            survey_expr(l, NULL, planes->arguments[0].expression);
    }
    for (uint32_t i = 0; i < program->globals.count; i++) {
        struct decl *decl = program->globals.items[i];
        if (decl->kind == DECL_VARIABLE && decl->storage == STORAGE_STATIC &&
            !(decl->flags & DECL_IS_FUNCTION_LOCAL) && may_have_effects(l, decl->initializer))
            survey_global(l, decl);
    }
}

static void lower_shader(struct lowering *l, const struct program *program,
                         const struct program_entry *source)
{
    const struct attribute *attribute =
        attribute_find(source->function->annotations->attributes, ATTRIBUTE_ROOT_SIGNATURE);
    for (const struct attribute *later = attribute; later != NULL;
         later = attribute_find(later->next, ATTRIBUTE_ROOT_SIGNATURE))
        attribute = later;
    struct ir_entry_point entry = {.stage = source->stage,
                                   .root_signature = program->root_signature,
                                   .root_signature_loc = source->function->loc};
    if (entry.root_signature == NULL && attribute != NULL) {
        entry.root_signature = attribute->arguments[0].text;
        entry.root_signature_loc = attribute->loc;
    }
    VEC_PUSH(l->module->arena, &l->module->entries, entry);
    l->entry = &VEC_LAST(&l->module->entries);
    l->shader = source;
    l->entry->function = lower_entry_point(l, program, source, source->function);
    if (source->patch_function != NULL && !l->failed)
        l->entry->patch_function = lower_entry_point(l, program, source, source->patch_function);
    l->entry = NULL;
    l->shader = NULL;
}

struct ir_module *lower_program(const struct program *program)
{
    struct lowering lowering = {.sema = program->sema,
                                .scratch = context_new_arena(program->sema->context)};
    struct lowering *l = &lowering;
    open_module(l);
    l->module->subobjects = program->subobjects;
    bool needs_constructor = survey_exports(l, program);
    survey_program(l, program);
    if (l->failed)
        return l->module;

    declare_globals(l, program);
    if (l->module->settings.stage == STAGE_LIBRARY)
        VEC_FOR_EACH (function, &l->imports)
            declare_import(l, *function);
    for (uint32_t i = 0; i < program->entries.count && !l->failed; i++) {
        const struct program_entry *entry = &program->entries.items[i];
        if (entry->stage == STAGE_LIBRARY)
            lower_export(l, program, entry);
        else
            lower_shader(l, program, entry);
    }
    if (needs_constructor && !l->failed)
        lower_constructor(l, program);
    VEC_FOR_EACH (function, &l->module->functions)
        if ((*function)->body != NULL)
            state_requirements(l, *function);
    context_return_arena(l->sema->context, l->scratch);
    return l->module;
}

bool lower_constant(struct sema *sema, const struct expr *expr, uint64_t *bits)
{
    struct lowering lowering = {.sema = sema, .scratch = sema->context->arena, .folding = true};
    struct lowering *l = &lowering;
    if (!is_invariant(l, expr))
        return false;

    open_module(l);
    struct ir_function *function =
        ir_function_new(l->module, "", expr->loc, ir_void_type(l->types));
    ir_builder_start(&l->b, l->module, function, l->scratch);
    const struct ir_inst *value = lower_value(l, expr);
    while (value->op == IR_COMPOSITE && value->count == 1)
        value = value->operands[0];
    if (l->failed || value->op != IR_CONSTANT)
        return false;
    *bits = value->bits;
    return true;
}
