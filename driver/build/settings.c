/* settings.c: reads options, as -x VALUE, -xVALUE, --word VALUE or --word=VALUE. */
#include "driver/build/settings.h"

#include "compiler/support/path.h"
#include "driver/text.h"

#include <stdlib.h>

enum {
    DEFAULT_CACHE_MEGABYTES = 1024,
    MAX_JOBS_AT_ONCE = 4096,
    MAX_DIGITS = 9,
};

#define AS_ROW(name, letter, word, value, help) {letter, word, value, help},
static const struct row {
    char letter, word[21], value[13], help[64];
} rows[] = {OWN_SETTINGS(AS_ROW) SHADERMAKE_SETTINGS(AS_ROW) LINE_SETTINGS(AS_ROW)};

const char *settings_usage(struct arena *arena)
{
    struct buffer text = {.arena = arena};
    buffer_puts(&text, "usage: hlsl-build FILE -o DIR [OPTION]...\n"
                       "       hlsl-build FILE -o DIR --merge SHARD...\n\n"
                       "Builds the permutations that a .yaml file or ShaderMake's .cfg lists.\n\n"
                       "Options:\n");
    for (enum setting id = 0; id < SETTING_PROFILE; id++) {
        const struct row *row = &rows[id];
        const char *form = arena_printf(arena, "--%s %s", row->word, row->value);
        buffer_puts(&text, id == SETTING_CONFIG ? "\nOptions of ShaderMake:\n" : "");
        buffer_printf(&text, "  %-34s %s", form, row->help);
        if (row->letter != 0)
            buffer_printf(&text, "; also -%c", row->letter);
        buffer_puts(&text, "\n");
    }
    return buffer_text(&text);
}

static bool is_allowed(enum setting id, bool in_line)
{
    if (!in_line)
        return id < SETTING_PROFILE;
    return id >= SETTING_PROFILE || id == SETTING_DEFINE || id == SETTING_OPTIONS ||
           id == SETTING_MODEL || id == SETTING_OPTIMIZE || id == SETTING_NO_SHIFTS;
}

/* `*joined` is the value within the word, or NULL. */
static bool spells(const struct row *row, const char *word, const char **joined)
{
    if (word[1] != '-') {
        *joined = word[2] != '\0' ? word + 2 : NULL;
        return word[1] == row->letter && (*joined == NULL || row->value[0] != '\0');
    }
    const char *rest = text_after(word + 2, row->word);
    *joined = rest != NULL && *rest == '=' && row->value[0] != '\0' ? rest + 1 : NULL;
    return rest != NULL && (*rest == '\0' || *joined != NULL);
}

static bool report_unknown_word(struct driver *driver, const struct place *place, const char *word)
{
    text_list known = {0};
    for (enum setting id = 0; id < SETTING_COUNT; id++)
        if (is_allowed(id, place != NULL))
            VEC_PUSH(driver->arena, &known, text_concat(driver->arena, "--", rows[id].word));
    return report_unknown(driver, place, "option", word, &known);
}

/* Without a place, the words are the command's. */
bool settings_read_line(struct driver *driver, const struct place *place, const text_list *words,
                        struct settings *settings)
{
    *settings = (struct settings){0};
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *value = NULL;
        if (word[0] != '-' || word[1] == '\0') {
            VEC_PUSH(driver->arena, &settings->operands, word);
            continue;
        }
        enum setting id = 0;
        while (id < SETTING_COUNT &&
               !(is_allowed(id, place != NULL) && spells(&rows[id], word, &value)))
            id++;
        if (id == SETTING_COUNT)
            return report_unknown_word(driver, place, word);
        const char *form = rows[id].value;
        if (value == NULL && form[0] != '\0' && i + 1 == words->count)
            return report_error(driver, place, "%s needs a value: %s", word, form);
        if (value == NULL)
            value = form[0] != '\0' ? words->items[++i] : "";
        if (strchr(form, '|') != NULL) {
            text_list choices = text_split(driver->arena, form, "|");
            if (!list_has(&choices, value))
                return report_unknown(driver, place, rows[id].word, value, &choices);
        }
        VEC_PUSH(driver->arena, &settings->values[id], value);
    }
    return true;
}

static bool read_number(const char *text, size_t length, uint32_t *number)
{
    *number = (uint32_t)strtoull(text, NULL, 10);
    return length > 0 && length <= MAX_DIGITS && strspn(text, "0123456789") == length;
}

