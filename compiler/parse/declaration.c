/* declaration.c: tells declarations apart, and parses those that only give names. */
#include "compiler/parse/internal.h"

static void parse_static_assert(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    expect(parser, TOKEN_LEFT_PAREN);
    struct expr *condition = check_condition(parser->sema, parse_conditional(parser));
    const struct expr *message = take_if(parser, TOKEN_COMMA) ? parse_assignment(parser) : NULL;
    expect(parser, TOKEN_RIGHT_PAREN);
    expect(parser, TOKEN_SEMICOLON);
    int64_t holds;
    if (message != NULL && message->kind != EXPR_STRING)
        diag_error(parser->diag, loc, "an assertion's message must be a string literal");
    else if (check_integer_constant(parser->sema, condition, "an assertion", &holds) && !holds)
        diag_error(parser->diag, loc, "static_assert failed%s%s", message != NULL ? ": " : "",
                   message != NULL ? message->text : "");
}

static struct scope *parse_namespace_name(struct parser *parser)
{
    struct name name = take_name(parser);
    if (name.kind == NAME_DECL && name.decl->kind == DECL_NAMESPACE)
        return name.decl->scope;
    if (name.kind != NAME_POISON)
        diag_error(parser->diag, name.loc, "'%s' is not a namespace", spelled(parser, name.id));
    return NULL;
}

static void parse_namespace(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    if (next_is(parser, TOKEN_LEFT_BRACE))
        refuse_construct(parser, loc, "anonymous namespaces are");
    name_id name = expect_name(parser);
    if (take_if(parser, TOKEN_ASSIGN))
        refuse_construct(parser, loc, "namespace aliases are");
    if (next_is(parser, TOKEN_SCOPE))
        syntax_error(parser, next_loc(parser), "each nested namespace must be opened separately");
    expect(parser, TOKEN_LEFT_BRACE);
    if (has_stopped(parser))
        return;
    struct scope *outer = parser->at.scope;
    struct decl *space = find_here(parser, name);
    if (space == NULL || space->kind != DECL_NAMESPACE) {
        space = new_decl(parser, DECL_NAMESPACE, name, loc);
        space->scope = new_scope(parser, outer, space);
        declare(parser, space);
    }
    parser->has_namespaces |= !parser->sema->in_library;
    parser->at.scope = space->scope;
    parse_declarations(parser);
    parser->at.scope = outer;
    expect(parser, TOKEN_RIGHT_BRACE);
}

static void parse_using_directive(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    struct scope *target = parse_namespace_name(parser);
    if (open_struct(parser) != NULL) {
        diag_error(parser->diag, loc, "'using namespace' is not allowed in a struct");
    } else if (target != NULL && in_function(parser)) {
        /* It goes with the block. The scope around is searched with it, to find all overloads. */
        struct scope *outer = parser->at.scope;
        parser->at.scope = new_scope(parser, outer, NULL);
        VEC_PUSH(parser->arena, &parser->at.scope->also_visible, target);
        if (outer->decl == NULL || outer->decl->kind == DECL_NAMESPACE)
            VEC_PUSH(parser->arena, &parser->at.scope->also_visible, outer);
    } else if (target != NULL) {
        nominate(parser, parser->at.scope, target);
    }
}

static struct decl *new_alias(struct parser *parser, name_id name, source_loc loc,
                              struct qualified_type type)
{
    return new_binding(parser, name, (struct template_argument){.type = type, .loc = loc});
}

struct decl *parse_alias(struct parser *parser, name_id name, source_loc loc)
{
    struct attribute *attributes =
        keep_attributes(parser, parse_attributes(parser, NULL), ON_STRUCT);
    expect(parser, TOKEN_ASSIGN);
    struct qualified_type type = parse_type(parser);
    if (type.type->kind == TYPE_FOREIGN)
        library_add_requirements(parser->sema, type.type, attributes);
    return new_alias(parser, name, loc, type);
}

