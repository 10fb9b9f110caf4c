/* describe.h: the JSON members that queries and manifests share. */
#ifndef HLSL_DRIVER_COMMANDS_DESCRIBE_H
#define HLSL_DRIVER_COMMANDS_DESCRIBE_H

#include "compiler/support/json_writer.h"
#include "driver/plan.h"

/* "triple", "flags", "attributes", "defines" and "layers". */
void describe_selection(struct json_writer *json, const struct plan *plan);

/* "variants", each with its "dir" and "args". */
void describe_variants(struct json_writer *json, const variant_list *variants);

/* "file", "line" and "column". */
void describe_place(struct json_writer *json, const struct place *place);

/* One line for each, as -print-multi-lib prints them. */
void put_variant_lines(struct buffer *out, const variant_list *variants);

#endif
