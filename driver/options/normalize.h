/* normalize.h: options, checked against a configuration's profiles and targets, as the flags that
 * select libraries. Every spelling and order of one request gives the same flags. */
#ifndef HLSL_DRIVER_OPTIONS_NORMALIZE_H
#define HLSL_DRIVER_OPTIONS_NORMALIZE_H

#include "driver/multilib/config.h"
#include "driver/options/options.h"

struct normal_form {
    const struct shader_model *model;
    const struct target_entry *target;
    struct target_settings settings;
    uint32_t default_option_count; /* the first of the settings' options are the configuration's */
    uint32_t language;
    bool root_signature_only;      /* -T rootsig_1_1, which names no stage and no model */
    bool stage_given, model_given; /* if not, the configuration's first stands in */
    bool stage_too_new;            /* the reason for a failure: the model lacks the stage */
    text_list flags;               /* with the attributes */
};

bool options_normalize(struct driver *driver, const struct config *config,
                       const struct options *options, struct normal_form *form);

#endif