static void parse_using_declaration(struct parser *parser)
{
    take_if(parser, TOKEN_TYPENAME);
    struct name name = take_name(parser);
    if (name.kind == NAME_UNKNOWN)
        report_unknown_name(parser, &name, false);
    if (name.kind != NAME_TYPE && name.kind != NAME_DECL)
        return;
    struct decl *earlier = find_here(parser, name.id);
    struct decl *decl = name.decl;
    if (name.kind == NAME_TYPE) {
        declare(parser, new_alias(parser, name.id, name.loc, name.type));
    } else if (is_callable(decl) && (earlier == NULL || is_callable(earlier))) {
        keep_discarded_bodies(parser);
        decl = join_overloads(parser, earlier, decl);
        if (in_function(parser))
            bind_local(parser, decl);
        else
            bind_in_scope(parser, parser->at.scope, decl);
    } else if (earlier != decl) {
        keep_discarded_bodies(parser);
        declare(parser, decl);
    }
}

static void parse_using(struct parser *parser)
{
    take(parser);
    const struct token *token = parser->at.token;
    if (token->kind == TOKEN_NAMESPACE)
        parse_using_directive(parser);
    else if (token->kind == TOKEN_NAME &&
             (token[1].kind == TOKEN_ASSIGN || token[1].kind == TOKEN_LEFT_BRACKET))
        declare(parser, parse_alias(parser, take(parser)->name, token->loc));
    else
        parse_using_declaration(parser);
    expect(parser, TOKEN_SEMICOLON);
}

static void finish_typedef(struct parser *parser, const struct specifiers *specifiers,
                           struct declarator *declarator)
{
    const struct type *type = declarator->type;
    if (next_is(parser, TOKEN_LEFT_PAREN))
        refuse_construct(parser, declarator->loc, "function types are");
    if (type == NULL) {
        diag_error(parser->diag, specifiers->loc, "a typedef cannot be 'auto'");
        type = parser->sema->poison_type;
    }
    /* In `typedef struct { ... } name`, the struct takes the name. */
    if (specifiers->defines_type && type->decl != NULL && type->decl->name == NO_NAME)
        type->decl->name = declarator->name;
    uint32_t modifiers = check_annotations(parser, ROLE_TYPEDEF, specifiers, declarator)->modifiers;
    declare(parser, new_alias(parser, declarator->name, declarator->loc,
                              (struct qualified_type){type, modifiers}));
}

/* In a function, `float x(1)` is meant as a variable. */
static bool starts_parameters(struct parser *parser)
{
    if (!next_is(parser, TOKEN_LEFT_PAREN))
        return false;
    if (!in_function(parser))
        return true;
    const struct token *open = take(parser);
    bool is_function = next_is(parser, TOKEN_RIGHT_PAREN) || starts_type(parser);
    if (!has_stopped(parser))
        parser->at.token = open;
    return is_function;
}

/* True if it ended with a function's body. */
static bool parse_declared_name(struct parser *parser, const struct specifiers *specifiers,
                                stmt_tail *tail)
{
    struct declarator declarator;
    parse_declarator(parser, specifiers, &declarator);
    bool is_padding = open_struct(parser) != NULL && next_is(parser, TOKEN_COLON);
    if (declarator.name == NO_NAME && !is_padding) {
        report_expected(parser, "a name");
        return false;
    }
    bool is_typedef = specifiers->modifiers & SPECIFIER_TYPEDEF;
    if (!is_typedef && starts_parameters(parser)) {
        struct decl *function = parse_function(parser, specifiers, &declarator);
        bool has_body = function->flags & DECL_IS_DEFINED;
        declare_function(parser, function, declarator.within);
        return has_body;
    }
    if (declarator.is_operator)
        report_missing(parser, TOKEN_LEFT_PAREN);
    parse_annotations(parser, &declarator);
    if (is_typedef)
        finish_typedef(parser, specifiers, &declarator);
    else if (open_struct(parser) != NULL && !(specifiers->modifiers & MODIFIER_STATIC))
        finish_field(parser, specifiers, &declarator);
    else
        finish_variable(parser, specifiers, &declarator, tail);
    return false;
}

/* After `struct S { ... }`, a type on a new line shows that a `;` is missing. */
static bool lacks_semicolon(struct parser *parser, const struct specifiers *specifiers)
{
    const struct token *token = parser->at.token;
    return specifiers->defines_type && (token->flags & TOKEN_STARTS_LINE) &&
           (token->kind != TOKEN_NAME || token[1].kind == TOKEN_NAME || starts_type(parser));
}

