/* effect.c: the syntax of Direct3D's effect files, which is passed over with a warning. */
#include "compiler/parse/internal.h"

static void warn(struct parser *parser, const char *what)
{
    diag_warning(parser->diag, next_loc(parser), "effects-syntax",
                 "%s is ignored: effect syntax is deprecated", what);
}

static const struct token *skip_until(const struct token *token, enum token_kind kind)
{
    while (token->kind != kind && token->kind != TOKEN_END)
        token = skip_group(token);
    return token;
}

/* From `<` to the `>` that follows the last `;`. */
static const struct token *skip_annotation_items(const struct token *token)
{
    for (token++; token->kind != TOKEN_GREATER && token->kind != TOKEN_END;)
        token = skip_group(skip_until(token, TOKEN_SEMICOLON));
    return token;
}

bool skip_technique(struct parser *parser)
{
    const struct token *token = parser->at.token;
    if (token->kind != TOKEN_TECHNIQUE &&
        (token->kind != TOKEN_NAME || token->name < WORD_CAPITAL_TECHNIQUE ||
         token->name > WORD_TECHNIQUE11))
        return false;
    warn(parser, "the technique");
    parser->at.token = skip_group(skip_until(token, TOKEN_LEFT_BRACE));
    return true;
}

bool skip_effect_object(struct parser *parser, const struct type *type)
{
    if (type == NULL || type->kind != TYPE_OPAQUE || type->variety != OPAQUE_EFFECT)
        return false;
    warn(parser, "the effect object");
    while (!next_is(parser, TOKEN_SEMICOLON) && !next_is(parser, TOKEN_END)) {
        if (next_is(parser, TOKEN_LESS))
            parser->at.token = skip_annotation_items(parser->at.token);
        parser->at.token = skip_group(parser->at.token);
    }
    expect(parser, TOKEN_SEMICOLON);
    return true;
}

void skip_effect_annotations(struct parser *parser)
{
    if (!next_is(parser, TOKEN_LESS))
        return;
    warn(parser, "the annotation");
    parser->at.token = skip_annotation_items(parser->at.token);
    expect(parser, TOKEN_GREATER);
}

void skip_effect_state(struct parser *parser)
{
    if (next_is(parser, TOKEN_ASSIGN) && parser->at.token[1].kind == TOKEN_SAMPLER_STATE) {
        parser->at.token += 2;
        warn(parser, "sampler_state");
    } else if (next_is(parser, TOKEN_LEFT_BRACE)) {
        warn(parser, "this state block, which without '=' is no initializer,");
    } else {
        return;
    }
    if (next_is(parser, TOKEN_LEFT_BRACE))
        parser->at.token = skip_group(parser->at.token);
    else
        report_missing(parser, TOKEN_LEFT_BRACE);
}
