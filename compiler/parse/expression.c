/* expression.c: the grammar of expressions. Their rules are sema's. */
#include "compiler/parse/internal.h"
#include "compiler/preprocess/literal.h"

enum {
    MAX_CHAIN = 16384 /* operators in a row, each of which deepens the tree */
};

/* One more than the operator of a token, or of the compound assignment that it is. */
#define WITH_ASSIGNMENT(token, operator) [token] = 1 + (operator), [token##_ASSIGN] = 1 + (operator)
static const uint8_t token_operators[TOKEN_KIND_COUNT] = {
    WITH_ASSIGNMENT(TOKEN_PLUS, OPERATOR_ADD),
    WITH_ASSIGNMENT(TOKEN_MINUS, OPERATOR_SUBTRACT),
    WITH_ASSIGNMENT(TOKEN_STAR, OPERATOR_MULTIPLY),
    WITH_ASSIGNMENT(TOKEN_SLASH, OPERATOR_DIVIDE),
    WITH_ASSIGNMENT(TOKEN_PERCENT, OPERATOR_REMAINDER),
    WITH_ASSIGNMENT(TOKEN_SHIFT_LEFT, OPERATOR_SHIFT_LEFT),
    WITH_ASSIGNMENT(TOKEN_SHIFT_RIGHT, OPERATOR_SHIFT_RIGHT),
    WITH_ASSIGNMENT(TOKEN_AND, OPERATOR_BIT_AND),
    WITH_ASSIGNMENT(TOKEN_OR, OPERATOR_BIT_OR),
    WITH_ASSIGNMENT(TOKEN_CARET, OPERATOR_BIT_XOR),
    [TOKEN_EQUAL] = 1 + OPERATOR_EQUAL,
    [TOKEN_NOT_EQUAL] = 1 + OPERATOR_NOT_EQUAL,
    [TOKEN_LESS] = 1 + OPERATOR_LESS,
    [TOKEN_LESS_EQUAL] = 1 + OPERATOR_LESS_EQUAL,
    [TOKEN_GREATER] = 1 + OPERATOR_GREATER,
    [TOKEN_GREATER_EQUAL] = 1 + OPERATOR_GREATER_EQUAL,
    [TOKEN_AND_AND] = 1 + OPERATOR_LOGICAL_AND,
    [TOKEN_OR_OR] = 1 + OPERATOR_LOGICAL_OR,
    [TOKEN_COMMA] = 1 + OPERATOR_COMMA,
    [TOKEN_ASSIGN] = 1 + OPERATOR_ASSIGN,
    [TOKEN_NOT] = 1 + OPERATOR_LOGICAL_NOT,
    [TOKEN_TILDE] = 1 + OPERATOR_BIT_NOT,
    [TOKEN_INCREMENT] = 1 + OPERATOR_INCREMENT,
    [TOKEN_DECREMENT] = 1 + OPERATOR_DECREMENT,
};
#undef WITH_ASSIGNMENT

static enum operator_kind operator_of(const struct token *token)
{
    return (enum operator_kind)(token_operators[token->kind] - 1);
}

static bool is_assignment(const struct token *token)
{
#define BIT(kind) (UINT64_C(1) << TOKEN_##kind)
    const uint64_t kinds = BIT(ASSIGN) | BIT(PLUS_ASSIGN) | BIT(MINUS_ASSIGN) | BIT(STAR_ASSIGN) |
                           BIT(SLASH_ASSIGN) | BIT(PERCENT_ASSIGN) | BIT(SHIFT_LEFT_ASSIGN) |
                           BIT(SHIFT_RIGHT_ASSIGN) | BIT(AND_ASSIGN) | BIT(OR_ASSIGN) |
                           BIT(CARET_ASSIGN);
#undef BIT
    return token->kind < TOKEN_NUMBER && (kinds >> token->kind & 1);
}

