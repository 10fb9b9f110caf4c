/* sources.c: the texts and the options from which a debugger can compile the shader again. */
#include "targets/dxil/debug/debug.h"

enum section {
    SECTION_CONTENTS,
    SECTION_NAMES,
    SECTION_ARGUMENTS,
    SECTION_COUNT
};

static void add_argument(const struct program *program, struct debug_sources *sources,
                         const char *name, const char *value)
{
    VEC_PUSH(program->arena, &sources->arguments, (struct debug_argument){name, value});
}

/* The profile implies the first. The others say where outputs go. */
static bool is_recorded(const char *option)
{
    static const char others[][16] = {OFFLINE_LIBRARY, "Fd", "Qembed_debug", "Qstrip_debug", "Vd"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (text_equal(option, others[i]))
            return false;
    return true;
}

static void collect_arguments(const struct program *program, struct debug_sources *sources)
{
    const struct target_settings *settings = &program->source->settings;
    if (!is_library(program))
        add_argument(program, sources, "E", program->shaders.items[0]->source->name);
    const char *model = program->options.stated_model == OFFLINE_MODEL
                            ? "x"
                            : arena_printf(program->arena, "%u", program->options.model);
    add_argument(program, sources, "T",
                 arena_printf(program->arena, "%s_6_%s", stage_profiles[program->stage], model));
    static const char levels[][3] = {"Od", "O1", "O2", "O3"};
    add_argument(program, sources, levels[MIN(settings->optimization, 3)], "");
    if (!program->options.sources_only)
        add_argument(program, sources, "Zi", "");
    if (settings->native_16bit)
        add_argument(program, sources, "enable-16bit-types", "");
    if (settings->all_precise)
        add_argument(program, sources, "Gis", "");
    VEC_FOR_EACH (option, &settings->options)
        if (is_recorded(option->name))
            add_argument(program, sources, option->name,
                         option->value_count > 0 ? option->values[0] : "");
}

struct debug_sources collect_sources(const struct program *program)
{
    struct context *context = program->source->context;
    struct debug_sources sources = {0};
    collect_arguments(program, &sources);
    if (program->shaders.count == 0)
        return sources;

    source_loc main_file =
        source_outermost(context->sources, program->shaders.items[0]->source->loc);
    struct map seen = {0};
    struct source_text file;
    for (uint32_t i = 0; source_text_number(context->sources, i, &file); i++) {
        name_id key = name_of(&context->names, file.path);
        if (file.path[0] == '<' || source_outermost(context->sources, file.start) != main_file ||
            map_get_number(&seen, key) != 0)
            continue;
        map_put_number(program->arena, &seen, key, true);
        file.size = (uint32_t)strnlen(file.text, file.size);
        VEC_PUSH(program->arena, &sources.files, file);
    }
    return sources;
}

static void name_texts(struct ll_module *module, ll_named_list *named, const char *name,
                       const char *const *texts, uint32_t count)
{
    struct ll_metadata **strings = ARENA_ARRAY(module->arena, struct ll_metadata *, count);
    for (uint32_t i = 0; i < count; i++)
        strings[i] = ll_string(module, texts[i]);
    VEC_PUSH(module->arena, named,
             (struct ll_named_metadata){name, ll_node(module, strings, count)});
}

void add_source_metadata(struct ll_module *module, const struct debug_sources *sources,
                         ll_named_list *named)
{
    struct arena *arena = module->arena;
    if (sources->files.count == 0)
        name_texts(module, named, "dx.source.contents", (const char *[]){"", ""}, 2);
    VEC_FOR_EACH (file, &sources->files)
        name_texts(module, named, "dx.source.contents",
                   (const char *[]){file->path, arena_text(arena, file->text, file->size)}, 2);
    text_list defines = {0}, words = {0};
    VEC_FOR_EACH (argument, &sources->arguments) {
        if (text_equal(argument->name, "D"))
            VEC_PUSH(arena, &defines, argument->value);
        VEC_PUSH(arena, &words, arena_printf(arena, "-%s", argument->name));
        if (argument->value[0] != '\0')
            VEC_PUSH(arena, &words, argument->value);
    }
    name_texts(module, named, "dx.source.defines", defines.items, defines.count);
    name_texts(module, named, "dx.source.mainFileName", (const char *[]){main_path(sources)}, 1);
    name_texts(module, named, "dx.source.args", words.items, words.count);
}

/* Most things in the part start with their own size. */
static size_t begin_sized(struct buffer *out)
{
    buffer_put_u32(out, 0);
    return out->size - 4;
}

static void end_sized(struct buffer *out, size_t start)
{
    buffer_align(out, 4);
    buffer_patch_u32(out, start, (uint32_t)(out->size - start));
}

/* With its NUL, after `count` words, as an entry of a list. */
static void put_entry(struct buffer *out, const uint32_t *words, size_t count, const char *text,
                      size_t size)
{
    size_t start = begin_sized(out);
    put_words(out, words, count);
    buffer_append(out, text, size);
    buffer_put_u8(out, 0);
    end_sized(out, start);
}

static void write_names(const struct debug_sources *sources, struct buffer *out)
{
    struct buffer entries = {.arena = out->arena};
    VEC_FOR_EACH (file, &sources->files) {
        uint32_t size = (uint32_t)strlen(file->path);
        put_entry(&entries, WORDS(0, size + 1, file->size + 1), file->path, size);
    }
    put_words(out, WORDS(0, sources->files.count));
    buffer_put_u16(out, (uint16_t)MIN(entries.size, UINT16_MAX));
    buffer_append(out, entries.bytes, entries.size);
}

static void write_contents(const struct debug_sources *sources, struct buffer *out)
{
    size_t header = out->size;
    put_words(out, WORDS(0, 0 /* not compressed */, 0, 0, sources->files.count));
    size_t start = out->size;
    VEC_FOR_EACH (file, &sources->files)
        put_entry(out, WORDS(0, file->size + 1), file->text, file->size);
    buffer_patch_u32(out, header + 8, (uint32_t)(out->size - start));
    buffer_patch_u32(out, header + 12, (uint32_t)(out->size - start));
}

static void write_arguments(const struct debug_sources *sources, struct buffer *out)
{
    struct buffer pairs = {.arena = out->arena};
    VEC_FOR_EACH (argument, &sources->arguments) {
        buffer_append(&pairs, argument->name, strlen(argument->name) + 1);
        buffer_append(&pairs, argument->value, strlen(argument->value) + 1);
    }
    put_words(out, WORDS(0, (uint32_t)pairs.size, sources->arguments.count));
    buffer_append(out, pairs.bytes, pairs.size);
}

static void write_section(const struct debug_sources *sources, struct buffer *out,
                          enum section section,
                          void (*write)(const struct debug_sources *, struct buffer *))
{
    size_t start = begin_sized(out);
    buffer_put_u32(out, (uint32_t)section << 16);
    write(sources, out);
    end_sized(out, start);
}

void write_source_info(const struct debug_sources *sources, struct buffer *out)
{
    size_t start = begin_sized(out);
    buffer_put_u32(out, SECTION_COUNT << 16);
    write_section(sources, out, SECTION_NAMES, write_names);
    write_section(sources, out, SECTION_CONTENTS, write_contents);
    write_section(sources, out, SECTION_ARGUMENTS, write_arguments);
    end_sized(out, start);
}
