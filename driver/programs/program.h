/* program.h: the start and the end that the programs share. */
#ifndef HLSL_DRIVER_PROGRAMS_PROGRAM_H
#define HLSL_DRIVER_PROGRAMS_PROGRAM_H

#include "driver/driver.h"

/* How diagnostics are shown. The program may change it. */
struct presentation {
    enum diag_format format;
    bool color_is_chosen, color;
    const char *file; /* or NULL for the standard error */
};

typedef bool program_body(struct driver *driver, const text_list *arguments,
                          struct presentation *presentation);

/* Runs the body, prints its output and diagnostics, and returns the exit status. */
int program_run(const char *name, int argc, const char **argv, program_body *body);

#endif
