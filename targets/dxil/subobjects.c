/* subobjects.c: what the source says of its pipeline: root signatures, and a library's subobjects.
 */
#include "targets/dxil/root_signature.h"
#include "targets/dxil/shader.h"

void check_resources_bound(struct context *context, const struct root_signature *signature,
                           const struct program *program)
{
    VEC(struct register_use) uses = {0};
    for (enum resource_class class = 0; class < CLASS_COUNT; class ++) {
        VEC_FOR_EACH (item, &program->resources[class]) {
            const struct resource *resource = *item;
            bool needs_table = kind_is_typed(resource->kind) || resource_has_counter(resource) ||
                               resource->kind == KIND_TEXTURE_BUFFER ||
                               resource->kind >= KIND_FEEDBACK_2D;
            source_loc loc = resource->global != NULL ? resource->global->loc : NO_LOC;
            VEC_PUSH(program->arena, &uses,
                     (struct register_use){resource->name, loc, register_letter(class),
                                           resource->space, resource->first,
                                           resource_last(resource), needs_table});
        }
    }
    root_signature_check_uses(context, signature, program->stage, uses.items, uses.count);
}

void read_root_signature(struct shader *shader)
{
    const struct program *program = shader->program;
    const struct ir_entry_point *entry = shader->entry;
    struct context *context = program->source->context;
    struct root_signature *signature =
        entry->root_signature == NULL
            ? NULL
            : root_signature_parse(context, entry->root_signature, entry->root_signature_loc,
                                   program->options.root_signature_version, false);
    if (signature == NULL)
        return;
    shader->root_signature.arena = shader->arena;
    root_signature_write(signature, &shader->root_signature);
    if (!is_library(program))
        check_resources_bound(context, signature, program);
}

static void serialize_root_signature(struct program *program, const struct subobject *source,
                                     struct buffer *out)
{
    struct root_signature *signature = root_signature_parse(
        program->source->context, source->fields[0].text, source->loc,
        program->options.root_signature_version, source->kind == SUBOBJECT_LOCAL_ROOT_SIGNATURE);
    out->arena = program->arena;
    if (signature != NULL)
        root_signature_write(signature, out);
}

/* Semicolons separate them. */
static void add_exports(struct program *program, text_list *names, const char *text)
{
    while (*text != '\0') {
        size_t length = strcspn(text, ";");
        if (length > 0)
            VEC_PUSH(program->arena, names, arena_text(program->arena, text, length));
        text += length + (text[length] == ';');
    }
}

static struct program_subobject translate(struct program *program, const struct subobject *source)
{
    static const uint8_t codes[SUBOBJECT_COUNT] = {
        [SUBOBJECT_STATE_OBJECT_CONFIG] = CODE_STATE_CONFIG,
        [SUBOBJECT_GLOBAL_ROOT_SIGNATURE] = CODE_GLOBAL_ROOT,
        [SUBOBJECT_LOCAL_ROOT_SIGNATURE] = CODE_LOCAL_ROOT,
        [SUBOBJECT_ASSOCIATION] = CODE_ASSOCIATION,
        [SUBOBJECT_SHADER_CONFIG] = CODE_SHADER_CONFIG,
        [SUBOBJECT_PIPELINE_CONFIG] = CODE_PIPELINE_CONFIG,
        [SUBOBJECT_PIPELINE_CONFIG_1] = CODE_PIPELINE_CONFIG_1,
        [SUBOBJECT_TRIANGLE_HIT_GROUP] = CODE_HIT_GROUP,
        [SUBOBJECT_PROCEDURAL_HIT_GROUP] = CODE_HIT_GROUP,
    };
    struct program_subobject subobject = {.name = source->name, .code = codes[source->kind]};
    switch (subobject.code) {
    case CODE_GLOBAL_ROOT:
    case CODE_LOCAL_ROOT:
        serialize_root_signature(program, source, &subobject.root_signature);
        break;
    case CODE_ASSOCIATION:
        VEC_PUSH(program->arena, &subobject.names, source->fields[0].text);
        add_exports(program, &subobject.names, source->fields[1].text);
        break;
    case CODE_HIT_GROUP:
        subobject.words[0] = source->kind == SUBOBJECT_PROCEDURAL_HIT_GROUP;
        for (uint32_t i = 0; i < 3; i++)
            VEC_PUSH(program->arena, &subobject.names,
                     i < 2 + subobject.words[0] ? source->fields[i].text : "");
        break;
    default:
        for (uint32_t i = 0; subobject_info[source->kind].fields[i] != '\0'; i++)
            subobject.words[i] = source->fields[i].integer;
    }
    return subobject;
}

void read_subobjects(struct program *program)
{
    if (!is_library(program))
        return;
    VEC_FOR_EACH (source, &program->source->subobjects) {
        if (program->options.validator < 4)
            diag_error(program->diag, source->loc, "subobjects need -validator-version 1.4");
        VEC_PUSH(program->arena, &program->subobjects, translate(program, source));
    }
}
