/* posix.c: parses a POSIX extended regular expression and writes each part for PCRE2. */
#include "driver/multilib/posix.h"

#include "compiler/support/buffer.h"
#include "driver/text.h"

enum {
    MAX_REPEAT = 255,
    MAX_DEPTH = 100,
    MAX_REFERENCE = 9,
};

static const char classes[][7] = {"alnum", "alpha", "blank", "cntrl", "digit", "graph",
                                  "lower", "print", "punct", "space", "upper", "xdigit"};

struct translator {
    const char *next;
    struct buffer out, prefix;
    struct translation result;
    uint32_t depth, group_count;
    bool closed_groups[MAX_REFERENCE + 1];
};

static bool fail(struct translator *translator, const char *problem)
{
    translator->result.problem = problem;
    return false;
}

static bool accept(struct translator *translator, const char *text)
{
    const char *rest = text_after(translator->next, text);
    if (rest != NULL)
        translator->next = rest;
    return rest != NULL;
}

static void put_byte(struct translator *translator, char byte)
{
    if (byte > 0 && !is_ascii_letter(byte) && !is_ascii_digit(byte))
        buffer_put_u8(&translator->out, '\\');
    buffer_put_u8(&translator->out, (uint8_t)byte);
}

static bool read_class(struct translator *translator)
{
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        const char *rest = text_after(translator->next, classes[i]);
        if (rest != NULL && text_starts_with(rest, ":]")) {
            translator->next = rest + 2;
            buffer_printf(&translator->out, "[:%s:]", classes[i]);
            return true;
        }
    }
    return fail(translator, "POSIX has no such character class");
}

/* A byte within brackets: itself, [.x.] or [=x=]. */
static bool read_member(struct translator *translator, char *byte)
{
    const char *end = accept(translator, "[.") ? ".]" : accept(translator, "[=") ? "=]" : "";
    *byte = *translator->next;
    if (*byte == '\0')
        return fail(translator, "a [ is not closed");
    translator->next++;
    put_byte(translator, *byte);
    return accept(translator, end) || fail(translator, "[. .] and [= =] hold one character");
}

static bool read_range(struct translator *translator)
{
    char first, last;
    if (!read_member(translator, &first))
        return false;
    if (translator->next[0] != '-' || translator->next[1] == ']')
        return true;
    translator->next++;
    buffer_puts(&translator->out, "-");
    return read_member(translator, &last) &&
           ((uint8_t)first <= (uint8_t)last || fail(translator, "a range runs backwards"));
}

static bool read_brackets(struct translator *translator)
{
    buffer_puts(&translator->out, accept(translator, "^") ? "[^" : "[");
    if (translator->next[0] == ']' || translator->next[0] == '-')
        put_byte(translator, *translator->next++);
    while (!accept(translator, "]")) {
        if (translator->next[0] == '-' && translator->next[1] != ']')
            return fail(translator, "a - within brackets must be first, last or in a range");
        if (!(accept(translator, "[:") ? read_class(translator) : read_range(translator)))
            return false;
    }
    buffer_puts(&translator->out, "]");
    return true;
}

static bool at_repeat(const struct translator *translator)
{
    const char *next = translator->next;
    return *next == '*' || *next == '+' || *next == '?' ||
           (*next == '{' && is_ascii_digit(next[1]));
}

static unsigned read_count(struct translator *translator)
{
    unsigned count = 0;
    for (; is_ascii_digit(*translator->next) && count <= MAX_REPEAT; translator->next++)
        count = count * 10 + (unsigned)(*translator->next - '0');
    return count;
}

static bool read_repeat(struct translator *translator)
{
    const char *start = translator->next++;
    if (*start == '{') {
        unsigned least = read_count(translator), most = least;
        if (accept(translator, ",") && is_ascii_digit(*translator->next))
            most = read_count(translator);
        if (least > most || most > MAX_REPEAT)
            return fail(translator, "the counts in { } must rise, and stay below 256");
        if (!accept(translator, "}"))
            return fail(translator, "a { is not closed");
    }
    buffer_append(&translator->out, start, (size_t)(translator->next - start));
    return !at_repeat(translator) || fail(translator, "a repetition is repeated");
}

static bool read_choices(struct translator *translator);

static bool read_group(struct translator *translator)
{
    uint32_t number = ++translator->group_count;
    if (++translator->depth > MAX_DEPTH)
        return fail(translator, "its parentheses nest too deeply");
    buffer_puts(&translator->out, "(");
    if (*translator->next != ')' && !read_choices(translator))
        return false;
    buffer_puts(&translator->out, ")");
    translator->depth--;
    if (number <= MAX_REFERENCE)
        translator->closed_groups[number] = true;
    return accept(translator, ")") || fail(translator, "a ( is not closed");
}

/* Sets `*literal` if the atom is one byte that stands for itself. */
static bool read_atom(struct translator *translator, char *literal)
{
    if (at_repeat(translator))
        return fail(translator, "there is nothing to repeat");
    char byte = *translator->next++;
    switch (byte) {
    case '(':
        return read_group(translator);
    case ')':
        return fail(translator, "a ) has no (");
    case '[':
        return read_brackets(translator);
    case '^':
        buffer_puts(&translator->out, "^");
        return !at_repeat(translator) || fail(translator, "^ cannot be repeated");
    case '$':
    case '.':
        buffer_puts(&translator->out, byte == '$' ? "(?:$)" : ".");
        return true;
    case '\\':
        byte = *translator->next++;
        if (byte == '\0')
            return fail(translator, "it ends in a backslash");
        if (byte >= '1' && byte <= '9') {
            buffer_printf(&translator->out, "\\g{%c}", byte);
            return translator->closed_groups[byte - '0'] ||
                   fail(translator, "a back reference names no earlier group");
        }
        if (is_ascii_letter(byte))
            translator->result.escaped_letter = byte;
        break;
    default:
        break;
    }
    put_byte(translator, byte);
    *literal = byte;
    return true;
}

static bool at_end_of_choice(const struct translator *translator)
{
    char byte = *translator->next;
    return byte == '\0' || byte == '|' || (byte == ')' && translator->depth > 0);
}

static bool read_choices(struct translator *translator)
{
    for (;;) {
        if (at_end_of_choice(translator))
            return fail(translator, "it, or one of its choices, is empty");
        while (!at_end_of_choice(translator)) {
            char literal = '\0';
            translator->result.is_literal &= *translator->next != '(';
            if (!read_atom(translator, &literal))
                return false;
            translator->result.is_literal &= literal != '\0' && !at_repeat(translator);
            if (translator->result.is_literal)
                buffer_put_u8(&translator->prefix, (uint8_t)literal);
            if (at_repeat(translator) && !read_repeat(translator))
                return false;
        }
        if (!accept(translator, "|"))
            return true;
        translator->result.has_bare_choice |= translator->depth == 0;
        buffer_puts(&translator->out, "|");
    }
}

struct translation posix_translate(struct arena *arena, const char *expression)
{
    struct translator translator = {
        .next = expression,
        .out = {.arena = arena},
        .prefix = {.arena = arena},
        .result = {.is_literal = !text_ends_with(expression, "$")},
    };
    struct translation *result = &translator.result;
    buffer_puts(&translator.out, expression[0] == '^' ? "" : "^");
    read_choices(&translator);
    buffer_puts(&translator.out, text_ends_with(expression, "$") ? "" : "$");
    result->pcre = buffer_text(&translator.out);
    result->prefix = result->has_bare_choice ? "" : buffer_text(&translator.prefix);
    result->is_literal &= !result->has_bare_choice;
    return *result;
}
