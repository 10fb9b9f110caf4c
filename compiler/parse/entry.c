/* entry.c: the entry point, its patch function, and the attributes that they must have. */
#include "compiler/parse/internal.h"
#include "compiler/support/suggest.h"

enum {
    MAX_GROUP_SIZE = 1024
};

static const struct {
    uint8_t stage, attribute;
} required_attributes[] = {
    {STAGE_COMPUTE, ATTRIBUTE_NUM_THREADS},        {STAGE_MESH, ATTRIBUTE_NUM_THREADS},
    {STAGE_MESH, ATTRIBUTE_OUTPUT_TOPOLOGY},       {STAGE_AMPLIFICATION, ATTRIBUTE_NUM_THREADS},
    {STAGE_GEOMETRY, ATTRIBUTE_MAX_VERTEX_COUNT},  {STAGE_DOMAIN, ATTRIBUTE_DOMAIN},
    {STAGE_HULL, ATTRIBUTE_PATCH_CONSTANT_FUNC},   {STAGE_HULL, ATTRIBUTE_OUTPUT_TOPOLOGY},
    {STAGE_HULL, ATTRIBUTE_OUTPUT_CONTROL_POINTS},
};

static bool is_candidate(const struct decl *decl)
{
    return decl->kind == DECL_FUNCTION && (decl->flags & DECL_IS_DEFINED);
}

static struct decl *find_named_entry(struct parser *parser, const char *name)
{
    struct decl *found = NULL;
    struct decl *overloads =
        find_declared(parser, parser->global_scope, name_of(parser->names, name));
    for (struct decl *decl = overloads; decl != NULL; decl = decl->next_overload) {
        if (is_candidate(decl) && found != NULL) {
            diag_error(parser->diag, found->loc, "the entry point '%s' is overloaded", name);
            diag_note(parser->diag, decl->loc, "another definition is here");
            return NULL;
        }
        if (is_candidate(decl))
            found = decl;
    }
    if (found != NULL)
        return found;
    source_loc loc = overloads != NULL ? overloads->loc : parser->main_start;
    diag_error(parser->diag, loc, "the entry point '%s' is not defined%s", name,
               suggest_name(parser, parser->global_scope, name_of(parser->names, name), false));
    return NULL;
}

static void check_stage(struct parser *parser, const struct decl *entry, enum stage stage)
{
    const struct attribute *attributes = entry->annotations->attributes;
    for (const struct attribute *it = attributes; it != NULL; it = it->next) {
        if (it->kind == ATTRIBUTE_SHADER && stage_named(it->arguments[0].text) != stage) {
            diag_error(parser->diag, it->loc,
                       "'%s' is declared as a %s shader, but the profile is for a %s shader",
                       spelled(parser, entry->name), it->arguments[0].text, stage_name(stage));
            return;
        }
    }
    for (const struct attribute *it = attributes; it != NULL; it = it->next) {
        if (it->kind >= ATTRIBUTE_NODE_LAUNCH && it->kind <= ATTRIBUTE_NODE_ID &&
            stage != STAGE_NODE)
            diag_error(parser->diag, it->loc, "'%s' is only for a node shader",
                       attribute_info[it->kind].spelling);
    }
    for (size_t i = 0; i < COUNT_OF(required_attributes); i++) {
        enum attribute_kind kind = required_attributes[i].attribute;
        if (required_attributes[i].stage == stage && attribute_find(attributes, kind) == NULL)
            diag_error(parser->diag, entry->loc, "a %s shader needs the attribute '%s'",
                       stage_name(stage), attribute_info[kind].spelling);
    }
}

uint64_t group_size(const struct attribute *threads)
{
    uint64_t size = 1;
    for (uint32_t i = 0; i < threads->count; i++)
        size *= (uint64_t)MIN(threads->arguments[i].integer, MAX_GROUP_SIZE + 1);
    return size;
}

static void check_thread_attributes(struct parser *parser, const struct decl *entry,
                                    enum stage stage)
{
    const struct target_settings *target = &parser->sema->request->target;
    const struct attribute *attributes = entry->annotations->attributes;
    const struct attribute *threads = attribute_find(attributes, ATTRIBUTE_NUM_THREADS);
    if (threads != NULL && (group_size(threads) == 0 || group_size(threads) > MAX_GROUP_SIZE))
        diag_error(parser->diag, threads->loc, "a group must have between 1 and %d threads",
                   MAX_GROUP_SIZE);

