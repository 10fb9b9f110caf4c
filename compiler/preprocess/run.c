/* run.c: the tokens between one directive or macro and the next, which are nearly all of them.
 *
 * What kind of token comes next is a branch that no processor predicts. So the starts of tokens are
 * found for a whole window of bytes at once, and names, integers and one-byte punctuators all take
 * the same steps. Any other token is left to lexer.c. */
#include "compiler/preprocess/replay.h"
#include "compiler/preprocess/scan.h"

/* What a byte can do to the token before it. Those that are not listed can do anything. */
enum neighbour {
    NEIGHBOUR_INERT = 1 << 0,
    NEIGHBOUR_DIGIT = 1 << 1,
    NEIGHBOUR_DOT = 1 << 2,
    NEIGHBOUR_SIGN = 1 << 3,
    NEIGHBOUR_EQUALS = 1 << 4,
    NEIGHBOUR_OF_COMMENT = 1 << 5,
    NEIGHBOUR_DOUBLING = 1 << 6,
};

#define UNLESS(neighbours) (uint8_t) ~(neighbours)
#define WHOLE(kind)                      \
    {                                    \
        kind, UNLESS(0), NEIGHBOUR_INERT \
    }
#define ASSIGNING(kind, is, others)                   \
    {                                                 \
        kind, UNLESS(NEIGHBOUR_EQUALS | (others)), is \
    }

static const struct first_byte {
    _Alignas(4) uint8_t kind;
    uint8_t ends_before; /* the neighbours that cannot be a part of the token that it starts */
    uint8_t is;
} first_bytes[256] = {
    ['a' ... 'z'] = WHOLE(TOKEN_NAME),
    ['A' ... 'Z'] = WHOLE(TOKEN_NAME),
    ['_'] = WHOLE(TOKEN_NAME),
    ['('] = WHOLE(TOKEN_LEFT_PAREN),
    [')'] = WHOLE(TOKEN_RIGHT_PAREN),
    ['['] = WHOLE(TOKEN_LEFT_BRACKET),
    [']'] = WHOLE(TOKEN_RIGHT_BRACKET),
    ['{'] = WHOLE(TOKEN_LEFT_BRACE),
    ['}'] = WHOLE(TOKEN_RIGHT_BRACE),
    [','] = WHOLE(TOKEN_COMMA),
    [';'] = WHOLE(TOKEN_SEMICOLON),
    ['?'] = WHOLE(TOKEN_QUESTION),
    ['~'] = WHOLE(TOKEN_TILDE),
    ['0' ... '9'] = {TOKEN_NUMBER, UNLESS(NEIGHBOUR_DOT | NEIGHBOUR_SIGN), NEIGHBOUR_DIGIT},
    ['.'] = {TOKEN_DOT, UNLESS(NEIGHBOUR_DOT | NEIGHBOUR_DIGIT), NEIGHBOUR_DOT},
    [':'] = {TOKEN_COLON, UNLESS(NEIGHBOUR_DOUBLING), NEIGHBOUR_DOUBLING},
    ['+'] = ASSIGNING(TOKEN_PLUS, NEIGHBOUR_SIGN, NEIGHBOUR_SIGN),
    ['-'] = ASSIGNING(TOKEN_MINUS, NEIGHBOUR_SIGN, NEIGHBOUR_SIGN | NEIGHBOUR_DOUBLING),
    ['*'] = ASSIGNING(TOKEN_STAR, NEIGHBOUR_OF_COMMENT, 0),
    ['/'] = ASSIGNING(TOKEN_SLASH, NEIGHBOUR_OF_COMMENT, NEIGHBOUR_OF_COMMENT),
    ['%'] = ASSIGNING(TOKEN_PERCENT, NEIGHBOUR_INERT, 0),
    ['^'] = ASSIGNING(TOKEN_CARET, NEIGHBOUR_INERT, 0),
    ['!'] = ASSIGNING(TOKEN_NOT, NEIGHBOUR_INERT, 0),
    ['='] = ASSIGNING(TOKEN_ASSIGN, NEIGHBOUR_EQUALS, 0),
    ['&'] = ASSIGNING(TOKEN_AND, NEIGHBOUR_DOUBLING, NEIGHBOUR_DOUBLING),
    ['|'] = ASSIGNING(TOKEN_OR, NEIGHBOUR_DOUBLING, NEIGHBOUR_DOUBLING),
    ['<'] = ASSIGNING(TOKEN_LESS, NEIGHBOUR_DOUBLING, NEIGHBOUR_DOUBLING),
    ['>'] = ASSIGNING(TOKEN_GREATER, NEIGHBOUR_DOUBLING, NEIGHBOUR_DOUBLING),
    [' '] = {.is = NEIGHBOUR_INERT},
    ['\t' ... '\r'] = {.is = NEIGHBOUR_INERT},
};

