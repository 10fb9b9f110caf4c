/* foreign.c: inline SPIR-V. A call of a `vk::ext_instruction` is that of an import of its own,
 * which has the attribute, and takes addresses wherever they are. */
#include "compiler/lower/internal.h"

static bool has_attribute(const struct decl *decl, enum attribute_kind kind)
{
    return attribute_find(decl->annotations->attributes, kind) != NULL;
}

bool is_foreign_instruction(const struct decl *function)
{
    return has_attribute(function, ATTRIBUTE_VK_EXT_INSTRUCTION);
}

static void prepend(struct lowering *l, const struct attribute **list, struct attribute attribute)
{
    attribute.next = (struct attribute *)*list;
    *list = arena_copy(l->module->arena, &attribute, sizeof attribute);
}

void note_requirements(struct lowering *l, const struct decl *decl)
{
    for (const struct attribute *at = decl->annotations->attributes; at != NULL && !l->folding;
         at = at->next)
        if (at->kind == ATTRIBUTE_VK_EXT_CAPABILITY || at->kind == ATTRIBUTE_VK_EXT_EXTENSION)
            prepend(l, &l->requirements, *at);
}

void state_requirements(struct lowering *l, struct ir_function *function)
{
    for (const struct attribute *at = l->requirements; at != NULL; at = at->next)
        prepend(l, &function->attributes, *at);
}

struct place foreign_variable(struct lowering *l, const struct decl *variable)
{
    enum ir_space space = has_attribute(variable, ATTRIBUTE_VK_EXT_BUILTIN_INPUT) ? SPACE_INPUT
                          : has_attribute(variable, ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT)
                              ? SPACE_OUTPUT
                              : SPACE_ARGUMENT;
    if (space != SPACE_ARGUMENT && l->entry == NULL) {
        lower_error(l, variable->loc, "an exported function cannot use a built-in");
        space = SPACE_ARGUMENT;
    }
    struct ir_global *global = ir_global_new(l->module, decl_name(l, variable), variable->loc,
                                             space, lower_type(l, variable->type));
    global->annotations = *variable->annotations;
    if (space != SPACE_ARGUMENT)
        global->stage.entry = l->module->entries.count - 1;
    return memory_place(global->address);
}

/* What has no lasting address is copied to one, and `original` then says where it goes back. */
static struct ir_inst *pass_address(struct lowering *l, const struct expr *argument,
                                    struct place *original)
{
    struct place place;
    lower_place(l, argument->kind == EXPR_COPY_BACK ? argument->operands[0] : argument, &place);
    if (place.kind == PLACE_MEMORY && place.value->space != SPACE_LOCAL &&
        place.value->space != SPACE_NONE)
        return place.value;
    struct place copy = new_argument(l, place.type);
    write_place(l, &copy, read_place(l, &place));
    if (!is_read_only(&place))
        *original = place;
    return copy.value;
}

struct ir_inst *call_foreign_instruction(struct lowering *l, const struct expr *call)
{
    const struct ir_type *result = lower_type(l, call->type);
    struct ir_inst **arguments = ARENA_ARRAY(l->scratch, struct ir_inst *, call->count);
    struct place *originals = ARENA_ARRAY(l->scratch, struct place, call->count);
    const struct attribute *attributes = call->decl->annotations->attributes;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct decl *parameter = call->decl->members.items[i];
        const struct expr *argument = call->operands[i];
        bool is_address =
            (parameter->flags & DECL_BY_REFERENCE) || argument->kind == EXPR_COPY_BACK;
        arguments[i] =
            is_address ? pass_address(l, argument, &originals[i]) : lower_value(l, argument);
        if (has_attribute(parameter, ATTRIBUTE_VK_EXT_LITERAL))
            prepend(l, &attributes,
                    (struct attribute){.kind = ATTRIBUTE_VK_EXT_LITERAL,
                                       .loc = parameter->loc,
                                       .count = 1,
                                       .arguments = {{.integer = i}}});
    }
    locate(l, call->loc);
    l->failed |= l->folding;
    if (!ir_reachable(&l->b) || l->folding)
        return ir_undef(l->module, result);

    struct ir_function *callee =
        ir_function_new(l->module, decl_name(l, call->decl), call->decl->loc, result);
    callee->attributes = attributes;
    /* A callee comes before its caller, which was the last function until now. */
    struct ir_function **last = &VEC_LAST(&l->module->functions);
    last[0] = last[-1];
    last[-1] = callee;
    for (uint32_t i = 0; i < call->count; i++)
        ir_parameter_new(l->module, callee, arguments[i]->type)->space = arguments[i]->space;
    struct ir_inst *value = ir_call(&l->b, callee, arguments);
    for (uint32_t i = 0; i < call->count; i++)
        if (originals[i].type != NULL)
            write_place(l, &originals[i], ir_load(&l->b, arguments[i]));
    return value;
}