    const struct attribute *wave = attribute_find(attributes, ATTRIBUTE_WAVE_SIZE);
    if (wave == NULL)
        return;
    uint32_t minor = wave->count > 1 ? 8 : 6;
    if (stage != STAGE_COMPUTE && stage != STAGE_NODE)
        diag_error(parser->diag, wave->loc, "only a compute shader or a node can have a wave size");
    else if (target->shader_model < SHADER_MODEL(6, minor))
        diag_error(parser->diag, wave->loc, "%s needs shader model 6.%u",
                   wave->count > 1 ? "a range of wave sizes" : "a wave size", minor);
}

static void check_signature(struct parser *parser, const struct decl *function)
{
    const char *where = "a shader's inputs and outputs";
    check_short_vectors(parser->sema, function->loc, function->type, where);
    VEC_FOR_EACH (parameter, &function->members)
        check_short_vectors(parser->sema, (*parameter)->loc, (*parameter)->type, where);
}

/* Zero if it has no such parameter. */
static uint32_t patch_length(const struct decl *function, bool is_output)
{
    VEC_FOR_EACH (parameter, &function->members) {
        const struct type *type = (*parameter)->type;
        if (type->kind == TYPE_PATCH && type->variety == is_output)
            return type->length;
    }
    return 0;
}

static void check_patch_length(struct parser *parser, const struct decl *function, bool is_output,
                               uint32_t expected)
{
    uint32_t length = patch_length(function, is_output);
    if (length != 0 && expected != 0 && length != expected)
        diag_error(parser->diag, function->loc,
                   "the %s patch of '%s' has %u points, but the shader's has %u",
                   is_output ? "output" : "input", spelled(parser, function->name), length,
                   expected);
}

static bool is_tess_factor(const struct decl *decl)
{
    const char *semantic = decl->annotations->semantic;
    if (semantic != NULL && text_equal_ignoring_case(semantic, "SV_TessFactor"))
        return true;
    if (decl->type->kind == TYPE_STRUCT) {
        VEC_FOR_EACH (field, &decl->type->decl->members) {
            if (is_tess_factor(*field))
                return true;
        }
    }
    return false;
}

static bool gives_tess_factors(const struct decl *function)
{
    VEC_FOR_EACH (parameter, &function->members) {
        if (((*parameter)->annotations->modifiers & MODIFIER_OUT) && is_tess_factor(*parameter))
            return true;
    }
    return is_tess_factor(function);
}

/* Among overloads, it is the last that gives tessellation factors. */
static struct decl *find_patch_function(struct parser *parser, const struct decl *entry)
{
    const struct attribute *attributes = entry->annotations->attributes;
    const struct attribute *attribute = attribute_find(attributes, ATTRIBUTE_PATCH_CONSTANT_FUNC);
    name_id name = name_of(parser->names, attribute->arguments[0].text);
    struct decl *found = NULL;
    for (struct decl *decl = find_declared(parser, parser->global_scope, name); decl != NULL;
         decl = decl->next_overload) {
        if (is_candidate(decl) &&
            (found == NULL || (!gives_tess_factors(found) && gives_tess_factors(decl))))
            found = decl;
    }
    if (found == NULL) {
        diag_error(parser->diag, attribute->loc, "the patch function '%s' is not defined%s",
                   spelled(parser, name), suggest_name(parser, parser->global_scope, name, false));
        return NULL;
    }
    const struct attribute *points = attribute_find(attributes, ATTRIBUTE_OUTPUT_CONTROL_POINTS);
    check_signature(parser, found);
    check_patch_length(parser, found, false, patch_length(entry, false));
    check_patch_length(parser, found, true, (uint32_t)points->arguments[0].integer);
    return found;
}

void add_entry(struct parser *parser, struct decl *function, enum stage stage, const char *name)
{
    struct program_entry entry = {.stage = stage, .function = function, .name = name};
    uint32_t errors = parser->diag->error_count;
    if (stage != STAGE_LIBRARY) {
        check_stage(parser, function, stage);
        check_thread_attributes(parser, function, stage);
        check_signature(parser, function);
        check_payload_parameter(parser, function, stage);
    }
    if (stage == STAGE_NODE)
        check_node(parser, function);
    if (stage == STAGE_HULL && parser->diag->error_count == errors)
        entry.patch_function = find_patch_function(parser, function);
    VEC_PUSH(parser->arena, &parser->program->entries, entry);
}

void find_entry_point(struct parser *parser)
{
    const struct compile_request *request = parser->sema->request;
    if (request->target.stage == STAGE_LIBRARY) {
        find_exports(parser);
        return;
    }
    struct decl *entry =
        request->entry_point != NULL ? find_named_entry(parser, request->entry_point) : NULL;
    if (entry != NULL)
        add_entry(parser, entry, request->target.stage, NULL);
}
