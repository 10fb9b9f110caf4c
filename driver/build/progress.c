/* progress.c: draws the progress on the standard error. */
#include "driver/build/progress.h"

#include "compiler/support/os.h"

#include <stdio.h>
#include <stdlib.h>

#define ERASE_LINE "\r\033[K"
#define FULL_BAR "####################" /* a line that wrapped could not be erased */

enum {
    BAR_WIDTH = sizeof FULL_BAR - 1,
    TERMINAL_PERIOD_MS = 100,
    LOG_PERIOD_MS = 2000,
};

void progress_begin(struct progress *progress, uint32_t total)
{
    uint64_t now = os_nanoseconds();
    const char *terminal = getenv("TERM");
    *progress = (struct progress){
        .started_at = now,
        .shown_at = now,
        .total = total,
        .is_terminal =
            os_is_terminal(OS_STDERR) && (terminal == NULL || !text_equal(terminal, "dumb")),
    };
}

void progress_show(struct progress *progress)
{
    uint64_t now = os_nanoseconds();
    uint64_t period = progress->is_terminal ? TERMINAL_PERIOD_MS : LOG_PERIOD_MS;
    if (progress->done == 0 || (now - progress->shown_at) / 1000000 < period)
        return;
    double share = (double)progress->done / progress->total;
    unsigned left =
        (unsigned)((double)(now - progress->started_at) / 1e9 * (1 - share) / share) + 1;
    char bar[sizeof ERASE_LINE "[" FULL_BAR "] "] = "", failures[32] = "", line[160];
    if (progress->is_terminal)
        snprintf(bar, sizeof bar, ERASE_LINE "[%-*.*s] ", BAR_WIDTH, (int)(share * BAR_WIDTH),
                 FULL_BAR);
    if (progress->failed > 0)
        snprintf(failures, sizeof failures, ", %u failed", progress->failed);
    snprintf(line, sizeof line, "%s%u of %u jobs%s, %u:%02u left%s", bar, progress->done,
             progress->total, failures, left / 60, left % 60, progress->is_terminal ? "" : "\n");
    os_write_stream(OS_STDERR, line, strlen(line));
    progress->shown_at = now;
    progress->is_drawn = progress->is_terminal;
}

void progress_erase(struct progress *progress)
{
    if (progress->is_drawn)
        os_write_stream(OS_STDERR, ERASE_LINE, strlen(ERASE_LINE));
    progress->is_drawn = false;
}
