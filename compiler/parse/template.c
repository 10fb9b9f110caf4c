/* template.c: the declarations of templates. What follows the parameters is only scanned here, for
 * its kind, its name and its end; instance.c parses it for each set of arguments. */
#include "compiler/parse/internal.h"

uint32_t parameter_named(const parameter_list *parameters, const struct token *token)
{
    for (uint32_t i = 0; parameters != NULL && token->kind == TOKEN_NAME && i < parameters->count;
         i++) {
        if (parameters->items[i].name == token->name)
            return i + 1;
    }
    return 0;
}

static bool is_plain_parameter(const parameter_list *parameters, const struct token *token)
{
    uint32_t index = parameter_named(parameters, token);
    return index != 0 && !parameters->items[index - 1].is_template;
}

/* Whether the `<` after this token opens a list, as far as can be told without parsing. */
static bool names_template(struct parser *parser, const parameter_list *parameters,
                           const struct token *token)
{
    if (token->kind != TOKEN_NAME || is_plain_parameter(parameters, token))
        return token->kind == TOKEN_TEMPLATE;
    if (token[-1].kind == TOKEN_SCOPE)
        return token[-2].kind == TOKEN_NAME && parameter_named(parameters, token - 2) == 0;
    const struct decl *decl = find_visible(parser, token->name);
    return decl == NULL ||
           (decl->kind != DECL_VARIABLE && decl->kind != DECL_FIELD && decl->kind != DECL_CONSTANT);
}

static bool ends_scan(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_END:
    case TOKEN_SEMICOLON:
    case TOKEN_RIGHT_PAREN:
    case TOKEN_RIGHT_BRACKET:
    case TOKEN_RIGHT_BRACE:
        return true;
    default:
        return false;
    }
}

const struct token *skip_item(struct parser *parser, const parameter_list *parameters,
                              const struct token *token)
{
    for (int depth = 0; !ends_scan(token); token = skip_group(token)) {
        if (token->kind == TOKEN_LESS && names_template(parser, parameters, token - 1))
            depth++;
        depth -= (token->kind == TOKEN_GREATER) + 2 * (token->kind == TOKEN_SHIFT_RIGHT);
        if (depth < 0 || (depth == 0 && token->kind == TOKEN_COMMA))
            break;
    }
    return token;
}

const struct token *skip_angles(struct parser *parser, const parameter_list *parameters,
                                const struct token *token)
{
    do {
        token = skip_item(parser, parameters, token + 1);
    } while (token->kind == TOKEN_COMMA);
    return token + !ends_scan(token);
}

/* Passes a token, a bracketed group, or a name with its template arguments. */
static const struct token *skip_part(struct parser *parser, const parameter_list *parameters,
                                     const struct token *token)
{
    if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_LESS &&
        !is_plain_parameter(parameters, token))
        return skip_angles(parser, parameters, token + 1);
    return skip_group(token);
}

static bool ends_parameter(const struct token *token)
{
    return ends_scan(token) || token->kind == TOKEN_COMMA || token->kind == TOKEN_ASSIGN ||
           token->kind == TOKEN_GREATER || token->kind == TOKEN_ELLIPSIS;
}

static void parse_template_parameter(struct parser *parser, parameter_list *parameters)
{
    const struct token *first = parser->at.token;
    struct template_parameter parameter = {.loc = first->loc};
    if (first->kind == TOKEN_TEMPLATE && first[1].kind == TOKEN_LESS) {
        parameter.is_template = true; /* each use checks the argument's own parameters */
        first = parser->at.token = skip_angles(parser, parameters, first + 1);
    }
    const struct token *last = first;
    while (!ends_parameter(parser->at.token)) {
        last = parser->at.token;
        parser->at.token = skip_part(parser, parameters, last);
    }
    bool is_type = (first->kind == TOKEN_TYPENAME || first->kind == TOKEN_CLASS) &&
                   last <= first + 1 && parser->at.token <= first + 2;
    if (parser->at.token == first || (parameter.is_template && !is_type))
        report_expected(parser, "a template parameter");
    if (last != first && last->kind == TOKEN_NAME && last[-1].kind != TOKEN_SCOPE) {
        parameter.name = last->name;
        if (parameter_named(parameters, last) != 0)
            diag_error(parser->diag, last->loc, "redefinition of '%s'",
                       spelled(parser, last->name));
    }
    parameter.type = is_type ? NULL : first;
    if (take_if(parser, TOKEN_ASSIGN)) {
        parameter.fallback = parser->at.token;
        parser->at.token = skip_item(parser, parameters, parser->at.token);
    }
    VEC_PUSH(parser->arena, parameters, parameter);
}