enum operator_kind parse_operator(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (take_if(parser, TOKEN_LEFT_BRACKET) || take_if(parser, TOKEN_LEFT_PAREN)) {
        expect(parser, token->kind + 1);
        return token->kind == TOKEN_LEFT_PAREN ? OPERATOR_CALL : OPERATOR_SUBSCRIPT;
    }
    if (token_operators[token->kind] != 0 && !is_assignment(token) &&
        token->kind != TOKEN_INCREMENT && token->kind != TOKEN_DECREMENT)
        return operator_of(take(parser));
    syntax_error(parser, token->loc, "'operator%s%s' cannot be overloaded",
                 token_is_word(token) ? " " : "", token_text(parser->names, token));
    return OPERATOR_COUNT;
}

static void count_link(struct parser *parser, uint32_t *links)
{
    if (UNLIKELY(++*links > MAX_CHAIN))
        syntax_error(parser, next_loc(parser), "an expression can chain at most %d operators",
                     MAX_CHAIN);
}

struct expr *parse_enclosed(struct parser *parser, enum token_kind close)
{
    bool in_angles = parser->at.in_angles;
    parser->at.in_angles = false;
    struct expr *value = parse_expression(parser);
    parser->at.in_angles = in_angles;
    expect(parser, close);
    return value;
}

/* Moves the operands from `first` on off the stack, which checking may use again. */
static struct expr **pop_operands(struct parser *parser, uint32_t first, uint32_t *count)
{
    *count = parser->operands.count - first;
    parser->operands.count = first;
    if (*count == 0)
        return NULL;
    size_t size = *count * sizeof(struct expr *);
    return memcpy(arena_alloc(parser->sema->nodes, size), parser->operands.items + first, size);
}

static void parse_call(struct parser *parser, struct call *call)
{
    if (next_is(parser, TOKEN_LESS)) {
        argument_list arguments = parse_template_arguments(parser);
        static const struct template_argument none;
        call->template_arguments = arguments.count > 0 ? arguments.items : &none;
        call->template_count = arguments.count;
    }
    uint32_t first = parser->operands.count;
    bool in_angles = parser->at.in_angles;
    parser->at.in_angles = false;
    expect(parser, TOKEN_LEFT_PAREN);
    if (!next_is(parser, TOKEN_RIGHT_PAREN)) {
        do {
            VEC_PUSH(parser->arena, &parser->operands, parse_assignment(parser));
        } while (take_if(parser, TOKEN_COMMA));
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    parser->at.in_angles = in_angles;
    call->arguments = pop_operands(parser, first, &call->count);
}

/* A function is also sought in the namespaces of its arguments' types. */
static struct decl *add_associated(struct parser *parser, struct decl *overloads,
                                   const struct call *call)
{
    if (overloads != NULL && overloads->owner != NULL && overloads->owner->kind == DECL_STRUCT)
        return overloads;
    for (uint32_t i = 0; i < call->count; i++) {
        const struct type *type = without_arrays(call->arguments[i]->type);
        if (type->kind != TYPE_STRUCT && type->kind != TYPE_ENUM)
            continue;
        const struct decl *space = type->decl;
        while (space != NULL && space->kind != DECL_NAMESPACE)
            space = space->owner;
        struct decl *found =
            find_within(parser, space != NULL ? space->scope : parser->global_scope, call->name);
        if (found != NULL && found != overloads && is_callable(found))
            overloads = overloads == NULL ? found : join_overloads(parser, overloads, found);
    }
    return overloads;
}

/* A template sees the overloads that follow it only in the namespaces of a call's arguments, and a
 * scalar has none. */
static struct decl *without_later(const struct parser *parser, struct decl *overloads,
                                  const struct call *call)
{
    if (overloads->owner != NULL && overloads->owner->kind == DECL_STRUCT)
        return overloads;
    for (uint32_t i = 0; i < call->count; i++)
        if (call->arguments[i]->type->kind != TYPE_SCALAR)
            return overloads;
    struct decl *earlier = overloads;
    while (earlier != NULL && earlier->order > parser->at.template_order)
        earlier = earlier->next_overload;
    return earlier != NULL ? earlier : overloads;
}

/* The arguments after the name of the user's functions, of an intrinsic, or of both. */
static struct expr *parse_function_call(struct parser *parser, const struct name *name)
{
    struct sema *sema = parser->sema;
    struct call call = {.loc = name->loc, .name = name->id};
    if (name->kind == NAME_INTRINSIC)
        call.qualifier = name->qualifier;
    else
        call.is_qualified = name->kind == NAME_DECL && name->within != NULL;
    parse_call(parser, &call);
    if (has_stopped(parser) || name->kind == NAME_POISON)
        return sema->poison;
    struct decl *overloads = name->kind == NAME_DECL ? name->decl : NULL;
    if (parser->at.template_order != 0 && overloads != NULL && is_callable(overloads))
        overloads = without_later(parser, overloads, &call);
    if (parser->has_namespaces && name->within == NULL && name->qualifier == NO_NAME)
        overloads = add_associated(parser, overloads, &call);
    if (overloads != NULL || name->kind == NAME_INTRINSIC)
        return check_call(sema, overloads, &call);
    report_unknown_name(parser, name, false);
    return sema->poison;
}

static struct expr *parse_constructor(struct parser *parser, const struct type *type,
                                      source_loc loc)
{
    struct call call = {.loc = loc};
    parse_call(parser, &call);
    return has_stopped(parser) ? parser->sema->poison
                               : check_constructor(parser->sema, type, &call);
}

static bool starts_call(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind == TOKEN_LESS)
        token = skip_angles(parser, NULL, token);
    return token->kind == TOKEN_LEFT_PAREN;
}

