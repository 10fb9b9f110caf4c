/* deduce.c: finds a template's arguments by walking the tokens of a type, as the template spells
 * it, beside an actual type. What it cannot follow, it leaves to substitution to check. */
#include "compiler/parse/internal.h"

enum {
    MAX_PARTS = 3
};

struct deduction new_deduction(struct parser *parser, const struct pattern *pattern)
{
    uint32_t count = pattern->parameters.count;
    return (struct deduction){
        .parser = parser,
        .pattern = pattern,
        .arguments = {ARENA_ARRAY(parser->sema->nodes, struct template_argument, count), count,
                      count},
    };
}

bool same_argument(struct template_argument a, struct template_argument b)
{
    if (a.value != NULL && b.value != NULL)
        return signed_value(a.value) == signed_value(b.value);
    return a.type.type == b.type.type && a.type.modifiers == b.type.modifiers;
}

const struct type *without_literals(struct sema *sema, const struct type *type)
{
    if (is_numeric(type) && type->scalar == SCALAR_LITERAL_INT)
        return with_scalar(sema, type, SCALAR_INT);
    if (is_numeric(type) && type->scalar == SCALAR_LITERAL_FLOAT)
        return with_scalar(sema, type, SCALAR_FLOAT);
    return type;
}

static bool learn(struct deduction *deduction, uint32_t index, struct template_argument actual)
{
    struct template_argument *known = &deduction->arguments.items[index];
    if (index < deduction->given)
        return true;
    if (known->value == NULL && known->type.type == NULL) {
        *known = actual;
        return true;
    }
    deduction->specificity++;
    return same_argument(*known, actual);
}

static struct template_argument type_argument(const struct type *type, uint32_t modifiers)
{
    return (struct template_argument){.type = {type, modifiers}};
}

static struct template_argument size_argument(struct sema *sema, uint32_t size)
{
    return (struct template_argument){
        .value = new_integer(sema, NO_LOC, scalar_type(sema, SCALAR_INT), size)};
}

/* The arguments with which `name<...>` spells `type`; false if it cannot. */
static bool take_apart(struct parser *parser, name_id name, const struct type *type,
                       argument_list *parts)
{
    struct sema *sema = parser->sema;
    if (type->kind == (name == WORD_MATRIX ? TYPE_MATRIX : TYPE_VECTOR)) {
        parts->items[parts->count++] = type_argument(scalar_type(sema, type->scalar), 0);
        if (name == WORD_MATRIX)
            parts->items[parts->count++] = size_argument(sema, type->rows);
        parts->items[parts->count++] = size_argument(sema, type->columns);
        return name == WORD_MATRIX || name == WORD_VECTOR;
    }
    if (type->kind == TYPE_RESOURCE && type->shape == SHAPE_RAY_QUERY) {
        parts->items[parts->count++] = size_argument(sema, type->length & UINT16_MAX);
        parts->items[parts->count++] = size_argument(sema, type->length >> 16);
        return text_equal(type->object_name, spelled(parser, name));
    }
    if (type->object_name != NULL && type->element != NULL) {
        uint32_t flags = type->resource_flags;
        uint32_t norm = (flags & RESOURCE_UNORM ? MODIFIER_UNORM : 0) |
                        (flags & RESOURCE_SNORM ? MODIFIER_SNORM : 0);
        parts->items[parts->count++] = type_argument(type->element, norm);
        parts->items[parts->count++] = size_argument(sema, type->length);
        return text_equal(type->object_name, spelled(parser, name));
    }
    while (type->kind == TYPE_STRUCT) {
        const struct decl *record = type->decl;
        if (record->scope->instance != NULL && written_name(record) == name) {
            *parts = record->scope->instance->arguments;
            return true;
        }
        if (record->members.count == 0 || !(record->members.items[0]->flags & DECL_IS_BASE))
            break;
        type = record->members.items[0]->type;
    }
    return false;
}

static bool deduce_item(struct deduction *deduction, const struct token *token,
                        struct template_argument actual);

/* `Alias<A, B>` stands for a type that deduction can see into, in the alias's own terms first. */
static bool deduce_through_alias(struct deduction *deduction, const struct pattern *alias,
                                 const struct token *open, struct template_argument actual)
{
    struct deduction inner = new_deduction(deduction->parser, alias);
    return deduce_item(&inner, alias->declaration.tokens + 3, actual) &&
           deduce_from_arguments(deduction, open, &inner.arguments);
}

