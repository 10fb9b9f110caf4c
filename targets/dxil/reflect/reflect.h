/* reflect.h: what a container tells the application, beyond what the driver needs. */
#ifndef HLSL_DXIL_REFLECT_REFLECT_H
#define HLSL_DXIL_REFLECT_REFLECT_H

#include "targets/dxil/shader.h"

/* The module's named metadata, with the buffers' true types and the annotations of those. The
 * module's own is not changed. */
ll_named_list annotated_metadata(struct program *program);

/* The same, but with nothing added and no names of resources. */
ll_named_list anonymous_metadata(struct program *program);

/* That of a STAT part. */
ll_named_list statistics_metadata(struct program *program, const ll_named_list *annotated);

void write_json_reflection(struct program *program, struct buffer *out);

#endif