static struct expr *check_variable(struct parser *parser, source_loc loc, struct decl *decl)
{
    struct sema *sema = parser->sema;
    bool is_automatic = decl->kind == DECL_VARIABLE && decl->storage <= STORAGE_PARAMETER;
    if (!is_automatic || decl->owner == sema->function)
        return check_name(sema, loc, decl);
    struct expr *constant = NULL;
    if (decl->storage == STORAGE_LOCAL && (decl->annotations->modifiers & MODIFIER_CONST))
        constant = fold_constant(sema, check_name(sema, loc, decl));
    if (constant != NULL)
        return constant;
    diag_error(parser->diag, loc, "'%s' belongs to another function", spelled(parser, decl->name));
    return sema->poison;
}

static NEVER_INLINE struct expr *parse_any_name(struct parser *parser)
{
    struct sema *sema = parser->sema;
    struct name name = take_name(parser);
    if (name.kind == NAME_LIBRARY_OBJECT)
        return library_object(sema, name.loc, name.id);
    if (name.kind == NAME_DECL && !is_callable(name.decl) && name.decl->kind != DECL_NAMESPACE)
        return check_variable(parser, name.loc, name.decl);
    bool is_namespace = name.kind == NAME_DECL && name.decl->kind == DECL_NAMESPACE;
    if (!is_namespace && starts_call(parser))
        return name.kind == NAME_TYPE ? parse_constructor(parser, name.type.type, name.loc)
                                      : parse_function_call(parser, &name);
    if (name.kind == NAME_UNKNOWN)
        report_unknown_name(parser, &name, false);
    else if (name.kind == NAME_TYPE || is_namespace)
        syntax_error(parser, name.loc, "'%s' is a %s, not a value", spelled(parser, name.id),
                     is_namespace ? "namespace" : "type");
    else if (name.kind != NAME_POISON)
        diag_error(parser->diag, name.loc, "'%s' is a function, and must be called",
                   spelled(parser, name.id));
    return sema->poison;
}

/* Most names that are not locals are also one token with one meaning, and need no search. */
static struct expr *parse_named(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_NAME || token[1].kind != TOKEN_LEFT_PAREN) {
        struct decl *value = peek_value(parser);
        return value != NULL ? check_variable(parser, take(parser)->loc, value)
                             : parse_any_name(parser);
    }
    const struct type *type = peek_plain_type(parser).type;
    if (type != NULL)
        return parse_constructor(parser, type, take(parser)->loc);
    struct name name = {.kind = NAME_INTRINSIC, .id = token->name, .loc = token->loc};
    if (!is_plain_intrinsic(slot_of(parser, token->name))) {
        name.kind = NAME_DECL;
        name.decl = find_visible(parser, token->name);
        if (name.decl == NULL || name.decl->kind != DECL_FUNCTION)
            return parse_any_name(parser);
    }
    take(parser);
    return parse_function_call(parser, &name);
}

