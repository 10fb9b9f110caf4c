/* instance.c: the function that a signature with a body becomes for one deduction. */
#include "compiler/library/internal.h"

typedef VEC(struct library_binding) binding_list;

static struct decl *new_library_decl(struct sema *sema, enum decl_kind kind, name_id name,
                                     source_loc loc, const struct type *type, uint32_t modifiers)
{
    struct arena *arena = sema->context->arena;
    struct annotations *annotations = ARENA_NEW(arena, struct annotations);
    annotations->modifiers = modifiers | (type->kind == TYPE_MATRIX ? MODIFIER_COLUMN_MAJOR : 0);
    struct decl *decl = ARENA_NEW(arena, struct decl);
    decl->kind = kind;
    decl->flags = DECL_IN_LIBRARY;
    decl->name = name;
    decl->loc = loc;
    decl->type = type;
    decl->annotations = annotations;
    return decl;
}

static void add_parameter(struct sema *sema, struct decl *function, name_id name,
                          const struct type *type, enum passing passing)
{
    uint32_t modifiers =
        (passing != PASS_OUT ? MODIFIER_IN : 0) | (passing != PASS_IN ? MODIFIER_OUT : 0);
    struct decl *parameter =
        new_library_decl(sema, DECL_VARIABLE, name, function->loc, type, modifiers);
    parameter->storage = STORAGE_PARAMETER;
    parameter->flags |= passing == PASS_BY_REFERENCE ? DECL_BY_REFERENCE : 0;
    parameter->owner = function;
    parameter->index = function->variable_count++;
    VEC_PUSH(sema->context->arena, &function->members, parameter);
}

static void bind(struct sema *sema, binding_list *bindings, name_id name,
                 struct template_argument argument)
{
    VEC_PUSH(sema->context->arena, bindings, (struct library_binding){name, argument});
}

static bool is_bound(const binding_list *bindings, name_id name)
{
    VEC_FOR_EACH (binding, bindings)
        if (binding->name == name)
            return true;
    return false;
}

/* Gives a meaning to each size and pattern that the body mentions. */
static void bind_body_names(struct sema *sema, const struct signature *signature,
                            const struct deduction *deduction, binding_list *bindings)
{
    struct arena *nodes = sema->nodes;
    sema->nodes = sema->context->arena;
    for (const struct token *token = signature->body; token->kind != TOKEN_END; token++) {
        if (token->kind != TOKEN_NAME || is_bound(bindings, token->name))
            continue;
        struct template_argument argument = {.loc = token->loc};
        struct pattern pattern;
        enum size size = size_named(spelling(sema, token->name));
        if (size != 0)
            argument.value = new_integer(sema, token->loc, scalar_type(sema, SCALAR_INT),
                                         deduction->sizes[size]);
        else if (read_body_pattern(sema, signature, token->name, &pattern))
            argument.type.type = pattern_type(sema, &pattern, deduction);
        if (argument.value != NULL || argument.type.type != NULL)
            bind(sema, bindings, token->name, argument);
    }
    sema->nodes = nodes;
}

static struct decl *define(struct sema *sema, const struct signature *signature,
                           const struct deduction *deduction)
{
    const struct type *result = pattern_type(sema, &signature->result, deduction);
    struct decl *function =
        new_library_decl(sema, DECL_FUNCTION, signature->name, signature->loc, result, 0);
    const struct type *self = deduction->self;
    if (self != NULL)
        add_parameter(sema, function, name_of(&sema->context->names, "self"), self,
                      self->kind == TYPE_STREAM ? PASS_BY_REFERENCE
                      : signature->changes_self ? PASS_IN_OUT
                                                : PASS_IN);
    binding_list bindings = {0};
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        if (i < deduction->given && parameter_exists(parameter, deduction))
            add_parameter(sema, function, parameter->name,
                          pattern_type(sema, &parameter->pattern, deduction), parameter->passing);
        else
            bind(sema, &bindings, parameter->name,
                 (struct template_argument){.value = absent_value(sema), .loc = signature->loc});
    }
    bind_body_names(sema, signature, deduction, &bindings);
    define_library_function(sema, function, signature->body_text, bindings.items, bindings.count);
    return function;
}

struct decl *instantiate(struct sema *sema, struct signature *signature,
                         const struct deduction *deduction)
{
    for (const struct instance *known = signature->instances; known != NULL; known = known->next)
        if (memcmp(&known->deduction, deduction, sizeof *deduction) == 0)
            return known->function;
    struct instance *instance = ARENA_NEW(sema->context->arena, struct instance);
    *instance =
        (struct instance){signature->instances, *deduction, define(sema, signature, deduction)};
    signature->instances = instance;
    return instance->function;
}
