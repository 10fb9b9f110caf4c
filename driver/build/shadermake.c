/* shadermake.c: reads the configuration of NVIDIA's ShaderMake, and gives each line the options
 * that ShaderMake would pass to DXC. */
#include "compiler/support/path.h"
#include "driver/build/build.h"
#include "driver/text.h"

enum {
    SHIFTED_SPACES = 8
};

struct branch {
    struct place place;
    bool is_taken, is_within_taken;
};

/* A line is text and {a,b} by turns. Plain text is a piece with one choice. */
struct piece {
    text_list choices;
};

struct line {
    struct place place;
    VEC(struct piece) pieces;
    double count; /* of its permutations */
};

struct reader {
    struct build *build;
    const struct settings *settings;
    struct place place;
    const char *source_folder;
    bool is_spirv;
    text_list options, shifts; /* of every line */
    VEC(struct branch) branches;
    VEC(struct line) lines; /* all are counted before any is expanded */
};

static void add_words(struct arena *arena, text_list *options, const char *text)
{
    text_list words = split_options(arena, text);
    list_append(arena, options, &words);
}

static void add_spirv_options(struct reader *reader)
{
    static const char letters[] = "stbu", shifts[][4] = {"100", "200", "300", "400"};
    struct arena *arena = reader->build->arena;
    const struct settings *settings = reader->settings;
    text_list *options = &reader->options;
    add_words(arena, options,
              "-spirv -fspv-extension=SPV_EXT_descriptor_indexing -fspv-extension=KHR");
    VEC_PUSH(
        arena, options,
        text_concat(arena, "-fspv-target-env=vulkan", setting_or(settings, SETTING_VULKAN, "1.3")));
    if (setting_given(settings, SETTING_LAYOUT))
        VEC_PUSH(
            arena, options,
            arena_printf(arena, "-fvk-use-%s-layout", setting_or(settings, SETTING_LAYOUT, "")));
    VEC_FOR_EACH (name, &settings->values[SETTING_SPIRV_EXTENSION])
        VEC_PUSH(arena, options, text_concat(arena, "-fspv-extension=", *name));
    for (unsigned space = 0; space < SHIFTED_SPACES; space++)
        for (unsigned kind = 0; kind < COUNT_OF(shifts); kind++)
            add_words(arena, &reader->shifts,
                      arena_printf(arena, "-fvk-%c-shift %s %u", letters[kind],
                                   setting_or(settings, SETTING_S_SHIFT + kind, shifts[kind]),
                                   space));
}

static void choose_common_options(struct reader *reader, const char *folder)
{
    static const struct {
        uint8_t setting;
        char options[23];
    } switches[] = {
        {SETTING_WARNINGS_FAIL, "-WX"},    {SETTING_ALL_BOUND, "-all_resources_bound"},
        {SETTING_ROW_MAJOR, "-Zpr"},       {SETTING_HLSL_2021, "-HV 2021"},
        {SETTING_DEBUG_FILES, "-Zi -Zsb"}, {SETTING_EMBED_DEBUG, "-Zi -Zsb -Qembed_debug"},
    };
    struct arena *arena = reader->build->arena;
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (setting_given(reader->settings, switches[i].setting))
            add_words(arena, &reader->options, switches[i].options);
    if (reader->is_spirv)
        add_spirv_options(reader);
    else if (setting_given(reader->settings, SETTING_STRIP_REFLECTION))
        add_words(arena, &reader->options, "-Qstrip_reflect");
    settings_add_options(arena, reader->settings, folder, &reader->options);
}