static bool is_struct_keyword(const struct token *token)
{
    return token->kind == TOKEN_STRUCT || token->kind == TOKEN_CLASS;
}

/* What a declaration declares: the name before `(`, `=`, `:`, `{` or `;`, and its qualifiers. */
struct outline {
    const struct token *name;
    const struct token *owner_arguments; /* the `<` in `S<T>::name` */
    const struct token *first_qualifier; /* or else the name */
    const struct token *end;
    bool is_static;
};

static struct outline outline_declaration(struct parser *parser, const struct pattern *pattern)
{
    struct outline outline = {0};
    const struct token *token = pattern->declaration.tokens;
    if (token->kind == TOKEN_TEMPLATE && token[1].kind == TOKEN_LESS)
        token = skip_angles(parser, &pattern->parameters, token + 1);
    while (!ends_scan(token) && token->kind != TOKEN_ASSIGN && token->kind != TOKEN_COLON &&
           token->kind != TOKEN_LEFT_BRACE && token->kind != TOKEN_LEFT_PAREN) {
        outline.is_static |= token->kind == TOKEN_STATIC;
        if (token->kind == TOKEN_NAME || token->kind == TOKEN_OPERATOR) {
            bool is_qualified = outline.name != NULL && token[-1].kind == TOKEN_SCOPE;
            if (!is_qualified) {
                outline.first_qualifier = token;
                outline.owner_arguments = NULL;
            } else if (outline.name[1].kind == TOKEN_LESS && outline.owner_arguments == NULL) {
                outline.owner_arguments = outline.name + 1;
            }
            outline.name = token;
        }
        if (token->kind == TOKEN_OPERATOR || token->kind == TOKEN_DECLTYPE)
            token++;
        token = skip_part(parser, &pattern->parameters, token);
    }
    outline.end = token;
    return outline;
}

static struct decl *new_template(struct parser *parser, struct pattern *pattern, name_id name,
                                 source_loc loc)
{
    struct decl *decl = new_decl(parser, DECL_TEMPLATE, name, loc);
    decl->pattern = pattern;
    return decl;
}

/* The template that `name` means, where the declaration may have qualified it. */
static struct decl *find_outlined(struct parser *parser, const struct token *name)
{
    if (name[-1].kind != TOKEN_SCOPE || name[-2].kind != TOKEN_NAME)
        return find_visible(parser, name->name);
    nest_deeper(parser);
    const struct decl *outer = find_outlined(parser, name - 2);
    parser->depth--;
    if (outer == NULL || (outer->kind != DECL_NAMESPACE && outer->kind != DECL_STRUCT))
        return NULL;
    return find_within(parser, outer->scope, name->name);
}

static struct decl *find_template(struct parser *parser, const struct token *name,
                                  enum pattern_kind kind)
{
    struct decl *decl = template_behind(find_outlined(parser, name));
    if (decl != NULL && decl->kind == DECL_TEMPLATE && decl->pattern->kind == kind)
        return decl;
    syntax_error(parser, name->loc, "'%s' is not the template of a %s", spelled(parser, name->name),
                 kind == PATTERN_STRUCT ? "struct" : "variable");
    return NULL;
}

static void declare_specialization(struct parser *parser, struct pattern *pattern,
                                   const struct token *name)
{
    struct decl *primary = find_template(parser, name, pattern->kind);
    pattern->arguments = name + 1;
    if (primary != NULL)
        VEC_PUSH(parser->arena, &primary->pattern->specializations, pattern);
}

/* A later declaration may leave out the default arguments. */
static void inherit_defaults(struct pattern *to, const struct pattern *from)
{
    for (uint32_t i = 0; i < to->parameters.count; i++) {
        if (to->parameters.items[i].fallback == NULL)
            to->parameters.items[i].fallback = from->parameters.items[i].fallback;
    }
}

