/* lexer.h: bytes to tokens. Every text must be followed by FILE_PADDING zeros. */
#ifndef HLSL_PREPROCESS_LEXER_H
#define HLSL_PREPROCESS_LEXER_H

#include "compiler/preprocess/token.h"
#include "compiler/support/context.h"

/* A copy reads on independently, which is how to look ahead. */
struct lexer {
    struct context *context;
    const char *next, *end;
    const char *text;
    source_loc start;  /* the place of `text` */
    uint8_t flags;     /* for the next token */
    bool in_directive; /* the end of the line then reads as TOKEN_END, and is not passed */
    /* See replay.h. The last token given, or one before it; and the end of the text. */
    struct replay *replay;
    const struct recorded_token *recorded, *recorded_end;
};

struct lexer lexer_open(struct context *context, const char *text, size_t size, source_loc start);

void lexer_next(struct lexer *lexer, struct token *token);

/* The same, without a look at any recording. */
void lexer_scan(struct lexer *lexer, struct token *token);

/* The first token from `text` on, which has at least `flags`. Returns the byte after it, and leaves
 * the lexer where it was. */
const char *lexer_token_at(struct lexer *lexer, const char *text, uint8_t flags,
                           struct token *token);

struct macro;

static inline bool lexer_ends_run(const struct token *token, struct macro *const *macros,
                                  uint32_t macro_count)
{
    return token->kind == TOKEN_END || token->kind == TOKEN_HASH ||
           (token->name < macro_count && macros[token->name] != NULL);
}

/* Fills tokens from `token` on, and returns the one that ends the run: the end of the text, a `#`,
 * a name that has an entry in `macros`, or else `last`. */
struct token *lexer_run(struct lexer *lexer, struct token *token, const struct token *last,
                        struct macro *const *macros, uint32_t macro_count);

static inline struct token lexer_peek(const struct lexer *lexer)
{
    struct lexer ahead = *lexer;
    struct token token;
    lexer_next(&ahead, &token);
    return token;
}

static inline source_loc lexer_loc(const struct lexer *lexer)
{
    return lexer->start + (source_loc)(lexer->next - lexer->text);
}

/* Passes over text that is not compiled, up to and including the next `#` that begins a line.
 * False at the end of the text. */
bool lexer_find_directive(struct lexer *lexer);

/* Takes the rest of the line as it is written, less splices and outer blanks. */
const char *lexer_take_line(struct lexer *lexer);

/* The tokens of `size` registered bytes from `first`, then TOKEN_END. Macros and directives mean
 * nothing here. The range must begin and end between tokens. */
const struct token *lex_range(struct context *context, source_loc first, size_t size);

#endif
