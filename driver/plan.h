/* plan.h: from options and a configuration to a request for the core, and to its product. */
#ifndef HLSL_DRIVER_PLAN_H
#define HLSL_DRIVER_PLAN_H

#include "driver/multilib/select.h"
#include "driver/options/normalize.h"
#include "driver/options/wishes.h"
#include "targets/compile.h"

struct plan {
    struct options options;
    struct normal_form form;
    struct selection selection;
    /* These are set by plan_request(). */
    const struct target *target;
    struct compile_request request;
};

/* Normalizes `plan->options` and selects. Error variants are left for selection_check(). */
bool plan_select(struct driver *driver, const struct config *config, struct plan *plan);

/* The same, for a variant's own options followed by `arguments`. */
bool plan_select_variant(struct driver *driver, const struct config *config,
                         const struct variant *variant, const text_list *arguments,
                         struct plan *plan);

/* Completes a plan that has been through selection. */
bool plan_request(struct driver *driver, const struct config *config, struct plan *plan);

/* The folders of the selected layers, first to last. */
text_list plan_layers(struct driver *driver, const struct plan *plan);

/* The user's folders, then the layers' from last to first. */
text_list plan_include_dirs(struct driver *driver, const struct plan *plan);

struct product {
    struct buffer output;
    struct side_outputs sides;
    text_list files_read;
    bool out_of_memory;
    uint64_t phase_nanoseconds[PHASE_COUNT];
};

/* Moves a result, with its diagnostics, to the driver's arena. Returns whether it is a success. */
bool take_product(struct driver *driver, struct compile_result *result, struct product *product);

/* Calls the core, and takes its product. */
bool plan_compile(struct driver *driver, const struct plan *plan, struct product *product);

#endif
