/* response.c: splits response files into words. A backslash escapes only a quote or a blank, so
 * that paths written on Windows stay whole. */
#include "driver/options/response.h"

#define BLANKS " \t\r\n\f\v"

enum {
    MAX_DEPTH = 16,
    MAX_FILES = 1000,
};

struct expansion {
    struct driver *driver;
    text_list *words;
    uint32_t depth, file_count;
};

/* Returns where the word ends, or NULL if a quote is left open. */
static const char *read_word(const char *text, struct buffer *word)
{
    char quote = '\0';
    for (const char *start = text; *text != '\0'; text++) {
        if (quote == '\0' ? strchr(BLANKS, *text) != NULL : *text == '\n')
            break;
        bool opens = *text == '"' || (*text == '\'' && text == start);
        if (quote == '\0' && opens) {
            quote = *text;
        } else if (*text == quote) {
            quote = '\0';
        } else {
            if (*text == '\\' && quote != '\'')
                text += text[1] == '"' || (text[1] == ' ' && quote == '\0') ||
                        (text[1] == '\\' && text[2] == '"');
            buffer_put_u8(word, (uint8_t)*text);
        }
    }
    return quote == '\0' ? text : NULL;
}

static bool add_word(struct expansion *expansion, const char *word);

static bool add_file(struct expansion *expansion, const struct text_file *file)
{
    struct driver *driver = expansion->driver;
    const char *text = file->text + strspn(file->text, BLANKS);
    for (; *text != '\0'; text += strspn(text, BLANKS)) {
        if (*text == '#') {
            text += strcspn(text, "\r\n");
            continue;
        }
        struct buffer word = {.arena = driver->arena};
        const char *end = read_word(text, &word);
        if (end == NULL) {
            struct place place = place_of_byte(file, (size_t)(text - file->text));
            return report_error(driver, &place, "this argument has a quote that is not closed");
        }
        if (!add_word(expansion, buffer_text(&word)))
            return false;
        text = end;
    }
    if (text == file->text + file->size)
        return true;
    struct place place = place_of_byte(file, (size_t)(text - file->text));
    return report_error(driver, &place, "a response file cannot hold a NUL byte");
}

static bool add_word(struct expansion *expansion, const char *word)
{
    struct driver *driver = expansion->driver;
    if (word[0] != '@') {
        VEC_PUSH(driver->arena, expansion->words, word);
        return true;
    }
    if (expansion->depth == MAX_DEPTH || ++expansion->file_count > MAX_FILES)
        return report_error(driver, NULL, "too many response files at '%s'; does it name itself?",
                            word);
    const struct text_file *file = read_text_file(driver, NULL, "response file", word + 1);
    expansion->depth++;
    bool added = file != NULL && add_file(expansion, file);
    expansion->depth--;
    return added;
}

bool expand_response_files(struct driver *driver, const text_list *arguments, text_list *expanded)
{
    struct expansion expansion = {.driver = driver, .words = expanded};
    VEC_FOR_EACH (argument, arguments)
        if (!add_word(&expansion, *argument))
            return false;
    return true;
}
