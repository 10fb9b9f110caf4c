/* function.c: the signatures of functions and methods, their overloads and redeclarations. */
#include "compiler/parse/internal.h"

enum {
    FEW_OVERLOADS = 32
};

static struct decl *add_parameter(struct parser *parser, struct decl *function, name_id name,
                                  source_loc loc)
{
    struct decl *parameter = new_decl(parser, DECL_VARIABLE, name, loc);
    parameter->storage = STORAGE_PARAMETER;
    parameter->owner = function;
    parameter->index = function->members.count;
    VEC_PUSH(parser->arena, &function->members, parameter);
    return parameter;
}

static const struct type *check_parameter_type(struct parser *parser,
                                               const struct declarator *declarator)
{
    const struct type *type = declarator->type;
    const char *fault = NULL;
    if (type == NULL)
        fault = "a parameter cannot be 'auto'";
    else if (without_arrays(type)->kind == TYPE_STRING && !parser->sema->in_library)
        fault = "a parameter cannot be a string";
    else if (type->kind == TYPE_VOID)
        fault = "a parameter cannot be void";
    if (fault == NULL)
        return type;
    diag_error(parser->diag, declarator->loc, "%s", fault);
    return parser->sema->poison_type;
}

static void parse_parameter(struct parser *parser, struct decl *function)
{
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    struct declarator declarator;
    parse_declarator(parser, &specifiers, &declarator);
    if (next_is(parser, TOKEN_LEFT_PAREN))
        refuse_construct(parser, declarator.loc, "functions as parameters are");
    parse_annotations(parser, &declarator);
    struct decl *parameter = add_parameter(parser, function, declarator.name, declarator.loc);
    parameter->type = check_parameter_type(parser, &declarator);
    parameter->annotations = check_annotations(parser, ROLE_PARAMETER, &specifiers, &declarator);

    uint32_t modifiers = parameter->annotations->modifiers;
    bool is_stream = parameter->type->kind == TYPE_STREAM;
    if (is_stream || (modifiers & MODIFIER_GROUPSHARED) ||
        attribute_find(parameter->annotations->attributes, ATTRIBUTE_VK_EXT_REFERENCE) != NULL)
        parameter->flags |= DECL_BY_REFERENCE;
    if (is_stream && (~modifiers & (MODIFIER_IN | MODIFIER_OUT)))
        diag_error(parser->diag, parameter->loc, "a stream must be an 'inout' parameter");
    if (take_if(parser, TOKEN_ASSIGN))
        parameter->initializer = parse_initializer(parser, parameter->type);
    if (parameter->name == NO_NAME)
        return;
    uint32_t earlier = slot_of(parser, parameter->name)->local;
    if (earlier > parser->at.first_in_block)
        report_redefinition(parser, parameter->loc, parser->locals.items[earlier - 1].decl);
    bind_local(parser, parameter);
}

