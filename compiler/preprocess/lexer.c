/* lexer.c: the scanner. It reports only endless comments and odd blanks: a bad token is an error
 * only if it reaches the parser. */
#include "compiler/preprocess/lexer.h"

#include "compiler/preprocess/prepare.h"
#include "compiler/preprocess/replay.h"
#include "compiler/preprocess/scan.h"
#include "compiler/support/utf8.h"

static bool is_name_byte(char byte)
{
    return is_ascii_letter(byte) || is_ascii_digit(byte) || byte == '_' || byte == '$';
}

static const char *skip_blanks_back(const struct lexer *lexer, const char *text)
{
    while (text > lexer->text && is_blank(text[-1]))
        text--;
    return text;
}

static inline bool is_spliced(const struct lexer *lexer, const char *newline)
{
    if (newline - lexer->text >= 2) {
        char last = newline[-1 - (newline[-1] == '\r')];
        if (last > ' ' && last != '\\')
            return false;
    }
    const char *text = skip_blanks_back(lexer, newline);
    return text > lexer->text && text[-1] == '\\' &&
           !ends_shift_jis_character(lexer->text, text - 1);
}

static inline const char *find_line_end(const struct lexer *lexer, const char *text)
{
    while (text < lexer->end) {
        uint64_t found = scan_window(text, scan_newlines);
        if (found == 0) {
            text += WINDOW_SIZE;
            continue;
        }
        text += first_found(found);
        if (!is_spliced(lexer, text))
            break;
        text++;
    }
    return MIN(text, lexer->end);
}

static NEVER_INLINE const char *skip_block_comment(const struct lexer *lexer, const char *opening)
{
    for (const char *text = opening + 2; text < lexer->end; text += BLOCK_SIZE) {
        unsigned found = scan_for(text, '*', '*') & scan_for(text + 1, '/', '/');
        if (found != 0)
            return text + first_found(found) + 2;
    }
    context_fatal(lexer->context, lexer->start + (source_loc)(opening - lexer->text),
                  "this comment is never closed");
}

static inline const char *skip_indentation(const char *text)
{
    unsigned others;
    while ((others = scan_for(text, ' ', '\t') ^ WHOLE_BLOCK) == 0)
        text += BLOCK_SIZE;
    return text + first_found(others);
}

/* Comments come many lines at a time. Returns the end of the last one's line. */
static const char *skip_line_comments(const struct lexer *lexer, const char *text)
{
    const char *end = find_line_end(lexer, text);
    while (!lexer->in_directive && end != lexer->end) {
        text = skip_indentation(end + 1);
        if (text[0] != '/' || text[1] != '/')
            break;
        text = find_line_end(lexer, text);
        if (text == lexer->end)
            break; /* or no newline would be left to tell the next token that it starts a line */
        end = text;
    }
    return end;
}

/* The length of the letter beyond ASCII at `text`, or 0. */
static COLD size_t foreign_letter_length(const struct lexer *lexer, const char *text)
{
    const char *after = text;
    uint32_t code = utf8_decode(&after, lexer->end);
    static const uint16_t symbols[][2] = {
        {0, 0xbf},        {0xd7, 0xd7},     {0xf7, 0xf7},     {0x2000, 0x206f},
        {0x2190, 0x2bff}, {0x3000, 0x3003}, {0xfeff, 0xff20}, {UTF8_REPLACEMENT, UTF8_REPLACEMENT}};
    bool is_symbol = false;
    for (size_t i = 0; i < COUNT_OF(symbols); i++)
        is_symbol |= code >= symbols[i][0] && code <= symbols[i][1];
    return is_symbol ? 0 : (size_t)(after - text);
}

/* The length of the Unicode space at `text`, or 0. */
static COLD size_t foreign_space_length(const struct lexer *lexer, const char *text)
{
    const char *after = text;
    uint32_t code = utf8_decode(&after, lexer->end);
    bool is_space = code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
                    code == 0x3000 || code == 0xfeff;
    return is_space ? (size_t)(after - text) : 0;
}

