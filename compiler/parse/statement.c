/* statement.c: statements, and the blocks that they open. */
#include "compiler/parse/internal.h"

struct open_switch {
    const struct type *type;
    struct map labels; /* by value */
    const struct stmt *default_label;
    uint32_t label_count;
    uint32_t first_local; /* of those that a jump to the next label would pass */
    bool takes_labels;    /* no other statement stands between it and here */
};

static void parse_statement(struct parser *parser, stmt_tail *tail);

struct stmt *append_stmt(struct parser *parser, stmt_tail *tail, enum stmt_kind kind,
                         source_loc loc)
{
    struct stmt *stmt = arena_alloc(parser->sema->nodes, sizeof *stmt);
    *stmt = (struct stmt){.kind = kind, .loc = loc};
    **tail = stmt;
    *tail = &stmt->next;
    return stmt;
}

/* Takes the keyword. */
static struct stmt *begin_stmt(struct parser *parser, stmt_tail *tail, enum stmt_kind kind)
{
    return append_stmt(parser, tail, kind, take(parser)->loc);
}

static void parse_statements(struct parser *parser, stmt_tail *tail)
{
    expect(parser, TOKEN_LEFT_BRACE);
    if (has_stopped(parser))
        return;
    while (!next_is(parser, TOKEN_RIGHT_BRACE) && !next_is(parser, TOKEN_END)) {
        const struct token *start = parser->at.token;
        parse_statement(parser, tail);
        if (has_stopped(parser))
            recover(parser, start);
    }
    expect(parser, TOKEN_RIGHT_BRACE);
}

struct stmt *parse_braced_statements(struct parser *parser)
{
    struct stmt *list = NULL;
    stmt_tail tail = &list;
    parse_statements(parser, &tail);
    return list;
}

static void parse_block(struct parser *parser, stmt_tail *tail)
{
    const struct open_switch *open = parser->at.open_switch;
    uint32_t label_count = open != NULL ? open->label_count : 0;
    stmt_tail place = *tail;
    struct stmt *stmt = append_stmt(parser, tail, STMT_BLOCK, next_loc(parser));
    stmt_tail inner = &stmt->body;
    struct block block = open_block(parser);
    parse_statements(parser, &inner);
    close_block(parser, block);
    /* Labels stand directly in their switch, so a block that has one dissolves. */
    if (open != NULL && open->label_count != label_count) {
        *place = stmt->body;
        *tail = inner;
    }
}

/* What an `if`, a loop or a `switch` controls. It cannot declare again what their head did. */
static struct stmt *parse_controlled(struct parser *parser, bool takes_labels)
{
    struct open_switch *open = parser->at.open_switch;
    bool took_labels = open != NULL && open->takes_labels;
    if (open != NULL)
        open->takes_labels = takes_labels;
    struct stmt *list = NULL;
    stmt_tail tail = &list;
    struct block block = open_block(parser);
    parser->at.first_in_block = block.first_in_block;
    if (next_is(parser, TOKEN_LEFT_BRACE))
        parse_statements(parser, &tail);
    else
        parse_statement(parser, &tail);
    close_block(parser, block);
    if (open != NULL)
        open->takes_labels = took_labels;
    return list;
}

static struct stmt *parse_loop_body(struct parser *parser)
{
    bool in_loop = parser->at.in_loop;
    parser->at.in_loop = true;
    struct stmt *body = parse_controlled(parser, false);
    parser->at.in_loop = in_loop;
    return body;
}

/* An expression, or a variable's declaration, which goes to `tail`. */
static struct expr *parse_tested(struct parser *parser, stmt_tail *tail)
{
    if (!starts_type(parser))
        return parse_expression(parser);
    struct specifiers specifiers;
    parse_specifiers(parser, NULL, &specifiers);
    struct declarator declarator;
    parse_declarator(parser, &specifiers, &declarator);
    if (declarator.name == NO_NAME)
        report_expected(parser, "a name");
    else if (!next_is(parser, TOKEN_ASSIGN))
        report_missing(parser, TOKEN_ASSIGN);
    if (has_stopped(parser))
        return parser->sema->poison;
    struct decl *variable = finish_variable(parser, &specifiers, &declarator, tail);
    return check_name(parser->sema, variable->loc, variable);
}

