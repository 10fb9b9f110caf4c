/* options.c: decodes the settings that concern this back end. */
#include "targets/spirv/options.h"

#include "targets/spirv/writer.h"

#include <stdlib.h>

#define AS_INFO(name, core_minor, by_default) \
    [EXTENSION_##name] = {"SPV_" #name, core_minor, by_default},
const struct spirv_extension_info spirv_extension_info[EXTENSION_COUNT] = {
    SPIRV_EXTENSIONS(AS_INFO)};
#undef AS_INFO

#define AS_SWITCH(field, option) {option, offsetof(struct spirv_options, field)},
static const struct {
    char name[38];
    uint16_t offset;
} switches[] = {SPIRV_SWITCHES(AS_SWITCH)};
#undef AS_SWITCH

const char spirv_heap_options[HEAP_KIND_COUNT][24] = {
    [HEAP_RESOURCES] = "fvk-bind-resource-heap",
    [HEAP_SAMPLERS] = "fvk-bind-sampler-heap",
    [HEAP_COUNTERS] = "fvk-bind-counter-heap",
};

enum {
    PORTABLE_ID_LIMIT = 0x3fffff /* the least that every driver takes */
};

struct option_reader {
    struct context *context;
    struct spirv_options *options;
    const struct target_option *option;
    bool names_extensions, names_debug_content;
};

static const char *value(const struct option_reader *reader, uint32_t index)
{
    return index < reader->option->value_count ? reader->option->values[index] : "";
}

static void refuse_value(const struct option_reader *reader, const char *text, const char *wanted)
{
    diag_error(&reader->context->diag, NO_LOC, "invalid value '%s' for -%s: expected %s", text,
               reader->option->name, wanted);
}

static uint32_t number(const struct option_reader *reader, const char *text)
{
    uint64_t result = 0;
    const char *digit = text;
    for (; *digit >= '0' && *digit <= '9' && result <= INT32_MAX; digit++)
        result = result * 10 + (uint64_t)(*digit - '0');
    if (digit == text || *digit != '\0' || result > INT32_MAX)
        refuse_value(reader, text, "a number from 0 to 2147483647");
    return (uint32_t)result;
}

/* The one number that DXC reads as hexadecimal. */
static void read_id_limit(const struct option_reader *reader)
{
    const char *text = value(reader, 0);
    if (text[0] == '\0' || text[strspn(text, "0123456789abcdefABCDEF")] != '\0')
        refuse_value(reader, text, "a hexadecimal number such as 3FFFFF");
    uint64_t limit = strtoull(text, NULL, 16);
    reader->options->id_limit = (uint32_t)MIN(MAX(limit, PORTABLE_ID_LIMIT), UINT32_MAX);
}

/* A binding, then a set. */
static struct descriptor_slot read_slot(const struct option_reader *reader, uint32_t first)
{
    struct descriptor_slot slot = {.is_set = true};
    slot.binding = number(reader, value(reader, first));
    slot.set = number(reader, value(reader, first + 1));
    return slot;
}

static void read_shift(const struct option_reader *reader, char letter)
{
    struct binding_shift shift = {letter, EVERY_SPACE, number(reader, value(reader, 0))};
    if (!text_equal_ignoring_case(value(reader, 1), "all"))
        shift.space = number(reader, value(reader, 1));
    VEC_PUSH(reader->context->arena, &reader->options->shifts, shift);
}

static void read_bound_register(const struct option_reader *reader)
{
    const char *name = value(reader, 0);
    struct bound_register bound = {.letter = ascii_lower(name[0])};
    if (bound.letter == '\0' || strchr("bstu", bound.letter) == NULL) {
        refuse_value(reader, name, "a register such as t3");
        return;
    }
    bound.number = number(reader, name + 1);
    bound.space = number(reader, value(reader, 1));
    bound.slot = read_slot(reader, 2);
    VEC_PUSH(reader->context->arena, &reader->options->registers, bound);
}

static void read_extension(struct option_reader *reader)
{
    const char *wanted = value(reader, 0);
    bool known = false;
    reader->names_extensions = true;
    bool is_family = text_equal(wanted, "KHR");
    for (unsigned i = EXTENSION_NONE + 1; i < EXTENSION_COUNT; i++) {
        const char *name = spirv_extension_info[i].name;
        if (is_family ? text_starts_with(name, "SPV_KHR_") : text_equal(name, wanted))
            known = reader->options->allows[i] = true;
    }
    if (!known)
        diag_error(&reader->context->diag, NO_LOC, "unknown SPIR-V extension '%s'", wanted);
}

static void read_debug(struct option_reader *reader)
{
    static const struct {
        char name[19];
        uint8_t content;
    } kinds[] = {
        {"tool", 0},
        {"file", DEBUG_FILE},
        {"source", DEBUG_FILE | DEBUG_SOURCE},
        {"line", DEBUG_FILE | DEBUG_SOURCE | DEBUG_LINES},
        {"rich", DEBUG_FILE | DEBUG_LINES | DEBUG_SCOPES},
        {"vulkan", DEBUG_FILE | DEBUG_LINES | DEBUG_SCOPES},
        {"rich-with-source", DEBUG_FILE | DEBUG_SOURCE | DEBUG_LINES | DEBUG_SCOPES},
        {"vulkan-with-source", DEBUG_FILE | DEBUG_SOURCE | DEBUG_LINES | DEBUG_SCOPES},
    };
    reader->names_debug_content = true;
    for (unsigned i = 0; i < COUNT_OF(kinds); i++) {
        if (text_equal(kinds[i].name, value(reader, 0))) {
            reader->options->debug |= kinds[i].content;
            return;
        }
    }
    refuse_value(reader, value(reader, 0),
                 "file, source, line, tool, rich, vulkan, rich-with-source or vulkan-with-source");
}

static void read_listed_option(const struct option_reader *reader)
{
    const char *name = reader->option->name;
    for (unsigned i = 0; i < COUNT_OF(switches); i++)
        if (text_equal(name, switches[i].name))
            *(bool *)((char *)reader->options + switches[i].offset) = true;
    for (unsigned i = 0; i < HEAP_KIND_COUNT; i++)
        if (text_equal(name, spirv_heap_options[i]))
            reader->options->heaps[i] = read_slot(reader, 0);
}

static void read_option(struct option_reader *reader)
{
    struct spirv_options *options = reader->options;
    const char *name = reader->option->name;
    if (text_starts_with(name, "fvk-") && name[4] != '\0' && text_equal(name + 5, "-shift")) {
        read_shift(reader, name[4]);
    } else if (text_equal(name, "fspv-extension")) {
        read_extension(reader);
    } else if (text_equal(name, "fspv-debug")) {
        read_debug(reader);
    } else if (text_equal(name, "fvk-bind-register")) {
        read_bound_register(reader);
    } else if (text_equal(name, "fvk-bind-globals")) {
        options->globals = read_slot(reader, 0);
    } else if (text_equal(name, "auto-binding-space")) {
        options->default_set = number(reader, value(reader, 0));
    } else if (text_equal(name, "fspv-max-id")) {
        read_id_limit(reader);
    } else if (text_equal(name, "fspv-entrypoint-name")) {
        options->entry_name = value(reader, 0);
    } else if (text_equal(name, "fvk-stage-io-order")) {
        options->alphabetical_locations = text_equal(value(reader, 0), "alpha");
        if (!options->alphabetical_locations && !text_equal(value(reader, 0), "decl"))
            refuse_value(reader, value(reader, 0), "'alpha' or 'decl'");
    } else {
        read_listed_option(reader);
    }
}

static void choose_layouts(struct spirv_options *options)
{
    if (options->dx_layout) {
        options->constant_rule = LAYOUT_DX_CONSTANTS;
        options->storage_rule = LAYOUT_SCALAR;
    } else if (options->gl_layout) {
        options->constant_rule = LAYOUT_STD140;
        options->storage_rule = LAYOUT_STD430;
    } else if (options->scalar_layout) {
        options->constant_rule = options->storage_rule = LAYOUT_SCALAR;
    } else {
        options->constant_rule = LAYOUT_RELAXED_STD140;
        options->storage_rule = LAYOUT_RELAXED_STD430;
    }
    options->texture_buffer_rule = options->dx_layout ? LAYOUT_DX_CONSTANTS : options->storage_rule;
}

static uint32_t read_version(struct context *context, const char *triple)
{
    static const char prefix[] = "spirv1.";
    if (text_starts_with(triple, prefix)) {
        const char *minor = triple + strlen(prefix);
        if (minor[0] >= '0' && minor[0] <= '6' && minor[1] == '-')
            return SPIRV_VERSION(1, minor[0] - '0');
    }
    diag_error(&context->diag, NO_LOC, "the triple '%s' names no SPIR-V version from 1.0 to 1.6",
               triple);
    return SPIRV_VERSION(1, 0);
}

void spirv_read_options(struct context *context, const struct target_settings *settings,
                        struct spirv_options *options)
{
    *options = (struct spirv_options){
        .version = read_version(context, settings->triple),
        .id_limit = PORTABLE_ID_LIMIT,
        .is_universal = strstr(settings->triple, "-universal") != NULL,
    };
    struct option_reader reader = {.context = context, .options = options};
    VEC_FOR_EACH (option, &settings->options) {
        reader.option = option;
        read_option(&reader);
    }
    if (!reader.names_extensions) {
        for (unsigned i = 0; i < EXTENSION_COUNT; i++)
            options->allows[i] = spirv_extension_info[i].by_default;
        options->allows[EXTENSION_EXT_mesh_shader] = options->version >= SPIRV_VERSION(1, 4);
    }
    options->allows[EXTENSION_KHR_vulkan_memory_model] |= options->vulkan_memory_model;
    if (options->vulkan_memory_model && options->version < SPIRV_VERSION(1, 3))
        diag_error(&context->diag, NO_LOC,
                   "-fspv-use-vulkan-memory-model needs -fspv-target-env=vulkan1.1 or later");
    choose_layouts(options);
    if (!settings->debug_info)
        options->debug = 0;
    else if (!reader.names_debug_content)
        options->debug = DEBUG_FILE | DEBUG_SOURCE | DEBUG_LINES;

    if (options->dx_layout && options->gl_layout)
        diag_error(&context->diag, NO_LOC,
                   "cannot specify both -fvk-use-dx-layout and -fvk-use-gl-layout");
    if (options->registers.count > 0 && options->shifts.count > 0)
        diag_error(&context->diag, NO_LOC, "-fvk-%c-shift cannot be used with -fvk-bind-register",
                   options->shifts.items[0].letter);
    enum stage stage = settings->stage;
    if (options->invert_y && (stage == STAGE_PIXEL || stage == STAGE_HULL ||
                              stage == STAGE_COMPUTE || stage == STAGE_AMPLIFICATION))
        diag_error(&context->diag, NO_LOC, "-fvk-invert-y cannot be used in a %s shader",
                   stage_name(stage));
}
