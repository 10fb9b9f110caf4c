/* describe.c: selections and variants, for other programs to read. */
#include "driver/commands/describe.h"

void describe_selection(struct json_writer *json, const struct plan *plan)
{
    struct arena *arena = json->out->arena;
    text_list flags = {0}, attributes = {0}, layers = {0};
    VEC_FOR_EACH (flag, &plan->selection.flags)
        VEC_PUSH(arena, **flag == '-' ? &flags : &attributes, *flag);
    VEC_FOR_EACH (layer, &plan->selection.layers)
        VEC_PUSH(arena, &layers, (*layer)->dir);
    json_text(json, "triple", plan->form.settings.triple);
    json_texts(json, "flags", &flags);
    json_texts(json, "attributes", &attributes);
    json_texts(json, "defines", &plan->selection.defines);
    json_texts(json, "layers", &layers);
}

void describe_variants(struct json_writer *json, const variant_list *variants)
{
    json_open(json, "variants", '[');
    VEC_FOR_EACH (variant, variants) {
        text_list args = variant_args(json->out->arena, *variant);
        json_open(json, NULL, '{');
        json_text(json, "dir", (*variant)->dir);
        json_texts(json, "args", &args);
        json_close(json, '}');
    }
    json_close(json, ']');
}

void describe_place(struct json_writer *json, const struct place *place)
{
    if (place->file == NULL)
        return;
    json_text(json, "file", place->file->path);
    json_number(json, "line", place->line);
    json_number(json, "column", place->column);
}

void put_variant_lines(struct buffer *out, const variant_list *variants)
{
    VEC_FOR_EACH (variant, variants) {
        buffer_printf(out, "%s;", (*variant)->dir);
        text_list args = variant_args(out->arena, *variant);
        /* A value that stands apart follows a blank, as the driver reads it back. */
        VEC_FOR_EACH (arg, &args)
            buffer_printf(out, "%c%s", **arg == '-' ? '@' : ' ', *arg + (**arg == '-'));
        buffer_puts(out, "\n");
    }
}
