/* response.h: arguments that are kept in files. */
#ifndef HLSL_DRIVER_OPTIONS_RESPONSE_H
#define HLSL_DRIVER_OPTIONS_RESPONSE_H

#include "driver/driver.h"

/* Appends `arguments` to `expanded`, with the words of the file in place of each @FILE. */
bool expand_response_files(struct driver *driver, const text_list *arguments, text_list *expanded);

#endif