static struct expr *parse_string(struct parser *parser)
{
    source_loc loc = next_loc(parser);
    struct buffer text = {.arena = parser->sema->nodes};
    while (next_is(parser, TOKEN_STRING_LITERAL))
        literal_unquote(&text, spelled(parser, take(parser)->name));
    return check_string(parser->sema, loc, buffer_text(&text));
}

static struct expr *parse_member(struct parser *parser, struct expr *object);

static NEVER_INLINE struct expr *parse_primary(struct parser *parser)
{
    struct sema *sema = parser->sema;
    const struct token *token = parser->at.token;
    switch (token->kind) {
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        take(parser);
        return new_integer(sema, token->loc, scalar_type(sema, SCALAR_BOOL),
                           token->kind == TOKEN_TRUE);
    case TOKEN_CHARACTER:
        take(parser);
        return new_integer(sema, token->loc, scalar_type(sema, SCALAR_INT),
                           literal_character(sema->nodes, spelled(parser, token->name)));
    case TOKEN_STRING_LITERAL:
        return parse_string(parser);
    case TOKEN_THIS:
        return check_this(sema, take(parser)->loc);
    case TOKEN_OPERATOR: /* `operator<(other)` within a method */
        return parse_member(parser, check_this(sema, token->loc));
    case TOKEN_LEFT_BRACKET:
        refuse_construct(parser, token->loc, "lambdas are");
        return sema->poison;
    case TOKEN_UNSIGNED:
    case TOKEN_TYPENAME:
    case TOKEN_DECLTYPE:
        return parse_constructor(parser, parse_type(parser).type, token->loc);
    case TOKEN_STAR:
    case TOKEN_AND:
        refuse_construct(parser, token->loc, "pointers are");
        return sema->poison;
    case TOKEN_LEFT_BRACE:
        syntax_error(parser, token->loc, "braces can only initialize a variable");
        return sema->poison;
    default:
        report_expected(parser, "an expression");
        return sema->poison;
    }
}

/* The `Base::` in `object.Base::name`. */
static struct decl *parse_member_qualifier(struct parser *parser, const struct expr *object)
{
    struct decl *within = NULL;
    while (next_is(parser, TOKEN_NAME) && parser->at.token[1].kind == TOKEN_SCOPE) {
        const struct token *token = take(parser);
        const struct decl *outer = within != NULL ? within : object->type->decl;
        struct decl *decl = outer != NULL ? find_within(parser, outer->scope, token->name) : NULL;
        if (decl == NULL)
            decl = find_visible(parser, token->name);
        if (decl != NULL && decl->kind == DECL_NAMESPACE)
            within = decl;
        else if (decl != NULL && is_type_decl(decl) && decl->type->kind == TYPE_STRUCT)
            within = decl->type->decl;
        else
            syntax_error(parser, token->loc, "'%s' is not a struct", spelled(parser, token->name));
        take(parser);
    }
    return within != NULL && within->kind == DECL_STRUCT ? within : NULL;
}

/* Whether the `<` after `object.name` opens template arguments. */
static bool takes_template_arguments(struct parser *parser, const struct expr *object, name_id name)
{
    const struct type *type = object->type;
    if (type->kind == TYPE_RESOURCE && type->shape >= SHAPE_CONSTANT_BUFFER &&
        type->element != NULL)
        type = without_arrays(type->element);
    if (type->kind == TYPE_STRUCT) {
        const struct decl *member = lookup_member(parser->sema, type->decl, name);
        return member != NULL && is_callable(member);
    }
    return !is_numeric(type) && type->kind != TYPE_ARRAY && type->kind != TYPE_PATCH &&
           starts_call(parser);
}