static void warn_of_foreign_space(const struct lexer *lexer, const char *text, source_loc loc)
{
    uint32_t code = utf8_decode(&text, lexer->end);
    if (code != 0xfeff) /* files that were joined keep their byte-order marks */
        diag_warning(&lexer->context->diag, loc, "unicode-whitespace",
                     "%s (U+%04X) is read as a blank",
                     code == 0xa0 ? "a no-break space" : "a Unicode space", code);
}

static ALWAYS_INLINE const char *skip_name(const struct lexer *lexer, const char *text)
{
    for (;;) {
        unsigned length = first_found(~scan_name_bytes(text));
        text += length;
        if (length == BLOCK_SIZE)
            continue;
        if (*text == '$')
            text++;
        else if (UNLIKELY((uint8_t)*text >= 0x80) && foreign_letter_length(lexer, text) > 0)
            text += foreign_letter_length(lexer, text);
        else
            return text;
    }
}

/* Unlike C's, a number stops before a swizzle (`1.xx`, `1.0.yy`) and may hold `#INF`. */
static const char *skip_number(const char *text)
{
    const char *first = text;
    bool has_point = false;
    for (;; text++) {
        text += first_found(~scan_name_bytes(text));
        if (*text == '.') {
            if (has_point || text[1] == 'x' || text[1] == 'r')
                return text;
            has_point = true;
        } else if (*text == '+' || *text == '-') {
            char before = (char)(text[-1] | 0x20);
            if (before != ((first[1] | 0x20) == 'x' ? 'p' : 'e'))
                return text;
        } else if (*text == '#' ? text[-1] != '.' || text[1] == '#' : !is_name_byte(*text)) {
            return text;
        }
    }
}

/* Returns the byte after the closing quote, or NULL if the line has none. */
static const char *skip_quoted(const struct lexer *lexer, const char *text)
{
    char quote = *text++;
    bool escaped = false;
    while (text < lexer->end && *text != '\n') {
        unsigned plain = first_found(scan_for(text, quote, '\n') | scan_for(text, '\\', '\\') |
                                     1U << BLOCK_SIZE);
        if (plain > 0) {
            text += plain;
            escaped = false;
            continue;
        }
        size_t splice = splice_length(text);
        if (splice > 0) {
            text += splice;
            continue;
        }
        if (*text == quote && !escaped)
            return text + 1;
        escaped = *text++ == '\\' && !escaped;
    }
    return NULL;
}

static const char *without_splices(struct arena *arena, const char *text, const char *end)
{
    struct buffer joined = {.arena = arena};
    while (text < end) {
        size_t splice = splice_length(text);
        if (splice == 0)
            buffer_put_u8(&joined, (uint8_t)*text);
        text += MAX(splice, 1);
    }
    return buffer_text(&joined);
}

static NEVER_INLINE const char *lex_quoted(struct lexer *lexer, const char *text,
                                           struct token *token)
{
    struct context *context = lexer->context;
    const char *end = skip_quoted(lexer, text);
    token->kind = *text == '"' ? TOKEN_STRING_LITERAL : TOKEN_CHARACTER;
    if (end == NULL) {
        token->kind = TOKEN_INVALID;
        end = skip_blanks_back(lexer, find_line_end(lexer, text));
    }
    size_t length = (size_t)(end - text);
    if (memchr(text, '\n', length) == NULL)
        token->name = name_intern(&context->names, text, length);
    else
        token->name = name_of(&context->names, without_splices(context->arena, text, end));
    return end;
}

enum byte_class {
    BYTE_OTHER, /* a letter, or nothing that HLSL knows */
    BYTE_SPACE,
    BYTE_NEWLINE,
    BYTE_DIGIT,
    BYTE_QUOTE,
    BYTE_BACKSLASH,
    BYTE_SINGLE,   /* a whole token */
    BYTE_OPERATOR, /* a token that a second of its kind, or `=`, makes longer */
    BYTE_SLASH,
    BYTE_DOT,
};

