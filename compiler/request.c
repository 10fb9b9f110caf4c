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
