/* debug.c: what a debugger needs: the inlined call of each instruction, and the values of
 * variables. Those are noted only at -Od, so optimized code is the same with and without. */
#include "compiler/lower/internal.h"

enum {
    MAX_NOTED_SCALARS = 256
};

void open_scope(struct lowering *l, source_loc call)
{
    struct ir_module *module = l->module;
    const struct decl *function = l->call->function;
    if (!module->settings.debug_info || l->folding || l->call->user_loc != NO_LOC)
        return;
    VEC_PUSH(module->arena, &module->scopes,
             (struct ir_scope){decl_name(l, function), function->loc, call});
    l->call->scope = module->scopes.count;
    if (module->settings.optimization > 0)
        return;

    l->call->noted =
        ARENA_ARRAY(l->scratch, uint32_t, MAX(function->variable_count, function->members.count));
    locate(l, function->loc);
    VEC_FOR_EACH (parameter, &function->members)
        note_variable(l, *parameter);
}

void note_variable(struct lowering *l, const struct decl *variable)
{
    const struct activation *call = l->call;
    if (call == NULL || call->noted == NULL || variable == NULL ||
        variable->owner != call->function || !is_local(variable))
        return;

    /* Reading any other place would be code. */
    const struct place *place = &l->locals.items[call->first_local + variable->index];
    if (place->type == NULL || (place->kind != PLACE_VALUE && place->kind != PLACE_SLOT) ||
        place->type->holds_resource || scalar_count(l, place->type) > MAX_NOTED_SCALARS)
        return;

    uint32_t *number = &call->noted[variable->index];
    if (*number == 0) {
        struct ir_local local = {
            decl_name(l, variable),
            source_add_scoped(l->sema->context->sources, variable->loc, call->scope), place->type,
            variable->storage == STORAGE_PARAMETER ? variable->index + 1 : 0};
        VEC_PUSH(l->module->arena, &l->module->locals, local);
        *number = l->module->locals.count;
    }
    struct ir_inst *value = read_place(l, place);
    if (value->op != IR_UNDEF)
        ir_build(&l->b, IR_NOTE, ir_void_type(l->types), &value, 1, *number - 1);
}
