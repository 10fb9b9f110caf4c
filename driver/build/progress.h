/* progress.h: how far a build is, as a bar on a terminal or as lines in a log. */
#ifndef HLSL_DRIVER_BUILD_PROGRESS_H
#define HLSL_DRIVER_BUILD_PROGRESS_H

#include "compiler/support/base.h"

struct progress {
    uint64_t started_at, shown_at;
    uint32_t done, failed, total;
    bool is_terminal, is_drawn;
};

void progress_begin(struct progress *progress, uint32_t total);

/* Does nothing if it was shown a moment ago. */
void progress_show(struct progress *progress);

/* Due before anything else is written. */
void progress_erase(struct progress *progress);

#endif
