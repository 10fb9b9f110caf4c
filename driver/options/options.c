/* options.c: from arguments to options. */
#include "driver/options/options.h"

#include "driver/text.h"

struct parser {
    struct driver *driver;
    struct options *options;
    const char **next, **end;
    text_list unknown;
    bool is_lenient;
};

/* Pairs that may not both be given. */
static const uint8_t conflicts[][2] = {
    {OPTION_ROW_MAJOR, OPTION_COLUMN_MAJOR},    {OPTION_AVOID_FLOW, OPTION_PREFER_FLOW},
    {OPTION_FULL_DEBUG, OPTION_SOURCE_DEBUG},   {OPTION_DX_LAYOUT, OPTION_GL_LAYOUT},
    {OPTION_COMPATIBLE, OPTION_SPIRV},          {OPTION_PREPROCESS, OPTION_HIGH_LEVEL},
    {OPTION_HIGH_LEVEL, OPTION_HEADER_FILE},    {OPTION_EMIT_IR, OPTION_HEADER_FILE},
    {OPTION_EMIT_IR, OPTION_HIGH_LEVEL},        {OPTION_PREPROCESS, OPTION_EMIT_IR},
    {OPTION_INSPECT, OPTION_PREPROCESS},        {OPTION_INSPECT, OPTION_HIGH_LEVEL},
    {OPTION_INSPECT, OPTION_EMIT_IR},           {OPTION_INSPECT, OPTION_ALL_VARIANTS},
    {OPTION_INSPECT, OPTION_ONLY_DEPENDENCIES},
};

/* Pairs of which the later one holds. */
static const uint8_t opposites[][2] = {
    {OPTION_ENABLE_16BIT, OPTION_DISABLE_16BIT},
    {OPTION_FULL_DEBUG, OPTION_NO_DEBUG},
    {OPTION_SOURCE_DEBUG, OPTION_NO_DEBUG},
    {OPTION_COLOR, OPTION_COLOR_WHEN},
};

/* The back end reads these as well as the driver. */
static const uint8_t shared_with_target[] = {OPTION_SOURCE_DEBUG, OPTION_SPIRV_DEBUG,
                                             OPTION_DEBUG_FILE};

static void set(struct options *options, enum option_id id, const char *value)
{
    options->last[id] = value;
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        for (size_t side = 0; side < 2; side++)
            if (opposites[i][side] == id)
                options->last[opposites[i][1 - side]] = NULL;
}

static void add_own(struct arena *arena, struct options *options, enum option_id id,
                    const char *value)
{
    set(options, id, value);
    switch (id) {
    case OPTION_DEFINE:
        VEC_PUSH(arena, &options->defines, value);
        break;
    case OPTION_INCLUDE:
        VEC_PUSH(arena, &options->include_dirs, value);
        break;
    case OPTION_WARNING:
        VEC_PUSH(arena, &options->warnings, value);
        break;
    case OPTION_WARNINGS_FAIL:
        VEC_PUSH(arena, &options->warnings, "error");
        break;
    case OPTION_VARIANT:
        VEC_PUSH(arena, &options->variants, value);
        set(options, OPTION_ALL_VARIANTS, "");
        break;
    case OPTION_CUSTOM_FLAG:
        VEC_PUSH(arena, &options->custom_flags, value);
        break;
    case OPTION_MULTI_FLAG:
        VEC_PUSH(arena, &options->multi_flags, value);
        break;
    case OPTION_SPIRV_DEBUG:
        set(options, OPTION_FULL_DEBUG, "");
        break;
    case OPTION_OLD_PREPROCESS:
        set(options, OPTION_PREPROCESS, "");
        set(options, OPTION_TEXT_FILE, value);
        break;
    default:
        break;
    }
}

static void add_for_target(struct arena *arena, struct options *options,
                           const struct option *option, const text_list *values)
{
    const char *name = arena_text(arena, option->spelling + 1, strcspn(option->spelling + 1, "="));
    struct target_option added = {name, {0}, values->count};
    for (uint32_t i = 0; i < values->count; i++)
        added.values[i] = values->items[i];
    VEC_PUSH(arena, &options->target_options, added);
}

