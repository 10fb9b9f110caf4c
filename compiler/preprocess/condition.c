/* condition.c: the expressions of #if and #elif, in 64 bits and always short-circuiting. */
#include "compiler/preprocess/internal.h"
#include "compiler/preprocess/literal.h"

struct value {
    uint64_t bits;
    bool is_unsigned;
};

struct evaluator {
    struct preprocessor *pp;
    struct token token;
    bool is_live; /* false in an operand whose value is not used */
    bool failed;
};

static struct value evaluate_expression(struct evaluator *evaluator);

static void advance(struct evaluator *evaluator)
{
    if (!evaluator->failed)
        next_expanded(evaluator->pp, &evaluator->token);
}

static struct value fail(struct evaluator *evaluator, const char *problem)
{
    if (!evaluator->failed)
        diag_error(evaluator->pp->diag, evaluator->token.loc, "%s", problem);
    evaluator->failed = true;
    evaluator->token.kind = TOKEN_END;
    return (struct value){0};
}

static struct value truth(bool condition)
{
    return (struct value){condition, false};
}

static struct value evaluate_defined(struct evaluator *evaluator)
{
    struct token *token = &evaluator->token;
    next_unexpanded(evaluator->pp, token);
    bool has_parentheses = token->kind == TOKEN_LEFT_PAREN;
    if (has_parentheses)
        next_unexpanded(evaluator->pp, token);
    if (!token_is_word(token))
        return fail(evaluator, "expected a macro's name after 'defined'");
    bool is_defined = find_macro(evaluator->pp, token->name) != NULL;
    if (has_parentheses) {
        next_unexpanded(evaluator->pp, token);
        if (token->kind != TOKEN_RIGHT_PAREN)
            return fail(evaluator, "expected ')' after the macro's name");
    }
    return truth(is_defined);
}

/* Leaves its last token current. */
static struct value evaluate_primary(struct evaluator *evaluator)
{
    struct preprocessor *pp = evaluator->pp;
    const struct token *token = &evaluator->token;
    struct number number;
    struct value value;
    switch (token->kind) {
    case TOKEN_NUMBER:
        if (literal_number(spelling_of(pp, token), &number) != NULL || number.is_float)
            return fail(evaluator, "a number in a preprocessor condition must be an integer");
        return (struct value){number.integer, number.is_unsigned || number.integer > INT64_MAX};
    case TOKEN_CHARACTER:
        return (struct value){(uint64_t)literal_character(pp->arena, spelling_of(pp, token)),
                              false};
    case TOKEN_LEFT_PAREN:
        advance(evaluator);
        value = evaluate_expression(evaluator);
        return token->kind == TOKEN_RIGHT_PAREN ? value : fail(evaluator, "expected ')'");
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return truth(token->kind == TOKEN_TRUE);
    default:
        if (!token_is_word(token))
            return fail(evaluator, "expected a value in the preprocessor condition");
        if (token->name == WORD_DEFINED)
            return evaluate_defined(evaluator);
        if (evaluator->is_live)
            diag_warning(pp->diag, token->loc, "undef", "'%s' is not a macro, and counts as 0",
                         spelling_of(pp, token));
        return truth(false);
    }
}

static struct value evaluate_unary(struct evaluator *evaluator)
{
    enum token_kind kind = evaluator->token.kind;
    struct value value;
    enter_nesting(evaluator->pp, evaluator->token.loc);
    if (kind == TOKEN_PLUS || kind == TOKEN_MINUS || kind == TOKEN_TILDE || kind == TOKEN_NOT) {
        advance(evaluator);
        value = evaluate_unary(evaluator);
        if (kind == TOKEN_NOT)
            value = truth(value.bits == 0);
        else if (kind != TOKEN_PLUS)
            value.bits = ~value.bits + (kind == TOKEN_MINUS);
    } else {
        value = evaluate_primary(evaluator);
        advance(evaluator);
    }
    evaluator->pp->nesting--;
    return value;
}

static bool is_less(struct value a, struct value b)
{
    return a.is_unsigned || b.is_unsigned ? a.bits < b.bits : (int64_t)a.bits < (int64_t)b.bits;
}

static uint64_t divide(struct value a, struct value b, bool wants_remainder)
{
    if (a.is_unsigned || b.is_unsigned)
        return wants_remainder ? a.bits % b.bits : a.bits / b.bits;
    int64_t x = (int64_t)a.bits, y = (int64_t)b.bits;
    if (y == -1)
        return wants_remainder ? 0 : 0 - a.bits;
    return (uint64_t)(wants_remainder ? x % y : x / y);
}

