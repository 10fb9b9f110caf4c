/* wishes.h: which outputs the options ask for. */
#ifndef HLSL_DRIVER_OPTIONS_WISHES_H
#define HLSL_DRIVER_OPTIONS_WISHES_H

#include "driver/options/options.h"

/* The option that names its file. */
enum option_id side_option(enum side_output side);

enum goal options_goal(const struct options *options);

/* Whether a file is named for the object or for one of its side outputs. */
bool options_name_output(const struct options *options);

bool options_print_disassembly(const struct options *options);

/* Sets the request's input, its goal, its side outputs and what is attached to its object. */
void options_request_outputs(const struct options *options, struct compile_request *request);

/* `-Fd dir/` asks for a file in that folder, under the name that the object gives it. */
bool path_names_folder(const char *path);

enum diag_format options_diag_format(const struct options *options);

#endif