static bool deduce_template_id(struct deduction *deduction, const struct token *name,
                               struct template_argument actual)
{
    struct parser *parser = deduction->parser;
    for (struct scope *scope = deduction->pattern->declaration.scope; scope != NULL;
         scope = scope->parent) {
        const struct decl *decl = find_within(parser, scope, name->name);
        if (decl != NULL && decl->kind == DECL_TEMPLATE && decl->pattern->kind == PATTERN_ALIAS)
            return deduce_through_alias(deduction, decl->pattern, name + 1, actual);
    }
    struct template_argument storage[MAX_PARTS];
    argument_list parts = {.items = storage};
    if (take_apart(parser, name->name, actual.type.type, &parts))
        return deduce_from_arguments(deduction, name + 1, &parts);
    /* The argument may still convert, if the rest is known from elsewhere. */
    return deduction->is_call;
}

/* `C<T>`, where C is parameter `index`. */
static bool deduce_template(struct deduction *deduction, uint32_t index, const struct token *open,
                            const struct type *type)
{
    struct parser *parser = deduction->parser;
    const struct type *template = template_type(parser, type);
    struct template_argument storage[MAX_PARTS];
    argument_list parts = {.items = storage};
    return template != NULL && learn(deduction, index, type_argument(template, 0)) &&
           take_apart(parser, name_of(parser->names, template->object_name), type, &parts) &&
           deduce_from_arguments(deduction, open, &parts);
}

/* Takes the arrays off `*type` that the `[...]` from `token` on stand for. */
static bool deduce_sizes(struct deduction *deduction, const struct token *token,
                         const struct type **type)
{
    for (; token->kind == TOKEN_LEFT_BRACKET; token = skip_group(token)) {
        if ((*type)->kind != TYPE_ARRAY)
            return false;
        uint32_t index = parameter_named(&deduction->pattern->parameters, token + 1);
        deduction->specificity++;
        if (index == 0 || token[2].kind != TOKEN_RIGHT_BRACKET)
            deduction->specificity++;
        else if (!learn(deduction, index - 1,
                        size_argument(deduction->parser->sema, (*type)->length)))
            return false;
        *type = (*type)->element;
    }
    return true;
}

static bool ends_item(const struct token *token)
{
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_GREATER ||
           token->kind == TOKEN_SHIFT_RIGHT;
}

/* A parameter's declaration, or a template's argument. */
static bool deduce_type(struct deduction *deduction, const struct token *token,
                        struct template_argument actual)
{
    const parameter_list *parameters = &deduction->pattern->parameters;
    for (; is_modifier(token) || token->kind == TOKEN_LEFT_BRACKET || token->kind == TOKEN_STRUCT;
         token = skip_group(token)) {
        if (token->kind == TOKEN_CONST && (actual.type.modifiers & MODIFIER_CONST)) {
            actual.type.modifiers &= ~MODIFIER_CONST;
            deduction->specificity++;
        }
    }
    token += token->kind == TOKEN_SCOPE;
    while (token->kind == TOKEN_NAME && token[1].kind == TOKEN_SCOPE &&
           !parameter_named(parameters, token))
        token += 2;
    if (token->kind != TOKEN_NAME) {
        deduction->specificity += 2;
        return true;
    }
    uint32_t index = parameter_named(parameters, token);
    bool has_arguments =
        (index == 0 || parameters->items[index - 1].is_template) && token[1].kind == TOKEN_LESS;
    const struct token *rest =
        has_arguments ? skip_angles(deduction->parser, parameters, token + 1) : token + 1;
    if (rest->kind == TOKEN_SCOPE) {
        deduction->specificity++;
        return true;
    }
    if (!deduce_sizes(deduction, rest + (rest->kind == TOKEN_NAME), &actual.type.type))
        return deduction->is_call;
    if (index != 0)
        return has_arguments ? deduce_template(deduction, index - 1, token + 1, actual.type.type)
                             : learn(deduction, index - 1, actual);
    /* A type without parameters is more special than any that has some. */
    deduction->specificity += has_arguments ? 1 : 16;
    return !has_arguments || deduce_template_id(deduction, token, actual);
}

static bool deduce_item(struct deduction *deduction, const struct token *token,
                        struct template_argument actual)
{
    if (actual.value == NULL) {
        nest_deeper(deduction->parser);
        bool fits = actual.type.type == NULL || deduce_type(deduction, token, actual);
        deduction->parser->depth--;
        return fits;
    }
    uint32_t index = parameter_named(&deduction->pattern->parameters, token);
    if (index != 0 && ends_item(token + 1))
        return learn(deduction, index - 1, actual);
    deduction->specificity += 2;
    return true;
}