static struct expr *parse_enclosed_test(struct parser *parser, stmt_tail *tail)
{
    expect(parser, TOKEN_LEFT_PAREN);
    struct expr *value = parse_tested(parser, tail);
    expect(parser, TOKEN_RIGHT_PAREN);
    return value;
}

static struct stmt *parse_if(struct parser *parser, stmt_tail *tail)
{
    source_loc loc = take(parser)->loc;
    struct block block = open_block(parser);
    struct expr *condition = check_condition(parser->sema, parse_enclosed_test(parser, tail));
    struct stmt *stmt = append_stmt(parser, tail, STMT_IF, loc);
    stmt->value = condition;
    const struct token *first = parser->at.token;
    if (first->kind == TOKEN_SEMICOLON && first[-1].loc + 1 == first->loc &&
        first[1].kind != TOKEN_ELSE)
        diag_warning(parser->diag, first->loc, "empty-body",
                     "this ';' is all that the 'if' controls");
    uint32_t unreachable = parser->sema->unreachable;
    parser->sema->unreachable = unreachable + is_always(parser->sema, condition, false);
    stmt->body = parse_controlled(parser, false);
    parser->sema->unreachable = unreachable + is_always(parser->sema, condition, true);
    if (take_if(parser, TOKEN_ELSE))
        stmt->otherwise = parse_controlled(parser, false);
    parser->sema->unreachable = unreachable;
    close_block(parser, block);
    return stmt;
}

/* A test that declares a variable moves into the body: `{ int x = f(); if (!x) break; ... }`.
 * Returns where the rest of the body goes. */
static stmt_tail parse_loop_test(struct parser *parser, struct stmt *loop)
{
    stmt_tail tail = &loop->body;
    struct expr *test = check_condition(parser->sema, parse_tested(parser, &tail));
    if (loop->body == NULL) {
        loop->value = test;
        return tail;
    }
    struct stmt *branch = append_stmt(parser, &tail, STMT_IF, test->loc);
    stmt_tail otherwise = &branch->otherwise;
    branch->value = test;
    append_stmt(parser, &otherwise, STMT_BREAK, test->loc);
    return tail;
}

