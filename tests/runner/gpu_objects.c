/* gpu_objects.c: making the device, buffers, images and samplers. */
#include "tests/runner/gpu_objects.h"

#include <stdlib.h>

static const struct texel_format formats[] = {
    {"r32f", VK_FORMAT_R32_SFLOAT, 4},
    {"rg32f", VK_FORMAT_R32G32_SFLOAT, 8},
    {"rgb32f", VK_FORMAT_R32G32B32_SFLOAT, 12},
    {"rgba32f", VK_FORMAT_R32G32B32A32_SFLOAT, 16},
    {"r32i", VK_FORMAT_R32_SINT, 4},
    {"rg32i", VK_FORMAT_R32G32_SINT, 8},
    {"rgb32i", VK_FORMAT_R32G32B32_SINT, 12},
    {"rgba32i", VK_FORMAT_R32G32B32A32_SINT, 16},
    {"r32u", VK_FORMAT_R32_UINT, 4},
    {"rg32u", VK_FORMAT_R32G32_UINT, 8},
    {"rgb32u", VK_FORMAT_R32G32B32_UINT, 12},
    {"rgba32u", VK_FORMAT_R32G32B32A32_UINT, 16},
    {"r16f", VK_FORMAT_R16_SFLOAT, 2},
    {"rg16f", VK_FORMAT_R16G16_SFLOAT, 4},
    {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT, 8},
    {"rgba8", VK_FORMAT_R8G8B8A8_UNORM, 4},
    {"r64i", VK_FORMAT_R64_SINT, 8},
    {"r64u", VK_FORMAT_R64_UINT, 8},
    {"d32f", VK_FORMAT_D32_SFLOAT, 4},
};

void check_vulkan(VkResult result, const char *call)
{
    if (result != VK_SUCCESS)
        test_fail("Vulkan error %d from %.*s", result, (int)strcspn(call, "("), call);
}

void gpu_preload(void)
{
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", true); /* waves of 8 lanes on every host */
    setenv("LP_NUM_THREADS", "1", true);           /* thread groups in order */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    uint32_t count;
    vkEnumerateInstanceExtensionProperties(NULL, &count, NULL);
}

static VkPhysicalDevice find_software_device(void)
{
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice devices[16];
    uint32_t count = COUNT_OF(devices);
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS ||
        vkEnumeratePhysicalDevices(instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
            return devices[i];
    }
    test_fail("lavapipe is missing (Debian: mesa-vulkan-drivers), or set VK_ICD_FILENAMES");
}

/* With every feature of Vulkan 1.3 that it has. */
static VkDevice open_device(VkPhysicalDevice physical)
{
    VkPhysicalDeviceVulkan13Features third = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features second = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &third};
    VkPhysicalDeviceVulkan11Features first = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &second};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &first};
    vkGetPhysicalDeviceFeatures2(physical, &features);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue};
    VkDevice device;
    MUST(vkCreateDevice(physical, &info, NULL, &device));
    return device;
}

const struct gpu *the_gpu(void)
{
    static struct gpu gpu;
    if (gpu.device == VK_NULL_HANDLE) {
        gpu.physical = find_software_device();
        gpu.device = open_device(gpu.physical);
        vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
        VkCommandPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        MUST(vkCreateCommandPool(gpu.device, &info, NULL, &gpu.pool));
    }
    return &gpu;
}

bool gpu_is_recent(void)
{
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(the_gpu()->physical, &properties);
    return properties.apiVersion >= VK_MAKE_API_VERSION(0, 1, 4, 0);
}

static const struct texel_format *format_among(const text_list *words,
                                               const struct texel_format *otherwise)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (has_word(words, formats[i].name))
            return &formats[i];
    return otherwise;
}

const struct texel_format *plain_format(enum value_kind number, uint32_t components)
{
    static const char suffixes[] = {
        [VALUE_SIGNED] = 'i', [VALUE_UNSIGNED] = 'u', [VALUE_FLOAT] = 'f'};
    const char *name = FORMAT("%.*s32%c", (int)components, "rgba", suffixes[number]);
    return format_among(WORDS(name), NULL);
}

/* All of a software device's memory is visible to the host. */
static VkDeviceMemory allocate(VkMemoryRequirements requirements)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements.size};
    VkDeviceMemory memory;
    MUST(vkAllocateMemory(the_gpu()->device, &info, NULL, &memory));
    return memory;
}

void make_buffer(struct gpu_object *object, size_t size)
{
    VkDevice device = the_gpu()->device;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
    };
    MUST(vkCreateBuffer(device, &info, NULL, &object->buffer));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device, object->buffer, &requirements);
    VkDeviceMemory memory = allocate(requirements);
    MUST(vkBindBufferMemory(device, object->buffer, memory, 0));
    void *bytes;
    MUST(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    resource_attach(object->resource, bytes, size);
}

void make_buffer_view(struct gpu_object *object, const struct texel_format *default_format)
{
    object->format = format_among(&object->resource->description, default_format);
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = object->buffer,
                                   .format = object->format->format,
                                   .range = VK_WHOLE_SIZE};
    MUST(vkCreateBufferView(the_gpu()->device, &info, NULL, &object->buffer_view));
}