static void declare_struct_template(struct parser *parser, struct pattern *pattern,
                                    const struct token *name)
{
    pattern->kind = PATTERN_STRUCT;
    if (name[1].kind == TOKEN_LESS) {
        declare_specialization(parser, pattern, name);
        return;
    }
    struct decl *decl = find_here(parser, name->name);
    struct pattern *earlier = decl != NULL && decl->kind == DECL_TEMPLATE ? decl->pattern : NULL;
    if (earlier == NULL || earlier->kind != PATTERN_STRUCT ||
        (earlier->has_body && pattern->has_body) ||
        earlier->parameters.count != pattern->parameters.count) {
        declare(parser, new_template(parser, pattern, name->name, name->loc));
    } else if (pattern->has_body) {
        inherit_defaults(pattern, earlier);
        earlier->parameters = pattern->parameters;
        earlier->declaration = pattern->declaration;
        earlier->signature = pattern->signature;
        earlier->has_body = true;
    }
}

static void declare_variable_template(struct parser *parser, struct pattern *pattern,
                                      const struct token *name)
{
    pattern->kind = PATTERN_VARIABLE;
    pattern->has_body = true;
    if (name[1].kind == TOKEN_LESS) {
        declare_specialization(parser, pattern, name);
        return;
    }
    diag_warning(parser->diag, name->loc, "c++14-extensions",
                 "variable templates are an extension");
    declare(parser, new_template(parser, pattern, name->name, name->loc));
}

/* A hash of the parameters' types as they are spelled, for matching a definition to its
 * declaration. Template parameters count by position; parameters' names and defaults not at all. */
static uint64_t hash_signature(struct parser *parser, const struct pattern *pattern)
{
    uint64_t hash = pattern->parameters.count;
    const struct token *token = pattern->signature;
    do {
        const struct token *end = skip_item(parser, &pattern->parameters, ++token);
        bool has_type = false;
        for (; token < end && token->kind != TOKEN_ASSIGN && token->kind != TOKEN_COLON; token++) {
            uint32_t index = parameter_named(&pattern->parameters, token);
            bool is_name = token->kind == TOKEN_NAME && has_type && index == 0 &&
                           (token + 1 == end || token[1].kind == TOKEN_LEFT_BRACKET ||
                            token[1].kind == TOKEN_ASSIGN || token[1].kind == TOKEN_COLON);
            if (is_name || token->kind == TOKEN_CONST || token->kind == TOKEN_IN)
                continue;
            has_type |= !is_modifier(token);
            uint64_t word = token->kind >= TOKEN_NUMBER ? (uint64_t)token->name << 8 : token->kind;
            hash = hash_mix(hash, index != 0 ? (uint64_t)index << 40 : word);
        }
        token = end;
    } while (token->kind == TOKEN_COMMA);
    return hash;
}

static bool completes_declaration(struct parser *parser, struct decl *overloads,
                                  struct pattern *pattern)
{
    for (; overloads != NULL; overloads = overloads->next_overload) {
        struct pattern *earlier = overloads->kind == DECL_TEMPLATE ? overloads->pattern : NULL;
        if (earlier == NULL || earlier->kind != PATTERN_FUNCTION || earlier->definition != NULL ||
            earlier->has_body == pattern->has_body ||
            hash_signature(parser, earlier) != hash_signature(parser, pattern))
            continue;
        if (pattern->has_body)
            earlier->definition = pattern;
        return true;
    }
    return false;
}