/* Each has a bit for each byte. */
struct window {
    uint64_t starts; /* of the tokens, less a word that may go on beyond the window */
    uint64_t word_ends, after_space, line_starts;
};

static ALWAYS_INLINE struct window read_window(const char *text)
{
    uint64_t words = scan_window(text, scan_name_bytes);
    uint64_t spaces = scan_window(text, scan_white_space);
    uint64_t whole = UINT64_MAX >> __builtin_clzll(~words | 1);
    return (struct window){
        .starts = ~spaces & ~(words & words << 1) & (~words != 0 ? whole : 0),
        .word_ends = ~words,
        .after_space = spaces << 1,
        /* The sum carries each newline to the end of its run of white space. */
        .line_starts = spaces + scan_window(text, scan_newlines),
    };
}

struct run {
    struct lexer *lexer;
    const char *text; /* the end of the last token */
    struct token *token;
    struct macro *const *macros;
    uint32_t macro_count;
};

/* True if it met the token that ends the run. */
static ALWAYS_INLINE bool lex_window(struct run *run, struct window window)
{
    struct lexer *lexer = run->lexer;
    struct name_table *names = &lexer->context->names;
    const char *base = run->text;
    source_loc base_loc = lexer->start + (source_loc)(base - lexer->text);
    for (uint64_t starts = window.starts; starts != 0; run->token++) {
        unsigned offset = first_found(starts);
        unsigned length = first_found(window.word_ends >> offset);
        const char *text = base + offset;
        uint8_t flags = (uint8_t)((window.after_space >> offset & 1) * TOKEN_AFTER_SPACE +
                                  (window.line_starts >> offset & 1) * TOKEN_STARTS_LINE);
        const struct first_byte *first = &first_bytes[(uint8_t)*text];
        run->text = text + length + (length == 0);
        if (UNLIKELY(!(first->ends_before & first_bytes[(uint8_t)*run->text].is))) {
            run->text = lexer_token_at(lexer, text, flags, run->token);
            if (lexer_ends_run(run->token, run->macros, run->macro_count))
                return true;
            starts &= run->text - base < WINDOW_SIZE ? UINT64_MAX << (run->text - base) : 0;
            continue;
        }
        name_id name = name_intern_padded(names, text, length);
        uint8_t keyword = name & -(name_id)(name < FIRST_PLAIN_WORD);
        *run->token = (struct token){first->kind + keyword, flags, 0, name, base_loc + offset};
        if (UNLIKELY(run->macros[name & -(name_id)(name < run->macro_count)] != NULL))
            return true;
        starts &= starts - 1;
    }
    return false;
}

struct token *lexer_run(struct lexer *lexer, struct token *token, const struct token *last,
                        struct macro *const *macros, uint32_t macro_count)
{
    if (lexer->replay != NULL)
        return replay_run(lexer, token, last, macros, macro_count);
    assert(!lexer->in_directive && macro_count > 0);
    struct run run = {lexer, lexer->next, token, macros, macro_count};
    for (;;) {
        struct window window = read_window(run.text);
        if (window.starts != 0 && lexer->flags == 0 && last - run.token >= WINDOW_SIZE) {
            if (lex_window(&run, window))
                break;
            continue;
        }
        run.text = lexer_token_at(lexer, run.text, lexer->flags, run.token);
        lexer->flags = 0;
        if (run.token == last || lexer_ends_run(run.token, macros, macro_count))
            break;
        run.token++;
    }
    lexer->next = run.text;
    return run.token;
}