/* Programs that build a command line without a shell leave the quotes in. */
static const char *unquote(struct arena *arena, const char *value)
{
    size_t length = strlen(value);
    bool quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    return quoted ? arena_text(arena, value + 1, length - 2) : value;
}

static bool check_choice(struct driver *driver, const struct option *option, const char **value)
{
    bool has_choices = option->id != OPTION_WARNING &&
                       (is_ascii_digit(option->values[0]) || option->values[0] >= 'a');
    if (!has_choices)
        return true;
    text_list choices = text_split(driver->arena, option->values, "|");
    VEC_FOR_EACH (choice, &choices) {
        if (text_equal_ignoring_case(*choice, *value)) {
            *value = *choice;
            return true;
        }
    }
    return report_error(driver, NULL, "'%s' is not a value of %s; the choices are %s", *value,
                        option->spelling, list_join(driver->arena, &choices, ", "));
}

static bool read_values(struct parser *parser, const struct option *option, const char *joined,
                        text_list *values)
{
    struct driver *driver = parser->driver;
    uint32_t wanted = option->values[0] != '\0';
    for (const char *letter = option->values; *letter != '\0'; letter++)
        wanted += *letter == ' ';
    if (joined != NULL && wanted > 1)
        *values = text_split(driver->arena, joined, " ");
    else if (joined != NULL)
        VEC_PUSH(driver->arena, values, joined);
    while (values->count < wanted && parser->next < parser->end)
        VEC_PUSH(driver->arena, values, *parser->next++);
    if (values->count != wanted)
        return report_error(driver, NULL, "%s must be followed by %s", option->spelling,
                            option->values);
    VEC_FOR_EACH (value, values) {
        *value = unquote(driver->arena, *value);
        if (!check_choice(driver, option, value))
            return false;
    }
    return true;
}

static void read_option(struct parser *parser, const struct option *option, const char *joined)
{
    struct driver *driver = parser->driver;
    const char **first = parser->next - 1;
    text_list values = {0};
    if (!read_values(parser, option, joined, &values) || option->id == OPTION_IGNORED)
        return;
    const char *value = values.count > 0 ? values.items[0] : "";
    if (option->id == OPTION_INCLUDE && value[0] == '\0') /* the folder of a bare file name */
        value = ".";
    if (values.count > 0 && value[0] == '\0' && parser->is_lenient) {
        while (first < parser->next)
            *first++ = "";
        return;
    }
    if (option->id == OPTION_REFUSED)
        report_error(driver, NULL, "DXC's option %s is not supported", option->spelling);
    else if (values.count > 0 && value[0] == '\0' && option->id != OPTION_DEFINE)
        report_error(driver, NULL, "the value of %s is empty", option->spelling);
    else if (option->id == OPTION_FOR_TARGET)
        add_for_target(driver->arena, parser->options, option, &values);
    else if (values.count == 0 || value[0] != '\0')
        add_own(driver->arena, parser->options, option->id, value);
    if (memchr(shared_with_target, option->id, sizeof shared_with_target) != NULL)
        add_for_target(driver->arena, parser->options, option, &values);
}

static void read_input(struct parser *parser, const char *path)
{
    struct options *options = parser->options;
    if (parser->is_lenient)
        parser->next[-1] = "";
    else if (options->input != NULL && !text_equal(options->input, path))
        report_error(parser->driver, NULL, "there are two source files, '%s' and '%s'%s",
                     options->input, path,
                     option_given(options, OPTION_PREPROCESS) ? "; name the output with -Fi" : "");
    options->input = path;
}

/* /Data/a.hlsl is a path if there is such a file, and otherwise defines a macro. */
static bool is_existing_path(struct driver *driver, const char *argument)
{
    const struct file_provider *files = &driver->files;
    struct file_content content;
    text_list names = {0};
    return strpbrk(argument + 1, "/.") != NULL &&
           (files->read(files->self, driver->arena, argument, &content) != FILE_MISSING ||
            files->list(files->self, driver->arena, argument, &names));
}

