/* packer.h: an SDK while its files are gathered. */
#ifndef HLSL_DRIVER_SDK_PACKER_H
#define HLSL_DRIVER_SDK_PACKER_H

#include "driver/sdk/sdk.h"

struct packer {
    struct driver *driver;
    struct arena *arena;
    const char *archive_path;
    text_list roots; /* the first becomes the SDK's library root, and the others folders in it */
    sdk_file_list files;
};

/* package.c. `path` is within the SDK. */
void add_bytes(struct packer *packer, const char *path, const void *bytes, size_t size);
bool add_file(struct packer *packer, const char *source, const char *path);

/* tools.c. Due after the configuration, which it copies. */
bool add_tools(struct packer *packer);

#endif
