/* write.c: one entry to a line, with every text quoted as in JSON, which YAML reads too. */
#include "driver/multilib/write.h"

#include "compiler/support/json.h"
#include "compiler/support/json_writer.h"

static void start_entry(struct buffer *out, const char *key, const char *text)
{
    buffer_printf(out, "- {%s: ", key);
    json_put_string(out, text);
}

static void put_text(struct buffer *out, const char *key, const char *text)
{
    if (text == NULL)
        return;
    buffer_printf(out, ", %s: ", key);
    json_put_string(out, text);
}

static void put_list(struct buffer *out, const char *key, const text_list *texts)
{
    buffer_printf(out, ", %s: ", key);
    json_put_strings(out, texts);
}

static void put_unless_empty(struct buffer *out, const char *key, const text_list *texts)
{
    if (texts->count > 0)
        put_list(out, key, texts);
}

static void put_when(struct buffer *out, const struct condition *when)
{
    buffer_puts(out, ", When: ");
    condition_put(out, when, true);
}

static void put_widths(struct buffer *out, const char *key, uint32_t missing)
{
    text_list widths = {0};
    for (uint32_t width = 16; width <= 64; width *= 2)
        if ((missing & width) == 0)
            VEC_PUSH(out->arena, &widths, arena_printf(out->arena, "%u", width));
    if (missing != 0)
        put_list(out, key, &widths);
}

static void put_capabilities(struct buffer *out, const struct capabilities *capabilities)
{
    text_list switches = {0};
#define LIST_SWITCH(name, binds) \
    if (capabilities->name)      \
        VEC_PUSH(out->arena, &switches, #name);
    CAPABILITY_SWITCHES(LIST_SWITCH)
    put_unless_empty(out, "Capabilities", &switches);
    put_widths(out, "IntegerWidths", capabilities->missing_integer_widths);
    put_widths(out, "FloatWidths", capabilities->missing_float_widths);
    put_text(out, "Namespace", capabilities->attribute_namespace);
    put_unless_empty(out, "Macros", &capabilities->macros);
}

static void put_platforms(struct buffer *out, const struct config *config)
{
    buffer_puts(out, "ShaderModels:\n");
    VEC_FOR_EACH (model, &config->models) {
        start_entry(out, "Name", model->name);
        put_text(out, "Becomes", model->becomes);
        put_unless_empty(out, "Features", &model->features);
        put_unless_empty(out, "Options", &model->options);
        buffer_puts(out, "}\n");
    }
    buffer_puts(out, "Profiles:\n");
    VEC_FOR_EACH (profile, &config->profiles) {
        start_entry(out, "Prefix", profile->prefix);
        put_text(out, "Stage", stage_name(profile->stage));
        if (profile->since != 0)
            put_text(out, "Since", shader_model_name(out->arena, profile->since));
        buffer_puts(out, "}\n");
    }
    buffer_puts(out, "Targets:\n");
    VEC_FOR_EACH (target, &config->targets) {
        start_entry(out, "Backend", target->backend);
        put_list(out, "Flags", &target->flags);
        put_text(out, "Triple", target->triple);
        put_unless_empty(out, "Attributes", &target->attributes);
        put_unless_empty(out, "Options", &target->options);
        put_text(out, "Plugin", target->plugin);
        put_capabilities(out, &target->capabilities);
        buffer_puts(out, "}\n");
    }
}

static void put_custom_flag(struct buffer *out, const struct custom_flag *flag)
{
    start_entry(out, "Name", flag->name);
    put_text(out, "Default", flag->values.items[flag->default_value].name);
    buffer_puts(out, ", Values: [");
    VEC_FOR_EACH (value, &flag->values) {
        buffer_puts(out, value == flag->values.items ? "{Name: " : ", {Name: ");
        json_put_string(out, value->name);
        put_unless_empty(out, "MacroDefines", &value->defines);
        buffer_puts(out, "}");
    }
    buffer_puts(out, "]}\n");
}

static void put_variant(struct buffer *out, const struct config *config,
                        const struct variant *variant)
{
    if (variant->error != NULL)
        start_entry(out, "Error", variant->error);
    else
        start_entry(out, "Dir", variant->dir);
    if (variant->dir != NULL && !text_equal(variant->folder, variant->dir))
        put_text(out, "Folder", variant->folder);
    put_unless_empty(out, "IncludeDirs", &variant->include_dirs);
    if (variant->group != 0)
        put_text(out, "Group", config->groups.items[variant->group - 1]);
    put_list(out, "Flags", &variant->flags);
    if (!condition_is_empty(&variant->when))
        put_when(out, &variant->when);
    if (variant->is_built)
        put_list(out, "Args", &variant->args);
    buffer_puts(out, "}\n");
}

static void put_mapping(struct buffer *out, const struct mapping *mapping)
{
    const struct pattern *pattern = mapping->pattern;
    buffer_puts(out, "- {Flags: ");
    json_put_strings(out, &mapping->flags);
    put_unless_empty(out, "NoMatchFlags", &mapping->no_match_flags);
    if (pattern != NULL)
        put_text(out, pattern->is_pcre ? "MatchPcre" : "Match", pattern->text);
    if (pattern == NULL || !condition_is_empty(&mapping->when))
        put_when(out, &mapping->when);
    buffer_puts(out, "}\n");
}

void config_write(struct buffer *out, const struct config *config, const char *library_root)
{
    buffer_puts(out, "MultilibVersion: 1.0\nExtensions: hlsl-1\nLibraryRoot: ");
    json_put_string(out, library_root);
    buffer_puts(out, "\n");
    put_platforms(out, config);
    buffer_puts(out, "Flags:\n");
    VEC_FOR_EACH (flag, &config->custom_flags)
        put_custom_flag(out, flag);
    buffer_puts(out, "Groups:\n");
    VEC_FOR_EACH (group, &config->groups) {
        start_entry(out, "Name", *group);
        buffer_puts(out, ", Type: Exclusive}\n");
    }
    buffer_puts(out, "Variants:\n");
    VEC_FOR_EACH (variant, &config->variants)
        put_variant(out, config, variant);
    buffer_puts(out, "Mappings:\n");
    VEC_FOR_EACH (mapping, &config->mappings)
        put_mapping(out, mapping);
}