static struct value apply(struct evaluator *evaluator, enum token_kind kind, struct value a,
                          struct value b)
{
    bool is_unsigned = a.is_unsigned || b.is_unsigned;
    uint64_t sign = !a.is_unsigned && a.bits > INT64_MAX ? UINT64_MAX : 0;
    switch (kind) {
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        if (b.bits == 0)
            return evaluator->is_live ? fail(evaluator, "the condition divides by zero") : b;
        return (struct value){divide(a, b, kind == TOKEN_PERCENT), is_unsigned};
    case TOKEN_STAR:
        return (struct value){a.bits * b.bits, is_unsigned};
    case TOKEN_PLUS:
        return (struct value){a.bits + b.bits, is_unsigned};
    case TOKEN_MINUS:
        return (struct value){a.bits - b.bits, is_unsigned};
    case TOKEN_AND:
        return (struct value){a.bits & b.bits, is_unsigned};
    case TOKEN_OR:
        return (struct value){a.bits | b.bits, is_unsigned};
    case TOKEN_CARET:
        return (struct value){a.bits ^ b.bits, is_unsigned};
    case TOKEN_SHIFT_LEFT:
        return (struct value){b.bits < 64 ? a.bits << b.bits : 0, a.is_unsigned};
    case TOKEN_SHIFT_RIGHT:
        return (struct value){((a.bits ^ sign) >> MIN(b.bits, 63)) ^ sign, a.is_unsigned};
    case TOKEN_LESS:
    case TOKEN_GREATER_EQUAL:
        return truth(is_less(a, b) == (kind == TOKEN_LESS));
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
        return truth(is_less(b, a) == (kind == TOKEN_GREATER));
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return truth((a.bits == b.bits) == (kind == TOKEN_EQUAL));
    case TOKEN_AND_AND:
        return truth(a.bits != 0 && b.bits != 0);
    default:
        assert(kind == TOKEN_OR_OR);
        return truth(a.bits != 0 || b.bits != 0);
    }
}

static struct value evaluate_binary(struct evaluator *evaluator, unsigned least_precedence)
{
    struct value left = evaluate_unary(evaluator);
    while (token_precedence(evaluator->token.kind) >= least_precedence) {
        enum token_kind kind = evaluator->token.kind;
        bool was_live = evaluator->is_live;
        if (kind == (left.bits != 0 ? TOKEN_OR_OR : TOKEN_AND_AND))
            evaluator->is_live = false;
        advance(evaluator);
        struct value right = evaluate_binary(evaluator, token_precedence(kind) + 1);
        evaluator->is_live = was_live;
        left = apply(evaluator, kind, left, right);
    }
    return left;
}

static struct value evaluate_expression(struct evaluator *evaluator)
{
    struct value condition = evaluate_binary(evaluator, 1);
    if (evaluator->token.kind != TOKEN_QUESTION)
        return condition;
    bool was_live = evaluator->is_live;
    enter_nesting(evaluator->pp, evaluator->token.loc);
    advance(evaluator);
    evaluator->is_live = was_live && condition.bits != 0;
    struct value if_true = evaluate_expression(evaluator);
    if (evaluator->token.kind != TOKEN_COLON)
        fail(evaluator, "expected ':'");
    advance(evaluator);
    evaluator->is_live = was_live && condition.bits == 0;
    struct value if_false = evaluate_expression(evaluator);
    evaluator->is_live = was_live;
    evaluator->pp->nesting--;
    return (struct value){condition.bits != 0 ? if_true.bits : if_false.bits,
                          if_true.is_unsigned || if_false.is_unsigned};
}

bool evaluate_condition(struct preprocessor *pp)
{
    struct evaluator evaluator = {.pp = pp, .is_live = true};
    advance(&evaluator);
    struct value value = evaluate_expression(&evaluator);
    if (evaluator.token.kind == TOKEN_LEFT_PAREN)
        fail(&evaluator, "what stands before this '(' is not a macro with parameters");
    if (evaluator.token.kind != TOKEN_END)
        fail(&evaluator, "expected an operator in the preprocessor condition");
    skip_line(pp);
    return !evaluator.failed && value.bits != 0;
}
