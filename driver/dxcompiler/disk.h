/* disk.h: files as blobs, and our own IDxcIncludeHandler, which reads them. */
#ifndef HLSL_DRIVER_DXCOMPILER_DISK_H
#define HLSL_DRIVER_DXCOMPILER_DISK_H

#include "driver/dxcompiler/com.h"

/* `code_page` may be NULL. */
hresult load_file(const wchar_t *path, const uint32_t *code_page, void **blob);

void *disk_handler_new(void);
bool is_disk_handler(void *handler);

#endif