void parse_typed_declaration(struct parser *parser, struct attribute *attributes, stmt_tail *tail)
{
    struct specifiers specifiers;
    parse_specifiers(parser, attributes, &specifiers);
    if (skip_effect_object(parser, specifiers.type))
        return;
    if (next_is(parser, TOKEN_SEMICOLON) || lacks_semicolon(parser, &specifiers)) {
        const struct type *type = specifiers.type;
        if (specifiers.defines_type && type->kind == TYPE_STRUCT && type->decl->name == NO_NAME &&
            open_struct(parser) != NULL)
            add_anonymous_member(parser, type, specifiers.loc);
        else if (type == NULL || (type->decl == NULL && type->kind != TYPE_POISON))
            diag_warning(parser->diag, specifiers.loc, "missing-declarations",
                         "this declares nothing");
    } else {
        do {
            if (parse_declared_name(parser, &specifiers, tail))
                return;
        } while (take_if(parser, TOKEN_COMMA));
    }
    expect(parser, TOKEN_SEMICOLON);
}

static bool require_outermost(struct parser *parser)
{
    if (!in_function(parser) && open_struct(parser) == NULL)
        return true;
    syntax_error(parser, next_loc(parser), "a %s cannot be declared in a %s",
                 token_kind_text(parser->at.token->kind),
                 in_function(parser) ? "function" : "struct");
    return false;
}

void parse_declaration(struct parser *parser, struct attribute *attributes, stmt_tail *tail)
{
    const struct token *token = parser->at.token;
    switch (token->kind) {
    case TOKEN_SEMICOLON:
        take(parser);
        break;
    case TOKEN_STATIC_ASSERT:
        parse_static_assert(parser);
        break;
    case TOKEN_USING:
        parse_using(parser);
        break;
    case TOKEN_TEMPLATE:
        parse_template(parser);
        break;
    case TOKEN_NAMESPACE:
        if (require_outermost(parser))
            parse_namespace(parser);
        break;
    case TOKEN_CBUFFER:
    case TOKEN_TBUFFER:
        if (require_outermost(parser))
            parse_buffer(parser, attributes);
        break;
    default:
        if (token->kind == TOKEN_INLINE && token[1].kind == TOKEN_NAMESPACE)
            refuse_construct(parser, token->loc, "inline namespaces are");
        else if (in_function(parser) || (!skip_technique(parser) && !parse_subobject(parser)))
            parse_typed_declaration(parser, attributes, tail);
    }
}

/* The members that a C++ class has and a struct here cannot. */
static void refuse_special_member(struct parser *parser, const struct decl *record)
{
    const struct token *token = parser->at.token;
    while (is_modifier(token) || token->kind == TOKEN_EXPLICIT)
        token++;
    if (token->kind == TOKEN_TILDE)
        refuse_construct(parser, token->loc, "destructors are");
    else if (token->kind == TOKEN_OPERATOR)
        refuse_construct(parser, token->loc, "conversion operators are");
    else if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_LEFT_PAREN &&
             token->name == written_name(record))
        refuse_construct(parser, token->loc, "constructors are");
    if (token->kind >= TOKEN_PRIVATE && token->kind <= TOKEN_PUBLIC &&
        token[1].kind == TOKEN_COLON) {
        diag_error(parser->diag, token->loc, "access specifiers are not supported in HLSL");
        parser->at.token = token + 2;
    }
}

void parse_declarations(struct parser *parser)
{
    if (has_stopped(parser))
        return;
    nest_deeper(parser);
    while (!next_is(parser, TOKEN_RIGHT_BRACE) && !next_is(parser, TOKEN_END)) {
        const struct token *start = parser->at.token;
        if (open_struct(parser) != NULL)
            refuse_special_member(parser, open_struct(parser));
        /* The words before `bool` may begin a technique, or be modifiers. */
        if (start->name >= WORD_BOOL && peek_plain_type(parser).type != NULL)
            parse_typed_declaration(parser, NULL, NULL);
        else if (parser->at.token == start)
            parse_declaration(parser, parse_attributes(parser, NULL), NULL);
        if (has_stopped(parser))
            recover(parser, start);
    }
    parser->depth--;
}
