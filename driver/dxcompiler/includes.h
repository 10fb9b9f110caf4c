/* includes.h: IDxcIncludeHandler, ours and the caller's. */
#ifndef HLSL_DRIVER_DXCOMPILER_INCLUDES_H
#define HLSL_DRIVER_DXCOMPILER_INCLUDES_H

#include "driver/dxcompiler/blob.h"
#include "driver/pool/hlsl.h"

/* Ours, which reads the disk. */
void *disk_handler_new(void);
bool is_disk_handler(void *handler);

/* `code_page` may be NULL. */
hresult load_file(const wchar_t *path, const uint32_t *code_page, void **blob);

/* What a handler has given for one job. Many give nothing when asked for a name again. */
struct includes {
    void *handler;
    const char *binary_paths[2]; /* of files that are not text, or NULL */
    struct loaded_file *loaded;
};

hlsl_include_handler includes_answer; /* whose context is such a struct */
void includes_free(struct includes *includes);

#endif
