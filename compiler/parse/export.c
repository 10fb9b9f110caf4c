/* export.c: the shaders and functions that a library offers. */
#include "compiler/parse/internal.h"

static bool has_modifier(const struct decl *function, uint32_t modifier)
{
    return function->annotations->modifiers & modifier;
}

/* STAGE_LIBRARY if it is no shader. An attribute that only one stage has implies that stage. */
static enum stage stage_of(const struct decl *function)
{
    static const struct {
        uint8_t attribute, stage;
    } implied[] = {
        {ATTRIBUTE_MAX_VERTEX_COUNT, STAGE_GEOMETRY},
        {ATTRIBUTE_PATCH_CONSTANT_FUNC, STAGE_HULL},
        {ATTRIBUTE_DOMAIN, STAGE_DOMAIN},
        {ATTRIBUTE_CLIP_PLANES, STAGE_VERTEX},
        {ATTRIBUTE_EARLY_DEPTH_STENCIL, STAGE_PIXEL},
    };
    const struct attribute *attributes = function->annotations->attributes;
    const struct attribute *shader = attribute_find(attributes, ATTRIBUTE_SHADER);
    if (shader != NULL)
        return stage_named(shader->arguments[0].text);
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        if (attribute_find(attributes, implied[i].attribute) != NULL)
            return implied[i].stage;
    return STAGE_LIBRARY;
}

static void export_function(struct parser *parser, struct decl *function, const char *name)
{
    add_entry(parser, function, stage_of(function), name);
}

static void export_by_linkage(struct parser *parser)
{
    const struct target_settings *target = &parser->sema->request->target;
    const struct target_option *linkage = target_option(target, "default-linkage");
    bool only_shaders = target_option(target, "export-shaders-only") != NULL;
    bool is_external = linkage != NULL ? text_equal(linkage->values[0], "external")
                                       : target_option(target, OFFLINE_LIBRARY) != NULL;
    struct map shaders = {0};
    VEC_FOR_EACH (item, &parser->defined_functions) {
        struct decl *function = *item;
        const struct attribute *attributes = function->annotations->attributes;
        if (stage_of(function) != STAGE_LIBRARY) {
            const struct decl *earlier = map_get(&shaders, function->name);
            if (earlier != NULL)
                report_redefinition(parser, function->loc, earlier);
            map_put(parser->arena, &shaders, function->name, function);
            export_function(parser, function, NULL);
            continue;
        }
        const struct attribute *threads = attribute_find(attributes, ATTRIBUTE_NUM_THREADS);
        if (threads != NULL)
            diag_warning(parser->diag, threads->loc, "misplaced-attributes",
                         "'numthreads' is ignored in a library without a 'shader' attribute");
        bool is_internal =
            has_modifier(function, MODIFIER_STATIC) || function->definition->is_inline;
        if (!only_shaders &&
            (has_modifier(function, MODIFIER_EXPORT) || (is_external && !is_internal)))
            export_function(parser, function, NULL);
    }
}

static bool is_exported(const struct parser *parser, const struct decl *function, const char *name)
{
    VEC_FOR_EACH (entry, &parser->program->entries) {
        if (entry->function == function &&
            (name == NULL ? entry->name == NULL
                          : entry->name != NULL && text_equal(entry->name, name)))
            return true;
    }
    return false;
}

/* Every overload of `source` is exported as `name`. */
static void export_as(struct parser *parser, const char *source, const char *name)
{
    name_id id = name_of(parser->names, source);
    bool is_found = false;
    name = text_equal(source, name) ? NULL : name;
    VEC_FOR_EACH (function, &parser->defined_functions) {
        is_found |= (*function)->name == id;
        if ((*function)->name == id && !is_exported(parser, *function, name))
            export_function(parser, *function, name);
    }
    if (!is_found)
        diag_error(parser->diag, parser->main_start, "-exports names '%s', which is not defined%s",
                   source, suggest_name(parser, parser->global_scope, id, false));
}

/* Cuts `*text` at the separator, and moves it to what follows, or to NULL. */
static char *take_part(char **text, char separator)
{
    char *part = *text;
    *text = strchr(part, separator);
    if (*text != NULL)
        *(*text)++ = '\0';
    return part;
}

/* `name;first,second=source` */
static void export_listed(struct parser *parser, const char *list)
{
    for (char *items = arena_text(parser->arena, list, strlen(list)); items != NULL;) {
        char *source = take_part(&items, ';');
        for (char *names = take_part(&source, '='); names != NULL;) {
            const char *name = take_part(&names, ',');
            if (name[0] != '\0')
                export_as(parser, source != NULL ? source : name, name);
        }
    }
}

void find_exports(struct parser *parser)
{
    bool is_listed = false;
    VEC_FOR_EACH (option, &parser->sema->request->target.options) {
        if (text_equal(option->name, "exports")) {
            export_listed(parser, option->values[0]);
            is_listed = true;
        }
    }
    if (!is_listed)
        export_by_linkage(parser);
}
