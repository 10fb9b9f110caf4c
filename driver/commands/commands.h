/* commands.h: what a command line can ask for. Each returns whether it succeeded. */
#ifndef HLSL_DRIVER_COMMANDS_COMMANDS_H
#define HLSL_DRIVER_COMMANDS_COMMANDS_H

#include "driver/plan.h"

bool run_compile(struct driver *driver, const struct config *config, const struct options *options);

/* hlsl-as */
bool run_assemble(struct driver *driver, const struct config *config,
                  const struct options *options);

/* -dumpbin */
bool run_inspect(struct driver *driver, const struct options *options);

/* `options` are what `arguments` gave. */
bool run_all_variants(struct driver *driver, const struct config *config,
                      const struct options *options, const text_list *arguments);

bool run_explain(struct driver *driver, const struct config *config, const struct plan *plan);
bool run_lint(struct driver *driver, const struct config *config, const struct options *options);

/* -print-multi-lib and the like: one, or each that the options hold. */
bool run_query(struct driver *driver, const struct config *config, const struct options *options,
               enum option_id query);
bool options_hold_query(const struct options *options);
bool run_queries(struct driver *driver, const struct config *config, const struct options *options);

#endif
