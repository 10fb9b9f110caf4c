/* suggest.h: the nearest of some names to a misspelled one, for "did you mean".
 * Start with `{.wanted = misspelled}`, offer each candidate, and read `best`. */
#ifndef HLSL_SUPPORT_SUGGEST_H
#define HLSL_SUPPORT_SUGGEST_H

#include "compiler/support/base.h"

struct suggestion {
    const char *wanted;
    const char *best; /* NULL while nothing is near enough; of equally near ones, the first */
    unsigned distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

#endif