static void read_argument(struct parser *parser)
{
    const char *argument = *parser->next++;
    bool has_slash = argument[0] == '/';
    if (argument[0] != '-' && !has_slash) {
        if (argument[0] != '\0')
            read_input(parser, argument);
        return;
    }
    const char *joined = NULL;
    const struct option *option = option_find(argument, &joined);
    if (has_slash && (option == NULL || is_existing_path(parser->driver, argument)))
        read_input(parser, argument);
    else if (option == NULL)
        VEC_PUSH(parser->driver->arena, &parser->unknown, argument);
    else
        read_option(parser, option, joined);
}

static void report_unknown_option(struct driver *driver, const char *argument)
{
    text_list spellings = option_spellings(driver->arena);
    size_t length = strcspn(argument, "=");
    const char *name = arena_text(driver->arena, argument, length + (argument[length] == '='));
    report_unknown(driver, NULL, "option", name, &spellings);
}

static void check_combinations(struct driver *driver, const struct options *options)
{
    for (size_t i = 0; i < COUNT_OF(conflicts); i++)
        if (option_given(options, conflicts[i][0]) && option_given(options, conflicts[i][1]))
            report_error(driver, NULL, "%s and %s cannot be used together",
                         option_spelling(conflicts[i][0]), option_spelling(conflicts[i][1]));
    const char *language = option_or(options, OPTION_LANGUAGE, "2016");
    if (option_given(options, OPTION_COMPATIBLE) && !text_equal(language, "2016"))
        report_error(driver, NULL, "-Gec cannot be used with -HV %s", language);
    /* With --all-variants, one command line serves both back ends. */
    static const char not_for_spirv[][15] = {"Qstrip_reflect", "Fd"};
    struct target_settings settings = {.options = options->target_options};
    for (size_t i = 0; i < COUNT_OF(not_for_spirv); i++)
        if (option_given(options, OPTION_SPIRV) && !option_given(options, OPTION_ALL_VARIANTS) &&
            target_option(&settings, not_for_spirv[i]) != NULL)
            report_error(driver, NULL, "-%s and -spirv cannot be used together", not_for_spirv[i]);
    if (option_given(options, OPTION_SET_PRIVATE) &&
        target_option(&settings, "Qstrip_priv") != NULL)
        report_error(driver, NULL, "-setprivate and -Qstrip_priv cannot be used together");
    if (option_given(options, OPTION_EXTRACT_SIGNATURE) &&
        !option_given(options, OPTION_OBJECT_FILE))
        report_error(driver, NULL, "-extractrootsignature needs -Fo");
    if (option_given(options, OPTION_VARIABLE) && !option_given(options, OPTION_HEADER_FILE))
        report_error(driver, NULL, "-Vn names the array of a header, and so needs -Fh");
}

static bool parse(struct driver *driver, const text_list *arguments, struct options *options,
                  bool is_lenient)
{
    uint32_t earlier_errors = driver->error_count;
    *options = (struct options){0};
    if (arguments->count == 0)
        return true;
    struct parser parser = {
        driver, options, arguments->items, arguments->items + arguments->count, {0}, is_lenient};
    while (parser.next < parser.end && !text_equal(*parser.next, "--"))
        read_argument(&parser);
    if (parser.next < parser.end && is_lenient)
        *parser.next = "";
    for (parser.next += parser.next < parser.end; parser.next < parser.end;)
        read_input(&parser, *parser.next++);
    if (!option_given(options, OPTION_ALLOW_UNKNOWN))
        VEC_FOR_EACH (argument, &parser.unknown)
            report_unknown_option(driver, *argument);
    if (option_given(options, OPTION_NO_WARNINGS))
        VEC_PUSH(driver->arena, &options->warnings, "no-everything");
    check_combinations(driver, options);
    return driver->error_count == earlier_errors;
}

bool options_parse(struct driver *driver, const text_list *arguments, struct options *options)
{
    return parse(driver, arguments, options, false);
}

bool options_parse_leniently(struct driver *driver, text_list *arguments, struct options *options)
{
    return parse(driver, arguments, options, true);
}
