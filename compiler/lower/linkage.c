/* linkage.c: the functions that a library exports and imports, which alone keep their parameters.
 */
#include "compiler/lower/internal.h"
#include "compiler/support/path.h"

static bool comes_back(const struct decl *parameter)
{
    return has_modifier(parameter, MODIFIER_OUT) || (parameter->flags & DECL_BY_REFERENCE);
}

static void add_parameter(struct lowering *l, struct ir_function *function,
                          const struct ir_type *type, bool by_address)
{
    struct ir_inst *parameter = ir_parameter_new(l->module, function, type);
    parameter->space = by_address || ir_is_aggregate(type) ? SPACE_ARGUMENT : SPACE_NONE;
}

static struct ir_function *declare_function(struct lowering *l, const struct decl *source,
                                            const char *name)
{
    const struct ir_type *result = lower_type(l, source->type);
    struct ir_function *function = ir_function_new(
        l->module, name, source->loc, ir_is_aggregate(result) ? ir_void_type(l->types) : result);
    function->attributes = source->annotations->attributes;
    function->link_name = link_name(l, source, name);
    if (ir_is_aggregate(result))
        add_parameter(l, function, result, true);
    VEC_FOR_EACH (parameter, &source->members)
        add_parameter(l, function, lower_type(l, (*parameter)->type), comes_back(*parameter));
    return function;
}

/* A hit object is a value like any other. */
static bool is_opaque(const struct type *type)
{
    return type_holds_object(type) &&
           !(type->kind == TYPE_RESOURCE && type->shape == SHAPE_HIT_OBJECT);
}

static bool can_link(struct lowering *l, const struct decl *function, source_loc loc)
{
    bool has_object = is_opaque(function->type);
    VEC_FOR_EACH (parameter, &function->members)
        has_object |= is_opaque((*parameter)->type);
    if (has_object)
        lower_error(l, loc, "'%s' is exported or imported, so it cannot take or return an object",
                    decl_name(l, function));
    return !has_object;
}

void declare_import(struct lowering *l, const struct decl *function)
{
    map_put(l->scratch, &l->declared, pointer_key(function),
            declare_function(l, function, decl_name(l, function)));
}

struct place new_argument(struct lowering *l, const struct ir_type *type)
{
    return memory_place(
        ir_global_new(l->module, "argument", l->b.loc, SPACE_ARGUMENT, type)->address);
}

struct ir_inst *call_import(struct lowering *l, const struct decl *function, uint32_t first_local)
{
    if (!ir_reachable(&l->b) || !can_link(l, function, l->b.loc))
        return ir_undef(l->module, lower_type(l, function->type));

    struct ir_function *callee = map_get(&l->declared, pointer_key(function));
    struct ir_inst **arguments =
        ARENA_ARRAY(l->scratch, struct ir_inst *, callee->parameters.count);
    uint32_t first = callee->parameters.count - function->members.count;
    if (first != 0)
        arguments[0] = new_argument(l, callee->parameters.items[0]->type).value;
    for (uint32_t i = 0; i < function->members.count; i++) {
        struct ir_inst *value = read_place(l, &l->locals.items[first_local + i]);
        arguments[first + i] = value;
        if (callee->parameters.items[first + i]->space == SPACE_NONE)
            continue;
        struct place copy = new_argument(l, value->type);
        write_place(l, &copy, value);
        arguments[first + i] = copy.value;
    }

    struct ir_inst *result = ir_call(&l->b, callee, arguments);
    for (uint32_t i = 0; i < function->members.count; i++)
        if (comes_back(function->members.items[i]))
            write_place(l, &l->locals.items[first_local + i], ir_load(&l->b, arguments[first + i]));
    return first != 0 ? ir_load(&l->b, arguments[0]) : result;
}

static struct place receive(struct lowering *l, const struct decl *parameter, struct ir_inst *given)
{
    if (given->space == SPACE_NONE)
        return bind_variable(l, parameter, given);
    struct place place = memory_place(given);
    if (!comes_back(parameter) && (parameter->marks & MARK_WRITTEN))
        return bind_variable(l, parameter, read_place(l, &place));
    place.precise = has_modifier(parameter, MODIFIER_PRECISE);
    place.is_local = !(parameter->flags & DECL_BY_REFERENCE);
    return place;
}

void lower_constructor(struct lowering *l, const struct program *program)
{
    char *name =
        arena_printf(l->module->arena, "_GLOBAL__sub_I_%s", path_name(l->sema->request->path));
    for (char *letter = name; *letter != '\0'; letter++)
        if (!is_ascii_letter(*letter) && !is_ascii_digit(*letter) && *letter != '.')
            *letter = '_';
    struct ir_function *function = ir_function_new(
        l->module, name, program->entries.items[0].function->loc, ir_void_type(l->types));
    function->is_exported = function->is_constructor = true;
    ir_builder_start(&l->b, l->module, function, l->scratch);
    bind_globals(l, program);
    ir_builder_finish(&l->b);
}

void lower_export(struct lowering *l, const struct program *program,
                  const struct program_entry *export)
{
    struct decl *source = export->function;
    if (!can_link(l, source, source->loc))
        return;
    struct ir_function *function =
        declare_function(l, source, export->name != NULL ? export->name : decl_name(l, source));
    function->is_exported = true;
    function->arena = context_new_arena(l->sema->context);
    ir_builder_start(&l->b, l->module, function, l->scratch);
    bind_globals(l, program);

    struct activation call = {source, reserve_locals(l, source), .is_outermost = true,
                              .returns_directly = source->type->kind == TYPE_VOID};
    uint32_t first = function->parameters.count - source->members.count;
    l->b.loc = source->loc;
    for (uint32_t i = 0; i < source->members.count; i++) {
        struct place place =
            receive(l, source->members.items[i], function->parameters.items[first + i]);
        l->locals.items[call.first_local + i] = place;
    }
    struct ir_inst *value = inline_body(l, &call);
    if (first != 0)
        ir_store(&l->b, function->parameters.items[0], value);
    else if (function->result->kind != IR_TYPE_VOID)
        ir_return(&l->b, value);
    l->locals.count = call.first_local;
    ir_builder_finish(&l->b);
}