bool deduce_from_arguments(struct deduction *deduction, const struct token *open,
                           const argument_list *actual)
{
    const struct token *token = open;
    for (uint32_t i = 0; i < actual->count && (i == 0 || token->kind == TOKEN_COMMA); i++) {
        if (!deduce_item(deduction, ++token, actual->items[i]))
            return false;
        token = skip_item(deduction->parser, &deduction->pattern->parameters, token);
    }
    return true;
}

/* Literals say what a parameter is only where nothing else does. */
static bool deduce_from_call(struct deduction *deduction, const struct call *call,
                             bool from_literals)
{
    struct sema *sema = deduction->parser->sema;
    const struct token *token = deduction->pattern->signature;
    for (uint32_t i = 0; i < call->count && (i == 0 || token->kind == TOKEN_COMMA); i++) {
        const struct type *type = without_literals(sema, call->arguments[i]->type);
        struct deduction before = *deduction;
        bool is_literal = type != call->arguments[i]->type;
        if (is_literal == from_literals &&
            !deduce_item(deduction, token + 1, type_argument(type, 0))) {
            if (!is_literal)
                return false;
            deduction->specificity = before.specificity;
        }
        token = skip_item(deduction->parser, &deduction->pattern->parameters, token + 1);
    }
    return true;
}

static struct decl *deduce_instance(struct parser *parser, struct decl *template,
                                    const struct call *call, uint32_t *specificity)
{
    if (call->template_count > template->pattern->parameters.count)
        return NULL;
    struct deduction deduction = new_deduction(parser, template->pattern);
    deduction.is_call = true;
    deduction.given = call->template_count;
    for (uint32_t i = 0; i < call->template_count; i++)
        deduction.arguments.items[i] = call->template_arguments[i];
    if (!deduce_from_call(&deduction, call, false) || !deduce_from_call(&deduction, call, true))
        return NULL;
    *specificity = deduction.specificity;
    return instantiate_function(parser, template, call->loc, deduction.arguments);
}

static bool is_function_template(const struct decl *decl)
{
    return decl->kind == DECL_TEMPLATE && decl->pattern->kind == PATTERN_FUNCTION;
}

struct decl *deduce_function(struct sema *sema, struct decl *function_template,
                             const struct call *call)
{
    struct parser *parser = sema->parser;
    struct decl *template = function_template;
    if (template->pattern->kind == PATTERN_FORWARD)
        template = template->pattern->target;
    if (template->kind == DECL_FUNCTION)
        return call->template_arguments == NULL ? template : NULL;
    uint32_t specificity;
    struct decl *function = deduce_instance(parser, template, call, &specificity);
    if (function == NULL)
        return NULL;
    /* Of two templates that give the same signature, the more specialized wins. */
    struct decl *rival = find_within(parser, template->pattern->declaration.scope, template->name);
    for (; rival != NULL; rival = rival->next_overload) {
        if (rival == template || !is_function_template(rival))
            continue;
        uint32_t rival_specificity;
        const struct decl *other = deduce_instance(parser, rival, call, &rival_specificity);
        if (other != NULL && rival_specificity > specificity && same_parameters(other, function))
            return NULL;
    }
    return function;
}

struct decl *find_specialized(struct parser *parser, struct decl *overloads,
                              const struct decl *function, argument_list written)
{
    struct sema *sema = parser->sema;
    uint32_t first = first_parameter(function);
    struct call call = {
        .loc = function->loc,
        .count = function->members.count - first,
        .template_arguments = written.items,
        .template_count = written.count,
    };
    call.arguments = ARENA_ARRAY(parser->arena, struct expr *, call.count);
    for (uint32_t i = 0; i < call.count; i++)
        call.arguments[i] =
            new_expr(sema, EXPR_OLD_VALUE, call.loc, function->members.items[first + i]->type, 0);
    for (; overloads != NULL && is_callable(overloads); overloads = overloads->next_overload) {
        struct decl *candidate = overloads;
        if (overloads->kind == DECL_TEMPLATE)
            candidate = deduce_function(sema, overloads, &call);
        else if (!overloads->definition->is_from_template)
            continue;
        if (candidate != NULL && candidate->type == function->type &&
            same_parameters(candidate, function))
            return candidate;
    }
    return NULL;
}