static const struct byte_info {
    uint8_t class, alone, doubled, with_equals;
} byte_infos[256] = {
    ['\0'] = {BYTE_SPACE, 0, 0, 0},
    [0x1a] = {BYTE_SPACE, 0, 0, 0}, /* the end-of-file mark of DOS */
    [' '] = {BYTE_SPACE, 0, 0, 0},
    ['\t'] = {BYTE_SPACE, 0, 0, 0},
    ['\r'] = {BYTE_SPACE, 0, 0, 0},
    ['\v'] = {BYTE_SPACE, 0, 0, 0},
    ['\f'] = {BYTE_SPACE, 0, 0, 0},
    ['\n'] = {BYTE_NEWLINE, 0, 0, 0},
    ['0'] = {BYTE_DIGIT, 0, 0, 0},
    ['1'] = {BYTE_DIGIT, 0, 0, 0},
    ['2'] = {BYTE_DIGIT, 0, 0, 0},
    ['3'] = {BYTE_DIGIT, 0, 0, 0},
    ['4'] = {BYTE_DIGIT, 0, 0, 0},
    ['5'] = {BYTE_DIGIT, 0, 0, 0},
    ['6'] = {BYTE_DIGIT, 0, 0, 0},
    ['7'] = {BYTE_DIGIT, 0, 0, 0},
    ['8'] = {BYTE_DIGIT, 0, 0, 0},
    ['9'] = {BYTE_DIGIT, 0, 0, 0},
    ['"'] = {BYTE_QUOTE, 0, 0, 0},
    ['\''] = {BYTE_QUOTE, 0, 0, 0},
    ['\\'] = {BYTE_BACKSLASH, 0, 0, 0},
    ['('] = {BYTE_SINGLE, TOKEN_LEFT_PAREN, 0, 0},
    [')'] = {BYTE_SINGLE, TOKEN_RIGHT_PAREN, 0, 0},
    ['['] = {BYTE_SINGLE, TOKEN_LEFT_BRACKET, 0, 0},
    [']'] = {BYTE_SINGLE, TOKEN_RIGHT_BRACKET, 0, 0},
    ['{'] = {BYTE_SINGLE, TOKEN_LEFT_BRACE, 0, 0},
    ['}'] = {BYTE_SINGLE, TOKEN_RIGHT_BRACE, 0, 0},
    [','] = {BYTE_SINGLE, TOKEN_COMMA, 0, 0},
    [';'] = {BYTE_SINGLE, TOKEN_SEMICOLON, 0, 0},
    ['?'] = {BYTE_SINGLE, TOKEN_QUESTION, 0, 0},
    ['~'] = {BYTE_SINGLE, TOKEN_TILDE, 0, 0},
    [':'] = {BYTE_OPERATOR, TOKEN_COLON, TOKEN_SCOPE, 0},
    ['#'] = {BYTE_OPERATOR, TOKEN_HASH, TOKEN_PASTE, 0},
    ['+'] = {BYTE_OPERATOR, TOKEN_PLUS, TOKEN_INCREMENT, TOKEN_PLUS_ASSIGN},
    ['-'] = {BYTE_OPERATOR, TOKEN_MINUS, TOKEN_DECREMENT, TOKEN_MINUS_ASSIGN},
    ['*'] = {BYTE_OPERATOR, TOKEN_STAR, 0, TOKEN_STAR_ASSIGN},
    ['%'] = {BYTE_OPERATOR, TOKEN_PERCENT, 0, TOKEN_PERCENT_ASSIGN},
    ['&'] = {BYTE_OPERATOR, TOKEN_AND, TOKEN_AND_AND, TOKEN_AND_ASSIGN},
    ['|'] = {BYTE_OPERATOR, TOKEN_OR, TOKEN_OR_OR, TOKEN_OR_ASSIGN},
    ['^'] = {BYTE_OPERATOR, TOKEN_CARET, 0, TOKEN_CARET_ASSIGN},
    ['<'] = {BYTE_OPERATOR, TOKEN_LESS, TOKEN_SHIFT_LEFT, TOKEN_LESS_EQUAL},
    ['>'] = {BYTE_OPERATOR, TOKEN_GREATER, TOKEN_SHIFT_RIGHT, TOKEN_GREATER_EQUAL},
    ['!'] = {BYTE_OPERATOR, TOKEN_NOT, 0, TOKEN_NOT_EQUAL},
    ['='] = {BYTE_OPERATOR, TOKEN_ASSIGN, 0, TOKEN_EQUAL},
    ['/'] = {BYTE_SLASH, TOKEN_SLASH, 0, TOKEN_SLASH_ASSIGN},
    ['.'] = {BYTE_DOT, TOKEN_DOT, 0, 0},
};