static void parse_parameters(struct parser *parser, struct decl *function)
{
    struct block block = open_block(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    if (next_is(parser, TOKEN_VOID) && parser->at.token[1].kind == TOKEN_RIGHT_PAREN)
        take(parser);
    if (!next_is(parser, TOKEN_RIGHT_PAREN)) {
        do {
            parse_parameter(parser, function);
        } while (take_if(parser, TOKEN_COMMA));
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    close_block(parser, block);
}

static void add_this(struct parser *parser, struct decl *function)
{
    struct decl *parameter = add_parameter(parser, function, WORD_THIS, function->loc);
    function->flags |= DECL_IS_METHOD;
    parameter->type = function->owner->type;
    parameter->flags |= DECL_BY_REFERENCE;
    parameter->annotations = plain_annotations(parser, MODIFIER_IN | MODIFIER_OUT);
}

static bool is_const_method(const struct decl *function)
{
    return (function->flags & DECL_IS_METHOD) &&
           (function->members.items[0]->annotations->modifiers & MODIFIER_CONST);
}

static void parse_method_qualifier(struct parser *parser, struct decl *function)
{
    source_loc loc = next_loc(parser);
    if (!take_if(parser, TOKEN_CONST))
        return;
    if (function->flags & DECL_IS_METHOD)
        function->members.items[0]->annotations =
            plain_annotations(parser, MODIFIER_IN | MODIFIER_CONST);
    else
        diag_error(parser->diag, loc, "only a method that is not static can be 'const'");
}

static void check_operator(struct parser *parser, const struct decl *function)
{
    struct sema *sema = parser->sema;
    const char *name = spelled(parser, function->name);
    require_language(parser, function->loc, 2021, "operator overloads are");
    if (!(function->flags & DECL_IS_METHOD)) {
        diag_error(parser->diag, function->loc, "'%s' must be a method that is not static", name);
        return;
    }
    enum operator_kind kind = 0;
    while (operator_name(sema, kind) != function->name)
        kind++;
    bool is_prefix = kind == OPERATOR_LOGICAL_NOT || kind == OPERATOR_BIT_NOT;
    bool is_either = kind <= OPERATOR_MULTIPLY || kind == OPERATOR_BIT_AND;
    uint32_t count = function->members.count - 1;
    if (kind != OPERATOR_CALL && count != !is_prefix && !(is_either && count == 0))
        diag_error(parser->diag, function->loc, "'%s' cannot have %u parameters", name, count);
}

static const struct type *check_result_type(struct parser *parser,
                                            const struct specifiers *specifiers,
                                            const struct declarator *declarator)
{
    const struct type *type = declarator->type;
    const char *fault = NULL;
    if (type == NULL)
        fault = "a function's result cannot be 'auto'";
    else if (specifiers->defines_type)
        fault = "a type cannot be defined in a function's result";
    else if (without_arrays(type)->kind == TYPE_STRING)
        fault = "a function cannot return a string";
    else if (type->kind == TYPE_ARRAY && type->length == 0)
        fault = "a function cannot return an array without a size";
    if (fault == NULL)
        return type;
    diag_error(parser->diag, declarator->loc, "%s", fault);
    return parser->sema->poison_type;
}

struct decl *parse_function(struct parser *parser, const struct specifiers *specifiers,
                            struct declarator *declarator)
{
    struct scope *outer = parser->at.scope;
    if (declarator->within != NULL)
        parser->at.scope = declarator->within;
    struct decl *function = new_decl(parser, DECL_FUNCTION, declarator->name, declarator->loc);
    bool is_member = function->owner != NULL && function->owner->kind == DECL_STRUCT;
    function->definition = ARENA_NEW(parser->arena, struct definition);
    function->definition->is_inline = specifiers->modifiers & SPECIFIER_INLINE;
    function->definition->is_from_template = parser->at.in_template;
    if (is_member && !(specifiers->modifiers & MODIFIER_STATIC))
        add_this(parser, function);
    parse_parameters(parser, function);
    parse_method_qualifier(parser, function);
    if (next_is(parser, TOKEN_LEFT_BRACKET))
        declarator->type = parse_array_sizes(parser, declarator->type);
    parse_annotations(parser, declarator);
    skip_effect_annotations(parser);
    function->type = check_result_type(parser, specifiers, declarator);
    function->annotations =
        check_annotations(parser, is_member ? ROLE_METHOD : ROLE_FUNCTION, specifiers, declarator);
    function->variable_count = function->members.count;
    if (declarator->is_operator && !has_stopped(parser))
        check_operator(parser, function);

    if (next_is(parser, TOKEN_LEFT_BRACE) && in_function(parser)) {
        refuse_construct(parser, function->loc, "functions within functions are");
    } else if (next_is(parser, TOKEN_LEFT_BRACE)) {
        function->flags |= DECL_IS_DEFINED;
        function->definition->body = passage_here(parser);
    } else if (next_is(parser, TOKEN_ASSIGN)) {
        refuse_construct(parser, next_loc(parser), "pure, deleted and defaulted functions are");
    }
    parser->at.scope = outer;
    return function;
}

bool same_parameters(const struct decl *a, const struct decl *b)
{
    uint32_t first_a = first_parameter(a);
    uint32_t first_b = first_parameter(b);
    uint32_t count = a->members.count - first_a;
    if (count != b->members.count - first_b || is_const_method(a) != is_const_method(b))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct decl *left = a->members.items[first_a + i];
        const struct decl *right = b->members.items[first_b + i];
        uint32_t differences = left->annotations->modifiers ^ right->annotations->modifiers;
        if (left->type != right->type || left->type->kind == TYPE_POISON ||
            (differences & (MODIFIER_IN | MODIFIER_OUT | MODIFIER_GROUPSHARED)))
            return false;
    }
    return true;
}

/* A default that is missing becomes poison, so that calls do not report it again. */
static void check_default_arguments(struct parser *parser, const struct decl *function)
{
    for (uint32_t i = 1; i < function->members.count; i++) {
        struct decl *parameter = function->members.items[i];
        const struct expr *before = function->members.items[i - 1]->initializer;
        if (parameter->initializer != NULL || before == NULL)
            continue;
        if (!is_poison(before))
            diag_error(parser->diag, parameter->loc,
                       "this parameter follows one with a default argument, and needs one too");
        parameter->initializer = parser->sema->poison;
    }
}

/* What the later declaration does not say, the earlier one does. */
static const struct annotations *merge_annotations(struct parser *parser,
                                                   const struct annotations *earlier,
                                                   const struct annotations *later)
{
    if (earlier == later)
        return later;
    struct annotations *merged = arena_copy(parser->arena, later, sizeof *later);
    merged->modifiers |=
        earlier->modifiers & (MODIFIER_STATIC | MODIFIER_EXPORT | MODIFIER_PRECISE);
    if (merged->semantic == NULL)
        merged->semantic = earlier->semantic;
    struct attribute **end = &merged->attributes;
    while (*end != NULL)
        end = &(*end)->next;
    *end = earlier->attributes;
    return merged;
}

/* Calls already refer to `earlier`, so that is the one that lives on. */
bool merge_function(struct parser *parser, struct decl *earlier, const struct decl *later)
{
    bool defines = later->flags & DECL_IS_DEFINED;
    const struct definition *old = earlier->definition;
    bool specializes = old->body.in_template && !later->definition->body.in_template;
    if ((defines && (earlier->flags & DECL_IS_DEFINED) && !specializes) ||
        earlier->members.count > later->members.count) {
        report_redefinition(parser, later->loc, earlier);
        return false;
    }
    if (earlier->type != later->type && earlier->type->kind != TYPE_POISON &&
        later->type->kind != TYPE_POISON) {
        diag_error(parser->diag, later->loc, "functions cannot differ only in their result");
        diag_note(parser->diag, earlier->loc, "the other '%s' is here",
                  spelled(parser, later->name));
        return false;
    }
    /* A static method that is defined outside its struct was read with a `this`. */
    uint32_t skipped = later->members.count - earlier->members.count;
    for (uint32_t i = 0; i < earlier->members.count; i++) {
        struct decl *parameter = earlier->members.items[i];
        const struct decl *written = later->members.items[skipped + i];
        if (written->initializer != NULL && parameter->initializer != NULL &&
            !is_poison(parameter->initializer))
            diag_error(parser->diag, written->loc, "this default argument was already given");
        else if (written->initializer != NULL)
            parameter->initializer = written->initializer;
        if (defines) {
            parameter->name = written->name;
            parameter->loc = written->loc;
            parameter->annotations =
                merge_annotations(parser, parameter->annotations, written->annotations);
        }
    }
    check_default_arguments(parser, earlier);
    earlier->annotations = merge_annotations(parser, earlier->annotations, later->annotations);
    if (defines) {
        earlier->flags |= DECL_IS_DEFINED;
        earlier->loc = later->loc;
        earlier->definition->body = later->definition->body;
    }
    return true;
}

static uint64_t overload_hash(const struct scope *scope, const struct decl *function)
{
    uint64_t hash = (uint64_t)scope->id << 32 | function->name;
    for (uint32_t i = first_parameter(function); i < function->members.count; i++)
        hash = hash_mix(hash_mix(hash, 0), function->members.items[i]->type->id);
    return hash;
}

static bool is_same_function(const void *item, const void *wanted)
{
    const struct decl *other = item, *function = wanted;
    return other->kind == DECL_FUNCTION && other->name == function->name &&
           same_parameters(other, function);
}

/* The overload that `function` declares again, or NULL. All but the latest few are hashed. */
static struct decl *find_earlier(struct parser *parser, const struct scope *scope,
                                 struct decl *overloads, const struct decl *function)
{
    struct decl *other = overloads;
    for (uint32_t i = 0; other != NULL && i < FEW_OVERLOADS; i++, other = other->next_overload) {
        if (is_same_function(other, function))
            return other;
    }
    if (other == NULL)
        return NULL;
    for (; other != NULL; other = other->next_overload) {
        if (other->kind != DECL_FUNCTION)
            continue;
        if (other->definition->is_indexed)
            break;
        other->definition->is_indexed = true;
        set_add(parser->arena, &parser->overloads, overload_hash(scope, other), other);
    }
    return set_find(&parser->overloads, overload_hash(scope, function), is_same_function, function);
}

/* Returns the declaration that stands for the function from now on. */
static struct decl *add_overload(struct parser *parser, struct decl *function, struct scope *within)
{
    struct scope *scope = within != NULL ? within : parser->at.scope;
    struct decl *overloads = find_declared(parser, scope, function->name);
    if (overloads != NULL && !is_callable(overloads) && within == NULL) {
        declare(parser, function);
        return function;
    }
    struct decl *earlier = find_earlier(parser, scope, overloads, function);
    if (earlier != NULL && open_struct(parser) != NULL) {
        report_redefinition(parser, function->loc, earlier);
        return function;
    }
    if (earlier != NULL)
        return merge_function(parser, earlier, function) ? earlier : function;
    if (within != NULL) {
        diag_error(parser->diag, function->loc, "no earlier declaration of '%s' matches this one",
                   spelled(parser, function->name));
        return function;
    }
    check_default_arguments(parser, function);
    function->next_overload = overloads;
    bind_in_scope(parser, scope, function);
    return function;
}

void declare_function(struct parser *parser, struct decl *function, struct scope *within)
{
    bool has_body = function->flags & DECL_IS_DEFINED;
    if (in_function(parser)) {
        /* It declares the function of that name around this one. */
        parser->at.must_keep_body = true;
        function->owner = NULL;
        struct scope *scope = parser->at.scope;
        parser->at.scope = parser->global_scope;
        add_overload(parser, function, within);
        parser->at.scope = scope;
        parser->at.horizon = parser->order;
        return;
    }
    function = add_overload(parser, function, within);
    if (!has_body)
        return;
    const struct sema *sema = parser->sema;
    if (sema->request->target.stage == STAGE_LIBRARY && !sema->in_library &&
        (function->owner == NULL || function->owner->kind == DECL_NAMESPACE))
        VEC_PUSH(parser->arena, &parser->defined_functions, function);
    take_body(parser, function);
}
