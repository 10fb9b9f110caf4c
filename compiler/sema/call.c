/* call.c: calls of functions, methods, intrinsics and overloaded operators. */
#include "compiler/library/library.h"
#include "compiler/parse/parse.h"
#include "compiler/sema/internal.h"

static bool has_poison(const struct call *call)
{
    for (uint32_t i = 0; i < call->count; i++)
        if (is_poison(call->arguments[i]))
            return true;
    return false;
}

static struct expr *pass_by_reference(struct sema *sema, const struct decl *parameter,
                                      struct expr *argument)
{
    if (argument->type != parameter->type)
        return refuse(sema, argument->loc, "this argument must have the type '%s', not '%s'",
                      type_name(sema, parameter->type), type_name(sema, argument->type));
    if ((argument->flags & EXPR_IS_PLACE) &&
        attribute_find(parameter->annotations->attributes, ATTRIBUTE_VK_EXT_REFERENCE) != NULL &&
        !is_writable(argument))
        return argument;
    if (argument->type->kind != TYPE_STREAM && !check_writable(sema, argument))
        return sema->poison;
    return argument;
}

static struct expr *pass(struct sema *sema, const struct decl *parameter, struct expr *argument)
{
    uint32_t modifiers = parameter->annotations->modifiers;
    if (parameter->type->kind == TYPE_POISON)
        return sema->poison;
    if (parameter->flags & DECL_BY_REFERENCE)
        return pass_by_reference(sema, parameter, argument);
    if (modifiers & MODIFIER_OUT && !is_global_resource(parameter, argument))
        return pass_by_copy(sema, argument, parameter->type, modifiers & MODIFIER_IN);
    return convert(sema, argument, parameter->type);
}

static struct expr *pass_object(struct sema *sema, const struct decl *method, struct expr *object)
{
    const struct type *type = method->members.items[0]->type;
    if (type->kind != TYPE_STRUCT)
        return object;
    if (is_writable(object))
        note_assignment(object);
    return base_part(sema, object, type->decl);
}

struct expr *new_call(struct sema *sema, struct decl *function, struct expr *object,
                      const struct call *call)
{
    uint32_t first = first_parameter(function), count = function->members.count;
    struct expr *result = new_open_expr(sema, EXPR_CALL, call->loc, function->type, count);
    result->decl = function;
    if (first != 0)
        result->operands[0] = pass_object(sema, function, object);
    bool failed = function->type->kind == TYPE_POISON;
    for (uint32_t i = first; i < count; i++) {
        const struct decl *parameter = function->members.items[i];
        result->operands[i] = i - first < call->count
                                  ? pass(sema, parameter, call->arguments[i - first])
                                  : parameter->initializer;
        failed |= is_poison(result->operands[i]);
    }
    return failed ? sema->poison : result;
}

/* A method is called on `object`, or on `this` if that is NULL. */
static struct expr *call_best(struct sema *sema, struct decl *overloads, struct expr *object,
                              const struct call *call)
{
    struct decl *function = choose_overload(sema, overloads, call);
    if (function == NULL)
        return sema->poison;
    bool is_method = function->flags & DECL_IS_METHOD;
    if (is_method && object == NULL) {
        object = implicit_object(sema, call->loc, function);
        if (is_poison(object))
            return object;
    }
    note_call(sema, function, call->loc);
    struct expr *result = new_call(sema, function, is_method ? object : NULL, call);
    if (is_method || object == NULL || object->kind == EXPR_VARIABLE || is_poison(result))
        return result;
    return new_binary(sema, EXPR_COMMA, call->loc, result->type, object, result);
}

static bool is_callable(const struct decl *decl)
{
    return decl->kind == DECL_FUNCTION || decl->kind == DECL_TEMPLATE;
}

struct expr *check_call(struct sema *sema, struct decl *overloads, const struct call *call)
{
    if (has_poison(call))
        return sema->poison;
    if (overloads != NULL && !is_callable(overloads))
        return check_object_call(sema, check_name(sema, call->loc, overloads), call);
    /* An intrinsic that fits comes before any function but a member, or one named by its scope. */
    bool is_member =
        overloads != NULL && overloads->owner != NULL && overloads->owner->kind == DECL_STRUCT;
    if (!is_member && !call->is_qualified) {
        struct expr *intrinsic = library_call(sema, call);
        if (intrinsic != NULL)
            return intrinsic;
    }
    if (overloads != NULL)
        return call_best(sema, overloads, NULL, call);
    if (library_lookup(sema, call->qualifier, call->name) != LIBRARY_INTRINSIC)
        return refuse(sema, call->loc, "use of undeclared function '%s'",
                      sema_name(sema, call->name));
    library_explain_call(sema, call);
    return sema->poison;
}

/* The `Get` of a vk::BufferPointer is a place, which no other call can be. */
static struct expr *follow_device_address(struct sema *sema, struct expr *call)
{
    if (call->kind != EXPR_CALL || call->count != 1 ||
        attribute_find(call->decl->annotations->attributes, ATTRIBUTE_VK_DEVICE_ADDRESS) == NULL)
        return call;
    struct expr *place = new_expr(sema, EXPR_PRIMITIVE, call->loc, call->type, 2);
    place->op = IR_POINTEE;
    place->flags = EXPR_IS_PLACE;
    place->operands[0] =
        check_cast(sema, call->loc, scalar_type(sema, SCALAR_UINT64), call->operands[0]);
    return is_poison(place->operands[0]) ? sema->poison : place;
}

struct expr *check_method_call(struct sema *sema, struct expr *object, struct decl *within,
                               const struct call *call)
{
    if (is_poison(object) || has_poison(call))
        return sema->poison;
    object = buffer_contents(sema, object);
    const struct type *type = object->type;
    if (type->kind == TYPE_RESOURCE || type->kind == TYPE_STREAM || type->kind == TYPE_OPAQUE)
        return library_method(sema, object, call);
    if (type->kind != TYPE_STRUCT)
        return refuse(sema, call->loc, "no method named '%s' in '%s'", sema_name(sema, call->name),
                      type_name(sema, type));
    struct decl *member = find_member(sema, call->loc, type, within, call->name);
    if (member == NULL)
        return sema->poison;
    if (is_callable(member))
        return follow_device_address(sema, call_best(sema, member, object, call));
    return check_object_call(sema, check_member(sema, call->loc, object, within, call->name), call);
}

static struct decl *find_operator(struct sema *sema, const struct type *type,
                                  enum operator_kind kind)
{
    if (type->kind != TYPE_STRUCT)
        return NULL;
    return lookup_member(sema, type->decl, operator_name(sema, kind));
}

struct expr *call_operator(struct sema *sema, source_loc loc, enum operator_kind kind,
                           struct expr *object, struct expr *argument)
{
    struct decl *overloads = find_operator(sema, object->type, kind);
    if (overloads == NULL)
        return NULL;
    struct call call = {
        .loc = loc, .name = overloads->name, .arguments = &argument, .count = argument != NULL};
    return call_best(sema, overloads, object, &call);
}

struct expr *check_object_call(struct sema *sema, struct expr *object, const struct call *call)
{
    if (is_poison(object) || has_poison(call))
        return sema->poison;
    struct decl *overloads = find_operator(sema, object->type, OPERATOR_CALL);
    if (overloads == NULL)
        return refuse(sema, call->loc, "cannot call a value of type '%s'",
                      type_name(sema, object->type));
    return call_best(sema, overloads, object, call);
}
