/* token.c: the spellings of tokens. */
#include "compiler/preprocess/token.h"

#define AS_SPELLING(name, spelling) spelling,
static const char punctuator_spellings[][4] = {"", PUNCTUATORS(AS_SPELLING)};
static const char word_spellings[][20] = {"", KEYWORDS(AS_SPELLING) WORDS(AS_SPELLING)};
#undef AS_SPELLING

const uint8_t token_precedences[TOKEN_KIND_COUNT] = {
    [TOKEN_OR_OR] = 1,       [TOKEN_AND_AND] = 2,       [TOKEN_OR] = 3,
    [TOKEN_CARET] = 4,       [TOKEN_AND] = 5,           [TOKEN_EQUAL] = 6,
    [TOKEN_NOT_EQUAL] = 6,   [TOKEN_LESS] = 7,          [TOKEN_LESS_EQUAL] = 7,
    [TOKEN_GREATER] = 7,     [TOKEN_GREATER_EQUAL] = 7, [TOKEN_SHIFT_LEFT] = 8,
    [TOKEN_SHIFT_RIGHT] = 8, [TOKEN_PLUS] = 9,          [TOKEN_MINUS] = 9,
    [TOKEN_STAR] = 10,       [TOKEN_SLASH] = 10,        [TOKEN_PERCENT] = 10,
};

void token_intern_words(struct name_table *names)
{
    for (name_id word = NO_NAME + 1; word < WORD_COUNT; word++) {
        name_id name = name_of(names, word_spellings[word]);
        assert(name == word);
        (void)name;
    }
}

const char *token_text(const struct name_table *names, const struct token *token)
{
    return token->kind >= TOKEN_NUMBER ? name_text(names, token->name)
                                       : punctuator_spellings[token->kind];
}

const char *token_kind_text(enum token_kind kind)
{
    assert(kind < TOKEN_NUMBER || kind > TOKEN_NAME);
    return kind > TOKEN_NAME ? word_spellings[kind - TOKEN_NAME] : punctuator_spellings[kind];
}
