/* options.h: a command line, read but not yet checked against a configuration. */
#ifndef HLSL_DRIVER_OPTIONS_OPTIONS_H
#define HLSL_DRIVER_OPTIONS_OPTIONS_H

#include "compiler/request.h"
#include "driver/driver.h"
#include "driver/options/table.h"

struct options {
    /* The last value of each option: "" for one that takes none, NULL if it was not given. */
    const char *last[DRIVER_OPTION_COUNT];
    const char *input;

    /* The options that add up, in the order given. */
    text_list defines, include_dirs, warnings, variants, custom_flags, multi_flags;
    target_option_list target_options;
};

/* Reads arguments whose response files have been expanded. The result points into them. */
bool options_parse(struct driver *driver, const text_list *arguments, struct options *options);

/* As DXC's library does, it passes over options whose value is empty, and every source but the
 * last. It empties those arguments, and the source's and any `--` too. */
bool options_parse_leniently(struct driver *driver, text_list *arguments, struct options *options);

static inline bool option_given(const struct options *options, enum option_id id)
{
    return options->last[id] != NULL;
}

static inline const char *option_or(const struct options *options, enum option_id id,
                                    const char *otherwise)
{
    return option_given(options, id) ? options->last[id] : otherwise;
}

static inline bool options_ask_for_rule(const struct options *options)
{
    return option_given(options, OPTION_ONLY_DEPENDENCIES) ||
           option_given(options, OPTION_DEPENDENCIES) ||
           option_given(options, OPTION_DEPENDENCY_FILE);
}

static inline bool options_choose_config(const struct options *options)
{
    return option_given(options, OPTION_CONFIG) || option_given(options, OPTION_SYSROOT);
}

#endif