static void declare_function_template(struct parser *parser, struct pattern *pattern,
                                      const struct outline *outline)
{
    struct declarator declarator;
    struct specifiers specifiers = {.type = parser->sema->void_type};
    parser->at.token = outline->first_qualifier;
    parse_declarator(parser, &specifiers, &declarator);
    if (next_is(parser, TOKEN_LESS))
        syntax_error(parser, declarator.loc, "a function template cannot be partly specialized");
    if (declarator.is_operator && declarator.within == NULL && open_struct(parser) == NULL)
        syntax_error(parser, declarator.loc, "'%s' must be a method",
                     spelled(parser, declarator.name));
    if (has_stopped(parser))
        return;
    pattern->kind = PATTERN_FUNCTION;
    pattern->signature = outline->end;
    struct scope *scope = declarator.within != NULL ? declarator.within : parser->at.scope;
    struct decl *overloads = find_declared(parser, scope, declarator.name);
    if (completes_declaration(parser, overloads, pattern))
        return;
    struct decl *decl = new_template(parser, pattern, declarator.name, declarator.loc);
    if (open_struct(parser) != NULL && !outline->is_static)
        decl->flags |= DECL_IS_METHOD;
    if (declarator.within != NULL) {
        diag_error(parser->diag, decl->loc, "no earlier declaration of '%s' matches this one",
                   spelled(parser, decl->name));
    } else if (overloads != NULL && !is_callable(overloads)) {
        report_redefinition(parser, decl->loc, overloads);
    } else {
        decl->next_overload = overloads;
        bind_in_scope(parser, scope, decl);
    }
}

/* `template<typename T> void S<T>::f() { ... }` */
static void declare_member_definition(struct parser *parser, struct pattern *pattern,
                                      const struct token *arguments)
{
    struct decl *owner = find_template(parser, arguments - 1, PATTERN_STRUCT);
    if (owner == NULL)
        return;
    pattern->arguments = arguments;
    VEC_PUSH(parser->arena, &owner->pattern->members, pattern);
    for (uint32_t i = 0, count = owner->pattern->instances.count; i < count; i++)
        instantiate_member(parser, pattern, owner->pattern->instances.items[i]);
}

static bool mentions_parameter(struct parser *parser, const struct pattern *pattern,
                               const struct token *open)
{
    const struct token *end = skip_angles(parser, &pattern->parameters, open);
    while (open < end && parameter_named(&pattern->parameters, open) == 0)
        open++;
    return open < end;
}

static void declare_pattern(struct parser *parser, struct pattern *pattern)
{
    const struct token *first = parser->at.token;
    pattern->declaration = passage_here(parser);
    pattern->declaration.in_template = true;
    if (pattern->declaration.template_order == 0)
        pattern->declaration.template_order = parser->order + 1;
    struct outline outline = outline_declaration(parser, pattern);
    const struct token *end = skip_declaration(first);
    for (const struct token *token = outline.end; token < end; token = skip_group(token))
        pattern->has_body |= token->kind == TOKEN_LEFT_BRACE;
    if (outline.name == NULL) {
        report_expected(parser, "a declaration");
    } else if (outline.owner_arguments != NULL &&
               mentions_parameter(parser, pattern, outline.owner_arguments)) {
        declare_member_definition(parser, pattern, outline.owner_arguments);
    } else if (first->kind == TOKEN_USING) {
        pattern->kind = PATTERN_ALIAS;
        declare(parser, new_template(parser, pattern, outline.name->name, outline.name->loc));
    } else if (outline.end->kind == TOKEN_LEFT_PAREN) {
        declare_function_template(parser, pattern, &outline);
    } else if (is_struct_keyword(first)) {
        pattern->signature = outline.end;
        declare_struct_template(parser, pattern, outline.name);
    } else if (first->kind >= FIRST_RESERVED_TOKEN) {
        report_expected(parser, "a declaration");
    } else {
        declare_variable_template(parser, pattern, outline.name);
    }
    if (has_stopped(parser))
        return;
    parser->at.token = end;
    if (end[-1].kind != TOKEN_SEMICOLON &&
        (end[-1].kind != TOKEN_RIGHT_BRACE || pattern->kind == PATTERN_STRUCT))
        expect(parser, TOKEN_SEMICOLON);
}

static void parse_struct_specialization(struct parser *parser, const struct token *name)
{
    struct decl *template = find_template(parser, name, PATTERN_STRUCT);
    if (template == NULL)
        return;
    parser->at.token = name + 1;
    argument_list arguments = parse_template_arguments(parser);
    if (!complete_arguments(parser, template->pattern, name->loc, &arguments)) {
        syntax_error(parser, name->loc, "this specializes nothing");
        return;
    }
    struct instance *instance = struct_instance(parser, template, arguments);
    struct decl *record = instance->decl;
    if ((record->flags & DECL_IS_DEFINED) && !next_is(parser, TOKEN_SEMICOLON)) {
        syntax_error(parser, name->loc, "'%s' was already %s", spelled(parser, record->name),
                     instance->is_specialized ? "defined" : "instantiated");
        return;
    }
    instance->is_specialized = true;
    struct scope *outer = parser->at.scope;
    parser->at.scope = record->scope->parent = template->pattern->declaration.scope;
    if (!next_is(parser, TOKEN_SEMICOLON))
        parse_struct_body(parser, record);
    parser->at.scope = outer;
    expect(parser, TOKEN_SEMICOLON);
}