static text_list line_options(const struct reader *reader, struct settings line, const char *model)
{
    struct arena *arena = reader->build->arena;
    const char *level =
        setting_or(&line, SETTING_OPTIMIZE, setting_or(reader->settings, SETTING_OPTIMIZE, "3"));
    text_list options = {0};
    VEC_PUSH(arena, &options,
             arena_printf(arena, "-T%s_%s", setting_or(&line, SETTING_PROFILE, ""), model));
    VEC_PUSH(arena, &options, text_concat(arena, "-E", setting_or(&line, SETTING_ENTRY, "main")));
    VEC_PUSH(arena, &options, text_concat(arena, "-O", level[0] == '0' ? "d" : level));
    if (version_compare(text_replace(arena, model, "_", "."), "6.2") >= 0)
        VEC_PUSH(arena, &options, option_spelling(OPTION_ENABLE_16BIT));
    if (!setting_given(&line, SETTING_NO_SHIFTS) &&
        !setting_given(reader->settings, SETTING_NO_SHIFTS))
        list_append(arena, &options, &reader->shifts);
    list_append(arena, &options, &reader->options);
    list_append(arena, &line.values[SETTING_OPTIONS],
                &line.values[reader->is_spirv ? SETTING_SPIRV_OPTIONS : SETTING_DXIL_OPTIONS]);
    VEC_FOR_EACH (text, &line.values[SETTING_OPTIONS])
        add_words(arena, &options, *text);
    VEC_PUSH(arena, &options,
             source_argument(arena, reader->source_folder,
                             text_replace(arena, line.operands.items[0], "\\", "/")));
    return options;
}

static const char *line_name(const struct reader *reader, const struct settings *line)
{
    struct arena *arena = reader->build->arena;
    bool is_flat =
        setting_given(line, SETTING_FOLDER) || setting_given(reader->settings, SETTING_FLATTEN);
    const char *name = shader_name(arena, text_replace(arena, line->operands.items[0], "\\", "/"),
                                   setting_or(line, SETTING_ENTRY, "main"), is_flat);
    return path_join(arena, setting_or(line, SETTING_FOLDER, ""),
                     text_concat(arena, name, setting_or(line, SETTING_SUFFIX, "")));
}

static bool read_permutation(struct reader *reader, const char *text)
{
    struct build *build = reader->build;
    struct arena *arena = build->arena;
    const struct place *place = &reader->place;
    struct settings line;
    text_list words = split_options(arena, text);
    if (!settings_read_line(build->driver, place, &words, &line))
        return false;
    if (line.operands.count != 1 || !setting_given(&line, SETTING_PROFILE))
        return report_error(build->driver, place,
                            "expected one shader's path, and its stage after -T");
    const char *model =
        setting_or(&line, SETTING_MODEL, setting_or(reader->settings, SETTING_MODEL, "6_5"));
    if (strchr(model, '.') != NULL || !is_version(text_replace(arena, model, "_", ".")))
        return report_error(build->driver, place, "write the shader model '%s' as in 6_5", model);
    text_list options = line_options(reader, line, model);
    const char *name = line_name(reader, &line);
    if (setting_given(reader->settings, SETTING_DEBUG_FILES) && !reader->is_spirv)
        VEC_PUSH(arena, &options,
                 text_concat(arena, "-Fd", path_join(arena, path_folder(arena, name), "PDB/")));
    const struct recipe *recipe = make_recipe(build, place, NULL, &options);
    return recipe != NULL && add_job(build, place, name, recipe, line.values[SETTING_DEFINE]);
}

static bool read_line(struct reader *reader, const char *text)
{
    struct arena *arena = reader->build->arena;
    struct line line = {.place = reader->place, .count = 1};
    while (*text != '\0') {
        struct piece piece = {0};
        bool is_group = *text == '{';
        if (is_group && strchr(text, '}') == NULL)
            return report_error(reader->build->driver, &line.place, "a '{' has no '}'");
        do {
            text += is_group;
            size_t length = strcspn(text, is_group ? ",}" : "{");
            VEC_PUSH(arena, &piece.choices, arena_text(arena, text, length));
            text += length;
        } while (is_group && *text == ',');
        text += is_group;
        line.count *= piece.choices.count;
        VEC_PUSH(arena, &line.pieces, piece);
    }
    VEC_PUSH(arena, &reader->lines, line);
    return count_jobs(reader->build, &line.place, line.count);
}

