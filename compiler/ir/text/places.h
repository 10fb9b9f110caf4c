/* places.h: places in the source, which the text keeps for a module with debug information.
 * `<2+140>` is byte 140 of the second source, and `<2+140 in 3>` is that place in the third scope.
 */
#ifndef HLSL_IR_TEXT_PLACES_H
#define HLSL_IR_TEXT_PLACES_H

#include "compiler/ir/text/reader.h"

struct place_printer {
    struct buffer *out;
    const struct ir_module *module;
    struct map numbers; /* of the sources, by their first place */
};

void ir_print_string(struct buffer *out, const char *text, size_t size);

/* Prints the sources and the scopes, after which places can be printed. */
void print_sources(struct place_printer *p);

/* With a blank after it; nothing for NO_LOC, or without debug information. */
void print_place(struct place_printer *p, source_loc loc);

void read_sources(struct reader *r);

/* Without debug information, the place in the text itself. */
source_loc read_source_place(struct reader *r);

#endif