/* Also an explicit instantiation, which has no body. */
static void parse_function_specialization(struct parser *parser)
{
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    struct declarator declarator;
    parse_declarator(parser, &specifiers, &declarator);
    argument_list written = {0};
    if (next_is(parser, TOKEN_LESS))
        written = parse_template_arguments(parser);
    if (declarator.within != NULL && !next_is(parser, TOKEN_LEFT_PAREN)) {
        finish_variable(parser, &specifiers, &declarator, NULL);
        expect(parser, TOKEN_SEMICOLON);
        return;
    }
    struct decl *function = parse_function(parser, &specifiers, &declarator);
    if (has_stopped(parser))
        return;
    struct decl *overloads = declarator.within != NULL
                                 ? find_within(parser, declarator.within, function->name)
                                 : find_visible(parser, function->name);
    struct decl *instance = find_specialized(parser, overloads, function, written);
    if (instance == NULL) {
        syntax_error(parser, function->loc, "no template named '%s' matches this specialization",
                     spelled(parser, function->name));
    } else if (function->flags & DECL_IS_DEFINED) {
        /* Within a template's instance, this is still the more special of the two. */
        if (instance->definition->body.tokens != NULL && instance->definition->instance != NULL &&
            !instance->definition->instance->is_specialized)
            instance->flags &= ~DECL_IS_DEFINED;
        if (instance->definition->instance != NULL)
            instance->definition->instance->is_specialized = true;
        take_body(parser, merge_function(parser, instance, function) ? instance : function);
    } else {
        expect(parser, TOKEN_SEMICOLON);
    }
}

static void parse_specialization(struct parser *parser, bool is_instantiation)
{
    while (next_is(parser, TOKEN_TEMPLATE) && parser->at.token[1].kind == TOKEN_LESS &&
           parser->at.token[2].kind == TOKEN_GREATER)
        parser->at.token += 3;
    if (next_is(parser, TOKEN_TEMPLATE)) {
        parse_template(parser);
        return;
    }
    struct pattern pattern = {.declaration.tokens = parser->at.token};
    struct outline outline = outline_declaration(parser, &pattern);
    bool has_arguments = outline.name != NULL && outline.name[1].kind == TOKEN_LESS;
    if (has_arguments && outline.end->kind == TOKEN_ASSIGN) {
        declare_pattern(parser, ARENA_NEW(parser->arena, struct pattern));
    } else if (!is_struct_keyword(parser->at.token) || outline.end->kind == TOKEN_LEFT_PAREN ||
               outline.name == NULL) {
        parse_function_specialization(parser);
    } else if (is_instantiation) {
        parse_type(parser);
        expect(parser, TOKEN_SEMICOLON);
    } else {
        parse_struct_specialization(parser, outline.name);
    }
}

void parse_template(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    require_language(parser, loc, 2021, "templates are");
    if (parser->sema->function != NULL) {
        syntax_error(parser, loc, "a template cannot be declared in a function");
        return;
    }
    bool has_list = take_if(parser, TOKEN_LESS);
    if (!has_list || take_if(parser, TOKEN_GREATER)) {
        nest_deeper(parser);
        parse_specialization(parser, !has_list);
        parser->depth--;
        return;
    }
    struct pattern *pattern = ARENA_NEW(parser->arena, struct pattern);
    do {
        parse_template_parameter(parser, &pattern->parameters);
    } while (take_if(parser, TOKEN_COMMA));
    if (!has_stopped(parser) && next_is(parser, TOKEN_SHIFT_RIGHT))
        take(parser);
    else
        expect(parser, TOKEN_GREATER);
    if (has_stopped(parser))
        return;

    declare_pattern(parser, pattern);
}
