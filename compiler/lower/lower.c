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

/* A static that nothing names is left out, unless its initializer does something. */
static void survey_program(struct lowering *l, const struct program *program)
{
    survey_function(l, program->entries.items[0].function, program->entries.items[0].function->loc);
    if (program->entries.items[0].patch_function != NULL)
        survey_function(l, program->entries.items[0].patch_function,
                        program->entries.items[0].patch_function->loc);
    for (uint32_t i = 0; i < program->globals.count; i++) {
        struct decl *decl = program->globals.items[i];
        if (decl->kind == DECL_VARIABLE && decl->storage == STORAGE_STATIC &&
            !(decl->flags & DECL_IS_FUNCTION_LOCAL) && may_have_effects(l, decl->initializer))
            survey_global(l, decl);
    }
}

static void find_root_signature(struct ir_entry_point *entry, const struct program *program)
{
    const struct attribute *attribute = attribute_find(
        program->entries.items[0].function->annotations->attributes, ATTRIBUTE_ROOT_SIGNATURE);
    entry->root_signature = program->root_signature;
    entry->root_signature_loc = program->entries.items[0].function->loc;
    if (entry->root_signature == NULL && attribute != NULL) {
        entry->root_signature = attribute->arguments[0].text;
        entry->root_signature_loc = attribute->loc;
    }
}

struct ir_module *lower_program(const struct program *program)
{
    struct lowering lowering = {.sema = program->sema,
                                .scratch = context_new_arena(program->sema->context)};
    struct lowering *l = &lowering;
    open_module(l);
    VEC_PUSH(l->module->arena, &l->module->entries, (struct ir_entry_point){0});
    struct ir_entry_point *entry = &VEC_LAST(&l->module->entries);
    entry->stage = l->module->settings.stage;
    if (program->entries.count == 0 || entry->stage > STAGE_COMPUTE) {
        lower_error(l, NO_LOC, "%s shaders are not supported", stage_name(entry->stage));
        return l->module;
    }

    survey_program(l, program);
    if (l->failed)
        return l->module;
    find_root_signature(entry, program);
    declare_globals(l, program);
    entry->function = lower_entry_point(l, program, program->entries.items[0].function);
    if (program->entries.items[0].patch_function != NULL && !l->failed)
        entry->patch_function =
            lower_entry_point(l, program, program->entries.items[0].patch_function);
    arena_reset(l->scratch);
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
