/* sdk.h: an SDK is an installation's prefix, with one flat configuration and a manifest. */
#ifndef HLSL_DRIVER_SDK_SDK_H
#define HLSL_DRIVER_SDK_SDK_H

#include "driver/plan.h"

#define SDK_FOLDER "hlsl-sdk"
#define SDK_MANIFEST "manifest.json"
#define SDK_FORMAT "hlsl-sdk"

struct sdk_file {
    const char *path; /* within the SDK */
    const void *bytes;
    size_t size;
    bool is_program;
};

typedef VEC(struct sdk_file) sdk_file_list;

bool sdk_package(struct driver *driver, const struct config *config, const struct options *options);

/* Compiles every definition of the layers that each variant can select. */
bool sdk_check_libraries(struct driver *driver, const struct config *config,
                         const variant_list *variants);

/* The format follows from the ending of `path`. */
bool sdk_check_archive_name(struct driver *driver, const char *path);
bool sdk_make_archive(struct driver *driver, const char *path, const sdk_file_list *files,
                      struct buffer *archive);

bool sdk_verify(struct driver *driver, const char *folder);

/* `folder`, or the SDK that was unpacked into it. NULL after an error. */
const char *sdk_find(struct driver *driver, const char *folder);

/* Appends the paths, from `folder`, of the files at any depth below it, but for hidden ones. */
bool list_tree(struct driver *driver, const char *folder, text_list *paths);

#endif