static inline const char *lex_operator(const char *text, struct token *token)
{
    const struct byte_info *info = &byte_infos[(uint8_t)text[0]];
    if (text[1] == '=' && info->with_equals != 0) {
        token->kind = info->with_equals;
        return text + 2;
    }
    if (text[1] == text[0] && info->doubled != 0) {
        if (text[2] == '=' && (text[0] == '<' || text[0] == '>')) {
            token->kind = text[0] == '<' ? TOKEN_SHIFT_LEFT_ASSIGN : TOKEN_SHIFT_RIGHT_ASSIGN;
            return text + 3;
        }
        token->kind = info->doubled;
        return text + 2;
    }
    if (text[0] == '-' && text[1] == '>') {
        token->kind = TOKEN_ARROW;
        return text + 2;
    }
    token->kind = info->alone;
    return text + 1;
}

static const char *lex_spelled(struct lexer *lexer, enum token_kind kind, const char *text,
                               const char *end, struct token *token)
{
    token->kind = (uint8_t)kind;
    token->name = name_intern_padded(&lexer->context->names, text, (size_t)(end - text));
    return end;
}

static const char *lex_dot(struct lexer *lexer, const char *text, struct token *token)
{
    if (is_ascii_digit(text[1]))
        return lex_spelled(lexer, TOKEN_NUMBER, text, skip_number(text), token);
    bool is_ellipsis = text[1] == '.' && text[2] == '.';
    token->kind = is_ellipsis ? TOKEN_ELLIPSIS : TOKEN_DOT;
    return text + (is_ellipsis ? 3 : 1);
}

static ALWAYS_INLINE const char *lex_word(struct lexer *lexer, const char *text,
                                          struct token *token)
{
    const char *end = skip_name(lexer, text);
    if (UNLIKELY(end == text)) {
        utf8_decode(&end, lexer->end);
        return lex_spelled(lexer, TOKEN_INVALID, text, end, token);
    }
    token->name = name_intern_padded(&lexer->context->names, text, (size_t)(end - text));
    token->kind = (uint8_t)(TOKEN_NAME + (token->name < FIRST_PLAIN_WORD ? token->name : 0));
    return end;
}

struct lexer lexer_open(struct context *context, const char *text, size_t size, source_loc start)
{
    return (struct lexer){.context = context,
                          .next = text,
                          .end = text + size,
                          .text = text,
                          .start = start,
                          .flags = TOKEN_STARTS_LINE};
}

