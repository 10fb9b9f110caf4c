/* expr.c: makes nodes, and checks the expressions that have no operand. */
#include "compiler/sema/internal.h"

void sema_init(struct sema *sema, struct context *context, const struct compile_request *request,
               const struct capabilities *capabilities)
{
    *sema = (struct sema){
        .context = context,
        .diag = &context->diag,
        .request = request,
        .capabilities = capabilities,
        .nodes = context->arena,
        .language = request->language,
        .types = ARENA_NEW(context->arena, struct type_table),
    };
    sema->poison_type = intern_type(sema, &(struct type){.kind = TYPE_POISON});
    sema->void_type = intern_type(sema, &(struct type){.kind = TYPE_VOID});
    sema->string_type = intern_type(sema, &(struct type){.kind = TYPE_STRING});
    sema->poison = new_expr(sema, EXPR_POISON, NO_LOC, sema->poison_type, 0);
}

struct expr *new_expr(struct sema *sema, enum expr_kind kind, source_loc loc,
                      const struct type *type, uint32_t count)
{
    struct expr *expr = new_open_expr(sema, kind, loc, type, count);
    for (uint32_t i = 0; i < count; i++)
        expr->operands[i] = NULL;
    return expr;
}

struct expr *new_integer(struct sema *sema, source_loc loc, const struct type *type, int64_t value)
{
    if (type->kind == TYPE_POISON)
        return sema->poison;
    if (type->scalar == SCALAR_BOOL)
        return new_constant(sema, loc, type, value != 0);
    if (scalar_is_float(type->scalar))
        return new_constant(sema, loc, type, ir_from_real(lowered_scalar(type), (double)value));
    return new_constant(sema, loc, type, ir_from_integer(lowered_scalar(type), value));
}

struct expr *copy_expr(struct sema *sema, const struct expr *expr)
{
    return arena_copy(sema->nodes, expr, expr_size(expr->count));
}

struct expr *refuse(struct sema *sema, source_loc loc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_verror(sema->diag, loc, format, arguments);
    va_end(arguments);
    return sema->poison;
}

struct expr *check_string(struct sema *sema, source_loc loc, const char *text)
{
    struct expr *string = new_expr(sema, EXPR_STRING, loc, sema->string_type, 0);
    string->text = text;
    return string;
}

/* -Gec lets a shader write to its own copy of a buffer's member. */
static bool is_writable_uniform(const struct sema *sema, const struct decl *variable)
{
    return sema->request->backward_compatible && variable->owner != NULL &&
           variable->owner->kind == DECL_BUFFER && !type_holds_object(variable->type);
}

static struct expr *name_any_variable(struct sema *sema, source_loc loc, struct decl *decl)
{
    struct expr *variable = name_variable(sema, loc, decl);
    if (decl->storage == STORAGE_UNIFORM && !is_writable_uniform(sema, decl))
        variable->flags |= EXPR_IS_READ_ONLY;
    return variable;
}

static struct decl *this_parameter(const struct sema *sema)
{
    if (sema->function == NULL || !(sema->function->flags & DECL_IS_METHOD))
        return NULL;
    return sema->function->members.items[0];
}

struct expr *check_this(struct sema *sema, source_loc loc)
{
    struct decl *parameter = this_parameter(sema);
    if (parameter == NULL)
        return refuse(sema, loc, "'this' can only be used in a method that is not static");
    return name_variable(sema, loc, parameter);
}

struct expr *implicit_object(struct sema *sema, source_loc loc, const struct decl *member)
{
    struct decl *parameter = this_parameter(sema);
    const struct decl *record = parameter != NULL ? parameter->type->decl : NULL;
    if (record == NULL || (record != member->owner && base_towards(record, member->owner) == NULL))
        return refuse(sema, loc, "'%s' is not static, so it needs an object",
                      sema_name(sema, member->name));
    return name_variable(sema, loc, parameter);
}

struct expr *check_name(struct sema *sema, source_loc loc, struct decl *decl)
{
    if (decl->type != NULL && decl->type->kind == TYPE_POISON)
        return sema->poison;
    switch (decl->kind) {
    case DECL_VARIABLE:
        return name_any_variable(sema, loc, decl);
    case DECL_CONSTANT:
        if (decl->initializer == NULL || is_poison(decl->initializer))
            return sema->poison;
        return new_constant(sema, loc, decl->initializer->type, decl->initializer->bits);
    case DECL_FIELD:
        return new_field(sema, loc, implicit_object(sema, loc, decl), decl);
    case DECL_FUNCTION:
        return refuse(sema, loc, "the function '%s' can only be called",
                      sema_name(sema, decl->name));
    default:
        return refuse(sema, loc, "'%s' is not a value", sema_name(sema, decl->name));
    }
}

struct expr *check_sizeof(struct sema *sema, source_loc loc, const struct type *type)
{
    if (type->kind == TYPE_POISON)
        return sema->poison;
    if (is_literal(type))
        return refuse(sema, loc, "a literal has no size; give it a suffix or a cast");
    const struct type_facts *facts = type_facts(type);
    if (type->kind == TYPE_VOID || facts->holds_object)
        return refuse(sema, loc, "'sizeof' needs a numeric type, not '%s'", type_name(sema, type));
    if (!facts->is_complete || (type->kind == TYPE_ARRAY && type->length == 0))
        return refuse(sema, loc, "'sizeof' of the incomplete type '%s'", type_name(sema, type));
    if (facts->size > UINT32_MAX)
        return refuse(sema, loc, "the size of '%s' does not fit in 32 bits", type_name(sema, type));
    return new_constant(sema, loc, scalar_type(sema, SCALAR_UINT), facts->size);
}