static bool expand_line(struct reader *reader, const struct line *line)
{
    struct buffer text = {.arena = reader->build->arena};
    reader->place = line->place;
    for (uint32_t number = 0; number < (uint32_t)line->count; number++) {
        uint32_t period = (uint32_t)line->count;
        text.size = 0;
        VEC_FOR_EACH (piece, &line->pieces) {
            period /= piece->choices.count;
            buffer_puts(&text, piece->choices.items[number / period % piece->choices.count]);
        }
        if (!read_permutation(reader, buffer_text(&text)))
            return false;
    }
    return true;
}

static bool is_defined(const struct reader *reader, const char *name)
{
    VEC_FOR_EACH (define, &reader->settings->values[SETTING_DEFINE]) {
        const char *rest = text_after(*define, name);
        if (rest != NULL && (*rest == '\0' || *rest == '='))
            return true;
    }
    return reader->is_spirv && text_equal(name, "__spirv__");
}

static bool is_active(const struct reader *reader)
{
    return reader->branches.count == 0 ||
           (VEC_LAST(&reader->branches).is_taken && VEC_LAST(&reader->branches).is_within_taken);
}

static bool read_directive(struct reader *reader, const char *text)
{
    struct driver *driver = reader->build->driver;
    text_list words = split_options(driver->arena, text);
    const char *name = words.items[0], *operand = words.count > 1 ? words.items[1] : "";
    bool is_number =
        text_equal(name, "#if") && (text_equal(operand, "0") || text_equal(operand, "1"));
    if (is_number || (text_equal(name, "#ifdef") && words.count > 1)) {
        bool is_taken = is_number ? operand[0] == '1' : is_defined(reader, operand);
        VEC_PUSH(driver->arena, &reader->branches,
                 (struct branch){reader->place, is_taken, is_active(reader)});
    } else if (!text_equal(name, "#else") && !text_equal(name, "#endif")) {
        return report_error(driver, &reader->place,
                            "expected #ifdef NAME, #if 0, #if 1, #else or #endif");
    } else if (reader->branches.count == 0) {
        return report_error(driver, &reader->place, "%s has no #if before it", name);
    } else if (text_equal(name, "#else")) {
        VEC_LAST(&reader->branches).is_taken ^= true;
    } else {
        reader->branches.count--;
    }
    return true;
}

bool read_shadermake_build(struct build *build, const struct text_file *file)
{
    struct arena *arena = build->arena;
    const struct settings *settings = build->settings;
    const char *folder =
        setting_given(settings, SETTING_IGNORE_CONFIG_DIR) ? "" : path_folder(arena, file->path);
    struct reader reader = {
        .build = build,
        .settings = settings,
        .place = {file, 0, 1},
        .source_folder =
            setting_given(settings, SETTING_SOURCE_DIR)
                ? path_join(arena, folder, setting_or(settings, SETTING_SOURCE_DIR, ""))
                : folder,
        .is_spirv = text_equal(setting_or(settings, SETTING_PLATFORM, ""), "SPIRV"),
    };
    choose_common_options(&reader, folder);
    for (const char *next = file->text; *next != '\0';) {
        size_t length = strcspn(next, "\r\n");
        const char *line = arena_text(arena, next, length);
        next += length + (text_starts_with(next + length, "\r\n") ? 2 : next[length] != '\0');
        reader.place.line++;
        line += strspn(line, " \t");
        if (*line == '\0' || text_starts_with(line, "//"))
            continue;
        if (*line == '#' ? !read_directive(&reader, line)
                         : is_active(&reader) && !read_line(&reader, line))
            return false;
    }
    if (strlen(file->text) < file->size) {
        struct place place = place_of_byte(file, strlen(file->text));
        return report_error(build->driver, &place, "a build file cannot hold a NUL byte");
    }
    if (reader.branches.count > 0)
        return report_error(build->driver, &VEC_LAST(&reader.branches).place,
                            "this conditional has no #endif");
    VEC_FOR_EACH (line, &reader.lines)
        if (!expand_line(&reader, line))
            return false;
    return true;
}
