/* survey.h: selection over every set of options that a configuration can tell apart. */
#ifndef HLSL_DRIVER_COMMANDS_SURVEY_H
#define HLSL_DRIVER_COMMANDS_SURVEY_H

#include "driver/plan.h"

enum {
    SURVEY_LIMIT = 100000,
    SURVEY_EXAMPLES = 5,
};

struct variant_record {
    bool selected;
    const struct variant *beaten_by; /* in its group, on some occasion when it matched */
};

struct survey {
    uint32_t tried;
    bool complete;                   /* false if the limit cut it short */
    struct variant_record *variants; /* one for each */
    text_list given, flags;          /* all that any selection had, sorted */
    uint32_t uncovered;              /* sets with neither a layer nor an Error */
    text_list uncovered_examples;    /* as command lines */
};

/* Fails only if a pattern runs away. */
bool survey_config(struct driver *driver, const struct config *config, struct survey *survey);

#endif