static NEVER_INLINE struct expr *parse_member(struct parser *parser, struct expr *object)
{
    struct sema *sema = parser->sema;
    struct decl *within = parse_member_qualifier(parser, object);
    take_if(parser, TOKEN_TEMPLATE);
    struct call call = {.loc = next_loc(parser)};
    if (take_if(parser, TOKEN_OPERATOR)) {
        enum operator_kind kind = parse_operator(parser);
        call.name = kind != OPERATOR_COUNT ? operator_name(sema, kind) : NO_NAME;
    } else if (next_is(parser, TOKEN_TILDE)) {
        refuse_construct(parser, call.loc, "destructors are");
    } else {
        call.name = expect_name(parser);
    }
    bool is_call =
        next_is(parser, TOKEN_LEFT_PAREN) ||
        (next_is(parser, TOKEN_LESS) && takes_template_arguments(parser, object, call.name));
    if (is_call && object->type->kind == TYPE_STRUCT) {
        const struct decl *member = lookup_member(sema, object->type->decl, call.name);
        is_call = member == NULL || is_callable(member);
    }
    if (is_call)
        parse_call(parser, &call);
    if (has_stopped(parser))
        return sema->poison;
    return is_call ? check_method_call(sema, object, within, &call)
                   : check_member(sema, call.loc, object, within, call.name);
}

/* Whether a name after `.` can only be a field or a swizzle. */
static bool is_plain_member(const struct token *token)
{
    return token->kind == TOKEN_NAME && token[1].kind != TOKEN_LEFT_PAREN &&
           token[1].kind != TOKEN_LESS && token[1].kind != TOKEN_SCOPE;
}

static const bool continues_operand[TOKEN_KIND_COUNT] = {
    [TOKEN_DOT] = true,       [TOKEN_LEFT_BRACKET] = true, [TOKEN_LEFT_PAREN] = true,
    [TOKEN_INCREMENT] = true, [TOKEN_DECREMENT] = true,
};

static struct expr *parse_postfix(struct parser *parser, struct expr *value)
{
    struct sema *sema = parser->sema;
    for (uint32_t links = 0;; count_link(parser, &links)) {
        const struct token *token = parser->at.token;
        if (token->kind == TOKEN_DOT && is_plain_member(token + 1)) {
            parser->at.token += 2;
            value = check_member(sema, token[1].loc, value, NULL, token[1].name);
        } else if (take_if(parser, TOKEN_DOT)) {
            value = parse_member(parser, value);
        } else if (take_if(parser, TOKEN_LEFT_BRACKET)) {
            value =
                check_index(sema, token->loc, value, parse_enclosed(parser, TOKEN_RIGHT_BRACKET));
        } else if (take_if(parser, TOKEN_INCREMENT) || take_if(parser, TOKEN_DECREMENT)) {
            value = check_postfix(sema, token->loc, operator_of(token), value);
        } else if (token->kind == TOKEN_LEFT_PAREN) {
            struct call call = {.loc = token->loc, .name = operator_name(sema, OPERATOR_CALL)};
            parse_call(parser, &call);
            value = check_object_call(sema, value, &call);
        } else {
            return value;
        }
    }
}

static inline struct expr *parse_unary(struct parser *parser);

/* After `(`. */
static struct expr *parse_parenthesized(struct parser *parser)
{
    struct expr *value = parse_enclosed(parser, TOKEN_RIGHT_PAREN);
    if (!is_poison(value))
        value->flags |= EXPR_IS_PARENTHESIZED;
    return parse_postfix(parser, value);
}

/* After `(`: the type and `)`, or NULL if an expression is at hand, as in `(unsigned(x) + 1)`. */
static const struct type *parse_enclosed_type(struct parser *parser)
{
    const struct token *start = parser->at.token;
    if (!starts_type(parser))
        return NULL;
    const struct type *type = parse_type(parser).type;
    if (next_is(parser, TOKEN_LEFT_PAREN) && !starts_name(start)) {
        parser->at.token = start;
        return NULL;
    }
    expect(parser, TOKEN_RIGHT_PAREN);
    return type;
}

