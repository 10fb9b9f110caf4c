/* select.h: from flags to variants, by clang's rules. */
#ifndef HLSL_DRIVER_MULTILIB_SELECT_H
#define HLSL_DRIVER_MULTILIB_SELECT_H

#include "driver/multilib/config.h"

typedef VEC(const struct variant *) variant_list;

struct mapping_outcome {
    bool fired;
    const char *matched; /* the flag that its pattern matched, or NULL */
};

struct selection {
    text_list given; /* what the mappings saw, sorted */
    text_list flags; /* those and what the mappings added, sorted */
    text_list defines;
    struct mapping_outcome *mappings; /* one for each */
    const struct variant **winners;   /* by group; NULL where none matched */
    variant_list layers, errors;      /* in the file's order */
};

/* Fails only if a custom value is undeclared or a pattern runs away. */
bool multilib_select(struct driver *driver, const struct config *config, const text_list *flags,
                     const text_list *custom_values, struct selection *selection);

bool variant_matches(const struct variant *variant, const text_list *flags);
bool selection_has(const struct selection *selection, const struct variant *variant);

/* Why a variant was not selected, or NULL if it was. */
const char *selection_loss(struct arena *arena, const struct config *config,
                           const struct selection *selection, const struct variant *variant);

/* The same, or the message of an Error variant: why it cannot be built under this selection. */
const char *selection_refusal(struct arena *arena, const struct config *config,
                              const struct selection *selection, const struct variant *variant);

/* Reports each Error variant that remains, and returns whether there was none. */
bool selection_check(struct driver *driver, const struct selection *selection);

/* Its Dir, or its Error in quotes. */
const char *variant_label(struct arena *arena, const struct variant *variant);

/* The variants that -print-multi-lib lists, and the options that each is built with. */
variant_list built_variants(struct arena *arena, const struct config *config);
text_list variant_args(struct arena *arena, const struct variant *variant);

/* Refuses a Dir that would lead out of an output folder. */
bool check_built_dir(struct driver *driver, const struct variant *variant);

/* Those that one of `dirs` names or holds; all of them if there are no `dirs`. */
bool narrow_variants(struct driver *driver, variant_list *variants, const text_list *dirs);

#endif
