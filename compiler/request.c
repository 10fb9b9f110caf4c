/* request.c: look-ups in a request. */
#include "compiler/request.h"

#define AS_SPELLING(name, spelling) spelling,
static const char stage_spellings[STAGE_COUNT][14] = {STAGES(AS_SPELLING)};
#undef AS_SPELLING

const char *stage_name(enum stage stage)
{
    return stage_spellings[stage];
}

enum stage stage_named(const char *spelling)
{
    unsigned stage = 0;
    while (stage < STAGE_COUNT && !text_equal(stage_spellings[stage], spelling))
        stage++;
    return (enum stage)stage;
}

const struct target_option *target_option(const struct target_settings *settings, const char *name)
{
    for (uint32_t i = settings->options.count; i-- > 0;)
        if (text_equal(settings->options.items[i].name, name))
            return &settings->options.items[i];
    return NULL;
}

static void add_option(struct arena *arena, target_option_list *list, const char *name,
                       const char *value)
{
    VEC_PUSH(arena, list, (struct target_option){name, {value}, value != NULL});
}

target_option_list options_with_source(struct arena *arena, const struct compile_request *request)
{
    target_option_list list = {0};
    VEC_FOR_EACH (option, &request->target.options)
        VEC_PUSH(arena, &list, *option);
    add_option(arena, &list, "HV",
               request->language == LANGUAGE_202X ? "202x"
                                                  : arena_printf(arena, "%u", request->language));
    VEC_FOR_EACH (define, &request->defines)
        add_option(arena, &list, "D", *define);
    for (uint32_t i = 0; i < request->own_include_count; i++)
        add_option(arena, &list, "I", request->include_dirs.items[i]);
    if (request->root_signature_macro != NULL)
        add_option(arena, &list, "rootsig-define", request->root_signature_macro);
    if (request->flow != FLOW_DEFAULT)
        add_option(arena, &list, request->flow == FLOW_AVOID ? "Gfa" : "Gfp", NULL);
    if (request->row_major)
        add_option(arena, &list, "Zpr", NULL);
    if (request->legacy_macro_expansion)
        add_option(arena, &list, "flegacy-macro-expansion", NULL);
    if (request->backward_compatible)
        add_option(arena, &list, "Gec", NULL);
    return list;
}