struct expr *parse_unevaluated(struct parser *parser, struct expr *parse(struct parser *))
{
    bool was_unevaluated = parser->at.is_unevaluated;
    bool in_angles = parser->at.in_angles;
    parser->at.is_unevaluated = true;
    parser->at.in_angles = false;
    parser->sema->unreachable++;
    struct expr *value = parse(parser);
    parser->sema->unreachable--;
    parser->at.is_unevaluated = was_unevaluated;
    parser->at.in_angles = in_angles;
    return value;
}

static NEVER_INLINE struct expr *parse_sizeof(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    bool is_enclosed = take_if(parser, TOKEN_LEFT_PAREN);
    const struct type *type = is_enclosed ? parse_enclosed_type(parser) : NULL;
    if (type == NULL) {
        const struct expr *value =
            parse_unevaluated(parser, is_enclosed ? parse_parenthesized : parse_unary);
        if (value->kind == EXPR_FIELD && value->decl->bit_width != 0)
            diag_error(parser->diag, loc, "the operand of 'sizeof' cannot be a bit-field");
        type = value->type;
    }
    type = require_complete(parser, loc, type, "the operand of 'sizeof'");
    return check_sizeof(parser->sema, loc, type);
}

static struct expr *parse_cast_or_group(struct parser *parser)
{
    source_loc loc = take(parser)->loc;
    const struct type *type = parse_enclosed_type(parser);
    if (type == NULL)
        return parse_parenthesized(parser);
    if (type->kind != TYPE_VOID)
        type = require_complete(parser, loc, type, "a cast");
    return check_cast(parser->sema, loc, type, parse_unary(parser));
}

static NEVER_INLINE struct expr *parse_compound_operand(struct parser *parser)
{
    const struct token *token = parser->at.token;
    struct expr *value;
    nest_deeper(parser);
    switch (token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_NOT:
    case TOKEN_TILDE:
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        take(parser);
        value = check_prefix(parser->sema, token->loc, operator_of(token), parse_unary(parser));
        break;
    case TOKEN_LEFT_PAREN:
        value = parse_cast_or_group(parser);
        break;
    case TOKEN_SIZEOF:
        value = parse_sizeof(parser);
        break;
    default:
        value = starts_name(token) ? parse_named(parser) : parse_primary(parser);
        if (continues_operand[parser->at.token->kind])
            value = parse_postfix(parser, value);
    }
    parser->depth--;
    return value;
}

/* The variable of this function that the token names, or NULL. */
static inline struct decl *peek_local(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_NAME)
        return NULL;
    uint32_t local = slot_of(parser, token->name)->local;
    if (local <= parser->at.first_local)
        return NULL;
    struct decl *decl = parser->locals.items[local - 1].decl;
    bool is_own = decl->kind == DECL_VARIABLE && decl->owner == parser->sema->function;
    return is_own && token[1].kind != TOKEN_SCOPE ? decl : NULL;
}

/* Two operands in three are a local or a number. */
static inline struct expr *parse_unary(struct parser *parser)
{
    const struct token *token = parser->at.token;
    struct decl *local = peek_local(parser);
    if (local == NULL && token->kind != TOKEN_NUMBER)
        return parse_compound_operand(parser);
    parser->at.token++;
    struct expr *value = local != NULL ? name_variable(parser->sema, token->loc, local)
                                       : check_number(parser->sema, token->loc, token->name);
    if (!continues_operand[token[1].kind])
        return value;
    nest_deeper(parser);
    value = parse_postfix(parser, value);
    parser->depth--;
    return value;
}

