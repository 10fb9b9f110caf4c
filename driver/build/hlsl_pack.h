/* hlsl_pack.h: finds shaders in the pack that hlsl-build writes. The library allocates nothing,
 * keeps no state and needs only <string.h>. Any thread may call it at any time. */
#ifndef HLSL_PACK_H
#define HLSL_PACK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hlsl_pack_status {
    HLSL_PACK_OK = 0,
    HLSL_PACK_DAMAGED = 1,
    HLSL_PACK_WRONG_VERSION = 2,
    HLSL_PACK_NO_PERMUTATION = 3,
    HLSL_PACK_NO_VARIANT = 4 /* the permutation is there, but not for this device */
} hlsl_pack_status;

typedef struct hlsl_pack {
    const unsigned char *bytes;
    size_t size;
} hlsl_pack;

#define HLSL_PACK_VERSION_OF(major, minor) ((uint32_t)(major) << 8 | (uint32_t)(minor))

typedef struct hlsl_pack_device {
    const char *api;       /* a back end's name: "dxil" or "spirv" */
    uint32_t api_version;  /* Vulkan's; zero stands for the newest */
    uint32_t shader_model; /* likewise */
    int has_16bit_types;
} hlsl_pack_device;

typedef struct hlsl_pack_shader {
    const void *bytes; /* within the pack, a multiple of four bytes from its start */
    size_t size;
    const char *variant;
} hlsl_pack_shader;

/* The bytes are not copied. Whatever they hold, nothing outside them is ever read. */
hlsl_pack_status hlsl_pack_open(hlsl_pack *pack, const void *bytes, size_t size);

/* `defines` has a NAME=VALUE for each axis that the permutation defines, in any order. */
hlsl_pack_status hlsl_pack_find(const hlsl_pack *pack, const char *name, const char *const *defines,
                                size_t define_count, const hlsl_pack_device *device,
                                hlsl_pack_shader *shader);

#ifdef __cplusplus
}
#endif

#endif