static struct stmt *parse_while(struct parser *parser, stmt_tail *tail)
{
    struct stmt *loop = begin_stmt(parser, tail, STMT_LOOP);
    struct block block = open_block(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    stmt_tail body = parse_loop_test(parser, loop);
    expect(parser, TOKEN_RIGHT_PAREN);
    *body = parse_loop_body(parser);
    close_block(parser, block);
    return loop;
}

static struct stmt *parse_do(struct parser *parser, stmt_tail *tail)
{
    struct stmt *loop = begin_stmt(parser, tail, STMT_DO);
    struct block block = open_block(parser);
    loop->body = parse_loop_body(parser);
    close_block(parser, block);
    expect(parser, TOKEN_WHILE);
    expect(parser, TOKEN_LEFT_PAREN);
    loop->value = check_condition(parser->sema, parse_expression(parser));
    expect(parser, TOKEN_RIGHT_PAREN);
    expect(parser, TOKEN_SEMICOLON);
    return loop;
}

static void parse_expression_statement(struct parser *parser, stmt_tail *tail)
{
    source_loc loc = next_loc(parser);
    struct expr *value = parse_expression(parser);
    expect(parser, TOKEN_SEMICOLON);
    append_stmt(parser, tail, STMT_EXPRESSION, loc)->value = check_discarded(parser->sema, value);
}

/* Before 2021, a loop's variables stay visible in the block around it. */
static uint32_t leak_loop_variables(struct parser *parser, struct block outer)
{
    for (uint32_t i = outer.local_count; i < parser->locals.count; i++) {
        struct local *local = &parser->locals.items[i];
        local->is_loop_variable = true;
        if (local->shadowed > outer.first_in_block)
            warn_of_loop_variable(parser, local->decl);
    }
    parser->at.first_in_block = parser->locals.count;
    return parser->locals.count;
}

static NEVER_INLINE struct stmt *parse_for(struct parser *parser, stmt_tail *tail)
{
    source_loc loc = take(parser)->loc;
    struct block block = open_block(parser);
    expect(parser, TOKEN_LEFT_PAREN);
    if (starts_type(parser))
        parse_declaration(parser, NULL, tail);
    else if (!take_if(parser, TOKEN_SEMICOLON))
        parse_expression_statement(parser, tail);
    if (parser->sema->language < 2021)
        block.local_count = leak_loop_variables(parser, block);

    struct stmt *loop = append_stmt(parser, tail, STMT_LOOP, loc);
    stmt_tail body = next_is(parser, TOKEN_SEMICOLON) ? &loop->body : parse_loop_test(parser, loop);
    expect(parser, TOKEN_SEMICOLON);
    if (!next_is(parser, TOKEN_RIGHT_PAREN))
        loop->step = check_discarded(parser->sema, parse_expression(parser));
    expect(parser, TOKEN_RIGHT_PAREN);
    *body = parse_loop_body(parser);
    close_block(parser, block);
    return loop;
}

static NEVER_INLINE struct stmt *parse_switch(struct parser *parser, stmt_tail *tail)
{
    source_loc loc = take(parser)->loc;
    struct block block = open_block(parser);
    struct expr *selector = check_selector(parser->sema, parse_enclosed_test(parser, tail));
    struct stmt *stmt = append_stmt(parser, tail, STMT_SWITCH, loc);
    struct open_switch *outer = parser->at.open_switch;
    struct open_switch open = {.type = selector->type, .first_local = parser->locals.count};
    parser->at.open_switch = &open;
    stmt->value = selector;
    stmt->body = parse_controlled(parser, true);
    parser->at.open_switch = outer;
    if (open.default_label == NULL)
        warn_of_missing_cases(parser, stmt);
    close_block(parser, block);
    return stmt;
}

static void check_passed_locals(struct parser *parser, source_loc loc)
{
    struct open_switch *open = parser->at.open_switch;
    for (uint32_t i = open->first_local; i < parser->locals.count; i++) {
        const struct decl *decl = parser->locals.items[i].decl;
        if (decl->kind == DECL_VARIABLE && decl->storage == STORAGE_LOCAL &&
            decl->initializer != NULL && !parser->locals.items[i].is_loop_variable) {
            diag_error(
                parser->diag, loc,
                "a jump to this label would skip the initializer of '%s'; put its case in braces",
                spelled(parser, decl->name));
            break;
        }
    }
    open->first_local = parser->locals.count;
}

static void add_label(struct parser *parser, struct stmt *label, struct expr *value)
{
    struct sema *sema = parser->sema;
    struct open_switch *open = parser->at.open_switch;
    const struct stmt *earlier = open->default_label;
    open->label_count++;
    check_passed_locals(parser, label->loc);
    if (value == NULL) {
        open->default_label = label;
    } else {
        int64_t number;
        label->value = sema->poison;
        if (!check_integer_constant(sema, value, "a case's value", &number) ||
            open->type == sema->poison_type)
            return;
        label->value = new_integer(sema, value->loc, open->type, number);
        earlier = map_get(&open->labels, label->value->bits);
        map_put(sema->nodes, &open->labels, label->value->bits, label);
    }
    if (earlier != NULL) {
        diag_error(parser->diag, label->loc, "duplicate %s in a 'switch'",
                   value == NULL ? "'default'" : "case value");
        diag_note(parser->diag, earlier->loc, "the earlier one is here");
    }
}

static NEVER_INLINE void parse_label(struct parser *parser, stmt_tail *tail)
{
    const struct token *keyword = parser->at.token;
    struct stmt *label = begin_stmt(parser, tail, STMT_CASE);
    struct expr *value = keyword->kind == TOKEN_CASE ? parse_conditional(parser) : NULL;
    expect(parser, TOKEN_COLON);
    const char *word = token_kind_text(keyword->kind);
    if (parser->at.open_switch == NULL)
        diag_error(parser->diag, label->loc, "'%s' is not in a 'switch'", word);
    else if (!parser->at.open_switch->takes_labels)
        diag_error(parser->diag, label->loc,
                   "'%s' cannot be inside an 'if' or a loop of its 'switch'", word);
    else
        add_label(parser, label, value);
}

static void parse_return(struct parser *parser, stmt_tail *tail)
{
    struct sema *sema = parser->sema;
    const struct decl *function = sema->function;
    struct stmt *stmt = begin_stmt(parser, tail, STMT_RETURN);
    struct expr *value = next_is(parser, TOKEN_SEMICOLON) ? NULL : parse_expression(parser);
    expect(parser, TOKEN_SEMICOLON);
    if (function->type != sema->void_type) {
        if (value != NULL)
            stmt->value = convert(sema, value, function->type);
        else if (function->type != sema->poison_type)
            diag_error(parser->diag, stmt->loc, "'%s' must return a value",
                       spelled(parser, function->name));
    } else if (value != NULL && value->type == sema->void_type) {
        stmt->kind = STMT_EXPRESSION;
        stmt->value = value;
        append_stmt(parser, tail, STMT_RETURN, stmt->loc);
    } else if (value != NULL && !is_poison(value)) {
        diag_error(parser->diag, stmt->loc, "'%s' is void, and cannot return a value",
                   spelled(parser, function->name));
    }
}

static void parse_jump(struct parser *parser, stmt_tail *tail, enum stmt_kind kind)
{
    source_loc loc = begin_stmt(parser, tail, kind)->loc;
    if (kind == STMT_BREAK && !parser->at.in_loop && parser->at.open_switch == NULL)
        diag_error(parser->diag, loc, "'break' is not in a loop or a 'switch'");
    if (kind == STMT_CONTINUE && !parser->at.in_loop)
        diag_error(parser->diag, loc, "'continue' is not in a loop");
    expect(parser, TOKEN_SEMICOLON);
}

/* One that takes no attributes. */
static void parse_plain_statement(struct parser *parser, stmt_tail *tail)
{
    const struct token *token = parser->at.token;
    switch (token->kind) {
    case TOKEN_LEFT_BRACE:
        parse_block(parser, tail);
        break;
    case TOKEN_SEMICOLON:
        take(parser);
        break;
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        parse_label(parser, tail);
        break;
    case TOKEN_BREAK:
        parse_jump(parser, tail, STMT_BREAK);
        break;
    case TOKEN_CONTINUE:
        parse_jump(parser, tail, STMT_CONTINUE);
        break;
    case TOKEN_DISCARD:
        parse_jump(parser, tail, STMT_DISCARD);
        break;
    case TOKEN_USING:
    case TOKEN_STATIC_ASSERT:
    case TOKEN_TEMPLATE:
    case TOKEN_NAMESPACE:
    case TOKEN_CBUFFER:
    case TOKEN_TBUFFER:
        parse_declaration(parser, NULL, tail);
        break;
    default:
        if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_COLON) {
            diag_error(parser->diag, token->loc, "labels are not supported in HLSL");
            parser->at.token += 2;
        } else {
            parse_expression_statement(parser, tail);
        }
    }
}

