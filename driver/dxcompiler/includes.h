/* includes.h: answers a worker's questions for files, from the caller's IDxcIncludeHandler. */
#ifndef HLSL_DRIVER_DXCOMPILER_INCLUDES_H
#define HLSL_DRIVER_DXCOMPILER_INCLUDES_H

#include "compiler/support/map.h"
#include "driver/dxcompiler/blob.h"
#include "driver/pool/hlsl.h"

struct handler_methods {
    struct unknown_methods unknown;
    hresult(COM_CALL *load)(void *self, const wchar_t *path, void **blob);
};

/* Of one job. Set the first two members, and leave the rest zero. */
struct includes {
    void *handler;
    const char *binary_paths[2]; /* of files that are not text, or NULL */

    /* What the handler has given. Many give nothing when asked for a name again. */
    struct arena arena;
    struct set by_name;
    struct loaded_file *newest;
};

hlsl_include_handler includes_answer; /* whose context is such a struct */
void includes_free(struct includes *includes);

#endif