const char *lexer_token_at(struct lexer *lexer, const char *text, uint8_t flags,
                           struct token *token)
{
    for (;;) {
        bool after_space = *text == ' ';
        flags |= after_space ? TOKEN_AFTER_SPACE : 0;
        text += after_space;
        *token =
            (struct token){.flags = flags, .loc = lexer->start + (source_loc)(text - lexer->text)};
        if (UNLIKELY(text >= lexer->end)) {
            token->loc -= (source_loc)(text - lexer->end);
            return lexer->end;
        }
        const struct byte_info *info = &byte_infos[(uint8_t)*text];
        if (info->class == BYTE_OTHER && (uint8_t)*text < 0x80)
            return lex_word(lexer, text, token);
        if (info->class == BYTE_SINGLE) {
            token->kind = info->alone;
            return text + 1;
        }
        switch ((enum byte_class)info->class) {
        case BYTE_SPACE:
            text = skip_indentation(text + 1);
            break;
        case BYTE_NEWLINE:
            if (lexer->in_directive)
                return text;
            flags |= TOKEN_STARTS_LINE;
            text = skip_indentation(text + 1);
            break;
        case BYTE_SLASH:
            if (text[1] != '/' && text[1] != '*')
                return lex_operator(text, token);
            text =
                text[1] == '/' ? skip_line_comments(lexer, text) : skip_block_comment(lexer, text);
            break;
        case BYTE_BACKSLASH:
            if (splice_length(text) == 0)
                return lex_spelled(lexer, TOKEN_INVALID, text, text + 1, token);
            text += splice_length(text);
            continue;
        case BYTE_OPERATOR:
            return lex_operator(text, token);
        case BYTE_DIGIT:
            return lex_spelled(lexer, TOKEN_NUMBER, text, skip_number(text), token);
        case BYTE_DOT:
            return lex_dot(lexer, text, token);
        case BYTE_QUOTE:
            return lex_quoted(lexer, text, token);
        default:
            if (foreign_space_length(lexer, text) == 0)
                return lex_word(lexer, text, token);
            warn_of_foreign_space(lexer, text, token->loc);
            text += foreign_space_length(lexer, text);
        }
        flags |= TOKEN_AFTER_SPACE;
    }
}

void lexer_scan(struct lexer *lexer, struct token *token)
{
    lexer->next = lexer_token_at(lexer, lexer->next, lexer->flags, token);
    lexer->flags = 0;
}

void lexer_next(struct lexer *lexer, struct token *token)
{
    if (lexer->replay != NULL)
        replay_next(lexer, token);
    else
        lexer_scan(lexer, token);
}

/* `leading_comment_end` is where the last comment ended that had only blanks before it. */
static bool begins_line(const struct lexer *lexer, const char *text,
                        const char *leading_comment_end)
{
    text = skip_blanks_back(lexer, text);
    return text == lexer->text || text == leading_comment_end ||
           (text[-1] == '\n' && !is_spliced(lexer, text - 1));
}

bool lexer_find_directive(struct lexer *lexer)
{
    const char *text = lexer->next, *leading_comment_end = NULL;
    while (text < lexer->end) {
        unsigned found = scan_for(text, '#', '/') | scan_for(text, '"', '\'');
        if (found == 0) {
            text += BLOCK_SIZE;
            continue;
        }
        text += first_found(found);
        if (*text == '#' && begins_line(lexer, text, leading_comment_end)) {
            lexer->next = text + 1;
            return true;
        }
        if (*text == '"' || *text == '\'') {
            const char *after = skip_quoted(lexer, text);
            text = after != NULL ? after : find_line_end(lexer, text);
        } else if (*text == '/' && text[1] == '/') {
            text = find_line_end(lexer, text);
        } else if (*text == '/' && text[1] == '*') {
            bool leads = begins_line(lexer, text, leading_comment_end);
            text = skip_block_comment(lexer, text);
            leading_comment_end = leads ? text : NULL;
        } else {
            text++;
        }
    }
    lexer->next = lexer->end;
    return false;
}

const char *lexer_take_line(struct lexer *lexer)
{
    const char *first = skip_indentation(lexer->next);
    lexer->next = find_line_end(lexer, first);
    return without_splices(lexer->context->arena, first, skip_blanks_back(lexer, lexer->next));
}

const struct token *lex_range(struct context *context, source_loc first, size_t size)
{
    struct lexer lexer = lexer_open(context, source_text_at(context->sources, first), size, first);
    token_list tokens = {0};
    VEC_RESERVE(context->arena, &tokens, size / 3 + 2);
    do {
        VEC_RESERVE(context->arena, &tokens, tokens.count + 1);
        lexer_next(&lexer, &tokens.items[tokens.count++]);
    } while (VEC_LAST(&tokens).kind != TOKEN_END);
    return tokens.items;
}