/* Takes the operators after `left` that bind more tightly than `weakest`. */
static struct expr *parse_binary(struct parser *parser, struct expr *left, unsigned weakest)
{
    for (uint32_t links = 0;; count_link(parser, &links)) {
        const struct token *token = parser->at.token;
        unsigned precedence = token_precedence(token->kind);
        if (precedence <= weakest)
            return left;
        if (parser->at.in_angles &&
            (token->kind == TOKEN_GREATER || token->kind == TOKEN_SHIFT_RIGHT))
            return left;
        take(parser);
        uint32_t is_skipped = (token->kind == TOKEN_AND_AND || token->kind == TOKEN_OR_OR) &&
                              is_always(parser->sema, left, token->kind == TOKEN_OR_OR);
        parser->sema->unreachable += is_skipped;
        struct expr *right = parse_unary(parser);
        if (token_precedence(parser->at.token->kind) > precedence)
            right = parse_binary(parser, right, precedence);
        parser->sema->unreachable -= is_skipped;
        left = check_binary(parser->sema, token->loc, operator_of(token), left, right);
    }
}

static NEVER_INLINE struct expr *parse_arms(struct parser *parser, struct expr *condition)
{
    source_loc loc = take(parser)->loc;
    nest_deeper(parser);
    uint32_t unreachable = parser->sema->unreachable;
    parser->sema->unreachable = unreachable + is_always(parser->sema, condition, false);
    struct expr *if_true = parse_enclosed(parser, TOKEN_COLON);
    parser->sema->unreachable = unreachable + is_always(parser->sema, condition, true);
    struct expr *if_false = parse_assignment(parser);
    parser->sema->unreachable = unreachable;
    parser->depth--;
    return check_conditional(parser->sema, loc, condition, if_true, if_false);
}

static ALWAYS_INLINE struct expr *parse_operation(struct parser *parser)
{
    struct expr *value = parse_unary(parser);
    if (token_precedence(parser->at.token->kind) != 0)
        value = parse_binary(parser, value, 0);
    return next_is(parser, TOKEN_QUESTION) ? parse_arms(parser, value) : value;
}

struct expr *parse_conditional(struct parser *parser)
{
    return parse_operation(parser);
}

struct expr *parse_assignment(struct parser *parser)
{
    struct expr *place = parse_operation(parser);
    if (!is_assignment(parser->at.token))
        return place;
    const struct token *token = take(parser);
    nest_deeper(parser);
    struct expr *value = parse_assignment(parser);
    parser->depth--;
    return check_assignment(parser->sema, token->loc, operator_of(token), place, value);
}

struct expr *parse_expression(struct parser *parser)
{
    struct expr *left = parse_assignment(parser);
    for (uint32_t links = 0; next_is(parser, TOKEN_COMMA); count_link(parser, &links)) {
        source_loc loc = take(parser)->loc;
        left = check_binary(parser->sema, loc, OPERATOR_COMMA, left, parse_assignment(parser));
    }
    return left;
}

static void push_braced_items(struct parser *parser)
{
    nest_deeper(parser);
    take(parser);
    while (!next_is(parser, TOKEN_RIGHT_BRACE)) {
        if (next_is(parser, TOKEN_LEFT_BRACE))
            push_braced_items(parser);
        else
            VEC_PUSH(parser->arena, &parser->operands, parse_assignment(parser));
        if (!take_if(parser, TOKEN_COMMA))
            break;
    }
    expect(parser, TOKEN_RIGHT_BRACE);
    parser->depth--;
}

struct expr *parse_initializer(struct parser *parser, const struct type *type)
{
    struct sema *sema = parser->sema;
    source_loc loc = next_loc(parser);
    if (type == NULL || !next_is(parser, TOKEN_LEFT_BRACE)) {
        struct expr *value = parse_assignment(parser);
        if (type == NULL)
            return value;
        if (value->kind == EXPR_COMMA && is_numeric(type) && type->kind != TYPE_SCALAR)
            diag_warning(parser->diag, loc, "comma-in-init",
                         "only the last operand of ',' initializes; is a constructor missing?");
        if (type->kind == TYPE_ARRAY && type->length == 0 && value->type->kind == TYPE_ARRAY)
            type = array_type(sema, type->element, value->type->length);
        return convert(sema, value, type);
    }
    uint32_t first = parser->operands.count;
    uint32_t count;
    push_braced_items(parser);
    struct expr **items = pop_operands(parser, first, &count);
    return has_stopped(parser) ? sema->poison : check_braces(sema, loc, type, items, count);
}