/* `float (x) = 1;` is a declaration. */
static bool starts_enclosed_name(struct parser *parser)
{
    const struct token *token = parser->at.token;
    return token->kind == TOKEN_NAME && token[1].kind == TOKEN_LEFT_PAREN &&
           token[2].kind == TOKEN_NAME && token[3].kind == TOKEN_RIGHT_PAREN &&
           (token[4].kind == TOKEN_ASSIGN || token[4].kind == TOKEN_SEMICOLON) &&
           peek_name(parser)->kind == NAME_TYPE;
}

static void parse_statement(struct parser *parser, stmt_tail *tail)
{
    struct attribute *attributes = NULL;
    if (next_is(parser, TOKEN_LEFT_BRACKET))
        attributes = parse_attributes(parser, NULL);
    struct stmt *stmt = NULL;
    nest_deeper(parser);
    switch (parser->at.token->kind) {
    case TOKEN_RETURN:
        parse_return(parser, tail);
        break;
    case TOKEN_IF:
        stmt = parse_if(parser, tail);
        break;
    case TOKEN_SWITCH:
        stmt = parse_switch(parser, tail);
        break;
    case TOKEN_FOR:
        stmt = parse_for(parser, tail);
        break;
    case TOKEN_WHILE:
        stmt = parse_while(parser, tail);
        break;
    case TOKEN_DO:
        stmt = parse_do(parser, tail);
        break;
    default:
        if (starts_type(parser) || starts_enclosed_name(parser)) {
            if (next_is(parser, TOKEN_NAME))
                parse_typed_declaration(parser, attributes, tail);
            else
                parse_declaration(parser, attributes, tail);
            attributes = NULL;
        } else {
            parse_plain_statement(parser, tail);
        }
    }
    parser->depth--;
    if (attributes != NULL && stmt == NULL) {
        keep_attributes(parser, attributes, 0);
    } else if (attributes != NULL) {
        bool is_loop = stmt->kind == STMT_LOOP || stmt->kind == STMT_DO;
        stmt->attributes = keep_attributes(parser, attributes, is_loop ? ON_LOOP : ON_BRANCH);
    }
}
