/* gpu_objects.h: the device, and the Vulkan objects behind a script's resources. None is ever
 * destroyed. */
#ifndef HLSL_TESTS_GPU_OBJECTS_H
#define HLSL_TESTS_GPU_OBJECTS_H

#include "tests/runner/gpu.h"

#define MUST(call) check_vulkan(call, #call)
void check_vulkan(VkResult result, const char *call);

struct gpu {
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
};

/* Opens it on first use. */
const struct gpu *the_gpu(void);

struct texel_format {
    char name[8];
    VkFormat format;
    uint32_t size;
};

/* Of 32-bit channels. */
const struct texel_format *plain_format(enum value_kind number, uint32_t components);

/* An image's content passes through `buffer`, before and after the shaders run. */
struct gpu_object {
    struct resource *resource;
    const struct texel_format *format;
    VkBuffer buffer;
    VkBufferView buffer_view;
    VkSampler sampler;
    VkImage image;
    VkImageView image_view;
    VkExtent3D extent;
    VkImageSubresourceRange range;
};

void make_buffer(struct gpu_object *object, size_t size);
void make_buffer_view(struct gpu_object *object, const struct texel_format *default_format);
void make_image(struct gpu_object *object, VkImageViewType view_type,
                const struct texel_format *default_format);
void make_sampler(struct gpu_object *object);

void record_upload(VkCommandBuffer commands, const struct gpu_object *object);
void record_download(VkCommandBuffer commands, const struct gpu_object *object);

#endif
