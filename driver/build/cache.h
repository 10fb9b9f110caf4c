/* cache.h: what earlier builds found out. The folder v1 holds each object under its digest, and for
 * each recipe a log of input sets, traces and outcomes. Logs are only added to or replaced whole,
 * and all that is read is checked, so builds can share a cache and be killed at any moment. */
#ifndef HLSL_DRIVER_BUILD_CACHE_H
#define HLSL_DRIVER_BUILD_CACHE_H

#include "driver/build/build.h"

#define DAMAGED_ENTRY "its entry in the cache is damaged or incomplete"

/* Fills the build's tables from the recipe's log, once. */
void cache_load(struct build *build, const struct recipe *recipe);

/* Whether the outcome is known or on its way. Reads its object, if that is still to be done. */
bool cache_confirm(struct build *build, struct outcome *outcome);

void cache_store_trace(struct build *build, const struct family *family, uint64_t mask,
                       const struct trace *trace);
void cache_store_outcome(struct build *build, const struct recipe *recipe,
                         const struct trace *trace);

/* Removes what has been unused for longest, until the cache is within its limit. */
void cache_trim(struct build *build);

void family_add_mask(struct build *build, struct family *family, uint64_t mask);

/* inputs.c */
struct input_set *keep_inputs(struct build *build, const char *texts, size_t size, bool *is_new);

/* How the disk differs from one input, or from any of a set; NULL if it does not. */
const char *input_change(struct build *build, const char *input);
const char *inputs_change(struct build *build, const struct input_set *inputs);

#define FOR_EACH_INPUT(input, set)                                               \
    for (const char *input = (set)->texts; (input) < (set)->texts + (set)->size; \
         (input) += strlen(input) + 1)

#endif