static bool read_amount(struct driver *driver, const struct settings *settings, enum setting id,
                        uint32_t *amount)
{
    const char *text = setting_or(settings, id, NULL);
    return text == NULL || read_number(text, strlen(text), amount) ||
           report_error(driver, NULL, "--%s takes a number, not '%s'", rows[id].word, text);
}

static bool read_share(struct driver *driver, struct settings *settings)
{
    const char *text = setting_or(settings, SETTING_SHARD, NULL);
    if (text == NULL)
        return true;
    const char *slash = strchr(text, '/');
    return (slash != NULL && read_number(text, (size_t)(slash - text), &settings->shard) &&
            read_number(slash + 1, strlen(slash + 1), &settings->shard_count) &&
            settings->shard >= 1 && settings->shard <= settings->shard_count) ||
           report_error(driver, NULL, "--shard takes K/N with K from 1 to N, not '%s'", text);
}

static bool check_task(struct driver *driver, struct settings *settings)
{
    text_list *operands = &settings->operands;
    settings->build_file = setting_or(settings, SETTING_CONFIG, NULL);
    if (settings->build_file == NULL && operands->count == 0)
        return report_error(driver, NULL, "no build file is given; --help says how");
    if (settings->build_file == NULL) {
        settings->build_file = operands->items[0];
        *operands = (text_list){operands->items + 1, operands->count - 1, 0};
    }
    settings->is_shadermake =
        setting_given(settings, SETTING_CONFIG) ||
        text_equal_ignoring_case(path_extension(settings->build_file), ".cfg");
    for (enum setting id = SETTING_CONFIG; id < SETTING_COUNT; id++)
        if (setting_given(settings, id) && !settings->is_shadermake)
            return report_error(driver, NULL, "--%s is only for ShaderMake's .cfg files",
                                rows[id].word);
    bool merges = setting_given(settings, SETTING_MERGE);
    if (merges + setting_given(settings, SETTING_SHARD) + setting_given(settings, SETTING_NINJA) >
        1)
        return report_error(driver, NULL, "give only one of --shard, --merge and --emit-ninja");
    if (!merges && operands->count > 0)
        return report_error(driver, NULL, "there is one build file, so '%s' is too many",
                            operands->items[0]);
    return setting_or(settings, SETTING_OUT, "")[0] != '\0' ||
           report_error(driver, NULL, "no output folder is given; name it with -o");
}

bool settings_read_command(struct driver *driver, const text_list *words, struct settings *settings)
{
    if (!settings_read_line(driver, NULL, words, settings))
        return false;
    settings->cache_megabytes = DEFAULT_CACHE_MEGABYTES;
    if (!check_task(driver, settings) || !read_share(driver, settings) ||
        !read_amount(driver, settings, SETTING_JOBS, &settings->job_limit) ||
        !read_amount(driver, settings, SETTING_CACHE_LIMIT, &settings->cache_megabytes))
        return false;
    settings->job_limit = setting_given(settings, SETTING_SERIAL)
                              ? 1
                              : MIN(settings->job_limit, (uint32_t)MAX_JOBS_AT_ONCE);
    return true;
}

text_list split_options(struct arena *arena, const char *text)
{
    text_list words = {0};
    for (text += strspn(text, " \t"); *text != '\0'; text += strspn(text, " \t")) {
        struct buffer word = {.arena = arena};
        for (bool is_quoted = false; *text != '\0' && (is_quoted || !strchr(" \t", *text));
             text++) {
            is_quoted ^= *text == '"';
            if (*text != '"')
                buffer_put_u8(&word, (uint8_t)*text);
        }
        VEC_PUSH(arena, &words, buffer_text(&word));
    }
    return words;
}

void settings_add_options(struct arena *arena, const struct settings *settings, const char *folder,
                          text_list *options)
{
    VEC_FOR_EACH (define, &settings->values[SETTING_DEFINE])
        VEC_PUSH(arena, options, text_concat(arena, "-D", *define));
    VEC_FOR_EACH (path, &settings->values[SETTING_INCLUDE])
        VEC_PUSH(arena, options, text_concat(arena, "-I", path_join(arena, folder, *path)));
    for (enum setting id = SETTING_MULTILIB; id <= SETTING_SYSROOT; id++)
        VEC_FOR_EACH (path, &settings->values[id])
            VEC_PUSH(arena, options, arena_printf(arena, "--%s=%s", rows[id].word, *path));
    VEC_FOR_EACH (text, &settings->values[SETTING_OPTIONS]) {
        text_list words = split_options(arena, *text);
        list_append(arena, options, &words);
    }
}
