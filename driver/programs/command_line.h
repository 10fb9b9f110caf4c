/* command_line.h: what the programs that take the compiler's options share. */
#ifndef HLSL_DRIVER_PROGRAMS_COMMAND_LINE_H
#define HLSL_DRIVER_PROGRAMS_COMMAND_LINE_H

#include "driver/options/options.h"
#include "driver/programs/program.h"

/* Expands response files into the driver's arguments, and reads those. */
bool read_command_line(struct driver *driver, const text_list *given,
                       struct presentation *presentation, struct options *options);

/* Whether the driver's arguments ask for the usage or the version, which it then prints. */
bool answer_help(struct driver *driver, const char *name, const char *usage);

/* All of hlsl-driver, but for how it loads a plug-in. */
program_body run_compiler;

/* For a program that is linked dynamically. */
symbol_loader load_symbol_here;

#endif