static void read_image_shape(struct gpu_object *object, VkImageViewType view_type)
{
    const text_list *words = &object->resource->description;
    bool is_cube =
        view_type == VK_IMAGE_VIEW_TYPE_CUBE || view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    uint32_t sizes[3] = {1, 1, is_cube ? 6 : 1};
    VEC_FOR_EACH (word, words) {
        char *next = (char *)*word;
        for (unsigned i = 0; i < COUNT_OF(sizes) && *next >= '0' && *next <= '9'; i++) {
            sizes[i] = (uint32_t)strtoul(next, &next, 10);
            next += *next == 'x';
        }
    }
    bool is_volume = view_type == VK_IMAGE_VIEW_TYPE_3D;
    const char *mips = word_after(words, "mips=");
    object->extent = (VkExtent3D){sizes[0], sizes[1], is_volume ? sizes[2] : 1};
    object->range = (VkImageSubresourceRange){
        .aspectMask = object->format->format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                     : VK_IMAGE_ASPECT_COLOR_BIT,
        .levelCount = mips == NULL ? 1 : (uint32_t)strtoul(mips, NULL, 10),
        .layerCount = is_volume ? 1 : sizes[2],
    };
}

/* Where a mip level is in the buffer. The level after the last starts at the buffer's end. */
static VkBufferImageCopy level_copy(const struct gpu_object *object, uint32_t level)
{
    VkBufferImageCopy copy = {
        .imageSubresource = {object->range.aspectMask, level, 0, object->range.layerCount},
        .imageExtent = object->extent,
    };
    for (VkExtent3D *extent = &copy.imageExtent; level > 0; level--) {
        copy.bufferOffset += (VkDeviceSize)extent->width * extent->height * extent->depth *
                             object->range.layerCount * object->format->size;
        *extent = (VkExtent3D){MAX(extent->width / 2, 1), MAX(extent->height / 2, 1),
                               MAX(extent->depth / 2, 1)};
    }
    return copy;
}

static VkImageCreateInfo image_info(const struct gpu_object *object, VkImageViewType view_type)
{
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = object->format->format,
        .extent = object->extent,
        .mipLevels = object->range.levelCount,
        .arrayLayers = object->range.layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 VK_IMAGE_USAGE_SAMPLED_BIT,
    };
    if (object->range.aspectMask == VK_IMAGE_ASPECT_COLOR_BIT)
        info.usage |= VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        info.imageType = VK_IMAGE_TYPE_1D;
    else if (view_type == VK_IMAGE_VIEW_TYPE_3D)
        info.imageType = VK_IMAGE_TYPE_3D;
    else if (view_type == VK_IMAGE_VIEW_TYPE_CUBE || view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY)
        info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
    return info;
}

void make_image(struct gpu_object *object, VkImageViewType view_type,
                const struct texel_format *default_format)
{
    VkDevice device = the_gpu()->device;
    object->format = format_among(&object->resource->description, default_format);
    read_image_shape(object, view_type);
    make_buffer(object, level_copy(object, object->range.levelCount).bufferOffset);

    VkImageCreateInfo info = image_info(object, view_type);
    MUST(vkCreateImage(device, &info, NULL, &object->image));
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device, object->image, &requirements);
    MUST(vkBindImageMemory(device, object->image, allocate(requirements), 0));
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = object->image,
                                  .viewType = view_type,
                                  .format = info.format,
                                  .subresourceRange = object->range};
    MUST(vkCreateImageView(device, &view, NULL, &object->image_view));
}

void make_sampler(struct gpu_object *object)
{
    const text_list *words = &object->resource->description;
    bool is_linear = has_word(words, "linear");
    VkSamplerAddressMode address = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    if (has_word(words, "wrap"))
        address = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    else if (has_word(words, "mirror"))
        address = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    else if (has_word(words, "border"))
        address = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = is_linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = is_linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = address,
        .addressModeV = address,
        .addressModeW = address,
        .compareEnable = has_word(words, "less") || has_word(words, "greater"),
        .compareOp = has_word(words, "less") ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_GREATER,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    MUST(vkCreateSampler(the_gpu()->device, &info, NULL, &object->sampler));
}

void record_upload(VkCommandBuffer commands, const struct gpu_object *object)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .image = object->image,
                                    .subresourceRange = object->range};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    for (uint32_t level = 0; level < object->range.levelCount; level++) {
        VkBufferImageCopy copy = level_copy(object, level);
        vkCmdCopyBufferToImage(commands, object->buffer, object->image, VK_IMAGE_LAYOUT_GENERAL, 1,
                               &copy);
    }
}

void record_download(VkCommandBuffer commands, const struct gpu_object *object)
{
    for (uint32_t level = 0; level < object->range.levelCount; level++) {
        VkBufferImageCopy copy = level_copy(object, level);
        vkCmdCopyImageToBuffer(commands, object->image, VK_IMAGE_LAYOUT_GENERAL, object->buffer, 1,
                               &copy);
    }
}
